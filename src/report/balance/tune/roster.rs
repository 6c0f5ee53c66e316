//! A roster whose enemies were each tuned to their targets.

use indexmap::{IndexMap, IndexSet};

use super::joint::conflict_in_words;
use super::rows::{LeftAlone, RosterRow};
use super::shift_chart::{self, Shift};
use super::{JointTuneReport, confirmation, target_in_words};
use crate::analysis::{
    Adjustment, Attainment, JointlyTuned, Matrix, Reach, RowOutcome, RowTarget, TunedRoster, TunedRow,
};
use crate::engine::{Estimate, Metric, Side};
use crate::input::InputError;
use crate::report::change::in_prose;
use crate::report::chart::color::INK;
use crate::report::chart::{Font, Width};
use crate::report::grid::spread;
use crate::report::json::Format;
use crate::report::matrix::{count_of, subject};
use crate::report::number::rough;
use crate::report::words::{SettingName, given, list_some, sources};
use crate::report::{BOLD, Chart, DIM, Page, TextTable, csv};
use crate::text::{Warning, Warnings, capitalized, list_and, printable};

/// The most enemies that the chart shows.
const DRAWN: usize = 120;
/// The most enemies that a sentence names.
const NAMED: usize = 5;

pub(crate) struct RosterTuneReport<'a> {
    matrix: &'a Matrix,
    targets: &'a [RowTarget],
    roster: &'a TunedRoster,
    /// The enemies that were tuned, of which there is at least one.
    tuned: Vec<(&'a str, &'a JointlyTuned)>,
}

impl<'a> RosterTuneReport<'a> {
    /// It fails if no enemy was tuned.
    pub(crate) fn new(
        matrix: &'a Matrix,
        targets: &'a [RowTarget],
        roster: &'a TunedRoster,
    ) -> Result<Self, InputError> {
        let tuned = roster.rows.iter().filter_map(|TunedRow { name, outcome }| match outcome {
            RowOutcome::Tuned(tuned) => Some((name.as_str(), &**tuned)),
            _ => None,
        });
        let report = Self { matrix, targets, roster, tuned: tuned.collect() };
        match report.failures().next() {
            _ if !report.tuned.is_empty() => {}
            Some((name, error)) => {
                return Err(error.clone().during(format!("no enemy can be tuned, starting with {name}")));
            }
            None => return Err(InputError::new("no enemy has a target").help("fill in the column that --target names")),
        }
        Ok(report)
    }

    fn failures(&self) -> impl Iterator<Item = (&'a str, &'a InputError)> + use<'a> {
        self.roster.rows.iter().filter_map(|row| match &row.outcome {
            RowOutcome::Failed(error) => Some((row.name.as_str(), error)),
            _ => None,
        })
    }

    fn with_reach(&self, reach: Reach) -> Vec<&'a str> {
        self.tuned.iter().filter(|(_, tuned)| tuned.reach == reach).map(|&(name, _)| name).collect()
    }

    /// Those that are off target or could not be tuned.
    fn unmet(&self) -> Vec<&'a str> {
        self.with_reach(Reach::Unreachable).into_iter().chain(self.failures().map(|(name, _)| name)).collect()
    }

    fn keys(&self) -> Vec<SettingName> {
        let JointlyTuned { adjustments, variant, .. } = self.tuned[0].1;
        adjustments.iter().map(|it| SettingName::of(&variant.scenario, &it.axis.path.to_string())).collect()
    }

    fn finding(&self) -> String {
        let (unmet, all) = (self.unmet(), self.tuned.len() + self.failures().count());
        let keys = list_and(self.keys().iter().map(|name| &name.key));
        let aim = match self.targets {
            [RowTarget::Curve { metric, first, last }] => {
                format!("the curve from {} to {}", given(metric.kind, *first), given(metric.kind, *last))
            }
            _ => "target".to_owned(),
        };
        let enemies = count_of(Side::Enemy, all);
        match (unmet.len(), all) {
            (0, 1) => format!("{} is on {aim}, by its {keys}", self.tuned[0].0),
            (0, 2) => format!("Both enemies are on {aim}, by their {keys}"),
            (0, _) => format!("All {enemies} are on {aim}, by their {keys}"),
            (missed, _) if missed == all => format!("No enemy could be brought to {aim} by its {keys}"),
            (missed, _) => {
                let verb = if all - missed == 1 { "is" } else { "are" };
                format!("{} of {enemies} {verb} on {aim}, but not {}", all - missed, list_some(unmet, 2))
            }
        }
    }

    pub(crate) fn shortfall(&self) -> Option<String> {
        let unmet = self.unmet();
        let count = count_of(Side::Enemy, unmet.len());
        (!unmet.is_empty()).then(|| format!("{count} could not be brought to target: {}", list_some(unmet, 10 * NAMED)))
    }

    fn remarks(&self) -> Vec<String> {
        let mut methods = IndexMap::<_, usize>::new();
        for (_, tuned) in &self.tuned {
            *methods.entry(confirmation(&tuned.summary)).or_default() += 1;
        }
        let is_mixed = methods.len() > 1;
        let confirmations = methods.into_iter().map(|(how, count)| match is_mixed {
            true => format!("{how}: {}.", count_of(Side::Enemy, count)),
            false => format!("{how}."),
        });
        let mut conflicts = IndexMap::<_, Vec<_>>::new();
        for (name, conflict) in self.tuned.iter().filter_map(|(name, tuned)| Some((name, tuned.conflict.as_ref()?))) {
            conflicts.entry(conflict_in_words(conflict, |target| in_prose(target.metric))).or_default().push(name);
        }
        let conflicts = conflicts.into_iter().map(|(conflict, names)| {
            format!("{} for {}. The closest values are taken.", capitalized(&conflict), list_some(names, 10 * NAMED))
        });
        let blank = self.roster.rows.iter().filter(|row| matches!(row.outcome, RowOutcome::NoTarget));
        let lists = [
            ("The aim lies between two values, and the nearer is taken", self.with_reach(Reach::InsideStep)),
            ("Left as they were, for want of a target", blank.map(|row| row.name.as_str()).collect()),
        ];
        let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
        confirmations
            .chain(conflicts)
            .chain(lists.map(|(why, names)| format!("{why}: {}.", list_some(names, NAMED))))
            .collect()
    }

    /// What was left out of the roster, the enemies that failed, and each different warning once.
    pub(crate) fn warnings(&self) -> Warnings {
        let mut given = IndexMap::<Warning, IndexSet<&str>>::new();
        for &(name, tuned) in &self.tuned {
            JointTuneReport::new(tuned)
                .warnings()
                .into_iter()
                .for_each(|it| _ = given.entry(it).or_default().insert(name));
        }
        let mut warnings = self.matrix.notes_besides(self.targets.iter().filter_map(RowTarget::column));
        warnings.extend(self.failures().map(|(name, error)| format!("{name} is left as it was: {}", error.one_line())));
        let disturbed = self.roster.disturbed.iter();
        warnings.extend(
            disturbed.map(|name| format!("{name} starts from an entry that was tuned, so tuned.csv changes it too")),
        );
        for (warning, names) in given {
            let is_clear = names.len() == self.tuned.len() || names.iter().all(|name| warning.text.contains(name));
            if !warnings.contains(&warning.text) {
                warnings.push(if is_clear {
                    warning
                } else {
                    warning.reworded(|text| format!("{}: {text}", list_some(names, NAMED)))
                });
            }
        }
        warnings
    }

    fn attainment(tuned: &JointlyTuned, metric: Metric) -> Option<&Attainment> {
        tuned.attainments.iter().find(|attainment| attainment.target.metric == metric)
    }

    /// `headings` are those of the settings. With the `results`, each target has a column too.
    fn table(&self, headings: Vec<String>, results: bool) -> TextTable {
        let targets = if results { self.targets } else { &[] };
        let metrics = targets.iter().flat_map(|target| [target.metric().label.to_owned(), "Aim".to_owned()]);
        let mut table = TextTable::new(["Enemy".to_owned()].into_iter().chain(headings).chain(metrics));
        let shift = |before: Option<String>, after: String| match before {
            Some(before) if before != after => format!("{before} → {after}"),
            _ => after,
        };
        for &(name, tuned) in &self.tuned {
            let settings = tuned.adjustments.iter().map(|Adjustment { axis, from, position }| {
                shift(from.as_ref().map(ToString::to_string), axis.label(*position))
            });
            let results = targets.iter().flat_map(|target| {
                let cells =
                    Self::attainment(tuned, target.metric()).map(|&Attainment { target, before, result, .. }| {
                        let figure = |estimate: Estimate| rough(target.metric.kind, estimate);
                        [shift(before.map(figure), figure(result)), target_in_words(target)]
                    });
                cells.unwrap_or_default()
            });
            let mark = (!targets.is_empty() && tuned.reach == Reach::Unreachable).then(|| "MISSED".to_owned());
            table.push([name.to_owned()].into_iter().chain(settings).chain(results).chain(mark));
        }
        table
    }

    pub(crate) fn text(&self) -> String {
        let [subject, finding] = [subject(self.matrix), self.finding()].map(|text| printable(&text));
        let remarks: Vec<_> = self.remarks().iter().map(|remark| printable(remark)).collect();
        let table = self.table(self.keys().into_iter().map(|name| name.path).collect(), true);
        let (remarks, rules) = (remarks.join("\n"), &self.tuned[0].1.variant.encounter.rules);
        format!("{subject}\n{BOLD}{finding}{BOLD:#}\n{remarks}\n{DIM}Rules: {rules}{DIM:#}\n\n{table}")
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = RosterRow<'a>> {
        self.roster.rows.iter().map(|TunedRow { name, outcome }| {
            let left_alone = |status, error| RosterRow::LeftAlone { format: Format, enemy: name, status, error };
            match outcome {
                RowOutcome::Tuned(tuned) => RosterRow::Tuned(Box::new(JointTuneReport::new(tuned).row(Some(name)))),
                RowOutcome::NoTarget => left_alone(LeftAlone::NoTarget, None),
                RowOutcome::Failed(error) => left_alone(LeftAlone::Failed, Some(error.one_line())),
            }
        })
    }

    /// A row for each enemy that was tuned.
    pub(crate) fn csv(&self) -> Vec<u8> {
        let metrics = csv::all_metrics(self.tuned.iter().map(|(_, tuned)| &tuned.summary));
        let paths = self.keys().into_iter().flat_map(|name| [format!("{}_before", name.path), name.path]);
        let aims = self
            .targets
            .iter()
            .flat_map(|it| ["before", "lowest", "highest"].map(|end| format!("{}_{end}", it.metric().name)));
        let own =
            ["enemy", "status"].map(str::to_owned).into_iter().chain(paths.map(|path| csv::text(&path))).chain(aims);
        let rows = self.tuned.iter().map(|&(name, tuned)| {
            let values = tuned.adjustments.iter().flat_map(|it| [it.from.clone(), Some(it.to())]);
            let values = values.map(|value| value.as_ref().map(csv::setting).unwrap_or_default());
            let aims = self.targets.iter().flat_map(|target| {
                let Some(it) = Self::attainment(tuned, target.metric()) else { return [None; 3] };
                [it.before.map(|before| before.value), Some(it.target.lowest), Some(it.target.highest)]
            });
            let encounter = &tuned.variant.encounter;
            let cells = [csv::text(name), tuned.reach.to_string()].into_iter().chain(values);
            let cells = cells.chain(aims.map(|number| number.map(csv::number).unwrap_or_default()));
            cells.chain(csv::summary_row(&encounter.name, encounter.ruleset, &tuned.summary, &metrics)).collect()
        });
        csv::to_bytes(std::iter::once(own.chain(csv::summary_header(&metrics)).collect()).chain(rows))
    }

    /// For each target, a row for each enemy with its result before and after, and its aim.
    pub(crate) fn chart(&self, width: Width) -> Chart {
        let drawn: Vec<_> = spread(self.tuned.len(), DRAWN).into_iter().map(|row| self.tuned[row]).collect();
        let panel = |target: &RowTarget| {
            let shift = |&(name, tuned): &(&str, &JointlyTuned)| {
                let shift = Shift::of(name, Self::attainment(tuned, target.metric())?);
                Some(Shift { is_met: shift.is_met || tuned.reach == Reach::InsideStep, ..shift })
            };
            (target.metric(), drawn.iter().filter_map(shift).collect::<Vec<_>>())
        };
        let panels: Vec<_> = self.targets.iter().map(panel).filter(|(_, rows)| !rows.is_empty()).collect();
        let mut chart = Chart::new(width, &self.finding(), &subject(self.matrix));
        shift_chart::legend(&mut chart, panels.iter().flat_map(|(_, rows)| rows).any(|row| !row.is_met));
        chart.panels(width, &panels, |panel, _, (metric, rows)| {
            panel.paragraph(metric.label, Font::STRONG, INK);
            let axis = shift_chart::metric_axis(*metric, rows);
            shift_chart::draw(panel, &axis, rows, shift_chart::figure_room(rows));
        });
        if drawn.len() < self.tuned.len() {
            let note = format!(
                "Showing {} of the {}; tune.csv has all.",
                drawn.len(),
                count_of(Side::Enemy, self.tuned.len())
            );
            chart.footnote(&note);
        }
        chart
    }

    pub(crate) fn page(&self) -> Page {
        let headings = self.keys().iter().map(|name| capitalized(&name.key)).collect();
        Page::new(&subject(self.matrix), &self.finding(), &self.warnings())
            .paragraphs(self.remarks())
            .chart(|width| self.chart(width))
            .table("What tuned.csv changes", &self.table(headings, false))
            .paragraph(&sources(&self.tuned[0].1.variant.encounter, self.matrix.rosters()))
    }
}
