//! The companion as a reader meets it: keys go in, and screens and files come out.

mod fights;
mod files;
mod odds;
mod rules_files;
mod saves;
mod screens;

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tempfile::TempDir;

use super::combat::{Combat, PendingStep};
use super::demonspawn::Character;
use super::game::Playthrough;
use super::odds::Odds;
use super::{App, FirstScreen, PlayOptions};
use crate::engine::Side;
use crate::input::InputError;
use crate::rulesets::Ruleset;
use crate::rulesets::demonspawn::Demonspawn;
use crate::scenario::Scenario;

const SAVE: &str = include_str!("../../../tests/fixtures/saves/format-1.json");
const GO_CHARACTER: &str = include_str!("../../../tests/fixtures/saves/go-character.json");

/// The hero wins the initiative with 12 against 2.
const HERO_FIRST: &str = "12\n2\n";

/// The troll's fight, with `changes` such as `hero.luck=12`.
fn troll(changes: &[&str]) -> Scenario {
    let mut scenario = Scenario::open("troll").unwrap();
    for change in changes {
        let (path, value) = change.split_once('=').unwrap();
        scenario.set(path, value).unwrap();
    }
    scenario
}

fn combat(scenario: &Scenario, seed: u64, own_dice: bool) -> Combat<Character> {
    let character = Character::of_scenario(scenario, 0).unwrap();
    let setup = character.against(&scenario.resolved(Side::Enemy).unwrap(), scenario.max_rounds()).unwrap();
    let mut combat = Combat::at_start(character, Arc::new(setup), seed, own_dice);
    combat.run_on();
    combat
}

/// Plays the next step as usual, with `rolls`.
fn play_usual<G: Playthrough>(combat: &mut Combat<G>, rolls: &[u32]) {
    assert!(combat.play(PendingStep { option: combat.choice().map(|choice| choice.usual), rolls: rolls.to_vec() }));
}

/// A folder with one file to save in, and the program running on it.
struct TestApp {
    folder: TempDir,
    app: Option<App>,
    ruleset: &'static dyn Ruleset,
    own_dice: bool,
    /// As `--hero`. With it there is no `--save`.
    hero: Option<PathBuf>,
}

impl TestApp {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), app: None, ruleset: &Demonspawn, own_dice: false, hero: None }
    }

    fn started(start: FirstScreen) -> Self {
        let mut app = Self::new();
        app.start(start).unwrap();
        app
    }

    fn with_own_dice(scenario: Scenario) -> Self {
        let mut app = Self { own_dice: true, ..Self::new() };
        app.start(FirstScreen::Fight(scenario)).unwrap();
        app
    }

    /// An app whose file holds `text`.
    fn holding(text: &str) -> Self {
        let app = Self::new();
        std::fs::write(app.file(), text).unwrap();
        app
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("s.json")
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn saved(&self) -> serde_json::Value {
        serde_json::from_str(&self.read("s.json")).unwrap()
    }

    /// Whatever was running is dropped with no chance to save, as if it had been killed.
    fn start(&mut self, start: FirstScreen) -> Result<(), InputError> {
        let options = PlayOptions {
            save: (!matches!(start, FirstScreen::File(_) | FirstScreen::NewEnemies(..)) && self.hero.is_none())
                .then(|| self.file()),
            ruleset: self.ruleset,
            hero: self.hero.clone(),
            folder: self.folder.path().to_owned(),
            seed: 3,
            max_rounds: 1000,
            own_dice: self.own_dice,
            color: false,
            rosters: Vec::new(),
        };
        self.app = Some(App::prepare(start, options)?());
        Ok(())
    }

    fn reopen(&mut self) -> Result<(), InputError> {
        self.start(FirstScreen::File(self.file()))
    }

    fn app(&mut self) -> &mut App {
        self.app.as_mut().unwrap()
    }

    /// Types `keys`, where `\n` is Enter, `\t` Tab, `⎋` Esc, `⇞` Page Up, `⎘` Ctrl-N, and arrows are arrows.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '⎋' => KeyCode::Esc,
                '⇞' => KeyCode::PageUp,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                '⎘' => {
                    self.app().press(KeyEvent::new(KeyCode::Char('n'), KeyModifiers::CONTROL));
                    continue;
                }
                '→' => KeyCode::Right,
                key => KeyCode::Char(key),
            };
            self.app().press(code.into());
        }
        self
    }

    fn wait_for_odds(&mut self) -> &mut Self {
        self.app().odds().unwrap().wait_until(|_| false);
        self
    }

    /// Until the usual play is solved, which takes much less than best play.
    fn wait_for_usual_odds(&mut self) -> &mut Self {
        let is_solved = |odds: &Odds| odds.usual_besides().or(odds.shown().overall).is_some_and(|usual| usual.is_exact);
        self.app().odds().unwrap().wait_until(is_solved);
        self
    }

    fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.app().draw(frame)).unwrap().buffer.clone()
    }

    fn screen_of(&mut self, width: u16, height: u16) -> String {
        let buffer = self.buffer(width, height);
        let rows =
            buffer.content.chunks(width.into()).map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.collect::<Vec<_>>().join("\n")
    }

    fn screen(&mut self) -> String {
        self.screen_of(80, 24)
    }

    /// Any run of spaces on the screen matches one space.
    #[track_caller]
    fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let screen = self.screen();
        let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        for text in texts {
            assert!(words.contains(text), "`{text}` is not on\n{screen}");
        }
        self
    }

    /// Presses Enter until the fight is over, and gives the last screen.
    fn enter_to_the_end(&mut self) -> String {
        let mut screens = (0..1000).map(|_| self.keys("\n").screen());
        screens.find(|screen| screen.contains("Go to the character sheet")).expect("the fight ends")
    }
}
