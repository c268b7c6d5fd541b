// The CUDA driver supplies vprintf. That knows no vectors, so it only passes finished text on.

int vprintf(const char *format, const void *arguments);

// `text` has room for a terminator.
INLINE bool print(char *text, uint length) {
  text[length] = 0;
  return vprintf(AS(const char *, (constant char *)"%s"), &text) >= 0;
}
