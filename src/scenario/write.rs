//! Writes a scenario as it was played, so that running the file gives the same numbers.

use super::Scenario;
use super::keys::*;
use super::ruleset::holding;
use crate::engine::{SampleSize, Sampling, Side};
use crate::input::{InputError, Node, Table, Value, to_toml};

impl Scenario {
    /// One side's tables, with the defaults that the ruleset wants stated.
    pub(crate) fn side_as_played(&self, side: Side) -> Result<Vec<Table>, InputError> {
        let mut tables = self.resolved(side)?;
        tables.iter_mut().for_each(|table| self.ruleset.record_defaults(table));
        Ok(tables)
    }

    /// TOML that needs no other file: rosters, a rules file, overrides and `sampling` are filled in.
    pub(crate) fn as_played(&self, sampling: Sampling) -> Result<String, InputError> {
        let mut run = Table::default();
        match sampling.size {
            SampleSize::Fights(fights) => run.set(FIGHTS.name, Value::Whole(fights as i64)),
            SampleSize::Precision(precision) => run.set(PRECISION.name, Value::Decimal(precision)),
        }
        // TOML's whole numbers stop at 2^63.
        let seed = i64::try_from(sampling.seed).map_or_else(|_| Value::Text(sampling.seed.to_string()), Value::Whole);
        run.set(SEED.name, seed);
        run.set(ROUND_CAP.name, Value::Whole(self.max_rounds().into()));
        for key in [PLAY, DRAW_WORTH] {
            if let Some(node) = self.run.get(key) {
                run.set(key.name, node.value.clone());
            }
        }

        let mut document = Table::default();
        document.set(FORMAT.name, Value::Whole(FORMAT_VERSION));
        document.set(RULESET.name, Value::Text(self.ruleset().to_owned()));
        document.set(TITLE.name, Value::Text(self.name().to_owned()));
        for (key, side) in [(HERO, Side::Hero), (ENEMY, Side::Enemy)] {
            let mut tables: Vec<_> = self.side_as_played(side)?.into_iter().map(Node::from).collect();
            let node = if tables.len() == 1 { tables.remove(0) } else { Value::List(tables).into() };
            document.set(key.name, node);
        }
        for (key, table) in [(RULES, self.rules.clone()), (RUN, run), (EXPECT, self.expect.clone())] {
            if !table.entries.is_empty() {
                document.set(key.name, table);
            }
        }
        if let Some(source) = self.ruleset.rules_file() {
            document.set(RULES_FILE.name, holding(source));
        }
        toml::to_string(&to_toml(&Value::Table(document)))
            .map_err(|error| InputError::new(format!("cannot write the scenario as TOML: {error}")))
    }
}
