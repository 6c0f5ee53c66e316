//! The log's wording.

use strum::VariantArray;

use super::event::DamageSum;
use super::items::{DOOMBRINGER_COST, ORB_DAMAGE, ORB_KILLS_ON};
use super::magic::{FIREBALL_DAMAGE, POISON_KILLS_ON, WILLING_ON, WORKS_ON};
use super::{Adventure, Characteristic, DamageFrom, Event, EventKind, InitiativeTie, Spell};
use crate::engine::Log;
use crate::engine::Side::{self, Enemy, Hero};

impl EventKind {
    /// The `kind` of its line, and the side whose line it is.
    pub(crate) fn heading(&self) -> (&'static str, Option<Side>) {
        match *self {
            Self::StatsRolled { .. } => ("stats", None),
            Self::Met { .. } => ("meeting", None),
            Self::Initiative { .. } | Self::FirstStrike { .. } => ("initiative", None),
            Self::Attack { side, .. } => ("attack", Some(side)),
            Self::Damage(DamageSum { side, .. }) => ("damage", Some(side)),
            Self::Rest { side, .. } => ("rest", Some(side)),
            Self::Fled => ("flee", Some(Hero)),
            Self::Fell { .. } => ("fall", None),
            Self::DeathSave { .. } => ("death_save", None),
            Self::StartedOver { .. } => ("restart", None),
            Self::Victory { .. } => ("victory", None),
            Self::DoombringerCost { .. } | Self::DoombringerHealing { .. } => ("doombringer", Some(Hero)),
            Self::OrbThrown { .. } => ("orb", Some(Hero)),
            Self::StoneUsed { .. } => ("healing_stone", Some(Hero)),
            Self::Inclination { .. } | Self::Cast { .. } | Self::SpellEffect { .. } => ("spell", Some(Hero)),
        }
    }

    /// Whether the log counts from round 1 again after it.
    pub(crate) fn restarts_rounds(&self) -> bool {
        matches!(self, Self::StartedOver { .. } | Self::Victory { .. })
    }
}

impl Adventure {
    pub(super) fn tell(&self, event: &Event, log: &mut Log) {
        let (kind, side) = event.what.heading();
        log.say(kind, side, self.words(event));
        if event.what.restarts_rounds() {
            log.restart_rounds();
        }
    }

    fn words(&self, event: &Event) -> String {
        let names = self.names(event.enemy);
        let [hero, enemy] = names;
        let name = |side: Side| names[side as usize];
        match event.what {
            EventKind::StatsRolled { side, stats } => {
                let listed: Vec<_> =
                    Characteristic::VARIANTS.iter().zip(stats).map(|(stat, value)| format!("{stat} {value}")).collect();
                format!("{} has {}", name(side), listed.join(", "))
            }
            EventKind::Met { lp: [ours, theirs] } => format!("{hero} ({ours} LP) meets {enemy} ({theirs} LP)"),
            EventKind::Initiative { rolls, scores, first } => {
                let [ours, theirs] = [0, 1].map(|side| {
                    format!(
                        "{} {} + {} = {}",
                        names[side],
                        rolls[side],
                        scores[side] - i64::from(rolls[side]),
                        scores[side]
                    )
                });
                let result = match (first, scores[0] == scores[1], self.rules.initiative_tie) {
                    (None, ..) => "A tie: both roll again".to_owned(),
                    (Some(first), false, _) => format!("{} goes first", name(first)),
                    (Some(first), true, InitiativeTie::Coin) => {
                        format!("A tie: the coin says {} goes first", name(first))
                    }
                    (Some(first), true, _) => format!("A tie: {} goes first", name(first)),
                };
                format!("Initiative: {ours}, {theirs}. {result}")
            }
            EventKind::FirstStrike { side } => format!("{} has the first strike", name(side)),
            EventKind::Attack { side, roll, need, hit } => {
                format!("{} rolls {roll} (needs {need}+): {}", name(side), if hit { "hit" } else { "miss" })
            }
            EventKind::Damage(ref damage) => {
                format!(
                    "Damage: {}. {} has {} LP left",
                    self.arithmetic(damage),
                    name(damage.side.opponent()),
                    damage.lp
                )
            }
            EventKind::Rest { side, chosen: true } => format!("{} chooses to rest", name(side)),
            EventKind::Rest { side, chosen: false } => format!("{} must rest", name(side)),
            EventKind::Fled => format!("{hero} flees"),
            EventKind::Fell { can_save: true } => format!("{hero} falls"),
            EventKind::Fell { can_save: false } => format!("{hero} falls, with no death save: the fight is lost"),
            EventKind::DeathSave { roll, luck, passed } => {
                let (multiplier, score) = (self.rules.death_save_multiplier, self.rules.death_save_score(roll));
                let bound = if self.rules.death_save_strict { "under" } else { "at most" };
                let result = if passed { "passed" } else { "failed, and the fight is lost" };
                format!("Death save: {roll} × {multiplier} = {score} (needs {bound} {luck}): {result}")
            }
            EventKind::StartedOver { lp: [ours, theirs] } => {
                format!("The fight starts over: {hero} has {ours} LP, {enemy} {theirs} LP")
            }
            EventKind::Victory { skill } => format!("{enemy} is dead. {hero} gains 1 skill, and now has {skill}"),
            EventKind::DoombringerCost { lp } => {
                format!("Doombringer takes {DOOMBRINGER_COST} LP. {hero} has {lp} LP left")
            }
            EventKind::DoombringerHealing { healed, lp } => format!("Doombringer heals {healed}. {hero} has {lp} LP"),
            EventKind::OrbThrown { roll: None, .. } => format!("{hero} throws the Orb, which does nothing to {enemy}"),
            EventKind::OrbThrown { roll: Some(roll), lp } => {
                let result = if roll >= ORB_KILLS_ON {
                    "it kills".to_owned()
                } else {
                    format!("{ORB_DAMAGE} damage. {enemy} has {lp} LP left")
                };
                format!("{hero} throws the Orb and rolls {roll} (kills on {ORB_KILLS_ON}+): {result}")
            }
            EventKind::StoneUsed { roll, healed, lp, charges } => {
                let (per_pip, rolled) = (self.rules.stone_per_pip, self.rules.stone_healing(roll));
                format!(
                    "Healing Stone: {roll} × {per_pip} = {rolled}, heals {healed}. {hero} has {lp} LP, the stone {charges} charges"
                )
            }
            EventKind::Inclination { roll, willing } => {
                let result = if willing { "willing" } else { "unwilling, and attacks instead" };
                format!("{hero} rolls {roll} to use magic (needs {WILLING_ON}+): {result}")
            }
            EventKind::Cast { spell, power_paid, lp_paid, roll, works } => {
                let lp_cost = if lp_paid > 0 { format!(" and {lp_paid} LP") } else { String::new() };
                let result = if works { "it works" } else { "it fails" };
                format!(
                    "{hero} casts {} for {power_paid} power{lp_cost}, and rolls {roll} (needs {WORKS_ON}+): {result}",
                    spell.title()
                )
            }
            EventKind::SpellEffect { spell, die, lp } => spell_effect(spell, die, lp, names),
        }
    }

    /// Such as `(9 × 5) + 30 + 10 - 8 = 77`.
    fn arithmetic(&self, damage: &DamageSum) -> String {
        let &DamageSum { roll, need, strength, weapon, protection, multiplier, total, .. } = damage;
        let pips = match self.rules.damage_from {
            DamageFrom::Roll => roll.to_string(),
            DamageFrom::Margin if need < 0 => format!("({roll} + {})", -need),
            DamageFrom::Margin => format!("({roll} - {need})"),
        };
        let sum = self.rules.total_damage(roll, need, strength, weapon) - i64::from(protection);
        let ending = match (sum, multiplier) {
            (..0, _) => ", so 0".to_owned(),
            (_, 1) => String::new(),
            _ => format!(", × {multiplier} by the Orb = {total}"),
        };
        format!("({pips} × {}) + {strength} + {weapon} - {protection} = {sum}{ending}", self.rules.damage_per_pip)
    }
}

fn spell_effect(spell: Spell, die: Option<u32>, lp: [u32; 2], [hero, enemy]: [&str; 2]) -> String {
    let (ours, theirs) = (lp[Hero as usize], lp[Enemy as usize]);
    let effect = match (spell, die) {
        (Spell::Fireball, _) => format!("{FIREBALL_DAMAGE} damage. {enemy} has {theirs} LP left"),
        (Spell::Timewarp, _) => format!("{hero} is back at {ours} LP, {enemy} at {theirs} LP"),
        (_, Some(die)) => {
            format!("{die} (kills on {POISON_KILLS_ON}+): {}", if theirs == 0 { "it kills" } else { "no effect" })
        }
        _ => spell.effect(),
    };
    format!("{}: {effect}", spell.title())
}
