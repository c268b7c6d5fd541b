// What the services of ROCm's runtime share.

#include "target/amdgcn/barrier.h"
#include "target/amdgcn/launch.h"
#include "target/amdgcn/wave.h"

// ATOMIC(fetch_add, &count, 1, RELEASE, DEVICE), and the same for a load.
#define ATOMIC(operation, place, value, order, scope) \
  __opencl_atomic_##operation(place, value, __ATOMIC_##order, SCOPE_##scope)
#define ATOMIC_LOAD(place, order, scope) __opencl_atomic_load(place, __ATOMIC_##order, SCOPE_##scope)
// Stores `value` if the place holds *expected, and otherwise updates *expected.
#define ATOMIC_REPLACE(place, expected, value, order, failure_order, scope) \
  __opencl_atomic_compare_exchange_strong(place, expected, value, __ATOMIC_##order, __ATOMIC_##failure_order, SCOPE_##scope)
#define SCOPE_DEVICE __OPENCL_MEMORY_SCOPE_DEVICE
#define SCOPE_SYSTEM __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES

// Between two looks at memory that another will change.
INLINE void pause(void) { __builtin_amdgcn_s_sleep(1); }

enum service { FUNCTION_CALL = 1, PRINTF = 2, DEVICE_MEMORY = 3 };

ulong2 __ockl_hostcall_preview(uint service, ulong, ulong, ulong, ulong, ulong, ulong, ulong, ulong);
