// Sub-groups and collectives on CPUs, from barriers and local memory alone, so that they need no hook of
// their own. A sub-group is a whole work-group.
#pragma only VECTOR_BITS && defined HAS_SUB_GROUPS

#include "combine.h"
#include "group.h"
#include "target/barrier.h"

// A larger work-group takes several turns.
#define TURN 512

// Only a kernel may declare local memory. So this is a kernel, which is inlined into its caller and
// leaves just its variable behind.
inline __attribute__((always_inline)) kernel void lend_slots(global void *place) {
  local ulong slots[TURN + 2];
  *AS(local void *private *, place) = slots;
}

SHARED local void *group_slots(void) {
  local void *slots;
  lend_slots(AS(global void *, &slots));
  return slots;
}

enum collective { REDUCE, INCLUSIVE, EXCLUSIVE };

// Each function ends with a barrier, after which the slots are free for the next.
#pragma each T(int uint long ulong floats)
// In a turn, each work-item puts its value in a slot from 1 on, and the first makes running totals of
// them. So they combine in the order of their ids, whatever the host's threads do.
SHARED T over_group(T x, enum operation op, enum collective kind) {
  local T *slots = group_slots(), *total = slots + TURN + 1;
  size_t id = local_linear_id(), size = local_linear_size(), start = 0;
  T result = x;
  do {
    size_t place = id - start;
    if (place < TURN) slots[place + 1] = x;
    group_barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
      T running = slots[0] = start ? *total : identity(x, op);
      size_t count = size - start < TURN ? size - start : TURN;
      for (size_t i = 1; i <= count; i++) slots[i] = running = combine(running, slots[i], op);
      *total = running;
    }
    group_barrier(CLK_LOCAL_MEM_FENCE);
    if (kind == REDUCE) result = *total;
    else if (place < TURN) result = slots[place + (kind == INCLUSIVE)];
    group_barrier(CLK_LOCAL_MEM_FENCE);
    start += TURN;
  } while (start < size);
  return result;
}

SHARED T value_at(T value, size_t id) {
  local T *slot = group_slots();
  if (local_linear_id() == id) *slot = value;
  group_barrier(CLK_LOCAL_MEM_FENCE);
  value = *slot;
  group_barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}

BUILTIN T sub_group_broadcast(T value, uint id) { return value_at(value, id); }
BUILTIN T work_group_broadcast(T value, size_t x) { return value_at(value, x); }
BUILTIN T work_group_broadcast(T value, size_t x, size_t y) { return value_at(value, y * local_size(0) + x); }
BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) {
  return value_at(value, (z * local_size(1) + y) * local_size(0) + x);
}

#pragma each GROUP(sub_group work_group) T(int uint long ulong floats) OP(add min max)
BUILTIN T CAT3(GROUP, _reduce_, OP)(T x) { return over_group(x, CAT(op_, OP), REDUCE); }
BUILTIN T CAT3(GROUP, _scan_inclusive_, OP)(T x) { return over_group(x, CAT(op_, OP), INCLUSIVE); }
BUILTIN T CAT3(GROUP, _scan_exclusive_, OP)(T x) { return over_group(x, CAT(op_, OP), EXCLUSIVE); }

#pragma each GROUP(sub_group work_group)
BUILTIN int CAT(GROUP, _all)(int predicate) { return over_group((int)(predicate != 0), op_min, REDUCE); }
BUILTIN int CAT(GROUP, _any)(int predicate) { return over_group((int)(predicate != 0), op_max, REDUCE); }

#pragma once
BUILTIN uint get_sub_group_id(void) { return 0; }
BUILTIN uint get_num_sub_groups(void) { return 1; }
BUILTIN uint get_enqueued_num_sub_groups(void) { return 1; }
BUILTIN uint get_sub_group_local_id(void) { return local_linear_id(); }
BUILTIN uint get_sub_group_size(void) { return local_linear_size(); }
BUILTIN uint get_max_sub_group_size(void) { return enqueued_linear_size(); }

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) { barrier(flags); }
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) { work_group_barrier(flags, scope); }
