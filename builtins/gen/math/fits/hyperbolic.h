// Generated from xtask/fit by `cargo xtask fit hyperbolic`.

// ln(2) / 2
#define HALF_LN_2_float 0x1.62e43p-2f
#define HALF_LN_2_double 0x1.62e42fefa39efp-2

// (sinh(r) - r) / r^3 in z = r^2
// On [0, 0.1202], degree 1, error 0.221 * 2^-24.
#define sinh_series_float(C) \
  C(0x1.5554bp-3f) C(0x1.1227ap-7f)
COEFFICIENTS(float, sinh_series_float)
#ifdef HAS_FP64
// On [0, 0.1202], degree 4, error 0.002 * 2^-53.
#define sinh_series_double(C) \
  C(0x1.5555555555559p-3) C(0x1.111111110f651p-7) C(0x1.a01a01b005cebp-13) C(0x1.71ddf8086e705p-19) \
  C(0x1.af5f39be273cbp-26)
COEFFICIENTS(double, sinh_series_double)
#endif

// (cosh(r) - 1) / z in z = r^2
// On [0, 0.1202], degree 2, error 0.002 * 2^-24.
#define cosh_series_float(C) \
  C(0x1p-1f) C(0x1.5554e4p-5f) C(0x1.6d5156p-10f)
COEFFICIENTS(float, cosh_series_float)
#ifdef HAS_FP64
// On [0, 0.1202], degree 4, error 0.032 * 2^-53.
#define cosh_series_double(C) \
  C(0x1.000000000000cp-1) C(0x1.555555554fdf9p-5) C(0x1.6c16c1860b836p-10) C(0x1.a01995abbd92ap-16) \
  C(0x1.28b106950098dp-22)
COEFFICIENTS(double, cosh_series_double)
#endif

// (tanh(r) - r) / r^3 in z = r^2
// On [0, 0.0301], degree 1, error 0.933 * 2^-24.
#define tanh_series_float(C) \
  C(-0x1.554fe8p-2f) C(0x1.0c7ee8p-3f)
COEFFICIENTS(float, tanh_series_float)
#ifdef HAS_FP64
// On [0, 0.0301], degree 5, error 0.038 * 2^-53.
#define tanh_series_double(C) \
  C(-0x1.55555555554bbp-2) C(0x1.11111110e049ap-3) C(-0x1.ba1ba115d77e2p-5) C(0x1.664ec94477e1cp-6) \
  C(-0x1.223c4be83ef6ap-7) C(0x1.c37bdd2579befp-9)
COEFFICIENTS(double, tanh_series_double)
#endif

// (tanh(r) - r) / r^3 in z = r^2
// On [0, 0.3025], degree 3, error 0.619 * 2^-24.
#define wide_tanh_series_float(C) \
  C(-0x1.555452p-2f) C(0x1.10cefcp-3f) C(-0x1.af7d38p-5f) C(0x1.0d5184p-6f)
COEFFICIENTS(float, wide_tanh_series_float)
