// OpenCL 2.0's work-group functions, on GPUs.
#pragma only !VECTOR_BITS && defined HAS_WORK_GROUP_COLLECTIVES

#include "collective.h"

BUILTIN int work_group_all(int predicate) { return over_group((int)(predicate != 0), op_min, REDUCE); }
BUILTIN int work_group_any(int predicate) { return over_group((int)(predicate != 0), op_max, REDUCE); }

#pragma each T(int uint long ulong floats) OP(add min max)
BUILTIN T CAT(work_group_reduce_, OP)(T x) { return over_group(x, CAT(op_, OP), REDUCE); }
BUILTIN T CAT(work_group_scan_inclusive_, OP)(T x) { return over_group(x, CAT(op_, OP), INCLUSIVE); }
BUILTIN T CAT(work_group_scan_exclusive_, OP)(T x) { return over_group(x, CAT(op_, OP), EXCLUSIVE); }

#pragma each T(int uint long ulong floats)
BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) {
  uint from = ((uint)z * local_size(1) + (uint)y) * local_size(0) + (uint)x;
  if (local_linear_size() <= wave_size()) return read_lane(value, from);
  local T *slot = (local T *)group_meeting()->slots;
  group_barrier(CLK_LOCAL_MEM_FENCE);
  if (local_linear_id() == from) *slot = value;
  group_barrier(CLK_LOCAL_MEM_FENCE);
  return *slot;
}

BUILTIN T work_group_broadcast(T value, size_t x, size_t y) { return work_group_broadcast(value, x, y, 0); }
BUILTIN T work_group_broadcast(T value, size_t x) { return work_group_broadcast(value, x, 0, 0); }
