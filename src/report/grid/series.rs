//! One dimension: a line over numbers, or a bar for each name. Both show the 95% interval.

use super::Grid;
use super::palette::Palette;
use crate::engine::Estimate;
use crate::report::Chart;
use crate::report::chart::bars::{self, Bar};
use crate::report::chart::color::{BLUE, INK, MUTED, PAPER, blend};
use crate::report::chart::{Axis, Font};
use crate::report::number::rough;

const LINE_HEIGHT: f64 = 380.0;
/// With more points than this, their dots would run together.
const MAX_DOTS: usize = 50;
const BAND: f64 = 0.25;

pub(super) fn line(chart: &mut Chart, grid: &Grid, numbers: &[f64]) {
    let points: Vec<(f64, Estimate)> = numbers.iter().zip(&grid.cells).filter_map(|(&x, &y)| Some((x, y?))).collect();
    let band = blend(PAPER, BLUE, BAND);
    if has_intervals(grid) {
        chart.legend([(BLUE, grid.metric.label), (band, "95% interval")]);
        chart.take(6.0);
    }
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    let margin = (last - first) * 0.015;
    let across = Axis::for_values(&grid.dimensions[0].title, first - margin, last + margin, numbers.iter().copied());
    let top = top(grid);
    let frame = chart.take(LINE_HEIGHT);
    let plot = chart.plot(frame, &across, &value_axis(grid, top));

    if has_intervals(grid) {
        let highs = points.iter().map(|(x, y)| plot.at(*x, y.high));
        chart.polygon(highs.chain(points.iter().rev().map(|(x, y)| plot.at(*x, y.low.max(0.0)))), band);
    }
    if let Some(line) = grid.line.filter(|&line| line < top) {
        chart.dashes((plot.area.left, plot.y(line)), (plot.area.right, plot.y(line)), MUTED);
    }
    let path = || points.iter().map(|(x, y)| plot.at(*x, y.value));
    chart.line(path(), 2.0, BLUE);
    if points.len() <= MAX_DOTS {
        path().for_each(|point| chart.dot(point, 3.0, BLUE));
    }
}

pub(super) fn bars(chart: &mut Chart, grid: &Grid) {
    let (names, palette, top) = (&grid.dimensions[0], Palette::new(grid), top(grid));
    let bar = |(name, cell): (&String, &Option<Estimate>)| {
        let estimate = (*cell)?;
        let (color, figure) = (palette.solid(estimate.value, grid.line), rough(grid.metric.kind, estimate));
        Some(Bar { name: name.clone(), estimate, color, note: String::new(), figure })
    };
    chart.paragraph(&names.title, Font::STRONG, INK);
    let rows: Vec<_> = names.labels.iter().zip(&grid.cells).filter_map(bar).collect();
    let plot = bars::draw(chart, &value_axis(grid, top), &rows);
    if let Some(line) = grid.line.filter(|&line| line < top) {
        chart.dashes((plot.x(line), plot.area.top), (plot.x(line), plot.area.bottom), MUTED);
    }
    if has_intervals(grid) {
        chart.footnote(bars::WHISKERS);
    }
}

fn has_intervals(grid: &Grid) -> bool {
    grid.estimates().any(|estimate| estimate.half_width() > 0.0)
}

/// Where the value axis ends. A share that comes near 50% gets all of its range.
fn top(grid: &Grid) -> f64 {
    match grid.estimates().map(|estimate| estimate.high).fold(0.0, f64::max) {
        highest if grid.is_share() && highest > 0.4 => 1.0,
        highest => highest * 1.08,
    }
}

fn value_axis(grid: &Grid, top: f64) -> Axis {
    let axis = if grid.is_share() { Axis::percent } else { Axis::numbers };
    axis(grid.metric.label, 0.0, top)
}
