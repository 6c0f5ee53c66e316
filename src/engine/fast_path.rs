//! What a ruleset may provide to play its fights faster than its step does.

use std::ops::Range;

use super::{Faulted, Tally};

/// The fights that a fast path is given together.
pub(crate) const GROUP: u64 = 32;

/// Plays whole fights faster than their rules do, to exactly the tally that stepping them would give.
pub(crate) trait FastPath: Send + Sync {
    /// Which instructions and lanes it uses, for `bench`.
    fn describe(&self) -> String;

    /// The cap on rounds that it was made for.
    fn max_rounds(&self) -> u32;

    /// The fights in a block from which it is at full speed.
    fn full_block(&self) -> u64 {
        GROUP
    }

    /// Plays the fights at `indices`, whose ends are multiples of [`GROUP`].
    fn play(&self, seed: u64, indices: Range<u64>, tally: &mut Tally) -> Result<(), Faulted>;
}

/// A matchup's fast path, or the reason that it has none.
pub(crate) type FastPathChoice = Result<Box<dyn FastPath>, &'static str>;
