// The order of commands, events, callbacks and profiling.

#include "client.h"

static cl_mem digits;
static cl_kernel append;

// Enqueues a kernel that appends a decimal digit to a number.
static cl_event push(cl_command_queue q, int digit, cl_event after) {
  cl_event event;
  OK(clSetKernelArg(append, 1, sizeof digit, &digit));
  OK(clEnqueueTask(q, append, after != NULL, after ? &after : NULL, &event));
  return event;
}

static int take_digits(void) {
  int number = first_int(digits);
  OK(clEnqueueWriteBuffer(queue, digits, CL_TRUE, 0, sizeof(int), &(int){0}, NO_EVENTS));
  return number;
}

static void in_order(void) {
  cl_event gate = MAKE(clCreateUserEvent, context), first = push(queue, 1, gate), second = push(queue, 2, NULL);
  OK(clFlush(queue));
  usleep(20000);
  CHECK(status_of(first) > CL_RUNNING && status_of(second) > CL_RUNNING);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  IS(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
  IS(clSetUserEventStatus(first, CL_COMPLETE), CL_INVALID_EVENT);
  IS(take_digits(), 12);
}

static void out_of_order(void) {
  cl_command_queue loose = MAKE(clCreateCommandQueue, context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event gate = MAKE(clCreateUserEvent, context), marker;
  push(loose, 3, gate);
  cl_event overtaker = push(loose, 1, NULL);
  OK(clWaitForEvents(1, &overtaker));
  OK(clEnqueueMarkerWithWaitList(loose, 0, NULL, &marker));
  overtaker = push(loose, 2, NULL);
  OK(clWaitForEvents(1, &overtaker));
  OK(clEnqueueBarrierWithWaitList(loose, NO_EVENTS));
  push(queue, 5, push(loose, 4, NULL));
  usleep(20000);
  CHECK(status_of(marker) > CL_RUNNING);
  // The commands outlive the host's hold on their queue.
  OK(clReleaseCommandQueue(loose));
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  IS(take_digits(), 12345);
}

static atomic_int heard[3];
static void CL_CALLBACK note(cl_event event, cl_int reached, void *place) {
  IS(INFO(cl_context, clGetEventInfo, event, CL_EVENT_CONTEXT), context);
  *(atomic_int *)place = 100 + reached;
}

// Nobody flushes or waits, whether the queue's thread is awake or has gone to sleep.
static void asynchronous(void) {
  for (int pause = 0; pause <= 100000; pause += 100000) {
    usleep(pause);
    cl_event event = push(queue, 7, NULL);
    for (int reached = CL_COMPLETE; reached <= CL_SUBMITTED; reached++) {
      heard[reached] = 0;
      OK(clSetEventCallback(event, reached, note, &heard[reached]));
    }
    OK(clReleaseEvent(event));
    while (!heard[CL_COMPLETE]) usleep(100);
    IS(take_digits(), 7);
    CHECK(heard[0] == 100 && heard[1] == 101 && heard[2] == 102);
  }
  // The host goes on while a kernel runs, and they see each other's atomics.
  atomic_int *flags = clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS, 8, 0);
  flags[0] = flags[1] = 0;
  cl_kernel meet = kernel_of("kernel void k(global atomic_int *f) { atomic_store(f, 1); while (!atomic_load(f + 1)); }", "-cl-std=CL3.0");
  cl_event running;
  OK(clSetKernelArgSVMPointer(meet, 0, flags));
  OK(clEnqueueTask(queue, meet, 0, NULL, &running));
  while (!flags[0]) usleep(100);
  IS(status_of(running), CL_RUNNING);
  flags[1] = 1;
  OK(clFinish(queue));
}

static void CL_CALLBACK keep(const char *message, const void *data, size_t size, void *place) { strcpy(place, message); }

static void failing(void) {
  cl_event gate = MAKE(clCreateUserEvent, context), doomed = push(queue, 1, gate);
  OK(clSetEventCallback(doomed, CL_COMPLETE, note, &heard[0]));
  OK(clSetUserEventStatus(gate, -7));
  IS(clWaitForEvents(1, &doomed), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  IS(clEnqueueReadBuffer(queue, digits, CL_TRUE, 0, 4, &(int){0}, 1, &gate, NULL), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  CHECK(status_of(doomed) < 0 && heard[0] == 100 + status_of(doomed));
  IS(take_digits(), 0);

  static char message[1024];
  context = MAKE(clCreateContext, NULL, 1, &device, keep, message);
  queue = MAKE(clCreateCommandQueue, context, device, 0);
  cl_kernel stray = kernel_of("kernel void k(local int *l, int i) { l[i] = 1; }", "");
  OK(clSetKernelArg(stray, 0, 128, NULL));
  OK(clSetKernelArg(stray, 1, sizeof(int), &(int){32}));
  OK(clEnqueueTask(queue, stray, 0, NULL, &doomed));
  IS(clFinish(queue), CL_OUT_OF_RESOURCES);
  IS(status_of(doomed), CL_OUT_OF_RESOURCES);
  CHECK(strstr(message, "k: work-group [0, 0, 0] reaches past the end of argument 0"));
  OK(clFinish(queue));
}

static void CL_CALLBACK sleep_and_store(void *arguments) {
  usleep(3000);
  **(int **)arguments = 42;
}

static void profiling(void) {
  cl_command_queue timed = MAKE(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE);
  cl_event gate = MAKE(clCreateUserEvent, context), event;
  cl_ulong before, after, times[5];
  OK(clGetHostTimer(device, &before));
  cl_mem arguments = digits;
  OK(clEnqueueNativeKernel(timed, sleep_and_store, &arguments, sizeof arguments, 1, &digits, (const void *[]){&arguments}, 1, &gate, &event));
  IS(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 8, times, NULL), CL_PROFILING_INFO_NOT_AVAILABLE);
  usleep(2000);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(timed));
  OK(clGetHostTimer(device, &after));
  for (int i = 0; i < 5; i++) times[i] = INFO(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_QUEUED + i);
  CHECK(before <= times[0] && times[0] <= times[1] && times[1] + 2000000 <= times[2]);
  CHECK(times[2] + 3000000 <= times[3] && times[3] <= times[4] && times[4] <= after);
  IS(take_digits(), 42);
  event = push(queue, 0, NULL);
  OK(clFinish(queue));
  IS(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, 8, times, NULL), CL_PROFILING_INFO_NOT_AVAILABLE);
}

int main(void) {
  start();
  digits = buffer_of(sizeof(int), &(int){0});
  append = kernel_of("kernel void k(global int *x, int digit) { *x = *x * 10 + digit; }", "");
  set_memory(append, 0, digits);
  in_order();
  out_of_order();
  asynchronous();
  profiling();
  failing();
  return failures;
}
