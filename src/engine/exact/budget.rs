//! What a solution may cost. It is counted in states and transitions, so it is the same on every machine.

use crate::engine::Monitor;

/// How hard to try for exact odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// A fraction of a second, after which simulating is the better deal.
    Quick,
    /// Up to 2 GiB of memory.
    Thorough,
}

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
}

/// Costs are in units of one stored transition being followed.
const STEP_COST: u64 = 16;
const STATE_COST: u64 = 48;
/// What the index and the flow keep for a state, besides the state itself.
const STATE_OVERHEAD_BYTES: u64 = 112;
/// Half of what is promised, because a growing list may briefly need twice its size.
const MAX_BYTES: u64 = 900 << 20;

/// What is left of a budget.
pub(super) struct Allowance<'m> {
    work: u64,
    max_work: u64,
    bytes: u64,
    state_bytes: u64,
    states: u64,
    transitions: u64,
    monitor: &'m Monitor,
}

impl<'m> Allowance<'m> {
    pub(super) fn new(budget: Budget, state_bytes: usize, monitor: &'m Monitor) -> Self {
        let max_work = match budget {
            Budget::Quick => 260_000_000,
            Budget::Thorough => 20_000_000_000,
        };
        Self { work: 0, max_work, bytes: 0, state_bytes: state_bytes as u64, states: 0, transitions: 0, monitor }
    }

    /// A step was run, which copies, hashes and compares a state, with `rolls` rolls.
    #[inline]
    pub(super) fn spend_on_step(&mut self, rolls: usize) {
        self.transitions += 1;
        self.work += STEP_COST * (1 + self.state_bytes / 48) + 4 * rolls as u64;
    }

    #[inline]
    pub(super) fn spend_on_state(&mut self) {
        self.states += 1;
        self.work += STATE_COST + self.state_bytes / 2;
        self.bytes += STATE_OVERHEAD_BYTES + self.state_bytes;
    }

    #[inline]
    pub(super) fn spend(&mut self, work: u64, bytes: usize) {
        self.work = self.work.saturating_add(work);
        self.bytes += bytes as u64;
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), Unsolved> {
        if self.work > self.max_work || self.bytes > MAX_BYTES {
            return Err(Unsolved::TooLarge { states: self.states, transitions: self.transitions });
        }
        self.monitor.check().map_err(|_| Unsolved::Cancelled)
    }
}
