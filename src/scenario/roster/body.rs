//! Where the entries of a roster file are kept until they are asked for.

use super::sheet::Sheet;
use crate::input::Table;
use crate::rulesets::ReadEntry;

/// How to get at an entry.
pub(super) enum Body {
    /// It is one of these.
    Parsed(Vec<Table>),
    /// Its span is a TOML document.
    Toml,
    /// Its span is a JSON object.
    Json,
    /// Its span is a row.
    Sheet(Sheet),
    /// The ruleset reads it.
    Imported(ReadEntry),
}
