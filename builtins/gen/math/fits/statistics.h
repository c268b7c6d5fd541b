// Generated from xtask/fit by `cargo xtask fit statistics`.

// sqrt(1/2)
#define SQRT_HALF_1_float 0x1.6a09e6p-1f
#define SQRT_HALF_2_float 0x1.9fcef4p-27f
#define SQRT_HALF_1_double 0x1.6a09e667f3bcdp-1
#define SQRT_HALF_2_double -0x1.bdd3413b26456p-55

// (x + 1/2) erfc(x) e^(x^2) in q = (x - 3) / (x + 3)
// On [-1, 1], degree 11, error 0.673 * 2^-24.
#define erfcx_series_float(C) \
  C(0x1.40c522p-1f) C(-0x1.15c084p-4f) C(-0x1.859ef6p-6f) C(0x1.09832ep-4f) \
  C(-0x1.e89346p-5f) C(0x1.17cf68p-5f) C(-0x1.851efp-7f) C(0x1.48a33cp-10f) \
  C(0x1.e7f23ap-11f) C(-0x1.81345cp-12f) C(-0x1.6f0d72p-15f) C(0x1.50efe8p-15f)
COEFFICIENTS(float, erfcx_series_float)
#ifdef HAS_FP64
// On [-1, 1], degree 23, error 0.801 * 2^-53.
#define erfcx_series_double(C) \
  C(0x1.40c522d7e4987p-1) C(-0x1.15c084bb9e8f4p-4) C(-0x1.85a15c58a97bfp-6) C(0x1.098366a5b46d5p-4) \
  C(-0x1.e88b803a60564p-5) C(0x1.17ca2877f1a33p-5) C(-0x1.8574c404c9547p-7) C(0x1.4b884e4223c54p-10) \
  C(0x1.ef1bd8f99192fp-11) C(-0x1.98db50c99c8b9p-12) C(-0x1.b910eb3bd46adp-15) C(0x1.065a3222c568fp-14) \
  C(0x1.4bccfe8bea91fp-19) C(-0x1.513b0bea0e4e8p-17) C(-0x1.81fa091bf4e3p-22) C(0x1.d20b146093385p-20) \
  C(0x1.69b20fbd9732ap-23) C(-0x1.4af92d65fa97bp-22) C(-0x1.031592904ad3p-24) C(0x1.b4f5843b41fc3p-25) \
  C(0x1.df074b26c3042p-27) C(-0x1.c7d907d73a6b8p-28) C(-0x1.b62048d0f2c74p-30) C(0x1.0c9db8847337p-31)
COEFFICIENTS(double, erfcx_series_double)
#endif

// sqrt(pi) / 2
#define ERFINV_SLOPE_float 0x1.c5bf8ap-1f
#define ERFINV_SLOPE_double 0x1.c5bf891b4ef6bp-1

// (erfinv(x) / x - ERFINV_SLOPE) / w in w = -ln(1 - x^2)
#ifdef HAS_FP64
// On [0, 6.25], degree 8/8, error 0.054 * 2^-53.
#define erfinv_centre_above_double(C) \
  C(0x1.db29fb2fee5f3p-3) C(0x1.0da6055efbd51p-5) C(0x1.733e400f335f6p-7) C(0x1.3e6c8263e3c59p-10) \
  C(0x1.5e35de1658e8p-13) C(0x1.8d664031bb549p-17) C(0x1.7e57a9810e54ep-21) C(0x1.690d9f53dd9fap-26) \
  C(0x1.82014a02638e1p-33)
COEFFICIENTS(double, erfinv_centre_above_double)
#define erfinv_centre_below_double(C) \
  C(0x1p0) C(0x1.793611888e23p-4) C(0x1.bceacaf3bcf02p-5) C(0x1.06d7376466e36p-8) \
  C(0x1.e096e6d8ef6cbp-11) C(0x1.973dd094a9747p-15) C(0x1.3e5032f7fcdfbp-18) C(0x1.1dad599952fbbp-23) \
  C(0x1.b44cb9432cab1p-29)
COEFFICIENTS(double, erfinv_centre_below_double)
#endif

// erfinv(x) / x - sqrt(w) in t = sqrt(w) - 5/2
#ifdef HAS_FP64
// On [0, 24.8], degree 15/16, error 0.615 * 2^-53.
#define erfinv_tail_above_double(C) \
  C(-0x1.4ffbe08984c39p-3) C(-0x1.55007e7fd8918p-3) C(-0x1.59bc5cf01a6f5p-3) C(-0x1.1e883121626ffp-3) \
  C(-0x1.19882864fe429p-4) C(-0x1.a164063463c48p-5) C(-0x1.103ae0e7dee03p-6) C(-0x1.4fa2319a66dap-7) \
  C(-0x1.5ba74d0841169p-9) C(-0x1.4d7da867c370dp-10) C(-0x1.130415e2e9ecap-12) C(-0x1.7a6cc29fc4096p-14) \
  C(-0x1.4832251bcb78ap-16) C(-0x1.30e963763b2dcp-20) C(-0x1.2a8953cf12b7cp-26) C(-0x1.a8659e467fb35p-35)
COEFFICIENTS(double, erfinv_tail_above_double)
#define erfinv_tail_below_double(C) \
  C(0x1p0) C(0x1.d052abc4ed36fp-1) C(0x1.2541e0a452d5bp0) C(0x1.779bce655e5bep-1) \
  C(0x1.0de8557159ee8p-1) C(0x1.0fca14ce24982p-2) C(0x1.166815a5d08a7p-3) C(0x1.c9b6af5e0efb2p-5) \
  C(0x1.670660fe1c7bdp-6) C(0x1.e99995f1d956ep-8) C(0x1.20e9ba0ee805fp-9) C(0x1.363bd8851b15dp-11) \
  C(0x1.3a70b4a919a8ep-13) C(0x1.16f3e4b724ae5p-16) C(0x1.503ca083105ecp-21) C(0x1.d445896e030c5p-28) \
  C(0x1.c6ff49c024c25p-37)
COEFFICIENTS(double, erfinv_tail_below_double)
#endif
