//! The search for the best play of a fight. It outlives positions: what it finds from one holds for all that follow.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::rest_of_fight::RestOfFight;
use crate::engine::{BestPlay, Budget, Goal, Monitor, Play, Rules, Stopped, Strategy};

const GOAL: Goal = Goal { play: Play::Best, draw_worth: 0.0 };
/// A thorough attempt keeps a core busy for long, so after one has failed this many searches go without.
const SEARCHES_BETWEEN_THOROUGH: u32 = 8;

/// Dropping it cancels the search.
pub(super) struct BestPlaySearch<R: Rules>(Arc<Policies<R>>);

/// The ways to play that the search finds, each better than the last.
pub(super) struct Policies<R: Rules> {
    progress: Mutex<SearchProgress<R>>,
    changed: Condvar,
    monitor: Monitor,
}

struct SearchProgress<R: Rules> {
    latest: Option<Arc<BestPlay<R>>>,
    /// How many have been found.
    found: u32,
    is_running: bool,
    searches_until_thorough: u32,
}

impl<R: Rules> Default for BestPlaySearch<R> {
    fn default() -> Self {
        let progress = SearchProgress { latest: None, found: 0, is_running: false, searches_until_thorough: 0 };
        Self(Arc::new(Policies {
            progress: Mutex::new(progress),
            changed: Condvar::new(),
            monitor: Monitor::default(),
        }))
    }
}

impl<R: Rules> Drop for BestPlaySearch<R> {
    fn drop(&mut self) {
        self.0.monitor.cancel();
    }
}

impl<R: Rules> BestPlaySearch<R> {
    /// Searches from the start of `rest`, unless the fight is solved or a search is under way.
    /// Gives none if the rules have no choices.
    pub(super) fn policies_from(&self, rest: &RestOfFight<R>) -> Option<Arc<Policies<R>>> {
        if !rest.rules.has_choices() {
            return None;
        }
        let mut progress = self.0.lock();
        if !progress.is_running && !progress.is_solved() {
            let (policies, rest) = (Arc::clone(&self.0), rest.clone());
            let search = move || {
                // A fault is shown if the fight comes to it, and a cancelled search has no reader.
                let _stopped = policies.search(&rest.rules, &rest.state);
                policies.update(|progress| progress.is_running = false);
            };
            progress.is_running = std::thread::Builder::new().spawn(search).is_ok();
        }
        Some(Arc::clone(&self.0))
    }
}

impl<R: Rules> SearchProgress<R> {
    fn is_solved(&self) -> bool {
        matches!(self.latest.as_deref(), Some(BestPlay::Solved(_)))
    }
}

impl<R: Rules> Policies<R> {
    /// Waits for a policy later than the first `seen`, and counts it. Gives none if no more will come.
    pub(super) fn next(&self, seen: &mut u32) -> Option<Arc<BestPlay<R>>> {
        let waited = self.changed.wait_while(self.lock(), |progress| progress.is_running && progress.found == *seen);
        let progress = waited.unwrap_or_else(PoisonError::into_inner);
        progress.latest.clone().filter(|_| std::mem::replace(seen, progress.found) < progress.found)
    }

    pub(super) fn has_any(&self) -> bool {
        self.lock().latest.is_some()
    }

    /// From what is quickest to what is surest.
    fn search(&self, rules: &R, state: &R::State) -> Result<(), Stopped> {
        if self.solve(rules, state, Budget::Quick)? {
            return Ok(());
        }
        self.publish(BestPlay::search(rules, state, GOAL, &self.monitor)?);
        let searches_left = self.lock().searches_until_thorough;
        if searches_left > 0 || !self.solve(rules, state, Budget::Thorough)? {
            self.lock().searches_until_thorough = searches_left.checked_sub(1).unwrap_or(SEARCHES_BETWEEN_THOROUGH);
        }
        Ok(())
    }

    /// Gives whether the budget was enough.
    fn solve(&self, rules: &R, state: &R::State, budget: Budget) -> Result<bool, Stopped> {
        match Strategy::solve(rules, state, GOAL, budget, &self.monitor) {
            Ok(strategy) => self.publish(BestPlay::Solved(Box::new(strategy))),
            Err(Stopped::Unsolved(_)) => return Ok(false),
            Err(stopped) => return Err(stopped),
        }
        Ok(true)
    }

    fn publish(&self, policy: BestPlay<R>) {
        self.update(|progress| (progress.latest, progress.found) = (Some(Arc::new(policy)), progress.found + 1));
    }

    fn update(&self, change: impl FnOnce(&mut SearchProgress<R>)) {
        change(&mut self.lock());
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, SearchProgress<R>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
