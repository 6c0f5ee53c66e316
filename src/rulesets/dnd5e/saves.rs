//! Saving throws, and the effects and conditions that they stand against.

use std::ops::ControlFlow::Continue;

use super::creature::{Effect, Hold, Save};
use super::d20::{D20, Edge};
use super::damage::MAX_PARTS;
use super::event::{Event, Happening, Source};
use super::harm::Harm;
use super::scene::{Flow, Scene};
use super::state::Scale;
use super::{Ability, Condition};
use crate::dice::Dice;
use crate::engine::Observer;

/// The total of the dice of each part of an effect's damage.
type Rolls = [i64; MAX_PARTS];

impl<S: Scale, D: Dice, O: Observer<Event>> Scene<'_, S, D, O> {
    /// Gives whether `who` passes.
    pub(super) fn save(&mut self, who: usize, save: Save, against: Option<Condition>) -> bool {
        let (creature, vitals) = (&self.creatures[who], self.vitals(who));
        let is_hopeless = !vitals.can_act() && save.is_physical();
        let edge = Edge::of(
            creature.resists(save, against),
            save.ability == Ability::Dexterity && vitals.conditions.has(Condition::Restrained),
        );
        let need = (i64::from(save.dc) - creature.saves[save.ability as usize]).clamp(1, i64::from(D20) + 1) as u32;
        let roll = (!is_hopeless).then(|| edge.roll(&[need], self.dice));
        let passed = roll.is_some_and(|roll| roll.natural >= need);
        self.tell(who, || Happening::Save { save, roll, passed });
        passed || self.use_legendary_resistance(who)
    }

    fn use_legendary_resistance(&mut self, who: usize) -> bool {
        let creature = &self.creatures[who];
        let charge = creature.first_charge + creature.actions.len();
        if creature.legendary_resistance == 0 || self.state.charges[charge] == 0 {
            return false;
        }
        self.state.charges[charge] -= 1;
        let left = self.state.charges[charge];
        self.tell(who, || Happening::LegendaryResistance { left });
        true
    }

    /// A hit and its effect. The effect's damage is part of the attack's total, which decides an instant death.
    pub(super) fn hurt_with_effect(&mut self, target: usize, harm: Harm, effect: &Effect) -> Flow {
        if !effect.damage.is_empty() {
            let rolls = self.roll_damage(effect);
            return self.face(effect, &rolls, target, Some(harm));
        }
        self.hurt(target, harm)?;
        if self.vitals(target).hp == 0 { Continue(()) } else { self.face(effect, &Rolls::default(), target, None) }
    }

    /// Makes `targets` different conscious foes save, with every such group as likely: Knuth's selection sampling.
    pub(super) fn force_saves(&mut self, effect: &Effect, mut targets: u64) -> Flow {
        let rolls = self.roll_damage(effect);
        let foes = self.me().side.opponent();
        let mut unasked = self.state.lineup(foes).standing().len() as u64;
        for foe in self.cast.side(foes) {
            if targets > 0 && self.vitals(foe).hp > 0 {
                if targets >= unasked || self.dice.chance(targets, unasked) {
                    targets -= 1;
                    self.face(effect, &rolls, foe, None)?;
                }
                unasked -= 1;
            }
        }
        Continue(())
    }

    fn roll_damage(&mut self, effect: &Effect) -> Rolls {
        let mut rolls = Rolls::default();
        rolls.iter_mut().zip(&effect.damage).for_each(|(rolled, part)| *rolled = part.roll(false, self.dice));
        if !effect.damage.is_empty() {
            self.tell(self.actor, || Happening::Rolled(effect.damage.iter().cloned().zip(rolls).collect()));
        }
        rolls
    }

    /// `harm` is that of the hit which brought the effect, if it is yet to be taken.
    fn face(&mut self, effect: &Effect, rolls: &Rolls, target: usize, mut harm: Option<Harm>) -> Flow {
        let immunities = self.creatures[target].condition_immunities;
        let (condition, shrugged_off) = match effect.condition {
            Some(condition) if immunities.has(condition) => (None, Some(condition)),
            condition => (condition, None),
        };
        if let Some(condition) = shrugged_off {
            self.tell(target, || Happening::Immune(condition));
        }
        if condition.is_none() && effect.damage.is_empty() {
            return Continue(());
        }
        let passed = self.save(target, effect.save, condition);
        if !effect.damage.is_empty() && (effect.half || !passed) {
            let harm = harm.get_or_insert_with(|| self.harm_to(target, false, false));
            harm.magical = effect.save.magical;
            for (part, &rolled) in effect.damage.iter().zip(rolls) {
                harm.add::<O>(part, Source::Effect { rolled, halved: passed });
            }
        }
        if let Some(harm) = harm {
            self.hurt(target, harm)?;
        }
        if let Some(condition) = condition.filter(|_| !passed && self.vitals(target).hp > 0) {
            self.afflict(target, condition, effect.hold);
        }
        Continue(())
    }

    /// A condition that it has already starts over, on the new terms.
    fn afflict(&mut self, who: usize, condition: Condition, hold: Hold) {
        self.vitals_mut(who).conditions.insert(condition);
        if condition != Condition::Prone {
            *self.state.hold(self.cast, who, condition) = hold;
        }
        self.tell(who, || Happening::Afflicted { condition, hold });
    }

    /// The end of a turn, by which the creature is no longer prone.
    pub(super) fn shake_off_conditions(&mut self) {
        let actor = self.actor;
        for condition in self.vitals(actor).conditions.iter() {
            let Hold { save, rounds } = *self.state.hold(self.cast, actor, condition);
            let rounds = rounds.map(|rounds| rounds - 1);
            let ends = rounds == Some(0) || save.is_some_and(|save| self.save(actor, save, Some(condition)));
            *self.state.hold(self.cast, actor, condition) = if ends { Hold::default() } else { Hold { save, rounds } };
            if ends {
                self.vitals_mut(actor).conditions.remove(condition);
                self.tell(actor, || Happening::Recovered(condition));
            }
        }
    }
}
