//! A fight in the middle of a step: what every rule reads, changes, rolls and tells.

use std::ops::ControlFlow;

use super::creature::{Cast, Creature};
use super::event::{Event, Happening, Seen};
use super::state::{Scale, State, Vitals};
use crate::dice::Dice;
use crate::engine::{Observer, Step};

/// Breaks when the step ends, as it does at once when a side has nobody conscious.
pub(super) type Flow<T = ()> = ControlFlow<Step, T>;

pub(super) struct Scene<'a, S: Scale, D, O> {
    pub cast: &'a Cast,
    /// The cast's, in a slice whose length the compiler knows in a duel.
    pub creatures: &'a [Creature],
    pub state: &'a mut State<S>,
    pub dice: &'a mut D,
    pub observer: &'a mut O,
    /// Whose turn it is.
    pub actor: usize,
}

impl<'a, S: Scale, D: Dice, O: Observer<Event>> Scene<'a, S, D, O> {
    #[inline(always)]
    pub(super) fn new(cast: &'a Cast, state: &'a mut State<S>, dice: &'a mut D, observer: &'a mut O) -> Self {
        let creatures = &cast.creatures[..state.vitals.as_ref().len()];
        Self { cast, creatures, state, dice, observer, actor: 0 }
    }

    /// A copy to hand to a rule that is not inlined, which lets the original stay in registers.
    #[inline(always)]
    pub(super) fn apart(&mut self) -> Scene<'_, S, D, O> {
        Scene { state: self.state, dice: self.dice, observer: self.observer, ..*self }
    }

    /// The creature whose turn it is.
    #[inline(always)]
    pub(super) fn me(&self) -> &'a Creature {
        &self.creatures[self.actor]
    }

    #[inline(always)]
    pub(super) fn vitals(&self, who: usize) -> &Vitals {
        &self.state.vitals.as_ref()[who]
    }

    #[inline(always)]
    pub(super) fn vitals_mut(&mut self, who: usize) -> &mut Vitals {
        &mut self.state.vitals.as_mut()[who]
    }

    #[inline(always)]
    pub(super) fn seen(&self, who: usize) -> Seen {
        Seen { index: who, vitals: *self.vitals(who) }
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, who: usize, what: impl FnOnce() -> Happening) {
        if O::READS_EVENTS {
            let who = self.seen(who);
            self.observer.event(|| Event { who, what: what() });
        }
    }
}
