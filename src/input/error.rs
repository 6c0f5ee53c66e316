//! Bad input: what is wrong, where, and what would be right.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Origin, printable};

/// Input that was refused. It prints with the file, the line and what would be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    origin: Origin,
    help: Option<String>,
}

impl InputError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::at(&Origin::Nowhere, message)
    }

    pub(crate) fn at(origin: &Origin, message: impl fmt::Display) -> Self {
        let message = printable(&message.to_string());
        Self(Box::new(Details { message, origin: origin.clone(), help: None }))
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

    /// The whole report, starting with "error: ", in color if `styled`.
    pub(crate) fn render(&self, styled: bool) -> String {
        let Details { message, origin, help } = &*self.0;
        let mut report = annotate_snippets::Group::with_title(Level::ERROR.primary_title(message));
        match origin {
            Origin::Nowhere => {}
            Origin::Named(place) => report = report.element(annotate_snippets::Origin::path(printable(place))),
            Origin::Text { source, span } => {
                // Only the first line is shown: a table's span can run over the whole file.
                let text = &source.text;
                let start = text.floor_char_boundary(span.start);
                let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
                let end = text.floor_char_boundary(span.end.clamp(start, line_end));
                let snippet = Snippet::source(text).path(printable(&source.name));
                report = report.element(snippet.annotation(AnnotationKind::Primary.span(start..end)));
            }
        }
        if let Some(help) = help {
            report = report.element(Level::HELP.message(help));
        }
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[report])
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let report = self.render(false);
        out.write_str(report.strip_prefix("error: ").unwrap_or(&report))
    }
}

impl std::error::Error for InputError {}
