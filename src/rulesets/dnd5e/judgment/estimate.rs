//! What an action can be expected to do, on any scale of worth.

use std::cell::Cell;
use std::sync::Arc;

use smallvec::SmallVec;

use super::race::at_least;
use crate::rulesets::dnd5e::d20::D20;
use crate::rulesets::dnd5e::effects::{
    Action, Activity, Aim, Amendment, Attack, Change, Context, Cue, Cues, Effect, Move, Part, Reception, Share,
};
use crate::rulesets::dnd5e::situation::{Group, POWER_ATTACK_DAMAGE, Selection, Situation};
use crate::rulesets::dnd5e::terms::{Aspect, DamageType, Trigger, Who};

/// How far actions are followed into each other.
const MAX_DEPTH: u8 = 5;
/// What is left of a change's worth while the target can choose to pass its save: it wears that down.
const AGAINST_SURE_SAVES: f32 = 0.3;

/// An amount of damage that is yet to be rolled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spread {
    pub mean: f32,
    pub variance: f32,
}

impl Spread {
    #[inline]
    fn times(self, factor: f32) -> Self {
        Self { mean: self.mean * factor, variance: self.variance * factor * factor }
    }

    /// The total of `tries`, each of which deals this with `chance`.
    #[inline]
    fn over(self, tries: f32, chance: f32) -> Self {
        let variance = chance * self.variance + chance * (1.0 - chance) * self.mean * self.mean;
        Self { mean: tries * chance * self.mean, variance: tries * variance }
    }
}

/// A scale of worth. In each method, the actor is the creature of `context` and the target is the other.
pub(crate) trait Estimate<'c> {
    fn situation(&self) -> Situation<'c, '_>;

    /// How deep it is in actions.
    fn depth(&self) -> &Cell<u8>;

    /// `spills` is whether what the target does not need would go to another.
    fn damage(&self, context: Context, damage: Spread, spills: bool) -> f32;

    /// For two amounts, each with its chance.
    #[inline]
    fn either_damage(&self, context: Context, outcomes: [(f32, Spread); 2]) -> f32 {
        outcomes.into_iter().map(|(chance, damage)| chance * self.damage(context, damage, false)).sum()
    }

    /// `damage` is the mean of what comes with the change.
    fn change(&self, context: Context, change: &Change, damage: f32) -> f32;

    /// What is given up by spending the action's charges.
    fn price(&self, action: &Action) -> f32;

    /// What to take the `chance` for that a pool of hit points reaches a lone foe.
    fn long_shot(&self, chance: f32) -> f32 {
        chance
    }

    /// The one foe at whom everything is taken to be aimed.
    fn focus(&self) -> Option<usize> {
        None
    }

    #[inline]
    fn selection(&self, actor: usize, selection: Selection) -> f32 {
        let action = &self.situation().cast[selection.action];
        self.action(selection.context(action, actor, actor), action)
    }

    #[inline]
    fn action(&self, context: Context, action: &Action) -> f32 {
        let depth = self.depth().get();
        if depth == MAX_DEPTH || action.moves.is_empty() {
            return 0.0;
        }
        self.depth().set(depth + 1);
        let total = match &action.moves[..] {
            [Move::Perform(activity)] => self.activity(context, activity, 1.0).unwrap_or(0.0),
            _ => self.moves(context, action),
        };
        self.depth().set(depth);
        total
    }

    #[inline(never)]
    fn moves(&self, context: Context, action: &Action) -> f32 {
        let is_repeated =
            |a: &Move, b: &Move| matches!((a, b), (Move::Perform(a), Move::Perform(b)) if Arc::ptr_eq(a, b));
        let mut total = 0.0;
        for (place, run) in action.moves.chunk_by(is_repeated).enumerate() {
            let worth = match &run[0] {
                Move::Perform(activity) => self.activity(context, activity, run.len() as f32),
                other => Some(self.nested(context, other)),
            };
            match worth {
                None if place == 0 => break,
                worth => total += worth.unwrap_or(0.0),
            }
        }
        let is_cut_short = action.spell_level.is_none() && self.situation().has(context, Aspect::ForbidsMultiattack);
        if is_cut_short { total / action.moves.len() as f32 } else { total }
    }

    #[inline(never)]
    fn nested(&self, context: Context, step: &Move) -> f32 {
        let (situation, me) = (self.situation(), context.me());
        let own = |action| Selection::new(action, me);
        let net = |selection: Selection| self.selection(me, selection) - self.price(&situation.cast[selection.action]);
        match step {
            Move::Use(options) => situation.first_usable(context, options).map_or(0.0, net),
            Move::AttackAction => situation.creature(me).attack_action.map(own).map_or(0.0, net),
            Move::Weapon => situation.creature(me).weapon.map(own).map_or(0.0, net),
            Move::Spell(level) => {
                let spells = situation.spells_up_to(me, *level).filter_map(|offer| situation.cheapest(offer));
                spells.map(net).fold(0.0, f32::max)
            }
            Move::Perform(_) => 0.0,
        }
    }

    /// None if it has no target.
    #[inline(never)]
    fn activity(&self, context: Context, activity: &Activity, times: f32) -> Option<f32> {
        let (situation, targets, mut room) = (self.situation(), &activity.targets, Group::new());
        if let Some(focus) = self.focus() {
            let is_aimed = targets.who == Who::Foes && situation.holds(&targets.only, context.toward(focus));
            return Some(if is_aimed { self.on_target(context.toward(focus), activity, times, false) } else { 0.0 });
        }
        let group = situation.candidates(context, activity, &mut room);
        let (size, count) = (group.len(), (targets.count as usize).min(group.len()));
        let on = |who: usize| self.on_target(context.toward(who), activity, times, size > 1 && times > 1.0);
        let each = || of_each(situation, group, &on);
        Some(match &targets.aim {
            _ if size == 0 => return None,
            Aim::Targeting => match situation.targeted(situation.creature(context.me()).targeting, group) {
                Some(target) => on(target),
                None => each().iter().sum::<f32>() / size as f32,
            },
            Aim::Area => each().iter().sum::<f32>() * count as f32 / size as f32,
            Aim::Chosen if count == 1 => each().iter().copied().fold(f32::MIN, at_least),
            Aim::Chosen => sum_of_the_best(&mut each(), count),
            &Aim::Shared(total, most) => self.shared_healing(context, group, total, most),
            Aim::HpPool(pool) => self.by_hp_pool(pool, group, &on),
        })
    }

    #[inline(never)]
    fn shared_healing(&self, context: Context, group: &[u16], total: u32, most: Share) -> f32 {
        let heal = |amount: u32| Change::Heal(Part::new(i64::from(amount).into(), None));
        let portions = self.situation().portions(group, total, most).into_iter();
        portions.map(|(who, amount)| self.change(context.toward(who), &heal(amount), 0.0)).sum()
    }

    /// `on` is what it is worth on a target that `pool` reaches.
    #[inline(never)]
    fn by_hp_pool(&self, pool: &Part, group: &[u16], on: &dyn Fn(usize) -> f32) -> f32 {
        let (situation, mut group) = (self.situation(), Group::from_slice(group));
        group.sort_by_key(|&who| situation.shown_hp(who.into()));
        let (mut needed, reach) = (0.0, (3.0 * pool.variance).sqrt().max(0.5));
        let each = group.iter().map(|&who| {
            needed += situation.shown_hp(who.into()) as f32;
            let chance = ((pool.mean() + reach - needed + 0.5) / (2.0 * reach)).min(1.0);
            let chance = if group.len() == 1 { self.long_shot(chance.max(0.0)) } else { chance };
            if chance > 0.0 { chance * on(who.into()) } else { 0.0 }
        });
        each.sum()
    }

    #[inline(never)]
    fn on_target(&self, context: Context, activity: &Activity, times: f32, spills: bool) -> f32 {
        let effect = &activity.effect;
        match (&activity.attack, &effect.changes[..]) {
            (Some(attack), _) => self.attacks(context, attack, effect, times, spills),
            (None, [only]) if effect.save.is_none() && effect.damage.is_empty() && effect.effects.is_empty() => {
                times * self.change(context, only, context.damage() as f32)
            }
            (None, []) if times > 1.0 && effect.save.is_none() => {
                self.damage(context, self.spread(context, &effect.damage, None).over(times, 1.0), spills)
            }
            (None, _) => times * self.effect(context, effect, None),
        }
    }

    #[inline(never)]
    fn attacks(&self, context: Context, attack: &Attack, effect: &Effect, times: f32, spills: bool) -> f32 {
        let situation = self.situation();
        let terms = situation.attack_terms(context, attack);
        let context = terms.context;
        let is_real = 1.0 - f32::from(terms.decoy_faces) / D20 as f32;
        let hit = terms.chance(if terms.may_have_more { situation.mean_of(context, Aspect::ToHit) } else { 0.0 });
        let critical_share = match terms.is_helpless {
            true => 1.0,
            false => terms.mode.chance_to_reach(terms.critical_from as f32) / hit,
        };
        let dice_share = if situation.has(context, Aspect::GainsHalfDice) { 0.5 } else { 1.0 };
        let target = situation.derived(context.other());
        let mut damage = Spread::default();
        let mut add = |part: &Part| {
            let factor = target
                .reception(part.kind.or(attack.kind()), context.is_mundane_attack())
                .map_or(1.0, Reception::factor);
            let mean = part.mean_roll * dice_share * (1.0 + critical_share) + part.dice.constant as f32;
            damage.mean += factor * mean;
            damage.variance += factor * factor * part.variance;
        };
        attack.damage.iter().for_each(&mut add);
        situation.each_modifier(context, Aspect::ExtraDamage, |extra| add(&extra.amount));
        damage.mean = at_least(damage.mean, 0.0) + if terms.is_power_attack { POWER_ATTACK_DAMAGE as f32 } else { 0.0 };
        if situation.has(context, Aspect::GainsHalfDamage) {
            damage = damage.times(0.5);
        }

        let hit = hit * is_real;
        let mut worth = match times {
            1.0 => hit * self.damage(context, damage, false),
            _ => self.damage(context, damage.over(times, hit), spills),
        };
        let any_hit = 1.0 - (1..times as u32).fold(1.0 - hit, |misses, _| misses * (1.0 - hit));
        let after_hit = context.with_damage(damage.mean as u64);
        for rider in &effect.effects {
            let hits = if rider.damage.is_empty() { any_hit } else { hit * times };
            worth += hits * self.following(after_hit, rider, attack.kind());
        }
        for rider in &effect.otherwise {
            worth += (1.0 - hit) * times * self.following(context, rider, attack.kind());
        }
        if situation.derived(context.me()).traits.cues.has_trigger(Trigger::Hit) {
            worth += self.hit_triggers(after_hit, attack.kind(), hit * times, any_hit);
        }
        worth
    }

    /// What Sneak Attack, a smite and the like add to `hits` hits. `any_hit` is the chance of at least one.
    #[inline(never)]
    fn hit_triggers(&self, context: Context, kind: Option<DamageType>, hits: f32, any_hit: f32) -> f32 {
        let situation = self.situation();
        let each = situation.responses(context.me(), Cues::of(Trigger::Hit)).filter_map(|offer| {
            let action =
                Some(&situation.cast[situation.cheapest(offer)?.action]).filter(|it| it.amendment.is_none())?;
            let context = context.given_by(offer.giver);
            situation.is_allowed(context, action).then_some(())?;
            let worth = match action.rider() {
                Some(rider) => self.effect(context, &rider.effect, kind),
                None => self.action(context, action),
            };
            let is_every_hit = action.is_automatic() && !action.once_a_turn;
            Some(if is_every_hit { hits * worth } else { any_hit * (worth - self.price(action)).max(0.0) })
        });
        each.sum()
    }

    /// What `parts` come to past the target's defenses. Those with no type are of `kind`.
    #[inline(always)]
    fn spread(&self, context: Context, parts: &[Part], kind: Option<DamageType>) -> Spread {
        let target = self.situation().derived(context.other());
        let mut spread = Spread::default();
        for part in parts {
            let factor =
                target.reception(part.kind.or(kind), context.is_mundane_attack()).map_or(1.0, Reception::factor);
            spread.mean += factor * at_least(part.mean(), 0.0);
            spread.variance += factor * factor * part.variance;
        }
        spread
    }

    /// An effect that follows a hit, a miss or a save, if its test holds.
    #[inline(never)]
    fn following(&self, context: Context, effect: &Effect, kind: Option<DamageType>) -> f32 {
        const BAD_FAILURES: f32 = 0.5;
        if !self.situation().holds(&effect.when, context) {
            return 0.0;
        }
        let context = if effect.is_on_actor { context.toward(context.me()) } else { context };
        self.effect(context, effect, kind) * if effect.fail_by > 0 { BAD_FAILURES } else { 1.0 }
    }

    #[inline(never)]
    fn effect(&self, context: Context, effect: &Effect, kind: Option<DamageType>) -> f32 {
        let fails = self
            .situation()
            .save_of(context, effect)
            .map_or(1.0, |save| self.situation().chance_to_fail(context.reversed(), save));
        self.effect_given(context, effect, kind, fails)
    }

    /// With `fails` as the chance that its save is failed.
    #[inline(always)]
    fn effect_given(&self, mut context: Context, effect: &Effect, kind: Option<DamageType>, fails: f32) -> f32 {
        let mut worth = 0.0;
        if !effect.damage.is_empty() {
            let damage = self.spread(context, &effect.damage, kind);
            let evades = |save| self.situation().evades(context.reversed(), save);
            worth = match effect.half {
                true if !effect.save.is_none_or(evades) => {
                    self.either_damage(context, [(fails, damage), (1.0 - fails, damage.times(0.5))])
                }
                is_halved => fails * self.damage(context, if is_halved { damage.times(0.5) } else { damage }, false),
            };
            context = context.with_damage(damage.mean as u64);
        }
        if effect.is_only_damage() { worth } else { worth + self.consequences(context, effect, kind, fails) }
    }

    /// What `effect` brings besides its damage.
    #[inline(always)]
    fn consequences(&self, context: Context, effect: &Effect, kind: Option<DamageType>, fails: f32) -> f32 {
        let (mut landed, mut otherwise) = (0.0, 0.0);
        if fails > 0.0 {
            for change in &effect.changes {
                landed += self.change(context, change, context.damage() as f32);
            }
            for further in &effect.effects {
                landed += self.following(context, further, kind);
            }
        }
        for further in &effect.otherwise {
            otherwise += self.following(context, further, kind);
        }
        let is_guarded = fails < 1.0 && has_sure_save(self.situation(), context.other());
        fails * landed * if is_guarded { AGAINST_SURE_SAVES } else { 1.0 } + (1.0 - fails) * otherwise
    }
}

pub(super) type Worths = SmallVec<[f32; 16]>;

/// The `worth` of each of `group`. That of several in a row who are alike is worked out once.
#[inline(never)]
pub(super) fn of_each(situation: Situation, group: &[u16], worth: &dyn Fn(usize) -> f32) -> Worths {
    let (mut worths, mut last) = (Worths::new(), None);
    for who in group.iter().map(|&who| usize::from(who)) {
        let known = last.filter(|&(other, _)| situation.are_alike(who, other));
        worths.push(last.insert(known.unwrap_or_else(|| (who, worth(who)))).1);
    }
    worths
}

/// Of the `count` highest that are above 0.
#[inline(never)]
pub(super) fn sum_of_the_best(worths: &mut [f32], count: usize) -> f32 {
    if count < worths.len() {
        worths.sort_unstable_by(|a, b| b.total_cmp(a));
    }
    worths.iter().take(count).map(|&worth| at_least(worth, 0.0)).sum()
}

/// Whether `who` can turn a failed save into a pass, as by Legendary Resistance.
#[inline]
fn has_sure_save(situation: Situation, who: usize) -> bool {
    situation.derived(who).traits.cues.has_trigger(Trigger::FailedSave) && {
        let succeeds = |it: Selection| matches!(situation.cast[it.action].amendment, Some(Amendment::Succeed));
        let mut offers = situation.responses(who, Cue::AmendRoll(Trigger::FailedSave));
        offers.any(|offer| situation.cheapest(offer).is_some_and(succeeds))
    }
}
