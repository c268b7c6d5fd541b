// Generated from xtask/fit by `cargo xtask fit erfc`.

// -ln(sqrt(pi)), with a short first part
#define ERFC_OFFSET_1_float -0x1.250ep-1f
#define ERFC_OFFSET_2_float 0x1.f6e30cp-18f
#define ERFC_OFFSET_1_double -0x1.250d048e7a8p-1
#define ERFC_OFFSET_2_double 0x1.90bd0a81aa4e5p-43

// R(x) in erfc(x) = e^(-x^2) / sqrt(pi) * u / (x u + 11/16 + R(x)), where u = x + 5/4
// On [0, 10.25], degree 4/5, error 0.075 * 2^-24.
#define erfc_bend_above_float(C) \
  C(0x1.229a4cp-6f) C(0x1.120bdap-3f) C(-0x1.ed4fa6p-8f) C(-0x1.7a8daep-6f) \
  C(-0x1.39011ap-7f)
COEFFICIENTS(float, erfc_bend_above_float)
#define erfc_bend_below_float(C) \
  C(0x1p0f) C(0x1.58328ep0f) C(0x1.b9975ep-1f) C(0x1.2ef7e8p-2f) \
  C(0x1.9f732p-5f) C(0x1.014afap-17f)
COEFFICIENTS(float, erfc_bend_below_float)
#ifdef HAS_FP64
// On [0, 27.5], degree 10/10, error 0.013 * 2^-53.
#define erfc_bend_above_double(C) \
  C(0x1.229a48a68490bp-6) C(0x1.3981661f0742ap-3) C(0x1.2ff3c7098167ep-3) C(0x1.ad9b656a4f47dp-5) \
  C(-0x1.4ce0edb1fbf29p-7) C(-0x1.3d957f5a7e329p-6) C(-0x1.49892929ce8aep-7) C(-0x1.92d7d8a9ad484p-9) \
  C(-0x1.3c17429cb5bd5p-11) C(-0x1.3050fac4f449ep-14) C(-0x1.1e7f9450c1889p-18)
COEFFICIENTS(double, erfc_bend_above_double)
#define erfc_bend_below_double(C) \
  C(0x1p0) C(0x1.372383d1c0145p1) C(0x1.75cd29697490ep1) C(0x1.1fa8eee8f7653p1) \
  C(0x1.3791d44335b71p0) C(0x1.ee9045ba97107p-2) C(0x1.2331a8840178ep-3) C(0x1.f7a577ba468fcp-6) \
  C(0x1.33dc345d5bb9p-8) C(0x1.e55685cce956dp-12) C(0x1.7dff706b0d8fap-16)
COEFFICIENTS(double, erfc_bend_below_double)
#endif

// 2^64 erfc(x) 2^(x^2 / LN_2_1)
// On [0, 10.25], degree 4/4, error 1.566 * 2^-24.
#define erfc_ratio_above_float(C) \
  C(0x1p64f) C(0x1.dbed28p63f) C(0x1.a1e38ap62f) C(0x1.311f4ep60f) \
  C(0x1.036aaap47f)
COEFFICIENTS(float, erfc_ratio_above_float)
#define erfc_ratio_below_float(C) \
  C(0x1p0f) C(0x1.0769ep1f) C(0x1.baf326p0f) C(0x1.7114c2p-1f) \
  C(0x1.0edfe8p-3f)
COEFFICIENTS(float, erfc_ratio_below_float)

// 2^64 erfc(x) e^(x^2)
#ifdef HAS_FP64
// On [0, 27.5], degree 9/10, error 0.723 * 2^-53.
#define erfc_ratio_above_double(C) \
  C(0x1p64) C(0x1.186c2cc130eebp65) C(0x1.2feb5cc8c5547p65) C(0x1.a285e08d048dcp64) \
  C(0x1.8f909a33b83fp63) C(0x1.11229ac30500bp62) C(0x1.0b57adebcf0a3p60) C(0x1.6a87f207a13bp57) \
  C(0x1.375d00a17afcdp54) C(0x1.05d4ff104badp50)
COEFFICIENTS(double, erfc_ratio_above_double)
#define erfc_ratio_below_double(C) \
  C(0x1p0) C(0x1.a8dae74345c8cp1) C(0x1.47a8941086c4fp2) C(0x1.361206376c172p2) \
  C(0x1.8fed3538ed275p1) C(0x1.70a4be1160314p0) C(0x1.ee1a5db599e94p-2) C(0x1.de29ed6127fb1p-4) \
  C(0x1.4230f156e3661p-6) C(0x1.13f043a17de5ap-9) C(0x1.d015cd7d13df7p-14)
COEFFICIENTS(double, erfc_ratio_below_double)
#endif

// 2^-64 (2^(r / LN_2_1) - 1) / r
// On [-0.347, 0.347], degree 4, error 1.061 * 2^-24.
#define erfc_power_float(C) \
  C(0x1.00001ap-64f) C(0x1.fffe46p-66f) C(0x1.555d7ep-67f) C(0x1.573e6ep-69f) \
  C(0x1.0ed936p-71f)
COEFFICIENTS(float, erfc_power_float)
