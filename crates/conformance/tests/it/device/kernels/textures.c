// A texture unit that notes what it is asked, and always answers (1, 2, 4, 8). An instruction without a
// level counts as one for level 0. textures.cl has the same enums.

typedef VECTOR(float, 4) float4;
typedef VECTOR(half, 4) half4;
typedef VECTOR(uint, 4) uint4;
typedef VECTOR(uint, 8) uint8;

enum { LOAD = 1, STORE, SAMPLE, GRADIENTS, GATHER };
enum { BUFFER = 1, LINE, LINES, PLANE, PLANES, VOLUME, CUBE };

// The operation, the shape, the channels and the sum of a stored texel; the coordinates and the level; the
// gradients along x; those along y.
static float4 noted[4];
MODEL("noted", float4, (int row)) { return noted[row]; }

#define ONE(x, y, z) x
#define TWO(x, y, z) x, y
#define THREE(x, y, z) x, y, z
#define PADDED(...) FIRST_THREE(__VA_ARGS__, 0, 0, 0)
#define FIRST_THREE(x, y, z, ...) x, y, z
#define NOTE(operation, shape, texel, SOME, level) \
  noted[0] = (float4){operation, shape, mask, texel}, noted[1] = (float4){PADDED(SOME(x, y, z)), level}, noted[2] = noted[3] = 0

#define ANSWER_float4 (float4){1, 2, 4, 8}
#define ANSWER_half4 (half4){1, 2, 4, 8}
#define ANSWER_float 1
#define TOTAL_float4 v.x + v.y + v.z + v.w
#define TOTAL_half4 TOTAL_float4
#define TOTAL_float v
#define IMAGE "llvm.amdgcn.image."
#define RESOURCE uint8 r, int a, int b
#define RESOURCES uint8 r, uint4 s, _Bool unnormalized, int a, int b

#define TYPED(shape, name, SOME, AXES, T, type)                                                                                   \
  MODEL(IMAGE "load." name type ".i32.v8i32", T, (int mask, SOME(int x, int y, int z), RESOURCE)) {                               \
    return NOTE(LOAD, shape, 0, SOME, 0), ANSWER_##T;                                                                             \
  }                                                                                                                               \
  MODEL(IMAGE "load.mip." name type ".i32.v8i32", T, (int mask, SOME(int x, int y, int z), int level, RESOURCE)) {                \
    return NOTE(LOAD, shape, 0, SOME, level), ANSWER_##T;                                                                         \
  }                                                                                                                               \
  MODEL(IMAGE "store." name type ".i32.v8i32", void, (T v, int mask, SOME(int x, int y, int z), RESOURCE)) {                      \
    NOTE(STORE, shape, TOTAL_##T, SOME, 0);                                                                                       \
  }                                                                                                                               \
  MODEL(IMAGE "store.mip." name type ".i32.v8i32", void, (T v, int mask, SOME(int x, int y, int z), int level, RESOURCE)) {       \
    NOTE(STORE, shape, TOTAL_##T, SOME, level);                                                                                   \
  }                                                                                                                               \
  /* Its level follows from the neighbouring lanes, unless the sampler's word 1 allows only the first. */                         \
  MODEL(IMAGE "sample." name type ".f32.v8i32.v4i32", T, (int mask, SOME(float x, float y, float z), RESOURCES)) {                \
    return NOTE(SAMPLE, shape, 0, SOME, s.y), ANSWER_##T;                                                                         \
  }                                                                                                                               \
  MODEL(IMAGE "sample.lz." name type ".f32.v8i32.v4i32", T, (int mask, SOME(float x, float y, float z), RESOURCES)) {             \
    return NOTE(SAMPLE, shape, 0, SOME, 0), ANSWER_##T;                                                                           \
  }                                                                                                                               \
  MODEL(IMAGE "sample.l." name type ".f32.v8i32.v4i32", T, (int mask, SOME(float x, float y, float z), float level, RESOURCES)) { \
    return NOTE(SAMPLE, shape, 0, SOME, level), ANSWER_##T;                                                                       \
  }                                                                                                                               \
  MODEL(IMAGE "sample.d." name type ".f32.f32.v8i32.v4i32", T,                                                                    \
        (int mask, AXES(float xx, float xy, float xz), AXES(float yx, float yy, float yz), SOME(float x, float y, float z), RESOURCES)) { \
    NOTE(GRADIENTS, shape, 0, SOME, 0);                                                                                           \
    noted[2] = (float4){PADDED(AXES(xx, xy, xz))};                                                                                \
    noted[3] = (float4){PADDED(AXES(yx, yy, yz))};                                                                                \
    return ANSWER_##T;                                                                                                            \
  }

// The sizes are gfx9's fields, each less 1, and the levels from the first to the last.
#define SHAPE(shape, name, ...)                                                                   \
  TYPED(shape, name, __VA_ARGS__, float4, ".v4f32")                                               \
  TYPED(shape, name, __VA_ARGS__, half4, ".v4f16")                                                \
  TYPED(shape, name, __VA_ARGS__, float, ".f32")                                                  \
  MODEL(IMAGE "getresinfo." name ".v4f32.i32.v8i32", float4, (int mask, int level, RESOURCE)) {   \
    uint4 sizes = {r.s2 & 0x3fff, r.s2 >> 14 & 0x3fff, r.s4 & 0x1fff, (r.s3 >> 16 & 15) - (r.s3 >> 12 & 15)}; \
    return AS(float4, (shape == LINES ? sizes.xzyw : sizes) + 1);                                 \
  }
SHAPE(LINE, "1d", ONE, ONE)
SHAPE(LINES, "1darray", TWO, ONE)
SHAPE(PLANE, "2d", TWO, TWO)
SHAPE(PLANES, "2darray", THREE, TWO)
SHAPE(VOLUME, "3d", THREE, THREE)
SHAPE(CUBE, "cube", THREE, TWO)

MODEL(IMAGE "gather4.lz.2d.v4f32.f32.v8i32.v4i32", float4, (int mask, float x, float y, RESOURCES)) {
  return NOTE(GATHER, PLANE, 0, TWO, 0), ANSWER_float4;
}

#define BUFFERED(T, type)                                                                                     \
  MODEL("llvm.amdgcn.struct.buffer.load.format" type, T, (uint4 r, int x, int a, int b, int c)) {             \
    int mask = 15;                                                                                            \
    return NOTE(LOAD, BUFFER, 0, ONE, 0), ANSWER_##T;                                                         \
  }                                                                                                           \
  MODEL("llvm.amdgcn.struct.buffer.store.format" type, void, (T v, uint4 r, int x, int a, int b, int c)) {    \
    int mask = 15;                                                                                            \
    NOTE(STORE, BUFFER, TOTAL_##T, ONE, 0);                                                                   \
  }
BUFFERED(float4, ".v4f32")
BUFFERED(half4, ".v4f16")

// The face that a direction meets, its two coordinates there, and twice the major axis.
static float4 face(float x, float y, float z) {
  float ax = __builtin_fabsf(x), ay = __builtin_fabsf(y), az = __builtin_fabsf(z);
  if (az >= ax && az >= ay) return (float4){z < 0 ? 5 : 4, z < 0 ? -x : x, -y, 2 * z};
  if (ay >= ax) return (float4){y < 0 ? 3 : 2, x, y < 0 ? -z : z, 2 * y};
  return (float4){x < 0 ? 1 : 0, x < 0 ? z : -z, -y, 2 * x};
}
MODEL("llvm.amdgcn.cubeid", float, (float x, float y, float z)) { return face(x, y, z).x; }
MODEL("llvm.amdgcn.cubesc", float, (float x, float y, float z)) { return face(x, y, z).y; }
MODEL("llvm.amdgcn.cubetc", float, (float x, float y, float z)) { return face(x, y, z).z; }
MODEL("llvm.amdgcn.cubema", float, (float x, float y, float z)) { return face(x, y, z).w; }
