// Ordinary scalar kernels, written for no runtime in particular.

// The acceleration of each body by all others; w is the mass.
kernel void n_body(global float4 *acceleration, global const float4 *bodies, int count) {
  int i = get_global_id(0);
  if (i >= count) return;
  float3 here = bodies[i].xyz, sum = 0;
  for (int j = 0; j < count; j++) {
    float3 offset = bodies[j].xyz - here;
    float inverse = rsqrt(dot(offset, offset) + 0.01f);
    sum += bodies[j].w * inverse * inverse * inverse * offset;
  }
  acceleration[i] = (float4)(sum, 0);
}

float linear(float c) { return c <= 0.04045f ? c / 12.92f : pow((c + 0.055f) / 1.055f, 2.4f); }
float compress(float t) { return t > 0.008856f ? cbrt(t) : 7.787f * t + 16.0f / 116; }

// sRGB to CIE L*a*b*.
kernel void colour(global float4 *lab, global const uchar4 *srgb) {
  int i = get_global_id(0);
  float4 pixel = convert_float4(srgb[i]) / 255;
  float r = linear(pixel.x), g = linear(pixel.y), b = linear(pixel.z);
  float x = compress(0.4339f * r + 0.3762f * g + 0.1899f * b);
  float y = compress(0.2126f * r + 0.7152f * g + 0.0722f * b);
  float z = compress(0.0178f * r + 0.1095f * g + 0.8728f * b);
  lab[i] = (float4)(116 * y - 16, 500 * (x - y), 200 * (y - z), pixel.w);
}

// The sum of each work-group's values, by halving.
kernel void reduction(global float *sums, global const float *values, local float *partial) {
  int id = get_local_id(0);
  partial[id] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    if (id < step) partial[id] += partial[id + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id == 0) sums[get_group_id(0)] = partial[0];
}

// The product of square matrices, through tiles in local memory.
kernel void tiled_product(global float *c, global const float *a, global const float *b, int n) {
  local float left[16][16], right[16][16];
  int x = get_local_id(0), y = get_local_id(1), column = get_global_id(0), row = get_global_id(1);
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    left[y][x] = a[row * n + start + x];
    right[y][x] = b[(start + y) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < 16; k++) sum += left[y][k] * right[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}

// A loop that neighbours leave at different times. Unfused, so that all runtimes count alike.
kernel void mandelbrot(global int *steps, float scale) {
#pragma OPENCL FP_CONTRACT OFF
  int column = get_global_id(0), row = get_global_id(1), count = 0;
  float cx = column * scale - 1.5f, cy = row * scale - 1, x = 0, y = 0;
  for (; count < 100 && x * x + y * y < 4; count++) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  steps[row * get_global_size(0) + column] = count;
}

kernel void add_one(global float *out, global const float *in) { out[get_global_id(0)] = in[get_global_id(0)] + 1; }
