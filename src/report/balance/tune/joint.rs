//! The values that meet several targets, or come closest to it.

use super::rows::JointRow;
use super::shift_chart::{self, Shift};
use super::{caveat, confirmation, target_in_words};
use crate::analysis::{Adjustment, Conflict, JointlyTuned, Target};
use crate::engine::Method;
use crate::report::change::{self, in_prose};
use crate::report::chart::color::INK;
use crate::report::chart::{Axis, Font, Width};
use crate::report::number::{figure, interval};
use crate::report::words::{Naming, SettingName, sources};
use crate::report::{BOLD, Chart, DIM, Page, TextTable, csv};
use crate::text::{Warnings, capitalized, list_and, printable};

pub(crate) struct JointTuneReport<'a> {
    tuned: &'a JointlyTuned,
    /// One for each adjustment.
    names: Vec<SettingName>,
}

impl<'a> JointTuneReport<'a> {
    pub(crate) fn new(tuned: &'a JointlyTuned) -> Self {
        let name =
            |adjustment: &Adjustment| SettingName::of(&tuned.variant.scenario, &adjustment.axis.path.to_string());
        Self { tuned, names: tuned.adjustments.iter().map(name).collect() }
    }

    /// "with enemy.max_lp=80", of the settings that change.
    fn changes(&self, naming: Naming) -> String {
        let changed = self.names.iter().zip(&self.tuned.adjustments).filter(|(_, adjustment)| adjustment.is_change());
        match naming.settings(changed.map(|(name, adjustment)| (name, adjustment.axis.label(adjustment.position)))) {
            settings if settings.is_empty() => "as it stands".to_owned(),
            settings => format!("with {settings}"),
        }
    }

    fn finding(&self, naming: Naming) -> String {
        match (&self.tuned.conflict, &self.tuned.attainments[..]) {
            (Some(conflict), _) => capitalized(&conflict_in_words(conflict, with_aim)),
            (None, [only]) => format!("The target for {} is met {}", with_aim(only.target), self.changes(naming)),
            (None, [_, _]) => format!("Both targets are met {}", self.changes(naming)),
            (None, all) => format!("All {} targets are met {}", all.len(), self.changes(naming)),
        }
    }

    /// What a script or a person should know when the targets were not met.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let names = |targets: &[Target]| list_and(targets.iter().map(|target| format!("`{}`", target.metric.name)));
        Some(match self.tuned.conflict.as_ref()? {
            Conflict::OutOfReach(targets) => {
                format!("no values that were tried meet {}: widen a range, or vary something else", names(targets))
            }
            Conflict::Between(targets) => {
                format!("the targets for {} conflict: loosen one, or vary one more setting", names(targets))
            }
        })
    }

    fn remarks(&self, naming: Naming) -> Vec<String> {
        let JointlyTuned { conflict, summary, derived, .. } = self.tuned;
        let remarks = [
            conflict.as_ref().map(|_| format!("It comes closest {}.", self.changes(naming))),
            Some(format!("{}.", confirmation(summary))),
            (!derived.is_empty()).then(|| format!("It also moves {}.", change::derived_in_words(derived))),
        ];
        remarks.into_iter().flatten().collect()
    }

    pub(crate) fn warnings(&self) -> Warnings {
        let encounter = &self.tuned.variant.encounter;
        let mut warnings = encounter.warnings.clone();
        warnings.extend(self.tuned.attainments.iter().filter_map(|attainment| caveat(encounter, attainment.target)));
        warnings
    }

    fn settings(&self) -> TextTable {
        let mut table = TextTable::new(["Setting", "Before", "After"]);
        for Adjustment { axis, from, position } in &self.tuned.adjustments {
            table.push([
                axis.path.to_string(),
                from.as_ref().map(ToString::to_string).unwrap_or_default(),
                axis.label(*position),
            ]);
        }
        table
    }

    fn metrics(&self) -> TextTable {
        let JointlyTuned { summary, before, attainments, .. } = self.tuned;
        let is_sampled = summary.method() != Method::Exact;
        let header = ["Metric", "Before", "After", "Target"].into_iter().chain(is_sampled.then_some("95% interval"));
        let mut table = TextTable::new(header);
        for (metric, result) in summary.metrics() {
            let before = before.as_ref().and_then(|before| before.metric(metric.name));
            let target = attainments.iter().find(|attainment| attainment.target.metric == metric).map(|attainment| {
                format!("{}: {}", if attainment.is_met { "met" } else { "MISSED" }, target_in_words(attainment.target))
            });
            let [before, after] =
                [before, Some(result)].map(|it| it.map(|it| figure(metric.kind, it)).unwrap_or_default());
            let interval = is_sampled.then(|| interval(metric.kind, result).unwrap_or_default());
            table
                .push([metric.label.to_owned(), before, after, target.unwrap_or_default()].into_iter().chain(interval));
        }
        table
    }

    pub(crate) fn text(&self) -> String {
        let (encounter, finding) = (&self.tuned.variant.encounter, printable(&self.finding(Naming::Paths)));
        let (remarks, settings, metrics) = (self.remarks(Naming::Paths).join("\n"), self.settings(), self.metrics());
        let (name, rules) = (printable(&encounter.name), &encounter.rules);
        format!("{name}\n{BOLD}{finding}{BOLD:#}\n{remarks}\n{DIM}Rules: {rules}{DIM:#}\n\n{settings}\n\n{metrics}")
    }

    /// `enemy` names it, if it is one of a roster.
    pub(crate) fn row(&self, enemy: Option<&'a str>) -> JointRow<'a> {
        JointRow::of(self.tuned, enemy, self.warnings())
    }

    /// The answer, as a sweep's row.
    pub(crate) fn csv(&self) -> Vec<u8> {
        let JointlyTuned { adjustments, summary, variant, .. } = self.tuned;
        let (metrics, encounter) = (csv::all_metrics([summary]), &variant.encounter);
        let paths = adjustments.iter().map(|adjustment| csv::text(&adjustment.axis.path.to_string()));
        let values = adjustments.iter().map(|adjustment| csv::setting(&adjustment.to()));
        let results = csv::summary_row(&encounter.name, encounter.ruleset, summary, &metrics);
        csv::to_bytes([paths.chain(csv::summary_header(&metrics)).collect(), values.chain(results).collect()])
    }

    /// A scale for each target, and one for each setting that is a number.
    pub(crate) fn chart(&self, width: Width) -> Chart {
        let JointlyTuned { attainments, adjustments, variant, .. } = self.tuned;
        let targets = attainments.iter().map(|attainment| {
            let (metric, shift) = (attainment.target.metric, [Shift::of("", attainment)]);
            let label = format!("{}, with an aim of {}", metric.label, target_in_words(attainment.target));
            (label, shift_chart::metric_axis(metric, &shift), shift)
        });
        let settings = adjustments.iter().zip(&self.names).filter_map(|(Adjustment { axis, from, position }, name)| {
            let [first, after, last] = [axis.number(0)?, axis.number(*position)?, axis.number(axis.len() - 1)?];
            let place = from.as_ref().and_then(|from| axis.position_of(from));
            let before = place.map(|place| first + (last - first) * place / (axis.len() - 1).max(1) as f64);
            let (low, high) = (before.unwrap_or(first).min(first), before.unwrap_or(last).max(last));
            let shift =
                Shift { name: String::new(), before, after, aim: None, is_met: true, figure: axis.label(*position) };
            Some((name.heading(), Axis::for_values("", low, high, [first, after, last]), [shift]))
        });
        let (targets, settings): (Vec<_>, Vec<_>) = (targets.collect(), settings.collect());

        let mut chart = Chart::new(width, &self.finding(Naming::Words), &variant.encounter.name);
        shift_chart::legend(&mut chart, attainments.iter().any(|attainment| !attainment.is_met));
        let room = shift_chart::figure_room(targets.iter().chain(&settings).map(|(.., [shift])| shift));
        let groups = [("Results", targets), ("Settings, within their ranges", settings)];
        let groups: Vec<_> = groups.into_iter().filter(|(_, scales)| !scales.is_empty()).collect();
        chart.panels(width, &groups, |panel, _, (heading, scales)| {
            panel.paragraph(heading, Font::STRONG, INK);
            for (label, axis, shift) in scales {
                panel.take(6.0);
                panel.paragraph(label, Font::LABEL, INK);
                shift_chart::draw(panel, axis, shift, room);
            }
        });
        chart
    }

    /// `scenario` is the text of the tuned scenario.
    pub(crate) fn page(&self, scenario: &str) -> Page {
        let variant = &self.tuned.variant;
        Page::new(&variant.encounter.name, &self.finding(Naming::Words), &self.warnings())
            .paragraphs(self.remarks(Naming::Words))
            .chart(|width| self.chart(width))
            .table("The settings", &self.settings())
            .table("Every metric", &self.metrics())
            .paragraph(&sources(&variant.encounter, &variant.encounter.rosters))
            .listing("The tuned scenario", scenario)
            .sample_fight(&variant.encounter)
    }
}

/// "chance to win (70%)"
fn with_aim(target: Target) -> String {
    format!("{} ({})", in_prose(target.metric), target_in_words(target))
}

/// "the targets for … conflict", with each target as `name` gives it.
pub(super) fn conflict_in_words(conflict: &Conflict, name: impl Fn(Target) -> String) -> String {
    let names = |targets: &[Target]| list_and(targets.iter().copied().map(&name));
    match conflict {
        Conflict::Between(targets) => format!("the targets for {} conflict", names(targets)),
        Conflict::OutOfReach(only) if only.len() == 1 => format!("the target for {} is out of reach", names(only)),
        Conflict::OutOfReach(targets) => format!("the targets for {} are out of reach", names(targets)),
    }
}
