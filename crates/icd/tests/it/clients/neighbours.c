// Loads the libraries that the arguments name for all to see, then builds and runs on every platform with a CPU, in turn.

#include "client.h"
#include <dlfcn.h>

int main(int count, char **libraries) {
  for (int i = 1; i < count; i++) CHECK(dlopen(libraries[i], RTLD_NOW | RTLD_GLOBAL));
  cl_platform_id platforms[8];
  cl_uint found;
  OK(clGetPlatformIDs(COUNT(platforms), platforms, &found));
  for (int turn = 0; turn < 2 * found; turn++) {
    char name[128], source[128];
    OK(clGetPlatformInfo(platforms[turn % found], CL_PLATFORM_NAME, sizeof name, name, NULL));
    if (turn < found) puts(name);
    if (clGetDeviceIDs(platforms[turn % found], CL_DEVICE_TYPE_CPU, 1, &device, NULL)) continue;
    start_on(platforms[turn % found]);
    sprintf(source, "kernel void k(global int *x) { *x = 100 * exp(*x + 1.0f) + %d; }", turn);
    IS(result_of(build(source, "")), 271 + turn);
  }
  return failures;
}
