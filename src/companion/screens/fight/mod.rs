//! The combat screen: both sides with the chance to win between them, the log, and what to do next.

mod actions;
mod log;
mod prompt;

use std::sync::Arc;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use self::actions::{ActionMenu, MenuResponse};
pub(in crate::companion) use self::actions::{OptionRow, OptionRowKind};
use self::log::LogView;
use self::prompt::RollPrompt;
use super::{Dialog, GameScreens, quit, sheet, then, with};
use crate::companion::combat::{Combat, PendingStep};
use crate::companion::game::FightSetup;
use crate::companion::navigation::{AppContext, Navigation, Screen};
use crate::companion::odds::Odds;
use crate::companion::start;
use crate::companion::widgets::{
    CHANCE_HEIGHT, CHANCE_WIDTH, MenuCursor, ROOMY_WIDTH, chance_line, chance_panel, heading, menu_row,
};
use crate::engine::Side;
use crate::text::clip;

pub(in crate::companion) const ABANDONING: &str = "the character is as it was before it";

/// The foot of the screen keeps to this many rows where it can, so that the log stays still.
const PROMPT_HEIGHT: usize = 5;
/// With fewer rows, each side gets one line instead of a panel.
const ROOMY_HEIGHT: u16 = 20;

/// What the fight is waiting for.
enum FightMode {
    /// Enter, before a step in which there is nothing to choose.
    Reading,
    Choosing(ActionMenu),
    Rolling(RollPrompt),
    Over(MenuCursor),
}

struct FightScreen<G: GameScreens> {
    combat: Combat<G>,
    mode: FightMode,
    odds: Odds,
    log: LogView,
}

pub(in crate::companion) fn start<G: GameScreens>(
    game: G,
    setup: Arc<FightSetup<G::Rules>>,
    context: &mut AppContext,
) -> Navigation {
    resume(Combat::at_start(game, setup, context.next_seed(), context.options.own_dice), context)
}

pub(in crate::companion) fn resume<G: GameScreens>(mut combat: Combat<G>, context: &mut AppContext) -> Navigation {
    combat.run_on();
    let log = LogView::new(combat.log.len());
    let mut screen = FightScreen { combat, mode: FightMode::Reading, odds: Odds::default(), log };
    screen.arrive(context);
    screen.into()
}

impl<G: GameScreens> FightScreen<G> {
    /// Takes up a new position.
    fn arrive(&mut self, context: &mut AppContext) {
        self.odds = if self.combat.end.is_some() { Odds::default() } else { Odds::of(&self.combat) };
        self.save_and_wait(context);
    }

    /// What is shown has been saved first.
    fn save_and_wait(&mut self, context: &mut AppContext) {
        let combat = &self.combat;
        match combat.end {
            Some(_) => context.save(&G::after(combat), None),
            None => context.save(&combat.game, Some(combat)),
        };
        self.mode = match (combat.request(), combat.choice()) {
            _ if combat.end.is_some() => FightMode::Over(MenuCursor(0)),
            (Some(request), _) => FightMode::Rolling(RollPrompt::new(combat.pending.option, request)),
            (None, Some(choice)) => FightMode::Choosing(ActionMenu::new(G::offers(combat), choice.usual)),
            (None, None) => FightMode::Reading,
        };
    }

    fn play(&mut self, step: PendingStep, context: &mut AppContext) {
        let already_read = self.combat.log.len();
        if self.combat.play(step) {
            self.log = LogView::new(already_read);
            self.arrive(context);
        } else {
            // The position is the same, and so are its odds.
            self.save_and_wait(context);
        }
    }

    fn menu(&self) -> Navigation {
        let combat = &self.combat;
        let switch_dice = with(combat, |mut combat, context| {
            combat.dice.own ^= true;
            context.options.own_dice = combat.dice.own;
            resume(combat, context)
        });
        Dialog::new("Menu")
            .offer("Back to the fight", "", with(combat, resume))
            .on_escape()
            .offer(if combat.dice.own { "Let the program roll" } else { "Roll my own dice" }, "", switch_dice)
            .offer("Abandon the fight", ABANDONING, with(&combat.game, sheet::saved))
            .offer("Main menu", "the fight is saved", then(start::main_menu))
            .offer("Quit", "the fight is saved", quit())
            .into()
    }

    /// Draws the two sides and the chance to win at the top of `area`, and gives the rest of it.
    fn draw_sides(&self, frame: &mut Frame, area: Rect) -> Rect {
        let is_roomy = area.width >= ROOMY_WIDTH && area.height >= ROOMY_HEIGHT;
        let height = if is_roomy { CHANCE_HEIGHT } else { 4 };
        let [top, rest] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
        let combat = &self.combat;
        if is_roomy {
            let [hero, middle, enemy] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(CHANCE_WIDTH), Constraint::Fill(1)])
                    .areas(top);
            frame.render_widget(G::panel(combat, Side::Hero, hero), hero);
            frame.render_widget(chance_panel(&self.odds, G::WORDING.lose, prompt::verdict(combat).as_slice()), middle);
            frame.render_widget(G::panel(combat, Side::Enemy, enemy), enemy);
        } else {
            let lines: Vec<_> = G::summary(combat, top.width).into_iter().chain([chance_line(&self.odds)]).collect();
            frame.render_widget(Paragraph::new(lines), top);
        }
        rest
    }
}

impl<G: GameScreens> Screen for FightScreen<G> {
    fn press(&mut self, key: KeyEvent, context: &mut AppContext) -> Navigation {
        match (key.code, &mut self.mode) {
            (KeyCode::Char('q'), _) => return Navigation::Quit,
            (KeyCode::Char('v'), _) => {
                context.explains ^= true;
                self.log.scroll(KeyCode::End);
            }
            (code @ (KeyCode::PageUp | KeyCode::PageDown | KeyCode::Home | KeyCode::End), _) => self.log.scroll(code),
            (KeyCode::Enter, FightMode::Over(MenuCursor(1))) => return sheet::saved(self.combat.game.clone(), context),
            (KeyCode::Enter | KeyCode::Esc, FightMode::Over(_)) => return G::after(&self.combat).show_sheet(context),
            (KeyCode::Enter | KeyCode::Char(' '), FightMode::Reading) => self.play(PendingStep::default(), context),
            (KeyCode::Enter, FightMode::Choosing(menu)) => match menu.select(self.odds.shown()) {
                MenuResponse::Made(option) => {
                    self.play(PendingStep { option: Some(option), rolls: Vec::new() }, context)
                }
                MenuResponse::Refused(reason) => context.tell(reason),
                MenuResponse::OpenedGroup => {}
            },
            (KeyCode::Enter, FightMode::Rolling(prompt)) => match prompt.accept() {
                Ok(step) => self.play(step, context),
                Err(reason) => context.tell(reason),
            },
            (KeyCode::Right, FightMode::Choosing(menu)) => match self.odds.shown().best {
                Some(best) => menu.go_to(best.option),
                None => context.tell("The best option is not known yet."),
            },
            (KeyCode::Esc | KeyCode::Left, FightMode::Choosing(menu)) if menu.is_nested() => menu.close(),
            (KeyCode::Esc, FightMode::Rolling(_)) if !self.combat.pending.is_empty() => {
                self.combat.pending = PendingStep::default();
                self.save_and_wait(context);
            }
            (KeyCode::Esc, _) => return self.menu(),
            (code, FightMode::Choosing(menu)) => menu.move_by(code),
            (code, FightMode::Over(cursor)) if G::WORDING.discard.is_some() => {
                cursor.move_among(code, &prompt::ways_out::<G>())
            }
            (code @ (KeyCode::Up | KeyCode::Down), _) => self.log.scroll(code),
            (code, FightMode::Rolling(prompt)) => prompt.edit(code),
            _ => {}
        }
        Navigation::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, context: &AppContext) {
        let (rest, combat) = (self.draw_sides(frame, area), &self.combat);
        let (width, most_rows) = (usize::from(rest.width), usize::from(rest.height).saturating_sub(3));
        let lines: Vec<Line> = match &self.mode {
            FightMode::Reading => vec![menu_row(G::next_step(combat), 0, true, Style::new())],
            FightMode::Choosing(menu) => menu.lines(self.odds.shown(), &G::WORDING, width, most_rows),
            FightMode::Rolling(prompt) => prompt.lines(width),
            FightMode::Over(cursor) => prompt::result(combat, *cursor, width),
        };
        let height = 1 + lines.len().max(PROMPT_HEIGHT).min(most_rows) as u16;
        let [log, bottom] = Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(rest);
        self.log.draw(frame, log, &combat.log, context.explains);
        let body = heading(frame, bottom, &clip(&prompt::title(combat), width - 3));
        frame.render_widget(Paragraph::new(lines), body);
    }

    fn hints(&self, context: &AppContext) -> String {
        let (enter, escape) = match &self.mode {
            FightMode::Reading => ("Enter go on", "menu"),
            FightMode::Choosing(menu) => {
                ("Enter act · ↑↓ choose · → best", if menu.is_nested() { "back" } else { "menu" })
            }
            FightMode::Rolling(_) => ("Enter accept", if self.combat.pending.is_empty() { "menu" } else { "back" }),
            FightMode::Over(_) => ("Enter go on", "sheet"),
        };
        format!(
            "{enter} · Esc {escape} · v {} · PgUp/PgDn log · q quit",
            G::WORDING.long_log[usize::from(context.explains)]
        )
    }

    fn odds(&mut self) -> Option<&mut Odds> {
        Some(&mut self.odds)
    }
}
