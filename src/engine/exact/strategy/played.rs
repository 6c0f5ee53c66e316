//! The Markov chain that a strategy makes of a fight. It is cut out of the strategy's graph, so no step is run again.

use std::sync::Arc;

use super::Strategy;
use crate::engine::exact::Solvable;
use crate::engine::exact::budget::Allowance;
use crate::engine::exact::chain::{Steps, Transition};
use crate::engine::exact::flow;
use crate::engine::exact::pending::Target;
use crate::engine::exact::shape::Shape;
use crate::engine::{Budget, Layout, Monitor, Rules, Stopped, Summary};

const UNNUMBERED: u32 = u32::MAX;

pub(crate) struct PlayedChain<R: Rules> {
    rules: Arc<R>,
    /// Those that the chosen moves reach, in the order in which they do.
    states: Vec<R::State>,
    /// By state.
    transitions: Vec<Transition>,
    targets: Vec<Target>,
    shapes: Vec<Shape>,
}

impl<R: Rules> Strategy<R> {
    pub(crate) fn played(&self, rules: &Arc<R>) -> PlayedChain<R> {
        let (graph, mut reached) = (&self.graph, vec![0]);
        let (mut numbers, mut shape_numbers) = (vec![UNNUMBERED; graph.len()], vec![UNNUMBERED; graph.shapes.len()]);
        let (mut transitions, mut targets, mut shapes) = (Vec::new(), Vec::new(), Vec::new());
        numbers[0] = 0;
        while let Some(&state) = reached.get(transitions.len()) {
            let taken = graph.moves(state)[self.chosen[state as usize] as usize];
            let shape = &mut shape_numbers[taken.transition.shape as usize];
            if *shape == UNNUMBERED {
                *shape = shapes.len() as u32;
                shapes.push(graph.shapes[taken.transition.shape as usize].clone());
            }
            transitions.push(Transition { shape: *shape, first_target: targets.len() as u32 });
            for to in graph.targets(taken) {
                if numbers[to.state() as usize] == UNNUMBERED {
                    numbers[to.state() as usize] = reached.len() as u32;
                    reached.push(to.state());
                }
                targets.push(to.renumbered(&numbers));
            }
        }
        let states = reached.iter().map(|&state| graph.states.items[state as usize].clone()).collect();
        PlayedChain { rules: Arc::clone(rules), states, transitions, targets, shapes }
    }
}

impl<R: Rules> Solvable for PlayedChain<R> {
    fn solve(
        &self,
        layout: &Arc<Layout>,
        max_rounds: u32,
        budget: Budget,
        monitor: &Monitor,
    ) -> Result<Summary, Stopped> {
        let steps = PlayedSteps { chain: self, allowance: Allowance::new(budget, monitor) };
        Ok(flow::run(&*self.rules, layout, steps, max_rounds)?.summarize(layout))
    }
}

/// One solution's use of the chain.
struct PlayedSteps<'a, R: Rules> {
    chain: &'a PlayedChain<R>,
    allowance: Allowance<'a>,
}

impl<'a, R: Rules> Steps<'a, R::State> for PlayedSteps<'a, R> {
    fn steps_from(&mut self, states: &[u32]) -> Result<Vec<Transition>, Stopped> {
        Ok(states.iter().map(|&state| self.chain.transitions[state as usize]).collect())
    }

    fn states(&self) -> &[R::State] {
        &self.chain.states
    }

    fn shapes(&self) -> &[Shape] {
        &self.chain.shapes
    }

    fn targets(&self) -> &[Target] {
        &self.chain.targets
    }

    fn allowance(&mut self) -> &mut Allowance<'a> {
        &mut self.allowance
    }
}
