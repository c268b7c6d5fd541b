// PTX's approximate instructions, each with the largest error that the PTX ISA manual allows.

static float ex2(double x) { return off_by_ulp(exp2(x), 2); }
static float rcp(double x) { return off_by_ulp(1 / x, 1); }
static float lg2(double x) { return x == 1 ? 0 : off_by(log2(x), 0x1p-22 * __builtin_fmax(1, __builtin_fabs(log2(x)))); }
static float relative(double exact, double ratio) {
  int exponent;
  return IS_NUMBER(exact) && frexp(exact, &exponent) != 0.5 ? off_by(exact, __builtin_fabs(exact) * ratio) : exact;
}
// The CUDA guide's 2 ulp for rsqrtf, which is this instruction, is a little tighter than the manual's 2^-22.9.
static float rsqrt(double x) { return off_by_ulp(1 / sqrt(x), 2); }
static float root(double x) { return relative(sqrt(x), 0x1p-23); }
static float wave(double exact, double x) { return off_by(exact, exp2(__builtin_fabs(x) <= TWO_PI ? -20.5 : -14.7)); }
static float sine(double x) { return wave(sin(x), x); }
static float cosine(double x) { return wave(cos(x), x); }

// Each has a form that keeps subnormals and one that flushes them, as an intrinsic and as assembly.
#define UNARY(intrinsic, instruction, type, function)                                                       \
  MODEL("llvm.nvvm." intrinsic ".approx." type, float, (float x)) { return function(x); }                   \
  MODEL("llvm.nvvm." intrinsic ".approx.ftz." type, float, (float x)) { return flushed(function(flushed(x))); } \
  MODEL("asm." instruction ".approx.f32", float, (float x)) { return function(x); }                         \
  MODEL("asm." instruction ".approx.ftz.f32", float, (float x)) { return flushed(function(flushed(x))); }
UNARY("ex2", "ex2", "f32", ex2)
UNARY("lg2", "lg2", "f", lg2)
UNARY("rcp", "rcp", "f", rcp)
UNARY("rsqrt", "rsqrt", "f", rsqrt)
UNARY("sqrt", "sqrt", "f", root)
UNARY("sin", "sin", "f", sine)
UNARY("cos", "cos", "f", cosine)

// A product with the reciprocal, which is zero for divisors past 2^126.
static float divide(float x, float y) { return __builtin_fabsf(y) > 0x1p126f ? x * (0 / y) : off_by_ulp(x / (double)y, 2); }
MODEL("llvm.nvvm.div.approx.f", float, (float x, float y)) { return divide(x, y); }
MODEL("llvm.nvvm.div.approx.ftz.f", float, (float x, float y)) { return flushed(divide(flushed(x), flushed(y))); }
MODEL("asm.div.approx.f32", float, (float x, float y)) { return divide(x, y); }
MODEL("asm.div.approx.ftz.f32", float, (float x, float y)) { return flushed(divide(flushed(x), flushed(y))); }
MODEL("asm.tanh.approx.f32", float, (float x)) { return relative(tanh(x), 0x1p-11); }
MODEL("asm.div.full.f32", float, (float x, float y)) { return off_by_ulp(x / (double)y, 2); }

// These read and write only the high word, and flush subnormals.
static double high_word(double x) {
  if (x != x) return x;
  return AS(double, AS(ulong, x) & (AS(ulong, x) >> 52 & 0x7ff ? 0xffffffff00000000 : 0x8000000000000000));
}
#define SEED(name, value) MODEL(name, double, (double a)) { double x = high_word(a); return high_word(value); }
SEED("llvm.nvvm.rcp.approx.ftz.d", 1 / x)
SEED("asm.rcp.approx.ftz.f64", 1 / x)
SEED("llvm.nvvm.rsqrt.approx.ftz.d", 1 / sqrt(x))
SEED("asm.rsqrt.approx.ftz.f64", 1 / sqrt(x))
