//! What blows and maneuvers work with during an event: the fighters, the dice and the observer.

use super::battle::Battle;
use super::combatant::{Arms, Combatant};
use super::event::{Event, EventKind};
use super::state::{Fighter, Next, Timeline};
use super::units::{Distance, NEVER, Tick, seconds_before};
use crate::dice::Dice;
use crate::engine::{Observer, Step};

/// Everything that an event reads and changes.
pub(super) struct TickContext<'a, D, O> {
    pub battle: &'a Battle,
    pub combatants: &'a [Combatant],
    pub fighters: &'a mut [Fighter],
    pub timeline: &'a mut Timeline,
    pub dice: &'a mut D,
    pub observer: &'a mut O,
}

impl<'a, D: Dice, O: Observer<Event>> TickContext<'a, D, O> {
    /// The weapon that the fighter at `index` has in hand.
    #[inline(always)]
    pub(super) fn arms(&self, index: usize) -> &'a Arms {
        self.combatants[index].arms(self.fighters[index].held)
    }

    /// How far the fighter at `index` is from its target.
    #[inline(always)]
    pub(super) fn gap(&self, index: usize) -> Distance {
        self.between(index, self.fighters[index].target)
    }

    #[inline(always)]
    pub(super) fn between(&self, one: usize, other: usize) -> Distance {
        self.fighters[one].position.to(self.fighters[other].position)
    }

    #[inline(always)]
    pub(super) fn is_duel(&self) -> bool {
        self.fighters.len() == 2
    }

    #[inline(always)]
    pub(super) fn tell(&mut self, actor: usize, happening: EventKind) {
        let (tick, held) = (self.timeline.now, self.fighters[actor].held);
        self.observer.event(|| Event { tick, actor, held, happening });
    }

    #[inline(always)]
    pub(super) fn first_blow_due(&self) -> Tick {
        self.fighters.iter().fold(NEVER, |first, fighter| first.min(fighter.due))
    }

    /// Within a tick, blows come first.
    #[inline(always)]
    pub(super) fn skip_to_next_event(&mut self) -> Step {
        let (before, due, maneuver_at) = (self.timeline.now, self.first_blow_due(), self.timeline.maneuver_at);
        self.timeline.now = due.min(maneuver_at);
        self.timeline.next = if due <= maneuver_at { Next::Blow } else { Next::Maneuver };
        Step::Advance(seconds_before(self.timeline.now) - seconds_before(before))
    }
}

/// The index of one of the `true`s in `entered`, each as likely. A lone entrant needs no roll.
#[inline(always)]
pub(super) fn draw_lots(entered: impl Iterator<Item = bool> + Clone, dice: &mut impl Dice) -> usize {
    let entrants = entered.clone().map(u32::from).sum();
    let winner = if entrants > 1 { dice.die(entrants) } else { 1 };
    // Counting those who come before the winner, instead of stopping there, leaves the CPU no branch to guess.
    let count = |(seen, before): (u32, usize), is_in| {
        let seen = seen + u32::from(is_in);
        (seen, before + usize::from(seen < winner))
    };
    entered.fold((0, 0), count).1
}
