//! `--target METRIC=VALUE`, and how near a result is to it.

use crate::engine::{Estimate, Metric, MetricKind};
use crate::input::{InputError, Origin, parse_number};
use crate::scenario::{Encounter, parse_share};

/// A miss that text rounds away: no fight is quite certain, yet `win=1` should be within reach.
const ROUNDING: f64 = 5e-5;
/// Between two values, a miss of half a point is as close as whole numbers usually come.
const NEAR: f64 = 0.005;
/// Close to never or always, half a point is a lot. There a miss may be this part of the way to that end.
const NEAR_AN_END: f64 = 0.1;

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
        let gap = |result: Estimate| (result.low - self.value).max(self.value - result.high);
        let covers = |result: Estimate| gap(result) <= ROUNDING * self.value.max(1.0);
        let changed_sides = (confirmed.value - self.value) * (searched.value - self.value) < 0.0;
        match is_straddled {
            _ if changed_sides => Reach::Reached,
            true if covers(confirmed) || gap(confirmed) <= self.nearness() => Reach::Reached,
            true => Reach::InsideStep,
            false if covers(confirmed) && covers(searched) => Reach::Reached,
            false => Reach::Unreachable,
        }
    }

    /// The miss that still counts as a hit.
    fn nearness(self) -> f64 {
        match self.metric.kind {
            MetricKind::Share => NEAR.min(NEAR_AN_END * self.value.min(1.0 - self.value)),
            MetricKind::Mean => NEAR * self.value.max(1.0),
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

    #[test]
    fn a_wide_confirmation_does_not_reach_what_the_search_ruled_out() {
        let (confirmed, searched) = (Estimate::share(52, 100), Estimate::share(1014, 2048));
        assert_eq!(Target { metric: Metric::WIN, value: 0.58 }.reach(confirmed, searched, false), Reach::Unreachable);
    }

    #[test]
    fn a_rare_target_is_not_reached_by_never() {
        let reach = |target, value| {
            let exact = Estimate::exact(value, false);
            Target { metric: Metric::WIN, value: target }.reach(exact, exact, true)
        };
        assert_eq!([reach(0.004, 0.0), reach(0.996, 1.0)], [Reach::InsideStep; 2]);
        assert_eq!([reach(0.004, 0.0037), reach(0.996, 0.9963)], [Reach::Reached; 2]);
    }
}
