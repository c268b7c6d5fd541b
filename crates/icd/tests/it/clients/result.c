// Prints what the kernel `k` stores: result source TEXT OPTIONS [FILE to save the binary in], or result binary FILE.

#include "client.h"

int main(int count, char **words) {
  static unsigned char storage[1 << 20], *binary = storage;
  start();
  cl_program program;
  if (!strcmp(words[1], "binary")) {
    size_t size = fread(binary, 1, sizeof storage, fopen(words[2], "rb"));
    program = MAKE(clCreateProgramWithBinary, context, 1, &device, &size, (const unsigned char **)&binary, NULL);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  } else {
    program = build(words[2], words[3]);
  }
  if (count > 4) {
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    fwrite(binary, 1, INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES), fopen(words[4], "wb"));
  }
  printf("%d", result_of(program));
  return failures;
}
