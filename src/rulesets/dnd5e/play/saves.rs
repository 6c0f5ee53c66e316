//! Saving throws and checks.

use std::hint::cold_path;

use super::scene::Scene;
use crate::rulesets::dnd5e::d20::{RollMode, face_to_pass};
use crate::rulesets::dnd5e::effects::{Action, Amendment, Context, Cue, Effect, Save};
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::judgment::{Estimate, Judge};
use crate::rulesets::dnd5e::situation::{SaveTerms, Situation};
use crate::rulesets::dnd5e::state::Active;
use crate::rulesets::dnd5e::terms::{Aspect, Ending, Trigger};

/// A sure pass is kept for what costs at least this share of a turn, while a foe could take its turns away.
const WORTH_A_SURE_PASS: f32 = 0.6;

/// What hangs on a save.
#[derive(Clone, Copy)]
pub(super) enum Stake<'c> {
    Effect(&'c Effect),
    Lasting(Active),
    Concentration,
    Attack,
    Life,
}

impl Stake<'_> {
    /// What the creature of `context` gains by passing.
    fn worth(self, judge: &Judge, context: Context) -> f32 {
        match self {
            Self::Effect(effect) => {
                let given = |fails| judge.effect_given(context.reversed(), effect, None, fails);
                given(0.0) - given(1.0)
            }
            Self::Lasting(active) => -judge.active(active),
            Self::Concentration => judge.concentration(context.me()),
            Self::Attack => 0.3 * judge.turn_of(context.me()),
            Self::Life => f32::INFINITY,
        }
    }
}

impl<'c> Scene<'c, '_> {
    /// The creature of `context` saves. Gives by how much it fails, or none if it passes.
    #[inline(never)]
    pub(super) fn save(&mut self, context: Context, save: Save, stake: Stake<'c>) -> Option<u32> {
        let (me, saving) = (context.me(), || Situation::saving(context, save));
        let may_be_mended = self.awaits(me, Cue::AmendRoll(Trigger::FailedSave));
        let Some(SaveTerms { mode, bonus, may_have_more }) = self.situation().save_terms(context, save) else {
            self.tell(me, |_| Happening::Save { save, roll: None, bonus: 0, passed: false });
            return (!(may_be_mended && self.mend_save(saving(), stake, None))).then_some(0);
        };
        let bonus = bonus + if may_have_more { self.roll_modifiers(saving(), Aspect::SaveBonus) } else { 0 };
        let need = face_to_pass(save.dc.into(), bonus);
        let margin_matters =
            || may_be_mended || matches!(stake, Stake::Effect(it) if it.effects.iter().any(|it| it.fail_by > 0));
        let roll = mode.roll_unless(&[need], margin_matters, &mut self.dice);
        let passed = roll.natural >= need;
        self.tell(me, |_| Happening::Save { save, roll: Some(roll), bonus, passed });
        let short = i64::from(save.dc) - bonus - i64::from(roll.natural);
        let is_mended = may_be_mended && !passed && self.mend_save(saving(), stake, Some((mode, need, short)));
        (!passed & !is_mended).then_some(short.max(0) as u32)
    }

    /// Gives whether a failure is turned into a pass. `rolled` is the mode, the face needed, and by how much it failed.
    #[inline(never)]
    fn mend_save(&mut self, saving: Context, stake: Stake<'c>, rolled: Option<(RollMode, u32, i64)>) -> bool {
        let me = saving.me();
        let chance = |amendment: &Amendment| match (amendment, rolled) {
            (Amendment::Add(dice), Some((.., short))) => dice.chance_of_at_least(short),
            (Amendment::Reroll, Some((mode, need, _))) => mode.chance_to_reach(need as f32),
            (Amendment::Succeed, _) => 1.0,
            _ => 0.0,
        };
        let gain = |judge: &Judge<'c, '_>, _: &Action, amendment: &Amendment| {
            let is_kept = matches!(amendment, Amendment::Succeed) && judge.situation().cast.can_disable(me);
            chance(amendment) * stake.worth(judge, saving)
                - if is_kept { WORTH_A_SURE_PASS * judge.turn_of(me) } else { 0.0 }
        };
        self.amend(
            (Cue::AmendRoll(Trigger::FailedSave), saving),
            |it| chance(it) > 0.0,
            gain,
            |scene, by, amendment| {
                let (total, least) = match (amendment, rolled) {
                    (Amendment::Add(dice), Some((.., short))) => (Some(dice.dice.roll(&mut scene.dice)), short),
                    (Amendment::Reroll, Some((mode, need, _))) => {
                        (Some(mode.roll(&[need], &mut scene.dice).natural.into()), need.into())
                    }
                    _ => (None, 0),
                };
                let worked = total.is_none_or(|total| total >= least);
                scene.tell(me, |_| Happening::Amended { by, rolled: total, worked });
                worked
            },
        )
    }

    #[inline]
    pub(super) fn repeat_saves(&mut self, who: usize) {
        self.save_against_lastings(who, Ending::Save);
    }

    /// Repeats the save of each lasting on `who` that ends on `ending`.
    #[inline]
    pub(super) fn save_against_lastings(&mut self, who: usize, ending: Ending) {
        if self.derived(who).endings.contains(ending) {
            cold_path();
            self.save_against_each(who, ending);
        }
    }

    #[inline(never)]
    fn save_against_each(&mut self, who: usize, ending: Ending) {
        for &active in &self.those_of(self.state.on(who).as_slice(), |_, lasting| lasting.ends_on.contains(ending)) {
            if let Some(save) = self.cast[active.lasting].save {
                let passed = self.save(Context::of(who).toward(active.giver()), save, Stake::Lasting(active)).is_none();
                self.count_save(active, passed);
            }
        }
    }

    /// Gives whether `who` passes an ability check to do `purpose`.
    pub(super) fn check(&mut self, who: usize, purpose: &'static str, dc: i64, (mode, bonus): (RollMode, i64)) -> bool {
        let need = face_to_pass(dc, bonus);
        let roll = mode.roll(&[need], &mut self.dice);
        self.tell(who, |_| Happening::Check { purpose, dc, roll, bonus, passed: roll.natural >= need });
        roll.natural >= need
    }
}
