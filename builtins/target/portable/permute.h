// PERMUTE(x, mask) is shuffle for a Tn that fills a register, and PERMUTES says whether it beats a
// tree of selects for a source of M lanes. With SSSE3, x86's back end turns the lane-by-lane form
// into pshufb or vperm; without, it goes through the stack, which only pays for many lanes.

#ifdef __SSSE3__
#define PERMUTES 1
#else
#define PERMUTES (VECTOR_BITS && M > 4)
#endif
#define PERMUTE(x, mask) __builtin_shufflevector(x, mask)
