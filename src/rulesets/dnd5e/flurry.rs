//! The shortcut for the commonest turn: nothing but straight attack rolls, each for one part of damage.
//!
//! What every throw of the dice does to each foe is worked out once, by the same functions as in the full rules. The
//! shortcut draws the same dice as they do, so a replay, which never takes it, shows the very fight that was counted.

use std::hint::cold_path;
use std::sync::Arc;

use super::creature::{Attack, Creature};
use super::event::Event;
use super::routine::Move;
use super::scene::{Flow, Scene};
use super::state::Scale;
use super::throw::{Fall, Throw};
use super::{Feature, Hand};
use crate::dice::Dice;
use crate::engine::Observer;

/// The most results that one fight works out. Creatures past it take every turn in full.
const MAX_RESULTS: usize = 1 << 20;

/// One attack of a plain turn.
#[derive(Clone, Debug)]
pub(super) struct Blow {
    attack: Arc<Attack>,
    throw: Arc<Throw>,
    /// For each table of foes in turn, the damage of each fall of the dice.
    damage: Arc<[u32]>,
    is_off_hand: bool,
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
        use Feature::{PackTactics, RecklessAttack, SneakAttack};
        if creature.regeneration.is_some() || creature.features.has_any([PackTactics, RecklessAttack, SneakAttack]) {
            return None;
        }
        let mut blows: Vec<Blow> = Vec::new();
        for step in creature.routine.iter() {
            let Move::Attack(attack) = step else { return None };
            let again = blows.last().filter(|last| Arc::ptr_eq(&last.attack, attack)).cloned();
            blows.push(again.or_else(|| self.blow(attack, foes))?);
        }
        Some(blows.into())
    }

    fn blow(&mut self, attack: &Arc<Attack>, foes: &[&Creature]) -> Option<Blow> {
        let throw = attack.throw.clone().filter(|_| attack.more_damage.is_empty() && attack.effect.is_none())?;
        self.room = self.room.checked_sub(foes.len() * throw.falls().len())?;
        let against = |foe: &&Creature| {
            let (need, reception) = (attack.need(foe.ac), foe.defenses.against(attack.damage.kind, attack.magical));
            throw.falls().iter().map(move |&Fall { natural, rolled }| {
                if natural >= need { reception.leaves(attack.damage.amount(rolled)) as u32 } else { 0 }
            })
        };
        let damage = foes.iter().flat_map(against).collect();
        Some(Blow { attack: Arc::clone(attack), damage, throw, is_off_hand: attack.hand == Hand::Off })
    }
}

impl<S: Scale, D: Dice, O: Observer<Event>> Scene<'_, S, D, O> {
    /// The turn of a conscious creature with no conditions. Nothing else in it could spend the bonus action.
    #[inline(always)]
    pub(super) fn take_plain_turn(&mut self, blows: &[Blow]) -> Flow {
        let mut dealt = 0;
        let flow = blows.iter().try_for_each(|blow| {
            if blow.is_off_hand {
                self.count_off_hand_attack();
            }
            let target = self.choose_target();
            let foe = &self.creatures[target];
            if !(foe.is_plain_target && self.vitals(target).conditions.is_empty()) {
                cold_path();
                return self.apart().attack(&blow.attack, target);
            }
            let fall = blow.throw.pick(self.dice);
            let table = if S::IS_DUEL { 0 } else { foe.table };
            self.wound(target, blow.damage[table * blow.throw.falls().len() + fall].into(), &mut dealt)
        });
        self.credit_damage(dealt);
        flow
    }
}
