// Generated from xtask/fit by `cargo xtask fit statistics`.

// sqrt(1/2)
#define SQRT_HALF_1_float 0x1.6a09e6p-1f
#define SQRT_HALF_2_float 0x1.9fcef4p-27f
#define SQRT_HALF_1_double 0x1.6a09e667f3bcdp-1
#define SQRT_HALF_2_double -0x1.bdd3413b26456p-55

// (x + 1/2) erfc(x) e^(x^2) - 1/2 in q = (x - 3) / (x + 3)
// On [-1, 1], degree 11, error 0.161 * 2^-24.
#define erfcx_series_float(C) \
  C(0x1.03148cp-3f) C(-0x1.15c07ep-4f) C(-0x1.85a19cp-6f) C(0x1.0982acp-4f) \
  C(-0x1.e88b88p-5f) C(0x1.17d57p-5f) C(-0x1.856812p-7f) C(0x1.46d694p-10f) \
  C(0x1.eca1eap-11f) C(-0x1.79c514p-12f) C(-0x1.8ad916p-15f) C(0x1.3ac58ap-15f)
COEFFICIENTS(float, erfcx_series_float)
#ifdef HAS_FP64
// On [-1, 1], degree 23, error 0.780 * 2^-53.
#define erfcx_series_double(C) \
  C(0x1.03148b5f9261bp-3) C(-0x1.15c084bb9e8f3p-4) C(-0x1.85a15c58a94f2p-6) C(0x1.098366a5b4696p-4) \
  C(-0x1.e88b803a629d4p-5) C(0x1.17ca2877f249cp-5) C(-0x1.8574c4045c21dp-7) C(0x1.4b884e414d074p-10) \
  C(0x1.ef1bd8cc21217p-11) C(-0x1.98db50b5c80d4p-12) C(-0x1.b910dfaefd878p-15) C(0x1.065a30febe26ep-14) \
  C(0x1.4bcb1be99ec1ap-19) C(-0x1.513af60caebe2p-17) C(-0x1.81e037b388727p-22) C(0x1.d209ff0580955p-20) \
  C(0x1.69786ee1eb7ffp-23) C(-0x1.4af4aa0f6907ep-22) C(-0x1.02c4cdae9423dp-24) C(0x1.b4ddc571bcd5dp-25) \
  C(0x1.de052e7649213p-27) C(-0x1.c7917a76b5a99p-28) C(-0x1.b4b9a37322396p-30) C(0x1.0c3f9a81400fap-31)
COEFFICIENTS(double, erfcx_series_double)
#endif

// sqrt(pi) / 2
#define ERFINV_SLOPE_float 0x1.c5bf8ap-1f
#define ERFINV_SLOPE_double 0x1.c5bf891b4ef6bp-1

// erfinv(x) / x - 1 in w = log2(1 - x^2)
// On [-8, 0], degree 9, error 0.362 * 2^-24.
#define erfinv_series_float(C) \
  C(-0x1.d203bcp-4f) C(-0x1.495c08p-3f) C(0x1.6b8a4cp-8f) C(0x1.9670b8p-11f) \
  C(-0x1.048d92p-15f) C(-0x1.0650f6p-17f) C(0x1.25b58p-22f) C(0x1.131f6ap-23f) \
  C(0x1.568c3p-27f) C(0x1.26754cp-32f)
COEFFICIENTS(float, erfinv_series_float)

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
// On [-0.15, 7.7], degree 5/5, error 0.495 * 2^-24.
#define erfinv_tail_above_float(C) \
  C(-0x1.4ffbd8p-3f) C(-0x1.f6615p-3f) C(-0x1.d470f8p-3f) C(-0x1.4856fcp-3f) \
  C(-0x1.aa08p-6f) C(-0x1.635732p-13f)
COEFFICIENTS(float, erfinv_tail_above_float)
#define erfinv_tail_below_float(C) \
  C(0x1p0f) C(0x1.631f6ap0f) C(0x1.75715ep0f) C(0x1.dac308p-1f) \
  C(0x1.cb5e12p-3f) C(0x1.e19204p-7f)
COEFFICIENTS(float, erfinv_tail_below_float)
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
