//! What the ruleset reports besides outcomes and rounds.

use crate::engine::{Column, Metric, MetricId, Side};

#[derive(Clone, Copy)]
pub(super) enum Counted {
    HeroDowned,
    HeroDied,
    DeathSaveAttempted,
    HeroDamage,
    EnemyDamage,
    OffHandAttacks,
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

impl Counted {
    #[inline]
    pub(super) const fn damage_by(side: Side) -> Self {
        match side {
            Side::Hero => Self::HeroDamage,
            Side::Enemy => Self::EnemyDamage,
        }
    }
}

impl From<Counted> for MetricId {
    #[inline]
    fn from(counted: Counted) -> Self {
        Self(counted as usize)
    }
}
