// Collectives of a work-group: each wave works alone, and the waves meet in local memory.

#include "group.h"
#include "target/amdgcn/barrier.h"
#include "target/amdgcn/wave.h"

// Only a kernel may declare local memory. This one is inlined, and leaves just its variable behind:
// a slot for each wave of the largest group.
typedef __attribute__((address_space(5))) void *Stack;
inline __attribute__((always_inline)) kernel void lend_slots(Stack place) {
  local ulong slots[1024 / 32];
  *AS(local ulong *private *, place) = slots;
}

SHARED local ulong *wave_slots(void) {
  local ulong *slots;
  lend_slots(AS(Stack, &slots));
  return slots;
}

enum collective { REDUCE, INCLUSIVE, EXCLUSIVE };

#pragma each T(int uint long ulong floats)
SHARED T over_group(T x, enum operation op, enum collective kind) {
  T own = kind == REDUCE ? reduce(x, op) : scan(x, op, kind == INCLUSIVE);
  uint size = local_linear_size(), id = local_linear_id();
  if (size <= wave_size()) return own;

  local T *totals = (local T *)wave_slots();
  uint wave = __builtin_amdgcn_readfirstlane(id >> wave_shift());
  if (lane_id() == last_lane(active_lanes())) totals[wave] = kind == EXCLUSIVE ? combine(own, x, op) : own;
  group_barrier(CLK_LOCAL_MEM_FENCE);
  T others = identity(x, op);
  uint count = kind == REDUCE ? (size + wave_size() - 1) >> wave_shift() : wave;
  for (uint i = 0; i < count; i++) others = combine(others, totals[i], op);
  // The next collective writes the same slots.
  group_barrier(CLK_LOCAL_MEM_FENCE);
  return kind == REDUCE ? others : combine(others, own, op);
}
