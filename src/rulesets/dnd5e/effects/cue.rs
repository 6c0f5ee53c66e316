//! The moments at which a creature is asked for a triggered action.

use std::ops::BitOrAssign;

use enumset::EnumSet;

use super::bits::BitField;
use crate::rulesets::dnd5e::terms::Trigger;

const ACT: BitField = BitField::first(EnumSet::<Trigger>::bit_width());
const AMEND_ROLL: BitField = ACT.then(EnumSet::<Trigger>::bit_width());
const AMEND_DAMAGE: BitField = AMEND_ROLL.then(EnumSet::<Trigger>::bit_width());

/// A trigger, and what is done about it. A hit is first parried, then lessened, and then answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    Act(Trigger),
    AmendRoll(Trigger),
    AmendDamage(Trigger),
}

impl Cue {
    #[inline]
    pub(crate) const fn trigger(self) -> Trigger {
        let (Self::Act(trigger) | Self::AmendRoll(trigger) | Self::AmendDamage(trigger)) = self;
        trigger
    }

    #[inline]
    const fn bit(self) -> u64 {
        let field = match self {
            Self::Act(_) => ACT,
            Self::AmendRoll(_) => AMEND_ROLL,
            Self::AmendDamage(_) => AMEND_DAMAGE,
        };
        field.holding(1 << self.trigger() as u32)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cues(u64);

impl Cues {
    #[inline]
    pub(crate) const fn contains(self, cue: Cue) -> bool {
        self.0 & cue.bit() != 0
    }

    /// Every cue of `trigger`.
    #[inline]
    pub(crate) const fn of(trigger: Trigger) -> Self {
        Self(Cue::Act(trigger).bit() | Cue::AmendRoll(trigger).bit() | Cue::AmendDamage(trigger).bit())
    }

    #[inline]
    pub(crate) const fn has_trigger(self, trigger: Trigger) -> bool {
        self.meets(Self::of(trigger))
    }

    #[inline]
    pub(crate) const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl From<Cue> for Cues {
    #[inline]
    fn from(cue: Cue) -> Self {
        Self(cue.bit())
    }
}

impl FromIterator<Cue> for Cues {
    fn from_iter<I: IntoIterator<Item = Cue>>(cues: I) -> Self {
        Self(cues.into_iter().fold(0, |all, cue| all | cue.bit()))
    }
}

impl BitOrAssign for Cues {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
