// Generated from xtask/fit by `cargo xtask fit cbrt`.

// ((1 - h)^(-1/3) - 1) / h
// On [-0.11, 0.11], degree 2, error 61.602 * 2^-24.
#define inverse_cbrt_series_float(C) \
  C(0x1.555352p-2f) C(0x1.ca17b6p-3f) C(0x1.6665eep-3f)
COEFFICIENTS(float, inverse_cbrt_series_float)
#ifdef HAS_FP64
// On [-0.11, 0.11], degree 3, error 1188198426.388 * 2^-53.
#define inverse_cbrt_series_double(C) \
  C(0x1.5553dca875153p-2) C(0x1.c716d6427ec8cp-3) C(0x1.65d8aaf30b5f1p-3) C(0x1.2b90e8db437e2p-3)
COEFFICIENTS(double, inverse_cbrt_series_double)
#endif
