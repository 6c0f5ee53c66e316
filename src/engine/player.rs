//! Plays numbered fights one step at a time, and hides the ruleset's types from the rest of the program.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};

use super::exact::Solvable;
use super::tally::Counter;
use super::{Fight, Log, Observer, Outcome, Record, Replay, Rules, Step, Tally};
use crate::dice::{Spring, Stream};

/// Hands each fight of a run its dice, which depend on the seed and the fight's index alone.
pub(crate) trait Dealer<R: Rules>: 'static {
    fn new(seed: u64) -> Self;

    /// Turns to the fight at `index`, from 0.
    fn begin(&mut self, index: u64);

    /// Has `rules` take a step, or several within one round, with the fight's dice.
    fn step(&mut self, rules: &R, state: &mut R::State, observer: &mut impl Observer<R::Event>) -> Step;
}

/// The usual dealer: one stream to a fight.
pub(super) struct OwnStreams {
    spring: Spring,
    stream: Stream,
}

impl<R: Rules> Dealer<R> for OwnStreams {
    fn new(seed: u64) -> Self {
        let spring = Spring::new(seed);
        Self { spring, stream: spring.stream(0) }
    }

    #[inline]
    fn begin(&mut self, index: u64) {
        self.stream = self.spring.stream(index);
    }

    #[inline(always)]
    fn step(&mut self, rules: &R, state: &mut R::State, observer: &mut impl Observer<R::Event>) -> Step {
        rules.step(state, &mut self.stream, observer)
    }
}

/// Plays groups of fights side by side, to exactly the tally that stepping them would give.
pub(crate) trait VectorKernel: Send + Sync {
    /// Which instructions and lanes it uses, for `bench`.
    fn describe(&self) -> String;

    /// The cap on rounds that it was made for.
    fn max_rounds(&self) -> u32;

    /// Plays the fights at `indices`, whose ends are multiples of [`GROUP`](super::batch::GROUP).
    fn play(&self, seed: u64, indices: Range<u64>, tally: &mut Tally);
}

/// A matchup's vector kernel, or the reason that it has none.
pub(crate) type KernelChoice = Result<Box<dyn VectorKernel>, &'static str>;

pub(super) type Visitor<'v> = &'v mut dyn FnMut(Record) -> ControlFlow<()>;

/// [`Rules`] with their dealer, as a trait object.
pub(super) trait Player: Send + Sync {
    fn rules(&self) -> &dyn Any;
    fn is_foregone(&self) -> bool;
    /// Plays a fight on `dice`, for nobody.
    fn rehearse(&self, dice: &mut Stream, max_rounds: u32);
    fn play(&self, seed: u64, indices: Range<u64>, max_rounds: u32, tally: &mut Tally, visitor: Option<Visitor>);
    fn replay(&self, seed: u64, index: u64, max_rounds: u32, max_lines: usize) -> Replay;
    #[cfg(test)]
    fn play_from_copies(&self, seed: u64, index: u64, max_rounds: u32) -> (Outcome, u32);
    fn solvable(&self) -> &dyn Solvable;
}

pub(super) struct Dealt<R, D>(pub R, pub PhantomData<fn() -> D>);

impl<R: Rules, D: Dealer<R>> Player for Dealt<R, D> {
    fn rules(&self) -> &dyn Any {
        &self.0
    }

    fn rehearse(&self, dice: &mut Stream, max_rounds: u32) {
        Fight::new(&self.0, max_rounds).finish(dice, &mut ());
    }

    fn is_foregone(&self) -> bool {
        self.0.is_foregone()
    }

    fn play(&self, seed: u64, indices: Range<u64>, max_rounds: u32, tally: &mut Tally, mut visitor: Option<Visitor>) {
        let start = self.0.start();
        let mut fight = Fight::new(&self.0, max_rounds);
        let mut dealer = D::new(seed);
        let mut counter = Counter::new(tally);
        for index in indices {
            fight.restart(&start);
            dealer.begin(index);
            let outcome = loop {
                counter.round = fight.round();
                if let Some(outcome) = fight.deal(&mut dealer, &mut counter) {
                    break outcome;
                }
            };
            let rounds = fight.round();
            if let Some(visit) = &mut visitor
                && visit(Record { fight: index + 1, outcome, rounds, metrics: &counter.pending }).is_break()
            {
                return;
            }
            counter.close_fight(outcome, rounds);
        }
    }

    fn replay(&self, seed: u64, index: u64, max_rounds: u32, max_lines: usize) -> Replay {
        let mut fight = Fight::new(&self.0, max_rounds);
        let mut dealer = D::new(seed);
        dealer.begin(index);
        let (mut log, mut events) = (Log::default(), Vec::new());
        loop {
            log.round = fight.round();
            let ended = fight.deal(&mut dealer, &mut events);
            events.drain(..).for_each(|event| self.0.describe(&event, &mut log));
            if let Some(outcome) = ended.or((log.lines.len() > max_lines).then_some(Outcome::Draw)) {
                return Replay { fight: index + 1, outcome, rounds: fight.round(), lines: log.lines };
            }
        }
    }

    #[cfg(test)]
    fn play_from_copies(&self, seed: u64, index: u64, max_rounds: u32) -> (Outcome, u32) {
        let mut fight = Fight::new(&self.0, max_rounds);
        let mut dealer = D::new(seed);
        dealer.begin(index);
        loop {
            let mut copy = self.0.start();
            copy.clone_from(&fight.state().clone());
            assert!(copy == *fight.state(), "a copy differs from its state");
            fight = Fight::resume(&self.0, copy, fight.round(), max_rounds);
            if let Some(outcome) = fight.deal(&mut dealer, &mut ()) {
                return (outcome, fight.round());
            }
        }
    }

    fn solvable(&self) -> &dyn Solvable {
        &self.0
    }
}
