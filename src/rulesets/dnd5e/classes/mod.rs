//! A whole character from its `class` and `level`.

mod catalog;
mod class;
mod slots;

use std::borrow::Cow;

pub(super) use catalog::catalog;
use class::{CLASSES, Class, MAX_LEVEL};
use strum::VariantArray;

use super::keys::*;
use super::read::{fill_formulas, score};
use super::terms::{Ability, modifier, proficiency};
use super::weapon::{Property, Weapon};
use crate::input::{InputError, Key, Node, Table, Value, fold};
use crate::rulesets::NAME;
use crate::text::capitalized;

const SHIELD_AC: i64 = 2;
pub(super) const MAGE_ARMOR: &str = "mage armor";
/// Before Dexterity.
pub(super) const MAGE_ARMOR_AC: i64 = 13;

/// "Barbarian 1" to "Wizard 20".
pub(super) fn names() -> impl Iterator<Item = String> {
    CLASS_NAMES.iter().flat_map(|class| (1..=MAX_LEVEL).map(move |level| title(class, level)))
}

/// The roster entry for a name such as "Wizard 7". It holds no more than those two, so that a sweep of `level` moves all.
pub(super) fn named(name: &str) -> Option<Table> {
    let folded = fold(name);
    let (class, level) = CLASS_NAMES.iter().find_map(|&class| Some((class, level_in(&folded, class)?)))?;
    let mut table = Table::default();
    table.set(NAME.name, Value::Text(title(class, level)));
    table.set(CLASS.name, Value::Text(class.to_owned()));
    table.set(LEVEL.name, Value::Whole(level.into()));
    (1..=MAX_LEVEL).contains(&level).then_some(table)
}

/// From "Wizard 7", "wizard level 7", "level 7 wizard" or "7th-level wizard", folded. "7 wizard" would be a count.
fn level_in(folded: &str, class: &str) -> Option<u32> {
    let (before, after) = folded.split_once(class)?;
    let level = match (before, after) {
        ("", _) => after.strip_prefix("level").unwrap_or(after),
        (_, "") => before.strip_prefix("level").or_else(|| {
            let ordinal = before.strip_suffix("level")?;
            ["st", "nd", "rd", "th"].into_iter().find_map(|ending| ordinal.strip_suffix(ending))
        })?,
        _ => return None,
    };
    level.parse().ok()
}

fn title(class: &str, level: u32) -> String {
    format!("{} {level}", capitalized(class))
}

/// Normalized combatants, with each that has a `class` filled in.
pub(super) fn expand(tables: &[Table]) -> Result<Cow<'_, [Table]>, InputError> {
    if tables.iter().all(|table| table.get(CLASS).is_none()) {
        return Ok(tables.into());
    }
    tables.iter().map(filled_in).collect()
}

pub(super) fn filled_in(table: &Table) -> Result<Table, InputError> {
    let class = table.text(CLASS).and_then(|name| CLASSES.iter().find(|class| class.name == name));
    class.map_or_else(|| Ok(table.clone()), |class| character(class, table))
}

/// What is `given` overrides what the class has, and the figures that follow from a score follow the given one.
fn character(class: &Class, given: &Table) -> Result<Table, InputError> {
    let level = given.whole(LEVEL).unwrap_or(1);
    if level > MAX_LEVEL {
        let message = format!("a class goes up to level {MAX_LEVEL}, and `level` is {level}");
        return Err(given.error(LEVEL, message).help("lower `level`, or leave out `class`"));
    }
    let mut scored = fill_formulas(&class.sheet, given)?.normalize(COMBATANT_KEYS)?;
    scored.overlay(given);

    let mut sheet = fill_formulas(&class.sheet, &scored)?;
    let texts = |names: Vec<&Node>| Value::List(names.into_iter().cloned().collect());
    sheet.set(NAME.name, Value::Text(title(&class.name, level)));
    sheet.set(HP.name, Value::Whole(class.hit_points(level, modifier(score(&scored, Ability::Constitution)))));
    sheet.set(HIT_DICE.name, Value::Text(format!("{level}d{}", class.hit_die)));
    sheet.set(SAVES.name, saves(class, level, &scored));
    sheet.set(JUDGMENT.name, Value::Flag(true));
    sheet.set(FEATURES.name, texts(class.features.up_to(level).collect()));
    if let Some(style) = class.fighting_style.up_to(level).last() {
        sheet.set(FIGHTING_STYLE.name, style.clone());
    }
    if let Some(casting) = class.casting {
        sheet.set(
            SLOTS.name,
            Value::List(casting.slots(level).into_iter().map(|it| Value::Whole(it.into()).into()).collect()),
        );
        // Those who choose their own spells or slots have no use for the class's.
        if given.get(SPELLS).is_none() {
            sheet.set(SPELLS.name, texts(class.spells.up_to(level).collect()));
            let mut innate = Table::default();
            class.innate.up_to(level).filter_map(Node::table).for_each(|gained| innate.overlay(gained));
            sheet.set(INNATE.name, innate);
        }
    }
    if [SPELLS, SLOTS, PLAN].into_iter().any(|key| given.get(key).is_some()) && !wants_mage_armor(&scored, given) {
        sheet.remove(PRECAST.name);
    }

    let mut sheet = Node::from(sheet).placed_at(&given.origin).into_table().normalize(COMBATANT_KEYS)?;
    make_room_for_gear(&mut sheet, given);
    if given.get(OFF_HAND).or(sheet.get(OFF_HAND)).and_then(Node::text) == Some(SHIELD) {
        sheet.set(AC.name, Value::Whole(sheet.whole::<i64>(AC).unwrap_or_default() + SHIELD_AC));
    }
    sheet.overlay(given);
    Ok(sheet)
}

/// Whether its own `spells` have it, with a slot to pay for it and something to gain, and no plan casts it.
fn wants_mage_armor(scored: &Table, given: &Table) -> bool {
    let is_in = |key| given.items(key).iter().filter_map(Node::text).any(|name| fold(name) == fold(MAGE_ARMOR));
    let has_slot = given.get(SLOTS).is_none() || given.items(SLOTS).iter().any(|size| size.whole::<i64>() > Some(0));
    let armored = MAGE_ARMOR_AC + modifier(score(scored, Ability::Dexterity));
    is_in(SPELLS) && !is_in(PLAN) && has_slot && given.whole::<i64>(AC).is_none_or(|ac| ac < armored)
}

fn saves(class: &Class, level: u32, scored: &Table) -> Table {
    let mut saves = Table::default();
    let proficient: Vec<Ability> = class.proficient.up_to(level).filter_map(Node::choice).collect();
    for &ability in Ability::VARIANTS.iter().filter(|ability| proficient.contains(ability)) {
        saves.set(SCORES[ability as usize].name, Value::Whole(modifier(score(scored, ability)) + proficiency(level)));
    }
    saves
}

/// Takes away what the class holds that does not go with the weapons or attacks that are `given`.
fn make_room_for_gear(sheet: &mut Table, given: &Table) {
    let weapon = |table: &Table, hand: Key| -> Option<Weapon> {
        table.get(hand).and_then(|held| held.table().map_or(Some(held), |details| details.get(WEAPON))?.choice())
    };
    let has_second_weapon = weapon(sheet, OFF_HAND).is_some();
    let keeps_off_hand = match weapon(given, MAIN_HAND) {
        Some(weapon) if has_second_weapon => weapon.is(Property::Light) && weapon.is_one_handed_melee(),
        Some(weapon) => !weapon.is(Property::TwoHanded),
        None => !has_second_weapon || (given.get(ATTACK).is_none() && given.text(MAIN_HAND).is_none()),
    };
    if !keeps_off_hand {
        sheet.remove(OFF_HAND.name);
    }
    if given.get(MAIN_HAND).is_some() {
        if let Some(count) = sheet.remove(ATTACK.name).and_then(|own| own.items().first()?.table()?.get(TIMES).cloned())
        {
            sheet.set(ATTACKS.name, count);
        }
    } else if given.get(ATTACK).is_some() {
        sheet.remove(MAIN_HAND.name);
        sheet.remove(ATTACKS.name);
    }
}
