// Integer functions, and numbers taken as bits.

int __nv_abs(int x) { return abs(x); }
long __nv_llabs(long x) { return abs(x); }

#pragma each NAME(min max)
int CAT(__nv_, NAME)(int a, int b) { return NAME(a, b); }
uint CAT(__nv_u, NAME)(uint a, uint b) { return NAME(a, b); }
long CAT(__nv_ll, NAME)(long a, long b) { return NAME(a, b); }
ulong CAT(__nv_ull, NAME)(ulong a, ulong b) { return NAME(a, b); }

#pragma each NAME(hadd rhadd)
int CAT(__nv_, NAME)(int a, int b) { return NAME(a, b); }
uint CAT(__nv_u, NAME)(uint a, uint b) { return NAME(a, b); }

#pragma once
int __nv_mulhi(int a, int b) { return mul_hi(a, b); }
uint __nv_umulhi(uint a, uint b) { return mul_hi(a, b); }
long __nv_mul64hi(long a, long b) { return mul_hi(a, b); }
ulong __nv_umul64hi(ulong a, ulong b) { return mul_hi(a, b); }

// Unlike OpenCL's mul24, these ignore the top eight bits.
int __nv_mul24(int a, int b) { return __nvvm_mul24_i(a, b); }
uint __nv_umul24(uint a, uint b) { return __nvvm_mul24_ui(a, b); }

uint __nv_sad(int a, int b, uint c) { return __nvvm_sad_i(a, b, c); }
uint __nv_usad(uint a, uint b, uint c) { return __nvvm_sad_ui(a, b, c); }

// The top bit of a selector would make the instruction spread the byte's sign.
uint __nv_byte_perm(uint low, uint high, uint selectors) { return __nvvm_prmt(low, high, selectors & 0x7777); }

int __nv_clz(uint x) { return clz(x); }
int __nv_clzll(ulong x) { return clz(x); }
int __nv_popc(uint x) { return popcount(x); }
int __nv_popcll(ulong x) { return popcount(x); }
int __nv_ffs(uint x) { return 32 - clz(x & -x); }
int __nv_ffsll(ulong x) { return 64 - clz(x & -x); }
uint __nv_brev(uint x) { return __builtin_bitreverse32(x); }
ulong __nv_brevll(ulong x) { return __builtin_bitreverse64(x); }

float __nv_int_as_float(int x) { return as_float(x); }
float __nv_uint_as_float(uint x) { return as_float(x); }
double __nv_longlong_as_double(long x) { return as_double(x); }
int __nv_float_as_int(float x) { return as_int(x); }
uint __nv_float_as_uint(float x) { return as_uint(x); }
long __nv_double_as_longlong(double x) { return as_long(x); }

double __nv_hiloint2double(uint high, uint low) { return as_double(upsample(high, low)); }
int __nv_double2hiint(double x) { return as_long(x) >> 32; }
int __nv_double2loint(double x) { return as_long(x); }

// The tag does not choose the NaN.
float __nv_nanf(private const char *tag) { return as_float(0x7fffffff); }
double __nv_nan(private const char *tag) { return as_double(0xfff8000000000000); }
