/* Prints a hash of each expression's results, which reproducible math keeps the same everywhere. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#define COUNT 9999

double arguments[COUNT], results[COUNT];
volatile double zero = 0;

static void print_hash(const char *expression) {
  unsigned long long hash = 0, bits;
  for (int i = 0; i < COUNT; i++) {
    memcpy(&bits, results + i, sizeof bits);
    hash = (hash ^ bits ^ bits >> 32) * 0x100000001b3;
  }
  printf("%s: %llx\n", expression, hash);
}

#define SHOW(expression)                                                                           \
  for (int i = 0; i < COUNT; i++) {                                                                \
    double x = arguments[i];                                                                       \
    results[i] = expression;                                                                       \
  }                                                                                                \
  print_hash(#expression)

int main(void) {
  for (int i = 0; i < COUNT; i++) arguments[i] = (i + 1) / 777.0;
  SHOW(exp(x) * x + log(x));
  SHOW(expf(x) * logf(x) + tanf(x));
  SHOW(pow(x, 2));
  SHOW(pow(x, 0.5));
  SHOW(powf(x, 2));
  SHOW(powf(x, 0.5f));
  SHOW(fmax(x * zero, -0.0));
  SHOW(fmin(-0.0, x * zero));
}
