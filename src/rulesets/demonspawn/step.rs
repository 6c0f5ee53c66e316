//! An adventure as the engine plays it: which rule each step follows, and the choices that it offers.

use super::adventure::Tactics;
use super::context::StepContext;
use super::items::{ORB_DAMAGE, ORB_KILLS_ON};
use super::magic::Magic;
use super::metrics::{Counted, HERO, METRICS, SERIES, enemy_member};
use super::state::Position;
use super::{Action, Adventure, Bout, Event, EventKind, Fighter, FighterProfile, Orb, Phase, State, status};
use crate::dice::Dice;
use crate::engine::Side::{self, Enemy, Hero};
use crate::engine::{
    Choice, Column, Layout, Log, Member, Observer, OptionId, Outcome, Question, Reading, Rules, Separable, Step,
};

impl Rules for Adventure {
    type State = State;
    type Event = Event;

    #[inline]
    fn start(&self) -> State {
        let now = Position {
            lp: [0; 2],
            fatigue: [0; 2],
            saves_used: 0,
            phase: Phase::Meeting,
            first: Side::Hero,
            enemy: 0,
            was_saved: false,
            stone_charges: self.inventory.stone_charges,
            carries_orb: self.inventory.orb == Orb::Carried,
            magic: Magic::new(self.inventory.power),
        };
        State { now, rolled: None }
    }

    #[inline(always)]
    fn step(&self, state: &mut State, dice: &mut impl Dice, observer: &mut impl Observer<Event>) -> Step {
        // A branch for each side lets each be compiled for that side.
        match state.turn() {
            Some(Side::Hero) => self.step_context(false, state, dice, observer).take_turn(Side::Hero),
            Some(Side::Enemy) => self.step_context(false, state, dice, observer).take_turn(Side::Enemy),
            None => self.step_between_turns(false, state, dice, observer),
        }
    }

    fn has_choices(&self) -> bool {
        true
    }

    #[inline]
    fn choice(&self, state: &State) -> Option<Choice> {
        let (now, bout) = (&state.now, self.bout(state));
        now.is_heros_choice().then(|| {
            Choice::new(Side::Hero, self.open_actions(now, bout).map(Action::id), self.usual_action(now, bout).id())
        })
    }

    #[inline]
    fn step_with(
        &self,
        state: &mut State,
        option: OptionId,
        dice: &mut impl Dice,
        observer: &mut impl Observer<Event>,
    ) -> Step {
        self.step_context(false, state, dice, observer).act(Action::of(option))
    }

    fn question(&self, state: &State) -> Question {
        let text = if state.now.phase == Phase::Stone { "Use the Healing Stone?" } else { "What do you do?" };
        Question::new(Some(HERO), text, self.open_actions(&state.now, self.bout(state)).map(Action::command))
    }

    fn unused_supplies(&self) -> Vec<String> {
        self.supplies_never_spent()
    }

    fn with_more_options(&self) -> Option<(Self, &'static str)> {
        let tactics = Tactics { sacrifice_lp: true, ..self.tactics.clone() };
        let clause = "If life points could pay for spells (--set hero.tactics.sacrifice_lp=true)";
        (!self.tactics.sacrifice_lp).then(|| (Self { tactics, ..self.clone() }, clause))
    }

    fn readings(&self, state: &State) -> Vec<Reading> {
        status::readings(self, state)
    }

    #[inline]
    fn finish(&self, state: &State, outcome: Outcome, observer: &mut impl Observer<Event>) {
        let Position { lp: [hero_lp, enemy_lp], enemy, phase, was_saved, .. } = state.now;
        observer.count(Counted::LpLeft, hero_lp.into());
        observer.count(Counted::WinAfterSave, (outcome == Outcome::Win && was_saved).into());
        observer.credit(HERO, Column::HealthLeft, hero_lp.into());
        for standing in usize::from(enemy)..self.enemies.len() {
            let is_met = standing == usize::from(enemy) && phase != Phase::Meeting;
            let lp = if is_met { enemy_lp } else { self.unmet_lp(standing) };
            observer.credit(enemy_member(standing), Column::HealthLeft, lp.into());
        }
    }

    fn layout(&self) -> Layout {
        let member = |fighter: &Fighter, side| Member { name: fighter.name.clone(), side };
        let enemies = self.enemies.iter().map(|enemy| member(enemy, Side::Enemy));
        Layout {
            members: [member(&self.hero, Side::Hero)].into_iter().chain(enemies).collect(),
            series: SERIES,
            ..Layout::new(METRICS)
        }
    }

    fn describe(&self, event: &Event, log: &mut Log) {
        self.tell(event, log);
    }

    fn is_foregone(&self) -> bool {
        let heals = self.inventory.stone_charges > 0 && self.hero.lp.is_some();
        let rolls_lp = |fighter: &Fighter| fighter.is_rolled() && fighter.max_lp.is_none();
        self.is_stalemate() && !heals && !rolls_lp(&self.hero) && !rolls_lp(&self.enemies[0])
    }

    fn state_bytes(&self) -> usize {
        size_of::<State>() + if self.is_rolled { size_of::<Bout>() } else { 0 }
    }
}

impl Separable for Adventure {
    fn health(state: &mut State) -> &mut [u32; 2] {
        &mut state.now.lp
    }

    fn at_stake(state: &State) -> Side {
        state.turn().map_or(Side::Hero, Side::opponent)
    }
}

impl Adventure {
    #[inline(always)]
    pub(super) fn step_between_turns(
        &self,
        is_plain: bool,
        state: &mut State,
        dice: &mut impl Dice,
        observer: &mut impl Observer<Event>,
    ) -> Step {
        if !is_plain && self.is_rolled && state.now.phase == Phase::Meeting {
            let hero = state.rolled.as_ref().map(|bout| &bout[Side::Hero]);
            state.rolled = Some(Box::new(self.roll_bout(state.now.enemy, hero, dice, observer)));
        }
        self.step_context(is_plain, state, dice, observer).between_turns()
    }

    /// Rolls the stats of the bout against `enemy`, and the hero's if `hero` has none yet.
    #[inline]
    fn roll_bout(
        &self,
        enemy: u8,
        hero: Option<&FighterProfile>,
        dice: &mut impl Dice,
        observer: &mut impl Observer<Event>,
    ) -> Bout {
        let mut roll = |fighter: &Fighter, side| {
            let stats = fighter.roll(dice);
            if fighter.is_rolled() {
                observer.event(|| Event { enemy, what: EventKind::StatsRolled { side, stats } });
            }
            fighter.profile(stats, side, &self.rules)
        };
        let hero = hero.map_or_else(|| roll(&self.hero, Side::Hero), |hero| hero.after_victory(&self.rules));
        Bout([hero, roll(&self.enemies[usize::from(enemy)], Side::Enemy)])
    }
}

impl<D: Dice, O: Observer<Event>> StepContext<'_, D, O> {
    #[inline(always)]
    pub(super) fn take_turn(&mut self, side: Side) -> Step {
        if !self.is_plain && self.adventure.has_tactics && side == Hero {
            self.act(self.adventure.usual_action(self.now, self.bout))
        } else if self.bout[side].must_rest(self.now.fatigue[side as usize]) {
            self.rest(side)
        } else {
            self.attack(side)
        }
    }

    #[inline(always)]
    fn between_turns(&mut self) -> Step {
        match self.now.phase {
            Phase::Meeting => self.meet(),
            Phase::Initiative => self.roll_initiative(),
            Phase::Stone if !self.is_plain => self.act(self.adventure.usual_action(self.now, self.bout)),
            _ => self.roll_death_save(),
        }
    }

    /// Kept apart, so that the loop of a fight with no choices stays small.
    #[inline(never)]
    fn act(&mut self, action: Action) -> Step {
        match action {
            Action::Attack => self.attack(Hero),
            Action::Rest => self.rest(Hero),
            Action::Flee => {
                self.emit(|| EventKind::Fled);
                self.escape()
            }
            Action::ThrowOrb => self.throw_orb(),
            Action::Cast(spell) => self.cast(spell),
            Action::UseStone => {
                self.use_stone();
                self.next_round()
            }
            Action::KeepStone => self.next_round(),
        }
    }

    fn throw_orb(&mut self) -> Step {
        self.now.carries_orb = false;
        let roll = self.adventure.enemies[usize::from(self.now.enemy)]
            .is_demonspawn
            .then(|| self.roll_against(ORB_KILLS_ON, || format!("the Orb (kills on {ORB_KILLS_ON}+)")));
        let damage = match roll {
            Some(ORB_KILLS_ON..) => self.now.lp[Enemy as usize],
            Some(_) => ORB_DAMAGE,
            None => 0,
        };
        self.wound(Enemy, damage.into());
        let lp = self.now.lp[Enemy as usize];
        self.emit(|| EventKind::OrbThrown { roll, lp });
        self.end_turn(Hero)
    }
}
