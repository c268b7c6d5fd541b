// Starts each source whose functions are approximations. For Reproducible it then defines only double,
// with the same bits on every target; rounded/ has float and half.

#pragma only REPRODUCIBLE && !defined(ACCURACY_FAST)
#define SAME_BITS
#define LACKS_float
