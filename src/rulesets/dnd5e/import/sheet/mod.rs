//! A game master's own sheet, or JSON like it: a row for each creature, with its attacks in columns.

mod battler;
mod cells;
mod columns;
#[cfg(test)]
mod tests;

use super::super::keys::{ATTACK, COMBATANT_KEYS, MAIN_HAND};
use super::character::Class;
use super::prose::plain;
use super::reader::CREATURE_TYPES;
use super::record::{Made, is_filled};
use super::{formats, known};
use crate::input::{Entry, InputError, Key, Kind, Node, Table, find_key, fold};
use crate::text::abridged;

/// The keys whose names people were heading columns with before the keys existed. Such a sheet must go on playing.
#[rustfmt::skip]
const LATER_KEYS: &[&str] = &[
    "class", "spells", "slots", "slots_recover", "innate", "spell_ability", "spell_dc", "spell_to_hit", "caster_level", "precast", "judgment",
    "temp_hp", "hit_dice", "type", "size", "cr", "legendary_actions", "flies", "trait", "masteries",
];

/// Whether a column is never read, since in a sheet its name most likely means something else.
pub(in super::super) fn is_unread(header: &str) -> bool {
    ["row", "plan", "encounter"].contains(&fold(header).as_str())
}

/// Whether a record gives an attack or a weapon in fields of its own.
pub(super) fn has_own_attacks(record: &Table) -> bool {
    let is_attack = |cell: &Entry| {
        columns::is_of_attack(&cell.key)
            || battler::ATTACKS == cell.key
            || find_key(&[ATTACK, MAIN_HAND], cell.key.split('.').next().unwrap_or_default()).is_some()
            || cell.key == "action" && cell.node.text().is_none()
            || cell.key.starts_with("action.")
    };
    record.entries.iter().any(|cell| is_filled(&cell.node) && is_attack(cell))
}

pub(super) fn convert(record: &mut Table, made: &mut Made) -> Result<(), InputError> {
    let is_armed = has_own_attacks(record);
    for cell in record.entries.extract_if(.., |cell| formats::has_paragraphs(&cell.key, &cell.node)) {
        if is_filled(&cell.node) && !cell.node.is_missing() {
            made.leave_out(format!("what `{}` says", abridged(&cell.key)));
        }
    }
    if battler::recognizes(record) {
        battler::convert(record, made)?;
    } else {
        cells::check_scores(record)?;
        columns::convert(record, made)?;
    }
    let is_called = |cell: &Entry, name: &str| fold(&cell.key) == name && is_filled(&cell.node);
    let Some(position) = record.entries.iter().position(|cell| is_called(cell, "class")) else { return Ok(()) };
    let cell = record.entries.remove(position);
    let words = cell.node.words();
    let Some(name) = Class::among(&words).filter(|_| !is_armed) else {
        made.leave_out(format!(
            "its class ({}), {}",
            abridged(&words),
            if is_armed { "as it has attacks of its own" } else { "which is not in the SRD" }
        ));
        return Ok(());
    };
    // "Fighter 5", "Wizard (Evocation)" and "Fighter 3 / Rogue 2" say more than the class.
    let levels: Vec<i64> = words
        .split(|c: char| !c.is_ascii_digit())
        .filter_map(|digits| digits.parse::<u8>().ok())
        .map(i64::from)
        .collect();
    if !record.entries.iter().any(|cell| is_called(cell, "level") || is_called(cell, "lvl")) {
        match levels.is_empty() {
            true => made.leave_out("its level, which is not given and is taken as 1"),
            false => made.table.set("level", levels.iter().sum::<i64>()),
        }
    }
    let others: String =
        words.to_lowercase().replacen(&name, "", 1).replace(|c: char| !c.is_alphabetic(), " ").replace("level", "");
    let column =
        record.entries.extract_if(.., |cell| fold(&cell.key) == "subclass").filter(|cell| is_filled(&cell.node));
    let subclass = column.map(|cell| cell.node.words()).last().unwrap_or_else(|| plain(&others));
    Class { name: name.clone(), level: 0, subclass }.lacks().into_iter().for_each(|lack| made.leave_out(lack));
    made.table.set("class", name);
    Ok(())
}

/// Takes out, with a warning, each value that one of the [`LATER_KEYS`] cannot take.
pub(super) fn screen(record: &mut Table, made: &mut Made) {
    record.entries.retain_mut(|cell| {
        let Some(key) = find_key(COMBATANT_KEYS, &cell.key).filter(|key| LATER_KEYS.contains(&key.name)) else {
            return true;
        };
        if !is_filled(&cell.node) {
            return false;
        }
        let fitted = fitted(key, &cell.node, made);
        if fitted.is_none() {
            made.leave_out(format!(
                "its `{}` ({}), which cannot be read",
                abridged(&cell.key),
                abridged(&cell.node.words())
            ));
        }
        fitted.map(|node| cell.node = node).is_some()
    });
}

fn fitted(key: &Key, node: &Node, made: &mut Made) -> Option<Node> {
    let normal =
        |kind: Kind, node: &Node| kind.loosen(key.name, node).and_then(|loose| kind.normalize(key.name, &loose)).ok();
    let node = match key.name {
        "spells" | "precast" => {
            let names = normal(Kind::List(&Kind::Text), node)?;
            let (known, unknown): (Vec<_>, Vec<_>) =
                names.items().iter().map(Node::words).partition(|name| known::spell(name).is_some());
            unknown.iter().for_each(|name| made.leave_out(format!("the spell {}", abridged(name))));
            known.into_iter().collect::<Node>().placed_at(&node.origin)
        }
        // "Humanoid (goblinoid)", "Large giant".
        "type"
            if let Some(kind) = CREATURE_TYPES.split('|').find(|kind| node.words().to_lowercase().contains(kind)) =>
        {
            kind.into()
        }
        _ => node.clone(),
    };
    normal(key.kind, &node)
}
