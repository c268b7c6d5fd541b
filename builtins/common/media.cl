// cl_amd_media_ops and cl_amd_media_ops2. Each is one instruction, or a pattern that LLVM makes one.
#pragma only defined HAS_MEDIA_OPS

#include "spread.h"

uint funnel_right(uint, uint, uint) __asm__("llvm.fshr.i32");

BUILTIN uint amd_bitalign(uint high, uint low, uint bits) { return funnel_right(high, low, bits); }
BUILTIN uint amd_bytealign(uint high, uint low, uint bytes) { return __builtin_amdgcn_alignbyte(high, low, bytes & 3); }
BUILTIN uint amd_bfm(uint width, uint offset) { return ((1u << width) - 1) << offset; }
BUILTIN uint amd_bfe(uint x, uint offset, uint width) { return __builtin_amdgcn_ubfe(x, offset, width); }
BUILTIN int amd_bfe(int x, uint offset, uint width) { return __builtin_amdgcn_sbfe(x, offset, width); }
BUILTIN uint amd_lerp(uint a, uint b, uint round_up) { return __builtin_amdgcn_lerp(a, b, round_up); }
BUILTIN uint amd_sad(uint a, uint b, uint sum) { return __builtin_amdgcn_sad_u8(a, b, sum); }
BUILTIN uint amd_sadhi(uint a, uint b, uint sum) { return __builtin_amdgcn_sad_hi_u8(a, b, sum); }
BUILTIN uint amd_sadw(uint a, uint b, uint sum) { return __builtin_amdgcn_sad_u16(a, b, sum); }
BUILTIN uint amd_msad(uint a, uint b, uint sum) { return __builtin_amdgcn_msad_u8(a, b, sum); }
BUILTIN uint amd_sadd(uint a, uint b, uint sum) { return max(a, b) - min(a, b) + sum; }
BUILTIN ulong amd_qsad(ulong a, uint b, ulong sums) { return __builtin_amdgcn_qsad_pk_u16_u8(a, b, sums); }
BUILTIN ulong amd_mqsad(ulong a, uint b, ulong sums) { return __builtin_amdgcn_mqsad_pk_u16_u8(a, b, sums); }

BUILTIN uint amd_sad4(uint4 a, uint4 b, uint sum) {
  return amd_sad(a.w, b.w, amd_sad(a.z, b.z, amd_sad(a.y, b.y, amd_sad(a.x, b.x, sum))));
}

#define PACK __builtin_amdgcn_cvt_pk_u8_f32
BUILTIN uint amd_pack(float4 x) { return PACK(x.w, 3, PACK(x.z, 2, PACK(x.y, 1, PACK(x.x, 0, 0)))); }

#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max
BUILTIN float amd_median3(float a, float b, float c) { return __builtin_amdgcn_fmed3f(a, b, c); }

#pragma each T(int uint)
BUILTIN T amd_median3(T a, T b, T c) { return MAX(MIN(a, b), MIN(MAX(a, b), c)); }

#pragma each T(int uint float) N(widths)
BUILTIN Tn amd_min3(Tn a, Tn b, Tn c) { return MIN(MIN(a, b), c); }
BUILTIN Tn amd_max3(Tn a, Tn b, Tn c) { return MAX(MAX(a, b), c); }

#pragma each BYTE(0 1 2 3) N(widths)
BUILTIN floatn CAT(amd_unpack, BYTE)(uintn x) { return CONVERT(floatn, x >> 8 * BYTE & 0xff); }

#pragma each T(uint) N(vectors) NAME(amd_bitalign amd_bytealign amd_lerp amd_sad amd_sadhi amd_sadw amd_msad amd_sadd)
SPREAD_3(T, NAME, T, T, T)

#pragma each T(uint) N(vectors)
SPREAD_2(T, amd_bfm, T, T)

#pragma each T(int uint) N(vectors)
SPREAD_3(T, amd_bfe, T, uint, uint)

#pragma each T(int uint float) N(vectors)
SPREAD_3(T, amd_median3, T, T, T)

#pragma each T(ulong) N(vectors) NAME(amd_qsad amd_mqsad)
SPREAD_3(T, NAME, T, uint, T)
