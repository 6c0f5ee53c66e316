//! What every rule works with during a step: the fight, its dice and its observer.

use super::metrics::{HERO, enemy_member};
use super::state::Position;
use super::{Adventure, Bout, Event, EventKind, HouseRules, State};
use crate::dice::Dice;
use crate::engine::Side::{self, Hero};
use crate::engine::{Column, Observer};

/// Everything that one step reads and changes.
pub(super) struct StepContext<'a, D, O> {
    pub adventure: &'a Adventure,
    /// A constant wherever it is true, so that the rules for items and magic compile away.
    pub is_plain: bool,
    pub bout: &'a Bout,
    pub now: &'a mut Position,
    pub dice: &'a mut D,
    pub observer: &'a mut O,
}

impl Adventure {
    #[inline(always)]
    pub(super) fn step_context<'a, D, O>(
        &'a self,
        is_plain: bool,
        state: &'a mut State,
        dice: &'a mut D,
        observer: &'a mut O,
    ) -> StepContext<'a, D, O> {
        let bout = if is_plain {
            &self.bouts[usize::from(state.now.enemy)]
        } else {
            self.bout_of(&state.rolled, state.now.enemy)
        };
        StepContext { adventure: self, is_plain, bout, now: &mut state.now, dice, observer }
    }
}

impl<'a, D: Dice, O: Observer<Event>> StepContext<'a, D, O> {
    #[inline(always)]
    pub(super) fn wound(&mut self, target: Side, damage: i64) {
        let striker = if target == Hero { enemy_member(self.now.enemy) } else { HERO };
        let lp = self.now.lp_mut(target);
        let lost = damage.min((*lp).into()) as u32;
        *lp -= lost;
        self.observer.credit(striker, Column::DamageDealt, lost.into());
    }

    /// Keeps `lp` for Timewarp. Remembering what nothing will ask for would multiply the solver's states.
    #[inline]
    pub(super) fn remember_for_timewarp(&mut self, lp: u32) {
        self.now.magic.lp_at_meeting = if self.adventure.may_yet_timewarp(&self.now.magic) { lp } else { 0 };
    }

    /// The 2d6 that nearly every rule asks for.
    #[inline(always)]
    pub(super) fn roll(&mut self, purpose: impl FnOnce() -> String) -> u32 {
        self.dice.purpose(purpose).sum(2, 6)
    }

    /// 2d6 that only have to reach `need`.
    #[inline(always)]
    pub(super) fn roll_against(&mut self, need: u32, purpose: impl FnOnce() -> String) -> u32 {
        self.dice.purpose(purpose).sum_against(2, 6, need)
    }

    /// Gives a side's name, and looks nothing up until it is called.
    #[inline(always)]
    pub(super) fn namer(&self) -> impl Fn(Side) -> &'a str + Copy + use<'a, D, O> {
        let (adventure, enemy) = (self.adventure, self.now.enemy);
        move |side| adventure.names(enemy)[side as usize]
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, what: impl FnOnce() -> EventKind) {
        let enemy = self.now.enemy;
        self.observer.event(|| Event { enemy, what: what() });
    }

    #[inline(always)]
    pub(super) fn rules(&self) -> &'a HouseRules {
        &self.adventure.rules
    }
}
