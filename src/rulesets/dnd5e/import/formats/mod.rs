//! Other programs' formats. Each adapter gives a [`StatBlock`] or a [`Character`], and reads no sentence.

mod beyond;
mod flat;
mod foreign;
mod foundry;
mod initiative;
mod markup;
mod open5e;
mod text;
mod tools;

use std::ops::Range;
use std::sync::Arc;

pub(super) use self::flat::{has_paragraphs, take_stat_block};
use super::block::StatBlock;
use super::character::Character;
use super::reader;
use crate::input::{InputError, Json, Node, Origin, Source, Table};
use crate::rulesets::{FileKind, Imported, RosterFile};

/// A character's file holds the text of all its features and spells.
const MAX_ENTRY: usize = 4 << 20;

enum Creature {
    Monster(StatBlock),
    Character(Character),
}

impl Creature {
    fn combatant(&self, origin: &Origin) -> Result<Table, InputError> {
        let table = match self {
            Self::Monster(block) => reader::read(block).map_err(|error| error.or_at(origin))?,
            Self::Character(character) => character.combatant().map_err(|error| error.or_at(origin))?,
        };
        Ok(Node::from(table).placed_at(origin).into_table())
    }
}

/// A format in which a creature is a JSON object with objects within it.
struct Format {
    recognizes: fn(&Object) -> bool,
    convert: fn(&Node) -> Result<Creature, InputError>,
}

const FORMATS: [Format; 6] =
    [beyond::FORMAT, foundry::FORMAT, initiative::FORMAT, open5e::FORMAT, open5e::DUMP, tools::FORMAT];

/// The members of a JSON object, not yet read.
struct Object<'s>(Vec<(String, Json<'s>)>);

impl<'s> Object<'s> {
    fn of(object: &Json<'s>) -> Self {
        const MAX_MEMBERS: usize = 200;
        Self(
            object
                .members()
                .filter(|_| object.is_object())
                .take(MAX_MEMBERS)
                .map(|(key, value)| (key.text(), value))
                .collect(),
        )
    }

    fn get(&self, key: &str) -> Option<&Json<'s>> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    /// Whether `key` holds an object that has `inner`.
    fn has_within(&self, key: &str, inner: &str) -> bool {
        self.get(key).is_some_and(|object| Self::of(object).has(inner))
    }

    fn text(&self, key: &str) -> String {
        self.get(key).filter(|value| !value.is_null()).map(Json::text).unwrap_or_default()
    }

    fn name(&self) -> String {
        self.get("fields").map_or_else(|| self.text("name") + &self.text("Name"), |fields| Self::of(fields).name())
    }
}

/// A creature that was found in a JSON file.
struct Found {
    name: String,
    format: &'static Format,
    source: Arc<Source>,
    span: Range<usize>,
}

impl Found {
    fn node(&self) -> Result<Node, InputError> {
        let json = Json::at(&self.source, self.span.clone());
        if self.span.len() > MAX_ENTRY {
            return Err(InputError::at(&json.origin(), "the limit is 4 MiB for one creature"));
        }
        Ok(json.node()?.unwrap_or_else(|| Table::default().into()))
    }
}

/// Looks for creatures in lists, in envelopes such as `{"results": [...]}`, and in text that is JSON in turn.
#[derive(Default)]
struct Search {
    found: Vec<Found>,
    visited: usize,
    is_one_page: bool,
}

impl Search {
    fn of(source: &Arc<Source>) -> Result<Self, InputError> {
        let mut search = Self::default();
        for value in Json::all(source, 0..source.text.len()) {
            if !search.visit(source, &value?, 0) {
                break;
            }
        }
        Ok(search)
    }

    /// False once it has seen so much with no creature that the file must be of another kind.
    fn visit(&mut self, source: &Arc<Source>, value: &Json, depth: usize) -> bool {
        const MAX_DEPTH: usize = 4;
        const PATIENCE: usize = 2000;
        self.visited += 1;
        if value.is_object() {
            let object = Object::of(value);
            if let Some(format) = FORMATS.iter().find(|format| (format.recognizes)(&object)) {
                self.found.push(Found {
                    name: object.name(),
                    format,
                    source: Arc::clone(source),
                    span: value.span.clone(),
                });
                return true;
            }
            self.is_one_page |= depth == 0 && !object.text("next").is_empty();
        } else if source.text[value.span.clone()].starts_with("\"{") {
            let inner = Source::new(source.name.as_str(), value.text());
            return Json::all(&inner, 0..inner.text.len()).flatten().all(|value| self.visit(&inner, &value, depth + 1));
        }
        (self.visited < PATIENCE || !self.found.is_empty())
            && (depth >= MAX_DEPTH || value.items().all(|item| self.visit(source, &item, depth + 1)))
    }
}

/// The creatures of a file that is wholly in another program's format.
pub(in super::super) fn import(file: &RosterFile) -> Result<Option<Imported>, InputError> {
    foreign::refuse(file.source)?;
    match file.kind {
        FileKind::Json => import_json(file),
        FileKind::Unknown => Ok(text::import(file.source)),
        FileKind::Toml | FileKind::Sheet => Ok(None),
    }
}

fn import_json(file: &RosterFile) -> Result<Option<Imported>, InputError> {
    let Search { found, is_one_page, .. } = Search::of(file.source)?;
    if found.is_empty() {
        return Ok(None);
    }
    if open5e::is_dump(file.source) {
        return open5e::import_dump(found, file).map(Some);
    }
    let names = found.iter().map(|creature| creature.name.clone()).collect();
    let notes = Vec::from_iter(is_one_page.then(|| "this is one page of a longer list".to_owned()));
    let read = move |entry: usize| {
        let node = found[entry].node()?;
        (found[entry].format.convert)(&node)?.combatant(&node.origin)
    };
    Ok(Some(Imported { names, notes, read: Box::new(read) }))
}
