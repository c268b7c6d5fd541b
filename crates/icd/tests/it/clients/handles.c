// Every entry point that takes a handle, with one that was released and with one of another kind.

#include "client.h"

static void CL_CALLBACK never() { failures++; }
static char bytes[256];
static const size_t zero[3], one[3] = {1, 1, 1};
static const cl_image_format format = {CL_RGBA, CL_FLOAT};
static const cl_image_desc square = {CL_MEM_OBJECT_IMAGE2D, 4, 4};
static const char *source = "kernel void k(global int *x, read_only image2d_t i, sampler_t s) {}";
static cl_mem buffer, image;
static cl_kernel kernel;
#define ROOM sizeof bytes, bytes, NULL

static void bad_device(cl_device_id bad) {
  const cl_int error = CL_INVALID_DEVICE;
  cl_program program = from_source(source);
  IS(clGetDeviceInfo(bad, CL_DEVICE_NAME, ROOM), error);
  IS(clRetainDevice(bad), error);
  IS(clReleaseDevice(bad), error);
  IS(clGetHostTimer(bad, &(cl_ulong){0}), error);
  IS(clCreateSubDevices(bad, NULL, 0, NULL, NULL), error);
  FAILS(error, clCreateContext, NULL, 1, &bad, NULL, NULL);
  FAILS(error, clCreateCommandQueue, context, bad, 0);
  IS(clBuildProgram(program, 1, &bad, "", NULL, NULL), error);
  IS(clGetProgramBuildInfo(program, bad, CL_PROGRAM_BUILD_LOG, ROOM), error);
  IS(clGetKernelWorkGroupInfo(kernel, bad, CL_KERNEL_WORK_GROUP_SIZE, ROOM), error);
}

static void bad_context(cl_context bad) {
  const cl_int error = CL_INVALID_CONTEXT;
  IS(clRetainContext(bad), error);
  IS(clReleaseContext(bad), error);
  IS(clGetContextInfo(bad, CL_CONTEXT_DEVICES, ROOM), error);
  IS(clSetContextDestructorCallback(bad, never, NULL), error);
  IS(clGetSupportedImageFormats(bad, 0, CL_MEM_OBJECT_IMAGE2D, 0, NULL, NULL), error);
  IS(clSetDefaultDeviceCommandQueue(bad, device, queue), error);
  CHECK(!clSVMAlloc(bad, 0, 8, 0));
  clSVMFree(bad, bytes);
  FAILS(error, clCreateCommandQueue, bad, device, 0);
  FAILS(error, clCreateCommandQueueWithProperties, bad, device, NULL);
  FAILS(error, clCreateBuffer, bad, 0, 8, NULL);
  FAILS(error, clCreateBufferWithProperties, bad, NULL, 0, 8, NULL);
  FAILS(error, clCreateImage, bad, 0, &format, &square, NULL);
  FAILS(error, clCreateImageWithProperties, bad, NULL, 0, &format, &square, NULL);
  FAILS(error, clCreateImage2D, bad, 0, &format, 2, 2, 0, NULL);
  FAILS(error, clCreateImage3D, bad, 0, &format, 2, 2, 2, 0, 0, NULL);
  FAILS(error, clCreatePipe, bad, 0, 4, 4, NULL);
  FAILS(error, clCreateSampler, bad, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
  FAILS(error, clCreateSamplerWithProperties, bad, NULL);
  FAILS(error, clCreateUserEvent, bad);
  FAILS(error, clCreateProgramWithSource, bad, 1, &source, NULL);
  FAILS(error, clCreateProgramWithBinary, bad, 1, &device, one, (const unsigned char **)&source, NULL);
  FAILS(error, clCreateProgramWithBuiltInKernels, bad, 1, &device, "k");
  FAILS(error, clCreateProgramWithIL, bad, bytes, 8);
  FAILS(error, clLinkProgram, bad, 0, NULL, "", 1, (cl_program[]){from_source(source)}, NULL, NULL);
}

// The commands on memory objects.
static void transfers(cl_command_queue q, cl_mem b, cl_mem i, cl_uint count, const cl_event *list, cl_int error) {
#define EVENTS count, list, NULL
  IS(clEnqueueReadBuffer(q, b, CL_TRUE, 0, 4, bytes, EVENTS), error);
  IS(clEnqueueWriteBuffer(q, b, CL_TRUE, 0, 4, bytes, EVENTS), error);
  IS(clEnqueueReadBufferRect(q, b, CL_TRUE, zero, zero, one, 0, 0, 0, 0, bytes, EVENTS), error);
  IS(clEnqueueWriteBufferRect(q, b, CL_TRUE, zero, zero, one, 0, 0, 0, 0, bytes, EVENTS), error);
  IS(clEnqueueCopyBuffer(q, buffer, b, 0, 4, 4, EVENTS), error);
  IS(clEnqueueCopyBufferRect(q, b, buffer, zero, one, one, 0, 0, 0, 0, EVENTS), error);
  IS(clEnqueueFillBuffer(q, b, bytes, 4, 0, 4, EVENTS), error);
  IS(clEnqueueReadImage(q, i, CL_TRUE, zero, one, 0, 0, bytes, EVENTS), error);
  IS(clEnqueueWriteImage(q, i, CL_TRUE, zero, one, 0, 0, bytes, EVENTS), error);
  IS(clEnqueueCopyImage(q, image, i, zero, SIZES(1, 1, 0), one, EVENTS), error);
  IS(clEnqueueCopyImageToBuffer(q, i, buffer, zero, one, 0, EVENTS), error);
  IS(clEnqueueCopyBufferToImage(q, b, image, 0, zero, one, EVENTS), error);
  IS(clEnqueueFillImage(q, i, bytes, zero, one, EVENTS), error);
  IS(clEnqueueMigrateMemObjects(q, 1, &b, 0, EVENTS), error);
  FAILS(error, clEnqueueMapBuffer, q, b, CL_TRUE, CL_MAP_READ, 0, 4, EVENTS);
  FAILS(error, clEnqueueMapImage, q, i, CL_TRUE, CL_MAP_READ, zero, one, SIZES(0), NULL, EVENTS);
  void *mapped = MAKE(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 0, 4, NO_EVENTS);
  IS(clEnqueueUnmapMemObject(q, b, mapped, EVENTS), error);
}

static void commands(cl_command_queue q, cl_uint count, const cl_event *list, cl_int error) {
  transfers(q, buffer, image, count, list, error);
  IS(clEnqueueNDRangeKernel(q, kernel, 1, NULL, one, NULL, EVENTS), error);
  IS(clEnqueueTask(q, kernel, EVENTS), error);
  IS(clEnqueueNativeKernel(q, never, NULL, 0, 0, NULL, NULL, EVENTS), error);
  IS(clEnqueueMarkerWithWaitList(q, EVENTS), error);
  IS(clEnqueueBarrierWithWaitList(q, EVENTS), error);
  IS(clEnqueueSVMMemcpy(q, CL_TRUE, bytes, bytes + 8, 8, EVENTS), error);
  IS(clEnqueueSVMMemFill(q, bytes, "x", 1, 8, EVENTS), error);
  IS(clEnqueueSVMMap(q, CL_TRUE, CL_MAP_READ, bytes, 8, EVENTS), error);
  IS(clEnqueueSVMUnmap(q, bytes, EVENTS), error);
  IS(clEnqueueSVMFree(q, 1, (void *[]){bytes}, never, NULL, EVENTS), error);
  IS(clEnqueueSVMMigrateMem(q, 1, (const void *[]){bytes}, NULL, 0, EVENTS), error);
}

static void bad_queue(cl_command_queue bad) {
  const cl_int error = CL_INVALID_COMMAND_QUEUE;
  commands(bad, 0, NULL, error);
  IS(clRetainCommandQueue(bad), error);
  IS(clReleaseCommandQueue(bad), error);
  IS(clGetCommandQueueInfo(bad, CL_QUEUE_DEVICE, ROOM), error);
  IS(clFlush(bad), error);
  IS(clFinish(bad), error);
  IS(clEnqueueBarrier(bad), error);
  IS(clEnqueueMarker(bad, &(cl_event){0}), error);
}

static void bad_memory(cl_mem bad) {
  const cl_int error = CL_INVALID_MEM_OBJECT;
  transfers(queue, bad, bad, 0, NULL, error);
  IS(clRetainMemObject(bad), error);
  IS(clReleaseMemObject(bad), error);
  IS(clGetMemObjectInfo(bad, CL_MEM_SIZE, ROOM), error);
  IS(clGetImageInfo(bad, CL_IMAGE_WIDTH, ROOM), error);
  IS(clGetPipeInfo(bad, CL_PIPE_PACKET_SIZE, ROOM), error);
  IS(clSetMemObjectDestructorCallback(bad, never, NULL), error);
  IS(clSetKernelArg(kernel, 0, sizeof bad, &bad), error);
  IS(clSetKernelArg(kernel, 1, sizeof bad, &bad), error);
  FAILS(error, clCreateSubBuffer, bad, 0, CL_BUFFER_CREATE_TYPE_REGION, (&(cl_buffer_region){0, 4}));
}

static void bad_sampler(cl_sampler bad) {
  IS(clRetainSampler(bad), CL_INVALID_SAMPLER);
  IS(clReleaseSampler(bad), CL_INVALID_SAMPLER);
  IS(clGetSamplerInfo(bad, CL_SAMPLER_CONTEXT, ROOM), CL_INVALID_SAMPLER);
  IS(clSetKernelArg(kernel, 2, sizeof bad, &bad), CL_INVALID_SAMPLER);
}

static void bad_program(cl_program bad) {
  const cl_int error = CL_INVALID_PROGRAM;
  IS(clRetainProgram(bad), error);
  IS(clReleaseProgram(bad), error);
  IS(clBuildProgram(bad, 0, NULL, "", NULL, NULL), error);
  IS(clCompileProgram(bad, 0, NULL, "", 0, NULL, NULL, NULL, NULL), error);
  IS(clGetProgramInfo(bad, CL_PROGRAM_SOURCE, ROOM), error);
  IS(clGetProgramBuildInfo(bad, device, CL_PROGRAM_BUILD_LOG, ROOM), error);
  IS(clCreateKernelsInProgram(bad, 0, NULL, &(cl_uint){0}), error);
  IS(clSetProgramReleaseCallback(bad, never, NULL), error);
  IS(clSetProgramSpecializationConstant(bad, 0, 1, bytes), error);
  FAILS(error, clCreateKernel, bad, "k");
  FAILS(error, clLinkProgram, context, 0, NULL, "", 1, &bad, NULL, NULL);
}

static void bad_kernel(cl_kernel bad) {
  const cl_int error = CL_INVALID_KERNEL;
  IS(clRetainKernel(bad), error);
  IS(clReleaseKernel(bad), error);
  IS(clSetKernelArg(bad, 0, sizeof buffer, &buffer), error);
  IS(clSetKernelArgSVMPointer(bad, 0, bytes), error);
  IS(clSetKernelExecInfo(bad, CL_KERNEL_EXEC_INFO_SVM_PTRS, 8, bytes), error);
  IS(clGetKernelInfo(bad, CL_KERNEL_NUM_ARGS, ROOM), error);
  IS(clGetKernelArgInfo(bad, 0, CL_KERNEL_ARG_NAME, ROOM), error);
  IS(clGetKernelWorkGroupInfo(bad, device, CL_KERNEL_WORK_GROUP_SIZE, ROOM), error);
  IS(clGetKernelSubGroupInfo(bad, device, CL_KERNEL_MAX_NUM_SUB_GROUPS, 0, NULL, ROOM), error);
  IS(clEnqueueNDRangeKernel(queue, bad, 1, NULL, one, NULL, NO_EVENTS), error);
  IS(clEnqueueTask(queue, bad, NO_EVENTS), error);
  FAILS(error, clCloneKernel, bad);
}

static void bad_event(cl_event bad) {
  const cl_int error = CL_INVALID_EVENT;
  commands(queue, 1, &bad, CL_INVALID_EVENT_WAIT_LIST);
  IS(clRetainEvent(bad), error);
  IS(clReleaseEvent(bad), error);
  IS(clWaitForEvents(1, &bad), error);
  IS(clEnqueueWaitForEvents(queue, 1, &bad), error);
  IS(clSetUserEventStatus(bad, CL_COMPLETE), error);
  IS(clSetEventCallback(bad, CL_COMPLETE, never, NULL), error);
  IS(clGetEventInfo(bad, CL_EVENT_CONTEXT, ROOM), error);
  IS(clGetEventProfilingInfo(bad, CL_PROFILING_COMMAND_END, ROOM), error);
}

// Tries a check on an object that is gone, after others have been made, and on the platform's handle.
#define TRY(check, made, release) { __auto_type gone = made; OK(release(gone)); made; check(gone); check((void *)platform); }

int main(void) {
  start();
  buffer = buffer_of(256, NULL);
  image = MAKE(clCreateImage, context, 0, &format, &square, NULL);
  kernel = kernel_of(source, "");
  cl_sampler sampler = MAKE(clCreateSamplerWithProperties, context, NULL);
  set_memory(kernel, 0, buffer);
  set_memory(kernel, 1, image);
  OK(clSetKernelArg(kernel, 2, sizeof sampler, &sampler));

  bad_device((void *)context);
  TRY(bad_context, MAKE(clCreateContext, NULL, 1, &device, NULL, NULL), clReleaseContext)
  TRY(bad_queue, MAKE(clCreateCommandQueue, context, device, 0), clReleaseCommandQueue)
  TRY(bad_memory, buffer_of(8, NULL), clReleaseMemObject)
  TRY(bad_sampler, MAKE(clCreateSamplerWithProperties, context, NULL), clReleaseSampler)
  TRY(bad_program, from_source(source), clReleaseProgram)
  TRY(bad_kernel, MAKE(clCloneKernel, kernel), clReleaseKernel)
  TRY(bad_event, MAKE(clCreateUserEvent, context), clReleaseEvent)
  commands(queue, 1, NULL, CL_INVALID_EVENT_WAIT_LIST);

  // What the loader does not read may be any number.
  IS(clSetKernelArg(kernel, 0, sizeof(cl_mem), &(cl_mem){(void *)8}), CL_INVALID_MEM_OBJECT);

  cl_context other = MAKE(clCreateContext, NULL, 1, &device, NULL, NULL);
  transfers(MAKE(clCreateCommandQueue, other, device, 0), buffer, image, 0, NULL, CL_INVALID_CONTEXT);
  commands(queue, 1, (cl_event[]){MAKE(clCreateUserEvent, other)}, CL_INVALID_CONTEXT);

  // A context lives on in its objects, but one release too many is still an error.
  OK(clReleaseContext(other));
  IS(clReleaseContext(other), CL_INVALID_CONTEXT);

  cl_mem brief = buffer_of(8, NULL);
  set_memory(kernel, 0, brief);
  OK(clReleaseMemObject(brief));
  IS(clEnqueueTask(queue, kernel, NO_EVENTS), CL_INVALID_MEM_OBJECT);
  return failures;
}
