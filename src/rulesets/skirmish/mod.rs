//! Real-time melee with active defense, on a line, at 60 ticks a second.

mod attributes;
mod battle;
mod blow;
mod combatant;
mod context;
mod event;
mod house_rules;
mod keys;
mod log;
mod maneuver;
mod metrics;
mod read;
mod review;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod units;
mod usual;
mod weapon;
mod wound;

use super::{Built, Catalog, Parts, Ruleset};
use crate::engine::{Matchup, Side};
use crate::input::{InputError, Key};

pub(crate) struct Skirmish;

impl Ruleset for Skirmish {
    fn name(&self) -> &'static str {
        "skirmish"
    }

    fn about(&self) -> &'static str {
        "Real-time melee and gunfire with active defense, at 60 ticks a second"
    }

    fn combatant_keys(&self, _: Side) -> &'static [Key] {
        keys::COMBATANT_KEYS
    }

    fn rule_keys(&self) -> &'static [Key] {
        keys::RULE_KEYS
    }

    fn default_max_rounds(&self) -> u32 {
        60
    }

    fn starter(&self) -> &'static str {
        include_str!("starter.toml")
    }

    fn roster(&self) -> &'static str {
        include_str!("roster.toml")
    }

    fn catalogs(&self) -> Vec<Catalog> {
        vec![weapon::catalog()]
    }

    fn usual_ranges(&self) -> &[super::UsualRange] {
        usual::RANGES
    }

    fn build(&self, parts: Parts) -> Result<Built, InputError> {
        let descriptions = read::descriptions(parts)?;
        Ok(Built {
            matchup: Matchup::new(read::battle(parts, &descriptions)?),
            rules: review::rules_in_words(parts.rules),
            warnings: review::warnings(parts, &descriptions).into(),
            stats: review::stats(parts, &descriptions),
        })
    }
}
