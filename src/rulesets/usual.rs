//! Figures that a key can take, and that are more likely a slip than a design: a to-hit of 75.

use indexmap::IndexSet;

use super::{NAME, Parts, UsualRange};
use crate::engine::Side;
use crate::input::{Node, Value};
use crate::text::{capitalized, grouped};

/// A warning for each figure that lies outside its range.
pub(crate) fn unusual_figures(parts: Parts, ranges: &[UsualRange]) -> IndexSet<String> {
    let mut warnings = IndexSet::new();
    for (side, table) in Side::BOTH.into_iter().flat_map(|side| parts.side(side).iter().map(move |table| (side, table)))
    {
        for (path, usual) in ranges {
            let (first, rest) = path.split_once('.').unwrap_or((path, ""));
            let Some(node) = table.find(first) else { continue };
            visit(node, first, rest, &mut |key, figure| {
                if figure < f64::from(*usual.start()) || figure > f64::from(*usual.end()) {
                    let name = table.text(NAME).map_or_else(|| capitalized(&side.to_string()), str::to_owned);
                    let key = if rest == "*" { format!("{first}.{key}") } else { key.to_owned() };
                    let [low, high] = [*usual.start(), *usual.end()].map(grouped);
                    warnings.insert(format!("{name} has `{key}` = {figure}, outside the usual {low} to {high}"));
                }
            });
        }
    }
    warnings
}

/// Gives `found` each number at `path` below `node`, with its own key.
fn visit(node: &Node, key: &str, path: &str, found: &mut dyn FnMut(&str, f64)) {
    let (next, rest) = path.split_once('.').unwrap_or((path, ""));
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| visit(item, key, path, found)),
        Value::Table(table) => (table.entries.iter())
            .filter(|entry| next == "*" || entry.key == next)
            .for_each(|entry| visit(&entry.node, &entry.key, rest, found)),
        _ => node.decimal().filter(|_| path.is_empty()).into_iter().for_each(|figure| found(key, figure)),
    }
}
