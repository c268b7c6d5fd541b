// PERMUTE(x, mask) is shuffle for a Tn of PERMUTE_LEAST to PERMUTE_MOST bits. Without it,
// shuffles are trees of selects.

#define PERMUTE_LEAST 0
#define PERMUTE_MOST 0
