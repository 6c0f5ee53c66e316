//! Finds the scenario that a name stands for.

use std::path::Path;

use super::{Scenario, bundled, bundled_names, is_rules_file};
use crate::input::{Files, InputError, SizeLimit, Source, parse_toml, read_from, suggest};
use crate::rulesets::Ruleset;
use crate::text::printable;

/// The stem of a scenario that has no file.
const NO_FILE: &str = "scenario";

impl Scenario {
    /// The help for a `key=value` that stands alone on the command line.
    pub(crate) const SPLIT_BY_A_SPACE: &str =
        "a space ends a flag's value: write key=value,key=value with no spaces, or put it in quotes";

    /// Reads a TOML file, or else the bundled scenario of that name, such as `troll`.
    ///
    /// # Errors
    /// If there is neither, or the file has an unknown key or a value that its key cannot take.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::open_in(&Files::on_disk(), path)
    }

    /// As [`open`](Self::open), but the file and all that it names are among `files`, which may be in memory.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn open_in(files: &Files, path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::open_as(path.as_ref(), None, files)
    }

    /// Reads TOML text. Its `rosters` are relative to the current folder.
    ///
    /// ```
    /// let scenario = oddsmith::Scenario::from_toml(
    ///     r#"
    ///     ruleset = "dnd5e"
    ///     hero = { from = "ogre" }
    ///     enemy = { from = "goblin", count = 3 }
    ///     run = { fights = 1000 }
    ///     "#,
    /// )?;
    /// let encounter = scenario.prepare()?;
    /// println!("{:?}", encounter.matchup().simulate(encounter.sampling()).win());
    /// # Ok::<(), oddsmith::InputError>(())
    /// ```
    ///
    /// # Errors
    /// If it has an unknown key or a value that its key cannot take.
    pub fn from_toml(text: &str) -> Result<Self, InputError> {
        let source = read_from(text.as_bytes(), NO_FILE.to_owned(), SizeLimit::Scenario)?;
        Self::read(&source, NO_FILE, Path::new(""), None, &Files::on_disk())
    }

    /// Reads what `SCENARIO` names on the command line, where `-` is standard input.
    /// `ruleset` is the one to use if the file names none.
    pub(crate) fn from_argument(
        argument: &Path,
        ruleset: Option<&'static dyn Ruleset>,
        files: &Files,
    ) -> Result<Self, InputError> {
        if argument != Path::new("-") {
            return Self::open_as(argument, ruleset, files);
        }
        let source = files.read_standard_input(SizeLimit::Scenario)?;
        Self::read(&source, NO_FILE, Path::new(""), ruleset, files)
    }

    /// The scenario that `oddsmith new` prints for a ruleset.
    pub(crate) fn starter(ruleset: &'static dyn Ruleset) -> Result<Self, InputError> {
        let document = parse_toml(&Source::new("the starter", ruleset.starter()))?;
        Self::without_file_in(ruleset, &Files::in_memory()).filled(&document, Path::new(""))
    }

    /// A scenario with no file, whose sides come from flags.
    pub(crate) fn without_file(ruleset: &'static dyn Ruleset) -> Self {
        Self::without_file_in(ruleset, &Files::on_disk())
    }

    /// Likewise, with any rosters among `files`.
    pub(crate) fn without_file_in(ruleset: &'static dyn Ruleset, files: &Files) -> Self {
        Self::empty(ruleset, NO_FILE, files)
    }

    fn open_as(path: &Path, ruleset: Option<&'static dyn Ruleset>, files: &Files) -> Result<Self, InputError> {
        let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let name = path.to_string_lossy();
        // A folder called `troll`, such as a report's, does not hide the bundled scenario.
        if !files.is_file(path)
            && let Some(source) = bundled(&name)
        {
            return Self::read(&source, &stem.to_lowercase(), Path::new(""), None, files);
        }
        if !files.exists(path) {
            let help = match path.with_added_extension("toml") {
                file if files.is_file(&file) => format!("did you mean `{}`?", file.display()),
                _ if name.contains('=') => Self::SPLIT_BY_A_SPACE.to_owned(),
                _ => format!("among the bundled scenarios, {}", suggest(&stem, bundled_names())),
            };
            return Err(InputError::new(format!("there is no file or bundled scenario called `{name}`")).help(help));
        }
        if is_rules_file(&name) {
            let help =
                format!("pass --ruleset {name} with a --hero and an --enemy; `oddsmith new {name}` prints a scenario");
            return Err(InputError::new(format!("{name} is a rules file, and a scenario is TOML")).help(help));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let source = files.read(path, SizeLimit::Scenario)?;
        if source.text.trim_start().starts_with('{') {
            let help = format!("for a save or a character, pass --hero {name} with an --enemy; for a roster, --roster");
            return Err(InputError::new(format!("{name} is JSON, and a scenario is TOML")).help(help));
        }
        let mut scenario = Self::read(&source, &stem, folder, ruleset, files)?;
        scenario.add_inputs(files.identity(path));
        Ok(scenario)
    }
}
