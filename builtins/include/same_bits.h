// Hides what sets one target's arithmetic apart from another's, where a source defines SAME_BITS. What is
// left are IEEE's operations, which give the same bits everywhere. fma is one of them, in software if need be.

#pragma only defined(SAME_BITS)
#undef PRECISE
#define PRECISE 1
#undef VENDOR_ERRS
#define VENDOR_ERRS(name, ulp) 0
#undef FUSED
#define FUSED 1
#undef SPLITS_CHAINS
#define SPLITS_CHAINS 1

#undef FINITE_ONLY
#define FINITE_ONLY 0
#undef HAS_ACCURATE_EXP2
#define HAS_ACCURATE_EXP2 0
#undef HAS_ACCURATE_LOG2
#define HAS_ACCURATE_LOG2 0
#undef HAS_DISSECTION
#define HAS_DISSECTION 0
#undef HAS_ESTIMATES
#define HAS_ESTIMATES 0
#undef HAS_SCALING
#define HAS_SCALING 0
#undef PREFERS_DIVISION
#define PREFERS_DIVISION 0
#undef PREFERS_LEAN
#define PREFERS_LEAN 0
#undef PREFERS_ONE_PATH
#define PREFERS_ONE_PATH 0
#undef TABLE_BITS
#define TABLE_BITS 0
