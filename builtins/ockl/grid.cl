// Barriers across a cooperative launch, on one GPU or on several.

#include "runtime.h"

// ROCm's library counts in the first word, so the two cannot disturb each other between launches.
struct counters {
  uint of_rocm;
  // The arrivals, below the number of rounds that have ended.
  atomic_uint state;
};
enum { ROUND = 1 << 16 };

// What the runtime hands to a cooperative launch (MGSyncInfo in ROCclr). Only one on several GPUs has `all_grids`.
struct cooperation {
  global struct counters *all_grids;
  uint grid_rank, grids;
  ulong items_before, items;
  struct counters this_grid;
  uint groups;
};

INLINE global struct cooperation *cooperation(void) {
  return HAS_V5_ARGUMENTS ? IMPLICIT(v5)->grid_sync : IMPLICIT(v4)->grid_sync;
}

// The last to arrive ends the round, with an addition, since PCIe has few other atomic operations.
INLINE void meet(global struct counters *counters, uint members, int scope) {
  uint before = __opencl_atomic_fetch_add(&counters->state, 1, __ATOMIC_ACQ_REL, scope);
  if (before % ROUND == members - 1) {
    __opencl_atomic_fetch_add(&counters->state, ROUND - members, __ATOMIC_RELEASE, scope);
  } else {
    while (__opencl_atomic_load(&counters->state, __ATOMIC_RELAXED, scope) / ROUND == before / ROUND) pause();
    fence(__ATOMIC_ACQUIRE, scope);
  }
}

// One work-item stands for its group. Every wave has its own fences, since it waits only for its own stores.
INLINE void grid_barrier(int scope) {
  fence(__ATOMIC_RELEASE, scope);
  group_barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_linear_id() == 0) meet(&cooperation()->this_grid, cooperation()->groups, SCOPE_DEVICE);
  group_barrier(CLK_GLOBAL_MEM_FENCE);
  fence(__ATOMIC_ACQUIRE, scope);
}

int __ockl_grid_is_valid(void) { return cooperation() != NULL; }
void __ockl_grid_sync(void) { grid_barrier(SCOPE_DEVICE); }

int __ockl_multi_grid_is_valid(void) { return cooperation() && cooperation()->all_grids; }
uint __ockl_multi_grid_num_grids(void) { return cooperation()->grids; }
uint __ockl_multi_grid_grid_rank(void) { return cooperation()->grid_rank; }
uint __ockl_multi_grid_size(void) { return cooperation()->items; }
uint __ockl_multi_grid_thread_rank(void) { return cooperation()->items_before + get_global_linear_id(); }

// One work-item stands for its grid.
void __ockl_multi_grid_sync(void) {
  grid_barrier(SCOPE_SYSTEM);
  if (get_global_linear_id() == 0) meet(cooperation()->all_grids, cooperation()->grids, SCOPE_SYSTEM);
  grid_barrier(SCOPE_SYSTEM);
}

// The hardware's global wave sync, on the GPUs that have it.
void __ockl_gws_init(uint waves_less_1, uint resource) { __builtin_amdgcn_ds_gws_init(waves_less_1, resource); }
void __ockl_gws_barrier(uint waves_less_1, uint resource) { __builtin_amdgcn_ds_gws_barrier(waves_less_1, resource); }
