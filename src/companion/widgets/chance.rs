//! The chance to win, in large figures and in small.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Padding, Paragraph};

use super::{MUTED, STRONG, panel};
use crate::companion::odds::Chance;
use crate::engine::Estimate;
use crate::report::number::{percent, percent_to};

pub(crate) const CHANCE_WIDTH: u16 = 18;
pub(crate) const CHANCE_HEIGHT: u16 = 10;

const DIGITS: [[&str; 10]; 3] = [
    ["┏━┓", "╺┓ ", "┏━┓", "┏━┓", "╻ ╻", "┏━╸", "┏━┓", "┏━┓", "┏━┓", "┏━┓"],
    ["┃ ┃", " ┃ ", "┏━┛", "╺━┫", "┗━┫", "┗━┓", "┣━┓", "  ┃", "┣━┫", "┗━┫"],
    ["┗━┛", "╺┻╸", "┗━╸", "┗━┛", "  ╹", "┗━┛", "┗━┛", "  ╹", "┗━┛", "┗━┛"],
];

/// An exact share in full. An estimate has only the digits that its interval supports,
/// and a `~` unless it is a bound, which is rough already.
pub(crate) fn share(share: Estimate, is_exact: bool) -> String {
    const FINE: f64 = 0.0015;
    if is_exact {
        return percent(share);
    }
    let rough = percent_to(share.value, (share.half_width() < FINE).into());
    if rough.starts_with(['<', '>']) { rough } else { format!("~{rough}") }
}

fn method(chance: &Chance) -> String {
    if chance.is_exact {
        "exact".to_owned()
    } else {
        format!("estimate ±{:.1}", (100.0 * chance.win.half_width()).max(0.1))
    }
}

fn large(text: &str) -> [Line<'static>; 3] {
    [0, 1, 2].map(|row| {
        let glyph = |c: char| match c.to_digit(10) {
            Some(digit) => DIGITS[row][digit as usize].to_owned(),
            None if row == if matches!(c, '.' | '%') { 2 } else { 1 } => c.to_string(),
            None => " ".to_owned(),
        };
        Line::styled(text.chars().map(glyph).collect::<String>(), STRONG)
    })
}

/// `absent` is what to say while there is no figure.
pub(crate) fn chance_panel(chance: Option<Chance>, absent: &[&'static str]) -> Paragraph<'static> {
    let lines = match chance {
        None => ["", ""].iter().chain(absent).map(|&line| Line::from(line)).collect(),
        Some(chance) => {
            let row = |label, of| Line::from(format!("{label:<6}{:>8}", share(of, chance.is_exact)));
            let short = match chance.win {
                win if chance.is_exact && !win.certain => percent_to(win.value, 1),
                win => share(win, chance.is_exact),
            };
            let mut lines = Vec::from(large(&short));
            lines.extend([Line::styled(method(&chance), MUTED), Line::default()]);
            lines.extend([row("win", chance.win), row("lose", chance.loss)]);
            lines.extend((chance.draw.value > 0.0).then(|| row("draw", chance.draw)));
            lines
        }
    };
    let block = panel("Chance to win", Style::new()).padding(Padding::ZERO);
    Paragraph::new(lines).centered().block(block.title_alignment(ratatui::layout::Alignment::Center))
}

/// For a screen with no room for the panel.
pub(crate) fn chance_line(chance: Option<Chance>) -> Line<'static> {
    let Some(chance) = chance else { return Line::default() };
    Line::from(vec![
        Span::styled(format!("Chance to win {}", share(chance.win, chance.is_exact)), STRONG),
        Span::styled(format!(" ({})", method(&chance)), MUTED),
    ])
}
