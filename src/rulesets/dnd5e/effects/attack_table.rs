//! A d20 and an attack's damage dice as one draw, from a table of every way that they can fall.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::damage::{LikeDice, Part};
use crate::dice::{AliasTable, Dice, Stream, Weights};
use crate::rulesets::dnd5e::d20::D20;

/// More dice are rolled one by one: their tables would crowd the cache, and be slow to build.
const MAX_PIPS: u32 = 48;
/// With no more cells than this, few 64-bit draws are rejected.
const MAX_CELLS: u64 = 1 << 58;

#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackRoll {
    natural: u8,
    /// The total of the damage dice, which a natural 20 rolls twice. It means nothing on a miss.
    pub rolled: u8,
}

impl AttackRoll {
    #[inline]
    pub(crate) fn natural(self) -> u32 {
        self.natural.into()
    }

    /// The total of the dice of `part` on a hit. A critical hit on less than a 20 has yet to roll them again.
    #[inline]
    pub(crate) fn total(self, part: &Part, critical: bool, dice: &mut impl Dice) -> i64 {
        i64::from(self.rolled) + if critical && self.natural() < D20 { part.roll(false, dice) } else { 0 }
    }
}

#[derive(Debug)]
pub(crate) struct AttackTable {
    weights: Weights,
    rolls: Vec<AttackRoll>,
    /// From the same draw, the roll that `weights` would pick.
    drawn: AliasTable<AttackRoll>,
}

impl AttackTable {
    fn new(dice: LikeDice) -> Option<Self> {
        if dice.count * dice.sides > MAX_PIPS {
            return None;
        }
        let (single, double) = (dice.ways()?, dice.doubled().ways()?);
        // Rolling half the dice leaves the other half free to fall in any way.
        let unrolled: u64 = single.iter().sum();
        let (mut weights, mut rolls) = (Vec::new(), Vec::new());
        for natural in 1..=D20 {
            let (lowest, totals, times) =
                if natural == D20 { (dice.doubled().count, &double, 1) } else { (dice.count, &single, unrolled) };
            weights.extend(totals.iter().map(|ways| ways * times));
            rolls.extend(
                (lowest as u8..).take(totals.len()).map(|rolled| AttackRoll { natural: natural as u8, rolled }),
            );
        }
        let cells = (unrolled * unrolled).saturating_mul(u64::from(D20) * rolls.len() as u64);
        let weights = Weights::new(&weights).ok().filter(|_| cells <= MAX_CELLS)?;
        Some(Self { drawn: weights.mapped(|place| rolls[place]), weights, rolls })
    }

    #[inline]
    pub(crate) fn rolls(&self) -> &[AttackRoll] {
        &self.rolls
    }

    pub(crate) const fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The roll at the place that [`pick`](Self::pick) would give.
    #[inline(always)]
    pub(crate) fn draw(&self, dice: &mut Stream) -> AttackRoll {
        dice.draw(&self.drawn)
    }

    /// A place among its rolls.
    #[inline]
    pub(crate) fn pick(&self, dice: &mut (impl Dice + ?Sized)) -> usize {
        dice.pick(&self.weights)
    }
}

/// The tables of one fight, which attacks with the same dice share.
#[derive(Default)]
pub(crate) struct AttackTables(FxHashMap<LikeDice, Option<Arc<AttackTable>>>);

impl AttackTables {
    pub(crate) fn of(&mut self, part: &Part) -> Option<Arc<AttackTable>> {
        let dice = part.alike()?;
        self.0.entry(dice).or_insert_with(|| AttackTable::new(dice).map(Arc::new)).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(dice: &str) -> Part {
        Part::new(dice.parse().unwrap(), None)
    }

    /// The chance of `natural`, and the mean of the dice drawn with it.
    fn given(part: &Part, natural: u32) -> (f64, f64) {
        let table = AttackTables::default().of(part).unwrap();
        let rolls =
            || table.rolls.iter().zip(table.weights.probabilities()).filter(|(roll, _)| roll.natural() == natural);
        let chance: f64 = rolls().map(|(_, chance)| chance).sum();
        (chance, rolls().map(|(roll, chance)| f64::from(roll.rolled) * chance).sum::<f64>() / chance)
    }

    #[test]
    fn every_face_of_the_d20_is_as_likely_and_only_a_20_doubles_the_dice() {
        for (part, mean) in [
            (plain("2d8"), 9.0),
            (plain("2d6").with_great_weapon_fighting(Default::default()), 25.0 / 3.0),
            (plain("1d12").with_great_weapon_fighting(Default::default()), 22.0 / 3.0),
        ] {
            assert!((f64::from(part.mean()) - mean).abs() < 1e-5);
            for natural in 1..=20 {
                let (chance, rolled) = given(&part, natural);
                let expected = if natural == 20 { 2.0 * mean } else { mean };
                assert!((chance - 0.05).abs() < 1e-12 && (rolled - expected).abs() < 1e-9, "{part:?} on {natural}");
            }
        }
    }

    #[test]
    fn huge_dice_get_no_table() {
        for dice in ["1000d1000", "24d2", "12d4"] {
            assert!(AttackTables::default().of(&plain(dice)).is_none(), "{dice}");
        }
    }
}
