// Generated from xtask/fit by `cargo xtask fit asin`.

// pi
#define PI_float 0x1.921fb6p1f
#define PI_double 0x1.921fb54442d18p1

// pi / 4; three times the first part is exact
#define QUARTER_PI_1_float 0x1.921fb8p-1f
#define QUARTER_PI_2_float -0x1.5dde98p-24f
#define QUARTER_PI_1_double 0x1.921fb54442d18p-1
#define QUARTER_PI_2_double 0x1.1a62633145c07p-55

// tan(pi / 8)
#define TAN_PI_8_float 0x1.a8279ap-2f
#define TAN_PI_8_double 0x1.a827999fcef32p-2

// (asin(s) - s) / s^3 in z = s^2
// On [0, 0.25], degree 4, error 0.082 * 2^-24.
#define asin_series_float(C) \
  C(0x1.5555c8p-3f) C(0x1.330206p-4f) C(0x1.747b74p-5f) C(0x1.8c4134p-6f) \
  C(0x1.5959d6p-5f)
COEFFICIENTS(float, asin_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 11, error 0.134 * 2^-53.
#define asin_series_double(C) \
  C(0x1.555555555539p-3) C(0x1.333333336e80cp-4) C(0x1.6db6db427a841p-5) C(0x1.f1c72c38e5c1fp-6) \
  C(0x1.6e89f442622p-6) C(0x1.1c6be18161cf3p-6) C(0x1.c6fdc4ab1d674p-7) C(0x1.8ec2e860b18b3p-7) \
  C(0x1.abd00f164cb3dp-8) C(0x1.3ff42e9078063p-6) C(-0x1.09d26693a638bp-6) C(0x1.056d2a3096c25p-5)
COEFFICIENTS(double, asin_series_double)
#endif

// (atan(t) - t) / t^3 in z = t^2
// On [0, 1], degree 6, error 1.842 * 2^-24.
#define atan_series_float(C) \
  C(-0x1.5552dep-2f) C(0x1.99127cp-3f) C(-0x1.1f916ap-3f) C(0x1.985134p-4f) \
  C(-0x1.ed3512p-5f) C(0x1.95465p-6f) C(-0x1.3c158p-8f)
COEFFICIENTS(float, atan_series_float)
#ifdef HAS_FP64
// On [0, 0.1716], degree 9, error 0.318 * 2^-53.
#define atan_series_double(C) \
  C(-0x1.5555555555317p-2) C(0x1.999999994957fp-3) C(-0x1.2492490573cp-3) C(0x1.c71c65cc97b59p-4) \
  C(-0x1.745bc2ea55f1fp-4) C(0x1.3afc3186e4dbp-4) C(-0x1.10050d8cc9911p-4) C(0x1.d2539d4723097p-5) \
  C(-0x1.651442a128edp-5) C(0x1.5c46f2a04972cp-6)
COEFFICIENTS(double, atan_series_double)
#endif

// The same
// On [0, 1], degree 8, error 0.044 * 2^-24.
#define wide_atan_series_float(C) \
  C(-0x1.55553ep-2f) C(0x1.9991ecp-3f) C(-0x1.242118p-3f) C(0x1.c0944p-4f) \
  C(-0x1.582534p-4f) C(0x1.da98ecp-5f) C(-0x1.fe756ap-6f) C(0x1.65487p-7f) \
  C(-0x1.d58efap-10f)
COEFFICIENTS(float, wide_atan_series_float)

// The same
// On [0, 0.25], degree 4, error 0.091 * 2^-24.
#define precise_atan_series_float(C) \
  C(-0x1.555512p-2f) C(0x1.997b1cp-3f) C(-0x1.224b8p-3f) C(0x1.a012a4p-4f) \
  C(-0x1.a4361cp-5f)
COEFFICIENTS(float, precise_atan_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 11, error 0.036 * 2^-53.
#define precise_atan_series_double(C) \
  C(-0x1.5555555555516p-2) C(0x1.9999999991141p-3) C(-0x1.249249215ddc6p-3) C(0x1.c71c7090e63dap-4) \
  C(-0x1.745cf4caf54f6p-4) C(0x1.3b113dbd310b6p-4) C(-0x1.10f31ef4aab18p-4) C(0x1.dfe975ad4e7cfp-5) \
  C(-0x1.a3985be26b68fp-5) C(0x1.56f5a7c47a4e3p-5) C(-0x1.c17f6b2b4b651p-6) C(0x1.4b8376bcc844p-7)
COEFFICIENTS(double, precise_atan_series_double)
#endif

// The same
// On [0, 0.3165], degree 5, error 0.019 * 2^-24.
#define lean_atan_series_float(C) \
  C(-0x1.555546p-2f) C(0x1.999222p-3f) C(-0x1.23f4a2p-3f) C(0x1.bae30ap-4f) \
  C(-0x1.34790cp-4f) C(0x1.0c9f7cp-5f)
COEFFICIENTS(float, lean_atan_series_float)
#ifdef HAS_FP64
// On [0, 0.3165], degree 12, error 0.035 * 2^-53.
#define lean_atan_series_double(C) \
  C(-0x1.555555555551dp-2) C(0x1.9999999992a5bp-3) C(-0x1.249249222a47cp-3) C(0x1.c71c70efbdff8p-4) \
  C(-0x1.745d00fcbc7ap-4) C(0x1.3b12341ac3618p-4) C(-0x1.10ffc14e0fcc9p-4) C(0x1.e0c77f647b13dp-5) \
  C(-0x1.a8bd62b6b8307p-5) C(0x1.6b4acf2bfcc03p-5) C(-0x1.140d3b015e25cp-5) C(0x1.3b44846736d88p-6) \
  C(-0x1.7ee2eb11ea0f4p-8)
COEFFICIENTS(double, lean_atan_series_double)
#endif
