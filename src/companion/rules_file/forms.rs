//! Forms made from the keys of a rules file.

use super::Party;
use super::party::{health_key, own_keys};
use crate::companion::navigation::{AppContext, Navigation};
use crate::companion::screens::{Continuation, DONE_OR_CANCEL, FormScreen, GameScreens, sheet, then, with};
use crate::companion::start;
use crate::companion::widgets::{Form, FormField, shown};
use crate::engine::Side;
use crate::input::{InputError, Key, Kind, MAX_HEALTH, Table};
use crate::rulesets::{COUNT, NAME, Ruleset};
use crate::text::capitalized;

/// A key as it starts a row: "Hit points".
pub(super) fn label(name: &str) -> String {
    capitalized(&name.replace('_', " "))
}

/// For a combatant's key, or with no `side` for a house rule.
fn field(ruleset: &dyn Ruleset, side: Option<Side>, key: Key) -> FormField {
    match ruleset.key_default(side, key) {
        Some(default) => FormField::optional(key, label(key.name), shown(&default)),
        None => FormField::needed(key, label(key.name)),
    }
}

pub(super) fn enemy_fields(ruleset: &dyn Ruleset) -> Vec<FormField> {
    let name = FormField::needed(Key { doc: "What the book calls it", ..NAME }, "Name");
    let count = FormField::optional(Key { doc: "How many of them there are", ..COUNT }, "How many", "1");
    [name]
        .into_iter()
        .chain(own_keys(ruleset).map(|key| field(ruleset, Some(Side::Enemy), key)))
        .chain([count])
        .collect()
}

/// On a sheet, unlike in a scenario, health may be 0.
fn hero_form(ruleset: &dyn Ruleset, hero: &Table) -> Form {
    let on_sheet = |key: Key| match key.name == health_key(ruleset).name {
        true => Key { kind: Kind::Dice(0, MAX_HEALTH), ..key },
        false => key,
    };
    let name = FormField::needed(Key { doc: "Your character's name", ..NAME }, "Name");
    let fields = [name].into_iter().chain(own_keys(ruleset).map(|key| field(ruleset, Some(Side::Hero), on_sheet(key))));
    Form::new(fields.collect(), DONE_OR_CANCEL, hero)
}

fn unnamed_hero() -> Table {
    Table::of([(NAME.name, "Hero".into())])
}

/// A rules file may have house rules with no default, which are then asked for first.
pub(super) fn new_party(ruleset: &'static dyn Ruleset, context: &mut AppContext) -> Navigation {
    let ask_for_hero = move |rules: Table, _: &mut AppContext| -> Navigation {
        let accept = move |hero| Ok(with(&Party::new(ruleset, &[hero], &rules, 0)?, start::begin));
        FormScreen::new("New character", hero_form(ruleset, &unnamed_hero()), then(start::main_menu), accept).into()
    };
    if ruleset.rule_keys().iter().all(|&key| ruleset.key_default(None, key).is_some()) {
        return ask_for_hero(Table::default(), context);
    }
    rules_form(ruleset, &Table::default(), then(start::main_menu), move |rules| Ok(with(&rules, ask_for_hero)))
}

fn rules_form(
    ruleset: &dyn Ruleset,
    rules: &Table,
    back: Continuation,
    accept: impl Fn(Table) -> Result<Continuation, InputError> + 'static,
) -> Navigation {
    let fields = ruleset.rule_keys().iter().map(|&key| field(ruleset, None, key)).collect();
    FormScreen::new("House rules", Form::new(fields, DONE_OR_CANCEL, rules), back, accept).into()
}

/// Edits the hero at `position`, or adds one if that is past the last.
pub(super) fn edit_hero(party: Party, position: usize) -> Navigation {
    let form = hero_form(party.ruleset, &party.heroes.get(position).cloned().unwrap_or_else(unnamed_hero));
    let back = with(&party, Party::show_sheet);
    let accept = move |hero| {
        let mut heroes = party.heroes.clone();
        heroes.splice(position..heroes.len().min(position + 1), [hero]);
        Ok(with(&Party::new(party.ruleset, &heroes, &party.rules, party.enemies_defeated)?, sheet::saved))
    };
    FormScreen::new("Character sheet", form, back, accept).into()
}

pub(super) fn edit_rules(party: Party, _: &mut AppContext) -> Navigation {
    let (ruleset, rules, back) = (party.ruleset, party.rules.clone(), with(&party, Party::show_sheet));
    rules_form(ruleset, &rules, back, move |rules| {
        Ok(with(&Party::new(ruleset, &party.heroes, &rules, party.enemies_defeated)?, sheet::saved))
    })
}
