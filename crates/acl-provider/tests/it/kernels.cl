typedef struct { int low, high; } Range;

__attribute__((reqd_work_group_size(64, 1, 1), vec_type_hint(uint4)))
kernel void scale(global const float *restrict in, global float *out, uchar shift, Range range,
                  float3 weights, local float4 *scratch, constant int *table) {
  local float tile[64];
  size_t i = get_global_id(0);
  tile[get_local_id(0)] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  scratch[i] = tile[63 - get_local_id(0)] * weights.y;
  for (int j = range.low; j < range.high; ++j)
    out[i] += clamp(scratch[j].x, 0.0f, 1.0f) * table[j >> shift];
}

__attribute__((work_group_size_hint(8, 4, 1)))
kernel void idle(void) {}
