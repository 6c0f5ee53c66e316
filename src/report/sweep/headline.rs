//! What a sweep found, in one sentence.

use super::Findings;
use super::digest::Landmark;
use crate::engine::Estimate;
use crate::report::grid::{Grid, Trend, rough};

/// An axis matters more than another if its swing is this many times as large.
const CLEAR_LEAD: f64 = 1.25;

impl Findings<'_> {
    pub(super) fn headline(&self) -> String {
        let (Some(lowest), Some(highest)) = (&self.digest.lowest, &self.digest.highest) else {
            return "There are no results to report".to_owned();
        };
        let (label, low, high) = (self.digest.metric.label, self.rough(lowest.estimate), self.rough(highest.estimate));
        if self.digest.rows == 1 {
            return format!("{label}: {low} at {}", self.place(lowest));
        }
        if low == high {
            return format!("{label}: {low} throughout");
        }
        // Where all the intervals overlap, a trend may be noise.
        let grid = self.digest.grid.as_ref().filter(|_| lowest.estimate.high < highest.estimate.low);
        let shape = grid.and_then(|grid| match &grid.trends()[..] {
            [only] => Some(format!("{label}: {}", self.slope(grid, only)?)),
            [first, others @ ..] => Some(format!("{label} ({low} to {high}): {}", ranking(first, others))),
            [] => None,
        });
        shape.unwrap_or_else(|| format!("{label}: lowest {}, highest {}", self.locate(lowest), self.locate(highest)))
    }

    fn rough(&self, estimate: Estimate) -> String {
        rough(self.digest.metric.kind, estimate)
    }

    fn locate(&self, landmark: &Landmark) -> String {
        format!("at {} ({})", self.place(landmark), self.rough(landmark.estimate))
    }

    /// A line that goes one way, read from left to right.
    fn slope(&self, grid: &Grid, Trend { dimension, rises, .. }: &Trend) -> Option<String> {
        let direction = if (*rises)? { "up" } else { "down" };
        let (start, end) = (self.rough((*grid.cells.first()?)?), self.rough((*grid.cells.last()?)?));
        let (path, (crossings, [before, after])) = (&dimension.title, &self.digest.crossings);
        Some(if self.spans_even() && *crossings == 1 && grid.dimensions.len() == 1 {
            format!("{direction} from {start} to {end}, passing 50% between {path}={before} and {after}")
        } else {
            let (first, last) = (dimension.labels.first()?, dimension.labels.last()?);
            format!("{direction} from {start} to {end} as {path} goes from {first} to {last}")
        })
    }
}

/// Sets the axis with the largest swing against the `others`, of which there is at least one.
fn ranking(first: &Trend, others: &[Trend]) -> String {
    let names =
        |trends: &[Trend]| trends.iter().map(|trend| trend.dimension.title.as_str()).collect::<Vec<_>>().join(" and ");
    let leader = &first.dimension.title;
    let (close, behind) = others.split_at(others.partition_point(|other| first.swing < CLEAR_LEAD * other.swing));
    match (close, behind, first.rises) {
        ([], _, Some(rises)) => {
            let effect = if rises { "raises" } else { "lowers" };
            format!("more {leader} {effect} it, and matters more than {}", names(behind))
        }
        ([], _, None) => format!("{leader} matters more than {}", names(behind)),
        (_, [], _) => format!("{leader} matters about as much as {}", names(close)),
        _ => format!("{leader} and {} matter more than {}", names(close), names(behind)),
    }
}
