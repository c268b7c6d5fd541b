// Generated from xtask/fit by `cargo xtask fit tables`.

// 2^(j / length)
TABLE(float, exp2_table_high_float) = {
  0x1p0f, 0x1.059b0ep0f, 0x1.0b5586p0f, 0x1.11301ep0f,
  0x1.172b84p0f, 0x1.1d4874p0f, 0x1.2387a6p0f, 0x1.29e9ep0f,
  0x1.306fep0f, 0x1.371a74p0f, 0x1.3dea64p0f, 0x1.44e086p0f,
  0x1.4bfdaep0f, 0x1.5342b6p0f, 0x1.5ab07ep0f, 0x1.6247ecp0f,
  0x1.6a09e6p0f, 0x1.71f75ep0f, 0x1.7a1148p0f, 0x1.82589ap0f,
  0x1.8ace54p0f, 0x1.93737cp0f, 0x1.9c4918p0f, 0x1.a5503cp0f,
  0x1.ae89fap0f, 0x1.b7f77p0f, 0x1.c199bep0f, 0x1.cb720ep0f,
  0x1.d5818ep0f, 0x1.dfc974p0f, 0x1.ea4afap0f, 0x1.f50766p0f,
};
#ifdef HAS_FP64
TABLE(double, exp2_table_high_double) = {
  0x1p0, 0x1.0b5586cf9890fp0, 0x1.172b83c7d517bp0, 0x1.2387a6e756238p0,
  0x1.306fe0a31b715p0, 0x1.3dea64c123422p0, 0x1.4bfdad5362a27p0, 0x1.5ab07dd485429p0,
  0x1.6a09e667f3bcdp0, 0x1.7a11473eb0187p0, 0x1.8ace5422aa0dbp0, 0x1.9c49182a3f09p0,
  0x1.ae89f995ad3adp0, 0x1.c199bdd85529cp0, 0x1.d5818dcfba487p0, 0x1.ea4afa2a490dap0,
};
#endif

// What its rounding left, relative to it
TABLE(float, exp2_table_low_float) = {
  0.0f, -0x1.947414p-25f, 0x1.8d96d4p-25f, -0x1.dda2fcp-25f,
  -0x1.9c0c22p-27f, -0x1.a2fbb2p-25f, 0x1.964904p-25f, -0x1.2b0dbcp-25f,
  0x1.125002p-25f, -0x1.cde8cep-26f, 0x1.370be4p-25f, 0x1.336de2p-30f,
  -0x1.0a355p-25f, -0x1.c541b4p-26f, -0x1.00d8acp-27f, -0x1.6cb284p-25f,
  0x1.26055cp-26f, 0x1.8b2bb8p-26f, -0x1.05cb44p-25f, -0x1.1c2142p-26f,
  0x1.67a1cap-28f, -0x1.348e56p-25f, 0x1.a3b5e4p-28f, -0x1.0b7ec8p-25f,
  -0x1.f9c304p-27f, -0x1.e4c886p-26f, -0x1.6961b4p-28f, -0x1.b5151ep-28f,
  -0x1.a5217cp-28f, -0x1.ab7132p-26f, 0x1.61428ep-28f, -0x1.2ad5f8p-27f,
};
#ifdef HAS_FP64
TABLE(double, exp2_table_low_double) = {
  0.0, 0x1.79aa65d837b6dp-54, -0x1.01b15eaa59348p-55, 0x1.68efde3a8a894p-54,
  0x1.34d754db0abb6p-55, 0x1.59f48a72a4c6dp-55, 0x1.690cebb7aafbp-56, 0x1.063e1e21c5409p-54,
  -0x1.3b3efbf5e2228p-54, -0x1.b32dcb94da51dp-56, 0x1.db72fc1f0eab4p-55, 0x1.1affc2b91ce27p-56,
  0x1.c1a7792cb3387p-55, 0x1.36eae30af0cb3p-56, 0x1.4a385a63d07a7p-56, -0x1.ff7128fd391fp-55,
};
#endif

// ln(2); n / length times the first part is exact
#define SHORT_LN_2_1_float 0x1.63p-1f
#define SHORT_LN_2_2_float -0x1.bd0106p-13f
#define SHORT_LN_2_1_double 0x1.62e42fefap-1
#define SHORT_LN_2_2_double 0x1.cf79abc9e3b3ap-40

// (e^r - 1) / r
// On [-0.01084375, 0.01084375], degree 2, error 0.002 * 2^-24.
#define tabled_exp_series_float(C) \
  C(0x1p0f) C(0x1.000088p-1f) C(0x1.5555cep-3f)
COEFFICIENTS(float, tabled_exp_series_float)
#ifdef HAS_FP64
// On [-0.0216875, 0.0216875], degree 5, error 0.064 * 2^-53.
#define tabled_exp_series_double(C) \
  C(0x1.000000000000ap0) C(0x1.0000000000007p-1) C(0x1.5555555405bfdp-3) C(0x1.555555543830ep-5) \
  C(0x1.11126ef33cc2bp-7) C(0x1.6c1875664b09ap-10)
COEFFICIENTS(double, tabled_exp_series_double)
#endif

// (2^r - 1) / r
// On [-0.01565625, 0.01565625], degree 2, error 0.002 * 2^-24.
#define tabled_exp2_series_float(C) \
  C(0x1.62e43p-1f) C(0x1.ebfce6p-3f) C(0x1.c69d82p-5f)
COEFFICIENTS(float, tabled_exp2_series_float)
#ifdef HAS_FP64
// On [-0.0313125, 0.0313125], degree 5, error 0.064 * 2^-53.
#define tabled_exp2_series_double(C) \
  C(0x1.62e42fefa39fdp-1) C(0x1.ebfbdff82c59ep-3) C(0x1.c6b08d6e8b5f3p-5) C(0x1.3b2ab6fa87f2fp-7) \
  C(0x1.5d89be66ffa7ep-10) C(0x1.430aa44345e36p-13)
COEFFICIENTS(double, tabled_exp2_series_double)
#endif

// (10^r - 1) / r
// On [-0.00471875, 0.00471875], degree 2, error 0.003 * 2^-24.
#define tabled_exp10_series_float(C) \
  C(0x1.26bb1cp1f) C(0x1.535302p1f) C(0x1.0437e8p1f)
COEFFICIENTS(float, tabled_exp10_series_float)
#ifdef HAS_FP64
// On [-0.0094375, 0.0094375], degree 5, error 0.065 * 2^-53.
#define tabled_exp10_series_double(C) \
  C(0x1.26bb1bbb55521p1) C(0x1.53524c73cea73p1) C(0x1.0470591ce21ep1) C(0x1.2bd7609ecc09bp0) \
  C(0x1.142b62627e8bap-1) C(0x1.a7ef7dc84fc58p-3)
COEFFICIENTS(double, tabled_exp10_series_double)
#endif

// (e^r - 1 - r) / r^2
// On [-0.01084375, 0.01084375], degree 2, error 0.000 * 2^-24.
#define tabled_expm1_series_float(C) \
  C(0x1p-1f) C(0x1.5555c2p-3f) C(0x1.5555a6p-5f)
COEFFICIENTS(float, tabled_expm1_series_float)
#ifdef HAS_FP64
// On [-0.0216875, 0.0216875], degree 5, error 0.010 * 2^-53.
#define tabled_expm1_series_double(C) \
  C(0x1.0000000000003p-1) C(0x1.5555555555553p-3) C(0x1.55555554a0412p-5) C(0x1.1111111114234p-7) \
  C(0x1.6c182928533dap-10) C(0x1.a01ad0ede62c4p-13)
COEFFICIENTS(double, tabled_expm1_series_double)
#endif

// (sinh(r) - r) / r^3 in z = r^2, as a part of cosh
// On [0, 0.000118], degree 0, error 0.000 * 2^-24.
#define tabled_sinh_series_float(C) \
  C(0x1.5555c8p-3f)
COEFFICIENTS(float, tabled_sinh_series_float)
#ifdef HAS_FP64
// On [0, 0.000471], degree 2, error 0.000 * 2^-53.
#define tabled_sinh_series_double(C) \
  C(0x1.5555555555558p-3) C(0x1.111111109f29p-7) C(0x1.a01b715527e5ep-13)
COEFFICIENTS(double, tabled_sinh_series_double)
#endif

// (cosh(r) - 1) / z in z = r^2
// On [0, 0.000118], degree 0, error 0.002 * 2^-24.
#define tabled_cosh_series_float(C) \
  C(0x1.000088p-1f)
COEFFICIENTS(float, tabled_cosh_series_float)
#ifdef HAS_FP64
// On [0, 0.000471], degree 2, error 0.000 * 2^-53.
#define tabled_cosh_series_double(C) \
  C(0x1.0000000000004p-1) C(0x1.555555548481bp-5) C(0x1.6c183e42451d6p-10)
COEFFICIENTS(double, tabled_cosh_series_double)
#endif

// -ln(c), where c is 1 + j / length, halved from 23/16 on
TABLE(float, log_table_float) = {
  0.0f, -0x1.f829bp-6f, -0x1.f0a30cp-5f, -0x1.6f0d28p-4f,
  -0x1.e27076p-4f, -0x1.29553p-3f, -0x1.5ff308p-3f, -0x1.9525aap-3f,
  -0x1.c8ff7cp-3f, -0x1.fb9186p-3f, -0x1.1675cap-2f, -0x1.2e8e2cp-2f,
  -0x1.4618bcp-2f, -0x1.5d1bdcp-2f, 0x1.522aep-2f, 0x1.3c2528p-2f,
  0x1.269622p-2f, 0x1.1178e8p-2f, 0x1.f991c6p-3f, 0x1.d1038p-3f,
  0x1.a93ed4p-3f, 0x1.823c16p-3f, 0x1.5bf406p-3f, 0x1.365fccp-3f,
  0x1.1178e8p-3f, 0x1.da7276p-4f, 0x1.9335e6p-4f, 0x1.4d3116p-4f,
  0x1.08598cp-4f, 0x1.894aa2p-5f, 0x1.0415d8p-5f, 0x1.020566p-6f,
};
#ifdef HAS_FP64
TABLE(double, log_table_double) = {
  0.0, -0x1.f0a30c01162a6p-5, -0x1.e27076e2af2e6p-4, -0x1.5ff3070a793d4p-3,
  -0x1.c8ff7c79a9a22p-3, -0x1.1675cababa60ep-2, -0x1.4618bc21c5ec2p-2, 0x1.522ae0738a3d8p-2,
  0x1.269621134db92p-2, 0x1.f991c6cb3b379p-3, 0x1.a93ed3c8ad9e3p-3, 0x1.5bf406b543db2p-3,
  0x1.1178e8227e47cp-3, 0x1.9335e5d594989p-4, 0x1.08598b59e3a07p-4, 0x1.0415d89e74444p-5,
};
#endif

// -log2(c)
TABLE(float, log2_table_float) = {
  0.0f, -0x1.6bad38p-5f, -0x1.663f7p-4f, -0x1.08c588p-3f,
  -0x1.5c01a4p-3f, -0x1.acf5e2p-3f, -0x1.fbc16cp-3f, -0x1.24407ap-2f,
  -0x1.49a784p-2f, -0x1.6e221cp-2f, -0x1.91bba8p-2f, -0x1.b47ecp-2f,
  -0x1.d6753ep-2f, -0x1.f7a856p-2f, 0x1.e7df6p-2f, 0x1.c819dcp-2f,
  0x1.a8ff98p-2f, 0x1.8a898p-2f, 0x1.6cb0f6p-2f, 0x1.4f6fbcp-2f,
  0x1.32bfeep-2f, 0x1.169c06p-2f, 0x1.f5fd8ap-3f, 0x1.bfc67ap-3f,
  0x1.8a898p-3f, 0x1.563dc2p-3f, 0x1.22dadcp-3f, 0x1.e0b1aep-4f,
  0x1.7d604ap-4f, 0x1.1bb32ap-4f, 0x1.77394cp-5f, 0x1.743ee8p-6f,
};
#ifdef HAS_FP64
TABLE(double, log2_table_double) = {
  0.0, -0x1.663f6fac91316p-4, -0x1.5c01a39fbd688p-3, -0x1.fbc16b902680ap-3,
  -0x1.49a784bcd1b8bp-2, -0x1.91bba891f1709p-2, -0x1.d6753e032ea0fp-2, 0x1.e7df5fe538ab3p-2,
  0x1.a8ff971810a5ep-2, 0x1.6cb0f6865c8eap-2, 0x1.32bfee370ee68p-2, 0x1.f5fd8a9063e35p-3,
  0x1.8a8980abfbd32p-3, 0x1.22dadc2ab3497p-3, 0x1.7d60496cfbb4cp-4, 0x1.77394c9d958d5p-5,
};
#endif

// -ln(c), shortened
TABLE(float, log_table_high_float) = {
  0.0f, -0x1.f84p-6f, -0x1.f0ap-5f, -0x1.6f1p-4f,
  -0x1.e27p-4f, -0x1.2958p-3f, -0x1.5ffp-3f, -0x1.9528p-3f,
  -0x1.c9p-3f, -0x1.fb9p-3f, -0x1.1674p-2f, -0x1.2e9p-2f,
  -0x1.4618p-2f, -0x1.5d1cp-2f, 0x1.522cp-2f, 0x1.3c24p-2f,
  0x1.2698p-2f, 0x1.1178p-2f, 0x1.f99p-3f, 0x1.d1p-3f,
  0x1.a94p-3f, 0x1.824p-3f, 0x1.5bf8p-3f, 0x1.366p-3f,
  0x1.1178p-3f, 0x1.da7p-4f, 0x1.933p-4f, 0x1.4d3p-4f,
  0x1.086p-4f, 0x1.894p-5f, 0x1.042p-5f, 0x1.02p-6f,
};
#ifdef HAS_FP64
TABLE(double, log_table_high_double) = {
  0.0, -0x1.f0a30c0118p-5, -0x1.e27076e2bp-4, -0x1.5ff3070a7ap-3,
  -0x1.c8ff7c79aap-3, -0x1.1675cababap-2, -0x1.4618bc21c6p-2, 0x1.522ae0738ap-2,
  0x1.269621134ep-2, 0x1.f991c6cb3cp-3, 0x1.a93ed3c8aep-3, 0x1.5bf406b544p-3,
  0x1.1178e8227ep-3, 0x1.9335e5d594p-4, 0x1.08598b59e4p-4, 0x1.0415d89e78p-5,
};
#endif

// The rest
TABLE(float, log_table_low_float) = {
  0.0f, 0x1.64f188p-18f, -0x1.86008cp-20f, 0x1.6ba8d4p-19f,
  -0x1.db8abcp-22f, 0x1.683fp-18f, -0x1.83853cp-18f, 0x1.2b185ep-18f,
  0x1.070cacp-20f, -0x1.86d5e4p-19f, -0x1.cababap-18f, 0x1.d451eep-18f,
  -0x1.78438cp-19f, 0x1.2053fcp-21f, -0x1.1f8c76p-18f, 0x1.277334p-18f,
  -0x1.deecb2p-18f, 0x1.d044fcp-19f, 0x1.c6cb3cp-19f, 0x1.bf932ap-18f,
  -0x1.2c3752p-19f, -0x1.f4d572p-18f, -0x1.fca55ep-18f, -0x1.a7f538p-22f,
  0x1.d044fcp-20f, 0x1.3b1c22p-19f, 0x1.797566p-18f, 0x1.15d208p-20f,
  -0x1.9d2988p-18f, 0x1.54294p-18f, -0x1.44ec32p-18f, 0x1.59624ep-20f,
};
#ifdef HAS_FP64
TABLE(double, log_table_low_double) = {
  0.0, 0x1.d599e83368e91p-45, 0x1.a342c2af0003cp-45, 0x1.8586f183bebf2p-44,
  0x1.7794f689f8434p-45, -0x1.8380e731f55c4p-44, 0x1.3d82f484c84ccp-46, 0x1.ebe708164c759p-45,
  -0x1.1b61f10522625p-44, -0x1.90d04cd7cc834p-44, -0x1.8724350562169p-45, -0x1.27023eb68981cp-46,
  0x1.1ef78ce2d07f2p-45, 0x1.3115c3abd47dap-45, -0x1.7e5dd7009902cp-46, -0x1.dddc7f461c516p-44,
};
#endif

// -log2(c), shortened
TABLE(float, log2_table_high_float) = {
  0.0f, -0x1.6bap-5f, -0x1.664p-4f, -0x1.08c8p-3f,
  -0x1.5cp-3f, -0x1.acf8p-3f, -0x1.fbcp-3f, -0x1.244p-2f,
  -0x1.49a8p-2f, -0x1.6e24p-2f, -0x1.91bcp-2f, -0x1.b48p-2f,
  -0x1.d674p-2f, -0x1.f7a8p-2f, 0x1.e7ep-2f, 0x1.c818p-2f,
  0x1.a9p-2f, 0x1.8a88p-2f, 0x1.6cbp-2f, 0x1.4f7p-2f,
  0x1.32cp-2f, 0x1.169cp-2f, 0x1.f6p-3f, 0x1.bfc8p-3f,
  0x1.8a88p-3f, 0x1.564p-3f, 0x1.22d8p-3f, 0x1.e0bp-4f,
  0x1.7d6p-4f, 0x1.1bbp-4f, 0x1.774p-5f, 0x1.744p-6f,
};
#ifdef HAS_FP64
TABLE(double, log2_table_high_double) = {
  0.0, -0x1.663f6fac9p-4, -0x1.5c01a39fbep-3, -0x1.fbc16b9026p-3,
  -0x1.49a784bcd2p-2, -0x1.91bba891f1p-2, -0x1.d6753e032fp-2, 0x1.e7df5fe539p-2,
  0x1.a8ff971811p-2, 0x1.6cb0f6865dp-2, 0x1.32bfee370fp-2, 0x1.f5fd8a9064p-3,
  0x1.8a8980abfcp-3, 0x1.22dadc2ab4p-3, 0x1.7d60496cfcp-4, 0x1.77394c9d98p-5,
};
#endif

// The rest
TABLE(float, log2_table_low_float) = {
  0.0f, -0x1.a6eb1ep-18f, 0x1.20a6dep-21f, 0x1.3b992cp-18f,
  -0x1.a39fbep-19f, 0x1.0e9258p-18f, -0x1.6b9026p-19f, -0x1.eac382p-20f,
  0x1.ed0cbap-20f, 0x1.e3263p-18f, 0x1.5db83ap-20f, 0x1.408c78p-18f,
  -0x1.3e032ep-18f, -0x1.5a32c2p-20f, -0x1.40358ep-19f, 0x1.dc2d46p-18f,
  -0x1.a39fbep-20f, 0x1.80abfcp-18f, 0x1.ed0cbap-19f, -0x1.134c4ep-20f,
  -0x1.1c8f12p-22f, 0x1.4d8fc6p-24f, -0x1.3ab7cep-18f, -0x1.858p-19f,
  0x1.80abfcp-19f, -0x1.1eb002p-18f, 0x1.6e155ap-18f, 0x1.ae8f3p-20f,
  0x1.25b3eep-22f, 0x1.953002p-19f, -0x1.acd89ap-19f, -0x1.179e0cp-22f,
};
#ifdef HAS_FP64
TABLE(double, log2_table_low_double) = {
  0.0, -0x1.3167ccc538261p-44, 0x1.2f0c0bfe9dbecp-44, -0x1.0144751b3314fp-44,
  0x1.1d406db502403p-44, -0x1.c22d2cad415aep-44, 0x1.7c407050799bfp-44, -0x1.532c412ba94dbp-44,
  -0x1.6879fa00b120ap-44, -0x1.c57f2495fb7fap-44, -0x1.979a5db68721dp-46, -0x1.cb6f70109b0f1p-47,
  -0x1.66cccab240e9p-46, -0x1.6d25a5b8a19b2p-44, -0x1.2ce6312ebb81dp-46, -0x1.395510d1e3f81p-44,
};
#endif

// ln(1 + r) / r
// On [-0.0155, 0.0156], degree 3, error 0.034 * 2^-24.
#define tabled_fast_log_series_float(C) \
  C(0x1p0f) C(-0x1p-1f) C(0x1.555fe6p-2f) C(-0x1.0003e8p-2f)
COEFFICIENTS(float, tabled_fast_log_series_float)
#ifdef HAS_FP64
// On [-0.0304, 0.0304], degree 8, error 0.079 * 2^-53.
#define tabled_fast_log_series_double(C) \
  C(0x1p0) C(-0x1.fffffffffffd2p-2) C(0x1.5555555555504p-2) C(-0x1.00000000a28efp-2) \
  C(0x1.9999999b3e66dp-3) C(-0x1.555541fbfd9ccp-3) C(0x1.249234021d0b9p-3) C(-0x1.006d1748157e2p-3) \
  C(0x1.c7f2544c94907p-4)
COEFFICIENTS(double, tabled_fast_log_series_double)
#endif

// log2(1 + r) / r
// On [-0.0155, 0.0156], degree 3, error 0.224 * 2^-24.
#define tabled_fast_log2_series_float(C) \
  C(0x1.715476p0f) C(-0x1.715476p-1f) C(0x1.ec9bb4p-2f) C(-0x1.7174fap-2f)
COEFFICIENTS(float, tabled_fast_log2_series_float)
#ifdef HAS_FP64
// On [-0.0304, 0.0304], degree 8, error 0.172 * 2^-53.
#define tabled_fast_log2_series_double(C) \
  C(0x1.71547652b82fep0) C(-0x1.71547652b82ddp-1) C(0x1.ec709dc3a1833p-2) C(-0x1.71547653a26c4p-2) \
  C(0x1.2776c4fc81497p-2) C(-0x1.ec7081dd9cbc4p-3) C(0x1.a61821b999ae3p-3) C(-0x1.71f1cfc7b3f5cp-3) \
  C(0x1.474522e3c3fd6p-3)
COEFFICIENTS(double, tabled_fast_log2_series_double)
#endif

// (ln(1 + r) - r) / r^2
// On [-0.0155, 0.0156], degree 2, error 0.034 * 2^-24.
#define tabled_log_series_float(C) \
  C(-0x1p-1f) C(0x1.555fd6p-2f) C(-0x1.00046ap-2f)
COEFFICIENTS(float, tabled_log_series_float)
#ifdef HAS_FP64
// On [-0.0304, 0.0304], degree 7, error 0.079 * 2^-53.
#define tabled_log_series_double(C) \
  C(-0x1.fffffffffffd2p-2) C(0x1.55555555554cdp-2) C(-0x1.00000000a2902p-2) C(0x1.9999999be9a68p-3) \
  C(-0x1.555541fbe2dabp-3) C(0x1.24922f35b8daep-3) C(-0x1.006d1790095d8p-3) C(0x1.c8073a10f6bf9p-4)
COEFFICIENTS(double, tabled_log_series_double)
#endif

// log2(1 + r) / r - LOG2_E
// On [-0.0155, 0.0156], degree 3, error 0.025 * 2^-24.
#define tabled_log2_series_float(C) \
  C(0x1.26a546p-26f) C(-0x1.715476p-1f) C(0x1.ec82e8p-2f) C(-0x1.7168a8p-2f)
COEFFICIENTS(float, tabled_log2_series_float)
#ifdef HAS_FP64
// On [-0.0304, 0.0304], degree 8, error 0.079 * 2^-53.
#define tabled_log2_series_double(C) \
  C(0x1.7ddeaab69c292p-56) C(-0x1.71547652b82ddp-1) C(0x1.ec709dc3a02e8p-2) C(-0x1.71547653a26c4p-2) \
  C(0x1.2776c510ee00fp-2) C(-0x1.ec7081dd9cb62p-3) C(0x1.a6173a1b57083p-3) C(-0x1.71f1cfc7d0337p-3) \
  C(0x1.48fa39257de5ep-3)
COEFFICIENTS(double, tabled_log2_series_double)
#endif

// (ln(1 + r) - r + r^2 / 2) / r^3, for exponents up to 1024
// On [-0.0155, 0.0156], degree 2, error 0.004 * 2^-24.
#define tabled_pow_series_float(C) \
  C(0x1.555556p-2f) C(-0x1.000972p-2f) C(0x1.99899ap-3f)
COEFFICIENTS(float, tabled_pow_series_float)
#ifdef HAS_FP64
// On [-0.0304, 0.0304], degree 7, error 0.024 * 2^-53.
#define tabled_pow_series_double(C) \
  C(0x1.55555555554d5p-2) C(-0x1.ffffffffffe3ap-3) C(0x1.9999999bc179ap-3) C(-0x1.555555585b01dp-3) \
  C(0x1.249230952ff54p-3) C(-0x1.ffffc62bf7ad9p-4) C(0x1.c8008bb75b476p-4) C(-0x1.9a8394a7bd1a9p-4)
COEFFICIENTS(double, tabled_pow_series_double)
#endif

// What is added to a slope to find its node
#define ATAN_SKEW_float 0x1.0ep0f
#define ATAN_SKEW_double 0x1.0ep0

// The nodes c of the arctangent
TABLE(float, atan_nodes_float) = {
  0x1p30f, 0x1.eap4f, 0x1.dcp3f, 0x1.32p3f,
  0x1.bcp2f, 0x1.56p2f, 0x1.12p2f, 0x1.c2p1f,
  0x1.78p1f, 0x1.4p1f, 0x1.12p1f, 0x1.dap0f,
  0x1.9cp0f, 0x1.68p0f, 0x1.3cp0f, 0x1.14p0f,
  0x1.e4p-1f, 0x1.a8p-1f, 0x1.72p-1f, 0x1.42p-1f,
  0x1.18p-1f, 0x1.ep-2f, 0x1.9ap-2f, 0x1.5ap-2f,
  0x1.1ep-2f, 0x1.cep-3f, 0x1.6ap-3f, 0x1.0cp-3f,
  0x1.6ap-4f, 0.0f, 0.0f, 0.0f,
};
#ifdef HAS_FP64
TABLE(double, atan_nodes_double) = {
  0x1p30, 0x1.d6p3, 0x1.b8p2, 0x1.1p2,
  0x1.78p1, 0x1.12p1, 0x1.9cp0, 0x1.3ap0,
  0x1.e4p-1, 0x1.72p-1, 0x1.18p-1, 0x1.9ap-2,
  0x1.1ep-2, 0x1.6cp-3, 0.0, 0.0,
};
#endif

// atan(c)
TABLE(float, atan_table_float) = {
  0x1.921fb6p0f, 0x1.89c484p0f, 0x1.80f08cp0f, 0x1.777318p0f,
  0x1.6d79b4p0f, 0x1.62c3e2p0f, 0x1.5761a4p0f, 0x1.4b2e06p0f,
  0x1.3e200ap0f, 0x1.30b6d8p0f, 0x1.223ebap0f, 0x1.135a6p0f,
  0x1.03cb34p0f, 0x1.e7c204p-1f, 0x1.c7a26cp-1f, 0x1.a55ce8p-1f,
  0x1.83bbecp-1f, 0x1.6220d2p-1f, 0x1.4064f4p-1f, 0x1.1f7044p-1f,
  0x1.0039c8p-1f, 0x1.c0db4cp-2f, 0x1.85fbbap-2f, 0x1.4daab4p-2f,
  0x1.16e4a4p-2f, 0x1.c664dep-3f, 0x1.664c92p-3f, 0x1.0a7c5cp-3f,
  0x1.690fd8p-4f, 0.0f, 0.0f, 0.0f,
};
#ifdef HAS_FP64
TABLE(double, atan_table_double) = {
  0x1.921fb54042d18p0, 0x1.80b88ee11a11bp0, 0x1.6d2595b4f5943p0, 0x1.56f6f33a3e6a7p0,
  0x1.3e200aea00d99p0, 0x1.223eba409a4dap0, 0x1.03cb33fd99ad1p0, 0x1.c60b1cafdff0ap-1,
  0x1.83bbec5cdee22p-1, 0x1.4064f47569f49p-1, 0x1.0039c73c1a40cp-1, 0x1.85fbba49fd035p-2,
  0x1.16e4a4740b56cp-2, 0x1.683cf9ccec514p-3, 0.0, 0.0,
};
#endif

// atan(c), shortened
TABLE(float, atan_table_high_float) = {
  0x1.921fb4p0f, 0x1.89c484p0f, 0x1.80f08cp0f, 0x1.777318p0f,
  0x1.6d79b4p0f, 0x1.62c3e4p0f, 0x1.5761a4p0f, 0x1.4b2e08p0f,
  0x1.3e200cp0f, 0x1.30b6d8p0f, 0x1.223ebcp0f, 0x1.135a6p0f,
  0x1.03cb34p0f, 0x1.e7c208p-1f, 0x1.c7a27p-1f, 0x1.a55ce8p-1f,
  0x1.83bbfp-1f, 0x1.6220dp-1f, 0x1.4064f8p-1f, 0x1.1f704p-1f,
  0x1.0039c8p-1f, 0x1.c0db5p-2f, 0x1.85fbcp-2f, 0x1.4daabp-2f,
  0x1.16e4ap-2f, 0x1.c664ep-3f, 0x1.664cap-3f, 0x1.0a7c6p-3f,
  0x1.690fcp-4f, 0.0f, 0.0f, 0.0f,
};
#ifdef HAS_FP64
TABLE(double, atan_table_high_double) = {
  0x1.921fb54042d18p0, 0x1.80b88ee11a11ap0, 0x1.6d2595b4f5944p0, 0x1.56f6f33a3e6a6p0,
  0x1.3e200aea00d98p0, 0x1.223eba409a4dap0, 0x1.03cb33fd99ad2p0, 0x1.c60b1cafdff0cp-1,
  0x1.83bbec5cdee24p-1, 0x1.4064f47569f48p-1, 0x1.0039c73c1a40cp-1, 0x1.85fbba49fd038p-2,
  0x1.16e4a4740b568p-2, 0x1.683cf9ccec51p-3, 0.0, 0.0,
};
#endif

// The rest
TABLE(float, atan_table_low_float) = {
  0x1.4042d2p-24f, 0x1.881e8ap-26f, -0x1.0920bcp-26f, -0x1.ab1a84p-25f,
  -0x1.cb92c4p-25f, -0x1.2aeacp-24f, 0x1.13a214p-25f, -0x1.1a7366p-24f,
  -0x1.15ff26p-24f, -0x1.a56c96p-26f, -0x1.bf65b2p-24f, -0x1.208b44p-25f,
  -0x1.332974p-31f, -0x1.ee5784p-24f, -0x1.c7c9dp-24f, 0x1.3fb346p-27f,
  -0x1.d1908ep-24f, 0x1.15d7b8p-25f, -0x1.c54b06p-24f, 0x1.aab89cp-24f,
  -0x1.87cb7ep-26f, -0x1.b589bp-25f, -0x1.6d80cp-24f, 0x1.036d74p-24f,
  0x1.1d02d6p-24f, -0x1.05a348p-26f, -0x1.bab23cp-24f, -0x1.2d04b8p-25f,
  0x1.7bc4eep-24f, 0.0f, 0.0f, 0.0f,
};
#ifdef HAS_FP64
TABLE(double, atan_table_low_double) = {
  0x1.1a6263314b15cp-54, 0x1.473032b95e345p-53, -0x1.4960dd7635cc1p-53, 0x1.c41224521c279p-53,
  0x1.5c35912e11b82p-53, -0x1.938ca1e2a10c4p-60, -0x1.3412ad381302cp-53, -0x1.810dd13644385p-53,
  -0x1.ecef8efb00394p-53, 0x1.2a93b837206a7p-54, -0x1.b32c949c9d593p-55, -0x1.a889fc59619e9p-53,
  0x1.f94a8ba92523cp-53, 0x1.03e77f43b50cap-53, 0.0, 0.0,
};
#endif

// (atan(t) - t) / t^3 in z = t^2
// On [0, 0.0052], degree 1, error 0.013 * 2^-24.
#define tabled_atan_series_float(C) \
  C(-0x1.5554e6p-2f) C(0x1.977d36p-3f)
COEFFICIENTS(float, tabled_atan_series_float)
#ifdef HAS_FP64
// On [0, 0.0171], degree 5, error 0.032 * 2^-53.
#define tabled_atan_series_double(C) \
  C(-0x1.555555555546ap-2) C(0x1.9999999916b78p-3) C(-0x1.2492486293403p-3) C(0x1.c71b691e0e09cp-4) \
  C(-0x1.7401a0eaf5a3ep-4) C(0x1.2b72342608943p-4)
COEFFICIENTS(double, tabled_atan_series_double)
#endif

// 2^(j / length), to the nearest third in the exponent
TABLE(float, cbrt_table_float) = {
  0x1p0f, 0x1p0f, 0x1p0f, 0x1p0f,
  0x1p0f, 0x1p0f, 0x1.428a3p0f, 0x1.428a3p0f,
  0x1.428a3p0f, 0x1.428a3p0f, 0x1.428a3p0f, 0x1.428a3p0f,
  0x1.428a3p0f, 0x1.428a3p0f, 0x1.428a3p0f, 0x1.428a3p0f,
  0x1.965feap0f, 0x1.965feap0f, 0x1.965feap0f, 0x1.965feap0f,
  0x1.965feap0f, 0x1.965feap0f, 0x1.965feap0f, 0x1.965feap0f,
  0x1.965feap0f, 0x1.965feap0f, 0x1.965feap0f, 0x1p1f,
  0x1p1f, 0x1p1f, 0x1p1f, 0x1p1f,
};
#ifdef HAS_FP64
TABLE(double, cbrt_table_double) = {
  0x1p0, 0x1p0, 0x1p0, 0x1.428a2f98d728bp0,
  0x1.428a2f98d728bp0, 0x1.428a2f98d728bp0, 0x1.428a2f98d728bp0, 0x1.428a2f98d728bp0,
  0x1.965fea53d6e3dp0, 0x1.965fea53d6e3dp0, 0x1.965fea53d6e3dp0, 0x1.965fea53d6e3dp0,
  0x1.965fea53d6e3dp0, 0x1.965fea53d6e3dp0, 0x1p1, 0x1p1,
};
#endif

// ((1 + z)^(1/3) - 1) / z
// On [0, 1], degree 6, error 0.454 * 2^-24.
#define tabled_cbrt_series_float(C) \
  C(0x1.5554bp-2f) C(-0x1.c6d2b2p-4f) C(0x1.f40e2ap-5f) C(-0x1.36515p-5f) \
  C(0x1.5d2742p-6f) C(-0x1.1599fap-7f) C(0x1.ab7d9cp-10f)
COEFFICIENTS(float, tabled_cbrt_series_float)
