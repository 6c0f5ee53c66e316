//! A designer's questions, answered by playing many variants of a scenario. Nothing here knows a ruleset.

mod axis;
mod evaluate;

pub(crate) use axis::Axis;
pub(crate) use evaluate::{AnalysisError, Evaluation};
