//! The files of a report folder.

use std::iter::once;

use super::{RunReport, charts, findings, stages, tables};
use crate::engine::{Method, MetricKind, SeriesRow};
use crate::report::csv::{self, number};
use crate::report::effort::method;
use crate::report::number::{figure, interval};
use crate::report::words::naming_rosters;
use crate::report::{Folder, PAGE, Page, SCENARIO, TextTable, WriteError};

pub(crate) const SUMMARY: &str = "summary.csv";
const ROUNDS: &str = "rounds.csv";
const ENCOUNTERS: &str = "encounters.csv";
const COMBATANTS: &str = "combatants.csv";
/// With those of every ruleset's series, so that a report clears them out of the folder that it replaces.
pub(crate) const FILES: &[&str] = &[
    SUMMARY,
    ROUNDS,
    "death_saves.csv",
    COMBATANTS,
    ENCOUNTERS,
    "encounters.svg",
    "outcomes.svg",
    "rounds.svg",
    "death_saves.svg",
    PAGE,
    SCENARIO,
];

/// A row for each report, with every column that any of them has.
pub(crate) fn summary_csv(reports: &[RunReport]) -> Vec<u8> {
    let metrics = csv::all_metrics(reports.iter().map(|report| report.summary));
    let rows = (reports.iter()).map(|RunReport { encounter, summary }| {
        csv::summary_row(&encounter.name, encounter.ruleset, summary, &metrics)
    });
    csv::to_bytes(once(csv::summary_header(&metrics)).chain(rows))
}

fn header(names: &[&str]) -> impl Iterator<Item = Vec<String>> {
    once(names.iter().map(|&name| name.to_owned()).collect())
}

impl RunReport<'_> {
    /// Stages the whole report. `scenario` is the TOML of the scenario as it was played.
    pub(crate) fn stage(self, scenario: &str, folder: &mut Folder) -> Result<(), WriteError> {
        let exact = if self.summary.method() == Method::Exact { " --exact" } else { "" };
        folder.stage_scenario(&format!("To repeat it: oddsmith run {SCENARIO}{exact}"), scenario)?;
        folder.stage(SUMMARY, summary_csv(&[self]))?;
        folder.stage(ROUNDS, self.rounds_csv())?;
        folder.stage(COMBATANTS, self.combatants_csv())?;
        if !self.summary.layout.stages.is_empty() {
            folder.stage(ENCOUNTERS, stages::to_csv(self.summary))?;
        }
        for (series, rows) in self.summary.series() {
            folder.stage(&format!("{}.csv", series.name), Self::series_csv(rows))?;
        }
        self.stage_charts(folder)?;
        folder.stage_page(|| self.page(scenario))
    }

    pub(crate) fn stage_charts(self, folder: &mut Folder) -> Result<(), WriteError> {
        let (summary, name, warnings) = (self.summary, &self.encounter.name, &self.encounter.warnings);
        folder.stage_chart("outcomes", warnings, |width| charts::outcomes(summary, name, width))?;
        if !summary.layout.stages.is_empty() {
            folder.stage_chart("encounters", warnings, |width| stages::chart(summary, name, width))?;
        }
        folder.stage_chart("rounds", warnings, |width| charts::rounds(summary, name, self.limit(), width))?;
        for (series, rows) in summary.series() {
            folder.stage_chart(series.name, warnings, |width| charts::series(summary, series, rows, name, width))?;
        }
        Ok(())
    }

    pub(super) fn limit(self) -> Option<u32> {
        Some(self.encounter.matchup.max_rounds())
    }

    fn rounds_csv(self) -> Vec<u8> {
        let rows = self.summary.by_round().iter().map(|row| {
            let fights = row.fights.map(|fights| fights.to_string()).unwrap_or_default();
            vec![row.round.to_string(), number(row.win), number(row.loss), number(row.draw), fights]
        });
        csv::to_bytes(header(&["round", "win", "loss", "draw", "fights"]).chain(rows))
    }

    fn series_csv(rows: &[SeriesRow]) -> Vec<u8> {
        let rows = rows.iter().map(|row| vec![row.round.to_string(), number(row.attempted), number(row.passed)]);
        csv::to_bytes(header(&["round", "attempted", "passed"]).chain(rows))
    }

    fn combatants_csv(self) -> Vec<u8> {
        let names: Vec<_> =
            ["name", "side"].into_iter().chain(self.summary.layout.columns().map(|column| column.name)).collect();
        let rows = self.summary.members().map(|(member, figures)| {
            let figures = figures.iter().map(|figure| number(figure.value()));
            [csv::text(&member.name), member.side.to_string()].into_iter().chain(figures).collect()
        });
        csv::to_bytes(header(&names).chain(rows))
    }

    fn page(self, scenario: &str) -> Page {
        let Self { encounter, summary } = self;
        let (name, rosters) = (&encounter.name, naming_rosters(&encounter.rosters));
        let range = interval(MetricKind::Share, summary.win()).map(|range| format!("The 95% interval is {range}. "));
        let mut page = Page::new(name, &findings::outcome(summary), &encounter.warnings)
            .paragraph(&format!("{}{}.", range.unwrap_or_default(), findings::length(summary, self.limit())))
            .paragraph(&format!("Rules: {}.{rosters} Method: {}.", encounter.rules, method(summary)))
            .findings(stages::label(summary).as_slice())
            .chart(|width| charts::outcomes(summary, name, width));
        if !summary.layout.stages.is_empty() {
            page = page.chart(|width| stages::chart(summary, name, width)).table("The day", &stages::table(summary));
        }
        page = page.chart(|width| charts::rounds(summary, name, self.limit(), width));
        for (series, rows) in summary.series().filter(|(_, rows)| !rows.is_empty()) {
            page = page.chart(|width| charts::series(summary, series, rows, name, width));
        }
        page.table("Results", &self.results())
            .table("Combatants", &tables::combatants(summary, usize::MAX))
            .listing("The scenario", scenario)
            .sample_fight(encounter)
    }

    fn results(self) -> TextTable {
        let columns = if self.summary.method() == Method::Exact { 2 } else { 3 };
        let mut table = TextTable::new(&["Metric", "Value", "95% interval"][..columns]);
        for (metric, estimate) in tables::metrics(self.summary) {
            let range = interval(metric.kind, estimate).unwrap_or_default();
            table.push(
                &[&tables::label(self.summary, metric, estimate), &figure(metric.kind, estimate), &range][..columns],
            );
        }
        table
    }
}
