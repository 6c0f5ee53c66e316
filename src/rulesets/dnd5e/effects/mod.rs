//! The one vocabulary in which spells, features, traits and conditions are said.
//!
//! An [`Action`] is something that happens: its trigger, its cost, and the [`Activity`] of each of its moves. What it
//! leaves on a creature is a [`Lasting`]. All of this is fixed before the fight starts.

mod action;
mod activity;
mod attack_table;
mod attribute;
mod bits;
mod context;
mod cue;
mod damage;
mod ids;
mod lasting;
mod predicate;

pub(super) use action::{Action, Amendment, Charge, Move, Pool, Reduction};
pub(super) use activity::{Activity, Aim, Attack, Change, Effect, Save, Share, Targets};
pub(super) use attack_table::{AttackRoll, AttackTable, AttackTables};
pub(super) use attribute::{Attribute, Attributes};
pub(super) use context::{Circumstance, Context};
pub(super) use cue::{Cue, Cues};
pub(super) use damage::{Cover, Defenses, LowFaces, MAX_PARTS, Part, Reception};
pub(super) use ids::{ActionId, CreatureId, LastingId, Name, NameFilter};
pub(super) use lasting::{ConditionRule, Lasting, Modifier, Modifiers, Traits};
pub(super) use predicate::{Bound, Fact, Literal, Predicate, Quality};
