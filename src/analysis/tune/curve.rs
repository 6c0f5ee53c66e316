//! What is known of a metric along an axis, and where to look next. It assumes no shape: only that the curve is flat
//! between values that give the very same result.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::Estimate;

/// An axis this short is tried in full.
const EVERY_VALUE: u64 = 160;
const SURVEY_STEPS: u64 = 48;
/// The plateaus that go on to the next, finer pass.
const FINALISTS: usize = 4;
/// A 95% interval widened by this much is about three standard errors.
const DOUBT: f64 = 1.5;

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
    let even =
        (0..=SURVEY_STEPS).map(|step| (u128::from(len - 1) * u128::from(step) / u128::from(SURVEY_STEPS)) as u64);
    let growing = std::iter::successors(Some(1_u64), |&index| index.checked_add(index.div_ceil(3)));
    even.chain(growing.take_while(|&index| index < len / 16)).collect()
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
            wanted = curve.open_questions();
        }
        Ok(curve)
    }

    /// The middle of each gap that may hide a better value, or the edge of the best.
    fn open_questions(&self) -> Vec<u64> {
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

    pub(super) fn reading(&self, index: u64) -> Option<&R> {
        self.points.get(&index)?.as_ref()
    }

    /// Each valid position that was read, in order.
    pub(super) fn estimates(&self) -> Vec<(u64, Estimate)> {
        self.points.iter().filter_map(|(&index, reading)| Some((index, reading.as_ref()?.estimate()))).collect()
    }

    /// Where a finer pass should start: the plateaus that may yet be the nearest, each between two that cannot be.
    pub(super) fn shortlist(&self) -> BTreeSet<u64> {
        let (plateaus, ranked) = (self.plateaus(), self.ranked());
        let Some(best) = ranked.first() else { return BTreeSet::new() };
        let may_win = |plateau: &&Plateau| self.miss(plateau) - doubt(plateau) <= self.miss(best) + doubt(best);
        let mut list: BTreeSet<_> = [self.before(best.first), self.after(best.last)].into_iter().flatten().collect();
        list.extend(self.nearest_across(best.estimate.value).map(|plateau| plateau.first));
        for finalist in ranked.iter().filter(may_win).take(FINALISTS) {
            let losers = || plateaus.iter().filter(|plateau| !may_win(plateau));
            list.extend([finalist.first, finalist.last]);
            list.extend(losers().map(|loser| loser.last).rfind(|&index| index < finalist.first));
            list.extend(losers().map(|loser| loser.first).find(|&index| index > finalist.last));
        }
        list
    }

    /// The nearest value of each stretch, other than the one that holds `answer`, where the curve surely crosses the target.
    pub(super) fn other_crossings(&self, answer: u64) -> Vec<u64> {
        let plateaus = self.plateaus();
        let is_sure = |&position: &usize| self.miss(&plateaus[position]) > doubt(&plateaus[position]);
        let sure: Vec<_> = (0..plateaus.len()).filter(is_sure).collect();
        let crossing = |pair: &[usize]| {
            let (start, end) = (plateaus[pair[0]], plateaus[pair[1]]);
            let crosses = (start.estimate.value > self.target) != (end.estimate.value > self.target);
            let nearest = plateaus[pair[0]..=pair[1]].iter().min_by(|a, b| self.miss(a).total_cmp(&self.miss(b)))?;
            (crosses && !(start.first..=end.last).contains(&answer)).then_some(nearest.first)
        };
        let mut crossings: Vec<_> = sure.windows(2).filter_map(crossing).collect();
        crossings.dedup();
        crossings
    }
}

fn doubt(plateau: &Plateau) -> f64 {
    DOUBT * plateau.estimate.half_width()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    impl Reading for Estimate {
        fn estimate(&self) -> Estimate {
            *self
        }

        fn is_same_as(&self, other: &Self) -> bool {
            self == other
        }
    }

    fn trace_from(
        start: BTreeSet<u64>,
        len: u64,
        target: f64,
        error: f64,
        shape: impl Fn(u64) -> Option<f64>,
    ) -> Curve<Estimate> {
        let reading = |value: f64| Estimate { value, low: value - error, high: value + error, certain: false };
        let read = |indices: &[u64]| Ok::<_, ()>(indices.iter().map(|&index| shape(index).map(reading)).collect());
        Curve::trace(target, len, start, read).unwrap()
    }

    fn trace(len: u64, target: f64, shape: impl Fn(u64) -> Option<f64>) -> Curve<Estimate> {
        trace_from(survey(len), len, target, 0.0, shape)
    }

    fn span(curve: &Curve<Estimate>) -> (u64, u64) {
        curve.nearest().map(|plateau| (plateau.first, plateau.last)).unwrap()
    }

    #[test]
    fn a_very_wide_range_takes_few_readings() {
        let readings = Cell::new(0);
        let curve = trace(1_000_000, 0.5, |index| {
            readings.set(readings.get() + 1);
            Some(431.0 / (431.0 + index as f64))
        });
        assert_eq!(span(&curve), (431, 431));
        assert!(readings.get() < 120, "{}", readings.get());
    }

    #[test]
    fn a_peak_that_falls_short_of_the_target_is_climbed() {
        let curve = trace(10_000, 1.0, |index| Some(0.9 - (index as f64 - 6543.0).abs() / 1e4));
        assert_eq!(span(&curve), (6543, 6543));
        assert_eq!(curve.nearest_across(0.9), None);
    }

    #[test]
    fn a_hill_is_crossed_twice() {
        let curve = trace(10_000, 2000.0, |index| Some(index.min(10_000 - index) as f64));
        assert_eq!((span(&curve), curve.other_crossings(2000)), ((2000, 2000), vec![8000]));
    }

    #[test]
    fn the_edge_of_the_valid_values_is_found() {
        assert_eq!(span(&trace(5000, 0.0, |index| (index >= 1234).then_some(index as f64))), (1234, 1234));
        assert_eq!(trace(5000, 0.0, |_| None).nearest(), None);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_staircase_gives_its_whole_nearest_step_even_after_a_biased_first_pass(
            len in 1..3000_u64, width in 1..200_u64, target in -5.0..60.0_f64, bias in -8.0..8.0_f64,
        ) {
            let stair = |index: u64| (index / width) as f64;
            let rough = trace_from(survey(len), len, target, 2.0, |index| Some(stair(index) + bias));
            let fine = trace_from(rough.shortlist(), len, target, 0.0, |index| Some(stair(index)));
            let step = target.round().clamp(0.0, stair(len - 1)) as u64;
            prop_assert_eq!(span(&fine), (step * width, (step * width + width).min(len) - 1));
        }
    }
}
