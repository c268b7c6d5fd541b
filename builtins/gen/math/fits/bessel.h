// Generated from xtask/fit by `cargo xtask fit bessel`.

// pi
#define HALF_TURN_1_float 0x1.921fb6p1f
#define HALF_TURN_2_float -0x1.777a5cp-24f
#define HALF_TURN_1_double 0x1.921fb54442d18p1
#define HALF_TURN_2_double 0x1.1a62633145c07p-53

// 2 ln(2) / pi
#define Y0_PER_BIT_1_float 0x1.c3dc98p-2f
#define Y0_PER_BIT_2_float 0x1.efd2d4p-27f
#define Y0_PER_BIT_1_double 0x1.c3dc98f7e969cp-2
#define Y0_PER_BIT_2_double -0x1.1349f7a7d1aap-56

// 2 / pi
#define Y1_POLE_1_float 0x1.45f306p-1f
#define Y1_POLE_2_float 0x1.b9391p-26f
#define Y1_POLE_1_double 0x1.45f306dc9c883p-1
#define Y1_POLE_2_double -0x1.6b01ec5417056p-55

// (sin(r) - r) / r^3 in z = r^2
// On [0, 2.62], degree 3, error 0.227 * 2^-24.
#define wave_series_float(C) \
  C(-0x1.555546p-3f) C(0x1.110e02p-7f) C(-0x1.9f4c8ap-13f) C(0x1.5be35ap-19f)
COEFFICIENTS(float, wave_series_float)
#ifdef HAS_FP64
// On [0, 2.62], degree 7, error 0.007 * 2^-53.
#define wave_series_double(C) \
  C(-0x1.5555555555554p-3) C(0x1.1111111111046p-7) C(-0x1.a01a01a00ec32p-13) C(0x1.71de3a505e6efp-19) \
  C(-0x1.ae6453e7d27f5p-26) C(0x1.612396ca057e6p-33) C(-0x1.ae3675dafde0bp-41) C(0x1.86e9aa59efce6p-49)
COEFFICIENTS(double, wave_series_double)
#endif

// (J0(x) - 1) / z * 2 ln(2) / pi in z = x^2
// On [0, 0.25], degree 2, error 0.024 * 2^-24.
#define y0_log_series_float(C) \
  C(-0x1.c3dc96p-4f) C(0x1.c3d8a2p-8f) C(-0x1.8e7d12p-13f)
COEFFICIENTS(float, y0_log_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 5, error 0.003 * 2^-53.
#define y0_log_series_double(C) \
  C(-0x1.c3dc98f7e969cp-4) C(0x1.c3dc98f7e9713p-8) C(-0x1.91a7a46a96cfdp-13) C(0x1.91a7a43e3e0f6p-19) \
  C(-0x1.010eb014071cfp-25) C(0x1.c749107de991fp-33)
COEFFICIENTS(double, y0_log_series_double)
#endif

// (Y0(x) - (ln(x) J0(x) - 0 / x) 2 / pi) / x^0 in z = x^2
// On [0, 0.25], degree 3, error 0.066 * 2^-24.
#define y0_series_float(C) \
  C(-0x1.2e4d6ap-4f) C(0x1.6bbcb4p-3f) C(-0x1.0758fp-6f) C(0x1.181e36p-11f)
COEFFICIENTS(float, y0_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 6, error 0.096 * 2^-53.
#define y0_series_double(C) \
  C(-0x1.2e4d699cbd01fp-4) C(0x1.6bbcb4103429ap-3) C(-0x1.075b1bbf4236ep-6) C(0x1.1a6206b92cb4dp-11) \
  C(-0x1.3e997b41da613p-17) C(0x1.bce6f78bbf7dbp-24) C(-0x1.a716d2fb781acp-31)
COEFFICIENTS(double, y0_series_double)
#endif

// j0 in pieces: a centre c, then the coefficients in x - c. Error 0.269 * 2^-24.
PIECES(float, j0_pieces_float) = {
  0.0f, 0x1p0f, -0x1.d26bbap-30f, -0x1.fffff8p-3f,
  -0x1.873ab8p-21f, 0x1.00110ep-6f, -0x1.6ed368p-17f, -0x1.ba4c0ap-12f,
  0x1.0c22p-1f, 0x1.dd7dfap-1f, -0x1.030b88p-2f, -0x1.cc5638p-3f,
  0x1.01b78cp-5f, 0x1.0c335cp-7f, -0x1.e7ff7ap-3f, -0x1.9eaafcp1f,
  0x1.1c37p-1f, 0x1.d94f8cp-1f, -0x1.116838p-2f, -0x1.c616bcp-3f,
  0x1.0ea4b6p-5f, -0x1.c35e04p-7f, -0x1.27c268p0f, -0x1.004d98p4f,
  0x1.2c27p-1f, 0x1.d4f22ap-1f, -0x1.1f7102p-2f, -0x1.bf92cap-3f,
  0x1.1d84dap-5f, 0x1.24ec12p-8f, -0x1.7c9f6p-2f, -0x1.4127cep2f,
  0x1.3c11p-1f, 0x1.d05f0ap-1f, -0x1.2d3f6cp-2f, -0x1.b8bfap-3f,
  0x1.2c4fe4p-5f, 0x1.9b698p-6f, 0x1.e94ca2p-2f, 0x1.91fbfcp2f,
  0x1.4c37p-1f, 0x1.cb82f6p-1f, -0x1.3b0912p-2f, -0x1.b1808ep-3f,
  0x1.3af016p-5f, 0x1.6a756p-5f, 0x1.4fd0eep0f, 0x1.233c1ap4f,
  0x1.5c31p-1f, 0x1.c67dcep-1f, -0x1.48724cp-2f, -0x1.aa03bp-3f,
  0x1.44963ep-5f, -0x1.1083b2p-6f, -0x1.3a4e0cp0f, -0x1.0e194p4f,
  0x1.6c24p-1f, 0x1.c145e4p-1f, -0x1.5598d2p-2f, -0x1.a23dccp-3f,
  0x1.51b47p-5f, -0x1.8b62d2p-7f, -0x1.03e722p0f, -0x1.b80dcep3f,
  0x1.7c36p-1f, 0x1.bbcf4cp-1f, -0x1.6299p-2f, -0x1.9a1c18p-3f,
  0x1.5efdecp-5f, -0x1.960e76p-10f, -0x1.26768ap-1f, -0x1.f9ba1ep2f,
  0x1.8c28p-1f, 0x1.b63078p-1f, -0x1.6f3d8ap-2f, -0x1.91c074p-3f,
  0x1.6d2fb8p-5f, 0x1.005f18p-5f, 0x1.9ac878p-1f, 0x1.5e82eap3f,
  0x1.9c02p-1f, 0x1.b068aap-1f, -0x1.7b8bdap-2f, -0x1.892864p-3f,
  0x1.78348ep-5f, 0x1.eea608p-7f, 0x1.0b99cp-3f, 0x1.9a200ap0f,
  0x1.ac0ap-1f, 0x1.aa5f08p-1f, -0x1.87b77ep-2f, -0x1.802fdep-3f,
  0x1.822a2ep-5f, -0x1.ed5758p-7f, -0x1.0ae114p0f, -0x1.a8b786p3f,
  0x1.bc0cp-1f, 0x1.a4278ep-1f, -0x1.9395c4p-2f, -0x1.76f664p-3f,
  0x1.8ef0e8p-5f, 0x1.dcbf24p-8f, -0x1.344046p-3f, -0x1.ec873ap0f,
  0x1.cc0dp-1f, 0x1.9dc192p-1f, -0x1.9f286ap-2f, -0x1.6d79d4p-3f,
  0x1.9b2352p-5f, 0x1.a20c6ep-6f, 0x1.2ca238p-1f, 0x1.e4c228p2f,
  0x1.dc2ep-1f, 0x1.97208ep-1f, -0x1.aa8456p-2f, -0x1.63a792p-3f,
  0x1.a6318p-5f, 0x1.e2c38cp-6f, 0x1.988336p-1f, 0x1.60981ep3f,
  0x1.ec0dp-1f, 0x1.906e9p-1f, -0x1.b56378p-2f, -0x1.59bde8p-3f,
  0x1.af3338p-5f, 0x1.94e45ap-8f, -0x1.36824ep-3f, -0x1.e1d762p0f,
  0x1.fc29p-1f, 0x1.89775cp-1f, -0x1.c01afep-2f, -0x1.4f717ep-3f,
  0x1.bb1dcp-5f, 0x1.2aa48ep-5f, 0x1.1bdcc6p0f, 0x1.e49038p3f,
  0x1.0c39p0f, 0x1.7cd65cp-1f, -0x1.d21ffp-2f, -0x1.3ccaacp-3f,
  0x1.cacce2p-5f, 0x1.7f9f84p-7f, 0x1.b7c832p-5f, 0x1.8bd8aep-2f,
  0x1.1c11p0f, 0x1.6e1dep-1f, -0x1.e5104cp-2f, -0x1.271868p-3f,
  0x1.dc2264p-5f, 0x1.21fc5ap-7f, 0x1.26125ap-7f, 0x1.3b14c2p-4f,
  0x1.2c0ep0f, 0x1.5eb06ap-1f, -0x1.f6ca06p-2f, -0x1.106906p-3f,
  0x1.ec78acp-5f, 0x1.28d744p-7f, 0x1.c0fbe6p-6f, 0x1.84db9ap-3f,
  0x1.3c21p0f, 0x1.4ea4acp-1f, -0x1.039448p-1f, -0x1.f1bf5ap-4f,
  0x1.faee3ep-5f, 0x1.94bcf8p-8f, -0x1.dc209ap-7f, -0x1.4f8304p-4f,
  0x1.4c25p0f, 0x1.3e2b02p-1f, -0x1.0afd2p-1f, -0x1.c18ab6p-4f,
  0x1.039538p-4f, -0x1.526dd6p-10f, -0x1.340d88p-3f, -0x1.faab62p-1f,
  0x1.5c1cp0f, 0x1.2d4ea8p-1f, -0x1.119d9p-1f, -0x1.905ceep-4f,
  0x1.09dd68p-4f, 0x1.18059ap-7f, 0x1.0f47bep-4f, 0x1.cee3dap-2f,
  0x1.6c31p0f, 0x1.1bedecp-1f, -0x1.1781eep-1f, -0x1.5dd3a6p-4f,
  0x1.0ec006p-4f, 0x1.17fde8p-7f, 0x1.5e0a98p-4f, 0x1.32ff54p-1f,
  0x1.7c09p0f, 0x1.0a78a8p-1f, -0x1.1c8796p-1f, -0x1.2b3952p-4f,
  0x1.126eap-4f, 0x1.e7b484p-9f, 0x1.53b70ep-9f, 0x1.02958p-5f,
  0x1.8c3p0f, 0x1.f0c1dcp-2f, -0x1.20d694p-1f, -0x1.edf1fcp-5f,
  0x1.157664p-4f, 0x1.a782f6p-10f, -0x1.70aea2p-6f, -0x1.13fe8ap-3f,
  0x1.9c0fp0f, 0x1.ccb8fep-2f, -0x1.2443d2p-1f, -0x1.864954p-5f,
  0x1.17bf1cp-4f, 0x1.5c8aecp-9f, 0x1.01fe6p-6f, 0x1.db47c6p-4f,
  0x1.ac0ap0f, 0x1.a80fap-2f, -0x1.26e69ep-1f, -0x1.1d4074p-5f,
  0x1.18b4dep-4f, -0x1.ed6c4ap-9f, -0x1.76037p-4f, -0x1.1736bep-1f,
  0x1.bc02p0f, 0x1.832614p-2f, -0x1.28b6fcp-1f, -0x1.67facp-6f,
  0x1.1971c6p-4f, 0x1.5cde0ep-11f, 0x1.4e4faap-7f, 0x1.37adb6p-4f,
  0x1.cc05p0f, 0x1.5df62p-2f, -0x1.29b594p-1f, -0x1.29cceep-7f,
  0x1.18fde8p-4f, 0x1.df1ea8p-13f, 0x1.2de54p-6f, 0x1.0178c4p-3f,
  0x1.dc06p0f, 0x1.38b82ep-2f, -0x1.29e142p-1f, 0x1.eb1516p-9f,
  0x1.1798c8p-4f, -0x1.19373ep-10f, 0x1.4f3b48p-7f, 0x1.3ab0f2p-4f,
  0x1.ec0fp0f, 0x1.136f52p-2f, -0x1.293ab2p-1f, 0x1.0ebaa8p-6f,
  0x1.151ea2p-4f, -0x1.692066p-8f, -0x1.da244ep-5f, -0x1.5924d6p-2f,
  0x1.fc3fp0f, 0x1.dbdca2p-3f, -0x1.27bebep-1f, 0x1.dffbf6p-6f,
  0x1.123a7p-4f, -0x1.f4b524p-10f, 0x1.e826dp-6f, 0x1.c64edp-3f,
  0x1.0c18p1f, 0x1.5ba2d2p-3f, -0x1.2341ap-1f, 0x1.a13392p-5f,
  0x1.0a8e04p-4f, -0x1.60fd8ep-8f, -0x1.af8922p-8f, -0x1.4a9a48p-7f,
  0x1.1c0dp1f, 0x1.988d16p-4f, -0x1.1b38eep-1f, 0x1.323b7p-4f,
  0x1.fdc08ep-5f, -0x1.c2c19ep-8f, -0x1.194d7p-8f, 0x1.38eb06p-9f,
  0x1.33d152p1f, 0x1.e4c48ep-25f, -0x1.09cdb4p-1f, 0x1.ba1e52p-4f,
  0x1.cfc3a4p-5f, -0x1.17c1d6p-7f, -0x1.8fa27cp-10f, 0x1.b550c6p-10f,
  0x1.33d152p1f, 0x1.e4c48ep-25f, -0x1.09cdb4p-1f, 0x1.ba1deep-4f,
  0x1.cf9eaep-5f, -0x1.1a295ap-7f, -0x1.52f46p-11f, -0x1.b766cep-7f,
  0x1.443fp1f, -0x1.092856p-4f, -0x1.f472dp-2f, 0x1.07d8d2p-3f,
  0x1.a88c72p-5f, -0x1.45b6e8p-7f, -0x1.0f06f8p-7f, 0x1.6ce40cp-5f,
  0x1.540dp1f, -0x1.f7e476p-4f, -0x1.d185ecp-2f, 0x1.2d33eap-3f,
  0x1.7d9bc4p-5f, -0x1.6f7486p-7f, -0x1.7329dap-10f, 0x1.8e8858p-11f,
  0x1.6421p1f, -0x1.6bf5aap-3f, -0x1.a9861cp-2f, 0x1.4eec02p-3f,
  0x1.4d9bb2p-5f, -0x1.91a706p-7f, -0x1.28cf78p-10f, 0x1.feba72p-10f,
  0x1.7419p1f, -0x1.d0c3a8p-3f, -0x1.7de45ap-2f, 0x1.6bc05cp-3f,
  0x1.1a1c9ep-5f, -0x1.ab17d8p-7f, -0x1.0aad8p-10f, 0x1.58ae2cp-11f,
  0x1.8403p1f, -0x1.14fc8p-2f, -0x1.4f22c2p-2f, 0x1.838bp-3f,
  0x1.c7691ap-6f, -0x1.b907cap-7f, -0x1.495542p-9f, 0x1.1a8d86p-8f,
  0x1.941fp1f, -0x1.3c0adp-2f, -0x1.1d1f16p-2f, 0x1.9659acp-3f,
  0x1.54ab2cp-6f, -0x1.c65ca6p-7f, -0x1.3f8092p-9f, 0x1.93001p-9f,
  0x1.a42bp1f, -0x1.5c8e22p-2f, -0x1.d29406p-3f, 0x1.a39fdap-3f,
  0x1.befbfap-7f, -0x1.d86258p-7f, -0x1.9ba21p-12f, 0x1.8d3e8ap-10f,
  0x1.b415p1f, -0x1.764b1p-2f, -0x1.692ae4p-3f, 0x1.ab4c7p-3f,
  0x1.a6567ep-8f, -0x1.d94afp-7f, -0x1.b3afd6p-12f, 0x1.a4075p-10f,
  0x1.c41fp1f, -0x1.898ebp-2f, -0x1.fb6322p-4f, 0x1.ad780cp-3f,
  -0x1.a313b8p-11f, -0x1.d687c8p-7f, 0x1.85f22ap-14f, 0x1.30305ap-10f,
  0x1.d414p1f, -0x1.9609dep-2f, -0x1.25d62ap-4f, 0x1.aa2062p-3f,
  -0x1.030fcp-7f, -0x1.cb9dd2p-7f, 0x1.52d5d2p-13f, 0x1.89ceaep-10f,
  0x1.e41cp1f, -0x1.9bea8ap-2f, -0x1.49526cp-6f, 0x1.a15bbap-3f,
  -0x1.e66e2cp-7f, -0x1.be041ap-7f, 0x1.29f9d8p-10f, -0x1.1511ep-11f,
  0x1.fc3cp1f, -0x1.98806ap-2f, 0x1.c0bf18p-5f, 0x1.8a5fdcp-3f,
  -0x1.94fb84p-6f, -0x1.9c1f8p-7f, 0x1.baec84p-11f, -0x1.4d1e0ep-10f,
  0x1.0c0ep2f, -0x1.83395p-2f, 0x1.13b9dap-3f, 0x1.624edcp-3f,
  -0x1.1e20d2p-5f, -0x1.6306dap-7f, 0x1.d611f2p-10f, 0x1.93183cp-12f,
  0x1.1c03p2f, -0x1.566ef4p-2f, 0x1.b5c28ep-3f, 0x1.251c4p-3f,
  -0x1.6d164p-5f, -0x1.136b3cp-7f, 0x1.1ad536p-9f, 0x1.2b9adcp-12f,
  0x1.2c18p2f, -0x1.16ef68p-2f, 0x1.1b6308p-2f, 0x1.b4ffp-4f,
  -0x1.a6c7a2p-5f, -0x1.6a1d12p-8f, 0x1.4ab606p-9f, 0x1.5f6e82p-12f,
  0x1.3c3bp2f, -0x1.92cf92p-3f, 0x1.481598p-2f, 0x1.0e0328p-4f,
  -0x1.c7f076p-5f, -0x1.3ba99p-9f, 0x1.639c58p-9f, 0x1.87a90ep-12f,
  0x1.4c0bp2f, -0x1.d45dap-4f, 0x1.5ee65p-2f, 0x1.8ba7dap-6f,
  -0x1.cf35dcp-5f, 0x1.4edf1p-11f, 0x1.4318eep-9f, 0x1.482096p-15f,
  0x1.6148f6p2f, 0x1.a4817cp-26f, 0x1.5c6e6p-2f, -0x1.f8f874p-6f,
  -0x1.b2206cp-5f, 0x1.2cb522p-8f, 0x1.14b3a6p-9f, -0x1.6908acp-12f,
  0x1.6148f6p2f, 0x1.a4817cp-26f, 0x1.5c6e6p-2f, -0x1.f8f782p-6f,
  -0x1.b20698p-5f, 0x1.290f5p-8f, 0x1.6b1f42p-9f, -0x1.1f014ep-10f,
  0x1.7418p2f, 0x1.89589p-4f, 0x1.3c62fep-2f, -0x1.31827ep-4f,
  -0x1.765ecp-5f, 0x1.f85516p-8f, 0x1.0b5f4cp-9f, -0x1.109f18p-10f,
  0x1.843p2f, 0x1.58b65cp-3f, 0x1.0da26cp-2f, -0x1.b19efcp-4f,
  -0x1.2e18ccp-5f, 0x1.405c0cp-7f, 0x1.809cfap-10f, -0x1.3a5f26p-11f,
  0x1.9413p2f, 0x1.d02396p-3f, 0x1.a2f238p-3f, -0x1.093f4ap-3f,
  -0x1.b089a4p-6f, 0x1.6faf8p-7f, 0x1.ece0dap-11f, -0x1.63ba2p-12f,
  0x1.a41ap2f, 0x1.13d4d8p-2f, 0x1.15669cp-3f, -0x1.28f628p-3f,
  -0x1.e1569cp-7f, 0x1.8a91c8p-7f, 0x1.044034p-11f, -0x1.b1db0ep-11f,
  0x1.b42ep2f, 0x1.2d1daap-2f, 0x1.f04c1cp-5f, -0x1.3637fp-3f,
  -0x1.43e8ep-9f, 0x1.8e4a46p-7f, -0x1.abba2ap-13f, -0x1.5bf6a2p-12f,
  0x1.cc11p2f, 0x1.2ec54cp-2f, -0x1.a20082p-5f, -0x1.27808cp-3f,
  0x1.ec82bap-7f, 0x1.69f698p-7f, -0x1.00d354p-10f, -0x1.57f39ep-12f,
  0x1.dc01p2f, 0x1.18e07ap-2f, -0x1.e92f52p-4f, -0x1.086f1p-3f,
  0x1.9f0baap-6f, 0x1.38e94cp-7f, -0x1.70c1f2p-10f, -0x1.1c3eb2p-12f,
  0x1.ec38p2f, 0x1.e3bb4ep-3f, -0x1.6f62e4p-3f, -0x1.b3f67ap-4f,
  0x1.1692b6p-5f, 0x1.eb421cp-8f, -0x1.d6afacp-10f, -0x1.ddc74cp-13f,
  0x1.fc3fp2f, 0x1.7b3548p-3f, -0x1.ce91f8p-3f, -0x1.40f5bp-4f,
  0x1.4a6e3ep-5f, 0x1.4d238cp-8f, -0x1.0faad6p-9f, -0x1.9ae722p-13f,
  0x1.0c01p3f, 0x1.36cfc6p-4f, -0x1.144234p-2f, -0x1.65bd2ep-6f,
  0x1.72356cp-5f, 0x1.e1018ap-12f, -0x1.1b750ep-9f, 0x1.9929d8p-17f,
  0x1.14eb56p3f, 0x1.bcc1cap-24f, -0x1.15f798p-2f, 0x1.00f7d8p-6f,
  0x1.68b8b8p-5f, -0x1.490066p-9f, -0x1.0cd3b8p-9f, 0x1.df602cp-14f,
  0x1.2423p3f, -0x1.ef8b1cp-4f, -0x1.d373ap-3f, 0x1.2af9aep-4f,
  0x1.1e0ffcp-5f, -0x1.c21c42p-8f, -0x1.955cfcp-10f, 0x1.12151p-12f,
  0x1.342ap3f, -0x1.b46368p-3f, -0x1.0fda04p-3f, 0x1.d09e1cp-4f,
  0x1.263c8ap-6f, -0x1.3df706p-7f, -0x1.6601aap-11f, 0x1.5a98acp-12f,
  0x1.4c25p3f, -0x1.f4a662p-3f, 0x1.9e5be8p-5f, 0x1.eaab74p-4f,
  -0x1.8fbe0ap-7f, -0x1.378f34p-7f, 0x1.929afp-11f, 0x1.445f1ep-12f,
  0x1.5c2ep3f, -0x1.877342p-3f, 0x1.41727cp-3f, 0x1.69e83ap-4f,
  -0x1.d5544ep-6f, -0x1.affb9ap-8f, 0x1.8d6634p-10f, 0x1.cdf9b6p-13f,
  0x1.6c24p3f, -0x1.843b08p-4f, 0x1.c47f28p-3f, 0x1.34b394p-5f,
  -0x1.3461cep-5f, -0x1.2aabfcp-9f, 0x1.ee4cfcp-10f, 0x1.7646dep-14f,
  0x1.79544p3f, -0x1.e52edep-29f, 0x1.dc13e6p-3f, -0x1.42ff08p-7f,
  -0x1.38d12ep-5f, 0x1.a563b2p-10f, 0x1.e0e648p-10f, -0x1.4b9cdep-14f,
};

// j0 in pieces: a centre c, then the coefficients in x - c. Error 0.781 * 2^-53.
PIECES(double, j0_pieces_double) = {
  0.0, 0x1p0, 0x1.c26d9d90d906fp-94, -0x1p-2,
  -0x1.82c6b995b0b1ap-82, 0x1p-6, 0x1.1bbc86dc38a15p-71, -0x1.c71c71c71c71dp-12,
  0x1.bc678035089c2p-61, 0x1.c71c71c7198f6p-18, 0x1.779ba34ffd122p-54, -0x1.234567a91281ap-24,
  0x1.c955e4d5af455p-50, 0x1.02e7ccf466b61p-31, 0x1.e6478afdbd9e1p-48, -0x1.53376c41dd2cap-39,
  0x1.60ae6d9b3ef23p-48, 0x1.1d5fb7c699c17p-47, 0x1.306cp-1, 0x1.d3bd5d5f70044p-1,
  -0x1.232a8ea961d41p-2, -0x1.bdc614c19f592p-3, 0x1.21b44b100fda4p-5, 0x1.b6819f830ddb5p-7,
  -0x1.814cdc98eeda1p-10, -0x1.8290d158d84b5p-12, 0x1.f9ae77547044ap-16, -0x1.b46d87140efbdp-19,
  0x1.e95242429f456p-13, 0x1.3ecc1973902d5p-7, 0x1.9e335acb859d4p-5, -0x1.5ccfc6dfbcddap1,
  -0x1.f5b937808472p5, -0x1.306d5941f147fp9, -0x1.6dd6c22415adp11, -0x1.64f1f25eb14bdp12,
  0x1.70c4p-1, 0x1.bfb8bd22796a4p-1, -0x1.595d587814cddp-2, -0x1.9feeff1cb0e4ep-3,
  0x1.56caf12d2b793p-5, 0x1.95743f914b97fp-7, -0x1.c75956302ec09p-10, -0x1.63c463afe58d4p-12,
  0x1.27c4e02d0b164p-15, -0x1.273f67ebe62a1p-16, 0x1.6a1563254fc49p-12, 0x1.4162dcd4da7d2p-6,
  0x1.4445b50db786dp-3, -0x1.0d775d75a9aa8p2, -0x1.be049c9c620ddp6, -0x1.195e625773f52p10,
  -0x1.583fff017ff0cp12, -0x1.531735f31f0d7p13, 0x1.b0c4p-1, 0x1.a88e127e23acbp-1,
  -0x1.8b40431449a2bp-2, -0x1.7d7e37360a04fp-3, 0x1.8725283e7d606p-5, 0x1.6f5ba0b7849bcp-7,
  -0x1.0366fa95240c3p-9, -0x1.40515aa86e562p-12, 0x1.59c9485444bcap-15, 0x1.13a0336e11888p-17,
  -0x1.6ea6721aa6ba9p-15, -0x1.704dd76389617p-9, -0x1.a1c5331678524p-6, 0x1.161f0de2ba505p-1,
  0x1.eb64ee7efbfdfp3, 0x1.3b8348f8210d7p7, 0x1.858e1bedb33cbp9, 0x1.81f7c3bbe71c7p10,
  0x1.f05p-1, 0x1.8e9b06d222719p-1, -0x1.b8415257844e6p-2, -0x1.570a54574cdc5p-3,
  0x1.b22642cbe1dd4p-5, 0x1.44e498ab922acp-7, -0x1.1f698b88825cep-9, -0x1.18d29423d824bp-12,
  0x1.75e9f7bae19e5p-15, -0x1.f3261d4de095dp-17, 0x1.03d6e16507fd2p-11, 0x1.52d4a7392b887p-6,
  0x1.baa3feb458fd4p-4, -0x1.7347eecb026dep2, -0x1.0bc5d38fe0b5fp7, -0x1.45b353736182ep10,
  -0x1.884774e27cd36p12, -0x1.7f97cb6e6d6ecp13, 0x1.302p0, 0x1.5aacc8ae8788cp-1,
  -0x1.fb12d5e4aab6p-2, -0x1.0a841c2219ba6p-3, 0x1.f02a8a67ccc66p-5, 0x1.e13df5a6ca721p-8,
  -0x1.472e69fe45d08p-9, -0x1.95300020a7f53p-13, 0x1.b16b5f8399a31p-15, 0x1.8e106df480c09p-19,
  -0x1.3359db4723d3dp-20, -0x1.8ac3864c42b6ap-17, -0x1.37e2703bbb819p-15, 0x1.91dc1579a3441p-11,
  0x1.31ce46be51772p-7, 0x1.7c0bc41462401p-5, 0x1.d04fd92062b71p-4, 0x1.cb273ba120ec5p-4,
  0x1.7074p0, 0x1.1743ad51fe94dp-1, -0x1.18ef6ef375952p-1, -0x1.50492e1dd3e83p-4,
  0x1.0fa352c0f72bfp-4, 0x1.09a40ab16c841p-8, -0x1.64162054d4512p-9, -0x1.9b4110479224ep-14,
  0x1.d5dd2fc10185p-15, 0x1.59c201a028f41p-20, 0x1.cc1ecdfa20bc6p-21, 0x1.051ef479df4bap-15,
  0x1.379c39d2b0047p-14, -0x1.287bc5ffc1722p-9, -0x1.a392bc160c49bp-6, -0x1.fac0cbec867b7p-4,
  -0x1.2fd2581601c8p-2, -0x1.28143a9571d41p-2, 0x1.b048p0, 0x1.9e47269633e48p-2,
  -0x1.277679c5deb23p-1, -0x1.014f7ffa44536p-5, 0x1.192f6b1233035p-4, 0x1.3da0bbd661e0ep-11,
  -0x1.6d9c9c5d782a9p-9, 0x1.4ec2df2870b93p-20, 0x1.e021e55fe49d8p-15, -0x1.c63cff6f0d255p-23,
  -0x1.6a7c153468092p-22, 0x1.000e8e9e1a2bp-17, 0x1.44b172aef2413p-16, -0x1.1e1ad1bd0a287p-11,
  -0x1.9b16396a2e5a5p-8, -0x1.f454789f717d5p-6, -0x1.2dc3d668e4368p-4, -0x1.279fa7bb37249p-4,
  0x1.f0d8p0, 0x1.08545f5a3b6e3p-2, -0x1.28e070a6d2865p-1, 0x1.4cd3b9f6b8b9cp-6,
  0x1.1474d05f4548dp-4, -0x1.794675c86a3a8p-9, -0x1.636996775d19fp-9, 0x1.a7b403a4e6cfdp-14,
  0x1.cf3dba5b61241p-15, -0x1.1cc5c04bf5091p-19, 0x1.2d9c6fbe624afp-18, 0x1.a9457d4838a46p-14,
  0x1.d4f3d0fc6707bp-13, -0x1.ee97ee548bcd7p-8, -0x1.582556f23d573p-4, -0x1.9c38ebb7e5557p-2,
  -0x1.eb068a8fcac0ep-1, -0x1.db97966842d67p-1, 0x1.33d152e971b4p1, -0x1.19b7921f03c8ep-54,
  -0x1.09cdb3655128p-1, 0x1.ba1deea02949ap-4, 0x1.cfae864368104p-5, -0x1.1bb1cbe1ba4c6p-7,
  -0x1.1f992583d77b6p-9, 0x1.153830637979p-12, 0x1.6ed2f2029d3c1p-15, -0x1.23ccefc1a6ef2p-18,
  -0x1.3126670f2f23cp-21, 0x1.31bd1ba5c92c1p-22, 0x1.b2afaa6eb598dp-19, 0x1.0c1a493d3a8dfp-16,
  0x1.74471e3823d02p-15, 0x1.32154fc6cec1p-14, 0x1.17821ad127274p-14, 0x1.b6d41ec1bd644p-16,
  0x1.33d152e971b4p1, -0x1.19b7921f03c8ep-54, -0x1.09cdb3655128p-1, 0x1.ba1deea029437p-4,
  0x1.cfae86436a1fbp-5, -0x1.1bb1cbe1fa1c1p-7, -0x1.1f992581b2b6p-9, 0x1.153827d9a78bp-12,
  0x1.6ed46b881523dp-15, -0x1.2344ede96d448p-18, -0x1.1a41428d0a9e5p-21, 0x1.18c3fe221d0b1p-25,
  0x1.d35bd3bc843cfp-26, -0x1.17b7a4ec658c2p-25, 0x1.17ee9bd467d09p-25, -0x1.804b3b956993ep-26,
  0x1.401af370730bdp-27, -0x1.e8a2ccac98682p-30, 0x1.9088p1, -0x1.33e2f0dfb158p-2,
  -0x1.28775d96a6bep-2, 0x1.92a13ec23866cp-3, 0x1.6eb6e99d5a4e9p-6, -0x1.cbfaf560582bfp-7,
  -0x1.6025b99e3fdfbp-11, 0x1.ac325f62810c3p-12, 0x1.6f36f7270eb19p-17, -0x1.b5950474e5b4cp-18,
  -0x1.f73673cb819adp-24, 0x1.1a927973875f9p-23, -0x1.1f0423790cb93p-23, -0x1.ed7aad505072p-21,
  0x1.9ff1b6158c89p-18, -0x1.0be895e4bb56cp-16, 0x1.4eea74b2c9f88p-16, -0x1.514024e103a12p-17,
  0x1.d0c4p1, -0x1.93fea30c0d045p-2, -0x1.520225bb3dd82p-4, 0x1.ab44671366741p-3,
  -0x1.a62fbb8b9c957p-8, -0x1.d006eaf929899p-7, 0x1.2a7602002ff75p-11, 0x1.a3fa2c5091b6p-12,
  -0x1.ff8567770986dp-17, -0x1.a54ac524d5ad9p-18, 0x1.d3c0a1938ba34p-23, 0x1.56b0a2b228f0bp-25,
  0x1.d97df24e25405p-25, 0x1.2bdc564f79aa3p-22, -0x1.1d582603dfb3dp-19, 0x1.7e6c753ef9b5cp-18,
  -0x1.ea25fb153b2f7p-18, 0x1.f7118f9dba406p-19, 0x1.3008p2, -0x1.05195f4a06c7bp-2,
  0x1.28396fd6dbc87p-2, 0x1.8d7c2880e76b3p-4, -0x1.b13ee22bdac0ep-5, -0x1.3b58e202e1396p-8,
  0x1.3eee90275e43dp-9, 0x1.b6e9f565f9b4fp-14, -0x1.ba12acab871a4p-15, -0x1.5f4357870b26cp-20,
  0x1.68265fafdde28p-21, 0x1.6f2b649c6ff36p-27, -0x1.84a6b9aa6e8dbp-28, 0x1.33085b09df54bp-35,
  0x1.51f4f170546bcp-32, 0x1.6c5e7a39b8357p-32, 0x1.b5b5496222a59p-33, 0x1.aca4af41e2e62p-35,
  0x1.6148f5b2c2e45p2, -0x1.fbb40985f6e34p-56, 0x1.5c6e60a097823p-2, -0x1.f8f72e7a848dbp-6,
  -0x1.b2150cb41e957p-5, 0x1.2f7ffe902528ap-8, 0x1.27e31fe9c3ed9p-9, -0x1.6f641f3fea34bp-13,
  -0x1.863f489e8cddep-15, 0x1.ad77ce1bb4b49p-19, 0x1.32e82e592eefcp-21, -0x1.2d89f218d920bp-25,
  -0x1.45863ae816649p-28, 0x1.a3127f3cb80a1p-33, 0x1.899f241754215p-33, 0x1.c01db9126bc53p-33,
  -0x1.7a1276fbb46cp-33, -0x1.0c37b0cf413eep-32, 0x1.90d4p2, 0x1.ba36fe135d3a8p-3,
  0x1.bd6c7ad2160c1p-3, -0x1.00aaed7c1cb0ap-3, -0x1.d578d519e4cacp-6, 0x1.67d62fa1efb68p-7,
  0x1.0e269d1127061p-10, -0x1.6fb17405aaf2bp-12, -0x1.32e77f0a6ff82p-16, 0x1.8a8b735007deep-18,
  0x1.a7af0975385f8p-23, -0x1.075576e4323d8p-24, -0x1.70c73571d4d3bp-30, 0x1.989c0e68e67c2p-31,
  -0x1.231e56cdbc1b5p-30, 0x1.7c963b816468bp-30, -0x1.df5da32e5f8d1p-31, 0x1.e5004f64c35dfp-33,
  0x1.f004p2, 0x1.cd2efdca2f052p-3, -0x1.88809a18470b1p-3, -0x1.9a8a292bdcceap-4,
  0x1.24a0441ca3d15p-5, 0x1.c7e4ff1507257p-8, -0x1.e6eda04b6ab28p-10, -0x1.85a17e5432cd7p-13,
  0x1.6c168185602bp-15, 0x1.6a0767a4d74f1p-19, -0x1.36f9a95a5f9e5p-21, -0x1.ad2f7a37205c1p-26,
  0x1.5696563730ef5p-28, 0x1.93ba221858faep-32, 0x1.4bc8f8d026712p-31, 0x1.b320c3c1c100ep-31,
  0x1.0b483542a7acep-31, 0x1.09462ac5b0a5p-33, 0x1.14eb56cccdecap3, -0x1.6e8eeb22e5818p-54,
  -0x1.15f7977a772d4p-2, 0x1.00f7fcf183e15p-6, 0x1.68b984ec649d2p-5, -0x1.48e63600d8329p-9,
  -0x1.0e0d6038621a2p-9, 0x1.d7960527ba985p-14, 0x1.7800bc5ffecf9p-15, -0x1.332484a347e94p-19,
  -0x1.30e8d3bf0730ap-21, 0x1.cedb48ece024ap-26, 0x1.45870cc455335p-28, -0x1.cbce1667767eep-33,
  -0x1.ed535a5d7721ep-36, 0x1.8ffd6e0ff14b1p-40, -0x1.b03ebb82b6ff7p-45, 0x1.f882db4dc3808p-46,
  0x1.79544008272b6p3, -0x1.2d8ed368e0843p-54, 0x1.dc13e66ac2e77p-3, -0x1.42ff0cdc5845p-7,
  -0x1.38d1dd8992dfbp-5, 0x1.a55e9b346eee3p-10, 0x1.e2e16f97ce614p-10, -0x1.3dfc37832a5c1p-14,
  -0x1.5ce7f4953b37ap-15, 0x1.bb178f4dc711fp-20, 0x1.2346dfccdd867p-21, -0x1.612dbd4861f62p-26,
  -0x1.3d753f6b7ac85p-28, 0x1.6de168243f3f4p-33, 0x1.e7bd14a57b23bp-36, -0x1.1a0d6e792b04bp-40,
  -0x1.4dd8ad83aeec9p-43, -0x1.54994b827bfc2p-50,
};

// y0 in pieces: a centre c, then the coefficients in x - c. Error 0.530 * 2^-24.
PIECES(float, y0_pieces_float) = {
  0x1.0c09p-1f, -0x1.a4748p-2f, 0x1.6a4be2p0f, -0x1.2578a2p0f,
  0x1.5ab0ecp0f, -0x1.10b0e2p1f, 0x1.df8e7p-1f, -0x1.0680cap5f,
  0x1.1c23p-1f, -0x1.780018p-2f, 0x1.58ce08p0f, -0x1.07a8f4p0f,
  0x1.1f6fp0f, -0x1.ab8232p0f, 0x1.d54494p-1f, -0x1.7b909p4f,
  0x1.2c0bp-1f, -0x1.4e232p-2f, 0x1.493522p0f, -0x1.de3ba4p-1f,
  0x1.e1da98p-1f, -0x1.4d32dap0f, 0x1.0f8a86p1f, 0x1.f27766p-1f,
  0x1.3c07p-1f, -0x1.25ee3ap-2f, 0x1.3af16ep0f, -0x1.b4c302p-1f,
  0x1.969c66p-1f, -0x1.0401cap0f, 0x1.850652p1f, 0x1.144894p4f,
  0x1.4c2p-1f, -0x1.fe52c4p-3f, 0x1.2dc818p0f, -0x1.916ebep-1f,
  0x1.58bf8p-1f, -0x1.baa05p-1f, 0x1.19a622p0f, -0x1.54a8acp0f,
  0x1.5c3bp-1f, -0x1.b3ed9cp-3f, 0x1.21a3bcp0f, -0x1.735cfcp-1f,
  0x1.26256ep-1f, -0x1.6fa252p-1f, 0x1.2c0284p-1f, -0x1.4584f4p2f,
  0x1.6c13p-1f, -0x1.6d9d4p-3f, 0x1.168cbap0f, -0x1.5a0678p-1f,
  0x1.fa39fep-2f, -0x1.1e8caep-1f, 0x1.ed3b7ap0f, 0x1.c353eap3f,
  0x1.7c07p-1f, -0x1.297ebep-3f, 0x1.0c1e76p0f, -0x1.440afep-1f,
  0x1.b5068ep-2f, -0x1.d9a23p-2f, 0x1.bfa48cp0f, 0x1.912436p3f,
  0x1.8c0ap-1f, -0x1.cf50f4p-4f, 0x1.024a6ep0f, -0x1.30f6p-1f,
  0x1.7a3c8p-2f, -0x1.c37e54p-2f, -0x1.74d9a4p-2f, -0x1.218768p3f,
  0x1.9c16p-1f, -0x1.5024dcp-4f, 0x1.f1ff76p-1f, -0x1.205cd4p-1f,
  0x1.4952fep-2f, -0x1.4f8204p-2f, 0x1.449dp0f, 0x1.26fb14p3f,
  0x1.ac0ep-1f, -0x1.ac2faap-5f, 0x1.e07838p-1f, -0x1.11f732p-1f,
  0x1.1f2a2ap-2f, -0x1.4f77dep-2f, -0x1.b1306ep-2f, -0x1.09fa4p2f,
  0x1.bc1ep-1f, -0x1.7e845cp-6f, 0x1.cfaf96p-1f, -0x1.054d96p-1f,
  0x1.f77eb2p-3f, -0x1.0433bep-2f, 0x1.9dfa9ap-3f, -0x1.d0006ap1f,
  0x1.c982ecp-1f, 0x1.93a234p-27f, 0x1.c24372p-1f, -0x1.f7e356p-2f,
  0x1.c2689p-3f, -0x1.ff83b2p-3f, 0x1.900caep1f, 0x1.0b5eb6p7f,
  0x1.d438p-1f, 0x1.29d3a4p-6f, 0x1.b7dea8p-1f, -0x1.ea4f34p-2f,
  0x1.9fdc64p-3f, -0x1.841054p-3f, -0x1.a1450ep1f, 0x1.6fada4p6f,
  0x1.e413p-1f, 0x1.6b25cep-5f, 0x1.a8f8f2p-1f, -0x1.d82f6ap-2f,
  0x1.6ed1c6p-3f, -0x1.788de8p-3f, 0x1.1c38b4p-3f, 0x1.565896p2f,
  0x1.f426p-1f, 0x1.1e785cp-4f, 0x1.9a688cp-1f, -0x1.c7f12p-2f,
  0x1.448ea6p-3f, -0x1.4bc1bep-3f, 0x1.63729ep-3f, 0x1.403838p2f,
  0x1.042dp0f, 0x1.9d395cp-4f, 0x1.88c70ep-1f, -0x1.b62066p-2f,
  0x1.170824p-3f, -0x1.053c14p-3f, 0x1.f0950ap-4f, -0x1.cda29cp-3f,
  0x1.1408p0f, 0x1.2c9eeap-3f, 0x1.6e6302p-1f, -0x1.9ef438p-2f,
  0x1.bcac24p-4f, -0x1.871f2p-4f, 0x1.f9eeacp-5f, 0x1.7b74dap-6f,
  0x1.242ap0f, 0x1.85bc0ep-3f, 0x1.54da5p-1f, -0x1.8c1892p-2f,
  0x1.65068p-4f, -0x1.2665ecp-4f, 0x1.a92efap-5f, -0x1.53eba6p-3f,
  0x1.3436p0f, 0x1.d82066p-3f, 0x1.3c840ep-1f, -0x1.7cee08p-2f,
  0x1.22eb88p-4f, -0x1.c540bp-5f, 0x1.73d19cp-5f, -0x1.91f998p-4f,
  0x1.441p0f, 0x1.11d11p-2f, 0x1.25524ep-1f, -0x1.709fap-2f,
  0x1.e2b148p-5f, -0x1.69d1b4p-5f, 0x1.06e6fcp-4f, -0x1.30ce9ep-3f,
  0x1.542cp0f, 0x1.354984p-2f, 0x1.0e7684p-1f, -0x1.662ecp-2f,
  0x1.96c654p-5f, -0x1.283c34p-5f, 0x1.3c78eap-4f, -0x1.aa831cp-7f,
  0x1.641cp0f, 0x1.559626p-2f, 0x1.f0e38p-2f, -0x1.5d651cp-2f,
  0x1.5db128p-5f, -0x1.865b52p-6f, 0x1.a0e694p-6f, -0x1.494a0ap-7f,
  0x1.7426p0f, 0x1.735b56p-2f, 0x1.c599bp-2f, -0x1.55b198p-2f,
  0x1.342742p-5f, -0x1.120476p-6f, 0x1.e8dd3p-7f, 0x1.b80b6p-9f,
  0x1.843ap0f, 0x1.8e81b8p-2f, 0x1.9b1ec2p-2f, -0x1.4ecd26p-2f,
  0x1.170a7cp-5f, -0x1.92ae3ap-7f, 0x1.42a222p-6f, 0x1.090e18p-5f,
  0x1.9429p0f, 0x1.a6ce6cp-2f, 0x1.71d6a6p-2f, -0x1.4888a6p-2f,
  0x1.033f46p-5f, -0x1.37a65p-8f, -0x1.93ccd8p-6f, 0x1.958916p-4f,
  0x1.a41ap0f, 0x1.bc9204p-2f, 0x1.494b1ap-2f, -0x1.429ep-2f,
  0x1.f03812p-6f, -0x1.842a42p-9f, -0x1.c36328p-8f, 0x1.546896p-4f,
  0x1.b415p0f, 0x1.cfe05ep-2f, 0x1.216002p-2f, -0x1.3ce046p-2f,
  0x1.e6cd4ap-6f, -0x1.61844p-9f, 0x1.2412cap-5f, -0x1.2b8e8p-3f,
  0x1.c41ap0f, 0x1.e0c046p-2f, 0x1.f425c2p-3f, -0x1.372d52p-2f,
  0x1.e6a24p-6f, 0x1.859c08p-10f, 0x1.bbaf1ep-12f, 0x1.2c59d2p-5f,
  0x1.d418p0f, 0x1.ef2a88p-2f, 0x1.a71b58p-3f, -0x1.316e96p-2f,
  0x1.efd71ep-6f, 0x1.b59746p-10f, 0x1.d8e7dap-6f, -0x1.f774fap-4f,
  0x1.e408p0f, 0x1.fb290ap-2f, 0x1.5bc622p-3f, -0x1.2b9056p-2f,
  0x1.ff0b8cp-6f, 0x1.226684p-8f, 0x1.4044aep-8f, 0x1.847fb2p-9f,
  0x1.f41ap0f, 0x1.0273a6p-1f, 0x1.1151ap-3f, -0x1.256dfap-2f,
  0x1.09fdf4p-5f, 0x1.a41582p-8f, -0x1.2639ep-7f, 0x1.07d66p-4f,
  0x1.043dp1f, 0x1.06f82p-1f, 0x1.6a623cp-4f, -0x1.1d3fd6p-2f,
  0x1.1a8ed2p-5f, 0x1.c27eb4p-8f, 0x1.4ce864p-9f, -0x1.8aa502p-9f,
  0x1.1437p1f, 0x1.0a6fbap-1f, 0x1.518a2ap-6f, -0x1.0f5312p-2f,
  0x1.393422p-5f, 0x1.059bf8p-7f, 0x1.7a3adcp-10f, -0x1.0e4p-9f,
  0x1.2c2bp1f, 0x1.07cb02p-1f, -0x1.3078bep-4f, -0x1.ef2094p-3f,
  0x1.6c8ed8p-5f, 0x1.19b616p-7f, 0x1.004b26p-11f, 0x1.c4b61cp-11f,
  0x1.3c33p1f, 0x1.01216ap-1f, -0x1.0fd54ep-3f, -0x1.cb3db4p-3f,
  0x1.8f6beep-5f, 0x1.151fcp-7f, 0x1.5b681ep-12f, 0x1.2a116ap-9f,
  0x1.4c09p1f, 0x1.ee071p-2f, -0x1.7cc0d4p-3f, -0x1.a4a326p-3f,
  0x1.b05814p-5f, 0x1.03deb8p-7f, -0x1.3ffeb6p-14f, 0x1.6765c4p-9f,
  0x1.5c1p1f, 0x1.d3001ap-2f, -0x1.e0e2bcp-3f, -0x1.7a93d6p-3f,
  0x1.cedb62p-5f, 0x1.c9e002p-8f, -0x1.dd6006p-10f, -0x1.baa208p-10f,
  0x1.6c0dp1f, 0x1.b220d2p-2f, -0x1.1cf7dcp-2f, -0x1.4def1ap-3f,
  0x1.e99944p-5f, 0x1.99fcd6p-8f, 0x1.d95dcep-11f, 0x1.10c94ep-7f,
  0x1.7c28p1f, 0x1.8bc09cp-2f, -0x1.440844p-2f, -0x1.1ea622p-3f,
  0x1.ffa786p-5f, 0x1.1d978cp-8f, -0x1.986a04p-8f, -0x1.d40902p-7f,
  0x1.8c26p1f, 0x1.61282p-2f, -0x1.64d09ep-2f, -0x1.dbbb4cp-4f,
  0x1.08472ep-4f, 0x1.be7e14p-9f, -0x1.3f5e2cp-9f, -0x1.e2469ap-11f,
  0x1.9c3ap1f, 0x1.3297a2p-2f, -0x1.7f8a82p-2f, -0x1.76ff98p-4f,
  0x1.0dd5f6p-4f, 0x1.dbeaeep-10f, -0x1.0a624ep-8f, -0x1.890c46p-8f,
  0x1.ac1dp1f, 0x1.01aca2p-2f, -0x1.93aea4p-2f, -0x1.11f4e6p-4f,
  0x1.1050bap-4f, 0x1.0ec3eap-14f, -0x1.ab9686p-8f, -0x1.a65b16p-7f,
  0x1.bc32p1f, 0x1.9c04c4p-3f, -0x1.a1aabcp-2f, -0x1.569db8p-5f,
  0x1.0fcd4ap-4f, -0x1.c6b864p-11f, -0x1.2a09cp-11f, 0x1.8f96ecp-8f,
  0x1.cc0fp1f, 0x1.336fc2p-3f, -0x1.a929a8p-2f, -0x1.1b6cp-6f,
  0x1.0c1fdep-4f, -0x1.212aeap-9f, 0x1.b50e3cp-11f, 0x1.1752c8p-7f,
  0x1.dc3p1f, 0x1.8ffcc6p-4f, -0x1.aa7578p-2f, 0x1.d45ae8p-8f,
  0x1.0521b6p-4f, -0x1.126e1ap-8f, -0x1.8a6bb4p-9f, -0x1.add77ep-10f,
  0x1.ec3cp1f, 0x1.7634fp-5f, -0x1.a59502p-2f, 0x1.f6d09p-6f,
  0x1.f64c5cp-5f, -0x1.703332p-8f, -0x1.3ca17cp-9f, 0x1.0e4e54p-12f,
  0x1.fa9534p1f, 0x1.5e3f06p-25f, -0x1.9c3426p-2f, 0x1.a09c86p-5f,
  0x1.df67d2p-5f, -0x1.c1a8d4p-8f, -0x1.401e9cp-10f, 0x1.27f31ep-7f,
  0x1.fa9534p1f, 0x1.5e3f06p-25f, -0x1.9c3426p-2f, 0x1.a09c68p-5f,
  0x1.df6f08p-5f, -0x1.c15ba4p-8f, -0x1.1d8c14p-9f, 0x1.c5ad64p-13f,
  0x1.1421p2f, -0x1.13b902p-3f, -0x1.619842p-2f, 0x1.b7a1dp-4f,
  0x1.7a2d7ap-5f, -0x1.511126p-7f, -0x1.95a85ap-10f, -0x1.7952d4p-13f,
  0x1.2432p2f, -0x1.b5fe02p-3f, -0x1.222c7cp-2f, 0x1.1a8dacp-3f,
  0x1.1dd6aep-5f, -0x1.8ba654p-7f, -0x1.2eb676p-10f, 0x1.372e2ep-11f,
  0x1.343p2f, -0x1.1a2cbap-2f, -0x1.ab565ep-3f, 0x1.468bep-3f,
  0x1.6c612p-6f, -0x1.ae93a6p-7f, -0x1.35c8a2p-11f, 0x1.af35acp-12f,
  0x1.4438p2f, -0x1.4525b4p-2f, -0x1.00e1e8p-3f, 0x1.5e804cp-3f,
  0x1.2149e4p-7f, -0x1.ba08d4p-7f, -0x1.fe75d2p-15f, 0x1.dd22c4p-12f,
  0x1.5436p2f, -0x1.5a3652p-2f, -0x1.4034ep-5f, 0x1.61bde4p-3f,
  -0x1.2a024cp-8f, -0x1.ae6704p-7f, 0x1.28cd06p-11f, 0x1.88897ap-12f,
  0x1.6c0ap2f, -0x1.511728p-2f, 0x1.5c25aap-4f, 0x1.41c9f6p-3f,
  -0x1.77c872p-6f, -0x1.72b0e4p-7f, 0x1.680434p-10f, 0x1.77e74ep-12f,
  0x1.7c32p2f, -0x1.3149f4p-2f, 0x1.4620cap-3f, 0x1.15d6e6p-3f,
  -0x1.119b3cp-5f, -0x1.30b504p-7f, 0x1.f26126p-10f, 0x1.d9b40ap-12f,
  0x1.8c16p2f, -0x1.00cb9ep-2f, 0x1.c259bp-3f, 0x1.b8d292p-4f,
  -0x1.53e004p-5f, -0x1.c39c88p-8f, 0x1.194ce8p-9f, 0x1.0b3fc4p-12f,
  0x1.9c21p2f, -0x1.843daap-3f, 0x1.1003e8p-2f, 0x1.2fc1dap-4f,
  -0x1.815d54p-5f, -0x1.0c4f2ap-8f, 0x1.46f602p-9f, 0x1.9d433ep-12f,
  0x1.ac3cp2f, -0x1.e6911p-4f, 0x1.2cdc5p-2f, 0x1.32b5e2p-5f,
  -0x1.977304p-5f, -0x1.32f41ep-10f, 0x1.481e82p-9f, 0x1.e41e2p-13f,
  0x1.bc39p2f, -0x1.671576p-5f, 0x1.36732ap-2f, 0x1.447ba4p-14f,
  -0x1.9559b2p-5f, 0x1.bf299cp-10f, 0x1.18f67cp-9f, -0x1.423d52p-11f,
  0x1.c581dcp2f, -0x1.78a944p-26f, 0x1.334ccap-2f, -0x1.5aef5ap-6f,
  -0x1.8966cp-5f, 0x1.b2933ap-9f, 0x1.0c49d8p-9f, 0x1.de1ad6p-12f,
  0x1.d40dp2f, 0x1.1094acp-4f, 0x1.2203f6p-2f, -0x1.af347p-5f,
  -0x1.67c638p-5f, 0x1.72de9ap-8f, 0x1.c272dcp-10f, 0x1.485044p-11f,
  0x1.e43bp2f, 0x1.12a286p-3f, 0x1.fd1b2ep-3f, -0x1.55ec32p-4f,
  -0x1.2f5a9p-5f, 0x1.02991cp-7f, 0x1.a3c74p-10f, -0x1.c0620ap-12f,
  0x1.f432p2f, 0x1.85e1c6p-3f, 0x1.9ab7e6p-3f, -0x1.ba6eeap-4f,
  -0x1.cf29f4p-6f, 0x1.397df2p-7f, 0x1.28ad02p-10f, -0x1.0d6b0cp-12f,
  0x1.0408p3f, 0x1.ee84a2p-3f, 0x1.031498p-3f, -0x1.073354p-3f,
  -0x1.fbb0a8p-7f, 0x1.634722p-7f, 0x1.0add5ep-11f, -0x1.8506f4p-12f,
  0x1.1c3ap3f, 0x1.0accc4p-2f, -0x1.34b658p-4f, -0x1.021c54p-3f,
  0x1.18b184p-6f, 0x1.3fe678p-7f, -0x1.0ed92cp-10f, -0x1.4b8188p-12f,
  0x1.2c33p3f, 0x1.8dc6dcp-3f, -0x1.789cbcp-3f, -0x1.65a1acp-4f,
  0x1.11a3cp-5f, 0x1.98fe5ep-8f, -0x1.c861bcp-10f, -0x1.aa353cp-13f,
  0x1.3c15p3f, 0x1.5fa744p-4f, -0x1.f271ep-3f, -0x1.f57514p-6f,
  0x1.515afcp-5f, 0x1.8351c4p-10f, -0x1.0ac05ep-9f, -0x1.01d192p-14f,
  0x1.471d74p3f, -0x1.4b0aeep-24f, -0x1.ff635cp-3f, 0x1.9036aap-7f,
  0x1.4e66ap-5f, -0x1.03410cp-9f, -0x1.fdcd7cp-10f, 0x1.b87186p-14f,
  0x1.541cp3f, -0x1.8c2ee6p-4f, -0x1.c35446p-3f, 0x1.e11cb6p-5f,
  0x1.1b217p-5f, -0x1.6f625p-8f, -0x1.9d3c0cp-10f, 0x1.b4cb6cp-13f,
  0x1.642cp3f, -0x1.8234a6p-3f, -0x1.1bd3dep-3f, 0x1.9bb4b8p-4f,
  0x1.460f74p-6f, -0x1.1c6682p-7f, -0x1.af8ddap-11f, 0x1.37d712p-12f,
  0x1.7408p3f, -0x1.d87638p-3f, -0x1.d66fdap-6f, 0x1.dd8516p-4f,
  0x1.70faaep-10f, -0x1.3a98ap-7f, 0x1.84bf9p-14f, 0x1.3afdeap-12f,
};

// y0 in pieces: a centre c, then the coefficients in x - c. Error 0.761 * 2^-53.
PIECES(double, y0_pieces_double) = {
  0x1.30acp-1, -0x1.424f378015c74p-2, 0x1.44f128af8001bp0, -0x1.d17c8f12f7d3fp-1,
  0x1.ca5257810ec01p-1, -0x1.3af021b015125p0, 0x1.af7ffc15696bap0, -0x1.2f4f032ab1ee1p1,
  0x1.b60e7cec1b645p1, -0x1.429a456b1a6acp2, 0x1.e28febc7254c5p2, -0x1.69794c09ed93dp3,
  0x1.1f51ff567d80dp4, -0x1.dc2d37cc83b74p5, -0x1.5b0bf787a3d3fp9, -0x1.bf4618f6adc7ap12,
  -0x1.0869673b981e6p15, -0x1.02da8eaf36d03p16, 0x1.706cp-1, -0x1.5aca7d0c26089p-3,
  0x1.13a370d4780aep0, -0x1.53b57de00a286p-1, 0x1.e5dda2064ef1ep-2, -0x1.20bd218a00df8p-1,
  0x1.4c78138d0a853p-1, -0x1.82a8abe6b3b43p-1, 0x1.ce374477645dp-1, -0x1.19bac2616e174p0,
  0x1.5d4cd5e11f6b9p0, -0x1.9431898de8c3bp0, 0x1.615c298c84da2p1, -0x1.3cbb39c8ca16bp5,
  -0x1.a1f04bf29fec8p9, -0x1.fdcaaa2bb9f7fp12, -0x1.32d95e420c75p15, -0x1.2c66c96497f12p16,
  0x1.c982eb8d417eap-1, -0x1.af74bfa0f1304p-56, 0x1.c24371844b88ap-1, -0x1.f7e38a46d7138p-2,
  0x1.c3b1338af090fp-3, -0x1.cf18e6a5b1841p-3, 0x1.c068083a0c8a6p-3, -0x1.a396af00a4b9p-3,
  0x1.9424034cfe8b7p-3, -0x1.8d438230cded8p-3, 0x1.8b3ec9f4f1a83p-3, -0x1.9836b2af677b4p-3,
  0x1.4e882b60a218ap-3, -0x1.ae94aa09861f5p-2, -0x1.7bb847cfa78cap-1, -0x1.88e783a295a24p1,
  -0x1.403178d7cc066p2, -0x1.3351d4855ab39p2, 0x1.c982eb8d417eap-1, -0x1.af74bfa0f1304p-56,
  0x1.c24371844b88ap-1, -0x1.f7e38a46d7105p-2, 0x1.c3b1338af5b2bp-3, -0x1.cf18e6a4c0b92p-3,
  0x1.c0680845c39a7p-3, -0x1.a396a3c1074c9p-3, 0x1.9425c38437789p-3, -0x1.8d70d4133eff6p-3,
  0x1.8d7d86b286066p-3, -0x1.b5d1aa7df1c3ap-4, -0x1.8b2069301f612p1, 0x1.ce9e371443dd8p5,
  -0x1.2d7267963109dp9, 0x1.d77ca33b53a76p11, -0x1.9c6d24a0d03a7p13, 0x1.37412a78df629p14,
  0x1.1064p0, 0x1.179c4600b60b5p-3, 0x1.74527b62502d3p-1, -0x1.a3d22b6d875b9p-2,
  0x1.d421f10fd2146p-4, -0x1.a74fad08d50b1p-4, 0x1.75c6cc03920e1p-4, -0x1.254af167e50d9p-4,
  0x1.d9ade60593b9bp-5, -0x1.879a927a23d44p-5, 0x1.48327bde9a95cp-5, -0x1.1576f09f4cc99p-5,
  0x1.d59f161685a82p-6, -0x1.ef29f2a90c87ap-6, 0x1.7e56b0496aad3p-4, -0x1.9242f77bd4c15p-2,
  0x1.eb6b7c10dc3d4p-1, -0x1.ef473aa47877ep-1, 0x1.5p0, 0x1.2c606e86c3694p-2,
  0x1.145210baf11adp-1, -0x1.68b7e27c7aed2p-2, 0x1.a7c6caab177e9p-5, -0x1.1a62c11dfc3a2p-5,
  0x1.04dd7eace128p-5, -0x1.4df4f4fb640f9p-6, 0x1.afd56569d358bp-7, -0x1.222508ed9658ap-7,
  0x1.8b7745e96b5cfp-8, -0x1.17426dc756d18p-8, 0x1.ab34129640c22p-9, 0x1.5999203464486p-8,
  -0x1.6d5e0a7bf302cp-4, 0x1.d0f235314d163p-2, -0x1.1ea806c4330b7p0, 0x1.1d6d07cd7e7eep0,
  0x1.90a4p0, 0x1.a1a8d86cbbd2ep-2, 0x1.7ae3f164aa3b4p-2, -0x1.49e17e56d3e09p-2,
  0x1.072c32c47d2a9p-5, -0x1.0e682d6da4cc1p-7, 0x1.a6d9abe5af404p-7, -0x1.dd2289b27accp-8,
  0x1.f2d57601a74cp-9, -0x1.192eb72d55101p-9, 0x1.422c4c867477cp-10, -0x1.60413f3730dd8p-11,
  0x1.e6ece00a4fb5dp-13, -0x1.2778d41969e71p-9, 0x1.e2a7282068babp-6, -0x1.3e4e18e092a9fp-3,
  0x1.9527481bab991p-2, -0x1.9de4cd0e9a3b7p-2, 0x1.d044p0, 0x1.ebef2ae6d3e52p-2,
  0x1.b96ae4e3afc21p-3, -0x1.32d145abc08dep-2, 0x1.ecb287e6d8d6dp-6, 0x1.58838e6c7fa6dp-9,
  0x1.6edadfef1f074p-8, -0x1.a513774f1794bp-9, 0x1.620bf3e65cbbep-10, -0x1.5477a0672998ep-11,
  0x1.53d9b0925813ep-12, -0x1.50e41fc9f35aep-13, 0x1.3957c2ec8d4d7p-14, -0x1.a7bf7f7a1ce72p-14,
  0x1.f9d4cee961545p-11, -0x1.4ed9d938a576cp-8, 0x1.ad430d230ea3ap-7, -0x1.b825afd205017p-7,
  0x1.30c4p1, 0x1.06446eb02862fp-1, -0x1.76e5dd9163ae1p-4, -0x1.e52bbb5cd5ff5p-3,
  0x1.769d675f51306p-5, 0x1.17db09515a554p-7, -0x1.7c0691e5b840ap-13, -0x1.c3a7c1de046b6p-11,
  0x1.e0518c33b68e1p-13, -0x1.1acea77e2c9f2p-14, 0x1.c53fddef594e8p-16, -0x1.6180582fbf2a8p-17,
  0x1.0edbeaac4a46dp-18, -0x1.8793382a26343p-20, 0x1.19d9842c1338bp-20, 0x1.8110895e59c2ep-21,
  0x1.3280b3e7f3c31p-20, 0x1.c5178cdb155eap-22, 0x1.70ap1, 0x1.a7bbf01040c61p-2,
  -0x1.28aa876625ddep-2, -0x1.40b88acad759p-3, 0x1.f059789d5844ap-5, 0x1.728e62ab4f959p-8,
  -0x1.ed29bb0eaa677p-10, -0x1.6a2dc119d6a79p-12, 0x1.a6fbf34f62e93p-14, -0x1.adc886ab0453fp-17,
  0x1.1b7662c6345b4p-18, -0x1.94c87c4bf16a4p-20, 0x1.2f7475017b8c5p-21, -0x1.3da035dc62059p-20,
  -0x1.827791ae2b45ap-18, -0x1.d676ce429c8bep-17, -0x1.18e847147b3ep-16, -0x1.111ee7d71d885p-17,
  0x1.bp1, 0x1.eab5e99e09dc8p-3, -0x1.97a7366a44aep-2, -0x1.f246d51cf1bbep-5,
  0x1.10841bee3e365p-4, 0x1.db9849a71b327p-14, -0x1.4170468e08cecp-9, -0x1.d068b3ee4eff1p-15,
  0x1.2c85b48031b8bp-14, -0x1.3590289eb5c7cp-18, 0x1.e5e5c9c05194bp-22, -0x1.01ddf95bf5bfcp-22,
  0x1.a8bcbc8063d4ep-23, -0x1.19865e152dd76p-20, -0x1.acb40f8af4d97p-18, -0x1.0dd685c96d8f9p-16,
  -0x1.4c973c221f444p-16, -0x1.4b72ab3f73f9ep-17, 0x1.fa9534d98569cp1, -0x1.8fa8956b4b481p-55,
  -0x1.9c34256a12a0cp-2, 0x1.a09c9290367f6p-5, 0x1.df6d59bf514a9p-5, -0x1.c116fdc58b6cbp-8,
  -0x1.1e32bc5b6122cp-9, 0x1.99826af59be21p-13, 0x1.ab2cf6494852cp-15, -0x1.47015c679ee6dp-18,
  -0x1.9722c42620fa1p-25, 0x1.b1db1393aa57ep-20, 0x1.d65db6ad6866ep-18, 0x1.4e2ac58ec8ccfp-16,
  0x1.3dc5c77e8499p-15, 0x1.84150b0e82d56p-15, 0x1.13d5d50ee1a83p-15, 0x1.5b5d11fc3a988p-17,
  0x1.fa9534d98569cp1, -0x1.8fa8956b4b481p-55, -0x1.9c34256a12a0cp-2, 0x1.a09c929036824p-5,
  0x1.df6d59bf50945p-5, -0x1.c116fdc56e446p-8, -0x1.1e32bc5218a4ap-9, 0x1.998277932277p-13,
  0x1.ab2c09389e76fp-15, -0x1.486121deea41dp-18, -0x1.3b79ed9e05d27p-22, -0x1.6da5d7fe6e35bp-26,
  0x1.385f22732289ep-26, -0x1.94638c17bfef6p-29, 0x1.2f6ccdf593273p-32, 0x1.a3923396b346bp-35,
  -0x1.fc5befbc03f92p-36, 0x1.3134606e8a9fcp-38, 0x1.70dcp2, -0x1.49a1fd158ad1ep-2,
  0x1.bb6a4ddd00205p-4, 0x1.3666152a0f3e8p-3, -0x1.ae54182c87a78p-6, -0x1.61285af7c3065p-7,
  0x1.87be91349e64dp-10, 0x1.356b23451a823p-12, -0x1.251e63048c517p-15, -0x1.3455fe9331528p-18,
  0x1.03379b55a2ed1p-21, 0x1.71de00d7c9572p-25, -0x1.0b5f34d147bc6p-28, -0x1.04bc79ebf9038p-31,
  -0x1.c310e60c74826p-32, -0x1.2da0889e181c5p-31, -0x1.6e0536d67cd7p-32, -0x1.66229564bda97p-34,
  0x1.c581dc4e72103p2, 0x1.e91b198d39ce2p-56, 0x1.334cca0697a5bp-2, -0x1.5aef611fc4c01p-6,
  -0x1.8969c64cbe658p-5, 0x1.b2f14a95f9ef8p-9, 0x1.1d35e864f63c2p-9, -0x1.26dd702ca1614p-13,
  -0x1.8177ca7d446f3p-15, 0x1.6a96d9f3602e6p-19, 0x1.34d21094c5cc5p-21, -0x1.0643d949b4p-25,
  -0x1.1fd3513f75cf5p-28, 0x1.76d4794aa697cp-31, 0x1.4c16533a7c0e6p-32, 0x1.e4df48b0fb13dp-34,
  0x1.dfa4bd8117991p-36, 0x1.aeb9b3b4c4207p-39, 0x1.c581dc4e72103p2, 0x1.e91b198d39ce2p-56,
  0x1.334cca0697a5bp-2, -0x1.5aef611fc4d45p-6, -0x1.8969c64cbfb5fp-5, 0x1.b2f14a9561882p-9,
  0x1.1d35e8638809ap-9, -0x1.26dd738f5a4fdp-13, -0x1.8177f4dd29165p-15, 0x1.6aac2a9d6005ep-19,
  0x1.323ed2a663635p-21, -0x1.1308a87848a59p-26, -0x1.3a87bfe9a7824p-25, 0x1.87e14865a4929p-25,
  -0x1.71fef49dd7e29p-25, 0x1.c3a9f9e7b505ep-26, -0x1.40c0e126259e3p-27, 0x1.939df6460f003p-30,
  0x1.471d735a47d58p3, -0x1.cabd7c823bf21p-53, -0x1.ff635cc72b9e6p-3, 0x1.9036451ff6622p-7,
  0x1.4e667a7157a41p-5, -0x1.0325ee411543ep-9, -0x1.fe2391492fa3cp-10, 0x1.7f84d8e85a772p-14,
  0x1.6afdda1e3c81dp-15, -0x1.0404c9d4eda5p-19, -0x1.2ae8957544d5p-21, 0x1.9424fa848a7d2p-26,
  0x1.43242629a51e4p-28, -0x1.9015ad7a7594cp-33, -0x1.cf234455fdfa6p-36, 0x1.a620b136bfa1p-40,
  0x1.d63a8dda720abp-43, 0x1.672116f0685bcp-48, 0x1.471d735a47d58p3, -0x1.cabd7c823bf21p-53,
  -0x1.ff635cc72b9fp-3, 0x1.9036451ff57fdp-7, 0x1.4e667a71556a6p-5, -0x1.0325ee41e8fa4p-9,
  -0x1.fe23914fb774p-10, 0x1.7f84d7c48a92p-14, 0x1.6afdd57c1c5ep-15, -0x1.04053a291b021p-19,
  -0x1.2aeaa6966cf63p-21, 0x1.93ed41766319p-26, 0x1.42839cc96dc41p-28, -0x1.995480403c746p-33,
  -0x1.ee060f4ed336ep-36, 0x1.27c19cd27e893p-40, 0x1.28b92b3fa2c4fp-43, -0x1.06156f970dfa4p-47,
};

// The modulus M0(x) sqrt(x) in z = 1 / x^2
// On [0, 0.00695], degree 2, error 0.477 * 2^-24.
#define modulus0_series_float(C) \
  C(0x1.988454p-1f) C(-0x1.988eaap-5f) C(0x1.48945ap-4f)
COEFFICIENTS(float, modulus0_series_float)
#ifdef HAS_FP64
// On [0, 0.00695], degree 9, error 0.563 * 2^-53.
#define modulus0_series_double(C) \
  C(0x1.9884533d43651p-1) C(-0x1.9884533d52073p-5) C(0x1.524d9532f4e23p-4) C(-0x1.bb866f92c3706p-2) \
  C(0x1.2ab238db1f6dfp2) C(-0x1.55ad115757642p6) C(0x1.28b37135107b5p11) C(-0x1.535dbdbcf3f2dp16) \
  C(0x1.792ed9dbaffdep21) C(-0x1.e946d616d9f69p25)
COEFFICIENTS(double, modulus0_series_double)
#endif

// The phase phi0(x) x in z = 1 / x^2
// On [0, 0.00695], degree 2, error 0.021 * 2^-24.
#define phase0_series_float(C) \
  C(-0x1.fffff2p-4f) C(0x1.0a6bc4p-4f) C(-0x1.88ba66p-3f)
COEFFICIENTS(float, phase0_series_float)
#ifdef HAS_FP64
// On [0, 0.00695], degree 8, error 0.082 * 2^-53.
#define phase0_series_double(C) \
  C(-0x1.fffffffffffb4p-4) C(0x1.0aaaaaaa03fe8p-4) C(-0x1.ad332fd4e2c11p-3) C(0x1.a35649d3aa74dp0) \
  C(-0x1.7746c9ed7ef24p4) C(0x1.07b9c7bcce781p9) C(-0x1.ec092f275e046p13) C(0x1.c66a0f8274b3dp18) \
  C(-0x1.fd8441a237e17p22)
COEFFICIENTS(double, phase0_series_double)
#endif

// I0(x) / x^0 in z = x^2
// On [0, 64], degree 9, error 0.163 * 2^-24.
#define i0_series_float(C) \
  C(0x1p0f) C(0x1.000002p-2f) C(0x1.ffffb2p-7f) C(0x1.c71ffp-12f) \
  C(0x1.c6f90cp-18f) C(0x1.24014cp-24f) C(0x1.fcf6c4p-32f) C(0x1.715592p-39f) \
  C(0x1.a9e2dcp-48f) C(0x1.05e592p-54f)
COEFFICIENTS(float, i0_series_float)
#ifdef HAS_FP64
// On [0, 256], degree 20, error 0.143 * 2^-53.
#define i0_series_double(C) \
  C(0x1p0) C(0x1.ffffffffffffdp-3) C(0x1.0000000000023p-6) C(0x1.c71c71c71c2e4p-12) \
  C(0x1.c71c71c72057cp-18) C(0x1.234567898b145p-24) C(0x1.02e85c09f1d4ep-31) C(0x1.522a43e340585p-39) \
  C(0x1.522a44b40318bp-47) C(0x1.0b312d30a3713p-55) C(0x1.5601c1c3a51cep-64) C(0x1.69c8cb4a238d9p-73) \
  C(0x1.41a2ef9a198e2p-82) C(0x1.e6b9cd514c3bep-92) C(0x1.3fad37ed25274p-101) C(0x1.61527f5666965p-111) \
  C(0x1.8ea3114465509p-121) C(0x1.9b97cd2160359p-132) C(0x1.fc533d0f5c902p-141) C(-0x1.80b30be589cd5p-152) \
  C(0x1.9f9d9334e25e6p-161)
COEFFICIENTS(double, i0_series_double)
#endif

// I0(x) sqrt(x) e^-x in t = 1 / x
// On [0.01, 0.125], degree 4, error 0.733 * 2^-24.
#define i0_tail_float(C) \
  C(0x1.98845cp-2f) C(0x1.985f7ep-5f) C(0x1.d74558p-6f) C(0x1.220b3p-6f) \
  C(0x1.e02ecep-4f)
COEFFICIENTS(float, i0_tail_float)
#ifdef HAS_FP64
// On [0.00125, 0.0625], degree 11, error 0.526 * 2^-53.
#define i0_tail_double(C) \
  C(0x1.9884533d4364bp-2) C(0x1.9884533d518f2p-5) C(0x1.cb94dd7297ae2p-6) C(0x1.debb3ce9abffep-6) \
  C(0x1.6e7caa2f591b3p-5) C(0x1.74b12054f836p-4) C(0x1.ac99631c1bc48p-3) C(0x1.50216e8e6b7d3p0) \
  C(-0x1.5eaddf0286834p3) C(0x1.8122470053025p7) C(-0x1.6242aa8c41eb3p10) C(0x1.5e52217880029p12)
COEFFICIENTS(double, i0_tail_double)
#endif

// J1(x) / x * 2 ln(2) / pi in z = x^2
// On [0, 0.25], degree 2, error 0.158 * 2^-24.
#define y1_log_series_float(C) \
  C(0x1.c3dc92p-3f) C(-0x1.c3d692p-6f) C(0x1.2a68eap-10f)
COEFFICIENTS(float, y1_log_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 5, error 0.014 * 2^-53.
#define y1_log_series_double(C) \
  C(0x1.c3dc98f7e969bp-3) C(-0x1.c3dc98f7e94a3p-6) C(0x1.2d3dbb4fb9771p-10) C(-0x1.91a7a3ba24bdcp-16) \
  C(0x1.4151d1b96b3d7p-22) C(-0x1.550d0139546afp-29)
COEFFICIENTS(double, y1_log_series_double)
#endif

// (Y1(x) - (ln(x) J1(x) - 1 / x) 2 / pi) / x^1 in z = x^2
// On [0, 0.25], degree 2, error 0.257 * 2^-24.
#define y1_series_float(C) \
  C(-0x1.918646p-3f) C(0x1.bd2f1ap-5f) C(-0x1.7ee056p-9f)
COEFFICIENTS(float, y1_series_float)
#ifdef HAS_FP64
// On [0, 0.25], degree 5, error 0.027 * 2^-53.
#define y1_series_double(C) \
  C(-0x1.91866143cbc86p-3) C(0x1.bd3975c75af92p-5) C(-0x1.835b9788c99aap-9) C(0x1.2c7dbf3beced2p-14) \
  C(-0x1.0a76e92449b6fp-20) C(0x1.31392f6b59137p-27)
COEFFICIENTS(double, y1_series_double)
#endif

// j1 in pieces: a centre c, then the coefficients in x - c. Error 0.608 * 2^-24.
PIECES(float, j1_pieces_float) = {
  0.0f, 0.0f, 0x1p-1f, -0x1.6d60c6p-25f,
  -0x1.fffd8p-5f, -0x1.6dbcfcp-17f, 0x1.5b0d7cp-9f, -0x1.4dadeep-14f,
  0x1.042dp-1f, 0x1.f7bc4ap-3f, 0x1.cf4dbep-2f, -0x1.786bdp-4f,
  -0x1.c89c0ep-5f, -0x1.5a3f4p-7f, 0x1.d63bf6p-2f, -0x1.123d0ap1f,
  0x1.143p-1f, 0x1.0a4348p-2f, 0x1.c94028p-2f, -0x1.8dbfd2p-4f,
  -0x1.c2dcaep-5f, 0x1.238e1p-9f, 0x1.db7078p-4f, -0x1.5babdep-2f,
  0x1.242ep-1f, 0x1.18723ap-2f, 0x1.c2dfe4p-2f, -0x1.a2ba58p-4f,
  -0x1.bc85e4p-5f, 0x1.7e4f32p-7f, -0x1.ebda92p-4f, 0x1.14397p-1f,
  0x1.343cp-1f, 0x1.267ac4p-2f, 0x1.bc259p-2f, -0x1.b7717cp-4f,
  -0x1.b440acp-5f, 0x1.4a75fcp-9f, 0x1.84efdcp-4f, 0x1.23b04p-1f,
  0x1.440ep-1f, 0x1.3418c6p-2f, 0x1.b533bcp-2f, -0x1.cb8254p-4f,
  -0x1.ad725cp-5f, 0x1.dee5acp-7f, -0x1.f88ea8p-3f, 0x1.64652ep1f,
  0x1.5427p-1f, 0x1.41ba3ep-2f, 0x1.add208p-2f, -0x1.df8d7ap-4f,
  -0x1.a647c2p-5f, 0x1.c6f68ap-6f, -0x1.2d47e2p-1f, 0x1.1254b4p2f,
  0x1.642ap-1f, 0x1.4f0ce6p-2f, 0x1.a62b2ep-2f, -0x1.f317acp-4f,
  -0x1.9c6fe8p-5f, 0x1.385d24p-7f, -0x1.00d916p-5f, 0x1.ff1ecp-3f,
  0x1.7439p-1f, 0x1.5c2acap-2f, 0x1.9e30d6p-2f, -0x1.0324f4p-3f,
  -0x1.94d116p-5f, 0x1.859ffep-6f, -0x1.55a086p-2f, -0x1.a11e5ep-3f,
  0x1.840fp-1f, 0x1.68da3ap-2f, 0x1.96082ap-2f, -0x1.0c6672p-3f,
  -0x1.8aff08p-5f, 0x1.14c414p-6f, -0x1.2185ccp-2f, 0x1.995758p1f,
  0x1.9424p-1f, 0x1.7578dap-2f, 0x1.8d74e4p-2f, -0x1.1594cp-3f,
  -0x1.8088e2p-5f, 0x1.743cccp-9f, 0x1.9fcc56p-3f, -0x1.93a8d6p0f,
  0x1.a43bp-1f, 0x1.81d2e4p-2f, 0x1.849794p-2f, -0x1.1e8ae2p-3f,
  -0x1.7881e6p-5f, 0x1.91ed62p-6f, -0x1.42ee58p-2f, -0x1.49d542p-1f,
  0x1.b433p-1f, 0x1.8dcd84p-2f, 0x1.7b84fep-2f, -0x1.273316p-3f,
  -0x1.6bef86p-5f, -0x1.6cfcd6p-8f, 0x1.9fe2b4p-2f, -0x1.83a8c6p0f,
  0x1.c434p-1f, 0x1.998524p-2f, 0x1.7228e2p-2f, -0x1.2fa4a6p-3f,
  -0x1.645fc2p-5f, 0x1.ddaca2p-6f, -0x1.e60702p-2f, 0x1.5d1b32p0f,
  0x1.d40ap-1f, 0x1.a4d28ap-2f, 0x1.68a464p-2f, -0x1.37c07ap-3f,
  -0x1.58d9fp-5f, 0x1.33e902p-6f, -0x1.34e828p-2f, 0x1.ba223cp1f,
  0x1.e423p-1f, 0x1.b0018p-2f, 0x1.5eb6d4p-2f, -0x1.3fbdfp-3f,
  -0x1.4d8bp-5f, 0x1.b74966p-7f, -0x1.5c776p-4f, 0x1.98aab8p-1f,
  0x1.f409p-1f, 0x1.babdap-2f, 0x1.54aa9ep-2f, -0x1.4760eap-3f,
  -0x1.438f04p-5f, 0x1.00885ep-5f, -0x1.7f0444p-1f, 0x1.151c86p3f,
  0x1.0433p0f, 0x1.c8073ep-2f, 0x1.47752ep-2f, -0x1.50c636p-3f,
  -0x1.340aa2p-5f, 0x1.b5a5ap-7f, -0x1.7bd2ap-6f, 0x1.9159a6p-6f,
  0x1.1436p0f, 0x1.dbd768p-2f, 0x1.31f43cp-2f, -0x1.5ea7f8p-3f,
  -0x1.1c3972p-5f, 0x1.ab7b88p-7f, -0x1.afcd44p-7f, 0x1.877146p-9f,
  0x1.240fp0f, 0x1.ee19f2p-2f, 0x1.1bd9a2p-2f, -0x1.6b479ap-3f,
  -0x1.037b2cp-5f, 0x1.5c5b56p-7f, 0x1.e7d5f6p-6f, -0x1.49c8b4p-3f,
  0x1.343p0f, 0x1.ff4188p-2f, 0x1.049696p-2f, -0x1.76f2f2p-3f,
  -0x1.d39e58p-6f, 0x1.5d7f42p-7f, 0x1.ba4adcp-6f, -0x1.00ddfep-4f,
  0x1.4409p0f, 0x1.0754ccp-1f, 0x1.da1b12p-3f, -0x1.8138b2p-3f,
  -0x1.a0584cp-6f, 0x1.8ec36cp-7f, 0x1.d048bcp-7f, -0x1.2f1546p-4f,
  0x1.5402p0f, 0x1.0e5938p-1f, 0x1.a973fcp-3f, -0x1.8a5882p-3f,
  -0x1.6b252cp-6f, 0x1.a958c4p-7f, 0x1.47fb58p-8f, -0x1.c716d2p-6f,
  0x1.643fp0f, 0x1.14b21ep-1f, 0x1.76e7ccp-3f, -0x1.925432p-3f,
  -0x1.33ef4ep-6f, 0x1.bff212p-7f, -0x1.2685e8p-9f, 0x1.4814eep-9f,
  0x1.7413p0f, 0x1.1a1aa4p-1f, 0x1.44bd48p-3f, -0x1.98d53ep-3f,
  -0x1.fa93b4p-7f, 0x1.df0822p-7f, -0x1.19755ap-6f, 0x1.889424p-4f,
  0x1.8412p0f, 0x1.1ec6a8p-1f, 0x1.114dfcp-3f, -0x1.9e1b14p-3f,
  -0x1.8a72b4p-7f, 0x1.eaaap-7f, -0x1.5c08fep-6f, 0x1.e996ap-4f,
  0x1.9435p0f, 0x1.22ab8cp-1f, 0x1.b9ab0ap-4f, -0x1.a215eap-3f,
  -0x1.17a08ep-7f, 0x1.cab7fap-7f, -0x1.d0688ap-10f, 0x1.2e5042p-7f,
  0x1.a426p0f, 0x1.25b3a6p-1f, 0x1.512d8ep-4f, -0x1.a4aff6p-3f,
  -0x1.4ba28ep-8f, 0x1.c83e18p-7f, -0x1.c4bbaep-8f, 0x1.af2384p-4f,
  0x1.b408p0f, 0x1.27e94cp-1f, 0x1.d12ec2p-5f, -0x1.a5f584p-3f,
  -0x1.a3c6e8p-10f, 0x1.be97f8p-7f, 0x1.825b26p-8f, -0x1.23f57cp-5f,
  0x1.c428p0f, 0x1.2952f2p-1f, 0x1.f90652p-6f, -0x1.a5e6bep-3f,
  0x1.f28e7ep-10f, 0x1.cb8c64p-7f, -0x1.247e74p-9f, 0x1.4d964cp-7f,
  0x1.dc33p0f, 0x1.29e092p-1f, -0x1.fd868ep-8f, -0x1.a34cb2p-3f,
  0x1.d193e8p-8f, 0x1.c18e48p-7f, -0x1.5f646cp-10f, -0x1.b2fa98p-8f,
  0x1.ec18p0f, 0x1.293a1ap-1f, -0x1.0f2d82p-5f, -0x1.9ff08cp-3f,
  0x1.585572p-7f, 0x1.c4af86p-7f, 0x1.c37106p-9f, 0x1.9f43b4p-6f,
  0x1.fc0ep0f, 0x1.27c478p-1f, -0x1.dd874ap-5f, -0x1.9b44a2p-3f,
  0x1.c691fcp-7f, 0x1.afca54p-7f, -0x1.4843a8p-8f, -0x1.9872b2p-6f,
  0x1.0c06p1f, 0x1.2348f4p-1f, -0x1.a051f2p-4f, -0x1.8ffefp-3f,
  0x1.41f19cp-6f, 0x1.a9d5ccp-7f, -0x1.4478b4p-11f, 0x1.46f5c4p-11f,
  0x1.1c21p1f, 0x1.1b2cf6p-1f, -0x1.32b2b2p-3f, -0x1.7e538ap-3f,
  0x1.aa0144p-6f, 0x1.8cadc4p-7f, -0x1.84daf4p-9f, -0x1.9a3fa2p-8f,
  0x1.2c3bp1f, 0x1.100bcap-1f, -0x1.90294p-3f, -0x1.67e48ap-3f,
  0x1.05e53ap-5f, 0x1.7001c2p-7f, -0x1.cf89d4p-9f, -0x1.ef2d32p-8f,
  0x1.3c05p1f, 0x1.025e72p-1f, -0x1.e5c976p-3f, -0x1.4d952p-3f,
  0x1.322408p-5f, 0x1.50cee2p-7f, -0x1.a67e6p-9f, -0x1.332c42p-8f,
  0x1.4c3cp1f, 0x1.e35f56p-2f, -0x1.1b395ap-2f, -0x1.2e81a2p-3f,
  0x1.5b3f3cp-5f, 0x1.363cc6p-7f, -0x1.5869e8p-13f, 0x1.76f29ap-8f,
  0x1.5c35p1f, 0x1.bdc2ep-2f, -0x1.3edfa4p-2f, -0x1.0c4f32p-3f,
  0x1.7eb914p-5f, 0x1.07b462p-7f, -0x1.1f4a96p-9f, -0x1.9d8e22p-11f,
  0x1.6c0ep1f, 0x1.94515ap-2f, -0x1.5dd536p-2f, -0x1.ceac1ap-4f,
  0x1.9ca23ep-5f, 0x1.a4164p-8f, -0x1.5450eap-8f, -0x1.3554ap-7f,
  0x1.7c17p1f, 0x1.66c7c6p-2f, -0x1.78555ap-2f, -0x1.7eb68ap-4f,
  0x1.b55a9cp-5f, 0x1.5bb1c6p-8f, -0x1.0e5fa8p-9f, 0x1.b8a2fap-11f,
  0x1.8c0dp1f, 0x1.36791cp-2f, -0x1.8d9b02p-2f, -0x1.2b1518p-4f,
  0x1.c7ec44p-5f, 0x1.025f34p-8f, -0x1.fe5dc8p-11f, 0x1.13238cp-8f,
  0x1.9c2p1f, 0x1.0379f8p-2f, -0x1.9da944p-2f, -0x1.a7e05ap-5f,
  0x1.d43e6cp-5f, 0x1.0b7904p-9f, -0x1.22f66cp-8f, -0x1.99a1e8p-8f,
  0x1.acp1f, 0x1.9ef096p-3f, -0x1.a81694p-2f, -0x1.f0ab64p-6f,
  0x1.da4488p-5f, 0x1.7a6d48p-11f, -0x1.2880aep-9f, 0x1.3eb05ep-11f,
  0x1.bc01p1f, 0x1.34273cp-3f, -0x1.ad116p-2f, -0x1.193b68p-7f,
  0x1.d9d57ep-5f, -0x1.2663acp-10f, -0x1.255eb6p-8f, -0x1.026b82p-8f,
  0x1.cc13p1f, 0x1.90be5p-4f, -0x1.ac7bcap-2f, 0x1.ac7bdep-7f,
  0x1.d31ae6p-5f, -0x1.5b0e36p-9f, -0x1.15f87p-8f, -0x1.addf78p-9f,
  0x1.dc05p1f, 0x1.790726p-5f, -0x1.a67368p-2f, 0x1.177fa6p-5f,
  0x1.c63abp-5f, -0x1.035902p-8f, -0x1.d6a588p-12f, 0x1.11b1fap-6f,
  0x1.ea7558p1f, -0x1.09e0d2p-25f, -0x1.9c6cf4p-2f, 0x1.ae8a3p-5f,
  0x1.b55778p-5f, -0x1.59eb98p-8f, 0x1.9e59fap-8f, 0x1.4b96cap-4f,
  0x1.f42fp1f, -0x1.f003dcp-6f, -0x1.934f6ap-2f, 0x1.085c34p-4f,
  0x1.a7a4bcp-5f, -0x1.8726bap-8f, -0x1.2875bcp-8f, 0x1.047d58p-6f,
  0x1.0408p2f, -0x1.6f645ap-4f, -0x1.7b0c9cp-2f, 0x1.67279ep-4f,
  0x1.84dcfp-5f, -0x1.f1c1aap-8f, -0x1.d3e108p-10f, -0x1.9e3b9p-12f,
  0x1.1406p2f, -0x1.68768ap-3f, -0x1.459822p-2f, 0x1.ec126ap-4f,
  0x1.3d665cp-5f, -0x1.4189c8p-7f, -0x1.770104p-10f, 0x1.4313dap-12f,
  0x1.2437p2f, -0x1.fc42bcp-3f, -0x1.006918p-2f, 0x1.2a1928p-3f,
  0x1.ca433p-6f, -0x1.74f7p-7f, -0x1.0d5374p-10f, 0x1.487726p-13f,
  0x1.342p2f, -0x1.344468p-2f, -0x1.637568p-3f, 0x1.4be236p-3f,
  0x1.07fb92p-6f, -0x1.950664p-7f, -0x1.dde57ep-12f, 0x1.c4176ap-12f,
  0x1.4435p2f, -0x1.563d08p-2f, -0x1.701244p-4f, 0x1.5b110ap-3f,
  0x1.ccbbb4p-9f, -0x1.9ca4f6p-7f, 0x1.caf764p-15f, 0x1.acdf5ep-12f,
  0x1.5c06p2f, -0x1.60829ep-2f, 0x1.1ff9c6p-5f, 0x1.4df82ep-3f,
  -0x1.e328a8p-7f, -0x1.7ec454p-7f, 0x1.e0ad18p-11f, 0x1.a90e1ep-12f,
  0x1.6c14p2f, -0x1.4d41c8p-2f, 0x1.d0c13cp-4f, 0x1.2e88dep-3f,
  -0x1.a6d9a8p-6f, -0x1.50731ap-7f, 0x1.62b24ap-10f, 0x1.1bcd16p-12f,
  0x1.7c13p2f, -0x1.273832p-2f, 0x1.747262p-3f, 0x1.fefb66p-4f,
  -0x1.1fd534p-5f, -0x1.11068ep-7f, 0x1.ae0f76p-10f, 0x1.181d8ep-14f,
  0x1.8c02p2f, -0x1.e30cdp-3f, 0x1.e54dbap-3f, 0x1.880092p-4f,
  -0x1.5a293p-5f, -0x1.85ff6cp-8f, 0x1.01c4cep-9f, 0x1.2a72dep-14f,
  0x1.9c05p2f, -0x1.5ec40ep-3f, 0x1.1b396ep-2f, 0x1.fca14p-5f,
  -0x1.800236p-5f, -0x1.af427cp-9f, 0x1.14ae2p-9f, 0x1.67633cp-20f,
  0x1.ac08p2f, -0x1.953b6p-4f, 0x1.31dbf8p-2f, 0x1.aa7c0ap-6f,
  -0x1.8f5416p-5f, -0x1.02552cp-11f, 0x1.21f0aep-9f, 0x1.55b674p-13f,
  0x1.c0ff6p2f, 0x1.d850bp-25f, 0x1.33518ap-2f, -0x1.5e73ccp-6f,
  -0x1.80e41ep-5f, 0x1.8be73ap-9f, 0x1.bf61fp-10f, -0x1.5073ccp-11f,
  0x1.c0ff6p2f, 0x1.d850bp-25f, 0x1.33518ap-2f, -0x1.5e71bp-6f,
  -0x1.80a85cp-5f, 0x1.7ed2acp-9f, 0x1.9f97c8p-9f, -0x1.031dacp-9f,
  0x1.d405p2f, 0x1.60b12p-4f, 0x1.19f88ep-2f, -0x1.f454bap-5f,
  -0x1.53b7d4p-5f, 0x1.8ddd24p-8f, 0x1.e2c1fp-10f, -0x1.1e0142p-11f,
  0x1.e439p2f, 0x1.35c7c6p-3f, 0x1.e5277p-3f, -0x1.707decp-4f,
  -0x1.189d36p-5f, 0x1.09a904p-7f, 0x1.71942ep-10f, -0x1.423e74p-13f,
  0x1.f402p2f, 0x1.a13e54p-3f, 0x1.7e8354p-3f, -0x1.cb5e4ap-4f,
  -0x1.a13a54p-6f, 0x1.3ab9ap-7f, 0x1.147696p-10f, -0x1.99c4b8p-12f,
  0x1.0421p3f, 0x1.00ea36p-2f, 0x1.c02cc8p-4f, -0x1.0acf68p-3f,
  -0x1.99879cp-7f, 0x1.5efcf4p-7f, 0x1.89765ap-12f, -0x1.63b4c2p-12f,
  0x1.1c1cp3f, 0x1.08104ap-2f, -0x1.6b894ap-4f, -0x1.f4f44ap-4f,
  0x1.356d46p-6f, 0x1.3129e2p-7f, -0x1.1c20aap-10f, -0x1.3ced5cp-12f,
  0x1.2c13p3f, 0x1.7d01c4p-3f, -0x1.8a1e9p-3f, -0x1.4ea51ap-4f,
  0x1.17f1e4p-5f, 0x1.776006p-8f, -0x1.cad8b2p-10f, -0x1.954be6p-13f,
  0x1.3c04p3f, 0x1.30cfbap-4f, -0x1.f81138p-3f, -0x1.8f33dcp-6f,
  0x1.4faf12p-5f, 0x1.0535d2p-10f, -0x1.06365p-9f, -0x1.c60a1ep-15f,
  0x1.458d0ep3f, -0x1.e7acecp-24f, -0x1.ff6544p-3f, 0x1.922484p-7f,
  0x1.4b0cc2p-5f, -0x1.f95d62p-10f, -0x1.f60276p-10f, 0x1.dfefccp-14f,
  0x1.542dp3f, -0x1.b9a326p-4f, -0x1.b6e56cp-3f, 0x1.0426b8p-4f,
  0x1.0f58b4p-5f, -0x1.81f74ap-8f, -0x1.87e1f6p-10f, 0x1.beda4ap-13f,
  0x1.6435p3f, -0x1.905e8ap-3f, -0x1.086f8cp-3f, 0x1.a4e4d2p-4f,
  0x1.293e86p-6f, -0x1.1e77cp-7f, -0x1.81e49ep-11f, 0x1.318424p-12f,
  0x1.7c1dp3f, -0x1.d6cc74p-3f, 0x1.436824p-5f, 0x1.cca7cep-4f,
  -0x1.3a77eep-7f, -0x1.264282p-7f, 0x1.3dae0ap-11f, 0x1.32e3cap-12f,
};

// j1 in pieces: a centre c, then the coefficients in x - c. Error 0.575 * 2^-53.
PIECES(double, j1_pieces_double) = {
  0.0, 0.0, 0x1p-1, 0x1.96a9d38bf5baap-89,
  -0x1p-4, -0x1.084a1e8e9b76cp-77, 0x1.5555555555555p-9, 0x1.ee38b90c700b4p-58,
  -0x1.c71c71c72144fp-15, 0x1.badca0ca541d3p-50, 0x1.6c16c10645652p-21, 0x1.faa8e6c5aaa6bp-45,
  -0x1.845ff36865e19p-28, 0x1.0596ccdec7e1cp-41, 0x1.2134691ec25c2p-35, 0x1.c902c7bf5c55bp-41,
  -0x1.73a7bd27d1187p-41, 0x1.436c92e61e5d5p-43, 0x1.1044p-1, 0x1.06c12777e9ef3p-2,
  0x1.cac3980afd004p-2, -0x1.888e51e87ef24p-4, -0x1.c4e84a81c0685p-5, 0x1.b34cb75bfecd1p-8,
  0x1.2bfe39ec6be4bp-9, -0x1.95ccad3c1bfc2p-13, -0x1.91f6ac3e87abep-15, 0x1.d76b8bb1d3cbcp-17,
  0x1.92a90d9fe6988p-13, -0x1.4ff988eb9495bp-7, 0x1.3ddedab4db222p-4, 0x1.3a3bc6570f98dp1,
  -0x1.ff7ca225834adp5, 0x1.4631b24d5aa3fp9, -0x1.9594754ea7c66p11, 0x1.96d1976c7af6bp12,
  0x1.50acp-1, 0x1.3eccd70941034p-2, 0x1.af716bff05c95p-2, -0x1.db3fa080ad9e3p-4,
  -0x1.a6a0c4a5c3f24p-5, 0x1.0735b153ee7d1p-7, 0x1.16d4730be9f8ep-9, -0x1.ea6b52960062p-13,
  -0x1.73c87859d414p-15, 0x1.97fc88fe70081p-17, 0x1.c35d8589536efp-14, -0x1.d37dad12fccd5p-8,
  0x1.0be93f747bb5cp-4, 0x1.8066bd2b16e8fp0, -0x1.592d586d16dfdp5, 0x1.c70d3dbd80867p8,
  -0x1.20de1ea9536dap11, 0x1.267bb385e1081p12, 0x1.907p-1, 0x1.729714f3b8cb7p-2,
  0x1.8f74ea187344fp-2, -0x1.137cb950faee8p-3, -0x1.8338a25910774p-5, 0x1.30bd363b6139bp-7,
  0x1.fc33c6d339963p-10, -0x1.1bab95fcfc3fbp-12, -0x1.5353625eecb93p-15, 0x1.1780f7f32418p-16,
  0x1.90bdc5f4a260bp-13, -0x1.6ac5bd7a90698p-7, 0x1.7468c7ea8deabp-4, 0x1.42253ee92c8a1p1,
  -0x1.1033f5ab9f315p6, 0x1.5fa6d6fa8ff1ep9, -0x1.b8c3bbfde488cp11, 0x1.bcdf470d63773p12,
  0x1.d024p-1, 0x1.a21142977a957p-2, 0x1.6b0223a0c1473p-2, -0x1.35c6fe382cfadp-3,
  -0x1.5aef631300064p-5, 0x1.561d297518f7bp-7, 0x1.c3faaeb06f306p-10, -0x1.3e271553e5f8bp-12,
  -0x1.3129e71ff2556p-15, 0x1.d92d44be6bfa7p-16, 0x1.e56ba2bd4063ep-12, -0x1.75d30fd92a5fap-6,
  0x1.41c597cab7dddp-3, 0x1.6e4acf9773e21p2, -0x1.1f0ab99cbbdfcp7, 0x1.68f0389fa2648p10,
  -0x1.bc99796817e68p12, 0x1.bab05428bdc4fp13, 0x1.1064p0, 0x1.d73c99dd43942p-2,
  0x1.3729bbce651cfp-2, -0x1.5b71db1e3d2d7p-3, -0x1.21bf8b6cb27c8p-5, 0x1.7ec13e276b5d3p-7,
  0x1.7444835a5f5bep-10, -0x1.6367411da1dbap-12, -0x1.e51e6d61787aep-16, 0x1.66b519dc54f9ap-18,
  -0x1.2a145d9bf7df6p-22, 0x1.37c4856384053p-16, -0x1.4381d3a7c08e6p-14, -0x1.14f2ae301af81p-10,
  0x1.d5a6c9c13019dp-7, -0x1.2fb2c0b400b63p-4, 0x1.7cdd3f5023c35p-3, -0x1.8083c20b31405p-3,
  0x1.50dp0, 0x1.0d016dbb52b37p-1, 0x1.b3469d8b4d84ep-3, -0x1.889ee252bcb11p-3,
  -0x1.75f468c43acdbp-6, 0x1.ae4724309b141p-7, 0x1.cab0025cf499bp-11, -0x1.8e4806a6c5af5p-12,
  -0x1.2224dc6cd3d7dp-16, 0x1.9ba668b6a5acbp-18, 0x1.28f7765e171bbp-21, -0x1.b20ca2869ad36p-17,
  0x1.09e84b71a093bp-14, 0x1.4f276b7fcf354p-11, -0x1.3b43b2c29a209p-7, 0x1.a58ef71f01d59p-5,
  -0x1.0debd88a3887cp-3, 0x1.14f64f5647a9dp-3, 0x1.9008p0, 0x1.21bde4d876cc9p-1,
  0x1.d4eafaf29f38cp-4, -0x1.a12f674cfb421p-3, -0x1.3536a23594be8p-7, 0x1.c60b4453be4d8p-7,
  0x1.357bd309a582bp-12, -0x1.a286b87cd5e53p-12, -0x1.4c7cb8a309113p-18, 0x1.ad136edd4681p-18,
  0x1.370ef6f854d88p-22, -0x1.d5d67744cb67bp-18, 0x1.dc0d8d7cc1ad7p-16, 0x1.9149809a2061ap-12,
  -0x1.503244d96f58p-8, 0x1.ad8b7271dce1dp-6, -0x1.0a25f6b3ac5afp-4, 0x1.0994d66a41573p-4,
  0x1.f0ecp0, 0x1.28decffc2e582p-1, -0x1.4dd6e5bfbd4a1p-5, -0x1.9ea9b0c262dc7p-3,
  0x1.79d149d220ffp-7, 0x1.bc3c39d803a1dp-7, -0x1.3e25d64349d28p-11, -0x1.959217e2baf54p-12,
  0x1.db187220d162fp-17, 0x1.9ab9fdf05e702p-18, -0x1.a82e541b59ba8p-24, 0x1.90a1d370fed6fp-20,
  0x1.342af4cea01dp-19, -0x1.06de79af3268dp-13, -0x1.590347d36e8d8p-10, -0x1.92c80ff058e67p-8,
  -0x1.d790ba39c3e0fp-7, -0x1.c2a213fd47581p-7, 0x1.30d4p1, 0x1.0c565df109c9ap-1,
  -0x1.a9c1eb68f3b51p-3, -0x1.60a82394a0baep-3, 0x1.133a57f052a07p-5, 0x1.6d7c3820eecc2p-7,
  -0x1.947b1ab27f3f9p-10, -0x1.46d8e4cd9576p-12, 0x1.1b9e3c7fe33e4p-15, 0x1.46ac02420ae7fp-18,
  -0x1.d6b7a38bcd01bp-22, -0x1.5f8e43aead025p-24, -0x1.e09e9a768e245p-25, 0x1.061d975732e18p-21,
  0x1.9bb9df3b7474fp-19, 0x1.ffc2f04911e76p-18, 0x1.36952c0776544p-17, 0x1.305053fa99c2ep-18,
  0x1.703cp1, 0x1.88c5db0db59b5p-2, -0x1.65388e34d2d89p-2, -0x1.ba492207f150fp-4,
  0x1.a3b24f95d0db7p-5, 0x1.9ffaceb052fa6p-8, -0x1.28f8675a1af04p-9, -0x1.5c33f9a5e23e8p-13,
  0x1.97dcd7cc6565ep-15, 0x1.4b9cc9e9fa4e9p-19, -0x1.48af6d6a1ebeep-21, 0x1.6491ccf71c603p-25,
  0x1.93594501c9f4ep-24, -0x1.3283c2b02d5cp-20, -0x1.bfc6c30a327e2p-18, -0x1.12511d56b590ap-16,
  -0x1.4c5b18af3cdd4p-16, -0x1.46b4476afa65bp-17, 0x1.b014p1, 0x1.83db7f08c7934p-3,
  -0x1.a9e2b63584708p-2, -0x1.95f3d68777e6p-6, 0x1.dac71ca04c33ap-5, 0x1.37223d083b02fp-12,
  -0x1.473466da95b69p-9, 0x1.de8b374c00361p-17, 0x1.ba16349ff479dp-15, -0x1.ef81be0d4028bp-22,
  -0x1.5fec29568c782p-21, 0x1.9863480d0ab35p-24, 0x1.4ca69fae1cd7ep-23, -0x1.82db5b7ac7543p-20,
  -0x1.2d7a58946870cp-17, -0x1.7b6ffaf8da9ccp-16, -0x1.d427b3fb3d1abp-16, -0x1.d2e0f79625d7dp-17,
  0x1.ea75575af6f09p1, -0x1.1b9c1c3fb286fp-54, -0x1.9c6cf582cbf7fp-2, 0x1.ae8a39f51ad0dp-5,
  0x1.b589d1da14341p-5, -0x1.537544c3326e8p-8, -0x1.24b340a2192d6p-9, 0x1.6e4c2c89ef5f3p-13,
  0x1.83a13e2fc895ap-15, -0x1.977359a91e5fp-19, -0x1.3ca973a284a9p-21, -0x1.8eb6b1320ac12p-25,
  0x1.4f1705f17e8c7p-22, 0x1.3d13050f9409p-19, 0x1.b06876f11f0d9p-21, -0x1.922120af0ef8cp-16,
  -0x1.0dcf0d6938ee7p-14, -0x1.b5f836aaf36f4p-15, 0x1.ea75575af6f09p1, -0x1.1b9c1c3fb286fp-54,
  -0x1.9c6cf582cbf7fp-2, 0x1.ae8a39f51ad7bp-5, 0x1.b589d1da13245p-5, -0x1.537544c313d62p-8,
  -0x1.24b3409abddedp-9, 0x1.6e4c2db13f81dp-13, 0x1.83a069a9428c7p-15, -0x1.97992d9853bc1p-19,
  -0x1.3386e98902235p-21, 0x1.17666cbd16162p-25, 0x1.42734a293f9aap-28, -0x1.c2318164b21bep-33,
  -0x1.871a318cadf3ep-35, 0x1.f1f226b188c4p-38, -0x1.3c4221876519ap-40, 0x1.04da6e375eee1p-43,
  0x1.7038p2, -0x1.451d31c7e74a1p-2, 0x1.0ed66538ac2cdp-3, 0x1.23c15bf995e37p-3,
  -0x1.d16b86712f2fcp-6, -0x1.415dccaca3d63p-7, 0x1.8276dc66b4981p-10, 0x1.21d315c7495b3p-12,
  -0x1.20e4756eeb5eep-15, -0x1.1fc6b8bd455f9p-18, 0x1.ef18adaf2b3bfp-22, 0x1.6b9327cc09b8fp-25,
  -0x1.142016f97988bp-28, -0x1.37b68e88dccfdp-32, 0x1.2cf47609864e4p-35, 0x1.3feadd88d9c5bp-37,
  0x1.ad18a23785228p-39, 0x1.2200f80588a69p-41, 0x1.c0ff5f3b4725p2, 0x1.049770ce74c2ep-55,
  0x1.33518b3874e8ap-2, -0x1.5e70dc6036512p-6, -0x1.80c83bdef120bp-5, 0x1.9a4b292adcc3cp-9,
  0x1.13fbc7af97facp-9, -0x1.07359dea2f802p-13, -0x1.796be709bc15bp-15, 0x1.4202876c7613p-19,
  0x1.2cc702f7417e3p-21, -0x1.509051f92bde1p-25, -0x1.6bd4820d38019p-26, -0x1.16477732a0896p-26,
  -0x1.897b3fde7af91p-27, -0x1.6faae434f21b4p-28, -0x1.998eda0e26761p-30, -0x1.9c882300a673dp-33,
  0x1.c0ff5f3b4725p2, 0x1.049770ce74c2ep-55, 0x1.33518b3874e8ap-2, -0x1.5e70dc60362c2p-6,
  -0x1.80c83bdeec312p-5, 0x1.9a4b29298eebp-9, 0x1.13fbc81f85ffp-9, -0x1.0735b50922591p-13,
  -0x1.7966ac6c6e492p-15, 0x1.4162531ac1f81p-19, 0x1.3af9553ecd0b3p-21, -0x1.2684fa03f0f03p-24,
  0x1.e4c20a3bab967p-25, -0x1.15b30a03c3c7cp-24, 0x1.9cfcf23134be8p-25, -0x1.95931bcd513c9p-26,
  0x1.daded95d8fad4p-28, -0x1.f58511cf39cddp-31, 0x1.458d0d0bdfc29p3, 0x1.0212f4e592523p-53,
  -0x1.ff654544ebccfp-3, 0x1.9223ff2c07c62p-7, 0x1.4b0c5d5da738bp-5, -0x1.f91a9ee0301a1p-10,
  -0x1.f51c2486e97c1p-10, 0x1.6b4c9d2c3da74p-14, 0x1.63c549c410049p-15, -0x1.e371dc3309306p-20,
  -0x1.25bfe00febe24p-21, 0x1.74ad3ae21eabp-26, 0x1.3ea9bb4844114p-28, -0x1.713b3a0bbdaa5p-33,
  -0x1.d097531979701p-36, 0x1.7acb6fef0bf41p-40, 0x1.c0a39a6abeb3dp-43, 0x1.57e126bebd905p-48,
  0x1.458d0d0bdfc29p3, 0x1.0212f4e592523p-53, -0x1.ff654544ebcd2p-3, 0x1.9223ff2c0783p-7,
  0x1.4b0c5d5da687p-5, -0x1.f91a9ee0d46abp-10, -0x1.f51c2489f49e8p-10, 0x1.6b4c9cae3a9a5p-14,
  0x1.63c547733858bp-15, -0x1.e37290489e0e1p-20, -0x1.25bff8431aa77p-21, 0x1.7449321fe037bp-26,
  0x1.3f41e64ad3fefp-28, -0x1.8fe0a4b044931p-33, -0x1.8fec690e85fdep-36, -0x1.4898513404b0fp-41,
  0x1.c83311d027cfcp-42, -0x1.ffd1f0d2a4507p-46,
};

// y1 in pieces: a centre c, then the coefficients in x - c. Error 0.847 * 2^-24.
PIECES(float, y1_pieces_float) = {
  0x1.0c2bp-1f, -0x1.6a24ecp0f, 0x1.2533c6p1f, -0x1.03b194p2f,
  0x1.087a72p3f, -0x1.01a4bp4f, 0x1.9ccbc6p4f, -0x1.04b74p7f,
  0x1.1c0ep-1f, -0x1.58e3aap0f, 0x1.07cc72p1f, -0x1.afa66p1f,
  0x1.a2db74p2f, -0x1.7e26cap3f, 0x1.7085b4p4f, -0x1.9a0012p4f,
  0x1.2c28p-1f, -0x1.491a0ep0f, 0x1.dde9c6p0f, -0x1.68ec4cp1f,
  0x1.4eae7p2f, -0x1.23a564p3f, 0x1.c9f062p3f, -0x1.66972p5f,
  0x1.3c34p-1f, -0x1.3acb1p0f, 0x1.b457aep0f, -0x1.304522p1f,
  0x1.0eadf8p2f, -0x1.b92a4p2f, 0x1.f1850ep3f, 0x1.2d298cp5f,
  0x1.4c2p-1f, -0x1.2dc818p0f, 0x1.916ebep0f, -0x1.028f9ap1f,
  0x1.baa752p1f, -0x1.5fb0aap2f, 0x1.cb500ap2f, -0x1.fd822p4f,
  0x1.5c26p-1f, -0x1.21b2f8p0f, 0x1.73813ap0f, -0x1.b99a3ep0f,
  0x1.6cd86ep1f, -0x1.0e884cp2f, 0x1.3d96bcp3f, 0x1.2eb698p5f,
  0x1.6c2ep-1f, -0x1.167a7cp0f, 0x1.59de48p0f, -0x1.7b1a18p0f,
  0x1.2edf1ep1f, -0x1.bf57cap1f, 0x1.4e7116p1f, -0x1.30b0f4p5f,
  0x1.7c35p-1f, -0x1.0c015cp0f, 0x1.43cffep0f, -0x1.470746p0f,
  0x1.fa8046p0f, -0x1.727a04p1f, -0x1.5a75a4p0f, -0x1.2dbc18p6f,
  0x1.8c24p-1f, -0x1.023af2p0f, 0x1.30d952p0f, -0x1.1b92bp0f,
  0x1.aaeebp0f, -0x1.22423ep1f, 0x1.357b1cp1f, -0x1.6204a2p3f,
  0x1.9c2ap-1f, -0x1.f1e8fp-1f, 0x1.20496ap0f, -0x1.ed5396p-1f,
  0x1.693c66p0f, -0x1.f7b506p0f, -0x1.51aacp1f, -0x1.19c3d8p6f,
  0x1.ac2dp-1f, -0x1.e0570cp-1f, 0x1.11dd3ep0f, -0x1.aeb854p-1f,
  0x1.339bacp0f, -0x1.86958p0f, 0x1.de9bb4p0f, -0x1.c8548p0f,
  0x1.bc18p-1f, -0x1.cfb5b6p-1f, 0x1.055202p0f, -0x1.799a78p-1f,
  0x1.070b2ap0f, -0x1.5e46a8p0f, -0x1.3b5c1p1f, -0x1.add24ep5f,
  0x1.cc06p-1f, -0x1.bfccap-1f, 0x1.f4990ap-1f, -0x1.4c082ep-1f,
  0x1.c4119cp-1f, -0x1.1cda76p0f, -0x1.5d837p-1f, -0x1.914c1p4f,
  0x1.dc03p-1f, -0x1.b07a44p-1f, 0x1.e11eccp-1f, -0x1.24ade8p-1f,
  0x1.8583d2p-1f, -0x1.e1b306p-1f, -0x1.70ba3cp-1f, -0x1.61ac28p4f,
  0x1.ec34p-1f, -0x1.a18b26p-1f, 0x1.cfb8eap-1f, -0x1.025162p-1f,
  0x1.5016bep-1f, -0x1.949a4p-1f, -0x1.12c93cp-1f, -0x1.3582p4f,
  0x1.fcp-1f, -0x1.9378fap-1f, 0x1.c0b2d8p-1f, -0x1.ca9c42p-2f,
  0x1.23dccap-1f, -0x1.4db7a4p-1f, 0x1.f49712p-2f, -0x1.683fbap1f,
  0x1.0c12p0f, -0x1.7b754ep-1f, 0x1.a9ee8p-1f, -0x1.7559b8p-2f,
  0x1.c815dap-2f, -0x1.fe44fap-2f, 0x1.921458p-2f, -0x1.01b3ccp0f,
  0x1.1c0bp0f, -0x1.618ed4p-1f, 0x1.951268p-1f, -0x1.2ab67ep-2f,
  0x1.5a8774p-2f, -0x1.81caf2p-2f, 0x1.9aa0dap-3f, -0x1.286134p0f,
  0x1.2c23p0f, -0x1.48a482p-1f, 0x1.842c0cp-1f, -0x1.e31422p-3f,
  0x1.07899ep-2f, -0x1.1d1f84p-2f, 0x1.23447ep-2f, 0x1.3498cap-4f,
  0x1.3c06p0f, -0x1.30fd4p-1f, 0x1.76937ep-1f, -0x1.8d284ap-3f,
  0x1.916e3ap-3f, -0x1.bb36bap-3f, 0x1.7390d4p-3f, -0x1.e9c85ap-4f,
  0x1.4c32p0f, -0x1.19b30ap-1f, 0x1.6b20c4p-1f, -0x1.4adceap-3f,
  0x1.2e4bcep-3f, -0x1.5c3304p-3f, 0x1.a0735ap-4f, -0x1.392242p-2f,
  0x1.5c1dp0f, -0x1.036c5p-1f, 0x1.61a3d2p-1f, -0x1.19e04cp-3f,
  0x1.c3e1cep-4f, -0x1.0dd444p-3f, 0x1.03d8bep-3f, 0x1.b09e5ap-4f,
  0x1.6c1ep0f, -0x1.db27d6p-2f, 0x1.596da8p-1f, -0x1.eae1acp-4f,
  0x1.4a5d9ap-4f, -0x1.96f484p-4f, 0x1.aaa17ep-3f, 0x1.9efec4p-1f,
  0x1.7c04p0f, -0x1.b0b4ccp-2f, 0x1.523c3p-1f, -0x1.b6beb2p-4f,
  0x1.d345c8p-5f, -0x1.4278f2p-4f, 0x1.6e1938p-3f, 0x1.596aa6p-1f,
  0x1.8c27p0f, -0x1.867cf4p-2f, 0x1.4ba09ep-1f, -0x1.925d8ap-4f,
  0x1.343c68p-5f, -0x1.25096p-4f, -0x1.fef23ap-7f, -0x1.c5e626p-2f,
  0x1.9c25p0f, -0x1.5d7068p-2f, 0x1.45896ep-1f, -0x1.7b93ecp-4f,
  0x1.6c662p-6f, -0x1.c9c0e4p-5f, 0x1.d509b8p-6f, -0x1.48b5aap-4f,
  0x1.ac18p0f, -0x1.353d62p-2f, 0x1.3fbb36p-1f, -0x1.6f7ce2p-4f,
  0x1.3fe394p-7f, -0x1.74fe66p-5f, 0x1.53267ep-6f, -0x1.32987cp-4f,
  0x1.bc07p0f, -0x1.0dcb1cp-2f, 0x1.3a0cd4p-1f, -0x1.6c0674p-4f,
  -0x1.417334p-12f, -0x1.10eep-5f, 0x1.5e82fcp-4f, 0x1.61cdeep-2f,
  0x1.cc0ep0f, -0x1.cda7ap-3f, 0x1.34553ap-1f, -0x1.6f9758p-4f,
  -0x1.17f2ecp-7f, -0x1.943528p-6f, 0x1.d1659ep-4f, 0x1.1a21bep-1f,
  0x1.dc06p0f, -0x1.817142p-3f, 0x1.2e88fep-1f, -0x1.78d456p-4f,
  -0x1.f75732p-7f, -0x1.e76c5cp-6f, -0x1.70613cp-4f, -0x1.37297p-1f,
  0x1.ec1dp0f, -0x1.3623p-3f, 0x1.28828ap-1f, -0x1.86c64ep-4f,
  -0x1.5216b2p-6f, -0x1.3ae07p-6f, 0x1.38dce4p-7f, -0x1.20069ep-5f,
  0x1.fc1bp0f, -0x1.d9a338p-4f, 0x1.224642p-1f, -0x1.984b1ap-4f,
  -0x1.97f474p-6f, -0x1.29dfc2p-6f, -0x1.924114p-5f, -0x1.75004cp-2f,
  0x1.0c36p1f, -0x1.bbd66ap-5f, 0x1.167aeap-1f, -0x1.bdea84p-4f,
  -0x1.ec73f8p-6f, -0x1.1b93cap-7f, 0x1.4ca5dp-7f, -0x1.853cfap-7f,
  0x1.193beep1f, 0x1.72ce92p-25f, 0x1.0aa484p-1f, -0x1.e56f6ap-4f,
  -0x1.0d4bep-5f, -0x1.44f1e4p-8f, 0x1.7e0734p-7f, 0x1.8624c8p-5f,
  0x1.2405p1f, 0x1.606d2ap-5f, 0x1.000db2p-1f, -0x1.040f74p-3f,
  -0x1.161a26p-5f, -0x1.d63a6ap-10f, -0x1.26781p-8f, 0x1.234aeep-4f,
  0x1.3437p1f, 0x1.aac864p-4f, 0x1.dd860ep-2f, -0x1.1e9b6p-3f,
  -0x1.16d3dap-5f, 0x1.acfe62p-10f, 0x1.b6cbd6p-8f, -0x1.12ba38p-6f,
  0x1.4419p1f, 0x1.475a5cp-3f, 0x1.b85e6ap-2f, -0x1.38111ap-3f,
  -0x1.0a922ep-5f, 0x1.1f86fep-8f, 0x1.d6694p-9f, -0x1.827ap-10f,
  0x1.5403p1f, 0x1.afe782p-3f, 0x1.901042p-2f, -0x1.4ff43p-3f,
  -0x1.e875a6p-6f, 0x1.964b38p-8f, 0x1.74f8bap-8f, -0x1.b3c792p-8f,
  0x1.6415p1f, 0x1.077932p-2f, 0x1.647f46p-2f, -0x1.6593e6p-3f,
  -0x1.ab9db8p-6f, 0x1.170f46p-7f, 0x1.8b9bfcp-11f, 0x1.53bb72p-9f,
  0x1.7429p1f, 0x1.3161a8p-2f, 0x1.36632cp-2f, -0x1.7802b4p-3f,
  -0x1.612016p-6f, 0x1.3608a8p-7f, 0x1.ac9ffap-9f, -0x1.10e0c2p-10f,
  0x1.842bp1f, 0x1.5537bap-2f, 0x1.066832p-2f, -0x1.86a5p-3f,
  -0x1.0d726p-6f, 0x1.6707dcp-7f, 0x1.43459ap-13f, 0x1.293cfep-11f,
  0x1.941ep1f, 0x1.72da1ep-2f, 0x1.aa1196p-3f, -0x1.911f7p-3f,
  -0x1.64199cp-7f, 0x1.73e1ccp-7f, 0x1.45585cp-9f, -0x1.f00b6p-9f,
  0x1.a40ep1f, 0x1.8a3fd4p-2f, 0x1.45541ep-3f, -0x1.973562p-3f,
  -0x1.475108p-8f, 0x1.8b77e8p-7f, 0x1.655cd4p-12f, 0x1.720ab6p-12f,
  0x1.b414p1f, 0x1.9b6a1ep-2f, 0x1.be2eccp-4f, -0x1.98b5b4p-3f,
  0x1.2320f4p-10f, 0x1.94c354p-7f, -0x1.fc52d6p-14f, 0x1.29aa1cp-12f,
  0x1.c415p1f, 0x1.a62bfep-2f, 0x1.e4c5f4p-5f, -0x1.957c44p-3f,
  0x1.dd6c28p-8f, 0x1.94ed16p-7f, -0x1.135308p-12f, -0x1.b56fdep-15f,
  0x1.dc3ep1f, 0x1.aa73dcp-2f, -0x1.d9b51cp-7f, -0x1.87aafcp-3f,
  0x1.0e54d8p-6f, 0x1.891e52p-7f, -0x1.ef4afcp-12f, 0x1.25f56ep-12f,
  0x1.ec26p1f, 0x1.a59fcap-2f, -0x1.f4ca72p-5f, -0x1.78d2aap-3f,
  0x1.6e1e78p-6f, 0x1.77d2fp-7f, -0x1.669916p-10f, -0x1.0fa0aap-9f,
  0x1.fc2ap1f, 0x1.9ae3c2p-2f, -0x1.b253d2p-4f, -0x1.657832p-3f,
  0x1.c9e4f8p-6f, 0x1.62f966p-7f, -0x1.5c02c8p-10f, -0x1.b7f1e6p-11f,
  0x1.0c2p2f, 0x1.7ac95ep-2f, -0x1.6cdc8cp-3f, -0x1.39a8f8p-3f,
  0x1.2d9e88p-5f, 0x1.30fc7ep-7f, -0x1.90f158p-10f, -0x1.23f104p-13f,
  0x1.1c1ap2f, 0x1.441824p-2f, -0x1.fa3fb8p-3f, -0x1.f5405cp-4f,
  0x1.70a58ep-5f, 0x1.cc9f6p-8f, -0x1.00cad4p-9f, -0x1.5ad94ap-13f,
  0x1.2c34p2f, 0x1.fa7afcp-3f, -0x1.330338p-2f, -0x1.608ea2p-4f,
  0x1.9fadf2p-5f, 0x1.195172p-8f, -0x1.47385p-9f, -0x1.1e9d42p-11f,
  0x1.3c0bp2f, 0x1.59513ep-3f, -0x1.54ddb4p-2f, -0x1.8234d8p-5f,
  0x1.b777a6p-5f, 0x1.8a8be6p-10f, -0x1.2daa6cp-9f, -0x1.1c17fap-17f,
  0x1.4c1p2f, 0x1.54b6ecp-4f, -0x1.62a8ecp-2f, -0x1.b5189cp-8f,
  0x1.b7a546p-5f, -0x1.77bfe4p-10f, -0x1.34215p-9f, -0x1.56c90cp-13f,
  0x1.5b7fe4p2f, 0x1.3c7822p-24f, -0x1.5c7c56p-2f, 0x1.00b9d8p-5f,
  0x1.a1594ep-5f, -0x1.108d7p-8f, -0x1.01bb74p-9f, 0x1.e0f0b2p-11f,
  0x1.6413p2f, -0x1.6feabp-5f, -0x1.511f2ep-2f, 0x1.a463aap-5f,
  0x1.8bfcaap-5f, -0x1.6c9ae2p-8f, -0x1.19357cp-9f, 0x1.2c55f6p-11f,
  0x1.7425p2f, -0x1.fa45e2p-4f, -0x1.2dc548p-2f, 0x1.5d71c8p-4f,
  0x1.542f08p-5f, -0x1.02db4cp-7f, -0x1.9e80ecp-10f, -0x1.51eff4p-12f,
  0x1.8422p2f, -0x1.87bf5cp-3f, -0x1.f5653ap-3f, 0x1.cfc5aap-4f,
  0x1.0b703p-5f, -0x1.3fe514p-7f, -0x1.4f9288p-10f, 0x1.140d1ap-12f,
  0x1.9435p2f, -0x1.f612aap-3f, -0x1.7593d4p-3f, 0x1.125172p-3f,
  0x1.6a9f0cp-6f, -0x1.6a563ap-7f, -0x1.929c1ep-11f, 0x1.753acap-12f,
  0x1.a411p2f, -0x1.20996ap-2f, -0x1.cd5af8p-4f, 0x1.2b7908p-3f,
  0x1.62209p-7f, -0x1.7ee7ep-7f, -0x1.10ce56p-12f, 0x1.9f9c54p-12f,
  0x1.b43ap2f, -0x1.340be4p-2f, -0x1.33062ap-5f, 0x1.330be2p-3f,
  -0x1.100fccp-10f, -0x1.7debb6p-7f, 0x1.43ace6p-12f, 0x1.46f158p-12f,
  0x1.cc18p2f, -0x1.2d4a5ap-2f, 0x1.2502bep-4f, 0x1.1d4562p-3f,
  -0x1.2144d6p-6f, -0x1.547efcp-7f, 0x1.14da94p-10f, 0x1.5f5c86p-12f,
  0x1.dc31p2f, -0x1.122bb8p-2f, 0x1.19d6fp-3f, 0x1.f48eaap-4f,
  -0x1.c056cap-6f, -0x1.2031a8p-7f, 0x1.9dd6dap-10f, 0x1.e9d696p-12f,
  0x1.ec0ep2f, -0x1.d006b4p-3f, 0x1.8a8a0ap-3f, 0x1.94dc1ep-4f,
  -0x1.1fe1b6p-5f, -0x1.bed8acp-8f, 0x1.bc6778p-10f, 0x1.2facd4p-14f,
  0x1.fc04p2f, -0x1.623564p-3f, 0x1.e149a8p-3f, 0x1.1ff432p-4f,
  -0x1.4de79cp-5f, -0x1.20d574p-8f, 0x1.1081aap-9f, 0x1.ca287cp-13f,
  0x1.13127ap3f, -0x1.f3ad8ep-24f, 0x1.15f996p-2f, -0x1.02b156p-6f,
  -0x1.638b0ep-5f, 0x1.406a1ap-9f, 0x1.10d2bap-9f, -0x1.db6e3ep-17f,
  0x1.13127ap3f, -0x1.f3ad8ep-24f, 0x1.15f994p-2f, -0x1.02b326p-6f,
  -0x1.63933ep-5f, 0x1.3b9626p-9f, 0x1.0bec6p-9f, -0x1.4da612p-13f,
  0x1.240dp3f, 0x1.11279p-3f, 0x1.c314a6p-3f, -0x1.3f4cdp-4f,
  -0x1.0ea822p-5f, 0x1.d14c16p-8f, 0x1.7bef08p-10f, -0x1.19b022p-12f,
  0x1.3419p3f, 0x1.c3ae62p-3f, 0x1.f02b66p-4f, -0x1.d89354p-4f,
  -0x1.038bc8p-6f, 0x1.3d6a42p-7f, 0x1.32d896p-11f, -0x1.4da84ep-12f,
  0x1.4c05p3f, 0x1.f1e60ep-3f, -0x1.f5ebp-5f, -0x1.e12e12p-4f,
  0x1.c1b124p-7f, 0x1.2da83cp-7f, -0x1.ade2e4p-11f, -0x1.371f8ep-12f,
  0x1.5c2p3f, 0x1.7a8828p-3f, -0x1.51540ep-3f, -0x1.58536ep-4f,
  0x1.e3976p-6f, 0x1.955964p-8f, -0x1.92a82ep-10f, -0x1.b6377ap-13f,
  0x1.6cp3f, 0x1.61b9e6p-4f, -0x1.ca55fep-3f, -0x1.0e67eap-5f,
  0x1.3498e2p-5f, 0x1.f1b73p-10f, -0x1.e75ab6p-10f, -0x1.0864bap-14f,
  0x1.77f914p3f, -0x1.aac11ep-25f, -0x1.dc14eap-3f, 0x1.442a34p-7f,
  0x1.367dd4p-5f, -0x1.9d714ap-10f, -0x1.dc27bp-10f, 0x1.3389a4p-14f,
};

// y1 in pieces: a centre c, then the coefficients in x - c. Error 0.554 * 2^-53.
PIECES(double, y1_pieces_double) = {
  0x1.3064p-1, -0x1.4532abcf81a3p0, 0x1.d23e34a465356p0, -0x1.58c7fc6eeddd9p1,
  0x1.3c203bf3bcccfp2, -0x1.0ef0c6bda38ccp3, 0x1.c97f6fd7e541cp3, -0x1.81ca48eeae45ap4,
  0x1.44fdb95018e64p5, -0x1.119b59e53185ep6, 0x1.cc878d603b8e3p6, -0x1.83b5437882db3p7,
  0x1.4587e58e46838p8, -0x1.04819c219805p9, 0x1.83059ac6c0f22p10, 0x1.14fd07fb55b41p12,
  0x1.df3556b8a9b67p14, 0x1.6e8db6b0f8c57p15, 0x1.70f8p-1, -0x1.1346a86717afp0,
  0x1.52eeb73c95ca2p0, -0x1.6a8df72c13e38p0, 0x1.1ef845bb050aep1, -0x1.9c80ac69f13cap1,
  0x1.1f6a6942b151dp2, -0x1.9040fb6ca6a5dp2, 0x1.165f99a9f27efp3, -0x1.82dd88aa2e331p3,
  0x1.0cb041c57c556p4, -0x1.754f1a4605c6p4, 0x1.0163a00ebfc35p5, -0x1.64f92f5bcb933p5,
  0x1.a8214e5483d2bp6, 0x1.beec733ff7dd8p8, 0x1.6fa0ec73b45d2p11, 0x1.5bdd196169762p12,
  0x1.b0f4p-1, -0x1.db442d49cfb7dp-1, 0x1.0deca4062ac51p0, -0x1.9de64dd53adcfp-1,
  0x1.256b6a5da0b16p0, -0x1.71a55ba94b061p0, 0x1.b6c76f2b8fdf9p0, -0x1.0483546f6aa15p1,
  0x1.3519000bc0328p1, -0x1.6e48e323dbebfp1, 0x1.b1c252eb09b1dp1, -0x1.00a8fc96c5c52p2,
  0x1.304343117ae3dp2, -0x1.76a74bc9fcb43p2, 0x1.7cef88a8a6003p-1, -0x1.092b3e6642b6ap6,
  -0x1.121027d5298d6p8, -0x1.1ca04b0294241p9, 0x1.f0f4p-1, -0x1.9d436e7f6049bp-1,
  0x1.cb03ceec9ba56p-1, -0x1.f251554d7eafep-2, 0x1.42203b436ebb4p-1, -0x1.723aeef3dab92p-1,
  0x1.7e7286cba0901p-1, -0x1.8b83b6a0eed2p-1, 0x1.994845f67a70fp-1, -0x1.a6d2f54007642p-1,
  0x1.b46aee5034834p-1, -0x1.c039457e3d66ep-1, 0x1.eb61e8ae72dbcp-1, -0x1.428946a48f062p0,
  -0x1.e56faafe4034p3, -0x1.7004d55abca3dp7, -0x1.d76eefb879217p9, -0x1.df75e42ab8096p10,
  0x1.302p0, -0x1.429fbf36af1ebp-1, 0x1.8080bc0d0164ep-1, -0x1.cb43fa1622066p-3,
  0x1.ec59f1015e062p-3, -0x1.0cffcf478cdbcp-2, 0x1.c6053483a4a61p-3, -0x1.7d82c850ccf62p-3,
  0x1.4344f2d2d1d4dp-3, -0x1.11436d75b3603p-3, 0x1.cd3ddde3d6809p-4, -0x1.856867794300bp-4,
  0x1.46c09d11d5f5p-4, -0x1.f0d6c5f40e90ep-5, 0x1.1810a8397e9dp-3, 0x1.5ec7c536d6d4p-2,
  0x1.f462ba0ffa885p-1, 0x1.b954ff287c05fp-1, 0x1.70fp0, -0x1.ce30b106eeb6p-2,
  0x1.5728fb30590d2p-1, -0x1.d923dac2226efp-4, 0x1.2a5dd6d3eeedcp-4, -0x1.95b78f7b6de1dp-4,
  0x1.207d488574682p-4, -0x1.868fbc3465f1ap-5, 0x1.115a9172bb60bp-5, -0x1.7e162f16333dap-6,
  0x1.0a2518d68bdeep-6, -0x1.7196593808b47p-7, 0x1.04b084bfb6f39p-7, -0x1.afa6b350db497p-8,
  -0x1.809cb0ae306b8p-7, -0x1.4f64782808246p-4, -0x1.8bd2912d8869bp-3, -0x1.8ea5d728d67ap-3,
  0x1.b07cp0, -0x1.2a4ca61a25d4cp-2, 0x1.3e28d8f80f743p-1, -0x1.6dbfac4ce01b4p-4,
  0x1.bb6c0cd7b390dp-8, -0x1.5c81c0d88ce82p-5, 0x1.d0c5ba3614948p-6, -0x1.fd399b78d9753p-7,
  0x1.2ede5dbea8473p-7, -0x1.6b4db8ec1fe61p-8, 0x1.b0b2eb37faba3p-9, -0x1.f5e2bf8ba9bd6p-10,
  0x1.4bb6405f6a019p-10, -0x1.07fba9a7015cdp-8, -0x1.2fe7747010c1dp-5, -0x1.72eb35319503bp-3,
  -0x1.bbc57427e7be3p-2, -0x1.b0aaaa00c85ecp-2, 0x1.f0acp0, -0x1.21143fe390976p-3,
  0x1.26c290bb30a57p-1, -0x1.8b6f113e65ee1p-4, -0x1.6771b3722e62dp-6, -0x1.22a23c749dfe5p-6,
  0x1.bc403e77c91d6p-7, -0x1.8454ff8bce8adp-8, 0x1.883fe985041efp-9, -0x1.9ebc6f1b15f2ap-10,
  0x1.adcdb2cadc8d8p-11, -0x1.f26c5a3b1b1d2p-12, 0x1.08912f76414bp-13, 0x1.f2438b2272ba1p-9,
  0x1.5ee853e5f91d8p-5, 0x1.a23c35f20b9dbp-3, 0x1.f25e829130888p-2, 0x1.e37da5a8dec4ap-2,
  0x1.193bed4dff243p1, 0x1.cf9f8d5e1a475p-56, 0x1.0aa48442f014bp-1, -0x1.e56f82217b8f3p-4,
  -0x1.0d2af4e932dd6p-5, -0x1.3a6dec37210a3p-8, 0x1.e671c7d4b5d79p-8, -0x1.5429dc6c07f8p-9,
  0x1.17ab46aad987fp-10, -0x1.0b2d6a6863014p-11, 0x1.eeac930b1b697p-13, -0x1.c425eeaf1948fp-14,
  0x1.9bf5c162007ffp-15, -0x1.6abb0251ba2dap-16, 0x1.5b1c5d6248a04p-17, -0x1.84fa41c34cd15p-17,
  0x1.cf6a6467761e9p-17, -0x1.42b4de8517eb5p-18, 0x1.501p1, 0x1.96e658dac171dp-3,
  0x1.9a57405993f55p-2, -0x1.4a39fcac5e268p-3, -0x1.f54e70be87006p-6, 0x1.8a070a6a481c6p-8,
  0x1.b50429f88513ap-9, -0x1.0225c9f97b44p-10, 0x1.e2e4b18d35ca2p-13, -0x1.9511150a112bbp-14,
  0x1.4b9faddd4cb99p-15, -0x1.f765f4bd6db28p-17, 0x1.788745ba4bf4ap-18, -0x1.cfbdbeea58e46p-19,
  0x1.298f1015799f3p-17, -0x1.5bb6f23f61a07p-16, 0x1.aafbbf708e615p-16, -0x1.aaec6e5bebad7p-17,
  0x1.90fp1, 0x1.6d6fb681b7bcep-2, 0x1.bdf4736047f7p-3, -0x1.8f605d91cd5c1p-3,
  -0x1.89a065503e25dp-7, 0x1.756c927cf397fp-7, 0x1.23bbebe809278p-10, -0x1.2da7cb356e8d6p-11,
  0x1.be9ba4727f6aap-15, -0x1.d9e907b8fbe24p-17, 0x1.c0c86a05d6075p-18, -0x1.2b568d73b79a7p-19,
  0x1.a7c1eaf070e32p-21, 0x1.141caed26135ap-22, -0x1.ed6495c685392p-19, 0x1.53edee2d5aabap-17,
  -0x1.b7a69176cd81ep-17, 0x1.c61dee8487e5p-18, 0x1.f0acp1, 0x1.a32d7db8bd2ebp-2,
  -0x1.2f4f96e13b708p-4, -0x1.73cb8bc509f18p-3, 0x1.8897f67f85b33p-6, 0x1.738a335b41dc4p-7,
  -0x1.06722fcf4cefep-10, -0x1.8b91f002b3a8cp-12, 0x1.3b291bbfcef9bp-15, 0x1.460a8f10c61e2p-19,
  0x1.a8e087240b146p-22, -0x1.033969d43499cp-22, 0x1.4bb5ebfdecb14p-24, -0x1.a2b868843ae33p-24,
  -0x1.6ba7018f9e401p-21, -0x1.e4ff23d1af858p-20, -0x1.303b324588a0ap-19, -0x1.30c4d3cf77a8ap-20,
  0x1.30dp2, 0x1.cd61d0445d2e4p-3, -0x1.3ee4bc7e49a9ep-2, -0x1.3320fc48a3435p-4,
  0x1.a8ff9db4f499ap-5, 0x1.ce8e80559f914p-9, -0x1.2b8c76b82c703p-9, -0x1.80701d97988c6p-14,
  0x1.b84cd0118f56bp-15, 0x1.491792185a177p-21, -0x1.287fe274864ffp-21, -0x1.ef1f2a6c01637p-26,
  0x1.4bc76b4b69321p-27, 0x1.7fe579e661af2p-33, 0x1.8df80c017257ap-29, 0x1.b487f12c55c06p-29,
  0x1.05bb897264cd7p-29, 0x1.f1fb227e8e64ap-32, 0x1.5b7fe4e87b02ep2, 0x1.46a40b234169cp-53,
  -0x1.5c7c556f0c19ap-2, 0x1.00b9f8571ca16p-5, 0x1.a15d92dfe3df3p-5, -0x1.10a329e2c2522p-8,
  -0x1.1be6db9919acap-9, 0x1.337c7e13c95b7p-13, 0x1.85b940b4ac518p-15, -0x1.8061915e67de6p-19,
  -0x1.255dd0552163cp-21, 0x1.b6271f4da3616p-26, 0x1.7ec7cb86a1087p-28, -0x1.962c985046b5ap-32,
  0x1.97599eb942158p-34, -0x1.5ff78ad7a887ap-34, -0x1.037bf9fac641dp-33, 0x1.150db288dbe79p-33,
  0x1.9088p2, -0x1.dfb884ba51f35p-3, -0x1.949f4b3a8dcc2p-3, 0x1.0a10265702f08p-3,
  0x1.93cbf2253899ep-6, -0x1.627ca87514bbep-7, -0x1.d15b91ce7f6c9p-11, 0x1.62c73e43933f3p-12,
  0x1.1421c8c603024p-16, -0x1.7fa9589751cc4p-18, -0x1.73fe48dbaef9p-23, 0x1.f4a45e281fff7p-25,
  0x1.a2eca16498815p-30, -0x1.2e66e99db5cbfp-32, -0x1.32b700147a7d5p-31, 0x1.8380192694b2ep-31,
  -0x1.dec738884d60ep-32, 0x1.df14850fbdfc5p-34, 0x1.f01cp2, -0x1.b63c8250ab16ep-3,
  0x1.a34ef4b15a262p-3, 0x1.78d9d1c2ff8ddp-4, -0x1.2d63f528a0e3cp-5, -0x1.97cb0f637bb48p-8,
  0x1.e53a373d7b975p-10, 0x1.5cef7aaa08a87p-13, -0x1.655cbb25cad52p-15, -0x1.48dbe3ff7d98fp-19,
  0x1.3070b0e0d7afcp-21, 0x1.87c8798fbc49fp-26, -0x1.4e3eabcbf7e12p-28, -0x1.3fd564149663ap-32,
  -0x1.d7c07b82a634p-32, -0x1.41ba59e1d70f5p-31, -0x1.904d604ad22b5p-32, -0x1.90baed4d09f62p-34,
  0x1.13127ae6169b4p3, -0x1.63bc010b45f46p-54, 0x1.15f993fceab5cp-2, -0x1.02b3933cf21a5p-6,
  -0x1.6395dfe49fc6bp-5, 0x1.3ced2a2e68c45p-9, 0x1.07a678d5fb0acp-9, -0x1.b50d7e1c62d85p-14,
  -0x1.6f7bab0a82403p-15, 0x1.176e720c21b28p-19, 0x1.2becb0cd9a501p-21, -0x1.a383fa95cc79ap-26,
  -0x1.41e96ae54ab01p-28, 0x1.9dd6ed69a89dep-33, 0x1.f02f5e8932c04p-36, -0x1.4481eae135d6ep-40,
  -0x1.dc3d0ed690ea2p-44, 0x1.7a68eab94aa01p-48, 0x1.77f9138d43206p3, 0x1.f96d32c02f147p-58,
  -0x1.dc14ea14e89f9p-3, 0x1.4429fef5b5fb9p-7, 0x1.367d7d608e4eap-5, -0x1.9d6eb2bc48d64p-10,
  -0x1.dc4f991b446d8p-10, 0x1.315ec04b37ccfp-14, 0x1.5718149ec3997p-15, -0x1.a2977c27b95cp-20,
  -0x1.1e86291a2fac6p-21, 0x1.4a81079b33677p-26, 0x1.391eed1a7162dp-28, -0x1.524ca5abd5d5p-33,
  -0x1.d96b765e06bb9p-36, 0x1.30a5e772e9a89p-40, 0x1.832c2e3076c84p-43, 0x1.d5e44345d702fp-49,
};

// The modulus M1(x) sqrt(x) in z = 1 / x^2
// On [0, 0.00695], degree 2, error 0.477 * 2^-24.
#define modulus1_series_float(C) \
  C(0x1.988454p-1f) C(0x1.3255e8p-3f) C(-0x1.2cf02ap-3f)
COEFFICIENTS(float, modulus1_series_float)
#ifdef HAS_FP64
// On [0, 0.00695], degree 8, error 0.563 * 2^-53.
#define modulus1_series_double(C) \
  C(0x1.9884533d43651p-1) C(0x1.32633e6ded43bp-3) C(-0x1.3bf6581f83ad9p-3) C(0x1.48f9f6b8689e6p-1) \
  C(-0x1.8b1d04b07dbep2) C(0x1.a45d727345b0cp6) C(-0x1.45691f8a49ae9p11) C(0x1.102651f357b29p16) \
  C(-0x1.26202781fa306p20)
COEFFICIENTS(double, modulus1_series_double)
#endif

// The phase phi1(x) x in z = 1 / x^2
// On [0, 0.00695], degree 2, error 0.032 * 2^-24.
#define phase1_series_float(C) \
  C(0x1.7ffffcp-2f) C(-0x1.4fd5fap-3f) C(0x1.61f6e4p-2f)
COEFFICIENTS(float, phase1_series_float)
#ifdef HAS_FP64
// On [0, 0.00695], degree 8, error 0.095 * 2^-53.
#define phase1_series_double(C) \
  C(0x1.7ffffffffffeap-2) C(-0x1.4fffffffa00bfp-3) C(0x1.7bcccaddbb135p-2) C(-0x1.2f4748b5869bbp1) \
  C(0x1.e99c996482199p4) C(-0x1.44ea5f72a5fccp9) C(0x1.254f307a7a886p14) C(-0x1.0a31431af3925p19) \
  C(0x1.27df29c546933p23)
COEFFICIENTS(double, phase1_series_double)
#endif

// I1(x) / x^1 in z = x^2
// On [0, 64], degree 9, error 0.052 * 2^-24.
#define i1_series_float(C) \
  C(0x1p-1f) C(0x1p-4f) C(0x1.55554ap-9f) C(0x1.c71dbap-15f) \
  C(0x1.6c0916p-21f) C(0x1.84ede8p-28f) C(0x1.2484d6p-35f) C(0x1.697ea6p-43f) \
  C(0x1.a12cb8p-52f) C(0x1.8f8ffcp-59f)
COEFFICIENTS(float, i1_series_float)
#ifdef HAS_FP64
// On [0, 256], degree 20, error 0.030 * 2^-53.
#define i1_series_double(C) \
  C(0x1p-1) C(0x1.fffffffffffffp-5) C(0x1.5555555555569p-9) C(0x1.c71c71c71c513p-15) \
  C(0x1.6c16c16c1868p-21) C(0x1.845c8a0ccc4eep-28) C(0x1.27e4fb7876e0dp-35) C(0x1.522a43ea4ce26p-43) \
  C(0x1.2c975949f2e56p-51) C(0x1.ab81e49a4be33p-60) C(0x1.f176d315f515cp-69) C(0x1.e261b3add2b34p-78) \
  C(0x1.8bd8e317db097p-87) C(0x1.162e55a944869p-96) C(0x1.54ac1a14ddf0cp-106) C(0x1.62c6f727e2dadp-116) \
  C(0x1.7237020375aaap-126) C(0x1.864ca2baa359fp-137) C(0x1.97ad239da342dp-146) C(-0x1.0a6f154f9b3aap-157) \
  C(0x1.330fe88079c51p-166)
COEFFICIENTS(double, i1_series_double)
#endif

// I1(x) sqrt(x) e^-x in t = 1 / x
// On [0.01, 0.125], degree 4, error 0.941 * 2^-24.
#define i1_tail_float(C) \
  C(0x1.988448p-2f) C(-0x1.3257bcp-3f) C(-0x1.8624f6p-5f) C(-0x1.ba1d82p-6f) \
  C(-0x1.282b9ap-3f)
COEFFICIENTS(float, i1_tail_float)
#ifdef HAS_FP64
// On [0.00125, 0.0625], degree 11, error 0.515 * 2^-53.
#define i1_tail_double(C) \
  C(0x1.9884533d43656p-2) C(-0x1.32633e6df614ap-3) C(-0x1.7efc0deff45dep-5) C(-0x1.4f1ca27930062p-5) \
  C(-0x1.d73540c2c260ap-5) C(-0x1.c7386cee8f708p-4) C(-0x1.fffad48613603p-3) C(-0x1.72b0f3fd73fbbp0) \
  C(0x1.69a1c34550ee5p3) C(-0x1.96aea53ddf3c6p7) C(0x1.756860205a667p10) C(-0x1.738dce05ff9dp12)
COEFFICIENTS(double, i1_tail_double)
#endif
