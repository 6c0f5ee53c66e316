//! What a sweep found, in one sentence.

use super::digest::{Digest, NotableRow};
use crate::engine::Estimate;
use crate::report::grid::{Grid, Trend};
use crate::report::number::rough;
use crate::report::words::{Naming, SettingName, given};

/// An axis matters more than another if its swing is this many times as large.
const CLEAR_LEAD: f64 = 1.25;

#[derive(Clone, Copy)]
pub(super) struct Headline<'s> {
    pub digest: &'s Digest,
    pub axes: &'s [SettingName],
    pub naming: Naming,
}

impl Headline<'_> {
    pub(super) fn sentence(self) -> String {
        let (Some(lowest), Some(highest)) = (&self.digest.lowest, &self.digest.highest) else {
            return "There are no results to report".to_owned();
        };
        let (label, low, high) = (self.digest.metric.label, self.rough(lowest.estimate), self.rough(highest.estimate));
        if self.digest.rows == 1 {
            return format!("{label}: {low} {}", self.place(lowest));
        }
        if low == high {
            return format!("{label}: {low} throughout");
        }
        // Where all the intervals overlap, a trend may be noise.
        let grid = self.digest.grid.as_ref().filter(|_| lowest.estimate.high < highest.estimate.low);
        let shape = grid.and_then(|grid| match &grid.trends()[..] {
            [only] => Some(format!("{label}: {}", self.slope(grid, only)?)),
            [first, others @ ..] => Some(format!("{label} ({low} to {high}): {}", self.ranking(first, others))),
            [] => None,
        });
        shape.unwrap_or_else(|| format!("{label}: lowest {}, highest {}", self.locate(lowest), self.locate(highest)))
    }

    fn rough(self, estimate: Estimate) -> String {
        rough(self.digest.metric.kind, estimate)
    }

    fn name(self, trend: &Trend) -> String {
        self.axes[trend.index].by(self.naming)
    }

    fn place(self, row: &NotableRow) -> String {
        let preposition = if self.naming == Naming::Paths { "at" } else { "with" };
        format!("{preposition} {}", self.naming.settings(self.axes.iter().zip(&row.labels)))
    }

    fn locate(self, row: &NotableRow) -> String {
        format!("{} ({})", self.place(row), self.rough(row.estimate))
    }

    /// A line that goes one way, read from left to right.
    fn slope(self, grid: &Grid, trend: &Trend) -> Option<String> {
        let direction = if trend.rises? { "up" } else { "down" };
        let (start, end) = (self.rough((*grid.cells.first()?)?), self.rough((*grid.cells.last()?)?));
        let (name, (crossings, [before, after])) = (self.name(trend), &self.digest.crossings);
        let crossed = self.digest.line.filter(|_| *crossings == 1 && grid.dimensions.len() == 1);
        let course = match (crossed.map(|line| given(grid.metric.kind, line)), self.naming) {
            (Some(line), Naming::Paths) => format!(", passing {line} between {name}={before} and {after}"),
            (Some(line), Naming::Words) => format!(", passing {line} with {name} between {before} and {after}"),
            (None, _) => {
                let (first, last) = (trend.dimension.labels.first()?, trend.dimension.labels.last()?);
                format!(" as {name} {} from {first} to {last}", self.verb(trend, ["goes", "go"]))
            }
        };
        Some(format!("{direction} from {start} to {end}{course}"))
    }

    fn verb(self, subject: &Trend, [singular, plural]: [&'static str; 2]) -> &'static str {
        if self.naming == Naming::Words && self.axes[subject.index].is_plural() { plural } else { singular }
    }

    /// Sets the axis with the largest swing against the `others`, of which there is at least one.
    fn ranking(self, first: &Trend, others: &[Trend]) -> String {
        let names = |trends: &[Trend]| trends.iter().map(|trend| self.name(trend)).collect::<Vec<_>>().join(" and ");
        let (leader, matters) = (self.name(first), self.verb(first, ["matters", "matter"]));
        let (close, behind) = others.split_at(others.partition_point(|other| first.swing < CLEAR_LEAD * other.swing));
        match (close, behind, first.rises) {
            ([], _, Some(rises)) => {
                let more = if self.naming == Naming::Paths { "more" } else { "adding to" };
                let effect = if rises { "raises" } else { "lowers" };
                format!("{more} {leader} {effect} it, and matters more than {}", names(behind))
            }
            ([], _, None) => format!("{leader} {matters} more than {}", names(behind)),
            (_, [], _) => format!("{leader} {matters} about as much as {}", names(close)),
            _ => format!("{leader} and {} matter more than {}", names(close), names(behind)),
        }
    }
}
