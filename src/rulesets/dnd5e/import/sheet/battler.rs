//! A row of DnD-battler's bestiary, whose attacks are written `[["bite", to hit, damage bonus, die, die, …], …]`.

use super::super::super::keys::{ATTACK, DAMAGE, REGENERATION, TITLE, TO_HIT};
use super::super::prose::{Prose, gist, phrase};
use super::super::record::{Made, text};
use crate::input::{InputError, Node, Table, is_blank};
use crate::text::abridged;

pub(super) const ATTACKS: &str = "attack_parameters";

pub(super) fn recognizes(record: &Table) -> bool {
    record.find(ATTACKS).is_some()
}

pub(super) fn convert(record: &mut Table, made: &mut Made) -> Result<(), InputError> {
    let mut take = |name| record.remove(name).filter(|cell| !cell.text().is_some_and(is_blank));
    if let Some(cell) = take(ATTACKS) {
        let written = cell.value.to_string();
        let unreadable = || {
            let help = r#"write each attack as ["name", to hit, damage bonus, die, die], all within brackets"#;
            cell.error(format!("cannot read the attacks `{}`", abridged(&written))).help(help)
        };
        for attack in attacks(&written).ok_or_else(unreadable)? {
            made.push(ATTACK, Node::from(attack).placed_at(&cell.origin));
        }
    }
    if let Some(regained) = take("regen").filter(|cell| cell.value.to_string() != "0") {
        made.table.set(REGENERATION.name, regained);
    }
    // It counts hit dice, and is no character's level.
    take("level");
    if take("healing_spells").is_some_and(|cell| cell.value.to_string() != "0") {
        made.leave_out("healing spells");
    }
    made.leave_out("any traits, spells and defenses, which its file does not give");
    // The column holds what the row's own figures leave out.
    if let Some(note) = take("log").map(|cell| cell.value.to_string()).filter(|note| note != "NO ACTIONS") {
        made.leave_out(format!("what its note adds (\"{}\")", gist(&note)));
    }
    Ok(())
}

/// Not read as JSON, because a word processor has been at the quotes of some names.
fn attacks(cell: &str) -> Option<Vec<Table>> {
    let mut prose = Prose(cell.trim().strip_prefix('[')?.strip_suffix(']')?.trim());
    let mut attacks = Vec::new();
    while !prose.0.is_empty() {
        let found = prose.take(phrase!(r"\[([^,\]]*),([^\]]*)\][,\s]*"))?;
        let numbers: Vec<i32> = found[2].split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
        let [to_hit, bonus, dice @ ..] = &numbers[..] else { return None };
        let mut attack = Table::default();
        attack.set(TITLE.name, text(found[1].trim_matches(|c: char| !c.is_alphanumeric())));
        attack.set(TO_HIT.name, text(to_hit.to_string()));
        attack.set(DAMAGE.name, text(damage(*bonus, dice)));
        attacks.push(attack);
    }
    Some(attacks)
}

/// A die of one side is how the file writes flat damage, which a critical hit does not double.
fn damage(bonus: i32, dice: &[i32]) -> String {
    let flat = i64::from(bonus) + dice.iter().filter(|&&sides| sides == 1).count() as i64;
    let runs = dice.chunk_by(PartialEq::eq).filter(|run| run[0] != 1);
    let rolled = runs.map(|run| format!("{}d{}", run.len(), run[0])).collect::<Vec<_>>().join("+");
    match flat {
        _ if rolled.is_empty() => flat.to_string(),
        0 => rolled,
        _ => format!("{rolled}{flat:+}"),
    }
}
