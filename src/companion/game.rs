//! What the companion needs from a kind of game.

use std::sync::Arc;

use super::best_play::BestPlaySearch;
use super::combat::{Combat, TriedStep};
use super::rest_of_fight::RestOfFight;
use crate::engine::{Matchup, Rules, Side};
use crate::input::{InputError, Key, Kind, MAX_HEALTH, Table};
use crate::rulesets::Ruleset;
use crate::scenario::Scenario;

pub(super) const ENEMIES_DEFEATED: Key =
    Key::new("enemies_defeated", Kind::Whole(0, MAX_HEALTH), "How many enemies the character has defeated");

pub(super) type StateOf<G> = <<G as Playthrough>::Rules as Rules>::State;
pub(super) type EventOf<G> = <<G as Playthrough>::Rules as Rules>::Event;

/// A reader's game between fights: the heroes' sheets and the rules that they play by.
pub(super) trait Playthrough: Clone + 'static {
    type Rules: Rules + Clone;
    /// What the screens need of a fight that its state does not keep.
    type Notes: Clone + Default;

    /// The heroes of a scenario, whose ruleset must be of this kind.
    fn of_scenario(scenario: &Scenario, enemies_defeated: u32) -> Result<Self, InputError>;

    fn ruleset(&self) -> &'static dyn Ruleset;

    fn name(&self) -> &str;

    fn enemies_defeated(&self) -> u32;

    fn can_fight(&self) -> bool;

    /// Sets up a fight against `enemies`, which are a scenario's tables.
    fn against(&self, enemies: &[Table], max_rounds: u32) -> Result<FightSetup<Self::Rules>, InputError>;

    /// The game as the fight has left it.
    fn after(combat: &Combat<Self>) -> Self;

    /// Whether to wait for the reader before the next step, in which there is nothing to choose.
    fn pauses(combat: &Combat<Self>) -> bool;

    /// Brings the notes of `combat` up to date with the `step` that it is taking.
    fn note(combat: &mut Combat<Self>, step: &TriedStep<Self>);

    /// An event of the step that `combat` is taking, as the long log has it.
    fn explain(combat: &Combat<Self>, event: &EventOf<Self>) -> String;

    /// What works out the odds of the usual play.
    fn usual_matchup(rest: RestOfFight<Self::Rules>) -> Matchup {
        rest.into_matchup()
    }

    /// The save of this game, with the fight that it is in.
    fn to_save(&self, combat: Option<&Combat<Self>>) -> serde_json::Value;
}

/// Heroes and enemies, checked and ready to play.
pub(super) struct FightSetup<R: Rules> {
    pub rules: Arc<R>,
    /// A scenario's `[[enemy]]` tables.
    pub enemies: Vec<Table>,
    pub max_rounds: u32,
    pub warnings: Vec<String>,
    pub best_play: BestPlaySearch<R>,
}

impl<R: Rules + Clone> FightSetup<R> {
    /// The fight of `scenario`, whose ruleset must build an `R`.
    pub(super) fn of(scenario: &Scenario) -> Result<Self, InputError> {
        let encounter = scenario.prepare()?;
        let rules: &R = encounter.matchup().rules().expect("the scenario was made for this kind of game");
        Ok(Self {
            rules: Arc::new(rules.clone()),
            enemies: scenario.resolved(Side::Enemy)?,
            max_rounds: scenario.max_rounds(),
            warnings: encounter.warnings().to_vec(),
            best_play: BestPlaySearch::default(),
        })
    }
}

/// The scenario of `sides`, heroes first, under the house `rules`.
pub(super) fn scenario(
    ruleset: &'static dyn Ruleset,
    sides: [&[Table]; 2],
    rules: &Table,
    max_rounds: u32,
) -> Result<Scenario, InputError> {
    let mut scenario = Scenario::without_file(ruleset);
    for (side, tables) in Side::BOTH.into_iter().zip(sides) {
        let tables = tables.iter().map(|table| table.normalize(ruleset.combatant_keys(side)));
        scenario.replace_side(side, tables.collect::<Result<_, _>>()?);
    }
    for rule in &rules.entries {
        scenario.set(&format!("rules.{}", rule.key), &rule.node.value.to_string())?;
    }
    scenario.set("run.max_rounds", &max_rounds.to_string())?;
    Ok(scenario)
}
