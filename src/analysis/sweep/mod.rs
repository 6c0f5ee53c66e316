//! Every combination of the values of some settings.

mod check;
mod shard;

use std::ops::Range;

pub(crate) use shard::Shard;

use super::{AnalysisError, Axis, Evaluation, axis, in_order};
use crate::engine::{Monitor, SampleSize, Summary};
use crate::input::InputError;
use crate::scenario::{Encounter, Scenario};
use crate::text::grouped;

pub(crate) const MAX_POINTS: u64 = 10_000_000;

/// A scenario and its axes. Points are numbered from 0, with the last axis changing fastest.
pub(crate) struct Sweep {
    base: Scenario,
    axes: Vec<Axis>,
    points: u64,
}

impl Sweep {
    /// `varied` holds each `PATH=VALUES`.
    pub(crate) fn new(base: Scenario, varied: &[String]) -> Result<Self, InputError> {
        let axes = Axis::parse_all(&base, varied)?;
        let points = axes.iter().fold(1, |points, axis| axis.len().saturating_mul(points));
        if points > MAX_POINTS {
            let lengths: Vec<_> = axes.iter().map(|axis| grouped(axis.len())).collect();
            let message =
                format!("a sweep of {} points is over the limit of {}", lengths.join(" × "), grouped(MAX_POINTS));
            return Err(InputError::new(message).help("take longer steps, as in 16..96:8"));
        }
        Ok(Self { base, axes, points })
    }

    /// The scenario that is varied.
    pub(crate) fn base(&self) -> &Scenario {
        &self.base
    }

    pub(crate) fn axes(&self) -> &[Axis] {
        &self.axes
    }

    pub(crate) fn points(&self) -> u64 {
        self.points
    }

    /// The value of each axis at `point`.
    pub(crate) fn labels(&self, point: u64) -> impl Iterator<Item = String> {
        self.coordinates(point).map(|(axis, index)| axis.label(index))
    }

    /// The scenario with the values of `point` set.
    pub(crate) fn scenario(&self, point: u64) -> Result<Scenario, InputError> {
        let mut scenario = self.base.clone();
        for (axis, index) in self.coordinates(point) {
            scenario.assign(&axis.path, &axis.value(index))?;
        }
        if scenario.settle_seed()?.is_some() {
            return Err(InputError::new("a sweep cannot draw a seed for each point").help("vary run.seed over numbers"));
        }
        Ok(scenario)
    }

    /// Plays or solves these `rows` of `shard`. `render` is given each point's result on the thread that got it, and
    /// `deliver` what it makes of them, in order. The monitor counts the rows.
    pub(crate) fn play<T: Send, E: From<AnalysisError> + Send>(
        &self,
        (shard, rows): (Shard, Range<u64>),
        evaluation: Evaluation,
        monitor: &Monitor,
        render: impl Fn(u64, &Encounter, &Summary) -> T + Sync,
        mut deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let work = |row| {
            let point = shard.point(row);
            self.evaluate(point, evaluation, monitor).map(|(encounter, summary)| render(point, &encounter, &summary))
        };
        in_order(rows, monitor, work, |rendered| deliver(rendered?).map(|()| monitor.advance(1)))
    }

    fn evaluate(
        &self,
        point: u64,
        evaluation: Evaluation,
        monitor: &Monitor,
    ) -> Result<(Encounter, Summary), AnalysisError> {
        monitor.check()?;
        let encounter = self.prepare(point)?;
        let summary = evaluation.of(&encounter, monitor).map_err(|error| error.during(self.place(point)))?;
        Ok((encounter, summary))
    }

    pub(crate) fn prepare(&self, point: u64) -> Result<Encounter, InputError> {
        self.scenario(point).and_then(|scenario| scenario.prepare()).map_err(|error| error.during(self.place(point)))
    }

    /// The scenario of `point`, as TOML that needs no other file.
    pub(crate) fn as_played(&self, point: u64) -> Result<String, InputError> {
        self.scenario(point)?.as_played(self.prepare(point)?.sampling())
    }

    /// Likewise the scenario that is varied. If that is no fight without the axes' values, it has the first point's.
    pub(crate) fn base_as_played(&self) -> Result<String, InputError> {
        self.base.prepare().and_then(|base| self.base.as_played(base.sampling)).or_else(|_| self.as_played(0))
    }

    /// How many fights a point is simulated with, if that is the same for all.
    pub(crate) fn fights_each(&self) -> Option<u64> {
        match self.prepare(0).ok()?.sampling.size {
            SampleSize::Fights(fights) if !self.axes.iter().any(|axis| axis.path.sets_sample_size()) => Some(fights),
            _ => None,
        }
    }

    /// The points that differ from the first in one value that is not part of a range.
    /// Such a value may name a roster entry, which the first point's scenario says nothing about.
    pub(crate) fn listed_points(&self) -> impl Iterator<Item = u64> {
        self.strides().flat_map(|(axis, stride)| axis.listed().map(move |index| index * stride))
    }

    fn place(&self, point: u64) -> String {
        axis::place(self.coordinates(point))
    }

    fn coordinates(&self, point: u64) -> impl Iterator<Item = (&Axis, u64)> {
        self.strides().map(move |(axis, stride)| (axis, point / stride % axis.len()))
    }

    /// Each axis, with the distance between points that are neighbors along it.
    fn strides(&self) -> impl Iterator<Item = (&Axis, u64)> {
        self.axes.iter().scan(self.points, |stride, axis| {
            *stride /= axis.len();
            Some((axis, *stride))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sweep(varied: &[&str]) -> Result<Sweep, InputError> {
        let varied: Vec<_> = varied.iter().map(|&text| text.to_owned()).collect();
        Sweep::new(Scenario::open("troll").unwrap(), &varied)
    }

    #[test]
    fn the_last_axis_changes_fastest() {
        let sweep = sweep(&["hero.luck=1..2", "hero.weapon=axe,club,sword"]).unwrap();
        let points: Vec<_> = (0..sweep.points()).map(|point| sweep.labels(point).collect::<String>()).collect();
        assert_eq!(points, ["1axe", "1club", "1sword", "2axe", "2club", "2sword"]);
    }

    #[test]
    fn a_setting_cannot_be_varied_twice_under_any_name() {
        for pair in [["hero.armor=none", "hero.1.armour=chain"], ["run.fights=10", "run.precision=0.1"]] {
            assert!(sweep(&pair).err().unwrap().message().contains("the same setting"));
        }
    }

    #[test]
    fn the_limit_on_points_holds_where_their_count_would_wrap_around() {
        assert_eq!(sweep(&["hero.luck=1..1000", "hero.skill=1..10000"]).unwrap().points(), MAX_POINTS);
        let wrapping = ["hero.luck=1..65536", "hero.skill=1..65536", "hero.speed=1..65536", "hero.charm=1..65536"];
        assert!(sweep(&wrapping).err().unwrap().message().contains("limit of 10,000,000"));
    }
}
