//! Questions about a fight as it stands. Play and judgment ask the same ones, so that each rule is written once.

mod fitness;
mod options;
mod rolls;
mod targets;
mod view;

pub(super) use options::{Offer, Offers, Selection};
pub(super) use rolls::{AttackTerms, POWER_ATTACK_DAMAGE, SaveTerms};
pub(super) use targets::Group;
pub(super) use view::Situation;
