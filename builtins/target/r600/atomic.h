// See portable/atomic.h. The back end knows no orders, and no atomic loads or stores.

#define ORDER(order) __ATOMIC_RELAXED
#define SCOPE(scope) __OPENCL_MEMORY_SCOPE_DEVICE
#define NEEDS_FENCES 0
#define LEGACY_ORDER __ATOMIC_RELAXED
#define LACKS_ATOMIC_LOADS
