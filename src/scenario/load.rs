//! Finds the scenario that a name stands for.

use std::path::Path;

use super::{Scenario, bundled, bundled_names};
use crate::input::{InputError, SizeLimit, read_file, read_from, suggest};
use crate::rulesets::Ruleset;
use crate::text::printable;

/// The stem of a scenario that has no file.
const NO_FILE: &str = "scenario";

impl Scenario {
    /// Reads a TOML file, or else the bundled scenario of that name, such as `troll`.
    ///
    /// # Errors
    /// If there is neither, or the file has an unknown key or a value that its key cannot take.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::open_as(path.as_ref(), None)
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
        Self::read(&read_from(text.as_bytes(), NO_FILE.to_owned(), SizeLimit::Scenario)?, NO_FILE, Path::new(""), None)
    }

    /// Reads what `SCENARIO` names on the command line, where `-` is standard input.
    /// `ruleset` is the one to use if the file names none.
    pub(crate) fn from_argument(argument: &Path, ruleset: Option<&'static dyn Ruleset>) -> Result<Self, InputError> {
        if argument != Path::new("-") {
            return Self::open_as(argument, ruleset);
        }
        let source = read_from(std::io::stdin().lock(), "standard input".to_owned(), SizeLimit::Scenario)?;
        Self::read(&source, NO_FILE, Path::new(""), ruleset)
    }

    /// A scenario with no file, whose sides come from flags.
    pub(crate) fn without_file(ruleset: &'static dyn Ruleset) -> Self {
        Self::empty(ruleset, NO_FILE)
    }

    fn open_as(path: &Path, ruleset: Option<&'static dyn Ruleset>) -> Result<Self, InputError> {
        let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        let name = path.to_string_lossy();
        // A folder called `troll`, such as a report's, does not hide the bundled scenario.
        if !path.is_file()
            && let Some(source) = bundled(&name)
        {
            return Self::read(&source, &stem.to_lowercase(), Path::new(""), None);
        }
        if !path.exists() {
            let help = match path.with_added_extension("toml") {
                file if file.is_file() => format!("did you mean `{}`?", file.display()),
                _ => format!("among the bundled scenarios, {}", suggest(&stem, bundled_names())),
            };
            return Err(InputError::new(format!("there is no file or bundled scenario called `{name}`")).help(help));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        let source = read_file(path, SizeLimit::Scenario)?;
        if source.text.trim_start().starts_with('{') {
            let help = format!("for a save or a character, pass --hero {name} with an --enemy; for a roster, --roster");
            return Err(InputError::new(format!("{name} is JSON, and a scenario is TOML")).help(help));
        }
        let mut scenario = Self::read(&source, &stem, folder, ruleset)?;
        scenario.add_inputs(path.canonicalize());
        Ok(scenario)
    }
}
