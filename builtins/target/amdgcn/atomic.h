// See portable/atomic.h. Outside HSA the few C11 atomics share one relaxed instruction.

#ifdef HSA
#define ORDER(order) (order)
#define SCOPE(scope) (scope)
#define NEEDS_FENCES 0
#else
#define ORDER(order) __ATOMIC_RELAXED
#define SCOPE(scope) __OPENCL_MEMORY_SCOPE_DEVICE
#define NEEDS_FENCES 1
#endif
#define LEGACY_ORDER __ATOMIC_RELAXED
