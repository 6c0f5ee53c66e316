//! Finds the value of one setting that brings a metric closest to a target. [`joint`] is for several of either.
//!
//! The search runs in passes, each with more fights on fewer values, and the last exact where the fight is small enough.
//! Picking the best of many noisy runs flatters it, so an answer that is not exact is played again on another seed.

mod curve;
mod joint;
mod roster;
mod search;
mod target;

use std::collections::BTreeSet;

use rayon::prelude::*;

pub(crate) use self::curve::Plateau;
use self::curve::{Curve, Reading, other_crossings, survey};
pub(crate) use self::joint::{Adjustment, Attainment, Conflict, JointTuning, JointlyTuned};
pub(crate) use self::roster::{RosterTuning, RowOutcome, RowTarget, TunedRoster, TunedRow};
pub(crate) use self::target::{Reach, Target};
use super::{AnalysisError, Axis, Derived, Evaluation, Sample, Variant};
use crate::engine::{
    Budget, Estimate, Matchup, Metric, Monitor, SampleSize, Sampling, Stopped, Summary, Unsolved, Z_95,
};
use crate::input::InputError;
use crate::scenario::{Encounter, Scenario};

/// No pass, and no confirmation, plays fewer fights a value.
const FEWEST_FIGHTS: u64 = 2048;
/// Each pass plays this many times the fights of the one before.
const GROWTH: u64 = 8;

/// What is asked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning<'a> {
    pub scenario: &'a Scenario,
    /// From [`tuning_base`].
    pub base: &'a Encounter,
    pub axis: &'a Axis,
    pub target: Target,
    pub evaluation: Evaluation,
    /// Whether a simulated search may end with the solver, on its quick budget.
    pub may_solve: bool,
}

/// The answer.
#[derive(Debug)]
pub(crate) struct Tuned {
    /// The values that come closest, with their confirmed result. The first is the answer.
    pub best: Plateau,
    /// The scenario with that value, and its confirmed summary.
    pub variant: Variant,
    pub summary: Summary,
    pub derived: Vec<Derived>,
    pub reach: Reach,
    /// Where the results jump over the target: the value next to the answer on the other side of it,
    /// or of a list the nearest result on that side.
    pub across: Option<Plateau>,
    /// Positions between which the metric crosses the target too.
    pub other_crossings: Vec<[u64; 2]>,
    /// The valid positions of the first pass with their results, and the fights that each was given.
    pub survey: Vec<(u64, Estimate)>,
    pub survey_fights: u64,
    /// The first value that had to be left out, and why.
    pub invalid: Option<(u64, InputError)>,
}

struct Point {
    metric: Metric,
    estimate: Estimate,
    sample: Sample,
}

impl Reading for Point {
    fn estimate(&self) -> Estimate {
        self.estimate
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.sample.matches(&other.sample, self.metric)
    }
}

impl Tuning<'_> {
    pub(crate) fn search(self, monitor: &Monitor) -> Result<Tuned, AnalysisError> {
        self.refuse_the_unsolvable(monitor)?;
        let start = survey(self.axis.len());
        let invalid = start.iter().find_map(|&index| Some((index, self.variant(index).err()?)));
        let passes = passes(self.base.sampling().size);
        let rough = self.simulate(start, passes[0], monitor)?;
        if rough.nearest().is_none() {
            return Err(self.nothing_valid(invalid).into());
        }
        let mut finer = Vec::new();
        for &fights in &passes[1..] {
            finer.push(self.simulate(finer.last().unwrap_or(&rough).shortlist(), fights, monitor)?);
        }
        let simulated = finer.last().unwrap_or(&rough);
        let solved = self.solve(simulated.shortlist(), monitor)?;
        let curve = solved.as_ref().unwrap_or(simulated);

        let confirm = |plateau: Plateau| -> Result<_, AnalysisError> {
            let summary = match solved.as_ref().and_then(|solved| solved.reading(plateau.first)) {
                Some(point) => point.sample.summary.clone(),
                None => self.play_afresh(plateau.first, monitor)?,
            };
            let estimate = summary.metric(self.target.metric.name).unwrap_or(plateau.estimate);
            Ok((Plateau { estimate, ..plateau }, summary))
        };
        let Some(nearest) = curve.nearest() else { return Err(self.nothing_valid(invalid).into()) };
        let (best, summary) = confirm(nearest)?;
        let across = curve.nearest_across(nearest.estimate.value);
        let reach = self.target.reach(best.estimate, nearest.estimate, across.is_some());
        let (across, other_crossings) = if self.axis.is_range() {
            let all = [&rough].into_iter().chain(&finer).chain(&solved);
            (curve.neighbor_across(nearest), other_crossings(all, self.target.value(), best))
        } else {
            (across, Vec::new())
        };
        let across = across.filter(|_| reach == Reach::InsideStep).map(confirm).transpose()?;
        let variant = self.variant(best.first)?;
        Ok(Tuned {
            best,
            summary,
            derived: self
                .scenario
                .prepare()
                .map(|before| variant.derived(&before, &[&self.axis.path]))
                .unwrap_or_default(),
            variant,
            reach,
            across: across.map(|(plateau, _)| plateau),
            other_crossings,
            survey: rough.estimates(),
            survey_fights: passes[0],
            invalid,
        })
    }

    fn variant(self, index: u64) -> Result<Variant, InputError> {
        Variant::new(self.scenario, [self.axis.setting(index)])
    }

    /// Spares the passes where `--exact` is asked of a fight that the solver takes at neither end of the axis.
    fn refuse_the_unsolvable(self, monitor: &Monitor) -> Result<(), Stopped> {
        let refusal = |index| {
            let unsolved = self.variant(index).ok()?.encounter.matchup().solve_watched(Budget::Quick, monitor).err();
            unsolved.filter(|unsolved| matches!(unsolved, Stopped::Unsolved(Unsolved::Unsupported(_))))
        };
        let at_both_ends = || refusal(0).and_then(|_| refusal(self.axis.len() - 1));
        (self.evaluation == Evaluation::Exact).then(at_both_ends).flatten().map_or(Ok(()), Err)
    }

    fn nothing_valid(self, first: Option<(u64, InputError)>) -> InputError {
        let context = format!("no value that was tried for `{}` is valid", self.axis.path);
        first.map_or_else(|| InputError::new(&context), |(_, error)| error.during(&context))
    }

    fn sampling(self) -> Sampling {
        self.evaluation.sampling(self.base)
    }

    /// One pass, which evaluates up to `at_once` values at a time.
    fn trace<E: Send>(
        self,
        start: BTreeSet<u64>,
        at_once: usize,
        sample: impl Fn(&Matchup) -> Result<Sample, E> + Sync,
    ) -> Result<Curve<Point>, E> {
        let metric = self.target.metric;
        let read = |&index: &u64| {
            let Ok(variant) = self.variant(index) else { return Ok(None) };
            let sample = sample(variant.encounter.matchup())?;
            Ok(sample.get(metric).map(|estimate| Point { metric, estimate, sample }))
        };
        Curve::trace(self.target.value(), self.axis.len(), start, |indices| {
            let mut points = Vec::new();
            for batch in indices.chunks(at_once) {
                points.extend(batch.par_iter().map(read).collect::<Result<Vec<_>, E>>()?);
            }
            Ok(points)
        })
    }

    fn simulate(self, start: BTreeSet<u64>, fights: u64, monitor: &Monitor) -> Result<Curve<Point>, Stopped> {
        self.trace(start, usize::MAX, |matchup| Sample::play(matchup, fights, self.sampling(), monitor))
    }

    /// The exact pass, unless it is not required and some value is too much for the solver.
    fn solve(self, start: BTreeSet<u64>, monitor: &Monitor) -> Result<Option<Curve<Point>>, AnalysisError> {
        let (budget, at_once) = match self.evaluation {
            // One thorough solution may take all the memory that is promised.
            Evaluation::Exact => (Budget::Thorough, 1),
            Evaluation::Simulated(_) if self.may_solve => (Budget::Quick, 2),
            Evaluation::Simulated(_) => return Ok(None),
        };
        match self.trace(start, at_once, |matchup| matchup.solve_watched(budget, monitor).map(Sample::exact)) {
            Err(Stopped::Unsolved(_)) if budget == Budget::Quick => Ok(None),
            traced => Ok(Some(traced?)),
        }
    }

    /// Plays a value in full, on dice that the search has not seen.
    fn play_afresh(self, index: u64, monitor: &Monitor) -> Result<Summary, AnalysisError> {
        Ok(self.variant(index)?.encounter.matchup().simulate_watched(confirmation(self.sampling()), monitor)?)
    }
}

/// The scenario, prepared. If it lacks just the settings that are to be tuned, it is given values of the axes.
pub(crate) fn tuning_base(scenario: &Scenario, axes: &[Axis]) -> Result<Encounter, InputError> {
    let with =
        |index: u64| Variant::new(scenario, axes.iter().map(|axis| axis.setting(index.min(axis.len() - 1)))).ok();
    let longest = axes.iter().map(Axis::len).max().unwrap_or(1);
    scenario.prepare().or_else(|error| Ok(survey(longest).into_iter().find_map(with).ok_or(error)?.encounter))
}

/// A full run, on the seed after that of the search.
fn confirmation(asked: Sampling) -> Sampling {
    let size = match asked.size {
        SampleSize::Fights(fights) => SampleSize::Fights(fights.max(FEWEST_FIGHTS)),
        size @ SampleSize::Precision(_) => size,
    };
    Sampling { size, seed: asked.seed.wrapping_add(1), ..asked }
}

/// The fights a value in each pass. The last plays a quarter of a full run, as it has several values to play.
fn passes(size: SampleSize) -> Vec<u64> {
    let full = match size {
        SampleSize::Fights(fights) => fights,
        SampleSize::Precision(precision) => (Z_95 * 0.5 / precision).powi(2) as u64,
    };
    let smaller = |&fights: &u64| Some(fights / GROWTH).filter(|&fewer| fewer >= FEWEST_FIGHTS);
    let mut passes: Vec<_> = std::iter::successors(Some((full / 4).max(FEWEST_FIGHTS)), smaller).collect();
    passes.reverse();
    passes
}

/// How far a result may be from the truth: about three standard errors.
fn noise(estimate: Estimate) -> f64 {
    1.5 * estimate.half_width()
}

/// The two ends of an axis of `len` values, and the positions that cut it into so many `steps`.
fn even_steps(len: u64, steps: u64) -> impl Iterator<Item = u64> {
    (0..=steps).map(move |step| (u128::from(len - 1) * u128::from(step) / u128::from(steps)) as u64)
}
