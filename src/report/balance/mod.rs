//! The reports of `tune`, `weights`, `compare` and `check`.

mod check;
mod compare;
mod tune;
mod weights;

pub(crate) use check::{CheckReport, MatchupChecks};
pub(crate) use compare::{CompareReport, Compared};
pub(crate) use tune::{JointTuneReport, RosterTuneReport, TuneReport};
pub(crate) use weights::WeightsReport;
