//! Rosters in TOML: `[[hero]]` and `[[enemy]]` tables, or the bare keys of one combatant.

use std::ops::Range;
use std::sync::Arc;

use super::body::Body;
use super::index::NewEntry;
use super::scan::Scan;
use crate::engine::Side;
use crate::input::{
    InputError, Origin, SizeLimit, Source, Table, Value, check_toml_size, find_key, parse_toml_part, unknown_key,
};
use crate::rulesets::NAME;
use crate::scenario::keys::{FORMAT, ROSTERS, RULESET, TOP_KEYS, side_named};

/// The most text that is parsed at once. Its tree takes about a hundred times the room.
const MAX_PART: usize = SizeLimit::Scenario.bytes();

pub(super) fn scan(source: &Arc<Source>, scan: &mut Scan) -> Result<Body, InputError> {
    let whole = 0..source.text.len();
    if whole.len() <= MAX_PART && check_toml_size(&source.text, |_| Origin::Nowhere).is_ok() {
        let found = combatants(parse_toml_part(source, whole.clone())?, scan)?;
        found.iter().try_for_each(|(side, table)| list(*side, table, whole.clone(), scan))?;
        return Ok(Body::Parsed(found.into_iter().map(|(_, table)| table).collect()));
    }
    for part in parts(&source.text) {
        let crowded = || {
            InputError::at(
                &Origin::text(source, part.clone()),
                "the limit is 1 MiB for one entry, or for entries that mingle",
            )
            .help("start each entry with [[hero]] or [[enemy]], and put its own tables right after it")
        };
        let document = if part.len() > MAX_PART { Err(crowded()) } else { parse_toml_part(source, part.clone()) };
        match &combatants(document?, scan)?[..] {
            [] => {}
            [(side @ Some(_), table)] => list(*side, table, part, scan)?,
            _ => return Err(crowded()),
        }
    }
    Ok(Body::Toml)
}

/// The one combatant in a part of a large file.
pub(super) fn table(source: &Arc<Source>, part: Range<usize>) -> Result<Table, InputError> {
    let document = parse_toml_part(source, part)?;
    let sides = document.entries.iter().filter(|entry| side_named(&entry.key).is_some());
    Ok(sides.flat_map(|entry| entry.node.items()).find_map(|item| item.table()).cloned().unwrap_or_default())
}

fn list(side: Option<Side>, table: &Table, span: Range<usize>, scan: &mut Scan) -> Result<(), InputError> {
    let name = table.entries.iter().find(|entry| find_key(&[NAME], &entry.key).is_some());
    let name = name.map(|entry| entry.node.value.to_string()).unwrap_or_default();
    scan.index.push(NewEntry { name: &name, span, row: 0, side })
}

/// The combatants of a document, each with its side. Its settings go to `scan`.
fn combatants(mut document: Table, scan: &mut Scan) -> Result<Vec<(Option<Side>, Table)>, InputError> {
    let settings = document.entries.extract_if(.., |entry| find_key(&[FORMAT, RULESET, ROSTERS], &entry.key).is_some());
    scan.settings.entries.extend(settings);
    let has_sides = document.entries.iter().any(|entry| side_named(&entry.key).is_some());
    let is_stat = |key: &str| find_key(TOP_KEYS, key).is_none() && super::fields::is_known(scan.ruleset, key);
    if !has_sides && document.entries.iter().any(|entry| is_stat(&entry.key)) {
        return Ok(vec![(None, document)]);
    }
    let mut found = Vec::new();
    for entry in document.entries {
        find_key(TOP_KEYS, &entry.key).ok_or_else(|| unknown_key(TOP_KEYS, &entry.key, &entry.key_origin))?;
        let Some(side) = side_named(&entry.key) else { continue };
        let items = if let Value::List(items) = entry.node.value { items } else { vec![entry.node] };
        for item in items {
            let Value::Table(table) = item.value else { return Err(item.error(format!("`{side}` must be a table"))) };
            found.push((Some(side), table));
        }
    }
    Ok(found)
}

/// Cuts the text before each `[[hero]]` and `[[enemy]]`.
fn parts(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_header = |line: &str| {
        let inner = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        inner.is_some_and(|(inner, _)| side_named(inner.trim_matches(['[', ' ', '"', '\''])).is_some())
    };
    let lines =
        text.split_inclusive('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)));
    let cuts = lines.filter(move |(_, line)| is_header(line)).map(|(start, _)| start).chain([text.len()]);
    cuts.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
}
