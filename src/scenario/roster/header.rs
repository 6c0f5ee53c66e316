//! Finds a sheet's rows of headers: the first, and those of any tables below it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::fields::is_known;
use super::rows::{Row, Rows};
use crate::engine::Side;
use crate::input::{InputError, SizeLimit, Source, fold, is_blank};
use crate::rulesets::{NAME, Ruleset};
use crate::text::list_or;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// What Excel's `sep=;` line gives, or else all that are usual.
pub(super) fn delimiters(text: &str) -> Vec<u8> {
    match text.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', stated @ (b'\t' | b' '..=b'~'), ..] => vec![*stated],
        _ => DELIMITERS.to_vec(),
    }
}

/// The row near the top, and the delimiter, that give the most known headers.
pub(super) fn find_header(
    source: &Arc<Source>,
    ruleset: &dyn Ruleset,
    delimiters: &[u8],
) -> Result<(u8, Row), InputError> {
    const SEARCHED_ROWS: usize = 50;
    const SEARCHED_COLUMNS: usize = 200;
    let (mut best, mut most, mut failure) = (None, 0, None);
    for &delimiter in delimiters {
        let (mut rows, mut searched) = (Rows::new(source, 0..source.text.len(), delimiter, 0), 0);
        while let Ok(Some(row)) = rows.next().map_err(|error| failure = Some(error)) {
            let filled = || row.cells().filter(|cell| !cell.is_empty());
            let known = filled().take(SEARCHED_COLUMNS).filter(|cell| is_known(ruleset, cell)).count();
            if known > most {
                (best, most) = (Some((delimiter, row.clone())), known);
            }
            searched += usize::from(filled().next().is_some());
            if searched == SEARCHED_ROWS || row.span.end > SizeLimit::Scenario.bytes() {
                break;
            }
        }
    }
    best.ok_or_else(|| {
        const EXAMPLES: usize = 5;
        let keys =
            ruleset.combatant_keys(Side::Enemy).iter().skip(2).take(EXAMPLES).map(|key| format!("`{}`", key.name));
        let help =
            format!("the first row needs `{}`, and keys of `{}` such as {}", NAME.name, ruleset.name(), list_or(keys));
        failure.unwrap_or_else(|| InputError::new(format!("{} has no row of headers", source.name)).help(help))
    })
}

/// The words that head columns, folded. Every row is held to them, so the test must be quick.
pub(super) struct HeaderWords(FxHashSet<String>);

impl HeaderWords {
    pub(super) fn new(ruleset: &dyn Ruleset, first: &Row) -> Self {
        let keys = Side::BOTH.iter().flat_map(|&side| ruleset.combatant_keys(side));
        let names = keys.flat_map(|key| key.aliases.iter().copied().chain([key.name]));
        Self(names.map(fold).chain(first.cells().map(fold)).collect())
    }

    /// The first column of `row` that has some other word.
    pub(super) fn first_stranger(&self, row: &Row) -> Option<usize> {
        row.cells().position(|cell| !is_blank(cell) && !self.0.contains(&fold(cell)))
    }

    /// Whether `row` has several of them, and no number.
    pub(super) fn make_up(&self, row: &Row) -> bool {
        let filled = || row.cells().filter(|cell| !is_blank(cell));
        let is_number = |cell: &str| cell.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit());
        filled().nth(1).is_some()
            && !filled().any(is_number)
            && filled().filter(|cell| self.0.contains(&fold(cell))).nth(1).is_some()
    }
}
