//! The rules in motion. Each file adds to [`Scene`] the rules of one part of a fight.
//!
//! Those parts call each other only downward, in the order `turn`, `rest`, `actions`, `activity`, `attack`, `hit`, `effects`, `harm`,
//! `saves`, `lastings`. The one way back up is a trigger, which starts an action from wherever it fires.

mod actions;
mod activity;
mod attack;
mod damage_roll;
mod drivers;
mod effects;
mod harm;
mod hit;
mod lastings;
mod opening;
mod rest;
mod saves;
mod scene;
mod triggers;
mod turn;

pub(super) use drivers::{AnyDice, AnyObserver};
pub(super) use scene::Scene;
pub(super) use turn::Decision;
