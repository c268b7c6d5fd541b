// How a target saturates the conversion of a Tn, a float or a double, to integers.

// Whether SATURATED(type, x) exists: x rounded towards zero and clamped, or 0 for NaN.
#define SATURATES(type) 0
