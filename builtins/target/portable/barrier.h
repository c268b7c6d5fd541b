// On CPUs the host runs the barrier. It may give each work-item a thread, so every scope gets a
// real fence. clang's numbers for the orders and scopes are those of OpenCL's enums.

void __clbuiltins_barrier(uint flags);

INLINE void group_barrier(uint flags) { __clbuiltins_barrier(flags); }
INLINE void fence(int order, int scope) { __atomic_thread_fence(order); }
