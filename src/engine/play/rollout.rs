//! Plays fights under rules of thumb, to score them and to see where other options would do better.

use std::ops::Range;

use rayon::prelude::*;
use smallvec::SmallVec;

use super::rule_of_thumb::{RuleOfThumb, first_that_applies};
use crate::dice::{SeedSplitter, Stream};
use crate::engine::{
    Choice, DEFAULT_MAX_ROUNDS, Fault, Fight, Goal, Monitor, OptionId, Outcome, Reading, Rules, Side, Stopped,
    Strategy, Unsolved,
};

const EFFORT: u64 = 400_000;
const PILOT_FIGHTS: u64 = 64;
const MAX_FIGHTS: u64 = 20_000;

/// A fight that was played out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Played {
    /// What it was worth. With a strategy, the luck of the dice is taken out of that.
    pub worth: f64,
    pub outcome: Outcome,
    pub steps: u64,
}

/// One of the heroes' choices, as it came up in a fight.
pub(super) struct WeighedChoice {
    pub choice: Choice,
    pub readings: Vec<Reading>,
    /// What each option is worth.
    pub worths: SmallVec<[(OptionId, f64); 4]>,
}

pub(super) struct Rollouts<'a, R: Rules> {
    pub rules: &'a R,
    pub start: &'a R::State,
    pub goal: Goal,
    /// If the fight is solved. It tells what options are worth, and plays the enemies if they play best.
    pub strategy: Option<&'a Strategy<R>>,
    /// Whether the heroes follow the strategy where no rule of thumb applies, and not their tactics.
    pub follows_strategy: bool,
    /// The steps that one list is played for.
    pub effort: u64,
    pub monitor: &'a Monitor,
}

impl<'a, R: Rules> Rollouts<'a, R> {
    /// With the full effort, and no strategy.
    pub(super) fn new(rules: &'a R, start: &'a R::State, goal: Goal, monitor: &'a Monitor) -> Self {
        Self { rules, start, goal, strategy: None, follows_strategy: false, effort: EFFORT, monitor }
    }

    /// The fights under `list` that take the effort, and the steps of one.
    pub(super) fn affordable(&self, list: &[RuleOfThumb], seeds: SeedSplitter) -> Result<(u64, u64), Stopped> {
        let pilot = self.score(list, seeds, 0..PILOT_FIGHTS)?;
        let steps_a_fight = pilot.iter().map(|played| played.steps).sum::<u64>().div_ceil(PILOT_FIGHTS);
        Ok(((self.effort / steps_a_fight).clamp(PILOT_FIGHTS, MAX_FIGHTS), steps_a_fight))
    }

    /// Plays the fights at `indices` of `seeds`.
    pub(super) fn score(
        &self,
        list: &[RuleOfThumb],
        seeds: SeedSplitter,
        indices: Range<u64>,
    ) -> Result<Vec<Played>, Stopped> {
        let play = |index| self.play(list, self.start, None, seeds.stream(index), |_, _| {});
        indices.into_par_iter().map(play).collect::<Vec<_>>().into_iter().collect()
    }

    /// The heroes' choices in the first `fights` of `seeds`.
    pub(super) fn choices(
        &self,
        list: &[RuleOfThumb],
        seeds: SeedSplitter,
        fights: u64,
    ) -> Result<Vec<(R::State, Choice)>, Stopped> {
        let play = |index| {
            let mut met = Vec::new();
            self.play(list, self.start, None, seeds.stream(index), |state, choice| {
                met.push((state.clone(), choice.clone()))
            })?;
            Ok(met)
        };
        let met: Vec<Result<_, Stopped>> = (0..fights).into_par_iter().map(play).collect();
        Ok(met.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// Finds what each option is worth: with best play after it if that is known, else in one fight on `dice` under `list`.
    pub(super) fn weigh(
        &self,
        list: &[RuleOfThumb],
        state: &R::State,
        choice: &Choice,
        dice: &Stream,
    ) -> Result<WeighedChoice, Stopped> {
        /// Waiting can tie with the move that wins in every state, and still never win.
        const PROGRESS: f64 = 1e-6;
        let worths = match self.strategy.and_then(|strategy| strategy.options(state).zip(strategy.choose(state))) {
            Some((options, best)) => options
                .map(|(option, after)| (option, after.worth * (1.0 + PROGRESS * f64::from(option == best))))
                .collect(),
            None => {
                let play = |&option| Ok((option, self.play(list, state, Some(option), dice.clone(), |_, _| {})?.worth));
                choice.options().iter().map(play).collect::<Result<_, Stopped>>()?
            }
        };
        Ok(WeighedChoice { choice: choice.clone(), readings: self.rules.readings(state), worths })
    }

    /// Plays on from `state`, with `first` taken there if it is given, and shows `visit` each of the heroes' choices.
    pub(super) fn play(
        &self,
        list: &[RuleOfThumb],
        state: &R::State,
        mut first: Option<OptionId>,
        mut dice: Stream,
        mut visit: impl FnMut(&R::State, &Choice),
    ) -> Result<Played, Stopped> {
        self.monitor.check()?;
        let mut fight = Fight::resume(self.rules, state.clone(), 1, DEFAULT_MAX_ROUNDS);
        let (mut steps, mut regret, mut last_worth) = (0, 0.0, 0.0);
        let outcome = loop {
            let state = fight.state();
            let option = match self.rules.choice(state) {
                Some(choice) if choice.side == Side::Hero => {
                    visit(state, &choice);
                    let option = first.take().or_else(|| first_that_applies(list, self.rules, state, &choice));
                    let option = option.or_else(|| self.strategy.filter(|_| self.follows_strategy)?.choose(state));
                    if let Some([best, taken]) = self.worths(state, option.unwrap_or(choice.usual)) {
                        (regret, last_worth) = (regret + best - taken, taken);
                    }
                    option
                }
                Some(choice) if self.goal.play.is_best_for(choice.side) => {
                    self.strategy.ok_or(Unsolved::TooLargeForBoth)?.choose(state)
                }
                _ => None,
            };
            steps += 1;
            let ended = match option {
                Some(option) => fight.step_with(option, &mut dice, &mut ()),
                None => fight.step(&mut dice, &mut ()),
            };
            if let Some(outcome) = ended {
                break outcome;
            }
        };
        if fight.is_faulted() {
            return Err(Fault { message: self.rules.fault(fight.state()), fight: None }.into());
        }
        let worth = match (self.strategy, outcome) {
            // A policy falls short of best play by just what its choices are expected to give away.
            (Some(strategy), _) => {
                strategy.at_start().worth - regret - if fight.is_capped() { last_worth } else { 0.0 }
            }
            (None, Outcome::Win) => 1.0,
            (None, Outcome::Draw) if !fight.is_capped() => self.goal.draw_worth,
            (None, _) => 0.0,
        };
        Ok(Played { worth, outcome, steps })
    }

    /// What the best option and `taken` are worth, if the fight is solved.
    fn worths(&self, state: &R::State, taken: OptionId) -> Option<[f64; 2]> {
        let options = self.strategy?.options(state)?;
        Some(options.fold([0.0; 2], |[best, own]: [f64; 2], (option, after)| {
            [best.max(after.worth), if option == taken { after.worth } else { own }]
        }))
    }
}
