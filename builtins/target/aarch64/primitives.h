// ARMv8-A.

#define FUSED 1
#define HAS_FMA 1
#define HAS_ROUNDING 1
