// See target/portable/permute.h. The back end finds these instructions in the generic form only
// when every lane is used once, so the forms that get padded or split name them.

#include "target/portable/byte_table.h"

#define PERMUTE_LEAST 128
#define PERMUTE permute
#define look_up(table, indices) __builtin_ia32_pshufb128(as_char16(table), as_char16(indices))

#if defined(__AVX512F__)
#define PERMUTE_MOST (BITS < 32 ? 128 : N * BITS < 512 ? 256 : 512)
#elif defined(__AVX2__)
#define PERMUTE_MOST (BITS < 32 ? 128 : 256)
#else
#define PERMUTE_MOST 128
#endif

// SSE2 has no such instruction, and takes a variable mask through the stack.
#pragma each T(unsigned) N(8 16) if(N * BITS == 128 || N * BITS == 512)
INLINE Tn permute(Tn x, Tn mask) {
#if defined(__AVX__) && N * BITS == 128
  return PERMUTE_BYTES(x, mask);
#else
  return __builtin_shufflevector(x, mask);
#endif
}

#pragma once
INLINE uint4 permute(uint4 x, uint4 mask) {
#ifdef __AVX__
  return as_uint4(__builtin_ia32_vpermilvarps(as_float4(x), as_int4(mask)));
#else
  return __builtin_shufflevector(x, mask);
#endif
}

#ifdef __AVX2__
INLINE uint8 permute(uint8 x, uint8 mask) {
  return as_uint8(__builtin_ia32_permvarsi256(as_int8(x), as_int8(mask)));
}

INLINE ulong4 permute(ulong4 x, ulong4 mask) {
  uint8 twice = as_uint8(mask).s00224466 * 2;
  return as_ulong4(permute(as_uint8(x), twice + (uint8)(0, 1, 0, 1, 0, 1, 0, 1)));
}
#endif
