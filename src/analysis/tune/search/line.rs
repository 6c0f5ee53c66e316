//! The search along one setting, with the others held still: branch and bound, on the assumption that between two
//! values that were tried each metric stays between their results. Steps and plateaus do not trouble that.

use std::collections::BTreeMap;

use super::score::{Band, Outlook, Scale, Score, correct, least_miss};
use crate::analysis::tune::even_steps;
use crate::engine::Estimate;

/// A line is left as it is after this many new values in one pass, which only a very flat compromise takes.
const MOST_SPLITS: usize = 40;
/// A gap is not worth splitting for a miss that is above this share of the least one so far.
const WORTHWHILE: f64 = 0.98;

/// What all the lines of a search share.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a> {
    pub scale: Scale,
    pub bands: &'a [Band],
    /// How many even steps a new line is first tried at.
    pub survey_steps: u64,
}

pub(super) struct LineSearch {
    /// How far the other settings are from today's.
    offset: f64,
    /// The last pass that searched it.
    pub pass: Option<usize>,
    trials: BTreeMap<u64, Trial>,
}

struct Trial {
    pass: usize,
    /// One for each band, or none if the value is not valid.
    results: Option<Vec<Estimate>>,
}

impl LineSearch {
    pub(super) fn new(offset: f64) -> Self {
        Self { offset, pass: None, trials: BTreeMap::new() }
    }

    /// Finds the best value by the results of `pass`, unless the line cannot beat `rival`. Gives how many it tried.
    pub(super) fn search<E>(
        &mut self,
        terms: Terms,
        pass: usize,
        rival: Score,
        evaluate: impl Fn(u64) -> Result<Option<Vec<Estimate>>, E>,
    ) -> Result<u64, E> {
        let (mut wanted, mut tried) = (if self.trials.is_empty() { survey(terms) } else { Vec::new() }, 0);
        let most_trials = wanted.len() + self.trials.len() + MOST_SPLITS;
        while let Some(position) = wanted.pop().or_else(|| self.next(terms, pass, rival, most_trials)) {
            self.trials.insert(position, Trial { pass, results: evaluate(position)? });
            tried += 1;
        }
        self.pass = Some(pass);
        Ok(tried)
    }

    /// The position whose result would tell most. Those of earlier passes are tried again only where they decide.
    fn next(&self, terms: Terms, pass: usize, rival: Score, most_trials: usize) -> Option<u64> {
        let (best, score) = self.best(terms, Outlook::AsSeen)?;
        let is_rough = |position: &u64| self.trials[position].pass < pass;
        let neighbors = [self.trials.range(..best).next_back(), self.trials.range(best + 1..).next()];
        // A result may peak, short of its target, between the two values beside the best.
        let may_peak = score.miss > 0.0 && neighbors.iter().all(Option::is_some);
        let split = || {
            let open = self.gaps().filter_map(|(left, right)| {
                let bound = self.bound(terms, left, right, Outlook::AsSeen)?;
                let is_better = bound.miss < WORTHWHILE * score.miss
                    || (bound.miss <= score.miss && bound.distance < score.distance)
                    || (may_peak && (left == best || right == best));
                (is_better && self.bound(terms, left, right, Outlook::AtBest)? < rival)
                    .then_some((left.midpoint(right), bound))
            });
            open.min_by(|one, other| one.1.order(&other.1)).filter(|_| self.trials.len() < most_trials)
        };
        let doubtful = || {
            let is_beside = |position: u64| neighbors.iter().flatten().any(|(neighbor, _)| **neighbor == position);
            let mut others = self.scores(terms, Outlook::AtBest).filter(|(position, _)| is_rough(position));
            others.find(|&(position, at_best)| at_best < score && (is_beside(position) || !terms.scale.is_ordered))
        };
        Some(best).filter(is_rough).or_else(|| split().or_else(doubtful).map(|(position, _)| position))
    }

    /// None if no value that was tried is valid.
    pub(super) fn best(&self, terms: Terms, outlook: Outlook) -> Option<(u64, Score)> {
        self.scores(terms, outlook).min_by(|one, other| one.1.order(&other.1))
    }

    /// The best score that a finer pass would find, or at best could.
    pub(super) fn potential(&self, terms: Terms, outlook: Outlook) -> Score {
        if self.trials.is_empty() {
            return Score { miss: 0.0, distance: self.offset + terms.scale.distance(terms.scale.nearest()) };
        }
        let gaps = self.gaps().filter_map(|(left, right)| self.bound(terms, left, right, Outlook::AsSeen));
        let tried = self.scores(terms, outlook).map(|(_, score)| score);
        gaps.chain(tried).min_by(Score::order).unwrap_or(Score::WORST)
    }

    /// Adds a correction to each result that has been seen.
    pub(super) fn correct(&mut self, corrections: &[f64]) {
        self.trials.values_mut().filter_map(|trial| trial.results.as_mut()).for_each(|seen| correct(seen, corrections));
    }

    /// Whether every band lies within the results that were seen.
    pub(super) fn spans(&self, bands: &[Band]) -> bool {
        let results = || self.trials.values().filter_map(|trial| trial.results.as_ref());
        bands.iter().enumerate().all(|(index, band)| {
            results().any(|seen| seen[index].value <= band.high) && results().any(|seen| seen[index].value >= band.low)
        })
    }

    pub(super) fn results(&self, position: u64) -> Option<&[Estimate]> {
        self.trials.get(&position)?.results.as_deref()
    }

    fn scores(&self, terms: Terms, outlook: Outlook) -> impl Iterator<Item = (u64, Score)> {
        self.trials.iter().filter_map(move |(&position, trial)| {
            let results = trial.results.as_ref()?;
            let miss = least_miss(terms.bands, results, results, outlook);
            Some((position, Score { miss, distance: self.offset + terms.scale.distance(position) }))
        })
    }

    /// The pairs of positions that were tried, and between which there are others.
    fn gaps(&self) -> impl Iterator<Item = (u64, u64)> {
        let positions = || self.trials.keys().copied();
        positions().zip(positions().skip(1)).filter(|(left, right)| right - left > 1)
    }

    /// The best score that a position within a gap could have. Up to the edge of the valid values, anything may happen.
    fn bound(&self, terms: Terms, left: u64, right: u64, outlook: Outlook) -> Option<Score> {
        let miss = match (self.results(left), self.results(right)) {
            (Some(one), Some(other)) => least_miss(terms.bands, one, other, outlook),
            (None, None) => return None,
            _ => 0.0,
        };
        let nearest = terms.scale.nearest_within(left + 1, right - 1);
        Some(Score { miss, distance: self.offset + terms.scale.distance(nearest) })
    }
}

/// The ends, even steps between them, and today's value.
fn survey(Terms { scale, survey_steps, .. }: Terms) -> Vec<u64> {
    let steps = if scale.is_ordered { survey_steps } else { super::MOST_NAMES };
    let mut positions: Vec<_> = even_steps(scale.len, steps).chain([scale.nearest()]).collect();
    positions.sort_unstable();
    positions.dedup();
    positions
}
