// bar.sync also orders the group's accesses. membar is sequentially consistent.

INLINE void group_barrier(uint flags) { __syncthreads(); }

INLINE void fence(int order, int scope) {
  if (order == __ATOMIC_RELAXED) return;
  if (scope == __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES) __nvvm_membar_sys();
  else if (scope == __OPENCL_MEMORY_SCOPE_DEVICE) __nvvm_membar_gl();
  else __nvvm_membar_cta();
}
