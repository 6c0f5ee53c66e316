//! Every entry of one roster, for one side.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::{Address, Roster, Rosters, fit};
use crate::engine::Side;
use crate::input::{InputError, Node, Table, fold, is_blank, suggest};
use crate::rulesets::{EditionYear, NAME};
use crate::scenario::route::route;

#[derive(Clone)]
pub(crate) struct Listing {
    pub(in crate::scenario) rosters: Rosters,
    pub(super) roster: Arc<Roster>,
    pub(in crate::scenario) side: Side,
    pub(super) edition: EditionYear,
    pub(super) entries: Vec<usize>,
    /// The built-in entries that follow those of `roster`.
    pub(super) named: Vec<String>,
}

pub(crate) struct Listed {
    /// Numbered if the roster has several of that name: "Assassin #2".
    pub name: String,
    /// Ready for [`Scenario::replace_side`](crate::Scenario::replace_side).
    pub table: Result<Table, InputError>,
}

impl Rosters {
    /// As [`Scenario::listing`](crate::Scenario::listing), with the built-in entries of `edition`.
    pub(in crate::scenario) fn listing(
        &self,
        file: Option<&Path>,
        side: Side,
        edition: EditionYear,
    ) -> Result<Listing, InputError> {
        let rosters = self.clone();
        let roster = match file {
            None => Arc::clone(rosters.built_in()?),
            Some(path) => {
                rosters.loaded(path).cloned().map_or_else(|| Roster::open(path, &self.store, self.ruleset, 0), Ok)?
            }
        };
        let all = 0..roster.index.len();
        let suited: Vec<_> = all.clone().filter(|&entry| roster.index.suits(entry, side)).collect();
        let named = if file.is_none() { self.ruleset.entry_names(edition) } else { Vec::new() };
        let named: Vec<_> = named.into_iter().filter(|&(own, _)| own == side).map(|(_, name)| name).collect();
        let entries = if suited.is_empty() && named.is_empty() { all.collect() } else { suited };
        Ok(Listing { rosters, roster, side, edition, entries, named })
    }
}

impl Listing {
    pub(crate) fn len(&self) -> usize {
        self.entries.len() + self.named.len()
    }

    /// The roster's name, without its folder.
    pub(crate) fn title(&self) -> &str {
        &self.roster.title
    }

    /// Whether both have the very same entries of one roster.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.roster.is_same_file(&other.roster) && self.entries == other.entries && self.named == other.named
    }

    /// Keeps the entries whose places in `kept` are true.
    pub(crate) fn retain(&mut self, kept: &[bool]) {
        let mut kept = kept.iter();
        self.entries.retain(|_| kept.next() == Some(&true));
        self.named.retain(|_| kept.next() == Some(&true));
    }

    /// In the file's order. Each is read as the iterator reaches it.
    pub(crate) fn entries(&self) -> impl ExactSizeIterator<Item = Listed> {
        (0..self.len()).map(|position| Listed { name: self.name(position), table: self.table(position) })
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(|position| self.name(position))
    }

    fn name(&self, position: usize) -> String {
        let Some(&entry) = self.entries.get(position) else { return self.named[position - self.entries.len()].clone() };
        let inherited = || self.table(position).ok()?.text(NAME).map(str::to_owned);
        match self.roster.index.label(entry) {
            label if label.is_empty() => inherited().unwrap_or_else(|| self.roster.place(entry)),
            label => label,
        }
    }

    /// Reads one of the [`entries`](Self::entries).
    pub(crate) fn table(&self, position: usize) -> Result<Table, InputError> {
        let Some(&entry) = self.entries.get(position) else {
            let entry = self.rosters.ruleset.named_entry(&self.name(position), self.edition);
            return fit(self.rosters.ruleset, self.side, entry.unwrap_or_default());
        };
        self.rosters.read(self.side, self.edition, Address { roster: &self.roster, entry }, &[])
    }

    /// The files that it was read from, for [`Scenario::add_inputs`](crate::Scenario::add_inputs).
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.roster.files()
    }

    /// What was left out of the file, such as columns that mean nothing to the ruleset. Show these once.
    pub(crate) fn notes(&self) -> &[String] {
        &self.roster.notes
    }

    /// The cell under the header `name`, or else the value of that key. None if it is blank, or there is no such thing.
    pub(crate) fn field(&self, position: usize, name: &str) -> Result<Option<Node>, InputError> {
        let wanted = fold(name);
        let record = self.entries.get(position).map(|&entry| self.roster.record(entry)).transpose()?;
        let record = record.flatten().unwrap_or_default();
        let mut cells = record.entries.into_iter().filter(|cell| !cell.node.text().is_some_and(is_blank));
        if let Some(cell) = cells.find(|cell| fold(&cell.key) == wanted) {
            return Ok(Some(cell.node));
        }
        let Some((steps, _)) = route(self.rosters.ruleset.combatant_keys(self.side), name) else { return Ok(None) };
        Ok(self.table(position)?.reach(&steps).cloned())
    }

    /// As [`notes`](Self::notes), for a command that has `read` some columns itself, which are then not ignored.
    pub(crate) fn notes_besides(&self, read: &[&str]) -> Vec<String> {
        let note = |read| self.roster.ignored_note(read, self.rosters.ruleset);
        let (all, unread) = (note(&[]), note(read));
        let reworded = |note: &String| if Some(note) == all.as_ref() { unread.clone() } else { Some(note.clone()) };
        self.notes().iter().filter_map(reworded).collect()
    }

    /// Refuses a name that is neither a key nor a header.
    pub(crate) fn check_field(&self, name: &str) -> Result<(), InputError> {
        let keys = self.rosters.ruleset.combatant_keys(self.side);
        if route(keys, name).is_some() {
            return Ok(());
        }
        let (wanted, mut headers) = (fold(name), IndexSet::new());
        let records = self.entries.iter().filter_map(|&entry| self.roster.record(entry).ok()?);
        for cell in records.flat_map(|record| record.entries) {
            if fold(&cell.key) == wanted {
                return Ok(());
            }
            headers.insert(cell.key);
        }
        let known = headers.iter().map(String::as_str).chain(keys.iter().map(|key| key.name));
        Err(InputError::new(format!("{} has no column or key `{name}`", self.title())).help(suggest(name, known)))
    }
}
