//! How one entry refers to another.

use std::hash::BuildHasher;
use std::ops::BitOrAssign;

use rustc_hash::FxBuildHasher;

use crate::input::fold;

/// A place among the cast's actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ActionId(pub u32);

/// A place among the cast's lastings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct LastingId(pub u32);

/// A place among the cast's stat blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CreatureId(pub u32);

/// A name, whatever its case and spacing, in a form that is quick to compare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Name(u64);

impl Name {
    pub(crate) fn of(name: &str) -> Self {
        Self(FxBuildHasher.hash_one(fold(name)))
    }
}

/// A Bloom filter of one word, which rules out most names without a search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct NameFilter(u64);

impl NameFilter {
    #[inline]
    pub(crate) const fn insert(&mut self, name: Name) {
        self.0 |= 1 << (name.0 % u64::BITS as u64);
    }

    #[inline]
    pub(crate) const fn may_contain(self, name: Name) -> bool {
        self.0 >> (name.0 % u64::BITS as u64) & 1 == 1
    }

    #[inline]
    pub(crate) const fn may_share(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for NameFilter {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
