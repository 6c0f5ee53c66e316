//! Everyone in a fight, and the places that summoned creatures may take.

use super::creature::{creature, figures};
use super::day::day;
use super::formula::Formulas;
use super::modifiers::CONDITIONS;
use super::predicate::number;
use super::reader::{Reader, Store};
use super::repertoire::listed_spells;
use super::spells::{Payment, name_and_slot};
use crate::engine::{Rating, Side};
use crate::input::{InputError, Table};
use crate::rulesets::dnd5e::cast::{Cast, Creature, HouseRules, Member};
use crate::rulesets::dnd5e::day::{Day, Encounter};
use crate::rulesets::dnd5e::effects::{Action, AttackTables, CreatureId, Fact, Predicate, Quality};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::library::Library;
use crate::rulesets::dnd5e::rating::rate;
use crate::rulesets::dnd5e::terms::Edition;
use crate::rulesets::{NAME, Parts, muster};

/// Without `attack_tables`, every die is rolled by itself.
pub(crate) fn cast(parts: Parts, attack_tables: Option<AttackTables>) -> Result<Cast, InputError> {
    let library = Library::new(parts.rules)?;
    check_own_entries(&library)?;
    check_spell_names(parts, &library)?;
    let house_rules = house_rules(parts.rules)?;
    let mut store = Store {
        attack_tables,
        edition: house_rules.edition,
        combatants: parts.heroes.len() + parts.enemies.len(),
        ..Store::default()
    };
    let (mut members, mut creatures) = (Vec::new(), Vec::new());
    for side in Side::BOTH {
        let (tables, recruits) = (parts.side(side), muster(side, parts.side(side))?);
        for alike in recruits.chunk_by(|a, b| a.table == b.table) {
            let (place, id) = (alike[0].table, CreatureId(creatures.len() as u32));
            let name = tables[place].text(NAME).unwrap_or(&alike[0].name);
            creatures.push(creature(name, Some(side), &tables[place], &library, &mut store)?);
            let member = |name| Member {
                name,
                side,
                table: place,
                creature: id,
                summoner: None,
                first_pool: 0,
                first_form_pool: 0,
                slots: 0..0,
            };
            members.extend(alike.iter().map(|recruit| member(recruit.name.clone())));
        }
        if tables.iter().all(|table| table.whole(START_HP) == Some(0)) {
            let message = format!("the {side} side starts with nobody standing: `start_hp` is 0 for all of it");
            return Err(tables[0].error(START_HP, message).help("give someone a `start_hp` of 1 or more"));
        }
    }
    for form in std::mem::take(&mut store.forms) {
        creatures.push(creature(form.text(NAME).unwrap_or("Creature"), None, &form, &library, &mut store)?);
    }

    store.actions.iter_mut().for_each(Action::prepare);
    let principals = members.len();
    let day = day(parts, &members, &creatures, house_rules)?;
    let ratings = ratings(parts, &members, &day, house_rules.edition).unwrap_or_default();
    let pools = add_places_and_pools(&mut members, &creatures, store.combatants);
    let has_legendary_actions = |&who: &usize| creatures[members[who].creature.0 as usize].legendary_actions > 0;
    Ok(Cast {
        principals,
        heroes: members[..principals].partition_point(|member| member.side == Side::Hero),
        sides: Side::BOTH.map(|side| (0..members.len()).filter(|&who| members[who].side == side).collect()),
        tables: Side::BOTH.map(|side| parts.side(side).len()),
        legendary: (0..principals).filter(has_legendary_actions).collect(),
        triggers: store.actions.iter().flat_map(|action| action.triggers).collect(),
        minds_first_turns: minds_first_turns(&store, &creatures),
        members,
        creatures,
        actions: store.actions,
        lastings: store.lastings,
        conditions: &CONDITIONS,
        pools,
        house_rules,
        day,
        ratings,
    })
}

/// Gives how many pools there are in all. The forms come after that many `combatants` among the `creatures`.
fn add_places_and_pools(members: &mut Vec<Member>, creatures: &[Creature], combatants: usize) -> usize {
    let own = |member: &Member| &creatures[member.creature.0 as usize];
    for summoner in 0..members.len() {
        let place =
            |number: u8| Member { name: number.to_string(), summoner: Some(summoner), ..members[summoner].clone() };
        let places: Vec<_> = (1..=own(&members[summoner]).summons).map(place).collect();
        members.extend(places);
    }
    let of_a_form = creatures[combatants..].iter().map(|form| form.pools.len()).max().unwrap_or(0);
    let mut pools = 0;
    for member in members {
        member.first_pool = pools;
        member.first_form_pool = pools + if member.summoner.is_none() { own(member).pools.len() } else { 0 };
        let own_pools = &own(member).pools[..member.first_form_pool - pools];
        member.slots = pools..pools + own_pools.iter().take_while(|pool| pool.slot > 0).count();
        pools = member.first_form_pool + of_a_form;
    }
    pools
}

fn minds_first_turns(store: &Store, creatures: &[Creature]) -> bool {
    let activities = || store.actions.iter().flat_map(Action::activities);
    let effects = activities().flat_map(|activity| activity.effect.tree());
    let of_effects = effects.flat_map(|effect| effect.save_modes.iter().map(|(_, when)| when).chain([&effect.when]));
    let modifiers = creatures.iter().map(|it| &it.modifiers).chain(store.lastings.iter().map(|it| &it.modifiers));
    let tests = (store.actions.iter().map(|action| &action.when))
        .chain(activities().map(|activity| &activity.targets.only))
        .chain(of_effects)
        .chain(modifiers.flat_map(|modifiers| &modifiers.list).map(|modifier| &modifier.when));
    tests
        .flat_map(Predicate::facts)
        .any(|fact| matches!(fact, Fact::Own(Quality::FirstTurn) | Fact::Other(Quality::FirstTurn)))
}

/// None unless every hero has a level and every enemy a challenge.
fn ratings(parts: Parts, members: &[Member], day: &Day, edition: Edition) -> Option<Vec<Rating>> {
    let heroes = members.iter().filter(|member| member.side == Side::Hero);
    let levels: Vec<_> = heroes.map(|hero| parts.heroes[hero.table].whole(LEVEL)).collect::<Option<_>>()?;
    let challenge = |&who: &usize| number(&parts.enemies[members[who].table].get(CR)?.value.to_string());
    let challenges = |encounter: &Encounter| encounter.enemies.iter().map(challenge).collect::<Option<Vec<_>>>();
    day.encounters.iter().map(|encounter| rate(edition, &levels, &challenges(encounter)?)).collect()
}

fn house_rules(rules: &Table) -> Result<HouseRules, InputError> {
    let edition = match rules.whole(EDITION) {
        None | Some(2014) => Edition::Of2014,
        Some(2024) => Edition::Of2024,
        Some(other) => return Err(rules.error(EDITION, format!("`edition` is 2014 or 2024, not {other}"))),
    };
    let surprised = match rules.text(SURPRISED) {
        Some("heroes") => Some(Side::Hero),
        Some("enemies") => Some(Side::Enemy),
        _ => None,
    };
    Ok(HouseRules { edition, surprised, finish_fallen: rules.flag(FINISH_FALLEN).unwrap_or(false) })
}

/// Names the unknown spells of the whole fight at once, since a party from other books has several.
fn check_spell_names(parts: Parts, library: &Library) -> Result<(), InputError> {
    const NAMED: usize = 20;
    let (mut unknown, mut first) = (Vec::new(), None);
    for (text, node, _) in parts.heroes.iter().chain(parts.enemies).flat_map(listed_spells) {
        let (name, _) = name_and_slot(text, node)?;
        if unknown.len() < NAMED && library.spells.find(name).is_none() && !unknown.contains(&name) {
            unknown.push(name);
            first.get_or_insert(node);
        }
    }
    first.map_or(Ok(()), |node| Err(library.spells.unknown(&unknown, node)))
}

/// A slip in one of the scenario's own spells or features is an error even while nobody has it.
fn check_own_entries(library: &Library) -> Result<(), InputError> {
    let (figures, mut store) = (figures(&Table::default()), Store::default());
    for feature in library.features.own() {
        let mut table = feature.table.clone();
        Formulas::new(&figures, library, 0, 0).fill(&mut table)?;
        table.normalize(FEATURE_KEYS)?;
    }
    let mut reader = Reader::new(&mut store, library, figures, false);
    for spell in library.spells.own().iter().filter(|spell| spell.is_played() && spell.table.get(POOL).is_none()) {
        reader.spell(&spell.name, &spell.table, Payment::Innate(None, None))?;
    }
    Ok(())
}
