//! `oddsmith play`.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::flags::apply_run_flag;
use super::{Console, Failure, ScenarioFlags};
use crate::companion::{self, App, Departure, FirstScreen, PlayOptions};
use crate::engine::Cancelled;
use crate::input::InputError;
use crate::report::WriteError;
use crate::scenario::{Scenario, find_ruleset};

/// Play fights turn by turn, with the chances of each option on the screen
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oddsmith play                              Make a Demonspawn character, or load one
  oddsmith play --ruleset fighting-fantasy   The same for a bundled game or a rules file
  oddsmith play troll --save s.json          Start a scenario's fight at once
  oddsmith play s.json                       Go on from a save
  oddsmith play s.json --enemy baldar        Take a saved character into a new fight
  oddsmith play --own-dice                   Roll real dice, and type in what they show")]
pub(super) struct Args {
    /// A scenario to fight, a save, or a character file of the Go companion [default: the main menu]
    #[arg(value_name = "SCENARIO or SAVE")]
    file: Option<PathBuf>,
    /// The file to save in [default: the save that was opened, or a new one in the data folder]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Ask for each roll instead of making it
    #[arg(long)]
    own_dice: bool,
    /// The seed of the dice; a resumed fight keeps its own [default: the scenario's, or random]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Call a fight a draw if it is still going after this round
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    max_rounds: Option<String>,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let (start, options) = self.read(console)?;
        let open = App::prepare(start, options)?;
        // A scenario may come through a pipe, and the keys are then read from the terminal itself.
        let has_keys = io::stdin().is_terminal() || self.file.as_deref() == Some(Path::new("-"));
        if !has_keys || !io::stdout().is_terminal() {
            let help = "run it with no pipe or redirection; `oddsmith replay` and `oddsmith odds` need no terminal";
            return Err(InputError::new("`play` needs a terminal, and there is none").help(help).into());
        }

        let mut app = open();
        app.check_saved()?;
        let ending = companion::run(&mut app).map_err(|error| WriteError::new("the terminal", error))?;
        if let Some(path) = app.check_saved()? {
            console.note(format_args!("To go on later: oddsmith play {}", quoted(path)));
        }
        match ending {
            Departure::Quit => Ok(()),
            Departure::Interrupted => Err(Cancelled.into()),
        }
    }

    fn read(&self, console: &Console) -> Result<(FirstScreen, PlayOptions), InputError> {
        let ScenarioFlags { set, hero, enemy, roster, .. } = &self.scenario;
        let is_plain = set.is_empty() && hero.is_empty() && enemy.is_empty();
        let save = self.file.as_deref().filter(|file| is_save(file));
        if save.is_some() && !(set.is_empty() && hero.is_empty()) {
            let help = "edit the sheet in the game, and change an enemy as in --enemy from=baldar,weapon=sword";
            return Err(InputError::new("--set and --hero change a scenario, and this is a save").help(help));
        }
        let mut scenario = match save {
            Some(save) => self.scenario.apply(self.empty_scenario_of(save, console)?)?,
            None => self.scenario.open_partial(self.file.as_deref(), console)?,
        };
        let seed = self.seed.as_deref().or(scenario.stated_seed()?.is_none().then_some("random"));
        apply_run_flag(&mut scenario, "seed", seed)?;
        apply_run_flag(&mut scenario, "max-rounds", self.max_rounds.as_deref())?;
        companion::check_ruleset(&scenario)?;

        let options = PlayOptions {
            ruleset: scenario.ruleset,
            save: self.save.clone(),
            folder: self.folder()?,
            hero: hero.first().map(PathBuf::from),
            seed: scenario.stated_seed()?.unwrap_or_default(),
            max_rounds: scenario.max_rounds(),
            own_dice: self.own_dice,
            color: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            rosters: roster.clone(),
        };
        Ok((self.start(save, is_plain, scenario), options))
    }

    /// A scenario with nobody in it, under the ruleset of `save`.
    fn empty_scenario_of(&self, save: &Path, console: &Console) -> Result<Scenario, InputError> {
        let (ruleset, files) = (companion::saved_ruleset(save)?, console.files());
        let asked = self.scenario.ruleset.as_deref().map(|name| find_ruleset(name, files)).transpose()?;
        if asked.is_some_and(|asked| asked != ruleset) {
            let message = format!("{} is a game of {}, and --ruleset says otherwise", save.display(), ruleset.name());
            return Err(InputError::new(message).help("leave out --ruleset"));
        }
        Ok(Scenario::without_file_in(ruleset, files))
    }

    fn start(&self, save: Option<&Path>, is_plain: bool, scenario: Scenario) -> FirstScreen {
        match (save, &self.file) {
            (Some(save), _) if is_plain => FirstScreen::File(save.to_owned()),
            (Some(save), _) => FirstScreen::NewEnemies(save.to_owned(), scenario),
            (None, None) if is_plain => FirstScreen::MainMenu,
            (None, None) if self.scenario.enemy.is_empty() => FirstScreen::Hero(scenario),
            _ => FirstScreen::Fight(scenario),
        }
    }

    /// Where saves go that `--save` does not name.
    fn folder(&self) -> Result<PathBuf, InputError> {
        match directories::ProjectDirs::from("", "", "oddsmith") {
            Some(folders) => Ok(folders.data_dir().to_owned()),
            None if self.save.is_some() => Ok(PathBuf::new()),
            None => Err(InputError::new("there is no home folder to keep saves in").help("name a file with --save")),
        }
    }
}

/// A save is JSON, and a scenario cannot start as that does.
fn is_save(path: &Path) -> bool {
    let mut start = [0];
    let is_object =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"{";
    is_object || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
}

fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains(' ') { format!("\"{text}\"") } else { text }
}
