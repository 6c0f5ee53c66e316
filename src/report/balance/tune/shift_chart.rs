//! Rows that each show a figure before and after tuning, and where it was meant to go.

use crate::analysis::Attainment;
use crate::engine::{Metric, MetricKind};
use crate::report::Chart;
use crate::report::chart::color::{BLUE, GRAY, GREEN, INK, PAPER, VERMILION, blend};
use crate::report::chart::{Align, Axis, Font, Rect, Swatch};
use crate::report::number::rough;

const ROW_HEIGHT: f64 = 18.0;
/// A single row is given more.
const LEAST_HEIGHT: f64 = 28.0;
/// For the ticks of an axis that has no label.
const FOOT: f64 = 22.0;
const FIGURE_GAP: f64 = 12.0;

pub(super) struct Shift {
    pub name: String,
    pub before: Option<f64>,
    pub after: f64,
    /// The lowest and the highest that it should be.
    pub aim: Option<[f64; 2]>,
    pub is_met: bool,
    /// Shown at the right.
    pub figure: String,
}

impl Shift {
    pub(super) fn of(name: &str, &Attainment { target, before, result, is_met }: &Attainment) -> Self {
        let (before, figure) = (before.map(|before| before.value), rough(target.metric.kind, result));
        Self {
            name: name.to_owned(),
            before,
            after: result.value,
            aim: Some([target.lowest, target.highest]),
            is_met,
            figure,
        }
    }
}

pub(super) fn legend(chart: &mut Chart, has_misses: bool) {
    let entries = [(Swatch::Dot(GRAY), "Before"), (Swatch::Dot(BLUE), "After"), (Swatch::Box(GREEN), "Aim")];
    chart.legend(entries.into_iter().chain(has_misses.then_some((Swatch::Dot(VERMILION), "After, off the aim"))));
    chart.take(6.0);
}

/// An axis from 0, with no label, that holds all of `rows`.
pub(super) fn metric_axis(metric: Metric, rows: &[Shift]) -> Axis {
    let all = rows.iter().flat_map(|row| [row.before, Some(row.after), row.aim.map(|[_, highest]| highest)]);
    let top = all.flatten().fold(0.0, f64::max) * 1.08;
    match metric.kind {
        MetricKind::Share => Axis::percent("", 0.0, if top > 0.4 { 1.0 } else { top }),
        MetricKind::Mean => Axis::numbers("", 0.0, top),
    }
}

/// Adds one or more rows to the chart, along `axis`, with `figure_room` for their figures.
pub(super) fn draw(chart: &mut Chart, axis: &Axis, rows: &[Shift], figure_room: f64) {
    let band = chart.take((ROW_HEIGHT * rows.len() as f64).max(LEAST_HEIGHT) + FOOT);
    let names = Axis::names("", rows.iter().map(|row| row.name.clone()).collect());
    let plot = chart.plot(Rect { right: band.right - figure_room - FIGURE_GAP, ..band }, axis, &names);
    for (level, Shift { before, after, aim, is_met, figure, .. }) in (0..).map(|row| plot.y(f64::from(row))).zip(rows) {
        if let Some([lowest, highest]) = aim.map(|aim| aim.map(|end| plot.x(end))) {
            let [top, bottom] = [-0.45, 0.45].map(|share| level + share * ROW_HEIGHT);
            chart.fill(Rect::between((lowest, top), (highest, bottom)), blend(PAPER, GREEN, 0.3));
            [lowest, highest].into_iter().for_each(|end| chart.line([(end, top), (end, bottom)], 2.0, GREEN));
        }
        if let Some(before) = before {
            chart.line([(plot.x(*before), level), (plot.x(*after), level)], 1.0, GRAY);
            chart.dot((plot.x(*before), level), 4.0, GRAY);
        }
        chart.dot((plot.x(*after), level), 4.0, if *is_met { BLUE } else { VERMILION });
        chart.text(figure, (band.right, level), Font::SMALL, Align::Right, INK);
    }
}

/// The room that the figures of `rows` take.
pub(super) fn figure_room<'s>(rows: impl IntoIterator<Item = &'s Shift>) -> f64 {
    rows.into_iter().map(|row| Font::SMALL.width(&row.figure)).fold(0.0, f64::max)
}
