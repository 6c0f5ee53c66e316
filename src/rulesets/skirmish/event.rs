//! What happens in a fight.

use super::combatant::Held;
use super::units::{Distance, Percent, Tick};
use super::wound::Harm;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Event {
    pub tick: Tick,
    pub actor: usize,
    /// What the actor then had in hand.
    pub held: Held,
    pub happening: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EventKind {
    Targets { target: usize, distance: Distance },
    Switches { is_empty: bool, distance: Distance, ready: Tick },
    Defends { roll: u32, succeeded: bool },
    Attacks(Attack),
    Wasted { target: usize },
    Wounded { harm: Harm, health: u32 },
    Falls { harm: Harm },
    Shaken { until: Tick },
}

/// The terms of a chance to hit that change from blow to blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Circumstances {
    pub range: Percent,
    pub first_blow: i64,
    pub wounds: i64,
    pub shaken: i64,
}

impl Circumstances {
    #[inline(always)]
    pub(super) fn total(self) -> Percent {
        self.range - Percent::points(self.first_blow + self.wounds + self.shaken)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attack {
    pub target: usize,
    pub distance: Distance,
    pub circumstances: Circumstances,
    /// The target's total, if it defended.
    pub defense: Option<i64>,
    pub chance: Percent,
    pub roll: Percent,
}

impl Attack {
    #[inline(always)]
    pub(super) fn hits(&self) -> bool {
        self.roll < self.chance
    }
}
