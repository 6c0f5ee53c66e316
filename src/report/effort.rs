//! How results were reached, in words.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::play_in_words;
use crate::analysis::Evaluation;
use crate::engine::{Method, PlayUsed, SampleSize, Summary};
use crate::scenario::Encounter;
use crate::text::counted;

/// What is spent on one result. Its serde form is part of `sweep.json`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effort {
    Exact,
    Fights(u64),
    Precision(f64),
}

impl Effort {
    pub(crate) fn of(evaluation: Evaluation, size: SampleSize) -> Self {
        match (evaluation, size) {
            (Evaluation::Exact, _) => Self::Exact,
            (_, SampleSize::Fights(fights)) => Self::Fights(fights),
            (_, SampleSize::Precision(precision)) => Self::Precision(precision),
        }
    }

    /// Of many results: "1,000 fights each, seed 1". There is no `seed` if they did not share one.
    pub(crate) fn each(self, seed: Option<u64>) -> String {
        let seed = seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        match self {
            Self::Exact => self.to_string(),
            Self::Fights(_) => format!("{self} each{seed}"),
            Self::Precision(_) => format!("each to {self}{seed}"),
        }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exact => out.write_str("exact odds"),
            Self::Fights(fights) => out.write_str(&counted(fights, "fight")),
            Self::Precision(precision) => write!(out, "a precision of {precision}"),
        }
    }
}

/// Of one result: "exact odds", or "1,000,000 fights, seed 1, with best play".
pub(crate) fn method(summary: &Summary) -> String {
    with_play(without_play(summary), summary.play)
}

pub(super) fn without_play(summary: &Summary) -> String {
    match summary.method() {
        Method::Exact => Effort::Exact.to_string(),
        Method::Simulated { fights, seed } => format!("{}, seed {seed}", Effort::Fights(fights)),
    }
}

/// Of many results like that of `first`: "1,000 fights each, seed 1, with best play".
pub(crate) fn method_of_each(evaluation: Evaluation, first: &Encounter, play: PlayUsed) -> String {
    with_play(Effort::of(evaluation, first.sampling.size).each(Some(first.sampling.seed)), play)
}

pub(super) fn with_play(method: String, play: PlayUsed) -> String {
    play_in_words(play).into_iter().fold(method, |method, play| format!("{method}, {play}"))
}
