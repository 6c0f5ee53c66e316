//! Dice that are a function of the seed, the fight and the number of the draw, so that a fight can sit in any lane.
//!
//! All of it is 32-bit arithmetic, which has a vector form on every CPU.

use crate::compiler::ir::{Names, Registers, Roll, parse_dice};
use crate::dice::{Dice, SeedSplitter, Weights};

/// What the counter grows by with each draw: 2^32 over the golden ratio.
pub(super) const STRIDE: u32 = 0x9e37_79b9;

/// Small dice keep this many bits of a draw, which leaves room for a face above them in a 32-bit product.
const FRACTION_BITS: u32 = 27;
pub(super) const SMALL: u32 = 1 << (32 - FRACTION_BITS);

/// The most outcomes of small dice that one draw decides. Fewer than one draw in 2,000 is then thrown away.
const MOST_OUTCOMES: u32 = 1 << 16;

/// A float's chance is taken out of this many.
const FINEST: u64 = 1 << 60;

/// The multipliers and shifts are those of Chris Wellons's `triple32`. The key enters after its first round.
#[inline(always)]
pub(super) fn mix(counter: u32, key: u32) -> u32 {
    let x = (counter ^ (counter >> 17)).wrapping_mul(0xed5a_d4bb) ^ key;
    let x = (x ^ (x >> 11)).wrapping_mul(0xac4c_1b51);
    let x = (x ^ (x >> 15)).wrapping_mul(0x3184_8bab);
    x ^ (x >> 14)
}

/// Reads `bits` as a fraction, and multiplies it by `sides` for each of `count` dice. Gives the total of the whole
/// parts, and the fraction that is left. Dice that are not small come one to a draw.
#[inline(always)]
pub(super) fn pips(bits: u32, count: u32, sides: u32, is_small: bool) -> (u32, u32) {
    if !is_small {
        return (((u64::from(bits) * u64::from(sides)) >> 32) as u32, bits.wrapping_mul(sides));
    }
    let (mut total, mut rest) = (0, bits >> (32 - FRACTION_BITS));
    for _ in 0..count {
        let product = rest.wrapping_mul(sides);
        (total, rest) = (total + (product >> FRACTION_BITS), product % (1 << FRACTION_BITS));
    }
    (total, rest)
}

/// The least fraction that a fair draw leaves. It is less than the number of outcomes.
#[inline]
pub(super) fn fair_from(count: u32, sides: u32) -> u32 {
    if sides <= SMALL { (1 << FRACTION_BITS) % sides.pow(count) } else { sides.wrapping_neg() % sides }
}

/// How many dice of `sides` sides share a draw.
#[inline]
pub(super) fn dice_per_draw(sides: u32) -> u32 {
    if (2..=SMALL).contains(&sides) { MOST_OUTCOMES.ilog(sides) } else { 1 }
}

/// The dice of one fight. They are exactly uniform, by Lemire's multiply and reject.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FightDice {
    pub(super) counter: u32,
    pub(super) key: u32,
}

impl FightDice {
    /// Those of the fight at `index`, from 0.
    #[inline]
    pub(crate) fn new(seeds: SeedSplitter, index: u64) -> Self {
        let word = seeds.word(index);
        Self { counter: word as u32, key: (word >> 32) as u32 }
    }

    #[inline(always)]
    fn bits(&mut self) -> u32 {
        self.counter = self.counter.wrapping_add(STRIDE);
        mix(self.counter, self.key)
    }

    /// The total of as many dice as share a draw, each counted from 0.
    #[inline]
    pub(super) fn pips(&mut self, count: u32, sides: u32) -> u32 {
        loop {
            let (total, rest) = pips(self.bits(), count, sides, sides <= SMALL);
            if rest >= MOST_OUTCOMES.max(sides) || rest >= fair_from(count, sides) {
                return total;
            }
        }
    }

    /// True with a chance of `favorable` in 2^60. The first draw nearly always settles it.
    fn fine_chance(&mut self, favorable: u64) -> bool {
        let (high, low) = ((favorable >> 28) as u32, (favorable << 4) as u32);
        match self.bits() {
            bits if bits == high => self.bits() < low,
            bits => bits < high,
        }
    }
}

impl Dice for FightDice {
    #[inline]
    fn die(&mut self, sides: u32) -> u32 {
        1 + self.pips(1, sides)
    }

    #[inline]
    fn sum(&mut self, count: u32, sides: u32) -> u32 {
        // Most sums take one draw, and are spared a logarithm.
        let batch = if count <= 3 && (2..=SMALL).contains(&sides) { count } else { dice_per_draw(sides) };
        let (mut total, mut left) = (count, count);
        while left > 0 {
            total += self.pips(left.min(batch), sides);
            left -= left.min(batch);
        }
        total
    }

    #[inline]
    fn chance(&mut self, favorable: u64, total: u64) -> bool {
        match u32::try_from(total) {
            Ok(total) => u64::from(self.pips(1, total)) < favorable,
            Err(_) => {
                self.fine_chance((u128::from(favorable.min(total - 1)) * u128::from(FINEST) / u128::from(total)) as u64)
            }
        }
    }

    fn pick(&mut self, _: &Weights) -> usize {
        unreachable!("a rules file makes no weighted picks")
    }
}

/// A chance as favorable ways in a total. It is certain if they are 0 or all.
#[inline]
pub(super) fn ways_of_ratio(favorable: i32, total: i32) -> (u64, u64) {
    let (favorable, total) = (i64::from(favorable) * i64::from(total.signum()), i64::from(total).abs());
    (favorable.clamp(0, total) as u64, total as u64)
}

/// Likewise. A whole percentage stays one, which a person can roll.
#[inline]
pub(super) fn ways_of_share(share: f64) -> (u64, u64) {
    let percent = (share * 100.0).round_ties_even();
    match share {
        _ if percent / 100.0 == share => (percent.clamp(0.0, 100.0) as u64, 100),
        _ => (((share * FINEST as f64).ceil() as u64).min(FINEST), FINEST),
    }
}

/// What a roll comes to in one fight.
pub(super) enum ResolvedRoll<'r> {
    Certain(i32),
    Dice(std::borrow::Cow<'r, crate::dice::Expression>),
    Die(u32),
    Chance(u64, u64),
}

impl<'r> ResolvedRoll<'r> {
    #[inline]
    pub(super) fn of(roll: &'r Roll, registers: &impl Registers, names: &Names) -> Self {
        let chance = |(favorable, total)| match favorable {
            0 => Self::Certain(0),
            _ if favorable == total => Self::Certain(1),
            _ => Self::Chance(favorable, total),
        };
        match roll {
            Roll::Dice(dice) => Self::Dice(std::borrow::Cow::Borrowed(dice)),
            Roll::Written(text) => Self::Dice(std::borrow::Cow::Owned(
                parse_dice(text.read(registers, names).as_str()).unwrap_or_default(),
            )),
            Roll::Die { sides } => match registers.whole(*sides) {
                ..=1 => Self::Certain(1),
                sides => Self::Die(sides as u32),
            },
            Roll::Chance { favorable, total } => {
                chance(ways_of_ratio(registers.whole(*favorable), registers.whole(*total)))
            }
            Roll::Share(share) => chance(ways_of_share(registers.float(*share))),
        }
    }

    #[inline]
    pub(super) fn roll(&self, dice: &mut impl Dice) -> i32 {
        match *self {
            Self::Certain(result) => result,
            Self::Dice(ref expression) => expression.roll(dice) as i32,
            Self::Die(sides) => dice.die(sides) as i32,
            Self::Chance(favorable, total) => dice.chance(favorable, total).into(),
        }
    }
}
