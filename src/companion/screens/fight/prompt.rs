//! What the foot of the combat screen says when there is no action to choose.

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::companion::combat::Combat;
use crate::companion::own_dice::{Pending, Request};
use crate::companion::widgets::{ALERT, GOOD, MUTED, STRONG, menu_row, pointer};
use crate::engine::{Outcome, Side};
use crate::rulesets::demonspawn::{Action, Phase};
use crate::text::{counted, wrap};

/// The round, and whose turn it is.
pub(super) fn title(combat: &Combat) -> String {
    let moment = match (verdict(combat), combat.state.turn(), combat.state.now.phase) {
        (Some(verdict), ..) => verdict.to_owned(),
        (_, Some(Side::Hero), _) => "Your turn".to_owned(),
        (_, Some(Side::Enemy), _) => format!("{}'s turn", combat.fighter(Side::Enemy).name),
        (.., Phase::Stone) => "End of the round: the Healing Stone".to_owned(),
        (.., Phase::DeathSave) => "Death save".to_owned(),
        (.., Phase::Meeting) => "Stats".to_owned(),
        _ => "Initiative".to_owned(),
    };
    let progress = match combat.adventure().enemies.len() {
        1 => String::new(),
        enemies => format!(" · Enemy {} of {enemies}", combat.enemy_position() + 1),
    };
    format!("Round {} · {moment}{progress}", combat.shown_round())
}

pub(super) fn verdict(combat: &Combat) -> Option<&'static str> {
    Some(match combat.outcome? {
        Outcome::Win => "Victory",
        Outcome::Loss => "Defeat",
        Outcome::Draw if combat.has_escaped => "Escape",
        Outcome::Draw => "Draw",
    })
}

fn go_on(label: &str) -> Line<'static> {
    menu_row(label, 0, true, Style::new())
}

pub(super) fn next_step(combat: &Combat) -> Vec<Line<'static>> {
    vec![go_on(match combat.state.now.phase {
        Phase::Meeting => "Meet the enemy",
        Phase::Initiative => "Roll for initiative",
        Phase::DeathSave => "Roll the death save",
        _ => "Play the enemy's turn",
    })]
}

pub(super) fn result(combat: &Combat) -> Vec<Line<'static>> {
    let (headline, style) = match combat.outcome {
        Some(Outcome::Win) => ("Victory!".to_owned(), GOOD),
        Some(Outcome::Loss) => ("Defeat. Life Points stay at 0 until you edit the sheet.".to_owned(), ALERT),
        _ if combat.has_escaped => ("You escape.".to_owned(), STRONG),
        _ => (
            format!("A draw: the fight has reached its limit of {}.", counted(combat.setup.max_rounds, "round")),
            STRONG,
        ),
    };
    let (kills, skill) =
        (combat.state.enemies_defeated(), combat.standing(Side::Hero).map_or(0, |(.., hero)| hero.skill));
    let gain = match kills {
        0 => format!("No skill is gained: skill stays at {skill}."),
        _ => format!("You gain {}: skill is now {skill}.", counted(kills, "skill point")),
    };
    vec![
        Line::styled(format!("  {headline}"), style),
        Line::from(format!("  {gain}")),
        Line::from(format!("  Enemies defeated: {}.", combat.character_after().enemies_defeated)),
        go_on("Go to the character sheet"),
    ]
}

/// A roll of the reader's own dice, being typed.
pub(super) struct Asking {
    step: Pending,
    request: Request,
    typed: String,
}

impl Asking {
    pub(super) fn new(step: Pending, request: Request) -> Self {
        Self { step, request, typed: String::new() }
    }

    pub(super) fn can_be_taken_back(&self) -> bool {
        !self.step.is_empty()
    }

    pub(super) fn edit(&mut self, key: KeyCode) {
        const LONGEST: usize = 30;
        match key {
            KeyCode::Char(c @ ('0'..='9' | ' ' | '+')) if self.typed.len() < LONGEST => self.typed.push(c),
            KeyCode::Backspace => drop(self.typed.pop()),
            _ => {}
        }
    }

    /// The step's action and its rolls up to this one, or what is wrong with this one.
    pub(super) fn answers(&mut self) -> Result<(Option<Action>, Vec<u32>), String> {
        let total = self.request.roll.read(&std::mem::take(&mut self.typed))?;
        Ok((self.step.action, [&self.step.rolls[..], &[total]].concat()))
    }

    pub(super) fn lines(&self, width: usize) -> Vec<Line<'static>> {
        let Request { roll, purpose } = &self.request;
        let how = if roll.count > 1 { "Type the total, or each die" } else { "Type what it shows" };
        let given: Vec<_> = self.step.rolls.iter().map(u32::to_string).collect();
        let earlier = if given.is_empty() { String::new() } else { format!(". So far: {}", given.join(", ")) };
        let question = wrap(&format!("Roll {roll} for {purpose}"), width - 2);
        let mut lines: Vec<_> = question.iter().map(|line| Line::styled(format!("  {line}"), STRONG)).collect();
        lines.extend([
            Line::from(vec![pointer(true), Span::styled(format!("{}_", self.typed), STRONG)]),
            Line::styled(format!("  {how}{earlier}"), MUTED),
        ]);
        lines
    }
}
