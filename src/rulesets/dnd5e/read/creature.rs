//! A combatant's table as a stat block.

use strum::VariantArray;

use super::features;
use super::formula::{Figures, Formulas};
use super::modifiers::defenses;
use super::predicate::number;
use super::reader::{Reader, Store, score};
use crate::engine::Side;
use crate::input::{InputError, Key, MAX_STAT, Node, Origin, Table};
use crate::rulesets::dnd5e::cast::{Creature, Tactics};
use crate::rulesets::dnd5e::d20::RollMode;
use crate::rulesets::dnd5e::effects::Modifiers;
use crate::rulesets::dnd5e::initiative::Initiative;
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::library::Library;
use crate::rulesets::dnd5e::terms::{Ability, Aspect, BASE_DC, Targeting, modifier, proficiency};

/// `side` is none for a form or a summoned creature.
pub(super) fn creature(
    name: &str,
    side: Option<Side>,
    table: &Table,
    library: &Library,
    store: &mut Store,
) -> Result<Creature, InputError> {
    let lacks = |key: Key, example| {
        let help = match table.origin {
            Origin::Cell(_) => format!("give this row a number such as {example}, in a column headed `{}`", key.name),
            _ => format!("add a line such as `{} = {example}`, or start `from` a roster entry", key.name),
        };
        InputError::at(&table.origin, format!("{name} has no `{}`", key.name)).help(help)
    };
    let in_place = features::in_place(name, table, store.edition)?;
    let listed: Vec<_> = features::named(table, library)?.into_iter().chain(&in_place).collect();
    let figures = Figures {
        features: listed.iter().flat_map(|feature| feature.keys.iter().copied()).collect(),
        ..figures(table)
    };
    let first_action = store.actions.len();
    let mut reader = Reader::new(store, library, figures, side.is_none());
    reader.style = table.choice(FIGHTING_STYLE).unwrap_or_default();
    reader.add_slots(table)?;
    let mut features = reader.features(&listed)?;
    let repertoire = reader.repertoire(name, table, &mut features)?;
    reader.resolve_uses(&repertoire)?;

    let mut modifiers = defenses(table);
    modifiers.merge(features.modifiers);
    let (mut menus, mut responses): ([Vec<_>; 5], _) = Default::default();
    for entry in &repertoire.entries {
        let action = reader.action_at(entry.variants[0]);
        modifiers.traits.grant(action);
        match action.phase() {
            Some(phase) => menus[phase as usize].push(entry.clone()),
            None if !action.triggers.is_empty() => Vec::push(&mut responses, (action.cues, entry.clone())),
            None => {}
        }
    }
    let is_caster = !repertoire.spells.is_empty();
    let tactics = match table.get(PLAN) {
        Some(_) => Tactics::Plan(reader.plan(table, &repertoire)?),
        None if table.flag(JUDGMENT).unwrap_or(is_caster) => Tactics::Judgment,
        None => Tactics::InOrder,
    };
    let saves = table.table(SAVES);
    let save = |ability: Ability| {
        saves.and_then(|saves| saves.whole(SCORES[ability as usize])).unwrap_or_else(|| modifier(score(table, ability)))
    };
    let challenge = table.get(CR).and_then(|cr| number(&cr.value.to_string()));
    let creature = Creature {
        name: name.to_owned(),
        kind: table.choice(TYPE).unwrap_or_default(),
        size: table.choice(SIZE).unwrap_or_default(),
        challenge: challenge.unwrap_or(reader.figures.level as f32),
        ac: table.whole(AC).ok_or_else(|| lacks(AC, 15))?,
        hp: table.dice(HP).ok_or_else(|| lacks(HP, 20))?,
        start_hp: table.whole(START_HP),
        temp_hp: table.whole(TEMP_HP).unwrap_or(0),
        hit_dice: hit_dice(table),
        scores: reader.figures.scores,
        saves: std::array::from_fn(|ability| save(Ability::VARIANTS[ability])),
        spell_modifier: reader.figures.spell_modifier,
        initiative: initiative(table, &modifiers),
        row: table.choice(ROW).unwrap_or_default(),
        death_saves: table.flag(DEATH_SAVES).unwrap_or(side == Some(Side::Hero)),
        modifiers,
        legendary_actions: table.whole(LEGENDARY_ACTIONS).unwrap_or(0),
        menus,
        responses,
        attack_action: repertoire.attack_action,
        weapon: repertoire.weapon,
        off_hand: repertoire.off_hand,
        precast: reader.precast(table, &repertoire)?,
        is_caster,
        can_disable: reader.can_disable,
        summons: reader.summons,
        unplayed_spells: repertoire.unplayed_spells,
        actions: first_action..reader.store.actions.len(),
        targeting: table.choice(TARGET).unwrap_or(if side == Some(Side::Enemy) {
            Targeting::Random
        } else {
            Targeting::Weakest
        }),
        tactics,
        features: reader.figures.features,
        recharges: reader.pools.iter().any(|pool| pool.recharge.is_some()),
        pools: reader.pools,
    };
    check(&creature, table)?;
    Ok(creature)
}

pub(super) fn figures(table: &Table) -> Figures {
    let level = table.whole(LEVEL).unwrap_or(1);
    let best_mental = || Ability::MENTAL.map(|ability| score(table, ability)).into_iter().max().unwrap_or_default();
    let spell_modifier =
        modifier(table.choice(SPELL_ABILITY).map_or_else(best_mental, |ability| score(table, ability)));
    Figures {
        level,
        caster_level: table.whole(CASTER_LEVEL).unwrap_or(level),
        scores: std::array::from_fn(|ability| score(table, Ability::VARIANTS[ability])),
        spell_modifier,
        spell_dc: table.whole(SPELL_DC).unwrap_or(BASE_DC + proficiency(level) + spell_modifier),
        spell_to_hit: table.whole(SPELL_TO_HIT).unwrap_or(proficiency(level) + spell_modifier),
        features: Vec::new(),
    }
}

/// The largest first, and no more than a byte can count.
fn hit_dice(table: &Table) -> Vec<u32> {
    let mut terms = table.dice(HIT_DICE).map(|dice| dice.terms).unwrap_or_default();
    terms.sort_by_key(|term| std::cmp::Reverse(term.sides));
    terms.iter().flat_map(|term| std::iter::repeat_n(term.sides, term.count as usize)).take(u8::MAX.into()).collect()
}

/// `template`, with its formulas worked out for the combatant of `table`.
pub(crate) fn fill_formulas(template: &Table, table: &Table) -> Result<Table, InputError> {
    let mut filled = template.clone();
    Formulas::new(&figures(table), &Library::built_in(), 0, 0).fill(&mut filled)?;
    Ok(filled)
}

fn initiative(table: &Table, modifiers: &Modifiers) -> Initiative {
    let own = table.whole(INITIATIVE).unwrap_or_else(|| modifier(score(table, Ability::Dexterity)));
    let added = modifiers.list.iter().filter(|it| it.aspect == Aspect::Initiative).map(|it| it.amount.dice.constant);
    let has = |aspect| modifiers.traits.always.contains(aspect);
    Initiative {
        bonus: (own + added.sum::<i64>()).clamp(-2 * MAX_STAT, 2 * MAX_STAT),
        mode: RollMode::of(has(Aspect::AdvantageInitiative), has(Aspect::DisadvantageInitiative)),
    }
}

impl Reader<'_> {
    fn add_slots(&mut self, table: &Table) -> Result<(), InputError> {
        if table.items(SLOTS).len() > MAX_SLOT.into() {
            return Err(table.error(SLOTS, format!("`slots` has more than {MAX_SLOT} levels")));
        }
        for (level, size) in (1..).zip(table.items(SLOTS).iter().filter_map(Node::whole)).filter(|&(_, size)| size > 0)
        {
            let pool = self.add_pool(&format!("level {level} slots"), size, table.choice(SLOTS_RECOVER));
            self.pools[usize::from(pool)].slot = level;
        }
        Ok(())
    }
}

fn check(Creature { name, hp, start_hp, .. }: &Creature, table: &Table) -> Result<(), InputError> {
    if hp.fixed().is_some_and(|hp| hp < 1) {
        let help = "`hp` is the maximum; a creature that starts dying has `start_hp = 0`";
        return Err(table.error(HP, format!("`hp` must be greater than 0: it is {hp}")).help(help));
    }
    if let Some(start_hp) = start_hp.filter(|&start_hp| start_hp > Creature::max_hp(hp.highest())) {
        let message = format!("`start_hp` must be at most `hp`: {name} starts with {start_hp}, and `hp` is {hp}");
        return Err(table.error(START_HP, message).help("lower `start_hp`, or raise `hp`"));
    }
    Ok(())
}
