//! What each stat is worth.

use serde::Serialize;

use crate::analysis::{Ranking, Reason, Weighing, Weight};
use crate::engine::{Estimate, Method, MetricKind, Side};
use crate::report::change::{self, DerivedRow};
use crate::report::chart::bars::{self, Bar};
use crate::report::chart::color::{BLUE, ORANGE};
use crate::report::chart::{Axis, Width};
use crate::report::effort::method;
use crate::report::json::{Format, Results};
use crate::report::number::figure;
use crate::report::words::{Naming, SettingName, sources};
use crate::report::{BOLD, Chart, DIM, Page, TextTable, csv};
use crate::text::{Warnings, capitalized, counted};

const MAX_BARS: usize = 30;
/// The stats that a remark names in the terminal. The page names them all.
const MAX_NAMED: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct WeightsReport<'a> {
    pub weighing: Weighing<'a>,
    pub ranking: &'a Ranking,
}

/// One stat, in JSON.
#[derive(Serialize)]
pub(crate) struct WeightRow<'a> {
    format: Format,
    path: String,
    from: toml::Value,
    to: toml::Value,
    effect: String,
    derived: Vec<DerivedRow>,
    metric: &'static str,
    baseline: Option<Estimate>,
    difference: Estimate,
    #[serde(flatten)]
    results: Results,
    #[serde(flatten)]
    warnings: &'a Warnings,
}

impl<'a> WeightsReport<'a> {
    fn kind(self) -> MetricKind {
        self.weighing.metric.kind
    }

    fn is_sampled(self) -> bool {
        self.ranking.baseline.method() != Method::Exact
    }

    fn effective(self) -> impl Iterator<Item = &'a Weight> {
        self.ranking.weights.iter().filter(|weight| weight.step.has_effect())
    }

    fn finding(self, naming: Naming) -> String {
        let name = |weight: &Weight| SettingName::of(self.weighing.scenario, &weight.path.to_string()).by(naming);
        let Some((rank, top)) = self.effective().enumerate().find(|(_, weight)| weight.difference.is_clear()) else {
            return format!("No stat makes a clear difference to the {}", change::in_prose(self.weighing.metric));
        };
        let worth = change::rough_amount(self.kind(), top.difference.estimate);
        let claim = if rank == 0 { "is worth most" } else { "makes the largest clear difference" };
        let runner_up =
            self.effective().nth(rank + 1).filter(|next| next.difference.may_be_as_large_as(top.difference));
        let doubt = runner_up
            .map(|runner_up| format!(", but cannot be told apart from {}", name(runner_up)))
            .unwrap_or_default();
        let subject = match naming {
            Naming::Paths => format!("{} {}", name(top), step(top)),
            Naming::Words => capitalized(&format!("taking {} from {}", name(top), step(top))),
        };
        format!("{subject} {claim}: {worth}{}{doubt}", change::unit_or_name(self.weighing.metric))
    }

    fn baseline(self) -> String {
        let (metric, baseline) = (self.weighing.metric, &self.ranking.baseline);
        let value = baseline.metric(metric.name).map(|estimate| figure(metric.kind, estimate)).unwrap_or_default();
        format!("{} as it stands: {value} ({}).", metric.label, method(baseline))
    }

    /// The ranking, with the derived stats in a last column if there is `room` for one.
    fn table(self, room: Width) -> TextTable {
        let kind = self.kind();
        let worth = if kind == MetricKind::Share { "Points" } else { "Worth" };
        let has_derived = room == Width::Wide && self.effective().any(|weight| !weight.derived.is_empty());
        let shown = |cells: [String; 6]| {
            let wanted = [true, true, true, self.is_sampled(), true, has_derived];
            cells.into_iter().zip(wanted).filter_map(|(cell, is_wanted)| is_wanted.then_some(cell))
        };
        let header = ["Stat", "Change", worth, change::MARGIN, "Per unit", "Derived"];
        let mut table = TextTable::new(shown(header.map(str::to_owned)));
        for weight in self.effective() {
            let estimate = weight.difference.estimate;
            table.push(shown([
                weight.path.to_string(),
                step(weight),
                change::amount(kind, estimate),
                change::margin(kind, estimate),
                change::amount(kind, per_unit(weight)),
                derived(weight),
            ]));
        }
        table
    }

    fn derived_table(self) -> TextTable {
        let mut table = TextTable::default();
        for weight in self.effective().filter(|weight| !weight.derived.is_empty()) {
            table.push([weight.path.to_string(), derived(weight)]);
        }
        table
    }

    /// Each names `most` stats, and counts the rest.
    fn remarks(self, most: usize) -> Vec<String> {
        let (amount, mut remarks) = (self.weighing.amount, Vec::new());
        if self.effective().any(|weight| weight.step.by != amount) {
            remarks.push(format!(
                "Where {amount:+} does nothing or is not valid, the change is to the nearest value that does something."
            ));
        }
        let unclear =
            self.effective().filter(|weight| !weight.difference.is_clear() && !weight.difference.estimate.certain);
        let inert = self.ranking.weights.iter().filter(|weight| !weight.step.has_effect());
        let mut list = |heading: &str, weights: Vec<&Weight>| {
            let paths = named(weights.iter().map(|weight| &weight.path), most);
            remarks.extend((!paths.is_empty()).then(|| format!("{heading}: {}.", paths.join(", "))));
        };
        list("Cannot be told from zero yet", unclear.collect());
        list(
            &format!("No effect at any value tried, in {}", counted(self.ranking.trial_fights, "fight")),
            inert.collect(),
        );
        let unweighed = named(&self.ranking.unweighed, most);
        let unweighed: String = unweighed.iter().map(|path| format!("{path}, ")).collect();
        remarks.push(format!("Not weighed: {unweighed}house rules, and settings that are not numbers or dice."));
        remarks
    }

    pub(crate) fn text(self) -> String {
        let (base, table) = (self.weighing.base, self.table(Width::Wide));
        let mut parts = vec![format!(
            "{}\n{BOLD}{}{BOLD:#}\n{}\n{DIM}Rules: {}{DIM:#}",
            base.name,
            self.finding(Naming::Paths),
            self.baseline(),
            base.rules
        )];
        parts.extend((!table.is_empty()).then(|| table.to_string()));
        parts.push(self.remarks(MAX_NAMED).join("\n"));
        parts.join("\n\n")
    }

    pub(crate) fn rows(self) -> impl Iterator<Item = WeightRow<'a>> {
        let Weighing { metric, base, .. } = self.weighing;
        self.ranking.weights.iter().map(move |weight| WeightRow {
            format: Format,
            path: weight.path.to_string(),
            from: change::plain(&weight.from),
            to: change::plain(&weight.to),
            effect: weight.step.reason.to_string(),
            derived: DerivedRow::all(&weight.derived),
            metric: metric.name,
            baseline: self.ranking.baseline.metric(metric.name),
            difference: weight.difference.estimate,
            results: Results::of(&weight.summary),
            warnings: &base.warnings,
        })
    }

    pub(crate) fn csv(self) -> Vec<u8> {
        let (base, metrics) = (self.weighing.base, csv::all_metrics([&self.ranking.baseline]));
        let own = ["path", "from", "to", "effect", "derived"].map(str::to_owned);
        let header = [&own[..], &change::columns(self.weighing.metric), &csv::summary_header(&metrics)].concat();
        let rows = self.ranking.weights.iter().map(|weight| {
            let own = [
                weight.path.to_string(),
                csv::setting(&weight.from.to_value()),
                csv::setting(&weight.to.to_value()),
                weight.step.reason.to_string(),
                change::derived_in_words(&weight.derived),
            ];
            let summary = csv::summary_row(&base.name, base.ruleset, &weight.summary, &metrics);
            [&own[..], &change::cells(Some(weight.difference)), &summary].concat()
        });
        csv::to_bytes(std::iter::once(header).chain(rows))
    }

    pub(crate) fn chart(self, width: Width) -> Chart {
        let (kind, side_color) = (self.kind(), |side| if side == Side::Hero { BLUE } else { ORANGE });
        let bar = |weight: &Weight| Bar {
            name: weight.path.to_string(),
            estimate: bars::scaled(weight.difference.estimate, change::scale(kind)),
            color: side_color(weight.side),
            note: step(weight),
            figure: change::rough_amount(kind, weight.difference.estimate),
        };
        let bars: Vec<_> = self.effective().take(MAX_BARS).map(bar).collect();
        let mut chart = Chart::new(
            width,
            &self.finding(Naming::Words),
            &format!("{}. {}", self.weighing.base.name, self.baseline()),
        );
        if !bars.is_empty() {
            chart.legend([(side_color(Side::Hero), "Hero's stat"), (side_color(Side::Enemy), "Enemy's stat")]);
            let (low, high) = bars::extent(&bars);
            let label = format!("Change in {}{}", change::in_prose(self.weighing.metric), change::axis_unit(kind));
            bars::draw(&mut chart, &Axis::numbers(&label, low, high), &bars);
        }
        let left_out = (self.ranking.weights.len() - bars.len()) as u64;
        let footnotes = [
            (self.is_sampled() && !bars.is_empty()).then(|| bars::WHISKERS.to_owned()),
            (left_out > 0).then(|| format!("Not shown: {} with less effect or none.", counted(left_out, "stat"))),
        ];
        chart.footnote(&footnotes.into_iter().flatten().collect::<Vec<_>>().join(" "));
        chart
    }

    /// `scenario` is the text of the scenario as it was played.
    pub(crate) fn page(self, scenario: &str) -> Page {
        let base = self.weighing.base;
        Page::new(&base.name, &self.finding(Naming::Words), &base.warnings)
            .paragraph(&sources(base, &base.rosters))
            .chart(|width| self.chart(width))
            .table("What each change is worth", &self.table(Width::Narrow))
            .paragraphs(self.remarks(usize::MAX))
            .table("Derived stats that move too", &self.derived_table())
            .listing("The scenario", scenario)
            .sample_fight(base)
    }
}

/// The first `most` of `paths`, and then how many more there are.
fn named(paths: impl IntoIterator<Item = impl ToString>, most: usize) -> Vec<String> {
    let mut paths: Vec<_> = paths.into_iter().map(|path| path.to_string()).collect();
    if paths.len() > most {
        let rest = paths.drain(most..).count() as u64;
        paths.push(counted(rest, "other stat"));
    }
    paths
}

fn step(weight: &Weight) -> String {
    format!("{} to {}", weight.from, weight.to)
}

fn derived(weight: &Weight) -> String {
    match (weight.step.reason, change::derived_in_words(&weight.derived)) {
        (_, moved) if moved.is_empty() => moved,
        (Reason::Derived, moved) => format!("only through {moved}"),
        (_, moved) => format!("also {moved}"),
    }
}

/// The worth of the step, spread over its length and signed for a rise.
fn per_unit(weight: &Weight) -> Estimate {
    let estimate = weight.difference.estimate;
    Estimate { value: estimate.value / weight.step.by as f64, ..estimate }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_of_stats_ends_with_a_count() {
        assert_eq!(named(["a", "b"], 2), ["a", "b"]);
        assert_eq!(named(["a", "b", "c", "d"], 2), ["a", "b", "2 other stats"]);
    }
}
