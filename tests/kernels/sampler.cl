// A little of each kind of builtin, at widths that each target passes in its own way.
kernel void sampler(global float *out, global const float *in, global int *counts,
                    local float *shared) {
  size_t i = get_global_id(0);
  float x = in[i];
  shared[get_local_id(0)] = sin(x) + exp(x) + pow(x, in[i + 1]) + clamp(x, 0.0f, 1.0f);
  barrier(CLK_LOCAL_MEM_FENCE);
  float8 wide = vload8(i, in);
  wide = fma(floor(wide), log(wide), sqrt(wide)) + shared[get_local_size(0) - 1];
  vstore8(wide, i, out);
  vstore_half(x, i, (global half *)out);
  counts[i] = convert_int_sat_rte(x) + mul_hi(counts[0], counts[1]);
#ifdef cl_khr_fp64
  double4 precise = cos(convert_double4(vload4(i, in)));
  vstore4(convert_float4(precise), i + 9, out);
#endif
}
