//! The combat screen: both sides with the chance to win between them, the log, and what to do next.

mod actions;
mod fighters;
mod log;
mod prompt;

use std::sync::Arc;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use self::actions::{Actions, Choice};
use self::log::LogView;
use self::prompt::Asking;
use super::dialog::Dialog;
use super::{opening, quit, session, then, with};
use crate::companion::app::{Context, Flow, Screen};
use crate::companion::character::{Character, Setup};
use crate::companion::combat::Combat;
use crate::companion::odds::Odds;
use crate::companion::own_dice::Pending;
use crate::companion::widgets::{CHANCE_HEIGHT, CHANCE_WIDTH, ROOMY_WIDTH, chance_line, chance_panel, heading};
use crate::engine::Side;
use crate::rulesets::demonspawn::Action;

pub(super) const ABANDONING: &str = "the character is as it was before it";

/// The rows of the five actions. The other modes keep to it, so that the log stays still.
const PROMPT_HEIGHT: usize = 5;
/// With fewer rows, each side gets one line instead of a panel.
const ROOMY_HEIGHT: u16 = 20;

/// What the fight is waiting for.
enum Mode {
    /// Enter, before a step in which there is nothing to choose.
    Reading,
    Choosing(Actions),
    Rolling(Asking),
    Over,
}

struct FightScreen {
    combat: Combat,
    mode: Mode,
    odds: Odds,
    log: LogView,
}

pub(super) fn start(character: Character, setup: Arc<Setup>, context: &mut Context) -> Flow {
    resume(Combat::new(character, setup, context.next_seed(), context.options.own_dice), context)
}

pub(super) fn resume(combat: Combat, context: &mut Context) -> Flow {
    let log = LogView::new(combat.log.len());
    let mut screen = FightScreen { combat, mode: Mode::Reading, odds: Odds::default(), log };
    screen.arrive(context);
    screen.into()
}

impl FightScreen {
    /// Takes up a new position, which is saved before it is shown.
    fn arrive(&mut self, context: &mut Context) {
        let combat = &self.combat;
        if combat.outcome.is_some() {
            (self.mode, self.odds) = (Mode::Over, Odds::default());
            context.save(&combat.character_after(), None);
        } else {
            (self.mode, self.odds) = (waiting_for(combat), Odds::of(combat.ways()));
            context.save(&combat.character, Some(combat));
        }
    }

    /// Takes up a change to the pending step. The position is the same, and so are its odds.
    fn stay(&mut self, context: &mut Context) {
        self.mode = waiting_for(&self.combat);
        context.save(&self.combat.character, Some(&self.combat));
    }

    fn play(&mut self, action: Option<Action>, answers: Vec<u32>, context: &mut Context) {
        let already_read = self.combat.log.len();
        match self.combat.play(action, &answers) {
            Err(_) => self.stay(context),
            Ok(()) => {
                self.log = LogView::new(already_read);
                self.arrive(context);
            }
        }
    }

    fn menu(&self) -> Flow {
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
            .offer("Abandon the fight", ABANDONING, with(&combat.character, session::saved))
            .offer("Main menu", "the fight is saved", then(opening::main_menu))
            .offer("Quit", "the fight is saved", quit())
            .into()
    }

    /// Draws the two sides and the chance to win at the top of `area`, and gives the rest of it.
    fn draw_sides(&self, frame: &mut Frame, area: Rect) -> Rect {
        let is_roomy = area.width >= ROOMY_WIDTH && area.height >= ROOMY_HEIGHT;
        let height = if is_roomy { CHANCE_HEIGHT } else { 4 };
        let [top, rest] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
        let (combat, chance) = (&self.combat, self.odds.overall());
        if is_roomy {
            let [hero, middle, enemy] =
                Layout::horizontal([Constraint::Fill(1), Constraint::Length(CHANCE_WIDTH), Constraint::Fill(1)])
                    .areas(top);
            frame.render_widget(fighters::panel(combat, Side::Hero, hero.width), hero);
            frame.render_widget(chance_panel(chance, prompt::verdict(combat).as_slice()), middle);
            frame.render_widget(fighters::panel(combat, Side::Enemy, enemy.width), enemy);
        } else {
            frame.render_widget(Paragraph::new(fighters::summary(combat, top.width, chance_line(chance))), top);
        }
        rest
    }
}

fn waiting_for(combat: &Combat) -> Mode {
    match (combat.request(), combat.suggestion()) {
        (Some(request), _) => Mode::Rolling(Asking::new(combat.pending.clone(), request)),
        (None, Some(suggested)) => Mode::Choosing(Actions::new(combat, suggested)),
        (None, None) => Mode::Reading,
    }
}

impl Screen for FightScreen {
    fn press(&mut self, key: KeyEvent, context: &mut Context) -> Flow {
        match (key.code, &mut self.mode) {
            (KeyCode::Char('q'), _) => return Flow::Quit,
            (KeyCode::Char('v'), _) => {
                context.explains ^= true;
                self.log.scroll(KeyCode::End);
            }
            (code @ (KeyCode::PageUp | KeyCode::PageDown | KeyCode::Home | KeyCode::End), _) => self.log.scroll(code),
            (KeyCode::Enter | KeyCode::Esc, Mode::Over) => {
                return session::show(self.combat.character_after(), context);
            }
            (KeyCode::Enter | KeyCode::Char(' '), Mode::Reading) => self.play(None, Vec::new(), context),
            (KeyCode::Enter, Mode::Choosing(actions)) => match actions.choose(&self.combat, &self.odds) {
                Choice::Made(action) => self.play(Some(action), Vec::new(), context),
                Choice::Refused(reason) => context.tell(reason),
                Choice::Pending => {}
            },
            (KeyCode::Enter, Mode::Rolling(asking)) => match asking.answers() {
                Ok((action, answers)) => self.play(action, answers, context),
                Err(reason) => context.tell(reason),
            },
            (KeyCode::Esc | KeyCode::Left, Mode::Choosing(actions)) if actions.is_nested() => actions.close(),
            (KeyCode::Esc, Mode::Rolling(asking)) if asking.can_be_taken_back() => {
                self.combat.pending = Pending::default();
                self.stay(context);
            }
            (KeyCode::Esc, _) => return self.menu(),
            (code, Mode::Choosing(actions)) => actions.steer(code),
            (code @ (KeyCode::Up | KeyCode::Down), _) => self.log.scroll(code),
            (code, Mode::Rolling(asking)) => asking.edit(code),
            _ => {}
        }
        Flow::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, context: &Context) {
        let (rest, combat) = (self.draw_sides(frame, area), &self.combat);
        let most_rows = usize::from(rest.height).saturating_sub(3);
        let lines: Vec<Line> = match &self.mode {
            Mode::Reading => prompt::next_step(combat),
            Mode::Choosing(actions) => actions.lines(combat, &self.odds, rest.width.into(), most_rows),
            Mode::Rolling(asking) => asking.lines(rest.width.into()),
            Mode::Over => prompt::result(combat),
        };
        let height = 1 + lines.len().max(PROMPT_HEIGHT).min(most_rows) as u16;
        let [log, bottom] = Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(rest);
        self.log.draw(frame, log, &combat.log, context.explains);
        let body = heading(frame, bottom, &prompt::title(combat));
        frame.render_widget(Paragraph::new(lines), body);
    }

    fn hints(&self, context: &Context) -> String {
        let (enter, escape) = match &self.mode {
            Mode::Reading => ("Enter go on", "menu"),
            Mode::Choosing(actions) => ("Enter act · ↑↓ choose", if actions.is_nested() { "back" } else { "menu" }),
            Mode::Rolling(asking) => ("Enter accept", if asking.can_be_taken_back() { "back" } else { "menu" }),
            Mode::Over => ("Enter go on", "sheet"),
        };
        format!(
            "{enter} · Esc {escape} · v {} · PgUp/PgDn log · q quit",
            if context.explains { "brief" } else { "explain" }
        )
    }

    fn odds(&mut self) -> Option<&mut Odds> {
        Some(&mut self.odds)
    }
}
