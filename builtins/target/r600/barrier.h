// The r600 back end has no fences: it keeps a work-item's accesses in order.

void r600_barrier(void) __asm__("llvm.r600.group.barrier");

INLINE void group_barrier(uint flags) { r600_barrier(); }
INLINE void fence(int order, int scope) {}
