//! What moved since an earlier matrix.

use std::fmt;

use super::CHANGES_CSV;
use crate::analysis::{Change, Changes};
use crate::engine::{Estimate, Metric, Side};
use crate::report::chart::bars::{self, Bar};
use crate::report::chart::color::{BLUE, VERMILION};
use crate::report::chart::{Axis, Width};
use crate::report::number::rough;
use crate::report::words::list_some;
use crate::report::{Chart, DIM, TextTable, change, csv};
use crate::text::{counted, grouped, list_and};

/// The most changes that the terminal and the chart show.
const SHOWN: usize = 40;
/// The most entries that a change is put down to.
const CAUSES: usize = 4;
/// The most added or removed entries that are named.
const NAMED: usize = 100;

/// Its `Display` is the table of the largest changes.
#[derive(Clone, Copy)]
pub(super) struct ChangesReport<'r> {
    pub changes: &'r Changes<'r>,
    pub metric: Metric,
}

impl<'r> ChangesReport<'r> {
    /// What moved, and then who has come and gone.
    pub(super) fn findings(self) -> Vec<String> {
        let Changes { added, removed, .. } = self.changes;
        let lists = Side::BOTH.into_iter().flat_map(|side| {
            [("Added to", &added[side as usize]), ("Removed from", &removed[side as usize])].map(|(what, names)| {
                let plural = if side == Side::Hero { "heroes" } else { "enemies" };
                (!names.is_empty()).then(|| format!("{what} the {plural}: {}", list_some(names, NAMED)))
            })
        });
        std::iter::once(self.finding()).chain(lists.flatten()).collect()
    }

    fn finding(self) -> String {
        let (Changes { moved, compared, .. }, what) = (self.changes, change::in_prose(self.metric));
        let matchups = counted(*compared as u64, "matchup");
        if *compared == 0 {
            return "The baseline has none of these matchups, so nothing can be compared".to_owned();
        }
        if moved.is_empty() {
            return format!("No change in {what} beyond noise, in {matchups}");
        }
        let cause = |(side, name)| format!("{} {name}", if side == Side::Hero { "for" } else { "against" });
        let causes = self.changes.causes(CAUSES).filter(|causes| causes.len() < *compared || moved.len() == 1);
        let causes = causes.map(|causes| format!(": {}", list_and(causes.into_iter().map(cause))));
        let count = grouped(moved.len() as u64);
        format!("{} moved in {count} of {matchups}{}", self.metric.label, causes.unwrap_or_default())
    }

    /// The largest first.
    fn shown(self) -> Vec<Change<'r>> {
        let mut moved = self.changes.moved.clone();
        moved.sort_by(|one, other| other.difference().abs().total_cmp(&one.difference().abs()));
        moved.truncate(SHOWN);
        moved
    }

    fn omission(self) -> Option<String> {
        (self.changes.moved.len() > SHOWN).then(|| format!("These are the {SHOWN} largest; {CHANGES_CSV} has all."))
    }

    /// Before, after, and the difference without its unit.
    fn figures(self, change: Change) -> [String; 3] {
        let (kind, difference) = (self.metric.kind, Estimate::exact(change.difference(), false));
        [rough(kind, change.before), rough(kind, change.after), change::rough_amount(kind, difference)]
    }

    pub(super) fn csv(self) -> Vec<u8> {
        let header = ["hero", "enemy", "before", "after", "difference"].map(str::to_owned).to_vec();
        let rows = self.changes.moved.iter().map(|change| {
            let figures = [change.before.value, change.after.value, change.difference()].map(csv::number);
            change.names.map(csv::text).into_iter().chain(figures).collect()
        });
        csv::to_bytes(std::iter::once(header).chain(rows))
    }

    pub(super) fn chart(self, width: Width, subtitle: &str) -> Chart {
        let kind = self.metric.kind;
        let bar = |change: Change| {
            let [before, after, figure] = self.figures(change);
            let estimate = Estimate::exact(change.difference() * change::scale(kind), false);
            let color = if change.difference() > 0.0 { BLUE } else { VERMILION };
            Bar { name: change.names.join(" against "), estimate, color, note: format!("{before} to {after}"), figure }
        };
        let bars: Vec<_> = self.shown().into_iter().map(bar).collect();
        let mut chart = Chart::new(width, &self.finding(), subtitle);
        if !bars.is_empty() {
            let (low, high) = bars::extent(&bars);
            let label = format!("Change in {}{}", change::in_prose(self.metric), change::axis_unit(kind));
            bars::draw(&mut chart, &Axis::numbers(&label, low, high), &bars);
        }
        chart.footnote(&self.omission().unwrap_or_default());
        chart
    }
}

impl fmt::Display for ChangesReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut table = TextTable::new(["Hero", "Enemy", "Before", "After", "Difference"]);
        for change in self.shown() {
            let [before, after, difference] = self.figures(change);
            let difference = format!("{difference}{}", change::unit(self.metric.kind));
            table.push(change.names.map(str::to_owned).into_iter().chain([before, after, difference]));
        }
        write!(out, "{table}")?;
        self.omission().map_or(Ok(()), |omission| write!(out, "\n  {DIM}{omission}{DIM:#}"))
    }
}
