//! A Monte Carlo combat balance toolkit.

mod analysis;
mod cli;
mod companion;
#[cfg(test)]
mod conformance;
mod dice;
mod engine;
mod input;
mod report;
mod rulesets;
mod scenario;
#[cfg(test)]
mod testing;
mod text;

#[doc(hidden)]
pub use cli::run_program;
pub use dice::{Dice, Script, Stream, Weights, WeightsError};
pub use engine::{
    Budget, Estimate, Fight, Kernel, Layout, Log, LogLine, Matchup, Method, Metric, MetricId, MetricKind, Observer,
    Outcome, PrecisionError, Replay, RoundRow, Rules, Sampling, Side, Step, Summary, Unsolved,
};
pub use input::InputError;
pub use report::Chart;
pub use rulesets::{demonspawn, dnd5e};
pub use scenario::{Encounter, Scenario};
