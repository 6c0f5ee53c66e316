//! The exact odds of a matchup.

use std::sync::Arc;

use super::Matchup;
use crate::engine::{Budget, Monitor, Sampling, Stopped, Summary, Unsolved};

impl Matchup {
    /// Works out the exact odds.
    ///
    /// # Errors
    /// If the fight has too many states for `budget`, or its rules cannot be solved at all.
    pub fn solve(&self, budget: Budget) -> Result<Summary, Unsolved> {
        Ok(self.solve_watched(budget, &Monitor::default())?)
    }

    pub(crate) fn solve_watched(&self, budget: Budget, monitor: &Monitor) -> Result<Summary, Stopped> {
        let solved = self.as_played(monitor)?.solve_as_usual(budget, monitor)?;
        Ok(Summary { play: self.play_used(), layout: Arc::clone(&self.layout), ..solved })
    }

    pub(in crate::engine) fn solve_as_usual(&self, budget: Budget, monitor: &Monitor) -> Result<Summary, Stopped> {
        /// The fights that are searched for one that leads to a fault which the solver has found.
        const SEARCHED: u64 = 100_000;
        let rules = self.solver.as_deref().unwrap_or(self.rules.solvable());
        let solved = rules.solve(&self.layout, self.max_rounds, budget, monitor);
        if matches!(solved, Err(Stopped::Fault(_))) {
            self.simulate_as_usual(Sampling::new(SEARCHED, 1), monitor)?;
        }
        solved
    }
}
