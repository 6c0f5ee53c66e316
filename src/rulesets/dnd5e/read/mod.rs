//! From a scenario's tables to the cast of a fight.

mod action;
mod activity;
mod amounts;
mod cast;
mod creature;
mod day;
mod effect;
mod features;
mod formula;
mod gear;
mod lasting;
pub(super) mod mastery;
mod metamagic;
mod modifiers;
mod names;
mod predicate;
mod reader;
mod repertoire;
mod spells;
mod stat_block;

pub(super) use amounts::damage;
pub(super) use cast::cast;
pub(super) use creature::fill_formulas;
pub(super) use gear::wielder;
pub(super) use reader::score;
