//! A creature's options in order of worth, kept for each outline of the fight.

use std::hash::BuildHasher;
use std::ops::Index;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use enumset::EnumSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::outline::{Outline, Survey};
use super::race::Race;
use super::remedy::Remedy;
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::effects::{Action, ActionId, Charge, NameFilter};
use crate::rulesets::dnd5e::keys::MAX_SLOT;
use crate::rulesets::dnd5e::situation::Situation;
use crate::rulesets::dnd5e::terms::Phase;

/// The size of the hash table of one stat block, and how many places an outline may try.
const PLACES: usize = 2048;
const TRIES: usize = 8;

pub(super) struct Ranking {
    pub outline: Outline,
    pub race: Race,
    /// From the best down.
    pub options: ByPhase<Ranked>,
    pub unranked: Arc<Unranked>,
}

/// The options that have no rank. They are the same for most outlines, which share them to spare the cache.
#[derive(PartialEq)]
pub(super) struct Unranked {
    /// From what heals most.
    pub options: ByPhase<Situational>,
    /// The phases in which some of them may be of use to a side that is well.
    pub for_the_well: EnumSet<Phase>,
}

/// A list for each phase, in one piece of memory.
#[derive(PartialEq)]
pub(super) struct ByPhase<T> {
    items: Box<[T]>,
    starts: [u16; 6],
}

impl<T> From<[Vec<T>; 5]> for ByPhase<T> {
    fn from(lists: [Vec<T>; 5]) -> Self {
        let starts = std::array::from_fn(|phase| lists[..phase].iter().map(Vec::len).sum::<usize>() as u16);
        Self { items: lists.into_iter().flatten().collect(), starts }
    }
}

impl<T> Index<Phase> for ByPhase<T> {
    type Output = [T];

    #[inline]
    fn index(&self, phase: Phase) -> &[T] {
        &self.items[self.starts[phase as usize].into()..self.starts[phase as usize + 1].into()]
    }
}

pub(super) struct Ranked {
    /// They do the same, from the cheapest.
    pub variants: SmallVec<[ActionId; 4]>,
    pub gross: f32,
    /// Less its price, and for each legendary action that it takes.
    pub worth: f32,
    pub basis: Basis,
    /// Whether it has someone to aim at in any fight that bears its rank out.
    pub has_sure_targets: bool,
    pub is_granted: bool,
    pub is_a_spell: bool,
    pub barred_by: [Lacks; 2],
    /// The one variant, if it takes nothing that [`Lacks`] does not show.
    pub sole: Option<ActionId>,
}

/// What a rank takes for granted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Basis {
    /// It is there for its damage, and no foe has under so many hit points to waste that on.
    Damage(u32),
    /// All of its side is in the fight, and none has these lastings yet.
    Lastings(NameFilter),
    /// More than a survey shows.
    Exact,
}

/// An option whose worth hangs on what an outline leaves out.
#[derive(PartialEq)]
pub(super) struct Situational {
    pub variants: SmallVec<[ActionId; 4]>,
    pub scales: bool,
    pub is_granted: bool,
    pub is_a_spell: bool,
    /// None if it may be of use at any time.
    pub remedy: Option<Remedy>,
}

/// What a creature is without, of the things that most options need.
#[derive(Clone, Copy)]
pub(super) struct Lacks(u16);

impl Lacks {
    /// Under these are its slots, by their pools.
    const LEVELED_SPELLS: u16 = 1 << MAX_SLOT;
    const CONCENTRATION: u16 = Self::LEVELED_SPELLS << 1;
    /// Nobody lacks this.
    const NOTHING: u16 = Self::CONCENTRATION << 1;

    #[inline(always)]
    pub(super) fn of(situation: Situation, who: usize) -> Self {
        let slots = situation.state.slots(situation.cast, who).iter();
        let spent = slots.rfold(0, |spent, &left| 2 * spent + u16::from(left == 0));
        Self(spent | if situation.is_concentrating(who) { Self::CONCENTRATION } else { 0 })
    }

    /// Those of which any one rules out the `variants` of an option, and those that do so together.
    pub(super) fn ruling_out(cast: &Cast, who: usize, variants: &[ActionId], is_granted: bool) -> [Self; 2] {
        let first = &cast[variants[0]];
        let slot = |action: &Action| {
            let pools = action.charges.iter().map(|charge| charge.pool).filter(|_| !is_granted && !action.is_of_a_form);
            pools.filter(|&pool| usize::from(pool) < cast.members[who].slots.len()).map(|pool| 1 << pool).next()
        };
        let leveled = if first.spell_level > Some(0) { Self::LEVELED_SPELLS } else { 0 };
        let slots = variants.iter().fold(0, |slots, &id| slots | slot(&cast[id]).unwrap_or(Self::NOTHING));
        [Self(leveled | if first.concentration { Self::CONCENTRATION } else { 0 }), Self(slots)]
    }

    pub(super) const fn and_leveled_spells(self) -> Self {
        Self(self.0 | Self::LEVELED_SPELLS)
    }

    pub(super) const fn has_concentration(self) -> bool {
        self.0 & Self::CONCENTRATION != 0
    }

    pub(super) const fn without_concentration(self) -> Self {
        Self(self.0 & !Self::CONCENTRATION)
    }

    /// Whether it can tell if `action` can be paid for.
    pub(super) fn covers(cast: &Cast, who: usize, action: &Action) -> bool {
        match action.charges[..] {
            [] => true,
            [Charge { pool, amount: 1 }] => !action.is_of_a_form && usize::from(pool) < cast.members[who].slots.len(),
            _ => false,
        }
    }
}

impl Basis {
    pub(super) const FREE_DAMAGE: Self = Self::Damage(0);
}

impl Ranked {
    #[inline(always)]
    pub(super) const fn is_barred_by(&self, lacks: Lacks) -> bool {
        let [any, all] = self.barred_by;
        lacks.0 & any.0 != 0 || !lacks.0 & all.0 == 0
    }

    /// Whether its rank can stand for its worth as things are.
    #[inline]
    pub(super) fn is_borne_out_by(&self, survey: &Survey) -> bool {
        match self.basis {
            _ if survey.is_unusual => false,
            Basis::Damage(least) => survey.weakest_foe >= least,
            Basis::Lastings(keys) => !survey.allies.is_anyone_down() && !survey.lastings.may_share(keys),
            Basis::Exact => false,
        }
    }
}

/// Those of one stat block on one side. Threads share them.
#[derive(Default)]
pub(super) struct Rankings {
    table: OnceLock<Box<[OnceLock<Box<Ranking>>; PLACES]>>,
    unranked: Mutex<Vec<Arc<Unranked>>>,
}

impl Rankings {
    /// The one copy of `unranked` that all outlines use.
    pub(super) fn share(&self, unranked: Unranked) -> Arc<Unranked> {
        let mut known = self.unranked.lock().unwrap_or_else(PoisonError::into_inner);
        match known.iter().find(|it| ***it == unranked) {
            Some(same) => same.clone(),
            None => known.push_mut(Arc::new(unranked)).clone(),
        }
    }

    /// `rank` must give the same for the same `outline`. When the table has no room, what it gives goes to `spare`.
    #[inline]
    pub(super) fn get<'r>(
        &'r self,
        outline: Outline,
        spare: &'r mut Option<Box<Ranking>>,
        rank: impl Fn() -> Box<Ranking>,
    ) -> &'r Ranking {
        let table = self.table.get_or_init(|| Box::new([const { OnceLock::new() }; PLACES]));
        // Outlines differ in few bits, which one round of the hash leaves in clusters.
        let first = FxBuildHasher.hash_one(FxBuildHasher.hash_one(outline)) as usize;
        for place in (0..TRIES).map(|more| first.wrapping_add(more) % PLACES) {
            let kept = table[place].get_or_init(&rank);
            if kept.outline == outline {
                return kept;
            }
        }
        spare.insert(rank())
    }
}
