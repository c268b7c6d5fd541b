// Prints what the kernel `k` stores: result source TEXT OPTIONS [FILE to save the binary in], or result binary FILE.

#include "client.h"

int main(int count, char **words) {
  static unsigned char stored[1 << 20];
  start();
  cl_program program;
  if (!strcmp(words[1], "binary")) {
    program = from_binary(stored, fread(stored, 1, sizeof stored, fopen(words[2], "rb")));
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  } else {
    program = build(words[2], words[3]);
  }
  if (count > 4) {
    size_t size;
    unsigned char *binary = binary_of(program, &size);
    fwrite(binary, 1, size, fopen(words[4], "wb"));
  }
  printf("%d", result_of(program));
  return failures;
}
