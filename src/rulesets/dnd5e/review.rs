//! What can be said of a fight before it is played: its oddities and its numbers.

use super::creature::SNEAK_DIE;
use super::creature::{Attack, Cast, Creature, Deed};
use super::damage::{Part, dice_rolled};
use super::keys::*;
use super::read::{damage, score, wielder};
use super::weapon::Property;
use super::{Ability, Feature, Hand};
use crate::engine::Side;
use crate::input::{Entry, Key, Node, Table};
use crate::rulesets::{Amount, COUNT, NAME, Parts, Stat};

/// False only if it is sure that `attacker` never takes a hit point from `foe`.
fn can_hurt(attacker: &Creature, foe: &Creature) -> bool {
    let gets_through = |part: &Part, extra: i64, magical| {
        foe.defenses.against(part.kind, magical).leaves(part.amount(part.best_roll() + extra)) > 0
    };
    let hurts = |attack: &Attack| {
        let has = |feature| i64::from(attacker.features.has(feature));
        let sneak = i64::from(dice_rolled(attacker.sneak_dice(), true) * SNEAK_DIE);
        let extra = has(Feature::Rage) * attacker.rage_damage() + has(Feature::SneakAttack) * sneak;
        gets_through(&attack.damage, extra, attack.magical)
            || attack.more_damage.iter().any(|part| gets_through(part, 0, attack.magical))
    };
    attacker.attacks().any(hurts)
        || attacker.effects().any(|effect| effect.damage.iter().any(|part| gets_through(part, 0, effect.save.magical)))
}

fn is_harmless(cast: &Cast, side: Side) -> bool {
    cast.kinds(side).all(|attacker| cast.kinds(side.opponent()).all(|foe| !can_hurt(attacker, foe)))
}

/// Whether nobody can be hurt, and nothing that is counted is left to the dice.
pub(super) fn is_foregone(cast: &Cast) -> bool {
    let anyone = |test: fn(&Creature) -> bool| cast.creatures.iter().any(test);
    let is_healing_rolled = anyone(|creature| creature.start_hp.is_some_and(|hp| creature.hp.highest() > hp.into()))
        && anyone(|creature| {
            creature.features.has(Feature::SecondWind)
                || creature.actions.iter().any(|action| matches!(action.deed, Deed::Heal { .. }))
        });
    let off_hand_varies = cast.kinds(Side::Hero).any(|hero| {
        hero.attacks().any(|attack| attack.hand == Hand::Off) && !(hero.actions.is_empty() && cast.lasting.is_empty())
    });
    Side::BOTH.iter().all(|&side| is_harmless(cast, side))
        && !anyone(|creature| creature.hp.fixed().is_none() || (creature.start_hp == Some(0) && creature.death_saves))
        && !is_healing_rolled
        && !off_hand_varies
}

pub(super) fn warnings(cast: &Cast, parts: Parts) -> Vec<String> {
    let mut warnings = Vec::new();
    match Side::BOTH.map(|side| is_harmless(cast, side)) {
        [true, true] => {
            warnings.push(format!("neither side can be hurt: every fight is a draw, after round {}", parts.max_rounds))
        }
        [true, false] => warnings.push("the heroes cannot hurt any enemy, and so never win".to_owned()),
        [false, true] => warnings.push("the enemies cannot hurt any hero, and so never win".to_owned()),
        [false, false] => {}
    }
    for side in Side::BOTH {
        for creature in cast.kinds(side) {
            let table = &parts.side(side)[creature.table];
            let name = table.text(NAME).unwrap_or(&creature.name);
            let oddities = oddities(creature, table).into_iter().chain(untyped_damage(creature, cast));
            for warning in oddities.map(|oddity| format!("{name} {oddity}")) {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
    }
    warnings
}

/// Follows the creature's name.
fn untyped_damage(creature: &Creature, cast: &Cast) -> Option<String> {
    let of_attacks = creature.attacks().flat_map(|attack| [&attack.damage].into_iter().chain(&attack.more_damage));
    of_attacks.chain(creature.effects().flat_map(|effect| &effect.damage)).find(|part| part.kind.is_none())?;
    let minds_types = |foe: &&Creature| foe.features.has(Feature::Rage) || !foe.defenses.is_empty();
    let foe = cast.kinds(creature.side.opponent()).find(minds_types)?;
    Some(format!("deals damage with no type, which no resistance or Rage of {} lessens", foe.name))
}

/// Each follows the creature's name.
fn oddities(creature: &Creature, table: &Table) -> Vec<String> {
    let mut oddities = Vec::new();
    let left_out: Vec<_> = table.items(NOT_PLAYED).iter().filter_map(Node::text).collect();
    if !left_out.is_empty() {
        oddities.push(format!("is played without: {}", left_out.join(", ")));
    }
    if creature.attacks().next().is_none() && creature.actions.is_empty() {
        oddities.push("has no weapon, attack or action, and does nothing".to_owned());
    }
    let weapon = wielder(table).ok().and_then(|wielder| wielder.main_hand.weapon());
    let (has_stat_block, attacks) = (!table.items(ATTACK).is_empty(), table.whole(ATTACKS).unwrap_or(1));
    let oddity = match weapon {
        Some(_) if has_stat_block => "has both a `main_hand` and `attack` entries, and makes all of them on each turn",
        Some(weapon) if attacks > 1 && weapon.is(Property::Loading) => {
            "must load its weapon, and shoots once an action"
        }
        None if attacks > 1 && has_stat_block => {
            "has no `main_hand`, so `attacks` does nothing: to repeat an `attack`, give it a `count`"
        }
        _ => return oddities,
    };
    oddities.push(oddity.to_owned());
    oddities
}

pub(super) fn stats(cast: &Cast, parts: Parts) -> Vec<Stat> {
    let mut stats = Vec::new();
    for side in Side::BOTH {
        let faces =
            |ability| cast.kinds(side.opponent()).flat_map(Creature::effects).any(|it| it.save.ability == ability);
        for creature in cast.kinds(side) {
            let table = &parts.side(side)[creature.table];
            stats.push(Stat::new(side, creature.table, HP.name, creature.hp.clone()));
            let own = own_stats(creature, table, faces).into_iter();
            stats.extend(own.filter_map(|(key, value)| Some(Stat::new(side, creature.table, key.name, value?))));
            stats.extend(inner_stats(table).map(|(path, value)| Stat::new(side, creature.table, path, value)));
        }
    }
    stats
}

/// The numbers that can matter in this fight. `faces` tells whether a foe forces saves of an ability.
fn own_stats(creature: &Creature, table: &Table, faces: impl Fn(Ability) -> bool) -> Vec<(Key, Option<i64>)> {
    let is_armed = wielder(table).is_ok_and(|wielder| wielder.main_hand.weapon().is_some());
    let has_levels = is_armed || creature.features.has_any([Feature::SecondWind, Feature::Rage, Feature::SneakAttack]);
    let matters = |ability| match ability {
        Ability::Dexterity => true,
        Ability::Strength if is_armed => true,
        Ability::Constitution if creature.features.has(Feature::UndeadFortitude) => true,
        _ => faces(ability),
    };
    let abilities = <Ability as strum::VariantArray>::VARIANTS.iter();
    let scores = abilities.map(|&it| (SCORES[it as usize], matters(it).then(|| score(table, it).into())));
    let others = [
        (AC, Some(creature.ac)),
        (COUNT, table.whole(COUNT)),
        (START_HP, table.whole(START_HP)),
        (LEVEL, has_levels.then_some(creature.level.into())),
        (ATTACKS, is_armed.then(|| table.whole(ATTACKS).unwrap_or(1))),
        (INITIATIVE, Some(creature.initiative)),
        (LEGENDARY_RESISTANCE, table.whole(LEGENDARY_RESISTANCE)),
        (REGENERATION, table.whole(REGENERATION)),
    ];
    others.into_iter().chain(scores).collect()
}

/// The numbers and dice that are written in the tables within `creature`, by their paths.
fn inner_stats(creature: &Table) -> impl Iterator<Item = (String, Amount)> {
    let single = [MAIN_HAND, OFF_HAND, SAVES, REGENERATION].into_iter();
    let single = single.filter_map(|key| Some((key.name.to_owned(), creature.table(key)?)));
    let listed = [ATTACK, ACTION].into_iter().flat_map(|key| {
        let items = (1..).zip(creature.items(key));
        items.filter_map(move |(number, item)| Some((format!("{}.{number}", key.name), item.table()?)))
    });
    let with_effects = listed.flat_map(|(path, table)| {
        let effect = table.table(EFFECT).map(|effect| (format!("{path}.{}", EFFECT.name), effect));
        [(path, table)].into_iter().chain(effect)
    });
    single.chain(with_effects).flat_map(|(path, table)| {
        table.entries.iter().filter_map(move |entry| Some((format!("{path}.{}", entry.key), amount(table, entry)?)))
    })
}

fn amount(table: &Table, entry: &Entry) -> Option<Amount> {
    match entry.key.as_str() {
        key if key == DAMAGE.name => damage_amount(table),
        key if key == HEAL.name => entry.node.dice().map(Amount::from),
        _ => entry.node.whole().map(Amount::Whole),
    }
}

/// The first part takes the change, and the others follow it as a stat block writes them.
fn damage_amount(table: &Table) -> Option<Amount> {
    let parts = damage(table).ok()?;
    let (first, others) = parts.split_first()?;
    let kind = |part: &Part| part.kind.map(|kind| format!(" {kind}")).unwrap_or_default();
    let others: String = others.iter().map(|part| format!(" plus {}{}", part.dice, kind(part))).collect();
    Some(Amount::Dice(first.dice.clone(), kind(first) + &others))
}
