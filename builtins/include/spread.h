// Defines a builtin at a width that is not NATIVE from its other widths: vectors that are too wide
// are split in two, and those that fill less than a register are padded with copies of their lanes.
//
// Use these under `#pragma each T(...) N(vectors) if(!NATIVE)`. Types are element types.

// Whether to pad, and else to split. Three lanes split into two and one.
#define PADS (HAS_LANES_OF(T) && (N == 3 ? 4 * BITS <= VECTOR_BITS : N * BITS < 128))
#define LOW(x) CAT(LOW_, N)(x)
#define HIGH(x) CAT(HIGH_, N)(x)
#define LOW_2(x) (x).lo
#define LOW_3(x) (x).xy
#define LOW_4(x) (x).lo
#define LOW_8(x) (x).lo
#define LOW_16(x) (x).lo
#define HIGH_2(x) (x).hi
#define HIGH_3(x) (x).z
#define HIGH_4(x) (x).hi
#define HIGH_8(x) (x).hi
#define HIGH_16(x) (x).hi
#define PAD(x) CAT(PAD_, N)(x)
#define UNPAD(x) CAT(UNPAD_, N)(x)
#define PAD_2(x) (x).xyxy
#define PAD_3(x) (x).xyzz
#define PAD_4(x) (x).s01230123
#define PAD_8(x) (x).s0123456701234567
#define PAD_16(x) (x)
#define UNPAD_2(x) (x).lo
#define UNPAD_3(x) (x).xyz
#define UNPAD_4(x) (x).lo
#define UNPAD_8(x) (x).lo
#define UNPAD_16(x) (x)

// `call(f, part)` calls f on one part of each argument.
#define SPREAD_CALL(R, call, f) (PADS ? UNPAD(call(f, PAD)) : (LANES(R))(call(f, LOW), call(f, HIGH)))
#define CALL_1(f, part) f(part(a))
#define CALL_2(f, part) f(part(a), part(b))
#define CALL_3(f, part) f(part(a), part(b), part(c))

#define SPREAD_1(R, f, A) \
  BUILTIN LANES(R) f(LANES(A) a) { return SPREAD_CALL(R, CALL_1, f); }
#define SPREAD_2(R, f, A, B) \
  BUILTIN LANES(R) f(LANES(A) a, LANES(B) b) { return SPREAD_CALL(R, CALL_2, f); }
#define SPREAD_3(R, f, A, B, C) \
  BUILTIN LANES(R) f(LANES(A) a, LANES(B) b, LANES(C) c) { return SPREAD_CALL(R, CALL_3, f); }

// For a function that also stores through a last, private pointer to O.
#define SPREAD_STORING(R, call, f, O)                                                \
  LANES(O) stored = 0;                                                               \
  __typeof__(PAD(stored)) padded;                                                    \
  __typeof__(LOW(stored)) low;                                                       \
  __typeof__(HIGH(stored)) high;                                                     \
  LANES(R) result = PADS ? UNPAD(call(f, PAD, &padded))                              \
                         : (LANES(R))(call(f, LOW, &low), call(f, HIGH, &high));     \
  *out = stored = PADS ? UNPAD(padded) : (LANES(O))(low, high);                      \
  return result;
#define CALL_1_STORING(f, part, out) f(part(a), out)
#define CALL_2_STORING(f, part, out) f(part(a), part(b), out)
#define SPREAD_1_STORING(R, f, A, O) \
  BUILTIN LANES(R) f(LANES(A) a, private LANES(O) *out) { SPREAD_STORING(R, CALL_1_STORING, f, O) }
#define SPREAD_2_STORING(R, f, A, B, O)                               \
  BUILTIN LANES(R) f(LANES(A) a, LANES(B) b, private LANES(O) *out) { \
    SPREAD_STORING(R, CALL_2_STORING, f, O)                           \
  }
