//! Tables for the rules, scripted fights, and the engine held to a plain tick-by-tick version.

mod input;
mod scripted;
mod tables;
mod tick_by_tick;
mod whole_fights;

use super::battle::Battle;
use super::event::Event;
use crate::dice::Dice;
use crate::engine::{Fight, Outcome};
use crate::input::InputError;
use crate::scenario::{Encounter, Scenario};

const SOLDIER: &str = "health = 60, weapon = 'bowie_knife', skills = { knife = 1 }";

/// Each argument is the inside of an inline table. A `}, {` in a side starts its next table.
fn scenario(hero: &str, enemy: &str, rules: &str) -> Result<Scenario, InputError> {
    Scenario::from_toml(&format!(
        "ruleset = 'skirmish'\nhero = [{{{hero}}}]\nenemy = [{{{enemy}}}]\nrules = {{{rules}}}"
    ))
}

fn encounter(hero: &str, enemy: &str, rules: &str) -> Encounter {
    scenario(hero, enemy, rules).and_then(|scenario| scenario.prepare()).unwrap_or_else(|error| panic!("{error}"))
}

fn battle(encounter: &Encounter) -> &Battle {
    encounter.matchup().rules().unwrap()
}

/// Plays one fight to its end, and gives its outcome, its seconds and its events.
fn play(encounter: &Encounter, dice: &mut impl Dice) -> (Outcome, u32, Vec<Event>) {
    let mut events = Vec::new();
    let mut fight = Fight::new(battle(encounter), encounter.matchup().max_rounds());
    (fight.finish(dice, &mut events), fight.round(), events)
}
