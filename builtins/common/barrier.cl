// Barriers and fences.

#include "target/barrier.h"

BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  if (scope != memory_scope_work_group) atomic_work_item_fence(flags, memory_order_release, scope);
  barrier(flags);
  if (scope != memory_scope_work_group) atomic_work_item_fence(flags, memory_order_acquire, scope);
}

BUILTIN void work_group_barrier(cl_mem_fence_flags flags) { barrier(flags); }
BUILTIN void barrier(cl_mem_fence_flags flags) { group_barrier(flags); }

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags, memory_order order, memory_scope scope) {
  if (flags) fence(order, scope);
}

BUILTIN void mem_fence(cl_mem_fence_flags flags) {
  if (flags) fence(memory_order_acq_rel, memory_scope_work_group);
}

BUILTIN void read_mem_fence(cl_mem_fence_flags flags) {
  if (flags) fence(memory_order_acquire, memory_scope_work_group);
}

BUILTIN void write_mem_fence(cl_mem_fence_flags flags) {
  if (flags) fence(memory_order_release, memory_scope_work_group);
}
