//! Rosters in CSV or TSV, as spreadsheets save them.

use std::ops::Range;
use std::sync::Arc;

use super::fields::{is_known, name_field};
use super::file::{Body, Scan};
use super::index::Found;
use super::rows::{Row, Rows, unpad_quotes};
use crate::engine::Side;
use crate::input::{Cell, Entry, InputError, Node, Origin, SizeLimit, Source, Table, Value, is_blank};
use crate::rulesets::{NAME, Ruleset};
use crate::text::{abridged, list_or, printable};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// What it takes to read any one row.
pub(super) struct Sheet {
    source: Arc<Source>,
    delimiter: u8,
    /// One for each column, with "column 5" for a column that has values and no header. None for an empty column.
    headers: Vec<Option<String>>,
    /// The fewest cells in a row that has one for every header.
    usual_width: usize,
}

impl Sheet {
    pub(super) fn scan(source: &Arc<Source>, scan: &mut Scan) -> Result<Body, InputError> {
        let (delimiter, _) = find_header(source, scan.ruleset, &delimiters(&source.text))?;
        let source = unpad_quotes(source, delimiter);
        let (_, header) = find_header(&source, scan.ruleset, &[delimiter])?;
        let headers = header.cells().map(|cell| (!cell.is_empty()).then(|| printable(cell))).collect();
        let mut sheet = Self { source, delimiter, headers, usual_width: usize::MAX };
        sheet.list_rows(&header, scan)?;

        // Only the ruleset knows which columns it reads in its own way, and it says so by taking them from a record.
        const TRIED: usize = 100;
        let record = |entry| sheet.record(scan.index.span(entry), scan.index.row(entry));
        (0..scan.index.len()).take(TRIED).any(|entry| scan.ignored.learn(scan.ruleset, record(entry)));
        Ok(Body::Sheet(sheet))
    }

    fn list_rows(&mut self, header: &Row, scan: &mut Scan) -> Result<(), InputError> {
        let name_column = name_field(header.cells());
        let needed = self.headers.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let (mut nameless, mut short) = (RowList::default(), RowList::default());
        let source = Arc::clone(&self.source);
        let mut rows = Rows::new(&source, header.span.end..source.text.len(), self.delimiter, header.number);
        while let Some(row) = rows.next()? {
            if row.cells().all(is_blank) || row.cells().take(needed).eq(header.cells().take(needed)) {
                continue;
            }
            let name = name_column.and_then(|column| row.cells().nth(column)).filter(|name| !is_blank(name));
            if name.is_none() && name_column.is_some() {
                nameless.add(row.number);
                continue;
            }
            if name.is_none() && scan.index.len() > 0 {
                let help = "head the column of names with `name`";
                return Err(InputError::at(
                    &self.place(header.span.clone(), header.number, None),
                    "no column holds the names",
                )
                .help(help));
            }
            match row.width() {
                width if width < needed => short.add(row.number),
                width => self.usual_width = self.usual_width.min(width),
            }
            for ((known, cell), number) in self.headers.iter_mut().zip(row.cells()).zip(1..) {
                if known.is_none() && !is_blank(cell) {
                    *known = Some(format!("column {number}"));
                }
            }
            scan.index.push(Found {
                name: name.unwrap_or_default(),
                span: row.span.clone(),
                row: row.number,
                side: None,
            })?;
        }
        scan.notes.extend(nameless.text().map(|rows| format!("skipped {rows}, with no name")));
        scan.notes.extend(
            short.text().map(|rows| format!("fewer cells than headers in {rows}: the last are taken as blank")),
        );
        Ok(())
    }

    /// The cells of a row under their headers, blank ones too.
    pub(super) fn record(&self, span: Range<usize>, number: usize) -> Result<Table, InputError> {
        let mut record = Table::at(self.place(span.clone(), number, None));
        let mut rows = Rows::new(&self.source, span, self.delimiter, number - 1);
        let Some(row) = rows.next()? else { return Ok(record) };
        self.check_width(row, &record.origin)?;
        let cells = row.cells().zip(row.spans(&self.source.text)).chain(std::iter::repeat(("", row.span.clone())));
        for (header, (cell, span)) in self.headers.iter().zip(cells) {
            let Some(header) = header else { continue };
            let origin = self.place(span, number, Some(header));
            let node = Node { value: Value::Text(cell.to_owned()), origin: origin.clone() };
            record.entries.push(Entry { key: header.clone(), key_origin: origin, node });
        }
        Ok(record)
    }

    /// Refuses a row whose cells have slipped to the right, as they do after a bare `1,200`.
    fn check_width(&self, row: &Row, origin: &Origin) -> Result<(), InputError> {
        let is_digits = |cell: &str, most| (1..=most).contains(&cell.len()) && cell.bytes().all(|b| b.is_ascii_digit());
        let is_split_number =
            |(first, second): &(&str, &str)| is_digits(first, 3) && is_digits(second, 3) && second.len() == 3;
        let could_be_split = self.delimiter == b',' && row.width() > self.usual_width;
        let split = row.cells().zip(row.cells().skip(1)).filter(|_| could_be_split).find(is_split_number);
        let extra = row.cells().enumerate().skip(self.headers.len()).find(|(_, cell)| !is_blank(cell));
        let message = match (extra, split) {
            (Some((index, cell)), _) => format!("`{}` is in column {}, which has no header", abridged(cell), index + 1),
            (None, Some((first, second))) => {
                format!("this row has more cells than the others: is `{first},{second}` one number?")
            }
            (None, None) => return Ok(()),
        };
        let help = format!("put quotes around a value that has {:?} in it", char::from(self.delimiter));
        Err(InputError::at(origin, message).help(help))
    }

    fn place(&self, span: Range<usize>, row: usize, header: Option<&str>) -> Origin {
        let label =
            header.map_or_else(|| format!("row {row}"), |header| format!("row {row}, column `{}`", abridged(header)));
        Origin::Cell(Arc::new(Cell { source: Arc::clone(&self.source), span, label }))
    }
}

/// What Excel's `sep=;` line gives, or else all that are usual.
fn delimiters(text: &str) -> Vec<u8> {
    match text.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', stated @ (b'\t' | b' '..=b'~'), ..] => vec![*stated],
        _ => DELIMITERS.to_vec(),
    }
}

/// The row near the top, and the delimiter, that give the most known headers.
fn find_header(source: &Arc<Source>, ruleset: &dyn Ruleset, delimiters: &[u8]) -> Result<(u8, Row), InputError> {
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

/// The first few of some rows, and how many there are.
#[derive(Default)]
struct RowList {
    first: Vec<String>,
    count: usize,
}

impl RowList {
    fn add(&mut self, row: usize) {
        const SHOWN: usize = 10;
        self.first.extend((self.count < SHOWN).then(|| row.to_string()));
        self.count += 1;
    }

    fn text(&self) -> Option<String> {
        let list = self.first.join(", ");
        match (self.count, self.count - self.first.len()) {
            (0, _) => None,
            (1, _) => Some(format!("row {list}")),
            (_, 0) => Some(format!("rows {list}")),
            (_, more) => Some(format!("rows {list} and {more} more")),
        }
    }
}
