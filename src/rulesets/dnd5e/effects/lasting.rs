//! What stays on a creature: conditions, modifiers and granted actions, and what ends them.

use std::ops::BitOrAssign;

use enumset::EnumSet;

use super::action::Action;
use super::activity::{Save, Share};
use super::cue::Cues;
use super::damage::{Defenses, Part};
use super::ids::{ActionId, CreatureId, Name};
use super::predicate::Predicate;
use crate::rulesets::dnd5e::terms::{Aspect, Condition, Cost, Ending, Phase, Until};

#[derive(Clone, Debug)]
pub(crate) struct Lasting {
    /// None if it is nothing but its conditions.
    pub name: Option<String>,
    /// A creature has one lasting of a key at a time.
    pub key: Name,
    pub conditions: EnumSet<Condition>,
    pub modifiers: Modifiers,
    /// What the holder can do meanwhile.
    pub actions: Vec<ActionId>,
    /// How an ally ends it.
    pub help: Option<ActionId>,
    pub form: Option<CreatureId>,
    pub decoys: u8,
    pub skip_turn: Option<Share>,

    pub rounds: Option<u32>,
    /// How long it lasts, if it outlasts an encounter.
    pub hours: u32,
    pub until: Until,
    pub ends_on: EnumSet<Ending>,
    /// The save that brought it.
    pub save: Option<Save>,
    /// It ends on so many passed saves. If they are several, it expires on as many failed.
    pub saves: u8,
    pub escape_dc: Option<u32>,
    pub concentration: bool,
    /// The level at which it was cast, if it is a spell's.
    pub spell_slot: Option<u8>,
    /// Its giver's summoned creatures last as long as it does.
    pub holds_summons: bool,
    /// It only records that the holder has faced something, once for each source, and the log leaves it out.
    pub is_record: bool,
    /// What it is worth to the holder, in hit points a round, in place of judgment's own reckoning.
    pub worth: Option<f32>,
}

impl Lasting {
    /// One that does nothing, for the whole fight.
    pub(crate) fn named(name: &str) -> Self {
        Self {
            name: Some(name.to_owned()),
            key: Name::of(name),
            conditions: EnumSet::new(),
            modifiers: Modifiers::default(),
            actions: Vec::new(),
            help: None,
            form: None,
            decoys: 0,
            skip_turn: None,
            rounds: None,
            hours: 0,
            until: Until::TurnEnd,
            ends_on: EnumSet::new(),
            save: None,
            saves: 1,
            escape_dc: None,
            concentration: false,
            spell_slot: None,
            holds_summons: false,
            is_record: false,
            worth: None,
        }
    }

    /// Whether it is still there when its encounter is over and `hours` more have passed.
    pub(crate) fn outlasts(&self, hours: u32) -> bool {
        let is_for_good =
            self.conditions.contains(Condition::Petrified) || self.modifiers.traits.always.contains(Aspect::GainsGone);
        self.hours > hours || (is_for_good && self.rounds.is_none() && self.hours == 0)
    }

    /// Whether it ends when its giver is incapacitated.
    #[inline]
    pub(crate) fn needs_its_giver(&self) -> bool {
        self.concentration || self.ends_on.contains(Ending::SourceDown)
    }

    /// Whether it changes anything besides its conditions.
    pub(crate) fn has_own_rules(&self) -> bool {
        self.modifiers.traits != Traits::default() || self.form.is_some()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Modifier {
    pub aspect: Aspect,
    /// Nothing, for an aspect that is only there or not.
    pub amount: Part,
    pub when: Predicate,
    /// The spell or the feature, as the log calls it.
    pub label: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Modifiers {
    /// Those that `traits` does not have as a number.
    pub list: Vec<Modifier>,
    pub traits: Traits,
}

impl Modifiers {
    pub(crate) fn add(&mut self, modifier: Modifier) {
        let (traits, fixed) = (&mut self.traits, modifier.amount.dice.fixed().filter(|_| modifier.when.is_always()));
        // Small ones, whose sum cannot overflow.
        match (modifier.aspect, fixed.and_then(|amount| i8::try_from(amount).ok()).map(i32::from)) {
            (Aspect::Ac, Some(amount)) => traits.ac_bonus += amount,
            (Aspect::MinAc, Some(amount)) => traits.least_ac = traits.least_ac.max(amount),
            (Aspect::SaveBonus, Some(amount)) => traits.save_bonus += amount,
            (aspect, _) => {
                traits.possible |= aspect;
                traits.always.extend(modifier.when.is_always().then_some(aspect));
                self.list.push(modifier);
            }
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.list.extend(other.list);
        self.traits |= other.traits;
    }
}

/// What some modifiers and actions come to, as sets and sums. Most rules need look no further.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits {
    /// The aspects that some listed modifier has, with or without a test.
    pub possible: EnumSet<Aspect>,
    /// Those with no test.
    pub always: EnumSet<Aspect>,
    pub cues: Cues,
    /// Those that it can answer without a reaction.
    pub free_cues: Cues,
    /// Where there is something to decide on.
    pub phases: EnumSet<Phase>,
    pub defenses: Defenses,
    pub condition_immunities: EnumSet<Condition>,
    /// What the modifiers with no test and no dice come to.
    pub least_ac: i32,
    pub ac_bonus: i32,
    pub save_bonus: i32,
}

impl Traits {
    pub(crate) fn grant(&mut self, action: &mut Action) {
        action.prepare();
        self.cues |= action.cues;
        if action.cost != Cost::Reaction {
            self.free_cues |= action.cues;
        }
        self.phases.extend(action.phase());
    }
}

impl BitOrAssign for Traits {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.possible |= other.possible;
        self.always |= other.always;
        self.cues |= other.cues;
        self.free_cues |= other.free_cues;
        self.phases |= other.phases;
        self.defenses |= other.defenses;
        self.condition_immunities |= other.condition_immunities;
        self.least_ac = self.least_ac.max(other.least_ac);
        self.ac_bonus += other.ac_bonus;
        self.save_bonus += other.save_bonus;
    }
}

/// What a condition does.
#[derive(Debug, Default)]
pub(crate) struct ConditionRule {
    pub implies: EnumSet<Condition>,
    pub modifiers: Modifiers,
}
