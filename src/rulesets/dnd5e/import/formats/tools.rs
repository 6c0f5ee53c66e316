//! The bestiaries and homebrew of 5etools.

use super::super::block::{ABILITIES, DEXTERITY, Section, StatBlock, ability};
use super::{Creature, Format, markup};
use crate::input::{InputError, Node, Value};
use crate::text::capitalized;

pub(super) const FORMAT: Format = Format {
    recognizes: |object| {
        object.has("name")
            && (["average", "special"].iter().any(|key| object.has_within("hp", key))
                || object.has_within("_copy", "source"))
    },
    convert: |monster| stat_block(monster).map(Creature::Monster),
};

#[rustfmt::skip]
const SECTIONS: [(&str, Section); 6] = [
    ("trait", Section::Traits), ("action", Section::Actions), ("bonus", Section::BonusActions), ("reaction", Section::Reactions),
    ("legendary", Section::LegendaryActions), ("mythic", Section::Other),
];
const SIZES: [&str; 6] = ["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"];

/// A value, or the field `key` of a table that stands in its place.
fn plain_or<'n>(node: &'n Node, key: &str) -> &'n Node {
    if node.table().is_some() { node.at(key) } else { node }
}

fn stat_block(monster: &Node) -> Result<StatBlock, InputError> {
    if !monster.at("_copy").is_missing() {
        let message =
            format!("{} is written as changes to {}, which are not read", monster.words(), monster.at("_copy").words());
        return Err(monster.error(message).help("export it from 5etools as a whole stat block, in JSON or Markdown"));
    }
    // Of several armor classes, those in braces are with a spell, and the others are of its forms.
    let armors = monster
        .at("ac")
        .items()
        .iter()
        .filter(|armor| !armor.at("braces").is_set() && !armor.at("condition").words().contains("@spell"));
    let armor = armors.max_by_key(|armor| plain_or(armor, "ac").integer()).unwrap_or(monster.at("ac"));
    let sizes = SIZES.iter().filter(|size| monster.at("size").says(&size[..1])).copied().collect::<Vec<_>>();
    let mut block = StatBlock {
        name: monster.words(),
        kind: format!("{} {}", sizes.join(" or "), plain_or(monster.at("type"), "type").words()),
        armor_class: plain_or(armor, "ac").integer(),
        armor: format!("{} {}", armor.at("from").words(), monster.at("gear").words()),
        hit_points: monster.at("hp.average").integer().or(monster.at("hp.special").integer()),
        speed: format!("fly {}", plain_or(monster.at("speed.fly"), "number").words()),
        scores: ABILITIES.map(|name| monster.at(&name[..3]).integer()),
        saves: ABILITIES.map(|name| monster.at("save").at(&name[..3]).integer()),
        resistances: defenses(monster, "resist"),
        immunities: format!("{}; {}", defenses(monster, "immune"), defenses(monster, "conditionImmune")),
        vulnerabilities: defenses(monster, "vulnerable"),
        legendary_actions: monster.at("legendaryActions").integer(),
        ..StatBlock::default()
    };
    block.set_challenge(&plain_or(monster.at("cr"), "cr").words());
    let trained = monster
        .at("initiative.proficiency")
        .integer()
        .map(|times| block.modifier(DEXTERITY) + times * block.proficiency());
    block.initiative = trained.or(plain_or(monster.at("initiative"), "initiative").integer());
    for (key, section) in SECTIONS {
        for each in monster.at(key).items() {
            block.add(section, untagged(&each.words()), markup::strip(&untagged(&entries(each.at("entries")))));
        }
    }
    for casting in monster.at("spellcasting").items() {
        let section = SECTIONS
            .iter()
            .find(|(key, _)| casting.at("displayAs").says(key))
            .map_or(Section::Traits, |&(_, section)| section);
        block.add(section, untagged(&casting.words()), untagged(&spell_lists(casting)));
    }
    Ok(block)
}

fn defenses(holder: &Node, key: &str) -> String {
    let clause = |item: &Node| match item.table() {
        Some(_) => format!(
            "{} {} {} {}",
            item.at("preNote").words(),
            defenses(item, key).replace(';', ","),
            item.at("note").words(),
            item.at("special").words()
        ),
        None => item.words(),
    };
    untagged(&holder.at(key).items().iter().map(clause).collect::<Vec<_>>().join("; "))
}

/// Text, lists and named items as lines.
fn entries(node: &Node) -> String {
    match &node.value {
        Value::List(items) => items.iter().map(entries).collect::<Vec<_>>().join("\n"),
        Value::Table(_) => {
            let title = Some(node.words())
                .filter(|name| !name.is_empty())
                .map(|name| format!("\n{}. ", name.trim_end_matches('.')));
            title.unwrap_or_default() + &["entry", "entries", "items"].map(|key| entries(node.at(key))).concat()
        }
        _ => node.words(),
    }
}

/// A `spellcasting` entry as a book prints it.
fn spell_lists(casting: &Node) -> String {
    let names = |spells: &Node| {
        spells.items().iter().filter(|spell| spell.text().is_some()).map(Node::words).collect::<Vec<_>>().join(", ")
    };
    let shown = |key: &str| Some(casting.at(key)).filter(|list| !list.is_missing() && !casting.at("hidden").says(key));
    let mut lines = vec![entries(casting.at("headerEntries"))];
    lines.extend(shown("will").map(|spells| format!("At will: {}", names(spells))));
    for (times, spells) in ["daily", "rest", "restLong"].into_iter().filter_map(shown).flat_map(Node::members) {
        lines.push(format!("{times}/day: {}", names(spells)));
    }
    for (level, list) in casting.at("spells").members() {
        lines.push(match level {
            "0" => format!("Cantrips: {}", names(list.at("spells"))),
            _ => format!("{level}th level ({} slots): {}", list.at("slots").words(), names(list.at("spells"))),
        });
    }
    lines.push(entries(casting.at("footerEntries")));
    lines.join("\n")
}

/// Spells out tags such as `{@hit 5}` and `{@spell fly|PHB}`, the innermost first.
fn untagged(text: &str) -> String {
    let (mut plain, mut open) = (String::new(), Vec::new());
    for letter in text.chars() {
        match (letter, open.last()) {
            ('{', _) => open.push(plain.len()),
            ('}', Some(_)) => {
                let inner = plain.split_off(open.pop().unwrap_or_default());
                plain.push_str(&tag(&inner));
            }
            _ => plain.push(letter),
        }
    }
    plain
}

fn tag(inner: &str) -> String {
    let (name, text) = inner.split_once(' ').unwrap_or((inner, ""));
    let parts: Vec<_> = text.split('|').collect();
    let range = || match (text.contains('m'), text.contains('r')) {
        (true, true) => "Melee or Ranged",
        (false, true) => "Ranged",
        _ => "Melee",
    };
    match name {
        "@atk" => format!("{} {} Attack:", range(), if text.contains('s') { "Spell" } else { "Weapon" }),
        "@atkr" => format!("{} Attack Roll:", range()),
        "@hit" => text.parse::<i32>().map_or(text.to_owned(), |bonus| format!("{bonus:+}")),
        "@h" => "Hit: ".to_owned(),
        "@hom" => "Hit or Miss: ".to_owned(),
        "@dc" => format!("DC {}", parts[0]),
        "@recharge" => format!("(Recharge {})", if text.is_empty() { "6" } else { parts[0] }),
        "@actSave" => {
            format!("{} Saving Throw:", capitalized(ability(text).map_or(text, |position| ABILITIES[position])))
        }
        "@actSaveFail" if text == "2" => "Second Failure:".to_owned(),
        "@actSaveFail" => "Failure:".to_owned(),
        "@actSaveFailBy" => format!("Failure by {text} or More:"),
        "@actSaveSuccess" => "Success:".to_owned(),
        "@actSaveSuccessOrFail" => "Failure or Success:".to_owned(),
        "@actTrigger" => "Trigger:".to_owned(),
        "@actResponse" => "Response: ".to_owned(),
        "@quickref" => parts.get(4).unwrap_or(&parts[0]).to_string(),
        "@damage" | "@dice" | "@filter" | "@book" | "@chance" => parts[0].to_owned(),
        _ => parts.get(2).unwrap_or(&parts[0]).to_string(),
    }
}
