// On CPUs the host keeps each work-item's state. Every `dim` here and in the other targets' versions
// is below 3.

struct work_item {
  size_t work_dim;
  size_t global_offset[3], global_size[3], local_size[3], num_groups[3], group_id[3], local_id[3];
};

const struct work_item *__clbuiltins_work_item(void);

INLINE uint work_dim(void) { return __clbuiltins_work_item()->work_dim; }

#pragma each FIELD(global_offset global_size num_groups group_id local_id)
INLINE size_t FIELD(uint dim) { return __clbuiltins_work_item()->FIELD[dim]; }

#pragma once
INLINE size_t enqueued_local_size(uint dim) { return __clbuiltins_work_item()->local_size[dim]; }

// The last group of a non-uniform range has what is left.
INLINE size_t local_size(uint dim) {
  size_t whole = enqueued_local_size(dim), left = global_size(dim) - group_id(dim) * whole;
  return left < whole ? left : whole;
}
