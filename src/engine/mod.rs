//! Ways of driving a ruleset's step: one fight at a time, in parallel batches, or through every outcome.

mod choice;
mod dice_source;
mod dyn_rules;
mod estimate;
mod exact;
mod fast_path;
mod fight;
mod goal;
mod layout;
mod log;
mod matchup;
mod monitor;
mod outcome;
mod play;
mod rules;
mod sampling;
mod side;
mod stopped;
mod summary;
mod tally;
#[cfg(test)]
mod tests;
mod turns;

pub use choice::{Choice, OptionId, Question, Reading, Shown};
pub(crate) use dice_source::DiceSource;
pub use estimate::Estimate;
pub(crate) use estimate::Z_95;
pub use exact::Budget;
pub(crate) use exact::{Prospects, Separable, Strategy};
pub(crate) use fast_path::{FastPath, FastPathChoice, GROUP};
pub use fight::Fight;
pub(crate) use fight::{DEFAULT_MAX_ROUNDS, MAX_ROUNDS};
pub use goal::Play;
pub(crate) use goal::{Goal, PlayUsed};
pub(crate) use layout::{Clock, Column, Member, MetricCaveat, Rate, Rating, Series, SeriesId, Stage};
pub use layout::{Layout, Metric, MetricId, MetricKind};
pub use log::{Log, LogLine, Replay};
pub use matchup::Matchup;
pub(crate) use monitor::{Cancelled, Monitor};
pub use outcome::Outcome;
pub(crate) use play::{Advice, BestPlay, ChoiceMap, Decision, Remark};
pub use rules::{Observer, Rules, Step};
pub use sampling::{Kernel, PrecisionError, Sampling};
pub(crate) use sampling::{MAX_FIGHTS, SampleSize};
pub use side::Side;
pub(crate) use stopped::Faulted;
pub use stopped::{Fault, Stopped, Unsolved};
#[cfg(test)]
pub(crate) use summary::MemberRow;
pub(crate) use summary::{Figure, SeriesRow};
pub use summary::{Method, RoundRow, Summary};
pub(crate) use tally::{Counter, Moments, Record, Tally};
pub(crate) use turns::in_turn;
