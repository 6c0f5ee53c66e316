//! Doombringer, the Orb and the Healing Stone.

use super::context::StepContext;
use super::{Adventure, Event, EventKind, Orb};
use crate::dice::Dice;
use crate::engine::Observer;
use crate::engine::Side::{self, Hero};

/// The life points that each attack with Doombringer costs.
pub(crate) const DOOMBRINGER_COST: u32 = 10;
const HELD_ORB_MULTIPLIER: i64 = 2;
/// The 2d6 on which a thrown Orb kills a Demonspawn.
pub(crate) const ORB_KILLS_ON: u32 = 4;
pub(crate) const ORB_DAMAGE: u32 = 200;

impl Adventure {
    /// What the blows of `side` are multiplied by, after armor, in the bout against `enemy`.
    #[inline]
    pub(super) fn damage_multiplier(&self, side: Side, enemy: u8) -> i64 {
        let is_doubled =
            self.inventory.orb == Orb::Held && side == Hero && self.enemies[usize::from(enemy)].is_demonspawn;
        if is_doubled { HELD_ORB_MULTIPLIER } else { 1 }
    }
}

impl<D: Dice, O: Observer<Event>> StepContext<'_, D, O> {
    /// Whether the hero is still standing.
    #[inline]
    pub(super) fn pay_for_doombringer(&mut self) -> bool {
        let lp = self.now.lp[Hero as usize].saturating_sub(DOOMBRINGER_COST);
        *self.now.lp_mut(Hero) = lp;
        self.emit(|| EventKind::DoombringerCost { lp });
        lp > 0
    }

    #[inline]
    pub(super) fn heal_by_doombringer(&mut self, damage: i64) {
        let (healed, lp) = self.heal(damage);
        self.emit(|| EventKind::DoombringerHealing { healed, lp });
    }

    pub(super) fn use_stone(&mut self) {
        let roll = self.dice.purpose(|| "the Healing Stone".to_owned()).die(6);
        let (healed, lp) = self.heal(self.adventure.rules.stone_healing(roll).min(self.now.stone_charges).into());
        self.now.stone_charges -= healed;
        let charges = self.now.stone_charges;
        self.emit(|| EventKind::StoneUsed { roll, healed, lp, charges });
    }

    /// Heals the hero up to the maximum, and gives the points gained and the new total.
    #[inline]
    fn heal(&mut self, amount: i64) -> (u32, u32) {
        let max_lp = self.bout[Hero].max_lp;
        let lp = self.now.lp_mut(Hero);
        let healed = amount.min(max_lp.saturating_sub(*lp).into()) as u32;
        *lp += healed;
        (healed, *lp)
    }
}
