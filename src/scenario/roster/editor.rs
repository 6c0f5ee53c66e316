//! Changes cells of a user's own sheet, and leaves every other character of it as it is.
//!
//! A ruleset may read columns in its own way, so the cell that holds a setting is found by trial: a change is right if
//! the row then reads as it should.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::body::Body;
use super::fields::combatant;
use super::sheet::Sheet;
use super::{Address, Listing, Roster};
use crate::input::{Entry, Files, InputError, Origin, Table, Value};
use crate::rulesets::{FROM, NAME};

pub(crate) struct SheetEditor {
    /// Of a sheet.
    listing: Listing,
    /// Where the columns that are added begin.
    width: usize,
    added: Vec<String>,
    /// By entry.
    edited: BTreeMap<usize, RowDraft>,
}

/// A row with some cells changed.
pub(crate) struct RowDraft {
    entry: usize,
    /// As the file writes them, with any quotes and padding.
    cells: Vec<String>,
    /// The cells of added columns, each after its header.
    added: Vec<(String, String)>,
}

impl SheetEditor {
    /// A roster that is no sheet gets one, whose rows start from its entries.
    pub(crate) fn new(listing: &Listing) -> Result<Self, InputError> {
        let listing = if matches!(listing.roster.body, Body::Sheet(_)) { listing.clone() } else { heirs_of(listing)? };
        let mut editor = Self { listing, width: 0, added: Vec::new(), edited: BTreeMap::new() };
        editor.width = editor.rows().map(|(span, _)| editor.cells(span).len()).max().unwrap_or(0);
        Ok(editor)
    }

    /// The row of an entry of the listing, as it is.
    pub(crate) fn row(&self, position: usize) -> RowDraft {
        self.draft(self.listing.entries[position])
    }

    /// Puts `value` in the cell of `row` that makes `is_right` accept its entry, if there is one. Failing that it adds
    /// a column for `path`, or for the whole of its first key, which `wanted` has.
    pub(crate) fn set(
        &self,
        row: &mut RowDraft,
        path: &str,
        value: &Value,
        wanted: &Table,
        is_right: impl Fn(Table) -> bool,
    ) -> bool {
        let is_right = |row: &RowDraft| self.read(row).is_ok_and(&is_right);
        let columns = self.sheet().headers(self.listing.roster.index.row(row.entry)).len();
        for column in 0..columns {
            let old = row.cells.get(column).cloned();
            for new in rewritings(&unquoted(old.as_deref().unwrap_or_default()), value) {
                let mut cells = row.cells.clone();
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = self.in_place_of(&cells[column], &new);
                let trial = RowDraft { cells, added: row.added.clone(), ..*row };
                if is_right(&trial) {
                    *row = trial;
                    return true;
                }
            }
        }
        let key = path.split('.').next().unwrap_or(path);
        let whole = wanted.find(key).map(|whole| (key, whole.value.to_string()));
        [(path, value.to_string())].into_iter().chain(whole).any(|(header, cell)| {
            let others = row.added.iter().filter(|(other, _)| other != header).cloned();
            let added = others.chain([(header.to_owned(), cell)]).collect();
            let trial = RowDraft { cells: row.cells.clone(), added, ..*row };
            is_right(&trial).then(|| *row = trial).is_some()
        })
    }

    pub(crate) fn keep(&mut self, row: RowDraft) {
        for (header, _) in &row.added {
            if !self.added.contains(header) {
                self.added.push(header.clone());
            }
        }
        self.edited.insert(row.entry, row);
    }

    /// The file, saved as the original was, and the names of the entries that it does not give as their own rows were
    /// meant to: those that start from a row that has changed.
    pub(crate) fn finish(self) -> (Vec<u8>, Vec<String>) {
        let (old, mut text, mut done) = (self.sheet().text(), String::new(), 0);
        let style = self.listing.roster.source.style;
        // A line break within a cell is a plain one in any file.
        let between_rows = |span: Range<usize>| old[span].replace('\n', style.line_end());
        for (span, entry) in self.rows() {
            let edited = entry.and_then(|entry| self.edited.get(&entry));
            let mut cells = edited.map_or_else(|| self.cells(span.clone()), |row| row.cells.clone());
            if !self.added.is_empty() {
                cells.resize(self.width, String::new());
                cells.extend(self.added.iter().map(|header| {
                    let cell = edited.and_then(|row| row.added.iter().find(|(own, _)| own == header));
                    self.in_place_of("", if entry.is_none() { header } else { cell.map_or("", |(_, cell)| cell) })
                }));
            }
            text.extend([between_rows(done..span.start), cells.join(&self.delimiter().to_string())]);
            done = span.end;
        }
        text += &between_rows(done..old.len());

        let roster = &self.listing.roster;
        let reread = open_sheet(&self.listing, &text).map(|new| Listing { roster: new, ..self.listing.clone() });
        let is_disturbed = |&entry: &usize| {
            let meant = self.edited.get(&entry).map_or_else(|| self.read(&self.draft(entry)), |row| self.read(row));
            let found = reread.as_ref().ok().filter(|new| entry < new.roster.index.len());
            let found = found.and_then(|new| {
                new.rosters.read(new.side, new.edition, Address { roster: &new.roster, entry }, &[]).ok()
            });
            meant.is_ok_and(|meant| found != Some(meant))
        };
        let disturbed = (0..roster.index.len()).filter(is_disturbed).map(|entry| roster.index.label(entry)).collect();
        (style.encode(&text), disturbed)
    }

    fn sheet(&self) -> &Sheet {
        let Body::Sheet(sheet) = &self.listing.roster.body else { unreachable!("`new` makes a sheet of any roster") };
        sheet
    }

    fn delimiter(&self) -> char {
        self.sheet().delimiter().into()
    }

    fn draft(&self, entry: usize) -> RowDraft {
        RowDraft {
            entry,
            cells: self.cells(self.without_line_end(self.listing.roster.index.span(entry))),
            added: Vec::new(),
        }
    }

    /// The rows of headers and of entries, in order and without their line ends, each with its entry.
    fn rows(&self) -> impl Iterator<Item = (Range<usize>, Option<usize>)> + use<> {
        let index = &self.listing.roster.index;
        let entries = (0..index.len()).map(|entry| (index.span(entry), Some(entry)));
        let all = self.sheet().header_rows().into_iter().map(|span| (span, None)).chain(entries);
        let mut rows: Vec<_> = all.map(|(span, entry)| (self.without_line_end(span), entry)).collect();
        rows.sort_by_key(|(span, _)| span.start);
        rows.into_iter()
    }

    fn without_line_end(&self, span: Range<usize>) -> Range<usize> {
        span.start..span.start + self.sheet().text()[span].trim_end_matches('\n').len()
    }

    /// A row's cells, as they are written. A quote has a meaning only in a cell that starts with one.
    fn cells(&self, span: Range<usize>) -> Vec<String> {
        let mut cells: Vec<String> = Vec::new();
        for piece in self.sheet().text()[span].split(self.delimiter()) {
            match cells.last_mut().filter(|cell| cell.starts_with('"') && cell.matches('"').count() % 2 == 1) {
                Some(open) => *open += &format!("{}{piece}", self.delimiter()),
                None => cells.push(piece.to_owned()),
            }
        }
        cells
    }

    /// `text` as a cell, with the quotes or the padding of `old`.
    fn in_place_of(&self, old: &str, text: &str) -> String {
        if old.starts_with('"') || text.contains([self.delimiter(), '"', '\n']) {
            return format!("\"{}\"", text.replace('"', "\"\""));
        }
        if old.trim().is_empty() { text.to_owned() } else { old.replacen(old.trim(), text, 1) }
    }

    fn read(&self, row: &RowDraft) -> Result<Table, InputError> {
        let Listing { rosters, roster, side, .. } = &self.listing;
        let cells = row.cells.iter().map(|cell| unquoted(cell)).chain(std::iter::repeat(String::new()));
        let own = self.sheet().headers(roster.index.row(row.entry)).iter().zip(cells);
        let fields = own.filter_map(|(header, cell)| Some((header.clone()?, cell))).chain(row.added.iter().cloned());
        let field = |(key, cell)| Entry { key, key_origin: Origin::Nowhere, node: Value::Text(cell).into() };
        let record = Table { entries: fields.map(field).collect(), origin: Origin::Nowhere };
        let table = combatant(rosters.ruleset, *side, record)?;
        rosters.read_as(*side, self.listing.edition, Address { roster, entry: row.entry }, table, &[])
    }
}

fn unquoted(cell: &str) -> String {
    match cell.trim_end().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => inner.replace("\"\"", "\"").trim().to_owned(),
        None => cell.trim().to_owned(),
    }
}

/// What a cell that says `old` might say for `value`: the value alone, or in the place of one of its words.
fn rewritings(old: &str, value: &Value) -> Vec<String> {
    let whole = value.to_string();
    let like = |old: &str, new: &str| {
        let is_unsigned = new.starts_with(|c: char| c.is_ascii_digit()) && matches!(value, Value::Whole(_));
        format!("{}{new}", if old.starts_with('+') && is_unsigned { "+" } else { "" })
    };
    // A type of damage may have a column of its own.
    let first_word = whole.split(' ').next().unwrap_or_default();
    let mut all = vec![like(old, &whole), like(old, first_word)];
    let is_in_number = |c: char| c.is_ascii_digit() || matches!(c, '+' | '-' | 'd');
    let mut start = 0;
    for piece in old.split_inclusive(|c| !is_in_number(c)) {
        let number = piece.trim_end_matches(|c| !is_in_number(c));
        if number.contains(|c: char| c.is_ascii_digit()) {
            all.push(format!("{}{}{}", &old[..start], like(number, first_word), &old[start + number.len()..]));
        }
        start += piece.len();
    }
    all.dedup();
    all
}

/// A sheet with a row for each entry of `listing`, which only says that it starts from that entry.
fn heirs_of(listing: &Listing) -> Result<Listing, InputError> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let rows = listing.names().map(|name| [name.clone(), name]);
    let written = [[NAME.name, FROM.name].map(str::to_owned)]
        .into_iter()
        .chain(rows)
        .try_for_each(|row| writer.write_record(row));
    let text = written.ok().and_then(|()| String::from_utf8(writer.into_inner().ok()?).ok()).unwrap_or_default();
    let mut rosters = listing.rosters.clone();
    rosters.files = Arc::new([Arc::clone(&listing.roster)]);
    Ok(Listing {
        roster: open_sheet(listing, &text)?,
        rosters,
        entries: (0..listing.len()).collect(),
        named: Vec::new(),
        ..*listing
    })
}

fn open_sheet(listing: &Listing, text: &str) -> Result<Arc<Roster>, InputError> {
    const PATH: &str = "tuned.csv";
    Roster::open(Path::new(PATH), &Files::in_memory().with(PATH, text), listing.rosters.ruleset, 0)
}
