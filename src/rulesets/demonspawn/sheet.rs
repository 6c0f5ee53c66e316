//! The layout of the 2d6 that a run's fights roll, which the scalar engine and the vector kernel both read.
//!
//! Fights sit in groups of 32. A group has a *page* for each stretch of a fight in which all its members
//! do the same thing, and a page is an endless list of *lines*. A line holds two random bytes for each
//! fight, the hero's and the enemy's. Of the 256 bytes, 252 (7 × 36) are rolls of 2d6, and a fight skips
//! a line in which either of its bytes is blank. So a fight's dice depend on the seed and its number alone.

use crate::dice::{SeedWords, Spring};
use crate::engine::GROUP;

pub(super) const LANES: usize = GROUP as usize;
/// A page is four xoshiro256++ generators, each of which gives the bytes of eight fights.
pub(super) const GENERATORS: usize = LANES / 8;
/// The highest byte that is a roll. Bytes are read as signed, which is how vectors compare them.
pub(super) const LAST_ROLL: i8 = 123;

/// The roll of each byte, or 0. Rolls rise with signed bytes, seven bytes to each way of rolling them.
pub(super) const ROLLS: [u8; 256] = {
    let mut rolls = [0; 256];
    let (mut roll, mut byte) = (2_u8, i8::MIN);
    while roll <= 12 {
        let end = byte + 7 * (6 - roll.abs_diff(7)) as i8;
        while byte < end {
            rolls[byte as u8 as usize] = roll;
            byte += 1;
        }
        roll += 1;
    }
    assert!(byte == LAST_ROLL + 1);
    rolls
};

/// What a page is rolled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A line for each attempt.
    Initiative,
    /// A line for each round.
    Blows,
    /// The hero's roll of the first line.
    DeathSave,
}

/// One of a group's pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Page(pub u32);

impl Page {
    /// Distinct for up to 256 enemies and 2^22 saves against each.
    #[inline(always)]
    pub(super) fn new(enemy: u8, saves_used: u32, purpose: Purpose) -> Self {
        Self(saves_used << 10 | u32::from(enemy) << 2 | purpose as u32)
    }

    /// What sets this page's generators apart from the group's other pages.
    #[inline(always)]
    pub(super) fn salt(self) -> u32 {
        stir((self.0 + 1).wrapping_mul(0x9e37_79b9))
    }
}

/// The multipliers and shifts of Chris Wellons's `lowbias32`, a bijection with full avalanche.
pub(super) const STIR_MULTIPLIERS: [u32; 2] = [0x7feb_352d, 0x846c_a68b];
pub(super) const STIR_SHIFTS: [u32; 3] = [16, 15, 16];

#[inline(always)]
fn stir(x: u32) -> u32 {
    let x = (x ^ x >> STIR_SHIFTS[0]).wrapping_mul(STIR_MULTIPLIERS[0]);
    let x = (x ^ x >> STIR_SHIFTS[1]).wrapping_mul(STIR_MULTIPLIERS[1]);
    x ^ x >> STIR_SHIFTS[2]
}

/// The 1,024 random bits that all of a group's pages are seeded from, by word and then by generator.
#[derive(Clone, Copy, Debug)]
pub(super) struct GroupKey(pub [[u64; GENERATORS]; 4]);

impl GroupKey {
    #[inline(always)]
    pub(super) fn new(sheets: Spring, group: u64) -> Self {
        let first = group.wrapping_mul(4 * GENERATORS as u64);
        Self(std::array::from_fn(|word| {
            std::array::from_fn(|generator| sheets.word(first + (word * GENERATORS + generator) as u64))
        }))
    }

    /// The state of one of a page's generators: each 32-bit half of the key, salted and stirred.
    pub(super) fn seed_words(&self, page: Page, generator: usize) -> SeedWords {
        let half = |bits: u64| u64::from(stir(bits as u32 ^ page.salt()));
        self.0.map(|word| half(word[generator]) | half(word[generator] >> 32) << 32)
    }
}

/// The two sources of a run's dice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Springs {
    pub sheets: Spring,
    /// Each fight's own stream, for the rolls that no page has.
    pub streams: Spring,
}

impl Springs {
    pub(super) fn new(seed: u64) -> Self {
        let streams = Spring::new(seed);
        Self { sheets: streams.branch(0), streams }
    }
}
