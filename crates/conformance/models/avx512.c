// AVX-512's instructions that have no generic IR. All are exact but rcp14 and rsqrt14, which are off by
// nearly the 2^-14 that Intel's manual allows.

static double getexp(double x) {
  int exponent;
  if (!IS_NUMBER(x)) return log2(__builtin_fabs(x));
  return frexp(x, &exponent), exponent - 1;
}

// Bits 0 and 1 of `control` pick [1, 2), [1/2, 2), [1/2, 1) or [3/4, 3/2); bit 2 clears the sign, and bit 3
// makes a negative argument NaN.
static double getmant(double x, int control) {
  int exponent = 1;
  if (x != x || (x < 0 && control & 8)) return __builtin_nan("");
  double m = IS_NUMBER(x) ? 2 * frexp(__builtin_fabs(x), &exponent) : 1;
  _Bool halve[] = {0, !(exponent & 1), 1, m >= 1.5};
  if (IS_NUMBER(x) && halve[control & 3]) m /= 2;
  return control & 4 ? m : __builtin_copysign(m, x);
}

// An infinite scale overrides even a quiet NaN.
static double scalef(double x, double y) {
  if (x != x && __builtin_isinf(y)) return exp2(y);
  if (!__builtin_isfinite(y)) return x * exp2(y);
  return ldexp(x, __builtin_fmin(__builtin_fmax(__builtin_floor(y), -5000), 5000));
}

// Rounds to as many fraction bits as the high half of `control` says, in the direction of its low bits.
static double rndscale(double x, int control) {
  if (!(__builtin_fabs(x) < 0x1p52)) return x;
  double y = ldexp(x, control >> 4 & 15);
  double whole[] = {__builtin_rint(y), __builtin_floor(y), __builtin_ceil(y), __builtin_trunc(y)};
  return ldexp(whole[control & 4 ? 0 : control & 3], -(control >> 4 & 15));
}

// x minus its rounded self. An exact zero is negative only when rounding down.
static double reduce(double x, int control) {
  if (__builtin_isinf(x)) return 0;
  return x == rndscale(x, control) ? ((control & 7) == 1 ? -0.0 : 0.0) : x - rndscale(x, control);
}

// The minimum or maximum (bit 0) by value or magnitude (bit 1), with the sign that bits 2 and 3 pick.
static double range(double x, double y, int control) {
  double a = control & 2 ? __builtin_fabs(x) : x, b = control & 2 ? __builtin_fabs(y) : y;
  _Bool x_is_less = a == b ? __builtin_signbit(x) != 0 : a < b;
  double picked = y != y ? x : x != x ? y : x_is_less != (control & 1) ? x : y;
  double signs[] = {x, picked, 1, -1};
  return __builtin_copysign(picked, signs[control >> 2 & 3]);
}

// Whether x is in one of the classes whose bits are set. Every NaN counts as quiet.
static _Bool fpclass(double x, double least_normal, int classes) {
  int is_negative = __builtin_signbit(x) != 0;
  if (x != x) return classes & 1;
  if (x == 0) return classes & (2 << is_negative);
  if (__builtin_isinf(x)) return classes & (8 << is_negative);
  int is_subnormal = __builtin_fabs(x) < least_normal;
  return classes & (is_subnormal << 5 | is_negative << 6);
}

// The class of x picks a hexadecimal digit of `table`, which picks the result. Every NaN counts as quiet.
static double fixupimm(double old, double x, uint table, double largest) {
  double nan = __builtin_nan("");
  double inf = __builtin_inf();
  _Bool is_of_class[] = {x != x, 0, x == 0, x == 1, x == -inf, x == inf, x < 0, x > 0};
  double results[] = {
    old, x, nan, -nan, -inf, inf, __builtin_copysign(inf, x), -0.0, 0, -1, 1, 0.5, 90, TWO_PI / 4, largest, -largest,
  };
  int class = 0;
  while (!is_of_class[class]) class++;
  return results[table >> 4 * class & 15];
}

#define LANEWISE(V, N, value) { V r; for (int i = 0; i < N; i++) r[i] = value; return r; }
#define MASKED(V, N, value) LANEWISE(V, N, mask >> i & 1 ? value : old[i])
#define X86(name) "llvm.x86.avx512." name

// The 512-bit forms end in a rounding argument.
#define FAMILY(V, T, N, Index, Mask, suffix, ...)                                                                    \
  typedef VECTOR(T, N) V;                                                                                            \
  typedef VECTOR(Index, N) V##_index;                                                                                \
  MODEL(X86("rcp14.") suffix, V, (V x, V old, Mask mask)) MASKED(V, N, off_by_ratio(1.0 / x[i], 0x1.ffp-15))         \
  MODEL(X86("rsqrt14.") suffix, V, (V x, V old, Mask mask)) MASKED(V, N, off_by_ratio(1 / sqrt(x[i]), 0x1.ffp-15))   \
  MODEL(X86("mask.getexp.") suffix, V, (V x, V old, Mask mask __VA_ARGS__)) MASKED(V, N, getexp(x[i]))               \
  MODEL(X86("mask.getmant.") suffix, V, (V x, int c, V old, Mask mask __VA_ARGS__)) MASKED(V, N, getmant(x[i], c))   \
  MODEL(X86("mask.rndscale.") suffix, V, (V x, int c, V old, Mask mask __VA_ARGS__)) MASKED(V, N, rndscale(x[i], c)) \
  MODEL(X86("mask.reduce.") suffix, V, (V x, int c, V old, Mask mask __VA_ARGS__)) MASKED(V, N, reduce(x[i], c))     \
  MODEL(X86("mask.scalef.") suffix, V, (V x, V y, V old, Mask mask __VA_ARGS__)) MASKED(V, N, scalef(x[i], y[i]))    \
  MODEL(X86("mask.range.") suffix, V, (V x, V y, int c, V old, Mask mask __VA_ARGS__))                               \
    MASKED(V, N, range(x[i], y[i], c))                                                                               \
  MODEL(X86("vpermi2var.") suffix, V, (V low, V##_index index, V high))                                              \
    LANEWISE(V, N, (index[i] & N ? high : low)[index[i] & (N - 1)])
FAMILY(float4, float, 4, int, uchar, "ps.128")
FAMILY(float8, float, 8, int, uchar, "ps.256")
FAMILY(float16, float, 16, int, ushort, "ps.512", , int rounding)
FAMILY(double2, double, 2, long, uchar, "pd.128")
FAMILY(double4, double, 4, long, uchar, "pd.256")
FAMILY(double8, double, 8, long, uchar, "pd.512", , int rounding)

#define PERMUTE(V, N, suffix) MODEL(X86("permvar.") suffix, V, (V table, V##_index index)) LANEWISE(V, N, table[index[i] & (N - 1)])
PERMUTE(float16, 16, "sf.512")
PERMUTE(double4, 4, "df.256")
PERMUTE(double8, 8, "df.512")

#define CLASSES(V, N, Mask, suffix, least_normal, largest)                                                  \
  typedef VECTOR(_Bool, N) V##_flags;                                                                       \
  MODEL(X86("fpclass.") suffix, V##_flags, (V x, int classes)) {                                            \
    Mask found = 0;                                                                                         \
    for (int i = 0; i < N; i++) found |= fpclass(x[i], least_normal, classes) << i;                         \
    return AS(V##_flags, found);                                                                            \
  }                                                                                                         \
  MODEL(X86("mask.fixupimm.") suffix, V, (V old, V x, V##_index table, int traps, Mask mask, int rounding)) \
    MASKED(V, N, fixupimm(old[i], x[i], table[i], largest))
CLASSES(float16, 16, ushort, "ps.512", __FLT_MIN__, __FLT_MAX__)
CLASSES(double8, 8, uchar, "pd.512", __DBL_MIN__, __DBL_MAX__)

// With a NaN or two zeros, these give their second argument.
#define EXTREMES(V, N, suffix)                                                                          \
  MODEL(X86("min.") suffix, V, (V x, V y, int rounding)) LANEWISE(V, N, x[i] < y[i] ? x[i] : y[i])      \
  MODEL(X86("max.") suffix, V, (V x, V y, int rounding)) LANEWISE(V, N, x[i] > y[i] ? x[i] : y[i])
EXTREMES(float16, 16, "ps.512")
EXTREMES(double8, 8, "pd.512")

// Whatever does not fit becomes INT_MIN.
#define TO_INT(name, whole)                                                                      \
  MODEL(X86(name), float16_index, (float16 x, float16_index old, ushort mask, int rounding))     \
    MASKED(float16_index, 16, (__builtin_fabsf(x[i]) < 0x1p31f ? (int)whole(x[i]) : -0x7fffffff - 1))
TO_INT("mask.cvtps2dq.512", __builtin_rintf)
TO_INT("mask.cvttps2dq.512", __builtin_truncf)
