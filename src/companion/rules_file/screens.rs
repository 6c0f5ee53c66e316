//! A rules file's words and figures on the screens that all games share.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::party::{Health, health_key, own_keys};
use super::{Party, forms, panels, sheet};
use crate::companion::combat::Combat;
use crate::companion::game::Playthrough;
use crate::companion::navigation::{AppContext, Navigation};
use crate::companion::screens::{Dialog, GameScreens, GameWords, OptionRow, OptionRowKind, then};
use crate::companion::widgets::{FormField, shown};
use crate::engine::{Rules, Side};
use crate::input::Table;
use crate::rulesets::{NAME, Ruleset};

impl GameScreens for Party {
    const WORDING: GameWords = GameWords {
        lose: "lose",
        loss: "defeat",
        draw: "Draw",
        drawn: "The fight is over, and nobody has won.",
        defeated: "Defeat.",
        cannot_fight: "Nobody is standing. Edit the sheet to fight again.",
        long_log: ["rolls", "brief"],
        discard: Some("Put the sheet back as it was before the fight"),
    };

    fn welcome(ruleset: &'static dyn Ruleset, menu: Dialog) -> Dialog {
        (menu.say(format!("{}: {}.", ruleset.name(), ruleset.about())).say(""))
            .say("This keeps your character, plays your fights, and shows your chance to win them.")
            .offer(
                "New character",
                "typed in, as numbers or as dice such as 1d6+6",
                then(move |context| forms::new_party(ruleset, context)),
            )
    }

    fn show_sheet(self, context: &mut AppContext) -> Navigation {
        sheet::show(self, context)
    }

    fn condition(&self) -> Option<String> {
        let key = health_key(self.ruleset);
        self.heroes[0].get(key).map(|health| panels::listed(&[(key.name, health.value.clone())]))
    }

    fn enemy_fields(&self, _: &mut Table) -> Vec<FormField> {
        forms::enemy_fields(self.ruleset)
    }

    fn enemy_figures(&self, enemy: &Table) -> String {
        panels::figures(self, enemy)
    }

    fn leader(combat: &Combat<Self>, side: Side) -> (String, Option<String>) {
        let (first, key) = (panels::members(combat, side).swap_remove(0), health_key(combat.game.ruleset));
        (first.name, first.health.map(|Health { now, most }| format!("{} {now} of {most}", key.name)))
    }

    fn panel(combat: &Combat<Self>, side: Side, area: Rect) -> Paragraph<'static> {
        panels::panel(combat, side, area)
    }

    fn summary(combat: &Combat<Self>, width: u16) -> [Line<'static>; 3] {
        panels::summary(combat, width)
    }

    /// The question, with who is asked if there are several heroes.
    fn moment(combat: &Combat<Self>) -> Option<String> {
        let question = combat.choice().map(|_| combat.rules().question(&combat.state))?;
        let chooser = question.chooser.filter(|_| combat.game.heroes.len() > 1);
        Some(match chooser.and_then(|chooser| combat.standings().into_iter().nth(chooser)) {
            Some(chooser) => format!("{}: {}", chooser.name, question.text),
            None => question.text,
        })
    }

    fn progress(combat: &Combat<Self>) -> Option<String> {
        Some(panels::listed(&combat.shared_fields())).filter(|fields| !fields.is_empty())
    }

    fn next_step(_: &Combat<Self>) -> &'static str {
        "Play the round"
    }

    fn offers(combat: &Combat<Self>) -> Vec<OptionRow> {
        let Some(choice) = combat.choice() else { return Vec::new() };
        let labels = combat.rules().question(&combat.state).options;
        labels
            .iter()
            .zip(choice.options())
            .map(|(label, &option)| OptionRow::new(label, OptionRowKind::Open(option)))
            .collect()
    }

    fn aftermath(combat: &Combat<Self>) -> Vec<String> {
        let (before, after) = (&combat.game, Self::after(combat));
        let changes = before.heroes.iter().zip(&after.heroes).filter_map(|(old, new)| {
            let changes = own_keys(before.ruleset).filter_map(|key| {
                let old = before.value(old, key)?;
                let new = &new.get(key)?.value;
                (old != *new).then(|| format!("{} {} → {}", key.name.replace('_', " "), shown(&old), shown(new)))
            });
            Some(format!("{}: {}", old.text(NAME)?, changes.reduce(|list, next| format!("{list}, {next}"))?))
        });
        let changes = changes.reduce(|list, next| format!("{list}. {next}"));
        vec![changes.map_or_else(|| "The sheet is as it was.".to_owned(), |changes| changes + ".")]
    }
}
