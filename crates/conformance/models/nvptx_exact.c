// PTX's instructions whose results the manual fixes: rounded arithmetic, conversions and integers.

// The answers to __CUDA_FTZ and __CUDA_PREC_SQRT are 0 unless a test defines them again. __CUDA_ARCH is 0.
int reflected[2];
MODEL("__nvvm_reflect", int, (__attribute__((address_space(4))) char *option)) {
  char initial = option[sizeof "__CUDA"];
  return initial == 'A' ? 0 : reflected[initial == 'P'];
}

// The host's arithmetic under x86's number for a rounding mode. Volatile keeps it between the two calls.
int fesetround(int);
#define IN_MODE(mode, type, expression) \
  ({                                    \
    fesetround(mode);                   \
    volatile type result = expression;  \
    fesetround(0);                      \
    result;                             \
  })
#define EACH_ROUNDING(define, ...) \
  define("rn", 0, __VA_ARGS__) define("rm", 0x400, __VA_ARGS__) define("rp", 0x800, __VA_ARGS__) define("rz", 0xc00, __VA_ARGS__)
#define KEPT(x) (x)

float fmaf(float, float, float), sqrtf(float);
double fma(double, double, double);
#define ARITHMETIC(rounding, mode, suffix, T, f, X)                                                                     \
  MODEL("asm.add." rounding suffix, T, (volatile T a, volatile T b)) { return X(IN_MODE(mode, T, X(a) + X(b))); }       \
  MODEL("asm.sub." rounding suffix, T, (volatile T a, volatile T b)) { return X(IN_MODE(mode, T, X(a) - X(b))); }       \
  MODEL("asm.mul." rounding suffix, T, (volatile T a, volatile T b)) { return X(IN_MODE(mode, T, X(a) * X(b))); }       \
  MODEL("asm.div." rounding suffix, T, (volatile T a, volatile T b)) { return X(IN_MODE(mode, T, X(a) / X(b))); }       \
  MODEL("asm.rcp." rounding suffix, T, (volatile T a)) { return X(IN_MODE(mode, T, 1 / X(a))); }                        \
  MODEL("asm.sqrt." rounding suffix, T, (volatile T a)) { return IN_MODE(mode, T, sqrt##f(X(a))); }                     \
  MODEL("asm.fma." rounding suffix, T, (volatile T a, T b, T c)) { return X(IN_MODE(mode, T, fma##f(X(a), X(b), X(c)))); }
EACH_ROUNDING(ARITHMETIC, ".f32", float, f, KEPT)
EACH_ROUNDING(ARITHMETIC, ".ftz.f32", float, f, flushed)
EACH_ROUNDING(ARITHMETIC, ".f64", double, , KEPT)

MODEL("llvm.nvvm.fabs.ftz.f", float, (float x)) { return __builtin_fabsf(flushed(x)); }
MODEL("llvm.nvvm.fabs.ftz.f32", float, (float x)) { return __builtin_fabsf(flushed(x)); }
MODEL("llvm.nvvm.floor.ftz.f", float, (float x)) { return __builtin_floorf(flushed(x)); }
MODEL("llvm.nvvm.ceil.ftz.f", float, (float x)) { return __builtin_ceilf(flushed(x)); }
MODEL("llvm.nvvm.fmin.ftz.f", float, (float x, float y)) { return __builtin_fminf(flushed(x), flushed(y)); }
MODEL("llvm.nvvm.fmax.ftz.f", float, (float x, float y)) { return __builtin_fmaxf(flushed(x), flushed(y)); }
MODEL("llvm.nvvm.fma.rn.ftz.f", float, (float a, float b, float c)) { return flushed(fmaf(flushed(a), flushed(b), flushed(c))); }
MODEL("llvm.nvvm.saturate.f", float, (float x)) { return x > 1 ? 1 : x > 0 ? x : 0; }
MODEL("llvm.nvvm.saturate.ftz.f", float, (float x)) { return x > 1 ? 1 : x > 0 ? flushed(x) : 0; }

// cvt's directed roundings step from the nearest value if that lies on the wrong side of x.
// `outwards` says whether the direction leads away from zero. A double holds a long less its LOW.
#define LOW(x) _Generic(x, long: (long)x % 2048, ulong: (ulong)x % 2048, default: 0)
#define RESULT_half ushort
#define RESULT_float float
#define RESULT_double double
#define DIRECTED(rounding, outwards, to, To, Bits, from, From, X)                                    \
  MODEL("asm.cvt." rounding to "." from, RESULT_##To, (From x)) {                                    \
    To nearest = x;                                                                                  \
    double excess = ((double)nearest - (double)(x - LOW(x)) - LOW(x)) * (x > 0 ? 1 : -1);            \
    return X(AS(RESULT_##To, (Bits)(AS(Bits, nearest) + (outwards ? excess < 0 : -(excess > 0))))); \
  }
#define NEAREST(to, To, Bits, from, From, X) MODEL("asm.cvt.rn" to "." from, RESULT_##To, (From x)) { return X(AS(RESULT_##To, (To)x)); }
#define DIRECTIONS(...) \
  NEAREST(__VA_ARGS__) DIRECTED("rz", 0, __VA_ARGS__) DIRECTED("rp", x > 0, __VA_ARGS__) DIRECTED("rm", x < 0, __VA_ARGS__)
DIRECTIONS(".f32", float, uint, "s32", int, KEPT)
DIRECTIONS(".f32", float, uint, "u32", uint, KEPT)
DIRECTIONS(".f32", float, uint, "s64", long, KEPT)
DIRECTIONS(".f32", float, uint, "u64", ulong, KEPT)
DIRECTIONS(".f32", float, uint, "f64", double, KEPT)
DIRECTIONS(".ftz.f32", float, uint, "f64", double, flushed)
DIRECTIONS(".f64", double, ulong, "s64", long, KEPT)
DIRECTIONS(".f64", double, ulong, "u64", ulong, KEPT)
DIRECTIONS(".f16", half, ushort, "f32", float, KEPT)
DIRECTIONS(".f16", half, ushort, "f64", double, KEPT)

// To integers it saturates. NaN gives 0 from float to 32 bits, and otherwise the top bit alone.
#define WHOLE(rounding, whole, to, To, low, end, from, From, X)                                     \
  MODEL("asm.cvt." rounding to "." from, To, (From x)) {                                            \
    double n = whole(X(x));                                                                         \
    if (x != x) return sizeof(To) == 4 && sizeof x == 4 ? 0 : (To)(1ul << (8 * sizeof(To) - 1));    \
    return n < low ? (To)low : n >= end ? ~(To)low : (To)n;                                         \
  }
#define WHOLES(...)                                                                       \
  WHOLE("rni", __builtin_rint, __VA_ARGS__) WHOLE("rzi", __builtin_trunc, __VA_ARGS__)    \
  WHOLE("rpi", __builtin_ceil, __VA_ARGS__) WHOLE("rmi", __builtin_floor, __VA_ARGS__)
#define TO_INTEGERS(flush, ...)                                                                         \
  WHOLES(flush ".s32", int, -0x1p31, 0x1p31, __VA_ARGS__) WHOLES(flush ".u32", uint, 0, 0x1p32, __VA_ARGS__) \
  WHOLES(flush ".s64", long, -0x1p63, 0x1p63, __VA_ARGS__) WHOLES(flush ".u64", ulong, 0, 0x1p64, __VA_ARGS__)
TO_INTEGERS("", "f32", float, KEPT)
TO_INTEGERS(".ftz", "f32", float, flushed)
TO_INTEGERS("", "f64", double, KEPT)

MODEL("llvm.nvvm.mul24.i", int, (uint a, uint b)) { return (long)((int)(a << 8) >> 8) * ((int)(b << 8) >> 8); }
MODEL("llvm.nvvm.mul24.ui", uint, (uint a, uint b)) { return (a & 0xffffff) * (b & 0xffffff); }
MODEL("llvm.nvvm.sad.i", uint, (int a, int b, uint c)) { return (a < b ? (uint)b - a : (uint)a - b) + c; }
MODEL("llvm.nvvm.sad.ui", uint, (uint a, uint b, uint c)) { return (a < b ? b - a : a - b) + c; }

// The top bit of a selector spreads the byte's sign.
MODEL("llvm.nvvm.prmt", uint, (uint low, uint high, uint selectors)) {
  uint result = 0;
  for (int i = 0; i < 4; i++, selectors >>= 4) {
    uint byte = ((ulong)high << 32 | low) >> 8 * (selectors & 7) & 0xff;
    result |= (selectors & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}
