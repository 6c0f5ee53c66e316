//! Weighted picks in constant time: Walker's alias method, in whole numbers so that it is exact.

use super::stream::scale;

/// Whole-number weights, prepared once for [`Dice::pick`](super::Dice::pick).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    weights: Vec<u64>,
    total: u64,
    columns: Vec<Column>,
    /// 2^64 modulo the number of equally likely cells: the draws that must be thrown away.
    rejected: u64,
}

/// A column `total` cells high. Those under `own` pick its index, and the rest pick `alias`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Column {
    own: u64,
    alias: usize,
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

        let mut columns: Vec<_> =
            (weights.iter().enumerate()).map(|(alias, weight)| Column { own: weight * width, alias }).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) = (0..columns.len()).partition(|&index| columns[index].own < total);
        while let (Some(taker), Some(&giver)) = (short.pop(), tall.last()) {
            columns[taker].alias = giver;
            columns[giver].own -= total - columns[taker].own;
            if columns[giver].own < total {
                short.extend(tall.pop());
            }
        }
        let rejected = cells.wrapping_neg() % cells;
        Ok(Self { weights: weights.to_vec(), total, columns, rejected })
    }

    /// The chance of each index, in order.
    pub fn probabilities(&self) -> impl ExactSizeIterator<Item = f64> {
        (self.weights.iter()).map(|&weight| weight as f64 / self.total as f64)
    }

    /// The index that 64 random bits pick, or none if they must be drawn again.
    #[inline]
    pub(super) fn index_for(&self, bits: u64) -> Option<usize> {
        let (index, rest) = scale(bits, self.columns.len() as u64);
        let (height, rest) = scale(rest, self.total);
        let Column { own, alias } = self.columns[index as usize];
        let picked = std::hint::select_unpredictable(height < own, index as usize, alias);
        (rest >= self.rejected).then_some(picked)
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
            for (index, column) in weights.columns.iter().enumerate() {
                cells[index] += column.own;
                cells[column.alias] += weights.total - column.own;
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
