//! A fight as it stands: which tests hold, and which modifiers are in force.

use std::hint::cold_path;

use smallvec::SmallVec;

use crate::engine::Side;
use crate::rulesets::dnd5e::cast::{Cast, Creature};
use crate::rulesets::dnd5e::effects::{Attributes, Context, Fact, Modifier, Modifiers, Predicate, Quality};
use crate::rulesets::dnd5e::state::{Derived, Done, Formation, State, Status};
use crate::rulesets::dnd5e::terms::Aspect;
use crate::rulesets::dnd5e::vitals::Mark;

#[derive(Clone, Copy)]
pub(crate) struct Situation<'c, 's> {
    pub cast: &'c Cast,
    pub state: &'s State,
}

impl<'c, 's> Situation<'c, 's> {
    #[inline]
    pub(crate) fn status(self, who: usize) -> &'s Status {
        &self.state.members[who]
    }

    #[inline]
    pub(crate) fn derived(self, who: usize) -> &'s Derived {
        &self.status(who).derived
    }

    /// The stat block that it fights with.
    #[inline]
    pub(crate) fn creature(self, who: usize) -> &'c Creature {
        &self.cast[self.status(who).creature]
    }

    #[inline]
    pub(crate) fn formation(self, side: Side) -> &'s Formation {
        &self.state.formations[side as usize]
    }

    #[inline]
    pub(crate) fn are_foes(self, one: usize, other: usize) -> bool {
        self.status(one).side != self.status(other).side
    }

    /// Whether the two have the same stat block, the same wounds and the same lastings.
    #[inline]
    pub(crate) fn are_alike(self, one: usize, other: usize) -> bool {
        let lastings = |who| self.state.on(who).map(|active| (active.lasting, active.giver()));
        self.status(one) == self.status(other) && lastings(one).eq(lastings(other))
    }

    #[inline]
    pub(crate) fn is_concentrating(self, who: usize) -> bool {
        self.status(who).is_concentrating()
    }

    #[inline(always)]
    pub(crate) fn holds(self, predicate: &Predicate, context: Context) -> bool {
        predicate.is_always() || self.passes(predicate, context)
    }

    #[inline(never)]
    fn passes(self, predicate: &Predicate, context: Context) -> bool {
        self.holds_with(predicate, context, [context.me(), context.other()].map(|who| self.derived(who).attributes))
    }

    /// `attributes` are those of the two creatures of `context`.
    #[inline(always)]
    pub(super) fn holds_with(self, predicate: &Predicate, context: Context, attributes: [Attributes; 2]) -> bool {
        predicate.holds(context, attributes, &move |fact| self.is_true(fact, context))
    }

    #[inline]
    fn is_true(self, fact: Fact, context: Context) -> bool {
        let me = context.me();
        match fact {
            Fact::Circumstance(circumstance) => context.circumstances() & circumstance.bit() != 0,
            Fact::Damage(bound) => bound.admits(context.damage() as f32),
            Fact::Slot(bound) => bound.admits(context.slot().into()),
            Fact::Ally => self.formation(self.status(me).side).able > self.derived(me).can_act.into(),
            Fact::OwnTurn => self.state.actor() == Some(me),
            Fact::Attacked => self.state.progress.done.contains(Done::AttackAction),
            Fact::Own(quality) => self.is(me, quality, context.other(), context.giver()),
            Fact::Other(quality) => self.is(context.other(), quality, me, context.giver()),
        }
    }

    #[inline(never)]
    fn is(self, who: usize, quality: Quality, other: usize, giver: usize) -> bool {
        let (Status { vitals, derived, .. }, creature) = (self.status(who), || self.creature(who));
        match quality {
            Quality::Attribute(attribute) => derived.attributes.contains(attribute),
            Quality::SameRow => derived.is_in_front() == self.derived(other).is_in_front(),
            Quality::Wounded => vitals.hp < vitals.max_hp,
            Quality::Bloodied => vitals.is_bloodied(),
            Quality::Down => vitals.hp == 0,
            Quality::Concentrating => self.is_concentrating(who),
            Quality::FirstTurn => !vitals.marks.contains(Mark::HasHadATurn),
            Quality::Source => who == giver,
            Quality::Has(name) => self.state.holds(self.cast, who, name) || creature().features.contains(&name),
            Quality::HasFromOther(name) => {
                self.state.on(who).any(|it| self.cast[it.lasting].key == name && it.giver() == other)
            }
            Quality::Holding(name) => {
                self.state.active().iter().any(|it| it.giver() == who && self.cast[it.lasting].key == name)
            }
            Quality::Hp(bound) => bound.admits(self.shown_hp(who) as f32),
            Quality::Size(bound) => bound.admits((creature().size as u8).into()),
            Quality::Cr(bound) => bound.admits(creature().challenge),
            Quality::Score(ability, bound) => bound.admits(creature().scores[ability as usize] as f32),
        }
    }

    /// Its hit points, or its form's.
    #[inline]
    pub(crate) fn shown_hp(self, who: usize) -> u32 {
        let status = self.status(who);
        if status.form_hp > 0 { status.form_hp } else { status.vitals.hp }
    }

    /// Whether a modifier gives the creature of `context` that aspect.
    #[inline(always)]
    pub(crate) fn has(self, context: Context, aspect: Aspect) -> bool {
        let traits = &self.derived(context.me()).traits;
        if !traits.possible.contains(aspect) {
            return false;
        }
        cold_path();
        traits.always.contains(aspect) || self.has_by_test(context, aspect)
    }

    #[inline(never)]
    fn has_by_test(self, context: Context, aspect: Aspect) -> bool {
        self.find_modifier(context, aspect, |_| true)
    }

    /// Shows `visit` each modifier of that aspect that is in force on the creature of `context`.
    #[inline]
    pub(crate) fn each_modifier(self, context: Context, aspect: Aspect, mut visit: impl FnMut(&'c Modifier)) {
        if self.derived(context.me()).traits.possible.contains(aspect) {
            cold_path();
            self.search(context, aspect, &mut visit);
        }
    }

    #[inline]
    pub(crate) fn modifiers(self, context: Context, aspect: Aspect) -> SmallVec<[&'c Modifier; 4]> {
        let mut found = SmallVec::new();
        self.each_modifier(context, aspect, |modifier| found.push(modifier));
        found
    }

    /// The mean of what those modifiers add.
    #[inline]
    pub(crate) fn mean_of(self, context: Context, aspect: Aspect) -> f32 {
        let mut sum = 0.0;
        self.each_modifier(context, aspect, |modifier| sum += modifier.amount.mean());
        sum
    }

    #[inline(never)]
    fn search(self, context: Context, aspect: Aspect, visit: &mut dyn FnMut(&'c Modifier)) {
        self.find_modifier(context, aspect, |modifier| {
            visit(modifier);
            false
        });
    }

    /// Shows `is_found` each modifier of `aspect` that is in force, until it gives true.
    #[inline(always)]
    fn find_modifier(self, context: Context, aspect: Aspect, mut is_found: impl FnMut(&'c Modifier) -> bool) -> bool {
        let me = context.me();
        let mut is_in = |modifiers: &'c Modifiers, giver| {
            modifiers.traits.possible.contains(aspect)
                && (modifiers.list.iter())
                    .any(|it| it.aspect == aspect && self.holds(&it.when, context.given_by(giver)) && is_found(it))
        };
        is_in(&self.creature(me).modifiers, me)
            || self.state.on(me).any(|active| is_in(&self.cast[active.lasting].modifiers, active.giver()))
            || self.derived(me).conditions.iter().any(|it| is_in(&self.cast.conditions[it as usize].modifiers, me))
    }
}
