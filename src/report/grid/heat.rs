//! Two dimensions as a heat map with its contour line, and three as small multiples of it.

use super::palette::{Palette, SHADES};
use super::{Dimension, Grid};
use crate::engine::Estimate;
use crate::report::Chart;
use crate::report::chart::color::{GRAY, INK, MUTED, PAPER, legible_on};
use crate::report::chart::{Align, Axis, Font, Plot, Rect, Width};
use crate::report::words::given;

const FONT: Font = Font::SMALL;
/// The least that a row or a column needs for a name of its own.
const NAME_PITCH: f64 = 15.0;
/// More numbers than this get round ticks instead of a label each.
const MAX_NAMED_NUMBERS: usize = 12;
const GUTTER: f64 = 24.0;
/// A map that is taller may not fit on a screen, so it has the names of its columns above it too.
const TALL: f64 = 400.0;

pub(super) fn maps(chart: &mut Chart, grid: &Grid, width: Width) {
    let (palette, panels) = (Palette::new(grid), grid.panels());
    key(chart, grid, palette);
    let side_by_side = match (width, panels.len()) {
        (Width::Narrow, _) | (_, 1) => 1,
        (_, 2 | 4) => 2,
        _ if grid.dimensions[1..].iter().any(|dimension| dimension.rising().is_none()) => 2,
        _ => 3,
    };
    let panel_width = (chart.take(0.0).width() + GUTTER) / side_by_side as f64 - GUTTER;
    let layout = PanelLayout::new(&panels[0].1, panel_width);
    for panels in panels.chunks(side_by_side) {
        let heading = chart.take(if panels[0].0.is_some() { 32.0 } else { 0.0 });
        let band = chart.take(layout.height);
        for (place, (title, panel)) in (0..).map(f64::from).zip(panels) {
            let left = band.left + place * (panel_width + GUTTER);
            if let Some(title) = title {
                let title = Font::STRONG.shorten(title, panel_width);
                chart.text(&title, (left, heading.bottom - 14.0), Font::STRONG, Align::Left, INK);
            }
            layout.draw(chart, Rect { left, right: left + panel_width, ..band }, panel, palette);
        }
    }
}

/// What the colors and the line mean.
fn key(chart: &mut Chart, grid: &Grid, palette: Palette) {
    const LENGTH: f64 = 240.0;
    chart.paragraph(grid.metric.label, Font::LABEL, INK);
    let band = chart.take(40.0);
    let (top, bottom) = (band.top + 2.0, band.top + 14.0);
    let x = |along: f64| band.left + LENGTH * along.clamp(0.0, 1.0);
    let value = |along: f64| palette.low + (palette.high - palette.low) * along;
    let step = 1.0 / f64::from(SHADES);
    for along in (0..=SHADES).map(|shade| f64::from(shade) * step) {
        let shade = Rect { left: x(along - step / 2.0), top, right: x(along + step / 2.0), bottom };
        chart.fill(shade, palette.color(value(along)));
    }
    for (along, align) in [(0.0, Align::Left), (0.5, Align::Center), (1.0, Align::Right)] {
        let is_whole_range = grid.is_share() && (palette.low, palette.high) == (0.0, 1.0);
        let label = if is_whole_range {
            format!("{}%", along * 100.0)
        } else {
            palette.brief(Estimate::exact(value(along), false))
        };
        chart.text(&label, (x(along), bottom + 10.0), FONT, align, MUTED);
    }
    let (lowest, highest) = grid.span();
    if let Some(line) = grid.line.filter(|&line| lowest <= line && highest > line) {
        let (left, level) = (x(1.0) + GUTTER, top.midpoint(bottom));
        chart.line([(left, level), (left + GUTTER, level)], 2.0, INK);
        chart.text(
            &format!("{} line", given(grid.metric.kind, line)),
            (left + GUTTER + 6.0, level),
            FONT,
            Align::Left,
            INK,
        );
    }
}

/// A dimension as an axis, and where on it each cell begins and ends.
struct CellAxis {
    axis: Axis,
    edges: Vec<f64>,
}

impl CellAxis {
    fn numbers(dimension: &Dimension) -> Option<Self> {
        let numbers = dimension.rising().filter(|numbers| numbers.len() > MAX_NAMED_NUMBERS)?;
        let mut edges: Vec<_> = numbers.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        let (low, high) = (2.0 * numbers[0] - edges[0], 2.0 * numbers[edges.len()] - edges[edges.len() - 1]);
        edges.insert(0, low);
        edges.push(high);
        Some(Self { axis: Axis::for_values(&dimension.title, low, high, numbers).without_grid(), edges })
    }

    fn names(title: &str, mut labels: Vec<String>, is_reversed: bool) -> Self {
        let mut edges: Vec<_> = (0..=labels.len()).map(|edge| edge as f64 - 0.5).collect();
        if is_reversed {
            labels.reverse();
            edges.reverse();
        }
        Self { axis: Axis::names(title, labels), edges }
    }
}

/// What the panels of a chart share.
struct PanelLayout {
    down: CellAxis,
    across: CellAxis,
    /// The room under the plot for names that stand upright, if they are too long to stand side by side.
    upright: Option<f64>,
    /// The room for names above the plot, which is none unless it is tall.
    head: f64,
    height: f64,
}

impl PanelLayout {
    fn new(panel: &Grid, width: f64) -> Self {
        const LONGEST_UPRIGHT: f64 = 130.0;
        let (rows, columns) = (&panel.dimensions[0], &panel.dimensions[1]);
        let widest = |names: &Dimension| names.labels.iter().map(|name| FONT.width(name)).fold(0.0, f64::max);
        let room = width - widest(rows).min(width * 0.4) - 2.0 * NAME_PITCH;
        let is_crowded =
            columns.rising().is_none() && (widest(columns).min(LONGEST_UPRIGHT) + 8.0) * columns.len() as f64 > room;
        let upright = is_crowded.then(|| widest(columns).min(LONGEST_UPRIGHT).ceil());
        let across = match upright {
            Some(_) => CellAxis::names("", vec![String::new(); columns.len()], false),
            None => CellAxis::numbers(columns)
                .unwrap_or_else(|| CellAxis::names(&columns.title, columns.labels.clone(), false)),
        };

        let (squarish, count) = ((width * 0.75).min(440.0), rows.len() as f64);
        let (down, height) = CellAxis::numbers(rows).map(|axis| (axis, squarish)).unwrap_or_else(|| {
            // Numbers rise up the page, and names are read down it.
            let axis = CellAxis::names(&rows.title, rows.labels.clone(), rows.rising().is_some());
            (axis, (squarish / count).clamp(NAME_PITCH, 48.0).floor() * count)
        });
        let is_named = upright.is_some() || CellAxis::numbers(columns).is_none();
        let head = if is_named && count * NAME_PITCH > TALL { upright.unwrap_or(NAME_PITCH) + 8.0 } else { 0.0 };
        Self { down, across, upright, head, height: head + height + Plot::FOOT + upright.unwrap_or(0.0) }
    }

    fn draw(&self, chart: &mut Chart, frame: Rect, panel: &Grid, palette: Palette) {
        let foot = self.upright.map_or(0.0, |room| room + NAME_PITCH);
        let within = Rect { top: frame.top + self.head, bottom: frame.bottom - foot, ..frame };
        let plot = chart.plot(within, &self.across.axis, &self.down.axis);
        let map = Cells {
            xs: self.across.edges.iter().map(|&edge| plot.x(edge)).collect(),
            ys: self.down.edges.iter().map(|&edge| plot.y(edge)).collect(),
            cells: &panel.cells,
        };
        map.paint(chart, palette);
        map.write_values(chart, palette);
        if let Some(line) = panel.line {
            map.trace(chart, line);
        }
        if let Some(room) = self.upright {
            let columns = &panel.dimensions[1];
            let every = (NAME_PITCH * 0.8 * columns.len() as f64 / plot.area.width()).ceil() as usize;
            for (column, name) in (0..).map(f64::from).zip(&columns.labels).step_by(every.max(1)) {
                let at = (plot.x(column), plot.area.bottom + 8.0);
                chart.upright_text(&FONT.shorten(name, room), at, FONT, Align::Right, INK);
                if self.head > 0.0 {
                    chart.upright_text(&FONT.shorten(name, room), (at.0, plot.area.top - 6.0), FONT, Align::Left, INK);
                }
            }
            chart.text(&columns.title, (plot.area.center().0, frame.bottom - 10.0), Font::LABEL, Align::Center, INK);
        } else if self.head > 0.0 {
            let names = &panel.dimensions[1].labels;
            for (column, name) in (0..).map(f64::from).zip(names) {
                let name = FONT.shorten(name, plot.area.width() / names.len() as f64);
                chart.text(&name, (plot.x(column), plot.area.top - 10.0), FONT, Align::Center, INK);
            }
        }
    }
}

/// A panel's cells, with their edges in pixels.
struct Cells<'g> {
    xs: Vec<f64>,
    ys: Vec<f64>,
    cells: &'g [Option<Estimate>],
}

impl Cells<'_> {
    fn rows(&self) -> impl Iterator<Item = (usize, &[Option<Estimate>])> {
        self.cells.chunks(self.xs.len() - 1).enumerate()
    }

    fn boxed(&self, row: usize, columns: std::ops::Range<usize>) -> Rect {
        Rect::between((self.xs[columns.start], self.ys[row]), (self.xs[columns.end], self.ys[row + 1]))
    }

    fn paint(&self, chart: &mut Chart, palette: Palette) {
        let color = |cell: &Option<Estimate>| cell.map_or(PAPER, |cell| palette.color(cell.value));
        for (row, values) in self.rows() {
            let mut start = 0;
            for run in values.chunk_by(|one, next| color(one) == color(next)) {
                chart.fill(self.boxed(row, start..start + run.len()), color(&run[0]));
                start += run.len();
            }
        }
    }

    /// Writes each value in its cell, if all of them fit, and crosses out the empty cells.
    fn write_values(&self, chart: &mut Chart, palette: Palette) {
        let boxes = || {
            self.rows().flat_map(move |(row, cells)| {
                cells.iter().enumerate().map(move |(column, &cell)| (self.boxed(row, column..column + 1), cell))
            })
        };
        let fits =
            |room: Rect, cell| room.height() > FONT.size && room.width() > FONT.width(&palette.brief(cell)) + 2.0;
        let all_fit = boxes().all(|(room, cell)| cell.is_none_or(|cell| fits(room, cell)));
        for (room, cell) in boxes() {
            match cell {
                Some(cell) if all_fit => {
                    let color = legible_on(palette.color(cell.value));
                    chart.text(&palette.brief(cell), room.center(), FONT, Align::Center, color);
                }
                Some(_) => {}
                None => chart.line([(room.left, room.bottom), (room.right, room.top)], 1.0, GRAY),
            }
        }
    }

    /// Follows the borders between cells, since rules move in steps and nothing is known between two points.
    fn trace(&self, chart: &mut Chart, line: f64) {
        let columns = self.xs.len() - 1;
        let parts = |one: usize, other: usize| {
            let side = |cell: usize| self.cells.get(cell).copied().flatten().map(|cell| cell.value > line);
            side(one).zip(side(other)).is_some_and(|(one, other)| one != other)
        };
        for cell in 0..self.cells.len() {
            let (row, column) = (cell / columns, cell % columns);
            let corner = (self.xs[column + 1], self.ys[row + 1]);
            if column + 1 < columns && parts(cell, cell + 1) {
                chart.line([(corner.0, self.ys[row]), corner], 2.0, INK);
            }
            if parts(cell, cell + columns) {
                chart.line([(self.xs[column], corner.1), corner], 2.0, INK);
            }
        }
    }
}
