//! The words that a replay has for each event.

use super::battle::Battle;
use super::combatant::{Arms, BASE_CHANCE, Bonuses};
use super::event::{Attack, Circumstances, Event, EventKind};
use super::wound::{Harm, Place, Severity, Wound};
use crate::engine::Log;

pub(super) fn describe(battle: &Battle, event: &Event, log: &mut Log) {
    let actor = &battle.combatants[event.actor];
    let arms = actor.arms(event.held);
    let name = |index: usize| &battle.combatants[index].name;
    let (kind, action) = match event.happening {
        EventKind::Targets { target, distance } => ("target", format!("targets {}, {distance} ft away", name(target))),
        EventKind::Switches { is_empty, distance, ready } => {
            let why =
                if is_empty { "out of ammunition".to_owned() } else { format!("the target is {distance} ft away") };
            ("switch", format!("changes to {} ({why}), ready at tick {ready}", arms.weapon.name))
        }
        EventKind::Defends { roll, succeeded } => ("defense", defense(arms, roll, succeeded)),
        EventKind::Attacks(blow) => ("attack", attack(arms, name(blow.target), &blow)),
        EventKind::Wasted { target } => ("wasted", format!("wastes an attack on {}, who has fallen", name(target))),
        EventKind::Wounded { harm, health } => {
            ("wound", format!("{}, {health} health left{}", wound(harm), aftermath(harm, battle.rules.hesitation)))
        }
        EventKind::Falls { harm } => ("wound", wound(harm)),
        EventKind::Shaken { until } => ("shaken", format!("is shaken until tick {until}")),
    };
    let mut say = |kind, action: &str| {
        log.say_at(
            format_args!("tick {}", event.tick),
            kind,
            Some(actor.side),
            format_args!("{} {action}", actor.name),
        );
    };
    say(kind, &action);
    if matches!(event.happening, EventKind::Falls { .. }) {
        say("fall", "falls");
    }
}

fn defense(arms: &Arms, roll: u32, succeeded: bool) -> String {
    let Bonuses { dexterity, skill, .. } = arms.bonuses;
    let (weapon, total) = (arms.weapon.defense, i64::from(roll) + arms.defense);
    let result = if succeeded { "succeeds" } else { "fails" };
    format!(
        "defends: roll({roll}) + dex({dexterity}) + skill({skill}) + weapon({weapon}) = total({total}) vs attack: {result}"
    )
}

fn attack(arms: &Arms, target: &str, attack: &Attack) -> String {
    let Bonuses { dexterity, coolness, skill } = arms.bonuses;
    let Circumstances { range, first_blow, wounds, shaken } = attack.circumstances;
    let Attack { distance, chance, roll, .. } = attack;
    let (weapon, accuracy) = (&arms.weapon.name, arms.weapon.accuracy);
    let (action, last_term) = if arms.weapon.is_ranged() {
        (format!("shoots at {target} from {distance} ft"), format!("+ range({range})"))
    } else {
        (format!("strikes at {target}"), format!("- defense({})", attack.defense.unwrap_or(0)))
    };
    let result = if attack.hits() { "hits" } else { "misses" };
    format!(
        "{action} with {weapon}: base({BASE_CHANCE}) + dex({dexterity}) + coolness({coolness}) + accuracy({accuracy}) \
         + skill({skill}) - first({first_blow}) - wounds({wounds}) - shaken({shaken}) {last_term} = chance({chance}) \
         vs roll({roll}): {result}"
    )
}

fn wound(Harm { wound: Wound { place, severity }, damage, .. }: Harm) -> String {
    let place = match place {
        Place::Head => "the head",
        Place::Torso => "the torso",
        Place::WeaponArm => "the weapon arm",
        Place::OtherLimb => "a limb",
    };
    let severity = match severity {
        Severity::Critical => "a critical wound",
        Severity::Serious => "a serious wound",
        Severity::Light => "a light wound",
        Severity::Scratch => "a scratch",
    };
    format!("takes {severity} to {place}: {damage} damage")
}

fn aftermath(Harm { penalty, hesitation, .. }: Harm, hesitates: bool) -> String {
    let penalty = (penalty > 0).then(|| format!(", -{penalty} to hit"));
    let hesitation = (hesitates && hesitation > 0).then(|| format!(", hesitates for {hesitation} ticks"));
    penalty.into_iter().chain(hesitation).collect()
}
