//! What is known of a metric along an axis, and where to look next. It assumes no shape: only that the curve is flat
//! between values that give the very same result.

use std::collections::{BTreeMap, BTreeSet};

use super::{even_steps, noise};
use crate::engine::Estimate;

/// An axis this short is tried in full.
const EVERY_VALUE: u64 = 160;
const SURVEY_STEPS: u64 = 48;
/// The plateaus that go on to the next, finer pass.
const FINALISTS: usize = 4;
/// The crossings that go on to it, wherever the answer lies.
const CROSSINGS: usize = 6;

/// The result at one value.
pub(super) trait Reading {
    fn estimate(&self) -> Estimate;
    fn is_same_as(&self, other: &Self) -> bool;
}

/// Values next to each other that give the same result, by their positions on the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plateau {
    pub first: u64,
    pub last: u64,
    pub estimate: Estimate,
}

pub(super) struct Curve<R> {
    target: f64,
    len: u64,
    /// None where the value is not valid.
    points: BTreeMap<u64, Option<R>>,
}

/// The positions to try first: even steps, and growing ones, since a wide range is mostly decided near its start.
pub(super) fn survey(len: u64) -> BTreeSet<u64> {
    if len <= EVERY_VALUE {
        return (0..len).collect();
    }
    let growing = std::iter::successors(Some(1_u64), |&index| index.checked_add(index.div_ceil(3)));
    even_steps(len, SURVEY_STEPS).chain(growing.take_while(|&index| index < len / 16)).collect()
}

impl<R: Reading> Curve<R> {
    /// Reads `start`, and then more positions until the nearest plateau has its edges and each crossing is pinned down.
    pub(super) fn trace<E>(
        target: f64,
        len: u64,
        start: BTreeSet<u64>,
        read: impl Fn(&[u64]) -> Result<Vec<Option<R>>, E>,
    ) -> Result<Self, E> {
        let mut curve = Self { target, len, points: BTreeMap::new() };
        let mut wanted = Vec::from_iter(start);
        while !wanted.is_empty() {
            curve.points.extend(wanted.iter().copied().zip(read(&wanted)?));
            wanted = curve.next_positions();
        }
        Ok(curve)
    }

    /// The middle of each gap that may hide a better value, or the edge of the best.
    fn next_positions(&self) -> Vec<u64> {
        let Some(best) = self.nearest() else { return Vec::new() };
        let side = |reading: &Option<R>| reading.as_ref().map(|reading| reading.estimate().value > self.target);
        let gaps = self.points.iter().zip(self.points.iter().skip(1));
        let open = gaps.filter(|&((&left, ours), (&right, theirs))| {
            right - left > 1 && (side(ours) != side(theirs) || right == best.first || left == best.last)
        });
        let mut wanted: Vec<_> = open.map(|((&left, _), (&right, _))| left.midpoint(right)).collect();
        // Two equal results may be the two flanks of a peak.
        if best.last - best.first > 1 && self.after(best.first) == Some(best.last) {
            wanted.push(best.first.midpoint(best.last));
        }
        // A finer pass starts from a few values, and may find that the best lies outside them.
        if best.first > 0 && self.before(best.first).is_none() {
            wanted.push(best.first / 2);
        }
        if best.last + 1 < self.len && self.after(best.last).is_none() {
            wanted.push(best.last.midpoint(self.len));
        }
        wanted
    }

    fn before(&self, index: u64) -> Option<u64> {
        self.points.range(..index).next_back().map(|(&index, _)| index)
    }

    fn after(&self, index: u64) -> Option<u64> {
        self.points.range(index + 1..).next().map(|(&index, _)| index)
    }

    /// In order along the axis.
    fn plateaus(&self) -> Vec<Plateau> {
        let (mut plateaus, mut open) = (Vec::<Plateau>::new(), None::<&R>);
        for (&index, reading) in &self.points {
            match (reading, open, plateaus.last_mut()) {
                (Some(reading), Some(first), Some(plateau)) if reading.is_same_as(first) => plateau.last = index,
                (Some(reading), ..) => {
                    plateaus.push(Plateau { first: index, last: index, estimate: reading.estimate() });
                    open = Some(reading);
                }
                (None, ..) => open = None,
            }
        }
        plateaus
    }

    fn miss(&self, plateau: &Plateau) -> f64 {
        (plateau.estimate.value - self.target).abs()
    }

    /// The nearest to the target first, and of equals the earliest.
    fn ranked(&self) -> Vec<Plateau> {
        let mut plateaus = self.plateaus();
        plateaus.sort_by(|a, b| self.miss(a).total_cmp(&self.miss(b)));
        plateaus
    }

    /// None if no value is valid.
    pub(super) fn nearest(&self) -> Option<Plateau> {
        self.ranked().first().copied()
    }

    /// The nearest result that lies on the other side of the target from `value`.
    pub(super) fn nearest_across(&self, value: f64) -> Option<Plateau> {
        self.ranked().into_iter().find(|plateau| (plateau.estimate.value > self.target) != (value > self.target))
    }

    /// The value next to `plateau` that lies on the other side of the target: the nearer to it, if both do.
    pub(super) fn neighbor_across(&self, plateau: Plateau) -> Option<Plateau> {
        let neighbors = [self.before(plateau.first), self.after(plateau.last)].into_iter().flatten();
        let alone = |index| Some(Plateau { first: index, last: index, estimate: self.reading(index)?.estimate() });
        let across = neighbors.filter_map(alone).filter(|next| self.straddle(plateau.estimate, next.estimate));
        across.min_by(|a, b| self.miss(a).total_cmp(&self.miss(b)))
    }

    fn straddle(&self, one: Estimate, other: Estimate) -> bool {
        (one.value > self.target) != (other.value > self.target)
    }

    pub(super) fn reading(&self, index: u64) -> Option<&R> {
        self.points.get(&index)?.as_ref()
    }

    /// Each valid position that was read, in order.
    pub(super) fn estimates(&self) -> Vec<(u64, Estimate)> {
        self.points.iter().filter_map(|(&index, reading)| Some((index, reading.as_ref()?.estimate()))).collect()
    }

    /// Where a finer pass should start: the plateaus that may yet be the nearest, each between two that cannot be,
    /// and the two sides of each crossing, which may be noise.
    pub(super) fn shortlist(&self) -> BTreeSet<u64> {
        let (plateaus, ranked) = (self.plateaus(), self.ranked());
        let Some(best) = ranked.first() else { return BTreeSet::new() };
        let may_win =
            |plateau: &&Plateau| self.miss(plateau) - noise(plateau.estimate) <= self.miss(best) + noise(best.estimate);
        let mut list: BTreeSet<_> = [self.before(best.first), self.after(best.last)].into_iter().flatten().collect();
        list.extend(self.nearest_across(best.estimate.value).map(|plateau| plateau.first));
        for finalist in ranked.iter().filter(may_win).take(FINALISTS) {
            let losers = || plateaus.iter().filter(|plateau| !may_win(plateau));
            list.extend([finalist.first, finalist.last]);
            list.extend(losers().map(|loser| loser.last).rfind(|&index| index < finalist.first));
            list.extend(losers().map(|loser| loser.first).find(|&index| index > finalist.last));
        }
        let crossings = plateaus.windows(2).filter(|pair| self.straddle(pair[0].estimate, pair[1].estimate));
        list.extend(crossings.take(CROSSINGS).flat_map(|pair| [pair[0].last, pair[1].first]));
        list
    }
}

/// The positions between which the metric surely crosses `target`, other than at `answer`.
/// `passes` go from rough to fine, and the finest reading of a position counts.
pub(super) fn other_crossings<'c, R: Reading + 'c>(
    passes: impl Iterator<Item = &'c Curve<R>>,
    target: f64,
    answer: Plateau,
) -> Vec<[u64; 2]> {
    let mut known = BTreeMap::new();
    passes.for_each(|pass| known.extend(pass.estimates()));
    let sure = known.into_iter().filter(|&(_, estimate)| (estimate.value - target).abs() > noise(estimate));
    let sides: Vec<_> = sure.map(|(index, estimate)| (index, estimate.value > target)).collect();
    let brackets = sides.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| [pair[0].0, pair[1].0]);
    brackets.filter(|&[start, end]| end < answer.first || start > answer.last).collect()
}

#[cfg(test)]
mod tests;
