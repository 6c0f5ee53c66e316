//! The four stats, each from 1 to 100, and what they are worth.

use strum::{EnumString, VariantNames};

use super::units::{Distance, Tick};

pub(super) const AVERAGE: u8 = 50;

#[derive(Clone, Copy, Debug)]
pub(super) struct Attributes {
    pub dexterity: u8,
    pub strength: u8,
    pub coolness: u8,
    pub reflexes: u8,
}

/// From -20 to 20, and symmetric about the middle of the scale.
pub(super) fn modifier(stat: u8) -> i64 {
    match i64::from(stat) {
        stat @ ..=6 => stat - 21,
        stat @ 7..=24 => -14 + (stat - 7) / 2,
        25..=27 => -5,
        28..=30 => -4,
        31..=34 => -3,
        35..=39 => -2,
        40..=45 => -1,
        46..=55 => 0,
        56.. => -modifier(101 - stat),
    }
}

impl Attributes {
    /// What a melee blow adds to its damage.
    pub(super) fn strength_bonus(self) -> i32 {
        match self.strength {
            ..=10 => -10,
            11..=20 => -7,
            21..=30 => -5,
            31..=40 => -2,
            41..=60 => 0,
            61..=70 => 5,
            71..=80 => 7,
            81..=90 => 10,
            91.. => 15,
        }
    }

    /// A weapon's time in these hands: 1.5% less for each point of the reflexes modifier, rounded half up.
    pub(super) fn quickened(self, ticks: Tick) -> Tick {
        let thousandths = 1000 - 15 * modifier(self.reflexes);
        ((i64::from(ticks) * thousandths + 500) / 1000) as Tick
    }

    /// The chance in 100 of being shaken by a hit.
    pub(super) fn chance_to_be_shaken(self) -> u64 {
        (50 - modifier(self.coolness)) as u64
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Pace {
    #[default]
    Walk,
    Jog,
    Run,
}

impl Pace {
    /// The ground covered in a tick: 0.1, 0.15 or 0.2 ft.
    #[inline]
    pub(super) fn step(self) -> Distance {
        match self {
            Self::Walk => Distance(2),
            Self::Jog => Distance(3),
            Self::Run => Distance(4),
        }
    }
}
