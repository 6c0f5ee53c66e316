//! The shortcut for the commonest turn, which is nothing but attacks.
//!
//! For a straight roll with one part of damage, what every fall of the dice does to each foe is worked out once, by the
//! same functions as in the full rules. The shortcut draws the same dice as they do, so a replay, which never takes it,
//! shows the very fight that was counted.

use std::hint::cold_path;
use std::sync::Arc;

use super::Feature;
use super::creature::{Attack, Creature};
use super::event::Event;
use super::metrics::{Counted, off_hand_attacks};
use super::routine::Move;
use super::scene::{Flow, Scene};
use super::state::{Progress, Scale};
use super::throw::{Fall, Throw};
use crate::dice::Dice;
use crate::engine::Observer;

/// The most results that one fight works out. Attacks past it are played in full.
const MAX_RESULTS: usize = 1 << 20;

/// One attack of a plain turn.
#[derive(Clone, Debug)]
pub(super) struct Blow {
    pub attack: Arc<Attack>,
    /// None if the attack needs the full rules.
    pub results: Option<Results>,
    /// What it adds to that metric.
    pub off_hand_attacks: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Results {
    pub throw: Arc<Throw>,
    /// For each table of foes in turn, the damage of each fall of the dice.
    damage: Arc<[u32]>,
}

impl Results {
    /// The damage of one attack on a foe of table number `foes`, which is 0 for a miss.
    #[inline(always)]
    pub(super) fn draw(&self, foes: usize, dice: &mut impl Dice) -> u64 {
        self.damage(foes, self.throw.pick(dice))
    }

    #[inline(always)]
    pub(super) fn damage(&self, foes: usize, fall: usize) -> u64 {
        self.damage[foes * self.throw.falls().len() + fall].into()
    }
}

/// Works out plain turns, for as long as its room lasts.
pub(super) struct Planner {
    room: usize,
}

impl Planner {
    pub(super) const fn new() -> Self {
        Self { room: MAX_RESULTS }
    }

    /// The turn of `creature`, if it is plain. `foes` has one creature of each of the other side's tables.
    pub(super) fn flurry(&mut self, creature: &Creature, foes: &[&Creature]) -> Option<Arc<[Blow]>> {
        if creature.regeneration.is_some() || creature.features.has(Feature::RecklessAttack) {
            return None;
        }
        let is_situational = creature.has_changing_rolls() || creature.features.has(Feature::SneakAttack);
        let mut blows: Vec<Blow> = Vec::new();
        for step in creature.routine.iter() {
            let Move::Attack(attack) = step else { return None };
            let again = blows.last().filter(|last| Arc::ptr_eq(&last.attack, attack)).cloned();
            blows.push(again.unwrap_or_else(|| Blow {
                attack: Arc::clone(attack),
                results: if is_situational { None } else { self.results(attack, foes) },
                off_hand_attacks: off_hand_attacks(attack.hand, creature.side),
            }));
        }
        Some(blows.into())
    }

    pub(super) fn results(&mut self, attack: &Attack, foes: &[&Creature]) -> Option<Results> {
        let throw = attack.throw.clone().filter(|_| attack.more_damage.is_empty() && attack.effect.is_none())?;
        self.room = self.room.checked_sub(foes.len() * throw.falls().len())?;
        let against = |foe: &&Creature| {
            let (need, reception) = (attack.need(foe.ac), foe.defenses.against(attack.damage.kind, attack.magical));
            throw.falls().iter().map(move |&Fall { natural, rolled }| {
                if natural >= need { reception.leaves(attack.damage.amount(rolled)) as u32 } else { 0 }
            })
        };
        let damage = foes.iter().flat_map(against).collect();
        Some(Results { throw, damage })
    }
}

impl<S: Scale, D: Dice, O: Observer<Event>> Scene<'_, S, D, O> {
    /// The turn of a conscious creature with no conditions. Nothing else in it could spend the bonus action.
    #[inline(always)]
    pub(super) fn take_plain_turn(&mut self, blows: &[Blow]) -> Flow {
        let mut dealt = 0;
        let flow = blows.iter().try_for_each(|blow| {
            if blow.off_hand_attacks > 0 {
                self.observer.count(Counted::OffHandAttacks, blow.off_hand_attacks);
            }
            let target = self.choose_target();
            let foe = &self.creatures[target];
            match &blow.results {
                Some(results) if foe.is_plain_target && self.vitals(target).conditions.is_empty() => {
                    let damage = results.draw(foe.table, self.dice);
                    self.wound(target, damage, &mut dealt)
                }
                _ => {
                    cold_path();
                    self.apart().attack(&blow.attack, target)
                }
            }
        });
        self.credit_damage(dealt);
        self.state.progress = Progress::default();
        flow
    }
}
