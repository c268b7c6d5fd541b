// Where clang puts variadic arguments on AArch64.

#include "common/printf/argument.h"

// AAPCS64's va_list. An offset is negative while registers remain.
struct arguments {
  const uchar *stack, *integers_end, *vectors_end;
  int integer_offset, vector_offset;
};

// Vectors of up to 4 bytes go as integers, and those past 16 by reference.
INLINE const uchar *next_argument(private struct arguments *list, struct argument *a) {
  bool integer = a->lanes == 1 ? !a->real : a->size <= 4 || a->size > 16;
  uint slot = a->size == 16 ? 16 : 8;
  const uchar *p;
  if (integer && list->integer_offset < 0) p = list->integers_end + (list->integer_offset += 8) - 8;
  else if (!integer && list->vector_offset < 0) p = list->vectors_end + (list->vector_offset += 16) - 16;
  else p = take(&list->stack, slot, slot);
  return a->size > 16 ? *(const uchar *const *)p : p;
}
