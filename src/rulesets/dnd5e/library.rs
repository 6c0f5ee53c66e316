//! The spells and features that a scenario can name: its own, and then those built in.
//!
//! Entries are kept as they were written, since their formulas depend on who has them. One that is built in is parsed
//! when it is first used, so a fight pays nothing for the others.

use std::sync::LazyLock;

use super::effects::Name;
use super::keys::*;
use crate::input::{InputError, Key, Node, Source, Table, near_match, parse_toml_part, suggest};
use crate::rulesets::Catalog;
use crate::text::{abridged, list_and};

type File = LazyLock<Vec<Listed>>;

static SPELLS: [File; 2] = [
    File::new(|| built_in("spells.toml", include_str!("data/spells.toml"), SPELL)),
    File::new(|| built_in("unplayed_spells.toml", include_str!("data/unplayed_spells.toml"), SPELL)),
];
static FEATURES: [File; 3] = [
    File::new(|| built_in("features.toml", include_str!("data/features.toml"), FEATURE)),
    File::new(|| built_in("class_features.toml", include_str!("data/class_features.toml"), FEATURE)),
    File::new(|| built_in("feats.toml", include_str!("data/feats.toml"), FEATURE)),
];

pub(super) struct Listed {
    pub name: String,
    /// Of its name, and then of its aliases.
    pub keys: Vec<Name>,
    pub table: LazyLock<Table, Box<dyn FnOnce() -> Table + Send>>,
}

/// The entries of one sort.
pub(super) struct Shelf {
    sort: Key,
    own: Vec<Listed>,
    built_in: &'static [File],
}

pub(super) struct Library {
    pub spells: Shelf,
    pub features: Shelf,
}

impl Library {
    /// `rules` is a scenario's `[rules]`.
    pub(super) fn new(rules: &Table) -> Result<Self, InputError> {
        let shelf = |sort, built_in| Ok::<_, InputError>(Shelf { sort, own: listed(rules, sort)?, built_in });
        Ok(Self { spells: shelf(SPELL, &SPELLS)?, features: shelf(FEATURE, &FEATURES)? })
    }

    pub(super) fn built_in() -> Self {
        let shelf = |sort, built_in| Shelf { sort, own: Vec::new(), built_in };
        Self { spells: shelf(SPELL, &SPELLS), features: shelf(FEATURE, &FEATURES) }
    }

    pub(super) fn catalog_of_spells(&self) -> Catalog {
        let row = |it: &Listed| {
            let notes = [
                it.table.text(COST).filter(|&cost| cost != "none"),
                it.table.get(CONCENTRATION).map(|_| "concentration"),
            ];
            let rule = match it.table.text(READING) {
                Some(reading) => reading,
                None if it.table.get(MATTERS).is_some() => "Not played, with a warning",
                None => "Not played: it does nothing in a fight with no grid",
            };
            let level = it.table.whole::<i64>(SPELL_LEVEL).unwrap_or_default().to_string();
            vec![it.name.clone(), level, notes.into_iter().flatten().collect::<Vec<_>>().join(", "), rule.to_owned()]
        };
        Catalog {
            title: "spells",
            header: &["Name", "Level", "Cost", "Rule"],
            rows: self.spells.all().map(row).collect(),
        }
    }

    pub(super) fn catalog_of_features(&self) -> Catalog {
        let row = |it: &Listed| vec![it.name.clone(), it.table.text(READING).unwrap_or_default().to_owned()];
        Catalog { title: "features", header: &["Name", "Rule"], rows: self.features.all().map(row).collect() }
    }
}

impl Shelf {
    pub(super) fn own(&self) -> &[Listed] {
        &self.own
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Listed> {
        self.own.iter().chain(self.built_in.iter().flat_map(|file| file.iter()))
    }

    /// The entry, and its place among them all.
    pub(super) fn find(&self, name: &str) -> Option<(usize, &Listed)> {
        let key = Name::of(name);
        self.all().enumerate().find(|(_, entry)| entry.keys.contains(&key))
    }

    /// As [`find`](Self::find), for a `name` that was written at `node`.
    pub(super) fn get(&self, name: &str, node: &Node) -> Result<(usize, &Listed), InputError> {
        self.find(name).ok_or_else(|| self.unknown(&[name], node))
    }

    /// The error for `names`, of which the first was written at `node`.
    pub(super) fn unknown(&self, names: &[&str], node: &Node) -> InputError {
        let known = || self.all().map(|entry| entry.name.as_str());
        let help = if self.sort.name == SPELL.name {
            let near = list_and(names.iter().filter_map(|name| near_match(name, known())).map(|it| format!("`{it}`")));
            let slips = if near.is_empty() { near } else { format!("did you mean {near}? Otherwise, ") };
            format!("{slips}only the SRD's spells are built in: remove any other, or write it as a [[rules.spell]]")
        } else {
            suggest(names[0], known())
        };
        let listed = list_and(names.iter().map(|name| format!("`{}`", abridged(name))));
        node.error(format!("unknown {}{} {listed}", self.sort.name, if names.len() > 1 { "s" } else { "" })).help(help)
    }
}

impl Listed {
    pub(super) fn is_played(&self) -> bool {
        self.table.flag(PLAYED).unwrap_or(true)
    }

    pub(super) fn new(table: &Table, sort: &str) -> Result<Self, InputError> {
        let name =
            table.get(TITLE).ok_or_else(|| InputError::at(&table.origin, format!("this {sort} has no `name`")))?;
        let name = TITLE.kind.normalize(TITLE.name, name)?.value.to_string();
        let aliases = table.items(ALIASES).iter().filter_map(Node::text);
        let (keys, table) = ([name.as_str()].into_iter().chain(aliases).map(Name::of).collect(), table.clone());
        Ok(Self { name, keys, table: LazyLock::new(Box::new(|| table)) })
    }
}

fn listed(holder: &Table, sort: Key) -> Result<Vec<Listed>, InputError> {
    holder.items(sort).iter().filter_map(Node::table).map(|table| Listed::new(table, sort.name)).collect()
}

fn built_in(file: &str, text: &str, sort: Key) -> Vec<Listed> {
    const IS_TESTED: &str = "a test reads every built-in entry";
    let (source, header) = (Source::new(file, text), format!("\n[[{}]]\nname = \"", sort.name));
    let (mut entries, mut start) = (Vec::new(), 0);
    for end in text.match_indices(&header).map(|(at, _)| at).chain([text.len()]) {
        let (source, part) = (source.clone(), &text[start..end]);
        let parse = move || parse_toml_part(&source, start..end).expect(IS_TESTED);
        match part.strip_prefix(&header).and_then(|rest| rest.split('"').next()) {
            Some(name) if !part.contains(ALIASES.name) => {
                let parse = move || parse().items(sort)[0].table().expect(IS_TESTED).clone();
                entries.push(Listed {
                    name: name.to_owned(),
                    keys: vec![Name::of(name)],
                    table: LazyLock::new(Box::new(parse)),
                });
            }
            _ => entries.extend(listed(&parse(), sort).expect(IS_TESTED)),
        }
        start = end;
    }
    entries
}
