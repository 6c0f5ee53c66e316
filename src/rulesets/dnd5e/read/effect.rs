//! The result keys of an action, an `effect` or a `miss`.

use super::amounts::{amount, damage};
use super::modifiers::set;
use super::reader::{Reader, Scope, is_set, required, tables};
use super::{predicate, stat_block};
use crate::input::{InputError, Key, Node, Table};
use crate::rulesets::COUNT;
use crate::rulesets::dnd5e::effects::{Change, Effect, Lasting, Name, Predicate, Save, Share};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::{MAX_SUMMONS, Tag, Who};

impl Scope {
    /// With what `table` says of its name and of being magical.
    pub(super) fn within(&self, table: &Table) -> Self {
        let mut scope = self.clone();
        table.text(TITLE).unwrap_or(&self.name).clone_into(&mut scope.name);
        match table.flag(MAGICAL) {
            Some(true) => scope.tags |= Tag::Magical,
            Some(false) => scope.tags -= Tag::Magical,
            None => {}
        }
        scope.tags.extend(is_set(table, NONLETHAL).then_some(Tag::Nonlethal));
        scope
    }

    pub(super) fn save_of(&self, table: &Table) -> Result<Option<Save>, InputError> {
        let Some(ability) = table.choice(SAVE) else { return Ok(None) };
        let dc = required(table, "saving throw", DC, table.whole(DC).or(self.default_dc))?;
        Ok(Some(Save { ability, dc, tags: self.tags, against: Default::default() }))
    }
}

impl Reader<'_> {
    /// All that `table` does to a target.
    pub(super) fn effect(&mut self, table: &Table, scope: &Scope) -> Result<Effect, InputError> {
        let save = scope.save_of(table)?;
        let mut effect = Effect {
            save,
            damage: damage(table)?,
            half: save.is_some() && table.flag(HALF).unwrap_or(true),
            ..self.consequences(table, &Scope { save: save.or(scope.save), ..scope.clone() })?
        };
        for (key, tag) in [(SAVE_ADVANTAGE, Tag::Advantage), (SAVE_DISADVANTAGE, Tag::Disadvantage)] {
            match table.flag(key) {
                Some(true) => effect.save_modes.push((tag, Predicate::default())),
                None if table.get(key).is_some() => effect.save_modes.push((tag, predicate::of(table, key)?)),
                Some(false) | None => {}
            }
        }
        if let Some(save) = save {
            if effect.is_empty() {
                return Err(table
                    .error(SAVE, "this `save` stands against nothing")
                    .help("add `damage`, a `condition`, or both"));
            }
            let unsaved = effect.effects.iter().filter(|further| further.save.is_none());
            let changes = || effect.changes.iter().chain(unsaved.clone().flat_map(|further| &further.changes));
            let lastings = changes()
                .filter_map(|change| if let Change::Lasting(id) = change { Some(id.0 as usize) } else { None });
            let against = lastings.flat_map(|place| self.store.lastings[place].conditions).collect();
            self.can_disable |= changes().next().is_some();
            effect.save = Some(Save { against, ..save });
        }
        Ok(effect)
    }

    /// All but the save and the damage.
    pub(super) fn consequences(&mut self, table: &Table, scope: &Scope) -> Result<Effect, InputError> {
        let mut effect = Effect { changes: self.changes(table, scope)?, ..Effect::default() };
        if scope.concentration && effect.changes.iter().any(|change| matches!(change, Change::Summon(..))) {
            let spell_slot = scope.spell_slot;
            let hold = Lasting { concentration: true, holds_summons: true, spell_slot, ..Lasting::named(&scope.name) };
            effect.effects.push(Effect { is_on_actor: true, ..Effect::of(Change::Lasting(self.add_lasting(hold))) });
        }
        effect.effects.extend(self.further(table, EFFECT, scope)?);
        effect.otherwise = self.further(table, MISS, scope)?;
        Ok(effect)
    }

    fn further(&mut self, table: &Table, key: Key, scope: &Scope) -> Result<Vec<Effect>, InputError> {
        let mut effects = Vec::new();
        for further in tables(table, key) {
            let further = &further.normalize(EFFECT_KEYS)?;
            check_needs(further)?;
            let is_on_actor = match further.choice(WHO) {
                None | Some(Who::Target) => false,
                Some(Who::Actor) => true,
                Some(_) => {
                    return Err(further
                        .error(WHO, "the `who` of an effect is \"self\" or \"target\"")
                        .help("give other targets under `then`"));
                }
            };
            let (when, fail_by) = (predicate::of(further, IF)?, further.whole(FAIL_BY).unwrap_or(0));
            effects.push(Effect { when, is_on_actor, fail_by, ..self.effect(further, &scope.within(further))? });
        }
        effects.retain(|effect| !effect.is_empty());
        Ok(effects)
    }

    /// In the order in which they are made.
    fn changes(&mut self, table: &Table, scope: &Scope) -> Result<Vec<Change>, InputError> {
        let mut changes: Vec<_> =
            table.items(END).iter().filter_map(Node::text).map(Name::of).map(Change::End).collect();
        let flagged = |key, change| is_set(table, key).then_some(change);
        let simple = [
            flagged(REVIVE, Change::Revive),
            table.whole(RAISE_MAX_HP).map(Change::RaiseMaxHp),
            amount(table, HEAL)?.map(Change::Heal),
            amount(table, GIVES_TEMP_HP)?.map(Change::TempHp),
            table.get(CURE).map(|_| Change::Cure(set(table, CURE))),
            table.decimal(DRAIN).map(Share::new).map(Change::Drain),
            flagged(REDUCE_MAX_HP, Change::ReduceMaxHp),
            flagged(DROP, Change::Drop),
            flagged(KILL, Change::Kill),
            flagged(DISPEL, Change::Dispel),
            table.whole(RESTORE_SLOTS).map(Change::RestoreSlots),
            flagged(STABILIZE, Change::Stabilize),
            flagged(PASS_ON, Change::PassOn),
            Some(self.further(table, ONE_OF, scope)?).filter(|effects| !effects.is_empty()).map(Change::OneOf),
            self.pool(table, RESTORE)?.map(Change::Restore),
        ];
        changes.extend(simple.into_iter().flatten());
        if let Some(summoned) = table.table(SUMMON) {
            let mut summoned = stat_block::resolve(summoned)?;
            let count = summoned.remove(COUNT.name).and_then(|count| count.whole()).unwrap_or(1).min(MAX_SUMMONS);
            if !self.is_a_form {
                self.summons = self.summons.max(count);
                changes.push(Change::Summon(self.add_form(summoned), count));
            }
        }

        let mut short = Table::at(table.origin.clone());
        short
            .entries
            .extend(table.entries.iter().filter(|it| CONDITION_KEYS.iter().any(|key| key.name == it.key)).cloned());
        if table.get(CONDITION).is_some() {
            let taken = std::mem::take(&mut short);
            changes.push(Change::Lasting(self.lasting(&taken, scope, table.get(SAVE).is_some())?));
        }
        if let Some(lasting) = table.table(LASTING) {
            short.overlay(lasting);
            changes.push(Change::Lasting(self.lasting(&short, scope, false)?));
        }
        Ok(changes)
    }
}

/// Refuses a key that means nothing without another.
pub(super) fn check_needs(table: &Table) -> Result<(), InputError> {
    const LASTS: &[Key] = &[SAVE, CONDITION, LASTING];
    const NEEDS: [(Key, &[Key]); 15] = [
        (DC, &[SAVE]),
        (HALF, &[SAVE, TO_HIT]),
        (SAVE_ADVANTAGE, &[SAVE]),
        (SAVE_DISADVANTAGE, &[SAVE]),
        (MISS, &[SAVE, TO_HIT]),
        (BELOW, &[HEAL, THEN, EFFECT]),
        (SHARED, &[HEAL]),
        (RANGED, &[TO_HIT]),
        (FINESSE, &[TO_HIT]),
        (ROUNDS, LASTS),
        (UNTIL, LASTS),
        (ESCAPE, LASTS),
        (SPEND, &[POOL]),
        (CHANCE, &[ON]),
        (DC_ADDS_DAMAGE, &[SURVIVE]),
    ];
    let has = |key: &Key| table.get(*key).is_some();
    match NEEDS.iter().find(|(key, needs)| has(key) && !needs.iter().any(has)) {
        Some((key, needs)) => {
            Err(table.error(*key, format!("`{}` means nothing without `{}`", key.name, needs[0].name)))
        }
        None => Ok(()),
    }
}
