//! The forms that make a character, change it, and enter its enemies.

use super::{Character, session};
use crate::companion::game::ENEMIES_DEFEATED;
use crate::companion::navigation::{AppContext, Navigation};
use crate::companion::rolls::DiceRoll;
use crate::companion::screens::{Continuation, DONE_OR_CANCEL, FormScreen, sheet, then, with};
use crate::companion::start;
use crate::companion::widgets::{Form, FormField};
use crate::dice::{Dice, Stream};
use crate::input::{Key, Kind, MAX_HEALTH, Table, Value};
use crate::rulesets::demonspawn::go_character::HERO_NAME;
use crate::rulesets::demonspawn::keys::*;
use crate::rulesets::demonspawn::{FirstStrike, HouseRules, NEW_STAT_FACTOR, Weapon};
use crate::rulesets::{COUNT, NAME};
use crate::text::capitalized;

/// On a sheet, unlike in a scenario, life points may be 0.
const SHEET_LP: Key =
    Key { kind: Kind::Whole(0, MAX_HEALTH), doc: "The life points that are left; blank for the maximum", ..LP };
const STAT_ROLL: DiceRoll = DiceRoll { count: 2, sides: 6 };
const OWN_ROLL: Key = Key::new("", Kind::STAT, "Roll 2d6, and type the total or each die");

pub(super) fn typed(_: &mut AppContext) -> Navigation {
    create(Table::default())
}

pub(super) fn rolled(context: &mut AppContext) -> Navigation {
    if !context.options.own_dice {
        let mut dice = Stream::new(context.next_seed(), 0);
        return create_from_rolls(CHARACTERISTICS.map(|_| dice.sum(STAT_ROLL.count, STAT_ROLL.sides)), context);
    }
    let fields = CHARACTERISTICS
        .map(|key| FormField::rolled(Key { name: key.name, ..OWN_ROLL }, capitalized(key.name), STAT_ROLL));
    let form = Form::new(fields.into(), DONE_OR_CANCEL, &Table::default());
    let accept = |rolls: Table| Ok(with(&CHARACTERISTICS.map(|key| rolls.whole(key).unwrap_or(0)), create_from_rolls));
    FormScreen::new("Roll 2d6 for each stat", form, then(start::main_menu), accept).into()
}

fn create_from_rolls(rolls: [u32; 7], context: &mut AppContext) -> Navigation {
    let mut stats = Table::default();
    for (key, roll) in CHARACTERISTICS.iter().zip(rolls) {
        stats.set(key.name, Value::Whole((roll * NEW_STAT_FACTOR).into()));
    }
    context.tell(format!("The rolls, each × {NEW_STAT_FACTOR}: {}.", rolls.map(|roll| roll.to_string()).join(", ")));
    create(stats)
}

fn create(mut hero: Table) -> Navigation {
    hero.set(NAME.name, Value::Text(HERO_NAME.to_owned()));
    hero.set(WEAPON.name, Value::Text(Weapon::Sword.to_string()));
    let draft = Character { hero, rules: Table::default(), enemies_defeated: 0 };
    editor("New character", draft, then(start::main_menu), start::begin)
}

pub(super) fn edit(character: Character, _: &mut AppContext) -> Navigation {
    let back = with(&character, session::show);
    editor("Character sheet", character, back, sheet::saved)
}

fn editor(
    title: &'static str,
    old: Character,
    back: Continuation,
    done: fn(Character, &mut AppContext) -> Navigation,
) -> Navigation {
    // A hero from a scenario may do without charm and attraction, as long as it has life points.
    let stat = |key: Key| match old.hero.get(key).is_none() && old.hero.get(MAX_LP).is_some() {
        true => FormField::optional(key, capitalized(key.name), "0"),
        false => FormField::needed(key, capitalized(key.name)),
    };
    let mut fields = vec![FormField::needed(Key { doc: "Your character's name", ..NAME }, "Name")];
    fields.extend(CHARACTERISTICS.map(stat));
    fields.extend([
        FormField::optional(SHEET_LP, "Life Points", "full"),
        FormField::optional(MAX_LP, "Max LP", "sum of the stats"),
        FormField::optional(SKILL, "Skill", "0"),
        FormField::optional(WEAPON, "Weapon", "none"),
        FormField::optional(ARMOR, "Armor", "none"),
        FormField::optional(SHIELD, "Shield", "no"),
        FormField::optional(ORB, "Orb", "none"),
        FormField::optional(HEALING_STONE, "Healing Stone", "0"),
        FormField::optional(STONE_PER_PIP, "Stone per pip", HouseRules::REVISED.stone_per_pip.to_string()),
        FormField::optional(POWER, "Power", "0"),
        FormField::optional(ENEMIES_DEFEATED, "Victories", "0"),
        FormField::optional(PRESET, "Rules", "revised"),
    ]);
    let mut values = old.hero.clone();
    values.overlay(&old.rules);
    values.set(ENEMIES_DEFEATED.name, Value::Whole(old.enemies_defeated.into()));

    let accept = move |mut hero: Table| {
        let mut rules = old.rules.clone();
        for Key { name, .. } in [PRESET, STONE_PER_PIP] {
            rules.remove(name);
            hero.remove(name).into_iter().for_each(|value| rules.set(name, value));
        }
        let defeated = hero.remove(ENEMIES_DEFEATED.name).and_then(|count| count.whole()).unwrap_or(0);
        old.hero.get(TACTICS).into_iter().for_each(|tactics| hero.set(TACTICS.name, tactics.clone()));
        Ok(with(&Character::new(hero, &rules, defeated)?, done))
    };
    FormScreen::new(title, Form::new(fields, DONE_OR_CANCEL, &values), back, accept).into()
}

pub(super) fn tactics(character: Character, _: &mut AppContext) -> Navigation {
    let spells = Key { doc: "The spells to try, in order, such as: armor, fireball", ..SPELLS };
    let fields = vec![
        FormField::optional(FLEE_BELOW, "Flee below", "never"),
        FormField::optional(
            Key { doc: "Use the Healing Stone when life points are under this", ..HEAL_BELOW },
            "Heal below",
            "half",
        ),
        FormField::optional(THROW_ORB, "Throw the Orb", "yes"),
        FormField::optional(spells, "Spells", "none"),
        FormField::optional(SACRIFICE_LP, "Sacrifice LP", "no"),
    ];
    let form = Form::new(fields, DONE_OR_CANCEL, &character.hero.table(TACTICS).cloned().unwrap_or_default());
    let back = with(&character, session::show);
    let accept = move |tactics: Table| {
        let mut hero = character.hero.clone();
        hero.set(TACTICS.name, tactics);
        Ok(with(&Character::new(hero, &character.rules, character.enemies_defeated)?, sheet::saved))
    };
    FormScreen::new("Tactics: your usual play, on which the cursor starts", form, back, accept).into()
}

/// The fields of an enemy under the house `rules`. `enemy` is readied to fill them.
pub(super) fn enemy_fields(rules: &Table, enemy: &mut Table) -> Vec<FormField> {
    if let Some(lp) = enemy.get(LP).or(enemy.get(MAX_LP)) {
        enemy.set(LP.name, lp.clone());
    }
    let lp = Key { doc: "The life points that it has now. Alone, they are its maximum too", ..LP };
    let first_strike = rules.choice(FIRST_STRIKE).unwrap_or(FirstStrike::Roll);
    let mut fields = vec![FormField::needed(Key { doc: "What the book calls it", ..NAME }, "Name")];
    fields.extend(CHARACTERISTICS.map(|key| FormField::optional(key, capitalized(key.name), "0")));
    fields.extend([
        FormField::optional(lp, "Life Points", ""),
        FormField::optional(MAX_LP, "Max LP", ""),
        FormField::optional(SKILL, "Skill", "0"),
        FormField::optional(WEAPON, "Weapon bonus", "none"),
        FormField::optional(ARMOR, "Armor", "none"),
        FormField::optional(SHIELD, "Shield", "no"),
        FormField::optional(DEMONSPAWN, "Demonspawn", "no"),
        FormField::optional(FIRST_STRIKE, "First strike", first_strike.to_string()),
        FormField::optional(Key { doc: "How many of them to fight, one after another", ..COUNT }, "How many", "1"),
    ]);
    fields
}
