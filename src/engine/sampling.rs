//! What a run is to simulate: how many fights, from which seed, and on which kernel.

use super::{Estimate, Z_95};

pub(crate) const MAX_FIGHTS: u64 = 10_000_000_000_000;

/// Which code plays the fights. Both give the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Kernel {
    /// The fast path where the matchup has one.
    #[default]
    Auto,
    /// The ruleset's own step, one fight at a time.
    Scalar,
}

/// How many fights to play: always at least 1, and at most 10^13.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SampleSize {
    /// This many.
    Fights(u64),
    /// Enough for the win interval's half-width to be at most this, tested at fixed counts from 10,000.
    Precision(f64),
}

impl SampleSize {
    pub(crate) fn precision(precision: f64) -> Result<Self, PrecisionError> {
        // An even fight has the widest interval.
        let finest = Z_95 * 0.5 / (MAX_FIGHTS as f64).sqrt();
        match precision {
            _ if (finest..1.0).contains(&precision) => Ok(Self::Precision(precision)),
            _ if precision > 0.0 && precision < finest => Err(PrecisionError::TooFine),
            _ => Err(PrecisionError::OutOfRange),
        }
    }

    /// The fights that this can take. A precision takes the most when the fight is even.
    pub(crate) fn most_fights(self) -> u64 {
        match self {
            Self::Fights(fights) => fights,
            Self::Precision(precision) => {
                let is_enough = |&fights: &u64| Estimate::share(fights / 2, fights).half_width() <= precision;
                checkpoints().find(is_enough).unwrap_or(MAX_FIGHTS)
            }
        }
    }
}

/// Why a precision cannot be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrecisionError {
    /// It is not a number between 0 and 1.
    #[error("a precision must be above 0 and below 1")]
    OutOfRange,
    /// It is finer than about 0.0000003.
    #[error("so fine a precision could take more than the limit of 10^13 fights")]
    TooFine,
}

/// What to simulate: a number of fights or a precision, and a seed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampling {
    pub(crate) size: SampleSize,
    /// The seed of their dice.
    pub seed: u64,
    /// Which code plays them.
    pub kernel: Kernel,
}

impl Sampling {
    /// `fights` fights from `seed`, on the fastest kernel. At least 1 is played, and at most 10^13.
    pub fn new(fights: u64, seed: u64) -> Self {
        Self { size: SampleSize::Fights(fights), seed, kernel: Kernel::Auto }
    }

    /// Enough fights from `seed` for the half-width of the win interval to be at most `precision`, such as 0.001.
    /// That is tested at fixed counts from 10,000, so the result is repeatable.
    ///
    /// # Errors
    /// If `precision` is not between 0 and 1, or could take more than 10^13 fights.
    pub fn to_precision(precision: f64, seed: u64) -> Result<Self, PrecisionError> {
        Ok(Self { size: SampleSize::precision(precision)?, seed, kernel: Kernel::Auto })
    }
}

/// The counts at which precision is tested: ten to a decade, from 10,000.
pub(super) fn checkpoints() -> impl Iterator<Item = u64> {
    let decade = |power| [100, 125, 160, 200, 250, 320, 400, 500, 640, 800].map(|step| step * 10_u64.pow(power));
    (2..).flat_map(decade).take_while(|&fights| fights <= MAX_FIGHTS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_precision_that_could_never_be_met_is_refused() {
        for precision in [0.0, -0.1, 1.0, f64::NAN, f64::INFINITY] {
            assert_eq!(Sampling::to_precision(precision, 1), Err(PrecisionError::OutOfRange), "{precision}");
        }
        assert_eq!(Sampling::to_precision(1e-7, 1), Err(PrecisionError::TooFine));
        assert_eq!(Sampling::to_precision(0.01, 1).unwrap().size.most_fights(), 10_000);
    }
}
