// Generated from xtask/fit by `cargo xtask fit quick`.

// (2^r - 1) / r
#ifdef HAS_FP64
// On [-0.5001, 0.5001], degree 7, error 5509.286 * 2^-53.
#define quick_exp2_series_double(C) \
  C(0x1.62e42fef906e5p-1) C(0x1.ebfbdff94a8bbp-3) C(0x1.c6b08dc544d38p-5) C(0x1.3b2ab57d61edp-7) \
  C(0x1.5d8754f631c79p-10) C(0x1.430b4d416f85cp-13) C(0x1.00d4521a5f9a2p-16) C(0x1.612cfe7aecc5cp-20)
COEFFICIENTS(double, quick_exp2_series_double)
#endif

// The same between a table's entries
#ifdef HAS_FP64
// On [-0.0313, 0.0313], degree 3, error 19108.071 * 2^-53.
#define quick_tabled_series_double(C) \
  C(0x1.62e42fed1d972p-1) C(0x1.ebfbe0cf46abap-3) C(0x1.c6b3b40952ab9p-5) C(0x1.3aed1b7699b0bp-7)
COEFFICIENTS(double, quick_tabled_series_double)
#endif

// log2((1 + s) / (1 - s)) / s in z = s^2
#ifdef HAS_FP64
// On [0, 0.02944], degree 4, error 37956.648 * 2^-53.
#define quick_log2_series_double(C) \
  C(0x1.71547652bedf2p1) C(0x1.ec709d12d049bp-1) C(0x1.27777fe7f6b32p-1) C(0x1.a58d89081b358p-2) \
  C(0x1.5ce85017df67dp-2)
COEFFICIENTS(double, quick_log2_series_double)
#endif

// The same under a power
#ifdef HAS_FP64
// On [0, 0.02944], degree 5, error 239.945 * 2^-53.
#define quick_pow_series_double(C) \
  C(0x1.71547652b8251p1) C(0x1.ec709dc53c6b7p-1) C(0x1.2776c2933d4b2p-1) C(0x1.a61a2ec95a2b1p-2) \
  C(0x1.4795566b98bc7p-2) C(0x1.21b0e5f5ac333p-2)
COEFFICIENTS(double, quick_pow_series_double)
#endif

// sin(r) / r in z = r^2
#ifdef HAS_FP64
// On [0, 2.468], degree 6, error 563.426 * 2^-53.
#define quick_sin_series_double(C) \
  C(0x1.ffffffffffdcdp-1) C(-0x1.5555555540b1cp-3) C(0x1.111111090c7e7p-7) C(-0x1.a019fce847a2bp-13) \
  C(0x1.71dce56c7255ap-19) C(-0x1.ae00f0fdeb41ep-26) C(0x1.52ac03233087cp-33)
COEFFICIENTS(double, quick_sin_series_double)
#endif

// sin(pi r) / r in z = r^2
#ifdef HAS_FP64
// On [0, 0.25], degree 6, error 562.456 * 2^-53.
#define quick_sinpi_series_double(C) \
  C(0x1.921fb54442b5fp1) C(-0x1.4abbce6247edcp2) C(0x1.466bc66dc833cp1) C(-0x1.32d2c96c7400bp-1) \
  C(0x1.5076fea33aadp-4) C(-0x1.e297d0948aa84p-8) C(0x1.d4ec780880d83p-12)
COEFFICIENTS(double, quick_sinpi_series_double)
#endif

// asin(t) / t in z = t^2
#ifdef HAS_FP64
// On [0, 0.25], degree 8, error 8239.547 * 2^-53.
#define quick_asin_series_double(C) \
  C(0x1.0000000001017p0) C(0x1.5555554165a15p-3) C(0x1.3333436f77976p-4) C(0x1.6db1c8d92a3f7p-5) \
  C(0x1.f29126f216835p-6) C(0x1.65cde2809a66dp-6) C(0x1.542c30ccad557p-6) C(0x1.c1a0384f62634p-10) \
  C(0x1.0fa2951d0a7d7p-5)
COEFFICIENTS(double, quick_asin_series_double)
#endif

// tan(r) / r in z = r^2
#ifdef HAS_FP64
// On [0, 0.62], degree 2/3, error 221.695 * 2^-53.
#define quick_tan_above_double(C) \
  C(0x1.fffffffffff23p-1) C(-0x1.f1079e4ae5b1dp-4) C(0x1.0a754829a823p-9)
COEFFICIENTS(double, quick_tan_above_double)
#define quick_tan_below_double(C) \
  C(0x1p0) C(-0x1.d1973ce81a88ap-2) C(0x1.4becbab4e1d55p-6) C(-0x1.98ddf1fed94abp-14)
COEFFICIENTS(double, quick_tan_below_double)
#endif

// atan(t) / t in z = t^2
#ifdef HAS_FP64
// On [0, 1], degree 4/4, error 14900.545 * 2^-53.
#define quick_atan_above_double(C) \
  C(0x1.fffffffffc5e6p-1) C(0x1.96bb2880334aap0) C(0x1.7bd160356a481p-1) C(0x1.9db63ddfd1cf2p-4) \
  C(0x1.e71294f7b31dfp-10)
COEFFICIENTS(double, quick_atan_above_double)
#define quick_atan_below_double(C) \
  C(0x1p0) C(0x1.ec107dd3e827cp0) C(0x1.2ebafc6a9294p0) C(0x1.03b3d69846ab4p-2) \
  C(0x1.b60e3904b804cp-7)
COEFFICIENTS(double, quick_atan_below_double)
#endif

// atan(x) / x
#ifdef HAS_FP64
// On [0, inf], degree 8/9, error 15893.801 * 2^-53.
#define quick_wide_atan_above_double(C) \
  C(0x1.0000000001ee6p0) C(0x1.08e4099cf4714p2) C(0x1.331bc62631afap3) C(0x1.e834943613847p3) \
  C(0x1.1d98f40147e3ep4) C(0x1.f50eac1e7f8b5p3) C(0x1.43e31c487c949p3) C(0x1.1fd5be7b1c977p2) \
  C(0x1.219e402559361p0)
COEFFICIENTS(double, quick_wide_atan_above_double)
#define quick_wide_atan_below_double(C) \
  C(0x1p0) C(0x1.08e4099dd1ddcp2) C(0x1.3dc670b0f912bp3) C(0x1.0a2d4cacbe591p4) \
  C(0x1.4f5c0f18ddf7ep4) C(0x1.4603611fc9ee8p4) C(0x1.e8700df83e29ep3) C(0x1.11dc740efbafap3) \
  C(0x1.a92bf6e427e3dp1) C(0x1.70c0d8699583ap-1)
COEFFICIENTS(double, quick_wide_atan_below_double)
#endif

// tanh(x) / x in z = x^2
#ifdef HAS_FP64
// On [0, 82.2], degree 5/6, error 11659.213 * 2^-53.
#define quick_tanh_above_double(C) \
  C(0x1.fffffffffd297p-1) C(0x1.25dabfec07e0cp-3) C(0x1.387e56572c719p-8) C(0x1.b531ede8445ddp-15) \
  C(0x1.916602b6af923p-23) C(0x1.51e258e3e1a94p-33)
COEFFICIENTS(double, quick_tanh_above_double)
#define quick_tanh_below_double(C) \
  C(0x1p0) C(0x1.e842b54b1436ap-2) C(0x1.f1a57ea65f05fp-6) C(0x1.2a8a14b169f25p-11) \
  C(0x1.e6c5fcf999275p-19) C(0x1.d08b729fa8dddp-28) C(0x1.d1be651b801ebp-40)
COEFFICIENTS(double, quick_tanh_below_double)
#endif

// erf(x) / x in z = x^2
#ifdef HAS_FP64
// On [0, 15.51], degree 7/8, error 4303.828 * 2^-53.
#define quick_erf_above_double(C) \
  C(0x1.20dd75042a4c9p0) C(0x1.9a11c3522d057p-3) C(0x1.e6bc3d707d9a9p-5) C(0x1.5338aaf43153ep-8) \
  C(0x1.2efbeb4e9fae5p-11) C(0x1.bd806ab6464fep-16) C(0x1.541c124bae702p-20) C(0x1.b0e3ff5c6eddep-27)
COEFFICIENTS(double, quick_erf_above_double)
#define quick_erf_below_double(C) \
  C(0x1p0) C(0x1.0585325af720ep-1) C(0x1.f777683ace3b5p-4) C(0x1.2bacf7991b1e8p-6) \
  C(0x1.e4c49aabdb50ep-10) C(0x1.1145bb05974f4p-13) C(0x1.9f147c6dddf1ap-18) C(0x1.6c63467661509p-23) \
  C(0x1.b181af2a8ec6p-32)
COEFFICIENTS(double, quick_erf_below_double)
#endif

// erfc(x) e^(x^2)
#ifdef HAS_FP64
// On [0, 9], degree 6/7, error 6378.287 * 2^-53.
#define quick_erfc_above_double(C) \
  C(0x1.0000000000c67p0) C(0x1.99ea8523d1cd1p0) C(0x1.430b0404bfb67p0) C(0x1.325092940502ep-1) \
  C(0x1.6ca650b1e9734p-3) C(0x1.02c1a123b57fep-5) C(0x1.5b7de8fccb54fp-9)
COEFFICIENTS(double, quick_erfc_above_double)
#define quick_erfc_below_double(C) \
  C(0x1p0) C(0x1.5d63fd14430b8p1) C(0x1.abc43db73755ap1) C(0x1.3228caf3ed8e2p1) \
  C(0x1.16a2bfd4cf56bp0) C(0x1.45911eb201f24p-2) C(0x1.caa258f0699dbp-5) C(0x1.33f4e0b653c1dp-8)
COEFFICIENTS(double, quick_erfc_below_double)
#endif
