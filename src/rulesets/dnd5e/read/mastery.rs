//! What a weapon's mastery property adds to its attack, and to its wielder.

use std::sync::LazyLock;

use strum::VariantArray;

use super::reader::score;
use crate::input::{Node, Source, Table, Value, parse_toml};
use crate::rulesets::Catalog;
use crate::rulesets::dnd5e::hands::{Hand, Wielder};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::{BASE_DC, Edition, modifier, proficiency};
use crate::rulesets::dnd5e::weapon::{Mastery, Weapon};

static MASTERIES: LazyLock<Table> = LazyLock::new(|| {
    parse_toml(&Source::new("masteries.toml", include_str!("../data/masteries.toml"))).expect("the built-in data reads")
});

/// That of the weapon in `hand`, if the combatant of `table` uses it.
pub(super) fn in_use(table: &Table, wielder: &Wielder, hand: Hand) -> Option<Mastery> {
    let weapon = wielder.held(hand).weapon().filter(|_| wielder.edition == Edition::Of2024)?;
    table.items(MASTERY_WEAPONS).iter().any(|known| known.choice::<Weapon>() == Some(weapon)).then(|| weapon.mastery())
}

pub(crate) fn catalog() -> Catalog {
    let row =
        |&mastery: &Mastery| vec![mastery.to_string(), entry(mastery).text(READING).unwrap_or_default().to_owned()];
    Catalog { title: "masteries", header: &["Name", "Reading"], rows: Mastery::VARIANTS.iter().map(row).collect() }
}

fn entry(mastery: Mastery) -> &'static Table {
    MASTERIES.find(&mastery.to_string()).and_then(Node::table).expect("every mastery has an entry")
}

/// The entry of the mastery in use in `hand`, with the figures of the attack filled in.
pub(super) fn filled(name: &str, table: &Table, wielder: &Wielder, hand: Hand) -> Option<Table> {
    let (mastery, attack) = (in_use(table, wielder, hand)?, wielder.plan(hand).ok()?);
    let ability = modifier(attack.ability.map_or(0, |ability| score(table, ability)));
    let mut dice = attack.damage[0].dice.clone();
    dice.constant -= ability.max(0);
    let figures = [
        ("MODIFIER", ability.max(0).to_string()),
        ("DC", (BASE_DC + ability + proficiency(wielder.level)).to_string()),
        ("TO_HIT", attack.to_hit.to_string()),
        ("DICE", dice.to_string()),
        ("TYPE", attack.kind().map(|kind| kind.to_string()).unwrap_or_default()),
        ("MAGICAL", wielder.held(hand).magic().is_some().to_string()),
        // Braces would be taken for a formula.
        ("WIELDER", name.replace(['{', '}'], "")),
    ];
    let mut entry = entry(mastery).clone();
    fill(&mut entry, &figures);
    entry.set(TITLE.name, Value::Text(mastery.to_string()));
    Some(entry)
}

fn fill(table: &mut Table, figures: &[(&str, String)]) {
    for entry in &mut table.entries {
        match &mut entry.node.value {
            Value::Table(within) => fill(within, figures),
            Value::Text(text) => figures.iter().for_each(|(word, figure)| *text = text.replace(word, figure)),
            _ => {}
        }
    }
}
