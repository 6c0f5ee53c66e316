//! What a hit deals, and what follows a hit or a miss.

use std::hint::cold_path;

use super::damage_roll::{DamageRoll, Hit};
use super::effects::Aftermath;
use super::scene::Scene;
use crate::dice::Expression;
use crate::rulesets::dnd5e::effects::{Action, Activity, Attack, AttackRoll, Context, Cue, Part};
use crate::rulesets::dnd5e::judgment::Judge;
use crate::rulesets::dnd5e::situation::POWER_ATTACK_DAMAGE;
use crate::rulesets::dnd5e::terms::{Aspect, Ending, Tag, Trigger};

/// What an attack roll leaves for its damage.
#[derive(Clone, Copy)]
pub(super) struct Landed {
    /// The damage dice, if they were drawn with the d20.
    pub drawn: Option<AttackRoll>,
    pub is_power_attack: bool,
}

impl<'c> Scene<'c, '_> {
    #[inline(always)]
    fn end_attack_roll(&mut self, context: Context) {
        let (me, target) = (context.me(), context.other());
        self.end_on(me, Ending::Attack);
        if !self.derived(target).endings.is_disjoint(Ending::Attacked | Ending::AttackedBySource) {
            cold_path();
            self.end_on(target, Ending::Attacked);
            self.end_held(target, move |it, lasting| {
                it.giver() == me && lasting.ends_on.contains(Ending::AttackedBySource)
            });
        }
    }

    #[inline(always)]
    pub(super) fn miss(&mut self, context: Context, activity: &'c Activity) {
        self.end_attack_roll(context);
        if !activity.effect.otherwise.is_empty() {
            cold_path();
            self.follow_a_miss(context, activity);
        }
        self.fire(Trigger::Miss, context);
        self.fire(Trigger::MissedBy, context.reversed());
    }

    #[inline(never)]
    fn follow_a_miss(&mut self, context: Context, activity: &'c Activity) {
        let hit = Hit { critical: false, kind: activity.attack.as_ref().and_then(Attack::kind) };
        let mut aftermath = Aftermath::default();
        activity.effect.otherwise.iter().for_each(|effect| self.follow(context, effect, hit, &mut aftermath));
        self.settle(context, &aftermath);
    }

    #[inline(never)]
    pub(super) fn strike(
        &mut self,
        context: Context,
        activity: &'c Activity,
        attack: &'c Attack,
        Landed { drawn, is_power_attack }: Landed,
    ) {
        let hit = Hit { critical: context.is(Tag::Critical), kind: attack.kind() };
        let (me, mut aftermath) = (context.me(), Aftermath::default());
        let (possible, untyped) = (self.derived(me).traits.possible, Hit { kind: None, ..hit });
        if let Some((first, rest)) = attack.damage.split_first() {
            if self.situation().has(context, Aspect::GainsHalfDice) {
                self.add_half_the_dice(first, untyped, &mut aftermath.damage);
            } else {
                let rolled = match drawn {
                    Some(drawn) => drawn.total(first, hit.critical, &mut self.dice),
                    None => first.roll(hit.critical, &mut self.dice),
                };
                aftermath.damage.add_part(self.is_told, first, rolled, untyped, None);
            }
            if !rest.is_empty() {
                cold_path();
                self.add_parts(rest, untyped, None, &mut aftermath.damage);
            }
        }
        if is_power_attack || !possible.is_disjoint(Aspect::ExtraDamage | Aspect::CriticalDice) {
            cold_path();
            self.add_extra_damage(context, attack, hit, is_power_attack, &mut aftermath.damage);
        }
        if self.awaits(me, Cue::AmendDamage(Trigger::Hit)) {
            self.add_riders(context, hit, &mut aftermath);
        }
        activity.effect.effects.iter().for_each(|effect| self.follow(context, effect, hit, &mut aftermath));
        if self.situation().has(context, Aspect::GainsHalfDamage) {
            aftermath.damage.halve();
        }
        self.end_attack_roll(context);
        self.end_on(me, Ending::Hit);
        aftermath.is_a_hit = true;
        let context = self.settle(context, &aftermath);
        self.fire(Trigger::Hit, context);
        self.fire(Trigger::HitBy, context.reversed());
    }

    #[inline(never)]
    fn add_half_the_dice(&mut self, part: &Part, hit: Hit, damage: &mut DamageRoll) {
        let rolled = part.roll_half(hit.critical, &mut self.dice);
        let shown = self.is_told.then(|| part.with_half_the_dice());
        damage.add_part(self.is_told, shown.as_ref().unwrap_or(part), rolled, hit, None);
    }

    #[inline(never)]
    fn add_extra_damage(
        &mut self,
        context: Context,
        attack: &Attack,
        hit: Hit,
        is_power_attack: bool,
        damage: &mut DamageRoll,
    ) {
        let plain = Hit { critical: false, ..hit };
        for extra in self.situation().modifiers(context, Aspect::ExtraDamage) {
            let rolled = extra.amount.roll(hit.critical, &mut self.dice);
            damage.add_part(self.is_told, &extra.amount, rolled, hit, Some(&extra.label));
        }
        if let Some(weapon) = attack.damage.first().filter(|_| hit.critical) {
            for more in self.situation().modifiers(context, Aspect::CriticalDice) {
                let part = weapon.like_its_first_die(more.amount.dice.constant.clamp(1, 100) as u32);
                damage.add_part(self.is_told, &part, part.roll(false, &mut self.dice), plain, Some(&more.label));
            }
        }
        if is_power_attack {
            let part = Part::new(Expression::from(POWER_ATTACK_DAMAGE), None);
            damage.add_part(self.is_told, &part, 0, plain, Some("a power attack"));
        }
    }

    /// Sneak Attack, a smite, and whatever else a `hit` trigger adds to the damage.
    #[inline(never)]
    fn add_riders(&mut self, context: Context, hit: Hit, aftermath: &mut Aftermath<'c>) {
        for offer in self.situation().responses(context.me(), Cue::AmendDamage(Trigger::Hit)) {
            let gain = |judge: &Judge<'c, '_>, _, action: &Action| {
                let so_far = aftermath.damage.totals().map(|(_, total)| total.max(0)).sum::<i64>() as f32;
                action.rider().map_or(0.0, |rider| judge.added_to_a_hit(context, &rider.effect, so_far, hit.critical))
            };
            if let Some((acting, id)) = self.accept(context, offer, gain)
                && let Some(rider) = self.cast[id].rider()
            {
                aftermath.label = Some(&rider.name);
                self.follow(context.given_by(acting.giver()), &rider.effect, hit, aftermath);
            }
        }
        aftermath.label = None;
    }
}
