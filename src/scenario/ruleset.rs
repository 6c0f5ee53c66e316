//! Finds the ruleset that a name stands for: one that is built in, a bundled game, or a rules file.

use std::path::{Path, PathBuf};

use super::keys::{RULES_FILE, RULESET, TEXT, top_value};
use crate::input::{Files, InputError, Node, SizeLimit, Source, Table, fold, read_from, suggest};
use crate::rulesets::{self, Ruleset, custom};

/// A ruleset, and the file that it was read from, if any.
pub(super) type RulesetWithFile = (&'static dyn Ruleset, Option<PathBuf>);

/// What `--ruleset` names.
pub(crate) fn find_ruleset(name: &str, files: &Files) -> Result<&'static dyn Ruleset, InputError> {
    find_in(Path::new(""), name, files).map(|(ruleset, _)| ruleset)
}

/// Whether `name` is meant as a path.
pub(crate) fn is_rules_file(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

/// The rulesets that are built in, and then the bundled games.
pub(crate) fn known_rulesets() -> Result<Vec<&'static dyn Ruleset>, InputError> {
    let games = custom::bundled_games().filter_map(custom::bundled_game).map(|source| custom::load(&source));
    rulesets::ALL.iter().copied().map(Ok).chain(games).collect()
}

fn find_in(folder: &Path, name: &str, files: &Files) -> Result<RulesetWithFile, InputError> {
    if let Some(built_in) = rulesets::ALL.iter().find(|ruleset| fold(ruleset.name()) == fold(name)) {
        return Ok((*built_in, None));
    } else if let Some(source) = custom::bundled_game(name) {
        return Ok((custom::load(&source)?, None));
    }
    let path = folder.join(name);
    if is_rules_file(name) {
        return Ok((custom::load(&files.read(&path, SizeLimit::Rules)?)?, files.identity(&path)));
    }
    let help = if files.is_file(&path.with_added_extension("py")) {
        format!("did you mean `{name}.py`?")
    } else {
        let known = suggest(name, rulesets::ALL.iter().map(|ruleset| ruleset.name()).chain(custom::bundled_games()));
        if known.ends_with('?') { known } else { format!("{known}, or a rules file such as `game.py`") }
    };
    Err(InputError::new(format!("unknown ruleset `{name}`")).help(help))
}

/// The ruleset that a scenario in `folder` names, or holds.
pub(super) fn declared_ruleset(
    document: &Table,
    folder: &Path,
    files: &Files,
) -> Result<Option<RulesetWithFile>, InputError> {
    let held = document.entries.iter().find(|entry| fold(&entry.key) == fold(RULES_FILE.name));
    let Some(name) = top_value(document, RULESET)? else {
        return held.map_or(Ok(None), |held| {
            Err(held.node.error("the rules file has no name").help("add `ruleset = \"game.py\"`"))
        });
    };
    let found = match held {
        Some(held) => held_rules(&name.value.to_string(), &held.node).map(|ruleset| (ruleset, None)),
        None => find_in(folder, &name.value.to_string(), files),
    };
    found.map(Some).map_err(|error| error.or_at(&name.origin))
}

fn held_rules(name: &str, held: &Node) -> Result<&'static dyn Ruleset, InputError> {
    let text = held.table().filter(|table| table.entries.len() == 1).and_then(|table| table.text(TEXT));
    let text = text.ok_or_else(|| held.error("`rules_file` has one key, `text`, which holds the whole file"))?;
    custom::load(&read_from(text.as_bytes(), name.to_owned(), SizeLimit::Rules)?)
}

/// The table that holds a rules file within a scenario.
pub(super) fn holding(source: &Source) -> Table {
    Table::of([(TEXT.name, source.text.as_str().into())])
}
