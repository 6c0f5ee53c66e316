//! Whether anything could come of an activity for one creature.

use smallvec::SmallVec;

use super::view::Situation;
use crate::rulesets::dnd5e::effects::{Activity, Attributes, Change, Context, LastingId, Name, Share};
use crate::rulesets::dnd5e::state::{Active, Status};
use crate::rulesets::dnd5e::terms::{Aspect, Condition, Tag, Who};
use crate::rulesets::dnd5e::vitals::Mark;

/// A share such as 0.29 of 100 is a hair under 29 in binary.
const ROUNDING: f64 = 1e-9;

/// The tests of one activity, ready for each creature in turn.
pub(super) struct Fitness<'c, 's, 'a> {
    situation: Situation<'c, 's>,
    context: Context,
    activity: &'a Activity,
    actor: Attributes,
    /// One of these must be of use, unless there are none.
    changes: &'a [Change],
}

impl<'c, 's, 'a> Fitness<'c, 's, 'a> {
    #[inline(always)]
    pub(super) fn new(situation: Situation<'c, 's>, context: Context, activity: &'a Activity) -> Self {
        let changes = if activity.effect.damage.is_empty() { &activity.effect.changes[..] } else { &[] };
        Self { situation, context, activity, actor: situation.derived(context.me()).attributes, changes }
    }

    /// Whether `who`, whose `status` that is, passes the tests, and something could come of it.
    #[inline(always)]
    pub(super) fn admits(&self, who: usize, status: &Status) -> bool {
        let (situation, context, activity) = (self.situation, self.context.toward(who), self.activity);
        let is_of_use = match *self.changes {
            _ if status.vitals.is_dead() => situation.may_return(context, activity),
            [] => true,
            [Change::Heal(_)] => situation.needs_healing(context, activity),
            [Change::Lasting(lasting)] => situation.may_take_hold(context, lasting, activity),
            _ => situation.is_any_of_use(context, activity),
        };
        is_of_use
            && situation.holds_with(&activity.targets.only, context, [self.actor, status.derived.attributes])
            && !activity.targets.immunity.is_some_and(|(_, record)| situation.has_faced(context, record))
    }
}

impl Situation<'_, '_> {
    #[cold]
    fn has_faced(self, context: Context, record: LastingId) -> bool {
        self.state.on(context.other()).any(|active| active.lasting == record && active.giver() == context.giver())
    }

    /// For one who is dead.
    #[cold]
    fn may_return(self, context: Context, activity: &Activity) -> bool {
        let status = self.status(context.other());
        activity.effect.changes.iter().any(|change| matches!(change, Change::Revive))
            && status.is_principal
            && !status.vitals.marks.contains(Mark::Absent)
            && !self.are_foes(context.me(), context.other())
    }

    #[inline(always)]
    fn needs_healing(self, context: Context, activity: &Activity) -> bool {
        let (hp, max_hp) = self.healed_pool(context.other());
        let is_low = || f64::from(hp) <= activity.targets.below * f64::from(max_hp) + ROUNDING;
        let is_needed = if self.creature(context.me()).has_judgment() { hp < max_hp } else { is_low() };
        is_needed && !self.has(Context::of(context.other()), Aspect::ForbidsHealing)
    }

    #[inline(always)]
    fn may_take_hold(self, context: Context, lasting: LastingId, activity: &Activity) -> bool {
        let (target, aim) = (context.other(), activity.targets.who);
        // A monster's breath or a written action may renew a condition; no caster spends a spell on that.
        if !context.is(Tag::Spell) && self.are_foes(context.me(), target) {
            return aim == Who::Foes || self.is_new(lasting, target);
        }
        self.is_new(lasting, target) && (self.status(target).vitals.hp > 0 || aim != Who::Allies)
    }

    #[inline(always)]
    fn is_new(self, lasting: LastingId, target: usize) -> bool {
        !self.is_immune(target, lasting) && !self.state.holds(self.cast, target, self.cast[lasting].key)
    }

    #[inline(never)]
    fn is_any_of_use(self, context: Context, activity: &Activity) -> bool {
        activity.effect.changes.iter().any(|change| self.is_of_use(context, change, activity))
    }

    #[inline(never)]
    fn is_of_use(self, context: Context, change: &Change, activity: &Activity) -> bool {
        let (me, target) = (context.me(), context.other());
        let status = self.status(target);
        match *change {
            Change::Revive => false,
            Change::Heal(_) => self.needs_healing(context, activity),
            Change::TempHp(ref amount) => (status.temp_hp as f32) < amount.mean(),
            Change::Cure(conditions) => !status.derived.conditions.is_disjoint(conditions),
            Change::End(name) | Change::Escape(name, ..) => self.named(target, name).next().is_some(),
            Change::Dispel => self.dispelled(context).next().is_some(),
            Change::Summon(..) => self.free_places(me).next().is_some(),
            Change::Lasting(lasting) => self.may_take_hold(context, lasting, activity),
            Change::RaiseMaxHp(_) | Change::Drain(_) | Change::ReduceMaxHp | Change::Drop | Change::Kill => true,
            Change::Restore(_) | Change::PassOn | Change::OneOf(_) => true,
            Change::RestoreSlots(levels) => self.slot_to_restore(me, levels).is_some(),
            Change::Stabilize => status.vitals.is_dying(),
        }
    }

    /// Whether `who` is immune to every condition of `lasting`, which then does not take hold at all.
    #[inline(always)]
    pub(crate) fn is_immune(self, who: usize, lasting: LastingId) -> bool {
        let (conditions, immunities) = (self.cast[lasting].conditions, self.derived(who).traits.condition_immunities);
        // What a charm brings with it, such as a trance, needs the charm.
        !conditions.is_empty()
            && (conditions.is_subset(immunities) || (conditions & immunities).contains(Condition::Charmed))
    }

    /// `total` healing divided among `group`: the lowest are raised to one height, and none past `most` of its maximum.
    pub(crate) fn portions(self, group: &[u16], total: u32, most: Share) -> SmallVec<[(usize, u32); 8]> {
        let up_to = |height: u32| {
            group.iter().map(move |&who| {
                let (hp, max_hp) = self.healed_pool(who.into());
                (usize::from(who), height.min(most.of(max_hp.into()) as u32).saturating_sub(hp))
            })
        };
        let cost = |height| up_to(height).map(|(_, amount)| u64::from(amount)).sum::<u64>();
        let highest = group.iter().map(|&who| self.healed_pool(who.into()).1).max().unwrap_or(0).max(1);
        let mut height = 0;
        for step in (0..=highest.ilog2()).rev().map(|power| 1 << power) {
            height += if cost(height + step) <= total.into() { step } else { 0 };
        }
        up_to(height).filter(|&(_, amount)| amount > 0).collect()
    }

    /// The pool and the level of the highest spent slot of `who` that `levels` can bring back.
    pub(crate) fn slot_to_restore(self, who: usize, levels: u8) -> Option<(usize, u8)> {
        const HIGHEST_RESTORED: u8 = 5;
        let pools =
            (self.cast.members[who].first_pool..).zip(&self.cast.own(who).pools).filter(|_| who < self.cast.principals);
        let fitting = pools.filter(|(_, pool)| (1..=levels.min(HIGHEST_RESTORED)).contains(&pool.slot));
        let spent = fitting.filter(|&(place, pool)| self.state.pools[place] < pool.size);
        spent.map(|(place, pool)| (place, pool.slot)).max_by_key(|&(_, slot)| slot)
    }

    /// The hit points that healing would add to, and their maximum: a form's, or its own.
    #[inline]
    pub(crate) fn healed_pool(self, who: usize) -> (u32, u32) {
        let status = self.status(who);
        match status.form_hp {
            0 => (status.vitals.hp, status.vitals.max_hp),
            left => (left, self.creature(who).average_hp()),
        }
    }

    /// The lastings called `name` that are on `who` or from it.
    pub(crate) fn named(self, who: usize, name: Name) -> impl Iterator<Item = Active> {
        let all = self.state.active().iter().copied();
        all.filter(move |it| (it.holder() == who || it.giver() == who) && self.cast[it.lasting].key == name)
    }

    /// The spells on the other creature of `context` that a foe of the actor cast.
    pub(crate) fn dispelled(self, context: Context) -> impl Iterator<Item = Active> {
        let on_target = self.state.on(context.other()).copied();
        on_target
            .filter(move |it| self.cast[it.lasting].spell_slot.is_some() && self.are_foes(context.me(), it.giver()))
    }

    /// The places of `summoner` for summoned creatures, that nobody has.
    pub(crate) fn free_places(self, summoner: usize) -> impl Iterator<Item = usize> {
        (self.cast.principals..self.cast.members.len())
            .filter(move |&who| self.cast.members[who].summoner == Some(summoner) && self.status(who).vitals.is_dead())
    }
}
