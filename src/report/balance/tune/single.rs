//! The value that comes closest to a target.

use super::rows::{AcrossStep, PointTarget, SingleRow};
use super::{caveat, confirmation, target_in_words};
use crate::analysis::{Plateau, Reach, Tuned, Tuning};
use crate::engine::{Estimate, Method};
use crate::input::to_toml;
use crate::report::change::{self, DerivedRow};
use crate::report::json::{Format, Results};
use crate::report::number::{figure, interval};
use crate::report::words::{Naming, SettingName, sources};
use crate::report::{BOLD, DIM, Page, csv};
use crate::text::{Warnings, capitalized, counted};

/// More crossings than this are only counted.
const MAX_CROSSINGS: usize = 5;
/// A result that stays the same for this many values is unlikely to move beyond them.
const LEVELED_OFF: u64 = 10;

#[derive(Clone, Copy)]
pub(crate) struct TuneReport<'a> {
    pub tuning: Tuning<'a>,
    pub tuned: &'a Tuned,
}

impl<'a> TuneReport<'a> {
    fn figure(self, estimate: Estimate) -> String {
        figure(self.tuning.target.metric.kind, estimate)
    }

    pub(super) fn target(self) -> String {
        target_in_words(self.tuning.target)
    }

    /// "enemy.max_lp=431", as `--set` takes it.
    fn setting(self, plateau: Plateau) -> String {
        format!("{}={}", self.tuning.axis.path, self.tuning.axis.label(plateau.first))
    }

    pub(super) fn name(self) -> SettingName {
        SettingName::of(&self.tuned.variant.scenario, &self.tuning.axis.path.to_string())
    }

    pub(super) fn finding(self, naming: Naming) -> String {
        let (best, target) = (self.tuned.best, self.target());
        let what = change::in_prose(self.tuning.target.metric);
        let setting = naming.settings([(&self.name(), self.tuning.axis.label(best.first))]);
        let starts_it = naming == Naming::Words && self.tuned.reach != Reach::Unreachable;
        let setting = if starts_it { capitalized(&setting) } else { setting };
        let result = format!("{setting}: {what} {}", self.figure(best.estimate));
        match self.tuned.reach {
            Reach::Reached => format!("{result}, for a target of {target}"),
            Reach::InsideStep => format!("{result}, the nearest to a target of {target}"),
            Reach::Unreachable => format!("The target of {target} is unreachable. The nearest is {result}"),
        }
    }

    /// What a script or a person should know when the target was not met.
    pub(crate) fn shortfall(self) -> Option<String> {
        let Tuning { axis, target, .. } = self.tuning;
        let side = if self.tuned.best.estimate.value < target.value() { "below" } else { "above" };
        (self.tuned.reach == Reach::Unreachable).then(|| {
            let (metric, path) = (target.metric.name, &axis.path);
            format!("`{metric}` stays {side} {} for every `{path}` tried: {}", self.target(), self.advice())
        })
    }

    /// A wider range helps only if the result is still moving toward the target at an end of this one.
    fn advice(self) -> &'static str {
        let (axis, Plateau { first, last, .. }) = (self.tuning.axis, self.tuned.best);
        let is_at_an_end = first == 0 || last + 1 == axis.len();
        match axis.is_range() {
            true if is_at_an_end && last - first + 1 < LEVELED_OFF => "widen the range, or vary something else",
            true => "vary something else",
            false => "try other values, or vary something else",
        }
    }

    fn confirmation(self) -> String {
        let interval = interval(self.tuning.target.metric.kind, self.tuned.best.estimate);
        let interval = interval.map(|span| format!("; the 95% interval is {span}")).unwrap_or_default();
        format!("{}{interval}.", confirmation(&self.tuned.summary))
    }

    fn remarks(self) -> Vec<String> {
        let (Tuned { best, across, derived, other_crossings, .. }, axis) = (self.tuned, self.tuning.axis);
        let mut remarks = vec![self.confirmation()];
        if best.first != best.last {
            let seen = if self.tuned.summary.method() == Method::Exact { "gives" } else { "gave" };
            remarks.push(format!(
                "Every value from {} to {} {seen} the same result.",
                axis.label(best.first),
                axis.label(best.last)
            ));
        }
        if let Some(across) = *across {
            let (setting, result) = (self.setting(across), self.figure(across.estimate));
            remarks.push(match axis.is_range() {
                true => format!("The target lies inside a step: on its other side, {setting} gives {result}."),
                false => format!("The nearest on the other side of the target is {setting}, with {result}."),
            });
        }
        if !derived.is_empty() {
            remarks.push(format!("It also moves {}.", change::derived_in_words(derived)));
        }
        if !other_crossings.is_empty() {
            let bracket = |&[start, end]: &[u64; 2]| format!("between {} and {}", axis.label(start), axis.label(end));
            let mut places: Vec<_> = other_crossings.iter().take(MAX_CROSSINGS).map(bracket).collect();
            places.extend(
                other_crossings
                    .len()
                    .checked_sub(MAX_CROSSINGS + 1)
                    .map(|more| format!("in {}", counted(more as u64 + 1, "more place"))),
            );
            remarks.push(format!(
                "The result both rises and falls: it was also seen to cross the target {}.",
                places.join(", and ")
            ));
        }
        remarks
    }

    /// Those of the tuned scenario, and those on the values and the target.
    pub(crate) fn warnings(self) -> Warnings {
        let axis = self.tuning.axis;
        let left_out = self.tuned.invalid.iter().map(|(index, error)| {
            format!(
                "values that are not valid were left out, such as {}={}: {}",
                axis.path,
                axis.label(*index),
                error.message()
            )
        });
        let own = left_out.chain(caveat(self.tuning.base, self.tuning.target));
        self.tuned.variant.encounter.warnings.iter_graded().chain(own.map(Into::into)).collect()
    }

    pub(crate) fn text(self) -> String {
        let encounter = &self.tuned.variant.encounter;
        let (finding, remarks) = (self.finding(Naming::Paths), self.remarks().join("\n"));
        format!("{}\n{BOLD}{finding}{BOLD:#}\n{remarks}\n{DIM}Rules: {}{DIM:#}", encounter.name, encounter.rules)
    }

    pub(crate) fn row(self) -> SingleRow<'a> {
        let (Tuning { axis, target, base, .. }, tuned) = (self.tuning, self.tuned);
        let value = |index| to_toml(&axis.value(index).value);
        SingleRow {
            format: Format,
            scenario: &base.name,
            ruleset: base.ruleset,
            path: axis.path.to_string(),
            value: value(tuned.best.first),
            values: [(axis.path.to_string(), value(tuned.best.first))],
            plateau: [tuned.best.first, tuned.best.last].map(value),
            target: PointTarget { metric: target.metric.name, value: target.value() },
            status: tuned.reach,
            across_step: tuned.across.map(|across| AcrossStep { value: value(across.first), result: across.estimate }),
            other_crossings: tuned.other_crossings.iter().map(|bracket| bracket.map(value)).collect(),
            derived: DerivedRow::all(&tuned.derived),
            results: Results::of(&tuned.summary),
            warnings: self.warnings(),
        }
    }

    /// The answer, as a sweep's row.
    pub(crate) fn csv(self) -> Vec<u8> {
        let (Tuning { axis, base, .. }, Tuned { best, summary, .. }) = (self.tuning, self.tuned);
        let metrics = csv::all_metrics([summary]);
        let header = [vec![csv::text(&axis.path.to_string())], csv::summary_header(&metrics)];
        let row = [
            vec![csv::setting(&axis.value(best.first).value)],
            csv::summary_row(&base.name, base.ruleset, summary, &metrics),
        ];
        csv::to_bytes([header.concat(), row.concat()])
    }

    /// `scenario` is the text of the tuned scenario.
    pub(crate) fn page(self, scenario: &str) -> Page {
        let encounter = &self.tuned.variant.encounter;
        Page::new(&encounter.name, &self.finding(Naming::Words), &self.warnings())
            .paragraphs(self.remarks())
            .chart(|width| self.chart(width))
            .paragraph(&sources(encounter, &encounter.rosters))
            .listing("The tuned scenario", scenario)
            .sample_fight(encounter)
    }
}
