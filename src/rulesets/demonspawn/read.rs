//! From a scenario's tables to an adventure.

use std::num::NonZeroU32;

use super::adventure::{Inventory, PlannedSpell, Tactics};
use super::keys::*;
use super::{Adventure, Armor, Fighter, HouseRules, Orb, Preset, Weapon};
use crate::engine::Side;
use crate::input::{InputError, Key, Node, Table};
use crate::rulesets::{Parts, muster};

pub(super) fn adventure(parts: Parts) -> Result<Adventure, InputError> {
    let rules = house_rules(parts.rules);
    let [hero] = parts.heroes else {
        let message = format!("a Demonspawn scenario has one hero, and this has {}", parts.heroes.len());
        return Err(InputError::at(&parts.heroes[1].origin, message));
    };
    let fighters = |side| {
        let recruits = muster(side, parts.side(side))?.into_iter();
        recruits
            .map(|recruit| fighter(recruit.name, &parts.side(side)[recruit.table], side, &rules))
            .collect::<Result<Vec<_>, _>>()
    };
    let no_tactics = Table::default();
    let tactics = tactics(hero.table(TACTICS).unwrap_or(&no_tactics))?;
    Ok(Adventure::new(rules, fighters(Side::Hero)?.remove(0), inventory(hero)?, tactics, fighters(Side::Enemy)?))
}

pub(crate) fn house_rules(table: &Table) -> HouseRules {
    let preset = table.choice::<Preset>(PRESET).unwrap_or_default().rules();
    let number = |key, default| table.whole(key).unwrap_or(default);
    let divisor = |key, default| table.whole(key).and_then(NonZeroU32::new).unwrap_or(default);
    let flag = |key, default| table.flag(key).unwrap_or(default);
    HouseRules {
        hit_base: number(HIT_BASE, preset.hit_base),
        hit_floor: table.get(HIT_FLOOR).map_or(preset.hit_floor, Node::whole),
        skill_step: divisor(SKILL_STEP, preset.skill_step),
        luck_threshold: number(LUCK_THRESHOLD, preset.luck_threshold),
        damage_from: table.choice(DAMAGE_FROM).unwrap_or(preset.damage_from),
        damage_per_pip: number(DAMAGE_PER_PIP, preset.damage_per_pip),
        strength_step: divisor(STRENGTH_STEP, preset.strength_step),
        strength_bonus: number(STRENGTH_BONUS, preset.strength_bonus),
        endurance_divisor: divisor(ENDURANCE_DIVISOR, preset.endurance_divisor),
        rest_rounds: number(REST_ROUNDS, preset.rest_rounds),
        enemy_rests: flag(ENEMY_RESTS, preset.enemy_rests),
        initiative_tie: table.choice(INITIATIVE_TIE).unwrap_or(preset.initiative_tie),
        death_saves: number(DEATH_SAVES, preset.death_saves),
        death_save_multiplier: number(DEATH_SAVE_MULTIPLIER, preset.death_save_multiplier),
        death_save_strict: flag(DEATH_SAVE_STRICT, preset.death_save_strict),
        death_save_restores_enemy: flag(DEATH_SAVE_RESTORES_ENEMY, preset.death_save_restores_enemy),
        skill_adds_lp: flag(SKILL_ADDS_LP, preset.skill_adds_lp),
        stone_per_pip: number(STONE_PER_PIP, preset.stone_per_pip),
        first_strike: table.choice(FIRST_STRIKE).unwrap_or(preset.first_strike),
    }
}

/// The names of those of `keys` that `table` lacks.
pub(super) fn missing(table: &Table, keys: &[Key]) -> Vec<&'static str> {
    keys.iter().filter(|&&key| table.get(key).is_none()).map(|key| key.name).collect()
}

fn fighter(name: String, table: &Table, side: Side, rules: &HouseRules) -> Result<Fighter, InputError> {
    if side == Side::Hero
        && let Some(stat) = missing(table, &[STRENGTH, SPEED, STAMINA, COURAGE, LUCK]).first()
    {
        let help = "in `demonspawn`, the default ruleset, a hero needs `strength`, `speed`, `stamina`, `courage` and \
                    `luck`; for another game, pass --ruleset";
        return Err(InputError::at(&table.origin, format!("{name} has no `{stat}`")).help(help));
    }
    let lp = table.whole(LP);
    let can_sum_stats = missing(table, &CHARACTERISTICS).is_empty();
    let max_lp = match (table.whole(MAX_LP), lp) {
        (Some(max_lp), _) => Some(max_lp),
        (None, Some(lp)) if side == Side::Enemy || !can_sum_stats => Some(lp),
        (None, _) if can_sum_stats => None,
        (None, _) => {
            let help = "give `max_lp` or `lp`, or all seven stats, whose sum is the default";
            return Err(InputError::at(&table.origin, format!("{name} has no life points")).help(help));
        }
    };
    let fighter = Fighter {
        name,
        stats: CHARACTERISTICS.map(|key| table.dice(key).unwrap_or_default()),
        skill: table.whole(SKILL).unwrap_or(0),
        max_lp,
        lp,
        weapon: table.whole(WEAPON).or(table.choice(WEAPON).map(Weapon::bonus)).unwrap_or(0),
        armor: table.whole(ARMOR).or(table.choice(ARMOR).map(Armor::protection)).unwrap_or(0),
        shield: table.flag(SHIELD).unwrap_or(false),
        is_demonspawn: table.flag(DEMONSPAWN).unwrap_or(false),
        first_strike: table.choice(FIRST_STRIKE).unwrap_or(rules.first_strike),
    };

    let weakest = fighter.profile(fighter.weakest(), side, rules);
    let (name, is) = (&fighter.name, if fighter.is_rolled() && max_lp.is_none() { "can be" } else { "is" });
    if weakest.max_lp == 0 {
        return Err(
            table.error(MAX_LP, format!("`max_lp` must be greater than 0, and the sum of {name}'s stats {is} 0"))
        );
    }
    if weakest.start_lp > weakest.max_lp {
        let message = format!(
            "`lp` must be at most `max_lp`: {name} has {}, and `max_lp` {is} {}",
            weakest.start_lp, weakest.max_lp
        );
        return Err(table.error(LP, message).help("lower `lp`, or raise `max_lp`"));
    }
    Ok(fighter)
}

fn inventory(hero: &Table) -> Result<Inventory, InputError> {
    let orb = hero.choice(ORB).unwrap_or_default();
    if orb == Orb::Held && hero.flag(SHIELD) == Some(true) {
        return Err(hero
            .error(ORB, "the `orb` cannot be held together with a `shield`")
            .help("use orb = \"carried\", or shield = false"));
    }
    Ok(Inventory {
        doombringer: hero.choice(WEAPON) == Some(Weapon::Doombringer),
        orb,
        stone_charges: hero.whole(HEALING_STONE).unwrap_or(0),
        power: hero.whole(POWER).unwrap_or(0),
    })
}

fn tactics(table: &Table) -> Result<Tactics, InputError> {
    let planned = |node: &Node| {
        let spell = node.choice().or_else(|| node.table()?.choice(SPELL));
        let spell = spell.ok_or_else(|| node.error("this entry of `spells` has no `spell`"))?;
        Ok(PlannedSpell { spell, below: node.table().and_then(|table| table.whole(BELOW)) })
    };
    Ok(Tactics {
        flee_below: table.whole(FLEE_BELOW).unwrap_or(0),
        heal_below: table.whole(HEAL_BELOW),
        throw_orb: table.flag(THROW_ORB).unwrap_or(true),
        sacrifice_lp: table.flag(SACRIFICE_LP).unwrap_or(false),
        spells: table.items(SPELLS).iter().map(planned).collect::<Result<_, InputError>>()?,
    })
}
