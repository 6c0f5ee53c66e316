//! The game's closed lists of words.

use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::rulesets::Catalog;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Ability {
    Strength,
    Dexterity,
    Constitution,
    Intelligence,
    Wisdom,
    Charisma,
}

pub(super) fn modifier(score: u32) -> i64 {
    (i64::from(score) - 10).div_euclid(2)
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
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
    BloodFrenzy,
    Swarm,
    Brave,
    SureFooted,
    TwoHeads,
}

impl Feature {
    const fn rule(self) -> &'static str {
        match self {
            Self::ActionSurge => "One more Attack action, on its first turn",
            Self::SecondWind => "Once, at half its HP or less: a bonus action heals 1d10 + level",
            Self::Rage => "Once, for 10 rounds: more Strength melee damage, and half from weapons",
            Self::RecklessAttack => "Advantage on Strength melee attacks, and for attacks against it",
            Self::SneakAttack => "Once a turn: extra d6s, given advantage or an ally",
            Self::ImprovedCritical => "A 19 is a critical hit too",
            Self::PackTactics => "Advantage while an ally can act",
            Self::MagicResistance => "Advantage on saves against what is magical",
            Self::UndeadFortitude => "A Constitution save may leave it 1 HP",
            Self::BloodFrenzy => "Advantage on melee attacks against the wounded",
            Self::Swarm => "Half its damage dice at half its HP or less, and no healing",
            Self::Brave => "Advantage on saves against being frightened",
            Self::SureFooted => "Advantage on Strength and Dexterity saves against falling prone",
            Self::TwoHeads => "Advantage on saves against being frightened or stunned",
        }
    }

    pub(super) fn catalog() -> Catalog {
        let row = |feature: &Self| vec![feature.to_string(), feature.rule().to_owned()];
        let rows = <Self as VariantArray>::VARIANTS.iter().map(row).collect();
        Catalog { title: "features", header: &["Name", "Rule"], rows }
    }
}

/// A fighter's specialty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", parse_err_ty = crate::InputError, parse_err_fn = crate::InputError::unknown_name)]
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
