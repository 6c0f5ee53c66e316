//! The companion: a full-screen program that plays a reader's Demonspawn fights, with live odds.
//!
//! It holds no rule. Fights are scenarios, checked as a file's would be and stepped by the engine.

mod app;
mod character;
mod combat;
mod odds;
mod onward;
mod own_dice;
mod save;
mod saved_rules;
mod screens;
mod slot;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::path::PathBuf;

pub(crate) use app::App;
pub(crate) use character::check_ruleset;
pub(crate) use saved_rules::note_saved_rules;
pub(crate) use terminal::{Ending, run};

use crate::scenario::{Listing, Scenario};

/// What the companion opens on.
pub(crate) enum Start {
    MainMenu,
    /// A save, or a character file of the Go companion.
    File(PathBuf),
    /// The character of such a file, in a new fight against this scenario's enemies.
    Challenge(PathBuf, Scenario),
    /// The sheet of this scenario's hero.
    Hero(Scenario),
    Fight(Scenario),
}

pub(crate) struct Options {
    /// The file to save in. Otherwise a save goes back to its own file, and a new game into `folder`.
    pub save: Option<PathBuf>,
    pub folder: PathBuf,
    /// What `--hero` named. If that is a save, a new game keeps its count of victories.
    pub hero: Option<PathBuf>,
    /// The first fight's. Each later one takes the next number.
    pub seed: u64,
    pub max_rounds: u32,
    pub own_dice: bool,
    pub color: bool,
    /// The enemies to pick from.
    pub rosters: Vec<Listing>,
}
