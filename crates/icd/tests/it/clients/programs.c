// Builds, links, binaries, and the queries and launches of kernels.

#include "client.h"

static void errors_come_from_the_build(void) {
  const cl_int error = CL_BUILD_PROGRAM_FAILURE;
  refused("kernel void k(void) {\n  oops; }", "", error, "program.cl:2:3: error");
  refused("int f(int); kernel void k(global int *x) { *x = f(1); }", "", error, "undefined symbol: f");
  refused("int f(int n) { return n ? f(n - 1) * f(n - 2) : get_global_id(0); } kernel void k(global int *x) { *x = f(*x); }", "", error, "recursive");
  refused("kernel void k(global int *x) { int a[1 << 20]; a[x[0]] = 1; *x = a[x[1]]; }", "", error, "private memory");
  refused("kernel void k(global int *x) { local int a[1 << 24]; a[x[0]] = 1; *x = a[x[1]]; }", "", error, "local memory");
  refused("kernel void k(void) { __asm__ volatile(\"nonsense\"); }", "", error, "nonsense");
  refused("kernel void k(read_only pipe int p) { int x; read_pipe(p, &x); }", "-cl-std=CL2.0", error, "pipes");
  refused("", "-frobnicate", CL_INVALID_BUILD_OPTIONS, "-frobnicate");
  refused("", "-cl-std=CL9.9", CL_INVALID_BUILD_OPTIONS, "CL9.9");
}

static void options_and_text(void) {
  const char *source = "kernel void k(global int *x) { *x = N + __OPENCL_VERSION__; }";
  IS(result_of(build(source, "-D N=\"1 + 2\" -cl-nv-verbose -cl-nv-maxrregcount=32 -fno-bin-llvmir -save-temps=x -O5 -s k.cl\r\n"
                             "-cl-intel-greater-than-4GB-buffer-required -cl-mad-enable -cl-no-signed-zeros -cl-opt-disable -g -w")), 303);
  const char *files[] = {"\xef\xbb\xbf#define A \\\r\n 5\r\n", "\xef\xbb\xbfkernel void k(global int *x) { *x = A; }\0", "garbage"};
  cl_program program = MAKE(clCreateProgramWithSource, context, 2, files, SIZES(0, strlen(files[1]) + 1));
  OK(clBuildProgram(program, 1, &device, NULL, NULL, NULL));
  IS(result_of(program), 5);
  source = "kernel void k(global int *x) { global uint4 *wide = x; }";
  build(source, "");
  refused(source, "-Werror", CL_BUILD_PROGRAM_FAILURE, "incompatible pointer");
  CHECK(strstr(log_of(build("kernel void k(global char *x) { *x = 300; }", "")), "warning"));
}

static cl_program reload(cl_program program, cl_program_binary_type type) {
  size_t size;
  unsigned char *binary = binary_of(program, &size);
  const unsigned char **list = (const unsigned char **)&binary;
  for (size_t at = 0; at < size; at += 1 + at / 4) {
    cl_int verdict;
    binary[at] ^= 1;
    FAILS(CL_INVALID_BINARY, clCreateProgramWithBinary, context, 1, &device, &size, list, &verdict);
    IS(verdict, CL_INVALID_BINARY);
    binary[at] ^= 1;
    FAILS(at ? CL_INVALID_BINARY : CL_INVALID_VALUE, clCreateProgramWithBinary, context, 1, &device, &at, list, NULL);
  }
  program = from_binary(binary, size);
  IS(INFO(cl_uint, clGetProgramBuildInfo, program, device, CL_PROGRAM_BINARY_TYPE), type);
  return program;
}

static cl_program compiled(const char *source) {
  cl_program program = from_source(source), header = from_source("int twice(int); extern global int calls;");
  OK(clCompileProgram(program, 0, NULL, "-cl-std=CL3.0", 1, &header, (const char *[]){"lib/twice.h"}, NULL, NULL));
  return reload(program, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
}

static void linking(void) {
  cl_program parts[] = {compiled("global int calls = 100; int twice(int x) { calls++; return 2 * x; }"),
                        compiled("#include \"lib/twice.h\"\nkernel void k(global int *x) { *x = twice(sqrt(*x + 16.0f)); *x += calls; }")};
  cl_program alone = clLinkProgram(context, 0, NULL, "", 1, parts + 1, NULL, NULL, &status);
  IS(status, CL_LINK_PROGRAM_FAILURE);
  CHECK(strstr(log_of(alone), "twice"));
  parts[0] = reload(MAKE(clLinkProgram, context, 0, NULL, "-create-library", 1, parts, NULL, NULL), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  cl_program whole = MAKE(clLinkProgram, context, 0, NULL, "-cl-fast-relaxed-math", 2, parts, NULL, NULL);
  IS(result_of(whole), 109);
  IS(result_of(whole), 110);
  IS(INFO(size_t, clGetProgramBuildInfo, whole, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), 4);
  // Each program has variables of its own.
  cl_program again = reload(whole, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  OK(clBuildProgram(again, 0, NULL, NULL, NULL, NULL));
  IS(result_of(again), 109);
  cl_kernel kernel = MAKE(clCreateKernel, again, "k");
  IS(clBuildProgram(again, 0, NULL, NULL, NULL, NULL), CL_INVALID_OPERATION);
  OK(clReleaseKernel(kernel));
  OK(clBuildProgram(again, 0, NULL, NULL, NULL, NULL));
}

static void kernels(void) {
  cl_kernel kernel = kernel_of("__attribute__((reqd_work_group_size(4, 2, 1))) kernel void k(constant float4 *restrict in, local int *l, int3 v)"
                               "{ local int own[10]; own[v.x] = l[0]; l[1] = own[v.y]; }", "");
  char text[64];
  OK(clGetKernelInfo(kernel, CL_KERNEL_ATTRIBUTES, sizeof text, text, NULL));
  CHECK(!strcmp(text, "reqd_work_group_size(4,2,1)"));
  OK(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
  CHECK(!strcmp(text, "float4*"));
  IS(INFO(cl_ulong, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER), CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  IS(clSetKernelArg(kernel, 2, 12, text), CL_INVALID_ARG_SIZE);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
  OK(clSetKernelArg(kernel, 1, 24, NULL));
  IS(INFO(cl_ulong, clGetKernelWorkGroupInfo, kernel, NULL, CL_KERNEL_LOCAL_MEM_SIZE), 64);
#define LAUNCH(dimensions, offset, global, local) clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, NO_EVENTS)
  IS(LAUNCH(2, NULL, SIZES(8, 2), NULL), CL_INVALID_KERNEL_ARGS);
  OK(clSetKernelArg(kernel, 2, 16, (int[4]){0}));
  kernel = MAKE(clCloneKernel, kernel);
  OK(LAUNCH(2, NULL, SIZES(8, 2), NULL));
  OK(LAUNCH(2, NULL, SIZES(0, 2), SIZES(4, 2)));
  OK(LAUNCH(2, NULL, NULL, NULL));
  IS(LAUNCH(4, NULL, SIZES(8, 2, 1, 1), NULL), CL_INVALID_WORK_DIMENSION);
  IS(LAUNCH(2, NULL, SIZES(8, 2), SIZES(2, 2)), CL_INVALID_WORK_GROUP_SIZE);
  IS(LAUNCH(2, NULL, SIZES(6, 2), SIZES(4, 2)), CL_INVALID_WORK_GROUP_SIZE);
  IS(LAUNCH(1, NULL, SIZES(1 << 20), SIZES(1 << 20)), CL_INVALID_WORK_ITEM_SIZE);
  IS(LAUNCH(2, SIZES(-4, 0), SIZES(8, 2), NULL), CL_INVALID_GLOBAL_OFFSET);
  IS(LAUNCH(2, NULL, SIZES(1ul << 40, 1ul << 40), NULL), CL_INVALID_GLOBAL_WORK_SIZE);
  OK(clSetKernelArg(kernel, 1, -1, NULL));
  IS(LAUNCH(2, NULL, SIZES(8, 2), NULL), CL_OUT_OF_RESOURCES);

  kernel = kernel_of("kernel void k(void) { if (!get_local_id(0) && get_group_id(0)) printf(\"%d of %d\\n\", (int)get_local_size(0), get_max_sub_group_size()); }", "-cl-std=CL3.0");
  size_t width;
  OK(clGetKernelSubGroupInfo(kernel, NULL, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, 8, SIZES(7), 8, &width, NULL));
  printf("%zu: ", width);
  OK(LAUNCH(1, NULL, SIZES(10), SIZES(7)));
  OK(clFinish(queue));
  printf("done\n");
}

static void the_largest_group_runs(void) {
  cl_kernel kernel = kernel_of("kernel void k(global int *x) { char a[1 << 18]; a[*x] = 9; barrier(CLK_GLOBAL_MEM_FENCE);"
                               "if (get_local_id(0) == 0) *x = a[x[1]]; }", "");
  size_t size = INFO(size_t, clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE);
  cl_mem out = buffer_of(2 * sizeof(int), (int[2]){0});
  set_memory(kernel, 0, out);
  OK(LAUNCH(1, NULL, &size, &size));
  IS(first_int(out), 9);
}

// A kernel sees the macro of each extension and feature that the device names, unless only hosts use it.
static void announcements(void) {
  cl_uint queries[] = {CL_DEVICE_EXTENSIONS_WITH_VERSION, CL_DEVICE_OPENCL_C_FEATURES};
  const char *for_hosts = "cl_khr_icd cl_khr_create_command_queue cl_khr_extended_versioning cl_khr_image2d_from_buffer";
  char source[8192] = "", *end = source;
  for (int query = 0; query < 2; query++) {
    cl_name_version names[64];
    size_t size;
    OK(clGetDeviceInfo(device, queries[query], sizeof names, names, &size));
    for (size_t i = 0; i < size / sizeof *names; i++)
      if (!strstr(for_hosts, names[i].name)) end += sprintf(end, "#ifndef %s\n#error missing\n#endif\n", names[i].name);
  }
  CHECK(strstr(source, "__opencl_c_subgroups") && strstr(source, "cl_khr_fp64"));
  build(source, "-cl-std=CL3.0");
}

int main(void) {
  start();
  errors_come_from_the_build();
  options_and_text();
  linking();
  kernels();
  the_largest_group_runs();
  announcements();
  return failures;
}
