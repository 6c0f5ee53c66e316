//! Sets of the values of a small enum, as bits.

use std::marker::PhantomData;

use strum::VariantArray;

use super::state::Mark;
use super::{Condition, DamageType, Feature};

/// An enum with at most 16 values.
pub(super) trait Member: Copy + VariantArray {
    fn bit(self) -> u16;
}

macro_rules! members {
    ($($kind:ty),*) => {$(
        impl Member for $kind {
            #[inline]
            fn bit(self) -> u16 {
                1 << self as u16
            }
        }
    )*};
}
members!(Condition, DamageType, Feature, Mark);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Set<T>(u16, PhantomData<T>);

impl<T: Member> Set<T> {
    #[inline]
    pub(super) fn has(self, member: T) -> bool {
        self.0 & member.bit() != 0
    }

    #[inline]
    pub(super) fn has_any(self, members: impl IntoIterator<Item = T>) -> bool {
        self.meets(members.into_iter().collect())
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(super) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// How many of its members come before `member`.
    pub(super) fn rank(self, member: T) -> usize {
        (self.0 & (member.bit() - 1)).count_ones() as usize
    }

    /// True if `member` is new.
    #[inline]
    pub(super) fn insert(&mut self, member: T) -> bool {
        let is_new = !self.has(member);
        self.0 |= member.bit();
        is_new
    }

    /// True if `member` was there.
    #[inline]
    pub(super) fn remove(&mut self, member: T) -> bool {
        let was_there = self.has(member);
        self.0 &= !member.bit();
        was_there
    }

    pub(super) fn iter(self) -> impl Iterator<Item = T> {
        T::VARIANTS.iter().copied().filter(move |&member| self.has(member))
    }
}

impl<T> Default for Set<T> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self(members.into_iter().fold(0, |bits, member| bits | member.bit()), PhantomData)
    }
}
