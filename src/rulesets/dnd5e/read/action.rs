//! An action: its trigger, its cost and its moves.

use std::sync::Arc;

use enumset::EnumSet;

use super::amounts::amount;
use super::modifiers::set;
use super::reader::{Reader, Scope, is_set, tables};
use super::{metamagic, predicate};
use crate::input::{InputError, Key, Node, Table};
use crate::rulesets::dnd5e::effects::{
    Action, ActionId, Activity, Amendment, Charge, Fact, Move, Name, Predicate, Reduction, Share,
};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::{Cost, Rest, Trigger, Who};

impl Reader<'_> {
    /// None if it has no uses. `uses_pool` holds them already, if it was read before with another slot.
    pub(super) fn action(
        &mut self,
        table: &Table,
        outer: &Scope,
        uses_pool: Option<u16>,
    ) -> Result<Option<ActionId>, InputError> {
        let mut scope = outer.within(table);
        let key = Name::of(&scope.name);
        let origin = *scope.origin.get_or_insert(key);
        scope.concentration |= is_set(table, CONCENTRATION);
        let triggers: EnumSet<Trigger> = set(table, ON);
        let cost = table.choice(COST).unwrap_or(if triggers.is_empty() { Cost::Action } else { Cost::Free });
        check_cost(table, cost, triggers)?;
        if table.whole(USES) == Some(0) {
            return Ok(None);
        }
        let charges = self.charges(table, &scope.name, uses_pool)?;

        // With no trigger, a test of the other creature can only be about the target.
        let (mut when, mut of_target) = (predicate::of(table, IF)?, Predicate::default());
        if triggers.is_empty() && when.facts().any(|fact| matches!(fact, Fact::Other(_))) {
            std::mem::swap(&mut when, &mut of_target);
        }
        let amendment = amendment(table, &scope, triggers)?;
        let mut own = table.clone();
        if matches!(amendment, Some(Amendment::Survive { .. } | Amendment::Counter(_))) {
            own.entries.retain(|entry| ![SAVE, DC, DC_ADDS_DAMAGE].iter().any(|key| key.name == entry.key));
        }
        let (mut moves, mut uses) = (Vec::new(), Vec::new());
        self.moves(&own, &scope, (triggers, of_target), &mut moves, &mut uses)?;
        if moves.is_empty() && amendment.is_none() {
            let lacks_only_a_form = self.is_a_form && table.get(SUMMON).is_some();
            let error = InputError::at(&table.origin, "this action has none of `to_hit`, `save` and `heal`, nor any other result")
                .help("an action attacks (`to_hit`), forces a saving throw (`save` and `dc`), heals (`heal`) or leaves a `lasting`");
            return if lacks_only_a_form { Ok(None) } else { Err(error) };
        }

        let mut action = Action {
            origin,
            legendary_cost: if cost == Cost::Legendary { table.whole(LEGENDARY_COST).unwrap_or(1) } else { 0 },
            triggers,
            when,
            chance: table.decimal(CHANCE).map(Share::new),
            charges,
            is_of_a_form: self.is_a_form,
            once_a_turn: is_set(table, PER_TURN) || (cost == Cost::Free && triggers.is_empty()),
            slot: scope.spell_slot.unwrap_or(0),
            concentration: is_set(table, CONCENTRATION),
            tags: scope.tags,
            amendment,
            ..Action::new(&scope.name, cost, moves)
        };
        let only_marks =
            |it: &Activity| it.targets.who == Who::Actor && it.effect.save.is_none() && it.effect.damage.is_empty();
        let shows_for_itself =
            (action.rider().is_some() && triggers.contains(Trigger::Hit)) || action.activities().all(only_marks);
        action.is_quiet = !triggers.is_empty()
            && action.is_automatic()
            && shows_for_itself
            && table.get(HEAL).is_none()
            && uses.is_empty();
        let id = self.add_action(action);
        self.uses.extend(uses.into_iter().map(|(place, node)| (id, place, node)));
        Ok(Some(id))
    }

    /// Adds the own result of `table`, then what it names in `use`, and then its `then`.
    fn moves(
        &mut self,
        table: &Table,
        scope: &Scope,
        (triggers, of_target): (EnumSet<Trigger>, Predicate),
        moves: &mut Vec<Move>,
        uses: &mut Vec<(usize, Node)>,
    ) -> Result<(), InputError> {
        if let Some(mut activity) = self.activity(table, scope, triggers, false)? {
            activity.targets.only.require(of_target);
            let (first, targets) = (moves.len(), activity.targets.clone());
            moves.extend(std::iter::repeat_n(Move::Perform(Arc::new(activity)), table.whole(TIMES).unwrap_or(1)));
            if let Some(stronger) = metamagic::with_bonus(table, ADD_DAMAGE)?
                && let Some(activity) = self.activity(&stronger, scope, triggers, false)?
            {
                moves[first] = Move::Perform(Arc::new(Activity { targets, ..activity }));
            }
        }
        for node in table.items(USE) {
            uses.push((moves.len(), node.clone()));
            moves.push(Move::Use(Vec::new()));
        }
        for next in tables(table, THEN) {
            let next = &next.normalize(ACTION_KEYS)?;
            self.moves(next, &scope.within(next), (triggers, predicate::of(next, IF)?), moves, uses)?;
        }
        if moves.len() > MAX_ATTACKS as usize * 2 {
            return Err(InputError::at(
                &table.origin,
                format!("this action is over the limit of {} moves", MAX_ATTACKS * 2),
            ));
        }
        Ok(())
    }

    /// That of its `uses` or `recharge` comes first.
    fn charges(&mut self, table: &Table, name: &str, uses_pool: Option<u16>) -> Result<Vec<Charge>, InputError> {
        let one = |pool| Charge { pool, amount: 1 };
        let mut charges = Vec::new();
        match (table.whole(USES), table.whole(RECHARGE)) {
            (Some(_), Some(_)) => {
                return Err(table
                    .error(RECHARGE, "an action has `uses` or `recharge`, not both")
                    .help("keep one of them"));
            }
            (Some(uses), None) => {
                charges.push(one(uses_pool.unwrap_or_else(|| self.add_pool(name, uses, table.choice(RECOVERS)))))
            }
            (None, Some(need)) => {
                let shared = table.text(POOL).and_then(|pool| self.find_pool(pool)).or(uses_pool);
                let pool =
                    shared.unwrap_or_else(|| self.add_pool(table.text(POOL).unwrap_or(name), 1, Some(Rest::Short)));
                self.pools[usize::from(pool)].recharge = Some(need);
                return Ok(vec![one(pool)]);
            }
            (None, None) => {}
        }
        if let Some(pool) = self.pool(table, POOL)? {
            charges.push(Charge { pool, amount: table.whole(SPEND).unwrap_or(1) });
        }
        Ok(charges)
    }
}

fn check_cost(table: &Table, cost: Cost, triggers: EnumSet<Trigger>) -> Result<(), InputError> {
    match cost {
        Cost::Reaction if triggers.is_empty() => {
            Err(table.error(COST, "a reaction needs a trigger").help("say what sets it off, as in on = \"hit_by\""))
        }
        Cost::Action | Cost::Legendary | Cost::None if !triggers.is_empty() => {
            Err(table.error(COST, "the `cost` of a trigger is \"free\", \"reaction\" or \"bonus\""))
        }
        _ => Ok(()),
    }
}

fn amendment(table: &Table, scope: &Scope, triggers: EnumSet<Trigger>) -> Result<Option<Amendment>, InputError> {
    use Trigger::*;
    let failure = (Miss | FailedSave, "miss or failed_save");
    let (key, amendment, (allowed, names)): (Key, _, _) = match () {
        () if let Some(dice) = amount(table, PARRY)? => {
            (PARRY, Amendment::Parry(dice), (HitBy | AllyHit, "hit_by or ally_hit"))
        }
        () if table.get(REDUCE).is_some() => (
            REDUCE,
            Amendment::Reduce(amount(table, REDUCE)?.map_or(Reduction::Half, Reduction::By)),
            (HitBy.into(), "hit_by"),
        ),
        () if let Some(dice) = amount(table, ADD)? => (ADD, Amendment::Add(dice), failure),
        () if is_set(table, REROLL) => (REROLL, Amendment::Reroll, failure),
        () if is_set(table, SUCCEED) => (SUCCEED, Amendment::Succeed, failure),
        () if is_set(table, SURVIVE) => {
            let survive =
                Amendment::Survive { save: scope.save_of(table)?, dc_adds_damage: is_set(table, DC_ADDS_DAMAGE) };
            (SURVIVE, survive, (Dropping.into(), "dropping"))
        }
        () if is_set(table, COUNTER) => {
            (COUNTER, Amendment::Counter(scope.save_of(table)?), (Spell | Attacked, "spell or attacked"))
        }
        () => return Ok(None),
    };
    if triggers.is_empty() || !triggers.is_subset(allowed) {
        return Err(table.error(key, format!("`{}` needs `on` to be {names}", key.name)));
    }
    Ok(Some(amendment))
}
