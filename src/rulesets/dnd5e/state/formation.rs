//! One side as its foes find it, so that most rules need not look at each of its members.

use enumset::{EnumSet, EnumSetType};
use smallvec::SmallVec;

use crate::rulesets::dnd5e::terms::DamageType;

/// The most tables, and members of one, that are counted.
pub(crate) const MAX_KINDS: usize = 7;
const MAX_COUNT: u64 = 15;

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

#[derive(Default)]
pub(crate) struct Formation {
    /// As they are listed.
    pub targets: SmallVec<[u16; 8]>,
    /// Those of them in the front row.
    pub front: SmallVec<[u16; 8]>,
    /// What some member has.
    pub any: Presence,
    /// A byte for each of the first tables, with its number of targets in the high half.
    pub counts: u64,
    /// How many can act.
    pub able: u16,
}

impl Formation {
    /// `members` are each one's place, its table unless it is summoned, and its presence.
    #[inline]
    pub(super) fn gather(&mut self, members: impl Iterator<Item = (usize, Option<u8>, Presence)>) {
        let (mut any, mut counts, mut able) = (Presence::default(), 0, 0);
        self.targets.clear();
        self.front.clear();
        for (who, table, member) in members {
            any.stances |= member.stances;
            any.immunities |= member.immunities;
            if member.stances.contains(Stance::Target) {
                self.targets.push(who as u16);
                if member.stances.contains(Stance::InFront) {
                    self.front.push(who as u16);
                }
                able += u16::from(member.stances.contains(Stance::Able));
                if let Some(shift) = table.filter(|&table| usize::from(table) < MAX_KINDS).map(|table| 8 * table + 4) {
                    counts += u64::from(counts >> shift & MAX_COUNT < MAX_COUNT) << shift;
                }
            }
        }
        (self.any, self.counts, self.able) = (any, counts, able);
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
