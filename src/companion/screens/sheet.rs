//! What every game's sheet has in common.

use super::{Dialog, GameScreens, quit, then, with};
use crate::companion::navigation::{AppContext, Navigation};
use crate::companion::start;

/// Saves the game with no fight, and shows its sheet.
pub(in crate::companion) fn saved<G: GameScreens>(game: G, context: &mut AppContext) -> Navigation {
    context.save(&game, None);
    game.show_sheet(context)
}

/// Ends the menu of a sheet with the ways to save and to leave.
pub(in crate::companion) fn finish<G: GameScreens>(sheet: Dialog, game: &G, context: &AppContext) -> Navigation {
    let save = with(game, |game, context| {
        if context.save(&game, None) {
            context.tell("Saved. Every change is saved as you make it, too.");
        }
        Navigation::Stay
    });
    let path = context.file.as_ref().map(|file| file.path.display().to_string()).unwrap_or_default();
    (sheet.offer("Save", path, save).keeping_end())
        .offer("Main menu", "", then(start::main_menu))
        .on_escape()
        .offer("Quit", "", quit())
        .into()
}
