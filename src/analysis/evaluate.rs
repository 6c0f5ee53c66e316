//! Scenario in, summary out: the one thing that an analysis asks of the engine.

use std::fmt::Display;
use std::sync::Mutex;

use crate::engine::{Budget, Cancelled, Kernel, Matchup, Monitor, Sampling, Summary, Unsolved};
use crate::input::InputError;
use crate::scenario::Encounter;

/// How to get an encounter's odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evaluation {
    /// With the solver's larger budget, as `--exact` asks.
    Exact,
    /// With the fights and the seed of the encounter's own `[run]` table.
    Simulated(Kernel),
}

/// Why an analysis has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AnalysisError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Evaluation {
    pub(crate) fn of(self, encounter: &Encounter, monitor: &Monitor) -> Result<Summary, AnalysisError> {
        let matchup = encounter.matchup();
        Ok(match self {
            Self::Exact => solve(matchup, monitor)?,
            Self::Simulated(_) => matchup.simulate_watched(self.sampling(encounter), monitor)?,
        })
    }

    /// How to play the encounter. An exact analysis may play it too, to find out what is worth solving.
    pub(super) fn sampling(self, encounter: &Encounter) -> Sampling {
        let kernel = if let Self::Simulated(kernel) = self { kernel } else { Kernel::Auto };
        Sampling { kernel, ..encounter.sampling() }
    }
}

/// Small fights are solved side by side. A large one may take all the memory that is promised, so those take turns.
fn solve(matchup: &Matchup, monitor: &Monitor) -> Result<Summary, Unsolved> {
    static LARGE: Mutex<()> = Mutex::new(());
    if rayon::current_num_threads() > 1 {
        match matchup.solve_watched(Budget::Quick, monitor) {
            Err(Unsolved::TooLarge { .. }) => {}
            settled => return settled,
        }
    }
    let _turn = LARGE.lock();
    matchup.solve_watched(Budget::Thorough, monitor)
}

impl AnalysisError {
    /// Says which variant bad input was met in.
    #[must_use]
    pub(crate) fn during(self, context: impl Display) -> Self {
        match self {
            Self::Input(error) => error.during(context).into(),
            Self::Cancelled(_) => self,
        }
    }
}

impl From<Unsolved> for AnalysisError {
    fn from(unsolved: Unsolved) -> Self {
        match unsolved {
            Unsolved::Cancelled => Cancelled.into(),
            reason => InputError::new(reason).help("leave out --exact to simulate it").into(),
        }
    }
}
