//! Weapons, armor and the Orb's two places.

use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::rulesets::Catalog;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Weapon {
    None,
    Dagger,
    Flail,
    Club,
    Arrow,
    Sword,
    Halberd,
    Lance,
    Spear,
    Mace,
    Axe,
    Doombringer,
}

impl Weapon {
    pub(crate) const fn bonus(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Dagger => 5,
            Self::Flail => 7,
            Self::Club => 8,
            Self::Arrow | Self::Sword => 10,
            Self::Halberd | Self::Lance | Self::Spear => 12,
            Self::Mace => 14,
            Self::Axe => 15,
            Self::Doombringer => 20,
        }
    }

    pub(super) fn catalog() -> Catalog {
        let row = |weapon: &Self| vec![weapon.to_string(), weapon.bonus().to_string()];
        Catalog {
            title: "weapons",
            header: &["name", "bonus"],
            rows: <Self as VariantArray>::VARIANTS.iter().map(row).collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Armor {
    None,
    Leather,
    Chain,
    Plate,
}

impl Armor {
    pub(crate) const fn protection(self) -> u32 {
        match self {
            Self::None => 0,
            Self::Leather => 5,
            Self::Chain => 8,
            Self::Plate => 12,
        }
    }

    pub(super) fn catalog() -> Catalog {
        let row = |armor: &Self| vec![armor.to_string(), armor.protection().to_string()];
        Catalog {
            title: "armor",
            header: &["name", "protection"],
            rows: <Self as VariantArray>::VARIANTS.iter().map(row).collect(),
        }
    }
}

/// The protection of `armor` and a shield together.
pub(super) const fn protection(armor: u32, shield: bool) -> u32 {
    const SHIELD_ALONE: u32 = 7;
    const SHIELD_WITH_ARMOR: u32 = 5;
    match (shield, armor) {
        (false, _) => armor,
        (true, 0) => SHIELD_ALONE,
        (true, _) => armor + SHIELD_WITH_ARMOR,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Orb {
    #[default]
    None,
    /// In the shield hand, where it doubles blows against a Demonspawn.
    Held,
    /// In the pack, to be thrown once.
    Carried,
}
