//! The tests of correct rounding.

use crate::RUN;

/// How far [`crate::Estimates`] may be off, relative to their size.
const DOUBT: f64 = 1.0 / (1u64 << 31) as f64;

/// Whether numbers within `doubt` of `real` round to different floats.
#[inline(always)]
pub fn is_undecided(real: f64, doubt: f64) -> bool {
    ((real - doubt) as f32) < ((real + doubt) as f32)
}

/// The places of the results that are not the nearest float to every number that their estimate may stand for.
pub fn not_plainly_nearest(reals: &[f64; RUN], got: &[u32; RUN], places: &mut Vec<usize>) {
    #[target_feature(enable = "avx2,fma")]
    fn with_avx2(reals: &[f64; RUN], got: &[u32; RUN], flags: &mut [u8; RUN]) {
        for ((flag, &real), &got) in flags.iter_mut().zip(reals).zip(got) {
            let is_plain = crate::is_nearest(real, got) & !is_undecided(real, real.abs() * DOUBT);
            *flag = u8::from(!is_plain);
        }
    }
    crate::require_avx2();
    let mut flags = [0; RUN];
    // SAFETY: just checked.
    unsafe { with_avx2(reals, got, &mut flags) };
    places.clear();
    for (group, &flags) in flags.as_chunks::<8>().0.iter().enumerate() {
        let mut word = u64::from_le_bytes(flags);
        while word != 0 {
            places.push(8 * group + word.trailing_zeros() as usize / 8);
            word &= word - 1;
        }
    }
}

/// One run's part in a sum over all floats x of f(x) (2x + 1), on their bits and modulo 2^64, with every NaN as
/// all ones. No single wrong result leaves it unchanged, and a GPU can add its terms in any order.
pub fn checksum(first: u32, results: &[u32; RUN]) -> u64 {
    #[target_feature(enable = "avx2,fma")]
    fn with_avx2(first: u32, results: &[u32; RUN]) -> u64 {
        let (mut plain, mut weighted) = (0_u64, 0_u64);
        for (offset, &bits) in results.iter().enumerate() {
            let bits = u64::from(if f32::from_bits(bits).is_nan() { u32::MAX } else { bits });
            plain += bits;
            weighted += bits * u64::from(offset as u32);
        }
        plain.wrapping_mul(2 * u64::from(first) + 1).wrapping_add(2 * weighted)
    }
    crate::require_avx2();
    // SAFETY: just checked.
    unsafe { with_avx2(first, results) }
}
