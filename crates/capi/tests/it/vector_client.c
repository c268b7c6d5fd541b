/* Says whether the vector math that it is linked with is under 1 ulp, which glibc's is not. */
#include <stdio.h>

#define COUNT 4096
#define VECTOR __attribute__((simd("notinbranch"), const))
#ifdef __clang__
#undef VECTOR
#define VECTOR
#endif

VECTOR double sin(double), pow(double, double);
VECTOR float logf(float);
long double sinl(long double), cosl(long double), logl(long double), powl(long double, long double);
long double ldexpl(long double, int);
int ilogbl(long double);

double x[COUNT], sines[COUNT], powers[COUNT], first[COUNT], second[COUNT];
float narrow[COUNT], logarithms[COUNT], narrow_first[COUNT], narrow_second[COUNT];

/* Under another name, so that gcc does not turn it into cexp. */
#ifndef __clang__
__attribute__((simd("notinbranch"))) void both(double, double *, double *) __asm__("sincos");
__attribute__((simd("notinbranch"))) void both_narrow(float, float *, float *) __asm__("sincosf");
#endif

static int is_off(long double got, long double exact, int digits) {
  return !(__builtin_fabsl(got - exact) < ldexpl(1, ilogbl(exact) + 1 - digits));
}

int main(void) {
  int faults = 0;
  for (int i = 0; i < COUNT; i++) narrow[i] = x[i] = 0.3 + i / 1013.0;
  __asm__ volatile("" : : : "memory");
  for (int i = 0; i < COUNT; i++) sines[i] = sin(x[i]), powers[i] = pow(x[i], x[i]);
  for (int i = 0; i < COUNT; i++) logarithms[i] = logf(narrow[i]);
  for (int i = 0; i < COUNT; i++) {
    faults += is_off(sines[i], sinl(x[i]), 53) + is_off(powers[i], powl(x[i], x[i]), 53);
    faults += is_off(logarithms[i], logl(narrow[i]), 24);
  }
#ifndef __clang__
#pragma omp simd
  for (int i = 0; i < COUNT; i++) both(x[i], first + i, second + i);
#pragma omp simd
  for (int i = 0; i < COUNT; i++) both_narrow(narrow[i], narrow_first + i, narrow_second + i);
  for (int i = 0; i < COUNT; i++) {
    faults += is_off(first[i], sinl(x[i]), 53) + is_off(second[i], cosl(x[i]), 53);
    faults += is_off(narrow_first[i], sinl(narrow[i]), 24) + is_off(narrow_second[i], cosl(narrow[i]), 24);
  }
#endif
  puts(faults ? "inaccurate" : "faithful");
}
