//! Named bars from zero, each with its 95% interval, and its figures in columns on the right.
//! Names go at the left if all of them fit there, and otherwise above their bars.

use super::axis::MOST_FOR_LABELS;
use super::color::{GRID, INK, MUTED, PAPER};
use super::{Align, Axis, Chart, Color, Font, Plot, Point, Rect};
use crate::engine::Estimate;

pub(crate) const WHISKERS: &str = "Whiskers are 95% intervals.";

const ROW_HEIGHT: f64 = 24.0;
/// More bars than this are set as close as their names allow.
const MANY: usize = 40;
const CLOSE_ROW_HEIGHT: f64 = 15.0;
/// Of a row's height, either side of its middle.
const HALF_BAR: f64 = 0.33;
const HALF_CAP: f64 = 0.15;
const COLUMN_GAP: f64 = 10.0;
const NAME_LINE_HEIGHT: f64 = 15.0;
const MAX_NAME_LINES: usize = 3;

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
    let width = chart.take(0.0).width();
    let names_fit = widest(|bar| &bar.name) <= (width - figures - notes) * MOST_FOR_LABELS;
    let heading = |bar: &Bar| if names_fit { Vec::new() } else { Font::SMALL.wrap(&bar.name, width, MAX_NAME_LINES) };
    let headings: Vec<_> = bars.iter().map(heading).collect();
    let headroom = NAME_LINE_HEIGHT * headings.iter().map(Vec::len).max().unwrap_or(0) as f64;

    let band = chart.take((headroom + row_height) * bars.len() as f64 + Plot::FOOT);
    let names = bars.iter().map(|bar| if names_fit { bar.name.clone() } else { String::new() });
    let frame = Rect { right: band.right - figures - notes, ..band };
    let plot = chart.plot(frame, axis, &Axis::names("", names.collect()));
    let level = |row: usize| plot.y(row as f64) + headroom / 2.0;

    for (row, bar) in bars.iter().enumerate() {
        paint(chart, &plot, bar, level(row), row_height);
        if !bar.note.is_empty() {
            chart.text(&bar.note, (band.right - figures, level(row)), Font::SMALL, Align::Right, MUTED);
        }
        chart.text(&bar.figure, (band.right, level(row)), Font::SMALL, Align::Right, INK);
    }
    chart.line([(plot.x(0.0), plot.area.top), (plot.x(0.0), plot.area.bottom)], 1.0, MUTED);
    for (row, lines) in headings.iter().enumerate() {
        head(chart, lines, (band.left, level(row) - HALF_BAR * row_height - 1.0));
        // A name between two bars could belong to either.
        if !names_fit && row > 0 {
            let top = plot.y(row as f64 - 0.5);
            chart.line([(band.left, top), (band.right, top)], 1.0, GRID);
        }
    }
    plot
}

/// A bar and its whiskers, centered on `level`.
fn paint(chart: &mut Chart, plot: &Plot, Bar { estimate, color, .. }: &Bar, level: f64, row_height: f64) {
    let (half_bar, half_cap) = (HALF_BAR * row_height, HALF_CAP * row_height);
    chart.fill(Rect::between((plot.x(0.0), level - half_bar), (plot.x(estimate.value), level + half_bar)), *color);
    if estimate.half_width() > 0.0 {
        let ends = [estimate.low, estimate.high].map(|end| plot.x(end).clamp(plot.area.left, plot.area.right));
        chart.line(ends.map(|x| (x, level)), 1.0, INK);
        for x in ends {
            chart.line([(x, level - half_cap), (x, level + half_cap)], 1.0, INK);
        }
    }
}

/// The lines of a name, each on a blank that keeps the grid from running through it.
fn head(chart: &mut Chart, lines: &[String], (left, mut bottom): Point) {
    for line in lines.iter().rev() {
        let blank = Rect { left, top: bottom - NAME_LINE_HEIGHT, right: left + Font::SMALL.width(line) + 2.0, bottom };
        chart.fill(blank, PAPER);
        chart.text(line, (left, blank.center().1), Font::SMALL, Align::Left, INK);
        bottom = blank.top;
    }
}

#[cfg(test)]
mod tests {
    use super::super::Width;
    use super::*;

    #[test]
    fn names_too_long_for_the_margin_of_a_phone_stay_whole() {
        let names = ["hero.duelist.weapon.recovery", "hero.duelist.weapon.windup"];
        let bar = |name: &str| Bar {
            name: name.to_owned(),
            estimate: Estimate::exact(0.5, false),
            color: INK,
            note: "90 to 91".to_owned(),
            figure: "+0.5".to_owned(),
        };
        let mut chart = Chart::new(Width::Narrow, "", "");
        draw(&mut chart, &Axis::numbers("", 0.0, 1.0), &names.map(bar));
        assert!(names.iter().all(|name| chart.to_svg().contains(name)));
    }
}
