// Generated from xtask/fit by `cargo xtask fit erf`.

// erf(x) / x in z = x^2
// On [0, 15], degree 4/5, error 4.445 * 2^-24.
#define erf_ratio_above_float(C) \
  C(0x1.20dd7p0f) C(0x1.3805bap-2f) C(0x1.0ea1c6p-4f) C(0x1.0ad318p-7f) \
  C(0x1.329c42p-12f)
COEFFICIENTS(float, erf_ratio_above_float)
#define erf_ratio_below_float(C) \
  C(0x1p0f) C(0x1.34ec8ap-1f) C(0x1.47194cp-3f) C(0x1.86cc5p-6f) \
  C(0x1.0cecb8p-9f) C(0x1.209148p-16f)
COEFFICIENTS(float, erf_ratio_below_float)
#ifdef HAS_FP64
// On [0, 34.5], degree 11/12, error 3.667 * 2^-53.
#define erf_ratio_above_double(C) \
  C(0x1.20dd750429b6bp0) C(0x1.021a277a389e2p-2) C(0x1.25f4b22f7edd1p-4) C(0x1.1ac4574d57c8ep-7) \
  C(0x1.0999f490dc76dp-10) C(0x1.41795c9ab1e9ep-14) C(0x1.4d3f39229b58cp-18) C(0x1.006e35c1c1b61p-22) \
  C(0x1.2ccc03b8bf603p-27) C(0x1.01d7f83f9c71fp-32) C(0x1.b5f51f1a5742ap-39) C(0x1.3b6795b2a865fp-47)
COEFFICIENTS(double, erf_ratio_above_double)
#define erf_ratio_below_double(C) \
  C(0x1p0) C(0x1.1d0903913b114p-1) C(0x1.3180b3886dc2ap-3) C(0x1.a1f45254bfb44p-6) \
  C(0x1.978fcb479f601p-9) C(0x1.2b310224ddd04p-12) C(0x1.53ba7ab458009p-16) C(0x1.2ca05a4794185p-20) \
  C(0x1.99a38f55adc9ep-25) C(0x1.9b19782646f0cp-30) C(0x1.110f35343de25p-35) C(0x1.dfd28cd57b32fp-43) \
  C(0x1.75b156779c2a9p-53)
COEFFICIENTS(double, erf_ratio_below_double)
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

// (2^(r / LN_2_1) - 1) / r
// On [-0.347, 0.347], degree 4, error 1.061 * 2^-24.
#define erfc_power_float(C) \
  C(0x1.00001ap0f) C(0x1.fffe46p-2f) C(0x1.555d7ep-3f) C(0x1.573e6ep-5f) \
  C(0x1.0ed936p-7f)
COEFFICIENTS(float, erfc_power_float)
