//! A blow or a shot as it lands: the defense, the roll to hit, the wound and the fright.

use std::hint::select_unpredictable;

use super::context::{TickContext, draw_lots};
use super::event::{Attack, Circumstances, Event, EventKind};
use super::metrics::{Counted, DEFENSES, DEFENSES_SUCCEEDED};
use super::units::{Distance, NEVER, Percent, Tick};
use super::wound::Severity;
use crate::dice::Dice;
use crate::engine::{Column, Observer, Outcome, Side};

const LEAST_CHANCE: Percent = Percent::HUNDREDTH;
/// The roll to hit has a face for every [`Percent`] below 100.
pub(super) const ROLL_FACES: u32 = Percent::points(100).0 as u32;
const SHAKEN_PENALTY: i64 = 10;
const SHAKEN_TICKS: Tick = 180;
/// Allies this near to a victim may be shaken too.
const SHAKEN_WITHIN: Distance = Distance::feet(30);

impl<D: Dice, O: Observer<Event>> TickContext<'_, D, O> {
    /// Lands one of the blows that are due, drawn by lot, and gives the outcome if that ends the fight.
    #[inline(always)]
    pub(super) fn land_blow(&mut self) -> Option<Outcome> {
        let now = self.timeline.now;
        match draw_lots(self.fighters.iter().map(|fighter| fighter.due == now), self.dice) {
            // With both places known, the compiler has no index left to compute or check.
            0 if self.is_duel() => self.strike(0, 1),
            _ if self.is_duel() => self.strike(1, 0),
            attacker => self.strike(attacker, self.fighters[attacker].target),
        }
    }

    #[inline(always)]
    fn strike(&mut self, attacker: usize, target: usize) -> Option<Outcome> {
        if !self.fighters[target].is_standing() {
            self.tell(attacker, EventKind::Wasted { target });
        } else if self.attack(attacker, target) {
            self.wound(attacker, target);
            match self.combatants[target].side {
                side if self.timeline.standing[side as usize] > 0 => self.shake(target),
                Side::Enemy => return Some(Outcome::Win),
                Side::Hero => return Some(Outcome::Loss),
            }
        }
        self.recover(attacker, target);
        None
    }

    /// Whether the blow hits.
    #[inline(always)]
    fn attack(&mut self, attacker: usize, target: usize) -> bool {
        let (arms, distance) = (self.arms(attacker), self.between(attacker, target));
        let circumstances = self.circumstances(attacker, distance);
        let unopposed = arms.attack + circumstances.total();
        let defense_roll = if arms.weapon.is_ranged() { None } else { self.roll_defense(target) };
        let defense = defense_roll.map(|roll| i64::from(roll) + self.arms(target).defense);
        let chance = (unopposed - Percent::points(defense.unwrap_or(0))).max(LEAST_CHANCE);
        let roll = Percent((self.dice.die(ROLL_FACES) - 1).into());
        let attack = Attack { target, distance, circumstances, defense, chance, roll };

        let (side, other_side) = (self.combatants[attacker].side, self.combatants[target].side);
        if let Some(defense_roll) = defense_roll {
            let succeeded = (roll < unopposed) & !attack.hits();
            self.observer.count(Counted::Defenses.by(other_side), 1);
            self.observer.count(Counted::DefensesSucceeded.by(other_side), succeeded.into());
            self.observer.credit(target, DEFENSES, 1);
            self.observer.credit(target, DEFENSES_SUCCEEDED, succeeded.into());
            self.tell(target, EventKind::Defends { roll: defense_roll, succeeded });
        }
        self.observer.count(Counted::Attacks.by(side), 1);
        self.tell(attacker, EventKind::Attacks(attack));
        self.fighters[attacker].has_attacked_target = true;
        attack.hits()
    }

    #[inline(always)]
    fn circumstances(&self, attacker: usize, distance: Distance) -> Circumstances {
        let (fighter, weapon) = (&self.fighters[attacker], &self.arms(attacker).weapon);
        Circumstances {
            range: if weapon.is_ranged() { weapon.range_term(distance) } else { Percent::ZERO },
            first_blow: select_unpredictable(fighter.has_attacked_target, 0, self.battle.rules.first_blow_penalty),
            wounds: fighter.penalty.into(),
            shaken: select_unpredictable(self.timeline.now < fighter.steady_at, SHAKEN_PENALTY, 0),
        }
    }

    /// The defense die, if `defender` may roll it now.
    #[inline(always)]
    fn roll_defense(&mut self, defender: usize) -> Option<u32> {
        let (rules, now, fighter) = (&self.battle.rules, self.timeline.now, &mut self.fighters[defender]);
        if !rules.defense || now < fighter.next_defense {
            return None;
        }
        fighter.next_defense = now + rules.defense_cooldown;
        Some(self.dice.die(rules.defense_die))
    }

    #[inline(always)]
    fn wound(&mut self, attacker: usize, victim: usize) {
        let (now, side) = (self.timeline.now, self.combatants[attacker].side);
        let harm = self.arms(attacker).harms[self.dice.pick(&self.battle.wounds)];
        let fighter = &mut self.fighters[victim];
        let lost = harm.damage.min(fighter.health);
        fighter.health -= lost;
        let health = fighter.health;
        self.observer.count(Counted::Hits.by(side), 1);
        self.observer.credit(attacker, Column::DamageDealt, lost.into());

        if (health == 0) | (harm.wound.severity == Severity::Critical) {
            (fighter.health, fighter.due, fighter.stride) = (0, NEVER, Distance::ZERO);
            self.timeline.standing[self.combatants[victim].side as usize] -= 1;
            self.timeline.maneuver_at = now;
            self.tell(victim, EventKind::Falls { harm });
        } else {
            fighter.penalty += harm.penalty;
            if self.battle.rules.hesitation {
                fighter.hesitate(now, harm.hesitation);
            }
            self.tell(victim, EventKind::Wounded { harm, health });
        }
    }

    /// Tests the nerve of `victim` and of the allies nearby.
    #[inline(always)]
    fn shake(&mut self, victim: usize) {
        if !self.battle.rules.morale {
            return;
        }
        let (side, place) = (self.combatants[victim].side, self.fighters[victim].position);
        let until = self.timeline.now + SHAKEN_TICKS;
        for index in 0..self.fighters.len() {
            let (combatant, fighter) = (&self.combatants[index], &mut self.fighters[index]);
            if combatant.side == side && fighter.is_standing() && fighter.position.to(place) <= SHAKEN_WITHIN {
                let is_shaken = self.dice.chance(combatant.chance_to_be_shaken, 100);
                fighter.steady_at = select_unpredictable(is_shaken, until, fighter.steady_at);
                if O::READS_EVENTS && is_shaken {
                    self.tell(index, EventKind::Shaken { until });
                }
            }
        }
    }

    /// Plans the next blow of `attacker` if it can simply go again, and otherwise calls for a maneuver.
    #[inline(always)]
    fn recover(&mut self, attacker: usize, target: usize) {
        let (now, arms, gap) = (self.timeline.now, self.arms(attacker), self.between(attacker, target));
        let has_target = self.fighters[target].is_standing();
        let fighter = &mut self.fighters[attacker];
        fighter.ready = now + arms.recovery;
        // Nothing reads the ammunition while a shot is under way, so it can be spent here instead of at the start.
        if let Some(shots) = &mut fighter.shots_left {
            *shots -= 1;
        }
        if has_target && gap <= arms.weapon.reach && !fighter.needs_sidearm(arms, gap) {
            fighter.plan_blow(now, arms);
        } else {
            fighter.due = NEVER;
            self.timeline.maneuver_at = now;
        }
    }
}
