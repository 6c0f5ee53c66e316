//! `--target METRIC=VALUE`, and how near a result is to it.

use crate::engine::{Estimate, Metric, MetricKind};
use crate::input::{InputError, Origin, parse_number};
use crate::scenario::{Encounter, parse_share};

/// A miss that text rounds away: no fight is quite certain, yet `win=1` should be within reach.
const ROUNDING: f64 = 5e-5;
/// Between two values, a miss of half a point is as close as whole numbers usually come.
const NEAR: f64 = 0.005;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub metric: Metric,
    pub value: f64,
}

/// How the nearest result stands to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reach {
    Reached,
    /// The results jump over the target.
    InsideStep,
    /// Every result lies on one side of the target.
    Unreachable,
}

impl Target {
    /// Reads `win=0.65`, `win=65%` or `mean_rounds=8`.
    pub(crate) fn parse(encounter: &Encounter, text: &str) -> Result<Self, InputError> {
        Self::read(encounter, text).map_err(|error| error.or_at(&Origin::named(format!("--target {text}"))))
    }

    fn read(encounter: &Encounter, text: &str) -> Result<Self, InputError> {
        let (name, number) = (text.split_once('='))
            .ok_or_else(|| InputError::new("--target takes METRIC=VALUE").help("for example win=0.65"))?;
        let metric = encounter.metric(name.trim())?;
        let (value, rule, help) = match metric.kind {
            MetricKind::Share => {
                let share = parse_share(number).filter(|share| (0.0..=1.0).contains(share));
                (share, "a share from 0 to 1", "write 0.65 or 65%")
            }
            MetricKind::Mean => (parse_number(number).filter(|&mean| mean >= 0.0), "a number from 0", "write 8 or 7.5"),
        };
        let refusal = || InputError::new(format!("the target for `{}` must be {rule}, not `{number}`", metric.name));
        Ok(Self { metric, value: value.ok_or_else(|| refusal().help(help))? })
    }

    /// Judges the nearest result, as `confirmed` and as the search saw it.
    /// `is_straddled` tells whether the search saw results on both sides of the target.
    pub(super) fn reach(self, confirmed: Estimate, searched: Estimate, is_straddled: bool) -> Reach {
        let scale = self.value.max(1.0);
        let gap = (confirmed.low - self.value).max(self.value - confirmed.high);
        let changed_sides = (confirmed.value - self.value) * (searched.value - self.value) < 0.0;
        match is_straddled {
            _ if gap <= ROUNDING * scale || changed_sides => Reach::Reached,
            true if gap <= NEAR * scale => Reach::Reached,
            true => Reach::InsideStep,
            false => Reach::Unreachable,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_near_miss_counts_only_between_results_on_both_sides() {
        let reach = |value, is_straddled| {
            let exact = Estimate::exact(value, false);
            Target { metric: Metric::WIN, value: 0.65 }.reach(exact, exact, is_straddled)
        };
        assert_eq!(reach(0.648, true), Reach::Reached);
        assert_eq!(reach(0.648, false), Reach::Unreachable);
        assert_eq!(reach(0.649_99, false), Reach::Reached);
        assert_eq!(reach(0.62, true), Reach::InsideStep);
    }

    #[test]
    fn a_target_within_the_interval_is_not_called_unreachable() {
        let sampled = Estimate::share(640, 1000);
        assert_eq!(Target { metric: Metric::WIN, value: 0.65 }.reach(sampled, sampled, false), Reach::Reached);
    }
}
