//! A game master's own sheet, which gives one attack in columns of its own: Attack, To Hit, Damage.

use super::super::keys::{ATTACK, ATTACKS, DAMAGE, MAIN_HAND, TIMES, TITLE, TO_HIT};
use super::prose::{Prose, phrase};
use super::{Block, text};
use crate::input::{Key, Kind, Node, Table, Value, find_key, is_blank};

const BONUS: Key = TO_HIT.or(&["attack_bonus", "hit", "hit_bonus", "to_hit_bonus", "attack_modifier", "atk"]);
const DICE: Key = DAMAGE.or(&["dmg", "damage_dice", "damage_roll"]);
const TYPE: Key = Key::new("damage_type", Kind::Text, "").or(&["dmg_type"]);
const WEAPON: Key = ATTACK.or(&["attack_name", "weapon", MAIN_HAND.name]);
const HOW_MANY: Key = ATTACKS.or(&["multiattack", "number_of_attacks", "attacks_per_round"]);

pub(super) fn convert(record: &mut Table, block: &mut Block) {
    let position = |record: &Table, key| record.entries.iter().position(|entry| find_key(&[key], &entry.key).is_some());
    let is_filled = |cell: &Node| !cell.text().is_some_and(is_blank);
    let has_own_list = record.entries.iter().any(|entry| entry.key.to_lowercase().starts_with("attack."))
        || record.get(ATTACK).is_some_and(|attack| attack.text().is_none());
    if position(record, DICE).is_none() || has_own_list {
        return;
    }
    let mut take = |key| Some(record.entries.remove(position(record, key)?).node).filter(is_filled);
    let (to_hit, damage, kind) = (take(BONUS), take(DICE), take(TYPE));
    if to_hit.is_none() && damage.is_none() {
        // The row may name a weapon instead, and then its columns mean what they usually do.
        record.entries.retain(|entry| {
            is_filled(&entry.node) || [WEAPON, HOW_MANY].iter().all(|&key| find_key(&[key], &entry.key).is_none())
        });
        return;
    }
    let damage = damage.map(|cell| Node { value: parts(&cell, kind.as_ref()), origin: cell.origin });
    let mut attack = Table::at(damage.as_ref().or(to_hit.as_ref()).map(|cell| cell.origin.clone()).unwrap_or_default());
    let mut cells = [(TITLE, take(WEAPON)), (TO_HIT, to_hit), (DAMAGE, damage), (TIMES, take(HOW_MANY))];
    // Under the header "Attack", a number is the bonus.
    if let [(_, name @ Some(_)), (_, to_hit @ None), ..] = &mut cells {
        std::mem::swap(name, to_hit);
    }
    for (key, cell) in cells {
        let loosened =
            |cell: Node| if key.name == DAMAGE.name { cell } else { key.kind.loosen(key.name, &cell).unwrap_or(cell) };
        cell.into_iter().for_each(|cell| attack.set(key.name, loosened(cell)));
    }
    block.push(ATTACK, attack);
}

/// "7 (2d6) slashing damage plus 1d6 fire" as `["2d6 slashing", "1d6 fire"]`. `kind` is the type of the first part.
fn parts(cell: &Node, kind: Option<&Node>) -> Value {
    let Some(words) = cell.text().map(str::to_owned).or_else(|| cell.decimal().map(|flat| flat.to_string())) else {
        return cell.value.clone();
    };
    let mut kind = kind.map(|kind| kind.value.to_string());
    let part = |part: &str| {
        let mut prose = Prose(part.trim().trim_end_matches('.').trim_end_matches("damage"));
        let dice =
            prose.take(phrase!(r"\d+ ?\((\d*[dD]\d[^)]*)\)")).map(|found| found[1].to_owned()).unwrap_or_default();
        let written = format!("{dice}{} {}", prose.0.trim_end(), kind.take().unwrap_or_default());
        Node { value: text(written.trim()), origin: cell.origin.clone() }
    };
    Value::List(words.split([',', ';']).flat_map(|part| part.split(" plus ")).map(part).collect())
}
