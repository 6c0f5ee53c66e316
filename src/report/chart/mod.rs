//! Charts. One is laid out once, top to bottom, as shapes in pixels, and `plotters` then paints it as SVG or PNG.
//!
//! Start with [`Chart::new`], add a [`legend`](Chart::legend), [`take`](Chart::take) a band of the picture,
//! put a [`plot`](Chart::plot) in it, and draw at the positions that the plot gives for the data.

mod axis;
pub(crate) mod bars;
mod caption;
pub(crate) mod color;
mod paint;
mod panels;
mod text;

pub(crate) use axis::{Axis, Plot};
pub(crate) use color::Color;
pub(crate) use text::{Align, Font};

use crate::text::{Warnings, printable};

const MARGIN: f64 = 20.0;

/// In pixels, from the top left corner.
pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// From any two opposite corners.
    pub(crate) fn between((x0, y0): Point, (x1, y1): Point) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    pub(crate) fn width(self) -> f64 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub(crate) fn center(self) -> Point {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }
}

/// What a chart is laid out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    /// A file of its own, or a desktop.
    Wide = 800,
    /// A phone.
    Narrow = 420,
}

/// What a legend shows beside a label.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Swatch {
    Box(Color),
    Dashes(Color),
    Dot(Color),
}

impl From<Color> for Swatch {
    fn from(color: Color) -> Self {
        Self::Box(color)
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Rect(Rect),
    Polygon(Vec<Point>),
    Line {
        points: Vec<Point>,
        width: f64,
    },
    Dot {
        center: Point,
        radius: f64,
    },
    /// `at` is halfway up the letters. Upright text reads from the bottom up.
    Text {
        text: String,
        at: Point,
        font: Font,
        align: Align,
        upright: bool,
    },
}

/// A finished chart, with the warnings of its scenario. It needs no system font, and is the same bytes every time.
///
/// ```
/// use oddsmith::{Chart, Sampling, Scenario};
///
/// let summary = Scenario::open("troll")?.prepare()?.matchup().simulate(Sampling::new(10_000, 1));
/// let svg = Chart::rounds(&summary, "The troll").to_svg();
/// assert!(svg.contains("Half of all fights end within"));
/// # Ok::<(), oddsmith::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// The title and the warnings are no part of `shapes`, since a page that holds the chart may show them itself.
    title: String,
    warnings: Warnings,
    width: f64,
    /// How far down the picture has been taken.
    depth: f64,
    shapes: Vec<(Shape, Color)>,
}

impl Chart {
    /// A chart with only its heading. `title` states the finding, and `subtitle` what it is of. Both wrap.
    pub(crate) fn new(width: Width, title: &str, subtitle: &str) -> Self {
        let mut chart = Self { title: printable(title), ..Self::blank(f64::from(width as u16)) };
        chart.paragraph(subtitle, Font::LABEL, color::MUTED);
        chart.take(10.0);
        chart
    }

    fn blank(width: f64) -> Self {
        Self { title: String::new(), warnings: Warnings::default(), width, depth: MARGIN, shapes: Vec::new() }
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    /// Makes the chart `height` taller, and gives the new band, within the margins.
    pub(crate) fn take(&mut self, height: f64) -> Rect {
        let top = self.depth;
        self.depth += height;
        Rect { left: MARGIN, top, right: self.width - MARGIN, bottom: self.depth }
    }

    /// Adds text that wraps, and is cut short after a few lines.
    pub(crate) fn paragraph(&mut self, text: &str, font: Font, color: Color) {
        const MAX_LINES: usize = 6;
        for line in font.wrap(text, self.width - 2.0 * MARGIN, MAX_LINES) {
            let band = self.take(font.line_height());
            self.text(&line, (band.left, band.center().1), font, Align::Left, color);
        }
    }

    /// Adds a quiet note under a drawing.
    pub(crate) fn footnote(&mut self, text: &str) {
        const GAP: f64 = 8.0;
        self.take(GAP);
        self.paragraph(text, Font::SMALL, color::MUTED);
    }

    /// Adds a key to the colors, on as many lines as it needs.
    pub(crate) fn legend<S: AsRef<str>>(&mut self, entries: impl IntoIterator<Item = (impl Into<Swatch>, S)>) {
        const SWATCH: f64 = 12.0;
        const INDENT: f64 = SWATCH + 6.0;
        const GAP: f64 = 20.0;
        let font = Font::LABEL;
        let mut room = self.take(font.line_height());
        for (swatch, label) in entries {
            let label = font.shorten(label.as_ref(), self.width - 2.0 * MARGIN - INDENT);
            let width = INDENT + font.width(&label);
            if width > room.width() {
                room = self.take(font.line_height());
            }
            let (x, y) = (room.left, room.center().1);
            let half = SWATCH / 2.0;
            match swatch.into() {
                Swatch::Box(color) => self.fill(Rect::between((x, y - half), (x + SWATCH, y + half)), color),
                Swatch::Dashes(color) => self.dashes((x, y), (x + INDENT - 2.0, y), color),
                Swatch::Dot(color) => self.dot((x + half, y), half - 1.0, color),
            }
            self.text(&label, (x + INDENT, y), font, Align::Left, color::INK);
            room.left += width + GAP;
        }
        self.take(6.0);
    }

    pub(crate) fn fill(&mut self, rect: Rect, color: Color) {
        self.shapes.push((Shape::Rect(rect), color));
    }

    pub(crate) fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, color: Color) {
        self.shapes.push((Shape::Polygon(corners.into_iter().collect()), color));
    }

    pub(crate) fn line(&mut self, points: impl IntoIterator<Item = Point>, width: f64, color: Color) {
        self.shapes.push((Shape::Line { points: points.into_iter().collect(), width }, color));
    }

    /// A thin dashed line, to mark a level such as the median.
    pub(crate) fn dashes(&mut self, from: Point, to: Point, color: Color) {
        const PERIOD: f64 = 8.0;
        let dashes = ((to.0 - from.0).hypot(to.1 - from.1) / PERIOD).round().max(1.0);
        let along = |dash: f64| (from.0 + (to.0 - from.0) * dash / dashes, from.1 + (to.1 - from.1) * dash / dashes);
        for dash in (0..dashes as u32).map(f64::from) {
            self.line([along(dash), along(dash + 0.6)], 1.0, color);
        }
    }

    pub(crate) fn dot(&mut self, center: Point, radius: f64, color: Color) {
        self.shapes.push((Shape::Dot { center, radius }, color));
    }

    /// One line of text, with `at` halfway up its letters. It is moved or shortened rather than clipped by the edge.
    pub(crate) fn text(&mut self, text: &str, (x, y): Point, font: Font, align: Align, color: Color) {
        const EDGE: f64 = 4.0;
        let text = font.shorten(text, self.width - 2.0 * EDGE);
        let width = font.width(&text);
        let before = width * align.share_before();
        let x = x.min(self.width - EDGE - (width - before)).max(EDGE + before);
        self.shapes.push((Shape::Text { text, at: (x, y), font, align, upright: false }, color));
    }

    /// One line of text that reads from the bottom up.
    pub(crate) fn upright_text(&mut self, text: &str, at: Point, font: Font, align: Align, color: Color) {
        self.shapes.push((Shape::Text { text: printable(text), at, font, align, upright: true }, color));
    }

    fn size(&self) -> (f64, f64) {
        (self.width, (self.depth + MARGIN * 0.75).ceil())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_runs_over_the_edge() {
        let long = "Wyvern of the western wastes ".repeat(30);
        for width in [Width::Wide, Width::Narrow] {
            let mut chart = Chart::new(width, &long, &long.replace(' ', ""));
            chart.legend([(color::BLUE, &long), (color::GREEN, &long)]);
            let frame = chart.take(200.0);
            chart.plot(frame, &Axis::numbers(&long, -1e9, 1e9), &Axis::names(&long, vec![long.clone(); 50]));
            let chart = chart.with_warnings(&vec![crate::text::Warning::grave(&long); 20].into()).captioned();
            let (right, bottom) = chart.size();
            for (shape, _) in &chart.shapes {
                let &Shape::Text { ref text, at: (x, y), font, align, upright } = shape else { continue };
                let (middle, limit) = if upright { (y, bottom) } else { (x, right) };
                let start = middle - font.width(text) * align.share_before();
                assert!(start >= 0.0 && start + font.width(text) <= limit, "{text}");
            }
        }
    }
}
