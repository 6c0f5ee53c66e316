//! Names, rolls and amounts, as the log writes them.

use crate::dice::Expression;
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::d20::{Roll, RollMode};
use crate::rulesets::dnd5e::effects::LowFaces;
use crate::rulesets::dnd5e::effects::{Action, Lasting, Reception};
use crate::rulesets::dnd5e::event::{Amount, Damage, Seen};
use crate::rulesets::dnd5e::terms::{Condition, DamageType, Ending, Tag, Until};
use crate::rulesets::dnd5e::vitals::Mark;
use crate::text::counted;

pub(super) fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

/// A summoned creature is called by its stat block, its number and its summoner.
pub(super) fn name(cast: &Cast, who: &Seen) -> String {
    let member = &cast.members[who.index];
    member.summoner.map_or_else(
        || member.name.clone(),
        |summoner| {
            let number = if cast.own(summoner).summons > 1 { format!(" {}", member.name) } else { String::new() };
            format!("{}'s {}{number}", cast.members[summoner].name, cast[who.status.creature].name)
        },
    )
}

/// Its name and whatever is in force on it: "Grog (poisoned, raging)".
pub(super) fn in_force(cast: &Cast, who: &Seen) -> String {
    let (status, lastings) = (&who.status, who.lastings.iter().map(|&id| &cast[id]).filter(|it| !it.is_record));
    let implied: enumset::EnumSet<_> =
        status.derived.conditions.iter().flat_map(|it| cast.conditions[it as usize].implies).collect();
    let conditions = (status.derived.conditions - implied).iter().map(|condition| condition.to_string());
    let surprised = status.vitals.marks.contains(Mark::Surprised).then(|| "surprised".to_owned());
    let all = joined(conditions.chain(surprised).chain(lastings.filter_map(own_name).cloned()), ", ");
    if all.is_empty() { name(cast, who) } else { format!("{} ({all})", name(cast, who)) }
}

/// None if one of its conditions says as much, as "grappled" does of a "grapple".
fn own_name(lasting: &Lasting) -> Option<&String> {
    lasting.name.as_ref().filter(|name| !lasting.conditions.iter().any(|it| it.to_string().starts_with(name.as_str())))
}

/// What follows "is": "poisoned", "raging" or "under Bless".
pub(super) fn state(lasting: &Lasting) -> String {
    let own = own_name(lasting)
        .map(|name| if name.starts_with(char::is_lowercase) { name.clone() } else { format!("under {name}") });
    joined(own.into_iter().chain(lasting.conditions.iter().map(|condition| condition.to_string())), " and ")
}

pub(super) fn duration(lasting: &Lasting) -> String {
    let rounds = lasting.rounds.map(|rounds| match lasting.until {
        Until::AnyTurnEnd => "this turn".to_owned(),
        _ => counted(rounds, "round"),
    });
    match (lasting.ends_on.contains(Ending::Save), rounds) {
        _ if lasting.conditions == Condition::Prone => String::new(),
        (false, None) => String::new(),
        (false, Some(rounds)) => format!(" for {rounds}"),
        (true, None) => " until it saves".to_owned(),
        (true, Some(rounds)) => format!(" for {rounds}, or until it saves"),
    }
}

/// Its name, with the slot that it takes unless that is the spell's own level.
pub(super) fn with_slot(action: &Action) -> String {
    let burns_a_slot = action.slot > 0
        && !action.charges.is_empty()
        && action.spell_level.is_none()
        && !action.tags.contains(Tag::Spell);
    match burns_a_slot || action.spell_level.is_some_and(|level| action.slot > level) {
        true => format!("{} at level {}", action.name, action.slot),
        false => action.name.clone(),
    }
}

/// As an option of a choice: "Cast Fireball at level 4".
pub(crate) fn order_to(action: &Action) -> String {
    match action.spell_level {
        Some(_) => format!("Cast {}", with_slot(action)),
        None if action.is_quiet => action.name.clone(),
        None => format!("Use {}", with_slot(action)),
    }
}

/// " + 4", " - 1", or nothing for 0.
fn plus(bonus: i64) -> String {
    match bonus {
        0 => String::new(),
        ..0 => format!(" - {}", -bonus),
        _ => format!(" + {bonus}"),
    }
}

/// Such as `d20 (14) + 7 = 21`.
pub(super) fn test(Roll { mode, faces: [first, second], natural }: Roll, bonus: i64) -> String {
    let dice = match mode {
        RollMode::Straight => format!("d20 ({natural})"),
        RollMode::Advantage => format!("d20 with advantage ({first}, {second})"),
        RollMode::Disadvantage => format!("d20 with disadvantage ({first}, {second})"),
    };
    format!("{dice}{} = {}", plus(bonus), i64::from(natural) + bonus)
}

/// Such as `2d8 (9) + 4` or `3d6 (7) for Sneak Attack`, and what it comes to.
fn term(amount: &Amount) -> (String, i64) {
    match amount {
        Amount::Dice { part, rolled, critical, label, .. } => {
            let terms = part.dice.terms.iter().flat_map(|term| term.repeated(1 + u32::from(*critical))).collect();
            let note = match part.low_faces {
                LowFaces::Stand => "",
                LowFaces::RerolledOnce => " rerolling 1s and 2s",
                LowFaces::CountAsThree => " with 1s and 2s as 3s",
            };
            let sum = match part.dice.fixed() {
                Some(fixed) => fixed.to_string(),
                None => format!("{}{note} ({rolled}){}", Expression { terms, constant: 0 }, plus(part.dice.constant)),
            };
            (
                label.as_ref().map_or_else(|| sum.clone(), |label| format!("{sum} for {label}")),
                rolled + part.dice.constant,
            )
        }
        Amount::Saved { total, halved: true, .. } => (format!("half of {total}"), total / 2),
        Amount::Saved { total, halved: false, .. } => (total.to_string(), *total),
    }
}

/// The `amounts` of one `kind`, added up: `2d8 (9) + 4 = 13 fire`. `total` is what they came to, if not their sum.
pub(super) fn sum(amounts: &[Amount], kind: Option<DamageType>, total: Option<i64>) -> String {
    let (terms, values): (Vec<_>, Vec<_>) = amounts.iter().filter(|it| it.kind() == kind).map(term).unzip();
    let (terms, total) = (terms.join(" + "), total.unwrap_or_else(|| values.iter().sum()).max(0).to_string());
    let sum = if terms == total { total } else { format!("{terms} = {total}") };
    kind.map_or_else(|| sum.clone(), |kind| format!("{sum} {kind}"))
}

/// Each type in turn.
pub(super) fn sums(amounts: &[Amount]) -> String {
    joined(Amount::kinds(amounts).map(|kind| sum(amounts, kind, None)), "; ")
}

pub(super) fn damage(Damage { amounts, types, past_defenses, total, .. }: &Damage) -> String {
    let taken = |&(kind, total, reception): &(_, i64, Reception)| {
        let (sum, left) = (sum(amounts, kind, Some(total)), reception.leaves(total));
        match reception {
            Reception { immune: true, .. } => format!("{sum}, 0 by immunity"),
            Reception { resistant: true, vulnerable: true, .. } => {
                format!("{sum}, {left} by resistance and vulnerability")
            }
            Reception { resistant: true, .. } => format!("{sum}, {left} by resistance"),
            Reception { vulnerable: true, .. } => format!("{sum}, {left} by vulnerability"),
            _ => sum,
        }
    };
    let in_all = (types.len() > 1).then(|| format!("{past_defenses} in all"));
    let lessened = (total != past_defenses).then(|| format!("lessened to {total}"));
    joined(types.iter().map(taken).chain(in_all).chain(lessened), "; ")
}
