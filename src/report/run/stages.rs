//! The fights of a day, in a table and a chart that show where it goes wrong; and the book's label beside the odds.

use std::iter::once;

use serde::Serialize;

use super::charts::headed;
use crate::engine::{Estimate, Rating, Summary};
use crate::report::chart::bars::{self, Bar};
use crate::report::chart::color::{BLUE, VERMILION};
use crate::report::chart::{Axis, Chart, Width};
use crate::report::number::{percent, percent_to};
use crate::report::{TextTable, csv};

#[derive(Debug, Serialize)]
pub(crate) struct StageRow<'s> {
    encounter: usize,
    enemies: &'s str,
    #[serde(flatten)]
    rating: Option<&'s Rating>,
    short_rest: bool,
    /// The share of all days that get through it.
    passed: Estimate,
    /// The share of all days that end in it.
    ended: f64,
    /// Means over the days that get through it, before any rest.
    health_left: Option<f64>,
    slots_left: Option<f64>,
}

pub(crate) fn rows(summary: &Summary) -> Vec<StageRow<'_>> {
    let mut reached = 1.0;
    let rows = (1..).zip(&summary.layout.stages).map(|(encounter, stage)| {
        let passed = summary.own(stage.passed).1;
        let if_passed = |metric| (passed.value > 0.0).then(|| summary.own(metric).1.value / passed.value);
        StageRow {
            encounter,
            enemies: &stage.name,
            rating: stage.rating.as_ref(),
            short_rest: stage.is_followed_by_a_rest,
            passed,
            ended: (std::mem::replace(&mut reached, passed.value) - passed.value).max(0.0),
            health_left: if_passed(stage.health_left),
            slots_left: if_passed(stage.slots_left),
        }
    });
    rows.collect()
}

fn worst<'r, 's>(rows: &'r [StageRow<'s>]) -> Option<&'r StageRow<'s>> {
    const ROUNDING: f64 = 1e-12;
    rows.iter().filter(|row| row.ended > ROUNDING).max_by(|one, other| one.ended.total_cmp(&other.ended))
}

fn finding(rows: &[StageRow]) -> String {
    worst(rows).map_or(
        "The party gets through every encounter".to_owned(),
        |StageRow { encounter, enemies, ended, .. }| {
            format!(
                "The day goes wrong most in encounter {encounter} ({enemies}), where {} of days end",
                percent_to(*ended, 2)
            )
        },
    )
}

/// The book's label, and whether the odds belie it.
pub(super) fn label(summary: &Summary) -> Option<String> {
    summary.layout.rating.as_ref().map(|Rating { difficulty, basis, expected, .. }| {
        let [least, most] = [expected.start(), expected.end()].map(|&bound| f64::from(bound) / 100.0);
        let verdict = match summary.lead() {
            Some((_, lost)) if lost.low > most => ". The odds say that it is more dangerous than that",
            Some((_, lost)) if lost.high < least => ". The odds say that it is safer than that",
            _ => "",
        };
        format!("By the book: {difficulty} ({basis}){verdict}")
    })
}

/// What is said beside the odds: the label, and where a day goes wrong.
pub(super) fn remarks(summary: &Summary) -> Vec<String> {
    let rows = rows(summary);
    label(summary).into_iter().chain(worst(&rows).map(|_| finding(&rows))).collect()
}

impl StageRow<'_> {
    fn title(&self) -> String {
        format!("{}{}", self.enemies, if self.short_rest { ", then a rest" } else { "" })
    }
}

pub(super) fn table(summary: &Summary) -> TextTable {
    let mut table = TextTable::new(["Encounter", "Enemies", "By the book", "Got through", "Health left", "Slots left"]);
    let left = |mean: Option<f64>| mean.map(|mean| format!("{mean:.1}")).unwrap_or_default();
    for row in rows(summary) {
        let label = row.rating.map(|rating| rating.difficulty.to_owned()).unwrap_or_default();
        table.push([
            row.encounter.to_string(),
            row.title(),
            label,
            percent(row.passed),
            left(row.health_left),
            left(row.slots_left),
        ]);
    }
    table
}

pub(super) fn to_csv(summary: &Summary) -> Vec<u8> {
    let header =
        "encounter,enemies,xp,difficulty,short_rest,passed,passed_low,passed_high,ended,health_left,slots_left";
    let rows = rows(summary).into_iter().map(|row| {
        let rating = row.rating.map(|rating| [rating.xp.to_string(), rating.difficulty.to_owned()]);
        let names = [row.encounter.to_string(), csv::text(row.enemies)].into_iter().chain(rating.unwrap_or_default());
        let shares = [row.passed.value, row.passed.low, row.passed.high, row.ended].map(csv::number);
        let left = [row.health_left, row.slots_left].map(|mean| mean.map(csv::number).unwrap_or_default());
        names.chain([row.short_rest.to_string()]).chain(shares).chain(left).collect::<Vec<_>>()
    });
    csv::to_bytes(once(header.split(',').map(str::to_owned).collect()).chain(rows))
}

pub(super) fn chart(summary: &Summary, name: &str, width: Width) -> Chart {
    let rows = rows(summary);
    let mut chart = headed(width, &finding(&rows), summary, name);
    let bar = |row: &StageRow| Bar {
        name: format!("{}. {}", row.encounter, row.title()),
        estimate: row.passed,
        color: if worst(&rows).is_some_and(|worst| worst.encounter == row.encounter) { VERMILION } else { BLUE },
        note: row.health_left.map(|health| format!("{health:.0} health")).unwrap_or_default(),
        figure: percent(row.passed),
    };
    bars::draw(&mut chart, &Axis::percent("Days that get through it", 0.0, 1.0), &Vec::from_iter(rows.iter().map(bar)));
    chart
}
