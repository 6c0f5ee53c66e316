//! A line of the log for each event.

use super::phrases::{damage, duration, in_force, joined, name, state, sum, sums, test, with_slot};
use crate::engine::Log;
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::d20::D20;
use crate::rulesets::dnd5e::effects::{Action, ActionId, Amendment, Move};
use crate::rulesets::dnd5e::event::{AttackMade, Event, Happening, Seen};
use crate::rulesets::dnd5e::terms::{Cost, Tag, Who};
use crate::rulesets::dnd5e::vitals::{DEATH_SAVE_DC, Mark, Vitals};

/// The options that the log shows of a decision.
const WEIGHED: usize = 3;

pub(crate) fn tell(cast: &Cast, event: &Event, log: &mut Log) {
    use Happening::*;
    let side = cast.side_of(event.who.index);
    let (kind, side) = match event.what {
        HitPoints { .. } => ("hit_points", None),
        Encounter(_) => ("encounter", None),
        ShortRest | HitDie { .. } => ("rest", None),
        Initiative(_) | Order(_) => ("initiative", None),
        Recharge { .. } => ("recharge", Some(side)),
        DeathSave { .. } | Worsened => ("death_save", Some(side)),
        Survived | Stabilized | Amended { .. } | LostDecoy => ("feature", Some(side)),
        Weighed(_) => ("judgment", Some(side)),
        Used(_) | Rolled(_) | HpPool(_) => ("action", Some(side)),
        Healed { .. } | TempHp => ("healing", Some(side)),
        Attack(_) => ("attack", Some(side)),
        Refused(_) => ("refusal", Some(side)),
        Damage(_) | MaxHp => ("damage", Some(side.opponent())),
        Fell { .. } => ("fall", None),
        Save { .. } | Check { .. } => ("save", Some(side)),
        StoodUp | LostTurn | Gained(_) | Immune(_) | Lost(_) => ("condition", Some(side)),
        Appeared | Vanished => ("summons", Some(side)),
    };
    log.say(kind, side, words(cast, event));
}

fn words(cast: &Cast, Event { who, what }: &Event) -> String {
    let (creature, Vitals { hp, max_hp, .. }) = (&cast[who.status.creature], who.status.vitals);
    let (name, hp) = (name(cast, who), if who.status.form_hp > 0 { who.status.form_hp } else { hp });
    let verdict = |passed| if passed { "passed" } else { "failed" };
    match *what {
        Happening::HitPoints { rolled } => format!("{name} rolls {} = {rolled}, and has {max_hp} HP", creature.hp),
        Happening::Encounter(at) => format!("Encounter {}: {}", at + 1, cast.enemies_of(at.into())),
        Happening::ShortRest => "The party takes a short rest".to_owned(),
        Happening::HitDie { sides, healed } => {
            format!("{name} spends a Hit Die (d{sides}), regains {healed} HP, and has {}", who.status.vitals.hp)
        }
        Happening::Initiative(roll) => {
            format!("{name} ({hp} HP) rolls initiative: {}", test(roll, creature.initiative.bonus))
        }
        Happening::Order(ref order) => {
            format!("Order: {}", joined(order.iter().map(|&who| cast.members[who as usize].name.clone()), ", "))
        }
        Happening::Recharge { ref pool, face, need } => {
            format!(
                "{name} rolls {face} to recharge {pool} (needs {need}+): {}",
                if face >= need { "ready" } else { "not yet" }
            )
        }
        Happening::DeathSave { natural, successes, failures } => {
            let result = death_save(natural, successes, failures, who.status.vitals);
            format!("{name} rolls a death save: {natural} (needs {DEATH_SAVE_DC}+): {result}")
        }
        Happening::StoodUp => format!("{name} stands up"),
        Happening::LostTurn => format!("{} cannot act", in_force(cast, who)),
        Happening::Weighed(ref options) => {
            let each = options.iter().take(WEIGHED).map(|&(id, worth)| format!("{} {worth:.0}", with_slot(&cast[id])));
            let is_outdone = options.iter().any(|(_, worth)| worth.round() > options[0].1.round());
            let why = if is_outdone { "; it takes the first, by its rank in a typical fight like this" } else { "" };
            format!("{name} weighs, in hit points: {}{why}", joined(each, ", "))
        }
        Happening::Used(id) if befalls(cast, id) => format!("{} acts on {name}", cast[id].name),
        Happening::Used(id) => used(&name, &cast[id]),
        Happening::Refused(reason) => format!("{name} makes no off-hand attack: {reason}"),
        Happening::Attack(ref made) => attack(cast, who, made),
        Happening::Amended { by, rolled, worked } => amended(&name, &cast[by], rolled, worked),
        Happening::LostDecoy => format!("An image of {name} vanishes"),
        Happening::Rolled(ref amounts) => format!("{name} rolls damage: {}", sums(amounts)),
        Happening::HpPool(rolled) => format!("{name} rolls {rolled} for the hit points that it affects"),
        Happening::Damage(ref taken) => format!("Damage: {}. {name} has {} HP left", damage(taken), taken.hp_left),
        Happening::Healed { ref amount, healed, woke } => {
            let (roll, wakes) = (sum(std::slice::from_ref(amount), None, None), if woke { ", wakes" } else { "" });
            format!("Healing: {roll}. {name} regains {healed}{wakes} and has {hp} HP")
        }
        Happening::TempHp => format!("{name} has {} temporary HP", who.status.temp_hp),
        Happening::MaxHp => format!("The maximum of {name} falls to {max_hp} HP"),
        Happening::Stabilized => format!("{name} is stable"),
        Happening::Survived => format!("{name} stays up with 1 HP"),
        Happening::Fell { left_over } => {
            match (who.status.vitals.is_dead(), left_over >= max_hp.into() && creature.death_saves) {
                (false, _) => format!("{name} falls unconscious"),
                (true, false) => format!("{name} dies"),
                (true, true) => {
                    format!("{name} dies outright: {left_over} damage is left over, against a maximum of {max_hp} HP")
                }
            }
        }
        Happening::Worsened if who.status.vitals.is_dead() => format!("{name} dies"),
        Happening::Worsened => format!("{name} is hurt while down ({} failed)", who.status.vitals.failures),
        Happening::Save { save, roll, bonus, passed } => {
            let purpose = if save.tags.contains(Tag::Concentration) { " to concentrate" } else { "" };
            let result = roll.map_or("failed, with no roll".to_owned(), |roll| {
                format!("{}: {}", test(roll, bonus), verdict(passed))
            });
            format!("{} makes a DC {} {} save{purpose}: {result}", in_force(cast, who), save.dc, save.ability)
        }
        Happening::Check { purpose, dc, roll, bonus, passed } => {
            format!("{name} makes a DC {dc} check to {purpose}: {}: {}", test(roll, bonus), verdict(passed))
        }
        Happening::Gained(id) => format!("{name} is {}{}", state(&cast[id]), duration(&cast[id])),
        Happening::Immune(id) => format!("{name} cannot be {}", state(&cast[id])),
        Happening::Lost(id) => format!("{name} is no longer {}", state(&cast[id])),
        Happening::Appeared => format!("{name} appears, with {hp} HP"),
        Happening::Vanished => format!("{name} vanishes"),
    }
}

/// Whether it is what a lasting does to its holder, unasked, as a web does to whoever starts a turn in it.
fn befalls(cast: &Cast, id: ActionId) -> bool {
    let action = &cast[id];
    let is_on_the_holder = |step: &Move| matches!(step, Move::Perform(activity) if activity.targets.who == Who::Actor);
    action.is_automatic()
        && !action.triggers.is_empty()
        && action.amendment.is_none()
        && action.moves.iter().all(is_on_the_holder)
        && cast.lastings.iter().any(|lasting| lasting.actions.contains(&id))
}

fn used(name: &str, action: &Action) -> String {
    let verb = if action.spell_level.is_some() { "casts" } else { "uses" };
    let cost = match action.cost {
        Cost::Reaction => ", as a reaction",
        Cost::Legendary => ", as a legendary action",
        Cost::Bonus => ", as a bonus action",
        Cost::Action | Cost::Free | Cost::None => "",
    };
    format!("{name} {verb} {}{cost}", with_slot(action))
}

fn attack(cast: &Cast, attacker: &Seen, made: &AttackMade) -> String {
    let AttackMade { target, name, is_off_hand, helped_by, is_at_a_decoy, bonus, ac, roll, hit, critical } = made;
    let hand = if *is_off_hand { "off-hand " } else { "" };
    let help = joined(helped_by.iter().map(|feature| format!(", by {feature}")), "");
    let image = if *is_at_a_decoy { "an image of " } else { "" };
    let result = match (hit, critical) {
        (_, true) => "critical hit",
        (true, false) => "hit",
        (false, _) if roll.natural == 1 => "miss, on a natural 1",
        (false, _) => "miss",
    };
    let (attacker, target, roll) = (in_force(cast, attacker), in_force(cast, target), test(*roll, *bonus));
    format!("{attacker} attacks {image}{target} with {hand}{name}{help}: {roll} against AC {ac}: {result}")
}

/// `name` is that of the creature whose roll, AC or spell it is.
fn amended(name: &str, by: &Action, rolled: Option<i64>, worked: bool) -> String {
    let (rolled, by_name) = (rolled.unwrap_or(0), &by.name);
    let result = if worked { "succeeds" } else { "still fails" };
    match by.amendment {
        Some(Amendment::Parry(_)) => {
            format!(
                "{by_name} adds {rolled} to the AC of {name}: the attack {}",
                if worked { "misses" } else { "still hits" }
            )
        }
        Some(Amendment::Add(_)) => format!("{name} adds {rolled} by {by_name}, and {result}"),
        Some(Amendment::Reroll) => format!("{name} rolls {rolled} anew by {by_name}, and {result}"),
        Some(Amendment::Counter(_)) => format!("{name} is {}stopped by {by_name}", if worked { "" } else { "not " }),
        _ => format!("{name} succeeds by {by_name}"),
    }
}

fn death_save(natural: u32, successes: u8, failures: u8, vitals: Vitals) -> String {
    let result = match natural {
        D20 => return "back up with 1 HP".to_owned(),
        1 => "two failures",
        ..DEATH_SAVE_DC => "failed",
        _ => "passed",
    };
    let fate = match () {
        () if vitals.is_dead() => ", and dies",
        () if vitals.marks.contains(Mark::Stable) => ", and is stable",
        () => "",
    };
    format!("{result} ({successes} passed, {failures} failed){fate}")
}
