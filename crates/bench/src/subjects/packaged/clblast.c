// Calls some of CLBlast's routines once, in single precision.

#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 1024, SMALL = 256, LENGTH = SIDE * SIDE };

static cl_mem random_buffer(cl_context context, size_t count) {
  float *values = malloc(count * sizeof(float));
  for (size_t at = 0; at < count; at++) values[at] = drand48();
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, count * sizeof(float), values, NULL);
}

#define RUN(routine, ...)                                                   \
  if (CLBlast##routine(__VA_ARGS__, &queue, NULL) || clFinish(queue)) {     \
    fputs(#routine " failed\n", stderr);                                    \
    return 1;                                                               \
  }

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_mem a = random_buffer(context, LENGTH), b = random_buffer(context, LENGTH), c = random_buffer(context, LENGTH);
  cl_mem x = random_buffer(context, SIDE), y = random_buffer(context, SIDE), result = random_buffer(context, 1);
  const CLBlastLayout columns = CLBlastLayoutColMajor;
  const CLBlastTranspose plain = CLBlastTransposeNo, transposed = CLBlastTransposeYes;

  RUN(Saxpy, LENGTH, 0.5f, a, 0, 1, b, 0, 1)
  RUN(Sscal, LENGTH - 3, 0.5f, a, 0, 1)
  RUN(Sdot, LENGTH, result, 0, a, 0, 1, b, 0, 1)
  RUN(Snrm2, LENGTH, result, 0, a, 0, 1)
  RUN(iSamax, LENGTH, result, 0, a, 0, 1)
  RUN(Sgemv, columns, plain, SIDE, SIDE, 0.5f, a, 0, SIDE, x, 0, 1, 0.5f, y, 0, 1)
  RUN(Sgemv, columns, transposed, SIDE, SIDE, 0.5f, a, 0, SIDE, x, 0, 1, 0.5f, y, 0, 1)
  RUN(Sgemv, columns, plain, SIDE - 3, SIDE - 3, 0.5f, a, 0, SIDE, x, 0, 1, 0.5f, y, 0, 1)
  RUN(Sger, columns, SIDE, SIDE, 0.5f, x, 0, 1, y, 0, 1, c, 0, SIDE)
  RUN(Somatcopy, columns, transposed, SIDE - 3, SIDE - 3, 0.5f, a, 0, SIDE, c, 0, SIDE)
  RUN(Somatcopy, columns, plain, SIDE - 3, SIDE - 3, 0.5f, a, 0, SIDE, c, 0, SIDE)
  RUN(Sim2col, CLBlastKernelModeCrossCorrelation, 6, 128, 128, 3, 3, 1, 1, 1, 1, 1, 1, a, 0, c, 0)
  RUN(Sgemm, columns, plain, plain, SMALL, SMALL, SMALL, 0.5f, a, 0, SMALL, b, 0, SMALL, 0.5f, c, 0, SMALL)
  RUN(Sgemm, columns, plain, plain, SIDE, SIDE, SIDE, 0.5f, a, 0, SIDE, b, 0, SIDE, 0.5f, c, 0, SIDE)
}
