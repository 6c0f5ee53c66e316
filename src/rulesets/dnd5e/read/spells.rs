//! Spells, and other actions that burn a slot: each is read once for every slot that could pay for it.

use super::formula::Formulas;
use super::metamagic;
use super::reader::{Reader, Scope, required, tables};
use crate::input::{InputError, Key, Node, Table, Value};
use crate::rulesets::dnd5e::cast::Entry;
use crate::rulesets::dnd5e::effects::{ActionId, Charge, Name};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::Tag;

/// What pays for a spell.
#[derive(Clone, Copy)]
pub(super) enum Payment {
    Slots,
    /// It is cast at this level, or else its own, from this pool, or else at will.
    Innate(Option<u8>, Option<u16>),
}

/// A spell's name, and the level after its `@`.
pub(super) fn name_and_slot<'t>(text: &'t str, node: &Node) -> Result<(&'t str, Option<u8>), InputError> {
    let Some((name, slot)) = text.rsplit_once('@') else { return Ok((text, None)) };
    let slot = slot.trim().parse().ok().filter(|slot| (1..=MAX_SLOT).contains(slot));
    let error = || {
        node.error("what follows `@` must be the level of a slot, from 1 to 9").help("write it as in \"fireball@4\"")
    };
    Ok((name.trim(), Some(slot.ok_or_else(error)?)))
}

/// The value of a key that is needed before any formula can be worked out.
fn plain(table: &Table, key: Key) -> Result<Option<Node>, InputError> {
    table.get(key).map(|node| key.kind.normalize(key.name, node)).transpose()
}

impl Reader<'_> {
    /// An entry for each way to cast it. `written` is the spell, perhaps with metamagic laid over it.
    pub(super) fn spell(&mut self, name: &str, written: &Table, payment: Payment) -> Result<Vec<Entry>, InputError> {
        let level =
            required(written, "spell", SPELL_LEVEL, plain(written, SPELL_LEVEL)?.and_then(|level| level.whole()))?;
        let mut base = written.clone();
        base.set(TITLE.name, Value::Text(name.to_owned()));
        base.remove(MODES.name);
        let laid_over = |mode: &Table| {
            let mut table = base.clone();
            table.overlay(mode);
            let own = mode.text(TITLE).filter(|own| !own.contains(name));
            own.inspect(|own| table.set(TITLE.name, Value::Text(format!("{name} ({own})"))));
            table
        };
        let mut ways: Vec<_> = tables(written, MODES).map(laid_over).collect();
        if ways.is_empty() {
            ways.push(base);
        }
        let scope = Scope { origin: Some(Name::of(name)), tags: Tag::Spell | Tag::Magical, ..self.scope(name) };
        let entries = ways.iter().map(|way| self.by_slot(way, SPELL_KEYS, &scope, level, payment));
        entries.filter_map(Result::transpose).collect()
    }

    pub(super) fn scope(&self, name: &str) -> Scope {
        Scope { name: name.to_owned(), default_dc: Some(self.figures.spell_dc.max(0) as u32), ..Scope::default() }
    }

    /// An action of a feature, or of the combatant itself.
    pub(super) fn entry(&mut self, written: &Table, scope: &Scope) -> Result<Option<Entry>, InputError> {
        match plain(written, SLOT)?.and_then(|slot| slot.whole()) {
            Some(level) => self.by_slot(written, ACTION_KEYS, scope, level, Payment::Slots),
            None if scope.is_held => self.by_slot(written, ACTION_KEYS, scope, 0, Payment::Slots),
            None => Ok(self.action(written, scope, None)?.map(Entry::of)),
        }
    }

    /// None if nothing can pay for it.
    fn by_slot(
        &mut self,
        written: &Table,
        keys: &[Key],
        scope: &Scope,
        level: u8,
        payment: Payment,
    ) -> Result<Option<Entry>, InputError> {
        let highest = plain(written, MAX_SLOT_USED)?.and_then(|slot| slot.whole()).unwrap_or(MAX_SLOT);
        let slots: Vec<(u8, Option<u16>)> = match payment {
            Payment::Innate(slot, pool) => vec![(slot.unwrap_or(level).max(level), pool)],
            Payment::Slots if level == 0 => vec![(0, None)],
            Payment::Slots => {
                let pools = (0..).zip(&self.pools).filter(|(_, pool)| (level..=highest).contains(&pool.slot));
                pools.map(|(place, pool)| (pool.slot, Some(place))).collect()
            }
        };
        let is_spell = scope.tags.contains(Tag::Spell);
        let mut entry = Entry { variants: Vec::new(), scales: written.get(COUNTER).or(written.get(DISPEL)).is_some() };
        let mut first_read: Option<(ActionId, bool)> = None;
        for (slot, pool) in slots {
            let id = match first_read {
                Some((first, false)) if self.uses.iter().all(|(id, ..)| *id != first) => {
                    let mut again = self.action_at(first).clone();
                    again.charges.pop();
                    self.add_action(again)
                }
                _ => {
                    let (formulas, mut table) =
                        (Formulas::new(&self.figures, self.library, slot, level), written.clone());
                    formulas.fill(&mut table)?;
                    let (mut table, scales) = (table.normalize(keys)?, formulas.depends_on_the_slot());
                    if is_spell {
                        metamagic::work_in(&mut table)?;
                    }
                    let has_uses = table.get(USES).or(table.get(RECHARGE)).is_some();
                    let uses_pool =
                        first_read.filter(|_| has_uses).map(|(first, _)| self.action_at(first).charges[0].pool);
                    let scope = Scope { spell_slot: is_spell.then_some(slot), ..scope.clone() };
                    let Some(id) = self.action(&table, &scope, uses_pool)? else { continue };
                    entry.scales |= scales;
                    first_read.get_or_insert((id, scales));
                    id
                }
            };
            let action = self.action_at(id);
            (action.slot, action.spell_level) = (slot, is_spell.then_some(level));
            action.charges.extend(pool.map(|pool| Charge { pool, amount: 1 }));
            action.is_quiet &= pool.is_none() && !is_spell;
            entry.variants.push(id);
        }
        Ok(Some(entry).filter(|entry| !entry.variants.is_empty()))
    }
}
