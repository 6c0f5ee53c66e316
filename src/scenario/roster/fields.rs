//! From the named fields of a row, a JSON object or a flag to a combatant's table.

use indexmap::IndexSet;

use crate::engine::Side;
use crate::input::{
    Entry, InputError, Key, Kind, Node, Table, Value, find_key, fold, is_blank, nearest, parse_number, unknown_key,
};
use crate::rulesets::{COUNT, NAME, Ruleset};
use crate::scenario::route::{Segment, route};
use crate::text::{abridged, printable};

/// The most columns in a sheet, or different fields in a JSON file.
pub(super) const MAX_FIELDS: usize = 20_000;

/// The remarks on a header that change nothing.
const HARMLESS: [&str; 7] = ["ft", "feet", "avg", "average", "points", "pts", "total"];

/// Where a header leads. It may have a remark that changes nothing, as in "Strength (STR)" or "Reach (ft)".
fn header_route(keys: &'static [Key], header: &str) -> Option<(Vec<Segment>, Kind)> {
    const LONGEST: usize = 100;
    let header = Some(header.trim().trim_matches([':', '*', '?', '#'])).filter(|header| header.len() <= LONGEST)?;
    let Some((main, remark)) = header.strip_suffix(')').and_then(|rest| rest.split_once('(')) else {
        return route(keys, header);
    };
    let is_harmless = |steps: &[Segment]| {
        HARMLESS.contains(&fold(remark).as_str()) || route(keys, remark).is_some_and(|(same, _)| same == steps)
    };
    route(keys, &format!("{main}{remark}")).or_else(|| route(keys, main).filter(|(steps, _)| is_harmless(steps)))
}

/// Whether a header means something on either side.
pub(super) fn is_known(ruleset: &dyn Ruleset, header: &str) -> bool {
    !ruleset.ignores_column(header)
        && Side::BOTH.iter().any(|&side| header_route(ruleset.combatant_keys(side), header).is_some())
}

/// Which of the headers holds the name. "Name" itself comes before "Monster" and the like.
pub(super) fn name_field<'h>(mut headers: impl Iterator<Item = &'h str> + Clone) -> Option<usize> {
    let exact = headers.clone().position(|header| header.trim().eq_ignore_ascii_case(NAME.name));
    exact.or_else(|| headers.position(|header| header_route(&[NAME], header).is_some()))
}

/// Takes out of `record` the fields that mean nothing to the ruleset, and gives their names.
fn sift(ruleset: &dyn Ruleset, record: &mut Table) -> Result<Vec<String>, InputError> {
    ruleset.adapt(record)?;
    let name = name_field(record.entries.iter().map(|entry| entry.key.as_str()));
    let is_used = |position, key: &str| match header_route(&[NAME], key) {
        Some(_) => Some(position) == name,
        None => is_known(ruleset, key),
    };
    let mut positions = 0..;
    let unused = record.entries.extract_if(.., |entry| !is_used(positions.next().unwrap_or(0), &entry.key));
    Ok(unused.map(|entry| entry.key).collect())
}

/// A row or an object as a table of the ruleset's keys, not yet normalized.
pub(super) fn combatant(ruleset: &dyn Ruleset, side: Side, mut record: Table) -> Result<Table, InputError> {
    sift(ruleset, &mut record)?;
    record.entries.retain(|entry| !entry.node.text().is_some_and(is_blank));
    let keys = ruleset.combatant_keys(side);
    let others: Vec<_> = record.entries.extract_if(.., |entry| header_route(keys, &entry.key).is_none()).collect();
    let mut table = assemble(keys, record)?;
    table.entries.extend(others);
    Ok(table)
}

/// Puts each field where its name leads, as a value of the kind that belongs there.
pub(in crate::scenario) fn assemble(keys: &'static [Key], fields: Table) -> Result<Table, InputError> {
    let mut routed: Vec<(Vec<Segment>, &Entry, Node)> = Vec::new();
    for field in &fields.entries {
        let (steps, kind) =
            header_route(keys, &field.key).ok_or_else(|| unknown_key(keys, &field.key, &field.key_origin))?;
        let name = steps.iter().rev().find_map(Segment::name).unwrap_or_default();
        let node = kind.loosen(name, &field.node)?;
        match routed.iter().find(|(earlier, ..)| *earlier == steps) {
            None => routed.push((steps, field, node)),
            Some((.., same)) if *same == node => {}
            Some((_, first, _)) => {
                let [ours, theirs] = [first, field].map(|field| abridged(&field.node.value.to_string()));
                let message = match first.key == field.key {
                    true => format!("`{}` is given twice, as `{ours}` and `{theirs}`", field.key),
                    false => {
                        format!("`{}` and `{}` both set `{name}`, to `{ours}` and `{theirs}`", first.key, field.key)
                    }
                };
                return Err(field.node.error(message).help("keep one of them"));
            }
        }
    }
    // A whole value goes in before its parts, which would otherwise be lost.
    routed.sort_by_key(|(steps, ..)| steps.len());
    let mut table = Table::at(fields.origin.clone());
    for (steps, field, node) in &routed {
        table
            .put(steps, node)
            .ok_or_else(|| node.error(format!("`{}` is a part of something that has no parts", field.key)))?;
    }
    // `attack.2` without `attack.1` leaves a gap.
    for entry in &mut table.entries {
        if let Value::List(items) = &mut entry.node.value {
            items.retain(|item| item.table().is_none_or(|item| !item.entries.is_empty()));
        }
    }
    Ok(table)
}

/// Normalizes a combatant for `side`. A key of the other side alone is an error, unless it says nothing.
pub(in crate::scenario) fn fit(ruleset: &dyn Ruleset, side: Side, mut table: Table) -> Result<Table, InputError> {
    let (ours, theirs) = (ruleset.combatant_keys(side), ruleset.combatant_keys(side.opponent()));
    let is_foreign = |entry: &mut Entry| find_key(ours, &entry.key).is_none() && find_key(theirs, &entry.key).is_some();
    for Entry { key, node, .. } in table.entries.extract_if(.., is_foreign) {
        let idle = if find_key(&[COUNT], &key).is_some() { 1.0 } else { 0.0 };
        let value = node.value.to_string();
        if parse_number(&value) != Some(idle) && !["false", "no", "n", "none"].contains(&fold(&value).as_str()) {
            let message = format!("the {side} cannot have `{key}`, which is `{}` here", abridged(&value));
            return Err(node.error(message).help(format!(
                "in `{}`, only the {} has it",
                ruleset.name(),
                side.opponent()
            )));
        }
    }
    table.normalize(ours)
}

/// The fields of a file that mean nothing to the ruleset.
#[derive(Default)]
pub(super) struct Ignored {
    fields: IndexSet<String>,
    /// Whether some record has had a field besides its name that is read, or was too broken to tell.
    has_figures: bool,
    /// Whether some record has had a list or a table, in which combatants may lie unseen.
    has_parts: bool,
}

impl Ignored {
    /// Learns from one record which of its fields are ignored. False if the record is too broken to tell.
    pub(super) fn learn(&mut self, ruleset: &dyn Ruleset, record: Result<Table, InputError>) -> bool {
        let is_part = |field: &Entry| matches!(field.node.value, Value::List(_) | Value::Table(_));
        self.has_parts |= record.as_ref().is_ok_and(|record| record.entries.iter().any(is_part));
        let sifted = record.and_then(|mut record| Ok((sift(ruleset, &mut record)?, record)));
        let is_figure = |field: &Entry| find_key(&[NAME, COUNT], &field.key).is_none();
        self.has_figures |= sifted.as_ref().map_or(true, |(_, record)| record.entries.iter().any(is_figure));
        sifted.map(|(unused, _)| unused.iter().for_each(|field| self.add(field))).is_ok()
    }

    /// Whether nothing but names is read of a file that has more within its entries.
    pub(super) fn is_everything(&self) -> bool {
        self.has_parts && !self.has_figures
    }

    pub(super) fn add(&mut self, field: &str) {
        self.fields.insert(printable(&abridged(field)));
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    pub(super) fn without(&self, fields: &[&str]) -> Self {
        let others = self.fields.iter().filter(|own| fields.iter().all(|field| fold(field) != fold(own)));
        Self { fields: others.cloned().collect(), ..*self }
    }

    pub(super) fn note(&self, noun: &str, ruleset: &dyn Ruleset) -> Option<String> {
        const SHOWN: usize = 50;
        const TYPO: f64 = 0.97;
        let keys = Side::BOTH.iter().flat_map(|&side| ruleset.combatant_keys(side));
        let known: Vec<_> = keys.map(|key| key.name).collect();
        // "Hull Points" is only suggested, not read: "Skill Points" need not be the skill.
        let meant = |field: &str| {
            let folded = fold(field);
            let bare = HARMLESS.iter().find_map(|remark| folded.strip_suffix(remark)).unwrap_or(&folded);
            nearest(bare, &known).filter(|&(likeness, key)| likeness >= TYPO && folded != fold(key))
        };
        let shown = |field: &String| match meant(field) {
            Some((_, key)) => format!("`{field}` (did you mean `{key}`?)"),
            None => format!("`{field}`"),
        };
        let list = self.fields.iter().take(SHOWN).map(shown).collect::<Vec<_>>().join(", ");
        match self.fields.len() {
            0 => None,
            1 => Some(format!("ignored the {noun} {list}")),
            2..=SHOWN => Some(format!("ignored the {noun}s {list}")),
            all => Some(format!("ignored the {noun}s {list} and {} more", all - SHOWN)),
        }
    }
}
