//! A party against monsters, by the System Reference Document 5.1.

pub(crate) mod keys;
mod terms;
mod weapon;

pub use terms::FightingStyle;
pub(crate) use terms::{Ability, Condition, Cost, DamageType, Feature, Targeting};
pub use weapon::Weapon;

use super::{Built, Catalog, Parts, Ruleset};
use crate::engine::Side;
use crate::input::{InputError, Key};

pub(crate) struct Dnd5e;

impl Ruleset for Dnd5e {
    fn name(&self) -> &'static str {
        "dnd5e"
    }

    fn about(&self) -> &'static str {
        "Fifth edition, by the SRD 5.1: a party against monsters, with no grid"
    }

    fn combatant_keys(&self, _: Side) -> &'static [Key] {
        keys::COMBATANT_KEYS
    }

    fn rule_keys(&self) -> &'static [Key] {
        &[]
    }

    fn starter(&self) -> &'static str {
        ""
    }

    fn roster(&self) -> &'static str {
        ""
    }

    fn catalogs(&self) -> Vec<Catalog> {
        vec![Weapon::catalog()]
    }

    fn build(&self, _: Parts) -> Result<Built, InputError> {
        Err(InputError::new("dnd5e scenarios can be read, and cannot be played yet"))
    }
}
