//! The screens that all games share. Each owns what it shows, and names the next as a [`Navigation`].

mod dialog;
mod editor;
pub(super) mod fight;
mod roster;
pub(super) mod setup;
pub(super) mod sheet;

use std::rc::Rc;

pub(super) use dialog::Dialog;
pub(super) use editor::{DONE_OR_CANCEL, FormScreen};
pub(super) use fight::{OptionRow, OptionRowKind};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::combat::Combat;
use super::game::Playthrough;
use super::navigation::{AppContext, Navigation};
use super::widgets::FormField;
use crate::engine::Side;
use crate::input::Table;
use crate::rulesets::Ruleset;

/// What a kind of game puts on these screens.
pub(super) trait GameScreens: Playthrough {
    const WORDING: GameWords;

    /// Adds to the main menu what the game is, and the ways to begin one.
    fn welcome(ruleset: &'static dyn Ruleset, menu: Dialog) -> Dialog;

    fn show_sheet(self, context: &mut AppContext) -> Navigation;

    /// Its health, for the list of saves.
    fn condition(&self) -> Option<String>;

    /// The fields of an enemy. `enemy` is readied to fill them.
    fn enemy_fields(&self, enemy: &mut Table) -> Vec<FormField>;

    /// Enough of a roster's entry to tell namesakes apart.
    fn enemy_figures(&self, enemy: &Table) -> String;

    /// The name and the health of whoever is in front on `side`.
    fn leader(combat: &Combat<Self>, side: Side) -> (String, Option<String>);

    fn panel(combat: &Combat<Self>, side: Side, area: Rect) -> Paragraph<'static>;

    /// Both sides, for a window with no room for their panels.
    fn summary(combat: &Combat<Self>, width: u16) -> [Line<'static>; 3];

    /// Where in its round the fight is, such as whose turn.
    fn moment(combat: &Combat<Self>) -> Option<String>;

    /// How far through the enemies it is.
    fn progress(combat: &Combat<Self>) -> Option<String>;

    /// What Enter does in a pause.
    fn next_step(combat: &Combat<Self>) -> &'static str;

    /// The menu of the reader's choice.
    fn offers(combat: &Combat<Self>) -> Vec<OptionRow>;

    /// What the fight has done to the sheet.
    fn aftermath(combat: &Combat<Self>) -> Vec<String>;
}

pub(super) struct GameWords {
    /// A loss as a verb, and as a noun.
    pub lose: &'static str,
    pub loss: &'static str,
    /// A draw that the rules declare as a title, and as a sentence.
    pub draw: &'static str,
    pub drawn: &'static str,
    pub defeated: &'static str,
    pub cannot_fight: &'static str,
    /// The hints that switch to the long log, and back.
    pub long_log: [&'static str; 2],
    /// The offer to keep nothing of a finished fight, if the game makes it.
    pub discard: Option<&'static str>,
}

/// What a choice leads to.
pub(super) type Continuation = Rc<dyn Fn(&mut AppContext) -> Navigation>;

pub(super) fn then(go: impl Fn(&mut AppContext) -> Navigation + 'static) -> Continuation {
    Rc::new(go)
}

/// A choice that hands `go` a copy of `subject`.
pub(super) fn with<T: Clone + 'static>(
    subject: &T,
    go: impl Fn(T, &mut AppContext) -> Navigation + 'static,
) -> Continuation {
    let subject = subject.clone();
    then(move |context| go(subject.clone(), context))
}

pub(super) fn quit() -> Continuation {
    then(|_| Navigation::Quit)
}
