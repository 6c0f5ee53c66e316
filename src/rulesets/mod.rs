//! The rulesets, and the list of those that are built in. Rules files and the bundled games are [`custom`].

mod amount;
mod common;
pub(crate) mod custom;
pub mod demonspawn;
pub mod dnd5e;
mod imported;
mod ruleset;
mod skirmish;
mod usual;

pub(crate) use amount::Amount;
pub(crate) use common::{COUNT, FROM, MAX_SIDE, NAME, crowded, muster};
pub(crate) use imported::{FileKind, Imported, ReadEntry, RosterFile};
#[cfg(test)]
pub(crate) use ruleset::Setting;
pub(crate) use ruleset::{Built, Catalog, EditionYear, Parts, Ruleset, Stat, UsualRange};
pub(crate) use usual::unusual_figures;

/// The ruleset of a scenario that names none.
pub(crate) static DEFAULT: &dyn Ruleset = &demonspawn::Demonspawn;

pub(crate) static ALL: &[&dyn Ruleset] = &[&demonspawn::Demonspawn, &dnd5e::Dnd5e, &skirmish::Skirmish];
