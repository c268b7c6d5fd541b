// What a target needs to know of a variadic argument in order to find it.

// `size` is the type's, so three lanes count as four; a scalar is already promoted.
// A target that spreads the lanes out changes `step`, the bytes from one to the next.
struct argument {
  uint size, lanes, step;
  bool real;
};

// LLVM's intrinsic, which takes any list.
void start_list(private void *list) __asm__("llvm.va_start");

// Takes `size` bytes from the next multiple of `alignment`.
INLINE const uchar *take(const uchar *private *next, size_t alignment, size_t size) {
  const uchar *start = *next + (-(size_t)*next & (alignment - 1));
  *next = start + size;
  return start;
}
