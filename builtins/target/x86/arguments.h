// Where clang and LLVM put variadic arguments on x86.

#include "common/printf/argument.h"

#if POINTER_BITS == 64
// System V's va_list.
struct arguments {
  uint integer_offset, vector_offset;
  const uchar *stack, *registers;
};

// Vectors of up to 4 bytes go as integers, and those past 16 on the stack, with or without AVX.
INLINE const uchar *next_argument(private struct arguments *list, struct argument *a) {
  bool integer = a->lanes == 1 ? !a->real : a->size <= 4;
  if (integer && list->integer_offset < 48) return list->registers + (list->integer_offset += 8) - 8;
  if (!integer && a->size <= 16 && list->vector_offset < 176)
    return list->registers + (list->vector_offset += 16) - 16;
  uint slot = a->size < 8 ? 8 : a->size;
  return take(&list->stack, slot, slot);
}
#else
struct arguments {
  const uchar *stack;
};

// No ABI covers this: vectors lie on the stack as the back end legalizes them, in whole aligned
// registers. Integer vectors of 64 bits go as a long, and three lanes go as three scalars unless
// four would be exactly one register.
INLINE const uchar *next_argument(private struct arguments *list, struct argument *a) {
  uint widest = VECTOR_BITS / 8, slot = a->size < 16 ? 16 : a->size;
  if (a->lanes == 1 || (a->size == 8 && !a->real && a->lanes != 3)) return take(&list->stack, 4, a->size);
  if (a->lanes == 3 && (a->size < 16 || a->size > widest)) {
    a->step = a->step < 4 ? 4 : a->step;
    return take(&list->stack, 4, 3 * a->step);
  }
  return take(&list->stack, slot < widest ? slot : widest, slot);
}
#endif
