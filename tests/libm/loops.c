/* Plain loops over math.h. Each value must be the same in a loop's body and alone, and under 1 ulp from
   the long double function's, which stays the system's. Without a C library it checks only the first. */
#define _GNU_SOURCE
#if __STDC_HOSTED__
#include <float.h>
#include <math.h>
#include <stdio.h>
#endif

#define COUNT 211

/* Each function, and the range of its first argument. */
#define UNARY(X)                                                                                   \
  X(acos, -1, 1) X(acosh, 1, 50) X(asin, -1, 1) X(asinh, -9, 9) X(atan, -9, 9) X(atanh, -1, 1)     \
  X(cbrt, -99, 99) X(cos, -1e6, 1e6) X(cosh, -9, 9) X(erf, -3, 3) X(erfc, -2, 5) X(exp, -30, 30)   \
  X(exp10, -9, 9) X(exp2, -30, 30) X(expm1, -2, 2) X(lgamma, 0, 30) X(log, 0, 9) X(log10, 0, 9)    \
  X(log1p, -1, 3) X(log2, 0, 9) X(sin, -9, 9) X(sinh, -9, 9) X(tan, -9, 9) X(tanh, -5, 5)          \
  X(tgamma, 0, 20)
#define BINARY(X) X(atan2, -9, 9) X(fmod, -99, 99) X(hypot, -9, 9) X(pow, 0, 9) X(remainder, -99, 99)

static int failures;

#if __STDC_HOSTED__
#define DECLARE(type, name, ...)
#define FAIL(name, why, x) (failures++, printf("%s(%a) %s\n", name, (double)(x), why))
#define IS_FAITHFUL(type, got, exact) is_faithful(got, exact, sizeof(type) == 4 ? FLT_MANT_DIG : DBL_MANT_DIG)
static int is_faithful(long double got, long double exact, int digits) {
  return got == exact || fabsl(got - exact) < ULP * ldexpl(1, ilogbl(exact) + 1 - digits);
}
#else
#define DECLARE(type, name, ...) type name(__VA_ARGS__);
#define FAIL(name, why, x) failures++
#define IS_FAITHFUL(type, got, exact) 1
#endif

#define DEFINE(type, name, exact, low, high, ...)                                                  \
  __attribute__((noinline)) void loop_##name(type *out, const type *x, const type *y, int n) {     \
    for (int i = 0; i < n; i++) out[i] = name(__VA_ARGS__);                                        \
  }                                                                                                \
  __attribute__((optnone, noinline)) static void check_##name(void) {                              \
    static type x[COUNT], y[COUNT], all[COUNT], one;                                               \
    for (int i = 0; i < COUNT; i++) {                                                              \
      x[i] = low + (high - (low)) * ((i + 0.37) / COUNT);                                          \
      y[i] = 0.3 + i % 17 * 0.41;                                                                  \
    }                                                                                              \
    loop_##name(all, x, y, COUNT);                                                                 \
    for (int i = 0; i < COUNT; i++) {                                                              \
      loop_##name(&one, x + i, y + i, 1);                                                          \
      if (one != all[i]) FAIL(#name, "differs in the loop's body", x[i]);                          \
      if (!IS_FAITHFUL(type, one, exact(__VA_ARGS__))) FAIL(#name, "is inaccurate", x[i]);         \
    }                                                                                              \
  }
#define DEFINE_UNARY(name, low, high)                                                              \
  DECLARE(float, name##f, float) DECLARE(double, name, double)                                     \
  DEFINE(float, name##f, name##l, low, high, x[i]) DEFINE(double, name, name##l, low, high, x[i])
#define DEFINE_BINARY(name, low, high)                                                             \
  DECLARE(float, name##f, float, float) DECLARE(double, name, double, double)                      \
  DEFINE(float, name##f, name##l, low, high, x[i], y[i])                                           \
  DEFINE(double, name, name##l, low, high, x[i], y[i])
UNARY(DEFINE_UNARY)
BINARY(DEFINE_BINARY)

static void check_all(void) {
#define CHECK(name, low, high) check_##name##f(), check_##name();
  UNARY(CHECK) BINARY(CHECK)
}

#if __STDC_HOSTED__
int main(void) {
  check_all();
  return failures != 0;
}
#else
void _start(void) {
  check_all();
  register long status __asm__("x0") = failures != 0, exit __asm__("x8") = 93;
  __asm__ volatile("svc 0" : : "r"(status), "r"(exit));
}
#endif
