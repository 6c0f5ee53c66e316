//! The heroes and their enemies.

use serde::{Deserialize, Serialize};

/// One of the two sides of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Side {
    /// The side whose chances are reported.
    Hero,
    /// Its opponents.
    Enemy,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Hero, Self::Enemy];

    /// The side that this one fights.
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Hero => Self::Enemy,
            Self::Enemy => Self::Hero,
        }
    }
}
