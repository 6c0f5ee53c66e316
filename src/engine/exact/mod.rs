//! The exact solver. It knows no rule: it runs the ruleset's step once for every answer the dice could give,
//! which makes the fight a Markov chain, and then pushes probability through that chain round by round.

mod branches;
mod budget;
mod chain;
mod flow;

use std::sync::Arc;

pub use budget::{Budget, Unsolved};

use super::{Layout, Monitor, Rules, Summary};

pub(super) fn solve<R: Rules>(
    rules: &R,
    layout: &Arc<Layout>,
    max_rounds: u32,
    budget: Budget,
    monitor: &Monitor,
) -> Result<Summary, Unsolved> {
    if let Some(reason) = rules.why_unsolvable() {
        return Err(Unsolved::Unsupported(reason));
    }
    let allowance = budget::Allowance::new(budget, rules.state_bytes(), monitor);
    let chain = chain::Chain::new(rules, layout, allowance);
    Ok(flow::run(chain, max_rounds)?.summarize(layout))
}
