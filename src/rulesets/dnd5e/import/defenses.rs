//! Resistances, immunities and vulnerabilities in a stat block's words.

use std::collections::BTreeSet;

use super::super::DamageType;
use super::super::keys::{CONDITION_IMMUNITIES, IMMUNITIES, NONMAGICAL, RESISTANCES, SAVES, VULNERABILITIES};
use super::block::StatBlock;
use super::prose::{bare, gist, phrase, plain};
use super::record::{Made, is_filled, text};
use crate::input::{Key, Kind, Node, Table, Value, find_key};

pub(super) fn convert(record: &mut Table, made: &mut Made) {
    const DEFENSES: [Key; 5] = [RESISTANCES, IMMUNITIES, VULNERABILITIES, CONDITION_IMMUNITIES, SAVES];
    record.entries.retain(|entry| is_filled(&entry.node) || find_key(&DEFENSES, &entry.key).is_none());
    spell_out(record, made);
    move_conditions(record);
}

fn cell(record: &mut Table, key: Key) -> Option<&mut Node> {
    record.entries.iter_mut().find(|entry| find_key(&[key], &entry.key).is_some()).map(|entry| &mut entry.node)
}

/// One list of immunities may hold conditions too: "poison, poisoned".
fn move_conditions(record: &mut Table) {
    let items = |node: &Node| Kind::List(&Kind::Text).loosen("", node).map_or(Vec::new(), |list| list.items().to_vec());
    let Some(immunities) = cell(record, IMMUNITIES) else { return };
    let is_condition = |item: &Node| CONDITION_IMMUNITIES.kind.normalize("", item).is_ok();
    let (conditions, types): (Vec<_>, Vec<_>) = items(immunities).into_iter().partition(is_condition);
    if conditions.is_empty() {
        return;
    }
    immunities.value = Value::List(types);
    let origin = immunities.origin.clone();
    match cell(record, CONDITION_IMMUNITIES) {
        Some(stated) => stated.value = Value::List([items(stated), conditions].concat()),
        None => record.set(CONDITION_IMMUNITIES.name, Node { value: Value::List(conditions), origin }),
    }
}

/// Spells out phrases such as "piercing and slashing from nonmagical attacks". Single types are left as they are.
fn spell_out(record: &mut Table, made: &mut Made) {
    for (key, noun) in [(RESISTANCES, "resistance"), (IMMUNITIES, "immunity"), (VULNERABILITIES, "vulnerability")] {
        let Some(node) = cell(record, key) else { continue };
        if !node.items().iter().filter_map(Node::text).any(is_phrase) {
            continue;
        }
        let mut types = Vec::new();
        for item in node.items() {
            let words = plain(&item.value.to_string()).to_lowercase();
            for clause in words.split(';') {
                match read(clause) {
                    Some(listed) => types
                        .extend(listed.into_iter().map(|name| Node { value: text(name), origin: item.origin.clone() })),
                    None => made.leave_out(format!("{noun} to {}", gist(clause))),
                }
            }
        }
        node.value = Value::List(types);
    }
}

fn is_phrase(words: &str) -> bool {
    words.contains(" from ")
        || words.contains(" and ")
        || words.contains(',') && words.to_lowercase().contains("magical ")
}

/// None if it depends on something that is not played.
fn read(clause: &str) -> Option<Vec<String>> {
    let (list, source) =
        clause.split_once(" from ").map_or((clause, None), |(list, source)| (list, Some(source.trim())));
    let names = list
        .split(',')
        .flat_map(|part| part.split(" and "))
        .map(|name| name.trim().trim_start_matches("and ").trim_end_matches(" damage"));
    let names = names.filter(|name| !name.is_empty());
    if let Some(source) = source {
        // No weapon in the ruleset is silvered or adamantine.
        phrase!(r"(?:non.?magical|(?:weapons|attacks) that are(?: not|n't) magical)").is_match(source).then_some(())?;
    }
    let mut is_narrow = source.is_some();
    let narrowed = |name: &str| {
        // In "nonmagical piercing and slashing", the first word holds for both.
        let bare =
            name.strip_prefix(NONMAGICAL).or(name.strip_prefix("non-magical ")).or(name.strip_prefix("non magical "));
        is_narrow |= bare.is_some();
        match bare.unwrap_or(name).parse() {
            Ok(kind @ (DamageType::Bludgeoning | DamageType::Piercing | DamageType::Slashing)) if is_narrow => {
                Some(format!("{NONMAGICAL}{kind}"))
            }
            Err(_) if source.is_some() => None,
            // In "cold, piercing from nonmagical attacks", the first comma stands for a semicolon.
            _ => Some(name.to_owned()),
        }
    };
    names.map(narrowed).collect()
}

/// Writes a stat block's defenses in one order. `left_out` takes those that depend on something which is not played.
pub(super) fn write(block: &StatBlock, combatant: &mut Table, left_out: &mut Vec<String>) {
    let lists = [
        (RESISTANCES, "resistance", &block.resistances),
        (IMMUNITIES, "immunity", &block.immunities),
        (VULNERABILITIES, "vulnerability", &block.vulnerabilities),
    ];
    let mut conditions = BTreeSet::new();
    for (key, noun, words) in lists {
        let mut types = BTreeSet::new();
        // A list that was cut at its commas has "; and" in it.
        let words = plain(words)
            .to_lowercase()
            .replace("bludgeoning; piercing; and ", "bludgeoning, piercing, and ")
            .replace("exhausted", "exhaustion");
        // What a spell gives comes with that spell.
        for clause in words
            .split(';')
            .filter(|clause| !clause.contains("stoneskin"))
            .map(|clause| clause.trim().trim_end_matches('.'))
        {
            let Some(names) = read(clause) else {
                left_out.push(format!("{noun} to {}", gist(clause)));
                continue;
            };
            for name in
                names.iter().map(|name| bare(name)).filter(|name| name.contains(char::is_alphabetic) && *name != "none")
            {
                let is_of = |key: Key| key.kind.normalize("", &name.into()).ok().map(|list| list.words());
                match (is_of(key), is_of(CONDITION_IMMUNITIES)) {
                    (Some(kind), _) => drop(types.insert(kind)),
                    (None, Some(condition)) if key.name == IMMUNITIES.name => drop(conditions.insert(condition)),
                    _ => left_out.push(format!("{noun} to {}", gist(name))),
                }
            }
        }
        (!types.is_empty()).then(|| combatant.set(key.name, types.into_iter().collect::<Node>()));
    }
    (!conditions.is_empty())
        .then(|| combatant.set(CONDITION_IMMUNITIES.name, conditions.into_iter().collect::<Node>()));
}
