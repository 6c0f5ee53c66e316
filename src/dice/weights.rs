//! Weighted picks in constant time: Walker's alias method, in whole numbers so that it is exact.

use super::uniform::scale;

/// Whole-number weights, prepared once for [`Dice::pick`](super::Dice::pick).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    weights: Vec<u64>,
    total: u64,
    pub(super) table: AliasTable<u32>,
}

/// What a draw picks: one of the columns, all as likely, and then a height in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AliasTable<T> {
    columns: Box<[Column<T>]>,
    /// Those that are equally likely, in all columns.
    cells: u64,
    /// 2^64 modulo the cells: the draws that must be thrown away.
    rejected: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Column<T> {
    /// The height at which `own` gives way to `alias`, as a fraction of 2^64.
    split: u64,
    own: T,
    alias: T,
}

/// Why [`Weights`] could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// There is nothing to pick.
    #[error("at least one weight must be above 0")]
    Empty,
    /// The weights cannot be drawn from with one 64-bit word.
    #[error("the total weight times the number of weights must be under 2^64")]
    TooLarge,
}

impl Weights {
    /// Prepares `weights`, some of which may be 0.
    ///
    /// # Errors
    /// If all are 0, or their total times their number overflows 64 bits.
    pub fn new(weights: &[u64]) -> Result<Self, WeightsError> {
        let width = weights.len() as u64;
        let total =
            (weights.iter()).try_fold(0_u64, |sum, &weight| sum.checked_add(weight)).ok_or(WeightsError::TooLarge)?;
        let cells = total.checked_mul(width).ok_or(WeightsError::TooLarge)?;
        if cells == 0 {
            return Err(WeightsError::Empty);
        }

        let columns = (0..).zip(fill_columns(weights, total)).map(|(own, (height, alias))| {
            // A full column is its own alias.
            let split = (u128::from(height) << u64::BITS).div_ceil(total.into()).try_into().unwrap_or(u64::MAX);
            Column { split, own, alias: alias as u32 }
        });
        let table = AliasTable { columns: columns.collect(), cells, rejected: cells.wrapping_neg() % cells };
        Ok(Self { weights: weights.to_vec(), total, table })
    }

    /// The chance of each index, in order.
    pub fn probabilities(&self) -> impl ExactSizeIterator<Item = f64> {
        (self.weights.iter()).map(|&weight| weight as f64 / self.total as f64)
    }

    /// A table from which the same draw gives the `value` of the index that it would pick here.
    pub(crate) fn mapped<T>(&self, value: impl Fn(usize) -> T) -> AliasTable<T> {
        let AliasTable { ref columns, cells, rejected } = self.table;
        let mapped =
            |it: &Column<u32>| Column { split: it.split, own: value(it.own as usize), alias: value(it.alias as usize) };
        AliasTable { columns: columns.iter().map(mapped).collect(), cells, rejected }
    }
}

/// For each index, how many of the `total` cells of its column are its own, and the index that has the rest.
fn fill_columns(weights: &[u64], total: u64) -> Vec<(u64, usize)> {
    let mut columns: Vec<_> = weights.iter().map(|weight| weight * weights.len() as u64).zip(0..).collect();
    let (mut short, mut tall): (Vec<_>, Vec<_>) = (0..columns.len()).partition(|&index| columns[index].0 < total);
    while let (Some(taker), Some(&giver)) = (short.pop(), tall.last()) {
        columns[taker].1 = giver;
        columns[giver].0 -= total - columns[taker].0;
        if columns[giver].0 < total {
            short.extend(tall.pop());
        }
    }
    columns
}

impl<T: Copy> AliasTable<T> {
    /// What 64 random bits pick, or none if they must be drawn again.
    #[inline(always)]
    pub(super) fn pick(&self, bits: u64) -> Option<T> {
        let (index, height) = scale(bits, self.columns.len() as u64);
        let Column { split, own, alias } = self.columns[index as usize];
        let picked = std::hint::select_unpredictable(height < split, own, alias);
        (bits.wrapping_mul(self.cells) >= self.rejected).then_some(picked)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn each_index_owns_exactly_its_share_of_the_cells(
            shares in prop::collection::vec(0..1000_u64, 1..20),
        ) {
            prop_assume!(shares.iter().any(|&share| share > 0));
            let weights = Weights::new(&shares).unwrap();
            let mut cells = vec![0; shares.len()];
            for column in &weights.table.columns {
                let height = |fraction| scale(fraction, weights.total).0;
                let own = column.split.checked_sub(1).map_or(0, |last| height(last) + 1);
                prop_assert!(column.own == column.alias || height(column.split) == own, "a split within a cell");
                cells[column.own as usize] += own;
                cells[column.alias as usize] += weights.total - own;
            }
            let expected: Vec<_> = shares.iter().map(|share| share * shares.len() as u64).collect();
            prop_assert_eq!(cells, expected);
        }
    }

    #[test]
    fn impossible_weights_are_refused() {
        assert_eq!(Weights::new(&[]), Err(WeightsError::Empty));
        assert_eq!(Weights::new(&[0, 0]), Err(WeightsError::Empty));
        assert_eq!(Weights::new(&[1 << 63, 1]), Err(WeightsError::TooLarge));
    }
}
