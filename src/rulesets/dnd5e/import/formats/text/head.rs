//! The figures at the head of a stat block's text.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::super::super::block::{StatBlock, ability};
use super::super::super::paragraphs::first_title;
use super::super::super::prose::{Prose, phrase, plain};

const LABELS: &str = "Armou?r Class|AC|Hit Points|HP|Speed|Initiative|Saving Throws|Saves|Skills|(?:Damage )?Vulnerabilities|\
    (?:Damage )?Resistances?|(?:Damage |Condition )?Immunities|Gear|Senses|Languages|Challenge Rating|Challenge|CR|Proficiency Bonus|Proficiency";

/// Whether a line gives a size and a type, as "Large giant, chaotic evil" does.
pub(super) fn is_kind(line: &str) -> bool {
    phrase!(r"(?i)(?:tiny|small|medium|large|huge|gargantuan)\b,? ?\w").is_match(line) && line.len() < 150
}

/// Puts each label on a line of its own, in a stat block that was run together on one.
pub(super) fn break_at_labels(line: &str) -> String {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| {
        let sections = "(?:Bonus |Legendary )?Actions|Reactions|Traits|(?:BONUS |LEGENDARY )?ACTIONS|REACTIONS";
        Regex::new(&format!(r" (Armor Class:? \d|Hit Points:? \d+ \(|HP:? \d+ \()| ({sections}) ([A-Z])"))
            .expect("a constant")
    });
    static KIND: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^(.{1,60}?) ((?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^.]{1,100}?) (Armor Class|AC) ")
            .expect("a constant")
    });
    let has_any = |words: [&str; 2]| words.iter().any(|word| line.contains(word));
    if line.len() > super::MAX_BLOCK
        || !(has_any(["Armor Class", "AC "]) && has_any([" Hit Points", " HP"]) && line.contains("Speed"))
    {
        return line.to_owned();
    }
    BREAK
        .replace_all(&KIND.replace(line, "$1\n$2\n$3 "), "\n$1$2\n$3")
        .replace("Class \n", "Class ")
        .replace("(\n", "(")
        .split("\n\n")
        .collect::<Vec<_>>()
        .join("\n")
}

/// Reads the head, and gives the text that follows it.
pub(super) fn read<'t>(text: &'t str, block: &mut StatBlock) -> &'t str {
    static LABEL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"(?m)^(?i:{LABELS})\b|\b(?:{LABELS})\b|\b(?i:str|strength)\b")).expect("a constant")
    });
    let (head, rest) = text.split_at(end_of_head(text));
    let labels: Vec<_> = LABEL.find_iter(head).collect();
    block.kind = plain(&head[..labels.first().map_or(0, |first| first.start())]);
    let is_ability = |label: &str| ability(label).is_some();
    for (position, label) in labels.iter().enumerate() {
        let next = labels[position + 1..]
            .iter()
            .find(|next| !is_ability(next.as_str()) || !head[next.end()..].trim_start().starts_with(['+', '-']));
        let value = plain(&head[label.end()..next.map_or(head.len(), |next| next.start())]);
        let value = value.trim_start_matches([':', ' ']);
        let figure = || {
            phrase!(r"([+-]?) ?(\d{1,3}(?:,\d{3})+|\d{1,9})")
                .captures(value)
                .and_then(|found| format!("{}{}", &found[1], found[2].replace(',', "")).parse().ok())
        };
        let append = |list: &mut String| *list = format!("{list}; {value}");
        match label.as_str().to_lowercase().as_str() {
            "armor class" | "armour class" | "ac" if block.armor_class.is_none() => {
                (block.armor_class, block.armor) = (figure(), value.to_owned());
            }
            "hit points" | "hp" if block.hit_points.is_none() => block.hit_points = figure(),
            "speed" => block.speed.push_str(&format!(" {value}")),
            "initiative" => block.initiative = figure(),
            "saving throws" | "saves" => block.set_saves(value),
            "gear" => append(&mut block.armor),
            "challenge" | "challenge rating" | "cr" => block.set_challenge(value),
            name if name.contains("resistance") => append(&mut block.resistances),
            name if name.contains("immunities") => append(&mut block.immunities),
            name if name.contains("vulnerabilities") => append(&mut block.vulnerabilities),
            name if is_ability(name) && block.scores[0].is_none() => scores(&head[label.start()..], block),
            _ => {}
        }
    }
    if block.scores.contains(&None) {
        block.missing.push("its ability scores, which are taken as 10".to_owned());
    }
    rest
}

/// The head ends with its challenge rating, or else where the first trait starts.
fn end_of_head(text: &str) -> usize {
    let rating = phrase!(
        r"(?s).*?\b(?:Challenge(?: Rating)?|CHALLENGE|CR)\b[: \n]*(?:[\d/½¼⅛]+|-|—|None)(?:\s*\([^)]*\)|\s+[\d,]+ XP)?"
        r"(?:\s*(?i:Proficiency Bonus|PB)[: \n]*\+?\d+)?"
    );
    let after_rating = Prose(text).take(rating).map(|found| found[0].len());
    let has_label = |rest: &str| {
        phrase!(r"(?m)(?s:.*?)^(?i:languages|senses|speed|str|damage \w+|proficiency bonus)\b[^.]*$").is_match(rest)
    };
    let first_trait = |from: usize| first_title(&text[from..]).map_or(text.len(), |title| from + title);
    match after_rating {
        Some(end) if !has_label(&text[end..first_trait(end)]) => end,
        Some(end) => first_trait(end),
        None => first_trait(0),
    }
}

/// Reads the six scores, across or down, with or without their modifiers and saves.
fn scores(text: &str, block: &mut StatBlock) {
    const ALL: usize = 6;
    let (mut order, mut numbers) = (Vec::new(), Vec::new());
    let mut rest = Prose(text);
    while let Some(found) = rest.take(phrase!(r"[\s():,/]*(?:([A-Z] ?[A-Za-z]{2}\b|[A-Za-z]+)|([+-]?) ?(\d{1,3})\b)")) {
        match found.get(1).map(|word| word.as_str().replace(' ', "")) {
            Some(word) if let Some(ability) = ability(&word).filter(|ability| !order.contains(ability)) => {
                order.push(ability)
            }
            Some(word) if ["mod", "save", "score", "ability", "modifier"].contains(&word.to_lowercase().as_str()) => {}
            Some(_) => break,
            None => numbers.push((
                found[2].is_empty() && &found[3] != "0",
                format!("{}{}", &found[2], &found[3]).parse().unwrap_or(0),
            )),
        }
    }
    if order.len() != ALL || numbers.is_empty() || numbers.len() % ALL != 0 {
        return;
    }
    let each = numbers.len() / ALL;
    let is_in_rows = numbers[..ALL].iter().all(|(is_unsigned, _)| *is_unsigned);
    let figure =
        |column: usize, row: usize| numbers.get(if is_in_rows { row * ALL + column } else { column * each + row });
    for (column, &ability) in order.iter().enumerate() {
        block.scores[ability] = figure(column, 0).filter(|(is_unsigned, _)| *is_unsigned).map(|&(_, score)| score);
        if each == 3 {
            block.saves[ability] = figure(column, 2).map(|&(_, bonus)| bonus);
        }
    }
}
