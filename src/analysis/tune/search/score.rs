//! What makes one setting better than another: first how far it misses the targets, then how far it is from today's.

use crate::analysis::tune::noise;
use crate::engine::Estimate;

/// Misses are rounded to this, so that the solver's own rounding cannot tell equal results apart.
const RESOLUTION: f64 = 1e-9;

/// The positions that one varied setting can take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub len: u64,
    /// Where today's value lies, which may be between two positions or outside them all.
    pub today: f64,
    /// Whether the values rise. Of names, each is as far from today's as any other.
    pub is_ordered: bool,
}

impl Scale {
    /// The square of the change, as a share of the whole range.
    pub(super) fn distance(self, position: u64) -> f64 {
        let change = position as f64 - self.today;
        if self.is_ordered { (change / (self.len - 1).max(1) as f64).powi(2) } else { f64::from(change != 0.0) }
    }

    /// The position from `first` to `last` that is nearest to today's.
    pub(super) fn nearest_within(self, first: u64, last: u64) -> u64 {
        (self.today.round() as u64).clamp(first, last)
    }

    pub(crate) fn nearest(self) -> u64 {
        self.nearest_within(0, self.len - 1)
    }
}

/// The results that meet one target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    pub low: f64,
    pub high: f64,
    /// What a miss is divided by, so that misses of shares and of means can be added.
    pub unit: f64,
}

/// Whether a result is taken as it was seen, or as the best that its noise allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlook {
    AsSeen,
    AtBest,
}

/// Less is better, and the miss counts first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Score {
    pub miss: f64,
    pub distance: f64,
}

impl Score {
    pub(super) const WORST: Self = Self { miss: f64::INFINITY, distance: f64::INFINITY };

    pub(super) fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.miss.total_cmp(&other.miss).then(self.distance.total_cmp(&other.distance))
    }
}

/// The least miss of any results that lie between `one` and `other`, which each have a result for each band.
pub(super) fn least_miss(bands: &[Band], one: &[Estimate], other: &[Estimate], outlook: Outlook) -> f64 {
    let noise = |result: &Estimate| if outlook == Outlook::AtBest { noise(*result) } else { 0.0 };
    let miss = |(band, (one, other)): (&Band, (&Estimate, &Estimate))| {
        let lowest = (one.value - noise(one)).min(other.value - noise(other));
        let highest = (one.value + noise(one)).max(other.value + noise(other));
        (band.low - highest).max(lowest - band.high).max(0.0) / band.unit
    };
    let sum: f64 = bands.iter().zip(one.iter().zip(other)).map(miss).sum();
    (sum / RESOLUTION).round() * RESOLUTION
}

pub(super) fn correct(results: &mut [Estimate], corrections: &[f64]) {
    for (result, correction) in results.iter_mut().zip(corrections) {
        (result.value, result.low, result.high) =
            (result.value + correction, result.low + correction, result.high + correction);
    }
}
