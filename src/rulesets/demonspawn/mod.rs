//! The combat of the gamebooks *Sagas of the Demonspawn*: one hero against one enemy at a time.
//!
//! [`HouseRules`] has each rule as a function, and an [`Adventure`] can be played a step at a time:
//!
//! ```
//! use oddsmith::demonspawn::{Adventure, HouseRules};
//! use oddsmith::{Fight, Scenario, Script, Side};
//!
//! assert_eq!(HouseRules::REVISED.needed_roll(25, 65), 5);
//!
//! let troll = Scenario::open("troll")?.prepare()?;
//! let adventure: &Adventure = troll.matchup().rules().expect("a Demonspawn scenario");
//! let mut fight = Fight::new(adventure, 1000);
//! // They meet, the hero wins the initiative with 12 against 2, and attacks with a 9.
//! let mut dice = Script::new([12, 2, 9]);
//! while !dice.is_spent() {
//!     fight.step(&mut dice, &mut ());
//! }
//! assert_eq!(fight.state().lp(Side::Enemy), 520 - 77);
//! # Ok::<(), oddsmith::InputError>(())
//! ```

mod action;
mod adventure;
mod casting;
mod combatant;
mod context;
mod event;
mod explain;
mod gear;
pub(crate) mod go_character;
mod house_rules;
mod items;
mod kernel;
pub(crate) mod keys;
mod log;
mod magic;
mod metrics;
mod page_dice;
mod pages;
mod read;
mod review;
pub(crate) mod saved_hero;
mod snapshot;
mod state;
mod status;
mod step;
#[cfg(test)]
mod tests;
mod turn;
mod usual;

pub(crate) use action::{Action, Refusal};
pub use adventure::Adventure;
pub(crate) use combatant::{Bout, Characteristic, Fighter, FighterProfile, NEW_STAT_FACTOR, Stats};
pub use event::Event;
pub(crate) use event::EventKind;
pub(crate) use gear::{Armor, Orb, Weapon};
pub(crate) use house_rules::Preset;
pub use house_rules::{DamageFrom, FirstStrike, HouseRules, InitiativeTie};
#[doc(hidden)]
pub use kernel::roll_in_vectors;
pub(crate) use magic::Spell;
pub(crate) use read::house_rules;
pub(crate) use snapshot::{RolledStats, Snapshot};
pub(crate) use state::Phase;
pub use state::State;
pub(crate) use status::Endurance;

use self::page_dice::PageDice;
use super::{Built, Catalog, Imported, Parts, RosterFile, Ruleset};
use crate::engine::{Matchup, Side};
use crate::input::{InputError, Key, Table};

pub(crate) struct Demonspawn;

impl Ruleset for Demonspawn {
    fn name(&self) -> &'static str {
        "demonspawn"
    }

    fn about(&self) -> &'static str {
        "The gamebooks Sagas of the Demonspawn: one hero against one enemy at a time"
    }

    fn combatant_keys(&self, side: Side) -> &'static [Key] {
        match side {
            Side::Hero => keys::HERO_KEYS,
            Side::Enemy => keys::ENEMY_KEYS,
        }
    }

    fn rule_keys(&self) -> &'static [Key] {
        keys::RULE_KEYS
    }

    fn starter(&self) -> &'static str {
        include_str!("starter.toml")
    }

    fn roster(&self) -> &'static str {
        include_str!("roster.toml")
    }

    fn catalogs(&self) -> Vec<Catalog> {
        vec![Weapon::catalog(), Armor::catalog(), Spell::catalog()]
    }

    /// Takes the hero out of a save of the companion, or a character file of the Go companion.
    fn adapt(&self, record: &mut Table) -> Result<(), InputError> {
        if let Some(hero) = saved_hero::take(record)? {
            *record = hero;
        } else if go_character::is_one(record) {
            go_character::translate(record)?;
        } else {
            return Ok(());
        }
        if record.whole::<i64>(keys::LP) == Some(0) {
            let help = "give the character life points in the file, or on the sheet of `oddsmith play`";
            return Err(record.error(keys::LP, "this character has no life points left").help(help));
        }
        Ok(())
    }

    fn import(&self, file: &RosterFile) -> Result<Option<Imported>, InputError> {
        Ok(go_character::import_corrected(file.source))
    }

    /// An enemy's `lp` alone is its maximum too, and stays so when a scenario wounds it.
    fn inherit(&self, side: Side, entry: &mut Table) {
        if side == Side::Enemy
            && entry.get(keys::MAX_LP).is_none()
            && let Some(lp) = entry.remove(keys::LP.name)
        {
            entry.set(keys::MAX_LP.name, lp);
        }
    }

    fn usual_ranges(&self) -> &[super::UsualRange] {
        usual::RANGES
    }

    fn build(&self, parts: Parts) -> Result<Built, InputError> {
        let adventure = read::adventure(parts)?;
        Ok(Built {
            rules: review::rules_in_words(parts.rules),
            warnings: review::warnings(&adventure, parts).into(),
            stats: review::stats(&adventure, parts),
            matchup: matchup(adventure, parts.max_rounds),
        })
    }
}

fn matchup(adventure: Adventure, max_rounds: u32) -> Matchup {
    let kernel = kernel::choose(&adventure, max_rounds);
    let matchup = if adventure.is_plain() {
        Matchup::with_dice::<_, PageDice<true>>(adventure.clone(), kernel)
    } else {
        Matchup::with_dice::<_, PageDice<false>>(adventure.clone(), kernel)
    };
    if adventure.is_separable() { matchup.separated(adventure) } else { matchup }
}
