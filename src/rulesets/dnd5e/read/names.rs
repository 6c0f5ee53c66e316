//! The names by which `use`, `plan` and `precast` refer to what a creature can do.

use super::reader::Reader;
use super::repertoire::{ATTACK_ACTION, Repertoire};
use super::spells::{Payment, name_and_slot};
use crate::input::{InputError, Node, Table, suggest};
use crate::rulesets::dnd5e::cast::{Entry, PlanEntry};
use crate::rulesets::dnd5e::effects::{Action, ActionId, Move, Name};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::state::MAX_FRAMES;
use crate::rulesets::dnd5e::terms::Cost;
use crate::text::{abridged, grouped};

/// The most moves that one action may come to, with those of the actions that it names.
const MAX_MOVES: usize = 1000;

impl Reader<'_> {
    fn first_of(&self, entry: &Entry) -> &Action {
        &self.store.actions[entry.variants[0].0 as usize]
    }

    fn unknown(&self, repertoire: &Repertoire, name: &str, node: &Node) -> InputError {
        let known = repertoire.entries.iter().map(|entry| self.first_of(entry).name.as_str());
        node.error(format!("this creature has no attack, action or spell `{}`", abridged(name)))
            .help(suggest(name, known))
    }

    /// The variants of the entry called `name`, with only that `slot` if one is given. It is never `not`.
    fn variants(
        &self,
        repertoire: &Repertoire,
        name: &str,
        slot: Option<u8>,
        not: Option<ActionId>,
    ) -> Option<Vec<ActionId>> {
        let key = self.key_of(repertoire, name);
        let is_meant = |entry: &&Entry| {
            let action = self.first_of(entry);
            (action.key == key || action.origin == key) && not.is_none_or(|not| !entry.variants.contains(&not))
        };
        let entry = repertoire
            .entries
            .iter()
            .filter(is_meant)
            .min_by_key(|entry| self.first_of(entry).cost == Cost::Legendary)?;
        let has_the_slot = |id: &ActionId| slot.is_none_or(|slot| self.store.actions[id.0 as usize].slot == slot);
        Some(entry.variants.iter().copied().filter(has_the_slot).collect())
    }

    /// A spell's alias stands for its name.
    fn key_of(&self, repertoire: &Repertoire, name: &str) -> Name {
        let key = Name::of(name);
        let spell = repertoire.spells.contains(&key).then(|| self.library.spells.find(name)).flatten();
        spell.map_or(key, |(_, spell)| spell.keys[0])
    }

    /// Fills in the moves that `use` entries stand for.
    pub(super) fn resolve_uses(&mut self, repertoire: &Repertoire) -> Result<(), InputError> {
        let mut next = 0;
        // A spell that is read for one may bring more.
        while let Some((id, place, node)) = self.uses.get(next).cloned() {
            if next == MAX_MOVES * 10 {
                return Err(node.error("`use` entries name each other without end"));
            }
            self.action_at(id).moves[place] = self.used(repertoire, id, &node)?;
            next += 1;
        }
        for (id, _, node) in &self.uses {
            if !self.is_bounded(*id, MAX_FRAMES - 1, &mut { MAX_MOVES }) {
                let limits = format!(
                    "{} actions deep, or comes to more than {} moves",
                    MAX_FRAMES - 1,
                    grouped(MAX_MOVES as u64)
                );
                return Err(node
                    .error(format!("this `use` goes more than {limits}"))
                    .help("an action must not use itself"));
            }
        }
        Ok(())
    }

    fn used(&mut self, repertoire: &Repertoire, user: ActionId, node: &Node) -> Result<Move, InputError> {
        let text = node.text().unwrap_or_default();
        match text.to_lowercase().as_str() {
            "attack" => return Ok(Move::AttackAction),
            "weapon" => return Ok(Move::Weapon),
            "cantrip" => return Ok(Move::Spell(0)),
            "spell" => return Ok(Move::Spell(MAX_SLOT)),
            _ => {}
        }
        if let Some(variants) = self.variants(repertoire, text, None, Some(user)) {
            return Ok(Move::Use(variants));
        }
        let mut options = Vec::new();
        for option in text.split(" or ") {
            let (name, slot) = name_and_slot(option.trim(), node)?;
            match (self.variants(repertoire, name, slot, Some(user)), self.library.spells.find(name)) {
                _ if name == "weapon" => options.extend(repertoire.weapon),
                (Some(variants), _) if !variants.is_empty() => options.extend(variants),
                // A monster's action may cast what it has no slot for, but a spell casts only what its caster knows.
                (_, Some((_, spell))) if spell.is_played() && self.action_at(user).spell_level.is_none() => {
                    let entries = self.spell(&spell.name, &spell.table, Payment::Innate(slot, None))?;
                    options.extend(entries.into_iter().flat_map(|entry| entry.variants));
                }
                (_, Some(_)) => {}
                (_, None) => return Err(self.unknown(repertoire, name, node)),
            }
        }
        Ok(Move::Use(options))
    }

    fn is_bounded(&self, id: ActionId, depth: usize, moves_left: &mut usize) -> bool {
        self.store.actions[id.0 as usize].moves.iter().all(|step| {
            let Some(left) = moves_left.checked_sub(1) else { return false };
            *moves_left = left;
            let Move::Use(options) = step else { return true };
            depth > 0 && options.iter().all(|&option| self.is_bounded(option, depth - 1, moves_left))
        })
    }

    pub(super) fn plan(&self, table: &Table, repertoire: &Repertoire) -> Result<Vec<PlanEntry>, InputError> {
        let entry = |node: &Node| {
            let (name, slot) = name_and_slot(node.text().unwrap_or_default(), node)?;
            let key = self.key_of(repertoire, name);
            let is_known = key == Name::of(ATTACK_ACTION)
                || repertoire.spells.contains(&key)
                || self.variants(repertoire, name, None, None).is_some();
            if is_known { Ok(PlanEntry { key, slot }) } else { Err(self.unknown(repertoire, name, node)) }
        };
        table.items(PLAN).iter().map(entry).collect()
    }

    /// Each takes the lowest slot that the ones before it have left.
    pub(super) fn precast(&self, table: &Table, repertoire: &Repertoire) -> Result<Vec<ActionId>, InputError> {
        let (mut left, mut precast): (Vec<_>, Vec<ActionId>) =
            (self.pools.iter().map(|pool| pool.size).collect(), Vec::new());
        let action = |id: &ActionId| &self.store.actions[id.0 as usize];
        for node in table.items(PRECAST) {
            let (name, slot) = name_and_slot(node.text().unwrap_or_default(), node)?;
            if self.library.spells.find(name).is_some_and(|(_, spell)| !spell.is_played()) {
                continue;
            }
            let can_pay =
                |id: &ActionId| action(id).charges.iter().all(|charge| left[usize::from(charge.pool)] >= charge.amount);
            let id =
                self.variants(repertoire, name, slot, None).into_iter().flatten().find(can_pay).ok_or_else(|| {
                    node.error(format!("there is no slot left for `{}`", abridged(name)))
                        .help("add one to `slots`, or take the spell out of `precast`")
                })?;
            if let Some(other) = precast.iter().find(|other| action(other).concentration && action(&id).concentration) {
                let message = format!("{} and {} both need concentration", action(other).name, action(&id).name);
                return Err(node.error(message).help("keep one of them in `precast`"));
            }
            action(&id).charges.iter().for_each(|charge| left[usize::from(charge.pool)] -= charge.amount);
            precast.push(id);
        }
        Ok(precast)
    }
}
