//! The fight, played from event to event.
//!
//! The rules are stated tick by tick, but on most ticks nothing happens that could not be foreseen. So there are two
//! kinds of event. A *blow* lands, and its attacker plans the next. A *maneuver* is the rest of a tick: targets,
//! weapons and movement. It is played only on the ticks where one of those could change.

use super::battle::Battle;
use super::combatant::Combatant;
use super::context::TickContext;
use super::event::Event;
use super::house_rules::HouseRules;
use super::log;
use super::metrics::{COLUMNS, METRICS, TICKS};
use super::state::{Fighter, Next, State, Timeline};
use super::units::{Distance, TICKS_PER_SECOND, seconds_before};
use super::wound::Wound;
use crate::dice::{Dice, Stream};
use crate::engine::{Clock, Column, Layout, Log, Member, Observer, Outcome, Rules, Side, Step};

impl Battle {
    pub(super) fn new(rules: HouseRules, combatants: Vec<Combatant>, max_seconds: u32) -> Self {
        let last_tick = max_seconds * TICKS_PER_SECOND;
        let battle = Self { rules, combatants, wounds: Wound::odds(), last_tick, opening: None };
        Self { opening: battle.play_opening(), ..battle }
    }

    /// Plays the maneuvers that leave the dice untouched.
    fn play_opening(&self) -> Option<State> {
        let (mut state, unrolled) = (self.start(), Stream::new(0, 0));
        while state.timeline.next == Next::Maneuver && state.timeline.now <= self.last_tick {
            let (mut later, mut dice) = (state.clone(), unrolled.clone());
            self.play(self.combatants.len(), &mut later, &mut dice, &mut ());
            if dice != unrolled {
                break;
            }
            state = later;
        }
        (state.timeline.now > 1).then_some(state)
    }

    /// Plays the next event among the `count` fighters of `state`.
    #[inline(always)]
    fn play<O: Observer<Event>>(
        &self,
        count: usize,
        state: &mut State,
        dice: &mut impl Dice,
        observer: &mut O,
    ) -> Step {
        if state.timeline.now == 1
            && !O::READS_EVENTS
            && let Some(opening) = &self.opening
        {
            state.clone_from(opening);
            return Step::Advance(seconds_before(state.timeline.now));
        }
        let (combatants, fighters) = (&self.combatants[..count], &mut state.fighters[..count]);
        let mut context =
            TickContext { battle: self, combatants, fighters, timeline: &mut state.timeline, dice, observer };
        let outcome = match context.timeline.next {
            Next::Blow => context.land_blow(),
            Next::Maneuver => {
                context.maneuver();
                None
            }
        };
        outcome.map_or_else(|| context.skip_to_next_event(), Step::Over)
    }
}

impl Rules for Battle {
    type State = State;
    type Event = Event;

    fn start(&self) -> State {
        let fighter = |(index, combatant): (usize, &Combatant)| match combatant.side {
            Side::Hero => Fighter::new(index, combatant, Distance::ZERO),
            Side::Enemy => Fighter::new(index, combatant, self.rules.distance),
        };
        let standing = Side::BOTH.map(|side| self.combatants.iter().filter(|one| one.side == side).count() as u16);
        State {
            fighters: self.combatants.iter().enumerate().map(fighter).collect(),
            timeline: Timeline { now: 1, next: Next::Maneuver, maneuver_at: 1, standing },
        }
    }

    #[inline(always)]
    fn step(&self, state: &mut State, dice: &mut impl Dice, observer: &mut impl Observer<Event>) -> Step {
        // A duel gets its own copy of the same code, in which the compiler unrolls every loop.
        match self.combatants.len() {
            2 => self.play(2, state, dice, observer),
            count => self.play(count, state, dice, observer),
        }
    }

    #[inline]
    fn finish(&self, state: &State, outcome: Outcome, observer: &mut impl Observer<Event>) {
        let ticks = if outcome == Outcome::Draw { self.last_tick } else { state.timeline.now };
        observer.count(TICKS, ticks.into());
        for (index, fighter) in state.fighters.iter().enumerate() {
            observer.credit(index, Column::Fell, (!fighter.is_standing()).into());
            observer.credit(index, Column::HealthLeft, fighter.health.into());
        }
    }

    fn layout(&self) -> Layout {
        let member = |combatant: &Combatant| Member { name: combatant.name.clone(), side: combatant.side };
        let members = self.combatants.iter().map(member).collect();
        Layout { members, own_columns: COLUMNS, clock: Clock::Seconds, ..Layout::new(METRICS) }
    }

    fn describe(&self, event: &Event, log: &mut Log) {
        log::describe(self, event, log);
    }

    fn why_unsolvable(&self) -> Option<&'static str> {
        Some("a skirmish rolls to hit on a continuous scale, and its timers, positions and wounds make too many states")
    }
}
