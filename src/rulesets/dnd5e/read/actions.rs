//! A combatant's `[[attack]]` and `[[action]]` tables.

use strum::VariantNames;

use crate::dice::Expression;
use crate::input::{Choice, InputError, Key, Kind, MAX_HEALTH, MAX_STAT, Node, Table, Value};
use crate::rulesets::dnd5e::Ability;
use crate::rulesets::dnd5e::DamageType;
use crate::rulesets::dnd5e::creature::{Action, Attack, Deed, Effect, Hold, Limit, Save, Volley};
use crate::rulesets::dnd5e::damage::{MAX_PARTS, Part};
use crate::rulesets::dnd5e::keys::*;
use crate::text::grouped;

const DAMAGE_TYPE: Choice = Choice { what: "damage type", names: DamageType::VARIANTS, synonyms: &[] };

fn tables(table: &Table, key: Key) -> impl Iterator<Item = &Table> {
    table.items(key).iter().filter_map(Node::table)
}

pub(super) fn stat_block_attacks(creature: &Table) -> Result<Vec<Volley>, InputError> {
    let with_a_weapon = |table: &Table| {
        let mut volley = volley(table, "an attack")?;
        let (attack, finesse) = (&mut volley.attack, table.flag(FINESSE).unwrap_or(false));
        let uses_dexterity = super::score(creature, Ability::Dexterity) > super::score(creature, Ability::Strength);
        attack.is_deft = attack.ranged || finesse;
        attack.is_brawny = !(attack.ranged || (finesse && uses_dexterity));
        Ok(volley)
    };
    tables(creature, ATTACK).map(with_a_weapon).collect()
}

pub(super) fn actions(creature: &Table) -> Result<Vec<Action>, InputError> {
    if creature.items(ACTION).len() > MAX_ATTACKS as usize {
        return Err(creature.error(ACTION, format!("`action` is over the limit of {MAX_ATTACKS} actions")));
    }
    tables(creature, ACTION).map(action).collect()
}

fn action(table: &Table) -> Result<Action, InputError> {
    let limit = match (table.whole(USES), table.whole(RECHARGE)) {
        (None, None) => Limit::AtWill,
        (Some(uses), None) => Limit::Uses(uses),
        (None, Some(need)) => Limit::Recharge(need),
        (Some(_), Some(_)) => {
            return Err(table.error(RECHARGE, "an action has `uses` or `recharge`, not both").help("keep one of them"));
        }
    };
    let name = table.text(TITLE).unwrap_or("an action");
    let deed = if table.get(TO_HIT).is_some() {
        only(table, TO_HIT, &[DAMAGE, TIMES, RANGED, MAGICAL, EFFECT])?;
        Deed::Attacks(volley(table, name)?)
    } else if table.get(SAVE).is_some() {
        only(table, SAVE, &[DC, DAMAGE, TARGETS, HALF, CONDITION, ROUNDS, REPEAT_SAVE, MAGICAL])?;
        Deed::Force { effect: effect(table, false)?, targets: table.whole(TARGETS).unwrap_or(1) }
    } else if let Some(dice) = table.dice(HEAL) {
        only(table, HEAL, &[BELOW, MAGICAL])?;
        if dice.highest() < 1 {
            return Err(table.error(HEAL, format!("`heal` must be greater than 0: it is {dice}")));
        }
        check_bonus(HEAL, &dice).map_err(|message| table.error(HEAL, message))?;
        Deed::Heal { dice, below: table.decimal(BELOW).unwrap_or(0.0) }
    } else {
        return Err(InputError::at(&table.origin, "this action has none of `to_hit`, `save` and `heal`")
            .help("an action attacks (`to_hit`), forces a saving throw (`save` and `dc`) or heals (`heal`)"));
    };
    Ok(Action { name: name.to_owned(), cost: table.choice(COST).unwrap_or_default(), limit, deed })
}

/// Refuses a key that means nothing in the sort of action that `sort` makes.
fn only(action: &Table, sort: Key, own: &[Key]) -> Result<(), InputError> {
    let belongs = |name: &str| [TITLE, COST, USES, RECHARGE, sort].iter().chain(own).any(|key| key.name == name);
    let Some(stray) = action.entries.iter().find(|entry| !belongs(&entry.key)) else { return Ok(()) };
    let names: Vec<_> = own.iter().map(|key| format!("`{}`", key.name)).collect();
    let message = format!("`{}` means nothing in an action that has `{}`", stray.key, sort.name);
    Err(InputError::at(&stray.key_origin, message).help(format!("such an action may have {}", names.join(", "))))
}

fn required<T>(table: &Table, what: &str, key: Key, value: Option<T>) -> Result<T, InputError> {
    value.ok_or_else(|| table.error(key, format!("this {what} has no `{}`", key.name)).help(key.doc))
}

fn volley(table: &Table, unnamed: &str) -> Result<Volley, InputError> {
    let to_hit = required(table, "attack", TO_HIT, table.whole(TO_HIT))?;
    let magical = table.flag(MAGICAL).unwrap_or(false);
    let effect = table.table(EFFECT).map(|table| effect(table, magical)).transpose()?;
    let mut parts = damage(table)?.into_iter();
    // A web or a net does no damage, and has only its effect.
    let first = required(table, "attack", DAMAGE, parts.next().or(effect.as_ref().map(|_| Part::default())))?;
    let attack = Attack {
        more_damage: parts.collect(),
        effect,
        ranged: table.flag(RANGED).unwrap_or(false),
        magical,
        ..Attack::new(table.text(TITLE).unwrap_or(unnamed).to_owned(), to_hit, first)
    };
    Ok(Volley { attack, count: table.whole(TIMES).unwrap_or(1) })
}

/// It is `magical` unless it says otherwise.
fn effect(table: &Table, magical: bool) -> Result<Effect, InputError> {
    let save = Save {
        ability: required(table, "effect", SAVE, table.choice(SAVE))?,
        dc: required(table, "saving throw", DC, table.whole(DC))?,
        magical: table.flag(MAGICAL).unwrap_or(magical),
    };
    let (damage, condition) = (damage(table)?, table.choice(CONDITION));
    if damage.is_empty() && condition.is_none() {
        return Err(table
            .error(SAVE, "this `save` stands against nothing")
            .help("add `damage`, a `condition`, or both"));
    }
    let hold = Hold { save: table.flag(REPEAT_SAVE).unwrap_or(true).then_some(save), rounds: table.whole(ROUNDS) };
    Ok(Effect { save, damage, half: table.flag(HALF).unwrap_or(true), condition, hold })
}

pub(in crate::rulesets::dnd5e) fn damage(table: &Table) -> Result<Vec<Part>, InputError> {
    let mut parts = Vec::new();
    for node in table.items(DAMAGE) {
        for text in node.value.to_string().to_lowercase().split(" plus ") {
            parts.push(part(text, node)?);
        }
        if parts.len() > MAX_PARTS {
            return Err(table.error(DAMAGE, format!("`damage` is over the limit of {MAX_PARTS} parts")));
        }
    }
    Ok(parts)
}

/// Reads `2d8+4 bludgeoning`, and a stat block's `13 (2d8 + 4) bludgeoning damage`.
fn part(text: &str, node: &Node) -> Result<Part, InputError> {
    const HELP: &str =
        "write dice and a type, as in \"2d8+4 bludgeoning\", and several in a list: [\"1d10 piercing\", \"1d6 fire\"]";
    let text = text.trim_end_matches('.').trim_end_matches("damage").trim();
    let (dice, kind) = text.split_at(text.trim_end_matches(|c: char| c.is_alphabetic() || c.is_whitespace()).len());
    let after_average = dice.split_once('(').filter(|(average, _)| average.trim().bytes().all(|b| b.is_ascii_digit()));
    let dice = after_average.and_then(|(_, rest)| rest.strip_suffix(')')).unwrap_or(dice);
    // A lone "d" is the rest of some dice, and no type.
    let is_malformed =
        dice.is_empty() || kind.trim() == "d" || dice.contains(|c: char| c.is_alphabetic() && !"dx".contains(c));
    if is_malformed {
        return Err(node.error(format!("`damage` cannot be `{}`", node.value)).help(HELP));
    }
    let written = Node { value: Value::Text(dice.to_owned()), origin: node.origin.clone() };
    let dice = Kind::Dice(-MAX_HEALTH, MAX_HEALTH).normalize(DAMAGE.name, &written)?.dice().unwrap_or_default();
    check_bonus(DAMAGE, &dice).map_err(|message| node.error(message))?;
    let kind = Some(kind.trim()).filter(|kind| !kind.is_empty()).map(|kind| DAMAGE_TYPE.resolve(kind, &node.origin));
    Ok(Part::new(dice, kind.transpose()?.and_then(|kind| kind.parse().ok())))
}

/// A total may be as large as health, but what is added to dice is a bonus like any other.
fn check_bonus(key: Key, dice: &Expression) -> Result<(), String> {
    if dice.fixed().is_some() || dice.constant.abs() <= MAX_STAT {
        return Ok(());
    }
    let [limit, bonus] = [MAX_STAT, dice.constant].map(grouped);
    Err(format!("the bonus of `{}` is over the limit of {limit}: it is {bonus}", key.name))
}
