//! The numbers and switches that a scenario may change.

use super::units::{Distance, Tick};

#[derive(Clone, Copy, Debug)]
pub(super) struct HouseRules {
    /// Between the two sides at the start.
    pub distance: Distance,
    pub defense: bool,
    pub defense_die: u32,
    pub defense_cooldown: Tick,
    /// What a level of skill adds to attack and to defense.
    pub skill_bonus: i64,
    pub first_blow_penalty: i64,
    pub hesitation: bool,
    pub morale: bool,
}

impl HouseRules {
    pub(super) const STANDARD: Self = Self {
        distance: Distance::feet(40),
        defense: true,
        defense_die: 50,
        defense_cooldown: 60,
        skill_bonus: 5,
        first_blow_penalty: 15,
        hesitation: true,
        morale: true,
    };
}
