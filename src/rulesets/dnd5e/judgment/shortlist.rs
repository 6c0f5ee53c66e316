//! A decision in a fight of more than two.
//!
//! The options are taken from the top of their ranking. A rank stands for an option's worth while the fight bears it out.
//! Otherwise the first few are weighed as things are, and so are those that have no rank, such as healing.

use super::appraisal::Appraisals;
use super::estimate::{Estimate, Worths, sum_of_the_best};
use super::judge::{Judge, Wound, Wounds};
use super::outline::Survey;
use super::pacing::spends_the_reserve;
use super::race::{at_least, at_most};
use super::rank::rank;
use super::ranking::{Basis, Lacks, Ranked, Ranking, Situational};
use super::remedy::{Healing, Reach};
use super::weighing::Best;
use crate::engine::Side;
use crate::rulesets::dnd5e::effects::{Action, ActionId, Context};
use crate::rulesets::dnd5e::situation::{Offer, Selection, Situation};
use crate::rulesets::dnd5e::terms::{Cost, Phase, Who};

/// In doubt, an option is weighed if its rank is this share of the best worth so far.
const NEAR: f32 = 0.8;
/// The most options that are weighed by their rank, besides one that costs nothing.
const MOST: u8 = 3;
/// About what is left of a rank when another spell must be dropped for it.
const AFTER_DROPPING: f32 = 0.4;
/// A spell is weighed against the one that is kept up only if its rank is this many times as high.
const WORTH_A_CHANGE: f32 = 1.6;

/// Shows `read` the fight as `who` finds it, and its ranking. None if it has none, and all options are to be weighed.
#[inline(always)]
fn with_ranking<T>(
    situation: Situation,
    appraisals: &Appraisals,
    who: usize,
    read: impl FnOnce(&Survey, &Ranking) -> T,
) -> Option<T> {
    let (cast, status, mut spare) = (situation.cast, situation.status(who), None);
    if !Survey::is_possible(cast, status.side) {
        return None;
    }
    let (survey, creature, side) = (Survey::of(situation, who), status.creature, status.side);
    let outline = survey.outline;
    let rank = move || Box::new(rank(cast, appraisals, outline, creature, side));
    Some(read(&survey, appraisals.rankings(creature, side).get(outline, &mut spare, rank)))
}

/// What an action is worth to `who`, if its rank can be trusted.
pub(super) fn ranked_worth(situation: Situation, appraisals: &Appraisals, who: usize, id: ActionId) -> Option<f32> {
    let phase = situation.cast[id].phase()?;
    with_ranking(situation, appraisals, who, |survey, ranking| {
        let ranked = ranking.options[phase].iter().find(|it| it.variants.contains(&id))?;
        ranked.is_borne_out_by(survey).then_some(ranked.gross)
    })?
}

/// What `who` does in `phase`, or none if all options are to be weighed. `granted` is what lastings let it do.
///
/// If it `goes_on` and does nothing, the answer is for its action, which takes no second look at the fight.
#[inline(always)]
pub(super) fn decide(
    situation: Situation,
    appraisals: &Appraisals,
    who: usize,
    (mut phase, goes_on): (Phase, bool),
    granted: &[Offer],
) -> Option<(Phase, Option<Selection>)> {
    with_ranking(situation, appraisals, who, |survey, ranking| {
        let is_as_outlined = !survey.is_unusual && !survey.allies.is_anyone_down() && situation.cast.day.is_one_fight();
        let judge = match is_as_outlined {
            true => Judge::of(situation, appraisals, ranking.race),
            false => Judge::for_one(situation, appraisals, who),
        };
        let lacks = Lacks::of(situation, who);
        loop {
            let cost = if phase == Phase::Bonus { Cost::Bonus } else { Cost::Action };
            let lacks = if situation.fits_the_turn(who, cost, 1) { lacks } else { lacks.and_leveled_spells() };
            let (judge, best) = (&judge, Best::new(who, 0.0));
            match (Shortlist { judge, who, phase, survey, ranking, lacks, best, forgone: 0.0 }).decide(granted) {
                None if goes_on && phase != Phase::Action => phase = Phase::Action,
                decided => return (phase, decided),
            }
        }
    })
}

struct Shortlist<'c, 's, 'r> {
    judge: &'r Judge<'c, 's>,
    who: usize,
    phase: Phase,
    survey: &'r Survey,
    ranking: &'r Ranking,
    lacks: Lacks,
    best: Best,
    /// What casting a spell rules out.
    forgone: f32,
}

impl<'r> Shortlist<'_, '_, 'r> {
    #[inline(always)]
    fn decide(mut self, granted: &[Offer]) -> Option<Selection> {
        // A bonus action now is none after the attacks, and a spell with it leaves only a cantrip for the action.
        if self.phase == Phase::Bonus {
            self.best.worth = self.top(Phase::LateBonus, self.lacks);
            self.forgone =
                self.top(Phase::Action, self.lacks) - self.top(Phase::Action, self.lacks.and_leveled_spells());
        }
        self.go_by_rank();
        let may_be_outdone = |top: &Ranked| AFTER_DROPPING * top.worth > self.best.worth + self.forgone;
        if self.lacks.has_concentration() && self.options(self.phase).first().is_some_and(may_be_outdone) {
            self.weigh_another_spell();
        }
        let needs = &self.survey.allies;
        if needs.is_anyone_low
            | needs.is_anyone_dead
            | !needs.conditions.is_empty()
            | self.ranking.unranked.for_the_well.contains(self.phase)
        {
            self.weigh_situational();
        }
        let (cast, held) = (self.judge.situation.cast, self.survey.held);
        for &offer in
            granted.iter().filter(|it| held.is_none_or(|held| !cast[held.lasting].actions.contains(&it.variants[0])))
        {
            self.weigh(offer);
        }
        self.best.selection
    }

    #[inline(always)]
    fn go_by_rank(&mut self) {
        let (judge, who, lacks, mut weighed) = (self.judge, self.who, self.lacks, 0);
        for ranked in self.options(self.phase).iter().filter(|it| !it.is_barred_by(lacks)) {
            let least = if weighed > 0 { NEAR * self.best.worth } else { self.best.worth };
            let given_up = if ranked.is_a_spell { self.forgone } else { 0.0 };
            if ranked.worth <= least || weighed > MOST {
                break;
            } else if ranked.worth - given_up <= least || (weighed == MOST && ranked.basis != Basis::FREE_DAMAGE) {
                continue;
            }
            let Some(selection) = self.paid_for(ranked) else { continue };
            let (action, is_trusted) =
                (&judge.situation.cast[selection.action], weighed == 0 && ranked.is_borne_out_by(self.survey));
            let context = selection.context(action, who, who);
            if !judge.situation.is_allowed(context, action)
                || !((is_trusted && ranked.has_sure_targets) || judge.situation.has_targets(context, action))
            {
                continue;
            }
            let gross = match ranked.basis {
                _ if !is_trusted => {
                    weighed += 1;
                    judge.selection(who, selection)
                }
                // What lasts does less while foes cannot act anyway.
                Basis::Lastings(_) => {
                    let foes = judge.situation.formation(judge.race.side.opponent());
                    ranked.gross * f32::from(foes.able) / f32::from(foes.targets.len().max(1) as u16)
                }
                _ => ranked.gross,
            };
            self.best.consider(judge, selection, gross, given_up);
        }
    }

    /// The best that would take the place of the spell that it concentrates on.
    #[inline(never)]
    fn weigh_another_spell(&mut self) {
        let (Situation { cast, state }, lacks) = (self.judge.situation, self.lacks.without_concentration());
        let least = (self.best.worth + self.forgone) / AFTER_DROPPING;
        let mut rivals = self.options(self.phase).iter().take_while(|it| it.worth > least);
        let Some(rival) = rivals.find(|it| it.is_barred_by(self.lacks) && !it.is_barred_by(lacks)) else { return };
        let key = state.sustained_by(cast, self.who).next().map(|it| cast[it.lasting].key);
        let key_of = |ranked: &Ranked| Some(cast[ranked.variants[0]].origin);
        let sustained = self.options(self.phase).iter().chain(self.options(Phase::Action)).find(|it| key_of(it) == key);
        // An action may renew the spell on other targets, but a bonus action is not spent so.
        if sustained.is_none_or(|it| {
            WORTH_A_CHANGE * it.gross < rival.gross || (self.phase == Phase::Action && key_of(rival) == key)
        }) && let Some(selection) = self.paid_for(rival)
        {
            self.weigh(Offer::granted(&selection.action, selection.giver()));
        }
    }

    #[inline(always)]
    fn weigh_situational(&mut self) {
        let (needs, foes, mut wounds) = (&self.survey.allies, self.judge.race.side.opponent(), Wounds::new());
        for option in &self.ranking.unranked.options[self.phase] {
            let Some(remedy) = &option.remedy else {
                self.weigh_if_open(option);
                continue;
            };
            if (remedy.revives && needs.is_anyone_dead)
                || !remedy.cures.is_disjoint(needs.conditions)
                || remedy.dispels.is_some_and(|side| {
                    self.judge.situation.state.has_spells(foes, side) && self.is_worth_dispelling(side)
                })
            {
                self.weigh(self.offer(option));
            } else if let Some(healing) = &remedy.heals
                && needs.is_anyone_low
                && (needs.is_anyone_dying || self.may_be_worth_healing(option, healing.reach, healing.most))
            {
                self.weigh_healing(option, healing, &mut wounds);
            }
        }
    }

    /// False if it is surely not worth it to heal by `amount` those who are up.
    #[inline(always)]
    fn may_be_worth_healing(&self, option: &Situational, reach: Reach, amount: f32) -> bool {
        let (needs, race) = (&self.survey.allies, &self.judge.race);
        let (hp, count) = match reach {
            Reach::Each(count) => (count as f32 * amount, count as f32),
            Reach::Shared(_) => (amount, race.strengths[race.side as usize].count),
        };
        let most = self.judge.most_for_healing(at_most(hp, needs.missing_hp), count, needs.fewest_hp);
        most - if option.is_a_spell { self.forgone } else { 0.0 } > self.best.worth
    }

    /// Most have no target, which is quicker to find than their worth.
    #[inline(never)]
    fn weigh_if_open(&mut self, option: &Situational) {
        let (situation, offer) = (self.judge.situation, self.offer(option));
        if situation.cheapest(offer).is_some_and(|it| situation.is_open_to(self.who, it)) {
            self.weigh(offer);
        }
    }

    /// `wounds` are those of its side, once they have been looked at.
    #[inline(never)]
    fn weigh_healing(&mut self, option: &Situational, healing: &Healing, wounds: &mut Wounds) {
        let (judge, who, offer, needs) = (self.judge, self.who, self.offer(option), &self.survey.allies);
        let (situation, wakes) = (judge.situation, needs.is_anyone_dying && healing.who != Who::Actor);
        let given_up = if option.is_a_spell && !wakes { self.forgone } else { 0.0 };
        for (&id, &amount) in offer.variants.iter().zip(&healing.amounts).rev() {
            let (selection, action) = (offer.select(id), &situation.cast[id]);
            // No lower slot does more.
            if !wakes && !self.may_be_worth_healing(option, healing.reach, amount) {
                return;
            } else if !situation.can_pay(offer.giver, action) {
                continue;
            } else if !situation.is_allowed(selection.context(action, who, who), action) {
                return;
            }
            if wounds.is_empty() {
                judge.list_wounds(wounds);
            }
            let gross = match (healing.who, healing.is_choosy) {
                (Who::Allies, false) => worth_of_healing(healing.reach, amount, wounds),
                _ => worth_of_healing(healing.reach, amount, &self.reached_by(action, wounds)),
            };
            if gross - given_up <= self.best.worth {
                return;
            }
            self.best.consider(judge, selection, gross, given_up);
        }
    }

    #[inline(never)]
    fn reached_by(&self, action: &Action, wounds: &[Wound]) -> Wounds {
        let (situation, who, mut reached) = (self.judge.situation, self.who, Wounds::new());
        for targets in action.activities().take(1).map(|it| &it.targets) {
            for wound in wounds {
                let is_meant = targets.who == Who::Allies || (wound.who() == who) == (targets.who == Who::Actor);
                if is_meant && situation.holds(&targets.only, Context::of(who).toward(wound.who())) {
                    reached.push(*wound);
                }
            }
        }
        reached
    }

    /// Whether the spells of foes on `side` come to more than the best option so far.
    #[inline(never)]
    fn is_worth_dispelling(&self, side: Side) -> bool {
        let (situation, mut harm) = (self.judge.situation, 0.0);
        for &holder in situation.cast.side(side) {
            for spell in situation.dispelled(Context::of(self.who).toward(holder)) {
                harm += at_least(-self.judge.active(spell), 0.0);
            }
        }
        harm > self.best.worth
    }

    fn weigh(&mut self, offer: Offer) {
        let forgone = self.forgone;
        self.best.weigh(self.judge, offer, &|| forgone);
    }

    /// The rank of the best in `phase` that it can pay for.
    #[inline(always)]
    fn top(&self, phase: Phase, lacks: Lacks) -> f32 {
        for ranked in self.options(phase) {
            if !ranked.is_barred_by(lacks) && self.paid_for(ranked).is_some() {
                return ranked.worth;
            }
        }
        0.0
    }

    #[inline]
    fn options(&self, phase: Phase) -> &'r [Ranked] {
        &self.ranking.options[phase]
    }

    #[inline]
    fn offer<'o>(&self, Situational { variants, scales, is_granted, .. }: &'o Situational) -> Offer<'o> {
        Offer { variants, scales: *scales, giver: self.giver(*is_granted), is_granted: *is_granted }
    }

    #[inline]
    fn giver(&self, is_granted: bool) -> usize {
        self.survey.held.filter(|_| is_granted).map_or(self.who, |held| held.giver())
    }

    /// For one that is not barred, the cheapest variant that it can pay for, unless that is meant for later.
    #[inline(always)]
    fn paid_for(&self, Ranked { variants, is_granted, sole, .. }: &Ranked) -> Option<Selection> {
        if let Some(action) = sole.filter(|_| !self.judge.is_paced()) {
            return Some(Selection::new(action, self.who));
        }
        let (judge, is_granted) = (self.judge, *is_granted);
        let cheapest =
            judge.situation.cheapest(Offer { variants, scales: false, giver: self.giver(is_granted), is_granted })?;
        let action = &judge.situation.cast[cheapest.action];
        (!judge.is_paced() || !spends_the_reserve(judge.situation, judge.appraisals, self.who, action))
            .then_some(cheapest)
    }
}

/// For `amount`, among those who have the `wounds`.
#[inline(always)]
fn worth_of_healing(reach: Reach, amount: f32, wounds: &[Wound]) -> f32 {
    let each = wounds.iter().map(|wound| wound.healing(amount));
    match reach {
        Reach::Each(1) => each.fold(0.0, at_least),
        Reach::Each(count) if count as usize >= wounds.len() => each.sum(),
        Reach::Each(count) => sum_of_the_best(&mut each.collect::<Worths>(), count as usize),
        Reach::Shared(most) => {
            let share = at_most(amount / at_least(wounds.iter().map(|wound| wound.short_of(most)).sum(), 1.0), 1.0);
            wounds.iter().map(|wound| wound.healing(share * wound.short_of(most))).sum()
        }
    }
}
