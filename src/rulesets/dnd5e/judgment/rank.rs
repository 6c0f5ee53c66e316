//! Ranks a creature's options, in a fight that is made up to fit an outline.

use enumset::EnumSet;

use super::appraisal::{Appraisals, is_a_plain_blow};
use super::estimate::Estimate;
use super::judge::Judge;
use super::outline::Outline;
use super::ranking::{Basis, Lacks, Ranked, Ranking, Situational, Unranked};
use super::remedy::Remedy;
use crate::engine::Side;
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::effects::{Action, ActionId, Aim, Change, CreatureId, Move, NameFilter};
use crate::rulesets::dnd5e::situation::{Offer, Situation};
use crate::rulesets::dnd5e::terms::Phase;

/// A foe is too weak to spend on when it has under this share of what each target is worth.
const OVERKILL: f32 = 0.2;

/// An option has no rank if it does less than this share of what it can always do for free.
const WORTH_KEEPING: f32 = 0.6;

#[cold]
pub(super) fn rank(
    cast: &Cast,
    appraisals: &Appraisals,
    outline: Outline,
    creature: CreatureId,
    side: Side,
) -> Ranking {
    let (mut state, who) = appraisals.trial(cast, creature, side);
    outline.apply(cast, &mut state, who);
    let situation = Situation { cast, state: &state };
    let judge = Judge::new(situation, appraisals, side);
    let (mut options, mut situational): ([Vec<Ranked>; 5], [Vec<Situational>; 5]) = Default::default();
    let mut for_the_well = EnumSet::new();
    for phase in EnumSet::<Phase>::all() {
        let (options, situational) = (&mut options[phase as usize], &mut situational[phase as usize]);
        let (mut offers, mut floor) = (situation.offers(who, phase).collect::<Vec<_>>(), 0.0_f32);
        offers.sort_by_key(|offer| !cast[offer.variants[0]].charges.is_empty());
        for offer in offers {
            let (first, before) = (&cast[offer.variants[0]], options.len());
            let remedy = Remedy::of(situation, who, offer);
            let has_a_rank = remedy.is_none() && !is_situational(cast, first);
            if has_a_rank {
                // No lower slot does more than a higher one.
                let least = if first.charges.is_empty() { 0.0 } else { floor };
                let alike = offer.variants.chunks(if offer.scales { 1 } else { offer.variants.len() }).rev();
                let each = alike.map(|alike| ranked(&judge, who, offer, alike)).take_while(|it| it.gross > least);

                options.extend(each.filter(|it| it.worth > 0.0));
                options[before..].reverse();
                if let Some(free) =
                    options[before..].iter().find(|it| it.basis == Basis::FREE_DAMAGE && is_always_open(first))
                {
                    floor = floor.max(WORTH_KEEPING * free.worth);
                }
            }
            if !has_a_rank || (options.len() == before && (offer.is_granted || !first.when.is_always())) {
                let Offer { scales, is_granted, .. } = offer;
                let (variants, is_a_spell) = (offer.variants.into(), first.spell_level.is_some());
                situational.push(Situational { variants, scales, is_granted, is_a_spell, remedy });
            }
        }
        options.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let heals = |option: &Situational| {
            let healing = option.remedy.as_ref().and_then(|remedy| remedy.heals.as_ref());
            healing.map_or(0.0, |it| it.most)
        };
        situational.sort_by(|a, b| heals(b).total_cmp(&heals(a)));
        if situational.iter().any(|it| it.remedy.as_ref().is_none_or(|remedy| remedy.dispels.is_some())) {
            for_the_well |= phase;
        }
    }
    let unranked = appraisals.rankings(creature, side).share(Unranked { options: situational.into(), for_the_well });
    Ranking { outline, race: judge.race, options: options.into(), unranked }
}

fn is_always_open(action: &Action) -> bool {
    action.when.is_always()
        && action.spell_level.is_none_or(|level| level == 0)
        && action.legendary_cost <= 1
        && !action.once_a_turn
}

fn ranked(judge: &Judge, who: usize, offer: Offer, alike: &[ActionId]) -> Ranked {
    let action = &judge.situation.cast[alike[0]];
    let gross = judge.selection(who, offer.select(alike[0]));
    Ranked {
        variants: alike.into(),
        gross,
        worth: (gross - judge.price(action)) / f32::from(action.legendary_cost.max(1)),
        basis: basis(judge, action, gross),
        has_sure_targets: has_sure_targets(action),
        is_granted: offer.is_granted,
        is_a_spell: action.spell_level.is_some(),
        barred_by: Lacks::ruling_out(judge.situation.cast, who, alike, offer.is_granted),
        sole: (alike.len() == 1 && !offer.is_granted && Lacks::covers(judge.situation.cast, who, action))
            .then_some(alike[0]),
    }
}

fn basis(judge: &Judge, action: &Action, gross: f32) -> Basis {
    let foes = judge.race.strengths[judge.race.side.opponent() as usize].count;
    if action.activities().any(|it| matches!(it.targets.aim, Aim::HpPool(_))) {
        Basis::Exact
    } else if !action.concentration && action.activities().all(is_a_plain_blow) {
        let targets: f32 = action.activities().map(|it| foes.min(it.targets.count as f32)).sum();
        Basis::Damage(if action.charges.is_empty() { 0 } else { ((OVERKILL * gross / targets.max(1.0)) as u32).max(1) })
    } else {
        let mut keys = NameFilter::default();
        for change in action.activities().flat_map(|it| &it.effect.changes) {
            if let Change::Lasting(id) = *change {
                keys.insert(judge.situation.cast[id].key);
            }
        }
        Basis::Lastings(keys)
    }
}

/// For one that has a rank. An outline shows which kinds of foe are up, and a basis who may have a lasting already.
fn has_sure_targets(action: &Action) -> bool {
    let Some(Move::Perform(first)) = action.moves.first() else { return false };
    first.targets.immunity.is_none()
        && (is_a_plain_blow(first) || matches!(first.effect.changes[..], [Change::Lasting(_)]))
}

/// Whether its worth hangs on what an outline leaves out.
fn is_situational(cast: &Cast, action: &Action) -> bool {
    let by_itself = action.activities().next().is_some_and(|activity| {
        let undoes = |change: &Change| {
            matches!(change, Change::Heal(_) | Change::Revive | Change::Cure(_) | Change::End(_) | Change::Dispel)
        };
        activity.effect.changes.iter().any(undoes) || activity.targets.only.can_change()
    });
    by_itself
        || matches!(&action.moves[..], [Move::Use(options)] if options.iter().all(|&id| is_situational(cast, &cast[id])))
}
