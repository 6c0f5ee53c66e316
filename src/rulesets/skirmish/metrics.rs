//! What the ruleset reports besides outcomes and seconds.

use crate::engine::{Column, Metric, MetricId, Side};

/// `ticks`, then each side's metrics by [`Counted`].
pub(super) const METRICS: &[Metric] = &[
    Metric::mean("ticks", "Mean ticks"),
    Metric::mean("hero_attacks", "Hero attacks"),
    Metric::mean("hero_hits", "Hero hits"),
    Metric::mean("hero_defenses", "Hero defenses"),
    Metric::mean("hero_defenses_succeeded", "Hero defenses that succeeded"),
    Metric::mean("enemy_attacks", "Enemy attacks"),
    Metric::mean("enemy_hits", "Enemy hits"),
    Metric::mean("enemy_defenses", "Enemy defenses"),
    Metric::mean("enemy_defenses_succeeded", "Enemy defenses that succeeded"),
];

pub(super) const TICKS: MetricId = MetricId(0);

/// What is counted for each side.
#[derive(Clone, Copy)]
pub(super) enum Counted {
    Attacks,
    Hits,
    Defenses,
    DefensesSucceeded,
}

impl Counted {
    #[inline]
    pub(super) fn by(self, side: Side) -> MetricId {
        const PER_SIDE: usize = METRICS.len() / 2;
        MetricId(TICKS.0 + 1 + side as usize * PER_SIDE + self as usize)
    }
}

/// What is counted for each combatant.
pub(super) const COLUMNS: &[Metric] =
    &[Metric::mean("defenses", "Defenses"), Metric::mean("defenses_succeeded", "Succeeded")];
pub(super) const DEFENSES: Column = Column::Own(0);
pub(super) const DEFENSES_SUCCEEDED: Column = Column::Own(1);
