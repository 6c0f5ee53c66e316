//! Monsters and characters as other people's files describe them.
//!
//! Each of the [`formats`] gives a neutral [`block::StatBlock`], and one [`reader`] turns that into our keys. So a monster
//! plays the same from any source. What a file says is either played, or known not to matter, or named in `not_played`.

mod block;
mod character;
mod choices;
mod defenses;
mod formats;
mod known;
mod paragraphs;
mod prose;
mod reader;
mod sheet;
mod srd;
#[cfg(test)]
mod tests;

pub(super) use self::formats::import;
pub(super) use self::sheet::is_unread;
#[cfg(test)]
pub(super) use self::srd::OTHER_FIGURES;
use super::keys::{COMBATANT_KEYS, NOT_PLAYED};
use crate::input::{InputError, Key, Node, Table, Value, find_key};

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
            sheet::is_filled(&cell.node) && find_key(COMBATANT_KEYS, &cell.key).is_some_and(|key| key.name == entry.key)
        };
        if block.is_none() || !record.entries.iter().any(is_stated) {
            record.set(&entry.key, entry.node.or_placed_at(&record.origin));
        }
    }
    Ok(())
}

/// The keys that a conversion has made so far.
#[derive(Default)]
struct Made {
    table: Table,
}

impl Made {
    /// Adds an item to the list under `key`.
    fn push(&mut self, key: Key, item: impl Into<Node>) {
        match self.table.find_mut(key.name) {
            Some(Node { value: Value::List(items), .. }) => items.push(item.into()),
            _ => self.table.set(key.name, Value::List(vec![item.into()])),
        }
    }

    fn leave_out(&mut self, what: impl Into<String>) {
        let what = Node::from(what.into());
        if !self.table.items(NOT_PLAYED).contains(&what) {
            self.push(NOT_PLAYED, what);
        }
    }
}

fn text(words: impl Into<String>) -> Value {
    Value::Text(words.into())
}
