//! Those who take turns on one side of a matrix: a roster's entries, or the scenario's own side as one.

use std::sync::OnceLock;

use super::Condition;
use crate::engine::Side;
use crate::input::{InputError, Table};
use crate::scenario::{Listing, Scenario};

/// The tables of this many are kept once read. The others are read for each fight, as tables take a hundred times their text.
const KEPT: usize = 1000;

type Tables = Result<Vec<Table>, InputError>;
type Adjust = dyn Fn(&mut Scenario) -> Result<(), InputError> + Send + Sync;

pub(crate) struct Entrants {
    pub names: Vec<String>,
    pub(super) conditions: Vec<Condition>,
    /// The roster's entries that did not meet them.
    pub(super) left_out: Vec<String>,
    side: Side,
    base: Scenario,
    listing: Option<Listing>,
    adjust: Box<Adjust>,
    kept: Vec<OnceLock<Tables>>,
}

impl Entrants {
    /// One side of `scenario`, which fights together.
    pub(crate) fn of_side(scenario: &Scenario, side: Side) -> Result<Self, InputError> {
        let (names, kept) = (vec![scenario.side_title(side)], vec![OnceLock::from(Ok(scenario.resolved(side)?))]);
        let (base, adjust) = (scenario.clone(), Box::new(|_: &mut Scenario| Ok(())));
        Ok(Self { names, conditions: Vec::new(), left_out: Vec::new(), side, base, listing: None, adjust, kept })
    }

    /// The entries of `listing` that meet all the `conditions`. `adjust` changes each, once it stands in `scenario`.
    pub(crate) fn of_roster(
        scenario: &Scenario,
        side: Side,
        mut listing: Listing,
        conditions: &[Condition],
        adjust: impl Fn(&mut Scenario) -> Result<(), InputError> + Send + Sync + 'static,
    ) -> Result<Self, InputError> {
        let left_out = Condition::narrow(conditions, &mut listing)?;
        let names: Vec<_> = listing.names().collect();
        let (base, kept) = (scenario.clone(), vec![OnceLock::new(); names.len().min(KEPT)]);
        Ok(Self {
            names,
            conditions: conditions.to_vec(),
            left_out,
            side,
            base,
            listing: Some(listing),
            adjust: Box::new(adjust),
            kept,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn listing(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    /// The scenario with `table` alone on this side, adjusted.
    pub(in crate::analysis) fn scenario_with(&self, table: Table) -> Result<Scenario, InputError> {
        let mut scenario = self.base.clone();
        scenario.replace_side(self.side, vec![table]);
        (self.adjust)(&mut scenario).map(|()| scenario)
    }

    /// An entry as a `from` would give it.
    pub(in crate::analysis) fn inherited(&self, mut entry: Table) -> Table {
        self.base.ruleset.inherit(self.side, &mut entry);
        entry
    }

    pub(super) fn tables(&self, entrant: usize) -> Tables {
        let read = || match &self.listing {
            Some(listing) => self.scenario_with(self.inherited(listing.table(entrant)?))?.resolved(self.side),
            None => self.base.resolved(self.side),
        };
        self.kept.get(entrant).map_or_else(read, |kept| kept.get_or_init(read).clone())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::input::Files;

    #[test]
    fn a_long_roster_is_not_kept_in_memory() {
        let rows: String = (1..=1200).map(|life| format!("No. {life},{life}\n")).collect();
        let files = Files::in_memory().with("all.csv", format!("name,max_lp\n{rows}"));
        let scenario = Scenario::open_in(&files, "troll").unwrap();
        let listing = scenario.listing(Some(Path::new("all.csv")), Side::Enemy).unwrap();
        let entrants = Entrants::of_roster(&scenario, Side::Enemy, listing, &[], |_| Ok(())).unwrap();
        let life = |entrant| entrants.tables(entrant).unwrap()[0].find("max_lp").unwrap().whole::<usize>();
        assert!((0..1200).all(|entrant| life(entrant) == Some(entrant + 1)) && entrants.kept.len() == KEPT);
    }
}
