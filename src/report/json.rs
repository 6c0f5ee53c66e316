//! The serializable form of each result, which `--json` prints and the hosts receive, and the parts that they share.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::run::stages::{self, StageRow};
use crate::engine::{Estimate, LogLine, Matchup, Method, Outcome, Play, PlayUsed, Rating, Replay, RoundRow, Summary};
use crate::scenario::Encounter;
use crate::text::Warnings;

/// The version of these objects.
pub(crate) const FORMAT: u32 = 1;

/// The `format` field, which comes first in every result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format;

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(FORMAT)
    }
}

/// A summary's figures and how they were reached, to be flattened into a result.
#[derive(Debug, Serialize)]
pub(crate) struct Results {
    method: String,
    fights: Option<u64>,
    seed: Option<u64>,
    #[serde(flatten)]
    play: Choices,
    #[serde(serialize_with = "by_name")]
    metrics: Vec<(&'static str, Estimate)>,
    /// The means that rest on a handful of fights.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    thin_means: Vec<&'static str>,
}

impl Results {
    pub(crate) fn of(summary: &Summary) -> Self {
        let (fights, seed) = match summary.method() {
            Method::Exact => (None, None),
            Method::Simulated { fights, seed } => (Some(fights), Some(seed)),
        };
        let metrics = summary.metrics().map(|(metric, estimate)| (metric.name, estimate)).collect();
        let thin = summary.metrics().filter(|&(metric, estimate)| summary.rests_on_a_handful(metric, estimate));
        let thin_means = thin.map(|(metric, _)| metric.name).collect();
        Self {
            method: summary.method().to_string(),
            fights,
            seed,
            play: Choices::of(summary.play),
            metrics,
            thin_means,
        }
    }
}

/// How the choices were made, to be flattened into a result.
#[derive(Debug, Serialize)]
pub(crate) struct Choices {
    play: Play,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw_worth: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    at_least: bool,
}

impl Choices {
    pub(crate) fn of(PlayUsed { goal, is_lower_bound }: PlayUsed) -> Self {
        Self { play: goal.play, draw_worth: goal.counts_draws().then_some(goal.draw_worth), at_least: is_lower_bound }
    }
}

/// For `serialize_with`: pairs as an object, in their order.
pub(crate) fn by_name<S: Serializer>(pairs: &[(impl Serialize, impl Serialize)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

/// The result of `run` and `odds` for one scenario.
#[derive(Debug, Serialize)]
pub(crate) struct RunRow<'r> {
    format: Format,
    scenario: &'r str,
    ruleset: &'r str,
    #[serde(flatten)]
    results: Results,
    by_round: &'r [RoundRow],
    rules: &'r str,
    #[serde(flatten)]
    warnings: &'r Warnings,
    combatants: Vec<Combatant<'r>>,
    #[serde(flatten)]
    rating: Option<&'r Rating>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    encounters: Vec<StageRow<'r>>,
}

/// A row of `combatants.csv`.
#[derive(Debug, Serialize)]
struct Combatant<'r> {
    name: &'r str,
    side: String,
    #[serde(flatten, serialize_with = "by_name")]
    figures: Vec<(&'static str, f64)>,
}

impl<'r> RunRow<'r> {
    pub(crate) fn of(encounter: &'r Encounter, summary: &'r Summary) -> Self {
        let combatants = summary.members().map(|(member, figures)| Combatant {
            name: &member.name,
            side: member.side.to_string(),
            figures: summary
                .layout
                .columns()
                .zip(figures)
                .map(|(column, found)| (column.name, found.value()))
                .collect(),
        });
        Self {
            format: Format,
            scenario: &encounter.name,
            ruleset: encounter.ruleset,
            results: Results::of(summary),
            by_round: summary.by_round(),
            rules: &encounter.rules,
            warnings: &encounter.warnings,
            combatants: combatants.collect(),
            rating: summary.layout.rating.as_ref(),
            encounters: stages::rows(summary),
        }
    }
}

/// The result of `replay` for one fight.
#[derive(Debug, Serialize)]
pub(crate) struct FightRow<'m> {
    format: Format,
    seed: u64,
    fight: u64,
    #[serde(flatten)]
    play: Choices,
    outcome: Outcome,
    rounds: u32,
    events: Events<'m>,
}

/// The fight is played again as they are written, so that its log is never held whole.
#[derive(Debug)]
struct Events<'m> {
    matchup: &'m Matchup,
    seed: u64,
    fight: u64,
}

#[derive(Debug, Serialize)]
struct Event {
    round: u32,
    kind: &'static str,
    text: String,
}

impl<'m> FightRow<'m> {
    /// Of the fight that ended as `replay` did.
    pub(crate) fn of(matchup: &'m Matchup, replay: &Replay, seed: u64) -> Self {
        let (&Replay { fight, outcome, rounds, .. }, play) = (replay, Choices::of(matchup.play_used()));
        Self { format: Format, seed, fight, play, outcome, rounds, events: Events { matchup, seed, fight } }
    }
}

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut events = serializer.serialize_seq(None)?;
        self.matchup.each_line(self.seed, self.fight, |LogLine { round, kind, text, .. }| {
            events.serialize_element(&Event { round, kind, text })
        })?;
        events.end()
    }
}
