//! What to say about a name that no roster has.

use std::sync::LazyLock;

use super::Rosters;
use crate::engine::Side;
use crate::input::{Files, InputError, find_key, fold, near_match, split_list, suggest};
use crate::rulesets;
use crate::text::{abridged, list_or};

/// Each ruleset's built-in entries. A matrix may ask for every row of a file.
static BUILT_IN: LazyLock<Vec<Rosters>> =
    LazyLock::new(|| rulesets::ALL.iter().map(|&ruleset| Rosters::new(ruleset, &Files::in_memory())).collect());

impl Rosters {
    /// `known` gives the names that it could have been, which may be too many to hold twice.
    pub(super) fn unknown<'k, K: Iterator<Item = &'k str>>(&self, name: &str, known: impl Fn() -> K) -> InputError {
        // Whoever is not under the default ruleset chose this one, and wants no other game's monster.
        let others = if self.ruleset.name() == rulesets::DEFAULT.name() { &BUILT_IN[..] } else { &[] };
        let owners: Vec<_> = others.iter().filter(|other| other.has(name)).map(|other| other.ruleset.name()).collect();
        let help = if let Some(series) = series(name, known()) {
            series
        } else if !owners.is_empty() {
            let flags = list_or(owners.iter().map(|ruleset| format!("--ruleset {ruleset}")));
            format!(
                "it is built into another ruleset than `{}`: pass {flags}, or use such a scenario",
                self.ruleset.name()
            )
        } else if let Some(near) = near_match(name, known()) {
            format!("did you mean `{near}`?")
        } else {
            format!(
                "load a file that has it with --roster FILE, or with `rosters` in a scenario; otherwise, {}",
                suggest(name, known())
            )
        };
        no_entry(name).help(help)
    }

    /// Refuses a `--hero` or `--enemy` that gives known names or keys in a form that the flag does not take.
    pub(in crate::scenario) fn check_phrasing(&self, side: Side, spec: &str) -> Result<(), InputError> {
        let items: Vec<_> = split_list(spec).map(str::trim).filter(|item| !item.is_empty()).collect();
        let rephrased: Vec<_> = items.iter().map(|item| self.rephrase(item)).collect();
        if rephrased.iter().all(Option::is_none) || items.len() == 1 && rephrased[0].as_deref() == Some(spec) {
            let advise = |pairs| no_entry(spec).help(format!("stats are written key=value: --{side} {pairs}"));
            return self.as_pairs(side, spec).map(advise).map_or(Ok(()), Err);
        }
        let flag = |(item, better): (&&str, Option<String>)| match better.as_deref().unwrap_or(item) {
            who if who.contains(' ') => format!("--{side} \"{who}\""),
            who => format!("--{side} {who}"),
        };
        let flags: Vec<_> = items.iter().zip(rephrased).map(flag).collect();
        let rule = if flags.len() > 1 { "repeat the flag for each" } else { "a count follows the name and a colon" };
        Err(no_entry(spec).help(format!("{rule}: {}", flags.join(" "))))
    }

    /// "SKILL 9 STAMINA 18" as "skill=9,stamina=18". None unless it is several such stats, and one is a key.
    fn as_pairs(&self, side: Side, spec: &str) -> Option<String> {
        let words: Vec<_> = spec.split([' ', ',', ':', ';']).filter(|word| !word.is_empty()).collect();
        let is_figure = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
        let (mut pairs, mut has_key) = (Vec::new(), false);
        for stat in words.split_inclusive(is_figure) {
            let (figure, name) = stat.split_last().filter(|(figure, name)| is_figure(figure) && !name.is_empty())?;
            let key = name.join("_").to_lowercase();
            has_key |= find_key(self.ruleset.combatant_keys(side), &key).is_some();
            pairs.push(format!("{key}={figure}"));
        }
        // "Monster 7" is more likely a name that is missing.
        (has_key && pairs.len() > 1).then(|| pairs.join(","))
    }

    /// "2 ogres" and "ogre x2" as "ogre:2". None unless it names an entry.
    fn rephrase(&self, item: &str) -> Option<String> {
        const TIMES: [char; 4] = ['x', 'X', '×', '*'];
        if self.has(item.rsplit_once(':').map_or(item, |(name, _)| name)) {
            return Some(item.to_owned());
        }
        let leading = item.split_once(' ').map(|(count, name)| (count.trim_end_matches(TIMES), name));
        let trailing = item.rsplit_once(TIMES).map(|(name, count)| (count, name));
        let (count, name) = leading.into_iter().chain(trailing).find_map(|(count, name)| {
            Some((count.trim().parse::<u32>().ok()?, name.strip_prefix("x ").unwrap_or(name).trim()))
        })?;
        let mut singulars = [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f")]
            .into_iter()
            .filter_map(|(plural, singular)| Some(format!("{}{singular}", name.strip_suffix(plural)?)));
        singulars.find(|name| self.has(name)).map(|name| format!("{name}:{count}"))
    }
}

/// The entries that differ from `name` only by the number at their end. None of them is a slip of "Cleric 7".
fn series<'k>(name: &str, known: impl Iterator<Item = &'k str>) -> Option<String> {
    const LISTED: usize = 6;
    let stem = |name: &str| fold(name.trim_end_matches(|c: char| c.is_ascii_digit()));
    let wanted = stem(name);
    let is_member = |known: &&str| known.ends_with(|c: char| c.is_ascii_digit()) && stem(known) == wanted;
    let members: Vec<_> = known.filter(is_member).collect();
    let choices = match members[..] {
        [] => return None,
        [first, .., last] if members.len() > LISTED => format!("`{first}` to `{last}`"),
        _ => list_or(members.iter().map(|member| format!("`{member}`"))),
    };
    Some(format!("there is only {choices}; to change one, start `from` it"))
}

fn no_entry(name: &str) -> InputError {
    InputError::new(format!("no roster has an entry called `{}`", abridged(name)))
}
