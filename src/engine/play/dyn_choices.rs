//! Rules that have choices, with their types hidden from the rest of the program.

use std::sync::Arc;

use super::advice::{self, Study};
use super::best::Plan;
use super::rollout::Rollouts;
use super::{BestPlay, search};
use crate::engine::{Budget, Goal, Matchup, Monitor, Rules, Stopped, Strategy};

/// The part of the full effort that goes into a search that nobody asked for.
const BRIEF_SEARCH: u64 = 8;

pub(in crate::engine) trait DynChoices: Send + Sync {
    /// By [`BestPlay::find`].
    fn plan(&self, goal: Goal, monitor: &Monitor) -> Result<Plan, Stopped>;

    /// Exactly, within [`Budget::Brief`].
    fn plan_briefly(&self, goal: Goal, monitor: &Monitor) -> Result<Plan, Stopped>;

    /// The fight [with more options](Rules::with_more_options), as a brief search plays it, and the clause that names them.
    fn with_more_options(&self, goal: Goal, monitor: &Monitor) -> Result<Option<(Matchup, &'static str)>, Stopped>;

    fn unused_supplies(&self) -> Vec<String>;

    fn study(&self, goal: Goal, monitor: &Monitor) -> Result<Study, Stopped>;
}

impl<R: Rules> DynChoices for Arc<R> {
    fn plan(&self, goal: Goal, monitor: &Monitor) -> Result<Plan, Stopped> {
        Ok(BestPlay::find(&**self, &self.start(), goal, monitor)?.plan(self))
    }

    fn plan_briefly(&self, goal: Goal, monitor: &Monitor) -> Result<Plan, Stopped> {
        Ok(BestPlay::Solved(Box::new(Strategy::solve(&**self, &self.start(), goal, Budget::Brief, monitor)?))
            .plan(self))
    }

    fn with_more_options(&self, goal: Goal, monitor: &Monitor) -> Result<Option<(Matchup, &'static str)>, Stopped> {
        let Some((rules, clause)) = R::with_more_options(self) else { return Ok(None) };
        let start = rules.start();
        let mut rollouts = Rollouts::new(&rules, &start, goal, monitor);
        rollouts.effort /= BRIEF_SEARCH;
        let found = BestPlay::Searched(search::rules_of_thumb(&rollouts)?);
        Ok(found.plan(&Arc::new(rules)).guided.map(|guided| (*guided, clause)))
    }

    fn unused_supplies(&self) -> Vec<String> {
        R::unused_supplies(self)
    }

    fn study(&self, goal: Goal, monitor: &Monitor) -> Result<Study, Stopped> {
        advice::study(self, goal, monitor)
    }
}
