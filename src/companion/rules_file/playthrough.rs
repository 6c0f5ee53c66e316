//! How the heroes of a rules file enter a fight, go through it and come out.

use super::party::{RoundNotes, health_in, health_key, own_keys};
use super::{Party, save};
use crate::companion::combat::{Combat, FightEnd, TriedStep};
use crate::companion::game::{self, EventOf, FightSetup, Playthrough};
use crate::engine::{Rules, Side};
use crate::input::{InputError, MAX_HEALTH, Table, Value};
use crate::rulesets::custom::Contest;
use crate::rulesets::{NAME, Ruleset};
use crate::scenario::Scenario;

impl Playthrough for Party {
    type Rules = Contest;
    type Notes = RoundNotes;

    fn of_scenario(scenario: &Scenario, enemies_defeated: u32) -> Result<Self, InputError> {
        Self::new(scenario.ruleset, &scenario.resolved(Side::Hero)?, scenario.house_rules(), enemies_defeated)
    }

    fn ruleset(&self) -> &'static dyn Ruleset {
        self.ruleset
    }

    fn name(&self) -> &str {
        self.heroes[0].text(NAME).unwrap_or_default()
    }

    fn enemies_defeated(&self) -> u32 {
        self.enemies_defeated
    }

    fn can_fight(&self) -> bool {
        self.heroes.iter().any(|hero| self.is_standing(hero))
    }

    fn against(&self, enemies: &[Table], max_rounds: u32) -> Result<FightSetup<Contest>, InputError> {
        let heroes: Vec<_> = self.heroes.iter().filter(|hero| self.is_standing(hero)).cloned().collect();
        FightSetup::of(&game::scenario(self.ruleset, [&heroes, enemies], &self.rules, max_rounds)?)
    }

    /// A key takes the value that the fight left in it, if a scenario could give that.
    fn after(combat: &Combat<Self>) -> Self {
        let (before, standings) = (&combat.game, combat.standings());
        let mut after = before.clone();
        if matches!(combat.end, Some(FightEnd::Fault(_))) {
            return after;
        }
        for (hero, standing) in after.heroes.iter_mut().filter(|hero| before.is_standing(hero)).zip(&standings) {
            for (name, value) in &standing.fields {
                let key = own_keys(before.ruleset).find(|key| key.name == *name);
                let fitted = key.and_then(|key| key.kind.normalize(name, &value.clone().into()).ok());
                if let Some((key, node)) = key.zip(fitted)
                    && before.value(hero, key).as_ref() != Some(&node.value)
                {
                    hero.set(name, node);
                }
            }
            if let Some(health) = standing.health {
                hero.set(health_key(before.ruleset).name, Value::Whole(MAX_HEALTH.min(health.now.into())));
            }
        }
        let fallen = standings.iter().filter(|standing| standing.side == Side::Enemy && standing.has_fallen()).count();
        if after.can_fight() {
            after.enemies_defeated = (after.enemies_defeated + fallen as u32).min(MAX_HEALTH as u32);
        }
        after
    }

    /// A round is played at a stroke. A roll of the reader's or a choice is pause enough.
    fn pauses(combat: &Combat<Self>) -> bool {
        !combat.dice.own && combat.notes.opens_round && !combat.is_choice_ahead()
    }

    fn note(combat: &mut Combat<Self>, step: &TriedStep<Self>) {
        let (rules, RoundNotes { most_health, opens_round }) = (&combat.setup.rules, &mut combat.notes);
        *opens_round = step.round > combat.round || rules.is_starting(&combat.state) && !rules.is_starting(&step.state);
        let healths: Vec<_> = rules.readings(&step.state).iter().filter_map(health_in).collect();
        most_health.resize(healths.len(), 0);
        most_health.iter_mut().zip(healths).for_each(|(most, health)| *most = health.max(*most));
    }

    /// The long log has the rolls and the changes that the file's own lines leave out.
    fn explain(_: &Combat<Self>, event: &EventOf<Self>) -> String {
        event.text.clone()
    }

    fn to_save(&self, combat: Option<&Combat<Self>>) -> serde_json::Value {
        save::write(self, combat)
    }
}
