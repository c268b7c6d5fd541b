// On GPUs a sub-group is a wave. Waves are filled in order of local linear id, so only the last can be partial.
#pragma only !VECTOR_BITS && defined HAS_SUB_GROUPS

#include "group.h"
#include "target/amdgcn/wave.h"

INLINE uint waves_for(uint work_items) { return (work_items + wave_size() - 1) >> wave_shift(); }

BUILTIN uint get_sub_group_local_id(void) { return lane_id(); }
BUILTIN uint get_sub_group_id(void) {
  return __builtin_amdgcn_readfirstlane((uint)local_linear_id() >> wave_shift());
}
BUILTIN uint get_num_sub_groups(void) { return waves_for(local_linear_size()); }
BUILTIN uint get_enqueued_num_sub_groups(void) { return waves_for(enqueued_linear_size()); }
BUILTIN uint get_max_sub_group_size(void) { return min(enqueued_linear_size(), wave_size()); }
BUILTIN uint get_sub_group_size(void) {
  return min((uint)local_linear_size() - (get_sub_group_id() << wave_shift()), wave_size());
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  atomic_work_item_fence(flags, memory_order_release, scope);
  __builtin_amdgcn_wave_barrier();
  atomic_work_item_fence(flags, memory_order_acquire, scope);
}

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) {
  sub_group_barrier(flags, memory_scope_sub_group);
}

BUILTIN int sub_group_all(int predicate) { return !lanes_where(!predicate); }
BUILTIN int sub_group_any(int predicate) { return lanes_where(predicate) != 0; }

#pragma each T(int uint long ulong floats)
BUILTIN T sub_group_broadcast(T x, uint lane) { return read_lane(x, lane); }

#pragma each T(int uint long ulong floats) OP(add min max)
BUILTIN T CAT(sub_group_reduce_, OP)(T x) { return reduce(x, CAT(op_, OP)); }
BUILTIN T CAT(sub_group_scan_inclusive_, OP)(T x) { return scan(x, CAT(op_, OP), true); }
BUILTIN T CAT(sub_group_scan_exclusive_, OP)(T x) { return scan(x, CAT(op_, OP), false); }
