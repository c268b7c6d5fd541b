// Generated from xtask/fit by `cargo xtask fit exp`.

// log2(e)
#define LOG2_E_float 0x1.715476p0f
#define LOG2_E_double 0x1.71547652b82fep0

// log2(10)
#define LOG2_10_float 0x1.a934fp1f
#define LOG2_10_double 0x1.a934f0979a371p1

// log2(e), in positive parts
#define LOG2_E_1_float 0x1.715476p0f
#define LOG2_E_2_float 0x1.4ae0cp-26f
#define LOG2_E_1_double 0x1.71547652b82fep0
#define LOG2_E_2_double 0x1.777d0ffda0d24p-56

// log2(10), in positive parts
#define LOG2_10_1_float 0x1.a934fp1f
#define LOG2_10_2_float 0x1.2f346ep-24f
#define LOG2_10_1_double 0x1.a934f0979a371p1
#define LOG2_10_2_double 0x1.7f2495fb7fa6dp-53

// ln(2); n times the first part is exact
#define LN_2_1_float 0x1.62e4p-1f
#define LN_2_2_float 0x1.7f7d1cp-20f
#define LN_2_1_double 0x1.62e42fefa38p-1
#define LN_2_2_double 0x1.ef35793c7673p-45

// log10(2), likewise
#define LOG10_2_1_float 0x1.344p-2f
#define LOG10_2_2_float 0x1.3509f8p-18f
#define LOG10_2_1_double 0x1.34413509f78p-2
#define LOG10_2_2_double 0x1.fef311f12b358p-46

// (e^r - 1) / r
// On [-0.3467, 0.3467], degree 4, error 1.075 * 2^-24.
#define exp_series_float(C) \
  C(0x1.ffffeep-1f) C(0x1.fffdbcp-2f) C(0x1.555d4ap-3f) C(0x1.573d5ep-5f) \
  C(0x1.0eb842p-7f)
COEFFICIENTS(float, exp_series_float)
#ifdef HAS_FP64
// On [-0.3467, 0.3467], degree 9, error 1.498 * 2^-53.
#define exp_series_double(C) \
  C(0x1.0000000000012p0) C(0x1.ffffffffffdd9p-2) C(0x1.555555554d6fcp-3) C(0x1.55555555a2d52p-5) \
  C(0x1.1111112ab6f49p-7) C(0x1.6c16c08fba262p-10) C(0x1.a0198085a42efp-13) C(0x1.a01be04b1737dp-16) \
  C(0x1.72f4546ce561ep-19) C(0x1.26ca6f6fa8022p-22)
COEFFICIENTS(double, exp_series_double)
#endif

// (2^r - 1) / r
// On [-0.5001, 0.5001], degree 4, error 1.057 * 2^-24.
#define exp2_series_float(C) \
  C(0x1.62e424p-1f) C(0x1.ebf9b4p-3f) C(0x1.c6babep-5f) C(0x1.3cece6p-7f) \
  C(0x1.5aaaaep-10f)
COEFFICIENTS(float, exp2_series_float)
#ifdef HAS_FP64
// On [-0.5001, 0.5001], degree 9, error 1.490 * 2^-53.
#define exp2_series_double(C) \
  C(0x1.62e42fefa3a08p-1) C(0x1.ebfbdff82c37cp-3) C(0x1.c6b08d703f8f2p-5) C(0x1.3b2ab6fbeca3cp-7) \
  C(0x1.5d87fe996be12p-10) C(0x1.430912345aa0dp-13) C(0x1.ffcb5db7c1eabp-17) C(0x1.62c1bbb8e8e79p-20) \
  C(0x1.b66dc496b40a2p-24) C(0x1.e2fde9c0db461p-28)
COEFFICIENTS(double, exp2_series_double)
#endif

// (10^r - 1) / r
// On [-0.15056, 0.15056], degree 4, error 1.058 * 2^-24.
#define exp10_series_float(C) \
  C(0x1.26bb12p1f) C(0x1.5350cep1f) C(0x1.04761ap1f) C(0x1.2d834ep0f) \
  C(0x1.11effcp-1f)
COEFFICIENTS(float, exp10_series_float)
#ifdef HAS_FP64
// On [-0.15056, 0.15056], degree 10, error 0.029 * 2^-53.
#define exp10_series_double(C) \
  C(0x1.26bb1bbb55516p1) C(0x1.53524c73cea78p1) C(0x1.0470591de2b49p1) C(0x1.2bd7609fd4d41p0) \
  C(0x1.1429ffd21e8c4p-1) C(0x1.a7ed70a26bb34p-3) C(0x1.16e4def1110f3p-4) C(0x1.41165d829dd48p-6) \
  C(0x1.4899cbad65a45p-8) C(0x1.2f7564e61e01bp-10) C(0x1.f79b8ac09bc66p-13)
COEFFICIENTS(double, exp10_series_double)
#endif

// tanh(r / 2) / r in z = r^2
#ifdef HAS_FP64
// On [0, 0.1203], degree 2/2, error 0.011 * 2^-53.
#define exp_ratio_above_double(C) \
  C(0x1p-1) C(0x1.c70f505538b4dp-7) C(0x1.152eb0db7d6f1p-15)
COEFFICIENTS(double, exp_ratio_above_double)
#define exp_ratio_below_double(C) \
  C(0x1p0) C(0x1.c719296aa3783p-4) C(0x1.03fb3f694449p-10)
COEFFICIENTS(double, exp_ratio_below_double)
#endif

// tanh(r ln(2) / 2) / r in z = r^2
#ifdef HAS_FP64
// On [0, 0.2502], degree 2/2, error 0.010 * 2^-53.
#define exp2_ratio_above_double(C) \
  C(0x1.62e42fefa39efp-2) C(0x1.2f16fcce6e87bp-8) C(0x1.62c7756723203p-18)
COEFFICIENTS(double, exp2_ratio_above_double)
#define exp2_ratio_below_double(C) \
  C(0x1p0) C(0x1.b54e487c8a668p-5) C(0x1.e0177b0efaaf3p-13)
COEFFICIENTS(double, exp2_ratio_below_double)
#endif

// tanh(r ln(10) / 2) / r in z = r^2
#ifdef HAS_FP64
// On [0, 0.0227], degree 2/2, error 0.036 * 2^-53.
#define exp10_ratio_above_double(C) \
  C(0x1.26bb1bbb55515p0) C(0x1.5b3448f24947p-3) C(0x1.184761d39a68dp-9)
COEFFICIENTS(double, exp10_ratio_above_double)
#define exp10_ratio_below_double(C) \
  C(0x1p0) C(0x1.2d9bd7cef388ap-1) C(0x1.c8b9cee60d12bp-6)
COEFFICIENTS(double, exp10_ratio_below_double)
#endif

// (e^r - 1 - r) / r^2
// On [-0.3467, 0.3467], degree 4, error 0.234 * 2^-24.
#define expm1_series_float(C) \
  C(0x1.fffffep-2f) C(0x1.5554bp-3f) C(0x1.555716p-5f) C(0x1.12279ep-7f) \
  C(0x1.6b7372p-10f)
COEFFICIENTS(float, expm1_series_float)
#ifdef HAS_FP64
// On [-0.3467, 0.3467], degree 9, error 0.173 * 2^-53.
#define expm1_series_double(C) \
  C(0x1.0000000000005p-1) C(0x1.555555555553fp-3) C(0x1.5555555552109p-5) C(0x1.11111111177ep-7) \
  C(0x1.6c16c17f30f97p-10) C(0x1.a01a017d88735p-13) C(0x1.a019a698bf9b7p-16) C(0x1.71de74741e148p-19) \
  C(0x1.28a29a83a5c93p-22) C(0x1.ae8b86bb48a5fp-26)
COEFFICIENTS(double, expm1_series_double)
#endif

// ln(2), and what its rounding leaves
#define NATS_PER_BIT_1_float 0x1.62e43p-1f
#define NATS_PER_BIT_2_float -0x1.05c61p-29f
#define NATS_PER_BIT_1_double 0x1.62e42fefa39efp-1
#define NATS_PER_BIT_2_double 0x1.abc9e3b39803fp-56

// ln(10), likewise
#define NATS_PER_DIGIT_1_float 0x1.26bb1cp1f
#define NATS_PER_DIGIT_2_float -0x1.12aabap-25f
#define NATS_PER_DIGIT_1_double 0x1.26bb1bbb55516p1
#define NATS_PER_DIGIT_2_double -0x1.f48ad494ea3e9p-53

// (2^r - 1) / r
// On [-0.5001, 0.5001], degree 5, error 0.044 * 2^-24.
#define precise_exp2_series_float(C) \
  C(0x1.62e43p-1f) C(0x1.ebfbd4p-3f) C(0x1.c6af72p-5f) C(0x1.3b333cp-7f) \
  C(0x1.5f0dd8p-10f) C(0x1.3e026p-13f)
COEFFICIENTS(float, precise_exp2_series_float)
#ifdef HAS_FP64
// On [-0.5001, 0.5001], degree 10, error 0.035 * 2^-53.
#define precise_exp2_series_double(C) \
  C(0x1.62e42fefa39fp-1) C(0x1.ebfbdff82c5a6p-3) C(0x1.c6b08d7049db2p-5) C(0x1.3b2ab6fb9fd35p-7) \
  C(0x1.5d87fe791c10cp-10) C(0x1.4309130f8df25p-13) C(0x1.ffcbfa77b2dbep-17) C(0x1.62bfc5f7faf6fp-20) \
  C(0x1.b5289a4271c64p-24) C(0x1.e61df8c7efc4ap-28) C(0x1.e4d07f323723fp-32)
COEFFICIENTS(double, precise_exp2_series_double)
#endif

// (e^r - 1 - r - r^2 / 2) / r^3
// On [-0.3467, 0.3467], degree 4, error 0.008 * 2^-24.
#define exp_cubic_series_float(C) \
  C(0x1.555554p-3f) C(0x1.5554f2p-5f) C(0x1.11130cp-7f) C(0x1.6d4122p-10f) \
  C(0x1.9dfe6cp-13f)
COEFFICIENTS(float, exp_cubic_series_float)
#ifdef HAS_FP64
// On [-0.3467, 0.3467], degree 9, error 0.003 * 2^-53.
#define exp_cubic_series_double(C) \
  C(0x1.5555555555559p-3) C(0x1.555555555554fp-5) C(0x1.111111110f657p-7) C(0x1.6c16c16c19c64p-10) \
  C(0x1.a01a01b0024a4p-13) C(0x1.a01a0192ac535p-16) C(0x1.71ddf812cfd3p-19) C(0x1.27e50974c740ep-22) \
  C(0x1.af5f262ff6739p-26) C(0x1.1f2905bcc335dp-29)
COEFFICIENTS(double, exp_cubic_series_double)
#endif
