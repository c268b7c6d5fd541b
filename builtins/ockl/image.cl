// ROCm's names for images, on which HIP's textures and surfaces stand. A suffix gives the shape: 1D, 2D, 3D or
// CM for a cube map, then `a` for an array, `d` for depth or `b` for a buffer. Texels travel as the bits
// of floats, whatever their format.

#include "target/amdgcn/image.h"

// Per suffix: the shape in image.h; LLVM's name; how many coordinates the instruction takes, and how
// many of those are axes; the lanes of the caller's coordinates, and of its gradients.
#define SHAPE_1D LINE, "1d", ONE, ONE, 1, 1
#define SHAPE_1Db BUFFER, "", ONE, ONE, 1, 1
#define SHAPE_1Da LINES, "1darray", TWO, ONE, 2, 1
#define SHAPE_2D PLANE, "2d", TWO, TWO, 2, 2
#define SHAPE_2Dd SHAPE_2D
#define SHAPE_2Da PLANES, "2darray", THREE, TWO, 4, 2
#define SHAPE_2Dad SHAPE_2Da
#define SHAPE_3D VOLUME, "3d", THREE, THREE, 4, 4
#define SHAPE_CM PLANES, "cube", THREE, TWO, 2, 2
#define SHAPE_CMa PLANES, "cube", THREE, TWO, 4, 2
#define OF_SHAPE(fact) FACT_(fact, CAT(SHAPE_, S))
#define SHAPE OF_SHAPE(FACT_0)
#define COORDINATES OF_SHAPE(FACT_2)
#define AXES OF_SHAPE(FACT_3)
#define Place(type) VECTOR(type, OF_SHAPE(FACT_4))
#define Gradient VECTOR(float, OF_SHAPE(FACT_5))
#define VECTOR(type, lanes) CAT(VECTOR_, lanes)(type)
#define VECTOR_1(type) type
#define VECTOR_2(type) type##2
#define VECTOR_4(type) type##4

#define IMAGE(name) CAT4(__ockl_image_, name, _, S)
#define INSTRUCTION(name) CAT3(name, _of_, S)
#define LLVM_NAME(name, types) __asm__("llvm.amdgcn.image." name "." OF_SHAPE(FACT_1) ".v4f32." types)
#define SPREAD(which, v) which((v).x, (v).y, (v).z)

#pragma each T(int float)
INLINE CAT(T, 4) four_lanes(T x) { return (CAT(T, 4))(x, 0, 0, 0); }
INLINE CAT(T, 4) four_lanes(CAT(T, 2) x) { return (CAT(T, 4))(x, 0, 0); }
INLINE CAT(T, 4) four_lanes(CAT(T, 4) x) { return x; }

#pragma each S(1D 1Da 2D 2Dd 2Da 2Dad 3D CM CMa)
float4 INSTRUCTION(load)(int, COORDINATES(int, int, int), uint8, int, int) LLVM_NAME("load", "i32");
float4 INSTRUCTION(load_level)(int, COORDINATES(int, int, int), int, uint8, int, int) LLVM_NAME("load.mip", "i32");
void INSTRUCTION(store)(float4, int, COORDINATES(int, int, int), uint8, int, int) LLVM_NAME("store", "i32");
void INSTRUCTION(store_level)(float4, int, COORDINATES(int, int, int), int, uint8, int, int) LLVM_NAME("store.mip", "i32");
float4 INSTRUCTION(sample_level)(int, COORDINATES(float, float, float), float, uint8, uint4, bool, int, int)
    LLVM_NAME("sample.l", "f32");
float4 INSTRUCTION(sample_gradients)(int, AXES(float, float, float), AXES(float, float, float), COORDINATES(float, float, float),
                                     uint8, uint4, bool, int, int) LLVM_NAME("sample.d", "f32.f32");

#pragma once
// A KIND of texel: its type, and its conversions from and to the instruction's.
#define Texel CAT(TEXEL_, KIND)
#define TEXEL_colour float4
#define TEXEL_halves half4
#define TEXEL_depth float
#define TEXEL(x) CAT(KIND, _of)(x)
#define colour_of(x) (x)
#define halves_of(x) convert_half4(x)
#define depth_of(texel) (texel).x
INLINE float4 channels(float4 colour) { return colour; }
INLINE float4 channels(half4 halves) { return convert_float4(halves); }
INLINE float4 channels(float depth) { return four_lanes(depth); }
#define ACCESS(name, level) IMAGE(CAT3(name, CAT(MARK_, KIND), level))
#define MARK_colour
#define MARK_halves h
#define MARK_depth
// Depth images have the one kind, and all others the other two.
#define HAS_KIND (CAT(IS_DEPTH_, S) + 0 == CAT(IS_DEPTH_, KIND) + 0)
#define IS_DEPTH_2Dd 1
#define IS_DEPTH_2Dad 1
#define IS_DEPTH_depth 1

#define LOAD_AT(at) TEXEL(INSTRUCTION(load)(ALL_CHANNELS, SPREAD(COORDINATES, at), image->resource, 0, 0))
#define LOAD_LEVEL_AT(at) TEXEL(INSTRUCTION(load_level)(ALL_CHANNELS, SPREAD(COORDINATES, at), level, image->resource, 0, 0))
#define STORE_AT(at) INSTRUCTION(store)(channels(texel), ALL_CHANNELS, SPREAD(COORDINATES, at), image->resource, 0, 0)
#define STORE_LEVEL_AT(at) \
  INSTRUCTION(store_level)(channels(texel), ALL_CHANNELS, SPREAD(COORDINATES, at), level, image->resource, 0, 0)
#define SAMPLE_LEVEL_AT(at) \
  TEXEL(INSTRUCTION(sample_level)(ALL_CHANNELS, SPREAD(COORDINATES, at), level, image->resource, *sampler, false, 0, 0))

// The hardware would truncate an array's layer.
INLINE float4 with_whole_layer(enum shape shape, float4 at) { return is_axis(shape) ? at : rint(at); }

#pragma each S(1D 1Da 2D 2Dd 2Da 2Dad 3D) KIND(colour halves depth) if(HAS_KIND)
Texel ACCESS(load, )(Image image, Place(int) at) { return LOAD_AT(four_lanes(at)); }
Texel ACCESS(load, _lod)(Image image, Place(int) at, int level) { return LOAD_LEVEL_AT(four_lanes(at)); }
void ACCESS(store, )(Image image, Place(int) at, Texel texel) { STORE_AT(four_lanes(at)); }
void ACCESS(store, _lod)(Image image, Place(int) at, int level, Texel texel) { STORE_LEVEL_AT(four_lanes(at)); }

Texel ACCESS(sample, )(Image image, Sampler sampler, Place(float) at) {
  return TEXEL(as_float4(read(image, SHAPE, sampler, four_lanes(at), false)));
}

Texel ACCESS(sample, _lod)(Image image, Sampler sampler, Place(float) place, float level) {
  float4 at = with_whole_layer(SHAPE, four_lanes(place));
  return SAMPLE_LEVEL_AT(at);
}

Texel ACCESS(sample, _grad)(Image image, Sampler sampler, Place(float) place, Gradient along_x, Gradient along_y) {
  float4 at = with_whole_layer(SHAPE, four_lanes(place));
  return TEXEL(INSTRUCTION(sample_gradients)(ALL_CHANNELS, SPREAD(AXES, four_lanes(along_x)), SPREAD(AXES, four_lanes(along_y)),
                                             SPREAD(COORDINATES, at), image->resource, *sampler, false, 0, 0));
}

#pragma each S(1Db) KIND(colour halves)
Texel ACCESS(load, )(Image image, int at) { return TEXEL(as_float4(read(image, BUFFER, four_lanes(at), false))); }
void ACCESS(store, )(Image image, int at, Texel texel) { write(image, BUFFER, four_lanes(at), as_uint4(channels(texel)), false); }

#pragma once
// A load counts six faces to a layer.
INLINE int4 on_face(int4 at, int face) { return (int4)(at.xy, 6 * at.z + face, 0); }

// Where a direction meets the cube. The sampler takes coordinates from 1 to 2 on a face, and counts eight
// faces to a layer.
INLINE float4 on_cube(float4 direction, float layer) {
#define FACE(part) __builtin_amdgcn_cube##part(direction.x, direction.y, direction.z)
  float2 across = (float2)(FACE(sc), FACE(tc)) * __builtin_amdgcn_rcpf(fabs(FACE(ma))) + 1.5f;
  return (float4)(across, 8 * rint(layer) + FACE(id), 0);
}
DECLARE(CUBE, "cube", THREE)
#define LAYER_CM(at) -0.0f
#define LAYER_CMa(at) (at).w

#pragma each S(CM CMa) KIND(colour halves)
Texel ACCESS(load, )(Image image, Place(int) at, int face) { return LOAD_AT(on_face(four_lanes(at), face)); }
void ACCESS(store, )(Image image, Place(int) at, int face, Texel texel) { STORE_AT(on_face(four_lanes(at), face)); }

Texel ACCESS(load, _lod)(Image image, Place(int) at, int face, int level) {
  return LOAD_LEVEL_AT(on_face(four_lanes(at), face));
}

void ACCESS(store, _lod)(Image image, Place(int) at, int face, int level, Texel texel) {
  STORE_LEVEL_AT(on_face(four_lanes(at), face));
}

Texel ACCESS(sample, _lod)(Image image, Sampler sampler, float4 direction, float level) {
  float4 at = on_cube(direction, CAT(LAYER_, S)(direction));
  return SAMPLE_LEVEL_AT(at);
}

Texel ACCESS(sample, )(Image image, Sampler sampler, float4 direction) {
  float4 at = on_cube(direction, CAT(LAYER_, S)(direction));
  return TEXEL(SAMPLE_FIRST_LEVEL(CUBE, THREE));
}

#pragma once
float4 gather(int, float, float, uint8, uint4, bool, int, int) __asm__("llvm.amdgcn.image.gather4.lz.2d.v4f32.f32");
enum { CHANNEL_r = 1, CHANNEL_g = 2, CHANNEL_b = 4, CHANNEL_a = 8 };

#pragma each S(2D) CHANNEL(r g b a)
float4 IMAGE(CAT(gather4, CHANNEL))(Image image, Sampler sampler, float2 at) {
  return gather(CAT(CHANNEL_, CHANNEL), at.x, at.y, image->resource, *sampler, false, 0, 0);
}

// The format is in HSA's numbers.
#pragma each S(1D 1Db 1Da 2D 2Dd 2Da 2Dad 3D CM CMa)
int IMAGE(channel_data_type)(Image image) { return image->channel_type; }
int IMAGE(channel_order)(Image image) { return image->channel_order; }
int IMAGE(width)(Image image) { return width(image); }

#pragma each S(1D 1Da 2D 2Dd 2Da 2Dad 3D CM CMa)
// As in ROCm, this leaves out the first level, and a cube map array's size counts faces.
int IMAGE(num_mip_levels)(Image image) { return extent(image, SHAPE).w - 1; }

#pragma each S(2D 2Dd 2Da 2Dad 3D CM CMa)
int IMAGE(height)(Image image) { return extent(image, SHAPE).y; }

#pragma once
int __ockl_image_depth_3D(Image image) { return extent(image, VOLUME).z; }
int __ockl_image_array_size_1Da(Image image) { return extent(image, LINES).y; }

#pragma each S(2Da 2Dad CMa)
int IMAGE(array_size)(Image image) { return extent(image, SHAPE).z; }
