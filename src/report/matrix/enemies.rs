//! The enemies of a matrix from the hardest to the easiest, with their results against each hero.

use std::fmt;

use super::{CSV, count_of};
use crate::analysis::{Placing, Standings, Verdict, outliers};
use crate::engine::{Estimate, MetricKind, Side};
use crate::report::chart::Width;
use crate::report::grid::{Dimension, Grid, spread, usual_line};
use crate::report::number::rough;
use crate::report::{Chart, DIM, TextTable};
use crate::text::{Warning, Warnings, grouped};

/// The most enemies and heroes that each medium shows.
const IN_TERMINAL: [usize; 2] = [120, 8];
const IN_CHART: [usize; 2] = [400, 48];
/// However short a list is, it has this many of the hardest enemies and of the easiest.
const EXTREMES: usize = 5;

/// However close the others lie together, an enemy is in line within this many points of their median share,
/// or within this part of their median mean.
const LEAST_GAP: f64 = 0.2;
/// A fight is one-sided within this of never or always.
const ONE_SIDED: f64 = 0.01;
/// Past this many enemies, those whose fights are one-sided are only counted.
const LONG_ROSTER: usize = 60;
const OUTLIER: &str = "◆";
const WARNED: &str = "*";

/// An enemy that was played.
struct Ranked {
    name: String,
    /// Over the heroes.
    mean: Estimate,
    is_outlier: bool,
    warnings: Warnings,
}

/// Its `Display` is the terminal's table.
pub(super) struct EnemiesReport {
    /// Lowest first, as in `grid`.
    enemies: Vec<Ranked>,
    /// Enemies down, and heroes across if there are several.
    grid: Grid,
    /// Those that every enemy's fights gave.
    pub shared_warnings: Warnings,
}

impl EnemiesReport {
    pub(super) fn new(standings: &Standings, verdict: &Verdict) -> Self {
        let (matrix, metric) = (standings.matrix, standings.metric);
        let [mut heroes, mut ranked] = Side::BOTH.map(|side| Vec::from_iter(verdict.side(side)));
        heroes.sort_by(|one, other| one.mean.value.total_cmp(&other.mean.value));
        // Of fights that always end one way, the shortest are the most extreme.
        let order = |enemy: &Placing| {
            let rounds = standings.rounds_against(enemy.entrant);
            [enemy.mean.value, if enemy.mean.value > 0.0 { -rounds } else { rounds }]
        };
        ranked.sort_by(|one, other| order(one).partial_cmp(&order(other)).unwrap_or(std::cmp::Ordering::Equal));

        let means: Vec<_> = ranked.iter().map(|enemy| enemy.mean.value).collect();
        let marks = outliers(&means, |median| LEAST_GAP * if metric.kind == MetricKind::Share { 1.0 } else { median });
        let (shared_warnings, mut own) = standings.warnings();
        let enemies: Vec<_> = (ranked.iter().zip(marks))
            .map(|(&&Placing { entrant, mean, .. }, is_outlier)| {
                let (name, warnings) = (matrix.enemies.names[entrant].clone(), std::mem::take(&mut own[entrant]));
                Ranked { name, mean, is_outlier, warnings }
            })
            .collect();

        let mut dimensions =
            vec![Dimension { title: "Enemy".to_owned(), labels: enemies.iter().map(Ranked::label).collect() }];
        let hero_names = heroes.iter().map(|hero| matrix.heroes.names[hero.entrant].clone()).collect();
        dimensions.extend((heroes.len() > 1).then(|| Dimension { title: "Hero".to_owned(), labels: hero_names }));
        let cells =
            ranked.iter().flat_map(|enemy| heroes.iter().map(|hero| standings.estimate(hero.entrant, enemy.entrant)));
        let grid = Grid { metric, dimensions, cells: cells.collect(), line: usual_line(metric) };
        Self { enemies, grid, shared_warnings }
    }

    /// The warnings of a few enemies, those with grave ones first, and then one that counts the other enemies.
    pub(super) fn first_warnings(&self) -> Warnings {
        const LISTED: usize = 10;
        let mut warned: Vec<_> = self.enemies.iter().filter(|enemy| !enemy.warnings.is_empty()).collect();
        warned.sort_by_key(|enemy| enemy.warnings.distrust().is_none());
        let left_out = warned.len().saturating_sub(LISTED);
        let own = warned.into_iter().take(LISTED).flat_map(|Ranked { name, warnings, .. }| {
            let named = move |text: &str| if text.contains(name) { text.to_owned() } else { format!("{name}: {text}") };
            warnings.iter_graded().map(move |warning| warning.reworded(named))
        });
        let more = format!("and so on for {}: report.html and --json have every warning", count_enemies(left_out));
        own.chain((left_out > 0).then(|| Warning::from(more))).collect()
    }

    pub(super) fn warning_table(&self) -> TextTable {
        let mut table = TextTable::default();
        for enemy in self.enemies.iter().filter(|enemy| !enemy.warnings.is_empty()) {
            table.push([enemy.name.clone(), enemy.warnings.join("; ")]);
        }
        table
    }

    pub(super) fn finding(&self) -> String {
        const NAMED: usize = 3;
        let outliers: Vec<_> = self.enemies.iter().filter(|enemy| enemy.is_outlier).map(|enemy| &*enemy.name).collect();
        let (lowest, highest) = (&self.enemies[0], &self.enemies[self.enemies.len() - 1]);
        let label =
            format!("{}{}", self.grid.metric.label, if self.grid.dimensions.len() > 1 { ", on average" } else { "" });
        let [low, high] = [lowest, highest].map(|enemy| rough(self.grid.metric.kind, enemy.mean));
        let (close, all) = (self.enemies.iter().filter(|enemy| enemy.is_close()).count(), self.enemies.len());
        match outliers[..] {
            [] if self.is_long() && (1..all).contains(&close) => {
                format!("{label}: between 1% and 99% against {close} of {}", count_enemies(all))
            }
            [] if all == 1 => format!("{label}: {low} against {}", lowest.name),
            [] if low == high => format!("{label}: {low} against every enemy"),
            [] => format!("{label}: from {low} against {} to {high} against {}", lowest.name, highest.name),
            [only] => format!("{only} is out of line with the other enemies"),
            _ => {
                let more = if outliers.len() > NAMED { " and others" } else { "" };
                let named = outliers[..outliers.len().min(NAMED)].join(", ");
                format!("{} of {} are out of line: {named}{more}", outliers.len(), count_enemies(all))
            }
        }
    }

    fn is_long(&self) -> bool {
        self.enemies.len() > LONG_ROSTER && self.grid.metric.kind == MetricKind::Share
    }

    /// At most `most` enemies: the extremes, and of a long roster those between them whose fights are in doubt.
    fn listed(&self, most: usize) -> Vec<usize> {
        let all = self.enemies.len();
        let (hardest, easiest) = (0..EXTREMES.min(all), all.saturating_sub(EXTREMES).max(EXTREMES.min(all))..all);
        let is_of_note = |&row: &usize| !self.is_long() || self.enemies[row].is_outlier || self.enemies[row].is_close();
        let between: Vec<_> = (hardest.end..easiest.start).filter(is_of_note).collect();
        let between = spread(between.len(), most - 2 * EXTREMES).into_iter().map(|place| between[place]);
        hardest.chain(between).chain(easiest).collect()
    }

    pub(super) fn are_all_drawn(&self) -> bool {
        self.listed(IN_CHART[0]).len() == self.enemies.len()
    }

    /// The grid with at most so many of the enemies and of the heroes, the places of those enemies, and a note on its
    /// marks and on what it leaves out.
    fn excerpt(&self, [most_enemies, most_heroes]: [usize; 2]) -> (Grid, Vec<usize>, String) {
        let rows = self.listed(most_enemies);
        let heroes = self.grid.dimensions.get(1).map(|heroes| spread(heroes.labels.len(), most_heroes));
        let grid = self.grid.select(&[rows.clone()].into_iter().chain(heroes).collect::<Vec<_>>());

        let unlisted = |place: &str, is_there: &dyn Fn(&Ranked) -> bool| {
            let listed = rows.iter().filter(|&&row| is_there(&self.enemies[row])).count();
            let count = self.enemies.iter().filter(|enemy| is_there(enemy)).count() - listed;
            (count > 0).then(|| format!("{}{} {place}", if listed > 0 { "another " } else { "" }, count_enemies(count)))
        };
        let groups = match self.is_long() {
            true => vec![
                unlisted("at under 1%", &|enemy| enemy.mean.value < ONE_SIDED),
                unlisted("at over 99%", &|enemy| enemy.mean.value > 1.0 - ONE_SIDED),
                unlisted("in between", &Ranked::is_close),
            ],
            false => vec![unlisted("in between", &|_| true)],
        };
        let groups: Vec<_> = groups.into_iter().flatten().collect();
        let shown = || rows.iter().map(|&row| &self.enemies[row]);
        let [heroes, all_heroes] =
            [&grid, &self.grid].map(|grid| grid.dimensions.get(1).map_or(1, |it| it.labels.len()));
        let notes = [
            (!groups.is_empty()).then(|| format!("Not listed: {}.", groups.join(", and "))),
            (heroes < all_heroes).then(|| format!("Showing {heroes} of {} heroes.", grouped(all_heroes as u64))),
            (grid.cells.len() < self.grid.cells.len()).then(|| format!("{CSV} has all.")),
            shown().any(|enemy| enemy.is_outlier).then(|| format!("{OUTLIER} is out of line with the others.")),
            shown().any(|enemy| !enemy.warnings.is_empty()).then(|| format!("{WARNED} has warnings.")),
        ];
        (grid, rows, notes.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    pub(super) fn chart(&self, width: Width, subtitle: &str) -> Chart {
        let (grid, _, note) = self.excerpt(IN_CHART);
        grid.chart(width, &self.finding(), &format!("{subtitle} {note}"))
    }
}

impl fmt::Display for EnemiesReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (mut grid, rows, note) = self.excerpt(IN_TERMINAL);
        if let Some(heroes) = grid.dimensions.get_mut(1) {
            let means = rows.iter().map(|&row| Some(self.enemies[row].mean));
            let rows = grid.cells.chunks(heroes.labels.len()).zip(means);
            grid.cells = rows.flat_map(|(cells, mean)| cells.iter().copied().chain([mean])).collect();
            heroes.labels.push("(mean)".to_owned());
        }
        write!(out, "{grid}")?;
        if note.is_empty() { Ok(()) } else { write!(out, "\n  {DIM}{note}{DIM:#}") }
    }
}

impl Ranked {
    /// Whether its fights are in any doubt, for a metric that is a share.
    fn is_close(&self) -> bool {
        (ONE_SIDED..=1.0 - ONE_SIDED).contains(&self.mean.value)
    }

    /// The marks come first, where shortening a long name cannot lose them.
    fn label(&self) -> String {
        let marks = [self.is_outlier.then_some(OUTLIER), (!self.warnings.is_empty()).then_some(WARNED)];
        marks.into_iter().flatten().chain([self.name.as_str()]).collect::<Vec<_>>().join(" ")
    }
}

fn count_enemies(count: usize) -> String {
    count_of(Side::Enemy, count)
}
