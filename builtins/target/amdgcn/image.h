// Images through the texture unit, which converts formats, filters and keeps accesses within the image.

#include "common/image/shape.h"

// What ROCm's runtime fills in. A buffer's resource has four words. The format is in HSA's numbers.
struct __attribute__((packed, aligned(16))) image {
  uint8 resource;
  uint channel_type, channel_order, width;
};
typedef constant struct image *Image;
typedef constant uint4 *Sampler;

// A sampler's resource: in word 0 each axis's clamp mode and FORCE_UNNORMALIZED, in word 2 the
// magnifying, minifying and Z filters. Its border is transparent black.
enum { WRAP = 0, MIRROR = 1, LAST_TEXEL = 2, BORDER = 6, UNNORMALIZED = 1 << 15, BILINEAR = 1 << 20 };
#define RESOURCES(mode, filters) \
  {mode * 0111 | UNNORMALIZED, 0, filters, 0}, {mode * 0111, 0, filters, 0}
#define BY_ADDRESS_MODE(filters)                                                             \
  {RESOURCES(LAST_TEXEL, filters), RESOURCES(LAST_TEXEL, filters), RESOURCES(BORDER, filters), \
   RESOURCES(WRAP, filters), RESOURCES(MIRROR, filters)}
static constant uint4 samplers[2][10] = {BY_ADDRESS_MODE(1 << 24), BY_ADDRESS_MODE(BILINEAR | 1 << 22 | 2 << 24)};

INLINE Sampler sampler_of(uint bits) { return &samplers[(bits & CLK_FILTER_LINEAR) != 0][bits & 15]; }

// OpenCL's numbers, in the order of HSA's.
static constant ushort orders[] = {
    CLK_A, CLK_R, CLK_Rx, CLK_RG, CLK_RGx, CLK_RA, CLK_RGB, CLK_RGBx, CLK_RGBA, CLK_BGRA,
    CLK_ARGB, CLK_ABGR, CLK_sRGB, CLK_sRGBx, CLK_sRGBA, CLK_sBGRA, CLK_INTENSITY, CLK_LUMINANCE,
    CLK_DEPTH, CLK_DEPTH_STENCIL};
static constant ushort types[] = {
    CLK_SNORM_INT8, CLK_SNORM_INT16, CLK_UNORM_INT8, CLK_UNORM_INT16, CLK_UNORM_INT24,
    CLK_UNORM_SHORT_555, CLK_UNORM_SHORT_565, CLK_UNORM_INT_101010, CLK_SIGNED_INT8,
    CLK_SIGNED_INT16, CLK_SIGNED_INT32, CLK_UNSIGNED_INT8, CLK_UNSIGNED_INT16, CLK_UNSIGNED_INT32,
    CLK_HALF_FLOAT, CLK_FLOAT};

INLINE int width(Image image) { return image->width; }
INLINE int channel_order(Image image) { return orders[image->channel_order]; }
INLINE int channel_type(Image image) { return types[image->channel_type]; }

// Each shape's name in LLVM, and its coordinates.
#define EACH_SHAPE(define)              \
  define(LINE, "1d", ONE)               \
  define(LINES, "1darray", TWO)         \
  define(PLANE, "2d", TWO)              \
  define(PLANES, "2darray", THREE)      \
  define(VOLUME, "3d", THREE)
#define ONE(x, y, z) x
#define TWO(x, y, z) x, y
#define THREE(x, y, z) x, y, z
#define ALL_CHANNELS 15

#define DECLARE(S, name, SOME)                                                                  \
  float4 load_##S(int, SOME(int, int, int), uint8, int, int)                                    \
      __asm__("llvm.amdgcn.image.load." name ".v4f32.i32");                                     \
  void store_##S(float4, int, SOME(int, int, int), uint8, int, int)                             \
      __asm__("llvm.amdgcn.image.store." name ".v4f32.i32");                                    \
  float4 sample_##S(int, SOME(float, float, float), uint8, uint4, bool, int, int)               \
      __asm__("llvm.amdgcn.image.sample.lz." name ".v4f32.f32");                                \
  float4 sample_any_level_##S(int, SOME(float, float, float), uint8, uint4, bool, int, int)     \
      __asm__("llvm.amdgcn.image.sample." name ".v4f32.f32");                                   \
  float4 sizes_##S(int, int, uint8, int, int) __asm__("llvm.amdgcn.image.getresinfo." name ".v4f32.i32");
EACH_SHAPE(DECLARE)
float4 load_BUFFER(uint4, int, int, int, int) __asm__("llvm.amdgcn.struct.buffer.load.format.v4f32");
void store_BUFFER(float4, uint4, int, int, int, int) __asm__("llvm.amdgcn.struct.buffer.store.format.v4f32");

// The hardware is asked, since the resource's fields move from one generation to the next. The level
// is a parameter because the generator would narrow a constant to 16 bits, which needs gfx9.
SHARED int4 extent_at(Image image, enum shape shape, int level) {
#define SIZES(S, name, SOME) \
  if (shape == S) return as_int4(sizes_##S(ALL_CHANNELS, level, image->resource, 0, 0));
  EACH_SHAPE(SIZES)
  return width(image);
}

// The size along each coordinate.
INLINE int4 extent(Image image, enum shape shape) { return extent_at(image, shape, 0); }

INLINE uint4 read(Image image, enum shape shape, int4 at, bool whole) {
#define LOAD(S, name, SOME) \
  if (shape == S) return as_uint4(load_##S(ALL_CHANNELS, SOME(at.x, at.y, at.z), image->resource, 0, 0));
  EACH_SHAPE(LOAD)
  return as_uint4(load_BUFFER(image->resource.lo, at.x, 0, 0, 0));
}

INLINE void write(Image image, enum shape shape, int4 at, uint4 colour, bool whole) {
#define STORE(S, name, SOME) \
  if (shape == S) store_##S(as_float4(colour), ALL_CHANNELS, SOME(at.x, at.y, at.z), image->resource, 0, 0);
  EACH_SHAPE(STORE)
  if (shape == BUFFER) store_BUFFER(as_float4(colour), image->resource.lo, at.x, 0, 0, 0);
}

// gfx90a lacks image_sample_lz. image_sample gives the same on every GPU once the sampler is held to the
// first level, so it also serves where the ISA is not folded to a constant, as at -O0.
#ifdef HSA
#define HAS_SAMPLE_LZ (__builtin_constant_p(__oclc_ISA_version) && __oclc_ISA_version != 9010)
#else
#define HAS_SAMPLE_LZ 1
#endif

// A sampler's word 1 has its least and its greatest level.
#define OPERANDS(SOME, levels) \
  ALL_CHANNELS, SOME(at.x, at.y, at.z), image->resource, (uint4)((*sampler).x, levels, (*sampler).zw), false, 0, 0
#define SAMPLE_FIRST_LEVEL(S, SOME) \
  (HAS_SAMPLE_LZ ? sample_##S(OPERANDS(SOME, (*sampler).y)) : sample_any_level_##S(OPERANDS(SOME, 0)))

INLINE uint4 sample(Image image, enum shape shape, Sampler sampler, float4 at) {
#define SAMPLE(S, name, SOME) \
  if (shape == S) return as_uint4(SAMPLE_FIRST_LEVEL(S, SOME));
  EACH_SHAPE(SAMPLE)
  return 0;
}

// True in the lanes of the axes.
INLINE int4 is_axis(enum shape shape) { return (int4)(0, 1, 2, 3) < axes_of(shape); }

INLINE uint4 read(Image image, enum shape shape, Sampler sampler, int4 at, bool whole) {
  float4 corner = __builtin_convertvector(at, float4);
  return sample(image, shape, sampler, is_axis(shape) ? corner + 0.5f : corner);
}

// The hardware rounds a coordinate to 1/256 of a texel, which can carry it into the next. So the
// nearest texel is chosen here, and the hardware gets its centre.
INLINE uint4 read(Image image, enum shape shape, Sampler sampler, float4 at, bool whole) {
  float4 along = at;
  if (!((*sampler).z & BILINEAR)) {
    if ((*sampler).x & UNNORMALIZED) {
      along = __builtin_elementwise_floor(at) + 0.5f;
    } else {
      float4 size = __builtin_convertvector(extent(image, shape), float4);
      float4 step = (float4)(__builtin_amdgcn_rcpf(size.x), __builtin_amdgcn_rcpf(size.y),
                             __builtin_amdgcn_rcpf(size.z), 0);
      along = (__builtin_elementwise_floor(at * size) + 0.5f) * step;
    }
  }
  float layer = __builtin_rintf(shape == LINES ? at.y : at.z);
  return sample(image, shape, sampler, is_axis(shape) ? along : layer);
}
