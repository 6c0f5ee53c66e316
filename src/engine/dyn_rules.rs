//! Plays numbered fights one step at a time, and hides the ruleset's types from the rest of the program.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::exact::Solvable;
use super::tally::Counter;
use super::{DiceSource, Fault, Fight, Log, LogLine, Outcome, Record, Replay, Rules, Tally};
use crate::dice::Stream;

pub(super) type Visitor<'v> = &'v mut dyn FnMut(Record) -> ControlFlow<()>;

/// Sees the lines of a log between steps, and may take them out. Breaking ends the fight as a draw.
pub(super) type LineReader<'r> = &'r mut dyn FnMut(&mut Vec<LogLine>) -> ControlFlow<()>;

/// [`Rules`] with their source of dice, as a trait object.
pub(super) trait DynRules: Send + Sync {
    fn rules(&self) -> &dyn Any;
    fn is_foregone(&self) -> bool;
    /// Plays a fight on `dice`, for nobody.
    fn rehearse(&self, dice: &mut Stream, max_rounds: u32);
    fn play(
        &self,
        seed: u64,
        indices: Range<u64>,
        max_rounds: u32,
        tally: &mut Tally,
        visitor: Option<Visitor>,
    ) -> Result<(), Fault>;
    fn replay(&self, seed: u64, index: u64, max_rounds: u32, reader: LineReader) -> Replay;
    #[cfg(test)]
    fn play_from_copies(&self, seed: u64, index: u64, max_rounds: u32) -> (Outcome, u32);
    fn solvable(&self) -> &dyn Solvable;
}

pub(super) struct RulesWithDice<R, D>(pub Arc<R>, pub PhantomData<fn() -> D>);

impl<R: Rules, D> RulesWithDice<R, D> {
    /// The fault that the fight at `index` ended in, if it did.
    #[inline(always)]
    fn check(&self, fight: &Fight<R>, seed: u64, index: u64) -> Result<(), Fault> {
        if fight.is_faulted() {
            return Err(Fault { message: self.0.fault(fight.state()), fight: Some((seed, index + 1)) });
        }
        Ok(())
    }
}

impl<R: Rules, D: DiceSource<R>> DynRules for RulesWithDice<R, D> {
    fn rules(&self) -> &dyn Any {
        &*self.0
    }

    fn rehearse(&self, dice: &mut Stream, max_rounds: u32) {
        Fight::new(&*self.0, max_rounds).finish(dice, &mut ());
    }

    fn is_foregone(&self) -> bool {
        self.0.is_foregone()
    }

    fn play(
        &self,
        seed: u64,
        indices: Range<u64>,
        max_rounds: u32,
        tally: &mut Tally,
        mut visitor: Option<Visitor>,
    ) -> Result<(), Fault> {
        let start = D::start(&self.0);
        let mut fight = Fight::new(&*self.0, max_rounds);
        let mut source = D::new(seed);
        let mut counter = Counter::new(tally);
        for index in indices {
            fight.restart(&start);
            source.begin(index);
            let outcome = loop {
                counter.round = fight.round();
                if let Some(outcome) = fight.step_from(&mut source, &mut counter) {
                    break outcome;
                }
            };
            self.check(&fight, seed, index)?;
            let rounds = fight.round();
            if let Some(visit) = &mut visitor
                && visit(Record { fight: index + 1, outcome, rounds, metrics: &counter.pending }).is_break()
            {
                break;
            }
            counter.close_fight(outcome, rounds);
        }
        Ok(())
    }

    fn replay(&self, seed: u64, index: u64, max_rounds: u32, reader: LineReader) -> Replay {
        let mut fight = Fight::new(&*self.0, max_rounds);
        let mut source = D::new(seed);
        source.begin(index);
        let (mut log, mut events) = (Log::default(), Vec::new());
        loop {
            log.round = fight.round();
            let ended = fight.step_from(&mut source, &mut events);
            events.drain(..).for_each(|event| self.0.describe(&event, &mut log));
            if let Some(outcome) = ended.or_else(|| reader(&mut log.lines).is_break().then_some(Outcome::Draw)) {
                let fault = self.check(&fight, seed, index).err();
                return Replay { fight: index + 1, outcome, rounds: fight.round(), lines: log.lines, fault };
            }
        }
    }

    #[cfg(test)]
    fn play_from_copies(&self, seed: u64, index: u64, max_rounds: u32) -> (Outcome, u32) {
        let mut fight = Fight::new(&*self.0, max_rounds);
        let mut source = D::new(seed);
        source.begin(index);
        loop {
            let mut copy = self.0.start();
            copy.clone_from(&fight.state().clone());
            assert!(copy == *fight.state(), "a copy differs from its state");
            fight = Fight::resume(&*self.0, copy, fight.round(), max_rounds);
            if let Some(outcome) = fight.step_from(&mut source, &mut ()) {
                return (outcome, fight.round());
            }
        }
    }

    fn solvable(&self) -> &dyn Solvable {
        &*self.0
    }
}
