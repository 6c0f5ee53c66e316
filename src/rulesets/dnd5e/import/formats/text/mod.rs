//! Stat blocks as text: pasted from a book or a PDF, in Markdown or in HTML, in the layout of either edition.

mod head;

use std::ops::Range;
use std::sync::Arc;

use super::super::block::{Section, StatBlock};
use super::super::paragraphs;
use super::super::prose::phrase;
use super::{Creature, markup};
use crate::input::{InputError, Origin, Source, fold};
use crate::rulesets::Imported;

/// The most of the text after a monster's name that is taken for its stat block.
const MAX_BLOCK: usize = 100_000;

/// One monster of a text.
struct Place {
    name: String,
    /// From the line after its name.
    span: Range<usize>,
}

pub(super) fn import(source: &Arc<Source>) -> Option<Imported> {
    let origin = Origin::named(source.name.as_str());
    let text = lay_out(Some(&source.text).filter(|text| has_hit_points(text))?);
    let places = Some(places(&text)).filter(|places| !places.is_empty())?;
    let names = places.iter().map(|place| place.name.clone()).collect();
    let read = move |entry: usize| {
        let block = read(&text, &places[entry]).map_err(|error| error.or_at(&origin))?;
        Creature::Monster(block).combatant(&origin)
    };
    Some(Imported { names, notes: Vec::new(), read: Box::new(read) })
}

/// The stat block that a cell holds, if it holds one.
pub(super) fn in_cell(cell: &str) -> Result<Option<StatBlock>, InputError> {
    let Some(text) = has_hit_points(cell).then(|| lay_out(cell)) else { return Ok(None) };
    places(&text).first().map(|place| read(&text, place)).transpose()
}

fn has_hit_points(text: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| text.contains(word));
    has_any(&["Points", "points", "POINTS", "HP"]) && has_any(&["Class", "class", "CLASS", "AC"])
}

/// The text with no markup, and with each label of a stat block's head at the start of a line.
fn lay_out(text: &str) -> String {
    let mut lines = String::with_capacity(text.len());
    for line in text.lines() {
        let line = line.trim_start_matches(['>', ' ', '\t']);
        // What a fence, a heading or the end of a frame closes is no longer the stat block.
        let ends_block = line == "```" || line == "}}" || line == "^statblock";
        lines.push_str(if ends_block { END } else { line });
        lines.push('\n');
    }
    let plain = markup::strip(&lines);
    let tidy = |line: &str| {
        let line = line.replace(['|', '\t'], " ").replace("::", " ");
        let is_heading = line.trim_start().starts_with('#');
        let line = line.trim_start_matches(['#', ' ']).trim_end();
        let line = ["- ", "* ", "• ", "+ "]
            .iter()
            .find_map(|bullet| {
                line.strip_prefix(bullet)
                    .filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()) || *bullet != "+ ")
            })
            .unwrap_or(line);
        let is_rule =
            line.starts_with("{{") || ["column", "page"].contains(&line) || line.chars().all(|c| "-:= ".contains(c));
        match () {
            () if is_rule => String::new(),
            () if is_heading => format!("{HEADING}{}", line.trim()),
            () => head::break_at_labels(line.trim()),
        }
    };
    markup::mend(&plain.lines().map(tidy).collect::<Vec<_>>().join("\n"))
}

const END: &str = "\u{1}";
const HEADING: char = '\u{2}';

/// Finds each armor class that has hit points close below it, and the name above it.
fn places(text: &str) -> Vec<Place> {
    const NEAR: usize = 8;
    let starts = text.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)));
    let lines: Vec<_> = starts.filter(|(_, line)| !line.is_empty() && *line != END).collect();
    let is_labeled = |at: usize, labels: &[&str]| {
        let (line, next) = (lines[at].1.trim_start_matches(HEADING), lines.get(at + 1).map_or("", |(_, next)| next));
        labels.iter().any(|label| {
            let rest = line.get(label.len()..).filter(|_| line[..label.len()].eq_ignore_ascii_case(label));
            rest.map(|rest| rest.trim_start_matches([':', ' ']))
                .is_some_and(|rest| if rest.is_empty() { next } else { rest }.starts_with(|c: char| c.is_ascii_digit()))
        })
    };
    let (mut places, mut floor) = (Vec::<Place>::new(), 0);
    for armor in (0..lines.len()).filter(|&at| is_labeled(at, &["armor class", "armour class", "ac"])) {
        let near = armor.saturating_sub(1)..lines.len().min(armor + NEAR);
        let Some(health) = near.rev().find(|&at| is_labeled(at, &["hit points", "hp"])).filter(|_| armor >= floor)
        else {
            continue;
        };
        let top = armor.min(health).max(floor);
        let above = || (floor.max(top.saturating_sub(NEAR))..top).rev();
        let kind = above()
            .take(4)
            .find(|&at| head::is_kind(lines[at].1) && (at > floor || at + 1 == top && lines[at].1.contains(',')));
        let is_name = |at: &usize| !phrase!(r"(?i)source\b|initiative|(?:challenge|cr) ?\d").is_match(lines[*at].1);
        let named = above().filter(|&at| kind.is_none_or(|kind| at < kind)).find(is_name);
        let name = named.map_or("", |at| lines[at].1.trim_start_matches(HEADING));
        let first = named.or(kind).unwrap_or(top);
        if let Some(last) = places.last_mut() {
            // A book may print the name twice, as a heading and in the block.
            let repeated = first
                .checked_sub(1)
                .filter(|&at| at >= floor && fold(lines[at].1.trim_start_matches(HEADING)) == fold(name));
            last.span.end = lines[repeated.unwrap_or(first)].0.max(last.span.start);
        }
        places.push(Place { name: tidy_name(name), span: lines[named.map_or(first, |at| at + 1)].0..text.len() });
        floor = armor.max(health) + 1;
    }
    places
}

fn tidy_name(line: &str) -> String {
    let name = phrase!(r"(?i)(?:title:|name:)?\s*(.*?)(?:\s+\(?CR \d[\d/]*\)?|\s+Legacy\b.*)?$").captures(line);
    let name = name.and_then(|found| found.get(1)).map_or(line, |name| name.as_str());
    match name.contains(char::is_lowercase) {
        true => name.to_owned(),
        false => {
            name.split(' ').map(|word| crate::text::capitalized(&word.to_lowercase())).collect::<Vec<_>>().join(" ")
        }
    }
}

/// The section that a line heads. None for any other line.
fn section(line: &str) -> Option<Section> {
    let line = Some(line.trim_matches([HEADING, ':', ' ']))
        .filter(|line| line.len() < 40 && line.starts_with(char::is_uppercase))?;
    Some(match fold(line).trim_end_matches('s') {
        "trait" | "specialtrait" | "specialabilitie" | "feature" => Section::Traits,
        "action" => Section::Actions,
        "bonusaction" if line.ends_with(['s', 'S']) => Section::BonusActions,
        "reaction" => Section::Reactions,
        "legendaryaction" => Section::LegendaryActions,
        "lairaction" | "mythicaction" | "villainaction" => Section::Other,
        _ => return None,
    })
    .filter(|_| !line.ends_with('.'))
}

fn read(text: &str, place: &Place) -> Result<StatBlock, InputError> {
    let text = &text[place.span.clone()];
    let mut block = StatBlock { name: place.name.clone(), ..StatBlock::default() };
    let mut sections = vec![(Section::Traits, String::new(), String::new())];
    let mut is_within = true;
    for line in text.split('\n') {
        let is_lore = ["description", "environment", "regionaleffects", "habitat"]
            .contains(&fold(line.trim_start_matches(HEADING)).as_str());
        match (section(line), sections.last_mut()) {
            (Some(next), _) => {
                is_within = true;
                sections.push((next, line.trim_matches([HEADING, ':']).to_owned(), String::new()));
            }
            (None, Some((section, _, body))) => {
                let is_past_head = *section != Section::Traits || body.len() > 200;
                is_within &= !(is_past_head
                    && (line == END && *section != Section::Traits
                        || is_lore
                        || line.starts_with(HEADING) && !line.contains('.')));
                if is_within && line != END {
                    body.push_str(line.trim_start_matches(HEADING));
                    body.push('\n');
                }
            }
            (None, None) => {}
        }
    }
    if sections.iter().map(|(.., body)| body.len()).sum::<usize>() > MAX_BLOCK {
        return Err(InputError::new(format!("the stat block of {} is over the limit of 100,000 bytes", place.name)));
    }
    for (position, (section, heading, body)) in sections.iter().enumerate() {
        let rest = if position == 0 { head::read(body, &mut block) } else { body };
        match section {
            Section::Other => block.add(*section, heading, ""),
            _ => paragraphs::add(rest, *section, &mut block),
        }
    }
    Ok(block)
}
