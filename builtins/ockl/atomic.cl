// HIP's atomicAddNoRet.

void __ockl_atomic_add_noret_f32(float *p, float value) {
  __opencl_atomic_fetch_add((atomic_float *)p, value, __ATOMIC_RELAXED, __OPENCL_MEMORY_SCOPE_DEVICE);
}
