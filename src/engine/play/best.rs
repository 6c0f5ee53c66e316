//! Best play: exact where the budget allows, and otherwise the best that a bounded search finds.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::policy::Policy;
use super::rollout::Rollouts;
use super::rule_of_thumb::{RuleOfThumb, first_that_applies};
use super::search;
use crate::engine::{Budget, Goal, Matchup, Monitor, OptionId, Rules, Side, Stopped, Strategy, Unsolved, in_turn};

pub(crate) enum BestPlay<R: Rules> {
    Solved(Box<Strategy<R>>),
    /// Best play does at least as well as these, and they do no worse than the usual play.
    Searched(Vec<RuleOfThumb>),
}

impl<R: Rules> BestPlay<R> {
    /// From `start`, with the thorough budget.
    pub(crate) fn find(rules: &R, start: &R::State, goal: Goal, monitor: &Monitor) -> Result<Self, Stopped> {
        static TURN: Mutex<()> = Mutex::new(());
        let solve = |budget| Strategy::solve(rules, start, goal, budget, monitor);
        // Only a job of a pool has others beside it. Small fights are solved side by side, and large ones take turns.
        let solved = if rayon::current_thread_index().is_some() && rayon::current_num_threads() > 1 {
            match solve(Budget::Quick) {
                Err(Stopped::Unsolved(Unsolved::TooLarge { .. })) => in_turn(&TURN, || solve(Budget::Thorough)),
                settled => settled,
            }
        } else {
            solve(Budget::Thorough)
        };
        match solved {
            Err(Stopped::Unsolved(_)) => Self::search(rules, start, goal, monitor),
            solved => Ok(Self::Solved(Box::new(solved?))),
        }
    }

    /// From `start`, without trying to solve it.
    pub(crate) fn search(rules: &R, start: &R::State, goal: Goal, monitor: &Monitor) -> Result<Self, Stopped> {
        search::rules_of_thumb(&Rollouts::new(rules, start, goal, monitor)).map(Self::Searched)
    }

    /// The option to take in the choice that `state` has, for either side.
    pub(crate) fn choose(&self, rules: &R, state: &R::State) -> Option<OptionId> {
        let choice = rules.choice(state)?;
        let departure = match self {
            Self::Solved(strategy) => strategy.choose(state),
            Self::Searched(list) => first_that_applies(list, rules, state, &choice),
        };
        Some(departure.unwrap_or(choice.usual))
    }

    /// The fight with `sides` playing so, and the heroes otherwise by `rules_of_thumb`. None if that is the usual fight.
    pub(super) fn drive(
        &self,
        rules: &Arc<R>,
        sides: &[Side],
        mut rules_of_thumb: Vec<RuleOfThumb>,
    ) -> Option<Matchup> {
        let mut departures = FxHashMap::default();
        match self {
            Self::Solved(strategy) => {
                let found = sides.iter().flat_map(|&side| strategy.departures(side));
                departures.extend(found.map(|(state, option)| (state.clone(), option)));
            }
            Self::Searched(list) if sides.contains(&Side::Hero) => rules_of_thumb.clone_from(list),
            Self::Searched(_) => {}
        }
        Policy { departures, rules_of_thumb }.drive(rules)
    }

    pub(super) fn plan(&self, rules: &Arc<R>) -> Plan {
        let guided = self.drive(rules, &Side::BOTH, Vec::new()).map(|guided| match self {
            Self::Solved(strategy) => guided.with_solver(strategy.played(rules)),
            Self::Searched(_) => guided,
        });
        Plan { guided: guided.map(Box::new), is_lower_bound: matches!(self, Self::Searched(_)) }
    }
}

/// How a matchup's choices are made.
pub(in crate::engine) struct Plan {
    /// The fight with them made, unless they are all the usual ones.
    pub guided: Option<Box<Matchup>>,
    pub is_lower_bound: bool,
}

impl Plan {
    pub(in crate::engine) fn with_max_rounds(self, max_rounds: u32) -> Self {
        Self { guided: self.guided.map(|guided| Box::new(guided.with_max_rounds(max_rounds))), ..self }
    }
}
