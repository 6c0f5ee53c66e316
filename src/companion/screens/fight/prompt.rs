//! What the foot of the combat screen says when there is no option to choose.

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::companion::combat::{Combat, FightEnd, PendingStep};
use crate::companion::rolls::RollRequest;
use crate::companion::screens::GameScreens;
use crate::companion::widgets::{ALERT, GOOD, MUTED, MenuCursor, STRONG, menu_row, pointer};
use crate::engine::OptionId;
use crate::text::{clip, counted, printable, wrap};

/// The round, and whose turn it is.
pub(super) fn title<G: GameScreens>(combat: &Combat<G>) -> String {
    let moment = verdict(combat).map(str::to_owned).or_else(|| G::moment(combat));
    let parts = [Some(format!("Round {}", combat.shown_round())), moment, G::progress(combat)];
    printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

pub(super) fn verdict<G: GameScreens>(combat: &Combat<G>) -> Option<&'static str> {
    Some(match combat.end.as_ref()? {
        FightEnd::Victory => "Victory",
        FightEnd::Defeat => "Defeat",
        FightEnd::Draw => G::WORDING.draw,
        FightEnd::OutOfRounds => "Draw",
        FightEnd::Fault(_) => "Stopped",
    })
}

/// The ways to leave a finished fight: with what it did to the sheet, and perhaps without.
pub(super) fn ways_out<G: GameScreens>() -> Vec<&'static str> {
    ["Go to the character sheet"].into_iter().chain(G::WORDING.discard).collect()
}

pub(super) fn result<G: GameScreens>(combat: &Combat<G>, cursor: MenuCursor, width: usize) -> Vec<Line<'static>> {
    let Some(end) = &combat.end else { return Vec::new() };
    let (headline, style) = match end {
        FightEnd::Victory => ("Victory!".to_owned(), GOOD),
        FightEnd::Defeat => (G::WORDING.defeated.to_owned(), ALERT),
        FightEnd::Draw => (G::WORDING.drawn.to_owned(), STRONG),
        FightEnd::OutOfRounds => (
            format!("A draw: the fight has reached its limit of {}.", counted(combat.setup.max_rounds, "round")),
            STRONG,
        ),
        FightEnd::Fault(_) => ("The rules have a fault, which the log shows.".to_owned(), ALERT),
    };
    let indented = |text: &str| format!("  {}", clip(text, width - 2));
    let mut lines = vec![Line::styled(indented(&headline), style)];
    lines.extend(G::aftermath(combat).iter().map(|line| Line::from(indented(line))));
    let ways = ways_out::<G>().into_iter().enumerate();
    lines.extend(ways.map(|(position, label)| menu_row(label, 0, position == cursor.0, Style::new())));
    lines
}

/// A roll of the reader's own dice, being typed.
pub(super) struct RollPrompt {
    option: Option<OptionId>,
    request: RollRequest,
    typed: String,
}

impl RollPrompt {
    pub(super) fn new(option: Option<OptionId>, request: RollRequest) -> Self {
        Self { option, request, typed: String::new() }
    }

    pub(super) fn edit(&mut self, key: KeyCode) {
        const LONGEST: usize = 70;
        match key {
            KeyCode::Char(c @ ('0'..='9' | ' ' | '+' | ',')) if self.typed.len() < LONGEST => self.typed.push(c),
            KeyCode::Backspace => drop(self.typed.pop()),
            _ => {}
        }
    }

    /// The step with its rolls up to this one, or what is wrong with this one.
    pub(super) fn accept(&mut self) -> Result<PendingStep, String> {
        let total = self.request.roll.read(&std::mem::take(&mut self.typed))?;
        Ok(PendingStep { option: self.option, rolls: [&self.request.earlier[..], &[total]].concat() })
    }

    pub(super) fn lines(&self, width: usize) -> Vec<Line<'static>> {
        const MOST_LINES: usize = 3;
        let RollRequest { roll, purpose, earlier } = &self.request;
        let how = if roll.count > 1 { "Type the total, or each die" } else { "Type what it shows" };
        let zero = if roll.shows_zero() { format!(" (0 is {})", roll.sides) } else { String::new() };
        let given: Vec<_> = earlier.iter().map(u32::to_string).collect();
        let earlier = if given.is_empty() { String::new() } else { format!(". So far: {}", given.join(", ")) };
        let question = wrap(&printable(&format!("Roll {roll} for {purpose}")), width - 2);
        let mut lines: Vec<_> =
            question.iter().take(MOST_LINES).map(|line| Line::styled(format!("  {line}"), STRONG)).collect();
        lines.extend([
            Line::from(vec![pointer(true), Span::styled(format!("{}_", self.typed), STRONG)]),
            Line::styled(format!("  {how}{zero}{earlier}"), MUTED),
        ]);
        lines
    }
}
