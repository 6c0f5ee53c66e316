//! Holds a file's copy of an SRD monster to the built-in one. Copies often lose a recharge, a spell's level or a bonus.

use std::collections::BTreeSet;

use super::super::built_in::{self, FIRST, REVISED};
use super::super::keys::*;
use super::block::StatBlock;
use super::known;
use crate::input::{Key, Node, Table};

/// How the entry of `not_played` starts.
pub(super) const OTHER_FIGURES: &str = "the SRD's figures for ";

/// Those of an attack or an action that decide what it deals.
const FIGURES: [&str; 9] = ["to_hit", "damage", "dc", "recharge", "uses", "area", "count", "cost", "legendary_cost"];

/// What to say of a monster that has the name and the hit points of one of the SRD, but not all of its figures.
pub(super) fn departure(block: &StatBlock, combatant: &Table) -> Option<String> {
    let name = combatant.text(TITLE)?;
    let is_revised = block.is_revised || block.paragraphs.iter().any(|it| it.text.contains("Attack Roll:"));
    let namesakes = [FIRST, REVISED]
        .into_iter()
        .filter(|&edition| edition == REVISED || !is_revised)
        .filter_map(|edition| built_in::monster(&format!("{name} ({})", edition.0), edition))
        .filter(|namesake| namesake.whole::<i64>(HP) == combatant.whole(HP));
    let own = || combatant.normalize(COMBATANT_KEYS).ok();
    let fewest = namesakes
        .filter_map(|namesake| Some(differences(&own()?, &namesake.normalize(COMBATANT_KEYS).ok()?)))
        .min_by_key(BTreeSet::len)?;
    let names = Vec::from_iter(fewest).join(" and ");
    (!names.is_empty()).then(|| format!("{OTHER_FIGURES}{names} (its file has others)"))
}

/// The names of the keys, attacks and actions that differ. Formats name and order an action in their own ways.
fn differences(own: &Table, srd: &Table) -> BTreeSet<String> {
    let listed = |table: &Table, key: Key| BTreeSet::from_iter(table.items(key).iter().map(|it| it.value.to_string()));
    let keys = [AC, RESISTANCES, IMMUNITIES, VULNERABILITIES, LEGENDARY_ACTIONS, LEGENDARY_RESISTANCE];
    let keys = keys.into_iter().filter(|&key| listed(own, key) != listed(srd, key));
    let mut names: BTreeSet<_> = keys.map(|key| format!("`{}`", key.name)).collect();
    names.extend((spells(own) != spells(srd)).then(|| "its spells".to_owned()));
    let lacks = |table: &Table, action: &Node| {
        let wanted = figures(action);
        !wanted.is_empty() && attacks_and_actions(table).all(|it| figures(it) != wanted)
    };
    let lost = attacks_and_actions(srd).filter(|action| lacks(own, action));
    let added = own.items(ATTACK).iter().filter(|attack| lacks(srd, attack));
    names.extend(lost.chain(added).map(Node::words));
    names
}

fn attacks_and_actions(table: &Table) -> impl Iterator<Item = &Node> {
    table.items(ATTACK).iter().chain(table.items(ACTION))
}

/// Its own and those of its effects, sorted.
fn figures(node: &Node) -> Vec<String> {
    let mut found = Vec::new();
    for (key, value) in node.items().iter().flat_map(Node::members) {
        match FIGURES.contains(&key) {
            true => found.push(format!("{key} {}", value.words())),
            false => found.extend(figures(value)),
        }
    }
    found.sort();
    found
}

/// Those that are played, each with its level and uses if it is innate.
fn spells(table: &Table) -> BTreeSet<String> {
    let innate = table.get(INNATE).into_iter().flat_map(Node::members).map(|(name, uses)| (name, uses.words()));
    let known = table.items(SPELLS).iter().filter_map(Node::text).map(|name| (name, String::new()));
    let is_played = |name: &str| name.split('@').next().is_some_and(known::is_played);
    innate.chain(known).filter(|(name, _)| is_played(name)).map(|(name, uses)| format!("{name} {uses}")).collect()
}
