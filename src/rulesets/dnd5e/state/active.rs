//! The lastings that are on the creatures.

use enumset::EnumSet;

use super::State;
use crate::engine::Side;
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::effects::{Lasting, LastingId, Name};
use crate::rulesets::dnd5e::terms::Until;

/// A lasting that is on a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Active {
    holder: u16,
    pub lasting: LastingId,
    giver: u16,
    /// Those left, or 0 if it has no such limit.
    pub rounds: u32,
    pub decoys: u8,
    /// The saves against it that were failed and passed, if it takes several.
    pub saves: [u8; 2],
}

impl Active {
    pub(crate) const fn new(holder: usize, lasting: LastingId, giver: usize) -> Self {
        Self { holder: holder as u16, lasting, giver: giver as u16, rounds: 0, decoys: 0, saves: [0; 2] }
    }

    #[inline]
    pub(crate) fn holder(&self) -> usize {
        self.holder.into()
    }

    #[inline]
    pub(crate) fn giver(&self) -> usize {
        self.giver.into()
    }

    /// Whose turns count its rounds. None if anyone's do.
    #[inline]
    pub(crate) fn counted_by(&self, until: Until) -> Option<usize> {
        match until {
            Until::TurnStart | Until::TurnEnd => Some(self.holder()),
            Until::SourceTurnStart | Until::SourceTurnEnd => Some(self.giver()),
            Until::AnyTurnEnd => None,
        }
    }
}

impl State {
    /// Sorted. A creature has one of a name at most, which bounds them.
    #[inline]
    pub(crate) fn active(&self) -> &[Active] {
        &self.active
    }

    #[inline]
    pub(crate) fn on(&self, who: usize) -> std::slice::Iter<'_, Active> {
        let listing = &self.members[who].listing;
        self.active[listing.start as usize..listing.end as usize].iter()
    }

    /// For changing their counts.
    pub(crate) fn on_mut(&mut self, who: usize) -> std::slice::IterMut<'_, Active> {
        let listing = &self.members[who].listing;
        self.active[listing.start as usize..listing.end as usize].iter_mut()
    }

    /// Whether `who` holds a lasting called `key`.
    #[inline(always)]
    pub(crate) fn holds(&self, cast: &Cast, who: usize, key: Name) -> bool {
        self.members[who].derived.held.may_contain(key) && self.on(who).any(|it| cast[it.lasting].key == key)
    }

    /// The lastings that `who` concentrates on.
    #[inline]
    pub(crate) fn sustained_by(&self, cast: &Cast, who: usize) -> impl Iterator<Item = Active> {
        self.active.iter().copied().filter(move |it| it.giver() == who && cast[it.lasting].concentration)
    }

    /// Puts `active` in its place in the list, and gives its holder the form that it brings.
    pub(crate) fn insert(&mut self, cast: &Cast, active: Active) {
        let (holder, lasting) = (active.holder(), &cast[active.lasting]);
        let place = self.members[holder].listing.start as usize + self.on(holder).filter(|it| **it < active).count();
        self.active.insert(place, active);
        self.tally(active, lasting, 1);
        let giver = &mut self.members[active.giver()].listing;
        giver.is_concentrating |= lasting.concentration;
        giver.may_sustain |= lasting.needs_its_giver();
        if active.rounds > 0 {
            let counters = active.counted_by(lasting.until).map_or(0..self.members.len(), |who| who..who + 1);
            self.members[counters].iter_mut().for_each(|status| status.listing.counting |= lasting.until);
        }
        if let Some(form) = lasting.form {
            self.take_form(cast, holder, form);
            self.members[holder].form_hp = cast[form].average_hp();
        }
        let bears_on_conditions = !(lasting.conditions | lasting.modifiers.traits.condition_immunities).is_empty();
        match bears_on_conditions || lasting.form.is_some() {
            true => self.refresh(cast, holder),
            false => self.update(cast, holder, |status, _| status.derive_with(cast, lasting)),
        }
    }

    /// Takes `active` off its holder, with the form that it brought. False if it is not there.
    pub(crate) fn remove(&mut self, cast: &Cast, active: Active) -> bool {
        let (holder, lasting) = (active.holder(), &cast[active.lasting]);
        let Some(place) = self.on(holder).position(|it| *it == active) else { return false };
        self.active.remove(self.members[holder].listing.start as usize + place);
        self.tally(active, lasting, -1);
        if lasting.concentration {
            let is_concentrating = self.sustained_by(cast, active.giver()).next().is_some();
            self.members[active.giver()].listing.is_concentrating = is_concentrating;
        }
        if lasting.form.is_some() {
            (self.members[holder].creature, self.members[holder].form_hp) = (cast.members[holder].creature, 0);
        }
        // The dead lose all of theirs in turn.
        if !(self.members[holder].vitals.is_dead() && self.members[holder].has_lastings()) {
            self.refresh(cast, holder);
        }
        true
    }

    /// Whether anyone of the `givers` has a spell on anyone of the `holders`.
    #[inline]
    pub(crate) const fn has_spells(&self, givers: Side, holders: Side) -> bool {
        self.spells[givers as usize][holders as usize] > 0
    }

    /// Counts `active` in, or out.
    #[inline]
    fn tally(&mut self, active: Active, lasting: &Lasting, by: i32) {
        let givers = self.members[active.giver()].side;
        let [own, later @ ..] = &mut self.members[active.holder()..] else { return };
        let spells = &mut self.spells[givers as usize][own.side as usize];
        *spells = spells.wrapping_add_signed(by as i16 * i16::from(lasting.spell_slot.is_some()));
        own.listing.end = own.listing.end.wrapping_add_signed(by);
        for listing in later.iter_mut().map(|status| &mut status.listing) {
            (listing.start, listing.end) = (listing.start.wrapping_add_signed(by), listing.end.wrapping_add_signed(by));
        }
    }

    /// False only if none of these `moments` of the turn of `actor` counts a round of anything.
    #[inline]
    pub(crate) fn may_count_a_round(&self, actor: usize, moments: EnumSet<Until>) -> bool {
        !self.members[actor].listing.counting.is_disjoint(moments)
    }

    /// Counts a round of each lasting for which one of those `moments` counts, and shows those that have none left.
    #[inline]
    pub(crate) fn count_round(
        &mut self,
        cast: &Cast,
        actor: usize,
        moments: EnumSet<Until>,
        mut expire: impl FnMut(Active),
    ) {
        let counting = &mut self.members[actor].listing.counting;
        *counting -= moments;
        for active in self.active.iter_mut().filter(|active| active.rounds > 0) {
            let until = cast[active.lasting].until;
            if moments.contains(until) && active.counted_by(until).is_none_or(|who| who == actor) {
                active.rounds -= 1;
                if active.rounds == 0 { expire(*active) } else { *counting |= until }
            }
        }
    }
}
