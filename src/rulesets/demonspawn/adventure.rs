//! A hero, the enemies in the order in which they come, and the step that plays them.

use super::action::Tactics;
use super::magic::Magic;
use super::metrics::{Counted, HERO, METRICS, SERIES, enemy_member};
use super::state::Position;
use super::turn::StepContext;
use super::{Action, Bout, Event, EventKind, Fighter, FighterProfile, HouseRules, Orb, Phase, State, status};
use crate::dice::Dice;
use crate::engine::{
    Choice, Column, Layout, Log, Member, Observer, OptionId, Outcome, Question, Reading, Rules, Separable, Side, Step,
};

/// A Demonspawn scenario's fight. Get it from [`Matchup::rules`](crate::Matchup::rules), and step it with [`Fight`](crate::Fight).
#[derive(Clone, Debug)]
pub struct Adventure {
    pub(crate) rules: HouseRules,
    pub(crate) hero: Fighter,
    pub(crate) inventory: Inventory,
    pub(crate) tactics: Tactics,
    pub(crate) enemies: Vec<Fighter>,
    /// One for each enemy. Stats that are dice stand at their highest here, and are rolled into the state.
    pub(super) bouts: Vec<Bout>,
    pub(super) is_rolled: bool,
    /// Whether the tactics can ever choose anything but to attack or take a forced rest.
    pub(super) has_tactics: bool,
}

/// What only a hero carries.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inventory {
    pub doombringer: bool,
    pub orb: Orb,
    pub stone_charges: u32,
    pub power: u32,
}

impl Adventure {
    pub(super) fn new(
        rules: HouseRules,
        hero: Fighter,
        inventory: Inventory,
        tactics: Tactics,
        enemies: Vec<Fighter>,
    ) -> Self {
        let at_best = |fighter: &Fighter, side| fighter.profile(fighter.strongest(), side, &rules);
        let heroes = std::iter::successors(Some(at_best(&hero, Side::Hero)), |hero| Some(hero.after_victory(&rules)));
        let bouts = heroes.zip(&enemies).map(|(hero, enemy)| Bout([hero, at_best(enemy, Side::Enemy)])).collect();
        let is_rolled = hero.is_rolled() || enemies.iter().any(Fighter::is_rolled);
        let throws_orb =
            inventory.orb == Orb::Carried && tactics.throw_orb && enemies.iter().any(|enemy| enemy.is_demonspawn);
        let has_tactics = throws_orb || tactics.flee_below > 0 || !tactics.spells.is_empty();
        Self { rules, hero, inventory, tactics, enemies, bouts, is_rolled, has_tactics }
    }

    /// The hero and the enemy being fought, or the last one once all are dead.
    #[inline]
    pub(crate) fn bout<'a>(&'a self, state: &'a State) -> &'a Bout {
        self.bout_of(&state.rolled, state.now.enemy)
    }

    #[inline]
    fn bout_of<'a>(&'a self, rolled: &'a Option<Box<Bout>>, enemy: u8) -> &'a Bout {
        rolled.as_deref().unwrap_or_else(|| &self.bouts[usize::from(enemy).min(self.bouts.len() - 1)])
    }

    /// Those of the hero and of `enemy`, by [`Side`].
    pub(super) fn names(&self, enemy: u8) -> [&str; 2] {
        [&self.hero.name, &self.enemies[usize::from(enemy)].name]
    }

    /// Whether stats are fixed, and the hero does nothing but attack and rest, with no item that acts by itself.
    pub(super) fn is_plain(&self) -> bool {
        let Inventory { doombringer, orb, stone_charges, .. } = self.inventory;
        !self.is_rolled && !self.has_tactics && !doombringer && orb != Orb::Held && stone_charges == 0
    }

    /// Whether it keeps the promise of [`Separable`]: nothing in the hero's turn looks at the hero's own life points.
    pub(crate) fn is_separable(&self) -> bool {
        let Tactics { flee_below, sacrifice_lp, ref spells, .. } = self.tactics;
        let minds_lp = flee_below > 0 || spells.iter().any(|planned| sacrifice_lp || planned.below.is_some());
        !self.is_rolled && !minds_lp && !self.inventory.doombringer && self.inventory.stone_charges == 0
    }

    /// Whether the attacks of `side` can ever do damage in the bout against `enemy`.
    pub(super) fn can_hurt(&self, enemy: usize, side: Side) -> bool {
        const BEST_ROLL: u32 = 12;
        let bout = &self.bouts[enemy];
        !bout[side].must_rest(0) && bout[side].blow(BEST_ROLL, bout[side.opponent()].protection, &self.rules) > 0
    }

    /// Whether nobody can be hurt, and the hero has nothing else to try.
    pub(super) fn is_stalemate(&self) -> bool {
        !self.has_tactics
            && self.supplies_never_spent().is_empty()
            && !self.tactics.sacrifice_lp
            && !self.inventory.doombringer
            && Side::BOTH.iter().all(|&side| !self.can_hurt(0, side))
    }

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

    /// The life points of an enemy who was never met. Where they would have been rolled, their mean.
    pub(super) fn unmet_lp(&self, enemy: usize) -> u32 {
        let (fighter, at_best) = (&self.enemies[enemy], self.bouts[enemy][Side::Enemy].start_lp);
        if self.is_rolled {
            at_best.midpoint(fighter.profile(fighter.weakest(), Side::Enemy, &self.rules).start_lp)
        } else {
            at_best
        }
    }
}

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
