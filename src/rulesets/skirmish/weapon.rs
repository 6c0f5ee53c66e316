//! Weapons, and the ones that have a name.

use std::borrow::Cow;

use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

use super::units::{Distance, Percent, Tick};
use crate::rulesets::Catalog;

#[derive(Clone, Debug)]
pub(super) struct Weapon {
    pub name: Cow<'static, str>,
    pub damage: u32,
    pub accuracy: Percent,
    /// Its range, if it is ranged.
    pub reach: Distance,
    pub delivery: Delivery,
    pub defense: i64,
    pub skill: Cow<'static, str>,
    pub draw: Tick,
    pub windup: Tick,
    pub recovery: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delivery {
    Melee,
    /// With no `ammunition`, it never runs out.
    Ranged {
        ammunition: Option<u32>,
    },
}

impl Weapon {
    #[inline]
    pub(super) fn is_ranged(&self) -> bool {
        self.delivery != Delivery::Melee
    }

    pub(super) fn ammunition(&self) -> Option<u32> {
        match self.delivery {
            Delivery::Melee => None,
            Delivery::Ranged { ammunition } => ammunition,
        }
    }

    /// What `distance` adds to a shot's chance: +10 at the muzzle, 0 at 30% of the range, and -20 from the full range on.
    pub(super) fn range_term(&self, distance: Distance) -> Percent {
        let range = i64::from(self.reach.0);
        let (flown, best, full) = (10 * i64::from(distance.0).min(range), 3 * range, 10 * range);
        if flown <= best {
            Percent(Percent::points(10).0 * (best - flown) / best)
        } else {
            Percent(Percent::points(-20).0 * (flown - best) / (full - best))
        }
    }
}

/// The weapons of the game OpenFields2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Model {
    Unarmed,
    Dagger,
    BowieKnife,
    Tomahawk,
    Saber,
    OfficersSword,
    Bayonet,
    Revolver,
    Musket,
}

impl Model {
    pub(super) const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    pub(super) fn weapon(self) -> Weapon {
        let melee = |tenths| (Distance::tenths(tenths), Delivery::Melee);
        let ranged = |feet, ammunition| (Distance::feet(feet), Delivery::Ranged { ammunition });
        #[rustfmt::skip]
        let (damage, accuracy, (reach, delivery), defense, skill, draw, windup, recovery) = match self {
            Self::Unarmed       => (10,  0, melee(40),             0, "brawling", 0,  60,   60),
            Self::Dagger        => (30, 15, melee(55),             5, "knife",   45,  60,   60),
            Self::BowieKnife    => (40, 20, melee(50),             6, "knife",   45,  60,   60),
            Self::Tomahawk      => (80, 12, melee(65),             8, "axe",     75, 100,  100),
            Self::Saber         => (70, 15, melee(70),            12, "sword",   75,  90,   90),
            Self::OfficersSword => (65, 18, melee(72),            13, "sword",   75,  85,   85),
            Self::Bayonet       => (60, 10, melee(95),            14, "spear",   90, 110,  110),
            Self::Revolver      => (35,  0, ranged(100, Some(6)),  0, "pistol",  60,  45,   45),
            Self::Musket        => (45, -5, ranged(400, None),     0, "rifle",   90,  80, 1200),
        };
        let (name, skill, accuracy) = (Cow::Borrowed(self.into()), Cow::Borrowed(skill), Percent::points(accuracy));
        Weapon { name, damage, accuracy, reach, delivery, defense, skill, draw, windup, recovery }
    }
}

pub(super) fn catalog() -> Catalog {
    let row = |model: &Model| {
        let weapon = model.weapon();
        let Weapon { name, damage, accuracy, reach, defense, skill, draw, windup, recovery, .. } = &weapon;
        let reach = match weapon.delivery {
            Delivery::Melee => reach.to_string(),
            Delivery::Ranged { ammunition: None } => format!("range {reach}"),
            Delivery::Ranged { ammunition: Some(shots) } => format!("range {reach}, {shots} shots"),
        };
        let cells: [&dyn ToString; 9] = [name, damage, accuracy, &reach, defense, skill, draw, windup, recovery];
        cells.map(ToString::to_string).into()
    };
    Catalog {
        title: "weapons",
        header: &["name", "damage", "accuracy", "reach", "defense", "skill", "draw", "windup", "recovery"],
        rows: Model::ALL.iter().map(row).collect(),
    }
}
