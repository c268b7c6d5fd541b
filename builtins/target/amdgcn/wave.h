// Operations across the lanes of a wave, for gfx7 to gfx13 and both wave sizes.

extern constant bool __oclc_wavefrontsize64;

INLINE uint wave_shift(void) { return __oclc_wavefrontsize64 ? 6 : 5; }
INLINE uint wave_size(void) { return 1u << wave_shift(); }

// How many of the lanes below this one are in the mask.
INLINE uint count_below(ulong mask) {
  uint low = __builtin_amdgcn_mbcnt_lo(mask, 0);
  return __oclc_wavefrontsize64 ? __builtin_amdgcn_mbcnt_hi(mask >> 32, low) : low;
}

INLINE uint lane_id(void) { return count_below(-1); }

// LLVM 15 and 16 merge two votes on the same value, even if different lanes are active at them. Empty
// assembly hides the value, which prevents that. The square root tells the versions apart: only later
// ones fold it to a constant, and so drop the assembly.
half probe_sqrt(half) __asm__("llvm.amdgcn.sqrt.f16");
INLINE uint unmergeable(uint x) {
  half probe = probe_sqrt(1);
  if (!__builtin_constant_p(probe)) __asm__ volatile("" : "+v"(x));
  return x;
}

// The active lanes in which x is not 0. Unlike llvm.amdgcn.ballot, this intrinsic compiles at the
// wrong wave size too, as it must where the test of that size is not folded.
SHARED ulong lanes_where(uint x) {
  const int not_equal = 33;
  ulong mask = __builtin_amdgcn_uicmp(unmergeable(x), 0, not_equal);
  return __oclc_wavefrontsize64 ? mask : (uint)mask;
}

INLINE ulong active_lanes(void) { return lanes_where(1); }
INLINE uint last_lane(ulong lanes) { return 63 - __builtin_clzl(lanes); }

// DPP came with gfx8. Where the ISA is not folded to a constant, as at -O0, LLVM drops the DPP path
// before it selects instructions; so no function needs target features.
#define HAS_DPP (__builtin_constant_p(__oclc_ISA_version) && __oclc_ISA_version >= 8000)
uint update_dpp(uint, uint, int, int, int, bool) __asm__("llvm.amdgcn.update.dpp.i32");

// Lanes exchange 32-bit words. ACROSS applies `move(word, word of other, argument)` to each of a T's.
#define ACROSS(move, x, other, argument)                                  \
  FROM_WORDS((uint2)(move(words(x).lo, words(other).lo, argument),        \
                     BITS == 64 ? move(words(x).hi, words(other).hi, argument) : 0))
#define FROM_WORDS(words) AS(T, (UNSIGNED_OF(T))as_ulong(words))
// Reads the lane `distance` below this one within a DPP row of 16, or `other` if there is none.
#define ROW_SHIFT(x, other, distance) update_dpp(other, x, 0x110 + distance, 0xf, 0xf, false)
// Reads, in each block of 2 * middle lanes, the last lane of the lower half. The immediate holds
// ds_swizzle's AND and OR masks.
#define MIDDLE(x, other, middle) __builtin_amdgcn_ds_swizzle(x, (32 - 2 * middle) | (middle - 1) << 5)
#define READ_LANE(x, other, lane) __builtin_amdgcn_readlane(x, lane)

#include "common/combine.h"

#pragma each T(int uint long ulong floats)
INLINE uint2 words(T x) { return as_uint2((ulong)AS(UNSIGNED_OF(T), x)); }

// x as that lane holds it. `lane` must be the same in all active lanes.
SHARED T read_lane(T x, uint lane) { return ACROSS(READ_LANE, x, x, lane); }

// Combines x over the lanes below this one, and this one too if `inclusive`. The active lanes must
// start at lane 0 and have no gaps: each step reads only from lower lanes.
SHARED T scan(T x, enum operation op, bool inclusive) {
  T none = identity(x, op), before = none;
  uint lane = lane_id();
// The upper half of each block takes in the total of the lower half.
#define TAKE_IN(middle, total)                \
  {                                         \
    T lower = total;                        \
    lower = lane & middle ? lower : none;     \
    x = combine(lower, x, op);              \
    before = combine(lower, before, op);    \
  }
  if (HAS_DPP) {
    x = combine(ACROSS(ROW_SHIFT, x, none, 1), x, op);
    x = combine(ACROSS(ROW_SHIFT, x, none, 2), x, op);
    x = combine(ACROSS(ROW_SHIFT, x, none, 4), x, op);
    x = combine(ACROSS(ROW_SHIFT, x, none, 8), x, op);
    before = ACROSS(ROW_SHIFT, x, none, 1);
  } else {
    TAKE_IN(1, ACROSS(MIDDLE, x, x, 1))
    TAKE_IN(2, ACROSS(MIDDLE, x, x, 2))
    TAKE_IN(4, ACROSS(MIDDLE, x, x, 4))
    TAKE_IN(8, ACROSS(MIDDLE, x, x, 8))
  }
  TAKE_IN(16, ACROSS(MIDDLE, x, x, 16))
  if (__oclc_wavefrontsize64) TAKE_IN(32, read_lane(x, 31))
  return inclusive ? x : before;
}

SHARED T reduce(T x, enum operation op) { return read_lane(scan(x, op, true), last_lane(active_lanes())); }

// A scan for any set of active lanes.
SHARED T scan_active(T x, enum operation op, bool inclusive) {
  ulong lanes = active_lanes();
  if (LIKELY(!(lanes & (lanes + 1)))) return scan(x, op, inclusive);
  T result = identity(x, op);
  for (uint end = lane_id() + inclusive; lanes; lanes &= lanes - 1) {
    uint lane = __builtin_ctzl(lanes);
    T next = combine(result, read_lane(x, lane), op);
    result = lane < end ? next : result;
  }
  return result;
}

SHARED T reduce_active(T x, enum operation op) {
  return read_lane(scan_active(x, op, true), last_lane(active_lanes()));
}
