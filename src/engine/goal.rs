//! Which sides play their best, and what they play for.

use super::Side;

/// Which sides make the best choices, in place of following their tactics.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Play {
    /// Everyone follows their tactics.
    #[default]
    Usual,
    /// The heroes get the highest chance to win, against the enemies' tactics.
    Best,
    /// The heroes get the highest chance to win, and the enemies hold it lowest.
    Both,
}

impl Play {
    pub(crate) fn is_best_for(self, side: Side) -> bool {
        matches!((self, side), (Self::Both, _) | (Self::Best, Side::Hero))
    }
}

/// What choices are made for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Goal {
    pub play: Play,
    /// The part of a win that a draw is worth, if the rules declare it: from 0 to 1.
    pub draw_worth: f64,
}

impl Goal {
    /// Whether any choice is made with a draw being worth something.
    pub(crate) fn counts_draws(self) -> bool {
        self.play != Play::Usual && self.draw_worth > 0.0
    }
}

/// How the choices behind a result were made.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlayUsed {
    pub goal: Goal,
    /// Whether they are the best that a bounded search found, so that best play does at least as well.
    pub is_lower_bound: bool,
}
