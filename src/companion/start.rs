//! The ways into a game: the main menu, a file or a scenario. None of them replaces a save unasked.

use std::path::{Path, PathBuf};

use super::PlayOptions;
use super::demonspawn::{self, Character};
use super::navigation::{AppContext, Navigation};
use super::opening::{SavedGame, new_fight};
use super::rules_file::{self, Party};
use super::save::SaveText;
use super::save_file::{self, SaveFile};
use super::screens::{Continuation, Dialog, FormScreen, GameScreens, quit, sheet, then, with};
use super::widgets::{Form, FormField, MUTED};
use crate::input::{InputError, Key, Kind, Table};
use crate::rulesets::Ruleset;
use crate::rulesets::demonspawn::Demonspawn;
use crate::scenario::Scenario;
use crate::text::capitalized;

const FILE: Key = Key::new("file", Kind::Text, "A save, or a character file of the Go companion");

/// What the companion opens on.
pub(crate) enum FirstScreen {
    MainMenu,
    /// A save, or a character file of the Go companion.
    File(PathBuf),
    /// The game of such a file, in a new fight against this scenario's enemies.
    NewEnemies(PathBuf, Scenario),
    /// The sheet of this scenario's heroes.
    Hero(Scenario),
    Fight(Scenario),
}

/// Refuses a scenario that the companion cannot play.
pub(crate) fn check_ruleset(scenario: &Scenario) -> Result<(), InputError> {
    if is_rules_file(scenario.ruleset) || scenario.ruleset() == Demonspawn.name() {
        return Ok(());
    }
    let message =
        format!("`play` is for Demonspawn and rules files, and this scenario's ruleset is {}", scenario.ruleset());
    Err(InputError::new(message).help("`oddsmith replay` shows a fight of any ruleset, blow by blow"))
}

fn is_rules_file(ruleset: &dyn Ruleset) -> bool {
    ruleset.rules_file().is_some()
}

/// The ruleset of the game in a file.
pub(crate) fn saved_ruleset(path: &Path) -> Result<&'static dyn Ruleset, InputError> {
    Ok(read(path)?.ruleset())
}

/// Reads a save of any game, or a character file of the Go companion.
fn read(path: &Path) -> Result<Box<dyn SavedGame>, InputError> {
    let load = |text: SaveText| -> Result<Box<dyn SavedGame>, InputError> {
        Ok(if rules_file::is_one(&text) {
            Box::new(rules_file::load(&text)?)
        } else {
            Box::new(demonspawn::load(&text)?)
        })
    };
    let source = SaveText::read(path)?;
    SaveText::parse(&source).and_then(load).map_err(|error| error.during(format!("cannot open {}", path.display())))
}

/// What shows the first screen.
pub(super) fn first(start: FirstScreen, options: &PlayOptions) -> Result<Continuation, InputError> {
    let new_game = if is_rules_file(options.ruleset) { new_game::<Party> } else { new_game::<Character> };
    let first = match start {
        FirstScreen::MainMenu => then(main_menu),
        FirstScreen::File(path) => read(&path)?.open(&path),
        FirstScreen::NewEnemies(path, scenario) => read(&path)?.open_against(&path, &scenario)?,
        FirstScreen::Hero(scenario) => new_game(&scenario, false, options)?,
        FirstScreen::Fight(scenario) => new_game(&scenario, true, options)?,
    };
    if let Some(path) = options.save.as_deref().filter(|path| !save_file::is_vacant(path)) {
        read(path).map_err(|error| error.help("it is left as it is: give --save another file"))?;
    }
    Ok(first)
}

/// A game of the scenario's heroes, which opens on its fight if `fights`, and otherwise on the sheet.
fn new_game<G: GameScreens>(
    scenario: &Scenario,
    fights: bool,
    options: &PlayOptions,
) -> Result<Continuation, InputError> {
    let saved = options.hero.as_deref().and_then(|file| read(file).ok());
    let game = G::of_scenario(scenario, saved.map_or(0, |saved| saved.enemies_defeated()))?;
    if !fights {
        return Ok(with(&(game, scenario.notes().to_vec()), |(game, notes), context| {
            notes.iter().for_each(|note| context.tell(format!("{note}.")));
            begin(game, context)
        }));
    }
    // The scenario's own errors come first, as they can point into its file.
    scenario.prepare()?;
    let fight = new_fight(&game, scenario)?;
    Ok(then(move |context| claim_file(game.name(), &fight, context)))
}

pub(super) fn main_menu(context: &mut AppContext) -> Navigation {
    let ruleset = context.options.ruleset;
    let welcome = if is_rules_file(ruleset) { Party::welcome } else { Character::welcome };
    let is_of_this_game = |path: &PathBuf| read(path).is_ok_and(|saved| saved.ruleset() == ruleset);
    welcome(ruleset, Dialog::new("oddsmith"))
        .offer("Load", "a save, or a file of the Go companion", then(load_menu))
        .preferred_if(known_saves(&context.options).iter().any(is_of_this_game))
        .offer("Quit", "", quit())
        .into()
}

fn known_saves(options: &PlayOptions) -> Vec<PathBuf> {
    const MOST_LISTED: usize = 50;
    match &options.save {
        Some(path) => Vec::from_iter((!save_file::is_vacant(path)).then(|| path.clone())),
        None => save_file::saves_in(&options.folder).into_iter().take(MOST_LISTED).collect(),
    }
}

fn load_menu(context: &mut AppContext) -> Navigation {
    let mut dialog = Dialog::new("Load");
    if context.options.save.is_none() {
        dialog = dialog.say_in(MUTED, format!("In {}", context.options.folder.display()));
    }
    for path in known_saves(&context.options) {
        let note = read(&path).map_or_else(|_| "cannot be read".to_owned(), |saved| saved.describe());
        dialog = dialog.offer(path.file_name().unwrap_or_default().to_string_lossy(), note, load(&path));
    }
    dialog.offer("Another file", "", then(ask_for_file)).offer("Back", "", then(main_menu)).on_escape().into()
}

fn ask_for_file(_: &mut AppContext) -> Navigation {
    let form = Form::new(vec![FormField::needed(FILE, "File")], &["Load", "Cancel"], &Table::default());
    let accept = |fields: Table| {
        let path = Path::new(fields.text(FILE).unwrap_or_default());
        let at_home = path.strip_prefix("~").ok().zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        Ok(load(at_home.as_deref().unwrap_or(path)))
    };
    FormScreen::new("Load a file", form, then(load_menu), accept).into()
}

fn load(path: &Path) -> Continuation {
    with(&path.to_owned(), |path, context| match read(&path) {
        Ok(saved) => saved.open(&path)(context),
        Err(error) => {
            context.tell(format!("{}.", capitalized(error.message())));
            Navigation::Stay
        }
    })
}

/// Starts a game that has no save yet.
pub(super) fn begin<G: GameScreens>(game: G, context: &mut AppContext) -> Navigation {
    claim_file(game.name(), &with(&game, sheet::saved), context)
}

/// Finds the file for a new game called `name`, and asks before taking one that holds another game.
pub(super) fn claim_file(name: &str, go_on: &Continuation, context: &mut AppContext) -> Navigation {
    let path = context.options.save.clone().unwrap_or_else(|| save_file::unused_path(&context.options.folder, name));
    let take = with(&(path.clone(), go_on.clone()), |(path, go_on), context| {
        context.file = Some(SaveFile::new(path));
        go_on(context)
    });
    if save_file::is_vacant(&path) {
        return take(context);
    }
    let dialog = Dialog::new("That file is in use");
    let dialog = match read(&path) {
        Err(error) => dialog.say(format!("{}.", capitalized(error.message()))),
        Ok(held) => {
            let copy = SaveFile::new(path.clone()).copy_path();
            let dialog = (dialog.say(format!("{} already holds {}.", path.display(), held.describe())))
                .say(format!("If you replace it, a copy is kept as {}.", copy.display()))
                .offer("Replace it", "and keep the copy", take);
            held.offer_instead(dialog, load(&path))
        }
    };
    dialog.offer("Quit", "and leave it as it is", quit()).into()
}
