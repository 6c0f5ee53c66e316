//! Pushes probability through the chain, one round at a time, always in the same order.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Unsolved;
use super::chain::{Chain, Mark, StateId};
use crate::engine::{DeathSaveRow, Estimate, Figure, Layout, Method, MetricKind, Outcome, RoundRow, Rules, Summary};

/// Once all the fights still going are less likely than this, they are left out.
/// A mean of at most 1,000,000 then still holds to 1e-9.
const NEGLIGIBLE: f64 = 1e-15;

/// Probability that waits in states, with a list of the states that have some.
#[derive(Default)]
struct Pool {
    mass: Vec<f64>,
    filled: Vec<StateId>,
}

impl Pool {
    #[inline]
    fn add(&mut self, state: StateId, mass: f64) {
        let held = &mut self.mass[state as usize];
        if *held == 0.0 {
            self.filled.push(state);
        }
        *held += mass;
    }

    fn total(&self) -> f64 {
        self.filled.iter().map(|&state| self.mass[state as usize]).sum()
    }
}

pub(super) struct Solution {
    /// By round, from round 1.
    rounds: Vec<Mark>,
    /// The layout's metrics, then each member's columns.
    counts: Vec<f64>,
    /// Whether any fights were left out as negligible.
    trimmed: bool,
}

struct Flow<'a, R: Rules> {
    chain: Chain<'a, R>,
    now: Pool,
    next: Pool,
    /// What skips more than one round, by the round in which it lands.
    later: BTreeMap<u32, Vec<(StateId, f64)>>,
    /// How often each state's step is taken, on average.
    visits: Vec<f64>,
    trimmed: bool,
}

pub(super) fn run<R: Rules>(chain: Chain<R>, max_rounds: u32) -> Result<Solution, Unsolved> {
    let (now, next, later) = Default::default();
    let mut flow = Flow { chain, now, next, later, visits: Vec::new(), trimmed: false };
    flow.make_room();
    flow.now.add(0, 1.0);
    let mut rounds = Vec::new();
    for round in 1..=max_rounds {
        rounds.push(flow.play_round(round)?);
        std::mem::swap(&mut flow.now, &mut flow.next);
        if round == max_rounds {
            rounds[round as usize - 1].ended[Outcome::Draw as usize] += flow.draw_the_rest();
        } else if flow.later.is_empty() && flow.now.total() < NEGLIGIBLE {
            flow.trimmed |= !flow.now.filled.is_empty();
            break;
        }
    }
    Ok(Solution { rounds, trimmed: flow.trimmed, counts: flow.total_counts() })
}

impl<R: Rules> Flow<'_, R> {
    fn make_room(&mut self) {
        for list in [&mut self.now.mass, &mut self.next.mass, &mut self.visits] {
            list.resize(self.chain.nodes.len(), 0.0);
        }
    }

    fn play_round(&mut self, round: u32) -> Result<Mark, Unsolved> {
        for (state, mass) in self.later.remove(&round).unwrap_or_default() {
            self.now.add(state, mass);
        }
        let (mut mark, mut wave) = (Mark::default(), Vec::new());
        while !self.now.filled.is_empty() {
            // Steps that lead back to an earlier state of the round would never quite empty it.
            let negligible = self.now.total() < NEGLIGIBLE * NEGLIGIBLE;
            self.trimmed |= negligible;
            std::mem::swap(&mut wave, &mut self.now.filled);
            for state in wave.drain(..) {
                let mass = std::mem::take(&mut self.now.mass[state as usize]);
                if mass > 0.0 && !negligible {
                    self.take_step(state, mass, round, &mut mark)?;
                }
            }
            self.chain.allowance.check()?;
        }
        Ok(mark)
    }

    #[inline]
    fn take_step(&mut self, state: StateId, mass: f64, round: u32, mark: &mut Mark) -> Result<(), Unsolved> {
        let node = match &self.chain.nodes[state as usize] {
            Some(node) => node.clone(),
            None => {
                let node = self.chain.explore(state)?;
                self.make_room();
                node
            }
        };
        self.visits[state as usize] += mass;
        if node.mark != 0 {
            mark.add(&self.chain.marks[node.mark as usize], mass);
        }
        self.chain.allowance.spend(node.edges.len() as u64 + 4, 0);
        for edge in &self.chain.edges[node.edges.start as usize..node.edges.end as usize] {
            let mass = mass * edge.chance;
            match edge.rounds {
                0 => self.now.add(edge.to, mass),
                1 => self.next.add(edge.to, mass),
                rounds => {
                    self.later.entry(round.saturating_add(rounds)).or_default().push((edge.to, mass));
                    self.chain.allowance.spend(8, size_of::<(StateId, f64)>());
                }
            }
        }
        Ok(())
    }

    /// Ends the fights that are still going at the cap, and gives their chance.
    fn draw_the_rest(&mut self) -> f64 {
        for (state, mass) in std::mem::take(&mut self.later).into_values().flatten() {
            self.now.add(state, mass);
        }
        let mut drawn = 0.0;
        for &state in &self.now.filled {
            let mass = std::mem::take(&mut self.now.mass[state as usize]);
            self.chain.finish_in_a_draw(state, mass);
            drawn += mass;
        }
        drawn
    }

    fn total_counts(self) -> Vec<f64> {
        let mut counts = self.chain.expectation.counts;
        for (node, visits) in self.chain.nodes.iter().zip(self.visits) {
            let gains = node.as_ref().map_or(0..0, |node| node.gains.start as usize..node.gains.end as usize);
            for &(slot, amount) in &self.chain.gains[gains] {
                counts[slot as usize] += visits * amount;
            }
        }
        counts
    }
}

impl Solution {
    pub(super) fn summarize(&self, layout: &Arc<Layout>) -> Summary {
        let numbered = || (1..).zip(&self.rounds);
        let by_round: Vec<_> = numbered()
            .map(|(round, mark)| RoundRow::new(round, mark.ended, None))
            .filter(|row| row.total() > 0.0)
            .collect();
        let death_saves = numbered().filter(|(_, mark)| mark.saves_attempted > 0.0).map(|(round, mark)| DeathSaveRow {
            round,
            attempted: mark.saves_attempted,
            passed: mark.saves_passed,
        });

        let ended =
            Outcome::ALL.map(|outcome| self.rounds.iter().map(|mark| mark.ended[outcome as usize]).sum::<f64>());
        // Dividing by the total takes out rounding, so that the only possible outcome has exactly 1.
        let total: f64 = ended.iter().sum();
        let sole_outcome = ended.iter().filter(|&&chance| chance > 0.0).count() == 1;
        let outcomes =
            ended.map(|chance| Estimate::exact(chance / total, !self.trimmed && (chance == 0.0 || sole_outcome)));
        let length = by_round.iter().map(|row| f64::from(row.round) * row.total()).sum::<f64>() / total;

        let estimate = |kind, count: f64| match kind {
            MetricKind::Share => Estimate::exact((count / total).min(1.0), !self.trimmed && count == 0.0),
            MetricKind::Mean => Estimate::exact(count / total, false),
        };
        let (metrics, columns) = self.counts.split_at(layout.metrics.len());
        let own = layout.metrics.iter().zip(metrics).map(|(metric, &count)| estimate(metric.kind, count));
        let kinds = layout.members.iter().flat_map(|_| layout.columns()).map(|column| column.kind);
        let figures = kinds.zip(columns).map(|(kind, &count)| match kind {
            MetricKind::Share => Figure::Share(estimate(kind, count)),
            MetricKind::Mean => Figure::Mean(count / total),
        });
        Summary {
            method: Method::Exact,
            layout: Arc::clone(layout),
            estimates: outcomes.into_iter().chain([Estimate::exact(length, false)]).chain(own).collect(),
            by_round,
            death_saves: death_saves.collect(),
            figures: figures.collect(),
        }
    }
}
