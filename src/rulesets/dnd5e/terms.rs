//! The game's closed lists of words.

use strum::{Display, EnumString, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Ability {
    #[default]
    Strength,
    Dexterity,
    Constitution,
    Intelligence,
    Wisdom,
    Charisma,
}

pub(super) const fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum DamageType {
    Acid,
    Bludgeoning,
    Cold,
    Fire,
    Force,
    Lightning,
    Necrotic,
    Piercing,
    Poison,
    Psychic,
    Radiant,
    Slashing,
    Thunder,
}

/// The conditions that are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Condition {
    Prone,
    Poisoned,
    Restrained,
    Frightened,
    Stunned,
    Paralyzed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Feature {
    ActionSurge,
    SecondWind,
    Rage,
    RecklessAttack,
    SneakAttack,
    ImprovedCritical,
    PackTactics,
    MagicResistance,
    UndeadFortitude,
}

/// A fighter's specialty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum FightingStyle {
    /// No style.
    #[default]
    None,
    /// The off-hand attack adds the ability modifier to its damage.
    TwoWeapon,
    /// +2 damage with a single one-handed melee weapon.
    Dueling,
    /// A melee weapon in both hands rerolls each 1 and 2 of its damage dice, once.
    GreatWeapon,
    /// +2 to ranged attack rolls.
    Archery,
    /// +1 armor class, which a combatant's `ac` already counts.
    Defense,
}

/// Which conscious foe an attack goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Targeting {
    Weakest,
    Random,
    Strongest,
    First,
}

/// What an action spends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Cost {
    #[default]
    Action,
    Bonus,
}
