#define Widest uint4

#include "common/gpu_copy.h"
