//! What changes in a fight. Whatever has run its course goes back to its default, so that the solver merges states.

mod active;
mod formation;
mod status;

use std::hash::{Hash, Hasher};

pub(super) use active::Active;
use enumset::{EnumSet, EnumSetType};
use formation::Presence;
pub(super) use formation::{Formation, Stance};
pub(super) use status::{Derived, Status};

use super::cast::Cast;
use super::effects::{Action, ActionId, CreatureId, Name};
use super::hands::BonusAction;
use super::terms::{Edition, Phase};
use super::vitals::{Mark, Vitals};

/// How deep actions may be within each other on a turn.
pub(super) const MAX_FRAMES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    HitPoints,
    Initiative,
    Opening,
    #[default]
    TurnStart,
    Decision(Phase),
    TurnEnd,
    /// For this one of the cast's legendary creatures.
    Legendary(u16),
    TurnOver,
    ShortRest,
}

/// What has been done in this turn.
#[derive(Debug, Hash, EnumSetType)]
pub(super) enum Done {
    AttackAction,
    BonusSpell,
    /// A spell that is no cantrip.
    LeveledSpell,
    /// By a creature that may make no other.
    OneAttack,
    /// Ahead of initiative, since it is the same in every fight.
    Opening,
}

/// An action that is under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Frame {
    pub action: ActionId,
    pub actor: u16,
    pub giver: u16,
    pub next_move: u16,
}

/// How far the turn has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    pub stage: Stage,
    pub bonus_action: BonusAction,
    pub done: EnumSet<Done>,
}

/// The default is of no fight.
#[derive(Default)]
pub(super) struct State {
    pub members: Vec<Status>,
    /// What is left in everyone's pools.
    pub pools: Vec<u32>,
    active: Vec<Active>,
    /// The members, in the order of their turns. The dead give up theirs.
    pub order: Vec<u32>,
    /// Whose turn it is, as a place in `order`.
    pub turn: u16,
    pub progress: Progress,
    /// Of the day, from 0.
    pub encounter: u8,
    /// The actions under way, each within the one before.
    pub frames: Vec<Frame>,
    /// What works once a turn and has been used in this one, and by whom.
    pub used: Vec<(u16, Name)>,
    /// The heroes and the enemies who are up.
    pub standing: [u16; 2],
    /// How many lastings are spells, by the side of their givers and then by that of their holders.
    spells: [[u16; 2]; 2],
    /// By side.
    pub formations: [Formation; 2],
}

impl State {
    pub(super) fn new(cast: &Cast) -> Self {
        let members = cast.members.iter().map(Status::new).collect();
        let mut state = Self { members, pools: vec![0; cast.pools], ..Self::default() };
        for who in 0..cast.members.len() {
            state.take_out(cast, who);
        }
        state.open_encounter(cast);
        state
    }

    /// Brings on those who arrive in the encounter that is next.
    pub(super) fn open_encounter(&mut self, cast: &Cast) {
        let is_rolled = cast.arriving(self.encounter).iter().any(|&who| cast.own(who).hp.fixed().is_none());
        self.progress.stage = if is_rolled { Stage::HitPoints } else { Stage::Initiative };
        for &who in cast.arriving(self.encounter) {
            self.bring_on(cast, who);
        }
    }

    pub(super) fn bring_on(&mut self, cast: &Cast, who: usize) {
        let (own, member, status) = (cast.own(who), &cast.members[who], &mut self.members[who]);
        (status.vitals, status.temp_hp) = (Vitals::at_start(own), own.temp_hp);
        status.legendary_actions = own.legendary_actions;
        if self.encounter == 0 && cast.house_rules.surprised_by(Edition::Of2014) == Some(member.side) {
            status.vitals.marks.insert(Mark::Surprised);
        }
        self.pools[member.first_pool..].iter_mut().zip(&own.pools).for_each(|(left, pool)| *left = pool.size);
        self.refresh(cast, who);
    }

    /// Leaves nothing of `who`, which has no lastings, but its place.
    pub(super) fn take_out(&mut self, cast: &Cast, who: usize) {
        let member = &cast.members[who];
        let marks = if member.summoner.is_some() { Mark::Dead.into() } else { Mark::Dead | Mark::Absent };
        self.members[who].reset(member.creature, Vitals { marks, ..Vitals::default() });
        self.pools[member.first_pool..member.first_form_pool].fill(0);
        self.refresh(cast, who);
    }

    /// Whether a side has nobody up.
    #[inline]
    pub(super) const fn is_decided(&self) -> bool {
        self.standing[0] == 0 || self.standing[1] == 0
    }

    /// Whose turn it is. Nobody's before the first.
    #[inline]
    pub(super) fn actor(&self) -> Option<usize> {
        let is_in_a_turn = matches!(self.progress.stage, Stage::TurnStart | Stage::Decision(_) | Stage::TurnEnd);
        is_in_a_turn.then(|| self.order[usize::from(self.turn)] as usize)
    }

    /// Where the pools that pay for `action` start, when they are those of `payer`.
    #[inline]
    pub(super) fn first_pool(cast: &Cast, payer: usize, action: &Action) -> usize {
        let member = &cast.members[payer];
        if action.is_of_a_form { member.first_form_pool } else { member.first_pool }
    }

    /// Gives `who` another stat block, with its pools full.
    pub(super) fn take_form(&mut self, cast: &Cast, who: usize, form: CreatureId) {
        self.members[who].creature = form;
        let pools = &mut self.pools[cast.members[who].first_form_pool..];
        pools.iter_mut().zip(&cast[form].pools).for_each(|(left, pool)| *left = pool.size);
    }

    /// Must follow whenever `who` falls, wakes, stands up or changes its stat block.
    pub(super) fn refresh(&mut self, cast: &Cast, who: usize) {
        self.update(cast, who, |status, active| status.derive(cast, active));
    }

    /// `derive` brings the status of `who` up to date, given everyone's lastings.
    #[inline(always)]
    fn update(&mut self, cast: &Cast, who: usize, derive: impl FnOnce(&mut Status, &[Active])) {
        let status = &mut self.members[who];
        let (was_up, was, side) = (status.derived.is_up, status.derived.presence, status.side);
        derive(status, &self.active);
        if status.is_principal {
            let standing = &mut self.standing[side as usize];
            *standing = *standing + u16::from(status.derived.is_up) - u16::from(was_up);
        }
        if status.derived.presence != was {
            self.reform(cast, who, was);
        }
    }

    /// After the presence of `who` has changed from what it `was`.
    #[inline(never)]
    fn reform(&mut self, cast: &Cast, who: usize, was: Presence) {
        let status = &self.members[who];
        let formation = &mut self.formations[status.side as usize];
        formation.update(who, was, status.derived.presence);
        formation.any = cast.side(status.side).iter().map(|&who| self.members[who].derived.presence).collect();
    }

    /// What is left in the slots of `who`, from its lowest level.
    #[inline]
    pub(super) fn slots(&self, cast: &Cast, who: usize) -> &[u32] {
        &self.pools[cast.members[who].slots.clone()]
    }

    /// The rest follows from these.
    fn essentials(&self) -> impl Eq + Hash {
        let Self {
            members,
            pools,
            active,
            order,
            turn,
            progress,
            encounter,
            frames,
            used,
            standing: _,
            spells: _,
            formations: _,
        } = self;
        (turn, progress, encounter, members, pools, active, order, frames, used)
    }

    /// With room for what a fight usually adds to the lists.
    pub(super) fn bytes(&self) -> usize {
        let order = self.members.len() * size_of::<u32>();
        let lists = size_of::<Frame>() + if self.pools.is_empty() { 0 } else { 2 * size_of::<Active>() };
        size_of::<Self>() + size_of_val(&*self.members) + size_of_val(&*self.pools) + order + lists
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.essentials() == other.essentials()
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essentials().hash(hasher);
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            members: self.members.clone(),
            pools: self.pools.clone(),
            active: self.active.clone(),
            order: self.order.clone(),
            frames: self.frames.clone(),
            used: self.used.clone(),
            formations: self.formations.clone(),
            ..*self
        }
    }

    /// Keeps what the lists have allocated, so that a fight allocates nothing.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.members.clone_from(&source.members);
        self.pools.clone_from(&source.pools);
        self.active.clone_from(&source.active);
        self.order.clone_from(&source.order);
        self.frames.clone_from(&source.frames);
        self.used.clone_from(&source.used);
        self.formations.clone_from(&source.formations);
        (self.encounter, self.spells) = (source.encounter, source.spells);
        (self.turn, self.progress, self.standing) = (source.turn, source.progress, source.standing);
    }
}
