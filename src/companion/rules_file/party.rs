//! The heroes of a rules file between fights, and how everyone stands in a fight.

use crate::companion::combat::Combat;
use crate::companion::game;
use crate::engine::{Reading, Rules, Shown, Side};
use crate::input::{InputError, Key, Table, Value, find_key};
use crate::rulesets::{COUNT, FROM, NAME, Ruleset, muster};

#[derive(Clone)]
pub(in crate::companion) struct Party {
    pub ruleset: &'static dyn Ruleset,
    /// A scenario's `[[hero]]` tables, one to a hero and each with its name. A fallen hero's health is 0.
    pub heroes: Vec<Table>,
    /// A scenario's `[rules]`.
    pub rules: Table,
    pub enemies_defeated: u32,
}

#[derive(Clone, Default)]
pub(in crate::companion) struct RoundNotes {
    /// The most that each combatant has had.
    pub(super) most_health: Vec<u32>,
    /// Whether the next step is the first of a round.
    pub(super) opens_round: bool,
}

/// One combatant, as a fight has it now.
pub(super) struct CombatantStatus {
    pub name: String,
    pub side: Side,
    /// None until it is rolled.
    pub health: Option<Health>,
    /// Its other fields, by name: those that the scenario gives, and those that can change.
    pub fields: Vec<(&'static str, Value)>,
    /// The names of those that can change.
    pub changing: Vec<&'static str>,
}

#[derive(Clone, Copy)]
pub(super) struct Health {
    pub now: u32,
    /// The most that it has had in this fight, and at least 1.
    pub most: u32,
}

/// The keys that a rules file declares for a combatant.
pub(super) fn own_keys(ruleset: &dyn Ruleset) -> impl Iterator<Item = Key> + use<> {
    let is_own = |key: &Key| ![NAME, FROM, COUNT].iter().any(|common| common.name == key.name);
    ruleset.combatant_keys(Side::Hero).iter().copied().filter(is_own)
}

pub(super) fn health_key(ruleset: &dyn Ruleset) -> Key {
    *find_key(ruleset.combatant_keys(Side::Hero), "health").expect("a rules file has a field of health")
}

impl Party {
    /// Holds the tables to all that a scenario is held to, but allows a health of 0.
    pub(super) fn new(
        ruleset: &'static dyn Ruleset,
        heroes: &[Table],
        rules: &Table,
        enemies_defeated: u32,
    ) -> Result<Self, InputError> {
        let (health, rules) = (health_key(ruleset), rules.normalize(ruleset.rule_keys())?);
        let mut standing = heroes.to_vec();
        standing
            .iter_mut()
            .filter(|hero| has_fallen(hero, health))
            .for_each(|hero| hero.set(health.name, Value::Whole(1)));
        let any_enemy = standing.get(..1).ok_or_else(|| InputError::new("there is no hero"))?;
        let scenario = game::scenario(ruleset, [&standing, any_enemy], &rules, 1)?;
        scenario.prepare()?;

        let resolved = scenario.resolved(Side::Hero)?;
        let one_each = muster(Side::Hero, &resolved)?.into_iter().map(|recruit| {
            let mut hero = resolved[recruit.table].clone();
            hero.remove(COUNT.name);
            hero.set(NAME.name, Value::Text(recruit.name));
            if has_fallen(&heroes[recruit.table], health) {
                hero.set(health.name, Value::Whole(0));
            }
            hero
        });
        Ok(Self { ruleset, heroes: one_each.collect(), rules, enemies_defeated })
    }

    /// What `hero` gives for `key`, or else its default.
    pub(super) fn value(&self, hero: &Table, key: Key) -> Option<Value> {
        hero.get(key).map(|node| node.value.clone()).or_else(|| self.ruleset.key_default(Some(Side::Hero), key))
    }

    /// The fallen sit a fight out.
    pub(super) fn is_standing(&self, hero: &Table) -> bool {
        !has_fallen(hero, health_key(self.ruleset))
    }
}

fn has_fallen(hero: &Table, health: Key) -> bool {
    hero.get(health).is_some_and(|health| health.value == Value::Whole(0))
}

pub(super) fn health_in(reading: &Reading) -> Option<u32> {
    match reading.value {
        Shown::Whole(health) if reading.is_health => Some(health.max(0) as u32),
        _ => None,
    }
}

/// Working state that stands at nothing is not worth the room.
fn is_telling(reading: &Reading) -> bool {
    !matches!(reading.value, Shown::Whole(0) | Shown::Flag(false) | Shown::Word("None"))
}

fn as_value(shown: Shown) -> Value {
    match shown {
        Shown::Whole(whole) => Value::Whole(whole),
        Shown::Real(real) => Value::Decimal(real),
        Shown::Flag(flag) => Value::Flag(flag),
        Shown::Word(word) => Value::Text(word.to_owned()),
    }
}

impl CombatantStatus {
    pub(super) fn has_fallen(&self) -> bool {
        self.health.is_some_and(|health| health.now == 0)
    }
}

impl Combat<Party> {
    /// Everyone in the fight, heroes first.
    pub(super) fn standings(&self) -> Vec<CombatantStatus> {
        let (party, enemies) = (&self.game, &self.setup.enemies);
        let heroes = party.heroes.iter().filter(|hero| party.is_standing(hero));
        let recruits = muster(Side::Enemy, enemies).unwrap_or_default();
        let tables = heroes.chain(recruits.iter().map(|recruit| &enemies[recruit.table]));
        let (readings, health_key) = (self.readings(), health_key(party.ruleset));
        let members = self.rules().layout().members.into_iter().zip(tables).enumerate();
        let standings = members.map(|(position, (member, table))| {
            let own = || readings.iter().filter(|reading| reading.member == Some(position));
            let (given, seen) = (table.get(health_key).and_then(|health| health.whole()), own().find_map(health_in));
            let most = self.notes.most_health.get(position).copied().max(given).unwrap_or(0).max(1);
            let keys = || own_keys(party.ruleset).filter(|key| key.name != health_key.name);
            let changing = |key: &Key| own().find(|reading| reading.name == key.name).map(|it| as_value(it.value));
            let keyed = keys()
                .filter_map(|key| Some((key.name, changing(&key).or_else(|| Some(table.get(key)?.value.clone()))?)));
            let working = own().filter(|reading| {
                !reading.is_health && is_telling(reading) && keys().all(|key| key.name != reading.name)
            });
            let fields = keyed.chain(working.map(|reading| (reading.name, as_value(reading.value)))).collect();
            CombatantStatus {
                name: member.name,
                side: member.side,
                health: seen.or(given).map(|now| Health { now, most }),
                fields,
                changing: own().map(|reading| reading.name).collect(),
            }
        });
        standings.collect()
    }

    /// The fields of the fight itself that can change.
    pub(super) fn shared_fields(&self) -> Vec<(&'static str, Value)> {
        let shared = self.readings().into_iter().filter(|reading| reading.member.is_none() && is_telling(reading));
        shared.map(|reading| (reading.name, as_value(reading.value))).collect()
    }

    /// None while keys are still to be rolled.
    fn readings(&self) -> Vec<Reading> {
        let is_starting = self.end.is_none() && self.rules().is_starting(&self.state);
        if is_starting { Vec::new() } else { self.rules().readings(&self.state) }
    }
}
