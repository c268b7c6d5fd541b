// Some of each kind of CUDA's functions, through CUDA's own headers.

extern "C" __global__ void k(float *x, double *d, int *n) {
  sincospif(x[0], x + 1, x + 2);
  x[3] = sinf(x[3]) + powf(x[4], x[5]) + __expf(x[6]) + erfinvf(x[7]) + jnf(n[0], x[8]) + normf(n[1], x);
  x[9] = __fadd_rd(x[9], x[10]) + __double2float_ru(d[0]) + __frsqrt_rn(x[11]) + __saturatef(x[12]);
  d[1] = j0(d[1]) + normcdfinv(d[2]) + rnorm3d(d[3], d[4], d[5]) + __dsqrt_rz(d[6]) + remquo(d[7], d[8], n + 2);
  n[3] = __byte_perm(n[3], n[4], n[5]) + __float2int_rn(x[13]) + __umulhi(n[6], n[7]) + __brev(n[8]) + ilogb(d[9]);
}
