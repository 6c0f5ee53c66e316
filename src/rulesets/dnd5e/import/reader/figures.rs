//! The figures at the head of a stat block. What equals its default is left unsaid, so that every format gives the same keys.

use super::super::block::{ABILITIES, DEXTERITY, StatBlock};
use super::super::defenses;
use super::super::prose::phrase;
use super::simplify::words;
use super::wording::CREATURE_TYPES;
use crate::input::{Node, Table, Value};

const SIZES: &str = "tiny|small|medium|large|huge|gargantuan";
const AVERAGE_SCORE: i64 = 10;

pub(super) fn write(block: &StatBlock, combatant: &mut Table, left_out: &mut Vec<String>) {
    let kind = words(&block.kind);
    let among = |known: &str| {
        kind.split(' ').find(|word| known.split('|').any(|known| [*word, word.trim_end_matches('s')].contains(&known)))
    };
    // Of "Medium or Small", either may come first.
    let size = among(SIZES).filter(|_| !kind.contains("medium or") && !kind.contains("or medium"));
    let figures = [
        ("name", Some(block.name.trim()).filter(|name| !name.is_empty()).map(Node::from)),
        ("size", size.filter(|size| *size != "medium").map(Node::from)),
        (
            "type",
            among(CREATURE_TYPES)
                .map(|kind| kind.trim_end_matches('s'))
                .filter(|kind| *kind != "humanoid")
                .map(Node::from),
        ),
        (
            "cr",
            block.challenge.map(|rating| {
                if rating.fract() == 0.0 { (rating as i64).into() } else { Value::Decimal(rating).into() }
            }),
        ),
        ("ac", armor_class(block).map(Node::from)),
        ("hp", block.hit_points.map(Node::from)),
        ("flies", phrase!(r"(?is).*\bfly(?: speed)?\W*[1-9]").is_match(&block.speed).then(|| true.into())),
        ("initiative", block.initiative.filter(|bonus| *bonus != block.modifier(DEXTERITY)).map(Node::from)),
        ("judgment", Some(true.into())),
    ];
    let scores = ABILITIES
        .into_iter()
        .zip(block.scores.map(|score| score.filter(|score| *score > 0 && *score != AVERAGE_SCORE).map(Node::from)));
    for (key, figure) in figures.into_iter().chain(scores) {
        figure.into_iter().for_each(|figure| combatant.set(key, figure));
    }
    if block.scores.iter().flatten().any(|score| *score <= 0) {
        left_out.push("its ability scores under 1, which are taken as 10".to_owned());
    }
    let mut saves = Table::default();
    for (position, bonus) in block.saves.iter().enumerate() {
        bonus
            .filter(|bonus| *bonus != block.modifier(position))
            .into_iter()
            .for_each(|bonus| saves.set(ABILITIES[position], bonus));
    }
    (!saves.entries.is_empty()).then(|| combatant.set("saves", saves));
    defenses::write(block, combatant, left_out);
}

/// A shapechanger fights in its hybrid form.
fn armor_class(block: &StatBlock) -> Option<i64> {
    let hybrid = phrase!(r"(?i).*\b(\d+)\D*hybrid").captures(&block.armor).and_then(|found| found[1].parse().ok());
    hybrid.or(block.armor_class)
}
