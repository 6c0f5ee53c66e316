//! Rosters in JSON: a list of objects, on its own or within an object; objects by name; or one object.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::body::Body;
use super::fields::{MAX_FIELDS, is_known, name_field};
use super::index::NewEntry;
use super::scan::Scan;
use crate::engine::Side;
use crate::input::{Entry, InputError, Json, Node, SizeLimit, Source, Table, Value, find_key};
use crate::rulesets::{COUNT, FROM, NAME};
use crate::scenario::keys::{FORMAT, ROSTERS, RULESET, TOP_KEYS, side_named};
use crate::text::grouped;

/// What a web service puts beside a page of results.
const PAGING: [&str; 7] = ["count", "total", "previous", "page", "pages", "limit", "offset"];

pub(super) fn scan(source: &Arc<Source>, scan: &mut Scan) -> Result<Body, InputError> {
    let mut scanner = Scanner { scan, shapes: FxHashMap::default() };
    for value in Json::all(source, 0..source.text.len()) {
        let value = value?;
        if value.is_object() { scanner.object(&value)? } else { scanner.list(&value, None)? }
    }
    Ok(Body::Json)
}

/// The fields of an entry. `name` is what the roster calls it, which an object listed by name does not say itself.
pub(super) fn record(source: &Arc<Source>, span: Range<usize>, name: &str) -> Result<Table, InputError> {
    let mut record = fields(&Json::at(source, span))?;
    if !name.is_empty() && name_field(record.entries.iter().map(|entry| entry.key.as_str())).is_none() {
        record.set(NAME.name, Value::Text(name.to_owned()));
    }
    Ok(record)
}

fn fields(entry: &Json) -> Result<Table, InputError> {
    match node(entry)?.map(|node| node.value) {
        Some(Value::Table(table)) => Ok(table),
        _ => Err(InputError::at(&entry.origin(), "a roster's entry must be an object")
            .help(r#"write it as {"name": "Bandit", "strength": 50}"#)),
    }
}

fn node(value: &Json) -> Result<Option<Node>, InputError> {
    if value.span.len() > SizeLimit::Scenario.bytes() {
        return Err(InputError::at(&value.origin(), "the limit is 1 MiB for one entry"));
    }
    value.node()
}

struct Scanner<'s> {
    scan: &'s mut Scan,
    /// The lists of keys met so far, each with the position of the name. Most files have few.
    shapes: FxHashMap<Vec<String>, Option<usize>>,
}

impl Scanner<'_> {
    fn object(&mut self, object: &Json) -> Result<(), InputError> {
        let is_list = |value: &Json| value.is_array() && value.items().next().is_some_and(|item| item.is_object());
        let is_side =
            |(key, value): (Json, Json)| (value.is_object() || is_list(&value)) && side_named(&key.text()).is_some();
        let is_stat = |key: &str| find_key(&[NAME, COUNT], key).is_none() && is_known(self.scan.ruleset, key);
        let keys = || object.members().take(MAX_FIELDS).map(|(key, _)| key.text());

        let has_sides = object.members().any(is_side);
        if !has_sides && object.members().all(|(_, value)| value.is_object()) {
            return object.members().try_for_each(|(key, value)| self.entry(&value, None, &key.text()));
        }
        // A list of attacks or of items is a part of one entry. A list of combatants has their figures.
        let health = find_key(self.scan.ruleset.combatant_keys(Side::Enemy), "hp").copied().unwrap_or(FROM);
        let is_vital = |key: &str| find_key(&[health, FROM], key).is_some();
        let is_combatant = |item: Json| {
            let keys: Vec<_> = item.members().take(MAX_FIELDS).map(|(key, _)| key.text()).collect();
            item.is_object()
                && (keys.iter().any(|key| is_vital(key)) || keys.iter().filter(|key| is_stat(key)).count() > 1)
        };
        let lists = || object.members().filter(|(key, value)| is_list(value) && !is_stat(&key.text()));
        let is_entry = || match lists().any(|(_, list)| list.items().take(100).any(is_combatant)) {
            true => keys().any(|key| is_vital(&key)),
            false => lists().next().is_none() || keys().any(|key| is_stat(&key) || key.eq_ignore_ascii_case(NAME.name)),
        };
        if !has_sides && is_entry() {
            return self.entry(object, None, "");
        }
        for (position, (key, value)) in object.members().enumerate() {
            let name = key.text();
            match side_named(&name) {
                _ if position.max(self.scan.ignored.len()) >= MAX_FIELDS => return Err(too_many_fields(object)),
                Some(side) if value.is_object() && value.members().all(|(_, value)| value.is_object()) => {
                    value.members().try_for_each(|(key, value)| self.entry(&value, Some(side), &key.text()))?;
                }
                Some(side) => self.list(&value, Some(side))?,
                None if is_list(&value) => self.list(&value, None)?,
                None if find_key(&[FORMAT, RULESET, ROSTERS], &name).is_some() => {
                    let setting = |node| Entry { key: name, key_origin: key.origin(), node };
                    self.scan.settings.entries.extend(node(&value)?.map(setting));
                }
                None if name == "next" && !value.is_null() => {
                    self.scan.notes.push("this is one page of a longer list".to_owned());
                }
                None if value.is_null() || PAGING.contains(&name.as_str()) => {}
                None if find_key(TOP_KEYS, &name).is_some() => {}
                None => self.scan.ignored.add(&name),
            }
        }
        Ok(())
    }

    fn list(&mut self, list: &Json, side: Option<Side>) -> Result<(), InputError> {
        if list.is_array() {
            list.items().try_for_each(|item| self.entry(&item, side, ""))
        } else {
            self.entry(list, side, "")
        }
    }

    /// Lists an entry under its own name, or else under `listed_as`.
    fn entry(&mut self, entry: &Json, side: Option<Side>, listed_as: &str) -> Result<(), InputError> {
        const MAX_SHAPES: usize = 1000;
        if !entry.is_object() {
            return fields(entry).map(drop);
        }
        // A null is no part of a shape: the same field may have a value in the next entry.
        let members = entry.members().filter(|(_, value)| !value.is_null()).take(MAX_FIELDS + 1);
        let (keys, values): (Vec<_>, Vec<_>) = members.map(|(key, value)| (key.text(), value)).unzip();
        if keys.len().max(self.scan.ignored.len()) > MAX_FIELDS {
            return Err(too_many_fields(entry));
        }
        let position = self.shapes.get(&keys).copied().unwrap_or_else(|| {
            let position = name_field(keys.iter().map(String::as_str));
            if self.scan.ignored.learn(self.scan.ruleset, fields(entry)) && self.shapes.len() < MAX_SHAPES {
                self.shapes.insert(keys, position);
            }
            position
        });
        let name = position.map(|position| values[position].text());
        let name = name.as_deref().unwrap_or(listed_as);
        self.scan.index.push(NewEntry { name, span: entry.span.clone(), row: 0, side })
    }
}

fn too_many_fields(object: &Json) -> InputError {
    InputError::at(&object.origin(), format!("the limit is {} different fields", grouped(MAX_FIELDS as u64)))
}
