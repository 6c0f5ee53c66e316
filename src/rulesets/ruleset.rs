//! What the scenario layer needs from a ruleset, beyond the engine's [`Rules`](crate::Rules).

use std::ops::RangeInclusive;

use super::{Amount, Imported, RosterFile};
use crate::engine::{Matchup, Side};
use crate::input::{InputError, Key, Source, Table, Value};
use crate::text::Warnings;

pub(crate) trait Ruleset: Sync {
    /// As a scenario's `ruleset` key gives it.
    fn name(&self) -> &'static str;

    /// One line on what it is, for `list`.
    fn about(&self) -> &'static str;

    /// The rules file that it was compiled from, if it was.
    fn rules_file(&self) -> Option<&'static Source> {
        None
    }

    /// The keys of a `[hero]` or an `[enemy]`. They include [`NAME`](super::NAME) and [`FROM`](super::FROM).
    fn combatant_keys(&self, side: Side) -> &'static [Key];

    /// The keys of `[rules]`.
    fn rule_keys(&self) -> &'static [Key];

    /// The default of a combatant's key, or with no `side` of a house rule, if a rules file states one.
    fn key_default(&self, _side: Option<Side>, _key: Key) -> Option<Value> {
        None
    }

    fn default_max_rounds(&self) -> u32 {
        crate::engine::DEFAULT_MAX_ROUNDS
    }

    /// A commented scenario to start from, for `new`.
    fn starter(&self) -> &'static str;

    /// The built-in roster, as TOML.
    fn roster(&self) -> &'static str;

    /// The edition that `rules` ask for, where the game has several with built-in entries of their own.
    fn edition(&self, _rules: &Table) -> EditionYear {
        EditionYear::default()
    }

    /// A built-in entry that is not in [`roster`](Self::roster), but made when it is asked for. It is not yet normalized.
    fn named_entry(&self, _name: &str, _edition: EditionYear) -> Option<Table> {
        None
    }

    /// The names to list of those that [`named_entry`](Self::named_entry) knows.
    fn entry_names(&self, _edition: EditionYear) -> Vec<(Side, String)> {
        Vec::new()
    }

    /// The weapons and whatever else has a name, for `list`.
    fn catalogs(&self) -> Vec<Catalog>;

    /// Rewrites, in place, what another program's record (a JSON object or a spreadsheet's row) says in its own way
    /// into this ruleset's keys, and removes the fields that it has dealt with. It leaves other records alone.
    fn adapt(&self, _record: &mut Table) -> Result<(), InputError> {
        Ok(())
    }

    /// Reads a file that is wholly in another program's format, or refuses it as another game's. None for any other file.
    fn import(&self, _file: &RosterFile) -> Result<Option<Imported>, InputError> {
        Ok(None)
    }

    /// Whether a column or a JSON field is left unread, though it has the name of a key.
    fn ignores_column(&self, _header: &str) -> bool {
        false
    }

    /// The figures that the game has. Others are played, with a warning.
    fn usual_ranges(&self) -> &[UsualRange] {
        &[]
    }

    /// Readies a normalized roster entry for the keys that will be laid over it.
    fn inherit(&self, _side: Side, _entry: &mut Table) {}

    /// Takes from a normalized roster entry what depends on keys that `given` is about to replace, and notes the loss.
    fn discard_replaced(&self, _entry: &mut Table, _given: &Table) {}

    /// A normalized combatant, with all that its keys stand for written out, for `list`.
    fn filled_in(&self, combatant: &Table) -> Result<Table, InputError> {
        Ok(combatant.clone())
    }

    /// Writes into a normalized combatant the defaults that a report's scenario.toml should state.
    fn record_defaults(&self, _combatant: &mut Table) {}

    /// Makes the fight, or says which of its settings do not go together. A sweep calls this for every point.
    fn build(&self, parts: Parts) -> Result<Built, InputError>;
}

/// Two rules files are the same ruleset if they say the same, whatever they are called.
impl PartialEq for dyn Ruleset {
    fn eq(&self, other: &Self) -> bool {
        match (self.rules_file(), other.rules_file()) {
            (None, None) => self.name() == other.name(),
            (ours, theirs) => ours.map(|file| &file.text) == theirs.map(|file| &file.text),
        }
    }
}

/// By its year. 0 for a game that has only one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct EditionYear(pub u16);

/// A path within a combatant, and the figures that the game has there. Lists have no part in the path, and `*` is any key.
pub(crate) type UsualRange = (&'static str, RangeInclusive<i32>);

/// A scenario's tables, normalized, with `from` resolved. Each side has at least one.
#[derive(Clone, Copy)]
pub(crate) struct Parts<'a> {
    pub heroes: &'a [Table],
    pub enemies: &'a [Table],
    pub rules: &'a Table,
    pub max_rounds: u32,
}

impl<'a> Parts<'a> {
    pub(crate) fn side(self, side: Side) -> &'a [Table] {
        match side {
            Side::Hero => self.heroes,
            Side::Enemy => self.enemies,
        }
    }
}

pub(crate) struct Built {
    pub matchup: Matchup,
    /// Which rules are in force, to follow "Rules: ", such as "Demonspawn, revised, with enemy_rests = true".
    pub rules: String,
    pub warnings: Warnings,
    /// The numbers that `weights` may move, as they are played: defaults and derived values too.
    pub stats: Vec<Stat>,
}

/// A number or dice in one `[[hero]]` or `[[enemy]]` table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stat {
    pub setting: Setting,
    pub value: Amount,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    pub side: Side,
    /// Among that side's tables, from 0.
    pub table: usize,
    /// The path within the table, such as `strength` or `attack.1.to_hit`.
    pub path: std::borrow::Cow<'static, str>,
}

impl Stat {
    pub(crate) fn new(
        side: Side,
        table: usize,
        path: impl Into<std::borrow::Cow<'static, str>>,
        value: impl Into<Amount>,
    ) -> Self {
        Self { setting: Setting { side, table, path: path.into() }, value: value.into() }
    }
}

/// A table for `list`.
pub(crate) struct Catalog {
    /// Plural and lower case: "weapons".
    pub title: &'static str,
    pub header: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}
