// ROCm's wave and work-group functions. HIP calls the wave's with any set of lanes active.

#include "common/collective.h"
#include "suffix.h"

uint __ockl_lane_u32(void) { return lane_id(); }
uint __ockl_activelane_u32(void) { return count_below(active_lanes()); }

bool __ockl_wfany_i32(int predicate) { return lanes_where(predicate) != 0; }
bool __ockl_wfall_i32(int predicate) { return !lanes_where(!predicate); }
bool __ockl_wfsame_i32(int predicate) { return !__ockl_wfany_i32(predicate) || __ockl_wfall_i32(predicate); }

// The sum over this lane and the active ones above it.
uint __ockl_alisa_u32(uint x) {
  uint below = scan_active(x, op_add, false);
  return read_lane(below + x, last_lane(active_lanes())) - below;
}

#define FROM_LANE(x, other, lane) permute(4 * (lane), x)
uint permute(uint, uint) __asm__("llvm.amdgcn.ds.bpermute");
// gfx10 and gfx11 permute each half of a wave by itself.
#define PERMUTES_HALVES (__oclc_wavefrontsize64 && __oclc_ISA_version >= 10000 && __oclc_ISA_version < 12000)

#pragma each T(int long)
// x as the lane `distance` above this one holds it, counted round the wave.
T OCKL(readuplane)(T x, int distance) {
  uint source = (lane_id() + distance) & (wave_size() - 1);
  T y = ACROSS(FROM_LANE, x, x, source);
  for (ulong left = PERMUTES_HALVES ? lanes_where((source ^ lane_id()) & 32) : 0; left; left &= left - 1) {
    uint lane = __builtin_ctzl(left);
    T far = read_lane(x, read_lane(source, lane));
    y = lane == lane_id() ? far : y;
  }
  return y;
}

#pragma each T(uint ulong)
T OCKL(wfbcast)(T x, uint lane) { return read_lane(x, lane); }

#pragma each OP(add and or) T(int)
T OCKL(CAT(wgred_, OP))(T x) { return over_group(x, CAT(op_, OP), REDUCE); }

#pragma once
#define IS_BITWISE (CAT(BITWISE_, OP) + 0)
#define BITWISE_and 1
#define BITWISE_or 1
#define BITWISE_xor 1

#pragma each T(int uint long ulong floats) OP(add min max and or xor) if(!IS_FLOAT(T) || !IS_BITWISE)
T OCKL(CAT(wfscan_, OP))(T x, bool inclusive) { return scan_active(x, CAT(op_, OP), inclusive); }
T OCKL(CAT(wfred_, OP))(T x) { return reduce_active(x, CAT(op_, OP)); }
