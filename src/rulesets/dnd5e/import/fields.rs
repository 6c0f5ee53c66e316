//! Reading another program's JSON, where anything may be missing or of another type.

use crate::input::{Node, Origin, Value, parse_number};

static NOTHING: Node = Node { value: Value::List(Vec::new()), origin: Origin::Nowhere };
/// Past every limit of ours, and far from overflow.
const LARGEST: f64 = 1e9;

impl Node {
    /// What is at a dotted path, or else an empty list.
    pub(super) fn at(&self, path: &str) -> &Self {
        path.split('.').try_fold(self, |node, key| node.table()?.find(key)).unwrap_or(&NOTHING)
    }

    /// Its text. A list gives its items with commas, and a table its name.
    pub(super) fn words(&self) -> String {
        match &self.value {
            Value::List(items) => items.iter().map(Self::words).collect::<Vec<_>>().join(", "),
            Value::Table(table) => {
                ["name", "index", "key"].iter().find_map(|key| table.find(key)).map(Self::words).unwrap_or_default()
            }
            value => value.to_string(),
        }
    }

    /// A whole number, which may be text with a remark: "15 (natural armor)".
    pub(super) fn integer(&self) -> Option<i64> {
        let written = || parse_number(&self.text()?.split('(').next()?.replace(' ', ""));
        self.decimal()
            .or_else(written)
            .filter(|number| number.fract() == 0.0)
            .map(|number| number.clamp(-LARGEST, LARGEST) as i64)
    }

    /// Whether it is true, or a number other than 0.
    pub(super) fn is_set(&self) -> bool {
        self.flag().unwrap_or_else(|| self.decimal().is_some_and(|number| number != 0.0))
    }

    pub(super) fn is_missing(&self) -> bool {
        self.items().is_empty() || self.text() == Some("")
    }

    /// Whether it is the text `word`, or a list with that in it.
    pub(super) fn says(&self, word: &str) -> bool {
        self.items().iter().any(|item| item.text() == Some(word))
    }

    /// The keys and values of a table.
    pub(super) fn members(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.table().into_iter().flat_map(|table| &table.entries).map(|entry| (entry.key.as_str(), &entry.node))
    }
}
