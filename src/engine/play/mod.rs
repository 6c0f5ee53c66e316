//! How choices are made: as usual, or as well as they can be.

mod advice;
mod best;
mod decisions;
mod dyn_choices;
mod fit;
mod map;
mod policy;
mod remark;
mod rollout;
mod rule_of_thumb;
mod search;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use advice::Advice;
pub(crate) use best::BestPlay;
pub(super) use best::Plan;
pub(crate) use decisions::Decision;
pub(super) use dyn_choices::DynChoices;
pub(crate) use map::ChoiceMap;
pub(crate) use remark::Remark;
