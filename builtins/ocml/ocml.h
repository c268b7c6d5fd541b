// ROCm's math names. They exist for HSAIL alone.

#include "gen/unfused.h"

#define OCML(name) CAT4(__ocml_, name, _, LLVM_NAME_OF(T))
// The form that takes a half2.
#define OCML_PAIR(name) CAT3(__ocml_, name, _2f16)

// The float function of these arguments, rounded to half.
#define THROUGH_FLOAT(name, ...) (half)unfused(CAT3(__ocml_, name, _f32)(__VA_ARGS__))
