// The math of clang's own HIP headers, from each family, in both precisions.
template <typename T> __attribute__((device)) T families(T x, T y, int *bits) {
  T whole;
  T sum = sin(x) + tan(y) + exp(x) + log1p(y) + pow(x, y) + atan2(x, y) + tanh(x) + cbrt(y);
  sum += erfc(x) + tgamma(y) + hypot(x, y) + fmod(x, y) + modf(x, &whole) + frexp(y, bits);
  return sum + whole + sqrt(x) + ldexp(x, ilogb(y));
}

__attribute__((global)) void math(float *f, double *d, int *bits) {
  float sine, cosine;
  sincosf(f[2], &sine, &cosine);
  f[0] = families(f[0], f[1], bits) + erfinvf(sine) + j0f(cosine) + rsqrtf(f[3]) + __sinf(f[4]);
  d[0] = families(d[0], d[1], bits) + normcdf(d[2]) + cyl_bessel_i0(d[3]) + sinpi(d[4]);
}
