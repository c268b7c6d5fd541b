// log, log2, log10 and log1p.

#include "approximated.h"
#include "log.h"

#pragma each T(float double) N(widths) if(NATIVE)
#if HAS_ACCURATE_LOG2
// log2(x) on the hardware, which takes subnormals for 0.
INLINE Tn hardware_log2(Tn x) {
  Mask subnormal = x < SMALLEST_NORMAL;
  return estimate_log2(x * (subnormal ? POWER_OF_2(BITS) : 1)) - (subnormal ? BITS : 0);
}
#endif

// ln(x) * per_nat, given the same multiple of ln(2), within 3 ulp.
INLINE Tn fast_logarithm(Tn x, T per_nat, T per_bit) {
#if HAS_ACCURATE_LOG2
  return hardware_log2(x) * per_bit;
#else
  Tn e, f = split(x, &e) - 1;
  Tn nats = log_tail(f, f);
  return per_nat == 1 ? MAD(e, per_bit, nats) : MAD(nats, per_nat, e * per_bit);
#endif
}

// ln(x) = e ln(2) + ln(1 + f), with |f| < 0.42; or, where registers hold a table, e ln(2) + its entry +
// ln(1 + r). AMD's GPUs have an instruction for log2 in float.
// Measured log: precise, the worst of AVX512, AVX2, Generic
//   float: 0.92 ulp at 0x1.8ec12ap0; all floats; no backward steps
//   double: 0.89 ulp at 0x1.67ad4fa59fcc9p-1; 10003200 samples
BUILTIN Tn log(Tn x) {
#if HAS_DISSECTION
  Tn e;
  Un index;
  Tn r = split_for_table(x, &e, &index);
  if (!PRECISE) return MAD(r, POLYNOMIAL(r, tabled_fast_log_series), MAD(e, K(LN_2), table_entry(K(log_table), index)));
  return tabled_log(e, index, two_words(r, (Tn)-0.0f), r);
#elif HAS_ACCURATE_LOG2
  if (!PRECISE) return fast_logarithm(x, 1, K(LN_2));
  Tn bits = hardware_log2(x);
  return MAD(bits, K(LN_2_1), bits * K(LN_2_2));
#else
  if (!PRECISE) return fast_logarithm(x, 1, K(LN_2));
  Tn e, f = split(x, &e) - 1;
  if (!FUSED) return plus_bits(two_word_log(f), e);
  // Float's ln(2) happens to be good to 28 bits.
  if (BITS == 32) return MAD(e, K(LN_2), log_tail(f, f));
  return MAD(e, K(LN_2_1), f + log_tail(f, e * K(LN_2_2)));
#endif
}

// log2(x) = e + log2(e) ln(1 + f), in the same ways.
// Measured log2: precise, the worst of AVX512, AVX2, Generic
//   float: 0.97 ulp at 0x1.652516p-1; all floats; no backward steps
//   double: 0.78 ulp at 0x1.ec31f9a06dd69p-1; 10003200 samples
BUILTIN Tn log2(Tn x) {
#if HAS_DISSECTION
  Tn e;
  Un index;
  Tn r = split_for_table(x, &e, &index);
  if (!PRECISE) return MAD(r, POLYNOMIAL(r, tabled_fast_log2_series), e + table_entry(K(log2_table), index));
  Tn small = MAD(r, POLYNOMIAL(r, tabled_log2_series), table_entry(K(log2_table_low), index));
  return (e + table_entry(K(log2_table_high), index)) + MAD(r, K(LOG2_E), small);
#else
  if (!PRECISE || HAS_ACCURATE_LOG2) return fast_logarithm(x, K(LOG2_E), 1);
  Tn e, f = split_from(x, SQRT_HALF_BITS, &e) - 1;
#if BITS == 32
  if (PREFERS_LEAN || VENDOR_ERRS(log2, 0.9f)) return e + MAD(f, K(LOG2_E), f * POLYNOMIAL(f, log2_tail));
#endif
  return e + rounded_product(two_word_log(f), TWO_WORD_K(LOG2_E));
#endif
}

// log10(x) = e log10(2) + log10(e) ln(1 + f). Only Fast may use a GPU's instruction, which misses the
// powers of 10.
// Measured log10: precise, the worst of AVX512, AVX2, Generic
//   float: 0.85 ulp at 0x1.535b7ap-1; all floats; no backward steps
//   double: 0.77 ulp at 0x1.65398af25c0e1p1; 10003200 samples
BUILTIN Tn log10(Tn x) {
  if (!PRECISE) return fast_logarithm(x, K(LOG10_E_1), K(LOG10_2));
  Tn e, f = split(x, &e) - 1;
  TwoWord nats = two_word_log(f);
  Tn small = MAD(nats.low, K(LOG10_E_1), MAD(nats.high, K(LOG10_E_2), e * K(LOG10_2_2)));
  return MAD(e, K(LOG10_2_1), product_plus(nats.high, (Tn)K(LOG10_E_1), small));
}

// log1p for finite x > -1. With 1 + x = 2^e (1 + f) and f in [-1/4, 1/2), f = x / 2^e + (2^-e - 1) is exact
// wherever it counts, so a fused float needs no second word.
INLINE Tn finite_log1p(Tn x) {
#if FUSED && BITS == 32
  // The float just below 1/2 must not be rounded up into e = 1, so a positive x gains a little under 1.
  Tn u = x + from_bits(bits_of((Tn)1) - 1 + (bits_of(x) >> 31));
  Un exponent = (bits_of(u) - bits_of((Tn)0.75f)) & ~MANTISSA_MASK;
  Tn f = from_bits(bits_of(x) - exponent) + MAD(from_bits(bits_of((Tn)4) - exponent), 0.25f, -1);
  Tn nats = MAD(f * f, CAREFUL_POLYNOMIAL(f, log1p_tail), f);
  return with_sign_of(MAD(CONVERT(Tn, AS(In, exponent)), K(LN_2) * POWER_OF_2(-MANTISSA_BITS), nats), x);
#else
  if (!PRECISE) return with_sign_of(log1p_in_range(x, (Tn)-0.0f), x);
  // The two-word forms halve x, which may underflow.
  return absolute(x) < POWER_OF_2(-BITS) ? x : log_of_two_words(two_sum((Tn)1, x), (Tn)0);
#endif
}

// ln(1 + x) as in log, with what the sum 1 + x loses put back.
// Measured log1p: precise, the worst of AVX512, AVX2, Generic
//   float: 0.95 ulp at -0x1.40068cp-1; all floats; no backward steps
//   double: 0.79 ulp at 0x1.0accp-6; 10003200 samples
BUILTIN Tn log1p(Tn x) {
  Tn y = finite_log1p(x);
  Mask odd = outside(x + 1, SMALLEST_NORMAL, INF);
  IN_RARE_LANES(odd, y, x == -1 ? (Tn)-INF : x < -1 ? (Tn)NOT_A_NUMBER : x);
  return y;
}
