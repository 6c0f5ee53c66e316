//! The choices that come up in play, and what each option is worth in those that matter most.

use std::collections::hash_map::Entry;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::rollout::Rollouts;
use super::rule_of_thumb::{RuleOfThumb, first_that_applies};
use super::search::SEEDS;
use crate::dice::SeedSplitter;
use crate::engine::{Choice, OptionId, Outcome, Reading, Rules, Stopped};

const MAX_DECISIONS: usize = 2000;
/// Where the fight is not solved, each option of each decision has to be simulated.
const MAX_SIMULATED_DECISIONS: usize = 20;
const FIGHTS_AN_OPTION: u64 = 1000;

/// A state in which the heroes choose.
pub(super) struct Visit<S> {
    pub state: S,
    pub choice: Choice,
    /// How often it comes up in a fight, on average.
    pub frequency: f64,
    pub taken: OptionId,
    /// What each option gains over the usual one. Where that is not known, it is 1 for the one that is taken instead.
    pub gains: Vec<(OptionId, f64)>,
}

impl<S> Visit<S> {
    /// What the usual play would give away here, in a whole fight.
    pub(super) fn stakes(&self) -> f64 {
        self.frequency * self.gains.iter().map(|&(_, gain)| gain).fold(0.0, f64::max)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub readings: Vec<Reading>,
    pub chooser: Option<usize>,
    pub question: String,
    /// How often it comes up in a fight under best play, on average, by a sample of fights.
    pub frequency: f64,
    pub options: Vec<Alternative>,
}

/// An option, with best play after it.
#[derive(Clone, Debug)]
pub(crate) struct Alternative {
    pub words: String,
    pub win: f64,
    pub loss: f64,
    pub is_best: bool,
    pub is_usual: bool,
}

impl Decision {
    /// Whether best play risks a loss here that another option would turn into a draw.
    pub(crate) fn passes_up_a_draw(&self) -> bool {
        const NOTABLE: f64 = 0.01;
        let Some(best) = self.options.iter().find(|option| option.is_best) else { return false };
        let draw = |option: &Alternative| 1.0 - option.win - option.loss;
        self.options.iter().any(|other| (best.loss - other.loss).min(draw(other) - draw(best)) > NOTABLE)
    }
}

fn seeds() -> SeedSplitter {
    SeedSplitter::new(SEEDS).branch(u64::MAX)
}

/// The heroes' choices in a sample of fights under `list`, in the order in which they first come up.
pub(super) fn visits<R: Rules>(rollouts: &Rollouts<R>, list: &[RuleOfThumb]) -> Result<Vec<Visit<R::State>>, Stopped> {
    let (fights, _) = rollouts.affordable(list, seeds())?;
    let (mut positions, mut visits) = (FxHashMap::default(), Vec::new());
    for (state, choice) in rollouts.choices(list, seeds(), fights)? {
        let position = match positions.entry(state) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                visits.push(visit(rollouts, list, new.key().clone(), choice));
                *new.insert(visits.len() - 1)
            }
        };
        visits[position].frequency += 1.0;
    }
    visits.iter_mut().for_each(|visit| visit.frequency /= fights as f64);
    Ok(visits)
}

fn visit<R: Rules>(rollouts: &Rollouts<R>, list: &[RuleOfThumb], state: R::State, choice: Choice) -> Visit<R::State> {
    let solved = rollouts
        .strategy
        .and_then(|strategy| strategy.choose(&state).zip(strategy.options(&state).map(Vec::from_iter)));
    let (taken, gains) = match solved {
        Some((best, options)) => {
            (best, options.iter().map(|(option, after)| (*option, after.worth - options[0].1.worth)).collect())
        }
        None => {
            let taken = first_that_applies(list, rollouts.rules, &state, &choice).unwrap_or(choice.usual);
            (taken, vec![(taken, f64::from(taken != choice.usual))])
        }
    };
    Visit { state, choice, frequency: 0.0, taken, gains }
}

/// First those in which the usual play gives most away, and then the commonest.
pub(super) fn that_matter<R: Rules>(
    rollouts: &Rollouts<R>,
    list: &[RuleOfThumb],
    visits: &[Visit<R::State>],
) -> Result<Vec<Decision>, Stopped> {
    let mut ranked: Vec<_> = visits.iter().collect();
    ranked.sort_by(|a, b| b.stakes().total_cmp(&a.stakes()).then(b.frequency.total_cmp(&a.frequency)));
    ranked.truncate(if rollouts.strategy.is_some() { MAX_DECISIONS } else { MAX_SIMULATED_DECISIONS });
    ranked.into_par_iter().map(|visit| decision(rollouts, list, visit)).collect()
}

fn decision<R: Rules>(
    rollouts: &Rollouts<R>,
    list: &[RuleOfThumb],
    visit: &Visit<R::State>,
) -> Result<Decision, Stopped> {
    let Visit { state, choice, frequency, taken, .. } = visit;
    let question = rollouts.rules.question(state);
    let alternative = |(&option, words)| {
        let solved = rollouts.strategy.and_then(|strategy| strategy.options(state)?.find(|&(own, _)| own == option));
        let [win, loss] = match solved {
            Some((_, after)) => [after.win, after.loss],
            None => {
                let play =
                    |fight| Ok(rollouts.play(list, state, Some(option), seeds().stream(fight), |_, _| {})?.outcome);
                let outcomes: Vec<_> = (0..FIGHTS_AN_OPTION).map(play).collect::<Result<_, Stopped>>()?;
                let share = |wanted| {
                    outcomes.iter().filter(|&&outcome| outcome == wanted).count() as f64 / FIGHTS_AN_OPTION as f64
                };
                [Outcome::Win, Outcome::Loss].map(share)
            }
        };
        Ok(Alternative { words, win, loss, is_best: option == *taken, is_usual: option == choice.usual })
    };
    Ok(Decision {
        readings: rollouts.rules.readings(state),
        chooser: question.chooser,
        question: question.text,
        frequency: *frequency,
        options: choice.options().iter().zip(question.options).map(alternative).collect::<Result<_, Stopped>>()?,
    })
}
