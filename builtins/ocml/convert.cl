// ROCm's names for conversions in a chosen rounding mode: __ocml_cvt<mode>_<to>_<from>.

#define TAG_half f16
#define TAG_float f32
#define TAG_double f64
#define TAG_int s32
#define TAG_uint u32
#define TAG_long s64
#define TAG_ulong u64
#define CONVERSION(mode, to, from) \
  to CAT4(CAT(__ocml_cvt, mode), CAT(_, CAT(TAG_, to)), _, CAT(TAG_, from))(from x) { return CAT4(convert_, to, _, mode)(x); }

CONVERSION(rte, half, double)

#pragma each MODE(rtz rtp rtn) T(float double)
CONVERSION(MODE, half, T)

#pragma each MODE(rtz rtp rtn) T(double int uint long ulong)
CONVERSION(MODE, float, T)

#pragma each MODE(rtz rtp rtn) T(long ulong)
CONVERSION(MODE, double, T)
