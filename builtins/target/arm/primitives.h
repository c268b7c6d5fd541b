// ARMv7-A with NEON, which has neither a fused multiply-add nor rounding instructions.

#define FUSED 0
#define HAS_FMA 0
#define HAS_ROUNDING 0
