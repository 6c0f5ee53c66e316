//! Rosters in CSV or TSV, as spreadsheets save them.

use std::ops::Range;
use std::sync::Arc;

use super::fields::{MAX_FIELDS, is_known, name_field};
use super::header::{HeaderWords, delimiters, find_header};
use super::index::NewEntry;
use super::rows::{Row, RowList, Rows, unpad_quotes};
use super::scan::Scan;
use crate::input::{Cell, Entry, InputError, Node, Origin, Source, Table, is_blank};
use crate::rulesets::{NAME, Ruleset};
use crate::text::{abridged, grouped, printable};

/// What a row is called that sums up those above it. `Max` is somebody's name.
#[rustfmt::skip]
const SUMMARIES: [&str; 13] = [
    "total", "totals", "subtotal", "grand total", "sum", "sums", "average", "averages", "avg", "mean", "median",
    "minimum", "maximum",
];

/// What it takes to read any one row.
pub(super) struct Sheet {
    source: Arc<Source>,
    delimiter: u8,
    /// From the top down. There is at least one.
    sections: Vec<Section>,
}

/// A row of headers, which holds until the next.
struct Section {
    row: Row,
    /// One for each column, with "column 5" for a column that has values and no header. None for an empty column.
    headers: Vec<Option<String>>,
    name_column: Option<usize>,
    /// How many cells it takes to have one for every header.
    full_width: usize,
    /// The fewest cells in a row that has that many.
    usual_width: usize,
    entries: Range<usize>,
}

impl Section {
    fn new(row: &Row, name_column: Option<usize>, first_entry: usize) -> Self {
        let headers: Vec<_> = row.cells().map(|cell| (!cell.is_empty()).then(|| printable(cell))).collect();
        let full_width = headers.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let entries = first_entry..first_entry;
        Self { row: row.clone(), headers, name_column, full_width, usual_width: usize::MAX, entries }
    }

    /// The section that `row` heads below this one. It may have a title, such as "Undead", over the names.
    fn followed_by(&self, row: &Row, words: &HeaderWords) -> Option<Self> {
        if let Some(name_column) = name_field(row.cells()) {
            return Some(Self::new(row, Some(name_column), self.entries.end));
        }
        self.name(row)?;
        let title = words.first_stranger(row);
        let mut next = Self::new(row, title, self.entries.end);
        title.into_iter().for_each(|title| next.headers[title] = Some(NAME.name.to_owned()));
        Some(next)
    }

    fn is_repeated_by(&self, row: &Row) -> bool {
        row.cells().take(self.full_width).eq(self.row.cells().take(self.full_width))
    }

    fn name<'r>(&self, row: &'r Row) -> Option<&'r str> {
        row.cells().nth(self.name_column?).filter(|name| !is_blank(name))
    }

    /// The first header that means nothing to the ruleset, and has a word under it in `row`.
    fn likely_names(&self, row: &Row, ruleset: &dyn Ruleset) -> Option<&str> {
        let mut worded = self.headers.iter().zip(row.cells()).filter(|(_, cell)| cell.starts_with(char::is_alphabetic));
        worded.find_map(|(header, _)| header.as_deref().filter(|header| !is_known(ruleset, header)))
    }

    fn add_entry(&mut self, row: &Row) {
        self.entries.end += 1;
        if row.width() >= self.full_width {
            self.usual_width = self.usual_width.min(row.width());
        }
        for ((known, cell), number) in self.headers.iter_mut().zip(row.cells()).zip(1..) {
            if known.is_none() && !is_blank(cell) {
                *known = Some(format!("column {number}"));
            }
        }
    }
}

impl Sheet {
    pub(super) fn scan(source: &Arc<Source>, scan: &mut Scan) -> Result<Self, InputError> {
        let (delimiter, _) = find_header(source, scan.ruleset, &delimiters(&source.text))?;
        let source = unpad_quotes(source, delimiter);
        let (_, header) = find_header(&source, scan.ruleset, &[delimiter])?;
        let mut sheet = Self { source, delimiter, sections: Vec::new() };
        sheet.sections = sheet.list_rows(&header, scan)?;

        // Only the ruleset knows which columns it reads in its own way, and it says so by taking them from a record.
        const TRIED: usize = 100;
        let record = |entry| sheet.record(scan.index.span(entry), scan.index.row(entry));
        for section in &sheet.sections {
            section.entries.clone().take(TRIED).any(|entry| scan.ignored.learn(scan.ruleset, record(entry)));
        }
        Ok(sheet)
    }

    fn list_rows(&self, header: &Row, scan: &mut Scan) -> Result<Vec<Section>, InputError> {
        let words = HeaderWords::new(scan.ruleset, header);
        let (mut sections, mut section) = (Vec::new(), Section::new(header, name_field(header.cells()), 0));
        let mut columns = header.width();
        let [mut headers, mut summaries, mut nameless, mut short]: [RowList; 4] = Default::default();
        let refuse =
            |row: &Row, message: &str| InputError::at(&self.place(row.span.clone(), row.number, None), message);
        let mut rows = Rows::new(&self.source, header.span.end..self.source.text.len(), self.delimiter, header.number);
        while let Some(row) = rows.next()? {
            if row.cells().all(is_blank) || section.is_repeated_by(row) {
                continue;
            }
            if words.make_up(row)
                && let Some(next) = section.followed_by(row, &words)
            {
                columns += row.width();
                if columns > MAX_FIELDS {
                    let limit = grouped(MAX_FIELDS as u64);
                    return Err(refuse(
                        row,
                        &format!("the rows of headers are over the limit of {limit} columns in all"),
                    ));
                }
                headers.add(row.number);
                sections.push(std::mem::replace(&mut section, next));
                continue;
            }
            match section.name(row) {
                None if section.name_column.is_some() => nameless.add(row.number),
                None if scan.index.len() > 0 => {
                    let help = match section.likely_names(row, scan.ruleset) {
                        Some(header) => format!("if `{}` does, change that header to `name`", abridged(header)),
                        None => "add a column headed `name`, with a name for each row".to_owned(),
                    };
                    return Err(refuse(&section.row, "no column holds the names").help(help));
                }
                Some(name) if scan.index.len() > 0 && is_summary(name) => summaries.add(row.number),
                name => {
                    if row.width() < section.full_width {
                        short.add(row.number);
                    }
                    section.add_entry(row);
                    let name = name.unwrap_or_default();
                    scan.index.push(NewEntry { name, span: row.span.clone(), row: row.number, side: None })?;
                }
            }
        }
        let notes = [
            headers.text().map(|rows| format!("took {rows} as new headers for the rows below")),
            summaries.text().map(|rows| format!("skipped {rows}, named like a total or an average")),
            nameless.text().map(|rows| format!("skipped {rows}, with no name")),
            short.text().map(|rows| format!("fewer cells than headers in {rows}: the last are taken as blank")),
        ];
        scan.notes.extend(notes.into_iter().flatten());
        sections.push(section);
        Ok(sections)
    }

    pub(super) fn text(&self) -> &str {
        &self.source.text
    }

    pub(super) fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// Of each column of row `number`, if it has one.
    pub(super) fn headers(&self, number: usize) -> &[Option<String>] {
        &self.section(number).headers
    }

    /// Where the rows of headers are, with those that only repeat an earlier one.
    pub(super) fn header_rows(&self) -> Vec<Range<usize>> {
        let first = &self.sections[0].row;
        let mut rows = Rows::new(&self.source, first.span.end..self.text().len(), self.delimiter, first.number);
        let mut spans = vec![first.span.clone()];
        while let Ok(Some(row)) = rows.next() {
            spans.extend(self.section(row.number + 1).is_repeated_by(row).then(|| row.span.clone()));
        }
        spans
    }

    fn section(&self, number: usize) -> &Section {
        &self.sections[self.sections.partition_point(|section| section.row.number < number) - 1]
    }

    /// The cells of a row under their headers, blank ones too.
    pub(super) fn record(&self, span: Range<usize>, number: usize) -> Result<Table, InputError> {
        let mut record = Table::at(self.place(span.clone(), number, None));
        let mut rows = Rows::new(&self.source, span, self.delimiter, number - 1);
        let Some(row) = rows.next()? else { return Ok(record) };
        let section = self.section(number);
        self.check_width(section, row, &record.origin)?;
        let spans = row.spans(&self.source.text, self.delimiter);
        let cells = row.cells().zip(spans).chain(std::iter::repeat(("", row.span.clone())));
        for (header, (cell, span)) in section.headers.iter().zip(cells) {
            let Some(header) = header else { continue };
            let origin = self.place(span, number, Some(header));
            let node = Node::text_at(cell, &origin);
            record.entries.push(Entry { key: header.clone(), key_origin: origin, node });
        }
        Ok(record)
    }

    /// Refuses a row whose cells have slipped to the right, as they do after a bare `1,200`.
    fn check_width(&self, section: &Section, row: &Row, origin: &Origin) -> Result<(), InputError> {
        let is_digits = |cell: &str, most| (1..=most).contains(&cell.len()) && cell.bytes().all(|b| b.is_ascii_digit());
        let is_split_number =
            |(first, second): &(&str, &str)| is_digits(first, 3) && is_digits(second, 3) && second.len() == 3;
        let could_be_split = self.delimiter == b',' && row.width() > section.usual_width;
        let split = row.cells().zip(row.cells().skip(1)).filter(|_| could_be_split).find(is_split_number);
        let extra = row.cells().enumerate().skip(section.headers.len()).find(|(_, cell)| !is_blank(cell));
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

fn is_summary(name: &str) -> bool {
    let name = name.trim_end_matches([':', '.', ' ']);
    SUMMARIES.iter().any(|summary| summary.eq_ignore_ascii_case(name))
}
