//! Combat setup: the enemy's figures, and the chance to win as they are typed.

use std::sync::Arc;

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::roster::Picker;
use super::{fight, session, with};
use crate::companion::app::{Context, Flow, Screen};
use crate::companion::character::{Character, Setup};
use crate::companion::odds::Odds;
use crate::companion::onward::Onward;
use crate::companion::widgets::{
    ALERT, CHANCE_HEIGHT, CHANCE_WIDTH, Field, Form, Pressed, ROOMY_WIDTH, chance_line, chance_panel, heading,
};
use crate::input::{Key, Table, Value};
use crate::rulesets::demonspawn::keys::*;
use crate::rulesets::{COUNT, NAME};
use crate::text::{capitalized, wrap};

const BUTTONS: &[&str] = &["Start Combat", "Roster", "Cancel"];
const START: usize = 0;
const ROSTER: usize = 1;

struct SetupScreen {
    character: Character,
    form: Form,
    /// None while a field is wrong.
    setup: Option<Arc<Setup>>,
    odds: Odds,
}

pub(super) fn open(character: Character, context: &mut Context) -> Flow {
    if character.is_dead() {
        context.tell("Life Points must be greater than 0 to fight. Edit the sheet first.");
        return Flow::Stay;
    }
    let mut enemy = Table::default();
    enemy.set(NAME.name, Value::Text("Enemy".to_owned()));
    show(character, form(&enemy), context)
}

pub(super) fn form(enemy: &Table) -> Form {
    let mut fields = vec![Field::needed(Key { doc: "What the book calls it", ..NAME }, "Name")];
    fields.extend(CHARACTERISTICS.map(|key| Field::optional(key, capitalized(key.name), "0")));
    fields.extend([
        Field::optional(
            Key { doc: "The life points that it has now. Alone, they are its maximum too", ..LP },
            "Life Points",
            "",
        ),
        Field::optional(MAX_LP, "Max LP", ""),
        Field::optional(SKILL, "Skill", "0"),
        Field::optional(WEAPON, "Weapon bonus", "none"),
        Field::optional(ARMOR, "Armor", "none"),
        Field::optional(SHIELD, "Shield", "no"),
        Field::optional(DEMONSPAWN, "Demonspawn", "no"),
        Field::optional(Key { doc: "How many of them to fight, one after another", ..COUNT }, "How many", "1"),
    ]);
    let mut values = enemy.clone();
    if let Some(lp) = enemy.get(LP).or(enemy.get(MAX_LP)) {
        values.set(LP.name, lp.clone());
    }
    Form::new(fields, BUTTONS, &values)
}

pub(super) fn show(character: Character, form: Form, context: &Context) -> Flow {
    let mut screen = SetupScreen { character, form, setup: None, odds: Odds::default() };
    screen.check(context);
    screen.into()
}

impl SetupScreen {
    fn check(&mut self, context: &Context) {
        let setup = self.form.check(|enemy| self.character.against(&[enemy], context.options.max_rounds));
        self.setup = setup.map(Arc::new);
        self.odds = Odds::of(self.setup.iter().cloned().map(Onward::whole_fight).collect());
    }
}

impl Screen for SetupScreen {
    fn press(&mut self, key: KeyEvent, context: &mut Context) -> Flow {
        let wants_roster = (key.code, key.modifiers) == (KeyCode::Char('r'), KeyModifiers::CONTROL);
        match if wants_roster { Pressed::Button(ROSTER) } else { self.form.press(key) } {
            Pressed::Nothing => {}
            Pressed::Changed => self.check(context),
            Pressed::Button(START) => match &self.setup {
                Some(setup) => return fight::start(self.character.clone(), Arc::clone(setup), context),
                None => self.form.refuse(),
            },
            Pressed::Button(ROSTER) => {
                let back = with(&(self.character.clone(), self.form.clone()), |(character, form), context| {
                    show(character, form, context)
                });
                return Picker::new(self.character.clone(), back, context).into();
            }
            Pressed::Button(_) => return session::show(self.character.clone(), context),
        }
        Flow::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &Context) {
        let body = heading(frame, area, "Combat setup: the enemy");
        if body.width < ROOMY_WIDTH {
            let [chance, form] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(body);
            frame.render_widget(chance_line(self.odds.overall()), chance);
            return self.form.draw(frame, form, form.width);
        }
        let [fields, side] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(CHANCE_WIDTH)]).areas(body);
        self.form.draw(frame, body, fields.width);
        let [chance, notes, _] =
            Layout::vertical([Constraint::Length(CHANCE_HEIGHT), Constraint::Fill(1), Constraint::Length(4)])
                .areas(side);
        let absent: &[_] = if self.setup.is_some() { &[] } else { &["shown once the", "enemy is valid"] };
        frame.render_widget(chance_panel(self.odds.overall(), absent), chance);
        let warnings =
            self.setup.iter().flat_map(|setup| &setup.warnings).flat_map(|warning| wrap(warning, notes.width.into()));
        frame.render_widget(Paragraph::new(warnings.map(|line| Line::styled(line, ALERT)).collect::<Vec<_>>()), notes);
    }

    fn hints(&self, _: &Context) -> String {
        "Enter start · Tab or ↑↓ move · Ctrl-R pick from the roster · Esc cancel".to_owned()
    }

    fn odds(&mut self) -> Option<&mut Odds> {
        Some(&mut self.odds)
    }
}
