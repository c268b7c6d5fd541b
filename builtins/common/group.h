// A work-item's place in its work-group, with the dimensions laid end to end.

#include "target/work_item.h"

INLINE size_t local_linear_id(void) {
  return (local_id(2) * local_size(1) + local_id(1)) * local_size(0) + local_id(0);
}

INLINE size_t local_linear_size(void) { return local_size(0) * local_size(1) * local_size(2); }

INLINE uint enqueued_linear_size(void) {
  return enqueued_local_size(0) * enqueued_local_size(1) * enqueued_local_size(2);
}
