//! Some text, and a menu under it.

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Padding, Paragraph};
use unicode_width::UnicodeWidthStr;

use super::Continuation;
use crate::companion::navigation::{AppContext, Navigation, Screen};
use crate::companion::widgets::{MUTED, MenuCursor, menu_row, panel};
use crate::text::{clip, clip_start, printable, wrap};

const WIDTH: u16 = 76;
const WIDEST_LABEL: usize = 34;

struct DialogItem {
    label: String,
    note: String,
    /// How the note is cut to a width.
    fit: fn(&str, usize) -> String,
    then: Continuation,
}

pub(in crate::companion) struct Dialog {
    title: String,
    text: Vec<(String, Style)>,
    items: Vec<DialogItem>,
    cursor: MenuCursor,
    on_escape: Option<Continuation>,
}

impl Dialog {
    pub(in crate::companion) fn new(title: impl AsRef<str>) -> Self {
        Self {
            title: printable(title.as_ref()),
            text: Vec::new(),
            items: Vec::new(),
            cursor: MenuCursor(0),
            on_escape: None,
        }
    }

    pub(in crate::companion) fn say(self, text: impl AsRef<str>) -> Self {
        self.say_in(Style::new(), text)
    }

    pub(in crate::companion) fn say_in(mut self, style: Style, text: impl AsRef<str>) -> Self {
        self.text.push((printable(text.as_ref()), style));
        self
    }

    pub(in crate::companion) fn offer(
        mut self,
        label: impl AsRef<str>,
        note: impl AsRef<str>,
        then: Continuation,
    ) -> Self {
        let (label, note) = (clip(&printable(label.as_ref()), WIDEST_LABEL), printable(note.as_ref()));
        self.items.push(DialogItem { label, note, fit: clip, then });
        self
    }

    /// Cuts the latest item's note at its start, as suits a path.
    pub(in crate::companion) fn keeping_end(mut self) -> Self {
        if let Some(item) = self.items.last_mut() {
            item.fit = clip_start;
        }
        self
    }

    /// Puts the cursor on the latest item, if `is_likeliest`.
    pub(in crate::companion) fn preferred_if(mut self, is_likeliest: bool) -> Self {
        if is_likeliest {
            self.cursor.0 = self.items.len() - 1;
        }
        self
    }

    /// Lets Esc take the latest item.
    pub(in crate::companion) fn on_escape(mut self) -> Self {
        self.on_escape = self.items.last().map(|item| item.then.clone());
        self
    }
}

impl Screen for Dialog {
    fn press(&mut self, key: KeyEvent, context: &mut AppContext) -> Navigation {
        match (key.code, &self.on_escape) {
            (KeyCode::Enter, _) => (self.items[self.cursor.0].then)(context),
            (KeyCode::Esc, Some(back)) => back(context),
            (code, _) => {
                self.cursor.move_among(code, &self.items.iter().map(|item| item.label.as_str()).collect::<Vec<_>>());
                Navigation::Stay
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &AppContext) {
        const LEAST_ITEMS_SHOWN: usize = 4;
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
        lines.truncate(height.saturating_sub(1 + self.items.len().min(LEAST_ITEMS_SHOWN)));
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        let label_width = self.items.iter().map(|item| item.label.width()).max().unwrap_or(0);
        for position in self.cursor.window(self.items.len(), height - lines.len()) {
            let DialogItem { label, note, fit, .. } = &self.items[position];
            let mut row = menu_row(label, label_width, position == self.cursor.0, Style::new());
            row.push_span(ratatui::text::Span::styled(fit(note, width.saturating_sub(row.width())), MUTED));
            lines.push(row);
        }

        let needed = Constraint::Length(lines.len() as u16 + area.height - room.height);
        let [_, area, _] = Layout::vertical([Constraint::Fill(1), needed, Constraint::Fill(2)]).areas(area);
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }

    fn hints(&self, _: &AppContext) -> String {
        format!("Enter choose · ↑↓ move{} · Ctrl-C quit", if self.on_escape.is_some() { " · Esc back" } else { "" })
    }
}
