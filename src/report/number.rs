//! Numbers as text shows them. A share reads 0% or 100% only when it is certain.

use crate::engine::{Estimate, MetricKind};
use crate::text::grouped;

/// The smallest share that is shown as a number.
const LEAST: f64 = 0.0001;

/// A share: "49.46%", with a third decimal if it is known that well. At the edges it is "<0.01%", or the bound.
pub(crate) fn percent(share: Estimate) -> String {
    // With few fights either way, all that is known is the end of the interval.
    let bound = |distance: f64| ((distance / LEAST).ceil() * LEAST).clamp(LEAST, 1.0 - LEAST);
    match share.value {
        value if share.certain => format!("{:.0}%", value * 100.0),
        value if value < LEAST => format!("<{:.2}%", bound(share.high) * 100.0),
        value if value > 1.0 - LEAST => format!(">{:.2}%", (1.0 - bound(1.0 - share.low)) * 100.0),
        value => percent_to(value, decimals(share)),
    }
}

fn decimals(share: Estimate) -> usize {
    if share.half_width() < LEAST { 3 } else { 2 }
}

/// A share that is not certain, to `decimals` places, or as "<0.1%" or ">99.9%" past what those can show.
pub(crate) fn percent_to(share: f64, decimals: usize) -> String {
    let edge_decimals = decimals.min(2);
    let least = 1.0 / 10_f64.powi(edge_decimals as i32);
    match share * 100.0 {
        percent if percent < least => format!("<{least:.edge_decimals$}%"),
        percent if percent > 100.0 - least => format!(">{:.edge_decimals$}%", 100.0 - least),
        percent => format!("{percent:.decimals$}%"),
    }
}

/// A share for a title, to one decimal where that says enough: "49.5%".
pub(crate) fn rough_percent(share: Estimate) -> String {
    if (0.001..=0.999).contains(&share.value) { percent_to(share.value, 1) } else { percent(share) }
}

/// A mean: "<0.001", "0.042", "12.35" or "1,234.6".
pub(crate) fn mean(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size if size < 0.001 => (if value > 0.0 { "<0.001" } else { ">-0.001" }).to_owned(),
        size if size < 1.0 => format!("{value:.3}"),
        size if size < 1000.0 => format!("{value:.2}"),
        _ => {
            let tenths = (value * 10.0).round() as i64;
            format!("{}.{}", grouped(tenths / 10), (tenths % 10).abs())
        }
    }
}

/// A metric's value, as a percentage or a mean.
pub(crate) fn figure(kind: MetricKind, estimate: Estimate) -> String {
    match kind {
        MetricKind::Share => percent(estimate),
        MetricKind::Mean => mean(estimate.value),
    }
}

/// A figure for a title or a label.
pub(crate) fn rough(kind: MetricKind, estimate: Estimate) -> String {
    match kind {
        MetricKind::Share => rough_percent(estimate),
        MetricKind::Mean => mean(estimate.value),
    }
}

/// A metric's 95% interval, "49.36% to 49.56%", unless it has no width or [`figure`] already gives its bound.
pub(crate) fn interval(kind: MetricKind, estimate: Estimate) -> Option<String> {
    let ends = [estimate.low, estimate.high];
    let [low, high] = match kind {
        MetricKind::Share if !(LEAST..=1.0 - LEAST).contains(&estimate.value) => return None,
        MetricKind::Share => ends.map(|end| percent_to(end, decimals(estimate))),
        MetricKind::Mean => ends.map(mean),
    };
    (low != high).then(|| format!("{low} to {high}"))
}

/// A large number in a few characters: "85.2M".
pub(crate) fn compact(value: f64) -> String {
    let scales = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (scale, suffix) = scales.into_iter().find(|&(scale, _)| value >= scale).unwrap_or((1.0, ""));
    format!("{:.1}{suffix}", value / scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certain_share_reads_0_or_100_percent() {
        let exact = |value, certain| percent(Estimate::exact(value, certain));
        assert_eq!([exact(0.0, true), exact(1.0, true)], ["0%", "100%"]);
        assert_eq!([exact(0.0, false), exact(1e-9, false)], ["<0.01%", "<0.01%"]);
        assert_eq!([exact(1.0, false), exact(0.999_996, false)], [">99.99%", ">99.99%"]);
        assert_eq!([percent_to(0.004, 0), percent_to(0.9996, 1)], ["<1%", ">99.9%"]);
    }

    #[test]
    fn a_share_that_was_never_seen_reads_as_its_bound() {
        // Wilson's bound for 0 of 20 is 16.113%.
        assert_eq!([Estimate::share(0, 20), Estimate::share(20, 20)].map(percent), ["<16.12%", ">83.88%"]);
        assert_eq!(percent(Estimate::share(0, 1_000_000)), "<0.01%");
        // For 2 of 50,000 it is 0.0146%.
        assert_eq!(percent(Estimate::share(2, 50_000)), "<0.02%");
    }

    #[test]
    fn an_exact_share_has_three_decimals_and_no_interval() {
        let exact = Estimate::exact(0.918_123, false);
        assert_eq!((percent(exact), interval(MetricKind::Share, exact)), ("91.812%".to_owned(), None));
        assert_eq!(interval(MetricKind::Share, Estimate::share(81, 263)).unwrap(), "25.53% to 36.62%");
    }

    #[test]
    fn a_mean_keeps_its_leading_digits() {
        assert_eq!([0.0, 4e-8, 0.0421, 12.345_6, -1999.96].map(mean), ["0", "<0.001", "0.042", "12.35", "-2,000.0"]);
    }
}
