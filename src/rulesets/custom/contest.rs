//! The engine's [`Rules`], played by a compiled rules file.

use std::sync::Arc;

use super::{RulesFile, intern, placed};
use crate::compiler::{Diagnostic, Event, FieldValue, FightDice, Lineup, Pace, State, Stepper};
use crate::dice::{Dice, SeedSplitter};
use crate::engine::{
    Choice, Column, DiceSource, Layout, Log, Matchup, Member, Observer, OptionId, Outcome, Question, Reading, Rules,
    Shown, Step,
};
use crate::input::Source;

/// One lineup under a rules file.
#[derive(Clone)]
pub(crate) struct Contest {
    stepper: Arc<Stepper>,
    layout: Layout,
    source: Arc<Source>,
    /// By field: what a player calls it, and whether it is health.
    fields: Vec<(&'static str, bool)>,
}

impl Contest {
    pub(super) fn matchup(
        rules: &RulesFile,
        lineup: &Lineup,
        members: Vec<Member>,
        max_rounds: u32,
    ) -> Result<Matchup, Diagnostic> {
        let fields = rules.game.fields();
        let spoken = |name: &Arc<str>| match name.trim_start_matches('_') {
            bare if bare.is_empty() || fields.iter().any(|other| *other.name == *bare) => intern(name),
            bare => intern(bare),
        };
        let (stepper, columns) = rules.game.specialize(lineup, max_rounds)?;
        let contest = Self {
            stepper: stepper.into(),
            layout: Layout { members, hides_damage: true, ..Layout::new(rules.metrics) },
            source: rules.source.clone(),
            fields: fields.iter().map(|field| (spoken(&field.name), field.is_health)).collect(),
        };
        Ok(Matchup::with_dice::<_, NumberedDice>(contest, Ok(Box::new(columns))))
    }

    /// Whether the first round is still to come, so that keys may not be rolled yet.
    pub(crate) fn is_starting(&self, state: &State) -> bool {
        self.stepper.is_starting(state)
    }
}

impl Rules for Contest {
    type State = State;
    type Event = Event;

    fn start(&self) -> State {
        self.stepper.start()
    }

    fn step(&self, state: &mut State, dice: &mut impl Dice, observer: &mut impl Observer<Event>) -> Step {
        self.stepper.step(state, Pace::Short(None), dice, observer)
    }

    fn has_choices(&self) -> bool {
        self.stepper.has_choices()
    }

    #[inline]
    fn choice(&self, state: &State) -> Option<Choice> {
        self.stepper.choice(state)
    }

    fn step_with(
        &self,
        state: &mut State,
        option: OptionId,
        dice: &mut impl Dice,
        observer: &mut impl Observer<Event>,
    ) -> Step {
        self.stepper.step(state, Pace::Short(Some(option)), dice, observer)
    }

    fn question(&self, state: &State) -> Question {
        self.stepper.question(state)
    }

    fn readings(&self, state: &State) -> Vec<Reading> {
        let reading = |(field, member, value): (usize, Option<usize>, FieldValue)| {
            let (name, is_health) = self.fields[field];
            let value = match (value, member) {
                (FieldValue::Whole(health), Some(member)) if is_health => {
                    return Some(Reading::health(member, name, health.into()));
                }
                (FieldValue::Whole(whole), _) => Shown::from(whole),
                (FieldValue::Flag(flag), _) => flag.into(),
                (FieldValue::Float(float), _) => float.into(),
                (FieldValue::Word(word), _) => intern(&word).into(),
                (FieldValue::List, _) => return None,
            };
            Some(Reading::new(member, name, value))
        };
        self.stepper.changing_fields(state).into_iter().filter_map(reading).collect()
    }

    fn fault(&self, state: &State) -> String {
        state.fault().map_or_else(String::new, |fault| placed(&self.source, fault.clone()).to_string())
    }

    fn faults_at_cap(&self, state: &mut State) -> bool {
        self.stepper.faults_in_finish(state)
    }

    fn finish(&self, state: &State, _: Outcome, observer: &mut impl Observer<Event>) {
        self.stepper.finish(state, observer, |observer, member, health| {
            observer.credit(member, Column::Fell, (health <= 0).into());
            observer.credit(member, Column::HealthLeft, health.max(0) as u64);
        });
    }

    fn layout(&self) -> Layout {
        self.layout.clone()
    }

    fn describe(&self, event: &Event, log: &mut Log) {
        if self.stepper.tells(event) {
            log.say(event.kind, event.side, &event.text);
        }
    }

    fn state_bytes(&self) -> usize {
        self.stepper.state_bytes()
    }
}

/// The dice that the columns roll too.
struct NumberedDice {
    seeds: SeedSplitter,
    dice: FightDice,
}

impl DiceSource<Contest> for NumberedDice {
    fn new(seed: u64) -> Self {
        let seeds = SeedSplitter::new(seed);
        Self { seeds, dice: FightDice::new(seeds, 0) }
    }

    fn begin(&mut self, index: u64) {
        self.dice = FightDice::new(self.seeds, index);
    }

    fn step(&mut self, rules: &Contest, state: &mut State, observer: &mut impl Observer<Event>) -> Step {
        rules.stepper.step(state, Pace::Round, &mut self.dice, observer)
    }
}
