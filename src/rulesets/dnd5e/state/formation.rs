//! One side as its foes find it, so that most rules need not look at each of its members.

use enumset::{EnumSet, EnumSetType};
use smallvec::SmallVec;

use crate::rulesets::dnd5e::terms::DamageType;

/// What may be so of a member of a side.
#[derive(Debug, EnumSetType)]
#[enumset(repr = "u16")]
pub(crate) enum Stance {
    /// It is up, and can be aimed at. The next five need that.
    Target,
    Able,
    InFront,
    /// It keeps melee attacks from the back row.
    Screening,
    /// It is hidden, or may be immune to spells.
    Elusive,
    /// It is summoned, or has defenses or a form from a lasting.
    Altered,
    /// It has a lasting that an ally can end.
    NeedingHelp,
    /// It may answer a foe's spell, the start of a foe's turn, or a hit on an ally.
    AwaitingSpells,
    AwaitingTurns,
    Guarding,
}

/// What one member brings to its side's formation, or all of them together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Presence {
    pub stances: EnumSet<Stance>,
    pub immunities: EnumSet<DamageType>,
}

impl FromIterator<Self> for Presence {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Self>>(members: I) -> Self {
        let add = |a: Self, b: Self| Self { stances: a.stances | b.stances, immunities: a.immunities | b.immunities };
        members.into_iter().fold(Self::default(), add)
    }
}

#[derive(Default)]
pub(crate) struct Formation {
    /// As they are listed.
    pub targets: SmallVec<[u16; 8]>,
    /// Those of them in the front row.
    pub front: SmallVec<[u16; 8]>,
    /// What some member has.
    pub any: Presence,
    /// How many can act.
    pub able: u16,
}

impl Formation {
    /// Follows a change to the presence of `who`, in all but [`any`](Self::any).
    #[inline]
    pub(super) fn update(&mut self, who: usize, was: Presence, is: Presence) {
        let change = |stance| i16::from(is.stances.contains(stance)) - i16::from(was.stances.contains(stance));
        for (list, stance) in [(&mut self.targets, Stance::Target), (&mut self.front, Stance::InFront)] {
            if change(stance) < 0 {
                list.retain(|other| usize::from(*other) != who);
            } else if change(stance) > 0 {
                list.insert(list.partition_point(|&other| usize::from(other) < who), who as u16);
            }
        }
        self.able = self.able.wrapping_add_signed(change(Stance::Able));
    }

    #[inline]
    pub(crate) fn has(&self, stances: impl Into<EnumSet<Stance>>) -> bool {
        !self.any.stances.is_disjoint(stances.into())
    }
}

impl Clone for Formation {
    /// A derived one would copy the lists an item at a time.
    #[inline]
    fn clone(&self) -> Self {
        Self { targets: SmallVec::from_slice(&self.targets), front: SmallVec::from_slice(&self.front), ..*self }
    }
}
