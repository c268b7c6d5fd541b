// atan, atan2, atanpi and atan2pi. A slope is turned towards 0 by
// atan(a) = pi/4 + atan((a - 1) / (a + 1)) = pi/2 + atan(-1 / a).

#include "approximated.h"
#include "angle.h"
#include "gen/math/fits/tables.h"

#pragma each T(float double) N(widths) if(NATIVE)
// How a function is computed: as Fast, as roughly as a GPU's vendor, or under 1 ulp. The pi forms are
// never rough, so that they are exact on the diagonals.
#define FAST_ATAN 0
#define ROUGH_ATAN 1
#define FAITHFUL_ATAN 2
#define METHOD(name) (!PRECISE ? FAST_ATAN : VENDOR_ERRS(name, 1.2f) && !in_turns ? ROUGH_ATAN : FAITHFUL_ATAN)
// Whether its series reaches 1, so that it needs no turn by pi/4.
#define REACHES_1 (BITS == 32 && method != FAITHFUL_ATAN)
// Else the turns start at this slope. From 1/2 to 2, a - 1 is exact.
#define LEAST_TURNED (PRECISE ? 0.5f : K(TAN_PI_8))

// base + atan(t), for t in one word.
INLINE Tn atan_of_quotient(Tn base, Tn t, int method, bool in_turns) {
  Tn z = small_square(t);
  if (method == FAST_ATAN) return fast_angle(base, t, z, POLYNOMIAL(z, atan_series), in_turns);
  return rough_angle(base, t, z, BY_TYPE(POLYNOMIAL(z, wide_atan_series), POLYNOMIAL(z, precise_atan_series)));
}

// above / below in two words, for normal, positive `below`.
INLINE TwoWord slope_in_two_words(Tn above, TwoWord below) {
  Tn inverse = HAS_ESTIMATES ? reciprocal(below.high) : crude_reciprocal(below.high);
  Tn t = HAS_ESTIMATES ? rounded_product(above, inverse) : above / below.high;
  return two_words(t, MAD(-t, below.low, cancelling_mul_add(-t, below.high, above)) * inverse);
}

// base + atan(above / below).
INLINE Tn reduced_atan(Tn base, Tn above, TwoWord below, int method, bool in_turns) {
  if (method == FAST_ATAN) return atan_of_quotient(base, rough_quotient(above, below.high), method, in_turns);
  if (method == ROUGH_ATAN) return atan_of_quotient(base, quotient(above, below.high), method, in_turns);
  TwoWord t = slope_in_two_words(above, below);
  Tn z = t.high * t.high;
  // The low word counts by the derivative, which is about 1 - z.
  t.low = MAD(-z, t.low, t.low);
  return precise_angle(plus_eighths(t, base), t.high, z, POLYNOMIAL(z, precise_atan_series), in_turns);
}

#if HAS_DISSECTION
// atan(b / a) = atan(c) + atan(t) with t = (b - c a) / (a + c b), for the node c that is in the low bits of
// this. The nodes lie evenly in a / (b + ATAN_SKEW a), and are so short that b - c a is exact.
INLINE Un atan_node(Tn b, Tn a) { return bits_of(MAD(a, fine_reciprocal(MAD(a, K(ATAN_SKEW), b)), SHIFTER / TABLE_LENGTH)); }

// The angle of the point (a, b), with t in one word. Under 1 ulp in double if a is 1, since the first node's
// t is then exact, and any other t is small beside the angle.
INLINE Tn short_tabled_atan(Tn b, Tn a, Un node, bool in_turns) {
  Tn c = table_entry(K(atan_nodes), node);
  Tn t = MAD(-c, a, b) / MAD(c, b, a);
  Tn z = small_square(t);
  Tn p = HORNER(z, tabled_atan_series);
  if (!PRECISE) return fast_angle(table_entry(K(atan_table), node), t, z, p, false) * (in_turns ? K(INVERSE_PI) : 1);
  return table_entry(K(atan_table_high), node) + (t + MAD(small_product(t, z), p, table_entry(K(atan_table_low), node)));
}

// The same under 1 ulp for any a, which is negated if `left`.
INLINE Tn tabled_atan(Tn b, Tn a, Un node, Mask left, bool in_turns) {
  Tn c = table_entry(K(atan_nodes), node);
  Tn above = MAD(-c, a, b);
  TwoWord t = slope_in_two_words(left ? -above : above, two_word_mul_add(c, b, a));
  TwoWord base = two_words(table_entry(K(atan_table_high), node), table_entry(K(atan_table_low), node));
  base = choose(left, two_words(4 * K(QUARTER_PI_1) - base.high, 4 * K(QUARTER_PI_2) - base.low), base);
  Tn z = small_square(t.high);
  return precise_angle(fast_sum(base.high, plus_small(t, base.low)), t.high, z, HORNER(z, tabled_atan_series), in_turns);
}
#endif

// atan(a) with the slope in one word. That is exact up to 9/16. Beyond, it is at most 1/3 and the angle is over 1/2,
// or at most 1/2 and the angle over 1, so its roundings cost about 0.4 ulp at worst.
INLINE Tn lean_atan(Tn a) {
  Mask steep = a > 2;
  // The direction that the turn takes to 0.
  Tn rise = WHERE(a > 0.5625f, 1);
  Tn run = WHERE(!steep, 1);
  Tn finite = at_most(a, POWER_OF_2(BITS));
  Tn t = MAD(run, finite, -rise) / MAD(rise, finite, run);
  Tn z = t * t;
  TwoWord linear = plus_eighths(two_words(t, (Tn)-0.0f), steep ? (Tn)2 : rise);
  return precise_angle(linear, t, z, POLYNOMIAL(z, lean_atan_series), false);
}

INLINE Tn atan_of_magnitude(Tn a, bool in_turns) {
  if (PRECISE && PREFERS_LEAN && !in_turns) return lean_atan(a);
#if HAS_DISSECTION
  Tn bounded_a = at_most(a, POWER_OF_2(BITS));
  if (BITS == 64 && !(PRECISE && in_turns)) return short_tabled_atan(bounded_a, (Tn)1, atan_node(a, (Tn)1), in_turns);
  if (PRECISE) return tabled_atan(bounded_a, (Tn)1, atan_node(a, (Tn)1), (Mask)0, in_turns);
#endif
  int method = METHOD(atan);
  if (REACHES_1) return atan_of_quotient(WHERE(a > 1, 2 * EIGHTH), a > 1 ? -reciprocal(HAS_DISSECTION ? lesser(a, (Tn)LIFT) : a) : a, method, in_turns);
  Mask turned = a > LEAST_TURNED;
  Mask steep = a > (PRECISE ? 2 : 2 + K(TAN_PI_8));
  Tn finite = HAS_ESTIMATES || PRECISE ? lesser(a, (Tn)POWER_OF_2(BITS)) : a;
  Tn above = WHERE(!steep, a) - WHERE(turned, 1);
  TwoWord below = fast_two_sum(WHERE(!steep, 1), WHERE(turned, finite));
  return reduced_atan(steep ? (Tn)(2 * EIGHTH) : WHERE(turned, EIGHTH), above, below, method, in_turns);
}

// base + atan(low / high), with the second term negated by `sign`.
INLINE Tn atan_of_ratio(Tn base, Tn low, Tn high, Un sign, int method, bool in_turns) {
  if (REACHES_1 && !in_turns) return reduced_atan(base, flip_sign(low, sign), two_words(high, (Tn)0), method, in_turns);
  Mask turned = low > LEAST_TURNED * high;
  base += flip_sign(WHERE(turned, EIGHTH), sign);
  Tn above = flip_sign(low - WHERE(turned, high), sign);
  return reduced_atan(base, above, fast_two_sum(high, WHERE(turned, low)), method, in_turns);
}

// atan(low / high) less `axis` eighths of a turn.
INLINE Tn lean_atan_of_ratio(Tn low, Tn high, Tn axis) {
  Tn turns = WHERE(low + low > high, 1);
  Tn above = MAD(-turns, high, low);
  TwoWord below = two_word_mul_add(turns, low, high);
  Tn t = above / below.high;
  Tn z = t * t;
  Tn inverse = crude_reciprocal(below.high);
  Tn rest = MAD(-t, below.low, MAD(-t, below.high, above));
  TwoWord linear = plus_eighths(two_words(t, (Tn)-0.0f), turns - axis);
  // The quotient's second word counts by the derivative, which is about 1 - z.
  linear.low = MAD(rest, MAD(-z, inverse, inverse), linear.low);
  return precise_angle(linear, t, z, POLYNOMIAL(z, precise_atan_series), false);
}

// x times a power of 2 that takes `high` away from the ends of the range, and well above 1 if `upwards`.
INLINE Tn well_scaled(Tn x, Tn high, bool upwards) {
  if (HAS_SCALING && N == 1) return load_exponent(x, BIAS / 2 - exponent_of(high));
  Tn scale = high > 1 ? (Tn)POWER_OF_2(-BIAS / 3) : (Tn)POWER_OF_2(BIAS - 8);
  Mask moderate = high > POWER_OF_2(-BIAS / 4) && high < POWER_OF_2(BIAS / 2);
  if (upwards) scale = moderate ? (Tn)POWER_OF_2(BIAS / 4) : scale;
  return x * scale;
}

// The angle to the nearest axis, added to or taken from that axis's own.
INLINE Tn arctangent(Tn y, Tn x, bool in_turns) {
  int method = METHOD(atan2);
  Tn a = absolute(x);
  Tn b = absolute(y);
  Mask steep = b > a;
  Tn low = steep ? a : b;
  Tn high = steep ? b : a;
  Tn base = steep ? (Tn)(2 * EIGHTH) : WHERE(has_sign(x), 4 * EIGHTH);
  Un backward = sign_of(x) ^ (steep ? (Un)SIGN_BIT : (Un)0);

  // Two words need the quotient's residual and its low word to be far from underflow, as does a double
  // that is refined from an estimate.
  bool is_exacting = method == FAITHFUL_ATAN || (PRECISE && BITS == 64);
  bool is_tabled = HAS_DISSECTION && BITS == 64;
  Mask extreme = is_exacting ? beyond(high, POWER_OF_2(BIAS / 4)) | !(low >= POWER_OF_2(-BIAS / 3))
                             : outside(high, WELL_SCALED_LOW, is_tabled ? WELL_SCALED_HIGH / LIFT : WELL_SCALED_HIGH);
  Mask lifted = 0;
  if (UNLIKELY(any_lane(extreme))) {
    // So flat an angle is the quotient itself, and may be scaled with it.
    if (method == FAITHFUL_ATAN) lifted = extreme && base == 0 && low * LIFT * LIFT < high;
    low *= lifted ? (Tn)LIFT : (Tn)1;
    // Between two infinities OpenCL prescribes the diagonal, which a series that reaches 1 may miss.
    Mask diagonal = is_infinity(low) && is_infinity(high);
    if (REACHES_1) base = diagonal ? (has_sign(x) ? (Tn)(3 * EIGHTH) : (Tn)EIGHTH) : base;
    low = diagonal ? (Tn)(REACHES_1 ? 0 : 1) : is_infinity(high) ? low * 0 : low;
    high = is_infinity(high) ? (Tn)1 : high;
    low = extreme ? well_scaled(low, high, is_exacting || is_tabled) : low;
    high = extreme ? well_scaled(high, high, is_exacting || is_tabled) : high;
    // After the scaling, which flushes. LLVM may make this a test of bits, to which a subnormal is not zero.
    high = high == 0 ? (Tn)1 : high;
    a = steep ? low : high;
    b = steep ? high : low;
  }

  Tn angle = atan_of_ratio(base, low, high, backward, method, in_turns);
  if (PRECISE && PREFERS_LEAN && !in_turns) {
    // A magnitude at the end spares `backward`.
    Tn axis = steep ? by_sign(x, (Tn)-2, (Tn)2) : by_sign(x, (Tn)4, (Tn)0);
    angle = absolute(lean_atan_of_ratio(low, high, axis));
  }
#if HAS_DISSECTION
  if (PRECISE) {
    angle = tabled_atan(b, a, atan_node(b, a), has_sign(x), in_turns);
  } else if (BITS == 64) {
    angle = short_tabled_atan(b, a, atan_node(b, a), in_turns);
    angle = has_sign(x) ? 4 * EIGHTH - angle : angle;
  }
#endif
  if (method == FAITHFUL_ATAN && UNLIKELY(any_lane(extreme))) angle = lifted ? angle * (1 / LIFT) : angle;
  return flip_sign(angle, sign_of(y));
}

// atan(t) = t + t^3 P(t^2), after a turn that leaves |t| <= 1/2 or 9/16, or 1/8 by a table; or |t| <= 1
// in a float that may be over 1 ulp.
// Measured atan: precise, the worst of AVX512, AVX2, Generic
//   float: 0.91 ulp at 0x1.221aeep-1; all floats; no backward steps
//   double: 0.91 ulp at -0x1.cb98257137778p-3; 10003200 samples
BUILTIN Tn atan(Tn x) { return flip_sign(atan_of_magnitude(absolute(x), false), sign_of(x)); }

// The same in half turns.
// Measured atanpi: precise, the worst of AVX512, AVX2, Generic
//   float: 0.75 ulp at 0x1.921ffcp-126; all floats; no backward steps
//   double: 0.75 ulp at 0x1.dd83ec0067f55p-1022; 10003200 samples
BUILTIN Tn atanpi(Tn x) { return flip_sign(atan_of_magnitude(absolute(x), true), sign_of(x)); }

// The same on the ratio of the smaller magnitude to the larger, which is formed only after the turn.
// Measured atan2: precise, the worst of AVX512, AVX2, Generic
//   float: 0.87 ulp at -0x1.9935bep1, 0x1.a554fep2; 10003200 samples
//   double: 0.76 ulp at -0x1.c064af8p-1047, 0x1.80bc02d9a8f5ap-24; 10003200 samples
BUILTIN Tn atan2(Tn y, Tn x) { return arctangent(y, x, false); }

// The same in half turns.
// Measured atan2pi: precise, the worst of AVX512, AVX2, Generic
//   float: 0.76 ulp at 0x1.6922ecp2, 0x1.41788cp127; 10003200 samples
//   double: 0.77 ulp at 0x1.2aa4a8ep-1041, 0x1.fb5f3b7ffffffp-21; 10003200 samples
BUILTIN Tn atan2pi(Tn y, Tn x) { return arctangent(y, x, true); }
