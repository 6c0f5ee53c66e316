//! A party against monsters, by the System Reference Document 5.1.
//!
//! Whole fights are played from a [`Scenario`](crate::Scenario). This module offers the weapon attack that they use,
//! with the rules of two-weapon fighting:
//!
//! ```
//! use oddsmith::Script;
//! use oddsmith::dnd5e::{AttackError, BonusAction, EquipmentError, Hand, Weapon, Wielder};
//!
//! let mut fighter = Wielder::new(Weapon::Shortsword, Weapon::Dagger);
//! fighter.strength = 16;
//! let mut bonus_action = BonusAction::default();
//!
//! // The main hand is the default, and costs no bonus action. A 12 hits AC 15, for 4 + 3.
//! let main = fighter.attack(Hand::default(), &mut bonus_action)?;
//! assert_eq!(main.roll(15, &mut Script::new([12, 4])), Some(7));
//!
//! // The off hand has the same attack bonus, adds nothing to its damage, and works once a turn.
//! let off = fighter.attack(Hand::Off, &mut bonus_action)?;
//! assert_eq!((off.to_hit(), off.damage_bonus()), (5, 0));
//! assert_eq!(fighter.attack(Hand::Off, &mut bonus_action).unwrap_err(), AttackError::NoBonusAction);
//!
//! fighter.main_hand = Weapon::Longsword.into();
//! let refusal = fighter.attack(Hand::Off, &mut BonusAction::default()).unwrap_err();
//! assert_eq!(refusal, AttackError::Equipment(EquipmentError::MainNotLight));
//! # Ok::<(), AttackError>(())
//! ```

mod battle;
mod built_in;
mod cast;
mod classes;
mod d20;
mod day;
mod effects;
mod event;
mod fast_path;
mod hands;
mod import;
mod initiative;
mod judgment;
pub(crate) mod keys;
mod library;
mod log;
mod metrics;
mod play;
mod rating;
mod read;
mod replaced;
mod review;
mod situation;
mod state;
mod stats;
mod terms;
#[cfg(test)]
mod tests;
mod usual;
mod vitals;
mod weapon;

use battle::{Battle, WholeRounds};
use effects::AttackTables;
pub use hands::{AttackError, BonusAction, EquipmentError, Hand, Held, WeaponAttack, Wielder};
use library::Library;
pub(crate) use terms::DamageType;
pub use terms::FightingStyle;
pub use weapon::Weapon;

use super::{Built, Catalog, Parts, Ruleset};
use crate::engine::{Matchup, Side};
use crate::input::{InputError, Key, Table};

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
        keys::RULE_KEYS
    }

    fn starter(&self) -> &'static str {
        include_str!("starter.toml")
    }

    fn roster(&self) -> &'static str {
        include_str!("roster.toml")
    }

    fn edition(&self, rules: &Table) -> super::EditionYear {
        built_in::edition(rules)
    }

    fn named_entry(&self, name: &str, edition: super::EditionYear) -> Option<Table> {
        classes::named(name).or_else(|| built_in::monster(name, edition))
    }

    fn entry_names(&self, edition: super::EditionYear) -> Vec<(Side, String)> {
        classes::names().map(|name| (Side::Hero, name)).chain(built_in::names(edition)).collect()
    }

    fn discard_replaced(&self, entry: &mut Table, given: &Table) {
        replaced::discard(entry, given);
    }

    fn catalogs(&self) -> Vec<Catalog> {
        let library = Library::built_in();
        vec![
            Weapon::catalog(),
            read::mastery::catalog(),
            classes::catalog(),
            library.catalog_of_features(),
            library.catalog_of_spells(),
        ]
    }

    fn adapt(&self, record: &mut Table) -> Result<(), InputError> {
        import::adapt(record)
    }

    fn import(&self, file: &super::RosterFile) -> Result<Option<super::Imported>, InputError> {
        import::import(file)
    }

    fn ignores_column(&self, header: &str) -> bool {
        import::is_unread(header)
    }

    fn usual_ranges(&self) -> &[super::UsualRange] {
        usual::RANGES
    }

    fn filled_in(&self, combatant: &Table) -> Result<Table, InputError> {
        classes::filled_in(combatant)
    }

    fn record_defaults(&self, combatant: &mut Table) {
        use keys::{CLASS, INNATE, JUDGMENT, PLAN, PRECAST, SPELLS};
        let has_innate = combatant.table(INNATE).is_some_and(|innate| !innate.entries.is_empty());
        let judges = has_innate || [CLASS, SPELLS, PRECAST].into_iter().any(|key| !combatant.items(key).is_empty());
        if judges && combatant.get(JUDGMENT).or(combatant.get(PLAN)).is_none() {
            combatant.set(JUDGMENT.name, true);
        }
    }

    fn build(&self, written: Parts) -> Result<Built, InputError> {
        let (heroes, enemies) = (classes::expand(written.heroes)?, classes::expand(written.enemies)?);
        let parts = Parts { heroes: &heroes, enemies: &enemies, ..written };
        let cast = read::cast(parts, Some(AttackTables::default()))?;
        let fast_path = fast_path::choose(&cast, parts.max_rounds);
        Ok(Built {
            rules: cast.house_rules.edition.describe().to_owned(),
            warnings: review::warnings(&cast, parts),
            stats: stats::stats(&cast, parts, written),
            matchup: Matchup::with_dice::<_, WholeRounds>(Battle::new(cast), fast_path),
        })
    }
}
