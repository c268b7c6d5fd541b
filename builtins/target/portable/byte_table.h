// PERMUTE for a target that defines look_up(table, indices) on 16 bytes.

#define PERMUTES 1
#define PERMUTE(x, mask) AS(Tn, look_up(as_uchar16(x), as_uchar16(BYTE_INDICES(mask & (T)(N - 1)))))
// Lane i of k bytes is the bytes k i to k i + k - 1. Longs never get here: two lanes are a select.
#define BYTE_INDICES(lane) ((lane) * (T)(0x01010101 * sizeof(T)) + (T)0x03020100)
