//! Finds the titles in the text of a section, wherever its lines break.

use std::ops::Range;

use super::block::{Paragraph, Section, StatBlock};
use super::prose::{Prose, gist, number, phrase, plain};

/// The title that `text` starts with, and the length of that with its full stop.
fn title_at(text: &str) -> Option<(&str, usize)> {
    const SMALL_WORDS: [&str; 14] =
        ["of", "the", "and", "or", "with", "to", "in", "from", "a", "an", "on", "for", "by", "into"];
    const MAX_WORDS: usize = 7;
    let text = &text[..text.floor_char_boundary(300)];
    let attack = phrase!(
        r"([A-Z+][^.:()\n]{1,40}?\s*(?:\([^()]*\))?)[.:]*\s+(?:Melee|Ranged)\s+(?:or\s+Ranged\s+)?(?:(?:Weapon|Spell)\s+)?Attack"
    );
    if let Some(name) =
        attack.captures(text).and_then(|found| found.get(1)).filter(|name| !name.as_str().starts_with("Melee or"))
    {
        return Some((name.as_str(), text.len() - text[name.end()..].trim_start_matches(['.', ':']).len()));
    }
    let found = phrase!(r"(((?:Variant: )?[A-Z][\w'/,&!-]*(?:[ \n][\w'/,&!-]+)*)(?:\s*\([^()]*\))*)(?:[.!](?:\s|[A-Z]|$)|:\s+(?:The|If|When|Each|A|Any)\b)").captures(text)?;
    let words: Vec<_> = found[2].split_whitespace().collect();
    let is_titled = |word: &&str| word.starts_with(char::is_uppercase) || SMALL_WORDS.contains(word);
    let is_label = ["Hit", "Failure", "Failures", "Success", "Trigger", "Response", "DC", "Miss"]
        .iter()
        .any(|label| words.contains(label));
    // The stages of a roar are parts of one action.
    let is_stage = matches!(words[..], ["First" | "Second" | "Third", "Roar"]);
    // A name that is only the last line of a list of spells ends where that line does.
    let is_one_line = !found[2].contains('\n') || words.len() <= 3 && !found[2].contains(',');
    let title = found.get(1)?;
    (words.len() <= MAX_WORDS && words.iter().all(is_titled) && !is_label && !is_stage && is_one_line)
        .then(|| (title.as_str(), title.end() + 1))
}

/// Each title, with the bytes that it takes.
fn titles(text: &str) -> Vec<(&str, Range<usize>)> {
    let mut titles: Vec<(&str, Range<usize>)> = Vec::new();
    let breaks = text.match_indices(['.', '\n']).map(|(position, _)| position + 1);
    for after in [0].into_iter().chain(breaks) {
        let start = text.len() - text[after..].trim_start().len();
        let last_end = titles.last().map_or(0, |(_, span)| span.end);
        let before = text.get(last_end..start).unwrap_or_default();
        if !titles.is_empty() && before.trim().is_empty()
            || !text[start..].starts_with(|c: char| c.is_uppercase() || c == '+')
        {
            continue;
        }
        let ended = before.trim_end().trim_end_matches(['"', ')']);
        let is_in_list =
            ["ill:", "ill):", "slots):", "slot):", "ach:", "ay:"].iter().any(|heading| before.contains(heading));
        let can_start = titles.is_empty() && !ended.ends_with(',')
            || ended.ends_with('.')
            || before.ends_with("\n\n")
            || ended.ends_with(':') && before.ends_with('\n');
        let is_after_list = is_in_list && before.ends_with('\n') && !ended.ends_with(',');
        let found = title_at(&text[start..]);
        // A paragraph may have lost its last full stop, which shows if an attack follows.
        let is_attack = |length: usize| {
            before.ends_with('\n') && phrase!(r"\s*(?:Melee|Ranged)\s").is_match(&text[start + length..])
        };
        let has_text = |length: usize| !text[start + length..].trim().is_empty();
        if let Some((title, length)) =
            found.filter(|&(_, length)| has_text(length) && (can_start || is_after_list || is_attack(length)))
        {
            titles.push((title, start..start + length));
        }
    }
    titles
}

pub(super) fn first_title(text: &str) -> Option<usize> {
    let starts_line = |span: &Range<usize>| span.start == 0 || text[..span.start].ends_with('\n');
    titles(text).into_iter().map(|(_, span)| span).find(starts_line).map(|span| span.start)
}

/// The named paragraphs of a text. What comes before the first is left out.
pub(super) fn split(text: &str, section: Section) -> Vec<Paragraph> {
    let titles = titles(text);
    let ends = titles.iter().skip(1).map(|(_, span)| span.start).chain([text.len()]);
    let paragraph = |((title, span), end): (&(&str, Range<usize>), usize)| Paragraph {
        section,
        title: plain(title),
        text: plain(&text[span.end..end]),
    };
    titles.iter().zip(ends).map(paragraph).collect()
}

/// Adds the paragraphs of a section to a stat block.
pub(super) fn add(text: &str, section: Section, block: &mut StatBlock) {
    let introduction = plain(&text[..titles(text).first().map_or(text.len(), |(_, span)| span.start)]);
    if section == Section::LegendaryActions {
        let count = Prose(&introduction).take(phrase!(r"(?i).*?(?:can take (\w+) legendary|uses: (\d+))"));
        block.legendary_actions = count.and_then(|found| number(found.get(1).or(found.get(2))?.as_str()));
    } else if phrase!(r"(?i).*(?:\d ?d ?\d|to hit|saving throw|attack)").is_match(&introduction) {
        block.missing.push(format!("text with no title (\"{}\")", gist(&introduction)));
    }
    block.paragraphs.extend(split(text, section));
}
