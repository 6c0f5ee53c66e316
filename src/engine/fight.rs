//! One fight, stepped: the only place where rounds are counted and capped as they are played.

use super::{Dealer, Observer, Outcome, Rules, Step};
use crate::dice::Dice;

pub(crate) const DEFAULT_MAX_ROUNDS: u32 = 1000;
pub(crate) const MAX_ROUNDS: u32 = 100_000;

/// A fight in progress.
///
/// ```
/// use oddsmith::demonspawn::Adventure;
/// use oddsmith::{Fight, Scenario, Stream};
///
/// let troll = Scenario::open("troll")?.prepare()?;
/// let rules: &Adventure = troll.matchup().rules().expect("a Demonspawn scenario");
/// let (mut fight, mut events) = (Fight::new(rules, 1000), Vec::new());
/// let outcome = fight.finish(&mut Stream::new(42, 0), &mut events);
/// println!("a {outcome} in round {}, after {} events", fight.round(), events.len());
/// # Ok::<(), oddsmith::InputError>(())
/// ```
pub struct Fight<'r, R: Rules> {
    rules: &'r R,
    state: R::State,
    round: u32,
    max_rounds: u32,
    outcome: Option<Outcome>,
}

impl<'r, R: Rules> Fight<'r, R> {
    /// A fight at its start, which is a draw if it is still going after round `max_rounds`.
    pub fn new(rules: &'r R, max_rounds: u32) -> Self {
        Self::resume(rules, rules.start(), 1, max_rounds)
    }

    /// A fight that goes on from `state` in `round`.
    pub fn resume(rules: &'r R, state: R::State, round: u32, max_rounds: u32) -> Self {
        Self { rules, state, round, max_rounds: max_rounds.max(round), outcome: None }
    }

    /// Where things stand.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// The round being played, or the last one if the fight is over.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Plays one step, unless the fight is over, and gives the outcome once there is one.
    #[inline]
    pub fn step(&mut self, dice: &mut impl Dice, observer: &mut impl Observer<R::Event>) -> Option<Outcome> {
        if self.outcome.is_none() {
            let step = self.rules.step(&mut self.state, dice, observer);
            self.outcome = self.follow(step, observer);
        }
        self.outcome
    }

    /// Plays to the end.
    pub fn finish(&mut self, dice: &mut impl Dice, observer: &mut impl Observer<R::Event>) -> Outcome {
        loop {
            if let Some(outcome) = self.step(dice, observer) {
                return outcome;
            }
        }
    }

    /// As [`step`](Self::step), for a fight that is not over, with dice from `dealer`.
    #[inline(always)]
    pub(super) fn deal(
        &mut self,
        dealer: &mut impl Dealer<R>,
        observer: &mut impl Observer<R::Event>,
    ) -> Option<Outcome> {
        let step = dealer.step(self.rules, &mut self.state, observer);
        self.follow(step, observer)
    }

    /// Starts again from `start`, reusing what the state has allocated.
    #[inline]
    pub(super) fn restart(&mut self, start: &R::State) {
        self.state.clone_from(start);
        self.round = 1;
        self.outcome = None;
    }

    #[inline(always)]
    fn follow(&mut self, step: Step, observer: &mut impl Observer<R::Event>) -> Option<Outcome> {
        let outcome = match step {
            Step::Continue => return None,
            Step::Advance(rounds) if rounds <= self.max_rounds - self.round => {
                self.round += rounds;
                return None;
            }
            Step::Advance(_) => {
                self.round = self.max_rounds;
                Outcome::Draw
            }
            Step::Over(outcome) => outcome,
        };
        self.rules.finish(&self.state, outcome, observer);
        Some(outcome)
    }
}
