//! Dice that give every answer in turn, like an odometer: the last roll of a step turns fastest.

use std::ops::Range;

use crate::dice::{Dice, Weights};

/// Convolving more than this many terms for one sum is past any budget.
const MAX_CONVOLUTION: u64 = 50_000_000;

/// One roll of the step being explored.
struct Fork {
    /// The chances of its answers, in `Branches::chances`.
    answers: Range<usize>,
    taken: usize,
    /// The chance of the answers so far, this one included.
    reach: f64,
}

#[derive(Default)]
pub(super) struct Branches {
    forks: Vec<Fork>,
    chances: Vec<f64>,
    depth: usize,
    /// The distribution of each (count, sides) that has been summed.
    sums: Vec<((u32, u32), Vec<f64>)>,
    /// Work done since it was last collected.
    pub work: u64,
}

impl Branches {
    /// The chance of the answers given in this run of the step.
    #[inline]
    pub(super) fn probability(&self) -> f64 {
        self.reach_before(self.forks.len())
    }

    #[inline]
    pub(super) fn rolls(&self) -> usize {
        self.forks.len()
    }

    /// Moves to the next list of answers. False after the last, which leaves it ready for another step.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(last) = self.forks.len().checked_sub(1) {
            let before = self.reach_before(last);
            let fork = &mut self.forks[last];
            if let Some(next) = (fork.taken + 1..fork.answers.end).find(|&answer| self.chances[answer] > 0.0) {
                (fork.taken, fork.reach) = (next, before * self.chances[next]);
                return true;
            }
            self.chances.truncate(fork.answers.start);
            self.forks.pop();
        }
        false
    }

    #[inline]
    fn reach_before(&self, depth: usize) -> f64 {
        depth.checked_sub(1).map_or(1.0, |previous| self.forks[previous].reach)
    }

    /// The index of the answer to give. `list` adds the answers' chances, if this roll is new.
    #[inline(always)]
    fn answer(&mut self, list: impl FnOnce(&mut Self)) -> usize {
        if self.depth == self.forks.len() {
            self.fork(list);
        }
        let fork = &self.forks[self.depth];
        self.depth += 1;
        fork.taken - fork.answers.start
    }

    #[inline(never)]
    fn fork(&mut self, list: impl FnOnce(&mut Self)) {
        let start = self.chances.len();
        list(self);
        let answers = start..self.chances.len();
        let taken = answers.clone().find(|&answer| self.chances[answer] > 0.0).unwrap_or(start);
        let reach = self.probability() * self.chances[taken];
        self.work += answers.len() as u64;
        self.forks.push(Fork { answers, taken, reach });
    }

    fn list_sums(&mut self, count: u32, sides: u32) {
        if let Some((_, chances)) = self.sums.iter().find(|(dice, _)| *dice == (count, sides)) {
            return self.chances.extend(chances);
        }
        let terms = (u64::from(count) * u64::from(sides)).saturating_pow(2) / 2;
        let affordable = terms <= MAX_CONVOLUTION;
        self.work = self.work.saturating_add(if affordable { terms } else { u64::MAX / 2 });
        let chances = if affordable { sum_distribution(count, sides) } else { vec![1.0] };
        self.chances.extend(&chances);
        self.sums.push(((count, sides), chances));
    }
}

/// The chance of each total from `count` up, by convolution.
fn sum_distribution(count: u32, sides: u32) -> Vec<f64> {
    (0..count).fold(vec![1.0], |totals, _| {
        let mut next = vec![0.0; totals.len() + sides as usize - 1];
        for (total, chance) in totals.iter().enumerate() {
            let share = chance / f64::from(sides);
            next[total..][..sides as usize].iter_mut().for_each(|next| *next += share);
        }
        next
    })
}

impl Dice for Branches {
    #[inline]
    fn is_exhaustive(&self) -> bool {
        true
    }

    #[inline]
    fn die(&mut self, sides: u32) -> u32 {
        self.sum(1, sides)
    }

    #[inline(always)]
    fn sum(&mut self, count: u32, sides: u32) -> u32 {
        count + self.answer(|this| this.list_sums(count, sides)) as u32
    }

    #[inline]
    fn chance(&mut self, favorable: u64, total: u64) -> bool {
        let favorable = favorable.min(total);
        let shares = [total - favorable, favorable].map(|ways| ways as f64 / total as f64);
        self.answer(|this| this.chances.extend(shares)) == 1
    }

    #[inline]
    fn pick(&mut self, weights: &Weights) -> usize {
        self.answer(|this| this.chances.extend(weights.probabilities()))
    }
}
