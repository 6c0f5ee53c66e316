//! Differences as reports show them. A difference of shares is in percentage points.

use serde::Serialize;

use crate::analysis::{Derived, Difference};
use crate::engine::{Estimate, Metric, MetricKind};
use crate::input::to_toml;
use crate::report::csv;
use crate::rulesets::Amount;

/// What a figure is multiplied by to be shown.
pub(super) fn scale(kind: MetricKind) -> f64 {
    match kind {
        MetricKind::Share => 100.0,
        MetricKind::Mean => 1.0,
    }
}

/// What follows a difference: " points", or nothing.
pub(super) fn unit(kind: MetricKind) -> &'static str {
    match kind {
        MetricKind::Share => " points",
        MetricKind::Mean => "",
    }
}

/// What follows a difference in a sentence that does not name the metric: " points", or " in mean rounds".
pub(super) fn unit_or_name(metric: Metric) -> String {
    match metric.kind {
        MetricKind::Share => unit(metric.kind).to_owned(),
        MetricKind::Mean => format!(" in {}", in_prose(metric)),
    }
}

/// What ends the label of an axis of differences.
pub(super) fn axis_unit(kind: MetricKind) -> &'static str {
    if kind == MetricKind::Share { " (points)" } else { "" }
}

/// Two decimals, or three for a difference that is known that well.
fn decimals(kind: MetricKind, estimate: Estimate) -> usize {
    if estimate.half_width() * scale(kind) < 0.01 { 3 } else { 2 }
}

/// With its sign, and as "+2.0e-5" where `decimals` would show nothing of it.
fn signed(value: f64, decimals: usize) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size if size < 0.5 / 10_f64.powi(decimals as i32) => format!("{value:+.1e}"),
        _ => format!("{value:+.decimals$}"),
    }
}

/// For a table, without its unit: "+9.12".
pub(super) fn amount(kind: MetricKind, estimate: Estimate) -> String {
    let value = estimate.value * scale(kind);
    signed(value, if value.abs() < 0.005 { 4 } else { decimals(kind, estimate) })
}

/// For a sentence or a chart, without its unit: "+9.1".
pub(super) fn rough_amount(kind: MetricKind, estimate: Estimate) -> String {
    let value = estimate.value * scale(kind);
    if value.abs() >= 1.0 { signed(value, 1) } else { amount(kind, estimate) }
}

/// Heads a column of [`margin`]s.
pub(super) const MARGIN: &str = "95%";

/// "±0.08": how far the interval reaches from the difference, rounded up so that it never claims too much.
pub(super) fn margin(kind: MetricKind, estimate: Estimate) -> String {
    let decimals = decimals(kind, estimate);
    let grid = 10_f64.powi(decimals as i32);
    match (estimate.high - estimate.value).max(estimate.value - estimate.low) * scale(kind) {
        f64::INFINITY => "±∞".to_owned(),
        reach => format!("±{:.decimals$}", (reach * grid).ceil() / grid),
    }
}

/// The interval for a sentence, "+9.04 to +9.20", rounded outward.
pub(super) fn span(kind: MetricKind, estimate: Estimate) -> String {
    let decimals = decimals(kind, estimate);
    let grid = 10_f64.powi(decimals as i32);
    let end = |end: f64, round: fn(f64) -> f64| signed(round(end * scale(kind) * grid) / grid, decimals);
    match estimate.half_width() {
        f64::INFINITY => "unbounded".to_owned(),
        _ => format!("{} to {}", end(estimate.low, f64::floor), end(estimate.high, f64::ceil)),
    }
}

/// A metric's label as it reads inside a sentence: "chance to win".
pub(super) fn in_prose(metric: Metric) -> String {
    let mut letters = metric.label.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// "hero.max_lp 416 to 422", for each of them.
pub(super) fn derived_in_words(derived: &[Derived]) -> String {
    let each: Vec<_> = derived.iter().map(|Derived { path, from, to }| format!("{path} {from} to {to}")).collect();
    each.join(", ")
}

/// A stat that followed a change, in JSON.
#[derive(Serialize)]
pub(super) struct DerivedRow {
    path: String,
    from: toml::Value,
    to: toml::Value,
}

impl DerivedRow {
    pub(super) fn all(derived: &[Derived]) -> Vec<Self> {
        let row =
            |Derived { path, from, to }: &Derived| Self { path: path.to_string(), from: plain(from), to: plain(to) };
        derived.iter().map(row).collect()
    }
}

/// A number, or text for dice.
pub(super) fn plain(amount: &Amount) -> toml::Value {
    to_toml(&amount.to_value())
}

/// The header of the three columns that [`cells`] fills.
pub(super) fn columns(metric: Metric) -> [String; 3] {
    ["", "_low", "_high"].map(|end| format!("{}_difference{end}", metric.name))
}

pub(super) fn cells(difference: Option<Difference>) -> [String; 3] {
    let cell = |number: f64| if number.is_finite() { csv::number(number) } else { String::new() };
    difference
        .map(|Difference { estimate, .. }| [estimate.value, estimate.low, estimate.high].map(cell))
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate(low: f64, high: f64) -> Estimate {
        Estimate { value: low.midpoint(high), low, high, certain: false }
    }

    #[test]
    fn an_interval_is_rounded_outward_and_never_to_nothing() {
        assert_eq!(span(MetricKind::Share, estimate(0.090_49, 0.091_91)), "+9.04 to +9.20");
        assert_eq!(span(MetricKind::Share, estimate(-4e-9, 4e-9)), "-0.001 to +0.001");
        assert_eq!(span(MetricKind::Mean, estimate(f64::NEG_INFINITY, f64::INFINITY)), "unbounded");
        assert_eq!(margin(MetricKind::Share, estimate(0.090_49, 0.091_91)), "±0.08");
        assert_eq!(margin(MetricKind::Share, estimate(-4e-9, 4e-9)), "±0.001");
    }

    #[test]
    fn a_tiny_difference_does_not_read_as_none() {
        let exact = |value| amount(MetricKind::Share, Estimate::exact(value, false));
        assert_eq!([0.0, 0.091_234, -2e-5, 3e-8].map(exact), ["0", "+9.123", "-0.0020", "+3.0e-6"]);
    }
}
