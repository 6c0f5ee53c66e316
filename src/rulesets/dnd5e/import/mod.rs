//! Monsters as other people's files describe them.
//!
//! What a file says is either played, or known not to matter, or named in `not_played`.

mod attack;
mod battler;
mod cells;
mod columns;
mod database;
mod defenses;
mod idle;
mod prose;
mod routine;
mod save;
#[cfg(test)]
mod sheet_tests;
#[cfg(test)]
mod tests;
mod traits;

use super::keys::NOT_PLAYED;
use crate::input::{InputError, Key, Node, Table, Value};

/// Rewrites a JSON object or a spreadsheet's row into this ruleset's keys, as far as it is in a known form.
pub(super) fn adapt(record: &mut Table) -> Result<(), InputError> {
    let mut block = Block::default();
    if database::recognizes(record) {
        database::convert(record, &mut block)?;
    } else if battler::recognizes(record) {
        battler::convert(record, &mut block)?;
    } else {
        cells::check_scores(record)?;
        columns::convert(record, &mut block)?;
    }
    defenses::convert(record, &mut block);
    for entry in block.table.entries {
        record.set(&entry.key, entry.node.or_placed_at(&record.origin));
    }
    Ok(())
}

/// The keys that a conversion has made so far.
#[derive(Default)]
struct Block {
    table: Table,
}

impl Block {
    /// Adds an item to the list under `key`.
    fn push(&mut self, key: Key, item: impl Into<Node>) {
        match self.table.find_mut(key.name) {
            Some(Node { value: Value::List(items), .. }) => items.push(item.into()),
            _ => self.table.set(key.name, Value::List(vec![item.into()])),
        }
    }

    fn leave_out(&mut self, what: impl Into<String>) {
        let what = Node::from(text(what));
        if !self.table.items(NOT_PLAYED).contains(&what) {
            self.push(NOT_PLAYED, what);
        }
    }

    /// Names a part of something that is played otherwise, by quoting the start of `words`.
    fn leave_out_part(&mut self, of: &str, words: &str) {
        self.leave_out(format!("part of {of} (\"{}\")", prose::gist(words)));
    }
}

fn text(words: impl Into<String>) -> Value {
    Value::Text(words.into())
}

/// Reading another program's JSON, where anything may be missing.
impl Node {
    fn field(&self, name: &str) -> Option<&Self> {
        self.table()?.find(name)
    }

    /// The text of a field, or nothing.
    fn words(&self, name: &str) -> &str {
        self.field(name).and_then(Self::text).unwrap_or_default()
    }

    fn list(&self, name: &str) -> &[Self] {
        self.field(name).map_or(&[], Self::items)
    }
}
