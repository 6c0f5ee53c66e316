//! Weighing options against each other, each less what it costs and what it rules out.

use super::estimate::Estimate;
use super::judge::Judge;
use super::race::{at_least, at_most};
use crate::rulesets::dnd5e::effects::{Action, Activity};
use crate::rulesets::dnd5e::situation::{Offer, Selection, Situation};
use crate::rulesets::dnd5e::terms::Who;

/// The best option of one creature so far.
pub(super) struct Best {
    who: usize,
    pub selection: Option<Selection>,
    /// What another must beat.
    pub worth: f32,
    /// What its concentration is worth, once that has been asked.
    sustained: Option<f32>,
}

impl Best {
    #[inline]
    pub(super) const fn new(who: usize, floor: f32) -> Self {
        Self { who, selection: None, worth: floor, sustained: None }
    }

    /// `forgone` is what casting a spell rules out.
    pub(super) fn of<'o>(
        judge: &Judge,
        who: usize,
        offers: impl IntoIterator<Item = Offer<'o>>,
        floor: f32,
        forgone: &dyn Fn() -> f32,
    ) -> Self {
        let mut best = Self::new(who, floor);
        offers.into_iter().for_each(|offer| best.weigh(judge, offer, forgone));
        best
    }

    /// Weighs each variant of `offer`.
    pub(super) fn weigh(&mut self, judge: &Judge, offer: Offer, forgone: &dyn Fn() -> f32) {
        let (situation, who) = (judge.situation, self.who);
        let Some(lowest) = situation.cheapest(offer) else { return };
        let first = &situation.cast[lowest.action];
        if !situation.is_allowed(lowest.context(first, who, who), first) {
            return;
        }
        // No lower slot does more than the highest, so most spells are weighed once.
        let can_pay = |id: &&_| situation.can_pay(offer.giver, &situation.cast[**id]);
        let highest = offer.variants.iter().rfind(can_pay).filter(|_| offer.scales).map_or(lowest.action, |&id| id);
        let (most, uses) = (judge.selection(who, offer.select(highest)), f32::from(first.legendary_cost.max(1)));
        let at_best = most - judge.price(first);
        if at_best / uses <= self.worth {
            return;
        }
        let mut given_up = 0.0;
        if first.concentration {
            given_up += *self.sustained.get_or_insert_with(|| at_least(judge.concentration(who), 0.0));
        }
        if first.spell_level.is_some() && !raises_an_ally(situation, who, first) {
            given_up += forgone();
        }
        if (at_best - given_up) / uses > self.worth {
            for id in situation.affordable(offer) {
                let gross = if id == highest { most } else { judge.selection(who, offer.select(id)) };
                self.consider(judge, offer.select(id), gross, given_up);
            }
        }
    }

    /// `gross` is what `selection` would do, and `given_up` what it rules out.
    pub(super) fn consider(&mut self, judge: &Judge, selection: Selection, gross: f32, given_up: f32) {
        let (action, who) = (&judge.situation.cast[selection.action], self.who);
        let (uses, mut net) = (f32::from(action.legendary_cost.max(1)), gross - judge.price(action) - given_up);
        if net > self.worth * uses {
            let rival = judge.opportunity_cost(who, action);
            if rival > 0.0 && !raises_an_ally(judge.situation, who, action) {
                net = at_most(net, gross - rival - given_up);
            }
        }
        let worth = net / uses;
        if worth > self.worth {
            (self.selection, self.worth) = (Some(selection), worth);
        }
    }
}

fn raises_an_ally(situation: Situation, who: usize, action: &Action) -> bool {
    let heals = |activity: &Activity| activity.targets.who != Who::Actor && activity.heals();
    let mut allies = situation.cast.principals(situation.status(who).side);
    action.activities().any(heals) && allies.any(|ally| situation.status(ally).vitals.is_dying())
}
