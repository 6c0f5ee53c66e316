//! Between fights: the character sheet, and what can be done with it.

use super::gear::{armor_words, weapon_words};
use super::{Character, forms};
use crate::companion::game::Playthrough;
use crate::companion::navigation::{AppContext, Navigation};
use crate::companion::screens::{Dialog, setup, sheet, with};
use crate::companion::widgets::{ALERT, MUTED, STRONG};
use crate::input::Key;
use crate::rulesets::demonspawn::keys::{CHARACTERISTICS, HEALING_STONE, LP, MAX_LP, ORB, POWER, PRESET, SKILL};
use crate::rulesets::demonspawn::{Orb, Preset};
use crate::text::{capitalized, pad};

const LABEL_WIDTH: usize = 13;

pub(super) fn show(character: Character, context: &mut AppContext) -> Navigation {
    let hero = &character.hero;
    let value = |key: Key| hero.get(key).map_or_else(|| "0".to_owned(), |node| node.value.to_string());
    let row = |label, text: String| format!("{}{text}", pad(label, LABEL_WIDTH));
    let [names, values] = [0, 1].map(|line| {
        let column = |key: Key| {
            let cells = [capitalized(key.name), value(key)];
            pad(&cells[line], cells[0].len().max(cells[1].len()))
        };
        CHARACTERISTICS.map(column).join("  ")
    });
    let life = match hero.get(MAX_LP) {
        Some(max_lp) => format!("{} of {}", hero.get(LP).unwrap_or(max_lp).value, max_lp.value),
        None => "to be rolled in the first fight".to_owned(),
    };

    let dialog = Dialog::new(character.name()).say_in(MUTED, names).say_in(STRONG, values).say("");
    let dialog = match character.can_fight() {
        false => dialog.say_in(ALERT, row("Life Points", format!("{life}: edit the sheet to fight again"))),
        true => dialog.say(row("Life Points", life)),
    };
    let dialog = dialog
        .say(row("Skill", value(SKILL)))
        .say(row("Victories", character.enemies_defeated.to_string()))
        .say(row("Equipment", format!("{}, {}", weapon_words(hero), armor_words(hero))))
        .say(row("Items", items(&character)))
        .say(row("Power", value(POWER)))
        .say(row("Rules", rules(&character)))
        .offer("Start a fight", "", with(&character, setup::open))
        .offer("Edit the sheet", "stats, equipment, items and power", with(&character, forms::edit))
        .preferred_if(!character.can_fight())
        .offer("Tactics", "your usual play, and whether LP may pay for spells", with(&character, forms::tactics));
    sheet::finish(dialog, &character, context)
}

fn items(character: &Character) -> String {
    let orb = character.hero.choice::<Orb>(ORB).filter(|&orb| orb != Orb::None);
    let charges = character.hero.whole::<u32>(HEALING_STONE).filter(|&charges| charges > 0);
    let items = [
        orb.map(|orb| format!("the Orb ({orb})")),
        charges.map(|charges| format!("Healing Stone ({charges} charges)")),
    ];
    let items: Vec<_> = items.into_iter().flatten().collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}

fn rules(character: &Character) -> String {
    let preset: Preset = character.rules.choice(PRESET).unwrap_or_default();
    match character.rules.entries.iter().filter(|rule| rule.key != PRESET.name).count() {
        0 => preset.to_string(),
        changes => format!("{preset}, with {}", crate::text::counted(changes as u64, "house rule")),
    }
}
