// Generated from xtask/fit by `cargo xtask fit log`.

// ln(2)
#define LN_2_float 0x1.62e43p-1f
#define LN_2_double 0x1.62e42fefa39efp-1

// log10(2)
#define LOG10_2_float 0x1.344136p-2f
#define LOG10_2_double 0x1.34413509f79ffp-2

// log10(e)
#define LOG10_E_1_float 0x1.bcb7b2p-2f
#define LOG10_E_2_float -0x1.5b235ep-27f
#define LOG10_E_1_double 0x1.bcb7b1526e50ep-2
#define LOG10_E_2_double 0x1.95355baaafad3p-57

// (ln(m) - 2s) / s^3 in z = s^2, where s = (m - 1) / (m + 1)
#ifdef HAS_FP64
// On [0, 0.02944], degree 6, error 0.011 * 2^-53.
#define log_series_double(C) \
  C(0x1.5555555555592p-1) C(0x1.999999997ff58p-2) C(0x1.24924941dc693p-2) C(0x1.c71c5218d2127p-3) \
  C(0x1.74663bf748ff6p-3) C(0x1.39a201a70def9p-3) C(0x1.2f02c4393e37ap-3)
COEFFICIENTS(double, log_series_double)
#endif

// (ln(1 + f) - f) / f^2
// On [-0.293, 0.4143], degree 8, error 0.070 * 2^-24.
#define precise_log_tail_float(C) \
  C(-0x1.fffff8p-2f) C(0x1.55555p-2f) C(-0x1.000432p-2f) C(0x1.99a418p-3f) \
  C(-0x1.5425b4p-3f) C(0x1.226e12p-3f) C(-0x1.0f40b2p-3f) C(0x1.086166p-3f) \
  C(-0x1.384304p-4f)
COEFFICIENTS(float, precise_log_tail_float)

// (ln(1 + f) - f) / f^2
// On [-0.25, 0.5], degree 8, error 0.085 * 2^-24.
#define log1p_tail_float(C) \
  C(-0x1p-1f) C(0x1.5555a6p-2f) C(-0x1.00005p-2f) C(0x1.9968f6p-3f) \
  C(-0x1.54eac6p-3f) C(0x1.2883c4p-3f) C(-0x1.0db99cp-3f) C(0x1.ad634ap-4f) \
  C(-0x1.72582ap-5f)
COEFFICIENTS(float, log1p_tail_float)

// log2(1 + f) / f - LOG2_E
// On [-0.293, 0.4143], degree 9, error 0.079 * 2^-24.
#define log2_tail_float(C) \
  C(0x1.49eba2p-26f) C(-0x1.71547p-1f) C(0x1.ec7096p-2f) C(-0x1.715acap-2f) \
  C(0x1.277e8ap-2f) C(-0x1.eab062p-3f) C(0x1.a2f43ap-3f) C(-0x1.8791c8p-3f) \
  C(0x1.7dc716p-3f) C(-0x1.c253ccp-4f)
COEFFICIENTS(float, log2_tail_float)

// (ln(1 + f) - f + f^2 / 2) / f^3
// On [-0.293, 0.4143], degree 7, error 0.098 * 2^-24.
#define log_cubic_series_float(C) \
  C(0x1.555554p-2f) C(-0x1.000228p-2f) C(0x1.99a028p-3f) C(-0x1.54720cp-3f) \
  C(0x1.22d782p-3f) C(-0x1.0d852ep-3f) C(0x1.056ceap-3f) C(-0x1.38dfaep-4f)
COEFFICIENTS(float, log_cubic_series_float)

// (ln(1 + f) - f) / f^2
// On [-0.293, 0.4143], degree 7, error 0.509 * 2^-24.
#define log_tail_float(C) \
  C(-0x1.fffffap-2f) C(0x1.5556f4p-2f) C(-0x1.0004b4p-2f) C(0x1.98d2a8p-3f) \
  C(-0x1.5358eap-3f) C(0x1.318262p-3f) C(-0x1.25207ep-3f) C(0x1.661872p-4f)
COEFFICIENTS(float, log_tail_float)
