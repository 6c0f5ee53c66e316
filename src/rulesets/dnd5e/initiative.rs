//! The order of the turns.

use super::creature::Creature;
use super::d20::D20;
use crate::dice::Dice;

/// While the order is sorted, a creature's place in the cast is in the low bits, under its score.
const PLACE_BITS: u32 = 9;
/// Keeps every score above 0.
const SCORE_OFFSET: i64 = 1 << 20;

/// Fills `order`, which is all zeros, with the places of `creatures`. `on_roll` is shown each one's d20.
#[inline(always)]
pub(super) fn roll(creatures: &[Creature], order: &mut [u32], dice: &mut impl Dice, mut on_roll: impl FnMut(u32)) {
    for (who, creature) in creatures.iter().enumerate() {
        let natural = dice.die(D20);
        on_roll(natural);
        let score = (i64::from(natural) + creature.initiative + SCORE_OFFSET) as u32;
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
