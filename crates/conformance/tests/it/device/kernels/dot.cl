float __ockl_fdot2(half2, half2, float, bool);
int __ockl_sdot2(short2, short2, int, bool), __ockl_sdot4(char4, char4, int, bool), __ockl_sdot8(int, int, int, bool);
uint __ockl_udot2(ushort2, ushort2, uint, bool), __ockl_udot4(uchar4, uchar4, uint, bool);
uint __ockl_udot8(uint, uint, uint, bool);

static long products(uint a, uint b, int lanes, bool is_signed) {
  long sum = 0, size = 1l << 32 / lanes;
  for (int i = 0; i < lanes; i++, a /= size, b /= size) {
    long x = a % size, y = b % size;
    sum += (is_signed && x >= size / 2 ? x - size : x) * (is_signed && y >= size / 2 ? y - size : y);
  }
  return sum;
}

#define DOT(name, T, Packed, lanes, lowest, highest)                                           \
  for (int i = 0; i < 3; i++) {                                                                \
    T c = i == 0 ? v.z : i == 1 ? lowest + 3 : highest - 3;                                    \
    long sum = products(v.x, v.y, lanes, lowest < 0) + c;                                      \
    CHECK(name(as_##Packed(v.x), as_##Packed(v.y), c, false) == (T)sum);                       \
    CHECK(name(as_##Packed(v.x), as_##Packed(v.y), c, true) == (sum < lowest ? lowest : sum > highest ? highest : sum)); \
  }

kernel void dots(CHECKED, global uint4 *data) {
  uint4 v = get_global_id(0) ? data[get_global_id(0)] : 0x80008000;
  DOT(__ockl_sdot2, int, short2, 2, INT_MIN, INT_MAX) DOT(__ockl_udot2, uint, ushort2, 2, 0, UINT_MAX)
  DOT(__ockl_sdot4, int, char4, 4, INT_MIN, INT_MAX) DOT(__ockl_udot4, uint, uchar4, 4, 0, UINT_MAX)
  DOT(__ockl_sdot8, int, int, 8, INT_MIN, INT_MAX) DOT(__ockl_udot8, uint, uint, 8, 0, UINT_MAX)
  // Sums of these are exact.
  float4 x = convert_float4(as_char4(v.w)) / 128;
  float sum = x.x * x.z + x.y * x.w + 0.25f;
  CHECK(__ockl_fdot2(convert_half2(x.xy), convert_half2(x.zw), 0.25f, false) == sum);
  CHECK(__ockl_fdot2(convert_half2(x.xy), convert_half2(x.zw), 0.25f, true) == clamp(sum, 0.0f, 1.0f));
}
