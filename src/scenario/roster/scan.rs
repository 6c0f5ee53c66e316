//! What a first pass over a roster file finds, whatever its format.

use super::fields::Ignored;
use super::index::Index;
use crate::input::Table;
use crate::rulesets::Ruleset;

/// What the reader of a format fills in.
pub(super) struct Scan {
    pub ruleset: &'static dyn Ruleset,
    pub index: Index,
    /// The file's `format`, `ruleset` and `rosters`.
    pub settings: Table,
    pub ignored: Ignored,
    pub notes: Vec<String>,
}
