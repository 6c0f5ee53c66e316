//! Picking an enemy from the rosters, by typing a part of its name.

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::Continuation;
use crate::companion::navigation::{AppContext, Navigation, Screen};
use crate::companion::widgets::{MUTED, MenuCursor, STRONG, heading, menu_row};
use crate::engine::Side;
use crate::input::{Table, fold};
use crate::rulesets::Ruleset;
use crate::scenario::{Listed, Listing, Scenario};
use crate::text::{capitalized, clip, printable};

const NAME_WIDTH: usize = 28;

type OnPick = Box<dyn Fn(&Table, &mut AppContext) -> Navigation>;

pub(super) struct RosterPicker {
    /// What is shown beside an entry's name.
    figures: Box<dyn Fn(&Table) -> String>,
    pick: OnPick,
    back: Continuation,
    /// Each with its name, folded.
    entries: Vec<(String, Listed)>,
    search: String,
    /// Among the matches.
    cursor: MenuCursor,
}

impl RosterPicker {
    /// Lists the enemies of `ruleset`: those of the reader's files, and then its own.
    pub(super) fn new(
        ruleset: &'static dyn Ruleset,
        figures: impl Fn(&Table) -> String + 'static,
        pick: impl Fn(&Table, &mut AppContext) -> Navigation + 'static,
        back: Continuation,
        context: &mut AppContext,
    ) -> Self {
        let (scenario, files) = (Scenario::without_file(ruleset), context.options.rosters.clone());
        let files = files.iter().map(|file| Some(file.as_path())).chain([None]);
        let listings = files.filter_map(|file| {
            let listing = scenario.listing(file, Side::Enemy);
            listing.map_err(|error| context.tell(format!("{}.", capitalized(error.message())))).ok()
        });
        let listings: Vec<_> = listings.collect();
        let entries = listings.iter().flat_map(Listing::entries).map(|entry| (fold(&entry.name), entry)).collect();
        let (figures, pick) = (Box::new(figures), Box::new(pick));
        Self { figures, pick, back, entries, search: String::new(), cursor: MenuCursor(0) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    fn matches(&self) -> Vec<&Listed> {
        let wanted = fold(&self.search);
        self.entries.iter().filter(|(name, _)| name.contains(&wanted)).map(|(_, entry)| entry).collect()
    }
}

impl Screen for RosterPicker {
    fn press(&mut self, key: KeyEvent, context: &mut AppContext) -> Navigation {
        match key.code {
            KeyCode::Esc => return (self.back)(context),
            KeyCode::Enter => match self.matches().get(self.cursor.0).map(|entry| &entry.table) {
                Some(Ok(enemy)) => return (self.pick)(enemy, context),
                Some(Err(error)) => context.tell(format!("This entry cannot be played: {}.", error.message())),
                None => {}
            },
            KeyCode::Char(c) if key.modifiers != KeyModifiers::CONTROL => {
                self.search += &printable(&c.to_string());
                self.cursor = MenuCursor(0);
            }
            KeyCode::Backspace => {
                self.search.pop();
                self.cursor = MenuCursor(0);
            }
            code => {
                let count = self.matches().len();
                self.cursor.move_by(code, count);
            }
        }
        Navigation::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &AppContext) {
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
            row.push_span(Span::styled(
                table.as_ref().map_or_else(|_| "cannot be played".to_owned(), &self.figures),
                MUTED,
            ));
            lines.push(row);
        }
        frame.render_widget(Paragraph::new(lines), body);
    }

    fn hints(&self, _: &AppContext) -> String {
        "Enter pick · type to search · ↑↓ move · Esc back".to_owned()
    }
}
