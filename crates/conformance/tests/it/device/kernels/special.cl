// Arguments at which AMD's own instructions matter: signalling NaNs, and floats that are flushed.

float __ocml_rhypot_f32(float, float), __ocml_len3_f32(float, float, float);
float2 __ocml_casinh_f32(float2), __ocml_cacosh_f32(float2), __ocml_ccosh_f32(float2);

kernel void edges(CHECKED, global uint *zero) {
#define HIDDEN(x) as_float(as_uint(x) | *zero)
  float signalling = HIDDEN(0x7f800001), infinity = HIDDEN(INFINITY);
  CHECK(__ocml_rhypot_f32(infinity, signalling) == 0 && __ocml_len3_f32(signalling, 1, infinity) == INFINITY);
  CHECK(fabs(__ocml_casinh_f32((float2)(HIDDEN(0x1p-126f), 0.6f)).x * 0x1p126f - 1.25f) < 1e-6f);
  CHECK(fabs(__ocml_cacosh_f32((float2)(0.6f, HIDDEN(0x1p-126f))).x * 0x1p126f - 1.25f) < 1e-6f);
  CHECK(fabs(__ocml_cacosh_f32((float2)(1.25f, HIDDEN(0x1.8p-126f))).y * 0x1p126f - 2) < 1e-6f);
  CHECK(as_uint(__ocml_ccosh_f32((float2)(9, HIDDEN(0x1p-130f))).y) == 0);
}
