//! Taking the targets of an activity, and bringing it to each.

use super::damage_roll::DamageRoll;
use super::scene::Scene;
use crate::dice::Dice;
use crate::rulesets::dnd5e::effects::{Action, Activity, Aim, Attack, Context, Cues, Effect, Name, Part};
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::judgment::{Estimate, Judge};
use crate::rulesets::dnd5e::situation::{Group, Situation};
use crate::rulesets::dnd5e::state::Active;
use crate::rulesets::dnd5e::terms::{ImmuneAfter, Trigger};

/// How many such blows a ward is taken to stop.
const DARTS: f32 = 3.0;

impl<'c> Scene<'c, '_> {
    #[inline(always)]
    pub(super) fn perform(&mut self, context: Context, activity: &'c Activity) {
        match &activity.attack {
            Some(attack) => self.aim_attack(context, activity, attack),
            None => self.bring_to_each(context, activity),
        }
    }

    #[inline(never)]
    fn aim_attack(&mut self, context: Context, activity: &'c Activity, attack: &'c Attack) {
        let (situation, dice) = self.situation_and_dice();
        let target = match situation.all_in_reach(context, activity) {
            Some(foes) => target_among(situation, context, foes, dice),
            None => self.target_of(context, activity),
        };
        if let Some(target) = target {
            self.attack(context.toward(target), activity, attack);
        }
    }

    #[inline(never)]
    fn target_of(&mut self, context: Context, activity: &Activity) -> Option<usize> {
        let ((situation, dice), mut room) = (self.situation_and_dice(), Group::new());
        target_among(situation, context, situation.candidates(context, activity, &mut room), dice)
    }

    #[inline(never)]
    fn bring_to_each(&mut self, context: Context, activity: &'c Activity) {
        let group = &mut Group::new();
        self.situation().list_candidates(context, activity, group);
        if group.is_empty() {
            return;
        }
        let (effect, count, mut rolled) = (&activity.effect, activity.targets.count, DamageRoll::default());
        self.roll_damage(context, effect, &mut rolled);
        match &activity.targets.aim {
            Aim::Targeting => {
                let (situation, dice) = self.situation_and_dice();
                *group = target_among(situation, context, group, dice).map(|who| who as u16).into_iter().collect();
            }
            Aim::Chosen | Aim::Area if group.len() <= count as usize => {}
            Aim::Chosen if self.tactician().choose_targets(context, activity, group) => {}
            Aim::Chosen | Aim::Area => self.pick_at_random(group, count.into()),
            Aim::HpPool(pool) => self.take_from_hp_pool(context, pool, group),
            &Aim::Shared(total, most) => {
                for (who, amount) in self.situation().portions(group, total, most) {
                    self.heal(who, &Part::new(i64::from(amount).into(), None));
                }
                return;
            }
        }
        for &target in &*group {
            let context = context.toward(target.into());
            if activity.targets.blocked_by.is_some_and(|ward| self.is_blocked(context, ward, effect)) {
                continue;
            }
            let passed = self.affect(context, effect, &rolled);
            if let Some((after, record)) = activity.targets.immunity
                && (passed || after == ImmuneAfter::Try)
                && !self.status(target.into()).vitals.is_dead()
            {
                self.state.insert(self.cast, Active::new(target.into(), record, context.giver()));
            }
        }
    }

    /// Whether the target has the lasting called `ward`, or raises it now with its reaction of that name.
    #[inline(never)]
    fn is_blocked(&mut self, context: Context, ward: Name, effect: &Effect) -> bool {
        let target = context.other();
        let has_it = |scene: &Self| scene.state.holds(scene.cast, target, ward);
        let gain = |judge: &Judge<'c, '_>, _, _: &Action| {
            DARTS * judge.loss(target, judge.spread(context, &effect.damage, None), false)
        };
        for offer in self.situation().responses(target, Cues::of(Trigger::HitBy)) {
            if self.cast[offer.variants[0]].key == ward
                && !has_it(self)
                && let Some((acting, id)) = self.accept(context.reversed(), offer, gain)
            {
                self.run(acting, &self.cast[id]);
            }
        }
        has_it(self)
    }

    /// Keeps `wanted` of `group`, with every such choice as likely: Knuth's selection sampling.
    fn pick_at_random(&mut self, group: &mut Group, mut wanted: u64) {
        let mut unasked = group.len() as u64;
        group.retain(|_| {
            let is_picked = wanted > 0 && (wanted >= unasked || self.dice.chance(wanted, unasked));
            (wanted, unasked) = (wanted - u64::from(is_picked), unasked - 1);
            is_picked
        });
    }

    #[inline(never)]
    fn take_from_hp_pool(&mut self, context: Context, pool: &Part, group: &mut Group) {
        let mut left = pool.dice.roll(&mut self.dice);
        self.tell(context.me(), |_| Happening::HpPool(left));
        let situation = self.situation();
        group.sort_by_key(|&who| situation.shown_hp(who.into()));
        group.retain(|who| {
            left -= i64::from(situation.shown_hp((*who).into()));
            left >= 0
        });
    }
}

/// What answers a trigger goes to whoever set it off, if it can.
#[inline(always)]
fn target_among(situation: Situation, context: Context, group: &[u16], dice: &mut impl Dice) -> Option<usize> {
    match *group {
        [] => None,
        [only] => Some(only.into()),
        _ if context.other() != context.me() && group.contains(&(context.other() as u16)) => Some(context.other()),
        _ => (situation.targeted(situation.creature(context.me()).targeting, group))
            .or_else(|| Some(group[dice.die(group.len() as u32) as usize - 1].into())),
    }
}
