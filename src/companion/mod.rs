//! The companion: a full-screen program that plays a reader's fights, with live odds.
//!
//! A fight is a scenario, checked as a file's would be and stepped by the engine. Rolls, choices, odds, saves and
//! screens are written once for any [`Playthrough`](game::Playthrough). `demonspawn` and `rules_file` add what is particular to
//! each kind: its sheet, its panels and the shape of its save. They ask the ruleset for every figure.

mod app;
mod best_play;
mod combat;
mod demonspawn;
mod game;
mod navigation;
mod odds;
mod opening;
mod rest_of_fight;
mod rolls;
mod rules_file;
mod save;
mod save_file;
mod screens;
mod start;
mod terminal;
#[cfg(test)]
mod tests;
mod widgets;

use std::path::PathBuf;

pub(crate) use app::App;
pub(crate) use demonspawn::note_saved_rules;
pub(crate) use start::{FirstScreen, check_ruleset, saved_ruleset};
pub(crate) use terminal::{Departure, run};

use crate::rulesets::Ruleset;

pub(crate) struct PlayOptions {
    /// That of the main menu's new characters.
    pub ruleset: &'static dyn Ruleset,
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
    /// Files of enemies to pick from, besides the ruleset's own.
    pub rosters: Vec<PathBuf>,
}
