// Where LLVM puts variadic arguments on NVPTX: in one buffer, each aligned to its size.

#include "common/printf/argument.h"

struct arguments {
  const uchar *stack;
};

INLINE const uchar *next_argument(private struct arguments *list, struct argument *a) {
  return take(&list->stack, a->size, a->size);
}
