//! The course of a fight: initiative, turns, falls and victory.

use std::cmp::Ordering;

use super::context::StepContext;
use super::event::DamageSum;
use super::metrics::{Counted, HERO, enemy_member};
use super::{Event, EventKind, InitiativeTie, Phase};
use crate::dice::Dice;
use crate::engine::Side::{self, Enemy, Hero};
use crate::engine::{Column, Observer, Outcome, Step};
use crate::rulesets::common::DEATH_SAVE_SERIES;

impl<D: Dice, O: Observer<Event>> StepContext<'_, D, O> {
    #[inline(always)]
    pub(super) fn meet(&mut self) -> Step {
        if self.now.enemy == 0 {
            *self.now.lp_mut(Hero) = self.bout[Hero].start_lp;
        }
        *self.now.lp_mut(Enemy) = self.bout[Enemy].start_lp;
        self.remember_for_timewarp(self.now.lp[Hero as usize]);
        self.now.start_over();
        let lp = self.now.lp;
        self.emit(|| EventKind::Met { lp });
        Step::Continue
    }

    #[inline(always)]
    pub(super) fn roll_initiative(&mut self) -> Step {
        if let Some(side) = self.bout.first_strike() {
            self.emit(|| EventKind::FirstStrike { side });
            (self.now.first, self.now.phase) = (side, Phase::OpeningTurn);
            return Step::Continue;
        }
        let name = self.namer();
        let rolls = [
            self.roll(|| format!("the initiative of {}", name(Hero))),
            self.roll(|| format!("the initiative of {}", name(Enemy))),
        ];
        let scores = Side::BOTH.map(|side| self.bout[side].initiative + i64::from(rolls[side as usize]));
        let first = match (scores[0].cmp(&scores[1]), self.rules().initiative_tie) {
            (Ordering::Greater, _) | (Ordering::Equal, InitiativeTie::Hero) => Some(Hero),
            (Ordering::Less, _) | (Ordering::Equal, InitiativeTie::Enemy) => Some(Enemy),
            (Ordering::Equal, InitiativeTie::Coin) => {
                Some(toss_coin(self.dice.purpose(|| format!("{} to win the tie", name(Hero)))))
            }
            (Ordering::Equal, InitiativeTie::Reroll) => None,
        };
        self.emit(|| EventKind::Initiative { rolls, scores, first });
        if let Some(first) = first {
            (self.now.first, self.now.phase) = (first, Phase::OpeningTurn);
        }
        Step::Continue
    }

    /// A rest that is chosen is as long as one that is forced.
    #[inline(always)]
    pub(super) fn rest(&mut self, side: Side) -> Step {
        let fatigue = &mut self.now.fatigue[side as usize];
        let chosen = !self.bout[side].must_rest(*fatigue);
        if chosen {
            *fatigue = self.bout[side].endurance.unwrap_or(0);
        }
        self.emit(|| EventKind::Rest { side, chosen });
        self.end_turn(side)
    }

    #[inline(always)]
    pub(super) fn attack(&mut self, side: Side) -> Step {
        let has_doombringer = !self.is_plain && self.adventure.inventory.doombringer && side == Hero;
        if has_doombringer && !self.pay_for_doombringer() {
            return self.fall(false);
        }
        let (attacker, target) = (&self.bout[side], side.opponent());
        let (mut protection, mut multiplier) = (self.bout[target].protection, 1);
        if !self.is_plain {
            protection += self.now.magic.protection(target);
            multiplier = self.adventure.damage_multiplier(side, self.now.enemy);
        }
        let name = self.namer();
        let roll = self.roll(|| format!("the attack of {} (needs {}+)", name(side), attacker.need));
        let (hit, total) = (attacker.hits(roll), attacker.blow(roll, protection, self.rules()) * multiplier);
        self.wound(target, total);

        let (need, lp) = (attacker.need, self.now.lp[target as usize]);
        self.emit(|| EventKind::Attack { side, roll, need, hit });
        if O::READS_EVENTS && hit {
            let (strength, weapon) = (attacker.strength_damage, attacker.weapon);
            self.emit(|| {
                EventKind::Damage(DamageSum { side, roll, need, strength, weapon, protection, multiplier, total, lp })
            });
        }
        if has_doombringer && hit {
            self.heal_by_doombringer(total);
        }
        self.end_turn(side)
    }

    /// Whatever follows the turn of `side`: a fall, the other side's turn, or the end of the round.
    #[inline(always)]
    pub(super) fn end_turn(&mut self, side: Side) -> Step {
        if self.now.lp[side.opponent() as usize] == 0 {
            return match side {
                Hero => self.kill(),
                Enemy => self.fall(self.now.saves_used < self.rules().death_saves),
            };
        }
        self.now.fatigue[side as usize] = self.bout[side].tire(self.now.fatigue[side as usize], self.rules());
        self.now.phase = match self.now.phase {
            Phase::OpeningTurn => Phase::ClosingTurn,
            _ if !self.is_plain
                && self.now.stone_charges > 0
                && self.now.lp[Hero as usize] < self.bout[Hero].max_lp =>
            {
                Phase::Stone
            }
            _ => return self.next_round(),
        };
        Step::Continue
    }

    #[inline(always)]
    pub(super) fn next_round(&mut self) -> Step {
        self.now.phase = Phase::OpeningTurn;
        Step::NEXT_ROUND
    }

    #[inline(always)]
    fn fall(&mut self, can_save: bool) -> Step {
        self.observer.credit(HERO, Column::Fell, (!self.now.was_saved).into());
        self.emit(|| EventKind::Fell { can_save });
        if !can_save {
            return Step::Over(Outcome::Loss);
        }
        self.now.start_over();
        self.now.phase = Phase::DeathSave;
        Step::Continue
    }

    #[inline(always)]
    pub(super) fn roll_death_save(&mut self) -> Step {
        let (roll, luck) = (self.roll(|| "the death save".to_owned()), self.bout[Hero].luck);
        let passed = self.rules().death_save(roll, luck);
        // A failed save ends the adventure, so any earlier one was passed, and has been counted.
        let is_first = !self.now.was_saved;
        self.observer.count(Counted::SaveAttempted, is_first.into());
        self.observer.count(Counted::SaveSucceeded, (is_first && passed).into());
        self.observer.attempt(DEATH_SAVE_SERIES, passed);
        self.emit(|| EventKind::DeathSave { roll, luck, passed });
        if !passed {
            return Step::Over(Outcome::Loss);
        }

        self.now.saves_used += 1;
        self.now.was_saved = true;
        *self.now.lp_mut(Hero) = self.bout[Hero].max_lp;
        if self.rules().death_save_restores_enemy {
            *self.now.lp_mut(Enemy) = self.bout[Enemy].max_lp;
        }
        self.now.start_over();
        let lp = self.now.lp;
        self.emit(|| EventKind::StartedOver { lp });
        Step::NEXT_ROUND
    }

    #[inline(always)]
    fn kill(&mut self) -> Step {
        self.observer.credit(enemy_member(self.now.enemy), Column::Fell, 1);
        *self.now.lp_mut(Hero) += self.rules().lp_for_victory();
        let (hero, rules) = (&self.bout[Hero], self.rules());
        self.emit(|| EventKind::Victory { skill: hero.after_victory(rules).skill });

        self.now.start_over();
        (self.now.phase, self.now.saves_used) = (Phase::Meeting, 0);
        self.now.magic.forget_enemy();
        self.now.enemy += 1;
        if usize::from(self.now.enemy) < self.adventure.enemies.len() {
            Step::NEXT_ROUND
        } else {
            Step::Over(Outcome::Win)
        }
    }

    pub(super) fn escape(&mut self) -> Step {
        self.observer.count(Counted::Escaped, 1);
        Step::Over(Outcome::Draw)
    }
}

pub(super) fn toss_coin(dice: &mut impl Dice) -> Side {
    if dice.chance(1, 2) { Hero } else { Enemy }
}
