//! Improved Initiative's creatures and players.

use super::super::block::{ABILITIES, DEXTERITY, Section, StatBlock};
use super::super::character::{Character, Class};
use super::{Creature, Format, markup};
use crate::input::Node;
use crate::text::capitalized;

pub(super) const FORMAT: Format = Format {
    recognizes: |object| object.has_within("HP", "Value") && object.has_within("AC", "Value"),
    convert: |creature| Ok(convert(creature)),
};

#[rustfmt::skip]
const SECTIONS: [(&str, Section); 6] = [
    ("Traits", Section::Traits), ("Actions", Section::Actions), ("BonusActions", Section::BonusActions), ("Reactions", Section::Reactions),
    ("LegendaryActions", Section::LegendaryActions), ("MythicActions", Section::Other),
];

fn convert(creature: &Node) -> Creature {
    let words = |key| creature.at(key).words();
    let mut block = StatBlock {
        name: words("Name"),
        kind: words("Type"),
        armor_class: creature.at("AC.Value").integer(),
        armor: words("AC.Notes"),
        hit_points: creature.at("HP.Value").integer(),
        speed: words("Speed"),
        scores: ABILITIES.map(|name| creature.at("Abilities").at(&capitalized(&name[..3])).integer()),
        resistances: words("DamageResistances"),
        immunities: format!("{}; {}", words("DamageImmunities"), words("ConditionImmunities")),
        vulnerabilities: words("DamageVulnerabilities"),
        ..StatBlock::default()
    };
    // The modifier is what it has over its Dexterity.
    block.initiative = creature.at("InitiativeModifier").integer().map(|more| more + block.modifier(DEXTERITY));
    for save in creature.at("Saves").items() {
        block.set_saves(&format!("{} {}", save.at("Name").words(), save.at("Modifier").words()));
    }
    for (key, section) in SECTIONS {
        for each in creature.at(key).items() {
            let title = format!("{} ({})", each.at("Name").words(), each.at("Usage").words());
            block.add(section, title, markup::strip(&each.at("Content").words()));
        }
    }
    // A player has a class for a type and a level for a challenge rating.
    let has_actions = block.paragraphs.iter().any(|paragraph| paragraph.section == Section::Actions);
    match Class::among(&block.kind).filter(|_| creature.at("Player").says("player") && !has_actions) {
        Some(name) => {
            let level = creature.at("Challenge").integer().unwrap_or(1);
            block.missing.extend(
                block.paragraphs.drain(..).map(|paragraph| super::super::prose::bare(&paragraph.title).to_owned()),
            );
            let classes = vec![Class { name, level, subclass: String::new() }];
            Creature::Character(Character { figures: block, classes, ..Character::default() })
        }
        None => {
            block.set_challenge(&words("Challenge"));
            Creature::Monster(block)
        }
    }
}
