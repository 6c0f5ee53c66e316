//! A monster of the 5e-database project's JSON file.

use super::super::keys::{AC, CONDITION_IMMUNITIES, SAVES};
use super::attack::Style;
use super::idle::is_idle;
use super::prose::bare;
use super::routine::{self, MAX_ACTIONS};
use super::{Block, text, traits};
use crate::input::{InputError, Node, Table, Value};

/// What describes a monster, or repeats what other fields say.
#[rustfmt::skip]
const DESCRIPTIVE: &[&str] = &[
    "index", "desc", "size", "type", "subtype", "alignment", "hit_dice", "hit_points_roll", "speed", "senses",
    "languages", "challenge_rating", "proficiency_bonus", "xp", "forms", "image", "url", "updated_at",
];

pub(super) fn recognizes(record: &Table) -> bool {
    let describes =
        |list| record.find(list).is_some_and(|list| list.items().iter().any(|item| item.field("desc").is_some()));
    let lists_armor = record.find("armor_class").is_some_and(|armor| matches!(armor.value, Value::List(_)));
    lists_armor || describes("actions") || describes("special_abilities")
}

/// The name, hit points, scores and damage types need no conversion.
pub(super) fn convert(record: &mut Table, block: &mut Block) -> Result<(), InputError> {
    record.entries.retain(|entry| !DESCRIPTIVE.contains(&entry.key.as_str()));
    let mut take = |name: &str| match record.remove(name) {
        Some(list) if list.items().len() > MAX_ACTIONS => {
            Err(list.error(format!("the limit is {MAX_ACTIONS} entries in `{name}`")))
        }
        list => {
            Ok(list.iter().flat_map(Node::items).filter(|item| item.text() != Some("")).cloned().collect::<Vec<_>>())
        }
    };
    let mut style = Style { is_off_hand_taken: armor_class(&take("armor_class")?, block), ..Style::default() };
    saves(&take("proficiencies")?, block);
    for condition in take("condition_immunities")? {
        let names = condition.field("index").unwrap_or(&condition).value.to_string();
        names.split(',').for_each(|name| block.push(CONDITION_IMMUNITIES, text(name.trim())));
    }

    let mut named = |list| {
        let entries = take(list)?;
        match entries.iter().find(|entry| entry.words("name").trim().is_empty()) {
            Some(nameless) => Err(nameless.error(format!("this entry of `{list}` has no `name`"))),
            None => Ok(entries),
        }
    };
    let abilities = named("special_abilities")?;
    traits::convert(&abilities, &mut style, block);
    routine::convert(&named("actions")?, &abilities, style, block);
    for (list, noun) in
        [("bonus_actions", "bonus action"), ("reactions", "reaction"), ("legendary_actions", "legendary action")]
    {
        let entries = named(list)?;
        let names = entries.iter().map(|entry| bare(entry.words("name"))).filter(|name| !is_idle(name));
        names.for_each(|name| block.leave_out(format!("{name} ({noun})")));
    }
    Ok(())
}

/// Takes the armor class with all of its armor on, and no spell cast. Gives whether that includes a shield.
fn armor_class(classes: &[Node], block: &mut Block) -> bool {
    let Some(worn) = classes.iter().find(|class| class.words("type") == "armor").or(classes.first()) else {
        return false;
    };
    block.table.set(AC.name, worn.field("value").unwrap_or(worn).clone());
    for class in classes.iter().filter(|&class| class != worn) {
        for (cause, when) in [("spell", "with"), ("condition", "while")] {
            if let Some((cause, value)) = class.field(cause).zip(class.field("value")) {
                block.leave_out(format!("AC {} {when} {}", value.value, cause.words("name").to_lowercase()));
            }
        }
    }
    worn.words("desc").to_lowercase().contains("shield")
        || worn.list("armor").iter().any(|armor| armor.words("index") == "shield")
}

fn saves(proficiencies: &[Node], block: &mut Block) {
    let mut saves = Table::default();
    for each in proficiencies {
        let ability = each.field("proficiency").and_then(|skill| skill.words("index").strip_prefix("saving-throw-"));
        if let Some((ability, bonus)) = ability.zip(each.field("value")) {
            saves.set(ability, bonus.clone());
        }
    }
    if !saves.entries.is_empty() {
        block.table.set(SAVES.name, saves);
    }
}
