//! The encounters that a party fights in turn. A single fight is a day of one.

use std::ops::Range;

use super::initiative::Initiative;
use super::terms::Rest;

/// Each has metrics of its own, so they are bounded.
pub(super) const MAX_ENCOUNTERS: usize = 20;

#[derive(Clone, Debug)]
pub(super) struct Day {
    pub encounters: Vec<Encounter>,
    /// Whether heroes with judgment keep something back for the encounters to come.
    pub is_paced: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Encounter {
    /// The places of its enemies in the cast.
    pub enemies: Vec<usize>,
    /// The heroes, and then those.
    pub present: Vec<usize>,
    /// How each of them rolls for it.
    pub initiative: Vec<Initiative>,
    pub is_followed_by_a_rest: bool,
}

impl Day {
    pub(super) fn is_one_fight(&self) -> bool {
        self.encounters.len() == 1
    }

    /// The encounters that a pool must last for, if it `recovers` so, of which `now` is one.
    pub(super) fn between_rests(&self, now: usize, recovers: Rest) -> Range<usize> {
        let refills = |encounter: &Encounter| recovers == Rest::Short && encounter.is_followed_by_a_rest;
        let first = self.encounters[..now].iter().rposition(refills).map_or(0, |rest| rest + 1);
        let end = self.encounters[now..].iter().position(refills).map_or(self.encounters.len(), |rest| now + rest + 1);
        first..end
    }
}
