//! Ways of driving a ruleset's step: one fight at a time, in parallel batches, or through every outcome.

mod batch;
mod choice;
mod dyn_rules;
mod estimate;
mod exact;
mod fight;
mod layout;
mod log;
mod matchup;
mod monitor;
mod play;
mod rules;
mod stopped;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use batch::{GROUP, MAX_FIGHTS, SampleSize};
pub use batch::{Kernel, PrecisionError, Sampling};
pub use choice::{Choice, OptionId, Question, Reading, Shown};
pub(crate) use dyn_rules::{DiceSource, FastPath, FastPathChoice};
pub use estimate::Estimate;
pub(crate) use estimate::Z_95;
pub use exact::{Budget, Unsolved};
pub(crate) use exact::{Prospects, Separable, Strategy};
pub use fight::Fight;
pub(crate) use fight::{DEFAULT_MAX_ROUNDS, MAX_ROUNDS};
pub(crate) use layout::{Clock, Column, Member, MetricCaveat, Rate, Rating, Series, SeriesId, Stage};
pub use layout::{Layout, Metric, MetricId, MetricKind};
pub use log::{Log, LogLine, Replay};
pub use matchup::Matchup;
pub(crate) use monitor::{Cancelled, Monitor};
pub use play::Play;
pub(crate) use play::{Advice, BestPlay, ChoiceMap, Decision, Goal, PlayUsed, Remark};
pub use rules::{Observer, Outcome, Rules, Side, Step};
pub(crate) use stopped::Faulted;
pub use stopped::{Fault, Stopped};
#[cfg(test)]
pub(crate) use summary::MemberRow;
pub(crate) use summary::{Figure, SeriesRow};
pub use summary::{Method, RoundRow, Summary};
pub(crate) use tally::{Counter, Moments, Record, Tally};
pub(crate) use turns::in_turn;
