//! Numbers of up to 15 bits as two bytes, which narrow lanes work on with no widening.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x32, mask8x32};

use super::numbers::{Numbers, Words};

/// `low` has its top bit flipped, so that a signed comparison sees a carry.
#[derive(Clone, Copy)]
pub(super) struct Halves<S: Simd> {
    pub high: i8x32<S>,
    low: i8x32<S>,
}

impl<S: Simd> Halves<S> {
    /// Less `bytes`, read as unsigned.
    #[inline(always)]
    pub(super) fn less(self, bytes: i8x32<S>) -> Self {
        let low = self.low - bytes;
        Self { high: self.high + low.simd_gt(self.low).to_vector(), low }
    }

    /// Plus `bytes`, read as unsigned.
    #[inline(always)]
    pub(super) fn plus(self, bytes: i8x32<S>) -> Self {
        let low = self.low + bytes;
        Self { high: self.high - low.simd_lt(self.low).to_vector(), low }
    }

    #[inline(always)]
    pub(super) fn at_least_zero(self) -> Self {
        self.except(self.high.simd_lt(0), Self::all(self.low.token(), 0))
    }

    /// At most 127, for numbers from -1.
    #[inline(always)]
    pub(super) fn saturated(self) -> i8x32<S> {
        let most = i8x32::splat(self.low.token(), i8::MAX);
        self.high.simd_gt(0).select(most, (self.low.min(-1) ^ i8::MIN) | self.high)
    }

    #[inline(always)]
    fn joined(self) -> i16x32<S> {
        let (first, second) = (self.low ^ i8::MIN).interleave(self.high);
        let joined: i16x32<S> = first.combine(second).bitcast();
        if cfg!(target_endian = "big") { joined.swap_bytes() } else { joined }
    }
}

impl<S: Simd> Add for Halves<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { high: self.high + other.high, ..self }.plus(other.low ^ i8::MIN)
    }
}

impl<S: Simd> Sub for Halves<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { high: self.high - other.high, ..self }.less(other.low ^ i8::MIN)
    }
}

impl<S: Simd> Numbers<S> for Halves<S> {
    #[inline(always)]
    fn all(simd: S, value: u32) -> Self {
        Self { high: i8x32::splat(simd, (value >> 8) as i8), low: i8x32::splat(simd, value as i8 ^ i8::MIN) }
    }

    #[inline(always)]
    fn except(self, lanes: mask8x32<S>, other: Self) -> Self {
        Self { high: lanes.select(other.high, self.high), low: lanes.select(other.low, self.low) }
    }

    #[inline(always)]
    fn equals(self, value: u32) -> mask8x32<S> {
        let other = Self::all(self.low.token(), value);
        self.high.simd_eq(other.high) & self.low.simd_eq(other.low)
    }

    #[inline(always)]
    fn total(self) -> i64 {
        self.joined().pairwise_widening_add().reduce_sum().into()
    }

    #[inline(always)]
    fn total_of_squares(self) -> u64 {
        let joined = self.joined();
        let (first, second) = joined.pairwise_dot_product(joined).cast_unsigned().split();
        (first + second).pairwise_widening_add().reduce_sum()
    }

    #[inline(always)]
    fn words(self) -> Words<S> {
        Words(self.joined().widen().into())
    }
}
