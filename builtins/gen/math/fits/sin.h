// Generated from xtask/fit by `cargo xtask fit sin`.

// 1 / pi
#define INVERSE_PI_float 0x1.45f306p-2f
#define INVERSE_PI_double 0x1.45f306dc9c883p-2

// 1 / pi
#define INVERSE_PI_1_float 0x1.45f306p-2f
#define INVERSE_PI_2_float 0x1.b9391p-27f
#define INVERSE_PI_1_double 0x1.45f306dc9c883p-2
#define INVERSE_PI_2_double -0x1.6b01ec5417056p-56

// pi
#define PI_1_float 0x1.921fb6p1f
#define PI_2_float -0x1.777a5cp-24f
#define PI_1_double 0x1.921fb54442d18p1
#define PI_2_double 0x1.1a62633145c07p-53

// pi, in positive parts so that -0 survives
#define FUSED_PI_1_float 0x1.921fb4p1f
#define FUSED_PI_2_float 0x1.4442dp-23f
#define FUSED_PI_3_float 0x1.84698ap-47f
#define FUSED_PI_1_double 0x1.921fb54442d18p1
#define FUSED_PI_2_double 0x1.1a62633145c06p-53
#define FUSED_PI_3_double 0x1.c1cd129024e09p-106

// The same in parts whose small multiples are exact
#define SHORT_PI_1_float 0x1.921p1f
#define SHORT_PI_2_float 0x1.f6ap-12f
#define SHORT_PI_3_float 0x1.11p-25f
#define SHORT_PI_4_float 0x1.68c234p-38f
#define SHORT_PI_1_double 0x1.921fb54p1
#define SHORT_PI_2_double 0x1.10b46118p-29
#define SHORT_PI_3_double 0x1.313198ap-60
#define SHORT_PI_4_double 0x1.701b839a25205p-91

// (sin(r) - r) / r^3 in z = r^2; low at pi/2, so that rounding cannot lift it over 1
// On [0, 2.5], degree 3, error 0.303 * 2^-24.
#define sin_series_float(C) \
  C(-0x1.555554p-3f) C(0x1.110f84p-7f) C(-0x1.9f7ef2p-13f) C(0x1.5defc6p-19f)
COEFFICIENTS(float, sin_series_float)
#ifdef HAS_FP64
// On [0, 2.5], degree 7, error 0.700 * 2^-53.
#define sin_series_double(C) \
  C(-0x1.55555555555a6p-3) C(0x1.1111111114142p-7) C(-0x1.a01a01a28daf4p-13) C(0x1.71de3b48d47d2p-19) \
  C(-0x1.ae64bbb984e43p-26) C(0x1.613b83280e80fp-33) C(-0x1.b3f13891660dap-41) C(0x1.0abfedd740206p-48)
COEFFICIENTS(double, sin_series_double)
#endif

// (sin(pi r) / r - 2) / (z - 1/4) in z = r^2
// On [0, 0.25], degree 3, error 0.170 * 2^-24.
#define sinpi_series_float(C) \
  C(-0x1.243f6ap2f) C(0x1.33e29cp1f) C(-0x1.285944p-1f) C(0x1.3cf7dep-4f)
COEFFICIENTS(float, sinpi_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 7, error 0.285 * 2^-53.
#define sinpi_series_double(C) \
  C(-0x1.243f6a8885a31p2) C(0x1.33e31eceb21aep1) C(-0x1.288a7a8a915bcp-1) C(0x1.490a4b79425d7p-4) \
  C(-0x1.db7a4835d9f7bp-8) C(0x1.e343d2c9c341ap-12) C(-0x1.6c84b2e693af8p-16) C(0x1.a77baae418f38p-21)
COEFFICIENTS(double, sinpi_series_double)
#endif

// pi / 2 in parts whose small multiples are exact, as is an angle less the first two.
#define HALF_PI_1_float 0x1.922p0f
#define HALF_PI_2_float -0x1.2cp-18f
#define HALF_PI_3_float 0x1.1108p-26f
#define HALF_PI_4_float 0x1.a308d4p-41f
#define HALF_PI_1_double 0x1.921fb58p0
#define HALF_PI_2_double -0x1.dde973cp-27
#define HALF_PI_3_double -0x1.cb3b39ap-55
#define HALF_PI_4_double 0x1.45c06e0e68948p-86

// (sin(r) - r) / r^3 in z = r^2
// On [0, 0.635], degree 2, error 0.073 * 2^-24.
#define octant_sin_series_float(C) \
  C(-0x1.555544p-3f) C(0x1.1106bcp-7f) C(-0x1.9916b4p-13f)
COEFFICIENTS(float, octant_sin_series_float)
#ifdef HAS_FP64
// On [0, 0.635], degree 5, error 0.040 * 2^-53.
#define octant_sin_series_double(C) \
  C(-0x1.5555555555546p-3) C(0x1.111111110f3f5p-7) C(-0x1.a01a019b7eb08p-13) C(0x1.71de34f6c1ac2p-19) \
  C(-0x1.ae5e003ff0166p-26) C(0x1.5d75319a9ffe4p-33)
COEFFICIENTS(double, octant_sin_series_double)
#endif

// (cos(r) - 1 + z / 2) / z^2 in z = r^2
// On [0, 0.635], degree 2, error 0.002 * 2^-24.
#define octant_cos_series_float(C) \
  C(0x1.55554ap-5f) C(-0x1.6c0c12p-10f) C(0x1.99dcfcp-16f)
COEFFICIENTS(float, octant_cos_series_float)
#ifdef HAS_FP64
// On [0, 0.635], degree 5, error 0.001 * 2^-53.
#define octant_cos_series_double(C) \
  C(0x1.555555555554ap-5) C(-0x1.6c16c16c14db1p-10) C(0x1.a01a019c4e2bfp-16) C(-0x1.27e4f7bf3088p-22) \
  C(0x1.1ee9b773d9857p-29) C(-0x1.8f92b51c91ea9p-37)
COEFFICIENTS(double, octant_cos_series_double)
#endif

// (r cot(r) - 1) / z in z = r^2
// On [0, 0.635], degree 4, error 0.003 * 2^-24.
#define cotangent_series_float(C) \
  C(-0x1.555556p-2f) C(-0x1.6c15f6p-6f) C(-0x1.15903ep-9f) C(-0x1.b44452p-13f) \
  C(-0x1.b68ff2p-16f)
COEFFICIENTS(float, cotangent_series_float)
#ifdef HAS_FP64
// On [0, 0.635], degree 8, error 0.065 * 2^-53.
#define cotangent_series_double(C) \
  C(-0x1.555555555556fp-2) C(-0x1.6c16c16c107e3p-6) C(-0x1.1566abc448804p-9) C(-0x1.bbd7766b3f233p-13) \
  C(-0x1.66a9776fdb8d4p-16) C(-0x1.22717a4109077p-19) C(-0x1.d8e6efc2a00dcp-23) C(-0x1.6837b407c6327p-26) \
  C(-0x1.ad96deae0badap-29)
COEFFICIENTS(double, cotangent_series_double)
#endif

// LIFT (r cot(pi r) - 1 / pi) / z in z = r^2
// On [0, 0.0625], degree 4, error 0.003 * 2^-24.
#define cotpi_series_float(C) \
  C(-0x1.0c1524p32f) C(-0x1.60c79ap31f) C(-0x1.4bc97ap31f) C(-0x1.41e422p31f) \
  C(-0x1.8d866ap31f)
COEFFICIENTS(float, cotpi_series_float)
#ifdef HAS_FP64
// On [0, 0.0625], degree 8, error 0.053 * 2^-53.
#define cotpi_series_double(C) \
  C(-0x1.0c152382d7376p32) C(-0x1.60c8539c18b02p31) C(-0x1.4b9a2f3875c61p31) C(-0x1.47473f2d7ccc6p31) \
  C(-0x1.46466f69c1b5fp31) C(-0x1.45f86d2a64229p31) C(-0x1.474802e31a0cdp31) C(-0x1.349a70106026p31) \
  C(-0x1.c113ae478546dp31)
COEFFICIENTS(double, cotpi_series_double)
#endif

// LIFT (sin(pi r) / 4r - (3/4 - z)) in z = r^2
// On [0, 0.25], degree 4, error 0.091 * 2^-24.
#define precise_sinpi_series_float(C) \
  C(0x1.21fb52p27f) C(-0x1.2aef06p30f) C(0x1.4668b4p31f) C(-0x1.324d46p29f) \
  C(0x1.3db7a6p26f)
COEFFICIENTS(float, precise_sinpi_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 8, error 0.033 * 2^-53.
#define precise_sinpi_series_double(C) \
  C(0x1.21fb54442d184p27) C(-0x1.2aef39896f94p30) C(0x1.466bc6775a983p31) C(-0x1.32d2cce621bd9p29) \
  C(0x1.50783482d41c7p26) C(-0x1.e3074cd05a678p22) C(0x1.e8f317933a5f1p18) C(-0x1.6f6f7a027d6afp14) \
  C(0x1.9bf2d8949e304p9)
COEFFICIENTS(double, precise_sinpi_series_double)
#endif

// (tan(r) - r) / r^3 in z = r^2
// On [0, 0.635], degree 5, error 0.375 * 2^-24.
#define tan_series_float(C) \
  C(0x1.5554c4p-2f) C(0x1.11333cp-3f) C(0x1.b4d38ap-5f) C(0x1.956d6cp-6f) \
  C(0x1.5657ep-9f) C(0x1.3d6e66p-7f)
COEFFICIENTS(float, tan_series_float)

// (tan(r) - r) / r^3 in z = r^2
// On [0, 0.635], degree 1/2, error 0.009 * 2^-24.
#define tan_ratio_above_float(C) \
  C(0x1.555556p-2f) C(-0x1.e59dfp-7f)
COEFFICIENTS(float, tan_ratio_above_float)
#define tan_ratio_below_float(C) \
  C(0x1p0f) C(-0x1.c7205cp-2f) C(0x1.042836p-6f)
COEFFICIENTS(float, tan_ratio_below_float)
#ifdef HAS_FP64
// On [0, 0.635], degree 2/3, error 0.230 * 2^-53.
#define tan_ratio_above_double(C) \
  C(0x1.555555555552bp-2) C(-0x1.50845c63cdacep-6) C(0x1.a57e62c7acda9p-13)
COEFFICIENTS(double, tan_ratio_above_double)
#define tan_ratio_below_double(C) \
  C(0x1p0) C(-0x1.d8b26aec510fcp-2) C(0x1.7e7dd843653b6p-6) C(-0x1.b530e28318bafp-13)
COEFFICIENTS(double, tan_ratio_below_double)
#endif

// 2^e / pi modulo 2, for every eighth exponent e from that of the number 2 on.
static constant uint inverse_pi_bits_float[] = {
  0x000000a2, 0xf9836e4e, 0x441529fc,
  0x0000a2f9, 0x836e4e44, 0x1529fc27,
  0x00a2f983, 0x6e4e4415, 0x29fc2757,
  0xa2f9836e, 0x4e441529, 0xfc2757d1,
  0xf9836e4e, 0x441529fc, 0x2757d1f5,
  0x836e4e44, 0x1529fc27, 0x57d1f534,
  0x6e4e4415, 0x29fc2757, 0xd1f534dd,
  0x4e441529, 0xfc2757d1, 0xf534ddc0,
  0x441529fc, 0x2757d1f5, 0x34ddc0db,
  0x1529fc27, 0x57d1f534, 0xddc0db62,
  0x29fc2757, 0xd1f534dd, 0xc0db6295,
  0xfc2757d1, 0xf534ddc0, 0xdb629599,
  0x2757d1f5, 0x34ddc0db, 0x6295993c,
  0x57d1f534, 0xddc0db62, 0x95993c43,
  0xd1f534dd, 0xc0db6295, 0x993c4390,
  0xf534ddc0, 0xdb629599, 0x3c439041,
  0x34ddc0db, 0x6295993c, 0x439041fe,
};

#ifdef HAS_FP64
// 2^e / pi modulo 2, for every eighth exponent e from that of the number 2 on.
static constant ulong inverse_pi_bits_double[] = {
  0x0000000000000517, 0xcc1b727220a94fe1, 0x3abe8fa9a6ee06db,
  0x00000000000517cc, 0x1b727220a94fe13a, 0xbe8fa9a6ee06db14,
  0x000000000517cc1b, 0x727220a94fe13abe, 0x8fa9a6ee06db14ac,
  0x0000000517cc1b72, 0x7220a94fe13abe8f, 0xa9a6ee06db14acc9,
  0x00000517cc1b7272, 0x20a94fe13abe8fa9, 0xa6ee06db14acc9e2,
  0x000517cc1b727220, 0xa94fe13abe8fa9a6, 0xee06db14acc9e21c,
  0x0517cc1b727220a9, 0x4fe13abe8fa9a6ee, 0x06db14acc9e21c82,
  0x17cc1b727220a94f, 0xe13abe8fa9a6ee06, 0xdb14acc9e21c820f,
  0xcc1b727220a94fe1, 0x3abe8fa9a6ee06db, 0x14acc9e21c820ff2,
  0x1b727220a94fe13a, 0xbe8fa9a6ee06db14, 0xacc9e21c820ff28b,
  0x727220a94fe13abe, 0x8fa9a6ee06db14ac, 0xc9e21c820ff28b1d,
  0x7220a94fe13abe8f, 0xa9a6ee06db14acc9, 0xe21c820ff28b1d5e,
  0x20a94fe13abe8fa9, 0xa6ee06db14acc9e2, 0x1c820ff28b1d5ef5,
  0xa94fe13abe8fa9a6, 0xee06db14acc9e21c, 0x820ff28b1d5ef5de,
  0x4fe13abe8fa9a6ee, 0x06db14acc9e21c82, 0x0ff28b1d5ef5de2b,
  0xe13abe8fa9a6ee06, 0xdb14acc9e21c820f, 0xf28b1d5ef5de2b0d,
  0x3abe8fa9a6ee06db, 0x14acc9e21c820ff2, 0x8b1d5ef5de2b0db9,
  0xbe8fa9a6ee06db14, 0xacc9e21c820ff28b, 0x1d5ef5de2b0db923,
  0x8fa9a6ee06db14ac, 0xc9e21c820ff28b1d, 0x5ef5de2b0db92371,
  0xa9a6ee06db14acc9, 0xe21c820ff28b1d5e, 0xf5de2b0db92371d2,
  0xa6ee06db14acc9e2, 0x1c820ff28b1d5ef5, 0xde2b0db92371d212,
  0xee06db14acc9e21c, 0x820ff28b1d5ef5de, 0x2b0db92371d2126e,
  0x06db14acc9e21c82, 0x0ff28b1d5ef5de2b, 0x0db92371d2126e97,
  0xdb14acc9e21c820f, 0xf28b1d5ef5de2b0d, 0xb92371d2126e9700,
  0x14acc9e21c820ff2, 0x8b1d5ef5de2b0db9, 0x2371d2126e970032,
  0xacc9e21c820ff28b, 0x1d5ef5de2b0db923, 0x71d2126e97003249,
  0xc9e21c820ff28b1d, 0x5ef5de2b0db92371, 0xd2126e9700324977,
  0xe21c820ff28b1d5e, 0xf5de2b0db92371d2, 0x126e970032497750,
  0x1c820ff28b1d5ef5, 0xde2b0db92371d212, 0x6e9700324977504e,
  0x820ff28b1d5ef5de, 0x2b0db92371d2126e, 0x9700324977504e8c,
  0x0ff28b1d5ef5de2b, 0x0db92371d2126e97, 0x00324977504e8c90,
  0xf28b1d5ef5de2b0d, 0xb92371d2126e9700, 0x324977504e8c90e7,
  0x8b1d5ef5de2b0db9, 0x2371d2126e970032, 0x4977504e8c90e7f0,
  0x1d5ef5de2b0db923, 0x71d2126e97003249, 0x77504e8c90e7f0ef,
  0x5ef5de2b0db92371, 0xd2126e9700324977, 0x504e8c90e7f0ef58,
  0xf5de2b0db92371d2, 0x126e970032497750, 0x4e8c90e7f0ef58e5,
  0xde2b0db92371d212, 0x6e9700324977504e, 0x8c90e7f0ef58e589,
  0x2b0db92371d2126e, 0x9700324977504e8c, 0x90e7f0ef58e5894d,
  0x0db92371d2126e97, 0x00324977504e8c90, 0xe7f0ef58e5894d39,
  0xb92371d2126e9700, 0x324977504e8c90e7, 0xf0ef58e5894d39f7,
  0x2371d2126e970032, 0x4977504e8c90e7f0, 0xef58e5894d39f744,
  0x71d2126e97003249, 0x77504e8c90e7f0ef, 0x58e5894d39f74411,
  0xd2126e9700324977, 0x504e8c90e7f0ef58, 0xe5894d39f74411af,
  0x126e970032497750, 0x4e8c90e7f0ef58e5, 0x894d39f74411afa9,
  0x6e9700324977504e, 0x8c90e7f0ef58e589, 0x4d39f74411afa975,
  0x9700324977504e8c, 0x90e7f0ef58e5894d, 0x39f74411afa975da,
  0x00324977504e8c90, 0xe7f0ef58e5894d39, 0xf74411afa975da24,
  0x324977504e8c90e7, 0xf0ef58e5894d39f7, 0x4411afa975da2427,
  0x4977504e8c90e7f0, 0xef58e5894d39f744, 0x11afa975da24274c,
  0x77504e8c90e7f0ef, 0x58e5894d39f74411, 0xafa975da24274ce3,
  0x504e8c90e7f0ef58, 0xe5894d39f74411af, 0xa975da24274ce381,
  0x4e8c90e7f0ef58e5, 0x894d39f74411afa9, 0x75da24274ce38135,
  0x8c90e7f0ef58e589, 0x4d39f74411afa975, 0xda24274ce38135a2,
  0x90e7f0ef58e5894d, 0x39f74411afa975da, 0x24274ce38135a2fb,
  0xe7f0ef58e5894d39, 0xf74411afa975da24, 0x274ce38135a2fbf2,
  0xf0ef58e5894d39f7, 0x4411afa975da2427, 0x4ce38135a2fbf209,
  0xef58e5894d39f744, 0x11afa975da24274c, 0xe38135a2fbf209cc,
  0x58e5894d39f74411, 0xafa975da24274ce3, 0x8135a2fbf209cc8e,
  0xe5894d39f74411af, 0xa975da24274ce381, 0x35a2fbf209cc8eb1,
  0x894d39f74411afa9, 0x75da24274ce38135, 0xa2fbf209cc8eb1cc,
  0x4d39f74411afa975, 0xda24274ce38135a2, 0xfbf209cc8eb1cc1a,
  0x39f74411afa975da, 0x24274ce38135a2fb, 0xf209cc8eb1cc1a99,
  0xf74411afa975da24, 0x274ce38135a2fbf2, 0x09cc8eb1cc1a99cf,
  0x4411afa975da2427, 0x4ce38135a2fbf209, 0xcc8eb1cc1a99cfa4,
  0x11afa975da24274c, 0xe38135a2fbf209cc, 0x8eb1cc1a99cfa4e4,
  0xafa975da24274ce3, 0x8135a2fbf209cc8e, 0xb1cc1a99cfa4e422,
  0xa975da24274ce381, 0x35a2fbf209cc8eb1, 0xcc1a99cfa4e422fc,
  0x75da24274ce38135, 0xa2fbf209cc8eb1cc, 0x1a99cfa4e422fc5d,
  0xda24274ce38135a2, 0xfbf209cc8eb1cc1a, 0x99cfa4e422fc5def,
  0x24274ce38135a2fb, 0xf209cc8eb1cc1a99, 0xcfa4e422fc5defc9,
  0x274ce38135a2fbf2, 0x09cc8eb1cc1a99cf, 0xa4e422fc5defc941,
  0x4ce38135a2fbf209, 0xcc8eb1cc1a99cfa4, 0xe422fc5defc941d8,
  0xe38135a2fbf209cc, 0x8eb1cc1a99cfa4e4, 0x22fc5defc941d8ff,
  0x8135a2fbf209cc8e, 0xb1cc1a99cfa4e422, 0xfc5defc941d8ffc4,
  0x35a2fbf209cc8eb1, 0xcc1a99cfa4e422fc, 0x5defc941d8ffc4bf,
  0xa2fbf209cc8eb1cc, 0x1a99cfa4e422fc5d, 0xefc941d8ffc4bffe,
  0xfbf209cc8eb1cc1a, 0x99cfa4e422fc5def, 0xc941d8ffc4bffef0,
  0xf209cc8eb1cc1a99, 0xcfa4e422fc5defc9, 0x41d8ffc4bffef02c,
  0x09cc8eb1cc1a99cf, 0xa4e422fc5defc941, 0xd8ffc4bffef02cc0,
  0xcc8eb1cc1a99cfa4, 0xe422fc5defc941d8, 0xffc4bffef02cc07f,
  0x8eb1cc1a99cfa4e4, 0x22fc5defc941d8ff, 0xc4bffef02cc07f79,
  0xb1cc1a99cfa4e422, 0xfc5defc941d8ffc4, 0xbffef02cc07f7978,
  0xcc1a99cfa4e422fc, 0x5defc941d8ffc4bf, 0xfef02cc07f79788c,
  0x1a99cfa4e422fc5d, 0xefc941d8ffc4bffe, 0xf02cc07f79788c5a,
  0x99cfa4e422fc5def, 0xc941d8ffc4bffef0, 0x2cc07f79788c5ad0,
  0xcfa4e422fc5defc9, 0x41d8ffc4bffef02c, 0xc07f79788c5ad053,
  0xa4e422fc5defc941, 0xd8ffc4bffef02cc0, 0x7f79788c5ad05368,
  0xe422fc5defc941d8, 0xffc4bffef02cc07f, 0x79788c5ad05368fb,
  0x22fc5defc941d8ff, 0xc4bffef02cc07f79, 0x788c5ad05368fb69,
  0xfc5defc941d8ffc4, 0xbffef02cc07f7978, 0x8c5ad05368fb69b3,
  0x5defc941d8ffc4bf, 0xfef02cc07f79788c, 0x5ad05368fb69b3f6,
  0xefc941d8ffc4bffe, 0xf02cc07f79788c5a, 0xd05368fb69b3f679,
  0xc941d8ffc4bffef0, 0x2cc07f79788c5ad0, 0x5368fb69b3f6793e,
  0x41d8ffc4bffef02c, 0xc07f79788c5ad053, 0x68fb69b3f6793e58,
  0xd8ffc4bffef02cc0, 0x7f79788c5ad05368, 0xfb69b3f6793e584d,
  0xffc4bffef02cc07f, 0x79788c5ad05368fb, 0x69b3f6793e584dba,
  0xc4bffef02cc07f79, 0x788c5ad05368fb69, 0xb3f6793e584dba7a,
  0xbffef02cc07f7978, 0x8c5ad05368fb69b3, 0xf6793e584dba7a31,
  0xfef02cc07f79788c, 0x5ad05368fb69b3f6, 0x793e584dba7a31fb,
  0xf02cc07f79788c5a, 0xd05368fb69b3f679, 0x3e584dba7a31fb34,
  0x2cc07f79788c5ad0, 0x5368fb69b3f6793e, 0x584dba7a31fb34f2,
  0xc07f79788c5ad053, 0x68fb69b3f6793e58, 0x4dba7a31fb34f2ff,
  0x7f79788c5ad05368, 0xfb69b3f6793e584d, 0xba7a31fb34f2ff51,
  0x79788c5ad05368fb, 0x69b3f6793e584dba, 0x7a31fb34f2ff516b,
  0x788c5ad05368fb69, 0xb3f6793e584dba7a, 0x31fb34f2ff516ba9,
  0x8c5ad05368fb69b3, 0xf6793e584dba7a31, 0xfb34f2ff516ba93d,
  0x5ad05368fb69b3f6, 0x793e584dba7a31fb, 0x34f2ff516ba93dd6,
  0xd05368fb69b3f679, 0x3e584dba7a31fb34, 0xf2ff516ba93dd63f,
  0x5368fb69b3f6793e, 0x584dba7a31fb34f2, 0xff516ba93dd63f5f,
  0x68fb69b3f6793e58, 0x4dba7a31fb34f2ff, 0x516ba93dd63f5f2f,
  0xfb69b3f6793e584d, 0xba7a31fb34f2ff51, 0x6ba93dd63f5f2f8b,
  0x69b3f6793e584dba, 0x7a31fb34f2ff516b, 0xa93dd63f5f2f8bd9,
  0xb3f6793e584dba7a, 0x31fb34f2ff516ba9, 0x3dd63f5f2f8bd9e8,
  0xf6793e584dba7a31, 0xfb34f2ff516ba93d, 0xd63f5f2f8bd9e839,
  0x793e584dba7a31fb, 0x34f2ff516ba93dd6, 0x3f5f2f8bd9e839cf,
  0x3e584dba7a31fb34, 0xf2ff516ba93dd63f, 0x5f2f8bd9e839cfbc,
  0x584dba7a31fb34f2, 0xff516ba93dd63f5f, 0x2f8bd9e839cfbc52,
  0x4dba7a31fb34f2ff, 0x516ba93dd63f5f2f, 0x8bd9e839cfbc5294,
  0xba7a31fb34f2ff51, 0x6ba93dd63f5f2f8b, 0xd9e839cfbc529497,
  0x7a31fb34f2ff516b, 0xa93dd63f5f2f8bd9, 0xe839cfbc52949753,
  0x31fb34f2ff516ba9, 0x3dd63f5f2f8bd9e8, 0x39cfbc529497535f,
  0xfb34f2ff516ba93d, 0xd63f5f2f8bd9e839, 0xcfbc529497535fda,
  0x34f2ff516ba93dd6, 0x3f5f2f8bd9e839cf, 0xbc529497535fdafd,
  0xf2ff516ba93dd63f, 0x5f2f8bd9e839cfbc, 0x529497535fdafd88,
  0xff516ba93dd63f5f, 0x2f8bd9e839cfbc52, 0x9497535fdafd88fc,
  0x516ba93dd63f5f2f, 0x8bd9e839cfbc5294, 0x97535fdafd88fc6a,
  0x6ba93dd63f5f2f8b, 0xd9e839cfbc529497, 0x535fdafd88fc6ae8,
  0xa93dd63f5f2f8bd9, 0xe839cfbc52949753, 0x5fdafd88fc6ae842,
  0x3dd63f5f2f8bd9e8, 0x39cfbc529497535f, 0xdafd88fc6ae842b0,
};
#endif
