//! The tables that the terminal and the page share.

use super::findings::{DEATH_SAVE, pass_rate};
use crate::engine::{Estimate, Figure, Metric, MetricKind, Side, Summary};
use crate::report::TextTable;
use crate::report::number::percent;

const PASS_RATE: Metric = Metric::share("death_save_pass_rate", "Pass rate among saves rolled");

/// The summary's metrics, with the pass rate next to those about death saves.
pub(super) fn metrics(summary: &Summary) -> Vec<(Metric, Estimate)> {
    let mut metrics: Vec<_> = summary.metrics().collect();
    if let Some(rate) = pass_rate(summary) {
        let last = metrics.iter().rposition(|(metric, _)| metric.name.starts_with(DEATH_SAVE));
        metrics.insert(last.map_or(metrics.len(), |last| last + 1), (PASS_RATE, rate));
    }
    metrics
}

/// A row for each of the first `most` combatants of each side.
pub(super) fn combatants(summary: &Summary, most: usize) -> TextTable {
    // The chances come first, since they are what a party wants to know.
    let mut columns: Vec<_> = summary.layout.columns().enumerate().collect();
    columns.sort_by_key(|(_, column)| column.kind != MetricKind::Share);
    let labels = columns.iter().map(|(_, column)| column.label);
    let mut table = TextTable::new(["Combatant"].into_iter().chain(labels));
    for side in Side::BOTH {
        let mut members = summary.members().filter(|(member, _)| member.side == side);
        for (member, figures) in members.by_ref().take(most) {
            let cells = columns.iter().map(|&(index, _)| match figures[index] {
                Figure::Share(share) => percent(share),
                Figure::Mean(value) => format!("{value:.2}"),
            });
            table.push([member.name.clone()].into_iter().chain(cells));
        }
        if let more @ 1.. = members.count() {
            table.push([format!("and {more} more")]);
        }
    }
    table
}
