//! What differs between narrow and wide lanes: how a bout's numbers are held, and how blows are traded.

use fearless_simd::{Simd, i8x32, mask8x32};

use super::batch_state::Batch;
use super::lines::Lines;
use super::numbers::Numbers;
use crate::engine::Side;
use crate::rulesets::demonspawn::{Bout, HouseRules};

pub(super) const HERO: usize = Side::Hero as usize;
pub(super) const ENEMY: usize = Side::Enemy as usize;

/// The most lines between calls of [`Width::renew`]: what a byte can count down.
pub(super) const STRETCH: u32 = i8::MAX as u32;

/// One group's fighters.
pub(super) trait Width<S: Simd>: Clone {
    type Numbers: Numbers<S>;
    /// What is the same for all groups in a bout. One copy for all is made ready for the lanes just once.
    type Shared;

    fn shared(&self) -> Self::Shared;

    /// Readies the batch's bout for the fights in `lanes` of `group`.
    fn meet(&mut self, group: u64, lanes: mask8x32<S>, batch: &mut Batch);

    fn numbers(&self) -> BoutNumbers<S, Self::Numbers>;

    /// Starts a life in `lanes`.
    fn begin(
        &mut self,
        standing: &Standing<Self::Numbers>,
        lanes: mask8x32<S>,
        hero_first: mask8x32<S>,
        max_rounds: u32,
    );

    /// Plays `count` of `lines`, each a round in the lanes that have both fighters standing and a round left.
    /// Tells whether any lane still has.
    fn play(&mut self, shared: &Self::Shared, lines: &mut Lines<S>, count: u32) -> bool;

    /// Lets counters that are too small for a whole life start again.
    #[inline(always)]
    fn renew(&mut self, _standing: &mut Standing<Self::Numbers>, _lanes: mask8x32<S>, _max_rounds: u32) {}

    /// Ends the life.
    fn end(&mut self, standing: &mut Standing<Self::Numbers>) -> DoombringerEffect<S>;
}

/// What a group needs to know of its bout, lane by lane.
#[derive(Clone, Copy)]
pub(super) struct BoutNumbers<S: Simd, N> {
    /// See [`lead`].
    pub lead: i8x32<S>,
    /// See [`best_save`].
    pub best_save: i8x32<S>,
    /// By side.
    pub start_lp: [N; 2],
    pub max_lp: [N; 2],
}

/// The hero's advantage in initiative, kept to just over what two rolls could make up for.
pub(super) fn lead(bout: &Bout) -> i8 {
    const DECISIVE: i8 = 11;
    match bout.first_strike() {
        Some(Side::Hero) => DECISIVE,
        Some(Side::Enemy) => -DECISIVE,
        None => (bout[Side::Hero].initiative - bout[Side::Enemy].initiative).clamp((-DECISIVE).into(), DECISIVE.into())
            as i8,
    }
}

/// The highest roll that passes the hero's death save, or 1 if none does.
#[inline(always)]
pub(super) fn best_save(bout: &Bout, rules: &HouseRules) -> i8 {
    const ROLLS: [u32; 11] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
    1 + ROLLS.partition_point(|&roll| rules.death_save(roll, bout[Side::Hero].luck)) as i8
}

#[derive(Clone, Copy)]
pub(super) struct Standing<N> {
    /// By side.
    pub lp: [N; 2],
    /// The rounds begun.
    pub rounds: N,
}

/// What Doombringer did in a life.
pub(super) struct DoombringerEffect<S: Simd> {
    pub killed: mask8x32<S>,
    /// The life points that it gave, less those that it took, in all lanes.
    pub gain: i64,
}
