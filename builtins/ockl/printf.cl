// LLVM turns each printf into stores to the bytes that this reserves, and into -1 if it gets none.

#include "target/launch.h"

// What the runtime hands over: the bytes in use, the room for records, and the records.
struct printf_buffer {
  atomic_uint used;
  uint room;
  uchar records[];
};

global uchar *__printf_alloc(uint size) {
  global struct printf_buffer *buffer =
      HAS_V5_ARGUMENTS ? IMPLICIT(v5)->printf_buffer : IMPLICIT(v4)->printf_or_hostcall_buffer;
  // A compare-and-exchange loop, since an atomic addition would leave `used` past the last whole record
  // when the buffer is full.
  uint used = __opencl_atomic_load(&buffer->used, __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_DEVICE);
  do {
    // The header counts against `room`, which is safe whether or not the runtime's figure includes it.
    if ((ulong)sizeof *buffer + used + size > buffer->room) return NULL;
  } while (!__opencl_atomic_compare_exchange_strong(&buffer->used, &used, used + size, __ATOMIC_RELAXED,
                                                    __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_DEVICE));
  return buffer->records + used;
}
