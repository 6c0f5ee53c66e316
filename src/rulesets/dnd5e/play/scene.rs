//! A fight in the middle of a step: what every rule reads, changes, rolls and tells.

use std::mem::take;

use super::drivers::{AnyDice, AnyObserver};
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::effects::Context;
use crate::rulesets::dnd5e::event::{Event, Happening, Seen};
use crate::rulesets::dnd5e::judgment::{Appraisals, Tactician};
use crate::rulesets::dnd5e::situation::Situation;
use crate::rulesets::dnd5e::state::{Derived, State, Status};
use crate::rulesets::dnd5e::terms::Aspect;

/// How many triggered actions may set each other off.
pub(super) const MAX_DEPTH: u8 = 4;

/// It owns the state and the dice while it plays. Behind references, each write would make the compiler read them anew.
pub(crate) struct Scene<'c, 'm> {
    pub(super) cast: &'c Cast,
    appraisals: &'c Appraisals,
    pub(super) state: State,
    pub(crate) dice: AnyDice<'m>,
    pub(super) observer: &'m mut dyn AnyObserver,
    /// Whether anyone reads the events.
    pub(super) is_told: bool,
    /// How many triggered actions are under way, each set off by the one before.
    pub(super) depth: u8,
}

impl<'c, 'm> Scene<'c, 'm> {
    /// Lets `play` go on from `state`.
    #[inline]
    pub(crate) fn run_on<T>(
        (cast, appraisals): (&'c Cast, &'c Appraisals),
        state: &mut State,
        dice: AnyDice<'m>,
        observer: &'m mut dyn AnyObserver,
        play: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let is_told = observer.reads_events();
        let mut scene = Self { cast, appraisals, state: take(state), dice, is_told, observer, depth: 0 };
        let result = play(&mut scene);
        *state = scene.state;
        result
    }

    #[inline(always)]
    pub(super) fn situation(&self) -> Situation<'c, '_> {
        Situation { cast: self.cast, state: &self.state }
    }

    /// For a rule that reads while it rolls.
    #[inline(always)]
    pub(super) fn situation_and_dice(&mut self) -> (Situation<'c, '_>, &mut AnyDice<'m>) {
        (Situation { cast: self.cast, state: &self.state }, &mut self.dice)
    }

    #[inline(always)]
    pub(super) fn tactician(&self) -> Tactician<'c, '_> {
        Tactician { situation: self.situation(), appraisals: self.appraisals }
    }

    #[inline(always)]
    pub(super) fn status(&mut self, who: usize) -> &mut Status {
        &mut self.state.members[who]
    }

    #[inline(always)]
    pub(super) fn derived(&self, who: usize) -> &Derived {
        &self.state.members[who].derived
    }

    /// Rolls what the modifiers of `aspect` add.
    #[inline(never)]
    pub(super) fn roll_modifiers(&mut self, context: Context, aspect: Aspect) -> i64 {
        let ((situation, dice), mut total) = (self.situation_and_dice(), 0);
        situation.each_modifier(context, aspect, |modifier| total += modifier.amount.dice.roll(dice));
        total
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, who: usize, what: impl FnOnce(Situation) -> Happening) {
        if self.is_told {
            std::hint::cold_path();
            self.tell_now(who, what(self.situation()));
        }
    }

    #[cold]
    fn tell_now(&mut self, who: usize, what: Happening) {
        self.observer.tell(Event { who: seen(self.situation(), who), what });
    }
}

#[cold]
pub(super) fn seen(situation: Situation, who: usize) -> Seen {
    let lastings = situation.state.on(who).map(|active| active.lasting).collect();
    Seen { index: who, status: *situation.status(who), lastings }
}
