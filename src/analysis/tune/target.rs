//! `--target METRIC=VALUE`, and how near a result is to it.

use std::collections::BTreeSet;

use super::search::Band;
use crate::analysis::paired::SOLVER_ACCURACY;
use crate::engine::{Estimate, Metric, MetricKind};
use crate::input::{InputError, Origin};
use crate::scenario::{Encounter, parse_figure};

/// A miss that text rounds away: no fight is quite certain, yet `win=1` should be within reach.
const ROUNDING: f64 = 5e-5;
/// Between two values, a miss of half a point is as close as whole numbers usually come.
const NEAR: f64 = 0.005;
/// Close to never or always, half a point is a lot. There a miss may be this part of the way to that end.
const NEAR_AN_END: f64 = 0.1;

/// One value, if its two ends are the same, or a range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Target {
    pub metric: Metric,
    pub lowest: f64,
    pub highest: f64,
}

/// How the nearest result stands to the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Reach {
    Reached,
    /// The results jump over the target.
    InsideStep,
    /// Every result lies on one side of the target.
    Unreachable,
}

impl Target {
    pub(super) fn point(metric: Metric, value: f64) -> Self {
        Self { metric, lowest: value, highest: value }
    }

    /// Reads `win=0.65`, `win=65%`, `mean_rounds=8` or `mean_rounds=6..10`.
    pub(crate) fn parse(encounter: &Encounter, text: &str) -> Result<Self, InputError> {
        let read = || {
            let (name, value) = (text.split_once('='))
                .ok_or_else(|| InputError::new("--target takes METRIC=VALUE").help("for example win=0.65"))?;
            if value.trim().starts_with('@') {
                return Err(InputError::new("a column of targets needs a sheet").help("name one with --enemies"));
            }
            Self::of(encounter.metric(name.trim())?, value)
        };
        read().map_err(|error| error.or_at(&Origin::named(format!("--target {text}"))))
    }

    /// Reads each of `texts`, which must be of different metrics.
    pub(crate) fn parse_all(encounter: &Encounter, texts: &[String]) -> Result<Vec<Self>, InputError> {
        let targets = texts.iter().map(|text| Self::parse(encounter, text)).collect::<Result<Vec<_>, _>>()?;
        Self::refuse_repeats(targets.iter().map(|target| target.metric)).map(|()| targets)
    }

    pub(super) fn refuse_repeats(metrics: impl Iterator<Item = Metric>) -> Result<(), InputError> {
        let mut seen = BTreeSet::new();
        metrics.map(|metric| metric.name).find(|&name| !seen.insert(name)).map_or(Ok(()), |name| {
            Err(InputError::new(format!("`{name}` has two targets"))
                .help(format!("give one, or a range: {name}=LO..HI")))
        })
    }

    /// Reads a value or a range.
    pub(super) fn of(metric: Metric, text: &str) -> Result<Self, InputError> {
        match Self::ends(metric, text)? {
            [lowest, highest] if lowest <= highest => Ok(Self { metric, lowest, highest }),
            [highest, lowest] => Err(InputError::new(format!("the range `{}` runs backwards", text.trim()))
                .help(format!("write {lowest}..{highest}"))),
        }
    }

    /// Of `A..B`, in either order, or of a value alone.
    pub(super) fn ends(metric: Metric, text: &str) -> Result<[f64; 2], InputError> {
        let (first, last) = text.trim().split_once("..").unwrap_or((text, text));
        // In `60..70%` the sign is for both.
        let sign = if last.ends_with('%') && !first.contains('%') { "%" } else { "" };
        let ends = parse_figure(metric.kind, &format!("{first}{sign}")).zip(parse_figure(metric.kind, last));
        let (rule, help) = match metric.kind {
            MetricKind::Share => ("a share from 0 to 1", "write 0.65 or 65%, or 0.6..0.7"),
            MetricKind::Mean => ("a number from 0", "write 8 or 7.5, or 6..10"),
        };
        let refusal = || InputError::new(format!("the target for `{}` must be {rule}, not `{text}`", metric.name));
        ends.map(Into::into).ok_or_else(|| refusal().help(help))
    }

    pub(crate) fn is_point(self) -> bool {
        self.lowest == self.highest
    }

    /// Of a range, the middle.
    pub(crate) fn value(self) -> f64 {
        self.lowest.midpoint(self.highest)
    }

    /// The results that meet it, or for the `closest` result only its value. The band keeps `margin` from each edge that
    /// a result could cross, but is never less than half as wide for that.
    pub(super) fn band(self, closest: bool, margin: f64) -> Band {
        let unit = self.value().max(1.0);
        let slack = match (self.is_point(), closest) {
            (true, true) => 0.0,
            (true, false) => self.nearness().max(ROUNDING * unit),
            (false, _) => SOLVER_ACCURACY,
        };
        let (low, high) = (self.lowest - slack, self.highest + slack);
        let margin = margin.min((high - low) / 4.0);
        let has_top = self.metric.kind == MetricKind::Mean || high < 1.0;
        Band { low: if low > 0.0 { low + margin } else { low }, high: if has_top { high - margin } else { high }, unit }
    }

    /// Whether a result meets it. One that the search saw within it still does if its confirmation leaves room for that.
    pub(super) fn is_met(self, confirmed: Estimate, searched: Estimate) -> bool {
        let Band { low, high, .. } = self.band(false, 0.0);
        let is_within = |result: Estimate| (low..=high).contains(&result.value);
        is_within(confirmed) || is_within(searched) && confirmed.low <= high && confirmed.high >= low
    }

    /// Judges the nearest result, as `confirmed` and as the search saw it.
    /// `is_straddled` tells whether the search saw results on both sides of the target.
    pub(super) fn reach(self, confirmed: Estimate, searched: Estimate, is_straddled: bool) -> Reach {
        let gap = |result: Estimate| (result.low - self.value()).max(self.value() - result.high);
        let covers = |result: Estimate| gap(result) <= ROUNDING * self.value().max(1.0);
        let changed_sides = (confirmed.value - self.value()) * (searched.value - self.value()) < 0.0;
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
            MetricKind::Share => NEAR.min(NEAR_AN_END * self.value().min(1.0 - self.value())),
            MetricKind::Mean => NEAR * self.value().max(1.0),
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
            Target::point(Metric::WIN, 0.65).reach(exact, exact, is_straddled)
        };
        assert_eq!(reach(0.648, true), Reach::Reached);
        assert_eq!(reach(0.648, false), Reach::Unreachable);
        assert_eq!(reach(0.649_99, false), Reach::Reached);
        assert_eq!(reach(0.62, true), Reach::InsideStep);
    }

    #[test]
    fn a_target_within_the_interval_is_not_called_unreachable() {
        let sampled = Estimate::share(640, 1000);
        assert_eq!(Target::point(Metric::WIN, 0.65).reach(sampled, sampled, false), Reach::Reached);
    }

    #[test]
    fn a_wide_confirmation_does_not_reach_what_the_search_ruled_out() {
        let (confirmed, searched) = (Estimate::share(52, 100), Estimate::share(1014, 2048));
        assert_eq!(Target::point(Metric::WIN, 0.58).reach(confirmed, searched, false), Reach::Unreachable);
    }

    #[test]
    fn a_rare_target_is_not_reached_by_never() {
        let reach = |target, value| {
            let exact = Estimate::exact(value, false);
            Target::point(Metric::WIN, target).reach(exact, exact, true)
        };
        assert_eq!([reach(0.004, 0.0), reach(0.996, 1.0)], [Reach::InsideStep; 2]);
        assert_eq!([reach(0.004, 0.0037), reach(0.996, 0.9963)], [Reach::Reached; 2]);
    }
}
