// With no library at all, LLVM 15 fails on a local parameter for NVPTX and clang 22 on a local array for r600.
#ifdef __NVPTX__
kernel void memory(global int *out, global const int *in) {
  local int slots[100];
#else
kernel void memory(global int *out, global const int *in, local int *slots) {
#endif
  event_t event = async_work_group_copy(slots, in, 100, 0);
  wait_group_events(1, &event);
  int old = atomic_add(slots, get_global_id(0) + get_local_size(*in) + get_num_groups(1) + get_work_dim());
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_or(out + get_group_id(2) + get_local_id(0), old);
}

#ifdef HAS_IMAGES
kernel void images(read_only image2d_t a, read_only image1d_buffer_t b, read_only image2d_array_t c,
                   write_only image3d_t out, sampler_t given, float2 at) {
  const sampler_t declared = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
  float4 sum = read_imagef(a, given, at) + read_imagef(c, declared, at.xyxy) + read_imagef(b, 3) + read_imagef(a, (int2)1);
  write_imagef(out, get_image_dim(out) - get_image_channel_order(a), sum);
}
#endif

#ifdef HAS_SUB_GROUPS
kernel void waves(global int *p, global double *q) {
  size_t i = get_global_id(0);
  int *generic_pointer = p + get_sub_group_id();
  p[i] = sub_group_scan_exclusive_add(p[i]) + sub_group_any(p[i]) + amd_sad(p[i], p[1], p[2]) + amd_bytealign(p[i], p[3], p[4]);
  q[i] = work_group_reduce_min(q[i]) + work_group_broadcast(q[i], 3) + get_fence(generic_pointer);
  atomic_fetch_max((atomic_int *)generic_pointer, 1);
}
#endif
