//! Picking an enemy from the rosters, by typing a part of its name.

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{Then, setup};
use crate::companion::app::{Context, Flow, Screen};
use crate::companion::character::Character;
use crate::companion::widgets::{Cursor, MUTED, STRONG, heading, menu_row};
use crate::input::{Table, fold};
use crate::rulesets::demonspawn::keys::{LP, MAX_LP, SKILL, STRENGTH};
use crate::scenario::{Listed, Listing};
use crate::text::{clip, printable};

const NAME_WIDTH: usize = 28;

pub(super) struct Picker {
    character: Character,
    back: Then,
    /// Each with its name, folded.
    entries: Vec<(String, Listed)>,
    search: String,
    /// Among the matches.
    cursor: Cursor,
}

impl Picker {
    pub(super) fn new(character: Character, back: Then, context: &Context) -> Self {
        let entries = context.options.rosters.iter().flat_map(Listing::entries);
        let entries = entries.map(|entry| (fold(&entry.name), entry)).collect();
        Self { character, back, entries, search: String::new(), cursor: Cursor(0) }
    }

    fn matches(&self) -> Vec<&Listed> {
        let wanted = fold(&self.search);
        self.entries.iter().filter(|(name, _)| name.contains(&wanted)).map(|(_, entry)| entry).collect()
    }
}

impl Screen for Picker {
    fn press(&mut self, key: KeyEvent, context: &mut Context) -> Flow {
        match key.code {
            KeyCode::Esc => return (self.back)(context),
            KeyCode::Enter => match self.matches().get(self.cursor.0).map(|entry| &entry.table) {
                Some(Ok(enemy)) => return setup::show(self.character.clone(), setup::form(enemy), context),
                Some(Err(error)) => context.tell(format!("This entry cannot be played: {}.", error.message())),
                None => {}
            },
            KeyCode::Char(c) if key.modifiers != KeyModifiers::CONTROL => {
                self.search += &printable(&c.to_string());
                self.cursor = Cursor(0);
            }
            KeyCode::Backspace => {
                self.search.pop();
                self.cursor = Cursor(0);
            }
            code => {
                let count = self.matches().len();
                self.cursor.steer(code, count);
            }
        }
        Flow::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &Context) {
        let (body, matches) = (heading(frame, area, "Pick an enemy"), self.matches());
        let count = Span::styled(format!("   {} of {}", matches.len(), self.entries.len()), MUTED);
        let mut lines = vec![
            Line::from(vec!["  Search: ".into(), Span::styled(format!("{}_", self.search), STRONG), count]),
            Line::default(),
        ];
        for position in self.cursor.window(matches.len(), usize::from(body.height).saturating_sub(lines.len())) {
            let Listed { name, table } = matches[position];
            let mut row =
                menu_row(&clip(&printable(name), NAME_WIDTH), NAME_WIDTH, position == self.cursor.0, Style::new());
            row.push_span(Span::styled(table.as_ref().map_or_else(|_| "cannot be played".to_owned(), figures), MUTED));
            lines.push(row);
        }
        frame.render_widget(Paragraph::new(lines), body);
    }

    fn hints(&self, _: &Context) -> String {
        "Enter pick · type to search · ↑↓ move · Esc back".to_owned()
    }
}

/// Enough to tell namesakes apart.
fn figures(enemy: &Table) -> String {
    let shown =
        [("LP", enemy.get(LP).or(enemy.get(MAX_LP))), ("strength", enemy.get(STRENGTH)), ("skill", enemy.get(SKILL))];
    let given: Vec<_> =
        shown.into_iter().filter_map(|(label, node)| Some(format!("{label} {}", node?.value))).collect();
    given.join(", ")
}
