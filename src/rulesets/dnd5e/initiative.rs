//! The order of the turns.

use super::d20::{Roll, RollMode};
use crate::dice::Dice;

/// While the order is sorted, a creature's place in the cast is in the low bits, under its score.
const PLACE_BITS: u32 = 9;
/// Keeps every score above 0.
const SCORE_OFFSET: i64 = 1 << 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Initiative {
    pub bonus: i64,
    pub mode: RollMode,
}

impl Initiative {
    /// By the rules of 2024.
    pub(super) fn when_surprised(self) -> Self {
        Self { mode: RollMode::of(self.mode == RollMode::Advantage, true), ..self }
    }
}

/// Fills `order`, which is all zeros, with the places of those who roll. `on_roll` is shown each one's d20.
#[inline(always)]
pub(super) fn roll(
    rollers: impl Iterator<Item = Initiative>,
    order: &mut [u32],
    dice: &mut impl Dice,
    mut on_roll: impl FnMut(Roll),
) {
    for (who, Initiative { bonus, mode }) in rollers.enumerate() {
        let roll = mode.roll_any_face(dice);
        on_roll(roll);
        let score = (i64::from(roll.natural) + bonus + SCORE_OFFSET) as u32;
        // An insertion sort with no branch to mispredict.
        let mut entry = score << PLACE_BITS | who as u32;
        for earlier in &mut order[..=who] {
            (*earlier, entry) = (entry.max(*earlier), entry.min(*earlier));
        }
    }
    // An inside-out Fisher–Yates shuffle of each run of equal scores.
    let mut tied = 1;
    for place in 1..order.len() {
        tied = if order[place] >> PLACE_BITS == order[place - 1] >> PLACE_BITS { tied + 1 } else { 1 };
        if tied > 1 {
            order.swap(place, place + 1 - dice.die(tied) as usize);
        }
    }
    order.iter_mut().for_each(|entry| *entry &= (1 << PLACE_BITS) - 1);
}
