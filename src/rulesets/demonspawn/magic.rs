//! The seven spells, and what the hero has spent and gained by them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::engine::Side::{self, Hero};
use crate::rulesets::Catalog;

/// The 2d6 that the hero needs before the first spell.
pub(crate) const WILLING_ON: u32 = 4;
/// The 2d6 on which a spell works.
pub(crate) const WORKS_ON: u32 = 6;
/// The d6 on which the poison needle kills.
pub(crate) const POISON_KILLS_ON: u32 = 4;
pub(crate) const FIREBALL_DAMAGE: u32 = 50;
pub(crate) const ARMOR_PROTECTION: u32 = 10;
pub(crate) const XENOPHOBIA_PENALTY: u32 = 5;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames, Serialize, Deserialize,
)]
#[strum(serialize_all = "snake_case")]
#[serde(rename_all = "snake_case")]
pub(crate) enum Spell {
    Fireball,
    Armor,
    Xenophobia,
    PoisonNeedle,
    Invisibility,
    Paralysis,
    Timewarp,
}

impl Spell {
    /// As a sentence names it.
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Fireball => "Fireball",
            Self::Armor => "Armor",
            Self::Xenophobia => "Xenophobia",
            Self::PoisonNeedle => "Poison Needle",
            Self::Invisibility => "Invisibility",
            Self::Paralysis => "Paralysis",
            Self::Timewarp => "Timewarp",
        }
    }

    pub(crate) const fn cost(self) -> u32 {
        match self {
            Self::Timewarp => 10,
            Self::Fireball | Self::Xenophobia => 15,
            Self::Armor | Self::PoisonNeedle => 25,
            Self::Invisibility | Self::Paralysis => 30,
        }
    }

    pub(crate) fn effect(self) -> String {
        match self {
            Self::Fireball => format!("{FIREBALL_DAMAGE} damage, whatever the armor"),
            Self::Armor => format!("{ARMOR_PROTECTION} more protection from now on"),
            Self::Xenophobia => format!("this enemy deals {XENOPHOBIA_PENALTY} less"),
            Self::PoisonNeedle => format!("kills on a d6 of {POISON_KILLS_ON} or more"),
            Self::Invisibility => "a win over all remaining enemies, with no skill gained".to_owned(),
            Self::Paralysis => "the hero escapes".to_owned(),
            Self::Timewarp => "both return to the LP they had when they met".to_owned(),
        }
    }

    /// The [`effect`](Self::effect) in a few words, for a menu.
    pub(crate) fn short_effect(self) -> String {
        match self {
            Self::Fireball => format!("{FIREBALL_DAMAGE} damage"),
            Self::Armor => format!("+{ARMOR_PROTECTION} armor"),
            Self::Xenophobia => format!("its blows -{XENOPHOBIA_PENALTY}"),
            Self::PoisonNeedle => format!("kills on {POISON_KILLS_ON}+"),
            Self::Invisibility => "wins, no skill".to_owned(),
            Self::Paralysis => "you escape".to_owned(),
            Self::Timewarp => "LP as you met".to_owned(),
        }
    }

    pub(super) fn catalog() -> Catalog {
        let row = |spell: &Self| vec![spell.to_string(), spell.cost().to_string(), spell.effect()];
        Catalog {
            title: "spells",
            header: &["name", "cost", "effect"],
            rows: <Self as VariantArray>::VARIANTS.iter().map(row).collect(),
        }
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Whether the hero can bring themself to use magic, which is rolled once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Inclination {
    Untested,
    Willing,
    Unwilling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Magic {
    pub power: u32,
    /// The hero's life points when this enemy appeared, for Timewarp. 0 if that cannot be cast.
    pub lp_at_meeting: u32,
    pub inclination: Inclination,
    /// A bit for each [`Spell`], in order.
    tried: u8,
    pub armored: bool,
    pub enemy_afraid: bool,
}

impl Magic {
    pub(super) const fn new(power: u32) -> Self {
        Self {
            power,
            lp_at_meeting: 0,
            inclination: Inclination::Untested,
            tried: 0,
            armored: false,
            enemy_afraid: false,
        }
    }

    pub(crate) const fn has_tried(&self, spell: Spell) -> bool {
        self.tried & spell.bit() != 0
    }

    pub(super) const fn mark_tried(&mut self, spell: Spell) {
        self.tried |= spell.bit();
    }

    /// The power that `spell` would take, and the life points that make up the rest of its cost.
    pub(crate) fn price(&self, spell: Spell) -> (u32, u32) {
        let power = spell.cost().min(self.power);
        (power, spell.cost() - power)
    }

    /// What spells take off each blow at `target`.
    #[inline]
    pub(crate) fn protection(&self, target: Side) -> u32 {
        let for_hero = u32::from(self.armored) * ARMOR_PROTECTION + u32::from(self.enemy_afraid) * XENOPHOBIA_PENALTY;
        if target == Hero { for_hero } else { 0 }
    }

    #[inline]
    pub(super) fn forget_enemy(&mut self) {
        (self.enemy_afraid, self.lp_at_meeting) = (false, 0);
    }

    /// The fields that vary most, for hashing.
    #[inline]
    pub(super) fn digest(&self) -> u32 {
        self.lp_at_meeting << 4 ^ u32::from(self.tried) << 24 ^ u32::from(self.armored) << 31
    }
}
