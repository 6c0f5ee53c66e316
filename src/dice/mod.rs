//! Chance, as the rules see it: a small set of questions that any source of dice can answer.

mod expression;
mod script;
mod stream;
mod uniform;
mod weights;

pub(crate) use expression::{Expression, ExpressionError, Keep, Term};
pub use script::Script;
pub(crate) use stream::SeedSplitter;
pub use stream::Stream;
pub(crate) use weights::AliasTable;
pub use weights::{Weights, WeightsError};

use smallvec::SmallVec;

/// A source of rolls.
///
/// Rules ask for the coarsest roll that they need, because the exact solver follows every answer:
/// `sum(8, 6)` is 41 branches, where eight calls of `die(6)` are 1.7 million.
pub trait Dice {
    /// One die, from 1 to `sides`, which is at least 1.
    fn die(&mut self, sides: u32) -> u32;

    /// The total of `count` dice of `sides` sides.
    #[inline]
    fn sum(&mut self, count: u32, sides: u32) -> u32 {
        (0..count).map(|_| self.die(sides)).sum()
    }

    /// As [`sum`](Self::sum), where all that matters, but for the log, is whether the total reaches `target`.
    /// The solver then follows two answers: the lowest total, and `target`.
    #[inline]
    fn sum_against(&mut self, count: u32, sides: u32, _target: u32) -> u32 {
        self.sum(count, sides)
    }

    /// The total of the `kept` highest of `count` dice of `sides` sides.
    fn keep_highest(&mut self, count: u32, sides: u32, kept: u32) -> u32 {
        sorted_faces(self, count, sides).iter().rev().take(kept as usize).sum()
    }

    /// The total of the `kept` lowest of `count` dice of `sides` sides.
    fn keep_lowest(&mut self, count: u32, sides: u32, kept: u32) -> u32 {
        sorted_faces(self, count, sides).iter().take(kept as usize).sum()
    }

    /// True `favorable` times in `total`, which is at least 1.
    fn chance(&mut self, favorable: u64, total: u64) -> bool;

    /// An index into `weights`, each as likely as its weight.
    fn pick(&mut self, weights: &Weights) -> usize;

    /// Says what the rolls that follow are for, until it is called again or the step ends, in words that follow
    /// "Roll 2d6 for". Only dice that a person rolls call `text`.
    #[inline(always)]
    fn purpose(&mut self, _text: impl FnOnce() -> String) -> &mut Self
    where
        Self: Sized,
    {
        self
    }

    /// Whether every answer is followed in turn, as by the solver. Rules may then ask coarser questions in shorter
    /// steps, as long as the odds stay the same.
    #[doc(hidden)]
    #[inline]
    fn is_exhaustive(&self) -> bool {
        false
    }
}

fn sorted_faces(dice: &mut (impl Dice + ?Sized), count: u32, sides: u32) -> SmallVec<[u32; 8]> {
    let mut faces: SmallVec<_> = (0..count).map(|_| dice.die(sides)).collect();
    faces.sort_unstable();
    faces
}
