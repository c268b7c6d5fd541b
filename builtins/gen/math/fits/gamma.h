// Generated from xtask/fit by `cargo xtask fit gamma`.

// log2(e), with a short first part
#define SHORT_LOG2_E_1_float 0x1.7154p0f
#define SHORT_LOG2_E_2_float 0x1.d94aep-18f
#define SHORT_LOG2_E_1_double 0x1.71547652b8p0
#define SHORT_LOG2_E_2_double 0x1.7f0bbbe87fedp-43

// log2(sqrt(2 pi) e^-1.5)
#define GAMMA_OFFSET_float -0x1.ad34fp-1f
#define GAMMA_OFFSET_double -0x1.ad34efae9ab03p-1

// gamma(t) / (sqrt(2 pi) t^(t - 1/2) e^-t) - 1 in x = t - 1
// On [0, 45], degree 2/3, error 0.039 * 2^-24.
#define stirling_ratio_above_float(C) \
  C(0x1.59db3p-4f) C(0x1.b4e3ecp-4f) C(0x1.31d022p-5f)
COEFFICIENTS(float, stirling_ratio_above_float)
#define stirling_ratio_below_float(C) \
  C(0x1p0f) C(0x1.20a092p1f) C(0x1.b592fcp0f) C(0x1.cab8p-2f)
COEFFICIENTS(float, stirling_ratio_below_float)
#ifdef HAS_FP64
// On [0, 186], degree 7/7, error 1.671 * 2^-53.
#define stirling_ratio_above_double(C) \
  C(0x1.59db309e65fd7p-4) C(0x1.165a5f7c8f06dp-2) C(0x1.72feea5657b16p-2) C(0x1.08cd7a542a56p-2) \
  C(0x1.af046c9530e5p-4) C(0x1.7f23ec7313159p-6) C(0x1.2655a62e732ffp-9) C(0x1.7fcdc81e4b34dp-55)
COEFFICIENTS(double, stirling_ratio_above_double)
#define stirling_ratio_below_double(C) \
  C(0x1p0) C(0x1.0d80aaa759fe7p2) C(0x1.dfdae3578f94ap2) C(0x1.d6bfcef794e29p2) \
  C(0x1.1499d90ab0b0ap2) C(0x1.8857a97db5d68p0) C(0x1.39cca3444dac3p-2) C(0x1.b9807945b5bbdp-6)
COEFFICIENTS(double, stirling_ratio_below_double)
#endif

// 1 / Euler's constant
#define LGAMMA_DIVISOR_AT_1_float 0x1.bb8226p0f
#define LGAMMA_DIVISOR_AT_1_double 0x1.bb8226f502bf8p0

// (D - LGAMMA_DIVISOR_AT_1) / u - 1/2, where lgamma(1 + u) = u (u - 1) / D
// On [-0.5, 7], degree 4/4, error 0.952 * 2^-24.
#define lgamma_ratio_above_float(C) \
  C(0x1.e3873ap-3f) C(0x1.d6faf8p-3f) C(0x1.37a994p-6f) C(-0x1.cb1df2p-7f) \
  C(-0x1.021584p-10f)
COEFFICIENTS(float, lgamma_ratio_above_float)
#define lgamma_ratio_below_float(C) \
  C(0x1p0f) C(0x1.a0143ap0f) C(0x1.9548dp-1f) C(0x1.e757eep-4f) \
  C(0x1.d1da42p-9f)
COEFFICIENTS(float, lgamma_ratio_below_float)
#ifdef HAS_FP64
// On [-0.5, 7], degree 10/10, error 0.236 * 2^-53.
#define lgamma_ratio_above_double(C) \
  C(0x1.e386fa8b2962cp-3) C(0x1.a4daf7f8622e5p-1) C(0x1.1f60776545c61p0) C(0x1.7e07fdd9befe5p-1) \
  C(0x1.d821e91491a74p-3) C(0x1.aaf9a35282e4bp-7) C(-0x1.4f0a959a9b841p-7) C(-0x1.47b65f013814cp-9) \
  C(-0x1.b48a68bb67762p-13) C(-0x1.95ed0f152e4f5p-18) C(-0x1.5a10b49d9cdb7p-25)
COEFFICIENTS(double, lgamma_ratio_above_double)
#define lgamma_ratio_below_double(C) \
  C(0x1p0) C(0x1.087ff65e9356cp2) C(0x1.c6512c2b1140bp2) C(0x1.a4ca4c0120c54p2) \
  C(0x1.c8a6018c3781ap1) C(0x1.27dd9e771e72dp0) C(0x1.c0676fd9f645ep-3) C(0x1.76c31df8a8526p-6) \
  C(0x1.351ccb16121b8p-10) C(0x1.9766e0d558ff6p-16) C(0x1.045abde627957p-23)
COEFFICIENTS(double, lgamma_ratio_below_double)
#endif

// ln(sqrt(2 pi)) - 1/2
#define LGAMMA_OFFSET_float 0x1.acfe3ap-2f
#define LGAMMA_OFFSET_double 0x1.acfe390c97d69p-2

// x (lgamma(x) - (x - 1/2) (ln(x) - 1) - LGAMMA_OFFSET) in z = 1 / x^2
// On [0, 0.015625], degree 1, error 0.001 * 2^-24.
#define stirling_series_float(C) \
  C(0x1.55553cp-4f) C(-0x1.69bc42p-9f)
COEFFICIENTS(float, stirling_series_float)
#ifdef HAS_FP64
// On [0, 0.015625], degree 4, error 0.075 * 2^-53.
#define stirling_series_double(C) \
  C(0x1.5555555554697p-4) C(-0x1.6c16c10ebd413p-9) C(0x1.a01870be3a1b3p-11) C(-0x1.37523f9b4a60cp-11) \
  C(0x1.8dc018b942135p-11)
COEFFICIENTS(double, stirling_series_double)
#endif

// LGAMMA_OFFSET, in two words
#define LGAMMA_OFFSET_1_float 0x1.acfe3ap-2f
#define LGAMMA_OFFSET_2_float -0x1.e6d052p-27f
#define LGAMMA_OFFSET_1_double 0x1.acfe390c97d69p-2
#define LGAMMA_OFFSET_2_double 0x1.3494bc9001442p-56

// (x (lgamma(x) - (x - 1/2) (ln(x) - 1) - LGAMMA_OFFSET) - 1/12) / z in z = 1 / x^2
// On [0, 0.25], degree 1/1, error 0.023 * 2^-24.
#define stirling_tail_above_float(C) \
  C(-0x1.6c0306p-9f) C(-0x1.cd575ap-11f)
COEFFICIENTS(float, stirling_tail_above_float)
#define stirling_tail_below_float(C) \
  C(0x1p0f) C(0x1.31cf94p-1f)
COEFFICIENTS(float, stirling_tail_below_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 5/5, error 0.007 * 2^-53.
#define stirling_tail_above_double(C) \
  C(-0x1.6c16c16c0fe64p-9) C(-0x1.39e4f1c915d4dp-5) C(-0x1.402ccd2690672p-3) C(-0x1.bbf82cdd13753p-3) \
  C(-0x1.59d7645ceebfp-4) C(-0x1.978bceac40dcap-9)
COEFFICIENTS(double, stirling_tail_above_double)
#define stirling_tail_below_double(C) \
  C(0x1p0) C(0x1.c28e864b41033p3) C(0x1.e0b6e59581f12p5) C(0x1.71fbacdaa9719p6) \
  C(0x1.7c30fad63e7cep5) C(0x1.6aa6d2ed08294p2)
COEFFICIENTS(double, stirling_tail_below_double)
#endif

// D - 7/4 - 5u/8, where lgamma(1 + u) = u (u - 1) / D
// On [-0.25, 2], degree 4/4, error 0.019 * 2^-24.
#define precise_lgamma_ratio_above_float(C) \
  C(-0x1.1f7644p-6f) C(0x1.5bf32ap-4f) C(0x1.f19ebap-11f) C(-0x1.4542b4p-4f) \
  C(-0x1.4430ep-6f)
COEFFICIENTS(float, precise_lgamma_ratio_above_float)
#define precise_lgamma_ratio_below_float(C) \
  C(0x1p0f) C(0x1.7d876ap0f) C(0x1.3cfb0cp-1f) C(0x1.f97dcap-5f) \
  C(-0x1.03232p-11f)
COEFFICIENTS(float, precise_lgamma_ratio_below_float)
#ifdef HAS_FP64
// On [-0.25, 2], degree 8/8, error 0.025 * 2^-53.
#define precise_lgamma_ratio_above_double(C) \
  C(-0x1.1f7642bf50207p-6) C(0x1.b0875fa0477e3p-5) C(0x1.1c493b3c7fb4p-3) C(0x1.6499c871330e4p-8) \
  C(-0x1.327e95913a8e3p-3) C(-0x1.db9ed9b0f4a6ap-4) C(-0x1.15bf1e39ed7c8p-5) C(-0x1.ff135b468ab32p-9) \
  C(-0x1.120108b81cebfp-13)
COEFFICIENTS(double, precise_lgamma_ratio_above_double)
#define precise_lgamma_ratio_below_double(C) \
  C(0x1p0) C(0x1.a94f7234fc3bcp1) C(0x1.175119f4db939p2) C(0x1.70e06f3e6b278p1) \
  C(0x1.01845914915bfp0) C(0x1.6d772fa0b3ae5p-3) C(0x1.ca6671772e7fep-7) C(0x1.5b00f9033884p-12) \
  C(-0x1.87a8371c86bd7p-22)
COEFFICIENTS(double, precise_lgamma_ratio_below_double)
#endif

// (sin(pi r) / (pi r (1 - z)) - 1 + 5z/8) / z in z = r^2
// On [0, 0.25], degree 3, error 0.006 * 2^-24.
#define sinc_series_float(C) \
  C(-0x1.46996p-6f) C(0x1.559ed8p-3f) C(-0x1.87ff6p-6f) C(0x1.15c9eap-9f)
COEFFICIENTS(float, sinc_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 7, error 0.000 * 2^-53.
#define sinc_series_double(C) \
  C(-0x1.4699894c1f4c8p-6) C(0x1.559f9ee16d30dp-3) C(-0x1.884a2c85033b2p-6) C(0x1.20eeca50ed19cp-9) \
  C(-0x1.292a04bd590abp-13) C(0x1.c3a239be30825p-18) C(-0x1.080816ea02281p-22) C(0x1.dd9652505c05cp-28)
COEFFICIENTS(double, sinc_series_double)
#endif

// The terms of Stirling's series, B(2k) / (2k (2k - 1)) from k = 1 on, in two words each
#ifdef HAS_FP64
static constant double stirling_terms[] = {
  0x1.5555555555555p-4, 0x1.5555555555555p-58, -0x1.6c16c16c16c17p-9, 0x1.f49f49f49f49fp-64,
  0x1.a01a01a01a01ap-11, 0x1.a01a01a01a01ap-71, -0x1.3813813813814p-11, 0x1.fb1fb1fb1fb2p-65,
  0x1.b951e2b18ff23p-11, 0x1.5c3a9ce01b952p-65, -0x1.f6ab0d9993c7dp-10, 0x1.f82553c999b0ep-64,
  0x1.a41a41a41a41ap-8, 0x1.069069069069p-62, -0x1.e4286cb0f5398p-6, 0x1.1efcdab896745p-61,
  0x1.6fe96381e068p-3, -0x1.79e2405a71f88p-61, -0x1.6476701181f3ap0, 0x1.24246319da678p-56,
};
#endif
