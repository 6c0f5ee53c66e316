//! A designer's questions, answered by playing many variants of a scenario. Nothing here knows a ruleset.

mod axis;
mod check;
mod compare;
mod evaluate;
mod matrix;
mod ordered;
mod paired;
mod sweep;
mod tune;
mod variant;
mod weights;

pub(crate) use axis::Axis;
pub(crate) use check::{Standing, Verdict};
pub(crate) use compare::{Comparison, is_same_fight};
pub(crate) use evaluate::{AnalysisError, Evaluation, is_quickly_solved, no_threads, thread_pool};
pub(crate) use matrix::{Entrants, Matrix, Standings, out_of_line};
pub(crate) use ordered::in_order;
pub(crate) use paired::{Difference, Sample};
pub(crate) use sweep::{MAX_POINTS, Shard, Sweep};
pub(crate) use tune::{Plateau, Reach, Target, Tuned, Tuning};
pub(crate) use variant::{Derived, Variant};
pub(crate) use weights::{Ranking, Reason, Weighing, Weight};
