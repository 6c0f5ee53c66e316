//! Keeps a roster entry's `not_played` true when other keys are laid over it.

use indexmap::IndexSet;

use super::built_in::disarm;
use super::keys::*;
use crate::input::{Key, Node, Table, fold};
use crate::text::{abridged, list_and};

/// The lists that are written as `[[enemy.action]]` is, which looks as if it added to them.
const LISTS: [Key; 3] = [ATTACK, ACTION, TRAIT];

/// Keeps the note within the limit for a text, so that a report's scenario can be read again.
const NAMED: usize = 10;

/// Readies `entry` for `given`: what that writes out is no longer left out, and what its lists displace now is.
pub(super) fn discard(entry: &mut Table, given: &Table) {
    // A name that the entry had in the same list is not new: a legendary Claw may be missing beside the attack.
    let added = |key| &names(given, key) - &names(entry, key);
    let written: Vec<_> = LISTS.into_iter().chain([FEATURES, FEATS]).flat_map(added).collect();
    let is_missing = |item: &&Node| !written.contains(&fold(name(item)));
    for key in [NOT_PLAYED, THREATS_NOT_PLAYED] {
        if !entry.items(key).iter().all(|item| is_missing(&item)) {
            entry.set(key.name, entry.items(key).iter().filter(is_missing).cloned().collect::<Node>());
        }
    }

    // An empty list says that the loss is meant.
    let replaces = |&key: &Key| !given.items(key).is_empty() && !entry.items(key).is_empty();
    let replacing: Vec<_> = LISTS.into_iter().filter(replaces).map(|key| format!("`{}`", key.name)).collect();
    let whole = (!replacing.is_empty()).then(|| entry.clone());
    disarm(entry, given);
    let Some(whole) = whole else { return };

    let mut lost = IndexSet::new();
    for key in LISTS.into_iter().filter(|&key| given.get(key).is_none_or(|list| !list.items().is_empty())) {
        let kept = names(if given.get(key).is_some() { given } else { entry }, key);
        let gone = whole.items(key).iter().filter(|item| !kept.contains(&fold(name(item))));
        lost.extend(gone.filter(is_missing).map(label));
    }
    if lost.is_empty() {
        return;
    }
    if lost.len() > NAMED {
        lost.truncate(NAMED);
        lost.insert("more".to_owned());
    }
    let note = format!(
        "what its own {} replaced ({}: a list is replaced whole, so copy in what is to stay from the scenario.toml \
         of a run without yours)",
        list_and(replacing),
        list_and(lost),
    );
    entry.set(NOT_PLAYED.name, entry.items(NOT_PLAYED).iter().cloned().chain([note.into()]).collect::<Node>());
}

/// Folded.
fn names(table: &Table, key: Key) -> IndexSet<String> {
    table.items(key).iter().map(|item| fold(name(item))).collect()
}

fn name(item: &Node) -> &str {
    item.table().map_or(item.text(), |table| table.text(TITLE)).unwrap_or("one with no name")
}

fn label(item: &Node) -> String {
    let is_legendary = item.table().is_some_and(|action| action.text(COST) == Some("legendary"));
    format!("{}{}", if is_legendary { "the legendary " } else { "" }, abridged(name(item)))
}
