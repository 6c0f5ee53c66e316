//! Going on with what a file held, whatever its game.

use std::path::Path;
use std::sync::Arc;

use super::combat::Combat;
use super::navigation::{AppContext, Navigation};
use super::save::{Besides, Loaded};
use super::save_file::{self, SaveFile};
use super::screens::{Continuation, Dialog, GameScreens, fight, quit, sheet, then, with};
use super::start::claim_file;
use crate::engine::Side;
use crate::input::InputError;
use crate::rulesets::Ruleset;
use crate::scenario::Scenario;
use crate::text::clip;

/// A [`Loaded`] game of any kind.
pub(super) trait SavedGame {
    fn ruleset(&self) -> &'static dyn Ruleset;

    fn enemies_defeated(&self) -> u32;

    /// Enough to tell apart the saves of characters who share a name.
    fn describe(&self) -> String;

    /// Adds the offer to `open` this game in place of a new one, if all of it can be opened.
    fn offer_instead(&self, dialog: Dialog, open: Continuation) -> Dialog;

    /// Goes on with the game, which was read from `path`.
    fn open(self: Box<Self>, path: &Path) -> Continuation;

    /// Likewise, in a new fight against the enemies of `scenario`.
    fn open_against(self: Box<Self>, path: &Path, scenario: &Scenario) -> Result<Continuation, InputError>;
}

impl<G: GameScreens> SavedGame for Loaded<G> {
    fn ruleset(&self) -> &'static dyn Ruleset {
        self.game.ruleset()
    }

    fn enemies_defeated(&self) -> u32 {
        self.game.enemies_defeated()
    }

    fn describe(&self) -> String {
        const NAME_WIDTH: usize = 16;
        let (game, enemy) = match &self.besides {
            Besides::Fight(combat) => (G::after(combat), Some(G::leader(combat, Side::Enemy).0)),
            _ => (self.game.clone(), None),
        };
        let victories = game.enemies_defeated();
        let facts = [
            Some(clip(game.name(), NAME_WIDTH)),
            game.condition(),
            Some(format!("{victories} {}", if victories == 1 { "victory" } else { "victories" })),
            enemy.map(|enemy| format!("fighting {enemy}")),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn offer_instead(&self, dialog: Dialog, open: Continuation) -> Dialog {
        match self.besides {
            Besides::Fight(_) => dialog.offer("Open it instead", "to resume its fight", open).preferred_if(true),
            Besides::Nothing => dialog.offer("Open it instead", "", open),
            Besides::Unreadable(_) | Besides::Foreign { .. } => dialog,
        }
    }

    fn open(self: Box<Self>, path: &Path) -> Continuation {
        let sheet = with(&self.game, sheet::saved);
        open_toward(path, *self, sheet)
    }

    fn open_against(self: Box<Self>, path: &Path, scenario: &Scenario) -> Result<Continuation, InputError> {
        let (trouble, remedy) = match &self.besides {
            Besides::Fight(_) => ("has a fight in progress", "finish or abandon the fight"),
            Besides::Unreadable(reason) => (reason.as_str(), "keep the character"),
            _ if !self.game.can_fight() => ("has a character with no life points left", "edit the sheet"),
            Besides::Nothing | Besides::Foreign { .. } => {
                let fight = new_fight(&self.game, scenario)?;
                return Ok(open_toward(path, *self, fight));
            }
        };
        let help = format!("open it without --enemy, and {remedy}");
        Err(InputError::new(format!("{} {trouble}", path.display())).help(help))
    }
}

/// Sets `game` against the scenario's enemies.
pub(super) fn new_fight<G: GameScreens>(game: &G, scenario: &Scenario) -> Result<Continuation, InputError> {
    let mut setup = game.against(&scenario.resolved(Side::Enemy)?, scenario.max_rounds())?;
    setup.warnings = [scenario.notes(), &setup.warnings].concat();
    Ok(with(&(game.clone(), Arc::new(setup)), |(game, setup), context| fight::start(game, setup, context)))
}

/// Goes on with what was read from `path`. A game that is between fights goes to `next`.
fn open_toward<G: GameScreens>(path: &Path, Loaded { game, besides }: Loaded<G>, next: Continuation) -> Continuation {
    let (path, name) = (path.to_owned(), game.name().to_owned());
    let (is_whole, go_on) = match besides {
        Besides::Foreign { corrections, left_out } => {
            return then(move |context| {
                corrections.iter().for_each(|correction| context.tell(format!("In the file, {correction}.")));
                for field in &left_out {
                    context.tell(format!("The file's `{field}` cannot be played, and is left out."));
                }
                claim_file(&name, &next, context)
            });
        }
        Besides::Nothing => (true, next),
        Besides::Fight(combat) => (true, with(&*combat, offer_to_resume)),
        Besides::Unreadable(reason) => {
            let trouble = format!("{} {reason}.", path.display());
            (false, with(&game, move |game, context| offer_to_abandon(&trouble, &game, context)))
        }
    };
    then(move |context| {
        if context.options.save.as_ref().is_some_and(|save| !save_file::is_same_file(save, &path)) {
            return claim_file(&name, &go_on, context);
        }
        context.file = Some(if is_whole { SaveFile::loaded(path.clone()) } else { SaveFile::new(path.clone()) });
        go_on(context)
    })
}

fn offer_to_resume<G: GameScreens>(mut combat: Combat<G>, context: &mut AppContext) -> Navigation {
    combat.dice.own |= context.options.own_dice;
    let [hero, enemy] = Side::BOTH.map(|side| match G::leader(&combat, side) {
        (name, Some(health)) => format!("{name} ({health})"),
        (name, None) => name,
    });
    Dialog::new("A fight is in progress")
        .say(format!("{hero} against {enemy}, in round {}.", combat.shown_round()))
        .offer("Resume the fight", "", with(&combat, fight::resume))
        .offer("Abandon the fight", fight::ABANDONING, with(&combat.game, sheet::saved))
        .offer("Quit", "", quit())
        .into()
}

fn offer_to_abandon<G: GameScreens>(trouble: &str, game: &G, context: &AppContext) -> Navigation {
    let copy = context.file.as_ref().filter(|file| !save_file::is_vacant(&file.path)).map(SaveFile::copy_path);
    let kept = copy.map_or_else(
        || "the file stays as it is".to_owned(),
        |copy| format!("a copy of the file is kept as {}", copy.display()),
    );
    Dialog::new("Only the character can be read")
        .say(trouble)
        .say("")
        .say(format!("You can go on with {}, as before the fight: {kept}.", game.name()))
        .offer("Abandon the fight", "and keep the character", with(game, sheet::saved))
        .offer("Quit", "and leave the file as it is", quit())
        .into()
}
