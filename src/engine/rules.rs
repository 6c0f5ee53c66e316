//! What a ruleset must provide, and what it may tell whoever is watching.

use std::hash::Hash;

use super::{Choice, Column, Layout, Log, MetricId, OptionId, Outcome, Question, Reading, SeriesId};
use crate::dice::Dice;

/// What a step did to the course of the fight, which starts in round 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The round goes on.
    Continue,
    /// The fight goes on this many rounds later.
    Advance(u32),
    /// The fight is over.
    Over(Outcome),
    /// The fight cannot go on, for the reason that [`Rules::fault`] gives. It stops a whole run.
    Fault,
}

impl Step {
    /// The round is over, and the fight goes on.
    pub const NEXT_ROUND: Self = Self::Advance(1);
}

/// The rules of one fight, written once for every driver.
///
/// A step must depend on its state and its dice alone: the exact solver runs it again for every
/// answer that the dice could give. The engine counts the rounds and ends a fight at the cap.
///
/// ```
/// use oddsmith::{Dice, Log, Matchup, Observer, Outcome, Rules, Side, Step};
///
/// /// The hero hacks at a door for 1d6 a round.
/// struct Door(u32);
///
/// impl Rules for Door {
///     /// What is left of the door.
///     type State = u32;
///     /// The damage of a blow.
///     type Event = u32;
///
///     fn start(&self) -> u32 {
///         self.0
///     }
///
///     fn step(&self, left: &mut u32, dice: &mut impl Dice, observer: &mut impl Observer<u32>) -> Step {
///         let damage = dice.die(6);
///         observer.event(|| damage);
///         *left = left.saturating_sub(damage);
///         if *left == 0 { Step::Over(Outcome::Win) } else { Step::NEXT_ROUND }
///     }
///
///     fn describe(&self, damage: &u32, log: &mut Log) {
///         log.say("attack", Some(Side::Hero), format_args!("The door takes {damage}"));
///     }
/// }
///
/// let replay = Matchup::new(Door(20)).replay(1, 1);
/// assert!(replay.lines[0].text.starts_with("[R1] The door takes"));
/// ```
pub trait Rules: Send + Sync + 'static {
    /// Whatever affects the rest of the fight, and nothing else: the solver merges equal states.
    type State: Clone + Eq + Hash + Send + Sync;
    /// Something that happened, for the log. Use `()` for no log.
    type Event;

    /// The state before any die is rolled.
    fn start(&self) -> Self::State;

    /// Plays a short piece of the fight, such as one turn. A round must end sooner or later.
    ///
    /// A step that opens with a [`choice`](Self::choice) takes the usual option, and it ends before any other choice.
    fn step(&self, state: &mut Self::State, dice: &mut impl Dice, observer: &mut impl Observer<Self::Event>) -> Step;

    /// Whether any state can have a [`choice`](Self::choice). Best play looks for none unless this is true.
    fn has_choices(&self) -> bool {
        false
    }

    /// The choice that the next step opens with. The state must hold all that the chooser knows, rolls included.
    #[inline]
    fn choice(&self, _state: &Self::State) -> Option<Choice> {
        None
    }

    /// As [`step`](Self::step), with `option` taken in the [`choice`](Self::choice) that it opens with.
    #[inline]
    fn step_with(
        &self,
        state: &mut Self::State,
        _option: OptionId,
        dice: &mut impl Dice,
        observer: &mut impl Observer<Self::Event>,
    ) -> Step {
        self.step(state, dice, observer)
    }

    /// The words for the [`choice`](Self::choice) that the next step opens with.
    fn question(&self, state: &Self::State) -> Question {
        let choice = self.choice(state);
        let options = choice.iter().flat_map(Choice::options).map(|option| format!("Take option {}", option.0));
        Question::new(None, "What now?", options)
    }

    /// What a player can see of a state, of all that can change in a fight. Advice is given in these terms.
    fn readings(&self, _state: &Self::State) -> Vec<Reading> {
        Vec::new()
    }

    /// What the heroes could spend and their tactics never do, such as "55 power".
    #[doc(hidden)]
    fn unused_supplies(&self) -> Vec<String> {
        Vec::new()
    }

    /// The same fight with a setting that opens more options, and a clause that names it.
    #[doc(hidden)]
    fn with_more_options(&self) -> Option<(Self, &'static str)>
    where
        Self: Sized,
    {
        None
    }

    /// What went wrong in the step that left `state` and gave [`Step::Fault`].
    fn fault(&self, _state: &Self::State) -> String {
        "the rules cannot play this fight on".to_owned()
    }

    /// Whether ending the fight in `state`, as the cap on rounds does, is a [fault](Self::fault).
    #[doc(hidden)]
    #[inline]
    fn faults_at_cap(&self, _state: &mut Self::State) -> bool {
        false
    }

    /// Counts what is read from the last state, once per fight, however it ended but for a fault.
    #[inline]
    fn finish(&self, _state: &Self::State, _outcome: Outcome, _observer: &mut impl Observer<Self::Event>) {}

    /// What these rules measure besides outcomes and rounds.
    fn layout(&self) -> Layout {
        Layout::default()
    }

    /// Writes an event into the log of a replay.
    fn describe(&self, _event: &Self::Event, _log: &mut Log) {}

    /// Whether all fights are sure to count the same, as when nobody can be hurt. One is then played for all.
    fn is_foregone(&self) -> bool {
        false
    }

    /// Why the exact solver should not even try, if that is known.
    fn why_unsolvable(&self) -> Option<&'static str> {
        None
    }

    /// The bytes that a state holds, on the heap too, for the solver's budget.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }
}

/// Whoever watches a fight. What an observer ignores compiles away.
pub trait Observer<E> {
    /// Whether events are read. Rules must ask for the same dice either way, or a replay would differ.
    const READS_EVENTS: bool = false;

    /// Something happened. `event` is called only if events are read.
    #[inline]
    fn event(&mut self, _event: impl FnOnce() -> E) {}

    /// Adds to one of the layout's metrics. A share takes at most 1 in a whole fight.
    #[inline]
    fn count(&mut self, _metric: impl Into<MetricId>, _amount: u64) {}

    /// Adds to a column of the combatant at `member` in the layout. A share takes at most 1 in a fight.
    #[doc(hidden)]
    #[inline]
    fn credit(&mut self, _member: usize, _column: Column, _amount: u64) {}

    /// An attempt of one of the layout's series was made in this round.
    #[doc(hidden)]
    #[inline]
    fn attempt(&mut self, _series: SeriesId, _passed: bool) {}
}

/// Watches nothing.
impl<E> Observer<E> for () {}

/// Keeps the events.
impl<E> Observer<E> for Vec<E> {
    const READS_EVENTS: bool = true;

    fn event(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }
}
