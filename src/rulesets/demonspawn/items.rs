//! Doombringer, the Orb and the Healing Stone.

use super::turn::Scene;
use super::{Adventure, Event, Happening, Orb};
use crate::dice::Dice;
use crate::engine::Side::{self, Enemy, Hero};
use crate::engine::{Observer, Step};

/// The life points that each attack with Doombringer costs.
pub(crate) const BLOOD_PRICE: u32 = 10;
const HELD_ORB_MULTIPLIER: i64 = 2;
/// The 2d6 on which a thrown Orb kills a Demonspawn.
pub(crate) const ORB_KILLS_ON: u32 = 4;
pub(crate) const ORB_DAMAGE: u32 = 200;
pub(crate) const STONE_LP_PER_PIP: u32 = 10;

impl Adventure {
    /// What the blows of `side` are multiplied by, after armor, in the bout against `enemy`.
    #[inline]
    pub(super) fn damage_multiplier(&self, side: Side, enemy: u8) -> i64 {
        let is_doubled = self.pack.orb == Orb::Held && side == Hero && self.enemies[usize::from(enemy)].is_demonspawn;
        if is_doubled { HELD_ORB_MULTIPLIER } else { 1 }
    }
}

impl<D: Dice, O: Observer<Event>> Scene<'_, D, O> {
    /// Whether the hero is still standing.
    #[inline]
    pub(super) fn pay_blood_price(&mut self) -> bool {
        let lp = self.now.lp[Hero as usize].saturating_sub(BLOOD_PRICE);
        *self.now.lp_mut(Hero) = lp;
        self.tell(|| Happening::BloodPrice { lp });
        lp > 0
    }

    #[inline]
    pub(super) fn slake_soul_thirst(&mut self, damage: i64) {
        let (healed, lp) = self.heal(damage);
        self.tell(|| Happening::SoulThirst { healed, lp });
    }

    pub(super) fn throw_orb(&mut self) -> Step {
        self.now.carries_orb = false;
        let roll = self.adventure.enemies[usize::from(self.now.enemy)].is_demonspawn.then(|| self.roll());
        let damage = match roll {
            Some(ORB_KILLS_ON..) => self.now.lp[Enemy as usize],
            Some(_) => ORB_DAMAGE,
            None => 0,
        };
        self.wound(Enemy, damage.into());
        let lp = self.now.lp[Enemy as usize];
        self.tell(|| Happening::OrbThrown { roll, lp });
        self.end_turn(Hero)
    }

    pub(super) fn use_stone(&mut self) {
        let roll = self.dice.die(6);
        let (healed, lp) = self.heal((roll * STONE_LP_PER_PIP).min(self.now.stone_charges).into());
        self.now.stone_charges -= healed;
        let charges = self.now.stone_charges;
        self.tell(|| Happening::StoneUsed { roll, healed, lp, charges });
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
