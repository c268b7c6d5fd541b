// gfx7 brought the 128-bit local loads and stores.
#if GFX >= 7
#define Widest uint4
#else
#define Widest uint2
#endif

#include "common/gpu_copy.h"
