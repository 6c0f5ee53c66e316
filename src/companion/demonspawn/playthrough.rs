//! How a Demonspawn character enters a fight, goes through it and comes out.

use std::sync::Arc;

use super::{Character, save};
use crate::companion::combat::{Combat, TriedStep};
use crate::companion::game::{self, FightSetup, Playthrough};
use crate::companion::rest_of_fight::RestOfFight;
use crate::engine::{Matchup, Side};
use crate::input::{InputError, MAX_HEALTH, Table};
use crate::rulesets::demonspawn::keys::LP;
use crate::rulesets::demonspawn::{Adventure, Demonspawn, Event, EventKind, Phase, RolledStats};
use crate::rulesets::{NAME, Ruleset};
use crate::scenario::Scenario;
use crate::text::clip;

/// The columns that a name may take in a fight, so that it cannot crowd the numbers out.
const NAME_WIDTH: usize = 25;

impl Playthrough for Character {
    type Rules = Adventure;
    type Notes = RolledStats;

    fn of_scenario(scenario: &Scenario, enemies_defeated: u32) -> Result<Self, InputError> {
        Self::new(scenario.resolved(Side::Hero)?.remove(0), scenario.house_rules(), enemies_defeated)
    }

    fn ruleset(&self) -> &'static dyn Ruleset {
        &Demonspawn
    }

    fn name(&self) -> &str {
        self.hero.text(NAME).unwrap_or_default()
    }

    fn enemies_defeated(&self) -> u32 {
        self.enemies_defeated
    }

    fn can_fight(&self) -> bool {
        self.hero.whole::<u32>(LP) != Some(0)
    }

    fn against(&self, enemies: &[Table], max_rounds: u32) -> Result<FightSetup<Adventure>, InputError> {
        let sides = [std::slice::from_ref(&self.hero), enemies];
        let mut setup = FightSetup::<Adventure>::of(&game::scenario(&Demonspawn, sides, &self.rules, max_rounds)?)?;
        let adventure = Arc::make_mut(&mut setup.rules);
        for fighter in adventure.enemies.iter_mut().chain([&mut adventure.hero]) {
            fighter.name = clip(&fighter.name, NAME_WIDTH);
        }
        Ok(setup)
    }

    fn after(combat: &Combat<Self>) -> Self {
        let mut after = combat.game.clone();
        if let Some((_, stats, _)) = combat.standing(Side::Hero) {
            after.enemies_defeated = (after.enemies_defeated + combat.state.enemies_defeated()).min(MAX_HEALTH as u32);
            combat.rules().update_hero(&mut after.hero, &combat.state, stats);
        }
        after
    }

    /// An enemy appears without being waited for.
    fn pauses(combat: &Combat<Self>) -> bool {
        combat.state.now.phase != Phase::Meeting
    }

    fn note(combat: &mut Combat<Self>, step: &TriedStep<Self>) {
        for event in &step.events {
            if let EventKind::StatsRolled { side, stats } = event.what {
                combat.notes[side as usize] = Some(stats);
            }
        }
    }

    fn explain(combat: &Combat<Self>, event: &Event) -> String {
        let stats =
            Side::BOTH.map(|side| combat.fighter(side).settled(combat.notes[side as usize]).unwrap_or_default());
        combat.rules().explain(event, stats)
    }

    fn usual_matchup(rest: RestOfFight<Adventure>) -> Matchup {
        let matchup = rest.clone().into_matchup();
        if rest.rules.is_separable() { matchup.separated(rest) } else { matchup }
    }

    fn to_save(&self, combat: Option<&Combat<Self>>) -> serde_json::Value {
        save::write(self, combat)
    }
}
