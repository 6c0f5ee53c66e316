//! `--hero` and `--enemy`: a roster name, a file, or `key=value,...`.

use std::path::Path;

use super::Scenario;
use super::roster::{assemble, fit, looks_like_file};
use crate::engine::Side;
use crate::input::{Entry, InputError, Node, Origin, Table, find_key, parse_flag_value, parse_number, top_level};
use crate::rulesets::{COUNT, FROM, MAX_SIDE, NAME, crowded};
use crate::text::{abridged, capitalized};

impl Scenario {
    /// What was left out of the files that its combatants came from. These lead its warnings.
    pub(crate) fn notes(&self) -> &[String] {
        self.rosters.notes()
    }

    pub(crate) fn note(&mut self, note: String) {
        self.rosters.note(&[note]);
    }

    /// Puts the combatants of `specs` in place of one side. With no specs, the side stays.
    pub(crate) fn cast(&mut self, side: Side, specs: &[String]) -> Result<(), InputError> {
        if specs.is_empty() {
            return Ok(());
        }
        self.replace_side(side, Vec::new());
        for spec in specs {
            let origin = Origin::named(format!("--{side} {spec}"));
            self.enlist(side, spec.trim(), &origin).map_err(|error| error.or_at(&origin))?;
        }
        // The title that a file gave speaks of those who have just left. With no file, there is no stem to go by.
        let has_file = self.origin != Origin::Nowhere;
        if self.name.is_some() || !has_file && self.sides.iter().all(|side| !side.is_empty()) {
            self.name = Some(format!("{} against {}", self.side_title(Side::Hero), self.side_title(Side::Enemy)));
        }
        Ok(())
    }

    fn enlist(&mut self, side: Side, spec: &str, origin: &Origin) -> Result<(), InputError> {
        let files = self.files().clone();
        let is_file = |text: &str| files.exists(Path::new(text)) && !files.is_folder(Path::new(text));
        let text = |text: &str| Node::text_at(text.trim(), origin);
        let is_whole = is_file(spec) || self.rosters.has(spec);
        if !is_whole && spec.contains('=') {
            return self.enlist_inline(side, spec, origin);
        }
        let mut given = Table::at(origin.clone());
        let who = match spec.rsplit_once(':') {
            Some((who, count)) if !is_whole && parse_number(count).is_some() => {
                given.set(COUNT.name, COUNT.kind.normalize(COUNT.name, &text(count))?);
                who.trim()
            }
            _ => spec,
        };
        if !is_file(who) && (self.rosters.has(who) || !looks_like_file(who)) {
            if !self.rosters.has(who) {
                self.rosters.check_phrasing(side, spec)?;
            }
            given.set(FROM.name, text(who));
            self.sides[side as usize].push(fit(self.ruleset, side, given)?);
            return Ok(());
        }

        let given = fit(self.ruleset, side, given)?;
        let listing = self.listing(Some(Path::new(who)), side)?;
        if listing.entries().len() > MAX_SIDE {
            let help = format!("pass the file as --roster, and name an entry with --{side}");
            return Err(InputError::new(crowded(side)).help(help));
        }
        for listed in listing.entries() {
            let mut table = listed.table?;
            table.overlay(&given);
            self.sides[side as usize].push(table);
        }
        self.rosters.note(listing.notes());
        self.rosters.cast.push(listing.title().to_owned());
        self.add_inputs(listing.files());
        Ok(())
    }

    fn enlist_inline(&mut self, side: Side, spec: &str, origin: &Origin) -> Result<(), InputError> {
        let keys = self.ruleset.combatant_keys(side);
        let pairs = pairs(spec);
        if let Some((key, _)) = pairs.iter().find(|(_, value)| value.is_empty()) {
            return Err(InputError::new(format!("`{key}` has no value")));
        }
        let field = |(key, value): (&str, &str)| {
            let is_quoted = value.starts_with(['"', '\'']);
            let node = if is_quoted { parse_flag_value(value, origin) } else { Node::text_at(value, origin) };
            Entry { key: key.to_owned(), key_origin: origin.clone(), node }
        };
        let table = |pairs: Vec<_>| {
            let fields = Table { entries: pairs.into_iter().map(field).collect(), origin: origin.clone() };
            fit(self.ruleset, side, assemble(keys, fields)?)
        };

        // A dotted key changes a part of what the roster entry gives, as `--set` would.
        let from = pairs.iter().copied().filter(|(key, _)| find_key(&[FROM], key).is_some());
        let inherited = self.resolve(side, &table(from.collect())?)?;
        let is_change = |(key, _): &(&str, &str)| {
            let root = key.split_once('.').and_then(|(root, _)| find_key(keys, root));
            root.is_some_and(|root| inherited.get(*root).is_some())
        };
        let (changes, own): (Vec<_>, Vec<_>) = pairs.into_iter().partition(is_change);
        let own = table(own)?;
        self.sides[side as usize].push(own);
        let number = self.sides[side as usize].len();
        changes.into_iter().try_for_each(|(key, value)| self.set_from(&format!("{side}.{number}.{key}"), value, origin))
    }

    /// Who is on a side, for a title: "3 × Goblin and Ogre", or "Fighter and 2 others".
    pub(crate) fn side_title(&self, side: Side) -> String {
        const NAMED: usize = 2;
        let count = |table: &Table| table.whole::<i64>(COUNT).unwrap_or(1);
        let titled = |table: &Table| {
            let name = table.text(NAME).map_or_else(|| capitalized(&side.to_string()), abridged);
            if count(table) == 1 { name } else { format!("{} × {name}", count(table)) }
        };
        match self.resolved(side).unwrap_or_default() {
            tables if tables.len() <= NAMED => tables.iter().map(titled).collect::<Vec<_>>().join(" and "),
            tables => format!("{} and {} others", titled(&tables[0]), tables[1..].iter().map(count).sum::<i64>()),
        }
    }
}

/// Splits `a=1,b=[x,y]`. What has no `=` belongs to the value before it, or at the start is the `from`.
fn pairs(spec: &str) -> Vec<(&str, &str)> {
    let (mut starts, mut item_start) = (vec![0], 0);
    for (position, c) in top_level(spec) {
        match c {
            ',' => item_start = position + 1,
            '=' if starts.last() != Some(&item_start) => starts.push(item_start),
            _ => {}
        }
    }
    starts.push(spec.len());
    let items =
        starts.windows(2).map(|ends| spec[ends[0]..ends[1]].trim().trim_matches(',')).filter(|item| !item.is_empty());
    items
        .map(|item| item.split_once('=').map_or((FROM.name, item), |(key, value)| (key.trim(), value.trim())))
        .collect()
}
