//! Lists of named combatants, in TOML, CSV, TSV or JSON, for any ruleset.
//!
//! Loading a file only finds its entries and their names. An entry is read when it is asked for, so a bad one
//! spoils no other, and a large file takes little more memory than its text.

mod body;
mod editor;
mod fields;
mod file;
mod header;
mod hint;
mod index;
mod json;
mod kind;
mod listing;
mod rows;
mod scan;
mod sheet;
mod toml;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub(crate) use self::editor::SheetEditor;
pub(super) use self::fields::{assemble, fit};
use self::file::Roster;
pub(super) use self::kind::looks_like_file;
pub(crate) use self::listing::{Listed, Listing};
use crate::engine::Side;
use crate::input::{Files, InputError, Table};
use crate::rulesets::{EditionYear, FROM, Ruleset};

/// How many entries may start from one another in a row.
const MAX_CHAIN: usize = 32;

/// The rosters that a scenario can draw on. Cheap to clone.
#[derive(Clone)]
pub(crate) struct Rosters {
    pub(super) ruleset: &'static dyn Ruleset,
    /// Where roster files are found.
    pub(super) store: Files,
    files: Arc<[Arc<Roster>]>,
    built_in: Arc<OnceLock<Result<Arc<Roster>, InputError>>>,
    /// The entries asked for so far, by [`Side`], edition and name: a sweep asks again at every point.
    found: Arc<RwLock<[Resolved; 2]>>,
    notes: Vec<String>,
    /// The names of the files that were cast whole, without being loaded.
    pub(super) cast: Vec<String>,
}

type Resolved = FxHashMap<(EditionYear, String), Table>;

/// One entry of one roster.
#[derive(Clone, Copy)]
struct Address<'r> {
    roster: &'r Roster,
    entry: usize,
}

impl PartialEq for Address<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.entry == other.entry && self.roster.is_same_file(other.roster)
    }
}

impl Rosters {
    pub(crate) fn new(ruleset: &'static dyn Ruleset, store: &Files) -> Self {
        let (files, built_in, found, notes) = Default::default();
        Self { ruleset, store: store.clone(), files, built_in, found, notes, cast: Vec::new() }
    }

    /// Gives the files that it had to read.
    pub(super) fn load(&mut self, path: &Path) -> Result<Vec<PathBuf>, InputError> {
        if self.loaded(path).is_some() {
            return Ok(Vec::new());
        }
        let roster = Roster::open(path, &self.store, self.ruleset, self.files.len())?;
        let read = roster.files();
        self.note(&roster.notes);
        self.files = self.files.iter().cloned().chain([roster]).collect();
        self.found = Arc::default();
        Ok(read)
    }

    fn loaded(&self, path: &Path) -> Option<&Arc<Roster>> {
        self.files.iter().find(|roster| roster.is_at(path, &self.store))
    }

    /// The names of the files, without their folders.
    pub(crate) fn titles(&self) -> impl Iterator<Item = String> {
        let loaded = self.files.iter().map(|roster| &roster.title);
        loaded.chain(&self.cast).cloned().collect::<indexmap::IndexSet<_>>().into_iter()
    }

    /// What was left out of the files, to be shown as warnings.
    pub(super) fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn note(&mut self, notes: &[String]) {
        for note in notes {
            if !self.notes.contains(note) {
                self.notes.push(note.clone());
            }
        }
    }

    fn built_in(&self) -> Result<&Arc<Roster>, InputError> {
        self.built_in.get_or_init(|| Roster::built_in(self.ruleset)).as_ref().map_err(Clone::clone)
    }

    fn all(&self) -> impl Iterator<Item = &Arc<Roster>> {
        self.files.iter().chain(self.built_in().ok())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.all().any(|roster| !roster.index.find(name).is_empty())
            || self.ruleset.named_entry(name, self.ruleset.edition(&Table::default())).is_some()
    }

    /// A normalized table, laid over the entry that its `from` names.
    pub(super) fn resolve(&self, side: Side, edition: EditionYear, table: &Table) -> Result<Table, InputError> {
        self.extend(side, table, |name| {
            let key = (edition, name.to_owned());
            let known = self.found.read().unwrap_or_else(PoisonError::into_inner)[side as usize].get(&key).cloned();
            if let Some(entry) = known {
                return Ok(entry);
            }
            let entry = self.find(side, edition, name, &[])?;
            self.found.write().unwrap_or_else(PoisonError::into_inner)[side as usize].insert(key, entry.clone());
            Ok(entry)
        })
    }

    /// The entry called `name`, as [`read`](Self::read) gives it.
    fn find(&self, side: Side, edition: EditionYear, name: &str, heirs: &[Address]) -> Result<Table, InputError> {
        let tiers = self.tiers(heirs)?;
        if let Some(address) = locate(&tiers, name, side, heirs)? {
            return self.read(side, edition, address, heirs);
        }
        if let Some(entry) = self.ruleset.named_entry(name, edition) {
            return fit(self.ruleset, side, entry);
        }
        if heirs.iter().any(|heir| heir.roster.index.find(name).contains(&heir.entry)) {
            return Err(InputError::new(format!("`{name}` starts from itself")));
        }
        let named = self.ruleset.entry_names(edition);
        let listed = || tiers.iter().flatten().flat_map(|roster| roster.index.names());
        Err(self.unknown(name, || listed().chain(named.iter().map(|(_, name)| name.as_str()))))
    }

    fn extend(
        &self,
        side: Side,
        table: &Table,
        find: impl FnOnce(&str) -> Result<Table, InputError>,
    ) -> Result<Table, InputError> {
        let Some(from) = table.get(FROM) else { return Ok(table.clone()) };
        let mut entry = find(from.text().unwrap_or_default()).map_err(|error| error.or_at(&from.origin))?;
        self.ruleset.inherit(side, &mut entry);
        self.ruleset.discard_replaced(&mut entry, table);
        entry.overlay(table);
        entry.remove(FROM.name);
        Ok(entry)
    }

    /// An entry, normalized for `side`, with its own `from` resolved. `heirs` are the entries that led to it.
    fn read(&self, side: Side, edition: EditionYear, address: Address, heirs: &[Address]) -> Result<Table, InputError> {
        if heirs.len() == MAX_CHAIN {
            return Err(InputError::new(format!("the limit is {MAX_CHAIN} entries that start from one another")));
        }
        self.read_as(side, edition, address, address.roster.table(address.entry, self.ruleset, side)?, heirs)
    }

    /// Likewise, as if the entry said `table`.
    fn read_as(
        &self,
        side: Side,
        edition: EditionYear,
        address: Address,
        table: Table,
        heirs: &[Address],
    ) -> Result<Table, InputError> {
        let table = fit(self.ruleset, side, table)?;
        let heirs = [heirs, &[address]].concat();
        self.extend(side, &table, |name| self.find(side, edition, name, &heirs))
    }

    /// Where a name is looked for: the file that asks, the rosters that it names, the scenario's, and the built-in one.
    fn tiers<'r>(&'r self, heirs: &[Address<'r>]) -> Result<[Vec<&'r Roster>; 4], InputError> {
        let each = |rosters: &'r [Arc<Roster>]| rosters.iter().map(Arc::as_ref).collect::<Vec<_>>();
        let asker = heirs.last().map(|heir| heir.roster);
        let imports = asker.map_or(&[][..], |roster| &roster.imports);
        Ok([Vec::from_iter(asker), each(imports), each(&self.files), vec![self.built_in()?.as_ref()]])
    }
}

/// The entry of the first tier that has one. None is its own ancestor, so a "Troll" can start from the built-in troll.
fn locate<'r>(
    tiers: &[Vec<&'r Roster>],
    name: &str,
    side: Side,
    heirs: &[Address<'r>],
) -> Result<Option<Address<'r>>, InputError> {
    for tier in tiers {
        let matches =
            |&roster: &&'r Roster| roster.index.find(name).into_iter().map(move |entry| Address { roster, entry });
        let mut found: Vec<_> = tier.iter().flat_map(matches).filter(|address| !heirs.contains(address)).collect();
        prefer(&mut found, |address| address.roster.index.suits(address.entry, side));
        prefer(&mut found, |address| address.roster.index.name(address.entry).to_lowercase() == name.to_lowercase());
        match found[..] {
            [] => {}
            [only] => return Ok(Some(only)),
            _ => return Err(ambiguous(name, &found)),
        }
    }
    Ok(None)
}

/// Keeps only the better ones, if there are any.
fn prefer(found: &mut Vec<Address>, is_better: impl Fn(&Address) -> bool) {
    if found.iter().any(&is_better) {
        found.retain(is_better);
    }
}

fn ambiguous(name: &str, found: &[Address]) -> InputError {
    const SHOWN: usize = 5;
    let places: Vec<_> = found.iter().take(SHOWN).map(|address| address.roster.place(address.entry)).collect();
    let more = if found.len() > SHOWN { " and others" } else { "" };
    let message = format!("{} roster entries are called `{name}`: {}{more}", found.len(), places.join(" and "));
    let Address { roster, entry } = found[1];
    InputError::new(message).help(match roster.is_same_file(found[0].roster) {
        true => format!("rename one, or ask for one by its number, as in `{}`", roster.index.label(entry)),
        false => "rename one, or leave out one of the files".to_owned(),
    })
}
