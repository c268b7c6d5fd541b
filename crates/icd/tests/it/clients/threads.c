// Threads with small stacks build programs, and share a queue, a program and a buffer.

#include "client.h"
#include <pthread.h>

enum { THREADS = 8, ROUNDS = 500 };
static cl_program shared;
static cl_mem total;

static void *work(void *number) {
  char source[128];
  sprintf(source, "kernel void k(global int *x) { *x = %ld + sin((float)*x); }", (long)number % 4);
  IS(result_of(build(source, "")), (long)number % 4);
  cl_command_queue own = MAKE(clCreateCommandQueue, context, device, (long)number & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  for (int round = 0; round < ROUNDS; round++) {
    cl_kernel kernel = MAKE(clCreateKernel, shared, "k");
    cl_event first, second;
    set_memory(kernel, 0, total);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(64), NULL, 0, NULL, &first));
    OK(clEnqueueTask(own, kernel, 1, &first, &second));
    OK(clReleaseKernel(kernel));
    if (round % 3 == 0) OK(clWaitForEvents(1, &second));
    if (round % 3 == 0) IS(status_of(first), CL_COMPLETE);
    if (round % 7 == 0) OK(clFinish(queue));
    OK(clReleaseEvent(first) | clReleaseEvent(second));
  }
  OK(clFinish(own) | clReleaseCommandQueue(own));
  return NULL;
}

int main(void) {
  start();
  shared = build("kernel void k(global int *x) { atomic_inc(x); }", "");
  total = buffer_of(4, &(int){0});
  pthread_t threads[THREADS];
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 96 << 10);
  for (long i = 0; i < THREADS; i++) OK(pthread_create(&threads[i], &small, work, (void *)i));
  for (int i = 0; i < THREADS; i++) OK(pthread_join(threads[i], NULL));
  IS(first_int(total), THREADS * ROUNDS * 65);
  return failures;
}
