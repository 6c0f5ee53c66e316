//! Giving lastings, counting their rounds and ending them; and summoned creatures, which come and go with them.

use std::hint::cold_path;

use enumset::EnumSet;
use smallvec::SmallVec;

use super::scene::{MAX_DEPTH, Scene};
use crate::rulesets::dnd5e::effects::{Context, CreatureId, Lasting, LastingId};
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::situation::Offer;
use crate::rulesets::dnd5e::state::{Active, Stage};
use crate::rulesets::dnd5e::terms::{Condition, Ending, Trigger, Until};
use crate::rulesets::dnd5e::vitals::{Mark, Vitals};

pub(super) type Actives = SmallVec<[Active; 8]>;

impl<'c> Scene<'c, '_> {
    /// Puts a lasting on the other creature of `context`, in place of one like it.
    pub(super) fn give(&mut self, context: Context, id: LastingId) {
        let (cast, holder, giver) = (self.cast, context.other(), context.giver());
        let lasting = &cast[id];
        if self.situation().is_immune(holder, id) || (lasting.form.is_some() && holder >= cast.principals) {
            return self.tell(holder, |_| Happening::Immune(id));
        }
        if lasting.needs_its_giver() && self.is_incapacitated(giver) {
            return;
        }
        if !lasting.conditions.is_disjoint(Condition::Prone | Condition::Unconscious)
            && !self.derived(holder).traits.condition_immunities.contains(Condition::Prone)
        {
            self.status(holder).vitals.marks.insert(Mark::Prone);
        }
        // Being prone lasts until it stands up, and needs no record.
        if lasting.conditions != Condition::Prone || lasting.has_own_rules() {
            let is_like = |other: &Lasting| {
                (other.key == lasting.key && other.conditions == lasting.conditions && !other.is_record)
                    || (other.form.is_some() && lasting.form.is_some())
            };
            while (lasting.form.is_some() || self.derived(holder).held.may_contain(lasting.key))
                && let Some(&like) = self.state.on(holder).find(|it| is_like(&cast[it.lasting]))
            {
                self.state.remove(cast, like);
            }
            let mut active = Active::new(holder, id, giver);
            active.decoys = lasting.decoys;
            active.rounds =
                lasting.rounds.map_or(0, |rounds| rounds + u32::from(self.is_yet_to_count(active, lasting.until)));
            self.state.insert(cast, active);
        } else {
            self.state.refresh(cast, holder);
        }
        self.tell(holder, |_| Happening::Gained(id));
        self.end_what_it_kept_up(holder);
    }

    /// Whether the turn under way has yet to reach the moment that counts its rounds. That one must not count.
    fn is_yet_to_count(&self, active: Active, until: Until) -> bool {
        let is_starting = self.state.progress.stage == Stage::TurnStart;
        let is_ahead = is_starting || matches!(until, Until::TurnEnd | Until::SourceTurnEnd);
        is_ahead && self.state.actor().is_some_and(|actor| active.counted_by(until) == Some(actor))
    }

    fn is_incapacitated(&self, who: usize) -> bool {
        !self.derived(who).is_up || self.derived(who).conditions.contains(Condition::Incapacitated)
    }

    /// Brings what follows from the status of `who` up to date, and ends what it can no longer keep up.
    pub(super) fn refresh(&mut self, who: usize) {
        self.state.refresh(self.cast, who);
        self.end_what_it_kept_up(who);
    }

    #[inline]
    pub(super) fn end_what_it_kept_up(&mut self, who: usize) {
        if self.state.members[who].may_sustain_a_lasting() && self.is_incapacitated(who) {
            self.end_where(|it, lasting| it.giver() == who && lasting.needs_its_giver());
        }
    }

    /// Counts a round of each lasting for which one of these `moments` of the turn of `actor` counts.
    #[inline(always)]
    pub(super) fn count_round(&mut self, actor: usize, moments: EnumSet<Until>) {
        if self.state.may_count_a_round(actor, moments) {
            cold_path();
            self.count_down(actor, moments);
        }
    }

    #[inline(never)]
    fn count_down(&mut self, actor: usize, moments: EnumSet<Until>) {
        let mut expired = Actives::new();
        self.state.count_round(self.cast, actor, moments, |active| expired.push(active));
        for &active in &expired {
            if self.end(active) {
                self.run_last_triggers(active, Trigger::Expire);
            }
        }
    }

    /// Ends a lasting that has been saved against often enough. One that takes several saves expires on as many failures.
    pub(super) fn count_save(&mut self, mut active: Active, passed: bool) {
        let needed = self.cast[active.lasting].saves;
        if needed > 1
            && let Some(counted) = self.state.on_mut(active.holder()).find(|it| **it == active)
        {
            counted.saves[usize::from(passed)] += 1;
            active = *counted;
        }
        if passed && (needed == 1 || active.saves[1] == needed) {
            self.end(active);
        } else if active.saves[0] == needed && self.end(active) {
            self.run_last_triggers(active, Trigger::Expire);
        }
    }

    #[inline(always)]
    pub(super) fn those_of(&self, actives: &[Active], is_wanted: impl Fn(&Active, &Lasting) -> bool) -> Actives {
        let mut found = Actives::new();
        for active in actives.iter().filter(|it| is_wanted(it, &self.cast[it.lasting])) {
            found.push(*active);
        }
        found
    }

    #[inline(always)]
    pub(super) fn end_on(&mut self, who: usize, ending: Ending) {
        if self.derived(who).endings.contains(ending) {
            cold_path();
            self.end_held(who, move |_, lasting| lasting.ends_on.contains(ending));
        }
    }

    #[inline]
    pub(super) fn stop_concentrating(&mut self, who: usize) {
        if self.situation().is_concentrating(who) {
            self.end_where(|it, lasting| it.giver() == who && lasting.concentration);
        }
    }

    #[inline(never)]
    pub(super) fn end_where(&mut self, has_ended: impl Fn(&Active, &Lasting) -> bool) {
        self.end_each(&self.those_of(self.state.active(), has_ended));
    }

    /// As [`end_where`](Self::end_where), among those that `who` holds.
    #[inline(never)]
    pub(super) fn end_held(&mut self, who: usize, has_ended: impl Fn(&Active, &Lasting) -> bool) {
        self.end_each(&self.those_of(self.state.on(who).as_slice(), has_ended));
    }

    #[inline]
    pub(super) fn end_each(&mut self, actives: &[Active]) {
        for &active in actives {
            self.end(active);
        }
    }

    /// False if it had ended already.
    pub(super) fn end(&mut self, active: Active) -> bool {
        let (holder, lasting) = (active.holder(), &self.cast[active.lasting]);
        if !self.state.remove(self.cast, active) {
            return false;
        }
        if !lasting.is_record && !self.status(holder).vitals.is_dead() {
            self.tell(holder, |_| Happening::Lost(active.lasting));
        }
        if lasting.holds_summons {
            self.dismiss_summons(active.giver());
        }
        if lasting.modifiers.traits.cues.has_trigger(Trigger::End) {
            self.run_last_triggers(active, Trigger::End);
        }
        true
    }

    fn run_last_triggers(&mut self, active: Active, trigger: Trigger) {
        let (cast, holder) = (self.cast, active.holder());
        for id in cast[active.lasting].actions.iter().filter(|&&id| cast[id].triggers.contains(trigger)) {
            if !self.status(holder).vitals.is_dead() && self.depth < MAX_DEPTH {
                self.answer(Context::of(holder), Offer::granted(id, active.giver()));
            }
        }
    }

    pub(super) fn lose_decoy(&mut self, who: usize) {
        let Some(active) = self.state.on_mut(who).find(|it| it.decoys > 0) else { return };
        active.decoys -= 1;
        let active = *active;
        self.tell(who, |_| Happening::LostDecoy);
        if active.decoys == 0 {
            self.end(active);
        }
    }

    pub(super) fn summon(&mut self, summoner: usize, creature: CreatureId, count: u8) {
        let places: SmallVec<[usize; 8]> = self.situation().free_places(summoner).take(count.into()).collect();
        let hp = self.cast[creature].average_hp();
        for &who in places.iter().rev() {
            self.status(who).reset(creature, Vitals { hp, max_hp: hp, ..Vitals::default() });
            self.state.take_form(self.cast, who, creature);
            self.state.refresh(self.cast, who);
            self.rejoin(who, summoner);
        }
        for who in places {
            self.tell(who, |_| Happening::Appeared);
            self.fire(Trigger::FightStart, Context::of(who));
        }
    }

    /// Gives `who` a turn after that of `leader`, unless it has one.
    pub(super) fn rejoin(&mut self, who: usize, leader: usize) {
        let state = &mut self.state;
        if !state.order.contains(&(who as u32)) {
            let place = state.order.iter().position(|&it| it as usize == leader).map_or(state.order.len(), |it| it + 1);
            state.order.insert(place, who as u32);
            state.turn += u16::from(place <= usize::from(state.turn));
        }
    }

    #[inline]
    pub(super) fn dismiss_summons(&mut self, summoner: usize) {
        for who in self.cast.principals..self.cast.members.len() {
            if self.cast.members[who].summoner == Some(summoner) && !self.status(who).vitals.is_dead() {
                self.tell(who, |_| Happening::Vanished);
                self.status(who).vitals.fall(true);
                self.refresh(who);
                self.end_held(who, |_, _| true);
            }
        }
    }
}
