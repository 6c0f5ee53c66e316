//! What changes in a fight. Whatever has run its course goes back to its default, so that the solver merges states.

use std::hash::Hash;

use strum::VariantArray;

use super::creature::{Cast, Creature, Hold};
use super::lineup::Lineup;
use super::set::Set;
use super::{BonusAction, Condition};
use crate::engine::Side;

/// How a value is kept for each creature.
pub(super) trait Scale: Copy + Eq + Hash + Send + Sync + 'static {
    const IS_DUEL: bool;
    type Each<T: Copy + Eq + Hash + Send + Sync>: AsRef<[T]> + AsMut<[T]> + Clone + Eq + Hash + Send + Sync;

    fn each<T: Copy + Eq + Hash + Send + Sync>(count: usize, value: impl FnMut(usize) -> T) -> Self::Each<T>;

    fn heap_bytes<T: Copy + Eq + Hash + Send + Sync>(each: &Self::Each<T>) -> usize {
        if Self::IS_DUEL { 0 } else { size_of_val(each.as_ref()) }
    }
}

/// One against one, which needs no heap and no choice of target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Duel;

/// Any number against any number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Crowd;

impl Scale for Duel {
    const IS_DUEL: bool = true;
    type Each<T: Copy + Eq + Hash + Send + Sync> = [T; 2];

    fn each<T: Copy + Eq + Hash + Send + Sync>(_: usize, value: impl FnMut(usize) -> T) -> [T; 2] {
        std::array::from_fn(value)
    }
}

impl Scale for Crowd {
    const IS_DUEL: bool = false;
    type Each<T: Copy + Eq + Hash + Send + Sync> = Vec<T>;

    fn each<T: Copy + Eq + Hash + Send + Sync>(count: usize, value: impl FnMut(usize) -> T) -> Vec<T> {
        (0..count).map(value).collect()
    }
}

/// What is true of a creature, besides its conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub(super) enum Mark {
    Raging,
    Reckless,
    RegenerationStopped,
    Stable,
    Dead,
    HasFallen,
    HasRolledDeathSave,
    HasRaged,
    HasSurged,
    HasCaughtWind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Vitals {
    pub hp: u32,
    pub max_hp: u32,
    pub conditions: Set<Condition>,
    pub marks: Set<Mark>,
    pub successes: u8,
    pub failures: u8,
    /// The starts of its turns until the rage ends.
    pub rage_rounds: u8,
}

impl Vitals {
    pub(super) fn at_start(creature: &Creature) -> Self {
        let max_hp = Creature::max_hp(creature.hp.highest());
        let mut vitals = Self { hp: creature.starting_hp(max_hp), max_hp, ..Self::default() };
        if vitals.hp == 0 {
            vitals.fall(!creature.death_saves);
        }
        vitals
    }

    #[inline]
    pub(super) fn can_act(&self) -> bool {
        self.hp > 0 && !self.conditions.has_any([Condition::Stunned, Condition::Paralyzed])
    }

    /// Whether it has half of its hit points or fewer.
    pub(super) fn is_at_half(&self) -> bool {
        2 * self.hp <= self.max_hp
    }

    #[inline]
    pub(super) fn fall(&mut self, dies: bool) {
        (self.hp, self.rage_rounds) = (0, 0);
        self.marks.insert(Mark::HasFallen);
        self.marks.remove(Mark::Raging);
        self.conditions.remove(Condition::Prone);
        if dies {
            self.marks.insert(Mark::Dead);
            (self.conditions, self.successes, self.failures) = Default::default();
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Phase {
    HitPoints,
    Initiative,
    Turns,
}

/// How far the current turn has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    /// Where in its routine the turn goes on, if a step ended in the middle of it.
    pub next_move: Option<u16>,
    pub bonus_action: BonusAction,
    /// Whether an `[[action]]` took the place of the Attack action.
    pub passed_up_attack: bool,
    pub has_sneaked: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct State<S: Scale> {
    pub vitals: S::Each<Vitals>,
    /// The creatures, in the order of their turns.
    pub order: S::Each<u32>,
    /// The places of `order` that are in use: the dead give up theirs.
    turns: u16,
    /// By [`Side`].
    lineups: [Lineup<S>; 2],
    /// What is left of each creature's [`charges`](Creature::charges).
    pub charges: Vec<u32>,
    /// For each creature, a place for each of the cast's lasting conditions.
    pub holds: Vec<Hold>,
    pub phase: Phase,
    /// Whose turn it is, as a place in `order`.
    pub turn: u16,
    pub progress: Progress,
}

impl<S: Scale> State<S> {
    pub(super) fn new(cast: &Cast) -> Self {
        let Cast { creatures, lasting, .. } = cast;
        let is_rolled = creatures.iter().any(|creature| creature.hp.fixed().is_none());
        let mut state = Self {
            vitals: S::each(creatures.len(), |who| Vitals::at_start(&creatures[who])),
            order: S::each(creatures.len(), |_| 0),
            lineups: Side::BOTH.map(|side| Lineup::new(cast.side(side).len())),
            charges: creatures.iter().flat_map(Creature::charges).collect(),
            holds: vec![Hold::default(); creatures.len() * lasting.len()],
            phase: if is_rolled { Phase::HitPoints } else { Phase::Initiative },
            turns: creatures.len() as u16,
            turn: 0,
            progress: Progress::default(),
        };
        Side::BOTH.into_iter().for_each(|side| state.line_up(cast, side));
        state
    }

    /// The turns in a round.
    #[inline]
    pub(super) fn turns(&self) -> usize {
        if S::IS_DUEL { 2 } else { self.turns.into() }
    }

    #[inline]
    pub(super) fn strike_from_order(&mut self, turn: usize) {
        let order = &mut self.order.as_mut()[turn..self.turns.into()];
        order.copy_within(1.., 0);
        order[order.len() - 1] = 0;
        self.turns -= 1;
    }

    #[inline]
    pub(super) fn lineup(&self, side: Side) -> &Lineup<S> {
        &self.lineups[side as usize]
    }

    #[inline]
    pub(super) fn lineup_mut(&mut self, side: Side) -> &mut Lineup<S> {
        &mut self.lineups[side as usize]
    }

    /// Must follow whenever `who`, of `side`, falls.
    #[inline]
    pub(super) fn drop_out(&mut self, side: Side, who: usize) {
        self.lineups[side as usize].drop_out(who, self.vitals.as_ref());
    }

    /// Must follow whenever the hit points of a member of `side` change, other than by a wound.
    pub(super) fn line_up(&mut self, cast: &Cast, side: Side) {
        self.lineups[side as usize].fill(cast.side(side), self.vitals.as_ref());
    }

    pub(super) fn hold(&mut self, cast: &Cast, who: usize, condition: Condition) -> &mut Hold {
        &mut self.holds[who * cast.lasting.len() + cast.lasting.rank(condition)]
    }

    /// Forgets what would have ended the conditions of `who`.
    pub(super) fn release(&mut self, cast: &Cast, who: usize) {
        self.holds[who * cast.lasting.len()..][..cast.lasting.len()].fill(Hold::default());
    }

    pub(super) fn bytes(&self) -> usize {
        let lineups: usize = self.lineups.iter().map(Lineup::heap_bytes).sum();
        let for_each = S::heap_bytes(&self.vitals) + S::heap_bytes(&self.order) + lineups;
        size_of::<Self>() + for_each + size_of_val(&*self.charges) + size_of_val(&*self.holds)
    }
}

impl<S: Scale> Clone for State<S> {
    fn clone(&self) -> Self {
        Self {
            vitals: self.vitals.clone(),
            order: self.order.clone(),
            lineups: self.lineups.clone(),
            charges: self.charges.clone(),
            holds: self.holds.clone(),
            ..*self
        }
    }

    /// Every state of a fight has the same shape, so this never allocates.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.vitals.clone_from(&source.vitals);
        self.order.clone_from(&source.order);
        self.lineups.clone_from(&source.lineups);
        if !(source.charges.is_empty() && self.charges.is_empty()) {
            self.charges.clone_from(&source.charges);
        }
        if !(source.holds.is_empty() && self.holds.is_empty()) {
            self.holds.clone_from(&source.holds);
        }
        self.turns = source.turns;
        (self.phase, self.turn, self.progress) = (source.phase, source.turn, source.progress);
    }
}
