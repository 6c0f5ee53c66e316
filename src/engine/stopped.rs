//! The ways in which the engine's work ends without an answer.

use super::Cancelled;

/// A fight that its rules could not play on, as after a division by zero in a rules file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong, in the words of the rules.
    pub message: String,
    /// The seed and the number of the first fight that leads there. The solver can find a fault too rare to have one.
    pub fight: Option<(u64, u64)>,
}

/// Some fight ended in a fault. Stepping the same fights again tells which, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Faulted;

/// Why there are no exact odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolved {
    /// The budget ran out.
    #[error(
        "the fight is too large to solve exactly: the budget ran out after {states} states and {transitions} transitions"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The states found by then.
        states: u64,
        /// The transitions followed by then.
        transitions: u64,
    },
    /// The rules cannot be solved, for this reason.
    #[error("the fight cannot be solved exactly: {0}")]
    Unsupported(&'static str),
    /// The answer was no longer wanted.
    #[error("the solution was cancelled")]
    Cancelled,
    /// Some fight ends in a [`Fault`](crate::Fault), which [`Matchup::try_simulate`](crate::Matchup::try_simulate) may find.
    #[error("a fight ends in a fault of its rules")]
    Fault,
    /// [`Play::Both`](crate::Play::Both) is past its budget, and a search can give no bound for it.
    #[error("the fight is too large to find the best play of both sides")]
    TooLargeForBoth,
}

/// Why there is no summary.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The answer was no longer wanted.
    #[error("{}", Cancelled)]
    Cancelled,
    /// A fight ended in a fault.
    #[error(transparent)]
    Fault(#[from] Fault),
    /// The solver gave up.
    #[error(transparent)]
    Unsolved(#[from] Unsolved),
}

impl From<Cancelled> for Stopped {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<Stopped> for Unsolved {
    fn from(stopped: Stopped) -> Self {
        match stopped {
            Stopped::Cancelled => Self::Cancelled,
            Stopped::Fault(_) => Self::Fault,
            Stopped::Unsolved(unsolved) => unsolved,
        }
    }
}
