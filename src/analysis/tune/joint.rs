//! Tunes several settings to several targets: of the values that meet them all, it finds the nearest to today's.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::search::{Band, Found, Positions, Scale, Search};
use super::{FEWEST_FIGHTS, Reach, Target, confirmation, passes};
use crate::analysis::axis::place;
use crate::analysis::quantity::quantity;
use crate::analysis::{AnalysisError, Axis, Derived, Evaluation, Variant};
use crate::engine::{Budget, Estimate, Monitor, SampleSize, Sampling, Summary};
use crate::input::{InputError, Node, Value};
use crate::rulesets::Stat;
use crate::scenario::{Encounter, Scenario};

/// What is asked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JointTuning<'a> {
    pub scenario: &'a Scenario,
    /// From [`tuning_base`](super::tuning_base).
    pub base: &'a Encounter,
    pub axes: &'a [Axis],
    pub targets: &'a [Target],
    pub evaluation: Evaluation,
    /// Whether a simulated search may end with the solver, on its quick budget.
    pub may_solve: bool,
}

/// The answer. If no values meet every target, it has those that come closest.
#[derive(Debug)]
pub(crate) struct JointlyTuned {
    /// One for each axis.
    pub adjustments: Vec<Adjustment>,
    /// One for each target.
    pub attainments: Vec<Attainment>,
    /// The scenario with those values, and its confirmed summary.
    pub variant: Variant,
    pub summary: Summary,
    /// Today's, unless the scenario is no fight without the values.
    pub before: Option<Summary>,
    pub derived: Vec<Derived>,
    pub reach: Reach,
    pub conflict: Option<Conflict>,
    /// How many times values were played or solved.
    pub evaluations: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Adjustment {
    pub axis: Axis,
    /// Today's value, if it is known.
    pub from: Option<Value>,
    /// The answer's place on the axis.
    pub position: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attainment {
    pub target: Target,
    pub before: Option<Estimate>,
    pub result: Estimate,
    pub is_met: bool,
}

/// Why the targets cannot all be met.
#[derive(Clone, Debug)]
pub(crate) enum Conflict {
    /// No values meet any of these, even alone.
    OutOfReach(Vec<Target>),
    /// No values meet all of these, though some meet them if any one is dropped.
    Between(Vec<Target>),
}

/// The best that a search found, and whether that is by exact odds.
struct Searched {
    found: Found,
    is_exact: bool,
    evaluations: u64,
}

/// The exact odds that are known, by position. A search comes back to its best values, and solving takes most of its time.
#[derive(Default)]
struct Solutions(Mutex<BTreeMap<Positions, Summary>>);

impl Solutions {
    fn get_or_solve(
        &self,
        positions: &[u64],
        solve: impl FnOnce() -> Result<Summary, AnalysisError>,
    ) -> Result<Summary, AnalysisError> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // No lock is held while solving, since a thread that waits on rayon may take up a job that comes here too.
        let earlier = known().get(positions).cloned();
        earlier.map_or_else(|| solve().inspect(|solved| _ = known().insert(positions.to_vec(), solved.clone())), Ok)
    }
}

impl Adjustment {
    pub(crate) fn to(&self) -> Value {
        self.axis.value(self.position).value
    }

    pub(crate) fn is_change(&self) -> bool {
        self.from.as_ref().is_none_or(|from| from.to_string() != self.to().to_string())
    }
}

impl JointTuning<'_> {
    pub(crate) fn search(self, monitor: &Monitor) -> Result<JointlyTuned, AnalysisError> {
        let today = self.axes.iter().map(|axis| self.today(axis, monitor)).collect::<Result<Vec<_>, _>>()?;
        let scales: Vec<_> = self.axes.iter().zip(&today).map(|(axis, today)| scale(axis, today.as_ref())).collect();
        let solutions = &Solutions::default();
        let Searched { found, is_exact, mut evaluations } = self.run(&scales, self.targets, solutions, monitor)?;

        let variant = self.variant(&found.positions)?;
        let confirm = || self.confirm(&variant.encounter, is_exact, monitor);
        let summary = if is_exact { solutions.get_or_solve(&found.positions, confirm)? } else { confirm()? };
        let unchanged = self.scenario.prepare().ok();
        let before = unchanged.as_ref().map(|today| self.confirm(today, is_exact, monitor)).transpose()?;
        let result = |summary: &Summary, target: &Target| summary.metric(target.metric.name);
        let attainment = |(target, &searched): (&Target, &Estimate)| {
            let (before, result) = (
                before.as_ref().and_then(|before| result(before, target)),
                result(&summary, target).unwrap_or(searched),
            );
            let reach = match self.seeks_closest() {
                true => target.reach(result, searched, found.is_straddled),
                false if target.is_met(result, searched) => Reach::Reached,
                false => Reach::Unreachable,
            };
            (Attainment { target: *target, before, result, is_met: reach == Reach::Reached }, reach)
        };
        let (attainments, reaches): (Vec<_>, Vec<_>) = self.targets.iter().zip(&found.results).map(attainment).unzip();
        let reach = reaches.into_iter().max().unwrap_or(Reach::Reached);
        let conflict = (reach == Reach::Unreachable)
            .then(|| self.conflict(&scales, &attainments, &mut evaluations, solutions, monitor))
            .transpose()?;

        let paths: Vec<_> = self.axes.iter().map(|axis| &axis.path).collect();
        let derived = unchanged.map(|today| variant.derived(&today, &paths)).unwrap_or_default();
        let adjustments = (self.axes.iter().zip(today).zip(found.positions))
            .map(|((axis, from), position)| Adjustment { axis: axis.clone(), from, position })
            .collect();
        Ok(JointlyTuned { adjustments, attainments, variant, summary, before, derived, reach, conflict, evaluations })
    }

    /// With one setting and one exact value to aim at, the answer is the closest result, as it is for [`Tuning`](super::Tuning).
    fn seeks_closest(self) -> bool {
        self.axes.len() == 1 && matches!(self.targets, [only] if only.is_point())
    }

    fn run(
        self,
        scales: &[Scale],
        targets: &[Target],
        solutions: &Solutions,
        monitor: &Monitor,
    ) -> Result<Searched, AnalysisError> {
        let passes = passes(self.base.sampling().size);
        let evaluate = |positions: &[u64], pass: usize| {
            monitor.check()?;
            let Ok(Variant { encounter, .. }) = self.variant(positions) else { return Ok(None) };
            let summary = match passes.get(pass) {
                Some(&fights) => self.play(&encounter, fights, monitor),
                None => solutions.get_or_solve(positions, || match self.evaluation {
                    Evaluation::Exact => self.evaluation.of(&encounter, monitor),
                    Evaluation::Simulated(_) => solve_quickly(&encounter, monitor),
                }),
            };
            let summary =
                summary.map_err(|error| error.during(place(self.axes.iter().zip(positions.iter().copied()))))?;
            Ok::<_, AnalysisError>(targets.iter().map(|target| summary.metric(target.metric.name)).collect())
        };
        let bands = |margins: &[f64]| -> Vec<_> {
            let band = |(target, &margin): (&Target, _)| target.band(self.seeks_closest(), margin);
            targets.iter().zip(margins.iter().chain(std::iter::repeat(&0.0))).map(band).collect()
        };

        let mut search = Search::new(scales, bands(&[]), &evaluate)?;
        let mut simulated: Option<Found> = None;
        for (pass, &fights) in passes.iter().enumerate() {
            // The last pass keeps clear of the edges, so that its answer will stand up to fresh dice.
            if let Some(rough) = simulated.filter(|_| pass + 1 == passes.len()) {
                let narrowing = (passes[pass - 1] as f64 / fights as f64).sqrt();
                search.bands = bands(&Vec::from_iter(rough.results.iter().map(|it| it.half_width() * narrowing)));
            }
            simulated = search.run(pass, &evaluate)?;
        }
        let simulated = simulated.ok_or_else(|| self.nothing_valid(scales))?;
        search.bands = bands(&[]);
        let solved = match self.may_solve.then(|| search.run(passes.len(), &evaluate)) {
            Some(Err(AnalysisError::Input(_))) if self.evaluation != Evaluation::Exact => None,
            solved => solved.transpose()?.flatten(),
        };
        Ok(Searched { is_exact: solved.is_some(), found: solved.unwrap_or(simulated), evaluations: search.evaluations })
    }

    /// Searches again with fewer targets, until it is clear which of them are to blame.
    fn conflict(
        self,
        scales: &[Scale],
        attainments: &[Attainment],
        evaluations: &mut u64,
        solutions: &Solutions,
        monitor: &Monitor,
    ) -> Result<Conflict, AnalysisError> {
        let mut can_be_met = |targets: &[Target]| {
            let searched = self.run(scales, targets, solutions, monitor)?;
            *evaluations += searched.evaluations;
            Ok::<_, AnalysisError>(targets.iter().zip(searched.found.results).all(|(it, seen)| it.is_met(seen, seen)))
        };
        let mut out_of_reach = Vec::new();
        for Attainment { target, .. } in attainments.iter().filter(|attainment| !attainment.is_met) {
            if attainments.len() == 1 || !can_be_met(&[*target])? {
                out_of_reach.push(*target);
            }
        }
        if !out_of_reach.is_empty() {
            return Ok(Conflict::OutOfReach(out_of_reach));
        }
        let mut between = self.targets.to_vec();
        for target in self.targets {
            let others: Vec<_> = between.iter().copied().filter(|other| other != target).collect();
            if others.len() > 1 && !can_be_met(&others)? {
                between = others;
            }
        }
        Ok(Conflict::Between(between))
    }

    /// The value that the scenario states or implies. A default that it does not show is found by playing the same fights.
    fn today(self, axis: &Axis, monitor: &Monitor) -> Result<Option<Value>, AnalysisError> {
        let is_it = |Stat { setting, .. }: &&Stat| {
            let path = self.scenario.path_to(setting.side, setting.table, &setting.path);
            path.is_ok_and(|path| path.overlaps(&axis.path))
        };
        let alone = |node: Node| if let [only] = node.items() { only.value.clone() } else { node.value };
        let stated = self.scenario.get(&axis.path).map(alone);
        let Ok(today) = self.scenario.prepare() else { return Ok(stated) };
        // An armor may be stated by its name, and varied by its number.
        if stated.as_ref().is_some_and(|stated| !axis.is_ordered() || quantity(stated).is_some()) {
            return Ok(stated);
        }
        if let Some(stat) = today.stats.iter().find(is_it).filter(|_| axis.is_ordered()) {
            return Ok(Some(stat.value.to_value()));
        }
        let results = |encounter: &Encounter| {
            let summary = self.play(encounter, FEWEST_FIGHTS, monitor)?;
            Ok::<_, AnalysisError>(summary.metrics().map(|(_, estimate)| estimate).collect::<Vec<_>>())
        };
        let evaluate = |positions: &[u64], _| {
            let variant = Variant::new(self.scenario, [axis.setting(positions[0])]).ok();
            variant.map(|variant| results(&variant.encounter)).transpose()
        };
        let same = |seen: Estimate| Band { low: seen.value, high: seen.value, unit: seen.value.max(1.0) };
        let (scales, bands) = ([scale(axis, None)], results(&today)?.into_iter().map(same).collect());
        let found = Search::new(&scales, bands, &evaluate)?.run(0, &evaluate)?.filter(|found| found.score.miss == 0.0);
        Ok(found.map(|found| axis.value(found.positions[0]).value).or(stated))
    }

    fn variant(self, positions: &[u64]) -> Result<Variant, InputError> {
        Variant::new(self.scenario, self.axes.iter().zip(positions).map(|(axis, &position)| axis.setting(position)))
    }

    fn play(self, encounter: &Encounter, fights: u64, monitor: &Monitor) -> Result<Summary, AnalysisError> {
        let sampling = Sampling { size: SampleSize::Fights(fights), ..self.evaluation.sampling(self.base) };
        Ok(encounter.matchup().simulate_watched(sampling, monitor)?)
    }

    /// Solves the fight if the search ended so and that is quick, and otherwise plays it on dice that the search has not seen.
    fn confirm(self, encounter: &Encounter, is_exact: bool, monitor: &Monitor) -> Result<Summary, AnalysisError> {
        if self.evaluation == Evaluation::Exact {
            return self.evaluation.of(encounter, monitor);
        }
        match is_exact.then(|| solve_quickly(encounter, monitor)) {
            None | Some(Err(AnalysisError::Input(_))) => {
                Ok(encounter.matchup().simulate_watched(confirmation(self.evaluation.sampling(self.base)), monitor)?)
            }
            Some(solved) => solved,
        }
    }

    fn nothing_valid(self, scales: &[Scale]) -> InputError {
        const CONTEXT: &str = "no values that were tried are valid";
        let nearest: Positions = scales.iter().map(|scale| scale.nearest()).collect();
        self.variant(&nearest).err().map_or_else(|| InputError::new(CONTEXT), |error| error.during(CONTEXT))
    }
}

/// Where today's value is not known, the middle of a range stands in for it.
fn scale(axis: &Axis, today: Option<&Value>) -> Scale {
    let (len, is_ordered) = (axis.len(), axis.is_ordered());
    let unknown = if is_ordered { (len / 2) as f64 } else { -1.0 };
    Scale { len, today: today.and_then(|today| axis.position_of(today)).unwrap_or(unknown), is_ordered }
}

/// Fails with bad input if the fight is too much for the solver's quick budget.
fn solve_quickly(encounter: &Encounter, monitor: &Monitor) -> Result<Summary, AnalysisError> {
    Ok(encounter.matchup().solve_watched(Budget::Quick, monitor)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_values_are_solved_only_once() {
        let summary = Scenario::open("troll").unwrap().prepare().unwrap().matchup().simulate(Sampling::new(1, 1));
        let (solutions, mut solved) = (Solutions::default(), Vec::new());
        for positions in [[1, 2], [2, 1], [1, 2]] {
            let solve = || {
                solved.push(positions);
                Ok(summary.clone())
            };
            solutions.get_or_solve(&positions, solve).unwrap();
        }
        assert_eq!(solved, [[1, 2], [2, 1]]);
    }
}
