//! From 64 random bits to a whole number below a bound, by Lemire's multiply and reject.

/// Reads `bits` as a fraction, and gives the whole and fractional parts of its product with `bound`.
#[inline]
pub(super) fn scale(bits: u64, bound: u64) -> (u64, u64) {
    let product = u128::from(bits) * u128::from(bound);
    ((product >> 64) as u64, product as u64)
}

/// Whether a draw that left `rest` when scaled to `bound` may be kept. The division is needed only when `rest` is small.
#[inline]
pub(super) fn is_fair(rest: u64, bound: u64) -> bool {
    if rest >= bound {
        return true;
    }
    std::hint::cold_path();
    rest >= bound.wrapping_neg() % bound
}
