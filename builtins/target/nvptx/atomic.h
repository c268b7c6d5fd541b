// See portable/atomic.h. LLVM 15 and 16 drop the order of an atomic operation, or refuse it.

#define ORDER(order) __ATOMIC_RELAXED
#define SCOPE(scope) __OPENCL_MEMORY_SCOPE_DEVICE
#define NEEDS_FENCES 1
#define LEGACY_ORDER __ATOMIC_RELAXED

// With no host target, clang 15 makes library calls of its C11 builtins. The older ones give
// instructions, which the generator relaxes. PTX's volatile accesses are relaxed atomic ones.
#define LACKS_ATOMIC_LOADS
#define PLAIN(p, value) ((SPACE __typeof__(+(value)) *)(p))
#define __opencl_atomic_fetch_add(p, value, ...) __sync_fetch_and_add(PLAIN(p, value), value)
#define __opencl_atomic_fetch_sub(p, value, ...) __sync_fetch_and_sub(PLAIN(p, value), value)
#define __opencl_atomic_fetch_and(p, value, ...) __sync_fetch_and_and(PLAIN(p, value), value)
#define __opencl_atomic_fetch_or(p, value, ...) __sync_fetch_and_or(PLAIN(p, value), value)
#define __opencl_atomic_fetch_xor(p, value, ...) __sync_fetch_and_xor(PLAIN(p, value), value)
#define __opencl_atomic_fetch_min(p, value, ...) CAT(__nvvm_atom_min_gen_, CAT(CODE_, T))(PLAIN(p, value), value)
#define __opencl_atomic_fetch_max(p, value, ...) CAT(__nvvm_atom_max_gen_, CAT(CODE_, T))(PLAIN(p, value), value)
#define __opencl_atomic_exchange(p, value, ...) __sync_swap(PLAIN(p, value), value)
#define __opencl_atomic_compare_exchange_strong(p, old, value, ...)                  \
  ({                                                                                 \
    T wanted = *(old);                                                               \
    (*(old) = __sync_val_compare_and_swap(PLAIN(p, value), wanted, value)) == wanted; \
  })
#define CODE_int i
#define CODE_uint ui
#define CODE_long l
#define CODE_ulong ul
