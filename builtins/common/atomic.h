// What the two families of atomics share.

#include "target/atomic.h"

#ifdef HAS_INT64_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#define HAS_ATOMIC(type) 1
#else
#define HAS_ATOMIC(type) (BITS_OF(type) == 32)
#endif

#define ATOMIC(type) CAT(atomic_, type)
// A pointer into SPACE, as one to an atomic of that type.
#define AS_ATOMIC(type, pointer) ((SPACE ATOMIC(type) *)(pointer))

#define IS_GENERIC(space) CAT(IS_GENERIC_, space)
#define IS_GENERIC_generic 1
#define IS_GENERIC_global 0
#define IS_GENERIC_local 0
#define IS_GENERIC_private 0
