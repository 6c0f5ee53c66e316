//! The three ways in which a fight can end.

use serde::{Deserialize, Serialize};

/// How a fight ended, from the heroes' side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    /// The heroes won.
    Win,
    /// The enemies won.
    Loss,
    /// Nobody won: the heroes escaped, or the rounds ran out.
    Draw,
}

impl Outcome {
    pub(crate) const ALL: [Self; 3] = [Self::Win, Self::Loss, Self::Draw];
}
