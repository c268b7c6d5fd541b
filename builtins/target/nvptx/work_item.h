// A CUDA launch has whole groups, no offset and no count of dimensions.

#include "common/registers.h"

REGISTERS(uint, local_id, "llvm.nvvm.read.ptx.sreg.tid")
REGISTERS(uint, local_size, "llvm.nvvm.read.ptx.sreg.ntid")
// A grid can hold more than 2^32 threads along x.
REGISTERS(size_t, group_id, "llvm.nvvm.read.ptx.sreg.ctaid")
REGISTERS(size_t, num_groups, "llvm.nvvm.read.ptx.sreg.nctaid")

INLINE uint enqueued_local_size(uint dim) { return local_size(dim); }
INLINE size_t global_size(uint dim) { return num_groups(dim) * local_size(dim); }
INLINE size_t global_offset(uint dim) { return 0; }

// The fewest dimensions that hold the grid.
INLINE uint work_dim(void) { return global_size(2) > 1 ? 3 : global_size(1) > 1 ? 2 : 1; }
