// r600's arithmetic. The manuals state no errors; each transcendental instruction is taken as 1 ulp off.

static float reciprocal(float x) { return off_by_ulp(1 / (double)x, 1); }
static float reciprocal_root(float x) { return off_by_ulp(1 / sqrt(x), 1); }

MODEL("llvm.r600.recipsqrt.ieee.f32", float, (float x)) { return reciprocal_root(x); }
MODEL("llvm.sqrt.f32", float, (float x)) { return reciprocal(reciprocal_root(x)); }
MODEL("llvm.exp2.f32", float, (float x)) { return off_by_ulp(exp2(x), 1); }
MODEL("llvm.log2.f32", float, (float x)) { return off_by_ulp(log2(x), 1); }
MODEL("llvm.sin.f32", float, (float x)) { return off_by(sin(x), 0x1p-20 * (1 + __builtin_fabsf(x))); }
MODEL("llvm.cos.f32", float, (float x)) { return off_by(cos(x), 0x1p-20 * (1 + __builtin_fabsf(x))); }
MODEL("llvm.fmuladd.f32", float, (float a, float b, float c)) { return a * b + c; }

// Every division multiplies by the reciprocal, which is zero for divisors past 2^126.
MODEL("fdiv.f32", float, (float x, float y)) { return x * reciprocal(y); }
MODEL("fdiv.inexact.f32", float, (float x, float y)) { return x * reciprocal(y); }
