// Each step of a build can choose the accuracy of the math.

#include "client.h"

// It counts the results of a float function that differ from the double function's, rounded.
static const char *const SOURCE =
    "kernel void k(global int *n) { for (float x = *n + 0.5f; x < 60; x += 0.001f) *n += exp(x) != (float)exp((double)x); }";

static int misrounded(const char *options) { return result_of(build(SOURCE, options)); }

static cl_program compiled(const char *source, const char *options) {
  cl_program program = from_source(source);
  OK(clCompileProgram(program, 0, NULL, options, 0, NULL, NULL, NULL, NULL));
  return program;
}

static cl_program linked(const char *kernel_options, const char *other_options, const char *options) {
  cl_program parts[] = {compiled(SOURCE, kernel_options), compiled("void unused(void) {}", other_options)};
  return clLinkProgram(context, 0, NULL, options, COUNT(parts), parts, NULL, NULL, &status);
}

static int misrounded_from_binary(const char *source_options, const char *options) {
  size_t size;
  unsigned char *binary = binary_of(build(SOURCE, source_options), &size);
  cl_program program = from_binary(binary, size);
  OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  return result_of(program);
}

int main(void) {
  start();
  const char *fast = "--accuracy fast", *precise = "--accuracy=precise", *reproducible = "--accuracy reproducible";
  int under_fast = misrounded(fast), under_precise = misrounded(precise);
  CHECK(under_fast > under_precise && under_precise > 0);
  IS(misrounded(""), under_precise);
  IS(misrounded(reproducible), 0);

  IS(misrounded_from_binary(reproducible, ""), 0);
  IS(misrounded_from_binary(fast, ""), under_fast);
  IS(misrounded_from_binary("", fast), under_fast);

  IS(result_of(linked(fast, fast, "")), under_fast);
  IS(result_of(linked(fast, "", "")), under_precise);
  IS(result_of(linked(reproducible, fast, "")), 0);
  IS(result_of(linked("", "", fast)), under_fast);

  cl_program late = linked(reproducible, "", reproducible);
  IS(status, CL_LINK_PROGRAM_FAILURE);
  CHECK(strstr(log_of(late), "when the source is compiled"));
  refused(SOURCE, "--accuracy exact", CL_INVALID_BUILD_OPTIONS, "exact");
  refused(SOURCE, "--accuracy reproducible -cl-mad-enable", CL_INVALID_BUILD_OPTIONS, "-cl-mad-enable");
  return failures;
}
