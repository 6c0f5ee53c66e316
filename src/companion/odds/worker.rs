//! Works out the forecasts of one position. Each function gives none as soon as they are no longer wanted.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::{AssumedPlay, BestOption, Forecast, OutcomeChances};
use crate::companion::best_play::Policies;
use crate::companion::rest_of_fight::RestOfFight;
use crate::engine::{
    BestPlay, Budget, Choice, Matchup, Monitor, OptionId, Rules, SampleSize, Sampling, Stopped, Summary,
};

/// Enough for ±1.6 points.
const FIRST_FIGHTS: SampleSize = SampleSize::Fights(4000);
/// The half-width to simulate to where the fight is too large to solve.
const LAST_PRECISION: SampleSize = SampleSize::Precision(0.001);
/// Likewise for a policy that a better one may soon replace.
const FOUND_PRECISION: SampleSize = SampleSize::Precision(0.004);
/// Every option meets the same dice, which sharpens their differences. They are not the dice of the fight.
const SEED: u64 = u64::MAX;

pub(super) struct Worker<R: Rules> {
    pub rest: RestOfFight<R>,
    pub choice: Option<Choice>,
    pub sender: Sender<Forecast>,
    pub monitor: Arc<Monitor>,
}

impl<R: Rules> Clone for Worker<R> {
    fn clone(&self) -> Self {
        let Self { rest, choice, sender, monitor } = self;
        Self { rest: rest.clone(), choice: choice.clone(), sender: sender.clone(), monitor: Arc::clone(monitor) }
    }
}

impl<R: Rules> Worker<R> {
    /// Estimates, and then the exact figure of the position. The options' figures only stand in for those of best play.
    pub(super) fn usual_play(
        &self,
        matchup: fn(RestOfFight<R>) -> Matchup,
        policies: Option<&Policies<R>>,
    ) -> Option<()> {
        let whole = matchup(self.rest.clone());
        let mut forecast = Forecast { overall: Some(self.estimate(&whole)?), ..Forecast::default() };
        self.send(&forecast)?;
        if !policies.is_some_and(Policies::has_any) {
            forecast.options = self.each_option(&self.rest, |taken| self.estimate(&matchup(taken)))?;
            self.send(&forecast)?;
        }
        let settled = self.settle(&whole, Budget::Quick, LAST_PRECISION)?;
        forecast.overall = Some(settled);
        forecast.options.iter_mut().take(1).for_each(|(_, usual)| *usual = settled);
        self.send(&forecast)
    }

    /// The figures of each policy that the search comes to.
    pub(super) fn best_play(&self, policies: &Policies<R>) -> Option<()> {
        let mut seen = 0;
        loop {
            let rest = RestOfFight { policy: Some(policies.next(&mut seen)?), ..self.rest.clone() };
            if let Some(forecast) = self.solved(&rest) {
                return self.send(&forecast);
            }
            self.send(&self.found(&rest, |matchup| self.estimate(matchup))?)?;
            self.send(&self.found(&rest, |matchup| self.settle(matchup, Budget::Brief, FOUND_PRECISION))?)?;
        }
    }

    /// The solver's own figures, if the policy is a solution and they hold.
    fn solved(&self, rest: &RestOfFight<R>) -> Option<Forecast> {
        let Some(BestPlay::Solved(strategy)) = rest.policy.as_deref() else { return None };
        let options = strategy.options(&rest.state).into_iter().flatten();
        self.is_cap_far(rest)?.then_some(Forecast {
            play: AssumedPlay::Best,
            overall: Some(strategy.prospects(&rest.state)?.into()),
            options: options.map(|(option, prospects)| (option, prospects.into())).collect(),
            best: strategy.choose(&rest.state).map(|option| BestOption { option, is_sure: true }),
        })
    }

    /// The solver knows no cap on rounds. If none of many fights goes a quarter of the way there, it changes no digit.
    fn is_cap_far(&self, rest: &RestOfFight<R>) -> Option<bool> {
        let rounds_left = rest.rounds_left.div_ceil(4);
        let played =
            self.simulate(&RestOfFight { rounds_left, ..rest.clone() }.into_matchup(), SampleSize::Fights(500))?;
        Some(played.by_round().iter().all(|row| row.round < rounds_left))
    }

    /// What following the policy gives, as `measure` finds it.
    fn found(&self, rest: &RestOfFight<R>, measure: impl Fn(&Matchup) -> Option<OutcomeChances>) -> Option<Forecast> {
        let options = self.each_option(rest, |taken| measure(&taken.into_matchup()))?;
        let overall = if options.is_empty() { Some(measure(&rest.clone().into_matchup())?) } else { None };
        Some(Forecast { play: AssumedPlay::BestFound, overall, options, best: None }.marking_the_leader())
    }

    /// The usual option first.
    fn each_option(
        &self,
        rest: &RestOfFight<R>,
        measure: impl Fn(RestOfFight<R>) -> Option<OutcomeChances>,
    ) -> Option<Vec<(OptionId, OutcomeChances)>> {
        let Some(choice) = &self.choice else { return Some(Vec::new()) };
        let others = choice.options().iter().copied().filter(|&option| option != choice.usual);
        let measured = |option| Some((option, measure(RestOfFight { first: Some(option), ..rest.clone() })?));
        [choice.usual].into_iter().chain(others).map(measured).collect()
    }

    /// Exact if `budget` is enough, and otherwise simulated to `size`.
    fn settle(&self, matchup: &Matchup, budget: Budget, size: SampleSize) -> Option<OutcomeChances> {
        match matchup.solve_watched(budget, &self.monitor) {
            Ok(summary) => Some((&summary).into()),
            Err(Stopped::Cancelled) => None,
            Err(_) => Some((&self.simulate(matchup, size)?).into()),
        }
    }

    /// A first figure. What ends within the round, as fleeing does, takes no time to solve.
    fn estimate(&self, matchup: &Matchup) -> Option<OutcomeChances> {
        let summary = self.simulate(matchup, FIRST_FIGHTS)?;
        let ends_at_once = summary.by_round().iter().all(|row| row.round == 1);
        if ends_at_once { self.settle(matchup, Budget::Brief, FIRST_FIGHTS) } else { Some((&summary).into()) }
    }

    fn simulate(&self, matchup: &Matchup, size: SampleSize) -> Option<Summary> {
        matchup.simulate_watched(Sampling { size, ..Sampling::new(0, SEED) }, &self.monitor).ok()
    }

    fn send(&self, forecast: &Forecast) -> Option<()> {
        self.sender.send(forecast.clone()).ok()
    }
}
