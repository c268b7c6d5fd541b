// Generated from xtask/fit by `cargo xtask fit cbrt`.

// ((1 - h)^(-1/3) - 1) / h
// On [-0.11, 0.11], degree 2, error 61.602 * 2^-24.
static constant float inverse_cbrt_series_float[] = {
  0x1.555352p-2f, 0x1.ca17b6p-3f, 0x1.6665eep-3f,
};
#ifdef HAS_FP64
// On [-0.11, 0.11], degree 3, error 1188198426.388 * 2^-53.
static constant double inverse_cbrt_series_double[] = {
  0x1.5553dca875153p-2, 0x1.c716d6427ec8cp-3, 0x1.65d8aaf30b5f1p-3, 0x1.2b90e8db437e2p-3,
};
#endif
