//! Lists of named combatants.

use std::path::Path;
use std::sync::Arc;

use crate::engine::Side;
use crate::input::{InputError, Node, SizeLimit, Source, Table, fold, parse_toml, read_file, suggest};
use crate::rulesets::{NAME, Ruleset};

/// The rosters that a scenario can draw on. Cheap to clone.
#[derive(Clone)]
pub(crate) struct Rosters {
    ruleset: &'static dyn Ruleset,
    files: Vec<Arc<Table>>,
}

impl Rosters {
    pub(crate) fn new(ruleset: &'static dyn Ruleset) -> Self {
        Self { ruleset, files: Vec::new() }
    }

    pub(crate) fn load(&mut self, path: &Path) -> Result<(), InputError> {
        self.files.push(Arc::new(parse_toml(&read_file(path, SizeLimit::Roster)?)?));
        Ok(())
    }

    /// The entry called `name`, normalized for `side`.
    pub(crate) fn find(&self, name: &str, side: Side) -> Result<Table, InputError> {
        let built_in = parse_toml(&Source::new("the built-in roster", self.ruleset.roster()))?;
        let files = || self.files.iter().map(Arc::as_ref).chain([&built_in]);
        let entries =
            || files().flat_map(|file| &file.entries).flat_map(|entry| entry.node.items()).filter_map(Node::table);
        match entries().find(|entry| entry.text(NAME).is_some_and(|own| fold(own) == fold(name))) {
            Some(entry) => entry.normalize(self.ruleset.combatant_keys(side)),
            None => Err(InputError::new(format!("no roster has an entry called `{name}`"))
                .help(suggest(name, entries().filter_map(|entry| entry.text(NAME))))),
        }
    }
}
