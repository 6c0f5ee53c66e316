//! What happens in a fight, with every number that the log shows.

use super::creature::{Hold, Save};
use super::d20::Roll;
use super::damage::{Part, Reception};
use super::state::Vitals;
use super::{AttackError, Condition, Hand};
use crate::dice::Expression;

#[derive(Debug)]
pub(super) struct Event {
    /// Whom it is about, as things stand after it.
    pub who: Seen,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    /// Its place in the cast.
    pub index: usize,
    pub vitals: Vitals,
}

#[derive(Debug)]
pub(super) enum Happening {
    HitPoints {
        rolled: i64,
    },
    Initiative {
        natural: u32,
    },
    /// Everyone, in the order of their turns.
    Order(Vec<u32>),
    Recharge {
        action: usize,
        face: u32,
        need: u32,
    },
    Regenerated {
        healed: u32,
    },
    RegenerationStopped,
    /// Its successes and failures, with this roll's.
    DeathSave {
        natural: u32,
        successes: u8,
        failures: u8,
    },
    StoodUp,
    LostTurn,
    Raged,
    RageEnded,
    Surged,
    CaughtWind,
    Used {
        action: usize,
    },
    Healed {
        dice: Expression,
        rolled: i64,
        healed: u32,
        woke: bool,
    },
    Attack(Swing),
    Refused(AttackError),
    /// Damage that is rolled once, for all who must save against it.
    Rolled(Vec<(Part, i64)>),
    /// Whoever it is about still has the hit points that it had before.
    Damage {
        parts: Vec<Taken>,
        total: u64,
    },
    Endured,
    Fell {
        left_over: u64,
    },
    /// `roll` is none if the save fails by itself.
    Save {
        save: Save,
        roll: Option<Roll>,
        passed: bool,
    },
    LegendaryResistance {
        left: u32,
    },
    Afflicted {
        condition: Condition,
        hold: Hold,
    },
    Immune(Condition),
    Recovered(Condition),
}

/// An attack roll.
#[derive(Debug)]
pub(super) struct Swing {
    pub target: Seen,
    pub name: String,
    pub hand: Hand,
    pub to_hit: i64,
    pub roll: Roll,
    pub in_a_pack: bool,
    pub hit: bool,
    pub critical: bool,
}

/// One part of the damage, as one creature took it.
#[derive(Debug)]
pub(super) struct Taken {
    pub part: Part,
    pub source: Source,
    pub reception: Reception,
}

/// Where a part's amount came from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    /// `sneak` is the total of Sneak Attack's dice, and how many they were.
    Hit {
        rolled: i64,
        critical: bool,
        rage: i64,
        sneak: Option<(u32, u32)>,
    },
    Effect {
        rolled: i64,
        halved: bool,
    },
}

impl Source {
    /// What `part` comes to before defenses.
    #[inline]
    pub(super) fn amount(self, part: &Part) -> u64 {
        match self {
            Self::Hit { rolled, rage, sneak, .. } => {
                part.amount(rolled + rage + sneak.map_or(0, |(total, _)| total.into()))
            }
            Self::Effect { rolled, halved: true } => part.amount(rolled) / 2,
            Self::Effect { rolled, halved: false } => part.amount(rolled),
        }
    }
}
