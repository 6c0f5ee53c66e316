//! What a character has chosen of its class's features, in place of the usual choices of that class.

use super::super::classes;
use super::super::keys::{CLASS, FEATURES, LEVEL};
use super::known;
use super::record::Made;
use crate::input::{InputError, Node, Table, fold};

/// The SRD's options that could change a fight. To choose any of a group gives up the class's usual ones of that group.
#[rustfmt::skip]
const GROUPS: [(&str, &[&str]); 5] = [
    ("ranger", &["Colossus Slayer", "Giant Killer", "Horde Breaker"]),
    ("ranger", &["Escape the Horde", "Multiattack Defense", "Steel Will"]),
    ("ranger", &["Evasion", "Stand Against the Tide", "Uncanny Dodge"]),
    ("sorcerer", &[
        "Careful Spell", "Distant Spell", "Empowered Spell", "Extended Spell", "Heightened Spell", "Quickened Spell", "Subtle Spell",
        "Twinned Spell",
    ]),
    ("warlock", &[
        "Agonizing Blast", "Armor of Shadows", "Devil's Sight", "Dreadful Word", "Fiendish Vigor", "Lifedrinker", "Minions of Chaos",
        "Mire the Mind", "Repelling Blast", "Sculptor of Flesh", "Sign of Ill Omen", "Thief of Five Fates", "Thirsting Blade",
    ]),
];

/// These only move a creature, or reach farther or longer.
const OF_NO_EFFECT: [&str; 4] = ["Escape the Horde", "Distant Spell", "Extended Spell", "Repelling Blast"];

/// Fighting styles that are not played.
#[rustfmt::skip]
pub(super) const OTHER_STYLES: [&str; 6] =
    ["Protection", "Interception", "Blind Fighting", "Superior Technique", "Thrown Weapon Fighting", "Unarmed Fighting"];

/// Whether `option` is `name`, with or without a heading, as in "Metamagic: Subtle Spell".
pub(super) fn is_named(option: &str, name: &str) -> bool {
    option.rsplit(':').next().is_some_and(|last| fold(last) == fold(name))
}

/// Sets the `features` of a character that has its `class` and `level`, if its `options` differ from the usual ones.
pub(super) fn lay_over(options: &[String], made: &mut Made) -> Result<(), InputError> {
    let own = |key: &'static str| (key, made.table.find(key).cloned().unwrap_or_else(|| "".into()));
    let bare = Table::of([own(CLASS.name), own(LEVEL.name)]);
    let is_chosen = |name: &&&str| options.iter().any(|option| is_named(option, name));
    let of_its_class = GROUPS.iter().filter(|(class, _)| bare.text(CLASS) == Some(class));
    let groups: Vec<_> =
        of_its_class.map(|(_, group)| *group).filter(|it| it.iter().any(|it| is_chosen(&it))).collect();
    if groups.is_empty() {
        return Ok(());
    }
    let mut features: Vec<_> = classes::filled_in(&bare)?.items(FEATURES).iter().map(Node::words).collect();
    for group in groups {
        features.retain(|feature| group.iter().all(|name| known::feature(name).as_ref() != Some(feature)));
        for name in group.iter().filter(is_chosen).filter(|name| !OF_NO_EFFECT.contains(name)) {
            match known::feature(name) {
                Some(feature) => features.push(feature),
                None => made.leave_out(*name),
            }
        }
    }
    made.table.set(FEATURES.name, features.into_iter().collect::<Node>());
    Ok(())
}
