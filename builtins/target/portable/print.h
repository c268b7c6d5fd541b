// On CPUs the host takes printf's text, and says whether it had to cut it.

int __clbuiltins_print(const char *text, size_t length);

INLINE bool print(char *text, uint length) { return __clbuiltins_print(text, length) == 0; }
