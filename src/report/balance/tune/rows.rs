//! The answers of `tune` as JSON.

use serde::Serialize;

use crate::analysis::{Attainment, Conflict, JointlyTuned, Reach};
use crate::engine::Estimate;
use crate::input::to_toml;
use crate::report::change::DerivedRow;
use crate::report::json::{Format, Results, by_name};
use crate::text::Warnings;

/// For one setting and one value to aim at.
#[derive(Serialize)]
pub(crate) struct SingleRow<'a> {
    pub(super) format: Format,
    pub(super) scenario: &'a str,
    pub(super) ruleset: &'a str,
    pub(super) path: String,
    pub(super) value: toml::Value,
    #[serde(serialize_with = "by_name")]
    pub(super) values: [(String, toml::Value); 1],
    pub(super) plateau: [toml::Value; 2],
    pub(super) target: PointTarget,
    pub(super) status: Reach,
    pub(super) across_step: Option<AcrossStep>,
    pub(super) other_crossings: Vec<[toml::Value; 2]>,
    pub(super) derived: Vec<DerivedRow>,
    #[serde(flatten)]
    pub(super) results: Results,
    #[serde(flatten)]
    pub(super) warnings: Warnings,
}

#[derive(Serialize)]
pub(super) struct PointTarget {
    pub metric: &'static str,
    pub value: f64,
}

#[derive(Serialize)]
pub(super) struct AcrossStep {
    pub value: toml::Value,
    pub result: Estimate,
}

/// For several settings or targets, or for one enemy of a roster.
#[derive(Serialize)]
pub(crate) struct JointRow<'a> {
    format: Format,
    #[serde(skip_serializing_if = "Option::is_none")]
    enemy: Option<&'a str>,
    scenario: &'a str,
    ruleset: &'a str,
    #[serde(flatten)]
    only_setting: Option<OnlySetting>,
    #[serde(serialize_with = "by_name")]
    values: Vec<(String, toml::Value)>,
    #[serde(serialize_with = "by_name")]
    values_before: Vec<(String, Option<toml::Value>)>,
    targets: Vec<TargetRow>,
    status: Reach,
    conflict: Vec<&'static str>,
    derived: Vec<DerivedRow>,
    evaluations: u64,
    #[serde(flatten)]
    results: Results,
    #[serde(flatten)]
    warnings: Warnings,
}

#[derive(Serialize)]
struct OnlySetting {
    path: String,
    value: toml::Value,
}

#[derive(Serialize)]
struct TargetRow {
    metric: &'static str,
    lowest: f64,
    highest: f64,
    before: Option<f64>,
    result: f64,
    met: bool,
}

/// One enemy of a roster.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum RosterRow<'a> {
    Tuned(Box<JointRow<'a>>),
    LeftAlone { format: Format, enemy: &'a str, status: LeftAlone, error: Option<String> },
}

/// Why an enemy was not tuned.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LeftAlone {
    NoTarget,
    Failed,
}

impl<'a> JointRow<'a> {
    pub(super) fn of(tuned: &'a JointlyTuned, enemy: Option<&'a str>, warnings: Warnings) -> Self {
        let by_path = || tuned.adjustments.iter().map(|adjustment| (adjustment.axis.path.to_string(), adjustment));
        let values: Vec<_> = by_path().map(|(path, adjustment)| (path, to_toml(&adjustment.to()))).collect();
        let target = |&Attainment { target, before, result, is_met }: &Attainment| TargetRow {
            metric: target.metric.name,
            lowest: target.lowest,
            highest: target.highest,
            before: before.map(|before| before.value),
            result: result.value,
            met: is_met,
        };
        let conflict =
            tuned.conflict.iter().flat_map(|(Conflict::OutOfReach(targets) | Conflict::Between(targets))| targets);
        Self {
            format: Format,
            enemy,
            scenario: &tuned.variant.encounter.name,
            ruleset: tuned.variant.encounter.ruleset,
            only_setting: match &values[..] {
                [(path, value)] => Some(OnlySetting { path: path.clone(), value: value.clone() }),
                _ => None,
            },
            values,
            values_before: by_path().map(|(path, adjustment)| (path, adjustment.from.as_ref().map(to_toml))).collect(),
            targets: tuned.attainments.iter().map(target).collect(),
            status: tuned.reach,
            conflict: conflict.map(|target| target.metric.name).collect(),
            derived: DerivedRow::all(&tuned.derived),
            evaluations: tuned.evaluations,
            results: Results::of(&tuned.summary),
            warnings,
        }
    }
}
