//! One metric over one, two or three dimensions, as a chart, a table or a heat map in the terminal.

mod heat;
mod palette;
mod series;
mod text;
mod trend;

pub(crate) use trend::Trend;

use super::Chart;
use super::chart::Width;
use crate::engine::{Estimate, Metric, MetricKind};

/// The share at which a fight could go either way.
const EVEN: f64 = 0.5;

/// Where the line is, unless it is moved.
pub(crate) fn usual_line(metric: Metric) -> Option<f64> {
    (metric.kind == MetricKind::Share).then_some(EVEN)
}

#[derive(Clone, Debug)]
pub(crate) struct Dimension {
    pub title: String,
    pub labels: Vec<String>,
}

/// The last dimension runs across, the one before it down, and a third makes panels.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub metric: Metric,
    pub dimensions: Vec<Dimension>,
    /// With the last dimension changing fastest. A cell is empty if its fight could not be played.
    pub cells: Vec<Option<Estimate>>,
    /// The value that is marked with a line.
    pub line: Option<f64>,
}

impl Dimension {
    fn len(&self) -> usize {
        self.labels.len()
    }

    /// The labels as numbers, if there are several and each is greater than the one before.
    pub(super) fn rising(&self) -> Option<Vec<f64>> {
        let number = |label: &String| label.parse().ok().filter(|number: &f64| number.abs() < 1e16);
        let numbers: Vec<_> = self.labels.iter().map(number).collect::<Option<_>>()?;
        (numbers.len() > 1 && numbers.is_sorted_by(|one, next| one < next)).then_some(numbers)
    }
}

impl Grid {
    /// A line for numbers, bars for names, a heat map for two dimensions, and a panel of one for each value of a third.
    pub(crate) fn chart(&self, width: Width, title: &str, subtitle: &str) -> Chart {
        let mut chart = Chart::new(width, title, subtitle);
        self.draw(&mut chart, width);
        chart
    }

    /// Adds that drawing to `chart`.
    pub(crate) fn draw(&self, chart: &mut Chart, width: Width) {
        match &self.dimensions[..] {
            [only] => match only.rising() {
                Some(numbers) => series::line(chart, self, &numbers),
                None => series::bars(chart, self),
            },
            _ => heat::maps(chart, self, width),
        }
    }

    /// With at most this many values of each dimension.
    pub(crate) fn thinned(&self, most: &[usize]) -> Self {
        let kept = self.dimensions.iter().zip(most).map(|(dimension, &most)| spread(dimension.len(), most));
        self.select(&kept.collect::<Vec<_>>())
    }

    /// With these values of each dimension, in this order.
    pub(crate) fn select(&self, chosen: &[Vec<usize>]) -> Self {
        let (mut dimensions, mut places) = (Vec::new(), vec![0]);
        for (dimension, chosen) in self.dimensions.iter().zip(chosen) {
            let labels = chosen.iter().map(|&index| dimension.labels[index].clone()).collect();
            dimensions.push(Dimension { title: dimension.title.clone(), labels });
            places = places
                .iter()
                .flat_map(|place| chosen.iter().map(move |index| place * dimension.len() + index))
                .collect();
        }
        Self { dimensions, cells: places.into_iter().map(|place| self.cells[place]).collect(), ..*self }
    }

    /// A grid of three dimensions as grids of two, each with its heading. Any other is its own one panel.
    fn panels(&self) -> Vec<(Option<String>, Self)> {
        let [outer, down, across] = &self.dimensions[..] else { return vec![(None, self.clone())] };
        let panel = |(label, cells): (&String, &[Option<Estimate>])| {
            let dimensions = vec![down.clone(), across.clone()];
            (Some(format!("{}: {label}", outer.title)), Self { dimensions, cells: cells.to_vec(), ..*self })
        };
        outer.labels.iter().zip(self.cells.chunks(down.len() * across.len())).map(panel).collect()
    }

    fn estimates(&self) -> impl Iterator<Item = Estimate> {
        self.cells.iter().flatten().copied()
    }

    /// The least and the greatest value.
    fn span(&self) -> (f64, f64) {
        let values = || self.estimates().map(|estimate| estimate.value);
        (values().reduce(f64::min).unwrap_or(0.0), values().reduce(f64::max).unwrap_or(0.0))
    }

    fn is_share(&self) -> bool {
        self.metric.kind == MetricKind::Share
    }
}

/// At most `most` of `length` indices, which is at least 2: the two ends, and those between at a round stride.
pub(crate) fn spread(length: usize, most: usize) -> Vec<usize> {
    let last = length.saturating_sub(1);
    let round_strides = (0..).flat_map(|power| [1, 2, 4, 5, 8].map(|digit| digit * 10_usize.pow(power)));
    let stride = { round_strides }.find(|&stride| last.div_ceil(stride) < most).unwrap_or(1);
    (0..last).step_by(stride).chain((length > 0).then_some(last)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each cell holds its own position, in hundredths.
    pub(super) fn grid(lengths: &[usize]) -> Grid {
        let dimension =
            |&length: &usize| Dimension { title: "x".to_owned(), labels: (0..length).map(|n| n.to_string()).collect() };
        let cells =
            (0..lengths.iter().product()).map(|place: usize| Some(Estimate::exact(place as f64 / 100.0, false)));
        let dimensions = lengths.iter().map(dimension).collect();
        Grid { metric: Metric::WIN, dimensions, cells: cells.collect(), line: Some(EVEN) }
    }

    #[test]
    fn a_spread_keeps_both_ends_and_no_more_than_it_may() {
        assert_eq!([spread(1, 5), spread(3, 3), spread(11, 4)], [vec![0], vec![0, 1, 2], vec![0, 4, 8, 10]]);
        for length in [2, 12, 13, 101, 10_000_000] {
            let kept = spread(length, 12);
            assert!(kept.len() <= 12 && kept[0] == 0 && kept.ends_with(&[length - 1]), "{kept:?}");
        }
    }

    #[test]
    fn selected_cells_stay_with_their_labels() {
        let chosen = grid(&[10, 10]).select(&[vec![7, 2], vec![1, 9]]);
        assert_eq!(chosen.dimensions[0].labels, ["7", "2"]);
        assert!(chosen.estimates().map(|estimate| estimate.value).eq([0.71, 0.79, 0.21, 0.29]));
    }

    #[test]
    fn a_tall_heat_map_has_the_names_of_its_columns_at_the_top_too() {
        for (name, columns) in [("Ann", 2), ("The officer's sword", 20)] {
            let names = |rows: usize| {
                let mut grid = grid(&[rows, columns]);
                (grid.dimensions[0].labels[0], grid.dimensions[1].labels[1]) = ("Imp".to_owned(), name.to_owned());
                grid.chart(Width::Wide, "", "").to_svg().matches(&name[..3]).count()
            };
            assert_eq!([names(5), names(60)], [1, 2]);
        }
    }

    #[test]
    fn the_names_of_columns_stand_upright_rather_than_be_cut() {
        let mut grid = grid(&[2, 9]);
        grid.dimensions[1].labels[2] = "officers_sword".to_owned();
        assert!(grid.chart(Width::Wide, "", "").to_svg().contains("officers_sword"));
    }
}
