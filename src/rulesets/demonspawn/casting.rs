//! Casting a spell: the will to use magic, the price, the roll and the effect.

use super::context::StepContext;
use super::magic::{FIREBALL_DAMAGE, Inclination, POISON_KILLS_ON, WILLING_ON, WORKS_ON};
use super::{Event, EventKind, Spell};
use crate::dice::Dice;
use crate::engine::Side::{Enemy, Hero};
use crate::engine::{Observer, Outcome, Step};

impl<D: Dice, O: Observer<Event>> StepContext<'_, D, O> {
    pub(super) fn cast(&mut self, spell: Spell) -> Step {
        if self.now.magic.inclination == Inclination::Untested {
            let roll = self.roll_against(WILLING_ON, || format!("the will to use magic (needs {WILLING_ON}+)"));
            let willing = roll >= WILLING_ON;
            self.now.magic.inclination = if willing { Inclination::Willing } else { Inclination::Unwilling };
            self.emit(|| EventKind::Inclination { roll, willing });
            if !willing {
                self.remember_for_timewarp(0);
                return self.attack(Hero);
            }
        }
        let (power_paid, lp_paid) = self.now.magic.price(spell);
        self.now.magic.power -= power_paid;
        *self.now.lp_mut(Hero) -= lp_paid;
        self.now.magic.mark_tried(spell);
        let lp_at_meeting = self.now.magic.lp_at_meeting;
        self.remember_for_timewarp(lp_at_meeting);

        let roll = self.roll_against(WORKS_ON, || format!("casting {} (needs {WORKS_ON}+)", spell.title()));
        let works = roll >= WORKS_ON;
        self.emit(|| EventKind::Cast { spell, power_paid, lp_paid, roll, works });
        if works { self.take_effect(spell, lp_at_meeting) } else { self.end_turn(Hero) }
    }

    fn take_effect(&mut self, spell: Spell, lp_at_meeting: u32) -> Step {
        let purpose = || format!("the effect of {} (kills on {POISON_KILLS_ON}+)", spell.title());
        let die = (spell == Spell::PoisonNeedle).then(|| self.dice.purpose(purpose).sum_against(1, 6, POISON_KILLS_ON));
        match spell {
            Spell::Fireball => self.wound(Enemy, FIREBALL_DAMAGE.into()),
            Spell::Armor => self.now.magic.armored = true,
            Spell::Xenophobia => self.now.magic.enemy_afraid = true,
            Spell::PoisonNeedle if die >= Some(POISON_KILLS_ON) => {
                self.wound(Enemy, self.now.lp[Enemy as usize].into())
            }
            Spell::Timewarp => self.now.lp = [lp_at_meeting, self.bout[Enemy].start_lp],
            Spell::PoisonNeedle | Spell::Invisibility | Spell::Paralysis => {}
        }
        let lp = self.now.lp;
        self.emit(|| EventKind::SpellEffect { spell, die, lp });
        match spell {
            Spell::Invisibility => Step::Over(Outcome::Win),
            Spell::Paralysis => self.escape(),
            _ => self.end_turn(Hero),
        }
    }
}
