//! Fitting text to columns, of which a character may take two.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The longest start of `text` that fits, and the rest.
fn split_at_width(text: &str, width: usize) -> (&str, &str) {
    let mut used = 0;
    let overflow = text.char_indices().find(|(_, c)| {
        used += c.width().unwrap_or(0);
        used > width
    });
    text.split_at(overflow.map_or(text.len(), |(position, _)| position))
}

/// `text`, with an ellipsis in place of what does not fit.
pub(crate) fn clip(text: &str, width: usize) -> String {
    if text.width() <= width {
        text.to_owned()
    } else {
        format!("{}…", split_at_width(text, width.saturating_sub(1)).0)
    }
}

/// As [`clip`], but it is the end of `text` that stays.
pub(crate) fn clip_start(text: &str, width: usize) -> String {
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    reversed(&clip(&reversed(text), width))
}

/// `text`, filled with spaces to at least `width`.
pub(crate) fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Lines of at most `width`, broken between words where that is possible.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    wrap_after("", text, width)
}

/// As [`wrap`], but broken only after a comma, which keeps a name of several words whole.
pub(crate) fn wrap_list(text: &str, width: usize) -> Vec<String> {
    wrap_after(",", text, width)
}

/// Breaks at the spaces that follow `mark`.
fn wrap_after(mark: &str, mut text: &str, width: usize) -> Vec<String> {
    const WIDEST_CHARACTER: usize = 3;
    let mut lines = Vec::new();
    loop {
        let (head, rest) = split_at_width(text, width.max(WIDEST_CHARACTER));
        let is_break = |&end: &usize| end > 0 && text[end..].starts_with(' ') && text[..end].ends_with(mark);
        let mut ends = head.match_indices(' ').map(|(space, _)| space).chain([head.len()]);
        let end = ends.rfind(is_break).filter(|_| !rest.is_empty()).unwrap_or(head.len());
        lines.push(text[..end].to_owned());
        text = text[end..].trim_start();
        if text.is_empty() {
            return lines;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_count_as_two_columns() {
        assert_eq!(clip("巨魔之王", 6), "巨魔…");
        assert_eq!(pad("巨魔", 6), "巨魔  ");
        assert_eq!(wrap("巨魔之王 falls", 6), ["巨魔之", "王", "falls"]);
    }

    #[test]
    fn lines_break_between_words() {
        assert_eq!(wrap("the troll rolls nine", 9), ["the troll", "rolls", "nine"]);
        assert_eq!(wrap_list("Imp, Giant Rat, Ox", 13), ["Imp,", "Giant Rat, Ox"]);
    }
}
