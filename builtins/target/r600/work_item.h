// r600 reads its sizes from the head of the kernel's arguments. All groups are whole.

#include "common/registers.h"

REGISTERS(uint, local_id, "llvm.r600.read.tidig")
REGISTERS(uint, group_id, "llvm.r600.read.tgid")
REGISTERS(uint, local_size, "llvm.r600.read.local.size")
REGISTERS(uint, num_groups, "llvm.r600.read.ngroups")
REGISTERS(uint, global_size, "llvm.r600.read.global.size")

INLINE uint enqueued_local_size(uint dim) { return local_size(dim); }

// Mesa puts the number of dimensions and then the three offsets after the arguments.
INLINE uint implicit_argument(uint index) {
  return ((__attribute__((address_space(7))) uint *)__builtin_r600_implicitarg_ptr())[index];
}

INLINE uint work_dim(void) { return implicit_argument(0); }

INLINE uint global_offset(uint dim) {
  uint x = implicit_argument(1), y = implicit_argument(2), z = implicit_argument(3);
  return dim == 0 ? x : dim == 1 ? y : z;
}
