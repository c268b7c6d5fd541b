// Times comgr from source to code object: comgr FILE ROUNDS OPTION... prints the fastest round in seconds.
// It is a program of its own because comgr brings another LLVM and another libstdc++.

#include <amd_comgr/amd_comgr.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CHECK(call) ((call) == AMD_COMGR_STATUS_SUCCESS ? (void)0 : (fputs(#call " failed\n", stderr), exit(1)))

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

static void compile(const char *text, size_t size, const char **options, size_t option_count) {
  amd_comgr_data_t source;
  amd_comgr_data_set_t input, output;
  amd_comgr_action_info_t action;
  size_t code_objects;
  CHECK(amd_comgr_create_data(AMD_COMGR_DATA_KIND_SOURCE, &source));
  CHECK(amd_comgr_set_data(source, size, text));
  CHECK(amd_comgr_set_data_name(source, "kernel.cl"));
  CHECK(amd_comgr_create_data_set(&input));
  CHECK(amd_comgr_create_data_set(&output));
  CHECK(amd_comgr_data_set_add(input, source));
  CHECK(amd_comgr_create_action_info(&action));
  CHECK(amd_comgr_action_info_set_language(action, AMD_COMGR_LANGUAGE_OPENCL_1_2));
  CHECK(amd_comgr_action_info_set_isa_name(action, "amdgcn-amd-amdhsa--gfx900"));
  CHECK(amd_comgr_action_info_set_option_list(action, options, option_count));
  CHECK(amd_comgr_do_action(AMD_COMGR_ACTION_COMPILE_SOURCE_TO_EXECUTABLE, action, input, output));
  CHECK(amd_comgr_action_data_count(output, AMD_COMGR_DATA_KIND_EXECUTABLE, &code_objects));
  if (code_objects != 1)
    exit(1);
  CHECK(amd_comgr_destroy_action_info(action));
  CHECK(amd_comgr_destroy_data_set(output));
  CHECK(amd_comgr_destroy_data_set(input));
  CHECK(amd_comgr_release_data(source));
}

int main(int count, const char **arguments) {
  static char text[1 << 24];
  FILE *file = count > 2 ? fopen(arguments[1], "rb") : NULL;
  if (!file)
    return 2;
  size_t size = fread(text, 1, sizeof text, file);
  double fastest = 1e9;
  for (int round = atoi(arguments[2]); round > 0; round--) {
    double start = now();
    compile(text, size, arguments + 3, count - 3);
    double time = now() - start;
    fastest = time < fastest ? time : fastest;
  }
  printf("%.9f\n", fastest);
}
