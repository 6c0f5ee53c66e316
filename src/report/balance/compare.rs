//! Scenarios side by side.

use serde::Serialize;

use crate::analysis::{Comparison, Difference, is_same_fight};
use crate::engine::{Estimate, Method, Metric, MetricKind, Summary};
use crate::report::chart::bars::{self, Bar};
use crate::report::chart::color::{BLUE, GRAY, ORANGE};
use crate::report::chart::{Axis, Font, Width};
use crate::report::effort::{method, without_play};
use crate::report::json::{Format, Results, by_name};
use crate::report::number::figure;
use crate::report::words::sources;
use crate::report::{BOLD, Chart, Page, TextTable, change, csv, play_in_words};
use crate::scenario::{Encounter, Scenario};
use crate::text::{Warnings, capitalized};

/// One of the scenarios that are compared.
#[derive(Debug)]
pub(crate) struct Compared {
    /// Its name, or something that sets it apart from a namesake.
    pub label: String,
    pub scenario: Scenario,
    pub encounter: Encounter,
}

/// Of two or more compared, which all have `metric`.
#[derive(Clone, Copy)]
pub(crate) struct CompareReport<'a> {
    pub compared: &'a [Compared],
    pub comparison: &'a Comparison,
    pub metric: Metric,
    /// Whether to suggest `--exact` for those that cannot be told apart.
    pub may_solve: bool,
}

/// One scenario, in JSON.
#[derive(Serialize)]
pub(crate) struct CompareRow<'a> {
    format: Format,
    scenario: &'a str,
    ruleset: &'a str,
    #[serde(flatten)]
    results: Results,
    #[serde(serialize_with = "by_name")]
    differences: Vec<(&'static str, Estimate)>,
    distinguishable: Option<bool>,
    #[serde(flatten)]
    warnings: &'a Warnings,
}

impl<'a> CompareReport<'a> {
    fn label(self, index: usize) -> &'a str {
        &self.compared[index].label
    }

    fn summary(self, index: usize) -> &'a Summary {
        &self.comparison.samples[index].summary
    }

    fn is_sampled(self) -> bool {
        self.summary(0).method() != Method::Exact
    }

    fn is_identical(self, index: usize) -> bool {
        is_same_fight(&self.compared[0].scenario, &self.compared[index].scenario)
    }

    /// Whether sampling left it open how some alternative differs from the first.
    pub(crate) fn is_unsettled(self) -> bool {
        self.is_sampled()
            && self.alternatives().any(|(index, difference)| !difference.is_clear() && !self.is_identical(index))
    }

    /// Every one but the first, with its difference in the leading metric.
    fn alternatives(self) -> impl Iterator<Item = (usize, Difference)> {
        (0..self.compared.len()).filter_map(move |index| Some((index, self.comparison.difference(index, self.metric)?)))
    }

    fn finding(self, index: usize, difference: Difference) -> String {
        let (first, alternative, kind) = (self.label(0), self.label(index), self.metric.kind);
        let (estimate, what, unit) = (difference.estimate, change::in_prose(self.metric), change::unit(kind));
        if self.is_identical(index) {
            format!("“{alternative}” and “{first}” are identical: no setting of the fight differs")
        } else if difference.is_clear() {
            let size = change::rough_amount(kind, estimate);
            let direction = if estimate.value > 0.0 { "higher" } else { "lower" };
            format!("{}: {}{unit} {direction} in “{alternative}” than in “{first}”", self.metric.label, &size[1..])
        } else if self.is_sampled() {
            let span = change::span(kind, estimate);
            format!("“{alternative}” and “{first}” cannot be told apart yet by {what}: the difference is {span}{unit}")
        } else {
            format!("“{alternative}” and “{first}” have exactly the same {what}")
        }
    }

    /// A sentence for each alternative, the largest clear difference first.
    fn findings(self) -> Vec<String> {
        let size = |difference: &Difference| if difference.is_clear() { difference.estimate.value.abs() } else { 0.0 };
        let mut alternatives: Vec<_> = self.alternatives().collect();
        alternatives.sort_by(|(_, a), (_, b)| size(b).total_cmp(&size(a)));
        alternatives.into_iter().map(|(index, difference)| self.finding(index, difference)).collect()
    }

    fn method(self) -> String {
        let plays: Vec<_> = (0..self.compared.len()).map(|index| play_in_words(self.summary(index).play)).collect();
        let how = if plays.iter().all(|play| *play == plays[0]) {
            method(self.summary(0))
        } else {
            plays.iter().enumerate().fold(without_play(self.summary(0)), |how, (index, play)| {
                format!("{how}; “{}” {}", self.label(index), play.as_deref().unwrap_or("with the usual play"))
            })
        };
        let mut words = match self.summary(0).method() {
            Method::Exact => return format!("{}.", capitalized(&how)),
            Method::Simulated { .. } => format!("Each met the same dice: {how}."),
        };
        if self.is_unsettled() {
            let or_solve = if self.may_solve { ", or --exact," } else { "" };
            words += &format!(" More fights{or_solve} may tell them apart.");
        }
        words
    }

    /// A table whose rows end with the cells of [`difference_cells`](Self::difference_cells).
    fn table(self, first_columns: &[&str]) -> TextTable {
        let interval = self.is_sampled().then_some(change::MARGIN);
        TextTable::new(first_columns.iter().copied().chain(["Difference"]).chain(interval))
    }

    fn difference_cells(self, index: usize, metric: Metric) -> Vec<String> {
        let Some(Difference { estimate, .. }) = self.comparison.difference(index, metric) else {
            return vec![String::new(); 1 + usize::from(self.is_sampled())];
        };
        let amount = format!("{}{}", change::amount(metric.kind, estimate), change::unit(metric.kind));
        [amount].into_iter().chain(self.is_sampled().then(|| change::margin(metric.kind, estimate))).collect()
    }

    fn figure(self, index: usize, metric: Metric) -> String {
        self.comparison.samples[index].get(metric).map(|estimate| figure(metric.kind, estimate)).unwrap_or_default()
    }

    /// Those that an alternative shares with the first, but for the leading one and those that are zero in both.
    fn other_metrics(self, index: usize) -> impl Iterator<Item = Metric> {
        self.summary(0).metrics().filter_map(move |(metric, first)| {
            let alternative = self.comparison.samples[index].get(metric)?;
            (metric != self.metric && first.value.max(alternative.value) > 0.0).then_some(metric)
        })
    }

    /// The leading metric for all, and then the other metrics for each alternative, under their headings.
    fn tables(self) -> Vec<(String, TextTable)> {
        let mut overview = self.table(&["Scenario", self.metric.label]);
        for index in 0..self.compared.len() {
            let own = vec![self.label(index).to_owned(), self.figure(index, self.metric)];
            overview.push([own, self.difference_cells(index, self.metric)].concat());
        }
        let details = self.alternatives().map(|(index, _)| {
            let mut table = self.table(&["Metric", "First", "This"]);
            for metric in self.other_metrics(index) {
                let own = vec![metric.label.to_owned(), self.figure(0, metric), self.figure(index, metric)];
                table.push([own, self.difference_cells(index, metric)].concat());
            }
            (format!("“{}” beside the first", self.label(index)), table)
        });
        std::iter::once(("Side by side".to_owned(), overview)).chain(details).collect()
    }

    /// Each with the label of its scenario.
    pub(crate) fn warnings(compared: &[Compared]) -> Warnings {
        compared.iter().flat_map(|one| one.encounter.warnings.of(&one.label)).collect()
    }

    pub(crate) fn text(self) -> String {
        let mut text: String = self.findings().iter().map(|finding| format!("{BOLD}{finding}{BOLD:#}\n")).collect();
        text += &self.method();
        for (heading, table) in self.tables() {
            text += &format!("\n\n{heading}\n{table}");
        }
        text
    }

    pub(crate) fn rows(self) -> impl Iterator<Item = CompareRow<'a>> {
        self.compared.iter().enumerate().map(move |(index, Compared { label, encounter, .. })| {
            let difference =
                |(metric, _): (Metric, _)| Some((metric.name, self.comparison.difference(index, metric)?.estimate));
            CompareRow {
                format: Format,
                scenario: label,
                ruleset: encounter.ruleset,
                results: Results::of(self.summary(index)),
                differences: self.summary(index).metrics().filter_map(difference).collect(),
                distinguishable: self.comparison.difference(index, self.metric).map(|found| found.is_clear()),
                warnings: &encounter.warnings,
            }
        })
    }

    pub(crate) fn csv(self) -> Vec<u8> {
        let metrics = csv::all_metrics(self.comparison.samples.iter().map(|sample| &sample.summary));
        let mut header = csv::summary_header(&metrics);
        header.extend(metrics.iter().copied().flat_map(change::columns));
        let rows = self.compared.iter().enumerate().map(|(index, Compared { label, encounter, .. })| {
            let mut row = csv::summary_row(label, encounter.ruleset, self.summary(index), &metrics);
            row.extend(metrics.iter().flat_map(|&metric| change::cells(self.comparison.difference(index, metric))));
            row
        });
        csv::to_bytes(std::iter::once(header).chain(rows))
    }

    pub(crate) fn chart(self, width: Width) -> Chart {
        let (metric, kind) = (self.metric, self.metric.kind);
        let bar = |index, estimate, color, figure| Bar {
            name: self.label(index).to_owned(),
            estimate,
            color,
            note: String::new(),
            figure,
        };
        let level = |index: usize| {
            Some(bar(index, self.comparison.samples[index].get(metric)?, BLUE, self.figure(index, metric)))
        };
        let levels: Vec<_> = (0..self.compared.len()).filter_map(level).collect();
        let gap = |(index, found): (usize, Difference)| {
            let (estimate, color) =
                (bars::scaled(found.estimate, change::scale(kind)), if found.is_clear() { ORANGE } else { GRAY });
            bar(index, estimate, color, change::rough_amount(kind, found.estimate))
        };
        let gaps: Vec<_> = self.alternatives().map(gap).collect();

        let mut chart = Chart::new(width, &self.findings()[0], &self.method());
        let axis = match kind {
            MetricKind::Share => Axis::percent(metric.label, 0.0, bars::extent(&levels).1.min(1.0)),
            MetricKind::Mean => Axis::numbers(metric.label, 0.0, bars::extent(&levels).1),
        };
        bars::draw(&mut chart, &axis, &levels);
        chart.take(Font::LABEL.line_height());
        let (low, high) = bars::extent(&gaps);
        let label = format!("Difference from the first{}", change::axis_unit(kind));
        bars::draw(&mut chart, &Axis::numbers(&label, low, high), &gaps);
        if self.is_sampled() {
            chart.footnote(bars::WHISKERS);
        }
        chart
    }

    /// `scenarios` holds the text of each as it was played.
    pub(crate) fn page(self, scenarios: &[String]) -> Page {
        let labels: Vec<_> = self.compared.iter().map(|one| one.label.as_str()).collect();
        let findings = self.findings();
        let mut page = Page::new(&labels.join(" · "), &findings[0], &Self::warnings(self.compared))
            .findings(&findings[1..])
            .chart(|width| self.chart(width));
        for (heading, table) in self.tables() {
            page = page.table(&heading, &table);
        }
        for (Compared { label, encounter, .. }, played) in self.compared.iter().zip(scenarios) {
            page = page.listing(&format!("The scenario “{label}”"), played);
            page = page.paragraph(&sources(encounter, &encounter.rosters));
        }
        page.sample_fight(&self.compared[0].encounter)
    }
}
