//! The fight as a Markov chain, which grows as its states are explored.

use rayon::prelude::*;

use super::budget::{Allowance, Cost};
use super::explorer::Explorer;
use super::interner::{Finds, Interner};
use super::pending::Target;
use super::shape::Shape;
use crate::engine::{Layout, OptionId, Rules, Stopped, Unsolved};

/// The sizes of a batch and of its shares are fixed, so that no sum depends on the threads.
const EXPLORERS: usize = 8;
const STEPS_PER_EXPLORER: usize = 1024;
pub(super) const BATCH: usize = EXPLORERS * STEPS_PER_EXPLORER;

/// A step to explore: from a state, by its number, with an option or else as usual.
pub(super) type StepFrom = (u32, Option<OptionId>);

/// What a step leads to.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    /// In `Chain::shapes`.
    pub shape: u32,
    /// In `Chain::targets`, which has one for each of the shape's chances.
    pub first_target: u32,
}

/// A Markov chain, which may grow as it is asked. Its start is state 0.
pub(super) trait Steps<'a, S> {
    /// The step from each of `states`. None is asked for twice.
    fn steps_from(&mut self, states: &[u32]) -> Result<Vec<Transition>, Stopped>;
    fn states(&self) -> &[S];
    fn shapes(&self) -> &[Shape];
    fn targets(&self) -> &[Target];
    fn allowance(&mut self) -> &mut Allowance<'a>;

    fn targets_of(&self, transition: Transition) -> &[Target] {
        &self.targets()[transition.first_target as usize..][..self.shapes()[transition.shape as usize].chances.len()]
    }
}

pub(super) struct Chain<'a, R: Rules> {
    rules: &'a R,
    layout: &'a Layout,
    /// The start is number 0.
    pub states: Interner<R::State>,
    pub shapes: Interner<Shape>,
    pub targets: Vec<Target>,
    pub allowance: Allowance<'a>,
}

/// What one explorer found, in its own numbers.
struct Exploration<S> {
    states: Finds<S>,
    shapes: Finds<Shape>,
    explored: Vec<u32>,
    targets: Vec<Target>,
    cost: Cost,
    result: Result<(), Stopped>,
}

impl<'a, R: Rules> Chain<'a, R> {
    pub(super) fn new(rules: &'a R, start: &R::State, layout: &'a Layout, allowance: Allowance<'a>) -> Self {
        let (mut states, shapes) = (Interner::with_capacity(1), Interner::with_capacity(1));
        states.number(start);
        Self { rules, layout, states, shapes, targets: Vec::new(), allowance }
    }

    /// Gives a transition for each of `steps`, whose targets are stored in the same order.
    pub(super) fn explore(&mut self, steps: &[StepFrom]) -> Result<Vec<Transition>, Stopped> {
        let mut transitions = Vec::with_capacity(steps.len());
        for batch in steps.chunks(BATCH) {
            let workload = batch.len().div_ceil(EXPLORERS).max(STEPS_PER_EXPLORER / 4);
            let allowance = self.allowance.share(batch.len().div_ceil(workload));
            let explorations: Vec<_> =
                batch.par_chunks(workload).map(|share| self.explore_share(share, allowance)).collect();
            for found in explorations {
                self.take_in(found, &mut transitions)?;
            }
            self.allowance.check()?;
        }
        Ok(transitions)
    }

    fn explore_share(&self, share: &[StepFrom], allowance: Allowance<'a>) -> Exploration<R::State> {
        let mut explorer = Explorer::new(self.rules, self.layout, share.len(), allowance);
        let result =
            share.iter().try_for_each(|&(id, option)| explorer.explore(&self.states.items[id as usize], option));
        let Explorer { states, shapes, explored, targets, allowance, .. } = explorer;
        let (states, shapes) = (states.compare_with(&self.states), shapes.compare_with(&self.shapes));
        Exploration { states, shapes, explored, targets, cost: allowance.spent, result }
    }

    fn take_in(&mut self, found: Exploration<R::State>, transitions: &mut Vec<Transition>) -> Result<(), Stopped> {
        // The explorer's own memory is about to be freed.
        self.allowance.spent += Cost { bytes: size_of_val(&*found.targets) as u64, ..found.cost };
        match found.result {
            Err(Stopped::Unsolved(Unsolved::TooLarge { .. })) => return Err(self.allowance.exhausted()),
            other => other?,
        }
        let (known_states, known_shapes) = (self.states.items.len(), self.shapes.items.len());
        let (states, shapes) = (self.states.take_in(found.states), self.shapes.take_in(found.shapes));
        self.allowance.spent += Cost::of_states(self.states.items.len() - known_states, self.rules.state_bytes());
        self.allowance.spent += Cost::bytes(self.shapes.items[known_shapes..].iter().map(Shape::bytes).sum());

        let mut first_target = self.targets.len() as u32;
        self.targets.extend(found.targets.iter().map(|to| to.renumbered(&states)));
        for shape in found.explored.into_iter().map(|shape| shapes[shape as usize]) {
            transitions.push(Transition { shape, first_target });
            first_target += self.shapes.items[shape as usize].chances.len() as u32;
        }
        Ok(())
    }
}

impl<'a, R: Rules> Steps<'a, R::State> for Chain<'a, R> {
    fn steps_from(&mut self, states: &[u32]) -> Result<Vec<Transition>, Stopped> {
        self.explore(&states.iter().map(|&state| (state, None)).collect::<Vec<_>>())
    }

    fn states(&self) -> &[R::State] {
        &self.states.items
    }

    fn shapes(&self) -> &[Shape] {
        &self.shapes.items
    }

    fn targets(&self) -> &[Target] {
        &self.targets
    }

    fn allowance(&mut self) -> &mut Allowance<'a> {
        &mut self.allowance
    }
}
