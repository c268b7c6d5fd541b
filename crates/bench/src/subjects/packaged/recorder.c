// A layer for the ICD loader that writes down a program's launches, so that other platforms can repeat them.
//
// Each kernel that has a folder of its name under $RECORD_FOLDER gets its first launch of the largest size: source.cl,
// options.txt, launch.json and a file for each buffer or image.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Programs size their buffers by the device's limit, which no file should reach.
static const cl_ulong LARGEST_BUFFER = 64 << 20;
// PoCL's limit, which is the least of the three platforms.
static const size_t LARGEST_GROUP = 4096;

static cl_icd_dispatch next, layer;

// A note on an object: a kernel's argument, or the program that a link came from.
typedef struct Note {
  const void *object;
  long index;
  size_t size;
  void *bytes;
  struct Note *earlier;
} Note;
enum { COMPILED = -1 };

static Note *note(const void *object, long index) {
  static Note *latest;
  Note *found = latest;
  while (found && (found->object != object || found->index != index)) found = found->earlier;
  if (found) return found;
  found = malloc(sizeof(Note));
  *found = (Note){.object = object, .index = index, .earlier = latest};
  return latest = found;
}

static FILE *create(const char *folder, const char *name) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return fopen(path, "w");
}

static void save(const char *folder, const char *name, const void *bytes, size_t size) {
  FILE *file = create(folder, name);
  fwrite(bytes, 1, size, file);
  fclose(file);
}

static void print_list(FILE *json, const char *name, const size_t *list, size_t count) {
  fprintf(json, "\"%s\": [", name);
  for (size_t at = 0; list && at < count; at++) fprintf(json, "%s%zu", at ? ", " : "", list[at]);
  fprintf(json, "], ");
}

static void save_program(const char *folder, cl_command_queue queue, cl_kernel kernel) {
  static char text[16 << 20];
  cl_program program;
  cl_device_id device;
  next.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
  next.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
  if (note(program, COMPILED)->bytes) program = note(program, COMPILED)->bytes;
  next.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof text, text, NULL);
  save(folder, "source.cl", text, strlen(text));
  next.clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof text, text, NULL);
  save(folder, "options.txt", text, strlen(text));
}

static void save_memory(const char *folder, FILE *json, cl_command_queue queue, cl_mem memory) {
  char name[32];
  size_t size, origin[3] = {0}, region[3] = {0, 0, 1};
  cl_image_format format;
  snprintf(name, sizeof name, "%p.bin", (void *)memory);
  next.clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
  void *bytes = malloc(size);
  if (next.clGetImageInfo(memory, CL_IMAGE_FORMAT, sizeof format, &format, NULL) == CL_SUCCESS) {
    next.clGetImageInfo(memory, CL_IMAGE_WIDTH, sizeof(size_t), &region[0], NULL);
    next.clGetImageInfo(memory, CL_IMAGE_HEIGHT, sizeof(size_t), &region[1], NULL);
    next.clGetImageInfo(memory, CL_IMAGE_ELEMENT_SIZE, sizeof size, &size, NULL);
    size *= region[0] * region[1];
    next.clEnqueueReadImage(queue, memory, CL_TRUE, origin, region, 0, 0, bytes, 0, NULL, NULL);
    print_list(json, "image", (size_t[]){format.image_channel_order, format.image_channel_data_type, region[0], region[1]}, 4);
  } else {
    next.clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, size, bytes, 0, NULL, NULL);
  }
  save(folder, name, bytes, size);
  free(bytes);
  fprintf(json, "\"file\": \"%s\", ", name);
}

static void save_argument(const char *folder, FILE *json, cl_command_queue queue, cl_kernel kernel, cl_uint index) {
  char type[256];
  cl_kernel_arg_address_qualifier space;
  const Note *given = note(kernel, index);
  next.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL);
  next.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
  fprintf(json, "%s\n{", index ? "," : "");
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    fprintf(json, "\"local\": %zu, ", given->size);
  } else if (space != CL_KERNEL_ARG_ADDRESS_PRIVATE && *(cl_mem *)given->bytes) {
    save_memory(folder, json, queue, *(cl_mem *)given->bytes);
  } else {
    size_t bytes[given->size];
    for (size_t at = 0; at < given->size; at++) bytes[at] = ((unsigned char *)given->bytes)[at];
    print_list(json, "value", bytes, given->size);
  }
  fprintf(json, "\"type\": \"%s\"}", type);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset, const size_t *global,
                     const size_t *local, cl_uint waits, const cl_event *events, cl_event *event) {
  char name[256], folder[2048], path[4096];
  next.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
  snprintf(folder, sizeof folder, "%s/%s", getenv("RECORD_FOLDER"), name);
  snprintf(path, sizeof path, "%s/launch.json", folder);
  size_t items = 1, recorded = 0;
  for (cl_uint axis = 0; axis < dimensions; axis++) items *= global[axis];
  FILE *json = fopen(path, "r");
  if (json) {
    fscanf(json, "{\"items\": %zu", &recorded);
    fclose(json);
  }
  if (items > recorded && access(folder, W_OK) == 0) {
    cl_uint arguments;
    next.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof arguments, &arguments, NULL);
    if (waits) next.clWaitForEvents(waits, events);
    save_program(folder, queue, kernel);
    json = fopen(path, "w");
    fprintf(json, "{\"items\": %zu, ", items);
    print_list(json, "global", global, dimensions);
    print_list(json, "local", local, dimensions);
    fprintf(json, "\"arguments\": [");
    for (cl_uint index = 0; index < arguments; index++) save_argument(folder, json, queue, kernel, index);
    fprintf(json, "]}\n");
    fclose(json);
  }
  return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, events, event);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  Note *given = note(kernel, index);
  free(given->bytes);
  given->size = size;
  given->bytes = calloc(1, size);
  if (value) memcpy(given->bytes, value, size);
  return next.clSetKernelArg(kernel, index, size, value);
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices, const char *options, cl_uint inputs,
                               const cl_program *programs, void (*notify)(cl_program, void *), void *data, cl_int *status) {
  cl_program linked = next.clLinkProgram(context, count, devices, options, inputs, programs, notify, data, status);
  next.clRetainProgram(programs[0]);
  next.clRetainProgram(linked);
  note(linked, COMPILED)->bytes = programs[0];
  return linked;
}

// With $RECORD_DEVICE the device passes for that processor of Intel's, to get the parameters that were tuned for it.
static cl_int describe_device(cl_device_id device, cl_device_info name, size_t room, void *value, size_t *size) {
  const char *disguise = getenv("RECORD_DEVICE");
  if (disguise && (name == CL_DEVICE_NAME || name == CL_DEVICE_VENDOR)) {
    const char *text = name == CL_DEVICE_NAME ? disguise : "Intel";
    if (value) snprintf(value, room, "%s", text);
    if (size) *size = strlen(text) + 1;
    return CL_SUCCESS;
  }
  cl_int status = next.clGetDeviceInfo(device, name, room, value, size);
  if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && value && getenv("RECORD_SMALL_BUFFERS")) *(cl_ulong *)value = LARGEST_BUFFER;
  if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE && value) *(size_t *)value = LARGEST_GROUP;
  return status;
}

cl_int clGetLayerInfo(cl_layer_info name, size_t room, void *value, size_t *size) {
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (value) *(cl_layer_api_version *)value = CL_LAYER_API_VERSION_100;
  if (size) *size = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *own_entries, const cl_icd_dispatch **own) {
  size_t size = entries * sizeof(void *) < sizeof next ? entries * sizeof(void *) : sizeof next;
  memcpy(&next, target, size);
  layer.clEnqueueNDRangeKernel = launch;
  layer.clSetKernelArg = set_argument;
  layer.clLinkProgram = link_program;
  layer.clGetDeviceInfo = describe_device;
  *own_entries = size / sizeof(void *);
  *own = &layer;
  return CL_SUCCESS;
}
