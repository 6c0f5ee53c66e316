//! Taking a decision: which action, with which slot, and at whom.

use std::cell::LazyCell;
use std::cmp::Reverse;

use super::appraisal::{Appraisals, is_a_plain_blow};
use super::estimate::{Estimate, of_each};
use super::judge::Judge;
use super::race::at_least;
use super::shortlist;
use super::weighing::Best;
use crate::rulesets::dnd5e::cast::{Entry, PlanEntry, Tactics};
use crate::rulesets::dnd5e::effects::{Action, ActionId, Activity, Change, Context};
use crate::rulesets::dnd5e::situation::{Group, Offer, Offers, Selection, Situation};
use crate::rulesets::dnd5e::state::{Stage, Stance, Status};
use crate::rulesets::dnd5e::terms::{Cost, Phase, Row, Who};

#[derive(Clone, Copy)]
pub(crate) struct Tactician<'c, 's> {
    pub situation: Situation<'c, 's>,
    pub appraisals: &'c Appraisals,
}

/// A selection, and what it is worth once it is paid for.
type Weighed = (Selection, f32);

impl<'c, 's> Tactician<'c, 's> {
    #[inline]
    fn judge(self, who: usize) -> Judge<'c, 's> {
        Judge::for_one(self.situation, self.appraisals, who)
    }

    /// What `who` does in `phase`, if anything.
    pub(crate) fn decide(self, who: usize, phase: Phase) -> Option<Selection> {
        self.decide_from(who, phase, false).1
    }

    /// As [`decide`](Self::decide). If it `may_act_next` and keeps its bonus action, the answer may be for its action.
    #[inline(always)]
    pub(crate) fn decide_from(self, who: usize, phase: Phase, may_act_next: bool) -> (Phase, Option<Selection>) {
        let (phase, decided) = if self.situation.may_have_granted_offers(who) {
            (phase, self.decide_with_granted(who, phase))
        } else if let Some(obvious) = self.obvious(who, phase) {
            (phase, obvious)
        } else {
            self.by_tactics(who, (phase, may_act_next), &[])
        };
        let attack = || self.situation.creature(who).attack_action.filter(|_| phase == Phase::Action);
        (phase, decided.or_else(|| attack().map(|action| Selection::new(action, who))))
    }

    #[inline(never)]
    fn decide_with_granted(self, who: usize, phase: Phase) -> Option<Selection> {
        let mut granted = Offers::new();
        self.situation.add_granted_offers(who, phase, &mut granted);
        let obvious = if granted.is_empty() { self.obvious(who, phase) } else { None };
        obvious.unwrap_or_else(|| self.by_tactics(who, (phase, false), &granted).1)
    }

    /// `granted` is what lastings let it do.
    #[inline(always)]
    fn by_tactics(
        self,
        who: usize,
        (phase, may_act_next): (Phase, bool),
        granted: &[Offer<'c>],
    ) -> (Phase, Option<Selection>) {
        match &self.situation.creature(who).tactics {
            Tactics::Judgment => self.by_judgment(who, (phase, may_act_next), granted),
            Tactics::Plan(plan) => (phase, self.by_plan(who, phase, plan)),
            Tactics::InOrder => (phase, self.in_order(who, phase, granted)),
        }
    }

    #[inline(never)]
    fn in_order(self, who: usize, phase: Phase, granted: &[Offer<'c>]) -> Option<Selection> {
        let usual = self.first(who, self.situation.own_offers(who, phase));
        if granted.is_empty() {
            return usual;
        }
        // No order was written for what others grant it, such as breaking free, so that is weighed.
        let judge = self.judge(who);
        let floor = usual.map_or(0.0, |usual| judge.selection(who, usual));
        Best::of(&judge, who, granted.iter().copied(), floor, &|| 0.0).selection.or(usual)
    }

    #[inline(never)]
    fn by_plan(self, who: usize, phase: Phase, plan: &[PlanEntry]) -> Option<Selection> {
        let (situation, planned) = (self.situation, || plan.iter().find_map(|&entry| self.planned(who, phase, entry)));
        let is_off_hand = |offer: &Offer| Some(offer.variants[0]) == situation.creature(who).off_hand;
        match phase {
            Phase::Action | Phase::Bonus => planned(),
            Phase::LateBonus => {
                planned().or_else(|| self.first(who, situation.own_offers(who, phase).filter(is_off_hand)))
            }
            Phase::Free | Phase::Legendary => self.first(who, situation.offers(who, phase)),
        }
    }

    fn first(self, who: usize, offers: impl Iterator<Item = Offer<'c>>) -> Option<Selection> {
        let mut cheapest = offers.filter_map(|offer| self.situation.cheapest(offer));
        cheapest.find(|&selection| self.situation.is_open_to(who, selection))
    }

    fn planned(self, who: usize, phase: Phase, PlanEntry { key, slot }: PlanEntry) -> Option<Selection> {
        let (situation, cast) = (self.situation, self.situation.cast);
        let is_meant = |offer: &Offer| [cast[offer.variants[0]].key, cast[offer.variants[0]].origin].contains(&key);
        situation.offers(who, phase).filter(is_meant).find_map(|offer| {
            let has_the_slot = |&id: &ActionId| offer.is_granted || slot.is_none_or(|slot| cast[id].slot == slot);
            offer.variants.iter().copied().filter(has_the_slot).map(|id| offer.select(id)).find(|&selection| {
                let drops_a_spell = cast[selection.action].concentration && situation.is_concentrating(who);
                !drops_a_spell && situation.is_usable(who, selection)
            })
        })
    }

    /// None unless there is nothing to weigh among its own options.
    #[inline(always)]
    fn obvious(self, who: usize, phase: Phase) -> Option<Option<Selection>> {
        let (situation, status) = (self.situation, self.situation.status(who));
        let creature = &situation.cast[status.creature];
        if let (Phase::Action, [_], Some(attack)) = (phase, creature.menu(phase), creature.attack_action) {
            return Some(Some(Selection::new(attack, who)));
        } else if !creature.has_judgment() {
            return None;
        }
        let action = self.appraisals.output(situation.cast, status.creature, status.side).obvious[phase as usize]?;
        let (selection, attack) = (Selection::new(action, who), &situation.cast[action]);
        let is_usual = status.derived.conditions.is_empty()
            && !situation.formation(status.side.opponent()).has(Stance::Elusive | Stance::Altered);
        if !is_usual {
            return None;
        }
        let is_allowed = situation.holds(&attack.when, selection.context(attack, who, who));
        Some(is_allowed.then_some(selection))
    }

    #[inline(never)]
    fn by_judgment(
        self,
        who: usize,
        (phase, may_act_next): (Phase, bool),
        granted: &[Offer<'c>],
    ) -> (Phase, Option<Selection>) {
        let goes_on = may_act_next && phase == Phase::Bonus && self.obvious(who, Phase::Action).is_none();
        shortlist::decide(self.situation, self.appraisals, who, (phase, goes_on), granted)
            .unwrap_or_else(|| (phase, self.weigh_all(who, phase)))
    }

    #[inline(never)]
    fn weigh_all(self, who: usize, phase: Phase) -> Option<Selection> {
        let situation = self.situation;
        let mut offers = situation.offers(who, phase).filter(|&offer| situation.cheapest(offer).is_some()).peekable();
        offers.peek()?;
        let judge = self.judge(who);
        if phase != Phase::Bonus {
            return Best::of(&judge, who, offers, 0.0, &|| 0.0).selection;
        }
        // A bonus action now is none after the attacks, and a spell with it leaves only a cantrip for the action.
        let late = situation.own_offers(who, Phase::LateBonus).filter_map(|offer| situation.cheapest(offer));
        let floor =
            late.map(|it| judge.selection(who, it) - judge.price(&situation.cast[it.action])).fold(0.0, f32::max);
        let forgone = LazyCell::new(|| self.gain_of_a_leveled_spell(&judge, who));
        Best::of(&judge, who, offers, floor, &|| *forgone).selection
    }

    /// How much more the action is worth when it may be a spell other than a cantrip.
    fn gain_of_a_leveled_spell(self, judge: &Judge<'c, 's>, who: usize) -> f32 {
        let is_leveled =
            |offer: &Offer| self.situation.cast[offer.variants[0]].spell_level.is_some_and(|level| level > 0);
        let best = |leveled: bool, floor| {
            let offers = self.situation.offers(who, Phase::Action).filter(|offer| is_leveled(offer) == leveled);
            Best::of(judge, who, offers, floor, &|| 0.0).worth
        };
        let without = best(false, 0.0);
        best(true, without) - without
    }

    /// The best of each offer in `phase`, from the best down, for the log.
    pub(crate) fn ranking(self, who: usize, phase: Phase) -> Vec<Weighed> {
        let judge = self.judge(who);
        let offers = self.situation.offers(who, phase);
        let each = offers.map(|offer| Best::of(&judge, who, [offer], 0.0, &|| 0.0));
        let mut all: Vec<_> = each.filter_map(|best| Some((best.selection?, best.worth))).collect();
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        all
    }

    /// For a move that casts a spell of `level` at most.
    pub(crate) fn choose_spell(self, who: usize, level: u8) -> Option<Selection> {
        let spells = self.situation.spells_up_to(who, level);
        Best::of(&self.judge(who), who, spells, 0.0, &|| 0.0).selection
    }

    /// What it is to the side of `judge` that the foe of `casting` does not get `spell` off.
    pub(crate) fn worth_of_countering(judge: &Judge, casting: Context, spell: ActionId) -> f32 {
        let ranked = shortlist::ranked_worth(judge.situation, judge.appraisals, casting.me(), spell);
        let spell = &judge.situation.cast[spell];
        judge.own_rate() * ranked.unwrap_or_else(|| judge.as_the_foes_see_it().worth_of_casting(casting, spell))
    }

    /// Whether to answer the trigger of `context` with `offer`, and with which slot. `gain` is what an action would bring.
    pub(crate) fn respond(
        self,
        context: Context,
        offer: Offer<'c>,
        gain: &dyn Fn(&Judge<'c, 's>, Context, &Action) -> f32,
    ) -> Option<Selection> {
        let (situation, me) = (self.situation, context.me());
        if !situation.is_allowed(context.given_by(offer.giver), &situation.cast[offer.variants[0]]) {
            return None;
        }
        let cheapest = situation.cheapest(offer)?;
        let action = &situation.cast[cheapest.action];
        let is_open =
            action.amendment.is_some() || situation.has_targets(cheapest.context(action, me, context.other()), action);
        if !is_open || action.is_automatic() || !situation.creature(me).has_judgment() {
            return is_open.then_some(cheapest);
        }
        // A reaction that costs nothing more is not kept for anything, unless it has another.
        let is_a_reaction = |(_, entry): &&(_, Entry)| situation.cast[entry.variants[0]].cost == Cost::Reaction;
        let has_another = || situation.creature(me).responses.iter().filter(is_a_reaction).nth(1).is_some();
        if action.charges.is_empty() && action.amendment.is_some() && !has_another() {
            return Some(cheapest);
        }
        self.weigh_response(context, offer, gain)
    }

    #[inline(never)]
    fn weigh_response(
        self,
        context: Context,
        offer: Offer<'c>,
        gain: &dyn Fn(&Judge<'c, 's>, Context, &Action) -> f32,
    ) -> Option<Selection> {
        let (situation, me) = (self.situation, context.me());
        let acting = |action| offer.select(offer.variants[0]).context(action, me, context.other());
        let judge = self.judge(me);
        let mut best = (None, 0.0);
        for id in situation.affordable(offer) {
            let action = &situation.cast[id];
            let gross = gain(&judge, acting(action), action);
            if gross - judge.price(action) > best.1 {
                let net = gross - at_least(judge.price(action), judge.opportunity_cost(me, action));
                best = if net > best.1 { (Some(offer.select(id)), net) } else { best };
            }
        }
        best.0
    }

    /// Cuts `group` down to the targets that the creature of `context` would choose. False if it leaves that to chance.
    pub(crate) fn choose_targets(self, context: Context, activity: &Activity, group: &mut Group) -> bool {
        let (situation, count) = (self.situation, activity.targets.count as usize);
        let creature = situation.creature(context.me());
        let kind = |who: u16| situation.status(who.into()).creature;
        let is_of_one_kind = |group: &[u16]| group.iter().all(|&who| kind(who) == kind(group[0]));
        match creature.tactics {
            _ if group.len() <= count => {}
            // What is cast before the fight goes first to the caster, and then to the front row.
            _ if situation.state.progress.stage == Stage::Opening && activity.targets.who != Who::Foes => {
                group.sort_by_key(|&who| {
                    (usize::from(who) != context.me(), situation.creature(who.into()).row == Row::Back)
                });
            }
            Tactics::InOrder if activity.targets.who == Who::Foes => return false,
            Tactics::InOrder | Tactics::Plan(_) if activity.heals() => {
                group.sort_by_key(|&who| situation.status(who.into()).vitals.hp)
            }
            // There is nothing to weigh: of one kind of foe, the fittest has the most to lose.
            _ if only_hinders(activity) && is_of_one_kind(group) => {
                let fitness = |it: &Status| (it.derived.can_act, it.total_hp());
                group.sort_by_key(|&who| Reverse(fitness(situation.status(who.into()))));
            }
            Tactics::InOrder | Tactics::Plan(_) | Tactics::Judgment => {
                let judge = self.judge(context.me());
                let mut worths =
                    of_each(situation, group, &|who| judge.on_target(context.toward(who), activity, 1.0, false));
                for place in 0..count {
                    let best =
                        (place..group.len()).fold(place, |best, at| if worths[at] > worths[best] { at } else { best });
                    group.swap(place, best);
                    worths.swap(place, best);
                }
            }
        }
        group.truncate(count);
        true
    }
}

fn only_hinders(activity: &Activity) -> bool {
    activity.targets.who == Who::Foes
        && !is_a_plain_blow(activity)
        && matches!(activity.effect.changes[..], [Change::Lasting(_)])
}
