//! How a creature decides: in the order written, by a plan, or by weighing what each option would do.
//!
//! Worth is counted in hit points of the other side. [`estimate`] works out what an action can be expected to do,
//! [`appraisal`] what each creature and lasting comes to in a round, and [`judge`] and [`worth`] what that is worth as things
//! stand. [`weighing`] compares options, and [`tactics`] takes the decision. In a fight of more than two, [`rank`] orders the
//! options once for each [`outline`], and [`shortlist`] weighs anew only those whose rank is in doubt.

mod appraisal;
mod estimate;
mod judge;
mod outline;
mod pacing;
mod race;
mod rank;
mod ranking;
mod remedy;
mod shortlist;
mod tactics;
mod weighing;
mod worth;

pub(super) use appraisal::Appraisals;
pub(super) use estimate::{Estimate, Spread};
pub(super) use judge::Judge;
pub(super) use tactics::Tactician;
