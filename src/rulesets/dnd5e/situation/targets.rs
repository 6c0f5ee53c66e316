//! Whom an activity can be aimed at.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::fitness::Fitness;
use super::view::Situation;
use crate::engine::Side;
use crate::rulesets::dnd5e::effects::{Activity, Attack, Context};
use crate::rulesets::dnd5e::state::{Active, Formation, Stance, Status};
use crate::rulesets::dnd5e::terms::{Aspect, Condition, Tag, Targeting, Who};

/// Some members of the cast, as they are listed.
pub(crate) type Group = SmallVec<[u16; 16]>;

impl<'s> Situation<'_, 's> {
    /// Those that the creature of `context` could aim `activity` at. A foe that is hidden or immune is left while there
    /// is another.
    ///
    /// They are put in `room`, which is empty, unless the state has them as a list.
    #[inline(always)]
    pub(crate) fn candidates<'g>(self, context: Context, activity: &Activity, room: &'g mut Group) -> &'g [u16]
    where
        's: 'g,
    {
        if let Some(foes) = self.all_in_reach(context, activity) {
            return foes;
        }
        self.sift_candidates(context, activity, room);
        room
    }

    /// As [`candidates`](Self::candidates), for one who needs a list of its own.
    #[inline]
    pub(crate) fn list_candidates(self, context: Context, activity: &Activity, group: &mut Group) {
        match self.all_in_reach(context, activity) {
            Some(foes) => *group = Group::from_slice(foes),
            None => self.sift_candidates(context, activity, group),
        }
    }

    #[inline]
    pub(crate) fn has_candidate(self, context: Context, activity: &Activity) -> bool {
        match self.all_in_reach(context, activity) {
            Some(foes) => !foes.is_empty(),
            // As with what is added to a hit.
            None if activity.targets.who == Who::Target
                && activity.is_for_anyone()
                && self.derived(context.other()).is_up =>
            {
                true
            }
            None => self.finds_any(context, activity),
        }
    }

    /// The foes in reach, if it is plain that they are the candidates.
    #[inline(always)]
    pub(crate) fn all_in_reach(self, context: Context, activity: &Activity) -> Option<&'s [u16]> {
        if activity.targets.who != Who::Foes || !activity.is_for_anyone() {
            return None;
        }
        let Status { side, derived, .. } = self.status(context.me());
        let foes = self.formation(side.opponent());
        let is_plain = !(derived.traits.always.contains(Aspect::GainsDominated)
            || derived.conditions.contains(Condition::Charmed)
            || foes.has(Stance::Elusive));
        match &activity.attack {
            _ if !is_plain => None,
            None => Some(&foes.targets),
            Some(attack) if self.strikes_the_fallen(*side) || attack.may_be_stopped_by(foes.any.immunities) => {
                cold_path();
                None
            }
            Some(attack) if self.is_kept_to_the_front(context, attack, foes) => Some(&foes.front),
            Some(_) => Some(&foes.targets),
        }
    }

    #[inline(never)]
    fn sift_candidates(self, context: Context, activity: &Activity, group: &mut Group) {
        self.find_candidate(context, activity, |who| {
            group.push(who as u16);
            false
        });
        let hides = |&who: &u16| self.derived(who.into()).traits.always.contains(Aspect::GainsUntargetable);
        if activity.targets.who == Who::Foes && (activity.attack.is_some() || group.iter().any(hides)) {
            self.keep_the_preferred(context, activity, group);
        }
    }

    #[inline(never)]
    fn keep_the_preferred(self, context: Context, activity: &Activity, group: &mut Group) {
        let reluctance = |who: u16| self.reluctance(context.toward(who.into()), activity);
        let least = group.iter().map(|&who| reluctance(who)).min();
        group.retain(|who| Some(reluctance(*who)) == least);
    }

    #[inline(never)]
    fn finds_any(self, context: Context, activity: &Activity) -> bool {
        self.find_candidate(context, activity, |_| true)
    }

    /// Shows `is_found` each one that could be aimed at, until it gives true.
    #[inline(always)]
    fn find_candidate(self, context: Context, activity: &Activity, mut is_found: impl FnMut(usize) -> bool) -> bool {
        let (me, aim) = (context.me(), activity.targets.who);
        let (actor, fitness) = (self.status(me), Fitness::new(self, context, activity));
        let one = match aim {
            Who::Foes => return self.find_foe(context, activity, &fitness, is_found),
            Who::Allies | Who::Others => {
                for &who in self.cast.side(actor.side) {
                    if (who != me || aim == Who::Allies) && fitness.admits(who, self.status(who)) && is_found(who) {
                        return true;
                    }
                }
                return false;
            }
            Who::Actor => me,
            Who::Target => context.other(),
            Who::Source => context.giver(),
        };
        let status = self.status(one);
        (status.side == actor.side || status.derived.is_up) && fitness.admits(one, status) && is_found(one)
    }

    #[inline(always)]
    fn find_foe(
        self,
        context: Context,
        activity: &Activity,
        fitness: &Fitness,
        mut is_found: impl FnMut(usize) -> bool,
    ) -> bool {
        let (me, Status { side, derived, .. }) = (context.me(), self.status(context.me()));
        let is_dominated = derived.traits.always.contains(Aspect::GainsDominated);
        let foes = if is_dominated { *side } else { side.opponent() };
        let strikes_the_fallen = activity.attack.is_some() && self.strikes_the_fallen(*side);
        let is_kept = |attack| self.is_kept_to_the_front(context, attack, self.formation(foes));
        let is_kept_to_the_front = !is_dominated && activity.attack.as_ref().is_some_and(is_kept);
        let may_be_spared = derived.conditions.contains(Condition::Charmed) | self.formation(foes).has(Stance::Elusive);
        for &foe in self.cast.side(foes) {
            let status @ Status { vitals, derived, .. } = self.status(foe);
            if (derived.is_up || (strikes_the_fallen && !vitals.is_dead()))
                && foe != me
                && !derived.traits.always.contains(Aspect::GainsRemoved)
                && (derived.is_in_front() || !is_kept_to_the_front)
                && fitness.admits(foe, status)
                && !((may_be_spared | strikes_the_fallen) && self.is_spared(context.toward(foe)))
                && is_found(foe)
            {
                return true;
            }
        }
        false
    }

    #[inline]
    fn strikes_the_fallen(self, side: Side) -> bool {
        self.cast.house_rules.finish_fallen && side == Side::Enemy
    }

    /// How much rather the creature of `context` would aim at another foe than the other.
    #[inline(always)]
    fn reluctance(self, context: Context, activity: &Activity) -> u8 {
        let is_hidden = self.derived(context.other()).traits.always.contains(Aspect::GainsUntargetable);
        let is_futile = activity.attack.as_ref().is_some_and(|attack| self.is_futile(context, attack));
        u8::from(is_hidden) + 2 * u8::from(is_futile)
    }

    /// Whether the other creature of `context` has charmed the actor, or is immune to its spell.
    #[inline(never)]
    fn is_spared(self, context: Context) -> bool {
        let (me, wards) = (context.me(), self.modifiers(context.reversed(), Aspect::SpellImmunity));
        let is_its_charm = |it: &Active| {
            it.giver() == context.other() && self.cast[it.lasting].conditions.contains(Condition::Charmed)
        };
        (self.derived(me).conditions.contains(Condition::Charmed) && self.state.on(me).any(is_its_charm))
            || (context.is(Tag::Spell)
                && wards.iter().any(|it| it.amount.dice.constant >= context.spell_level().into()))
    }

    #[inline(always)]
    fn is_kept_to_the_front(self, context: Context, attack: &Attack, foes: &Formation) -> bool {
        attack.tags.contains(Tag::Melee) && foes.has(Stance::Screening) && !self.has(context, Aspect::GainsFlying)
    }

    /// Whether the other creature of `context` is immune to all that `attack` deals.
    #[inline]
    pub(crate) fn is_futile(self, context: Context, attack: &Attack) -> bool {
        let immunities = self.derived(context.other()).traits.defenses.immunities;
        if !attack.may_be_stopped_by(immunities.against(true)) {
            return false;
        }
        let context = self.attack_terms(context, attack).context;
        let immune = immunities.against(context.is_mundane_attack());
        let extra = self.modifiers(context, Aspect::ExtraDamage);
        attack.kinds.is_subset(immune) && extra.iter().filter_map(|it| it.amount.kind).all(|kind| immune.contains(kind))
    }

    /// The one of `group` that `targeting` takes. None if that is left to the dice.
    #[inline(always)]
    pub(crate) fn targeted(self, targeting: Targeting, group: &[u16]) -> Option<usize> {
        match targeting {
            Targeting::Random if group.len() > 1 => None,
            Targeting::Random | Targeting::First => group.first().map(|&who| who.into()),
            Targeting::Weakest | Targeting::Strongest => {
                // The least of these keys is the first of those with the fewest hit points, or the most.
                let (order, mut least) = (if targeting == Targeting::Weakest { 0 } else { u32::MAX }, u64::MAX);
                for &who in group {
                    least = least.min(u64::from(self.shown_hp(who.into()) ^ order) << u16::BITS | u64::from(who));
                }
                (!group.is_empty()).then_some(usize::from(least as u16))
            }
        }
    }
}
