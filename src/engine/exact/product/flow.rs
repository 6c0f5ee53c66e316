//! Pushes terms through the steps, one round at a time, always in the same order.

use std::collections::BTreeMap;

use super::Separable;
use super::atlas::{Atlas, Place, START};
use super::term::{Sum, Term, narrow_side, regroup};
use crate::engine::exact::Unsolved;
use crate::engine::exact::budget::Cost;
use crate::engine::exact::neglect::Neglect;
use crate::engine::exact::shape::Expectation;
use crate::engine::exact::solution::Solution;
use crate::engine::{Layout, Outcome, Side};

/// Probability, by where it is.
type Wave = BTreeMap<Place, Vec<Term>>;

struct Flow<'a, R: Separable> {
    atlas: Atlas<'a, R>,
    /// By the round of its next step.
    going: BTreeMap<u32, Wave>,
    ended: Wave,
    /// By course.
    sums: Vec<Sum>,
    totals: Expectation,
    neglect: Neglect,
}

pub(super) fn run<R: Separable>(atlas: Atlas<R>, layout: &Layout, max_rounds: u32) -> Result<Solution, Unsolved> {
    let (going, ended, sums, neglect) = Default::default();
    let mut flow = Flow { atlas, going, ended, sums, totals: Expectation::new(layout), neglect };
    flow.send(flow.atlas.start(), START, 1)?;
    let mut rounds = Vec::new();
    for round in 1..=max_rounds {
        while let Some(wave) = flow.going.remove(&round) {
            flow.take_steps(wave, round)?;
        }
        if round == max_rounds {
            flow.draw_the_rest();
        }
        rounds.push(flow.totals.take_round());
        if flow.going.is_empty() {
            break;
        }
    }
    flow.finish()?;

    let counted = if flow.neglect.has_any() { flow.atlas.counted_slots() } else { None };
    let could_count = |slot| counted.as_ref().is_none_or(|counted| counted.contains(&slot));
    Ok(Solution::new(rounds, flow.totals, &flow.neglect, could_count))
}

impl<R: Separable> Flow<'_, R> {
    fn take_steps(&mut self, wave: Wave, round: u32) -> Result<(), Unsolved> {
        let wave: Vec<_> =
            wave.into_iter().map(|(place, terms)| Ok((place, self.compact(terms)?))).collect::<Result<_, _>>()?;
        let faint = self.neglect.faint(wave.iter().flat_map(|(_, terms)| terms).map(Term::len).sum());
        for (place, terms) in wave {
            for term in terms {
                self.take_step(&term, place, round, faint)?;
                self.atlas.allowance.spent.bytes -= term.bytes();
            }
        }
        Ok(())
    }

    fn take_step(&mut self, term: &Term, place: Place, round: u32, faint: f64) -> Result<(), Unsolved> {
        let side = self.atlas.at_stake(place);
        let (ours, theirs, mut edges) = (term.of(side), term.of(side.opponent()), 0);
        for &(level, weight) in ours.weights.iter() {
            let mass = weight * theirs.total;
            if mass <= faint {
                self.neglect.add(mass);
                continue;
            }
            let row = self.atlas.row(place, level)?;
            for &(slot, count) in &row.counts {
                self.totals.counts[slot] += mass * count;
            }
            for edge in &row.edges {
                if edge.course as usize >= self.sums.len() {
                    self.sums.resize_with(edge.course as usize + 1, Sum::default);
                }
                self.sums[edge.course as usize].add(edge.level, weight * edge.chance);
            }
            edges += row.edges.len();
        }
        self.atlas.allowance.spent += Cost::work((100 + 3 * edges + 10 * ours.weights.len()) as u64);

        for number in 0..self.sums.len() {
            if !self.sums[number].is_empty() {
                let course = self.atlas.courses(place)[number];
                let next = Term::new(side, self.sums[number].take(), self.atlas.carry(course, theirs));
                self.send(next, course.to, round.saturating_add(course.rounds))?;
            }
        }
        self.atlas.allowance.check()
    }

    fn send(&mut self, term: Term, place: Place, round: u32) -> Result<(), Unsolved> {
        self.atlas.allowance.spent += Cost { work: 100, bytes: term.bytes(), ..Cost::default() };
        if self.atlas.outcome(place).is_none() {
            self.going.entry(round).or_default().entry(place).or_default().push(term);
            return Ok(());
        }
        let mut terms = self.ended.remove(&place).unwrap_or_default();
        terms.push(term);
        if terms.len().is_multiple_of(16) {
            terms = self.compact(terms)?;
        }
        self.ended.insert(place, terms);
        Ok(())
    }

    /// Keeps the terms of one place from ever being many more than either side has healths.
    fn compact(&mut self, terms: Vec<Term>) -> Result<Vec<Term>, Unsolved> {
        let Some(side) = narrow_side(&terms) else { return Ok(terms) };
        let (allowance, mut fewer) = (&mut self.atlas.allowance, Vec::new());
        for (term, additions) in regroup(&terms, side, &mut Sum::default()) {
            allowance.spent += Cost { work: 100 + 3 * additions as u64, bytes: term.bytes(), ..Cost::default() };
            allowance.check()?;
            fewer.push(term);
        }
        allowance.spent.bytes -= terms.iter().map(Term::bytes).sum::<u64>();
        Ok(fewer)
    }

    /// Ends the fights that are still going at the cap.
    fn draw_the_rest(&mut self) {
        for (place, terms) in std::mem::take(&mut self.going).into_values().flatten() {
            self.totals.end(Outcome::Draw);
            self.totals.weigh_pending(terms.iter().map(Term::mass).sum());
            self.ended.entry(place).or_default().extend(terms);
        }
    }

    /// Counts what is read from each fight's last state.
    fn finish(&mut self) -> Result<(), Unsolved> {
        for (&place, terms) in &self.ended {
            for (term, additions) in regroup(terms, narrow_side(terms).unwrap_or(Side::Hero), &mut Sum::default()) {
                self.atlas.allowance.spent += Cost::work(100 + 3 * additions as u64);
                self.atlas.finish(place, &term, &mut self.totals)?;
            }
        }
        Ok(())
    }
}
