//! What stands around a chart's drawing: its title above, and the warnings of its result.

use super::{Chart, Font, MARGIN, Rect, Shape, color};
use crate::text::{Warnings, counted};

/// More would push the drawing out of sight.
const MAX_WARNINGS: usize = 8;
const BANNER_PADDING: f64 = 8.0;

impl Chart {
    #[must_use]
    pub(in crate::report) fn with_warnings(self, warnings: &Warnings) -> Self {
        Self { warnings: warnings.clone(), ..self }
    }

    /// For a page that has the same title.
    #[must_use]
    pub(in crate::report) fn without_title(self) -> Self {
        Self { title: String::new(), ..self }
    }

    /// The chart as it is painted: a grave warning, the title, the drawing, and the other warnings.
    pub(super) fn captioned(&self) -> Self {
        let mut whole = Self::blank(self.width);
        if let Some(distrust) = self.warnings.distrust() {
            whole.banner(&distrust);
        }
        whole.paragraph(&self.title, Font::TITLE, color::INK);
        let shift = whole.take(self.depth - MARGIN).top - MARGIN;
        whole.shapes.extend(self.shapes.iter().map(|(shape, color)| (shape.moved((0.0, shift)), *color)));
        whole.list_warnings(self.warnings.unquoted());
        whole
    }

    fn banner(&mut self, text: &str) {
        self.depth = BANNER_PADDING;
        self.paragraph(text, Font::STRONG, color::ALARM);
        let bottom = self.take(BANNER_PADDING).bottom;
        self.shapes.insert(0, (Shape::Rect(Rect::between((0.0, 0.0), (self.width, bottom))), color::ALARM_PAPER));
        self.take(MARGIN - BANNER_PADDING);
    }

    fn list_warnings(&mut self, warnings: &[String]) {
        if warnings.is_empty() {
            return;
        }
        let top = self.take(BANNER_PADDING).bottom;
        let (shown, left_out) = warnings.split_at(warnings.len().min(MAX_WARNINGS));
        for warning in shown {
            self.paragraph(&format!("Warning: {warning}"), Font::SMALL, color::INK);
        }
        if !left_out.is_empty() {
            let more = format!("And {}: the report's page has all.", counted(left_out.len() as u64, "more warning"));
            self.paragraph(&more, Font::SMALL, color::INK);
        }
        self.fill(Rect::between((MARGIN - 10.0, top), (MARGIN - 6.0, self.depth)), color::ORANGE);
    }

    /// The letters that the built-in font lacks. The viewer of an SVG finds them elsewhere, but a PNG shows boxes.
    pub(in crate::report) fn missing_letters(&self) -> Vec<char> {
        let missing = |(shape, _): (Shape, _)| match shape {
            Shape::Text { text, font, .. } => text.chars().filter(|&letter| !font.has(letter)).collect(),
            _ => Vec::new(),
        };
        self.captioned().shapes.into_iter().flat_map(missing).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Width;
    use super::*;
    use crate::text::Warning;

    fn lines_from_the_top(chart: &Chart) -> Vec<String> {
        let line = |(shape, _)| if let Shape::Text { text, at, .. } = shape { Some((at.1, text)) } else { None };
        let mut lines: Vec<_> = chart.captioned().shapes.into_iter().filter_map(line).collect();
        lines.sort_by(|one, other| one.0.total_cmp(&other.0));
        lines.into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn a_grave_warning_comes_before_the_title_and_the_others_after_the_drawing() {
        let warnings = vec!["odd".to_owned().into(), Warning::grave("no spells")].into();
        let chart = Chart::new(Width::Wide, "Title", "Drawing").with_warnings(&warnings);
        let expected = ["These odds are not to be trusted: no spells", "Title", "Drawing", "Warning: odd"];
        assert_eq!(lines_from_the_top(&chart), expected);
    }

    #[test]
    fn only_letters_that_the_font_lacks_are_missing() {
        assert_eq!(Chart::new(Width::Wide, "鬼 Тролль", "Gölem × 3").missing_letters(), ['鬼']);
    }
}
