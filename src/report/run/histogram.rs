//! Gathers figures by round into a few bins of equal width, leaving out the far tails.

use std::ops::RangeInclusive;

/// A round with the parts of its bar.
pub(super) type Row<const PARTS: usize> = (u32, [f64; PARTS]);

#[derive(Debug, PartialEq)]
pub(super) struct Histogram<const PARTS: usize> {
    /// The first round of the first bin.
    pub start: u32,
    /// The rounds in each bin.
    pub width: u32,
    /// There is at least one.
    pub bins: Vec<[f64; PARTS]>,
    /// The totals of the rounds before the first bin and after the last.
    pub left_out: [f64; 2],
}

impl<const PARTS: usize> Histogram<PARTS> {
    /// Bins `rows`, which are in order, but for up to `tail` of their total at each end.
    pub(super) fn new(rows: &[Row<PARTS>], tail: f64, max_bins: u32) -> Self {
        let (first, last) = bulk(rows, tail).into_inner();
        let mut widths = (0..).flat_map(|power| [1, 2, 3, 4, 5].map(|width| width * 10_u32.pow(power)));
        let bins_at = |width: u32| (last - 1) / width - (first - 1) / width + 1;
        let width = widths.find(|&width| bins_at(width) <= max_bins).unwrap_or(last);
        let start = (first - 1) / width * width + 1;

        let (mut bins, mut left_out) = (vec![[0.0; PARTS]; bins_at(width) as usize], [0.0; 2]);
        for row in rows {
            match row.0.checked_sub(start).and_then(|offset| bins.get_mut((offset / width) as usize)) {
                Some(bin) => bin.iter_mut().zip(row.1).for_each(|(sum, part)| *sum += part),
                None => left_out[usize::from(row.0 >= start)] += total(row),
            }
        }
        Self { start, width, bins, left_out }
    }

    /// The rounds of bin `index`.
    pub(super) fn rounds(&self, index: usize) -> RangeInclusive<u32> {
        let first = self.start + self.width * index as u32;
        first..=first + self.width - 1
    }

    pub(super) fn end(&self) -> u32 {
        *self.rounds(self.bins.len() - 1).end()
    }

    pub(super) fn totals(&self) -> impl Iterator<Item = f64> {
        self.bins.iter().map(|bin| bin.iter().sum())
    }
}

fn total<const PARTS: usize>(row: &Row<PARTS>) -> f64 {
    row.1.iter().sum()
}

/// The rounds worth showing. A few draws at a distant cap would squash all the rest, so they count as tail.
fn bulk<const PARTS: usize>(rows: &[Row<PARTS>], tail: f64) -> RangeInclusive<u32> {
    const MINOR: f64 = 0.25;
    let whole: f64 = rows.iter().map(total).sum();
    let past_tail = |rows: &mut dyn Iterator<Item = &Row<PARTS>>| {
        let mut sums = rows.scan(0.0, |sum, row| {
            *sum += total(row);
            Some((row.0, *sum))
        });
        sums.find(|&(_, sum)| sum > tail * whole).map(|(round, _)| round)
    };
    let first = past_tail(&mut rows.iter()).unwrap_or(1);
    let last = past_tail(&mut rows.iter().rev()).unwrap_or(first);
    match past_tail(&mut rows.iter().rev().skip(1)) {
        Some(near) if last > 2 * near + 10 && rows.last().map(total) < Some(MINOR * whole) => first..=near.max(first),
        _ => first..=last,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_start_after_a_round_number_and_lose_nothing() {
        let rows: Vec<_> = (253..=348).map(|round| (round, [1.0])).collect();
        let histogram = Histogram::new(&rows, 0.0, 10);
        assert_eq!((histogram.rounds(0), histogram.end()), (251..=260, 350));
        assert_eq!(histogram.totals().collect::<Vec<_>>(), [8.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 8.0]);
    }

    #[test]
    fn a_distant_cap_is_left_out_unless_many_fights_reach_it() {
        let with_draws = |draws| Histogram::new(&[(1, [4.0]), (2, [4.0]), (1000, [draws])], 0.001, 10);
        assert_eq!((with_draws(1.0).end(), with_draws(1.0).left_out), (2, [0.0, 1.0]));
        assert_eq!((with_draws(8.0).end(), with_draws(8.0).left_out), (1000, [0.0, 0.0]));
    }
}
