// Where clang puts variadic arguments on ARM: end to end, whatever the float ABI.

#include "common/printf/argument.h"

struct arguments {
  const uchar *stack;
};

// Three 64-bit lanes go by reference.
INLINE const uchar *next_argument(private struct arguments *list, struct argument *a) {
  if (a->lanes == 3 && a->size > 16) return *(const uchar *const *)take(&list->stack, 4, 4);
  return a->size <= 4 ? take(&list->stack, 4, 4) : take(&list->stack, 8, a->size);
}
