//! Demonspawn's words and figures on the screens that all games share.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{Character, forms, offers, panels, session};
use crate::companion::combat::Combat;
use crate::companion::game::Playthrough;
use crate::companion::navigation::{AppContext, Navigation};
use crate::companion::screens::{Dialog, GameScreens, GameWords, OptionRow, then};
use crate::companion::widgets::FormField;
use crate::engine::Side;
use crate::input::Table;
use crate::rulesets::Ruleset;
use crate::rulesets::demonspawn::keys::{LP, MAX_LP, SKILL, STRENGTH};
use crate::rulesets::demonspawn::{NEW_STAT_FACTOR, Phase};
use crate::text::counted;

impl GameScreens for Character {
    const WORDING: GameWords = GameWords {
        lose: "die",
        loss: "death",
        draw: "Escape",
        drawn: "You escape.",
        defeated: "Defeat. Life Points stay at 0 until you edit the sheet.",
        cannot_fight: "Life Points must be greater than 0 to fight. Edit the sheet first.",
        long_log: ["explain", "brief"],
        discard: None,
    };

    fn welcome(_: &'static dyn Ruleset, menu: Dialog) -> Dialog {
        menu.say("A companion for Sagas of the Demonspawn. It keeps your character, plays your fights, and shows your chance to win them.")
            .offer("New character, rolled", format!("2d6 × {NEW_STAT_FACTOR} for each stat"), then(forms::rolled))
            .offer("New character, typed in", "from a sheet that you already have", then(forms::typed))
    }

    fn show_sheet(self, context: &mut AppContext) -> Navigation {
        session::show(self, context)
    }

    fn condition(&self) -> Option<String> {
        self.hero.whole::<u32>(LP).map(|lp| format!("{lp} LP"))
    }

    fn enemy_fields(&self, enemy: &mut Table) -> Vec<FormField> {
        forms::enemy_fields(&self.rules, enemy)
    }

    fn enemy_figures(&self, enemy: &Table) -> String {
        let shown = [
            ("LP", enemy.get(LP).or(enemy.get(MAX_LP))),
            ("strength", enemy.get(STRENGTH)),
            ("skill", enemy.get(SKILL)),
        ];
        let given: Vec<_> =
            shown.into_iter().filter_map(|(label, node)| Some(format!("{label} {}", node?.value))).collect();
        given.join(", ")
    }

    fn leader(combat: &Combat<Self>, side: Side) -> (String, Option<String>) {
        let lp = combat.standing(side).map(|(lp, _, profile)| format!("{lp} of {} LP", profile.max_lp));
        (combat.fighter(side).name.clone(), lp)
    }

    fn panel(combat: &Combat<Self>, side: Side, area: Rect) -> Paragraph<'static> {
        panels::panel(combat, side, area.width)
    }

    fn summary(combat: &Combat<Self>, width: u16) -> [Line<'static>; 3] {
        panels::summary(combat, width)
    }

    fn moment(combat: &Combat<Self>) -> Option<String> {
        Some(match (combat.state.turn(), combat.state.now.phase) {
            (Some(Side::Hero), _) => "Your turn".to_owned(),
            (Some(Side::Enemy), _) => format!("{}'s turn", combat.fighter(Side::Enemy).name),
            (_, Phase::Stone) => "End of the round: the Healing Stone".to_owned(),
            (_, Phase::DeathSave) => "Death save".to_owned(),
            (_, Phase::Meeting) => "Stats".to_owned(),
            _ => "Initiative".to_owned(),
        })
    }

    fn progress(combat: &Combat<Self>) -> Option<String> {
        let enemies = combat.rules().enemies.len();
        (enemies > 1).then(|| format!("Enemy {} of {enemies}", combat.enemy_position() + 1))
    }

    fn next_step(combat: &Combat<Self>) -> &'static str {
        match combat.state.now.phase {
            Phase::Meeting => "Meet the enemy",
            Phase::Initiative if combat.rules().bout(&combat.state).first_strike().is_some() => "Begin",
            Phase::Initiative => "Roll for initiative",
            Phase::DeathSave => "Roll the death save",
            _ => "Play the enemy's turn",
        }
    }

    fn offers(combat: &Combat<Self>) -> Vec<OptionRow> {
        offers::offers(combat)
    }

    fn aftermath(combat: &Combat<Self>) -> Vec<String> {
        let after = Self::after(combat);
        let [before, skill] = [&combat.game, &after].map(|character| character.hero.whole::<u32>(SKILL).unwrap_or(0));
        let gain = match skill - before {
            0 => format!("No skill is gained: skill stays at {skill}."),
            gained => format!("You gain {}: skill is now {skill}.", counted(gained, "skill point")),
        };
        vec![gain, format!("Enemies defeated: {}.", after.enemies_defeated)]
    }
}
