//! Named bars from zero, each with its 95% interval, and its figures in columns on the right.

use super::color::{INK, MUTED};
use super::{Align, Axis, Chart, Color, Font, Plot, Rect};
use crate::engine::Estimate;

pub(crate) const WHISKERS: &str = "Whiskers are 95% intervals.";
pub(crate) const FOOTNOTE_GAP: f64 = 8.0;

const ROW_HEIGHT: f64 = 24.0;
/// More bars than this are set as close as their names allow.
const MANY: usize = 40;
const CLOSE_ROW_HEIGHT: f64 = 15.0;
/// Of a row's height, either side of its middle.
const HALF_BAR: f64 = 0.33;
const HALF_CAP: f64 = 0.15;
const COLUMN_GAP: f64 = 10.0;

pub(crate) struct Bar {
    pub name: String,
    /// In the units of the axis.
    pub estimate: Estimate,
    pub color: Color,
    /// Shown before the figure, more quietly.
    pub note: String,
    pub figure: String,
}

/// `estimate` in other units.
pub(crate) fn scaled(estimate: Estimate, scale: f64) -> Estimate {
    Estimate { value: estimate.value * scale, low: estimate.low * scale, high: estimate.high * scale, ..estimate }
}

/// The least range that holds zero and every bounded interval, with a little air.
pub(crate) fn extent(bars: &[Bar]) -> (f64, f64) {
    let ends = bars.iter().flat_map(|bar| [bar.estimate.low, bar.estimate.value, bar.estimate.high]);
    let (low, high) =
        ends.filter(|end| end.is_finite()).fold((0.0, 0.0), |(low, high), end| (end.min(low), end.max(high)));
    let air = (high - low) * 0.03;
    if air == 0.0 { (-1.0, 1.0) } else { (if low < 0.0 { low - air } else { low }, high + air) }
}

/// Adds one or more bars to the chart, along `axis`.
pub(crate) fn draw(chart: &mut Chart, axis: &Axis, bars: &[Bar]) -> Plot {
    let widest = |text: fn(&Bar) -> &str| bars.iter().map(|bar| Font::SMALL.width(text(bar))).fold(0.0, f64::max);
    let (figures, notes) = (widest(|bar| &bar.figure) + COLUMN_GAP, widest(|bar| &bar.note) + COLUMN_GAP);
    let row_height = if bars.len() > MANY { CLOSE_ROW_HEIGHT } else { ROW_HEIGHT };
    let band = chart.take(row_height * bars.len() as f64 + Plot::FOOT);
    let names = Axis::names("", bars.iter().map(|bar| bar.name.clone()).collect());
    let plot = chart.plot(Rect { right: band.right - figures - notes, ..band }, axis, &names);

    for (row, Bar { estimate, color, note, figure, .. }) in (0..).map(f64::from).zip(bars) {
        chart.fill(plot.rect((0.0, row - HALF_BAR), (estimate.value, row + HALF_BAR)), *color);
        let level = plot.y(row);
        if estimate.half_width() > 0.0 {
            let ends = [estimate.low, estimate.high].map(|end| plot.x(end).clamp(plot.area.left, plot.area.right));
            chart.line(ends.map(|x| (x, level)), 1.0, INK);
            for x in ends {
                chart.line([(x, plot.y(row - HALF_CAP)), (x, plot.y(row + HALF_CAP))], 1.0, INK);
            }
        }
        if !note.is_empty() {
            chart.text(note, (band.right - figures, level), Font::SMALL, Align::Right, MUTED);
        }
        chart.text(figure, (band.right, level), Font::SMALL, Align::Right, INK);
    }
    chart.line([(plot.x(0.0), plot.area.top), (plot.x(0.0), plot.area.bottom)], 1.0, MUTED);
    plot
}
