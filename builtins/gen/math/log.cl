// log, log2 and log10 (allowed: 3 ulp) and log1p (2 ulp). docs/accuracy.md has the measured errors.

#include "log.h"

#pragma each T(float double) N(widths) if(NATIVE)
// ln(x) * per_nat, given the same multiple of ln(2).
INLINE Tn logarithm(Tn x, T per_nat, T per_bit) {
#if HAS_ACCURATE_LOG2
  Mask subnormal = x < SMALLEST_NORMAL;
  Tn bits = estimate_log2(x * (subnormal ? POWER_OF_2(BITS) : 1));
  return (bits - (subnormal ? BITS : 0)) * per_bit;
#else
  Tn e, f = split(x, &e) - 1, nats = log_tail(f, f);
  return per_nat == 1 ? MAD(e, per_bit, nats) : MAD(nats, per_nat, e * per_bit);
#endif
}

BUILTIN Tn log(Tn x) { return logarithm(x, 1, K(LN_2)); }
BUILTIN Tn log2(Tn x) { return logarithm(x, K(LOG2_E), 1); }
BUILTIN Tn log10(Tn x) { return logarithm(x, K(LOG10_E), K(LOG10_2)); }

BUILTIN Tn log1p(Tn x) {
  Tn y = from_bits(bits_of(log1p_in_range(x, (Tn)-0.0f)) | sign_of(x));
  Mask odd = outside(x + 1, SMALLEST_NORMAL, INF);
  IN_RARE_LANES(odd, y, x == -1 ? (Tn)-INF : x < -1 ? (Tn)NOT_A_NUMBER : x);
  return y;
}
