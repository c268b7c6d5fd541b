// ROCm's wave and work-group functions. HIP calls the wave's with any set of lanes active.

#include "common/collective.h"
#include "suffix.h"

uint __ockl_lane_u32(void) { return lane_id(); }
uint __ockl_activelane_u32(void) { return count_below(active_lanes()); }

bool __ockl_wfany_i32(int predicate) { return lanes_where(predicate) != 0; }
bool __ockl_wfall_i32(int predicate) { return !lanes_where(!predicate); }
bool __ockl_wfsame_i32(int predicate) { return !__ockl_wfany_i32(predicate) || __ockl_wfall_i32(predicate); }

// The inclusive sum over the active lanes.
uint __ockl_alisa_u32(uint x) { return scan_active(x, op_add, true); }

// x as the lane `distance` above this one holds it, counted round the wave.
#define FROM_LANE(x, other, lane) permute(4 * (lane), x)
uint permute(uint, uint) __asm__("llvm.amdgcn.ds.bpermute");

#pragma each T(int long)
T OCKL(readuplane)(T x, int distance) { return ACROSS(FROM_LANE, x, x, (lane_id() + distance) & (wave_size() - 1)); }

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
