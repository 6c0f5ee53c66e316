//! A fight as the engine drives it: its steps, its choices, and what a player can see.

use super::cast::Cast;
use super::effects::ActionId;
use super::event::Event;
use super::judgment::{Appraisals, Tactician};
use super::play::{AnyDice, AnyObserver, Decision, Scene};
use super::situation::{Selection, Situation};
use super::state::{Done, Stage, State};
use super::terms::Phase;
use super::{log, metrics, review};
use crate::dice::{Dice, SeedSplitter, Stream};
use crate::engine::{
    Choice, Column, DiceSource, Layout, Log, MetricId, Observer, OptionId, Outcome, Question, Reading, Rules, Step,
};

/// With more creatures than this, the d20s of initiative alone have more outcomes than any budget.
const MAX_SOLVED: usize = 6;
/// The option to do nothing. Any other is an action's place in the cast.
const PASS: OptionId = OptionId(u32::MAX);
/// By level, from 1.
const SLOTS: [&str; 9] = [
    "level 1 slots",
    "level 2 slots",
    "level 3 slots",
    "level 4 slots",
    "level 5 slots",
    "level 6 slots",
    "level 7 slots",
    "level 8 slots",
    "level 9 slots",
];

pub(super) struct Battle {
    cast: Cast,
    appraisals: Appraisals,
    is_foregone: bool,
}

impl Battle {
    pub(super) fn new(cast: Cast) -> Self {
        Self { is_foregone: review::is_foregone(&cast), appraisals: Appraisals::new(&cast), cast }
    }

    /// Every step to the end of the round, each choice by the creature's own tactics.
    #[inline]
    pub(super) fn play_round(&self, state: &mut State, dice: &mut Stream, observer: &mut impl Observer<Event>) -> Step {
        self.on_stream(state, dice, observer, |scene| scene.play_round())
    }

    #[inline]
    fn on_stream<T>(
        &self,
        state: &mut State,
        dice: &mut Stream,
        observer: &mut impl Observer<Event>,
        play: impl FnOnce(&mut Scene) -> T,
    ) -> T {
        Scene::run_on((&self.cast, &self.appraisals), state, AnyDice::Stream(dice.clone()), observer, |scene| {
            let result = play(scene);
            if let AnyDice::Stream(after) = &scene.dice {
                dice.clone_from(after);
            }
            result
        })
    }

    fn step_by(
        &self,
        decision: Decision,
        state: &mut State,
        dice: &mut dyn Dice,
        observer: &mut dyn AnyObserver,
    ) -> Step {
        Scene::run_on((&self.cast, &self.appraisals), state, AnyDice::Other(dice), observer, |it| {
            it.play_step(decision)
        })
    }

    /// None if it does nothing, or if it or what comes before it takes dice, or if it counts anything or summons anyone.
    fn play_the_opening(&self) -> Option<State> {
        let (start, mut dice, mut counts) = (self.start(), Stream::new(0, 0), CountsNothing(true));
        let mut state = start.clone();
        state.progress.stage = Stage::Opening;
        self.on_stream(&mut state, &mut dice, &mut counts, |scene| scene.open());
        state.progress.stage = Stage::Initiative;
        let is_fixed = start.progress.stage == Stage::Initiative && dice == Stream::new(0, 0);
        (is_fixed && counts.0 && state.order.is_empty() && state != start).then(|| {
            state.progress.done |= Done::Opening;
            state
        })
    }

    /// All that `who` could do in `phase`, from what spends least.
    fn usable(&self, state: &State, who: usize, phase: Phase) -> Vec<Selection> {
        let situation = Situation { cast: &self.cast, state };
        let all =
            situation.offers(who, phase).flat_map(|offer| situation.affordable(offer).map(move |id| offer.select(id)));
        let mut usable: Vec<_> = all.filter(|&selection| situation.is_usable(who, selection)).collect();
        usable.sort_by_key(|selection| (self.cast[selection.action].slot, self.cast[selection.action].charges.len()));
        usable
    }
}

/// It stays true until something is counted.
struct CountsNothing(bool);

impl Observer<Event> for CountsNothing {
    fn count(&mut self, _: impl Into<MetricId>, _: u64) {
        self.0 = false;
    }
}

impl Rules for Battle {
    type State = State;
    type Event = Event;

    fn start(&self) -> State {
        State::new(&self.cast)
    }

    fn step(&self, state: &mut State, dice: &mut impl Dice, observer: &mut impl Observer<Event>) -> Step {
        self.step_by(Decision::ByTactics, state, dice, observer)
    }

    fn has_choices(&self) -> bool {
        let has_options = |menu: &Vec<_>| menu.len() > 1;
        !self.cast.lastings.is_empty()
            || self.cast.creatures.iter().any(|it| !it.pools.is_empty() || it.menus.iter().any(has_options))
    }

    /// The choice is of an action and its slot. Targets and reactions stay with the creature's tactics.
    fn choice(&self, state: &State) -> Option<Choice> {
        let situation = Situation { cast: &self.cast, state };
        let (who, phase) = situation.decision().filter(|&(who, phase)| situation.is_open(who, phase))?;
        let (usable, usual) =
            (self.usable(state, who, phase), Tactician { situation, appraisals: &self.appraisals }.decide(who, phase));
        let is_free = |selection: &Selection| self.cast[selection.action].charges.is_empty();
        let may_pass = usual.is_none() || phase == Phase::Bonus || !usable.iter().any(is_free);
        let option = |selection: &Selection| OptionId(selection.action.0);
        let mut options: Vec<_> = may_pass.then_some(PASS).into_iter().chain(usable.iter().map(option)).collect();
        let usual = usual.as_ref().map_or(PASS, option);
        if !options.contains(&usual) {
            options.insert(0, usual);
        }
        let topic = (who * self.cast.own(who).menus.len() + phase as usize) as u32;
        (options.len() > 1).then(|| Choice::new(self.cast.side_of(who), options, usual).about(topic))
    }

    fn step_with(
        &self,
        state: &mut State,
        option: OptionId,
        dice: &mut impl Dice,
        observer: &mut impl Observer<Event>,
    ) -> Step {
        let (situation, action) = (Situation { cast: &self.cast, state }, ActionId(option.0));
        let offer = situation
            .decision()
            .and_then(|(who, phase)| situation.offers(who, phase).find(|it| it.variants.contains(&action)));
        let decision = Decision::Given(offer.map(|offer| offer.select(action)));
        self.step_by(decision, state, dice, observer)
    }

    fn question(&self, state: &State) -> Question {
        let (Some((who, phase)), Some(choice)) = (Situation { cast: &self.cast, state }.decision(), self.choice(state))
        else {
            return Question::default();
        };
        let (text, pass) = match phase {
            Phase::Action => ("Which action?", "Take no action"),
            Phase::Bonus => ("Which bonus action, before the action?", "Keep the bonus action"),
            Phase::LateBonus => ("Which bonus action?", "Take no bonus action"),
            Phase::Free => ("Anything more?", "Do no more"),
            Phase::Legendary => ("Which legendary action?", "Keep the legendary action"),
        };
        let words = |&option: &OptionId| {
            if option == PASS { pass.to_owned() } else { log::order_to(&self.cast[ActionId(option.0)]) }
        };
        Question::new(Some(self.cast.members[who].summoner.unwrap_or(who)), text, choice.options().iter().map(words))
    }

    fn readings(&self, state: &State) -> Vec<Reading> {
        let (situation, mut readings) = (Situation { cast: &self.cast, state }, Vec::new());
        for (who, member) in self.cast.members[..self.cast.principals].iter().enumerate() {
            let (own, status) = (self.cast.own(who), &state.members[who]);
            readings.push(Reading::health(who, "HP", status.vitals.hp.into()));
            for (pool, &left) in
                own.pools.iter().zip(&state.pools[member.first_pool..]).filter(|(pool, _)| pool.slot > 0)
            {
                readings.push(Reading::new(Some(who), SLOTS[usize::from(pool.slot) - 1], left));
            }
            if own.is_caster {
                readings.push(Reading::new(Some(who), "concentrating", situation.is_concentrating(who)));
            }
            if !self.cast.lastings.is_empty() {
                readings.push(Reading::new(Some(who), "incapacitated", !status.derived.can_act));
            }
        }
        readings
    }

    #[inline]
    fn finish(&self, state: &State, outcome: Outcome, observer: &mut impl Observer<Event>) {
        let (cast, now) = (&self.cast, usize::from(state.encounter));
        let vitals = cast.present(state.encounter).iter().map(|&who| (who, &state.members[who].vitals));
        metrics::count_ending(vitals, cast.heroes, outcome, observer);
        for &who in cast.day.encounters[now + 1..].iter().flat_map(|unreached| &unreached.enemies) {
            observer.credit(who, Column::HealthLeft, cast.own(who).starting_hp(cast.own(who).average_hp()).into());
        }
    }

    fn layout(&self) -> Layout {
        metrics::layout(&self.cast)
    }

    fn describe(&self, event: &Event, log: &mut Log) {
        log::tell(&self.cast, event, log);
    }

    fn is_foregone(&self) -> bool {
        self.is_foregone
    }

    fn why_unsolvable(&self) -> Option<&'static str> {
        let most = (0..self.cast.day.encounters.len() as u8).map(|at| self.cast.present(at).len()).max();
        (most > Some(MAX_SOLVED)).then_some("more than six combatants have too many states")
    }

    fn state_bytes(&self) -> usize {
        self.start().bytes()
    }
}

/// One stream to a fight, and a whole round at a time.
pub(super) struct WholeRounds {
    seeds: SeedSplitter,
    stream: Stream,
}

impl DiceSource<Battle> for WholeRounds {
    fn new(seed: u64) -> Self {
        let seeds = SeedSplitter::new(seed);
        Self { seeds, stream: seeds.stream(0) }
    }

    fn start(battle: &Battle) -> State {
        battle.play_the_opening().unwrap_or_else(|| battle.start())
    }

    #[inline]
    fn begin(&mut self, index: u64) {
        self.stream = self.seeds.stream(index);
    }

    #[inline]
    fn step(&mut self, battle: &Battle, state: &mut State, observer: &mut impl Observer<Event>) -> Step {
        battle.play_round(state, &mut self.stream, observer)
    }
}
