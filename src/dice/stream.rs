//! Seeded dice. The mapping from random bits to rolls is ours, so no upgrade of `rand` can move a result.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::uniform::{is_fair, scale};
use super::{AliasTable, Dice, Weights};

/// The state of a 256-bit generator, as `from_seed` takes it.
#[inline]
fn seed_bytes(words: [u64; 4]) -> [u8; 32] {
    let mut bytes = [0; 32];
    for (chunk, word) in bytes.chunks_exact_mut(8).zip(words) {
        chunk.copy_from_slice(&word.to_le_bytes());
    }
    bytes
}

/// Turns a seed into any number of unrelated generators, in any order: SplitMix64, read by position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeedSplitter(u64);

impl SeedSplitter {
    const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

    pub(crate) fn new(seed: u64) -> Self {
        Self(Self(seed).word(0))
    }

    /// Another splitter, unrelated to this one and to its other branches.
    pub(crate) fn branch(self, branch: u64) -> Self {
        Self(Self(!self.0).word(branch))
    }

    #[inline]
    pub(crate) fn word(self, position: u64) -> u64 {
        let step = position.wrapping_add(1).wrapping_mul(Self::GOLDEN_GAMMA);
        let z = self.0.wrapping_add(step);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    #[inline]
    pub(crate) fn stream(self, number: u64) -> Stream {
        let first = number.wrapping_mul(4);
        let words = [self.word(first), self.word(first + 1), self.word(first + 2), self.word(first + 3)];
        Stream(Xoshiro256PlusPlus::from_seed(seed_bytes(words)))
    }
}

/// Exactly uniform dice from a xoshiro256++ generator.
///
/// ```
/// use oddsmith::{Dice, Stream};
///
/// let roll = Stream::new(42, 1).sum(2, 6);
/// assert!((2..=12).contains(&roll));
/// assert_eq!(roll, Stream::new(42, 1).sum(2, 6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    /// Stream `number` of `seed`. It depends on nothing else, and on no other stream.
    pub fn new(seed: u64, number: u64) -> Self {
        SeedSplitter::new(seed).stream(number)
    }

    #[inline]
    pub(crate) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline(always)]
    pub(crate) fn draw<T: Copy>(&mut self, table: &AliasTable<T>) -> T {
        loop {
            if let Some(picked) = table.pick(self.bits()) {
                return picked;
            }
            std::hint::cold_path();
        }
    }

    /// Uniform in `0..bound`, by Lemire's multiply and reject.
    #[inline]
    fn below(&mut self, bound: u64) -> u64 {
        loop {
            let (value, rest) = scale(self.bits(), bound);
            if is_fair(rest, bound) {
                return value;
            }
        }
    }
}

impl Dice for Stream {
    #[inline]
    fn die(&mut self, sides: u32) -> u32 {
        self.below(sides.into()) as u32 + 1
    }

    /// A few small dice share one draw: multiplying by each die's sides in turn is one multiplication by their product.
    #[inline]
    fn sum(&mut self, count: u32, sides: u32) -> u32 {
        const FEW: u32 = 8;
        const SMALL: u32 = 32;
        if count == 1 {
            return self.die(sides);
        } else if count > FEW || sides > SMALL {
            return (0..count).map(|_| self.die(sides)).sum();
        }
        loop {
            let (mut total, mut rest, mut bound) = (count, self.bits(), 1);
            for _ in 0..count {
                let (face, fraction) = scale(rest, sides.into());
                (total, rest, bound) = (total + face as u32, fraction, bound * u64::from(sides));
            }
            if is_fair(rest, bound) {
                return total;
            }
        }
    }

    #[inline]
    fn chance(&mut self, favorable: u64, total: u64) -> bool {
        self.below(total) < favorable
    }

    #[inline]
    fn pick(&mut self, weights: &Weights) -> usize {
        self.draw(&weights.table) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAWS: usize = 360_000;

    fn chi_squared(weights: &[u64], mut draw: impl FnMut() -> usize) -> f64 {
        let mut seen = vec![0.0; weights.len()];
        (0..DRAWS).for_each(|_| seen[draw()] += 1.0);
        let total = weights.iter().sum::<u64>() as f64;
        let term = |(&weight, seen): (&u64, f64)| {
            let expected = DRAWS as f64 * weight as f64 / total;
            (seen - expected).powi(2) / expected
        };
        weights.iter().zip(seen).map(term).sum()
    }

    #[test]
    fn the_seed_splitter_is_splitmix64() {
        // The reference implementation's first outputs for the seed 1234567.
        let words = [0, 1, 2].map(|position| SeedSplitter(1_234_567).word(position));
        let published = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!(words, published);
    }

    // The bounds below are the 99.9th percentiles of chi-squared with 19, 10 and 3 degrees of freedom.
    #[test]
    fn the_first_d20_of_successive_streams_is_uniform() {
        let mut streams = (0..).map(|number| Stream::new(1, number));
        let first_roll = || streams.next().unwrap().die(20) as usize - 1;
        assert!(chi_squared(&[1; 20], first_roll) < 43.82);
    }

    #[test]
    fn two_dice_sum_to_a_triangle() {
        let mut dice = Stream::new(2, 0);
        let triangle = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1];
        assert!(chi_squared(&triangle, || dice.sum(2, 6) as usize - 2) < 29.59);
    }

    #[test]
    fn picks_follow_their_weights() {
        let mut dice = Stream::new(3, 0);
        let shares = [386, 280, 254, 80];
        let weights = Weights::new(&shares).unwrap();
        assert!(chi_squared(&shares, || dice.pick(&weights)) < 16.27);
    }

    #[test]
    fn a_bound_near_the_word_size_has_no_bias() {
        // Without rejection, multiples of 3 below 3 × 2^62 would come up half of the time.
        let mut dice = Stream::new(4, 0);
        assert!(chi_squared(&[1; 3], || (dice.below(3 << 62) % 3) as usize) < 16.27);
    }
}
