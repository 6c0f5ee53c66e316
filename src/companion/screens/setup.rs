//! Combat setup: each enemy's figures, and the chance to win as they are typed.

use std::sync::Arc;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::roster::RosterPicker;
use super::{GameScreens, fight, with};
use crate::companion::combat::Combat;
use crate::companion::game::FightSetup;
use crate::companion::navigation::{AppContext, Navigation, Screen};
use crate::companion::odds::Odds;
use crate::companion::widgets::{
    ALERT, CHANCE_HEIGHT, CHANCE_WIDTH, Form, FormPress, ROOMY_WIDTH, chance_line, chance_panel, heading,
};
use crate::input::Table;
use crate::rulesets::NAME;
use crate::text::{clip, wrap};

const BUTTONS: &[&str] = &["Start Combat", "Next enemy", "Roster", "Cancel"];
const START: usize = 0;
const NEXT_ENEMY: usize = 1;
const ROSTER: usize = 2;

/// The enemies entered so far.
#[derive(Clone)]
struct EnteredEnemies<G> {
    game: G,
    /// Those before the one in the form.
    earlier: Vec<Table>,
}

struct SetupScreen<G: GameScreens> {
    lineup: EnteredEnemies<G>,
    form: Form,
    /// None while a field is wrong.
    setup: Option<Arc<FightSetup<G::Rules>>>,
    odds: Odds,
}

pub(in crate::companion) fn open<G: GameScreens>(game: G, context: &mut AppContext) -> Navigation {
    if !game.can_fight() {
        context.tell(G::WORDING.cannot_fight);
        return Navigation::Stay;
    }
    EnteredEnemies { game, earlier: Vec::new() }.enter_new(context)
}

impl<G: GameScreens> EnteredEnemies<G> {
    fn enter_new(self, context: &AppContext) -> Navigation {
        self.enter(Table::of([(NAME.name, "Enemy".into())]), context)
    }

    fn enter(self, mut enemy: Table, context: &AppContext) -> Navigation {
        let fields = self.game.enemy_fields(&mut enemy);
        self.show(Form::new(fields, BUTTONS, &enemy), context)
    }

    fn show(self, form: Form, context: &AppContext) -> Navigation {
        let mut screen = SetupScreen { lineup: self, form, setup: None, odds: Odds::default() };
        screen.check(context);
        screen.into()
    }
}

impl<G: GameScreens> SetupScreen<G> {
    fn check(&mut self, context: &AppContext) {
        let EnteredEnemies { game, earlier } = &self.lineup;
        let setup =
            self.form.check(|enemy| game.against(&[earlier, &[enemy][..]].concat(), context.options.max_rounds));
        self.setup = setup.map(Arc::new);
        let start = self.setup.clone().map(|setup| Combat::at_start(game.clone(), setup, 0, false));
        self.odds = start.as_ref().map(Odds::of).unwrap_or_default();
    }

    fn pick_from_roster(&self, context: &mut AppContext) -> Navigation {
        let (lineup, game) = (self.lineup.clone(), self.lineup.game.clone());
        let back = with(&(lineup.clone(), self.form.clone()), |(lineup, form), context| lineup.show(form, context));
        let pick = move |enemy: &Table, context: &mut AppContext| lineup.clone().enter(enemy.clone(), context);
        let picker = RosterPicker::new(game.ruleset(), move |enemy| game.enemy_figures(enemy), pick, back, context);
        if picker.is_empty() {
            context.tell("This game has no roster of its own. --roster FILE gives it one.");
            return Navigation::Stay;
        }
        picker.into()
    }

    fn title(&self) -> String {
        let names: Vec<_> = self.lineup.earlier.iter().filter_map(|enemy| enemy.text(NAME)).collect();
        match names[..] {
            [] => "Combat setup: the enemy".to_owned(),
            _ => format!("Combat setup: enemy {}, after {}", names.len() + 1, names.join(", ")),
        }
    }
}

impl<G: GameScreens> Screen for SetupScreen<G> {
    fn press(&mut self, key: KeyEvent, context: &mut AppContext) -> Navigation {
        let pressed = match (key.code, key.modifiers) {
            (KeyCode::Char('r'), KeyModifiers::CONTROL) => FormPress::Button(ROSTER),
            (KeyCode::Char('n'), KeyModifiers::CONTROL) => FormPress::Button(NEXT_ENEMY),
            _ => self.form.press(key),
        };
        let lineup = || self.lineup.clone();
        match (pressed, &self.setup) {
            (FormPress::Nothing, _) => {}
            (FormPress::Changed, _) => self.check(context),
            (FormPress::Button(START | NEXT_ENEMY), None) => self.form.refuse(),
            (FormPress::Button(START), Some(setup)) => return fight::start(lineup().game, Arc::clone(setup), context),
            (FormPress::Button(NEXT_ENEMY), Some(setup)) => {
                return EnteredEnemies { earlier: setup.enemies.clone(), ..lineup() }.enter_new(context);
            }
            (FormPress::Button(ROSTER), _) => return self.pick_from_roster(context),
            (FormPress::Button(_), _) => {
                let mut lineup = lineup();
                return match lineup.earlier.pop() {
                    Some(enemy) => lineup.enter(enemy, context),
                    None => lineup.game.show_sheet(context),
                };
            }
        }
        Navigation::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &AppContext) {
        let body = heading(frame, area, &clip(&self.title(), usize::from(area.width) - 4));
        if body.width < ROOMY_WIDTH {
            let [chance, form] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(body);
            frame.render_widget(chance_line(&self.odds), chance);
            return self.form.draw(frame, form, form.width);
        }
        let [fields, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(CHANCE_WIDTH)]).areas(body);
        self.form.draw(
            frame,
            Rect { width: self.form.width_beside(body, CHANCE_WIDTH, CHANCE_HEIGHT), ..body },
            fields.width,
        );
        let [chance, notes, _] =
            Layout::vertical([Constraint::Length(CHANCE_HEIGHT), Constraint::Fill(1), Constraint::Length(4)])
                .areas(side);
        let absent: &[_] = if self.setup.is_some() { &[] } else { &["shown once the", "enemy is valid"] };
        frame.render_widget(chance_panel(&self.odds, G::WORDING.lose, absent), chance);
        let warnings =
            self.setup.iter().flat_map(|setup| &setup.warnings).flat_map(|warning| wrap(warning, notes.width.into()));
        frame.render_widget(Paragraph::new(warnings.map(|line| Line::styled(line, ALERT)).collect::<Vec<_>>()), notes);
    }

    fn hints(&self, _: &AppContext) -> String {
        let escape = if self.lineup.earlier.is_empty() { "cancel" } else { "back" };
        format!("Enter start · Tab or ↑↓ move · Ctrl-N next enemy · Ctrl-R roster · Esc {escape}")
    }

    fn odds(&mut self) -> Option<&mut Odds> {
        Some(&mut self.odds)
    }
}
