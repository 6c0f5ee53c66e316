//! Resistances, immunities and vulnerabilities in a stat block's words.

use super::super::DamageType;
use super::super::keys::{CONDITION_IMMUNITIES, IMMUNITIES, NONMAGICAL, RESISTANCES, SAVES, VULNERABILITIES};
use super::prose::{Prose, gist, phrase, plain};
use super::{Block, cells, text};
use crate::input::{Key, Kind, Node, Table, Value, find_key};

pub(super) fn convert(record: &mut Table, block: &mut Block) {
    const DEFENSES: [Key; 5] = [RESISTANCES, IMMUNITIES, VULNERABILITIES, CONDITION_IMMUNITIES, SAVES];
    record.entries.retain(|entry| cells::is_filled(&entry.node) || find_key(&DEFENSES, &entry.key).is_none());
    spell_out(record, block);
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
fn spell_out(record: &mut Table, block: &mut Block) {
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
                    None => block.leave_out(format!("{noun} to {}", gist(clause))),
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
    let names = list.split(',').flat_map(|part| part.split(" and ")).map(str::trim).filter(|name| !name.is_empty());
    if let Some(source) = source {
        // No weapon in the ruleset is silvered or adamantine.
        Prose(source).take(phrase!(
            r"non-?magical (?:weapons|attacks)(?: (?:that aren't|not made with) (?:silvered|adamantine)(?: weapons)?)?$"
        ))?;
    }
    let mut is_narrow = source.is_some();
    let narrowed = |name: &str| {
        // In "nonmagical piercing and slashing", the first word holds for both.
        let bare = name.strip_prefix(NONMAGICAL).or(name.strip_prefix("non-magical "));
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
