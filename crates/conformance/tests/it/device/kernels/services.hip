// What a HIP program asks of ROCm's runtime, through HIP's own headers.
#include <hip/hip_runtime.h>

#include <cassert>

#define KERNEL extern "C" __global__ void

static __device__ unsigned item() { return blockIdx.x * blockDim.x + threadIdx.x; }

KERNEL empty() {}

// Lanes take different paths, with strings of up to three packets.
KERNEL print(const char *words, int *lengths) {
  unsigned i = item();
  if (i % 3 == 0) lengths[i] = printf("%u: %s|%.2f\n", i, words + i % 130, i / 4.0);
  else if (i % 3 == 1) lengths[i] = printf("%u: %d %d %d %d %d %d %d %llx %c%%\n", i, 1, 2, 3, 4, 5, 6, -7, 1ull << 40, 'z');
}

KERNEL check(unsigned forbidden) { assert(item() != forbidden); }

// Each work-item holds a few blocks at a time, and sees that no other writes to them.
KERNEL churn(const unsigned *sizes, unsigned count, unsigned *counts) {
  const unsigned HELD = 2, ROUNDS = 4;
  unsigned *blocks[HELD] = {}, words[HELD] = {};
  for (unsigned round = 0; round < ROUNDS + HELD; round++) {
    unsigned *&block = blocks[round % HELD], &length = words[round % HELD];
    unsigned mark = item() << 8 | round % HELD, step = 1 + length / 8;
    for (unsigned i = 0; block && i < length; i += step)
      if (block[length - 1 - i] != mark || block[0] != mark) atomicAdd(&counts[1], 1);
    free(block);
    if (round >= ROUNDS) continue;
    length = sizes[(item() * 7 + round) % count] / 4;
    block = (unsigned *)malloc(4 * length);
    atomicAdd(&counts[!block ? 2 : (size_t)block % 16 ? 1 : 0], 1);
    step = 1 + length / 8;
    for (unsigned i = 0; block && i < length; i += step) block[length - 1 - i] = block[0] = mark;
  }
}

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  int *sides, *destroyed;
  __device__ Square(int side, int *destroyed) : sides(new int[2]{side, side}), destroyed(destroyed) {}
  __device__ int area() const override { return sides[0] * sides[1]; }
  __device__ ~Square() override {
    delete[] sides;
    atomicAdd(destroyed, 1);
  }
};

KERNEL objects(int *areas, int *destroyed) {
  Shape *volatile shape = new Square(item(), destroyed);
  areas[item()] = shape->area();
  delete shape;
}

KERNEL conversions(const long long *in, double *out) {
  long long n = in[0];
  double x = __longlong_as_double(in[1]);
  double results[] = {__int2float_rd(n),    __int2float_ru(n),    __int2float_rz(n),    __uint2float_ru(n),
                      __ll2float_rd(-n),    __ull2float_rz(n),    __ll2double_rd(-in[1]), __ull2double_ru(in[1]),
                      __double2float_rd(x), __double2float_ru(x), __double2float_rz(-x)};
  for (double result : results) *out++ = result;
}

#if HIP_VERSION_MAJOR == 5
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

// In each round every work-item adds its distant neighbour's value to its own.
template <typename Group> static __device__ void pass_round(Group group, unsigned *values) {
  unsigned rank = group.thread_rank(), size = group.size();
  values[size + rank] = group.is_valid();
  for (int round = 0; round < 3 && group.is_valid(); round++) {
    unsigned sum = values[rank] + values[(rank + size / 2 + 1) % size];
    group.sync();
    values[rank] = sum;
    group.sync();
  }
}

KERNEL grid(unsigned *values) { pass_round(cg::this_grid(), values); }

KERNEL grids(unsigned *values, unsigned *ranks) {
  cg::multi_grid_group all = cg::this_multi_grid();
  if (all.is_valid()) pass_round(all, values);
  if (all.is_valid()) ranks[all.grid_rank()] = all.num_grids();
}
#endif

// gfx942 has no images.
#ifndef __gfx942__
KERNEL textures(hipTextureObject_t t, hipSurfaceObject_t s, float *p) {
  float x = p[0], y = p[1], z = p[2];
  int i = p[10];
  float sum = tex1Dfetch<float>(t, i) + tex1D<float>(t, x) + tex2D<float>(t, x, y) + tex3D<float>(t, x, y, z);
  sum += tex1DLayered<float>(t, x, i) + tex2DLayered<float>(t, x, y, i) + texCubemap<float>(t, x, y, z);
  sum += texCubemapLayered<float>(t, x, y, z, i);
// gfx90a has no instructions for levels, gradients and gathers.
#ifndef __gfx90a__
  float2 dx = {p[3], p[4]}, dy = {p[5], p[6]};
  float4 d = {p[7], p[8], p[9], 0};
  sum += tex1DLod<float>(t, x, z) + tex2DLod<float>(t, x, y, z) + tex3DLod<float>(t, x, y, z, y);
  sum += texCubemapLod<float>(t, x, y, z, y) + tex1DGrad<float>(t, x, y, z);
  sum += tex2DGrad<float>(t, x, y, dx, dy) + tex3DGrad<float>(t, x, y, z, d, d);
  sum += tex2Dgather<float4>(t, x, y, i).x;
#endif
  surf1Dread(p + 1, s, i);
  surf2Dread(p + 2, s, i, i);
  surf3Dread(p + 3, s, i, i, i);
  surf2DLayeredread(p + 4, s, i, i, i);
  surfCubemapread(p + 5, s, i, i, i);
  surf1Dwrite(sum, s, i);
  surf2Dwrite(sum, s, i, i);
  surf3Dwrite(sum, s, i, i, i);
}
#endif
