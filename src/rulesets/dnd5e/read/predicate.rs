//! A test, as in "melee, target undead or target fiend, not critical".

use strum::VariantNames;

use crate::input::{InputError, Key, Node, Table, suggest};
use crate::rulesets::dnd5e::effects::{Attribute, Bound, Circumstance, Fact, Literal, Name, Predicate, Quality};
use crate::rulesets::dnd5e::terms::{Ability, Condition, CreatureType, DamageType, Row, Size, Tag};
use crate::text::abridged;

const MOMENTS: [(&str, Fact); 4] = [
    ("ally", Fact::Ally),
    ("own_turn", Fact::OwnTurn),
    ("attacked", Fact::Attacked),
    ("first_turn", Fact::Own(Quality::FirstTurn)),
];
const QUALITIES: [(&str, Quality); 10] = [
    ("same_row", Quality::SameRow),
    ("wounded", Quality::Wounded),
    ("bloodied", Quality::Bloodied),
    ("down", Quality::Down),
    ("flying", Quality::Attribute(Attribute::Flying)),
    ("truesight", Quality::Attribute(Attribute::Truesight)),
    ("concentrating", Quality::Concentrating),
    ("caster", Quality::Attribute(Attribute::Caster)),
    ("first_turn", Quality::FirstTurn),
    ("source", Quality::Source),
];

/// The test of `key`, which always holds if there is none.
pub(super) fn of(table: &Table, key: Key) -> Result<Predicate, InputError> {
    table.get(key).map_or(Ok(Predicate::default()), |node| parse(node.text().unwrap_or_default(), node))
}

/// `text` was written at `node`.
pub(super) fn parse(text: &str, node: &Node) -> Result<Predicate, InputError> {
    let text = text.to_lowercase();
    let literal = |words: &str| {
        let words = words.trim();
        let (is_negated, fact) = words.strip_prefix("not ").map_or((false, words), |rest| (true, rest.trim()));
        let unknown = || node.error(format!("unknown test `{}`", abridged(fact))).help(help(fact));
        Ok(Literal { fact: self::fact(fact).ok_or_else(unknown)?, is_negated })
    };
    let mut predicate = Predicate::default();
    for clause in text.split(',') {
        predicate.add_clause(clause.split(" or ").map(literal).collect::<Result<_, InputError>>()?);
    }
    Ok(predicate)
}

fn fact(words: &str) -> Option<Fact> {
    let (first, rest) = first_word(words);
    match first {
        "self" => quality(rest).map(Fact::Own),
        "target" | "attacker" => quality(rest).map(Fact::Other),
        "against" => rest.parse().ok().map(Circumstance::Against).map(Fact::Circumstance),
        "damage" => bound(rest, number).map(Fact::Damage),
        "slot" => bound(rest, number).map(Fact::Slot),
        _ => (MOMENTS.iter().find(|(word, _)| *word == words).map(|&(_, fact)| fact))
            .or_else(|| circumstance(words).map(Fact::Circumstance)),
    }
}

fn circumstance(word: &str) -> Option<Circumstance> {
    let tag = word.parse().map(Circumstance::Tag);
    tag.or_else(|_| word.parse().map(Circumstance::Ability)).or_else(|_| word.parse().map(Circumstance::Dealt)).ok()
}

fn attribute(word: &str) -> Option<Attribute> {
    let kind = word.parse().map(Attribute::Type);
    kind.or_else(|_| word.parse().map(Attribute::Condition)).or_else(|_| word.parse().map(Attribute::Row)).ok()
}

fn quality(words: &str) -> Option<Quality> {
    let (first, rest) = first_word(words);
    let name = |name: &str| (!name.is_empty()).then(|| Name::of(name));
    match first {
        "has" => rest
            .strip_prefix("my ")
            .map_or_else(|| name(rest).map(Quality::Has), |rest| name(rest).map(Quality::HasFromOther)),
        "holding" => name(rest).map(Quality::Holding),
        "immune" => rest.parse().ok().map(Attribute::Immune).map(Quality::Attribute),
        "hp" => bound(rest, number).map(Quality::Hp),
        "cr" => bound(rest, number).map(Quality::Cr),
        "size" => bound(rest, |size| size.parse::<Size>().ok().map(|size| (size as u8).into())).map(Quality::Size),
        _ if !rest.is_empty() => Some(Quality::Score(first.parse().ok()?, bound(rest, number)?)),
        _ => (QUALITIES.iter().find(|(word, _)| *word == words).map(|&(_, quality)| quality))
            .or_else(|| attribute(words).map(Quality::Attribute)),
    }
}

fn first_word(words: &str) -> (&str, &str) {
    let (first, rest) = words.split_at(words.find([' ', '<', '>']).unwrap_or(words.len()));
    (first, rest.trim())
}

fn bound(words: &str, value: impl Fn(&str) -> Option<f32>) -> Option<Bound> {
    match words.split_at_checked(2)? {
        ("<=", most) => value(most.trim()).map(Bound::AtMost),
        (">=", least) => value(least.trim()).map(Bound::AtLeast),
        _ => None,
    }
}

/// Such as 30, 0.5 or 1/4.
pub(super) fn number(text: &str) -> Option<f32> {
    let (over, under) = text.split_once('/').unwrap_or((text, "1"));
    Some(over.parse::<f32>().ok()? / under.parse::<f32>().ok()?).filter(|number| number.is_finite())
}

fn help(words: &str) -> String {
    let of_creatures = || {
        QUALITIES
            .map(|(word, _)| word)
            .into_iter()
            .chain([CreatureType::VARIANTS, Condition::VARIANTS, Row::VARIANTS].concat())
    };
    match first_word(words) {
        _ if words.contains(['<', '>', '=']) => {
            "compare with <= or >=, as in \"target hp <= 100\" or \"damage >= 30\"".to_owned()
        }
        ("self" | "target" | "attacker", rest) => suggest(rest, of_creatures()),
        _ if quality(words).is_some() => format!("say whose: \"target {words}\" or \"self {words}\""),
        _ if words.contains(" and ") => "join tests with a comma".to_owned(),
        _ => suggest(
            words,
            MOMENTS
                .map(|(word, _)| word)
                .into_iter()
                .chain([Tag::VARIANTS, Ability::VARIANTS, DamageType::VARIANTS].concat()),
        ),
    }
}
