//! An action's trigger and cost, and the moves that make it up.

use std::sync::Arc;

use enumset::EnumSet;

use super::activity::{Activity, Save, Share};
use super::context::Setting;
use super::cue::{Cue, Cues};
use super::damage::Part;
use super::ids::{ActionId, Name};
use super::predicate::{Fact, Predicate};
use crate::rulesets::dnd5e::terms::{Cost, Phase, Rest, Tag, Trigger, Who};

#[derive(Clone, Debug, Default)]
pub(crate) struct Action {
    pub name: String,
    pub key: Name,
    /// The spell or action that grants it, or else its own key: what a `plan` calls it.
    pub origin: Name,
    pub cost: Cost,
    pub legendary_cost: u8,
    pub triggers: EnumSet<Trigger>,
    pub when: Predicate,
    pub chance: Option<Share>,
    pub charges: Vec<Charge>,
    /// Whether its charges are paid from the pools of a form or of a summoned creature.
    pub is_of_a_form: bool,
    pub once_a_turn: bool,
    /// Its own level, if it is a spell.
    pub spell_level: Option<u8>,
    /// The level that it is cast at, or of the slot that it burns.
    pub slot: u8,
    pub concentration: bool,
    pub tags: EnumSet<Tag>,
    /// The log shows only what comes of it.
    pub is_quiet: bool,
    pub amendment: Option<Amendment>,
    pub moves: Vec<Move>,
    /// These two follow from the rest, by [`prepare`](Self::prepare).
    pub setting: Setting,
    pub cues: Cues,
    pub is_the_attack_action: bool,
}

/// What an action takes from one of the creature's pools.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Charge {
    pub pool: u16,
    pub amount: u32,
}

/// Something that is spent: the slots of one level, ki, or the uses of one action.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    pub name: String,
    pub size: u32,
    pub recovers: Rest,
    /// Once spent, it is full again on a d6 of this or more.
    pub recharge: Option<u32>,
    /// The level of the slots that it holds, or 0.
    pub slot: u8,
}

#[derive(Clone, Debug)]
pub(crate) enum Move {
    Perform(Arc<Activity>),
    /// The first of these that is usable.
    Use(Vec<ActionId>),
    /// The actor's Attack action.
    AttackAction,
    /// The first attack of the actor's Attack action.
    Weapon,
    /// The best of the actor's spells that are of this level at most.
    Spell(u8),
}

/// How a trigger changes the roll or the damage that set it off.
#[derive(Clone, Debug)]
pub(crate) enum Amendment {
    Parry(Part),
    Reduce(Reduction),
    Add(Part),
    Reroll,
    Succeed,
    Survive {
        save: Option<Save>,
        dc_adds_damage: bool,
    },
    /// It stops a spell, or with a save an attack.
    Counter(Option<Save>),
}

#[derive(Clone, Debug)]
pub(crate) enum Reduction {
    Half,
    By(Part),
}

impl Action {
    /// One that spends nothing but `cost`.
    pub(crate) fn new(name: &str, cost: Cost, moves: Vec<Move>) -> Self {
        let key = Name::of(name);
        Self { name: name.to_owned(), key, origin: key, cost, moves, ..Self::default() }
    }

    /// When a creature may decide on it. None for a trigger.
    pub(crate) fn phase(&self) -> Option<Phase> {
        match self.cost {
            _ if !self.triggers.is_empty() => None,
            Cost::Action => Some(Phase::Action),
            Cost::Bonus if self.when.facts().any(|fact| fact == Fact::Attacked) => Some(Phase::LateBonus),
            Cost::Bonus => Some(Phase::Bonus),
            Cost::Free => Some(Phase::Free),
            Cost::Legendary => Some(Phase::Legendary),
            Cost::Reaction | Cost::None => None,
        }
    }

    /// Must follow the last change to it.
    pub(crate) fn prepare(&mut self) {
        let cue = |trigger| match self.amendment {
            Some(Amendment::Reduce(_)) => Cue::AmendDamage(trigger),
            Some(_) => Cue::AmendRoll(trigger),
            None if trigger == Trigger::Hit && self.rider().is_some() => Cue::AmendDamage(trigger),
            None => Cue::Act(trigger),
        };
        self.cues = self.triggers.iter().map(cue).collect();
        self.setting = Setting::new(self.tags, self.slot, self.spell_level.unwrap_or(self.slot));
    }

    /// Whether a trigger fires with no decision, since it spends nothing.
    #[inline]
    pub(crate) fn is_automatic(&self) -> bool {
        self.cost == Cost::Free && self.charges.is_empty()
    }

    pub(crate) fn activities(&self) -> impl Iterator<Item = &Activity> {
        self.moves.iter().filter_map(|step| if let Move::Perform(activity) = step { Some(&**activity) } else { None })
    }

    /// The damage that a `hit` trigger adds to the hit, if that is what it does.
    #[inline]
    pub(crate) fn rider(&self) -> Option<&Activity> {
        let [Move::Perform(activity)] = &self.moves[..] else { return None };
        let joins = activity.targets.who == Who::Target && activity.attack.is_none();
        (joins && !activity.effect.damage.is_empty()).then_some(activity)
    }
}
