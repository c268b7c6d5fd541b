// Buffers, sub-buffers, host pointers, maps, rectangles, fills and shared virtual memory.

#include "client.h"
#include <stdint.h>

static int same_as(cl_mem buffer, const void *expected, size_t size) {
  void *read = malloc(size);
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, read, NO_EVENTS));
  int same = !memcmp(read, expected, size);
  free(read);
  return same;
}

// Random boxes of one buffer, against a model that goes byte by byte.
static void rectangles(void) {
  enum { ROW = 8, SLICE = 48, SIZE = 240 };
  unsigned char model[SIZE];
  int overlaps = 0;
  for (int round = 0; round < 2000; round++) {
    for (int i = 0; i < SIZE; i++) model[i] = i;
    cl_mem buffer = buffer_of(SIZE, model);
    size_t region[3], from[3], to[3], limits[] = {ROW, SLICE / ROW, SIZE / SLICE};
    for (int axis = 0; axis < 3; axis++) {
      region[axis] = 1 + rand() % (limits[axis] - 1);
      from[axis] = rand() % (limits[axis] - region[axis] + 1);
      to[axis] = rand() % (limits[axis] - region[axis] + 1);
    }
    int overlap = 1;
    for (int axis = 0; axis < 3; axis++) overlap &= labs((long)(from[axis] - to[axis])) < region[axis];
    overlaps += overlap;
    IS(clEnqueueCopyBufferRect(queue, buffer, buffer, from, to, region, ROW, SLICE, ROW, SLICE, NO_EVENTS), overlap ? CL_MEM_COPY_OVERLAP : 0);
    unsigned char packed[SIZE], *next = packed;
    OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, from, SIZES(0, 0, 0), region, ROW, SLICE, 0, 0, packed, NO_EVENTS));
    for (size_t z = 0; z < region[2]; z++)
      for (size_t y = 0; y < region[1]; y++)
        for (size_t x = 0; x < region[0]; x++) {
          size_t source = from[0] + x + (from[1] + y) * ROW + (from[2] + z) * SLICE;
          IS(*next++, source);
          if (!overlap) model[to[0] + x + (to[1] + y) * ROW + (to[2] + z) * SLICE] = source;
        }
    CHECK(same_as(buffer, model, SIZE));
    OK(clReleaseMemObject(buffer));
  }
  CHECK(200 < overlaps && overlaps < 1800);
}

// The largest of these is shared among the cores, and streamed.
static void fills_and_copies(void) {
  for (size_t size = 384; size < 40000000; size = size * 300 + 128) {
    unsigned char *model = calloc(size, 1), pattern[128];
    cl_mem buffer = buffer_of(size, model), copy = buffer_of(size, model);
    for (size_t length = 1; length <= 128; length *= size < 1000 ? 2 : 128) {
      for (size_t i = 0; i < length; i++) pattern[i] = rand();
      OK(clEnqueueFillBuffer(queue, buffer, pattern, length, length, size - 2 * length, NO_EVENTS));
      for (size_t i = length; i < size - length; i++) model[i] = pattern[i % length];
      CHECK(same_as(buffer, model, size));
    }
    model[1] = 0;
    OK(clEnqueueCopyBuffer(queue, buffer, copy, 2, 1, size - 2, NO_EVENTS));
    CHECK(same_as(copy, model + 1, size - 1));
    free(model);
  }
}

static char order[4];
static void CL_CALLBACK note(cl_mem memory, void *letter) { strcat(order, letter); }

static void host_memory(void) {
  // Nothing aligns this for float16.
  static _Alignas(128) float storage[1 + 1024];
  float *host = storage + 1;
  for (int i = 0; i < 1024; i++) host[i] = i;
  cl_mem whole = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 4096, host);
  cl_mem part = MAKE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, (&(cl_buffer_region){128, 2048}));
  IS(INFO(void *, clGetMemObjectInfo, part, CL_MEM_HOST_PTR), host + 32);
  IS(INFO(cl_mem, clGetMemObjectInfo, part, CL_MEM_ASSOCIATED_MEMOBJECT), whole);
  cl_kernel negate = kernel_of("kernel void k(global float16 *x) { x[get_global_id(0)] *= -1; }", "");
  set_memory(negate, 0, part);
  OK(clEnqueueNDRangeKernel(queue, negate, 1, NULL, SIZES(32), NULL, NO_EVENTS));
  float *mapped = MAKE(clEnqueueMapBuffer, queue, whole, CL_TRUE, CL_MAP_READ, 8, 4000, NO_EVENTS);
  IS(mapped, host + 2);
  for (int i = 0; i < 1024; i++) IS(host[i], 32 <= i && i < 544 ? -i : i);
  IS(INFO(cl_uint, clGetMemObjectInfo, whole, CL_MEM_MAP_COUNT), 1);
  OK(clEnqueueUnmapMemObject(queue, whole, mapped, NO_EVENTS));
  IS(clEnqueueUnmapMemObject(queue, whole, mapped, NO_EVENTS), CL_INVALID_VALUE);
  IS(clEnqueueCopyBuffer(queue, whole, part, 130, 0, 8, NO_EVENTS), CL_MEM_COPY_OVERLAP);

  // A command keeps its objects, and a part its whole.
  cl_event gate = MAKE(clCreateUserEvent, context);
  OK(clEnqueueTask(queue, negate, 1, &gate, NULL));
  OK(clSetMemObjectDestructorCallback(whole, note, "c"));
  OK(clSetMemObjectDestructorCallback(whole, note, "b"));
  OK(clSetMemObjectDestructorCallback(part, note, "a"));
  OK(clReleaseMemObject(whole));
  OK(clReleaseMemObject(part));
  IS(strlen(order), 0);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(queue));
  CHECK(!strcmp(order, "abc") && host[32] == 32);
}

static void shared_memory(void) {
  struct node { struct node *next; long value; } on_stack = {NULL, 30}, *nodes = clSVMAlloc(context, 0, 64, 128);
  IS((uintptr_t)nodes % 128, 0);
  OK(clEnqueueSVMMemFill(queue, nodes, &(struct node){&on_stack, 4}, sizeof *nodes, 64, NO_EVENTS));
  OK(clEnqueueSVMMemcpy(queue, CL_TRUE, nodes, &(struct node){nodes + 3, 100}, sizeof *nodes, NO_EVENTS));
  cl_kernel sum = kernel_of("struct node { global struct node *next; long value; };"
                            "kernel void k(global struct node *p) { for (global struct node *q = p->next; q; q = q->next) p->value += q->value; }", "-cl-std=CL3.0");
  OK(clSetKernelArgSVMPointer(sum, 0, nodes));
  OK(clEnqueueTask(queue, sum, NO_EVENTS));
  OK(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, nodes, 64, NO_EVENTS));
  IS(nodes->value, 134);
  IS(clEnqueueSVMMemcpy(queue, CL_TRUE, nodes, nodes + 1, 32, NO_EVENTS), CL_MEM_COPY_OVERLAP);
  cl_mem view = MAKE(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 16, nodes + 1);
  IS(INFO(cl_bool, clGetMemObjectInfo, view, CL_MEM_USES_SVM_POINTER), CL_TRUE);
  OK(clEnqueueSVMFree(queue, 1, (void *[]){nodes}, NULL, NULL, NO_EVENTS));
  OK(clFinish(queue));
  IS(INFO(cl_bool, clGetMemObjectInfo, view, CL_MEM_USES_SVM_POINTER), CL_FALSE);
  CHECK(!clSVMAlloc(context, CL_MEM_SVM_ATOMICS, 8, 0) && !clSVMAlloc(context, 0, 0, 0) && !clSVMAlloc(context, 0, 8, 3));
}

static void errors(void) {
  char bytes[256];
  cl_mem buffer = MAKE(clCreateBuffer, context, CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, 256, NULL);
  FAILS(CL_INVALID_BUFFER_SIZE, clCreateBuffer, context, 0, SIZE_MAX, NULL);
  FAILS(CL_INVALID_PROPERTY, clCreateBufferWithProperties, context, ((cl_mem_properties[]){1, 1, 0}), 0, 8, NULL);
#define PART(error, flags, ...) FAILS(error, clCreateSubBuffer, buffer, flags, CL_BUFFER_CREATE_TYPE_REGION, (&(cl_buffer_region){__VA_ARGS__}))
  PART(CL_MISALIGNED_SUB_BUFFER_OFFSET, 0, 4, 4);
  PART(CL_INVALID_VALUE, 0, 128, SIZE_MAX);
  PART(CL_INVALID_BUFFER_SIZE, 0, 0, 0);
  PART(CL_INVALID_VALUE, CL_MEM_READ_WRITE, 0, 4);
  PART(CL_INVALID_VALUE, CL_MEM_HOST_READ_ONLY, 0, 4);
  IS(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, bytes, NO_EVENTS), CL_INVALID_OPERATION);
  FAILS(CL_INVALID_OPERATION, clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 0, 4, NO_EVENTS);
  IS(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, SIZE_MAX, 2, bytes, NO_EVENTS), CL_INVALID_VALUE);
  IS(clEnqueueFillBuffer(queue, buffer, bytes, 3, 0, 6, NO_EVENTS), CL_INVALID_VALUE);
  size_t *zero = SIZES(0, 0, 0), *huge = SIZES(2, 1ul << 63, 2);
  IS(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, zero, zero, huge, 0, 0, 0, 0, bytes, NO_EVENTS), CL_INVALID_VALUE);
  IS(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, huge, zero, SIZES(2, 2, 2), 0, 0, 0, 0, bytes, NO_EVENTS), CL_INVALID_VALUE);
  IS(clEnqueueWriteBufferRect(queue, buffer, CL_TRUE, zero, zero, zero, 0, 0, 0, 0, bytes, NO_EVENTS), CL_INVALID_VALUE);
}

int main(void) {
  start();
  rectangles();
  fills_and_copies();
  host_memory();
  shared_memory();
  errors();
  return failures;
}
