//! Between fights: the heroes' sheets, and what can be done with them.

use super::forms::{self, label};
use super::party::own_keys;
use super::{Party, panels};
use crate::companion::game::Playthrough;
use crate::companion::navigation::{AppContext, Navigation};
use crate::companion::screens::{Dialog, GameScreens, setup, sheet, with};
use crate::companion::widgets::{ALERT, shown};
use crate::input::Table;
use crate::rulesets::{MAX_SIDE, NAME};
use crate::text::{counted, pad};

const LABEL_WIDTH: usize = 15;
/// With more keys, a lone hero's are run together as a party's are.
const MOST_ROWS: usize = 8;

pub(super) fn show(party: Party, context: &mut AppContext) -> Navigation {
    let row = |label: &str, text: String| format!("{} {text}", pad(label, LABEL_WIDTH - 1));
    let mut dialog = Dialog::new(party.name());
    match &party.heroes[..] {
        [hero] if own_keys(party.ruleset).count() <= MOST_ROWS => {
            for key in own_keys(party.ruleset) {
                let value = party.value(hero, key);
                dialog = dialog.say(row(&label(key.name), value.as_ref().map(shown).unwrap_or_default()));
            }
        }
        heroes => {
            dialog =
                heroes.iter().fold(dialog, |dialog, hero| dialog.say(row(name(hero), panels::figures(&party, hero))))
        }
    }
    if !party.can_fight() {
        dialog = dialog.say_in(ALERT, Party::WORDING.cannot_fight);
    }
    let rules = match party.rules.entries.len() as u64 {
        0 => party.ruleset.name().to_owned(),
        changes => format!("{}, with {}", party.ruleset.name(), counted(changes, "house rule")),
    };
    dialog = (dialog.say("").say(row("Victories", party.enemies_defeated.to_string())).say(row("Rules", rules)))
        .offer("Start a fight", "", with(&party, setup::open))
        .offer("Edit the sheet", "after a meal, a potion or a find", with(&party, edit))
        .preferred_if(!party.can_fight());
    if party.heroes.len() < MAX_SIDE {
        let add = with(&party, |party, _| forms::edit_hero(party.clone(), party.heroes.len()));
        dialog = dialog.offer("Add a hero", "for a game of several", add);
    }
    if party.heroes.len() > 1 {
        dialog = dialog.offer("Dismiss a hero", "", with(&party, dismiss));
    }
    if !party.ruleset.rule_keys().is_empty() {
        dialog = dialog.offer("House rules", "", with(&party, forms::edit_rules));
    }
    sheet::finish(dialog, &party, context)
}

fn name(hero: &Table) -> &str {
    hero.text(NAME).unwrap_or_default()
}

fn edit(party: Party, _: &mut AppContext) -> Navigation {
    match party.heroes.len() {
        1 => forms::edit_hero(party, 0),
        _ => pick_hero("Whose sheet?", &party, |party, position, _| forms::edit_hero(party, position)),
    }
}

fn dismiss(party: Party, _: &mut AppContext) -> Navigation {
    pick_hero("Who leaves?", &party, |mut party, position, context| {
        party.heroes.remove(position);
        sheet::saved(party, context)
    })
}

fn pick_hero(title: &str, party: &Party, go: fn(Party, usize, &mut AppContext) -> Navigation) -> Navigation {
    let offer = |dialog: Dialog, (position, hero)| {
        dialog.offer(
            name(hero),
            panels::figures(party, hero),
            with(party, move |party, context| go(party, position, context)),
        )
    };
    let dialog = party.heroes.iter().enumerate().fold(Dialog::new(title), offer);
    dialog.offer("Back", "", with(party, show)).on_escape().into()
}
