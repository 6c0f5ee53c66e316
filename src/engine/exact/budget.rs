//! What a solution may cost. It is counted in states and transitions, so it is the same on every machine.

use std::ops::AddAssign;

use crate::engine::{Monitor, Stopped, Unsolved};

/// How hard to try for exact odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// A fraction of a second, after which simulating is the better deal.
    Quick,
    /// Up to 2 GiB of memory.
    Thorough,
    /// A few hundredths of a second, for an answer that nobody asked for.
    Brief,
}

/// Half of what is promised, because a growing list may briefly need twice its size.
const MAX_BYTES: u64 = 900 << 20;

/// What some part of a solution took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    pub states: u64,
    pub transitions: u64,
    /// In units of one stored transition being followed.
    pub work: u64,
    pub bytes: u64,
}

impl Cost {
    pub(super) fn work(work: u64) -> Self {
        Self { work, ..Self::default() }
    }

    pub(super) fn bytes(bytes: usize) -> Self {
        Self { bytes: bytes as u64, ..Self::default() }
    }

    /// Runs of a step, each of which copies, hashes and compares a state, with `rolls` rolls among them.
    #[inline]
    pub(super) fn of_steps(runs: usize, rolls: usize, state_bytes: usize) -> Self {
        Self { transitions: runs as u64, work: (runs * (12 + state_bytes / 4) + 6 * rolls) as u64, ..Self::default() }
    }

    /// Keeping new states, with what the index and the flow hold for them.
    #[inline]
    pub(super) fn of_states(states: usize, state_bytes: usize) -> Self {
        let (states, state_bytes) = (states as u64, state_bytes as u64);
        Self { states, work: states * (100 + state_bytes), bytes: states * (80 + state_bytes), transitions: 0 }
    }
}

impl AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.transitions += other.transitions;
        self.work = self.work.saturating_add(other.work);
        self.bytes += other.bytes;
    }
}

/// A budget, and what has been spent of it.
#[derive(Clone, Copy)]
pub(super) struct Allowance<'m> {
    pub spent: Cost,
    max_work: u64,
    max_bytes: u64,
    monitor: &'m Monitor,
}

impl<'m> Allowance<'m> {
    pub(super) fn new(budget: Budget, monitor: &'m Monitor) -> Self {
        let max_work = match budget {
            Budget::Brief => 40_000_000,
            Budget::Quick => 170_000_000,
            Budget::Thorough => 20_000_000_000,
        };
        Self { spent: Cost::default(), max_work, max_bytes: MAX_BYTES, monitor }
    }

    /// An equal share of what is left, for one of `ways` that spend at once.
    pub(super) fn share(&self, ways: usize) -> Self {
        let part = |most: u64, spent| most.saturating_sub(spent) / ways as u64;
        let (max_work, max_bytes) = (part(self.max_work, self.spent.work), part(self.max_bytes, self.spent.bytes));
        Self { spent: Cost::default(), max_work, max_bytes, monitor: self.monitor }
    }

    pub(super) fn work_left(&self) -> u64 {
        self.max_work.saturating_sub(self.spent.work)
    }

    #[inline]
    pub(super) fn check(&self) -> Result<(), Stopped> {
        if self.spent.work > self.max_work || self.spent.bytes > self.max_bytes {
            return Err(self.exhausted());
        }
        Ok(self.monitor.check()?)
    }

    pub(super) fn exhausted(&self) -> Stopped {
        Unsolved::TooLarge { states: self.spent.states, transitions: self.spent.transitions }.into()
    }
}
