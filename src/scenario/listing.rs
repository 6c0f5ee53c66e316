//! A roster's entries as a scenario sees them: by its rules, and tried in a fight.

use std::path::Path;

use super::{Listed, Listing, Scenario};
use crate::engine::Side;
use crate::input::{InputError, Table};

impl Scenario {
    /// The entries for `side` of a roster file, or else of the built-in roster.
    /// A file that lists only the other side gives those.
    pub(crate) fn listing(&self, file: Option<&Path>, side: Side) -> Result<Listing, InputError> {
        self.rosters.listing(file, side, self.ruleset.edition(&self.rules))
    }
}

impl Listing {
    /// As [`entries`](Self::entries), with the error of one that reads well and yet cannot fight, as for want of health.
    pub(crate) fn tried_entries(&self) -> impl Iterator<Item = Listed> {
        let mut trial = Scenario::starter(self.rosters.ruleset).ok();
        self.entries().map(move |Listed { name, table }| {
            let tried = |table: Table| {
                let Some(trial) = &mut trial else { return Ok(table) };
                trial.replace_side(self.side, vec![table.clone()]);
                trial.prepare().map(|_| table)
            };
            Listed { name, table: table.and_then(tried) }
        })
    }
}
