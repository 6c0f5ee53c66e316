//! Monsters and characters as other people's files describe them.
//!
//! Each of the [`formats`] gives a neutral [`block::StatBlock`], and one [`reader`] turns that into our keys. So a monster
//! plays the same from any source. What a file says is either played, or known not to matter, or named in `not_played`.

mod block;
mod character;
mod choices;
mod defenses;
mod fields;
mod formats;
mod known;
mod paragraphs;
mod prose;
mod reader;
mod record;
mod sheet;
mod srd;
#[cfg(test)]
mod tests;

pub(super) use self::formats::import;
use self::record::{Made, is_filled};
pub(super) use self::sheet::is_unread;
use super::keys::COMBATANT_KEYS;
use crate::input::{InputError, Table, find_key};

/// Rewrites a JSON object or a spreadsheet's row into this ruleset's keys, as far as it is in a known form.
pub(super) fn adapt(record: &mut Table) -> Result<(), InputError> {
    let mut made = Made::default();
    let block = if sheet::has_own_attacks(record) { None } else { formats::take_stat_block(record)? };
    match &block {
        Some(block) => {
            made.table = reader::read(block).map_err(|error| error.or_at(&record.origin))?;
            // A stat block already has all that its class gives.
            record.entries.retain(|cell| !cell.key.eq_ignore_ascii_case("class"));
        }
        None => sheet::convert(record, &mut made)?,
    }
    sheet::screen(record, &mut made);
    defenses::convert(record, &mut made);
    for entry in made.table.entries {
        // Beside a stat block, a field of the record's own has the last word.
        let is_stated = |cell: &crate::input::Entry| {
            is_filled(&cell.node) && find_key(COMBATANT_KEYS, &cell.key).is_some_and(|key| key.name == entry.key)
        };
        if block.is_none() || !record.entries.iter().any(is_stated) {
            record.set(&entry.key, entry.node.or_placed_at(&record.origin));
        }
    }
    Ok(())
}
