//! A scenario as it was written: checked key by key, and still open to change.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::path::setting_tables;
use super::ruleset::{RULES_FILE, declared_ruleset};
use super::{RUN_KEYS, Rosters};
use crate::engine::Side;
use crate::input::{
    Files, InputError, Key, Kind, NewerFormat, Node, Origin, Source, Table, find_key, fold, parse_toml, unknown_key,
};
use crate::rulesets::{self, MAX_SIDE, Ruleset, crowded};
use crate::text::list_or;

/// The newest format that this release reads, and the one it writes.
pub(crate) const FORMAT_VERSION: i64 = 1;

/// Stands for the tables whose keys are known only once the ruleset is.
const BY_RULESET: Kind = Kind::Table(&[]);

pub(super) const FORMAT: Key =
    Key::new("format", Kind::Whole(1, i64::MAX), "The version of the file format; default 1");
pub(super) const RULESET: Key =
    Key::new("ruleset", Kind::Text, "Which rules the fight follows: a name, or a rules file relative to this one");
pub(super) const TITLE: Key = Key::new("name", Kind::Text, "What reports call the scenario; default: the file's stem");
pub(super) const ROSTERS: Key =
    Key::new("rosters", Kind::List(&Kind::Text), "Files of named combatants, relative to this one");
pub(super) const HERO: Key = Key::new("hero", BY_RULESET, "The side whose chances are reported").or(&["heroes"]);
pub(super) const ENEMY: Key = Key::new("enemy", BY_RULESET, "Its opponents").or(&["enemies"]);
pub(super) const RULES: Key = Key::new("rules", BY_RULESET, "House rules");
pub(super) const RUN: Key = Key::new("run", Kind::Table(RUN_KEYS), "How to simulate; a flag of the same name wins");
pub(crate) const EXPECT: Key = Key::new(
    "expect",
    Kind::Map(&Kind::List(&Kind::Decimal(f64::MIN, f64::MAX))),
    "For `check`: each metric with its [lowest, highest] value",
);
pub(crate) const TOP_KEYS: &[Key] = &[FORMAT, RULESET, TITLE, ROSTERS, HERO, ENEMY, RULES, RUN, EXPECT, RULES_FILE];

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

    /// The scenario that `oddsmith new` prints for a ruleset.
    pub(crate) fn starter(ruleset: &'static dyn Ruleset) -> Result<Self, InputError> {
        let document = parse_toml(&Source::new("the starter", ruleset.starter()))?;
        Self::without_file_in(ruleset, &Files::in_memory()).filled(&document, Path::new(""))
    }

    fn filled(self, document: &Table, folder: &Path) -> Result<Self, InputError> {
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

/// Says where an unknown key belongs, if another table of a scenario has it.
pub(super) fn point_to_table(ruleset: &dyn Ruleset, error: InputError) -> InputError {
    let Some(key) = error.stray_key() else { return error };
    let has_it = |keys: &[Key]| find_key(keys, key).is_some();
    let tables: Vec<_> =
        setting_tables(ruleset).filter(|(_, keys)| has_it(keys)).map(|(name, _)| format!("[{name}]")).collect();
    let place = match () {
        () if has_it(TOP_KEYS) && (tables.is_empty() || side_named(key).is_some()) => {
            "at the top of the file, before any table".to_owned()
        }
        () if tables.is_empty() => return error,
        () => format!("directly under {}", list_or(tables)),
    };
    // `spell` is a key of [rules], and also a slip of `spells`.
    let slip = error.advice().filter(|advice| advice.ends_with('?')).map(|advice| format!("; or {advice}"));
    let help = format!("`{key}` belongs {place}{}", slip.unwrap_or_default());
    error.help(help)
}

/// The side that a key such as `enemy` or `heroes` lists.
pub(super) fn side_named(key: &str) -> Option<Side> {
    find_key(&[HERO, ENEMY], key).map(|key| if key.name == HERO.name { Side::Hero } else { Side::Enemy })
}

/// A newer format may have keys that we do not know, so its number is read before them.
pub(super) fn check_format(document: &Table) -> Result<(), InputError> {
    if let Some(format) = top_value(document, FORMAT)?
        && let Some(newer) = format.whole().and_then(|found| NewerFormat::detect(found, FORMAT_VERSION))
    {
        return Err(newer.refuse("this file").or_at(&format.origin));
    }
    Ok(())
}

pub(super) fn top_value(document: &Table, key: Key) -> Result<Option<Node>, InputError> {
    let entry = document.entries.iter().find(|entry| fold(&entry.key) == key.name);
    entry.map(|entry| key.kind.normalize(key.name, &entry.node)).transpose()
}
