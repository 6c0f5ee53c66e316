//! Several small values in one word.

/// Some adjacent bits of a word.
#[derive(Clone, Copy)]
pub(super) struct BitField {
    shift: u32,
    width: u32,
}

impl BitField {
    pub(super) const fn first(width: u32) -> Self {
        Self { shift: 0, width }
    }

    /// The field that follows it.
    pub(super) const fn then(self, width: u32) -> Self {
        assert!(self.shift + self.width + width <= u64::BITS);
        Self { shift: self.shift + self.width, width }
    }

    pub(super) const fn most(self) -> u64 {
        (1 << self.width) - 1
    }

    #[inline(always)]
    pub(super) const fn of(self, word: u64) -> u64 {
        word >> self.shift & self.most()
    }

    /// A word with nothing but `value` in it.
    #[inline(always)]
    pub(super) const fn holding(self, value: u64) -> u64 {
        debug_assert!(value <= self.most());
        value << self.shift
    }

    #[inline(always)]
    pub(super) const fn replace(self, word: u64, value: u64) -> u64 {
        word & !self.holding(self.most()) | self.holding(value)
    }
}
