//! Some text, and a menu under it.

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Padding, Paragraph};
use unicode_width::UnicodeWidthStr;

use super::Then;
use crate::companion::app::{Context, Flow, Screen};
use crate::companion::widgets::{Cursor, MUTED, menu_row, panel};
use crate::text::{clip, clip_start, printable, wrap};

const WIDTH: u16 = 76;
const WIDEST_LABEL: usize = 34;

struct Choice {
    label: String,
    note: String,
    /// How the note is cut to a width.
    fit: fn(&str, usize) -> String,
    then: Then,
}

pub(super) struct Dialog {
    title: String,
    text: Vec<(String, Style)>,
    choices: Vec<Choice>,
    cursor: Cursor,
    on_escape: Option<Then>,
}

impl Dialog {
    pub(super) fn new(title: impl AsRef<str>) -> Self {
        Self {
            title: printable(title.as_ref()),
            text: Vec::new(),
            choices: Vec::new(),
            cursor: Cursor(0),
            on_escape: None,
        }
    }

    pub(super) fn say(self, text: impl AsRef<str>) -> Self {
        self.say_in(Style::new(), text)
    }

    pub(super) fn say_in(mut self, style: Style, text: impl AsRef<str>) -> Self {
        self.text.push((printable(text.as_ref()), style));
        self
    }

    pub(super) fn offer(mut self, label: impl AsRef<str>, note: impl AsRef<str>, then: Then) -> Self {
        let (label, note) = (clip(&printable(label.as_ref()), WIDEST_LABEL), printable(note.as_ref()));
        self.choices.push(Choice { label, note, fit: clip, then });
        self
    }

    /// Cuts the latest choice's note at its start, as suits a path.
    pub(super) fn keeping_end(mut self) -> Self {
        if let Some(choice) = self.choices.last_mut() {
            choice.fit = clip_start;
        }
        self
    }

    /// Puts the cursor on the latest choice, if `is_likeliest`.
    pub(super) fn preferred_if(mut self, is_likeliest: bool) -> Self {
        if is_likeliest {
            self.cursor.0 = self.choices.len() - 1;
        }
        self
    }

    /// Lets Esc take the latest choice.
    pub(super) fn on_escape(mut self) -> Self {
        self.on_escape = self.choices.last().map(|choice| choice.then.clone());
        self
    }
}

impl Screen for Dialog {
    fn press(&mut self, key: KeyEvent, context: &mut Context) -> Flow {
        match (key.code, &self.on_escape) {
            (KeyCode::Enter, _) => (self.choices[self.cursor.0].then)(context),
            (KeyCode::Esc, Some(back)) => back(context),
            (code, _) => {
                self.cursor
                    .steer_among(code, &self.choices.iter().map(|choice| choice.label.as_str()).collect::<Vec<_>>());
                Flow::Stay
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &Context) {
        const LEAST_CHOICES_SHOWN: usize = 4;
        let area = area.centered_horizontally(Constraint::Max(WIDTH));
        let margin = u16::from(area.height >= 20);
        let title = clip(&self.title, usize::from(area.width) - 4);
        let block = panel(&title, Style::new()).padding(Padding::symmetric(1 + margin, margin));
        let room = block.inner(area);
        let (width, height) = (usize::from(room.width), usize::from(room.height));

        let wrapped = |(text, style): &(String, Style)| {
            wrap(text, width).into_iter().map(|line| Line::styled(line, *style)).collect::<Vec<_>>()
        };
        let mut lines: Vec<_> = self.text.iter().flat_map(wrapped).collect();
        lines.truncate(height.saturating_sub(1 + self.choices.len().min(LEAST_CHOICES_SHOWN)));
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        let label_width = self.choices.iter().map(|choice| choice.label.width()).max().unwrap_or(0);
        for position in self.cursor.window(self.choices.len(), height - lines.len()) {
            let Choice { label, note, fit, .. } = &self.choices[position];
            let mut row = menu_row(label, label_width, position == self.cursor.0, Style::new());
            row.push_span(ratatui::text::Span::styled(fit(note, width.saturating_sub(row.width())), MUTED));
            lines.push(row);
        }

        let needed = Constraint::Length(lines.len() as u16 + area.height - room.height);
        let [_, area, _] = Layout::vertical([Constraint::Fill(1), needed, Constraint::Fill(2)]).areas(area);
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }

    fn hints(&self, _: &Context) -> String {
        format!("Enter choose · ↑↓ move{} · Ctrl-C quit", if self.on_escape.is_some() { " · Esc back" } else { "" })
    }
}
