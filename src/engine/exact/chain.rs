//! The fight as a Markov chain, built a state at a time as probability first reaches it.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Unsolved;
use super::branches::Branches;
use super::budget::Allowance;
use crate::engine::{Column, Layout, MetricId, Observer, Outcome, Rules, Step};

/// A state's position in the chain. The start is 0.
pub(super) type StateId = u32;

/// A transition to a state in which the fight goes on.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub chance: f64,
    pub to: StateId,
    /// The rounds that pass.
    pub rounds: u32,
}

/// What a step from one state leads to.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub edges: Range<u32>,
    /// In `Chain::gains`.
    pub gains: Range<u32>,
    /// In `Chain::marks`, from 1, or 0 for the many states that neither end the fight nor roll a save.
    pub mark: u32,
}

/// The expectations of a step that are reported by round.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mark {
    /// By [`Outcome`].
    pub ended: [f64; 3],
    pub saves_attempted: f64,
    pub saves_passed: f64,
}

/// The expected counts of one step: the layout's metrics, then each member's columns.
pub(super) struct Expectation {
    pub counts: Vec<f64>,
    first_column: usize,
    column_count: usize,
    /// What the current run of the step counted. Its chance is known only once it has run.
    pending: Vec<(usize, u64)>,
    pending_saves: [u32; 2],
    mark: Mark,
}

impl Expectation {
    fn new(layout: &Layout) -> Self {
        let (first_column, column_count) = (layout.metrics.len(), layout.column_count());
        let counts = vec![0.0; first_column + layout.members.len() * column_count];
        Self { counts, first_column, column_count, pending: Vec::new(), pending_saves: [0; 2], mark: Mark::default() }
    }

    #[inline]
    fn weigh_pending(&mut self, chance: f64) {
        for (slot, amount) in self.pending.drain(..) {
            self.counts[slot] += chance * amount as f64;
        }
        if self.pending_saves[0] > 0 {
            let [attempted, passed] = std::mem::take(&mut self.pending_saves);
            self.mark.saves_attempted += chance * f64::from(attempted);
            self.mark.saves_passed += chance * f64::from(passed);
        }
    }
}

impl<E> Observer<E> for Expectation {
    #[inline]
    fn count(&mut self, metric: impl Into<MetricId>, amount: u64) {
        self.pending.push((metric.into().0, amount));
    }

    #[inline]
    fn credit(&mut self, member: usize, column: Column, amount: u64) {
        self.pending.push((self.first_column + member * self.column_count + column.index(), amount));
    }

    #[inline]
    fn death_save(&mut self, passed: bool) {
        self.pending_saves[0] += 1;
        self.pending_saves[1] += u32::from(passed);
    }
}

pub(super) struct Chain<'a, R: Rules> {
    rules: &'a R,
    states: IndexSet<R::State, FxBuildHasher>,
    /// None until the state's step has been explored.
    pub nodes: Vec<Option<Node>>,
    pub edges: Vec<Edge>,
    pub marks: Vec<Mark>,
    /// The non-zero expected counts of each node's step, as (slot, amount).
    pub gains: Vec<(u32, f64)>,
    pub expectation: Expectation,
    pub allowance: Allowance<'a>,
    branches: Branches,
}

impl<'a, R: Rules> Chain<'a, R> {
    pub(super) fn new(rules: &'a R, layout: &Layout, allowance: Allowance<'a>) -> Self {
        Self {
            rules,
            states: IndexSet::from_iter([rules.start()]),
            nodes: vec![None],
            edges: Vec::new(),
            marks: vec![Mark::default()],
            gains: Vec::new(),
            expectation: Expectation::new(layout),
            allowance,
            branches: Branches::default(),
        }
    }

    /// Runs the step from `id` with every list of answers.
    pub(super) fn explore(&mut self, id: StateId) -> Result<Node, Unsolved> {
        let first_edge = self.edges.len();
        let mut state = self.states[id as usize].clone();
        let mut merged = 0;
        loop {
            let step = self.rules.step(&mut state, &mut self.branches, &mut self.expectation);
            let chance = self.branches.probability();
            match step {
                Step::Continue => self.add_edge(first_edge, &state, 0, chance),
                Step::Advance(rounds) => self.add_edge(first_edge, &state, rounds, chance),
                Step::Over(outcome) => {
                    self.rules.finish(&state, outcome, &mut self.expectation);
                    self.expectation.mark.ended[outcome as usize] += chance;
                }
            }
            self.expectation.weigh_pending(chance);
            self.allowance.spend_on_step(self.branches.rolls());
            self.allowance.spend(std::mem::take(&mut self.branches.work), 0);
            self.allowance.check()?;
            // A step with millions of branches must not hold an edge for each.
            if self.edges.len() - first_edge > 2 * merged + 4096 {
                merged = self.merge_edges(first_edge);
            }
            if !self.branches.advance() {
                break;
            }
            state.clone_from(&self.states[id as usize]);
        }
        self.merge_edges(first_edge);
        let node = self.close_node(id, first_edge);
        self.nodes[id as usize] = Some(node.clone());
        Ok(node)
    }

    /// Adds to `counts` what the rules count when a fight runs out of rounds in state `id`, `chance` of the time.
    pub(super) fn finish_in_a_draw(&mut self, id: StateId, chance: f64) {
        self.rules.finish(&self.states[id as usize], Outcome::Draw, &mut self.expectation);
        self.expectation.weigh_pending(chance);
    }

    #[inline]
    fn add_edge(&mut self, first_edge: usize, state: &R::State, rounds: u32, chance: f64) {
        // Neighboring answers often lead to the same state, as all misses do.
        if let Some(last) = self.edges[first_edge..].last_mut()
            && last.rounds == rounds
            && self.states[last.to as usize] == *state
        {
            last.chance += chance;
            return;
        }
        let to = self.states.get_index_of(state).unwrap_or_else(|| {
            self.allowance.spend_on_state();
            self.nodes.push(None);
            self.states.insert_full(state.clone()).0
        });
        self.edges.push(Edge { chance, to: to as StateId, rounds });
    }

    /// Joins the edges from `first_edge` on that lead to the same place, and gives how many remain.
    fn merge_edges(&mut self, first_edge: usize) -> usize {
        /// Sorting a short list costs more than following its few repeats.
        const SHORT: usize = 12;
        if self.edges.len() - first_edge > SHORT {
            let mut edges = self.edges.split_off(first_edge);
            self.allowance.spend(8 * edges.len() as u64, 0);
            edges.sort_by_key(|edge| (edge.rounds, edge.to));
            let joined = edges.chunk_by(|a, b| (a.rounds, a.to) == (b.rounds, b.to));
            self.edges.extend(joined.map(|same| Edge { chance: same.iter().map(|edge| edge.chance).sum(), ..same[0] }));
        }
        self.edges.len() - first_edge
    }

    fn close_node(&mut self, id: StateId, first_edge: usize) -> Node {
        // A step that may be taken again, like a rerolled tie, is taken 1 / (1 − p) times on average.
        let repeats = |edge: &mut Edge| edge.to == id && edge.rounds == 0;
        let again: f64 = self.edges.extract_if(first_edge.., repeats).map(|edge| edge.chance).sum();
        let times = 1.0 / (1.0 - again);
        self.edges[first_edge..].iter_mut().for_each(|edge| edge.chance *= times);

        let first_gain = self.gains.len();
        for (slot, count) in (0..).zip(&mut self.expectation.counts) {
            if *count != 0.0 {
                self.gains.push((slot, std::mem::take(count) * times));
            }
        }
        let mut mark = 0;
        if self.expectation.mark != Mark::default() {
            mark = self.marks.len() as u32;
            self.marks.push(Mark::default());
            self.marks[mark as usize].add(&std::mem::take(&mut self.expectation.mark), times);
        }
        let stored = size_of_val(&self.edges[first_edge..]) + size_of_val(&self.gains[first_gain..]);
        self.allowance.spend(self.expectation.counts.len() as u64 / 4, stored);
        Node {
            edges: first_edge as u32..self.edges.len() as u32,
            gains: first_gain as u32..self.gains.len() as u32,
            mark,
        }
    }
}

impl Mark {
    #[inline]
    pub(super) fn add(&mut self, other: &Self, times: f64) {
        for (ours, theirs) in self.ended.iter_mut().zip(other.ended) {
            *ours += theirs * times;
        }
        self.saves_attempted += other.saves_attempted * times;
        self.saves_passed += other.saves_passed * times;
    }
}
