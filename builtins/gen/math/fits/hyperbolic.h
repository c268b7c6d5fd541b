// Generated from xtask/fit by `cargo xtask fit hyperbolic`.

// ln(2) / 2
#define HALF_LN_2_float 0x1.62e43p-2f
#define HALF_LN_2_double 0x1.62e42fefa39efp-2

// (sinh(r) - r) / r^3 in z = r^2
// On [0, 0.1202], degree 2, error 0.001 * 2^-24.
#define sinh_series_float(C) \
  C(0x1.555556p-3f) C(0x1.110fep-7f) C(0x1.a293c8p-13f)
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
// On [0, 0.0337], degree 2, error 0.005 * 2^-24.
#define precise_tanh_series_float(C) \
  C(-0x1.55554cp-2f) C(0x1.110362p-3f) C(-0x1.aede04p-5f)
COEFFICIENTS(float, precise_tanh_series_float)
#ifdef HAS_FP64
// On [0, 0.0337], degree 5, error 0.082 * 2^-53.
#define precise_tanh_series_double(C) \
  C(-0x1.5555555555426p-2) C(0x1.11111110bb881p-3) C(-0x1.ba1ba0b8f63c9p-5) C(0x1.664e969fe4e23p-6) \
  C(-0x1.222fdf71c05d4p-7) C(0x1.c13b818731932p-9)
COEFFICIENTS(double, precise_tanh_series_double)
#endif

// (tanh(r) - r) / r^3 in z = r^2
// On [0, 1], degree 6, error 0.078 * 2^-24.
#define widest_tanh_series_float(C) \
  C(-0x1.55553cp-2f) C(0x1.110be6p-3f) C(-0x1.b96288p-5f) C(0x1.600bd8p-6f) \
  C(-0x1.04676p-7f) C(0x1.2db7f2p-9f) C(-0x1.7807f8p-12f)
COEFFICIENTS(float, widest_tanh_series_float)

// (tanh(r) - r) / r^3 in z = r^2
// On [0, 0.3025], degree 3, error 0.619 * 2^-24.
#define wide_tanh_series_float(C) \
  C(-0x1.555452p-2f) C(0x1.10cefcp-3f) C(-0x1.af7d38p-5f) C(0x1.0d5184p-6f)
COEFFICIENTS(float, wide_tanh_series_float)

// LIFT (tanh(x) - min(x, knee))
// 32 pieces, degree 6, error 0.060 * 2^-24.
TABLE(float, tanh_wide_terms_float) = {
  0.0f, -0x1.fe93c6p24f, -0x1.d17fecp27f, -0x1.5684ap29f,
  -0x1.89055ap29f, -0x1.df0df2p28f, -0x1.278494p28f, -0x1.796c56p27f,
  -0x1.fe209ap26f, -0x1.73379ap26f, -0x1.24c612p26f, -0x1.f135f2p25f,
  -0x1.bf8dbcp25f, -0x1.a3aa62p25f, -0x1.9402e8p25f, -0x1.8b3a14p25f,
  -0x1.864c54p25f, -0x1.83887ap25f, -0x1.81fb6p25f, -0x1.811c9ep25f,
  -0x1.809fa8p25f, -0x1.80599p25f, -0x1.80323ep25f, -0x1.801c2ep25f,
  -0x1.800fcep25f, -0x1.8008dep25f, -0x1.8004fap25f, -0x1.8002cap25f,
  -0x1.80019p25f, -0x1.8000ep25f, -0x1.80007ep25f, -0x1.800046p25f,
  0x1.f14ef8p-1f, -0x1.440cdp28f, -0x1.1646f2p30f, -0x1.f5ad66p30f,
  0x1.4fc652p30f, 0x1.985f72p29f, 0x1.e01418p28f, 0x1.1496dap28f,
  0x1.3b09fp27f, 0x1.647958p26f, 0x1.91dafp25f, 0x1.c40f86p24f,
  0x1.fbefbp23f, 0x1.1d2b52p23f, 0x1.401574p22f, 0x1.6732a2p21f,
  0x1.930b44p20f, 0x1.c4366ap19f, 0x1.fb5c4cp18f, 0x1.1c9c6cp18f,
  0x1.3f4f34p17f, 0x1.663c54p16f, 0x1.91e7e6p15f, 0x1.c2e612p14f,
  0x1.f9dd04p13f, 0x1.1bc38ap13f, 0x1.3e5aaap12f, 0x1.65294ep11f,
  0x1.90b302p10f, 0x1.c18b64p9f, 0x1.f8579p8f, 0x1.1ae9ap8f,
  -0x1.e5de16p8f, -0x1.093c5p30f, -0x1.84bf32p30f, -0x1.6d986cp30f,
  -0x1.1345c8p30f, -0x1.6d651ep29f, -0x1.c312b6p28f, -0x1.0b170cp28f,
  -0x1.34ec54p27f, -0x1.6092c6p26f, -0x1.8f6392p25f, -0x1.c2809ep24f,
  -0x1.faf966p23f, -0x1.1cdcd8p23f, -0x1.3fdf8cp22f, -0x1.66fd4cp21f,
  -0x1.931a7ap20f, -0x1.c3e808p19f, -0x1.fb7f24p18f, -0x1.1c584p18f,
  -0x1.3f49bep17f, -0x1.63d978p16f, -0x1.8c1292p15f, -0x1.c79516p14f,
  -0x1.07d302p14f, -0x1.1e6f54p13f, -0x1.2273d6p12f, -0x1.840f3p11f,
  -0x1.0b46dcp11f, -0x1.74991p10f, -0x1.1ce878p9f, -0x1.a438dcp9f,
  -0x1.5552eep30f, -0x1.df7274p29f, -0x1.6f78aap27f, 0x1.472144p28f,
  0x1.c700fp28f, 0x1.7da40ap28f, 0x1.07c93ap28f, 0x1.4b6faap27f,
  0x1.8bd2bep26f, 0x1.cbc99cp25f, 0x1.06f8f4p25f, 0x1.2a4178p24f,
  0x1.50a72ap23f, 0x1.7afa92p22f, 0x1.a9fe32p21f, 0x1.de6f08p20f,
  0x1.0c8a4cp20f, 0x1.2d6068p19f, 0x1.522d1ep18f, 0x1.7b70aep17f,
  0x1.a9b7cep16f, 0x1.dda14ap15f, 0x1.0bef1p15f, 0x1.2c976ap14f,
  0x1.5137cap13f, 0x1.7a5694p12f, 0x1.a88476p11f, 0x1.dc2898p10f,
  0x1.0b0184p10f, 0x1.2b6c34p9f, 0x1.502a1ep8f, 0x1.7830fap7f,
  -0x1.1d74f8p20f, 0x1.37a2ccp29f, 0x1.332718p29f, 0x1.025b5ep28f,
  -0x1.83aafep22f, -0x1.88b118p26f, -0x1.83e8aap26f, -0x1.1b009cp26f,
  -0x1.6bd4cp25f, -0x1.b7efecp24f, -0x1.fed536p23f, -0x1.256d7cp23f,
  -0x1.499d52p22f, -0x1.77dad8p21f, -0x1.aebc1ep20f, -0x1.fe71f2p19f,
  -0x1.e43a74p18f, -0x1.5e8e68p18f, -0x1.3224dap17f, -0x1.ddb4aap16f,
  -0x1.af875cp15f, -0x1.5b92cp16f, -0x1.5a3612p16f, 0x1.2a6e56p14f,
  0x1.df7e36p15f, 0x1.428832p12f, -0x1.5b4d34p15f, 0x1.6307e8p14f,
  0x1.8c73fap15f, 0x1.b81ap15f, 0x1.7d6bfep12f, 0x1.a06fdap15f,
  0x1.18913ap29f, 0x1.c68dbep27f, -0x1.779d14p27f, -0x1.e33524p27f,
  -0x1.d6c40ep26f, -0x1.605f4p24f, 0x1.c22762p23f, 0x1.353298p24f,
  0x1.e4f97cp23f, 0x1.3fbd9ep23f, 0x1.8711aep22f, 0x1.ca35d2p21f,
  0x1.07f988p21f, 0x1.2cad04p20f, 0x1.538d58p19f, 0x1.7ea006p18f,
  0x1.adde7cp17f, 0x1.e2e71cp16f, 0x1.0f53e8p16f, 0x1.307392p15f,
  0x1.55bf3ap14f, 0x1.7f1eb8p13f, 0x1.ad0138p12f, 0x1.e37796p11f,
  0x1.11e028p11f, 0x1.3125bap10f, 0x1.4cf5fep9f, 0x1.86b2dcp8f,
  0x1.d43eb4p7f, 0x1.1b7576p7f, 0x1.1788eep6f, 0x1.d06172p5f,
  -0x1.75e2cp26f, -0x1.21c02cp28f, -0x1.222f26p27f, 0x1.ae9d08p25f,
  0x1.2cefc4p26f, 0x1.5e6e22p25f, -0x1.377874p22f, -0x1.eb7648p22f,
  -0x1.3eb15cp22f, -0x1.c93d1cp20f, -0x1.cd5d6cp21f, -0x1.b6fbd4p20f,
  -0x1.47254p21f, -0x1.6625dep19f, 0x1.98ca54p18f, 0x1.9f304ep20f,
  -0x1.788dd6p20f, 0x1.47412cp20f, -0x1.cbb3aap18f, 0x1.49ebcep19f,
  0x1.9bb344p13f, 0x1.8532d2p20f, 0x1.dcf3ep20f, -0x1.804feep19f,
  -0x1.be3642p20f, -0x1.b65328p17f, 0x1.1d9044p20f, -0x1.3c5b4ep19f,
  -0x1.569308p20f, -0x1.7a524ep20f, -0x1.4f29dcp17f, -0x1.64b55p20f,
};
#define tanh_wide_float tanh_wide_terms_float, 7, 0.2890625f, 1.01171875f, 9.1f
