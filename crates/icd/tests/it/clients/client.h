// What the clients share. Each goes through the system's ICD loader, and exits with the number of its failed checks.

#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#include <CL/cl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static atomic_int failures;
static _Thread_local cl_int status;
static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void compare(long got, long expected, const char *what, int line) {
  if (got == expected) return;
  fprintf(stderr, "line %d: %s gave %ld, not %ld\n", line, what, got, expected);
  failures++;
}

#define IS(value, expected) compare((long)(value), (long)(expected), #value, __LINE__)
#define CHECK(condition) IS(!!(condition), 1)
#define OK(call) IS(call, CL_SUCCESS)
// These two call a function whose last argument takes the status.
#define MAKE(function, ...) ({ __auto_type made = function(__VA_ARGS__, &status); compare(status, 0, #function, __LINE__); made; })
#define FAILS(error, function, ...) (CHECK(!function(__VA_ARGS__, &status)), compare(status, error, #function, __LINE__))
#define INFO(type, function, ...) ({ type value; OK(function(__VA_ARGS__, sizeof value, &value, NULL)); value; })
#define NO_EVENTS 0, NULL, NULL
#define SIZES(...) ((size_t[]){__VA_ARGS__})
#define COUNT(array) (sizeof(array) / sizeof *(array))

static void start_on(cl_platform_id chosen) {
  platform = chosen;
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
  context = MAKE(clCreateContext, NULL, 1, &device, NULL, NULL);
  queue = MAKE(clCreateCommandQueue, context, device, 0);
}

static void start(void) {
  // A hang fails the test.
  alarm(300);
  if (clGetPlatformIDs(1, &platform, NULL)) exit(100);
  start_on(platform);
}

static cl_program from_source(const char *source) { return MAKE(clCreateProgramWithSource, context, 1, &source, NULL); }

static const char *log_of(cl_program program) {
  static _Thread_local char log[1 << 14];
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
  return log;
}

static cl_program build(const char *source, const char *options) {
  cl_program program = from_source(source);
  if (!clBuildProgram(program, 0, NULL, options, NULL, NULL)) return program;
  fprintf(stderr, "%s\n%s\n", source, log_of(program));
  exit(101);
}

static void refused(const char *source, const char *options, cl_int error, const char *cause) {
  cl_program program = from_source(source);
  IS(clBuildProgram(program, 0, NULL, options, NULL, NULL), error);
  IS(INFO(cl_build_status, clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS), CL_BUILD_ERROR);
  if (!strstr(log_of(program), cause)) failures++, fprintf(stderr, "no `%s` in: %s\n", cause, log_of(program));
  FAILS(CL_INVALID_PROGRAM_EXECUTABLE, clCreateKernel, program, "k");
}

static unsigned char *binary_of(cl_program program, size_t *size) {
  *size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  unsigned char *binary = malloc(*size);
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
  return binary;
}

static cl_program from_binary(const unsigned char *binary, size_t size) {
  return MAKE(clCreateProgramWithBinary, context, 1, &device, &size, &binary, NULL);
}

// The kernel `k`, which alone keeps its program alive.
static cl_kernel kernel_of(const char *source, const char *options) {
  cl_program program = build(source, options);
  cl_kernel kernel = MAKE(clCreateKernel, program, "k");
  OK(clReleaseProgram(program));
  return kernel;
}

static cl_mem buffer_of(size_t size, const void *contents) {
  return MAKE(clCreateBuffer, context, contents ? CL_MEM_COPY_HOST_PTR : 0, size, (void *)contents);
}

static void set_memory(cl_kernel kernel, cl_uint index, cl_mem memory) { OK(clSetKernelArg(kernel, index, sizeof memory, &memory)); }

static int first_int(cl_mem buffer) {
  int value = 0;
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, NO_EVENTS));
  return value;
}

// What one work-item of the program's kernel `k` leaves in its argument.
static int result_of(cl_program program) {
  cl_kernel kernel = MAKE(clCreateKernel, program, "k");
  cl_mem out = buffer_of(sizeof(int), &(int){0});
  set_memory(kernel, 0, out);
  OK(clEnqueueTask(queue, kernel, NO_EVENTS));
  int result = first_int(out);
  OK(clReleaseKernel(kernel));
  OK(clReleaseMemObject(out));
  return result;
}

static cl_int status_of(cl_event event) { return INFO(cl_int, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS); }
