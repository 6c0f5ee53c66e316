//! A d20 and an attack's damage dice thrown together, as one draw from a table of every way that they can fall.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::d20::D20;
use super::damage::Pool;
use crate::dice::{Dice, Weights};

/// Larger pools are rolled die by die: their tables would crowd the cache, and be slow to build.
const MAX_PIPS: u32 = 48;
/// With no more cells than this, few 64-bit draws are rejected.
const MAX_CELLS: u64 = 1 << 58;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fall {
    pub natural: u32,
    /// The total of the damage dice, of which a critical hit rolls twice as many. It means nothing on a miss.
    pub rolled: i64,
}

#[derive(Debug)]
pub(super) struct Throw {
    weights: Weights,
    falls: Vec<Fall>,
}

impl Throw {
    fn new(pool: Pool, critical_from: u32) -> Option<Self> {
        if pool.count * pool.sides > MAX_PIPS {
            return None;
        }
        let (single, double) = (pool.ways()?, pool.doubled().ways()?);
        // Rolling half the dice leaves the other half free to fall in any way.
        let unrolled: u64 = single.iter().sum();
        let (mut weights, mut falls) = (Vec::new(), Vec::new());
        for natural in 1..=D20 {
            let (lowest, totals, times) = if natural >= critical_from {
                (pool.doubled().count, &double, 1)
            } else {
                (pool.count, &single, unrolled)
            };
            weights.extend(totals.iter().map(|ways| ways * times));
            falls.extend((i64::from(lowest)..).take(totals.len()).map(|rolled| Fall { natural, rolled }));
        }
        let cells = (unrolled * unrolled).saturating_mul(u64::from(D20) * falls.len() as u64);
        (cells <= MAX_CELLS).then_some(Self { weights: Weights::new(&weights).ok()?, falls })
    }

    #[inline]
    pub(super) fn falls(&self) -> &[Fall] {
        &self.falls
    }

    /// A place among its falls.
    #[inline]
    pub(super) fn pick(&self, dice: &mut impl Dice) -> usize {
        dice.pick(&self.weights)
    }
}

/// The tables of one fight, which attacks with the same dice share.
#[derive(Default)]
pub(super) struct Throws(FxHashMap<(Pool, u32), Option<Arc<Throw>>>);

impl Throws {
    pub(super) fn of(&mut self, pool: Pool, critical_from: u32) -> Option<Arc<Throw>> {
        self.0.entry((pool, critical_from)).or_insert_with(|| Throw::new(pool, critical_from).map(Arc::new)).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rulesets::dnd5e::damage::Part;

    /// The chance of `natural`, and the mean of the dice thrown with it.
    fn given(part: &Part, critical_from: u32, natural: u32) -> (f64, f64) {
        let throw = Throw::new(part.pool().unwrap(), critical_from).unwrap();
        let falls =
            || throw.falls.iter().zip(throw.weights.probabilities()).filter(|(fall, _)| fall.natural == natural);
        let chance: f64 = falls().map(|(_, chance)| chance).sum();
        (chance, falls().map(|(fall, chance)| fall.rolled as f64 * chance).sum::<f64>() / chance)
    }

    #[test]
    fn every_face_of_the_d20_is_as_likely_and_only_criticals_double_the_dice() {
        let plain = |dice: &str| Part::new(dice.parse().unwrap(), None);
        for (part, mean) in
            [(plain("2d8"), 9.0), (plain("2d6").with_rerolls(), 25.0 / 3.0), (plain("1d12").with_rerolls(), 22.0 / 3.0)]
        {
            for natural in 1..=20 {
                let (chance, rolled) = given(&part, 19, natural);
                let expected = if natural >= 19 { 2.0 * mean } else { mean };
                assert!((chance - 0.05).abs() < 1e-12 && (rolled - expected).abs() < 1e-9, "{part:?} on {natural}");
            }
        }
    }

    #[test]
    fn huge_dice_get_no_table() {
        for dice in ["1000d1000", "24d2", "12d4"] {
            assert!(Throw::new(Part::new(dice.parse().unwrap(), None).pool().unwrap(), 20).is_none(), "{dice}");
        }
    }
}
