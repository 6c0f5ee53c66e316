//! A `lasting`.

use std::sync::Arc;

use super::modifiers::{modifiers, set};
use super::reader::{Reader, Scope, tables};
use super::stat_block;
use crate::input::{InputError, Table};
use crate::rulesets::dnd5e::effects::{
    Action, ActionId, Activity, Aim, Change, Effect, Fact, Lasting, LastingId, Move, Predicate, Quality, Save, Share,
    Targets,
};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::{Aspect, Condition, Cost, Ending, Tag, Trigger, Until, Who};

impl Reader<'_> {
    /// `repeats` is whether the save is repeated unless the table says otherwise.
    pub(super) fn lasting(&mut self, table: &Table, scope: &Scope, repeats: bool) -> Result<LastingId, InputError> {
        // However a spell is cast, as in "Haste (Twinned)", it leaves the same thing.
        let of_a_spell = scope.spell_slot.and_then(|_| scope.name.split(" (").next());
        let name = table.text(TITLE).or(of_a_spell).unwrap_or(&scope.name);
        let conditions = set(table, CONDITION);
        let mut lasting = Lasting {
            conditions,
            modifiers: modifiers(table, &scope.name)?,
            decoys: table.whole(DECOYS).unwrap_or(0),
            skip_turn: table.decimal(SKIP_TURN).map(Share::new),
            ends_on: set(table, ENDS_ON),
            save: scope.save_of(table)?.or(scope.save).map(|save| Save { against: conditions, ..save }),
            saves: table.whole(SAVES_TO_END).unwrap_or(1),
            hours: table.whole(HOURS).unwrap_or(0),
            escape_dc: table.whole(ESCAPE),
            concentration: scope.concentration,
            spell_slot: scope.spell_slot,
            worth: table.decimal(WORTH).map(|worth| worth as f32),
            ..Lasting::named(name)
        };
        let usual = if scope.tags.contains(Tag::Spell) { Until::SourceTurnStart } else { Until::TurnEnd };
        (lasting.rounds, lasting.until) = match (table.whole(ROUNDS), table.choice(UNTIL)) {
            (Some(0), _) => (Some(1), Until::AnyTurnEnd),
            (rounds, None) => (rounds, usual),
            (rounds, Some(until)) => (rounds.or(Some(1)), until),
        };
        if table.flag(REPEAT_SAVE).unwrap_or(repeats || table.get(ENDING_SAVE).or(table.get(SAVES_TO_END)).is_some()) {
            if lasting.save.is_none() {
                return Err(table.error(REPEAT_SAVE, "`repeat_save` means nothing without a `save` that brings it"));
            }
            lasting.ends_on |= Ending::Save;
        }
        if conditions.contains(Condition::Grappled) {
            lasting.ends_on |= Ending::SourceDown;
        }
        for (aspect, is_there) in
            [(Aspect::Decoys, lasting.decoys > 0), (Aspect::SkipTurn, lasting.skip_turn.is_some())]
        {
            lasting.modifiers.traits.possible.extend(is_there.then_some(aspect));
        }
        if let Some(form) = table.table(FORM).filter(|_| !self.is_a_form) {
            lasting.form = Some(self.add_form(stat_block::resolve(form)?));
        }
        if table.get(TITLE).is_none() && !conditions.is_empty() && !lasting.has_own_rules() {
            lasting.name = None;
        }
        self.grant_actions(
            table,
            &Scope { name: name.to_owned(), is_held: true, save: None, ..scope.clone() },
            &mut lasting,
        )?;
        Ok(self.add_lasting(lasting))
    }

    fn grant_actions(&mut self, table: &Table, scope: &Scope, lasting: &mut Lasting) -> Result<(), InputError> {
        for granted in tables(table, GRANTED) {
            let granted = granted.normalize(ACTION_KEYS)?;
            // What the end of a spell brings outlasts it.
            let outlasts = !set::<Trigger>(&granted, ON).is_disjoint(Trigger::End | Trigger::Expire);
            let scope = Scope { concentration: scope.concentration && !outlasts, ..scope.clone() };
            lasting.actions.extend(self.action(&granted, &scope, None)?);
        }
        if let Some(dc) = lasting.escape_dc {
            let escape = self.remedy(
                "Escape",
                Targets::one(Who::Actor, Aim::Chosen),
                Change::Escape(lasting.key, dc, table.choice(ESCAPE_WITH)),
            );
            lasting.actions.push(escape);
        }
        if lasting.ends_on.contains(Ending::Help) {
            let only = Predicate::of(Fact::Other(Quality::Has(lasting.key)));
            lasting.help = Some(self.remedy(
                "Help",
                Targets { only, ..Targets::one(Who::Others, Aim::Chosen) },
                Change::End(lasting.key),
            ));
        }
        for &id in &lasting.actions {
            lasting.modifiers.traits.grant(self.action_at(id));
        }
        Ok(())
    }

    /// An action by which a lasting is ended.
    fn remedy(&mut self, name: &str, targets: Targets, change: Change) -> ActionId {
        let activity = Activity { name: name.to_owned(), targets, attack: None, effect: Effect::of(change) };
        self.add_action(Action::new(name, Cost::Action, vec![Move::Perform(Arc::new(activity))]))
    }
}
