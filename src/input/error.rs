//! Bad input: what is wrong, where, and what would be right.

use std::ffi::OsStr;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Element, Level, Renderer, Snippet};

use super::{MAX_DEPTH, Origin, Source};
use crate::text::{abridged, printable};

/// Input that was refused. It prints with the file, the line and what would be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    origin: Origin,
    help: Option<String>,
    /// The lines under the message, if it came already laid out.
    quoted: Vec<String>,
    /// The key that its table does not have, if that is what is wrong.
    stray_key: Option<String>,
}

impl InputError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::at(&Origin::Nowhere, message)
    }

    pub(crate) fn at(origin: &Origin, message: impl fmt::Display) -> Self {
        let message = printable(&message.to_string());
        Self(Box::new(Details { message, origin: origin.clone(), help: None, quoted: Vec::new(), stray_key: None }))
    }

    /// From the text of another error, whose place in its file is kept as it is laid out.
    pub(crate) fn quoting(report: &str) -> Self {
        let mut lines = report.lines();
        let mut error = Self::new(lines.next().unwrap_or_default());
        error.0.quoted = lines.map(printable).collect();
        error
    }

    /// What a public enum gives for a name that it cannot parse.
    pub(crate) fn unknown_name(name: &str) -> Self {
        Self::new(format!("unknown name `{}`", abridged(name)))
    }

    pub(super) fn unknown_key(origin: &Origin, name: &str) -> Self {
        let mut error = Self::at(origin, format!("unknown key `{}`", abridged(name)));
        error.0.stray_key = Some(name.to_owned());
        error
    }

    pub(super) fn too_deep(origin: &Origin) -> Self {
        Self::at(origin, format!("this is nested past the limit of {MAX_DEPTH} levels"))
    }

    /// Says what would be right.
    #[must_use]
    pub(crate) fn help(mut self, help: impl fmt::Display) -> Self {
        self.0.help = Some(printable(&help.to_string()));
        self
    }

    /// Says what was being done: "`context`: message".
    #[must_use]
    pub(crate) fn during(mut self, context: impl fmt::Display) -> Self {
        self.0.message = format!("{}: {}", printable(&context.to_string()), self.0.message);
        self
    }

    /// Places an error that has no place yet.
    #[must_use]
    pub(crate) fn or_at(mut self, origin: &Origin) -> Self {
        if self.0.origin == Origin::Nowhere {
            self.0.origin = origin.clone();
        }
        self
    }

    /// What is wrong, on one line, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What would be right, if that is known.
    pub(crate) fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The key, if this is the error for an unknown one.
    pub(crate) fn stray_key(&self) -> Option<&str> {
        self.0.stray_key.as_deref()
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.0.origin
    }

    /// What is wrong and in which file, for a list of many errors. It may go into a report, so it holds no absolute path.
    pub(crate) fn one_line(&self) -> String {
        let Details { message, origin, .. } = &*self.0;
        printable(&match origin {
            Origin::Nowhere => message.clone(),
            Origin::Named(place) => format!("{message} ({})", without_folder(place)),
            Origin::Text { source, .. } => format!("{message} ({})", without_folder(&source.name)),
            Origin::Cell(cell) => format!("{message} ({}, {})", without_folder(&cell.source.name), cell.label),
        })
    }

    /// The whole report, starting with "error: ", in color if `styled`.
    pub(crate) fn render(&self, styled: bool) -> String {
        let Details { message, origin, help, quoted, .. } = &*self.0;
        let mut report = annotate_snippets::Group::with_title(Level::ERROR.primary_title(message));
        match origin {
            Origin::Nowhere => {}
            Origin::Named(place) => report = report.element(annotate_snippets::Origin::path(printable(place))),
            Origin::Text { source, span } => report = report.element(excerpt(source, span, None)),
            Origin::Cell(cell) => report = report.element(excerpt(&cell.source, &cell.span, Some(&cell.label))),
        }
        if let Some(help) = help.as_ref().filter(|_| quoted.is_empty()) {
            report = report.element(Level::HELP.message(help));
        }
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        let mut lines = vec![renderer.render(&[report])];
        lines.extend_from_slice(quoted);
        if let Some((place, help)) = quoted.first().zip(help.as_ref()) {
            let margin = place.len() - place.trim_start().len();
            lines.push(format!("{:margin$} = help: {help}", ""));
        }
        lines.join("\n")
    }
}

/// A file, or a flag with its argument, less the folder of an absolute path.
fn without_folder(place: &str) -> String {
    if let Some((flag, argument)) = place.split_once(' ').filter(|_| place.starts_with("--")) {
        return format!("{flag} {}", without_folder(argument));
    }
    let path = Path::new(place);
    path.file_name().filter(|_| path.has_root()).map_or(place.into(), OsStr::to_string_lossy).into_owned()
}

/// The line on which `span` starts, with the span marked. The rest of the file is left out, as it can be huge.
fn excerpt<'a>(source: &Source, span: &Range<usize>, label: Option<&'a str>) -> Element<'a> {
    /// How far into a line it is still shown, in bytes. Minified JSON is one line of megabytes.
    const SHOWN: usize = 4000;
    let (text, path) = (&source.text, printable(&source.name));
    // An error at the very end belongs to the last line that has anything on it.
    let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
    let (line_start, line) = source.line_around(start);
    let number = text[..line_start].bytes().filter(|&byte| byte == b'\n').count() + 1;
    let before = &text[line_start..start];
    if before.len() > SHOWN {
        return annotate_snippets::Origin::path(path).line(number).char_column(before.chars().count() + 1).into();
    }
    let line = &line[..line.floor_char_boundary(2 * SHOWN)];
    let end = line.floor_char_boundary(span.end.max(start) - line_start);
    let marked = printable(before).len()..printable(&line[..end]).len();
    let snippet = Snippet::source(printable(line)).line_start(number).path(path);
    snippet.annotation(AnnotationKind::Primary.span(marked).label(label)).into()
}

/// A parser's complaint about `format`, or a plainer one when a word processor has been at the line.
pub(super) fn explain_syntax(format: &str, complaint: &str, source: &Arc<Source>, span: Range<usize>) -> InputError {
    let (_, line) = source.line_around(source.text.floor_char_boundary(span.start));
    let code = line.split('#').next().unwrap_or_default();
    // Within straight quotes, curly ones are only text.
    let unquoted = || code.split('"').step_by(2).flat_map(str::chars);
    let is_unbalanced = code.matches('"').count() % 2 == 1;
    let is_curly = |c: &char| "“”„‘’«»".contains(*c);
    let origin = Origin::text(source, span);
    if let Some(quote) = unquoted().find(is_curly).or_else(|| code.chars().find(|c| is_unbalanced && is_curly(c))) {
        InputError::at(&origin, format!("{format} does not accept curly quotes such as {quote}"))
            .help("use straight quotes: \"like this\"")
    } else if unquoted().any(|c| c == '\u{a0}') {
        InputError::at(&origin, format!("{format} does not accept no-break spaces"))
            .help("retype the spaces on this line")
    } else if complaint.contains("recurs") {
        InputError::too_deep(&origin)
    } else {
        InputError::at(&origin, format!("not valid {format}: {complaint}"))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let report = self.render(false);
        out.write_str(report.strip_prefix("error: ").unwrap_or(&report))
    }
}

impl std::error::Error for InputError {}
