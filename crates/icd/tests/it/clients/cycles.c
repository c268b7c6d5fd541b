// Memory and threads stay flat over 10,000 cycles in which every kind of object is made, used and released.

#include "client.h"

static long figure(const char *name) {
  char line[256];
  long value = -1;
  FILE *file = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, file))
    if (!strncmp(line, name, strlen(name))) value = atol(line + strlen(name));
  fclose(file);
  return value;
}

static void CL_CALLBACK count(cl_context gone, void *counter) { ++*(int *)counter; }

int main(void) {
  start();
  long kibibytes = 0;
  int contexts = 0;
  // The first cycles fill the list of released handles.
  for (int cycle = -2500; cycle < 10000; cycle++) {
    if (cycle == 0) kibibytes = figure("RssAnon:");
    start_on(platform);
    OK(clSetContextDestructorCallback(context, count, &contexts));
    cl_kernel kernel = kernel_of("kernel void k(global int *x, sampler_t s) { x[get_global_id(0)] = 7; }", "");
    cl_mem buffer = buffer_of(1 << 16, NULL);
    cl_sampler sampler = MAKE(clCreateSamplerWithProperties, context, NULL);
    cl_event gate = MAKE(clCreateUserEvent, context), event;
    set_memory(kernel, 0, buffer);
    OK(clSetKernelArg(kernel, 1, sizeof sampler, &sampler));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(1 << 14), NULL, 1, &gate, &event));
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    IS(first_int(buffer), 7);
    OK(clReleaseEvent(gate) | clReleaseEvent(event) | clReleaseSampler(sampler) | clReleaseMemObject(buffer));
    OK(clReleaseKernel(kernel) | clReleaseCommandQueue(queue) | clReleaseContext(context));
  }
  IS(contexts, 12500);
  long growth = figure("RssAnon:") - kibibytes;
  printf("grew by %ld KiB\n", growth);
  // That is 100 bytes a cycle.
  CHECK(growth < 1000);
  while (figure("Threads:") > sysconf(_SC_NPROCESSORS_ONLN) + 2) usleep(1000);
  return failures;
}
