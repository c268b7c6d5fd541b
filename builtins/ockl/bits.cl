// ROCm's names for integer and media functions.

#include "suffix.h"

#pragma each T(unsigned) NAME(clz ctz)
T OCKL(NAME)(T x) { return NAME(x); }

#pragma each T(uint ulong)
T OCKL(popcount)(T x) { return popcount(x); }

#pragma each T(int uint long ulong) NAME(add_sat sub_sat mul_hi)
T OCKL(NAME)(T a, T b) { return NAME(a, b); }

#pragma each T(int uint)
T OCKL(mul24)(T a, T b) { return mul24(a, b); }
T OCKL(bfe)(T a, uint offset, uint width) { return amd_bfe(a, offset, width); }

#pragma each T(int uint float) NAME(min3 max3 median3)
T OCKL(NAME)(T a, T b, T c) { return CAT(amd_, NAME)(a, b, c); }

#pragma each T(half)
T OCKL(min3)(T a, T b, T c) { return fmin(fmin(a, b), c); }
T OCKL(max3)(T a, T b, T c) { return fmax(fmax(a, b), c); }
T OCKL(median3)(T a, T b, T c) { return amd_median3((float)a, (float)b, (float)c); }

#pragma each T(uint) NAME(bitalign bytealign lerp msad sad sadd sadhi sadw)
T OCKL(NAME)(T a, T b, T c) { return CAT(amd_, NAME)(a, b, c); }

#pragma each T(ulong) NAME(qsad mqsad)
T OCKL(NAME)(T a, uint b, T c) { return CAT(amd_, NAME)(a, b, c); }

#pragma each T(float) NAME(unpack0 unpack1 unpack2 unpack3)
T OCKL(NAME)(uint a) { return CAT(amd_, NAME)(a); }

#pragma once
uint __ockl_bfm_u32(uint width, uint offset) { return amd_bfm(width, offset); }
uint __ockl_pack_u32(float4 bytes) { return amd_pack(bytes); }

bool __ockl_is_local_addr(const void *p) { return to_local(p) != NULL; }
bool __ockl_is_private_addr(const void *p) { return to_private(p) != NULL; }
global void *__ockl_to_global(void *p) { return to_global(p); }
local void *__ockl_to_local(void *p) { return to_local(p); }
private void *__ockl_to_private(void *p) { return to_private(p); }
