// What each of ROCm's image functions asks of the texture unit in textures.c.

enum { LOAD = 1, STORE, SAMPLE, GRADIENTS, GATHER };
enum { BUFFER = 1, LINE, LINES, PLANE, PLANES, VOLUME, CUBE };
float4 noted(int row) __asm__("model.noted");
typedef constant uint *Words;

// A kind of texel has a type, a mark in the names, the unit's answer and the sum of that.
#define COLOUR() float4, , (float4)(1, 2, 4, 8), 15
#define HALVES() half4, h, (half4)(1, 2, 4, 8), 15
#define DEPTH() float, , 1, 1
__attribute__((overloadable)) static bool is(float got, float expected) { return got == expected; }
__attribute__((overloadable)) static bool is(float4 got, float4 expected) { return all(got == expected); }
__attribute__((overloadable)) static bool is(half4 got, half4 expected) { return all(got == expected); }

// The first channel must be among those asked for; a colour's answer shows the others.
static bool asked(int operation, int shape, int total, float3 at, float level) {
  return is(noted(0), (float4)(operation, shape, (int)noted(0).z | 1, total)) && is(noted(1), (float4)(at, level));
}

#define LIST(...) __VA_ARGS__
#define NAME(verb, mark, rest, S) __ockl_image_##verb##mark##rest##_##S
#define CHECKED_AS(S, mark, ...) CHECK_IN(#S " " #mark, __VA_ARGS__)

// The list `place` has the types of the coordinates, `at` their values and `seen` what the unit gets.
#define MOVES(S, shape, place, at, seen, rest, level_type, level, seen_level, T, mark, answer, total) \
  T NAME(load, mark, rest, S)(Words, LIST place LIST level_type);                                     \
  void NAME(store, mark, rest, S)(Words, LIST place LIST level_type, T);                              \
  CHECKED_AS(S, mark, is(NAME(load, mark, rest, S)(image, LIST at LIST level), answer) && asked(LOAD, shape, 0, (float3)seen, seen_level)); \
  NAME(store, mark, rest, S)(image, LIST at LIST level, answer);                                      \
  CHECKED_AS(S, mark, asked(STORE, shape, total, (float3)seen, seen_level));
#define MOVES_(...) MOVES(__VA_ARGS__)
#define ACCESSES(kind, ...) MOVES_(__VA_ARGS__, , (), (), 0, kind()) MOVES_(__VA_ARGS__, _lod, (, int), (, 2), 2, kind())

#define SAMPLES(S, shape, Place, at, seen, T, mark, answer, total)                                                     \
  T NAME(sample, mark, , S)(Words, Words, Place), NAME(sample, mark, _lod, S)(Words, Words, Place, float);             \
  CHECKED_AS(S, mark, is(NAME(sample, mark, , S)(image, linear, (Place)at), answer) && asked(SAMPLE, shape, 0, (float3)seen, 0)); \
  CHECKED_AS(S, mark, is(NAME(sample, mark, _lod, S)(image, linear, (Place)at, 1.5f), answer) && asked(SAMPLE, shape, 0, (float3)seen, 1.5f));
#define SAMPLES_(...) SAMPLES(__VA_ARGS__)

#define SLOPES(S, shape, Place, at, seen, Gradient, lanes, axes, T, mark, answer, total)                               \
  SAMPLES(S, shape, Place, at, seen, T, mark, answer, total)                                                           \
  T NAME(sample, mark, _grad, S)(Words, Words, Place, Gradient, Gradient);                                             \
  CHECKED_AS(S, mark, is(NAME(sample, mark, _grad, S)(image, linear, (Place)at, slope.lanes, -slope.lanes), answer));  \
  CHECKED_AS(S, mark, asked(GRADIENTS, shape, 0, (float3)seen, 0) && is(noted(2), FIRST(axes)) && is(noted(3), -FIRST(axes)));
#define SLOPES_(...) SLOPES(__VA_ARGS__)
#define FIRST(axes) ((int4)(0, 1, 2, 3) < axes ? slope : 0)

// On the cube, (1, -4, 2) meets face 3 at (1, -2) / 8 from its centre, which the manuals put at 1.5. ROCm
// 6.4.3 puts it at 0.5, and mirrors the faces of the negative axes.
#ifdef IS_ROCM
#define ON_FACE 0.375f, 0.75f
#else
#define ON_FACE 1.625f, 1.25f
#endif

// An array's layer rounds to even.
#define EACH_SHAPE(kind)                                                                                         \
  MOVES_(1Db, BUFFER, (int), (5), (5, 0, 0), , (), (), 0, kind())                                                \
  ACCESSES(kind, 1D, LINE, (int), (5), (5, 0, 0))                                                                \
  ACCESSES(kind, 1Da, LINES, (int2), ((int2)(5, 3)), (5, 3, 0))                                                  \
  ACCESSES(kind, 2D, PLANE, (int2), ((int2)(5, 3)), (5, 3, 0))                                                   \
  ACCESSES(kind, 2Da, PLANES, (int4), ((int4)(5, 3, 1, 9)), (5, 3, 1))                                           \
  ACCESSES(kind, 3D, VOLUME, (int4), ((int4)(5, 3, 1, 9)), (5, 3, 1))                                            \
  ACCESSES(kind, CM, CUBE, (int2, int), ((int2)(5, 3), 4), (5, 3, 4))                                            \
  ACCESSES(kind, CMa, CUBE, (int4, int), ((int4)(5, 3, 1, 9), 4), (5, 3, 10))                                    \
  SLOPES_(1D, LINE, float, (0.3f), (0.3f, 0, 0), float, x, 1, kind())                                            \
  SLOPES_(1Da, LINES, float2, (0.3f, 2.5f), (0.3f, 2, 0), float, x, 1, kind())                                   \
  SLOPES_(2D, PLANE, float2, (0.3f, 0.6f), (0.3f, 0.6f, 0), float2, xy, 2, kind())                               \
  SLOPES_(2Da, PLANES, float4, (0.3f, 0.6f, 1.5f, 9), (0.3f, 0.6f, 2), float2, xy, 2, kind())                    \
  SLOPES_(3D, VOLUME, float4, (0.3f, 0.6f, 0.7f, 9), (0.3f, 0.6f, 0.7f), float4, xyzw, 3, kind())                \
  SAMPLES_(CM, CUBE, float4, (1, -4, 2, 9), (ON_FACE, 3), kind())                                          \
  SAMPLES_(CMa, CUBE, float4, (1, -4, 2, 1.5f), (ON_FACE, 19), kind())

#define ANSWERS(query, S, expected)   \
  int NAME(query, , , S)(Words);      \
  CHECK_IN(#query " " #S, NAME(query, , , S)(image) == expected);
#define OF_PLANES(query, expected)                                                                    \
  ANSWERS(query, 2D, expected) ANSWERS(query, 2Da, expected) ANSWERS(query, 2Dd, expected)            \
  ANSWERS(query, 2Dad, expected) ANSWERS(query, 3D, expected) ANSWERS(query, CM, expected) ANSWERS(query, CMa, expected)
#define OF_LEVELS(query, expected) OF_PLANES(query, expected) ANSWERS(query, 1D, expected) ANSWERS(query, 1Da, expected)
#define OF_ALL(query, expected) OF_LEVELS(query, expected) ANSWERS(query, 1Db, expected)

#define GATHERS(channel, mask)                                                                        \
  float4 NAME(gather4, channel, , 2D)(Words, Words, float2);                                          \
  CHECK(is(NAME(gather4, channel, , 2D)(image, linear, (float2)(0.3f, 0.6f)), (float4)(1, 2, 4, 8))); \
  CHECK_IN(#channel, is(noted(0), (float4)(GATHER, PLANE, mask, 0)) && is(noted(1), (float4)(0.3f, 0.6f, 0, 0)));

// 8 x 4 x 12 texels, in levels 0 to 2; HSA's numbers for half floats and for BGRA; the width again.
constant uint image[12] __attribute__((aligned(32))) = {0, 0, 7 | 3 << 14, 2 << 16, 11, 0, 0, 0, 14, 9, 8};
// Normalized coordinates and any level.
constant uint linear[4] __attribute__((aligned(16))) = {0, 0xfff << 12, 1 << 20 | 1 << 22};
constant uint nearest[4] __attribute__((aligned(16))) = {0, 0xfff << 12};

kernel void operands(CHECKED, global uint *data) {
  float4 slope = (float4)(16, 32, 64, 128);
  EACH_SHAPE(COLOUR)
  EACH_SHAPE(HALVES)
  ACCESSES(DEPTH, 2Dd, PLANE, (int2), ((int2)(5, 3)), (5, 3, 0))
  ACCESSES(DEPTH, 2Dad, PLANES, (int4), ((int4)(5, 3, 1, 9)), (5, 3, 1))
  SLOPES_(2Dd, PLANE, float2, (0.3f, 0.6f), (0.3f, 0.6f, 0), float2, xy, 2, DEPTH())
  SLOPES_(2Dad, PLANES, float4, (0.3f, 0.6f, 1.5f, 9), (0.3f, 0.6f, 2), float2, xy, 2, DEPTH())
  GATHERS(r, 1) GATHERS(g, 2) GATHERS(b, 4) GATHERS(a, 8)

  // The nearest texel is the one that holds the point, even just short of the next.
  __ockl_image_sample_2D(image, nearest, (float2)(0.3749f, 0.99f));
  CHECK(all(floor(noted(1).xy * (float2)(8, 4)) == (float2)(2, 3)));

  OF_ALL(width, 8) OF_ALL(channel_data_type, 14) OF_ALL(channel_order, 9)
  OF_LEVELS(num_mip_levels, 2)
  OF_PLANES(height, 4)
  ANSWERS(depth, 3D, 12)
  ANSWERS(array_size, 1Da, 12) ANSWERS(array_size, 2Da, 12) ANSWERS(array_size, 2Dad, 12) ANSWERS(array_size, CMa, 12)
}
