//! The tree that every format is read into.

use std::fmt;
use std::str::FromStr;

use super::{InputError, Key, Origin};
use crate::dice::Expression;

/// A value and where it was written. Nodes are equal when their values are.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Flag(bool),
    Whole(i64),
    Decimal(f64),
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

/// Keys and values, in the order written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    pub entries: Vec<Entry>,
    /// Where the table starts, for errors about what it lacks.
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub key_origin: Origin,
    pub node: Node,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        let is_shared = |entry: &Entry| other.find(&entry.key) == Some(&entry.node);
        self.entries.len() == other.entries.len() && self.entries.iter().all(is_shared)
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, origin: Origin::Nowhere }
    }
}

impl From<Table> for Node {
    fn from(table: Table) -> Self {
        Self { origin: table.origin.clone(), value: Value::Table(table) }
    }
}

impl From<bool> for Node {
    fn from(flag: bool) -> Self {
        Value::Flag(flag).into()
    }
}

impl From<i64> for Node {
    fn from(whole: i64) -> Self {
        Value::Whole(whole).into()
    }
}

impl From<String> for Node {
    fn from(text: String) -> Self {
        Value::Text(text).into()
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Self>> FromIterator<T> for Node {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Value::List(items.into_iter().map(Into::into).collect()).into()
    }
}

/// Each reader gives `None` for a value of another shape, which after normalizing means another arm of an `Either`.
impl Node {
    pub(crate) fn text_at(text: &str, origin: &Origin) -> Self {
        Self { value: Value::Text(text.to_owned()), origin: origin.clone() }
    }

    pub(crate) fn error(&self, message: impl fmt::Display) -> InputError {
        InputError::at(&self.origin, message)
    }

    /// The same value, with all of its parts said to come from `origin`.
    pub(crate) fn placed_at(mut self, origin: &Origin) -> Self {
        self.visit_origins(&|own| *own = origin.clone());
        self
    }

    /// As [`placed_at`](Self::placed_at), for only those parts that have no place yet.
    pub(crate) fn or_placed_at(mut self, origin: &Origin) -> Self {
        self.visit_origins(&|own| {
            if *own == Origin::Nowhere {
                *own = origin.clone();
            }
        });
        self
    }

    fn visit_origins(&mut self, visit: &dyn Fn(&mut Origin)) {
        visit(&mut self.origin);
        match &mut self.value {
            Value::List(items) => items.iter_mut().for_each(|item| item.visit_origins(visit)),
            Value::Table(table) => {
                visit(&mut table.origin);
                for entry in &mut table.entries {
                    visit(&mut entry.key_origin);
                    entry.node.visit_origins(visit);
                }
            }
            _ => {}
        }
    }

    pub(crate) fn flag(&self) -> Option<bool> {
        if let Value::Flag(flag) = self.value { Some(flag) } else { None }
    }

    /// The key's bounds must fit `T`.
    pub(crate) fn whole<T: TryFrom<i64>>(&self) -> Option<T> {
        let Value::Whole(whole) = self.value else { return None };
        let fitted = T::try_from(whole).ok();
        debug_assert!(fitted.is_some(), "{whole} does not fit the type that reads it");
        fitted
    }

    pub(crate) fn decimal(&self) -> Option<f64> {
        match self.value {
            Value::Whole(whole) => Some(whole as f64),
            Value::Decimal(decimal) => Some(decimal),
            _ => None,
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// A choice, as the enum whose names it was declared with.
    pub(crate) fn choice<T: FromStr>(&self) -> Option<T> {
        self.text()?.parse().ok()
    }

    pub(crate) fn dice(&self) -> Option<Expression> {
        self.whole::<i64>().map(Expression::from).or_else(|| self.choice())
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    /// Empty for a value of another shape.
    pub(crate) fn into_table(self) -> Table {
        if let Value::Table(table) = self.value { table } else { Table::at(self.origin) }
    }

    /// The items of a list, or else the node alone.
    pub(crate) fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }
}

impl Table {
    pub(crate) fn at(origin: Origin) -> Self {
        Self { entries: Vec::new(), origin }
    }

    pub(crate) fn of<const N: usize>(entries: [(&str, Node); N]) -> Self {
        let mut table = Self::default();
        entries.into_iter().for_each(|(name, node)| table.set(name, node));
        table
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Node> {
        self.entries.iter().find(|entry| entry.key == name).map(|entry| &entry.node)
    }

    pub(crate) fn find_mut(&mut self, name: &str) -> Option<&mut Node> {
        self.entries.iter_mut().find(|entry| entry.key == name).map(|entry| &mut entry.node)
    }

    pub(crate) fn get(&self, key: Key) -> Option<&Node> {
        self.find(key.name)
    }

    pub(crate) fn flag(&self, key: Key) -> Option<bool> {
        self.get(key)?.flag()
    }

    pub(crate) fn whole<T: TryFrom<i64>>(&self, key: Key) -> Option<T> {
        self.get(key)?.whole()
    }

    pub(crate) fn decimal(&self, key: Key) -> Option<f64> {
        self.get(key)?.decimal()
    }

    pub(crate) fn text(&self, key: Key) -> Option<&str> {
        self.get(key)?.text()
    }

    pub(crate) fn choice<T: FromStr>(&self, key: Key) -> Option<T> {
        self.get(key)?.choice()
    }

    pub(crate) fn dice(&self, key: Key) -> Option<Expression> {
        self.get(key)?.dice()
    }

    pub(crate) fn table(&self, key: Key) -> Option<&Table> {
        self.get(key)?.table()
    }

    /// Empty if the key is missing.
    pub(crate) fn items(&self, key: Key) -> &[Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// An error at the value of `key`, or at the table if it lacks that key.
    pub(crate) fn error(&self, key: Key, message: impl fmt::Display) -> InputError {
        InputError::at(self.get(key).map_or(&self.origin, |node| &node.origin), message)
    }

    /// Replaces the value of `name`, or adds it at the end.
    pub(crate) fn set(&mut self, name: &str, node: impl Into<Node>) {
        let node = node.into();
        match self.find_mut(name) {
            Some(old) => *old = node,
            None => self.entries.push(Entry { key: name.to_owned(), key_origin: node.origin.clone(), node }),
        }
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<Node> {
        let position = self.entries.iter().position(|entry| entry.key == name)?;
        Some(self.entries.remove(position).node)
    }

    /// Takes every value of `other`. Tables within are merged key by key, and anything else is replaced.
    pub(crate) fn overlay(&mut self, other: &Self) {
        for Entry { key, node, .. } in &other.entries {
            match (self.find_mut(key), node.table()) {
                (Some(Node { value: Value::Table(ours), .. }), Some(theirs)) => ours.overlay(theirs),
                _ => self.set(key, node.clone()),
            }
        }
    }
}

/// As a message quotes it, and as a sweep's row names it.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(out),
            Self::Whole(whole) => whole.fmt(out),
            Self::Decimal(decimal) => decimal.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::List(_) | Self::Table(_) => to_toml(self).fmt(out),
        }
    }
}

pub(crate) fn to_toml(value: &Value) -> toml::Value {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Decimal(decimal) => (*decimal).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => toml::Value::Array(items.iter().map(|item| to_toml(&item.value)).collect()),
        Value::Table(table) => toml::Value::Table(
            table.entries.iter().map(|entry| (entry.key.clone(), to_toml(&entry.node.value))).collect(),
        ),
    }
}
