//! An effect on one target: its save, its damage, and the changes that follow.

use smallvec::SmallVec;

use super::damage_roll::{DamageRoll, Hit, Portion};
use super::lastings::Actives;
use super::saves::Stake;
use super::scene::Scene;
use crate::dice::Dice;
use crate::rulesets::dnd5e::d20::RollMode;
use crate::rulesets::dnd5e::effects::{Change, Context, Effect, Part};
use crate::rulesets::dnd5e::event::{Amount, Happening};
use crate::rulesets::dnd5e::situation::Situation;
use crate::rulesets::dnd5e::terms::Aspect;
use crate::rulesets::dnd5e::vitals::Mark;

/// What a hit or an effect has brought so far. All of its damage lands at once, which decides an instant death.
#[derive(Default)]
pub(super) struct Aftermath<'c> {
    pub damage: DamageRoll,
    pub is_a_hit: bool,
    /// The feature whose damage is being added.
    pub label: Option<&'c str>,
    later: SmallVec<[Later<'c>; 4]>,
}

/// What waits for the damage.
#[derive(Clone, Copy)]
enum Later<'c> {
    /// The changes of an effect that has landed.
    Changes(&'c Effect),
    /// An effect with no damage for the target, which is yet to be faced.
    Whole(&'c Effect),
}

impl<'c> Scene<'c, '_> {
    /// Rolls the damage of an effect once, for all who face it.
    #[inline]
    pub(super) fn roll_damage(&mut self, context: Context, effect: &Effect, rolled: &mut DamageRoll) {
        if !effect.damage.is_empty() {
            self.add_parts(&effect.damage, Hit::default(), None, rolled);
            if effect.save.is_some() {
                self.tell(context.me(), |_| Happening::Rolled(rolled.amounts().to_vec()));
            }
        }
    }

    #[inline(never)]
    pub(super) fn add_parts(&mut self, parts: &[Part], hit: Hit, label: Option<&str>, damage: &mut DamageRoll) {
        for part in parts {
            damage.add_part(self.is_told, part, part.roll(hit.critical, &mut self.dice), hit, label);
        }
    }

    /// Brings `effect` to the other creature of `context`. Gives whether it passes its save.
    #[inline(never)]
    pub(super) fn affect(&mut self, context: Context, effect: &'c Effect, rolled: &DamageRoll) -> bool {
        let mut aftermath = Aftermath::default();
        let passed = self.face(context, effect, rolled, Hit::default(), &mut aftermath);
        self.settle(context, &aftermath);
        passed
    }

    /// Adds an effect that follows a hit, a miss or a save.
    #[inline]
    pub(super) fn follow(&mut self, context: Context, effect: &'c Effect, hit: Hit, aftermath: &mut Aftermath<'c>) {
        if effect.damage.is_empty() || effect.is_on_actor {
            aftermath.later.push(Later::Whole(effect));
        } else if self.situation().holds(&effect.when, context) {
            self.follow_with_damage(context, effect, hit, aftermath);
        }
    }

    #[inline(never)]
    fn follow_with_damage(&mut self, context: Context, effect: &'c Effect, hit: Hit, aftermath: &mut Aftermath<'c>) {
        if effect.save.is_none() && !effect.half {
            self.add_parts(&effect.damage, hit, aftermath.label, &mut aftermath.damage);
            return self.land(context, effect, 0, hit, aftermath);
        }
        let mut rolled = DamageRoll::default();
        self.roll_damage(context, effect, &mut rolled);
        match effect.save {
            None => aftermath.damage.add_shared(&rolled, Portion::Half),
            Some(_) => drop(self.face(context, effect, &rolled, Hit { critical: false, ..hit }, aftermath)),
        }
    }

    #[inline(always)]
    fn face(
        &mut self,
        context: Context,
        effect: &'c Effect,
        rolled: &DamageRoll,
        hit: Hit,
        aftermath: &mut Aftermath<'c>,
    ) -> bool {
        let target = context.other();
        if let [Change::Lasting(lasting)] = effect.changes[..]
            && effect.damage.is_empty()
            && self.situation().is_immune(target, lasting)
        {
            self.tell(target, |_| Happening::Immune(lasting));
            return true;
        }
        let Some(save) = self.situation().save_of(context, effect) else {
            aftermath.damage.add_shared(rolled, Portion::AsRolled);
            self.land(context, effect, 0, hit, aftermath);
            return false;
        };
        let failed_by = self.save(context.reversed(), save, Stake::Effect(effect));
        let evades = effect.half && self.situation().evades(context.reversed(), save);
        if failed_by.is_some() || (effect.half && !evades) {
            aftermath
                .damage
                .add_shared(rolled, if failed_by.is_none() || evades { Portion::Half } else { Portion::Whole });
        }
        match failed_by {
            Some(margin) => self.land(context, effect, margin, hit, aftermath),
            None => effect.otherwise.iter().for_each(|effect| self.follow(context, effect, hit, aftermath)),
        }
        failed_by.is_none()
    }

    #[inline(always)]
    fn land(&mut self, context: Context, effect: &'c Effect, failed_by: u32, hit: Hit, aftermath: &mut Aftermath<'c>) {
        if !effect.changes.is_empty() {
            aftermath.later.push(Later::Changes(effect));
        }
        for further in effect.effects.iter().filter(|further| further.fail_by <= failed_by) {
            self.follow(context, further, hit, aftermath);
        }
    }

    /// Deals the damage, and then all that waited for it. Gives `context` with what was dealt.
    #[inline(always)]
    pub(super) fn settle(&mut self, mut context: Context, aftermath: &Aftermath<'c>) -> Context {
        if !aftermath.damage.is_empty() {
            context = self.hurt(context, &aftermath.damage, aftermath.is_a_hit);
        }
        if !aftermath.later.is_empty() {
            self.bring_what_waited(context, &aftermath.later);
        }
        context
    }

    #[inline(never)]
    fn bring_what_waited(&mut self, context: Context, waiting: &[Later<'c>]) {
        for &later in waiting {
            match later {
                Later::Changes(effect) => effect.changes.iter().for_each(|change| self.change(context, change)),
                Later::Whole(effect) => self.face_after_damage(context, effect),
            }
        }
    }

    #[inline(never)]
    fn face_after_damage(&mut self, context: Context, effect: &'c Effect) {
        if !self.situation().holds(&effect.when, context) {
            return;
        }
        let context = if effect.is_on_actor { context.toward(context.me()) } else { context };
        let vitals = self.status(context.other()).vitals;
        let is_moot = |change: &Change| match change {
            Change::Drain(_) | Change::Restore(_) | Change::End(_) => false,
            Change::Lasting(_) => vitals.hp == 0,
            _ => vitals.is_dead(),
        };
        if (effect.changes.is_empty() && !vitals.is_dead()) || !effect.changes.iter().all(is_moot) {
            let mut rolled = DamageRoll::default();
            self.roll_damage(context, effect, &mut rolled);
            self.affect(context, effect, &rolled);
        }
    }

    #[inline(never)]
    fn change(&mut self, context: Context, change: &'c Change) {
        let (me, target) = (context.me(), context.other());
        let vitals = self.status(target).vitals;
        match *change {
            Change::Drain(share) => {
                let amount = Part::new((share.of(context.damage().into()) as i64).into(), None);
                self.heal(me, &amount);
            }
            Change::Restore(pool) => self.restore(context.giver(), pool.into()),
            Change::End(name) => self.end_each(&self.situation().named(target, name).collect::<Actives>()),
            Change::Revive if vitals.is_dead() => {
                self.status(target).vitals.marks.remove(Mark::Dead);
                self.rejoin(target, me);
                self.heal(target, &Part::new(1.into(), None));
            }
            _ if vitals.is_dead() => {}
            Change::Revive => {}
            Change::RaiseMaxHp(amount) => {
                self.status(target).vitals.max_hp = vitals.max_hp.saturating_add(amount).min(u32::MAX / 16);
                self.heal(target, &Part::new(i64::from(amount).into(), None));
            }
            Change::Heal(ref amount) => self.heal(target, amount),
            Change::TempHp(ref amount) => {
                let rolled = amount.dice.roll(&mut self.dice).max(0) as u32;
                self.status(target).temp_hp = self.status(target).temp_hp.max(rolled);
                self.tell(target, |_| Happening::TempHp);
            }
            Change::Cure(conditions) => {
                self.end_held(target, |_, lasting| !lasting.conditions.is_disjoint(conditions));
            }
            Change::ReduceMaxHp => self.reduce_max_hp(context),
            Change::Drop if vitals.hp == 0 => {}
            Change::Drop => self.fell_outright(context, false),
            Change::Kill => self.fell_outright(context, true),
            Change::Escape(name, dc, ability) => {
                if self.check(target, "break free", dc.into(), self.situation().escape_terms(target, ability)) {
                    self.end_held(target, |_, lasting| lasting.key == name);
                }
            }
            Change::Dispel => self.dispel(context),
            Change::RestoreSlots(mut levels) => {
                while let Some((pool, slot)) = self.situation().slot_to_restore(me, levels) {
                    self.state.pools[pool] += 1;
                    levels -= slot;
                }
            }
            Change::Stabilize => {
                self.status(target).vitals.stabilize();
                self.tell(target, |_| Happening::Stabilized);
            }
            Change::PassOn => {
                let (mut damage, part) = (DamageRoll::default(), Part::new(i64::from(context.damage()).into(), None));
                damage.add_part(self.is_told, &part, 0, Hit::default(), None);
                self.hurt(context, &damage, false);
            }
            Change::OneOf(ref effects) => {
                let drawn = self.dice.die(effects.len() as u32) as usize - 1;
                self.face_after_damage(context, &effects[drawn]);
            }
            Change::Summon(creature, count) => self.summon(me, creature, count),
            Change::Lasting(_) if vitals.hp == 0 && context.damage() > 0 => {}
            Change::Lasting(lasting) => self.give(context, lasting),
        }
    }

    fn restore(&mut self, who: usize, pool: usize) {
        if let Some(full) = self.cast.own(who).pools.get(pool).filter(|_| who < self.cast.principals) {
            let left = &mut self.state.pools[self.cast.members[who].first_pool + pool];
            *left = (*left + 1).min(full.size);
        }
    }

    fn dispel(&mut self, context: Context) {
        let terms = (RollMode::Straight, self.situation().creature(context.me()).spell_modifier);
        let mut spells: Actives = self.situation().dispelled(context).collect();
        spells.retain(|spell| {
            let dc = Situation::dc_to_undo(self.cast[spell.lasting].spell_slot.unwrap_or(0), context.slot());
            // What is no spell, such as Cleansing Touch, needs no check.
            context.slot() == 0 || dc.is_none_or(|dc| self.check(context.me(), "dispel it", dc, terms))
        });
        self.end_each(&spells);
    }

    pub(super) fn heal(&mut self, who: usize, part: &Part) {
        let context = Context::of(who);
        if self.status(who).vitals.is_dead() || self.situation().has(context, Aspect::ForbidsHealing) {
            return;
        }
        let is_at_most = self.situation().has(context, Aspect::GainsMaxHealing);
        let rolled =
            if is_at_most { part.dice.highest() - part.dice.constant } else { part.roll(false, &mut self.dice) };
        let amount = || Amount::Dice { part: part.clone(), kind: None, rolled, critical: false, label: None };
        self.regain(who, rolled + part.dice.constant, amount);
    }
}
