//! What the ruleset reports besides outcomes and rounds.

use crate::engine::{Column, Metric, MetricId, Side};

#[derive(Clone, Copy)]
pub(super) enum Counted {
    HeroDowned,
    HeroDied,
    DeathSaveAttempted,
    HeroDamage,
    /// The damage of the enemies comes before it.
    OffHandAttacks = 5,
}

/// By [`Counted`].
pub(super) const METRICS: &[Metric] = &[
    Metric::share("hero_downed", "A hero falls"),
    Metric::share("hero_died", "A hero dies"),
    Metric::share("death_save_attempted", "Death save needed"),
    Metric::mean("hero_damage", "Damage by heroes"),
    Metric::mean("enemy_damage", "Damage by enemies"),
    Metric::mean("off_hand_attacks", "Off-hand attacks"),
];

pub(super) const DIED: Column = Column::Own(0);
pub(super) const OWN_COLUMNS: &[Metric] = &[Metric::share("died", "Dies")];

/// The damage dealt by `side`. It is worked out, because a branch on the side would be mispredicted.
#[inline]
pub(super) const fn damage_by(side: Side) -> MetricId {
    MetricId(Counted::HeroDamage as usize + side as usize)
}

impl From<Counted> for MetricId {
    #[inline]
    fn from(counted: Counted) -> Self {
        Self(counted as usize)
    }
}
