//! What can be said of an adventure before it is played: its rules, its oddities and its numbers.

use super::keys::*;
use super::read::missing;
use super::{Adventure, Fighter, Preset};
use crate::engine::Side::{Enemy, Hero};
use crate::input::Table;
use crate::rulesets::{COUNT, NAME, Parts, Stat};
use crate::text::list_or;

pub(super) fn rules_in_words(table: &Table) -> String {
    let preset: Preset = table.choice(PRESET).unwrap_or_default();
    let changed = table.entries.iter().filter(|entry| entry.key != PRESET.name);
    let changes: Vec<_> = changed.map(|entry| format!("{} = {}", entry.key, entry.node.value)).collect();
    match changes[..] {
        [] => format!("Demonspawn, {preset}"),
        _ => format!("Demonspawn, {preset}, with {}", changes.join(", ")),
    }
}

/// Each `[[enemy]]` table, with the position of the first enemy that it makes.
fn enemy_tables<'a>(parts: Parts<'a>) -> impl Iterator<Item = (&'a Table, usize)> {
    parts.enemies.iter().scan(0, |next, table| {
        let first = *next;
        *next += table.whole(COUNT).unwrap_or(1);
        Some((table, first))
    })
}

/// Whether `lp` stands in for a maximum that the stats given already add up to more than, and the hero can heal.
fn heals_to_too_little(Adventure { hero, rules, inventory, .. }: &Adventure, table: &Table) -> bool {
    let can_heal = rules.death_saves > 0 || inventory.stone_charges > 0 || inventory.doombringer;
    can_heal && table.get(MAX_LP).is_none() && hero.max_lp.is_some_and(|max_lp| max_lp < hero.weakest().iter().sum())
}

pub(super) fn warnings(adventure: &Adventure, parts: Parts) -> Vec<String> {
    let mut warnings = Vec::new();
    let (hero, divisor) = (&adventure.hero, adventure.rules.endurance_divisor);
    let never_attacks = |fighter: &Fighter, name: &str, side| {
        let rests = |stats| fighter.profile(stats, side, &adventure.rules).must_rest(0);
        match (rests(fighter.strongest()), rests(fighter.weakest())) {
            (true, _) => {
                Some(format!("{name} has stamina below {divisor}, and so rests in every round and never attacks"))
            }
            (_, true) => Some(format!(
                "{name} can roll stamina below {divisor}, and then rests in every round and never attacks"
            )),
            _ => None,
        }
    };
    warnings.extend(never_attacks(hero, &hero.name, Hero));
    if heals_to_too_little(adventure, &parts.heroes[0]) {
        warnings.push(format!(
            "{} heals no higher than `lp`, even by a death save: if wounded, give `max_lp` or all seven stats",
            hero.name
        ));
    }

    for (table, first) in enemy_tables(parts) {
        let name = table.text(NAME).unwrap_or(&adventure.enemies[first].name);
        let lacking = missing(table, &[STRENGTH, SPEED, COURAGE, LUCK]);
        if !lacking.is_empty() {
            warnings.push(format!("{name} has no {}: taken as 0", list_or(lacking)));
        }
        warnings.extend(never_attacks(&adventure.enemies[first], name, Enemy));
        match (adventure.can_hurt(first, Hero), adventure.can_hurt(first, Enemy)) {
            (false, false) if first == 0 && adventure.is_stalemate() => {
                warnings.push(format!(
                    "neither side can be hurt: {} and {name} draw every fight, after round {}",
                    hero.name, parts.max_rounds
                ));
            }
            (false, false) => {
                warnings.push(format!("neither {} nor {name} can hurt the other with a weapon", hero.name))
            }
            (false, true) if !adventure.bouts[first][Hero].must_rest(0) => {
                warnings.push(format!("{} cannot hurt {name} with a weapon", hero.name));
            }
            _ => {}
        }
    }

    let (tactics, power) = (&adventure.tactics, adventure.inventory.power);
    let unaffordable = tactics.spells.iter().filter(|planned| !tactics.sacrifice_lp && planned.spell.cost() > power);
    warnings.extend(unaffordable.map(|planned| {
        format!("{} has {power} power, and can never pay the {} for {}", hero.name, planned.spell.cost(), planned.spell)
    }));
    warnings.dedup();
    warnings
}

pub(super) fn stats(adventure: &Adventure, parts: Parts) -> Vec<Stat> {
    let enemies =
        enemy_tables(parts).enumerate().map(|(index, (table, first))| (Enemy, index, table, &adventure.enemies[first]));
    let mut stats = Vec::new();
    for (side, index, table, fighter) in [(Hero, 0, &parts.heroes[0], &adventure.hero)].into_iter().chain(enemies) {
        let max_lp = match (fighter.max_lp, table.get(MAX_LP)) {
            // `lp` alone set both, and moves both.
            (Some(_), None) => None,
            (None, _) if fighter.is_rolled() => None,
            _ => Some(fighter.profile(fighter.strongest(), side, &adventure.rules).max_lp),
        };
        // As a number, Doombringer would lose its curse.
        let weapon = (side == Enemy || !adventure.inventory.doombringer).then_some(fighter.weapon);
        let as_written = |key| (key, table.whole(key));
        let rollable = CHARACTERISTICS.into_iter();
        stats.extend(rollable.filter_map(|key| Some(Stat::new(side, index, key.name, table.dice(key)?))));
        let wholes = [
            (SKILL, Some(fighter.skill)),
            (MAX_LP, max_lp),
            (LP, fighter.lp),
            (WEAPON, weapon),
            (ARMOR, Some(fighter.armor)),
        ];
        let wholes = wholes.into_iter().chain([HEALING_STONE, POWER, COUNT].map(as_written));
        stats.extend(wholes.filter_map(|(key, value)| Some(Stat::new(side, index, key.name, value?))));
    }
    stats
}
