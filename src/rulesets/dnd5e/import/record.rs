//! A JSON object or a spreadsheet's row on its way into our keys.

use super::super::keys::NOT_PLAYED;
use crate::input::{Key, Node, Table, Value, is_blank};

pub(super) fn is_filled(cell: &Node) -> bool {
    let says_nothing = |words: &str| is_blank(words) || ["none", "n/a"].contains(&words.trim().to_lowercase().as_str());
    !cell.text().is_some_and(says_nothing)
}

/// The keys that a conversion has made so far.
#[derive(Default)]
pub(super) struct Made {
    pub table: Table,
}

impl Made {
    /// Adds an item to the list under `key`.
    pub(super) fn push(&mut self, key: Key, item: impl Into<Node>) {
        match self.table.find_mut(key.name) {
            Some(Node { value: Value::List(items), .. }) => items.push(item.into()),
            _ => self.table.set(key.name, Value::List(vec![item.into()])),
        }
    }

    pub(super) fn leave_out(&mut self, what: impl Into<String>) {
        let what = Node::from(what.into());
        if !self.table.items(NOT_PLAYED).contains(&what) {
            self.push(NOT_PLAYED, what);
        }
    }
}

pub(super) fn text(words: impl Into<String>) -> Value {
    Value::Text(words.into())
}
