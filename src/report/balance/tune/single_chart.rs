//! The curve that a search saw, with the target and the answer on it.

use super::TuneReport;
use crate::engine::{Estimate, MetricKind};
use crate::report::Chart;
use crate::report::chart::color::{BLUE, INK, PAPER, VERMILION, blend};
use crate::report::chart::{Axis, Swatch, Width};
use crate::report::words::Naming;
use crate::text::counted;

const HEIGHT: f64 = 340.0;
/// An end of the curve that stays within this share of its whole rise is flat.
const FLAT: f64 = 0.002;
/// A range of fewer values is always drawn whole.
const WIDE: u64 = 500;
/// So is one in which the curve moves for more than this share of the way.
const CLIFF: f64 = 0.2;

impl TuneReport<'_> {
    pub(crate) fn chart(self, width: Width) -> Chart {
        let (axis, target, tuned) = (self.tuning.axis, self.tuning.target, self.tuned);
        let close_up = self.close_up();
        let seen = close_up.unwrap_or(&tuned.survey);
        let x =
            |index: u64| axis.number(index).unwrap_or_else(|| seen.partition_point(|&(other, _)| other < index) as f64);
        let path = match axis.value(0).text().filter(|_| axis.is_range()) {
            Some(_) => format!("{}, in {}", self.name().heading(), axis.written),
            None if width == Width::Wide => self.name().axis_label(),
            None => self.name().heading(),
        };
        let across = match (seen.first(), seen.last()) {
            (Some(&(first, _)), Some(&(last, _))) if axis.is_range() => {
                let (low, high) = (x(first.min(tuned.best.first)), x(last.max(tuned.best.first)));
                Axis::for_values(&path, low, high, seen.iter().map(|&(index, _)| x(index)))
            }
            _ => Axis::names(&path, seen.iter().map(|&(index, _)| axis.label(index)).collect()),
        };
        let top = seen
            .iter()
            .map(|(_, estimate)| estimate.high)
            .fold(target.value().max(tuned.best.estimate.value), f64::max)
            * 1.05;
        let down = match target.metric.kind {
            MetricKind::Share => Axis::percent(target.metric.label, 0.0, top.min(1.0)),
            MetricKind::Mean => Axis::numbers(target.metric.label, 0.0, top),
        };

        let survey = format!("First pass, {} a value", counted(tuned.survey_fights, "fight"));
        let mut chart = Chart::new(width, &self.finding(Naming::Words), &self.tuning.base.name);
        chart.legend([
            (Swatch::Box(BLUE), survey),
            (Swatch::Dashes(INK), format!("Target, {}", self.target())),
            (Swatch::Dot(VERMILION), "Answer".to_owned()),
        ]);
        chart.take(4.0);
        let frame = chart.take(HEIGHT);
        let plot = chart.plot(frame, &across, &down);
        if axis.is_range() {
            let upper = seen.iter().map(|&(index, estimate)| plot.at(x(index), estimate.high));
            let lower = seen.iter().rev().map(|&(index, estimate)| plot.at(x(index), estimate.low.max(0.0)));
            chart.polygon(upper.chain(lower), blend(PAPER, BLUE, 0.2));
            chart.line(seen.iter().map(|&(index, estimate)| plot.at(x(index), estimate.value)), 2.0, BLUE);
            let plateau = [tuned.best.first, tuned.best.last].map(|index| plot.at(x(index), tuned.best.estimate.value));
            chart.line(plateau.map(|(x, y)| (x.min(plot.area.right), y)), 3.0, VERMILION);
        } else {
            seen.iter().for_each(|&(index, estimate)| chart.dot(plot.at(x(index), estimate.value), 4.0, BLUE));
        }
        let level = plot.y(target.value());
        chart.dashes((plot.area.left, level), (plot.area.right, level), INK);
        chart.dot(plot.at(x(tuned.best.first), tuned.best.estimate.value), 5.0, VERMILION);
        if let Some(&[(first, _), .., (last, _)]) = close_up {
            let [first, last, low, high] = [first, last, 0, axis.len() - 1].map(|index| axis.label(index));
            let note = format!("Showing {first} to {last} of {low} to {high}: the result is flat over the rest.");
            chart.footnote(&note);
        }
        chart
    }

    /// The part of the first pass to draw, where the whole would squeeze all that happens into a cliff.
    fn close_up(&self) -> Option<&[(u64, Estimate)]> {
        let axis = self.tuning.axis;
        let kept = without_flat_ends(&self.tuned.survey, self.tuned.best.first)?;
        let share = (kept.last()?.0 - kept.first()?.0) as f64 / axis.len() as f64;
        (axis.is_range() && axis.len() >= WIDE && share < CLIFF).then_some(kept)
    }
}

/// `answer` stays in view. None if the whole curve is flat.
fn without_flat_ends(points: &[(u64, Estimate)], answer: u64) -> Option<&[(u64, Estimate)]> {
    let values = || points.iter().map(|(_, estimate)| estimate.value);
    let rise = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);
    let leaves = |end: Option<&(u64, Estimate)>| {
        let end = end.map_or(0.0, |(_, estimate)| estimate.value);
        move |(_, estimate): &(u64, Estimate)| (estimate.value - end).abs() > FLAT * rise
    };
    let first = points.iter().position(leaves(points.first()))?;
    let last = points.iter().rposition(leaves(points.last()))?;
    let answer = points.partition_point(|&(index, _)| index < answer);
    let kept = first.min(last).min(answer).saturating_sub(2)..(first.max(last).max(answer) + 3).min(points.len());
    Some(&points[kept])
}
