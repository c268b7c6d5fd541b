// The operations of reductions and scans.

enum operation { op_add, op_min, op_max, op_and, op_or, op_xor };

#pragma each T(int uint long ulong)
INLINE T identity(T x, enum operation op) {
  T highest = -1ul >> (64 - BITS + IS_SIGNED(T));
  return op == op_min ? highest : op == op_max ? ~highest : op == op_and ? -1 : 0;
}

SHARED T combine(T a, T b, enum operation op) {
  switch (op) {
  case op_add: return (UNSIGNED_OF(T))a + b;
  case op_min: return __builtin_elementwise_min(a, b);
  case op_max: return __builtin_elementwise_max(a, b);
  case op_and: return a & b;
  case op_or: return a | b;
  default: return a ^ b;
  }
}

#pragma each T(floats)
INLINE T identity(T x, enum operation op) { return op == op_min ? INFINITY : op == op_max ? -INFINITY : 0; }

SHARED T combine(T a, T b, enum operation op) {
  if (op == op_add) return a + b;
#if VECTOR_BITS
  // For some types a CPU's back end makes the intrinsics calls to the C library.
  return op == op_min ? fmin(a, b) : fmax(a, b);
#else
  return op == op_min ? __builtin_elementwise_min(a, b) : __builtin_elementwise_max(a, b);
#endif
}
