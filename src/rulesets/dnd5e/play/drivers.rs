//! The dice and the observer of any driver, as one type each.
//!
//! The rules are large, and would otherwise be compiled once for every pair of the two.

use std::hint::cold_path;

use crate::dice::{Dice, Stream, Weights};
use crate::engine::{Column, MetricId, Observer, SeriesId};
use crate::rulesets::dnd5e::effects::{AttackRoll, AttackTable};
use crate::rulesets::dnd5e::event::Event;

pub(crate) enum AnyDice<'d> {
    /// That of a run, whose rolls are worth inlining.
    Stream(Stream),
    Other(&'d mut dyn Dice),
}

impl AnyDice<'_> {
    #[inline(always)]
    pub(super) fn attack_roll(&mut self, table: &AttackTable) -> AttackRoll {
        match self {
            Self::Stream(dice) => table.draw(dice),
            Self::Other(dice) => {
                cold_path();
                table.rolls()[table.pick(*dice)]
            }
        }
    }
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        #[inline]
        fn $name(&mut self, $($argument: $kind),*) -> $result {
            match self {
                Self::Stream(dice) => dice.$name($($argument),*),
                Self::Other(dice) => {
                    cold_path();
                    dice.$name($($argument),*)
                }
            }
        }
    )*};
}

impl Dice for AnyDice<'_> {
    forward! {
        fn die(sides: u32) -> u32;
        fn sum(count: u32, sides: u32) -> u32;
        fn keep_highest(count: u32, sides: u32, kept: u32) -> u32;
        fn keep_lowest(count: u32, sides: u32, kept: u32) -> u32;
        fn chance(favorable: u64, total: u64) -> bool;
        fn pick(weights: &Weights) -> usize;
    }

    #[inline]
    fn is_exhaustive(&self) -> bool {
        let Self::Other(dice) = self else { return false };
        cold_path();
        dice.is_exhaustive()
    }
}

pub(crate) trait AnyObserver {
    fn reads_events(&self) -> bool;
    fn tell(&mut self, event: Event);
    fn count(&mut self, metric: MetricId, amount: u64);
    fn credit(&mut self, member: usize, column: Column, amount: u64);
    fn attempt(&mut self, series: SeriesId, passed: bool);

    /// In one call, since every hit makes it.
    fn count_damage(&mut self, metric: MetricId, dealer: usize, amount: u64) {
        self.count(metric, amount);
        self.credit(dealer, Column::DamageDealt, amount);
    }
}

impl<O: Observer<Event>> AnyObserver for O {
    fn reads_events(&self) -> bool {
        O::READS_EVENTS
    }

    fn tell(&mut self, event: Event) {
        self.event(|| event);
    }

    fn count(&mut self, metric: MetricId, amount: u64) {
        Observer::count(self, metric, amount);
    }

    fn credit(&mut self, member: usize, column: Column, amount: u64) {
        Observer::credit(self, member, column, amount);
    }

    fn attempt(&mut self, series: SeriesId, passed: bool) {
        Observer::attempt(self, series, passed);
    }
}

/// For the counting that the fast path shares, which takes an [`Observer`].
pub(super) struct Counting<'o>(pub &'o mut dyn AnyObserver);

impl Observer<()> for Counting<'_> {
    fn count(&mut self, metric: impl Into<MetricId>, amount: u64) {
        self.0.count(metric.into(), amount);
    }

    fn credit(&mut self, member: usize, column: Column, amount: u64) {
        self.0.credit(member, column, amount);
    }
}
