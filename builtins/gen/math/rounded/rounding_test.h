// Whether an estimate in double decides the rounding of the true value to float or half.

// The estimates' relative error is under 2^-41: the fitter holds each fit to 2^-43, no function adds up or
// magnifies those errors more than 3.5 times, and rounding adds at most OpenCL's 16 ulp of a double.
#define DOUBT 0x1p-41
// The same in ulp of a double, at most.
#define DOUBTFUL_ULP (1u << 12)
// The bits of a double that a normal float drops.
#define DROPPED_BITS 29

#define HAS_OWN_CODE (BITS == 16 ? N == 1 : NATIVE)

#pragma each T(half float) N(widths) if(HAS_OWN_CODE)
// Whether an end of the estimate's range rounds otherwise than it did, to y. Its error is relative to `size`.
INLINE Mask is_doubtful(Tn y, doublen estimate, doublen size) {
  return (CONVERT(Tn, estimate - DOUBT * size) < y) | (CONVERT(Tn, estimate + DOUBT * size) > y);
}

// A cheaper test, which holds if that one does in any lane for an error relative to the estimate itself.
INLINE bool may_be_doubtful(Tn y, doublen estimate, bool may_underflow) {
  if (BITS == 16) return true;
  uint midpoint = 1u << (DROPPED_BITS - 1);
  uintn into_range = CONVERT(uintn, AS(ulongn, estimate)) - (midpoint - DOUBTFUL_ULP);
  Mask near_midpoint = CONVERT(Mask, (into_range & (2 * midpoint - 2 * DOUBTFUL_ULP)) == 0);
  // Subnormals have their midpoints at other bits.
  return any_lane(may_underflow ? near_midpoint | (absolute(y) <= SMALLEST_NORMAL) : near_midpoint);
}
