//! What a game master writes in the cells of a sheet: `+5 to hit`, `7 (2d6) slashing + 1d6 fire`, `Yes`.

use super::super::super::keys::{SCORES, TIMES};
use super::super::prose::{Prose, bare, number, phrase};
use super::super::record::{is_filled, text};
use crate::input::{Entry, InputError, Kind, Node, Origin, Table, Value, find_key, parse_number};
use crate::text::abridged;

pub(super) fn starts_with_number(cell: &Node) -> bool {
    cell.value.to_string().starts_with(|c: char| c.is_ascii_digit() || "+-−–".contains(c))
}

/// An error that quotes the header and the cell as they were written.
pub(super) fn refuse(Entry { key, node, .. }: &Entry, reason: &str) -> InputError {
    node.error(format!("`{key}` is `{}`, {reason}", abridged(&node.value.to_string())))
}

/// Refuses `2d6+3 x2`, `2x 1d6` and `5 (twice)`. In a sheet, only `2d6*8` is plainly a product.
fn check_once(cell: &Entry) -> Result<(), InputError> {
    let (Origin::Cell(_), Some(words)) = (&cell.node.origin, cell.node.text()) else { return Ok(()) };
    // An `x` counts only beside a number, and a `*` unless it follows dice.
    let repeat = phrase!(r"(?is).*(?:\d\s*x(?:[^a-z]|d\d|$)|(?:^|[^a-z])x\s*\d|×|twice|\d attacks)");
    let is_dice = |before: &str| phrase!(r"(?is).*d\d+\s*$").is_match(before);
    if repeat.is_match(words) || !words.rsplit('*').skip(1).all(is_dice) {
        return Err(refuse(cell, "which could be several attacks or a multiplied roll")
            .help("give the number of attacks in a column headed `Attacks`; to multiply dice, write `2d6*2`"));
    }
    Ok(())
}

pub(super) fn to_hit(cell: &Entry) -> Result<Node, InputError> {
    check_once(cell)?;
    let mut node = cell.node.clone();
    if let Some(found) = cell.node.text().and_then(|words| phrase!(r"(?i)(.+?) ?to hit\.?$").captures(words)) {
        node.value = text(&found[1]);
    }
    Kind::BONUS.normalize(&cell.key, &Kind::BONUS.loosen(&cell.key, &node)?)
}

/// "7 (2d6) slashing damage plus 1d6 fire" as `["2d6 slashing", "1d6 fire"]`. `kind` is the type of the first part.
pub(super) fn damage(cell: &Entry, kind: Option<&Entry>) -> Result<Node, InputError> {
    check_once(cell)?;
    let Node { value, origin } = &cell.node;
    if matches!(value, Value::List(_) | Value::Table(_)) {
        return Ok(cell.node.clone());
    }
    let mut kind = kind.map(|kind| kind.node.value.to_string());
    let part = |part: &str| {
        let mut prose = Prose(part.trim().trim_end_matches('.').trim_end_matches("damage"));
        // The average may come before the dice or after them.
        let averaged = prose.take(phrase!(r"\d+ ?\((\d*[dD]\d[^)]*)\)|(\d*[dD]\d[^(]*?) ?\(\d+\)"));
        let dice = averaged.and_then(|found| found.get(1).or(found.get(2))).map_or("", |dice| dice.as_str());
        let rest = prose.0.trim_end();
        let kind = kind.take().filter(|kind| !kind.eq_ignore_ascii_case(rest.rsplit(' ').next().unwrap_or_default()));
        Node { value: text(format!("{dice}{rest} {}", kind.unwrap_or_default()).trim()), origin: origin.clone() }
    };
    let words = value.to_string();
    let parts = words.split([',', ';']).flat_map(|part| part.split(" plus ")).flat_map(split_at_plus);
    Ok(Node { value: Value::List(parts.map(part).collect()), origin: origin.clone() })
}

/// Splits "1d6 + 2 piercing + 2d6 poison" at each `+` that follows a type or a bracket, and leads to more than a bonus.
fn split_at_plus(words: &str) -> impl Iterator<Item = &str> {
    let last_letter = words.rfind(char::is_alphabetic).unwrap_or(0);
    let ends_part = move |&plus: &usize| {
        plus < last_letter && words[..plus].trim_end().ends_with(|c: char| c.is_alphabetic() || c == ')')
    };
    let ends = words.match_indices('+').map(|(plus, _)| plus).filter(ends_part).chain([words.len()]);
    ends.scan(0, |start, end| Some(&words[std::mem::replace(start, end + 1)..end]))
}

/// "Claw (x2)" or "2 Claws" as the attack's name and how often it is made. None if the name has no count.
pub(super) fn counted_name(name: &str) -> Option<(&str, i64)> {
    let forms = [
        phrase!(r"(?i)\(?[x×*]? ?(?<count>\d+|[a-z]+) ?[x×*]?\)? (?:[x×] )?(?<name>[^\d\s].*)"),
        phrase!(r"(?i)(?<count>\d+)[x×*](?<name>[^\d\s].*)"),
        phrase!(r"(?i)(?<name>.+?),? ?[(\[] ?[x×*]? ?(?<count>\d+|[a-z]+) ?(?:[x×*]|times|attacks)? ?[)\]]$"),
        phrase!(r"(?i)(?<name>.+?),?(?: x| ?[×*]) ?(?<count>\d+)$"),
        phrase!(r"(?i)(?<name>.+?),? (?<count>\d+|[a-z]+) ?(?:[x×]| times)$"),
        phrase!(r"(?i)(?<name>.+?),? (?<count>twice|thrice)$"),
    ];
    forms.iter().find_map(|form| {
        let found = form.captures(name.trim())?;
        let (name, count) = (found.name("name")?.as_str(), number(&found["count"])?);
        // "Two Handed Sword" and "10 ft. pole" are one weapon each.
        let is_measure = phrase!(r"(?i)(?:hand(?:ed|s)?|headed|bladed|ft|feet|foot|to hit)\b").is_match(name);
        (count > 0 && !is_measure).then_some((name, count))
    })
}

/// How often each of so many `attacks` is made, by the `cells` that count them together. None means once.
pub(super) fn times<'c>(cells: impl Iterator<Item = &'c Entry>, attacks: usize) -> Result<Option<Node>, InputError> {
    let (mut total, mut yes) = (None::<(&Entry, Node)>, None);
    for cell in cells.filter(|cell| is_filled(&cell.node)) {
        let read = |kind: Kind| kind.normalize(&cell.key, &kind.loosen(&cell.key, &cell.node)?);
        let count = match read(Kind::Flag).ok().filter(|_| !starts_with_number(&cell.node)).and_then(|node| node.flag())
        {
            Some(true) => {
                yes = Some(cell);
                continue;
            }
            Some(false) => Node { value: Value::Whole(1), origin: cell.node.origin.clone() },
            None => read(TIMES.kind)?,
        };
        if let Some((other, _)) = total.as_ref().filter(|(_, other)| *other != count) {
            return Err(refuse(cell, &format!("which disagrees with `{}`", other.key)).help("keep one of them"));
        }
        total = Some((cell, count));
    }
    match (total, yes) {
        (None, Some(cell)) if attacks <= 1 => {
            Err(refuse(cell, "which does not say how many attacks").help("write their number, such as 2"))
        }
        (Some((cell, count)), _) if attacks > 1 && count.whole() != Some(attacks) => {
            Err(refuse(cell, &format!("which does not say how often each of the {attacks} attacks is made")).help(
                "give each its own column, `Attacks 1` and `Attacks 2`, and leave out an attack that is not made",
            ))
        }
        (total, _) => Ok(total.map(|(_, count)| count).filter(|_| attacks <= 1)),
    }
}

/// Refuses ability scores that have signs and the size of modifiers.
pub(super) fn check_scores(record: &Table) -> Result<(), InputError> {
    const HIGHEST_MODIFIER: f64 = 10.0;
    let signed: Vec<_> = (record.entries.iter())
        .filter(|cell| cell.node.text().is_some_and(|words| words.starts_with(['+', '-', '−'])))
        .filter(|cell| find_key(&SCORES, bare(&cell.key)).is_some())
        .filter_map(|cell| Some((cell, parse_number(&bare(cell.node.text()?).replace(' ', ""))?)))
        .collect();
    match signed.first() {
        Some((cell, _)) if signed.iter().all(|&(_, number)| number <= HIGHEST_MODIFIER) => {
            Err(refuse(cell, "which looks like a modifier and not an ability score")
                .help("write the score, which is 10 and twice the modifier: 16 for +3"))
        }
        _ => Ok(()),
    }
}
