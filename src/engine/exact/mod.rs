//! The exact solver. It knows no rule: it runs the ruleset's step once for every answer the dice could give,
//! which makes the fight a Markov chain, and then pushes probability through that chain round by round.

mod branches;
mod budget;
mod chain;
mod explorer;
mod flow;
mod interner;
mod pending;
mod product;
mod pruned;
mod shape;
mod solution;
mod strategy;
mod totals;

use std::sync::Arc;

pub use budget::Budget;
pub(super) use product::AsProducts;
pub(crate) use product::Separable;
pub(crate) use strategy::{Prospects, Strategy};

use super::{Layout, Monitor, Rules, Stopped, Summary, Unsolved};

/// Any [`Rules`], as a trait object.
pub(super) trait Solvable: Send + Sync {
    fn solve(
        &self,
        layout: &Arc<Layout>,
        max_rounds: u32,
        budget: Budget,
        monitor: &Monitor,
    ) -> Result<Summary, Stopped>;
}

impl<R: Rules> Solvable for R {
    fn solve(
        &self,
        layout: &Arc<Layout>,
        max_rounds: u32,
        budget: Budget,
        monitor: &Monitor,
    ) -> Result<Summary, Stopped> {
        if let Some(reason) = self.why_unsolvable() {
            return Err(Unsolved::Unsupported(reason).into());
        }
        let chain = chain::Chain::new(self, &self.start(), layout, budget::Allowance::new(budget, monitor));
        Ok(flow::run(self, layout, chain, max_rounds)?.summarize(layout))
    }
}
