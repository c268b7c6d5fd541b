// The services of ROCm's runtime that HIP's headers do not reach.

global void *__ockl_dm_alloc(ulong);
void __ockl_dm_dealloc(ulong), __ockl_dm_trim(int *), __ockl_dm_init_v1(ulong, ulong, uint, uint);
ulong2 __ockl_call_host_function(ulong, ulong, ulong, ulong, ulong, ulong, ulong, ulong);
ulong __ockl_fprintf_stdout_begin(void), __ockl_printf_append_string_n(ulong, const char *, ulong, uint);
ulong __ockl_printf_append_args(ulong, uint, ulong, ulong, ulong, ulong, ulong, ulong, ulong, uint);

kernel void allocate(ulong size, global ulong *blocks) { blocks[get_global_id(0)] = (ulong)__ockl_dm_alloc(size); }
kernel void release(global ulong *blocks) { __ockl_dm_dealloc(blocks[get_global_id(0)]); }
kernel void initialize(ulong buffer, ulong slab) { __ockl_dm_init_v1(buffer, slab, 1024, 1); }

kernel void trim(void) {
  local int shared;
  __ockl_dm_trim(&shared);
}

kernel void call_host(ulong function, global uint2 *answers) {
  uint i = get_global_id(0);
  if (i % 5) answers[i] = convert_uint2(__ockl_call_host_function(function, 1, 2, 3, 4, 5, 6, i));
}

kernel void print_null(void) {
  char format[] = "<%s>%d";
  ulong message = __ockl_printf_append_string_n(__ockl_fprintf_stdout_begin(), format, sizeof format, 0);
  message = __ockl_printf_append_string_n(message, NULL, 0, 0);
  __ockl_printf_append_args(message, 1, 7, 0, 0, 0, 0, 0, 0, 1);
}
