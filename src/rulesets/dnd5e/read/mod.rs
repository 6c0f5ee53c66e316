//! From a scenario's tables to the cast of a fight.

mod actions;
mod gear;

use std::sync::Arc;

use super::creature::{Cast, Creature, Regeneration, Volley};
use super::damage::{Cover, Defenses};
use super::hands::AVERAGE_SCORE;
use super::keys::*;
use super::routine::Repertoire;
use super::set::{Member, Set};
use super::terms::modifier;
use super::throw::Throws;
use super::{Ability, Feature, Targeting};
use crate::engine::Side;
use crate::input::{InputError, Key, Node, Origin, Table};
use crate::rulesets::{NAME, Parts, muster};
use crate::text::grouped;

pub(super) use actions::damage;
pub(super) use gear::wielder;

/// Sneak Attack's dice reach the limit of 1,000 at this level.
const MAX_SNEAK_LEVEL: u32 = 2000;

/// Without `throws`, every die is rolled by itself.
pub(super) fn cast(parts: Parts, mut throws: Option<Throws>) -> Result<Cast, InputError> {
    let mut creatures = Vec::new();
    for side in Side::BOTH {
        let tables = parts.side(side);
        let recruits = muster(side, tables)?;
        for alike in recruits.chunk_by(|a, b| a.table == b.table) {
            let (index, table) = (alike[0].table, &tables[alike[0].table]);
            let name = table.text(NAME).unwrap_or(&alike[0].name);
            let creature = creature(name, side, index, table, &mut throws)?;
            creatures.extend(alike.iter().map(|recruit| Creature { name: recruit.name.clone(), ..creature.clone() }));
        }
        if tables.iter().all(|table| table.whole(START_HP) == Some(0)) {
            let message = format!("the {side} side starts with nobody standing: `start_hp` is 0 for all of it");
            return Err(tables[0].error(START_HP, message).help("give someone a `start_hp` of 1 or more"));
        }
    }
    Ok(Cast::new(creatures))
}

pub(super) fn score(table: &Table, ability: Ability) -> u32 {
    table.whole(SCORES[ability as usize]).unwrap_or(AVERAGE_SCORE)
}

fn creature(
    name: &str,
    side: Side,
    index: usize,
    table: &Table,
    throws: &mut Option<Throws>,
) -> Result<Creature, InputError> {
    let features: Set<Feature> = set(table, FEATURES);
    let (weapon_attacks, off_hand) = gear::attacks(table)?;
    let actions: Arc<[_]> = actions::actions(table)?.into_iter().map(Arc::new).collect();
    let attack_action = attack_action(table, weapon_attacks)?;
    let routine = Repertoire { features, actions: &actions, attack_action, off_hand }.routine(throws);

    let lacks = |key: Key, example| {
        let help = match table.origin {
            Origin::Cell(_) => format!("give this row a number such as {example}, in a column headed `{}`", key.name),
            _ => format!("add a line such as `{} = {example}`, or start `from` a roster entry", key.name),
        };
        InputError::at(&table.origin, format!("{name} has no `{}`", key.name)).help(help)
    };
    let saves = table.table(SAVES);
    let save = |ability: Ability| {
        saves.and_then(|saves| saves.whole(SCORES[ability as usize])).unwrap_or_else(|| modifier(score(table, ability)))
    };
    let defenses = Defenses {
        resistances: cover(table, RESISTANCES),
        immunities: cover(table, IMMUNITIES),
        vulnerabilities: cover(table, VULNERABILITIES),
    };
    let regeneration = table.get(REGENERATION).map(regeneration).transpose()?;
    let changes_as_a_target = features.has_any([Feature::Rage, Feature::RecklessAttack, Feature::UndeadFortitude]);
    let default_targeting = if side == Side::Hero { Targeting::Weakest } else { Targeting::Random };
    let creature = Creature {
        name: name.to_owned(),
        side,
        table: index,
        ac: table.whole(AC).ok_or_else(|| lacks(AC, 15))?,
        hp: table.dice(HP).ok_or_else(|| lacks(HP, 20))?,
        start_hp: table.whole(START_HP),
        level: table.whole(LEVEL).unwrap_or(1),
        initiative: table.whole(INITIATIVE).unwrap_or_else(|| modifier(score(table, Ability::Dexterity))),
        saves: std::array::from_fn(|ability| save(<Ability as strum::VariantArray>::VARIANTS[ability])),
        features,
        defenses,
        condition_immunities: set(table, CONDITION_IMMUNITIES),
        targeting: table.choice(TARGET).unwrap_or(default_targeting),
        death_saves: table.flag(DEATH_SAVES).unwrap_or(side == Side::Hero),
        legendary_resistance: table.whole(LEGENDARY_RESISTANCE).unwrap_or(0),
        regeneration,
        flurry: None,
        is_plain_target: !changes_as_a_target && regeneration.is_none(),
        actions,
        routine: routine.into(),
        first_charge: 0,
    };
    check(&creature, table)?;
    Ok(creature)
}

fn check(creature: &Creature, table: &Table) -> Result<(), InputError> {
    let Creature { name, hp, start_hp, level, features, .. } = creature;
    if hp.fixed().is_some_and(|hp| hp < 1) {
        let help = "`hp` is the maximum; a creature that starts dying has `start_hp = 0`";
        return Err(table.error(HP, format!("`hp` must be greater than 0: it is {hp}")).help(help));
    }
    if let Some(start_hp) = start_hp.filter(|&start_hp| start_hp > Creature::max_hp(hp.highest())) {
        let message = format!("`start_hp` must be at most `hp`: {name} starts with {start_hp}, and `hp` is {hp}");
        return Err(table.error(START_HP, message).help("lower `start_hp`, or raise `hp`"));
    }
    if features.has(Feature::SneakAttack) && *level > MAX_SNEAK_LEVEL {
        let message =
            format!("at this `level`, Sneak Attack is over the limit of 1,000 dice: it is {}", grouped(*level));
        return Err(table.error(LEVEL, message));
    }
    Ok(())
}

/// The attacks with the main hand, and then a stat block's.
fn attack_action(table: &Table, weapon_attacks: Option<Volley>) -> Result<Vec<Volley>, InputError> {
    let volleys: Vec<_> = weapon_attacks.into_iter().chain(actions::stat_block_attacks(table)?).collect();
    let attacks: usize = volleys.iter().map(|volley| volley.count).sum();
    if attacks > MAX_ATTACKS as usize {
        let message = format!("`attack` is over the limit of {MAX_ATTACKS} attacks a turn: they add up to {attacks}");
        return Err(table.error(ATTACK, message));
    }
    Ok(volleys)
}

/// Names that stand for no `T`, such as conditions that are not played, are left out.
fn set<T: Member + std::str::FromStr>(table: &Table, key: Key) -> Set<T> {
    table.items(key).iter().filter_map(Node::choice).collect()
}

fn cover(table: &Table, key: Key) -> Cover {
    let nonmagical = table.items(key).iter().filter_map(|item| item.text()?.strip_prefix(NONMAGICAL)?.parse().ok());
    Cover { always: set(table, key), nonmagical: nonmagical.collect() }
}

fn regeneration(node: &Node) -> Result<Regeneration, InputError> {
    let hp = node.whole().or_else(|| node.table()?.whole(REGAINED));
    let hp = hp.ok_or_else(|| node.error("`regeneration` has no `hp`").help("write `regeneration = { hp = 10 }`"))?;
    Ok(Regeneration { hp, stopped_by: node.table().map(|table| set(table, STOPPED_BY)).unwrap_or_default() })
}
