//! Pushes probability through the chain, one round at a time, always in the same order.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::budget::Cost;
use super::chain::{Steps, Transition};
use super::pending::{PendingMass, Span};
use super::pruned::PrunedMass;
use super::shape::Expectation;
use super::solution::Solution;
use crate::engine::{Fault, Layout, Outcome, Rules, Stopped, Unsolved};

/// After this many waves in one round, and each time that they double, it looks for a loop with no way out.
const MANY_WAVES: u64 = 1024;

/// The step from one state.
#[derive(Clone, Copy)]
struct Node {
    transition: Transition,
    /// Of its targets.
    span: Span,
}

impl Node {
    const UNEXPLORED: Self = Self { transition: Transition { shape: u32::MAX, first_target: 0 }, span: Span::EMPTY };

    #[inline]
    fn is_explored(self) -> bool {
        self.transition.shape != Self::UNEXPLORED.transition.shape
    }
}

struct MassFlow<'r, R, C> {
    rules: &'r R,
    chain: C,
    /// By state.
    nodes: Vec<Node>,
    explored: usize,
    /// The states whose steps are being taken, each with its probability.
    wave: Vec<(u32, f64)>,
    pending: PendingMass,
    /// What skips more than one round, by the round in which it lands.
    later: BTreeMap<u32, Vec<(u32, f64)>>,
    /// How often a step of each shape is taken in this round, on average, and the shapes that are.
    uses: Vec<f64>,
    used: Vec<u32>,
    totals: Expectation,
    pruned: PrunedMass,
}

pub(super) fn run<'a, R: Rules>(
    rules: &R,
    layout: &Layout,
    chain: impl Steps<'a, R::State>,
    max_rounds: u32,
) -> Result<Solution, Stopped> {
    let (wave, later, uses, used, pruned) = Default::default();
    let (pending, totals) = (PendingMass::new(), Expectation::new(layout));
    let mut flow =
        MassFlow { rules, chain, nodes: Vec::new(), explored: 0, wave, pending, later, uses, used, totals, pruned };
    flow.explore((0..flow.chain.states().len() as u32).collect())?;
    let mut rounds = Vec::new();
    for round in 1..=max_rounds {
        flow.play_round(round)?;
        flow.pending.turn_round();
        if round == max_rounds {
            flow.draw_the_rest()?;
        }
        rounds.push(flow.totals.take_round());
        if flow.later.is_empty() && flow.pending.spans[0] == Span::EMPTY {
            break;
        }
    }
    let is_all_known = flow.explored == flow.nodes.len();
    let counted: FxHashSet<_> =
        flow.chain.shapes().iter().flat_map(|shape| &shape.counts).map(|&(slot, _)| slot).collect();
    Ok(Solution::new(rounds, flow.totals, &flow.pruned, |slot| !is_all_known || counted.contains(&slot)))
}

impl<'a, R: Rules, C: Steps<'a, R::State>> MassFlow<'_, R, C> {
    fn play_round(&mut self, round: u32) -> Result<(), Stopped> {
        for (state, mass) in self.later.remove(&round).unwrap_or_default() {
            self.pending.add_now(state, mass);
        }
        let mut waves = 0_u64;
        while self.pending.spans[0] != Span::EMPTY {
            self.gather_wave();
            self.explore_wave()?;
            waves += 1;
            if waves >= MANY_WAVES && waves.is_power_of_two() && self.is_trapped() {
                return Err(Unsolved::Unsupported("one of its rounds can go on for ever").into());
            }
            let span = self.take_steps(round);
            self.count_steps(span);
            self.chain.allowance().check()?;
        }
        Ok(())
    }

    fn explore_wave(&mut self) -> Result<(), Stopped> {
        if self.explored == self.nodes.len() {
            return Ok(());
        }
        let states = self.wave.iter().map(|&(state, _)| state);
        self.explore(states.filter(|&state| !self.nodes[state as usize].is_explored()).collect())
    }

    fn explore(&mut self, states: Vec<u32>) -> Result<(), Stopped> {
        let transitions = self.chain.steps_from(&states)?;
        self.nodes.resize(self.chain.states().len(), Node::UNEXPLORED);
        self.explored += states.len();
        for (transition, state) in transitions.into_iter().zip(states) {
            let spans = self.chain.targets_of(transition).iter().map(|to| Span::of(to.state()));
            self.nodes[state as usize] = Node { transition, span: spans.fold(Span::EMPTY, Span::join) };
        }
        self.pending.make_room(self.nodes.len());
        self.uses.resize(self.chain.shapes().len(), 0.0);
        Ok(())
    }

    /// Whether no steps lead from the likeliest state of the wave to the end of the round.
    #[cold]
    fn is_trapped(&self) -> bool {
        let Some(&(likeliest, _)) = self.wave.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return false };
        let (mut open, mut seen) = (vec![likeliest], FxHashSet::default());
        while let Some(state) = open.pop() {
            let node = self.nodes[state as usize];
            let shape = self.chain.shapes().get(node.transition.shape as usize);
            if shape.is_none_or(|shape| shape.reaches[1] || !shape.leaps.is_empty() || shape.ends() != [0.0; 3]) {
                return false;
            }
            open.extend(
                self.chain.targets_of(node.transition).iter().map(|to| to.state()).filter(|&to| seen.insert(to)),
            );
        }
        true
    }

    fn gather_wave(&mut self) {
        let threshold = self.pruned.threshold(self.pending.spans[0].len());
        let (left_out, cost) = self.pending.drain_into(&mut self.wave, threshold);
        self.chain.allowance().spent += cost;
        self.pruned.add(left_out);
    }

    /// Gives the span of the states reached.
    #[inline(never)]
    fn take_steps(&mut self, round: u32) -> Span {
        let (shapes, targets, mut cost) = (self.chain.shapes(), self.chain.targets(), Cost::default());
        let (mut span, mut edges) = (Span::EMPTY, 0);
        for &(state, mass) in &self.wave {
            let Node { transition: node, span: reached } = self.nodes[state as usize];
            let (shape, uses) = (&shapes[node.shape as usize], &mut self.uses[node.shape as usize]);
            if uses.to_bits() == 0 {
                self.used.push(node.shape);
            }
            *uses += mass;

            let (soon, targets) = (shape.chances.len() - shape.leaps.len(), &targets[node.first_target as usize..]);
            self.pending.spread(&targets[..soon], &shape.chances[..soon], mass);
            for (index, rounds) in (soon..).zip(&shape.leaps) {
                let landing = (targets[index].state(), mass * shape.chances[index].0);
                self.later.entry(round.saturating_add(*rounds)).or_default().push(landing);
                cost += Cost { work: 16, ..Cost::bytes(size_of_val(&landing)) };
            }
            (span, edges) = (span.join(reached), edges + soon);
        }
        self.chain.allowance().spent += cost;
        self.chain.allowance().spent += Cost::work((100 + edges + 8 * self.wave.len()) as u64);
        span
    }

    /// Adds up what the wave's steps counted, a shape at a time, and notes that they reached `span`.
    fn count_steps(&mut self, span: Span) {
        for shape in self.used.drain(..) {
            let (uses, shape) = (std::mem::take(&mut self.uses[shape as usize]), &self.chain.shapes()[shape as usize]);
            for &(slot, count) in &shape.counts {
                self.totals.counts[slot] += uses * count.0;
            }
            for (known, _) in self.pending.spans.iter_mut().zip(shape.reaches).filter(|&(_, is_reached)| is_reached) {
                *known = known.join(span);
            }
        }
    }

    /// Ends the fights that are still going at the cap.
    fn draw_the_rest(&mut self) -> Result<(), Fault> {
        self.pending.drain_into(&mut self.wave, 0.0);
        for &(state, mass) in self.wave.iter().chain(self.later.values().flatten()) {
            let (rules, mut state) = (self.rules, self.chain.states()[state as usize].clone());
            if rules.faults_at_cap(&mut state) {
                return Err(Fault { message: rules.fault(&state), fight: None });
            }
            rules.finish(&state, Outcome::Draw, &mut self.totals);
            self.totals.end(Outcome::Draw);
            self.totals.weigh_pending(mass);
        }
        Ok(())
    }
}
