//! Finds the numbers that a ranking leaves out, so that its report can name them.

use super::Weight;
use crate::engine::Side;
use crate::input::{InputError, Node, Table, Value};
use crate::scenario::{Scenario, SettingPath};

/// The numbers in the combatants' tables that none of `weights` moves.
pub(super) fn unweighed(scenario: &Scenario, weights: &[Weight]) -> Result<Vec<SettingPath>, InputError> {
    let mut paths = Vec::new();
    for side in Side::BOTH {
        for (index, table) in scenario.resolved(side)?.iter().enumerate() {
            let numbers = numbers_in(table).into_iter();
            paths.extend(numbers.filter_map(|within| scenario.path_to(side, index, &within).ok()));
        }
    }
    paths.retain(|path| weights.iter().all(|weight| !weight.path.overlaps(path)));
    Ok(paths)
}

/// By their paths within `table`.
fn numbers_in(table: &Table) -> Vec<String> {
    table.entries.iter().flat_map(|entry| numbers_at(&entry.key, &entry.node)).collect()
}

fn numbers_at(path: &str, node: &Node) -> Vec<String> {
    match &node.value {
        Value::Whole(_) | Value::Decimal(_) => vec![path.to_owned()],
        Value::Table(table) => numbers_in(table).iter().map(|within| format!("{path}.{within}")).collect(),
        Value::List(items) => {
            (1..).zip(items).flat_map(|(number, item)| numbers_at(&format!("{path}.{number}"), item)).collect()
        }
        Value::Flag(_) | Value::Text(_) => Vec::new(),
    }
}
