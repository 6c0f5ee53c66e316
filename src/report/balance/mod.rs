//! The reports of `tune`, `weights`, `compare` and `check`.

mod change;
mod check;
mod compare;
mod tune;
mod tune_chart;
mod weights;

pub(crate) use check::CheckReport;
pub(crate) use compare::{CompareReport, Contender};
pub(crate) use tune::TuneReport;
pub(crate) use weights::WeightsReport;
