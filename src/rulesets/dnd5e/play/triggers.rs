//! Setting off triggers, and those that amend what set them off.

use std::hint::cold_path;

use super::scene::{MAX_DEPTH, Scene};
use crate::rulesets::dnd5e::d20::{RollMode, face_to_pass};
use crate::rulesets::dnd5e::effects::{Action, ActionId, Amendment, Context, Cue};
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::judgment::{Estimate, Judge, Tactician};
use crate::rulesets::dnd5e::situation::{Offer, Situation};
use crate::rulesets::dnd5e::state::{Derived, Stance, Status};
use crate::rulesets::dnd5e::terms::{Aspect, Trigger};
use crate::rulesets::dnd5e::vitals::Mark;

impl<'c> Scene<'c, '_> {
    #[inline(always)]
    pub(super) fn awaits(&self, who: usize, cue: Cue) -> bool {
        let Status { vitals, derived: Derived { traits, .. }, .. } = &self.state.members[who];
        let may_react =
            || !vitals.marks.contains(Mark::HasReacted) || traits.possible.contains(Aspect::GainsExtraReactions);
        if !traits.cues.contains(cue) {
            return false;
        }
        cold_path();
        self.depth < MAX_DEPTH && (may_react() || traits.free_cues.contains(cue))
    }

    /// Lets the creature of `context` answer `trigger` with what it has besides amendments and added damage.
    #[inline(always)]
    pub(super) fn fire(&mut self, trigger: Trigger, context: Context) {
        if self.awaits(context.me(), Cue::Act(trigger)) {
            self.fire_each(trigger, context);
        }
    }

    #[inline(never)]
    fn fire_each(&mut self, trigger: Trigger, context: Context) {
        for offer in self.situation().responses(context.me(), Cue::Act(trigger)) {
            self.answer(context, offer);
        }
    }

    /// Takes `offer` in answer to the trigger of `context`, if the creature can and will.
    pub(super) fn answer(&mut self, context: Context, offer: Offer<'c>) {
        if let Some((acting, id)) = self.accept(context, offer, |judge, acting, action| judge.action(acting, action)) {
            self.run(acting, &self.cast[id]);
        }
    }

    /// As [`answer`](Self::answer), up to where its moves would be made. `gain` is what an action would bring.
    pub(super) fn accept(
        &mut self,
        context: Context,
        offer: Offer<'c>,
        gain: impl Fn(&Judge<'c, '_>, Context, &Action) -> f32,
    ) -> Option<(Context, ActionId)> {
        let selection = self.tactician().respond(context, offer, &gain)?;
        let (id, action) = (selection.action, &self.cast[selection.action]);
        if action.chance.is_some_and(|chance| !chance.happens(&mut self.dice)) {
            return None;
        }
        let acting = selection.context(action, context.me(), context.other()).with_damage(context.damage().into());
        self.spend_cost(context.me(), action);
        self.depth += 1;
        let stands = self.commit(acting, id);
        self.depth -= 1;
        stands.then_some((acting, id))
    }

    /// Offers the creature of `context` those of its amendments that `could_work`, until `apply` says that one did.
    #[inline(never)]
    pub(super) fn amend(
        &mut self,
        (cue, context): (Cue, Context),
        could_work: impl Fn(&Amendment) -> bool,
        gain: impl Fn(&Judge<'c, '_>, &Action, &Amendment) -> f32,
        mut apply: impl FnMut(&mut Self, ActionId, &'c Amendment) -> bool,
    ) -> bool {
        let gain = |judge: &Judge<'c, '_>, acting, action: &Action| {
            judge.action(acting, action) + action.amendment.as_ref().map_or(0.0, |it| gain(judge, action, it))
        };
        let cast = self.cast;
        for offer in self.situation().responses(context.me(), cue) {
            if cast[offer.variants[0]].amendment.as_ref().is_some_and(&could_work)
                && let Some((acting, id)) = self.accept(context, offer, gain)
                && let Some(amendment) = &cast[id].amendment
            {
                self.run(acting, &cast[id]);
                if apply(self, id, amendment) {
                    return true;
                }
            }
        }
        false
    }

    /// Lets each foe counter the spell that the creature of `casting` casts.
    #[inline]
    pub(super) fn is_countered(&mut self, casting: Context, spell: ActionId) -> bool {
        let foes = self.state.members[casting.me()].side.opponent();
        if !self.situation().formation(foes).has(Stance::AwaitingSpells) {
            return false;
        }
        for &foe in self.cast.side(foes) {
            if self.derived(foe).traits.cues.has_trigger(Trigger::Spell) {
                let context = casting.seen_by(foe).toward(casting.me());
                let is_countered =
                    self.awaits(foe, Cue::AmendRoll(Trigger::Spell)) && self.counter(casting, spell, context);
                self.fire(Trigger::Spell, context);
                if is_countered {
                    return true;
                }
            }
        }
        false
    }

    /// Counterspell: a slot as high as the spell's stops it, and a lower one does so on a check.
    #[inline(never)]
    fn counter(&mut self, casting: Context, spell: ActionId, context: Context) -> bool {
        let (foe, level) = (context.me(), self.cast[spell].slot);
        let modifier = self.situation().creature(foe).spell_modifier;
        let need =
            |counter: &Action| Situation::dc_to_undo(level, counter.slot).map(|dc| (dc, face_to_pass(dc, modifier)));
        let stake = std::cell::OnceCell::new();
        let gain = |judge: &Judge<'c, '_>, counter: &Action, _: &Amendment| {
            let stake = stake.get_or_init(|| Tactician::worth_of_countering(judge, casting, spell));
            stake * need(counter).map_or(1.0, |(_, face)| RollMode::Straight.chance_to_reach(face as f32))
        };
        self.amend(
            (Cue::AmendRoll(Trigger::Spell), context),
            |it| matches!(it, Amendment::Counter(_)),
            gain,
            |scene, by, _| {
                let worked = need(&scene.cast[by])
                    .is_none_or(|(dc, _)| scene.check(foe, "counter it", dc, (RollMode::Straight, modifier)));
                scene.tell(casting.me(), |_| Happening::Amended { by, rolled: None, worked });
                worked
            },
        )
    }
}
