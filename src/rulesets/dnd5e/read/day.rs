//! Which enemies are in which encounter, and when the party rests.

use crate::engine::Side;
use crate::input::{InputError, Table};
use crate::rulesets::Parts;
use crate::rulesets::dnd5e::cast::{Creature, HouseRules, Member};
use crate::rulesets::dnd5e::day::{Day, Encounter};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::Edition;

/// `principals` are the heroes and the enemies.
pub(super) fn day(
    parts: Parts,
    principals: &[Member],
    creatures: &[Creature],
    house_rules: HouseRules,
) -> Result<Day, InputError> {
    if let Some(hero) = parts.heroes.iter().find(|hero| hero.whole::<usize>(ENCOUNTER).is_some_and(|it| it > 1)) {
        return Err(hero.error(ENCOUNTER, "`encounter` is for enemies: the heroes are in all of them"));
    }
    let number = |table: &Table| table.whole::<usize>(ENCOUNTER).unwrap_or(1);
    let last = parts.enemies.iter().max_by_key(|table| number(table)).expect("a side has a table");
    let mut encounters = Vec::new();
    for wanted in 1..=number(last) {
        let tables = || parts.enemies.iter().filter(|table| number(table) == wanted);
        let Some(first) = tables().next() else {
            let message = format!("there is an encounter {}, but no enemy is in encounter {wanted}", number(last));
            return Err(last.error(ENCOUNTER, message).help("number the encounters from 1, with no gaps"));
        };
        if tables().all(|table| table.whole(START_HP) == Some(0)) {
            return Err(first.error(START_HP, format!("encounter {wanted} starts with no enemy standing")));
        }
        let is_in_it = |member: &Member| member.side == Side::Enemy && number(&parts.enemies[member.table]) == wanted;
        let enemies: Vec<_> = (0..principals.len()).filter(|&who| is_in_it(&principals[who])).collect();
        let heroes = (0..principals.len()).filter(|&who| principals[who].side == Side::Hero);
        let present: Vec<_> = heroes.chain(enemies.iter().copied()).collect();
        let surprised = house_rules.surprised_by(Edition::Of2024).filter(|_| wanted == 1);
        let initiative = present.iter().map(|&who| {
            let own = creatures[principals[who].creature.0 as usize].initiative;
            if surprised == Some(principals[who].side) { own.when_surprised() } else { own }
        });
        encounters.push(Encounter { initiative: initiative.collect(), enemies, present, is_followed_by_a_rest: false });
    }
    for rest in parts.rules.items(SHORT_RESTS) {
        let (after, count) = (rest.whole::<usize>().unwrap_or(1), encounters.len());
        let encounter = encounters.get_mut(after - 1).ok_or_else(|| {
            (rest.error(format!("there is no encounter {after} to rest after: the day has {count}")))
                .help("give each enemy its `encounter`, from 1")
        })?;
        encounter.is_followed_by_a_rest = true;
    }
    Ok(Day { encounters, is_paced: parts.rules.flag(PACING).unwrap_or(true) })
}
