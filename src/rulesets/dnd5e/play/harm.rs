//! Losing hit points, falling, dying and waking.

use std::hint::cold_path;

use enumset::EnumSet;

use super::damage_roll::DamageRoll;
use super::saves::Stake;
use super::scene::Scene;
use crate::rulesets::dnd5e::effects::{Action, Amendment, Context, Cue, Reception, Reduction, Save};
use crate::rulesets::dnd5e::event::{Amount, Damage, Happening};
use crate::rulesets::dnd5e::judgment::{Judge, Spread};
use crate::rulesets::dnd5e::metrics::damage_by;
use crate::rulesets::dnd5e::state::Status;
use crate::rulesets::dnd5e::terms::{Ability, DamageType, Ending, Tag, Trigger};

/// The DC to keep concentrating is half the damage, and at least this.
const CONCENTRATION_DC: u32 = 10;

impl<'c> Scene<'c, '_> {
    /// The other creature of `context` takes `damage`. Gives `context` with what got through.
    #[inline(never)]
    pub(super) fn hurt(&mut self, mut context: Context, damage: &DamageRoll, is_a_hit: bool) -> Context {
        let (target, is_mundane) = (context.other(), is_a_hit && context.is_mundane_attack());
        let Status { vitals, derived, .. } = &self.state.members[target];
        if vitals.is_dead() {
            return context;
        }
        let (mut past_defenses, mut absorbed, mut dealt) = (0, 0, EnumSet::new());
        for (kind, total) in damage.totals() {
            let taken = derived.reception(kind, is_mundane).map_or(total.max(0) as u64, |it| it.leaves(total));
            past_defenses += taken;
            match kind {
                Some(kind) if taken > 0 => dealt |= kind,
                Some(kind) if derived.traits.defenses.absorbs.contains(kind) => absorbed += total.max(0),
                _ => {}
            }
        }
        context = context.dealing(dealt);
        let mut told = None;
        if self.is_told {
            cold_path();
            told = Some(derived.traits.defenses);
        }
        let may_lessen = self.awaits(target, Cue::AmendDamage(Trigger::HitBy)) && is_a_hit && past_defenses > 0;
        let mut total = if may_lessen { self.lessen(context.reversed(), past_defenses) } else { past_defenses };
        if context.is(Tag::Nonlethal) {
            cold_path();
            total = total.min(self.status(target).total_hp().saturating_sub(1).into());
        }
        if let Some(defenses) = told {
            self.tell_of_damage(target, damage, &|kind| defenses.against(kind, is_mundane), [past_defenses, total]);
        }
        context = context.with_damage(total);
        if total > 0 {
            self.wound(context, total);
        }
        if absorbed > 0 && self.status(target).vitals.hp > 0 {
            cold_path();
            self.regain(target, absorbed, || Amount::Saved { kind: None, total: absorbed, halved: false });
        }
        context
    }

    #[cold]
    fn tell_of_damage(
        &mut self,
        target: usize,
        damage: &DamageRoll,
        reception: &dyn Fn(Option<DamageType>) -> Reception,
        [past_defenses, total]: [u64; 2],
    ) {
        self.tell(target, |situation| {
            let types =
                Amount::kinds(damage.amounts()).map(|kind| (kind, damage.total_of(kind), reception(kind))).collect();
            let past_buffer = total.saturating_sub(situation.status(target).temp_hp.into());
            let hp_left = u64::from(situation.shown_hp(target)).saturating_sub(past_buffer);
            Happening::Damage(Box::new(Damage {
                amounts: damage.amounts().to_vec(),
                types,
                past_defenses,
                total,
                hp_left,
            }))
        });
    }

    /// Uncanny Dodge and the like. Gives what is left of `total`.
    #[inline(never)]
    fn lessen(&mut self, context: Context, mut total: u64) -> u64 {
        let (me, before) = (context.me(), total as f32);
        let gain = |judge: &Judge<'c, '_>, _: &Action, amendment: &Amendment| {
            let after = match amendment {
                Amendment::Reduce(Reduction::By(dice)) => (before - dice.mean()).max(0.0),
                _ => before / 2.0,
            };
            let loss = |mean| judge.loss(me, Spread { mean, variance: 0.0 }, false);
            loss(before) - loss(after)
        };
        self.amend(
            (Cue::AmendDamage(Trigger::HitBy), context),
            |it| matches!(it, Amendment::Reduce(_)),
            gain,
            |scene, _, amendment| {
                total = match amendment {
                    Amendment::Reduce(Reduction::By(dice)) => {
                        total.saturating_sub(dice.dice.roll(&mut scene.dice).max(0) as u64)
                    }
                    _ => total / 2,
                };
                total == 0
            },
        );
        total
    }

    /// Temporary hit points go first, then a form's, then its own.
    #[inline(always)]
    fn wound(&mut self, context: Context, total: u64) {
        let target = context.other();
        let status = self.status(target);
        let left = if status.temp_hp | status.form_hp == 0 { total } else { self.wound_buffers(target, total) };
        let hp = u64::from(self.status(target).vitals.hp);
        if left < hp {
            self.status(target).vitals.hp -= left as u32;
            self.credit(context, total);
        } else if !self.withstands(context, total, left) {
            return;
        }
        let status = &self.state.members[target];
        if status.is_concentrating()
            || !status.derived.endings.is_disjoint(Ending::Damaged | Ending::DamagedSave)
            || status.derived.traits.cues.has_trigger(Trigger::Damaged)
        {
            cold_path();
            self.shake(context.reversed());
        }
    }

    /// For damage of which `left` gets past its buffers, which is all its hit points or more. Gives whether it stays up.
    #[inline(never)]
    fn withstands(&mut self, context: Context, total: u64, left: u64) -> bool {
        let (target, hp) = (context.other(), u64::from(self.status(context.other()).vitals.hp));
        let survives =
            hp > 0 && self.awaits(target, Cue::AmendRoll(Trigger::Dropping)) && self.survives(context.reversed());
        if hp == 0 {
            self.wound_the_fallen(context, left);
        } else if survives {
            self.status(target).vitals.hp = 1;
            self.credit(context, total - left + hp - 1);
            self.tell(target, |_| Happening::Survived);
        } else {
            self.credit(context, total - left + hp);
            let dies = self.situation().creature(target).dies_of(left - hp, self.status(target).vitals.max_hp);
            self.fall(context, dies, left - hp);
        }
        survives
    }

    /// Gives what is left of `total`.
    #[cold]
    fn wound_buffers(&mut self, target: usize, mut total: u64) -> u64 {
        let mut spend = |buffer: &mut u32| {
            let spent = total.min((*buffer).into());
            (total, *buffer) = (total - spent, *buffer - spent as u32);
            spent > 0 && *buffer == 0
        };
        let status = self.status(target);
        let (lost_temp_hp, lost_form) = (spend(&mut status.temp_hp), spend(&mut status.form_hp));
        if lost_temp_hp {
            self.end_on(target, Ending::NoTempHp);
        }
        if lost_form {
            self.end_held(target, |_, lasting| lasting.form.is_some());
        }
        total
    }

    /// What a lasting deals is its giver's doing, and what a summoned creature deals is its summoner's.
    #[inline(always)]
    fn credit(&mut self, context: Context, dealt: u64) {
        let (dealer, situation) = (context.me(), self.situation());
        let is_by_a_foe = situation.are_foes(dealer, context.other());
        let dealer = if is_by_a_foe { dealer } else { context.giver() };
        if is_by_a_foe || situation.are_foes(dealer, context.other()) {
            let Status { side, is_principal, .. } = *situation.status(dealer);
            let principal = if is_principal { dealer } else { self.cast.members[dealer].summoner.unwrap_or(dealer) };
            self.observer.count_damage(damage_by(side), principal, dealt);
        }
    }

    /// What damage does to the concentration, the lastings and the triggers of the creature of `context`.
    #[inline(never)]
    fn shake(&mut self, context: Context) {
        let me = context.me();
        if self.situation().is_concentrating(me) {
            let dc = CONCENTRATION_DC.max(context.damage() / 2);
            let save = Save {
                ability: Ability::Constitution,
                dc,
                tags: Tag::Concentration.into(),
                against: Default::default(),
            };
            if self.save(context, save, Stake::Concentration).is_some() {
                self.stop_concentrating(me);
            }
        }
        self.end_on(me, Ending::Damaged);
        self.save_against_lastings(me, Ending::DamagedSave);
        self.fire(Trigger::Damaged, context);
    }

    #[inline(never)]
    fn survives(&mut self, context: Context) -> bool {
        let gain = |_: &Judge<'c, '_>, _: &Action, _: &Amendment| f32::INFINITY;
        self.amend(
            (Cue::AmendRoll(Trigger::Dropping), context),
            |it| matches!(it, Amendment::Survive { .. }),
            gain,
            |scene, _, amendment| {
                let &Amendment::Survive { save: Some(save), dc_adds_damage } = amendment else { return true };
                let dc = save.dc.saturating_add(if dc_adds_damage { context.damage() } else { 0 });
                scene.save(context, Save { dc, ..save }, Stake::Life).is_none()
            },
        )
    }

    /// Damage at 0 hit points is a failed death save, or two from a critical hit.
    #[inline(never)]
    fn wound_the_fallen(&mut self, context: Context, damage: u64) {
        let vitals = &mut self.status(context.other()).vitals;
        if damage >= vitals.max_hp.into() {
            vitals.fall(true);
        } else if damage > 0 {
            vitals.fail_death_saves(1 + u8::from(context.is(Tag::Critical)));
        }
        self.tell(context.other(), |_| Happening::Worsened);
        if self.status(context.other()).vitals.is_dead() {
            self.bury(context.other());
        }
    }

    pub(super) fn reduce_max_hp(&mut self, context: Context) {
        let target = context.other();
        let vitals = &mut self.status(target).vitals;
        if context.damage() >= vitals.max_hp {
            return self.fell_outright(context, true);
        }
        vitals.max_hp -= context.damage();
        vitals.hp = vitals.hp.min(vitals.max_hp);
        self.tell(target, |_| Happening::MaxHp);
    }

    /// Takes all the hit points of the other creature of `context`, by no damage.
    pub(super) fn fell_outright(&mut self, context: Context, dies: bool) {
        let target = context.other();
        let hp = self.status(target).vitals.hp;
        self.credit(context, hp.into());
        self.fall(context, dies || !self.cast.own(target).death_saves, 0);
    }

    #[inline(never)]
    fn fall(&mut self, context: Context, dies: bool, left_over: u64) {
        let target = context.other();
        let dies = dies || target >= self.cast.principals;
        let status = self.status(target);
        status.vitals.fall(dies);
        status.temp_hp = 0;
        self.tell(target, |_| Happening::Fell { left_over });
        if dies && self.status(target).has_lastings() && !self.awaits(target, Cue::Act(Trigger::Death)) {
            // The last of them to go brings its status up to date, which then need not be done twice.
            self.end_held(target, |_, _| true);
            self.end_what_it_kept_up(target);
        } else {
            self.refresh(target);
        }
        if dies {
            self.bury(target);
        } else {
            self.end_held(target, |_, lasting| lasting.ends_on.contains(Ending::Down) || lasting.form.is_some());
        }
        if self.situation().are_foes(context.me(), target) {
            self.fire(Trigger::Kill, context);
        }
    }

    /// All that follows a death.
    pub(super) fn bury(&mut self, who: usize) {
        self.fire(Trigger::Death, Context::of(who));
        if self.status(who).has_lastings() {
            self.end_held(who, |_, _| true);
        }
        self.dismiss_summons(who);
    }

    /// Adds `total` to the hit points of `who`, or of its form. `amount` is how that came about.
    pub(super) fn regain(&mut self, who: usize, total: i64, amount: impl FnOnce() -> Amount) {
        let (hp, max_hp) = self.situation().healed_pool(who);
        let status = self.status(who);
        let healed = match status.form_hp {
            0 => status.vitals.heal(total),
            _ => {
                let healed = total.clamp(0, (max_hp - hp).into()) as u32;
                status.form_hp += healed;
                healed
            }
        };
        let woke = hp == 0 && healed > 0;
        self.tell(who, |_| Happening::Healed { amount: amount(), healed, woke });
        if woke {
            self.wake(who);
        }
    }

    pub(super) fn wake(&mut self, who: usize) {
        self.state.refresh(self.cast, who);
        self.fire(Trigger::Wake, Context::of(who));
    }
}
