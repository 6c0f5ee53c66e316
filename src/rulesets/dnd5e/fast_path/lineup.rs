//! The conscious of one side of a small fight, packed so that neither a wound nor a fall needs a branch.

/// The most creatures, so that each one's number fits four bits.
pub(super) const MOST: usize = 16;
const BITS: u32 = MOST.ilog2();
const ABSENT: i32 = i32::MAX;

#[derive(Clone)]
pub(super) struct Lineup {
    /// A bit for each.
    present: u32,
    /// Their numbers, as they are listed.
    members: u64,
    pub count: u32,
    /// By creature. They order it by hit points, and then as it is listed.
    ranks: [i32; MOST],
    lowest_rank: i32,
}

impl Lineup {
    pub(super) const EMPTY: Self =
        Self { present: 0, members: 0, count: 0, ranks: [ABSENT; MOST], lowest_rank: ABSENT };

    #[inline(always)]
    pub(super) fn member(&self, place: u32) -> usize {
        (self.members >> (BITS * place)) as usize % MOST
    }

    #[inline(always)]
    pub(super) fn weakest(&self) -> usize {
        self.lowest_rank as usize % MOST
    }

    /// `who` is conscious, with no more hit points than before.
    #[inline(always)]
    pub(super) fn note(&mut self, who: usize, hp: u32) {
        self.ranks[who] = (hp << BITS | who as u32) as i32;
        self.lowest_rank = self.lowest_rank.min(self.ranks[who]);
    }

    pub(super) fn add(&mut self, who: usize, hp: u32) {
        let (ahead, shift) = self.ahead_of(who);
        self.members = self.members & ahead | (who as u64) << shift | (self.members & !ahead) << BITS;
        (self.present, self.count) = (self.present | 1 << who, self.count + 1);
        self.note(who, hp);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, who: usize) {
        let (ahead, _) = self.ahead_of(who);
        self.members = self.members & ahead | self.members >> BITS & !ahead;
        (self.present, self.count) = (self.present & !(1 << who), self.count - 1);
        self.ranks[who] = ABSENT;
        self.lowest_rank = self.ranks.iter().fold(ABSENT, |lowest, &rank| lowest.min(rank));
    }

    /// The bits of `members` that hold those listed before `who`, and how many bits those are.
    #[inline(always)]
    fn ahead_of(&self, who: usize) -> (u64, u32) {
        let shift = BITS * (self.present & ((1 << who) - 1)).count_ones();
        ((1 << shift) - 1, shift)
    }
}
