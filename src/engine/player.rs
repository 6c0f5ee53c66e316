//! Plays numbered fights one step at a time, and hides the ruleset's types from the rest of the program.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::tally::Counter;
use super::{Budget, Fight, Layout, Log, Monitor, Record, Replay, Rules, Summary, Tally, Unsolved, exact};
use crate::dice::{Dice, Spring, Stream};

/// Hands each fight of a run its dice, which depend on the seed and the fight's index alone.
pub(crate) trait Dealer<R: Rules>: 'static {
    type Dice: Dice;

    fn new(seed: u64) -> Self;

    /// Turns to the fight at `index`, from 0.
    fn begin(&mut self, index: u64);

    /// The dice for the step that is about to be taken from `state`.
    fn dice(&mut self, state: &R::State) -> &mut Self::Dice;
}

/// The usual dealer: one stream to a fight.
pub(super) struct OwnStreams {
    spring: Spring,
    stream: Stream,
}

impl<R: Rules> Dealer<R> for OwnStreams {
    type Dice = Stream;

    fn new(seed: u64) -> Self {
        let spring = Spring::new(seed);
        Self { spring, stream: spring.stream(0) }
    }

    #[inline]
    fn begin(&mut self, index: u64) {
        self.stream = self.spring.stream(index);
    }

    #[inline]
    fn dice(&mut self, _: &R::State) -> &mut Stream {
        &mut self.stream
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
    fn play(&self, seed: u64, indices: Range<u64>, max_rounds: u32, tally: &mut Tally, visitor: Option<Visitor>);
    fn replay(&self, seed: u64, index: u64, max_rounds: u32) -> Replay;
    fn solve(
        &self,
        layout: &Arc<Layout>,
        max_rounds: u32,
        budget: Budget,
        monitor: &Monitor,
    ) -> Result<Summary, Unsolved>;
}

pub(super) struct Dealt<R, D>(pub R, pub PhantomData<fn() -> D>);

impl<R: Rules, D: Dealer<R>> Player for Dealt<R, D> {
    fn rules(&self) -> &dyn Any {
        &self.0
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
                if let Some(outcome) = fight.step(dealer.dice(fight.state()), &mut counter) {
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

    fn replay(&self, seed: u64, index: u64, max_rounds: u32) -> Replay {
        let mut fight = Fight::new(&self.0, max_rounds);
        let mut dealer = D::new(seed);
        dealer.begin(index);
        let (mut log, mut events) = (Log::default(), Vec::new());
        loop {
            log.round = fight.round();
            let ended = fight.step(dealer.dice(fight.state()), &mut events);
            events.drain(..).for_each(|event| self.0.describe(&event, &mut log));
            if let Some(outcome) = ended {
                return Replay { fight: index + 1, outcome, rounds: fight.round(), lines: log.lines };
            }
        }
    }

    fn solve(
        &self,
        layout: &Arc<Layout>,
        max_rounds: u32,
        budget: Budget,
        monitor: &Monitor,
    ) -> Result<Summary, Unsolved> {
        exact::solve(&self.0, layout, max_rounds, budget, monitor)
    }
}
