// How a target saturates the conversion of a Tn, a float or a double, to integers.

// Whether SATURATED(type, x) exists: x rounded towards zero and clamped, or 0 for NaN.
#define SATURATES(type) 0
// x within constant limits, or `low` for NaN. This is x86's maxps and minps.
#define CLAMP_NUMBER(x, low, high) ({ Tn raised = x > low ? x : low; raised < high ? raised : high; })
