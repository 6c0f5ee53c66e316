//! The objects that `--json` prints. A [`Value`] displays as one line.

use serde_json::{Value, json};

use crate::engine::{Method, Replay, Summary};
use crate::scenario::Encounter;

/// The version of these objects.
pub(crate) const FORMAT: u32 = 1;

/// Each metric by name, with its `value`, `low` and `high`.
pub(crate) fn metrics(summary: &Summary) -> Value {
    summary.metrics().map(|(metric, estimate)| (metric.name, json!(estimate))).collect()
}

/// A line of output: `format`, the `names` of the row, then `method`, `fights`, `seed` and `metrics`.
/// More fields can be added by indexing.
pub(crate) fn row<'n>(names: impl IntoIterator<Item = (&'n str, Value)>, summary: &Summary) -> Value {
    let (fights, seed) = match summary.method() {
        Method::Exact => (None, None),
        Method::Simulated { fights, seed } => (Some(fights), Some(seed)),
    };
    let results = [
        ("method", json!(summary.method().to_string())),
        ("fights", json!(fights)),
        ("seed", json!(seed)),
        ("metrics", metrics(summary)),
    ];
    [("format", json!(FORMAT))].into_iter().chain(names).chain(results).collect()
}

/// What `run` and `odds` print for a scenario.
pub(crate) fn result(encounter: &Encounter, summary: &Summary) -> Value {
    let mut result = row([("scenario", json!(encounter.name)), ("ruleset", json!(encounter.ruleset))], summary);
    result["by_round"] = json!(summary.by_round());
    result["rules"] = json!(encounter.rules);
    result["warnings"] = json!(encounter.warnings);
    result
}

/// What `replay` prints for a fight.
pub(crate) fn fight(replay: &Replay, seed: u64) -> Value {
    let events = replay.lines.iter().map(|line| json!({"round": line.round, "kind": line.kind, "text": line.text}));
    json!({
        "format": FORMAT,
        "seed": seed,
        "fight": replay.fight,
        "outcome": replay.outcome,
        "rounds": replay.rounds,
        "events": events.collect::<Value>(),
    })
}
