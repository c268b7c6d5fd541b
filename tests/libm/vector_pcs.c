/* Keeps whole vectors in q8 to q23 across a call, as gcc does on AArch64. It needs no C library. */
typedef double Pair __attribute__((vector_size(16)));
__attribute__((aarch64_vector_pcs)) Pair _ZGVnN2vv_pow(Pair, Pair);

#define EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define LOAD(n) Pair kept##n = seed + n;
#define CHECK(n) failures += kept##n[0] != 3 + n || kept##n[1] != 5 + n;
#define PIN(n) __asm__ volatile("" : "+w"(kept##n));

volatile Pair seed = {3, 5};

void _start(void) {
  EACH(LOAD)
  EACH(PIN)
  Pair power = _ZGVnN2vv_pow(seed, seed);
  long failures = power[0] != 27 || power[1] != 3125;
  EACH(PIN)
  EACH(CHECK)
  register long status __asm__("x0") = failures, exit __asm__("x8") = 93;
  __asm__ volatile("svc 0" : : "r"(status), "r"(exit));
}
