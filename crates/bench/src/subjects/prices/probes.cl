// Each kernel repeats one kind of operation `count` times in each of `n` rounds. `x` holds zeros.

#define PROBE(name) kernel void name(global int *x, int n)
#define ROUNDS for (int round = 0; round < n; round++)
#define EACH(count) _Pragma("unroll") for (int k = 0; k < count; k++)
#define ID get_global_id(0)

// So many values of a type, of which each round computes the next from `v[k]`.
#define CHAINS(name, type, count, next)              \
  PROBE(name) {                                      \
    type v[count], y = x[ID + 16], z = x[ID + 32];   \
    EACH(count) v[k] = ((global type *)x)[ID + 64 * k]; \
    ROUNDS { EACH(8) { EACH(count) v[k] = next; } }  \
    EACH(count) ((global type *)x)[ID + 64 * k] = v[k]; \
  }

CHAINS(scalar, int, 6, (v[k] ^ y) + z)
CHAINS(scalar_latency, int, 1, (v[k] ^ y) + z)
CHAINS(vector, float, 12, fma(as_float(as_int(v[k]) ^ as_int(y)), y, z))
CHAINS(vector_latency, int, 1, (v[k] ^ y) + z)
CHAINS(float_latency, float, 1, fma(v[k], y, z))
CHAINS(shuffle, int8, 8, shuffle2(v[k], v[(k + 5) % 8], (uint8)(0, 8, 1, 9, 4, 12, 5, 13)))
CHAINS(load_latency, int, 1, x[(uint)v[k]])
CHAINS(division, float, 8, (y + 1) / (v[k] + z + 1))

PROBE(math) {
  ROUNDS {
    float v = (ID + round % 64) * 0.1f + 1;
    x[ID] = as_int(exp(v)) ^ as_int(log(v)) ^ as_int(sin(v)) ^ x[ID + round % 2 * 64];
  }
}

PROBE(math_latency) {
  float v = x[ID];
  ROUNDS v = sin(log(exp(v) + 1));
  x[ID] = v;
}

// The sums of so many loads.
#define LOADS(name, count, index)                                 \
  PROBE(name) {                                                   \
    int sums[4] = {0};                                            \
    ROUNDS { EACH(count) sums[k % 4] ^= x[index]; }               \
    x[ID] = sums[0] + sums[1] + sums[2] + sums[3];                \
  }

LOADS(load, 16, ID + (round % 4 * 16 + k) * 16)
LOADS(lane, 4, ID * 67 + round % 4 + k * 1100)
LOADS(gathered_lane, 4, ((int)ID * (round + 77) & 255) + k * 256 * (round & 1) + (round >> k & 3) * (int)ID)
LOADS(line, 1, (round & 1023) * 1040)

PROBE(store) {
  ROUNDS { EACH(16) x[ID + (round % 4 * 16 + k) * 16] = round; }
}

PROBE(atomic) {
  ROUNDS atomic_add(x + round % 64, round);
}

PROBE(serial_lane) {
  local int counts[256];
  ROUNDS atomic_add(counts + (ID * (round + 77) & 255), round);
  x[ID] = counts[ID];
}
