//! Axes, and the plot between two of them.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::color::{GRAY, GRID, INK, MUTED};
use super::{Align, Chart, Font, Point, Rect};
use crate::text::grouped;

const TICK_FONT: Font = Font::SMALL;
/// Between a tick's label and the plot.
const GAP: f64 = 8.0;
/// The labels at the left of a plot are cut to this share of its frame.
pub(super) const MOST_FOR_LABELS: f64 = 0.4;

#[derive(Clone, Debug, PartialEq)]
enum Ticks {
    Percent,
    Numbers,
    Wholes,
    Names(Vec<String>),
}

/// A range of values with its label, which may be empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Axis {
    label: String,
    low: f64,
    high: f64,
    ticks: Ticks,
    has_grid: bool,
}

impl Axis {
    /// For shares, where 1 is 100%.
    pub(crate) fn percent(label: &str, low: f64, high: f64) -> Self {
        Self::new(label, low, high, Ticks::Percent)
    }

    pub(crate) fn numbers(label: &str, low: f64, high: f64) -> Self {
        Self::new(label, low, high, Ticks::Numbers)
    }

    /// With ticks on whole numbers only.
    pub(crate) fn wholes(label: &str, low: f64, high: f64) -> Self {
        Self::new(label, low, high, Ticks::Wholes)
    }

    /// With ticks on whole numbers only, if all of `values` are whole.
    pub(crate) fn for_values(label: &str, low: f64, high: f64, values: impl IntoIterator<Item = f64>) -> Self {
        let are_whole = values.into_iter().all(|value| value.fract() == 0.0);
        Self::new(label, low, high, if are_whole { Ticks::Wholes } else { Ticks::Numbers })
    }

    /// Name `i` has the band from `i - 0.5` to `i + 0.5`, counted from the left or from the top.
    /// Names are shortened, and then thinned out, where they would collide.
    pub(crate) fn names(label: &str, names: Vec<String>) -> Self {
        Self::new(label, -0.5, names.len() as f64 - 0.5, Ticks::Names(names)).without_grid()
    }

    fn new(label: &str, low: f64, high: f64, ticks: Ticks) -> Self {
        let is_flat = high - low <= 1e-9 * high.abs().max(1.0);
        let pad = if ticks == Ticks::Percent { 0.01 } else { 1.0 };
        let (low, high) = if is_flat { (if low == 0.0 { low } else { low - pad }, high + pad) } else { (low, high) };
        Self { label: label.to_owned(), low, high, ticks, has_grid: true }
    }

    #[must_use]
    pub(crate) fn without_grid(self) -> Self {
        Self { has_grid: false, ..self }
    }

    /// At most `most` round values, or evenly spaced names.
    fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        let (scale, unit) = match &self.ticks {
            Ticks::Names(names) => {
                let every = names.len().div_ceil(most.max(1)).max(1);
                return (0..).map(f64::from).zip(names.iter().cloned()).step_by(every).collect();
            }
            Ticks::Percent => (100.0, "%"),
            Ticks::Numbers | Ticks::Wholes => (1.0, ""),
        };
        let mut values = RangedCoordf64::from(self.low * scale..self.high * scale).key_points(most.max(3));
        let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
        values.retain(|&value| self.ticks != Ticks::Wholes || is_whole(value));
        let decimals = (0..12).find(|&places| values.iter().all(|value| is_whole(value * 10_f64.powi(places))));
        let label = |value: f64| match decimals.unwrap_or(0) as usize {
            places if places > 0 && value.abs() > 1e-12 => format!("{value:.places$}{unit}"),
            _ => format!("{}{unit}", grouped(value.round() as i64)),
        };
        values.into_iter().map(|value| (value / scale, label(value))).collect()
    }

    /// Ticks whose labels fit side by side in `length`.
    fn ticks_across(&self, length: f64) -> Vec<(f64, String)> {
        const LEAST_NAME: f64 = 64.0;
        let Ticks::Names(names) = &self.ticks else {
            let pitch = widest(&self.ticks(10)).max(28.0) + 3.0 * GAP;
            return self.ticks((length / pitch) as usize);
        };
        let pitch = widest(&self.ticks(names.len())).min(LEAST_NAME) + GAP;
        let ticks = self.ticks((length / pitch) as usize);
        let room = length / ticks.len() as f64 - GAP / 2.0;
        ticks.into_iter().map(|(value, name)| (value, TICK_FONT.shorten(&name, room))).collect()
    }

    /// Ticks whose labels fit one above another in `length`, and are no wider than `room`.
    fn ticks_down(&self, length: f64, room: f64) -> Vec<(f64, String)> {
        let pitch = if matches!(self.ticks, Ticks::Names(_)) { TICK_FONT.size + 2.0 } else { 32.0 };
        let ticks = self.ticks((length / pitch) as usize).into_iter();
        ticks.map(|(value, label)| (value, TICK_FONT.shorten(&label, room))).collect()
    }
}

fn widest(ticks: &[(f64, String)]) -> f64 {
    ticks.iter().map(|(_, label)| TICK_FONT.width(label)).fold(0.0, f64::max)
}

/// Where data goes: the area inside a pair of axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plot {
    pub area: Rect,
    /// The values at the left and the right.
    across: (f64, f64),
    /// The values at the top and the bottom.
    down: (f64, f64),
}

impl Plot {
    /// The height that a plot needs for the labels under it, besides its area.
    pub(crate) const FOOT: f64 = 44.0;

    pub(crate) fn x(&self, value: f64) -> f64 {
        self.area.left + self.area.width() * (value - self.across.0) / (self.across.1 - self.across.0)
    }

    pub(crate) fn y(&self, value: f64) -> f64 {
        self.area.top + self.area.height() * (value - self.down.0) / (self.down.1 - self.down.0)
    }

    pub(crate) fn at(&self, x: f64, y: f64) -> Point {
        (self.x(x), self.y(y))
    }

    /// The box between two corners that are given as data.
    pub(crate) fn rect(&self, (x0, y0): (f64, f64), (x1, y1): (f64, f64)) -> Rect {
        Rect::between(self.at(x0, y0), self.at(x1, y1))
    }
}

impl Chart {
    /// Draws the grid, the ticks and the labels of two axes within `frame`.
    pub(crate) fn plot(&mut self, frame: Rect, x: &Axis, y: &Axis) -> Plot {
        let line = Font::LABEL.line_height();
        let label_room = |axis: &Axis| if axis.label.is_empty() { 0.0 } else { line + 4.0 };
        let bottom = frame.bottom - (Plot::FOOT - line - 4.0) - label_room(x);
        let y_ticks = y.ticks_down(bottom - frame.top, frame.width() * MOST_FOR_LABELS);
        let left = (frame.left + label_room(y) + widest(&y_ticks) + GAP).ceil();
        let down = if matches!(y.ticks, Ticks::Names(_)) { (y.low, y.high) } else { (y.high, y.low) };
        let area = Rect { left, bottom, ..frame };
        let plot = Plot { area, across: (x.low, x.high), down };

        for (value, label) in y_ticks {
            let level = plot.y(value);
            if y.has_grid {
                self.line([(left, level), (area.right, level)], 1.0, GRID);
            }
            let color = if matches!(y.ticks, Ticks::Names(_)) { INK } else { MUTED };
            self.text(&label, (left - GAP, level), TICK_FONT, Align::Right, color);
        }
        for (value, label) in x.ticks_across(area.width()) {
            let place = plot.x(value);
            if x.has_grid {
                self.line([(place, area.top), (place, bottom)], 1.0, GRID);
            }
            self.line([(place, bottom), (place, bottom + 4.0)], 1.0, GRAY);
            self.text(&label, (place, bottom + 14.0), TICK_FONT, Align::Center, MUTED);
        }
        self.line([(left, bottom), (area.right, bottom)], 1.0, GRAY);
        self.label_axes(frame, area, x, y);
        plot
    }

    fn label_axes(&mut self, frame: Rect, area: Rect, x: &Axis, y: &Axis) {
        let (font, (middle_x, middle_y)) = (Font::LABEL, area.center());
        let inset = font.line_height() / 2.0;
        if !x.label.is_empty() {
            let label = font.shorten(&x.label, frame.width());
            self.text(&label, (middle_x, frame.bottom - inset), font, Align::Center, INK);
        }
        if !y.label.is_empty() {
            let (text, at) = (font.shorten(&y.label, frame.height()), (frame.left + inset - 2.0, middle_y));
            self.upright_text(&text, at, font, Align::Center, INK);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis, most: usize) -> Vec<String> {
        axis.ticks(most).into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_no_finer_than_they_need_be() {
        assert_eq!(labels(&Axis::percent("", 0.0, 1.0), 3), ["0%", "50%", "100%"]);
        assert_eq!(labels(&Axis::percent("", 0.0, 0.012), 3), ["0%", "0.5%", "1.0%"]);
        assert_eq!(labels(&Axis::wholes("", 0.5, 2.5), 10), ["1", "2"]);
    }
}
