//! Taking an action: paying for it, and making its moves one by one.

use std::hint::cold_path;

use super::scene::{MAX_DEPTH, Scene};
use crate::rulesets::dnd5e::effects::{Action, ActionId, Context, Move};
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::situation::Selection;
use crate::rulesets::dnd5e::state::{Done, Frame, MAX_FRAMES, State};
use crate::rulesets::dnd5e::terms::{Aspect, Cost, Ending};
use crate::rulesets::dnd5e::vitals::Mark;

/// How far the moves of an action are made at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    OneMove,
    WholeActions,
}

impl<'c> Scene<'c, '_> {
    /// Starts an action that `actor` has decided on.
    #[inline(always)]
    pub(super) fn take(&mut self, actor: usize, selection: Selection, pace: Pace) {
        self.spend_cost(actor, &self.cast[selection.action]);
        match pace {
            Pace::OneMove => self.begin(actor, selection),
            Pace::WholeActions => self.carry_out(actor, selection, 1),
        }
    }

    /// Leaves its moves to later steps.
    fn begin(&mut self, actor: usize, selection: Selection) {
        let action = &self.cast[selection.action];
        if self.commit(selection.context(action, actor, actor), selection.action)
            && !action.moves.is_empty()
            && self.derived(actor).can_act
        {
            let frame =
                Frame { action: selection.action, actor: actor as u16, giver: selection.giver() as u16, next_move: 0 };
            self.state.frames.push(frame);
        }
    }

    /// Of the innermost action that is under way.
    pub(super) fn make_next_move(&mut self) {
        let (cast, has_room) = (self.cast, self.state.frames.len() < MAX_FRAMES);
        let Some(frame) = self.state.frames.last_mut() else { return };
        let (actor, action) = (usize::from(frame.actor), &cast[frame.action]);
        let context = Selection::new(frame.action, frame.giver.into()).context(action, actor, actor);
        let step = &action.moves[usize::from(frame.next_move)];
        frame.next_move += 1;
        if let Some(within) = self.make_move(context, action, step).filter(|_| has_room) {
            self.begin(actor, within);
        }
        if !self.derived(actor).can_act || self.state.is_decided() {
            self.state.frames.clear();
        }
        let is_over = |frame: &mut Frame| usize::from(frame.next_move) == cast[frame.action].moves.len();
        while self.state.frames.pop_if(is_over).is_some() {}
    }

    /// What [`begin`](Self::begin) and the steps after it would do, for an action that is `depth` deep in others.
    #[inline(never)]
    fn carry_out(&mut self, actor: usize, selection: Selection, depth: usize) {
        let action = &self.cast[selection.action];
        let context = selection.context(action, actor, actor);
        if !self.commit(context, selection.action) {
            return;
        }
        for step in &action.moves {
            if !self.derived(actor).can_act || self.state.is_decided() {
                return;
            }
            if let Some(within) = self.make_move(context, action, step).filter(|_| depth < MAX_FRAMES) {
                self.carry_out(actor, within, depth + 1);
            }
        }
    }

    /// Makes all the moves of a triggered action at once.
    pub(super) fn run(&mut self, context: Context, action: &'c Action) {
        self.depth += 1;
        for step in &action.moves {
            if let Some(within) = self.make_move(context, action, step).filter(|_| self.depth < MAX_DEPTH) {
                let action = &self.cast[within.action];
                let context = within.context(action, context.me(), context.other());
                if self.commit(context, within.action) {
                    self.run(context, action);
                }
            }
        }
        self.depth -= 1;
    }

    /// Gives the action that the move stands for, if it names one.
    #[inline(always)]
    fn make_move(&mut self, context: Context, action: &Action, step: &'c Move) -> Option<Selection> {
        let Move::Perform(activity) = step else { return self.action_named_by(context, step) };
        let is_limited = self.situation().has(context, Aspect::ForbidsMultiattack)
            && activity.attack.is_some()
            && action.spell_level.is_none();
        if !is_limited || self.state.progress.done.insert(Done::OneAttack) {
            self.perform(context, activity);
        }
        None
    }

    #[inline(never)]
    fn action_named_by(&self, context: Context, step: &Move) -> Option<Selection> {
        let (me, own) = (context.me(), |action| Selection::new(action, context.me()));
        match step {
            Move::Perform(_) => None,
            Move::Use(options) => self.situation().first_usable(context, options),
            Move::AttackAction => self.situation().creature(me).attack_action.map(own),
            Move::Weapon => self.situation().creature(me).weapon.map(own),
            Move::Spell(level) => self.tactician().choose_spell(me, *level),
        }
    }

    /// Spends the part of the turn that it takes.
    #[inline]
    pub(super) fn spend_cost(&mut self, actor: usize, action: &Action) {
        if action.cost == Cost::Bonus {
            _ = self.state.progress.bonus_action.spend();
        } else if action.cost == Cost::Reaction {
            self.status(actor).vitals.marks.insert(Mark::HasReacted);
        } else if action.legendary_cost > 0 {
            self.status(actor).legendary_actions -= action.legendary_cost;
        }
    }

    #[inline]
    pub(super) fn pay(&mut self, context: Context, action: &Action) {
        for charge in &action.charges {
            let pool = State::first_pool(self.cast, context.giver(), action) + usize::from(charge.pool);
            self.state.pools[pool] -= charge.amount;
        }
    }

    /// Pays the action's charges and makes it known. False if it is countered.
    #[inline(always)]
    pub(super) fn commit(&mut self, context: Context, id: ActionId) -> bool {
        let (me, action) = (context.me(), &self.cast[id]);
        self.pay(context, action);
        if action.once_a_turn {
            cold_path();
            self.state.used.push((me as u16, action.key));
        }
        if action.is_the_attack_action {
            self.state.progress.done |= Done::AttackAction;
        }
        if !action.is_quiet {
            self.tell(me, |_| Happening::Used(id));
        }
        if self.derived(me).endings.contains(Ending::Use) {
            cold_path();
            self.end_held(me, |_, lasting| lasting.ends_on.contains(Ending::Use) && lasting.actions.contains(&id));
        }
        if action.concentration {
            cold_path();
            self.stop_concentrating(me);
        }
        action.spell_level.is_none_or(|level| self.cast_spell(context, id, level))
    }

    #[inline(never)]
    fn cast_spell(&mut self, context: Context, id: ActionId, level: u8) -> bool {
        let (me, action) = (context.me(), &self.cast[id]);
        if self.state.actor() == Some(me) {
            if action.cost == Cost::Bonus {
                self.state.progress.done |= Done::BonusSpell;
            } else if level > 0 {
                self.state.progress.done |= Done::LeveledSpell;
            }
        }
        self.end_on(me, Ending::Cast);
        !self.is_countered(context, id)
    }
}
