//! A scenario as it was written: checked key by key, and still open to change.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Rosters;
use super::keys::{ENEMY, EXPECT, HERO, ROSTERS, RULES, RUN, TITLE, TOP_KEYS, check_format, point_to_table};
use super::ruleset::declared_ruleset;
use crate::engine::Side;
use crate::input::{Files, InputError, Key, Kind, Node, Origin, Source, Table, find_key, parse_toml, unknown_key};
use crate::rulesets::{self, MAX_SIDE, Ruleset, crowded};

/// A fight as a TOML file describes it.
///
/// ```
/// use oddsmith::{Budget, Scenario};
///
/// let mut scenario = Scenario::open("troll")?;
/// scenario.set("enemy.max_lp", "100")?;
/// let odds = scenario.prepare()?.matchup().solve(Budget::Quick)?;
/// assert!(odds.win().value > 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Scenario {
    pub(crate) ruleset: &'static dyn Ruleset,
    /// The file's stem, which names the report folder.
    pub(crate) stem: String,
    pub(super) name: Option<String>,
    /// Normalized, with `from` not yet resolved. By [`Side`].
    pub(super) sides: [Vec<Table>; 2],
    pub(super) rules: Table,
    pub(super) run: Table,
    pub(super) expect: Table,
    pub(crate) rosters: Rosters,
    /// See [`inputs`](Self::inputs). Shared, because a sweep copies the scenario at every point.
    inputs: Arc<[PathBuf]>,
    /// The file, for errors that belong to no line of it.
    pub(super) origin: Origin,
}

impl Scenario {
    /// A scenario with nobody in it yet.
    pub(crate) fn empty(ruleset: &'static dyn Ruleset, stem: &str, files: &Files) -> Self {
        let (sides, rules, run, expect, inputs, origin) = Default::default();
        Self {
            ruleset,
            stem: stem.to_owned(),
            name: None,
            sides,
            rules,
            run,
            expect,
            rosters: Rosters::new(ruleset, files),
            inputs,
            origin,
        }
    }

    /// Reads `source`, whose rosters are relative to `folder`. `fallback` is the ruleset if it names none.
    pub(super) fn read(
        source: &Arc<Source>,
        stem: &str,
        folder: &Path,
        fallback: Option<&'static dyn Ruleset>,
        files: &Files,
    ) -> Result<Self, InputError> {
        let document = parse_toml(source)?;
        check_format(&document)?;
        let declared = declared_ruleset(&document, folder, files)?;
        let (ruleset, rules_file) = declared.unwrap_or((fallback.unwrap_or(rulesets::DEFAULT), None));
        let mut scenario = Self::empty(ruleset, stem, files);
        scenario.add_inputs(rules_file);
        scenario.filled(&document, folder).map_err(|error| point_to_table(ruleset, error))
    }

    pub(super) fn filled(self, document: &Table, folder: &Path) -> Result<Self, InputError> {
        let mut scenario = Self { origin: document.origin.clone(), ..self };
        let mut seen = Vec::new();
        for entry in &document.entries {
            let key =
                find_key(TOP_KEYS, &entry.key).ok_or_else(|| unknown_key(TOP_KEYS, &entry.key, &entry.key_origin))?;
            if seen.contains(&key.name) {
                return Err(InputError::at(
                    &entry.key_origin,
                    format!("`{}` is given twice, in two spellings", key.name),
                ));
            }
            seen.push(key.name);
            scenario.take(*key, &entry.node, folder)?;
        }
        Ok(scenario)
    }

    fn take(&mut self, key: Key, node: &Node, folder: &Path) -> Result<(), InputError> {
        let table = |kind: Kind, node| kind.normalize(key.name, node).map(Node::into_table);
        let ruleset = self.ruleset;
        let side = |side| match node.items().get(MAX_SIDE) {
            Some(extra) => Err(extra.error(crowded(side))),
            None => node.items().iter().map(|item| table(Kind::Table(ruleset.combatant_keys(side)), item)).collect(),
        };
        match key.name {
            name if name == HERO.name => self.sides[Side::Hero as usize] = side(Side::Hero)?,
            name if name == ENEMY.name => self.sides[Side::Enemy as usize] = side(Side::Enemy)?,
            name if name == RULES.name => self.rules = table(Kind::Table(ruleset.rule_keys()), node)?,
            name if name == RUN.name => self.run = table(RUN.kind, node)?,
            name if name == EXPECT.name => self.expect = table(EXPECT.kind, node)?,
            name if name == TITLE.name => self.name = TITLE.kind.normalize(name, node)?.text().map(str::to_owned),
            name if name == ROSTERS.name => {
                for file in ROSTERS.kind.normalize(name, node)?.items() {
                    let path = folder.join(file.value.to_string());
                    self.add_roster(&path).map_err(|error| error.or_at(&file.origin))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Its `name`, or else its file's stem.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.stem)
    }

    /// The name of its ruleset.
    pub fn ruleset(&self) -> &'static str {
        self.ruleset.name()
    }

    /// Where the files that it names are found.
    pub(crate) fn files(&self) -> &Files {
        &self.rosters.store
    }

    /// The canonical path of every file that it was made from, which no report may replace.
    pub(crate) fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    pub(crate) fn add_inputs(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.inputs = self.inputs.iter().cloned().chain(files).collect();
    }

    /// Adds a roster file, whose entries come before the built-in ones. Do this before [`cast`](Self::cast).
    pub(crate) fn add_roster(&mut self, path: &Path) -> Result<(), InputError> {
        self.rosters.load(path).map(|files| self.add_inputs(files))
    }

    /// Puts `tables`, normalized for that side, in place of one side.
    pub(crate) fn replace_side(&mut self, side: Side, tables: Vec<Table>) {
        self.sides[side as usize] = tables;
    }
}

impl fmt::Debug for Scenario {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Scenario")
            .field("name", &self.name())
            .field("ruleset", &self.ruleset())
            .finish_non_exhaustive()
    }
}
