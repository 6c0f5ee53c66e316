//! All that a creature can do: its attacks, its actions, those of its features, and its spells.

use std::sync::Arc;

use enumset::EnumSet;

use super::features::Features;
use super::gear::{self, HandAttack};
use super::reader::{Reader, Scope, required, tables};
use super::spells::{Payment, name_and_slot};
use super::{metamagic, predicate};
use crate::input::{InputError, Node, Table};
use crate::rulesets::dnd5e::cast::Entry;
use crate::rulesets::dnd5e::effects::{Action, ActionId, Activity, Aim, Attack, Fact, Move, Name, Predicate, Targets};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::{Cost, Who};

/// What a plan and a `use` call the Attack action.
pub(super) const ATTACK_ACTION: &str = "Attack";

#[derive(Default)]
pub(super) struct Repertoire {
    /// In the order in which they are tried. Single attacks are among them, to be named by `use`.
    pub entries: Vec<Entry>,
    pub attack_action: Option<ActionId>,
    pub weapon: Option<ActionId>,
    pub off_hand: Option<ActionId>,
    /// Every spell that it knows, played or not.
    pub spells: Vec<Name>,
    pub unplayed_spells: Vec<String>,
}

/// Each spell that a combatant names, with where it does and whether it is innate.
pub(super) fn listed_spells(table: &Table) -> impl Iterator<Item = (&str, &Node, bool)> {
    let innate = table.table(INNATE).into_iter().flat_map(|innate| &innate.entries);
    let with_slots = [SPELLS, PRECAST].into_iter().flat_map(|key| table.items(key));
    innate
        .map(|it| (it.key.as_str(), &it.node, true))
        .chain(with_slots.map(|node| (node.text().unwrap_or_default(), node, false)))
}

impl Reader<'_> {
    pub(super) fn repertoire(
        &mut self,
        name: &str,
        table: &Table,
        features: &mut Features,
    ) -> Result<Repertoire, InputError> {
        let mut repertoire = Repertoire::default();
        let (main_hand, off_hand) = gear::attacks(name, table, self.store.edition)?;
        let attacks = self.attacks(table, main_hand, &mut repertoire)?;
        if table.items(ACTION).len() > MAX_ATTACKS as usize {
            return Err(table.error(ACTION, format!("`action` is over the limit of {MAX_ATTACKS} actions")));
        }
        for action in tables(table, ACTION) {
            repertoire.entries.extend(self.entry(action, &Scope { name: "an action".to_owned(), ..Scope::default() })?);
        }
        repertoire.entries.append(&mut features.entries);
        self.spells(table, &features.metamagic, &mut repertoire)?;

        if !attacks.is_empty() {
            let id = self.quiet_action(ATTACK_ACTION, Cost::Action, attacks);
            (self.action_at(id).is_the_attack_action, repertoire.attack_action) = (true, Some(id));
        }
        if let Some(off_hand) = off_hand {
            let is_a_nick = off_hand.is_a_nick;
            let moves = vec![Move::Perform(self.hand_attack(off_hand)?)];
            let id = self.quiet_action("Off-hand attack", if is_a_nick { Cost::Free } else { Cost::Bonus }, moves);
            self.action_at(id).once_a_turn = is_a_nick;
            self.action_at(id).when = Predicate::of(Fact::Attacked);
            repertoire.off_hand = Some(id);
        }
        repertoire.entries.extend([repertoire.attack_action, repertoire.off_hand].into_iter().flatten().map(Entry::of));
        Ok(repertoire)
    }

    fn quiet_action(&mut self, name: &str, cost: Cost, moves: Vec<Move>) -> ActionId {
        self.add_action(Action { is_quiet: true, ..Action::new(name, cost, moves) })
    }

    fn hand_attack(
        &mut self,
        HandAttack { name, attack, mastery, .. }: HandAttack,
    ) -> Result<Arc<Activity>, InputError> {
        let mut mastery = mastery.unwrap_or_default();
        mastery.remove(GRANTED.name);
        let scope = Scope { name: mastery.text(TITLE).unwrap_or_default().to_owned(), ..Scope::default() };
        let effect = self.consequences(&mastery.normalize(ACTION_KEYS)?, &scope)?;
        let attack = Some(Attack { table: self.attack_table(&attack.damage), ..attack });
        Ok(Arc::new(Activity { name, targets: Targets::one(Who::Foes, Aim::Targeting), attack, effect }))
    }

    /// The moves of the Attack action: the attacks with the main hand, and then a stat block's.
    fn attacks(
        &mut self,
        table: &Table,
        main_hand: Option<HandAttack>,
        repertoire: &mut Repertoire,
    ) -> Result<Vec<Move>, InputError> {
        let mut attacks = Vec::new();
        if let Some(main_hand) = main_hand {
            attacks.push((main_hand.count, self.hand_attack(main_hand)?));
        }
        for written in tables(table, ATTACK) {
            required(written, "attack", TO_HIT, written.get(TO_HIT))?;
            let scope = Scope { name: "an attack".to_owned(), ..Scope::default() }.within(written);
            if let Some(mut activity) = self.activity(written, &scope, EnumSet::new(), true)? {
                activity.targets.only.require(predicate::of(written, IF)?);
                attacks.push((written.whole(TIMES).unwrap_or(1), Arc::new(activity)));
            }
        }
        let total: usize = attacks.iter().map(|(count, _)| count).sum();
        if total > MAX_ATTACKS as usize {
            let message = format!("`attack` is over the limit of {MAX_ATTACKS} attacks a turn: they add up to {total}");
            return Err(table.error(ATTACK, message));
        }
        for (_, attack) in &attacks {
            let single = self.quiet_action(&attack.name, Cost::None, vec![Move::Perform(Arc::clone(attack))]);
            repertoire.weapon.get_or_insert(single);
            repertoire.entries.push(Entry::of(single));
        }
        Ok(attacks.into_iter().flat_map(|(count, attack)| std::iter::repeat_n(Move::Perform(attack), count)).collect())
    }

    /// Innate spells come first, since they spend no slot.
    fn spells(&mut self, table: &Table, metamagic: &[Table], repertoire: &mut Repertoire) -> Result<(), InputError> {
        let library = self.library;
        for (text, node, is_innate) in listed_spells(table) {
            let (name, slot) = name_and_slot(text, node)?;
            let (_, spell) = library.spells.get(name, node)?;
            let is_listed = |key| table.items(key).iter().any(|listed: &Node| std::ptr::eq(listed, node));
            let is_known = repertoire.spells.contains(&spell.keys[0]);
            repertoire.spells.extend(&spell.keys);
            if is_known && is_listed(PRECAST) {
                continue;
            }
            if !spell.is_played() {
                repertoire
                    .unplayed_spells
                    .extend(spell.table.flag(MATTERS).unwrap_or(false).then(|| spell.name.clone()));
                continue;
            }
            let payment = match is_innate {
                true => Payment::Innate(slot, node.whole().map(|uses| self.add_pool(&spell.name, uses, None))),
                false => Payment::Slots,
            };
            let written = metamagic::always(&spell.table, metamagic, library)?;
            let entries = self.spell(&spell.name, &written, payment)?;
            if entries.is_empty() {
                repertoire.unplayed_spells.push(format!("{} (it has no slot for it)", spell.name));
            }
            repertoire.entries.extend(entries);
            if !is_innate {
                for (name, table) in metamagic::options(&spell.name, &written, metamagic, library)? {
                    repertoire.entries.extend(self.spell(&name, &table, payment)?);
                }
            }
        }
        Ok(())
    }
}
