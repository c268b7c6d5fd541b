// The work-item functions. A dimension past the third has size 1, and id and offset 0.

#include "group.h"

BUILTIN uint get_work_dim(void) { return work_dim(); }

#pragma each NAME(local_id group_id global_offset)
BUILTIN size_t CAT(get_, NAME)(uint dim) { return dim < 3 ? NAME(dim) : 0; }

#pragma each NAME(local_size enqueued_local_size num_groups global_size)
BUILTIN size_t CAT(get_, NAME)(uint dim) { return dim < 3 ? NAME(dim) : 1; }

#pragma once
// The arithmetic is as wide as the target's group ids, which on AMD's GPUs is 32 bits.
INLINE size_t position(uint dim) {
  return group_id(dim) * enqueued_local_size(dim) + local_id(dim);
}

BUILTIN size_t get_global_id(uint dim) { return dim < 3 ? position(dim) + global_offset(dim) : 0; }

BUILTIN size_t get_global_linear_id(void) {
  return (position(2) * global_size(1) + position(1)) * global_size(0) + position(0);
}

BUILTIN size_t get_local_linear_id(void) { return local_linear_id(); }
