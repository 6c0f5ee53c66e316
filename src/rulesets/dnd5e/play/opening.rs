//! What comes before the first turn: hit points, initiative, and the spells that are already up.

use super::scene::Scene;
use crate::engine::Side;
use crate::rulesets::dnd5e::cast::Creature;
use crate::rulesets::dnd5e::effects::Context;
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::initiative;
use crate::rulesets::dnd5e::situation::Selection;
use crate::rulesets::dnd5e::terms::{Trigger, Who};

impl Scene<'_, '_> {
    #[inline(never)]
    pub(super) fn roll_hit_points(&mut self) {
        let cast = self.cast;
        for &who in cast.arriving(self.state.encounter).iter().filter(|&&who| cast.own(who).hp.fixed().is_none()) {
            let rolled = cast.own(who).hp.roll(&mut self.dice);
            let vitals = &mut self.status(who).vitals;
            vitals.max_hp = Creature::max_hp(rolled);
            vitals.hp = cast.own(who).starting_hp(vitals.max_hp);
            self.tell(who, |_| Happening::HitPoints { rolled });
        }
    }

    #[inline(never)]
    pub(super) fn roll_initiative(&mut self) {
        let (cast, is_told, mut rolls) = (self.cast, self.is_told, Vec::new());
        let present = cast.present(self.state.encounter);
        self.state.order.resize(present.len(), 0);
        if !cast.day.is_one_fight() {
            self.tell(0, |situation| Happening::Encounter(situation.state.encounter));
        }
        let rollers = cast.day.encounters[usize::from(self.state.encounter)].initiative.iter().copied();
        initiative::roll(rollers, &mut self.state.order, &mut self.dice, |roll| {
            if is_told {
                std::hint::cold_path();
                rolls.push(roll)
            }
        });
        self.state.order.iter_mut().for_each(|place| *place = present[*place as usize] as u32);
        for (&who, roll) in present.iter().zip(rolls) {
            if !self.status(who).vitals.is_dead() {
                self.tell(who, |_| Happening::Initiative(roll));
            }
        }
        // What was summoned in an earlier encounter may still be there.
        for who in cast.principals..cast.members.len() {
            if let Some(summoner) = cast.members[who].summoner.filter(|_| self.derived(who).is_up) {
                self.rejoin(who, summoner);
            }
        }
        self.tell(0, |situation| Happening::Order(situation.state.order.clone()));
    }

    pub(crate) fn open(&mut self) {
        let cast = self.cast;
        for &who in cast.present(self.state.encounter) {
            let has_arrived = self.state.encounter == 0 || cast.side_of(who) == Side::Enemy;
            for &id in cast.own(who).precast.iter().filter(|_| has_arrived) {
                let action = &cast[id];
                if self.derived(who).can_act && self.situation().can_pay(who, action) {
                    let context = Selection::new(id, who).context(action, who, who);
                    self.pay(context, action);
                    self.tell(who, |_| Happening::Used(id));
                    // No foe was there yet.
                    for activity in action.activities().filter(|activity| activity.targets.who != Who::Foes) {
                        self.perform(context, activity);
                    }
                }
            }
            self.fire(Trigger::FightStart, Context::of(who));
        }
    }
}
