//! What `count` and `mark` count, as metrics.

use super::intern;
use super::keys::words;
use crate::compiler::{Diagnostic, MetricDef};
use crate::engine::{Layout, Metric};
use crate::input::fold;

const MAX_METRICS: usize = 100;
const MAX_NAME: usize = 60;

/// The columns that stand beside those of the metrics in a report.
const COLUMNS: [&str; 8] = ["scenario", "ruleset", "method", "fights", "seed", "play", "hero", "enemy"];

pub(super) fn metrics(counters: &[MetricDef]) -> Result<Vec<Metric>, Diagnostic> {
    let with_bounds = |name: &str| ["", "_low", "_high"].map(|bound| fold(&format!("{name}{bound}")));
    let mut taken: Vec<_> =
        Layout::default().all_metrics().flat_map(|it| with_bounds(it.name)).chain(COLUMNS.map(fold)).collect();
    let mut metrics = Vec::new();
    for MetricDef { name, span, is_mark } in counters {
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ');
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) || name.len() > MAX_NAME {
            let refusal = span.error("this cannot be the name of a metric");
            return Err(refusal.help(format!("use up to {MAX_NAME} letters, digits and `_`, as in \"potions_used\"")));
        } else if with_bounds(name).iter().any(|column| taken.contains(column)) {
            let refusal = span.error(format!("`{name}` clashes with another metric or column of the reports"));
            return Err(refusal.help(format!("give it another name, such as \"{name}_total\"")));
        } else if metrics.len() == MAX_METRICS {
            return Err(span.error(format!("this is past the limit of {MAX_METRICS} metrics")));
        }
        taken.extend(with_bounds(name));
        let (name, label) = (intern(name), intern(&words(name)));
        metrics.push(if *is_mark { Metric::share(name, label) } else { Metric::mean(name, label) });
    }
    Ok(metrics)
}
