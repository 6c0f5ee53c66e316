//! Wording that every layer shares: lists, counts, and users' text made fit to show.

mod fit;
mod warning;

use std::fmt::Display;

pub(crate) use fit::{clip, clip_start, pad, wrap, wrap_list};
pub(crate) use warning::{Severity, Warning, Warnings};

/// "a, b or c".
pub(crate) fn list_or(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

/// "a, b and c".
pub(crate) fn list_and(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// A whole number with its thousands set apart: "1,000,000".
pub(crate) fn grouped(number: impl Into<i128>) -> String {
    let number = number.into();
    let mut text = number.to_string();
    let digits = usize::from(number < 0)..text.len();
    for position in digits.clone().rev().skip(2).step_by(3).filter(|&position| position > digits.start) {
        text.insert(position, ',');
    }
    text
}

/// "1 round" or "1,200 rounds", for a noun that takes a plain "s".
pub(crate) fn counted(count: impl Into<i128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A user's text with nothing that a terminal would obey, and no line breaks.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        c if c.is_control() || reorders(c) || matches!(c, '\u{fffe}' | '\u{ffff}') => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect()
}

/// The start of a user's text, short enough to quote.
pub(crate) fn abridged(text: &str) -> String {
    const SHOWN: usize = 60;
    // Counted in characters, since any number of them can fit in no columns.
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!([0, 999, 1000, -100_000, 1_234_567].map(grouped), ["0", "999", "1,000", "-100,000", "1,234,567"]);
    }

    #[test]
    fn escape_sequences_do_not_reach_the_terminal() {
        assert_eq!(printable("a\u{1b}[2J\nb"), "a\u{fffd}[2J b");
    }
}
