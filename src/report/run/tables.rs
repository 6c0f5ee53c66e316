//! The tables that the terminal and the page share.

use super::findings::{DEATH_SAVE, pass_rate};
use crate::engine::{Estimate, Figure, Metric, Side, Summary};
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
    let labels = summary.layout.columns().map(|column| column.label);
    let mut table = TextTable::new(["Combatant"].into_iter().chain(labels));
    for side in Side::BOTH {
        let mut members = summary.members().filter(|(member, _)| member.side == side);
        for (member, figures) in members.by_ref().take(most) {
            let cells = figures.iter().map(|figure| match *figure {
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
