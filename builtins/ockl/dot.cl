// Dot products of packed lanes plus an addend. They are plain arithmetic, right on every GPU, which
// the back end may match to v_dot instructions. `saturate` clamps the sum to its type, or to [0, 1].

float __ockl_fdot2(half2 a, half2 b, float c, bool saturate) {
  float sum = __builtin_fmaf(a.y, b.y, __builtin_fmaf(a.x, b.x, c));
  return saturate ? __builtin_fminf(__builtin_fmaxf(sum, 0), 1) : sum;
}

#define LETTER CAT(LETTER_, T)
#define LETTER_int s
#define LETTER_uint u
#define SHORT2_int short2
#define SHORT2_uint ushort2
#define CHAR4_int char4
#define CHAR4_uint uchar4

#pragma each T(int uint)
INLINE T add(long products, T c, bool saturate) {
  long lowest = IS_SIGNED(T) ? INT_MIN : 0;
  return saturate ? (T)__builtin_elementwise_min(__builtin_elementwise_max(products + c, lowest), lowest + UINT_MAX) : (T)(products + c);
}

// Lane i of `bits` bits.
INLINE T field(T packed, int i, int bits) { return (T)((uint)packed << (32 - bits * (i + 1))) >> (32 - bits); }

INLINE T four_products(T a, T b, int first, int bits) {
#define PRODUCT(i) field(a, first + i, bits) * field(b, first + i, bits)
  return PRODUCT(0) + PRODUCT(1) + PRODUCT(2) + PRODUCT(3);
}

T CAT3(__ockl_, LETTER, dot2)(CAT(SHORT2_, T) a, CAT(SHORT2_, T) b, T c, bool saturate) {
  return add((long)((T)a.x * b.x) + (T)a.y * b.y, c, saturate);
}

T CAT3(__ockl_, LETTER, dot4)(CAT(CHAR4_, T) a, CAT(CHAR4_, T) b, T c, bool saturate) {
  return add(four_products(AS(T, a), AS(T, b), 0, 8), c, saturate);
}

T CAT3(__ockl_, LETTER, dot8)(T a, T b, T c, bool saturate) {
  return add(four_products(a, b, 0, 4) + four_products(a, b, 4, 4), c, saturate);
}
