//! Where the fights of a run get their dice.

use super::{Observer, Rules, Step};
use crate::dice::{SeedSplitter, Stream};

/// Hands each fight of a run its dice, which depend on the seed and the fight's index alone.
pub(crate) trait DiceSource<R: Rules>: 'static {
    fn new(seed: u64) -> Self;

    /// Where the fights of a run start. It may be past what is the same in all of them and counts nothing.
    fn start(rules: &R) -> R::State {
        rules.start()
    }

    /// Turns to the fight at `index`, from 0.
    fn begin(&mut self, index: u64);

    /// Has `rules` take a step, or several within one round, with the fight's dice.
    fn step(&mut self, rules: &R, state: &mut R::State, observer: &mut impl Observer<R::Event>) -> Step;
}

/// The usual source: one stream to a fight.
pub(super) struct OwnStreams {
    seeds: SeedSplitter,
    stream: Stream,
}

impl<R: Rules> DiceSource<R> for OwnStreams {
    fn new(seed: u64) -> Self {
        let seeds = SeedSplitter::new(seed);
        Self { seeds, stream: seeds.stream(0) }
    }

    #[inline]
    fn begin(&mut self, index: u64) {
        self.stream = self.seeds.stream(index);
    }

    #[inline(always)]
    fn step(&mut self, rules: &R, state: &mut R::State, observer: &mut impl Observer<R::Event>) -> Step {
        rules.step(state, &mut self.stream, observer)
    }
}
