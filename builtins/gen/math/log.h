// The parts of logarithms: x = 2^e * m, with m between sqrt(1/2) and sqrt(2).

#include "polynomial.h"
#include "gen/math/fits/exp.h"
#include "gen/math/fits/log.h"
#include "gen/math/fits/tables.h"

// The bits of about sqrt(1/2). A double's low word is 0, which spares GPUs the carries.
#define LOWEST_MANTISSA BY_TYPE(0x3f3504f3u, 0x3fe6a09e00000000ul)
// Those of sqrt(1/2) itself. From there on |log2(m)| < 1/2, so it has no larger ulp than e + log2(m).
#define SQRT_HALF_BITS BY_TYPE(0x3f3504f3u, 0x3fe6a09e667f3bcdul)

#pragma each T(float double) N(widths) if(NATIVE)
// m and e of a positive normal x, where the bits of m are `lowest` or more.
INLINE Tn split_normal_from(Tn x, UNSIGNED_OF(T) lowest, private Tn *e) {
  Un offset = bits_of(x) - lowest;
#if BITS == 32
  *e = CONVERT(Tn, AS(In, offset) >> MANTISSA_BITS);
#elif !VECTOR_BITS
  *e = TOP_WORD(offset) >> (MANTISSA_BITS - 32);
#else
  // Most CPUs can neither shift 64-bit lanes with a sign nor convert them.
  *e = from_bits((offset + bits_of((Tn)1)) >> MANTISSA_BITS | bits_of((Tn)0x1p52)) - (0x1p52 + BIAS);
#endif
  return from_bits((offset & MANTISSA_MASK) + lowest);
}

INLINE Tn split_normal(Tn x, private Tn *e) { return split_normal_from(x, LOWEST_MANTISSA, e); }

// x * 2^BITS for a subnormal x or 0.
INLINE Tn lifted_subnormal(Tn x) {
  Tn unit = POWER_OF_2(BITS + 1 - BIAS);
  return SLOW_SUBNORMALS ? from_bits(bits_of(absolute(x)) | bits_of(unit)) - unit : x * POWER_OF_2(BITS);
}

// m and e of any x. Where the logarithm is infinite or NaN, so is e, and m is harmless.
INLINE Tn split_from(Tn x, UNSIGNED_OF(T) lowest, private Tn *e) {
  Tn m = split_normal_from(x, lowest, e);
  Mask odd = outside(x, SMALLEST_NORMAL, INF);
  if (UNLIKELY(any_lane(odd))) {
    Tn lifted = lifted_subnormal(x), odd_e, odd_m = split_normal_from(lifted, lowest, &odd_e);
    odd_e = x < 1 ? odd_e - BITS : x;
    // Where subnormals are flushed, only the result of arithmetic shows it.
    Tn seen = SLOW_SUBNORMALS ? x : lifted;
    odd_e = seen == 0 ? (Tn)-INF : odd_e;
    odd_e = seen < 0 ? (Tn)NOT_A_NUMBER : odd_e;
    m = odd ? odd_m : m;
    *e = odd ? odd_e : *e;
  }
  return m;
}

INLINE Tn split(Tn x, private Tn *e) { return split_from(x, LOWEST_MANTISSA, e); }

// ln(1 + f) - f + addend, for f = m - 1.
INLINE Tn log_tail(Tn f, Tn addend) {
#if BITS == 32
  return MAD(f * f, PRECISE ? CAREFUL_POLYNOMIAL(f, precise_log_tail) : POLYNOMIAL(f, log_tail), addend);
#else
  // With s = f / (2 + f), ln(1 + f) = 2 atanh(s) and 2s = f - sf; so only a fifth of the error in s
  // reaches the result.
  Tn s = PRECISE ? quotient(f, f + 2) : rough_quotient(f, f + 2);
  Tn z = s * s;
  return MAD(s, MAD(z, POLYNOMIAL(z, log_series), -f), addend);
#endif
}

// ln(1 + f) for f = m - 1, good to a fifth of an ulp.
INLINE TwoWord two_word_log(Tn f) {
#if BITS == 32
  TwoWord quadratic = two_word_mul_add(-0.5f * f, f, f);
  return two_words(quadratic.high, MAD(f * f * f, POLYNOMIAL(f, log_cubic_series), quadratic.low));
#else
  // 2 atanh(s) again. What the quotient lost adds (f - s (2 + f)) / (1 + s) to the logarithm.
  Tn s = rough_quotient(f, f + 2);
  Tn z = s * s;
  Tn lost = cancelling_mul_add(-s, f, MAD(s, -2, f));
  return two_words(s + s, MAD(s, MAD(z, POLYNOMIAL(z, log_series), -lost), lost));
#endif
}

// e ln(2) + nats. Where the two cancel, the last sum is exact, so the roundings do not add up.
INLINE Tn plus_bits(TwoWord nats, Tn e) { return MAD(e, K(LN_2_1), nats.high + MAD(e, K(LN_2_2), nats.low)); }

// 2^-e, given u = 2^e m >= 2^-BITS. Past 2^BITS it stays put, since what it scales no longer counts.
INLINE Tn inverse_scale(Tn u, Tn m) {
  return from_bits(bits_of(m) - bits_of(lesser(u, (Tn)POWER_OF_2(BITS))) + bits_of((Tn)1));
}

#if HAS_DISSECTION
// 1 / m to the nearest multiple of 1 / (2 TABLE_LENGTH), and the same before the shifter comes off.
#define INVERSE_SHIFTER (SHIFTER / (2 * TABLE_LENGTH))
INLINE Tn shifted_inverse(Tn m) { return fine_reciprocal(m) + INVERSE_SHIFTER; }
INLINE Tn short_inverse(Tn m) { return kept(shifted_inverse(m)) - INVERSE_SHIFTER; }

// The r in x = 2^*e (1 + r) / c, where c is between sqrt(1/2) and sqrt(2), and the low bits of *index
// pick its logarithm. c is so short that r is exact, and |r| < 1 / (2 TABLE_LENGTH). Where the logarithm
// of x is infinite, so is *e; where it is NaN, so is r.
INLINE Tn split_for_table(Tn x, private Tn *e, private Un *index) {
  Tn m = significand(x);
  *index = bits_of(shifted_inverse(m));
  *e = shifted_inverse(m) < INVERSE_SHIFTER + 0.71875f ? binary_exponent(x) + 1 : binary_exponent(x);
  return MAD(m, short_inverse(m), -1);
}

// The logarithm of that x, with r in two words and `whole_r` their sum. Where e and c cancel, the last sum
// is exact.
INLINE Tn tabled_log(Tn e, Un index, TwoWord r, Tn whole_r) {
  Tn head = MAD(e, K(LN_2_1), table_entry(K(log_table_high), index));
  Tn small = MAD(e, K(LN_2_2), table_entry(K(log_table_low), index)) + r.low;
  return head + (r.high + MAD(whole_r * whole_r, POLYNOMIAL(whole_r, tabled_log_series), small));
}
#endif

// ln(u) + more ln(2) under 1 ulp, for normal u of at least 2^-BITS and small whole `more`.
INLINE Tn log_of_two_words(TwoWord u, Tn more) {
#if HAS_DISSECTION
  Tn e;
  Un index;
  Tn r = split_for_table(u.high, &e, &index);
  // The low word is scaled as the high one was.
  Tn r_low = scale_by(u.low, -binary_exponent(u.high)) * short_inverse(significand(u.high));
  return tabled_log(e + more, index, two_words(r, r_low), r + r_low);
#else
  Tn e, m = split_normal(u.high, &e);
  TwoWord f = fast_two_sum(m - 1, u.low * inverse_scale(u.high, m));
  TwoWord nats = two_word_log(f.high);
  // The slope is 1 / (1 + f), which is about 1 - ln(1 + f).
  return plus_bits(plus_small(nats, MAD(-nats.high, f.low, f.low)), e + more);
#endif
}

// ln(1 + x) + more ln(2) within 2 ulp, for finite x > -1 and small whole `more`.
INLINE Tn log1p_in_range(Tn x, Tn more) {
  Tn u = x + 1;
  Tn e, m = split_normal(u, &e);
  // What u lost to rounding is put back at m's scale.
  Tn f = MAD(x - (u - 1), inverse_scale(u, m), m - 1);
  e += more;
  return MAD(e, K(LN_2_1), f) + log_tail(f, e * K(LN_2_2));
}
