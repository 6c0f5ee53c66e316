//! One roster file, whatever its format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::body::Body;
use super::fields::{Ignored, combatant};
use super::index::Index;
use super::scan::Scan;
use super::{json, kind, toml};
use crate::engine::Side;
use crate::input::{Files, InputError, Origin, SizeLimit, Source, Table};
use crate::rulesets::{RosterFile, Ruleset};
use crate::scenario::keys::{ROSTERS, RULESET, check_format, top_value};
use crate::scenario::{find_ruleset, is_rules_file};
use crate::text::printable;

/// How many files a scenario may draw on, with those that they name.
const MAX_FILES: usize = 100;

pub(super) struct Roster {
    pub source: Arc<Source>,
    /// None for what is not a plain file.
    canonical: Option<PathBuf>,
    /// The other files that were read as parts of it.
    companions: Vec<PathBuf>,
    /// The file's name without its folder, because notes go into reports, which hold no absolute path.
    pub title: String,
    pub body: Body,
    pub index: Index,
    /// The rosters that the file names in turn, as a scenario does.
    pub imports: Vec<Arc<Self>>,
    pub notes: Vec<String>,
    ignored: Ignored,
}

const BUILT_IN: &str = "the built-in roster";

impl Roster {
    /// `opened` is how many files the scenario has already.
    pub(super) fn open(
        path: &Path,
        store: &Files,
        ruleset: &'static dyn Ruleset,
        mut opened: usize,
    ) -> Result<Arc<Self>, InputError> {
        Self::open_within(path, store, ruleset, &[], &mut opened)
    }

    pub(super) fn built_in(ruleset: &'static dyn Ruleset) -> Result<Arc<Self>, InputError> {
        Ok(Arc::new(Self::read(Source::new(BUILT_IN, ruleset.roster()), BUILT_IN, toml::scan, ruleset)?.0))
    }

    /// `askers` are the files that are waiting for this one, which it may name but does not open again.
    fn open_within(
        path: &Path,
        store: &Files,
        ruleset: &'static dyn Ruleset,
        askers: &[&Self],
        opened: &mut usize,
    ) -> Result<Arc<Self>, InputError> {
        *opened += 1;
        if *opened > MAX_FILES {
            return Err(InputError::new(format!("the limit is {MAX_FILES} roster files")));
        }
        let source = store.read(path, SizeLimit::Roster)?;
        let kind = kind::kind_of(path, &source.text, ruleset);
        let file = RosterFile { source: &source, kind, path, files: store, companions: Default::default() };
        let title = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let (mut roster, settings) =
            Self::read(Arc::clone(&source), &title, |_, scan| kind::scan(&file, scan), ruleset)?;
        roster.companions = file.companions.take();
        roster.canonical = store.identity(path);

        for file in top_value(&settings, ROSTERS)?.iter().flat_map(|files| files.items()) {
            let path = path.parent().unwrap_or(Path::new("")).join(file.value.to_string());
            let askers = [askers, &[&roster]].concat();
            if !askers
                .iter()
                .copied()
                .chain(roster.imports.iter().map(Arc::as_ref))
                .any(|known| known.is_at(&path, store))
            {
                let import = Self::open_within(&path, store, ruleset, &askers, opened);
                let import = import.map_err(|error| error.or_at(&file.origin))?;
                roster.notes.extend_from_slice(&import.notes);
                roster.imports.push(import);
            }
        }
        Ok(Arc::new(roster))
    }

    /// The roster, and the settings that the file has besides.
    fn read(
        source: Arc<Source>,
        title: &str,
        reader: impl FnOnce(&Arc<Source>, &mut Scan) -> Result<Body, InputError>,
        ruleset: &'static dyn Ruleset,
    ) -> Result<(Self, Table), InputError> {
        let whole_file = Origin::named(source.name.as_str());
        let (index, settings, ignored, notes) = Default::default();
        let mut scan = Scan { ruleset, index, settings, ignored, notes };
        let body = reader(&source, &mut scan).map_err(|error| error.or_at(&whole_file))?;
        let Scan { mut index, settings, ignored, notes, .. } = scan;
        check_ruleset(&settings, ruleset)?;
        // A rules file has no built-in entries.
        if index.len() == 0 && !matches!(body, Body::Imported(_)) && title != BUILT_IN {
            let error = InputError::at(&whole_file, format!("{title} has no combatants in it"));
            return Err(notes.iter().fold(error, InputError::help));
        }
        index.finish();
        let (title, imports) = (title.to_owned(), Vec::new());
        let mut roster = Self {
            source,
            canonical: None,
            companions: Vec::new(),
            title,
            body,
            index,
            imports,
            notes: Vec::new(),
            ignored,
        };
        let notes = notes.iter().map(|note| format!("{}: {note}", roster.title));
        roster.notes = roster.ignored_note(&[], ruleset).into_iter().chain(notes).collect();
        Ok((roster, settings))
    }

    /// Names the fields that mean nothing to the ruleset, but for those that are `read` all the same.
    pub(super) fn ignored_note(&self, read: &[&str], ruleset: &dyn Ruleset) -> Option<String> {
        let noun = if matches!(self.body, Body::Json) { "field" } else { "column" };
        Some(format!("{}: {}", self.title, self.ignored.without(read).note(noun, ruleset)?))
    }

    /// The canonical paths of this file and of all that it names.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.canonical
            .iter()
            .chain(&self.companions)
            .cloned()
            .chain(self.imports.iter().flat_map(|import| import.files()))
            .collect()
    }

    pub(super) fn is_at(&self, path: &Path, store: &Files) -> bool {
        self.canonical.is_some() && self.canonical == store.identity(path)
    }

    pub(super) fn is_same_file(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.canonical.is_some() && self.canonical == other.canonical
    }

    /// An entry in the ruleset's keys, not yet normalized.
    pub(super) fn table(&self, entry: usize, ruleset: &dyn Ruleset, side: Side) -> Result<Table, InputError> {
        match &self.body {
            Body::Parsed(tables) => Ok(tables[entry].clone()),
            Body::Imported(read) => read(entry),
            Body::Toml => toml::table(&self.source, self.index.span(entry)),
            _ => combatant(ruleset, side, self.record(entry)?.unwrap_or_default()),
        }
    }

    /// An entry's fields under the file's own names, unless those are the ruleset's keys.
    pub(super) fn record(&self, entry: usize) -> Result<Option<Table>, InputError> {
        let span = self.index.span(entry);
        match &self.body {
            Body::Parsed(_) | Body::Toml | Body::Imported(_) => Ok(None),
            Body::Json => json::record(&self.source, span, self.index.name(entry)).map(Some),
            Body::Sheet(sheet) => sheet.record(span, self.index.row(entry)).map(Some),
        }
    }

    /// "row 5 of monsters.csv".
    pub(super) fn place(&self, entry: usize) -> String {
        match self.body {
            Body::Sheet(_) => format!("row {} of {}", self.index.row(entry), self.title),
            _ => format!("entry {} of {}", entry + 1, self.title),
        }
    }
}

fn check_ruleset(settings: &Table, ruleset: &dyn Ruleset) -> Result<(), InputError> {
    check_format(settings)?;
    let name_of = |named: crate::input::Node| match named.value.to_string() {
        path if is_rules_file(&path) => Ok(path),
        name => find_ruleset(&name, &Files::in_memory())
            .map(|it| it.name().to_owned())
            .map_err(|it| it.or_at(&named.origin)),
    };
    // A designer's sheets outlive each version of the rules, so any rules file may read those of another.
    let is_own = |name: &str| name == ruleset.name() || is_rules_file(name) && ruleset.rules_file().is_some();
    match top_value(settings, RULESET)?.map(name_of).transpose()? {
        Some(other) if !is_own(&other) => {
            let message = format!("this file is for the ruleset `{other}`, and the fight is by `{}`", ruleset.name());
            Err(settings.error(RULESET, message).help(format!("pass --ruleset {other}, or use a `{other}` scenario")))
        }
        _ => Ok(()),
    }
}
