// The parts of logarithms: x = 2^e * m, with m between sqrt(1/2) and sqrt(2).

#include "polynomial.h"
#include "gen/math/fits/exp.h"
#include "gen/math/fits/log.h"

// The bits of about sqrt(1/2). A double's low word is 0, which spares GPUs the carries.
#define LOWEST_MANTISSA BY_TYPE(0x3f3504f3u, 0x3fe6a09e00000000ul)

#pragma each T(float double) N(widths) if(NATIVE)
// m and e of a positive normal x.
INLINE Tn split_normal(Tn x, private Tn *e) {
  Un offset = bits_of(x) - LOWEST_MANTISSA;
#if BITS == 32
  *e = CONVERT(Tn, AS(In, offset) >> MANTISSA_BITS);
#elif !VECTOR_BITS
  *e = TOP_WORD(offset) >> (MANTISSA_BITS - 32);
#else
  // Most CPUs can neither shift 64-bit lanes with a sign nor convert them.
  *e = from_bits((offset + bits_of((Tn)1)) >> MANTISSA_BITS | bits_of((Tn)0x1p52)) - (0x1p52 + BIAS);
#endif
  return from_bits((offset & MANTISSA_MASK) + LOWEST_MANTISSA);
}

// x * 2^BITS for a subnormal x or 0.
INLINE Tn lifted_subnormal(Tn x) {
  Tn unit = POWER_OF_2(BITS + 1 - BIAS);
  return SLOW_SUBNORMALS ? from_bits(bits_of(absolute(x)) | bits_of(unit)) - unit : x * POWER_OF_2(BITS);
}

// m and e of any x. Where the logarithm is infinite or NaN, so is e, and m is harmless.
INLINE Tn split(Tn x, private Tn *e) {
  Tn m = split_normal(x, e);
  Mask odd = outside(x, SMALLEST_NORMAL, INF);
  if (UNLIKELY(any_lane(odd))) {
    Tn lifted = lifted_subnormal(x), odd_e, odd_m = split_normal(lifted, &odd_e);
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

// ln(1 + f) - f + addend, for f = m - 1.
INLINE Tn log_tail(Tn f, Tn addend) {
#if BITS == 32
  return MAD(f * f, POLYNOMIAL(f, log_tail), addend);
#else
  // With s = f / (2 + f), ln(1 + f) = 2 atanh(s) and 2s = f - sf; so only a fifth of the error in s
  // reaches the result.
  Tn s = rough_quotient(f, f + 2), z = s * s;
  return MAD(s, MAD(z, POLYNOMIAL(z, log_series), -f), addend);
#endif
}

// ln(1 + x) + more ln(2), for finite x > -1 and small whole `more`.
INLINE Tn log1p_in_range(Tn x, Tn more) {
  Tn u = x + 1, e, m = split_normal(u, &e);
  // m / u = 2^-e, and what u lost to rounding is put back at that scale. Past 2^BITS it is 0.
  Tn lost = x - (u - 1), scale = from_bits(bits_of(m) - bits_of(lesser(u, (Tn)POWER_OF_2(BITS))) + bits_of((Tn)1));
  Tn f = MAD(lost, scale, m - 1);
  e += more;
  return MAD(e, K(LN_2_1), f) + log_tail(f, e * K(LN_2_2));
}
