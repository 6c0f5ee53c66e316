//! The rows of delimited text, numbered as a spreadsheet numbers them.

use std::ops::Range;
use std::sync::Arc;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::fields::MAX_FIELDS;
use crate::input::{InputError, Origin, SizeLimit, Source};
use crate::text::grouped;

const MAX_ROW: usize = SizeLimit::Scenario.bytes();

#[derive(Clone, Default)]
pub(super) struct Row {
    record: StringRecord,
    /// With its line end.
    pub span: Range<usize>,
    /// From 1. Blank rows count, and a cell's own line breaks do not.
    pub number: usize,
}

impl Row {
    pub(super) fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        self.record.iter().map(str::trim)
    }

    pub(super) fn width(&self) -> usize {
        self.record.len()
    }

    /// Where each cell is in `text`. One whose quotes were doubled is placed at its start.
    pub(super) fn spans(&self, text: &str, delimiter: u8) -> impl Iterator<Item = Range<usize>> {
        self.cells().scan(self.span.start, move |next, cell| {
            let verbatim = cell.split('"').next().unwrap_or_default();
            let start = *next + text[*next..self.span.end].find(verbatim).unwrap_or(0);
            let length = cell.len() + cell.matches('"').count();
            let end = text.floor_char_boundary((start + length).min(self.span.end));
            // A blank cell has no text to be found by, so the search starts past the delimiter.
            *next = text[end..self.span.end].find(char::from(delimiter)).map_or(end, |gap| end + gap + 1);
            Some(start..end)
        })
    }
}

pub(super) struct Rows<'s> {
    source: &'s Arc<Source>,
    reader: Reader<Rationed<'s>>,
    start: usize,
    row: Row,
}

/// Text that seems to end a little past the limit for a row, so that an endless row cannot fill the memory.
type Rationed<'s> = std::io::Take<&'s [u8]>;

impl<'s> Rows<'s> {
    /// The rows of `span`, which comes after row number `above`.
    pub(super) fn new(source: &'s Arc<Source>, span: Range<usize>, delimiter: u8, above: usize) -> Self {
        let text = std::io::Read::take(&source.text.as_bytes()[span.clone()], 0);
        let reader = ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
        let row = Row { span: span.start..span.start, number: above, ..Row::default() };
        Self { source, reader, start: span.start, row }
    }

    pub(super) fn next(&mut self) -> Result<Option<&Row>, InputError> {
        let (text, row) = (&self.source.text, &mut self.row);
        let empty_lines = text[row.span.end..].bytes().take_while(|&byte| byte == b'\n').count();
        self.reader.get_mut().set_limit((empty_lines + MAX_ROW + 1) as u64);
        let outcome = self.reader.read_record(&mut row.record);
        if matches!(outcome, Ok(false)) {
            return Ok(None);
        }
        row.span = row.span.end + empty_lines..self.start + self.reader.position().byte() as usize;
        row.number += empty_lines + 1;

        let raw = text.as_bytes()[row.span.clone()].trim_ascii_end();
        let is_open = raw.contains(&b'\n') && raw.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let fault = match () {
            () if is_open => "has a quote that is never closed".to_owned(),
            () if outcome.is_err() || row.span.len() > MAX_ROW => "is over the limit of 1 MiB for a row".to_owned(),
            () if row.width() > MAX_FIELDS => format!("is over the limit of {} columns", grouped(MAX_FIELDS as u64)),
            () => return Ok(Some(row)),
        };
        Err(InputError::at(&Origin::text(self.source, row.span.clone()), format!("row {} {fault}", row.number)))
    }
}

/// The text without spaces before a cell's opening quote, where they would make the quote a part of the value.
pub(super) fn unpad_quotes(source: &Arc<Source>, delimiter: u8) -> Arc<Source> {
    if !source.text.contains(" \"") {
        return Arc::clone(source);
    }
    let mut text = String::with_capacity(source.text.len());
    let mut pieces = source.text.split('"').peekable();
    while let Some(piece) = pieces.next() {
        let bare = piece.trim_end_matches(' ');
        // Two quotes together are one quote within a cell.
        let opens_cell =
            pieces.peek().is_some_and(|next| !next.is_empty()) && bare.ends_with([char::from(delimiter), '\n']);
        text.push_str(if opens_cell { bare } else { piece });
        text.extend(pieces.peek().map(|_| '"'));
    }
    Source::new(source.name.as_str(), text)
}

/// The first few of some rows, and how many there are.
#[derive(Default)]
pub(super) struct RowList {
    first: Vec<String>,
    count: usize,
}

impl RowList {
    pub(super) fn add(&mut self, row: usize) {
        const SHOWN: usize = 10;
        self.first.extend((self.count < SHOWN).then(|| row.to_string()));
        self.count += 1;
    }

    pub(super) fn text(&self) -> Option<String> {
        let list = self.first.join(", ");
        match (self.count, self.count - self.first.len()) {
            (0, _) => None,
            (1, _) => Some(format!("row {list}")),
            (_, 0) => Some(format!("rows {list}")),
            (_, more) => Some(format!("rows {list} and {more} more")),
        }
    }
}
