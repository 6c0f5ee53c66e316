//! Tells what kind of file a roster is, and reads it as that.

use std::path::Path;

use super::body::Body;
use super::fields::is_known;
use super::index::NewEntry;
use super::scan::Scan;
use super::sheet::Sheet;
use super::{json, toml};
use crate::input::InputError;
use crate::rulesets::{self, FileKind, Imported, RosterFile, Ruleset};

const EXTENSIONS: [(&[&str], FileKind); 4] = [
    (&["toml"], FileKind::Toml),
    (&["json", "jsonl", "ndjson"], FileKind::Json),
    (&["csv", "tsv", "tab"], FileKind::Sheet),
    (&["txt", "md", "markdown", "html", "htm"], FileKind::Unknown),
];

fn by_extension(path: &Path) -> Option<FileKind> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    EXTENSIONS.iter().find(|(extensions, _)| extensions.contains(&extension.as_str())).map(|&(_, kind)| kind)
}

/// Whether a name that is nobody's was meant as a path.
pub(in crate::scenario) fn looks_like_file(name: &str) -> bool {
    name.contains(std::path::is_separator) || by_extension(Path::new(name)).is_some()
}

fn first_line(text: &str) -> &str {
    text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default()
}

pub(super) fn kind_of(path: &Path, text: &str, ruleset: &dyn Ruleset) -> FileKind {
    let start = text.trim_start().trim_start_matches('[').trim_start();
    let headers =
        || first_line(text).split([',', ';', '\t']).take(100).filter(|cell| is_known(ruleset, cell.trim_matches('"')));
    match by_extension(path).filter(|kind| *kind != FileKind::Unknown) {
        Some(kind) => kind,
        None if start.starts_with('{') && !start.starts_with("{{") => FileKind::Json,
        None if headers().nth(1).is_some() => FileKind::Sheet,
        None => FileKind::Unknown,
    }
}

fn looks_like_toml(text: &str) -> bool {
    let is_key =
        |word: &str| word != "sep" && word.trim().chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    first_line(text).starts_with('[') || first_line(text).split_once('=').is_some_and(|(key, _)| is_key(key))
}

pub(super) fn scan(file: &RosterFile, scan: &mut Scan) -> Result<Body, InputError> {
    if file.kind != FileKind::Toml
        && let Some(Imported { names, notes, read }) = scan.ruleset.import(file)?
    {
        names.iter().try_for_each(|name| scan.index.push(NewEntry { name, span: 0..0, row: 0, side: None }))?;
        scan.notes.extend(notes);
        return Ok(Body::Imported(read));
    }
    let body = match file.kind {
        FileKind::Json => json::scan(file.source, scan),
        FileKind::Toml => return toml::scan(file.source, scan),
        FileKind::Unknown if looks_like_toml(&file.source.text) => toml::scan(file.source, scan),
        FileKind::Sheet | FileKind::Unknown => Sheet::scan(file.source, scan).map(Body::Sheet),
    };
    // Were it to load, its entries would be missed, and built-in ones of their names would play.
    let error = match body {
        Ok(Body::Json) if scan.ignored.is_everything() => {
            let message = format!("{} has no figures that `{}` reads", file.source.name, scan.ruleset.name());
            InputError::new(message).help("docs/rosters.md lists the formats")
        }
        Ok(body) if file.kind != FileKind::Unknown && scan.ignored.len() == 0 => return Ok(body),
        Ok(body) => return owner(file, scan.ruleset).map_or(Ok(body), Err),
        Err(error) => error,
    };
    Err(owner(file, scan.ruleset).unwrap_or(error))
}

/// The refusal of a file that another ruleset reads.
fn owner(file: &RosterFile, ours: &dyn Ruleset) -> Option<InputError> {
    let mut others = rulesets::ALL.iter().filter(|other| other.name() != ours.name());
    let owner = others.find(|other| matches!(other.import(file), Ok(Some(_))))?.name();
    let message = format!("{} is for the ruleset `{owner}`, and the fight is by `{}`", file.source.name, ours.name());
    Some(InputError::new(message).help(format!("pass --ruleset {owner}, or use a `{owner}` scenario")))
}
