// libdevice's names that take arrays, and its answers to a compiler's options.

float __nv_normf(int, private const float *), __nv_rnormf(int, private const float *), __nv_nanf(private const char *);
double __nv_norm(int, private const double *), __nv_rnorm(int, private const double *), __nv_nan(private const char *);

// 100 elements of 3 and 100 of -4 have the length 50, at any scale. CUDA lets an infinity outweigh a NaN.
#define LENGTHS(T, f, tiny, huge, epsilon)                                                 \
  {                                                                                        \
    T v[200], scales[] = {1, tiny, huge};                                                  \
    for (int s = 0; s < 3; s++) {                                                          \
      for (int i = 0; i < 200; i++) v[i] = scales[s] * (i % 2 ? -4 : 3);                   \
      CHECK(__nv_norm##f(200, v) == 50 * scales[s] && __nv_norm##f(1, v + 1) == 4 * scales[s]); \
      CHECK(fabs(__nv_rnorm##f(200, v) * scales[s] * 50 - 1) <= 2 * epsilon);              \
    }                                                                                      \
    for (int i = 0; i < 200; i++) v[i] = (T)0.1f;                                          \
    CHECK(fabs(__nv_norm##f(196, v) / (14 * v[0]) - 1) <= 2 * epsilon);                    \
    CHECK(__nv_norm##f(0, v) == 0 && __nv_rnorm##f(0, v) == INFINITY);                     \
    v[1] = NAN;                                                                            \
    v[2] = -INFINITY;                                                                      \
    CHECK(isnan(__nv_norm##f(2, v)) && isnan(__nv_rnorm##f(2, v)));                        \
    CHECK(__nv_norm##f(4, v) == INFINITY && __nv_rnorm##f(4, v) == 0);                     \
  }

kernel void arrays(CHECKED, global uint *data) {
  LENGTHS(float, f, 0x1p-130f, 0x1p120f, FLT_EPSILON)
  LENGTHS(double, , 0x1p-1026, 0x1p1016, DBL_EPSILON)
  char tag[] = "";
  CHECK(isnan(__nv_nanf(tag)) && isnan(__nv_nan(tag)));
}

float __nv_fabsf(float), __nv_floorf(float), __nv_sinf(float), __nv_exp2f(float), __nv_rsqrtf(float), __nv_sqrtf(float);
float __nv_fmul_rn(float, float), __nv_nextafterf(float, float), __nv_hypotf(float, float), __nv_ldexpf(float, int);
float __nv_fmaf_ieee_rn(float, float, float), __nv_double2float_rn(double);
int __nv_float2int_ru(float);

kernel void options(CHECKED, global uint *data) {
  float tiny = 0x1p-140f, kept = FLUSHES ? 0 : tiny;
  CHECK(__nv_fabsf(-tiny) == kept && __nv_sinf(tiny) == kept && __nv_hypotf(tiny, 0) == kept);
  CHECK(__nv_exp2f(-140) == kept && __nv_ldexpf(1, -140) == kept && __nv_fmul_rn(0x1p-70f, 0x1p-70f) == kept);
  CHECK(__nv_double2float_rn(tiny) == kept && __nv_fmaf_ieee_rn(tiny, 1, 0) == tiny);
  CHECK(__nv_floorf(-tiny) == (FLUSHES ? 0 : -1) && __nv_float2int_ru(tiny) == !FLUSHES);
  CHECK(__nv_rsqrtf(tiny) == (FLUSHES ? INFINITY : 0x1p70f));
  CHECK(__nv_nextafterf(0, 1) == (FLUSHES ? FLT_MIN : 0x1p-149f));

  // The models of the estimates are never correctly rounded throughout.
  bool rounds_roots = true;
  for (float x = 1; x < 100; x++) rounds_roots &= __nv_sqrtf(x) == (float)sqrt((double)x);
  CHECK(rounds_roots == ROUNDS_ROOTS);
}

float __nv_fast_sinf(float), __nv_fast_expf(float), __nv_fast_powf(float, float), __nv_fast_fdividef(float, float);

kernel void no_estimates(CHECKED, global uint *data) {
  for (float x = 0.3f; x < 30; x += 0.7f) {
    CHECK(__nv_exp2f(x) == exp2(x) && __nv_rsqrtf(x) == rsqrt(x) && __nv_sqrtf(x) == (float)sqrt((double)x));
    CHECK(__nv_fast_sinf(x) == sin(x) && __nv_fast_expf(x) == exp(x) && __nv_fast_powf(x, 1.3f) == pow(x, 1.3f));
    CHECK(__nv_fast_fdividef(x, 3) == (float)(x / 3.0));
  }
}
