//! Time, distance and chance, all as whole numbers, so that a fight is the same on every CPU.

use std::fmt;
use std::ops::{Add, Mul, Sub};

/// A moment, counted from 1, or a length of time.
pub(super) type Tick = u32;

pub(super) const TICKS_PER_SECOND: Tick = 60;
pub(super) const NEVER: Tick = Tick::MAX;

/// The whole seconds that have passed before `tick`.
#[inline]
pub(super) fn seconds_before(tick: Tick) -> u32 {
    (tick - 1) / TICKS_PER_SECOND
}

/// A length, or a place on the line, in twentieths of a foot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Distance(pub i32);

impl Distance {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const ENDLESS: Self = Self(i32::MAX);

    pub(super) const fn feet(feet: i32) -> Self {
        Self::tenths(feet * 10)
    }

    pub(super) const fn tenths(tenths: i32) -> Self {
        Self(tenths * 2)
    }

    pub(super) fn in_feet(self) -> f64 {
        f64::from(self.0) / f64::from(Self::feet(1).0)
    }

    /// How far it is from one place to another.
    #[inline]
    pub(super) fn to(self, other: Self) -> Self {
        Self((other - self).0.abs())
    }

    /// 1 up the line, -1 down it, or 0.
    #[inline]
    pub(super) fn direction(self) -> i32 {
        self.0.signum()
    }
}

/// In feet, without the unit.
impl fmt::Display for Distance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.in_feet().fmt(out)
    }
}

/// Percentage points, to seven decimal places: finer than the largest run can resolve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Percent(pub i64);

impl Percent {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const HUNDREDTH: Self = Self(100_000);
    const POINT: i64 = 100 * Self::HUNDREDTH.0;

    #[inline]
    pub(super) const fn points(points: i64) -> Self {
        Self(points * Self::POINT)
    }

    pub(super) fn nearest(points: f64) -> Self {
        Self((points * Self::POINT as f64).round() as i64)
    }

    /// The points, if they are a whole number.
    pub(super) fn whole(self) -> Option<i64> {
        (self.0 % Self::POINT == 0).then_some(self.0 / Self::POINT)
    }
}

/// Cut to two decimal places, so that a roll just under a chance is not shown as reaching it.
impl fmt::Display for Percent {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        ((self.0 / Self::HUNDREDTH.0) as f64 / 100.0).fmt(out)
    }
}

macro_rules! arithmetic {
    ($unit:ident, $number:ty) => {
        impl Add for $unit {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $unit {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl Mul<$number> for $unit {
            type Output = Self;

            #[inline]
            fn mul(self, times: $number) -> Self {
                Self(self.0 * times)
            }
        }
    };
}

arithmetic!(Distance, i32);
arithmetic!(Percent, i64);
