//! Paints a chart's shapes with `plotters`, as SVG or as PNG.

use ab_glyph::Font as _;
use plotters::coord::Shift;
use plotters::prelude::{
    BitMapBackend, Circle, Color as _, DrawingArea, DrawingAreaErrorKind, DrawingBackend, FontStyle, FontTransform,
    IntoDrawingArea, IntoFont, PathElement, Polygon, Rectangle, SVGBackend,
};
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::color::PAPER;
use super::{Align, Chart, Color, Font, Point, Shape};
use crate::report::MAKER;

const IN_MEMORY: &str = "painting in memory cannot fail";
/// Text is measured in the first of these. The others are no wider, so a viewer that lacks it clips nothing.
const SVG_FAMILY: &str = "DejaVu Sans, Verdana, Arial, sans-serif";
/// `plotters` takes a font's size to be its line height, at this many ems.
const SVG_LINE_HEIGHT: f64 = 1.24;
/// A PNG has this many pixels for each of the SVG's, to be sharp on dense screens and in print.
const PNG_DENSITY: usize = 2;
/// A chart up to this size is painted larger still and then averaged down, which smooths its edges.
const MAX_SMOOTHED_AREA: f64 = 800.0 * 1000.0;

type Painted<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// One line of text, in the surface's own pixels.
struct Lettering<'t> {
    text: &'t str,
    at: Point,
    font: Font,
    align: Align,
    upright: bool,
    color: Color,
}

impl Chart {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        self.captioned().paint_svg()
    }

    /// The chart as the bytes of a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        self.captioned().paint_png()
    }

    fn paint_svg(&self) -> String {
        let (width, height) = self.size();
        let mut svg = String::new();
        let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        self.paint(&backend.into_drawing_area(), 1.0, write_text).expect(IN_MEMORY);
        // Neighboring boxes would otherwise show seams when the picture is scaled.
        let svg = svg.replace("<rect ", "<rect shape-rendering=\"crispEdges\" ");
        svg.replacen('>', &format!("><!-- {MAKER} -->"), 1)
    }

    fn paint_png(&self) -> Vec<u8> {
        let (width, height) = self.size();
        let smoothing = if width * height <= MAX_SMOOTHED_AREA { 2 } else { 1 };
        let scale = PNG_DENSITY * smoothing;
        let (width, height) = (width as usize * scale, height as usize * scale);
        let mut pixels = vec![0; width * height * 3];
        let backend = BitMapBackend::with_buffer(&mut pixels, (width as u32, height as u32));
        self.paint(&backend.into_drawing_area(), scale as f64, rasterize_text).expect(IN_MEMORY);

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, (width / smoothing) as u32, (height / smoothing) as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.add_text_chunk("Comment".to_owned(), MAKER.to_owned()).expect(IN_MEMORY);
        let pixels = if smoothing == 1 { pixels } else { halve(&pixels, width) };
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).expect(IN_MEMORY);
        file
    }

    fn paint<B: DrawingBackend>(
        &self,
        surface: &DrawingArea<B, Shift>,
        scale: f64,
        letter: fn(&DrawingArea<B, Shift>, &Lettering) -> Painted<B>,
    ) -> Painted<B> {
        let pixel = |&(x, y): &Point| ((x * scale).round() as i32, (y * scale).round() as i32);
        let path = |points: &[Point]| {
            let mut path: Vec<_> = points.iter().map(pixel).collect();
            path.dedup();
            path
        };
        surface.fill(&PAPER)?;
        for &(ref shape, color) in &self.shapes {
            match *shape {
                Shape::Rect(rect) => {
                    let [from, to] = [(rect.left, rect.top), (rect.right, rect.bottom)].each_ref().map(pixel);
                    if from.0 < to.0 && from.1 < to.1 {
                        surface.draw(&Rectangle::new([from, to], color.filled()))?;
                    }
                }
                Shape::Polygon(ref corners) => surface.draw(&Polygon::new(path(corners), color.filled()))?,
                Shape::Line { ref points, width } => {
                    let stroke = color.stroke_width((width * scale).round() as u32);
                    surface.draw(&PathElement::new(path(points), stroke))?;
                }
                Shape::Dot { center, radius } => {
                    surface.draw(&Circle::new(pixel(&center), (radius * scale).round() as i32, color.filled()))?;
                }
                Shape::Text { ref text, at: (x, y), font, align, upright } => {
                    let (at, font) = ((x * scale, y * scale), Font { size: font.size * scale, ..font });
                    letter(surface, &Lettering { text, at, font, align, upright, color })?;
                }
            }
        }
        surface.present()
    }
}

/// Leaves text as text, so that it can be searched, copied and read aloud.
fn write_text<B: DrawingBackend>(surface: &DrawingArea<B, Shift>, lettering: &Lettering) -> Painted<B> {
    let &Lettering { text, at: (x, y), font, align, upright, color } = lettering;
    let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
    let turn = if upright { FontTransform::Rotate270 } else { FontTransform::None };
    let anchor = match align {
        Align::Left => HPos::Left,
        Align::Center => HPos::Center,
        Align::Right => HPos::Right,
    };
    let style = (SVG_FAMILY, font.size * SVG_LINE_HEIGHT, weight).into_font().transform(turn).color(&color);
    surface.draw_text(text, &style.pos(Pos::new(anchor, VPos::Center)), (x.round() as i32, y.round() as i32 + 1))
}

/// Sets the letters itself, because `plotters` drops their side bearings and so spaces them unevenly.
fn rasterize_text<B: DrawingBackend>(surface: &DrawingArea<B, Shift>, lettering: &Lettering) -> Painted<B> {
    const HALF_CAPITAL: f64 = 0.36;
    let &Lettering { text, at: (x, y), font, align, upright, color } = lettering;
    let face = font.face();
    let scale = font.size as f32 * face.height_unscaled() / face.units_per_em().unwrap_or(1.0);
    let mut pen = -font.width(text) * align.share_before();
    let mut painted = Ok(());
    for letter in text.chars() {
        let position = (pen as f32, (font.size * HALF_CAPITAL).round() as f32);
        pen += font.advance(letter);
        let glyph = face.glyph_id(letter).with_scale_and_position(scale, position);
        let Some(outline) = face.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|column, row, coverage| {
            let (along, below) = (corner.x as i32 + column as i32, corner.y as i32 + row as i32);
            let (right, down) = if upright { (below, -along) } else { (along, below) };
            if coverage > 0.0 && painted.is_ok() {
                painted = surface.draw_pixel((x as i32 + right, y as i32 + down), &color.mix(coverage.min(1.0).into()));
            }
        });
    }
    painted
}

/// Averages each square of four RGB pixels.
fn halve(pixels: &[u8], width: usize) -> Vec<u8> {
    let mut halved = Vec::with_capacity(pixels.len() / 4);
    for rows in pixels.chunks_exact(width * 6) {
        let (upper, lower) = rows.split_at(width * 3);
        for (upper, lower) in upper.chunks_exact(6).zip(lower.chunks_exact(6)) {
            let sum = |channel: usize| [upper, lower].map(|row| u16::from(row[channel]) + u16::from(row[channel + 3]));
            halved.extend([0, 1, 2].map(sum).map(|[upper, lower]| ((upper + lower + 2) / 4) as u8));
        }
    }
    halved
}
