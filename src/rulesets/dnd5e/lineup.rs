//! Who is conscious on one side, kept ready so that choosing a target seldom needs a search.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::state::{Scale, Vitals};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Lineup<S: Scale> {
    /// The places in the cast of the conscious, as they are listed, and then zeros.
    members: S::Each<u16>,
    standing: u16,
    /// The lowest [`rank`] among them. A duel has no use for it, and leaves it 0.
    weakest: u64,
}

/// Orders creatures by hit points, and then as they are listed.
#[inline]
fn rank(hp: u32, who: u16) -> u64 {
    u64::from(hp) << u16::BITS | u64::from(who)
}

impl<S: Scale> Lineup<S> {
    /// With nobody in it yet, and room for `size`.
    pub(super) fn new(size: usize) -> Self {
        Self { members: S::each(size, |_| 0), standing: 0, weakest: 0 }
    }

    #[inline]
    pub(super) fn standing(&self) -> &[u16] {
        &self.members.as_ref()[..self.standing.into()]
    }

    pub(super) fn fill(&mut self, side: Range<usize>, vitals: &[Vitals]) {
        let mut conscious = side.filter(|&who| vitals[who].hp > 0);
        self.standing = conscious.clone().count() as u16;
        self.members.as_mut().fill_with(|| conscious.next().unwrap_or(0) as u16);
        self.weakest = if S::IS_DUEL { 0 } else { self.lowest(|who| vitals[who].hp) };
    }

    #[inline]
    pub(super) fn drop_out(&mut self, who: usize, vitals: &[Vitals]) {
        let (mut behind, mut weakest) = (0, u64::MAX);
        for member in self.members.as_mut()[..self.standing.into()].iter_mut().rev() {
            let this = *member;
            *member = select_unpredictable(usize::from(this) >= who, behind, this);
            behind = this;
            let rank = rank(vitals[usize::from(this)].hp, this);
            weakest = weakest.min(select_unpredictable(usize::from(this) == who, u64::MAX, rank));
        }
        (self.standing, self.weakest) = (self.standing - 1, weakest);
    }

    /// `who` is still conscious, with `hp` left.
    #[inline]
    pub(super) fn note_wound(&mut self, who: usize, hp: u32) {
        self.weakest = self.weakest.min(rank(hp, who as u16));
    }

    #[inline]
    pub(super) fn weakest(&self) -> u16 {
        self.weakest as u16
    }

    pub(super) fn strongest(&self, vitals: &[Vitals]) -> u16 {
        self.lowest(|who| u32::MAX - vitals[who].hp) as u16
    }

    fn lowest(&self, measure: impl Fn(usize) -> u32) -> u64 {
        self.standing().iter().map(|&who| rank(measure(who.into()), who)).fold(u64::MAX, u64::min)
    }

    pub(super) fn heap_bytes(&self) -> usize {
        S::heap_bytes(&self.members)
    }
}

impl<S: Scale> Clone for Lineup<S> {
    fn clone(&self) -> Self {
        Self { members: self.members.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.members.clone_from(&source.members);
        (self.standing, self.weakest) = (source.standing, source.weakest);
    }
}
