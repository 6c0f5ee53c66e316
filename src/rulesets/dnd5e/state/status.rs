//! How one creature stands.

use std::hash::{Hash, Hasher};
use std::hint::cold_path;

use enumset::EnumSet;

use super::active::Active;
use super::formation::{Presence, Stance};
use crate::engine::Side;
use crate::rulesets::dnd5e::cast::{Cast, Creature, Member};
use crate::rulesets::dnd5e::effects::{
    Attribute, Attributes, CreatureId, Cues, Lasting, NameFilter, Reception, Traits,
};
use crate::rulesets::dnd5e::terms::{Aspect, Condition, DamageType, Ending, Phase, Row, Trigger, Until};
use crate::rulesets::dnd5e::vitals::{Mark, Vitals};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Status {
    pub vitals: Vitals,
    pub temp_hp: u32,
    /// The stat block that it fights with.
    pub creature: CreatureId,
    /// What is left of a form that it has taken.
    pub form_hp: u32,
    pub legendary_actions: u8,
    pub hit_dice_spent: u8,
    /// These three are its member's, kept at hand.
    pub side: Side,
    pub table: u8,
    pub is_principal: bool,
    pub derived: Derived,
    pub(super) listing: Listing,
}

/// Where it comes up among the active lastings.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Listing {
    /// The places of those that it holds.
    pub start: u32,
    pub end: u32,
    pub is_concentrating: bool,
    /// Whether it has given any that it must be up to keep up. It may have ended since.
    pub may_sustain: bool,
    /// The moments of its turn that count a lasting's rounds, and maybe some that no longer do.
    pub counting: EnumSet<Until>,
}

/// What follows from its stat block, its vitals and its lastings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Derived {
    pub traits: Traits,
    pub attributes: Attributes,
    pub conditions: EnumSet<Condition>,
    /// The keys of its lastings.
    pub held: NameFilter,
    /// What ends any of its lastings.
    pub endings: EnumSet<Ending>,
    /// The phases in which its lastings give it something to do.
    pub granted: EnumSet<Phase>,
    pub granted_cues: Cues,
    pub presence: Presence,
    /// With the modifiers that have no test.
    pub ac: i32,
    /// The types of damage that it does not take as they come.
    guarded: EnumSet<DamageType>,
    /// Whether it is conscious, and so in the fight.
    pub is_up: bool,
    pub can_act: bool,
}

impl Status {
    /// It has yet to be reset.
    pub(super) fn new(member: &Member) -> Self {
        Self {
            vitals: Vitals::default(),
            temp_hp: 0,
            creature: member.creature,
            form_hp: 0,
            legendary_actions: 0,
            hit_dice_spent: 0,
            side: member.side,
            table: member.table as u8,
            is_principal: member.summoner.is_none(),
            derived: Derived::default(),
            listing: Listing::default(),
        }
    }

    /// Starts it afresh. It has yet to be refreshed.
    pub(crate) fn reset(&mut self, creature: CreatureId, vitals: Vitals) {
        *self = Self { vitals, creature, temp_hp: 0, form_hp: 0, legendary_actions: 0, hit_dice_spent: 0, ..*self };
    }

    /// `active` are everyone's lastings.
    #[inline(always)]
    pub(super) fn derive(&mut self, cast: &Cast, active: &[Active]) {
        let (creature, derived) = (&cast[self.creature], &mut self.derived);
        *derived = Derived { traits: creature.modifiers.traits, ..Derived::default() };
        active[self.listing.start as usize..self.listing.end as usize]
            .iter()
            .for_each(|it| derived.add(&cast[it.lasting]));
        derived.settle_conditions(cast, self.vitals);
        self.conclude(creature);
    }

    /// As [`derive`](Self::derive), when all that is new is a `lasting` that has no bearing on its conditions or its form.
    #[inline(always)]
    pub(super) fn derive_with(&mut self, cast: &Cast, lasting: &Lasting) {
        self.derived.add(lasting);
        self.conclude(&cast[self.creature]);
    }

    #[inline(always)]
    fn conclude(&mut self, creature: &Creature) {
        let derived = &mut self.derived;
        derived.conclude(creature);
        let has_more_defenses =
            !derived.guarded.is_empty() && derived.traits.defenses != creature.modifiers.traits.defenses;
        let is_altered = !self.is_principal | (self.form_hp > 0) | has_more_defenses;
        derived.presence = derived.presence(self.vitals.is_dead(), is_altered);
    }

    #[inline]
    pub(crate) const fn may_sustain_a_lasting(&self) -> bool {
        self.listing.may_sustain
    }

    #[inline]
    pub(crate) const fn is_concentrating(&self) -> bool {
        self.listing.is_concentrating
    }

    #[inline]
    pub(crate) const fn has_lastings(&self) -> bool {
        self.listing.start < self.listing.end
    }

    /// All that stands between it and a fall.
    #[inline]
    pub(crate) const fn total_hp(&self) -> u32 {
        self.vitals.hp + self.temp_hp + self.form_hp
    }

    /// The rest follows from these and the active lastings.
    #[inline]
    fn essentials(&self) -> impl Eq + Hash + use<> {
        (self.vitals, self.temp_hp, self.form_hp, self.legendary_actions, self.hit_dice_spent)
    }
}

impl PartialEq for Status {
    fn eq(&self, other: &Self) -> bool {
        self.essentials() == other.essentials() && self.creature == other.creature
    }
}

impl Eq for Status {}

impl Hash for Status {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.essentials().hash(hasher);
    }
}

impl Derived {
    #[inline(always)]
    fn add(&mut self, lasting: &Lasting) {
        let traits = &lasting.modifiers.traits;
        self.traits |= *traits;
        self.granted |= traits.phases;
        self.granted_cues |= traits.cues;
        self.conditions |= lasting.conditions;
        self.endings |= lasting.ends_on;
        self.held.insert(lasting.key);
    }

    /// Adds those that its vitals bring, and then what all of them do.
    #[inline(always)]
    fn settle_conditions(&mut self, cast: &Cast, vitals: Vitals) {
        if vitals.marks.contains(Mark::Prone) {
            self.conditions |= Condition::Prone;
        }
        self.conditions -= self.traits.condition_immunities;
        if vitals.hp == 0 {
            self.conditions |= Condition::Unconscious;
        }
        if !vitals.is_dead() && !self.conditions.is_empty() {
            for condition in self.conditions {
                self.conditions |= cast.conditions[condition as usize].implies;
            }
            for condition in self.conditions {
                self.traits |= cast.conditions[condition as usize].modifiers.traits;
            }
        }
    }

    /// Works out the rest from its traits and conditions.
    #[inline(always)]
    fn conclude(&mut self, creature: &Creature) {
        let Traits { always, condition_immunities, ref defenses, least_ac, ac_bonus, .. } = self.traits;
        self.is_up = self.conditions.is_disjoint(Condition::Unconscious | Condition::Petrified)
            & !always.contains(Aspect::GainsGone);
        self.can_act =
            self.is_up & !self.conditions.contains(Condition::Incapacitated) & !always.contains(Aspect::GainsRemoved);
        self.attributes = Attributes::new(self.conditions, condition_immunities)
            .and(Attribute::Type(creature.kind), true)
            .and(Attribute::Row(creature.row), true)
            .and(Attribute::Caster, creature.is_caster)
            .and(Attribute::Flying, always.contains(Aspect::GainsFlying))
            .and(Attribute::Truesight, always.contains(Aspect::GainsTruesight));
        (self.ac, self.guarded) = ((creature.ac as i32).max(least_ac) + ac_bonus, defenses.types());
    }

    #[inline]
    pub(crate) const fn is_in_front(&self) -> bool {
        self.attributes.contains(Attribute::Row(Row::Front))
    }

    /// All the phases in which it has something that it could do, and maybe others. Anyone can help an ally.
    #[inline]
    pub(crate) fn phases(&self) -> EnumSet<Phase> {
        let late = if self.granted.contains(Phase::Bonus) { Phase::LateBonus.into() } else { EnumSet::new() };
        self.traits.phases | Phase::Action | late
    }

    /// How it takes damage of `kind`. None if it takes it as it comes.
    #[inline]
    pub(crate) fn reception(&self, kind: Option<DamageType>, is_mundane_attack: bool) -> Option<Reception> {
        let kind = kind.filter(|&kind| self.guarded.contains(kind))?;
        cold_path();
        Some(self.traits.defenses.against(Some(kind), is_mundane_attack))
    }

    #[inline(always)]
    fn presence(&self, is_dead: bool, is_altered: bool) -> Presence {
        let (traits, stance) =
            (&self.traits, |stance: Stance, is_so: bool| if is_so { stance.into() } else { EnumSet::new() });
        let cues = if is_dead { Cues::default() } else { traits.cues };
        let stances = stance(Stance::NeedingHelp, self.endings.contains(Ending::Help))
            | stance(Stance::AwaitingSpells, cues.has_trigger(Trigger::Spell))
            | stance(Stance::AwaitingTurns, cues.has_trigger(Trigger::FoeTurnStart))
            | stance(Stance::Guarding, cues.has_trigger(Trigger::AllyHit));
        let mut presence = Presence { stances, immunities: EnumSet::new() };
        if self.is_up && !traits.always.contains(Aspect::GainsRemoved) {
            let is_hidden = traits.always.contains(Aspect::GainsUntargetable);
            presence.immunities = traits.defenses.immunities.against(true);
            presence.stances |= Stance::Target
                | stance(Stance::Able, self.can_act)
                | stance(Stance::InFront, self.is_in_front())
                | stance(Stance::Screening, self.can_act & self.is_in_front() & !is_hidden)
                | stance(Stance::Elusive, is_hidden | traits.possible.contains(Aspect::SpellImmunity))
                | stance(Stance::Altered, is_altered);
        }
        presence
    }
}
