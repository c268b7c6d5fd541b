#define Widest uint

#include "common/gpu_copy.h"
