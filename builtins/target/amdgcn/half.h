// v_cvt_pkrtz_f16_f32 rounds two floats towards zero, and from gfx7 on v_rndne_f64 and its kin
// round doubles in any direction.

binary16_2 pack_towards_zero(float, float) __asm__("llvm.amdgcn.cvt.pkrtz");

INLINE OVERRIDE ushort2 to_half_rtz(float2 x) { return as_ushort2(pack_towards_zero(x.x, x.y)); }
INLINE OVERRIDE ushort to_half_rtz(float x) { return to_half_rtz((float2)(x, 0)).x; }

#pragma each N(3 4 8 16)
SHARED OVERRIDE ushortn to_half_rtz(floatn x) { return BY_HALVES(ushortn, to_half_rtz, x); }

#pragma once
#define ROUND_DOUBLE(x) rint(x)
#define ROUND_DOUBLE_rtz(x) trunc(x)
#define ROUND_DOUBLE_rtp(x) ceil(x)
#define ROUND_DOUBLE_rtn(x) floor(x)
// Whether a finite x that is too large gives the largest half rather than infinity.
#define STAYS_FINITE(negative) 0
#define STAYS_FINITE_rtz(negative) 1
#define STAYS_FINITE_rtp(negative) (negative)
#define STAYS_FINITE_rtn(negative) !(negative)

// With 2^e <= |x| and e >= -14, a half is a whole multiple of 2^(e - 10).
#pragma each MODE(_ _rtz _rtp _rtn) if(GFX >= 7)
SHARED OVERRIDE ushort CAT(to_half, MODE)(double x) {
  int high = as_int2(x).hi;
  uint power = GREATER(high & 0x7ff00000, (1023 - 14) << 20);
  double unit = as_double((uint2)(0, power - (10 << 20)));
  double per_unit = as_double((uint2)(0, ((2 * 1023 + 10u) << 20) - power));
  ushort bits = to_half((float)(CAT(ROUND_DOUBLE, MODE)(x * per_unit) * unit));
  bool overflowed = (bits & 0x7fff) == 0x7c00 && power != 0x7ff00000;
  return bits - (overflowed && CAT(STAYS_FINITE, MODE)(high < 0));
}

#pragma each MODE(_ _rtz _rtp _rtn) N(vectors) if(GFX >= 7)
SHARED OVERRIDE ushortn CAT(to_half, MODE)(doublen x) {
  return BY_HALVES(ushortn, CAT(to_half, MODE), x);
}
