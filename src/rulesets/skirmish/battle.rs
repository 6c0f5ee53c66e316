//! Who fights and by which rules: all that stays the same from one fight to the next.

use super::combatant::Combatant;
use super::house_rules::HouseRules;
use super::state::State;
use super::units::Tick;
use crate::dice::Weights;

pub(super) struct Battle {
    pub rules: HouseRules,
    /// The heroes, then the enemies.
    pub combatants: Vec<Combatant>,
    pub wounds: Weights,
    /// The length of a draw.
    pub last_tick: Tick,
    /// Where every fight stands before its first roll, if that is after tick 1. Only a log needs the way there.
    pub opening: Option<State>,
}
