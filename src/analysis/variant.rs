//! A scenario with one setting changed, and the stats that followed the change.

use crate::input::{InputError, Node};
use crate::rulesets::Stat;
use crate::scenario::{Encounter, Scenario, SettingPath};

#[derive(Debug)]
pub(crate) struct Variant {
    pub scenario: Scenario,
    pub encounter: Encounter,
}

/// A stat that is derived from the one that was changed, as life points may be from strength.
#[derive(Clone, Debug)]
pub(crate) struct Derived {
    pub path: SettingPath,
    pub from: i64,
    pub to: i64,
}

impl Variant {
    pub(super) fn new(scenario: &Scenario, path: &SettingPath, value: &Node) -> Result<Self, InputError> {
        let mut scenario = scenario.clone();
        scenario.assign(path, value)?;
        Ok(Self { encounter: scenario.prepare()?, scenario })
    }

    /// The stats besides `changed` that are not as they were in `base`.
    pub(super) fn derived(&self, base: &Encounter, changed: &SettingPath) -> Vec<Derived> {
        let stats = &self.encounter.stats;
        let moved = base.stats.iter().enumerate().filter_map(|(position, old)| {
            let is_it = |new: &&Stat| new.setting == old.setting;
            let new = stats.get(position).filter(is_it).or_else(|| stats.iter().find(is_it))?;
            (new.value != old.value).then_some((&old.setting, old.value, new.value))
        });
        let named = moved.filter_map(|(setting, from, to)| {
            let path = self.scenario.path_to(setting.side, setting.table, &setting.path).ok()?;
            (!path.overlaps(changed)).then_some(Derived { path, from, to })
        });
        named.collect()
    }
}
