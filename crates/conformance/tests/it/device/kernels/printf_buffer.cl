global uchar *__printf_alloc(uint size);
void set_printf_buffer(ulong address) __asm__("model.set_printf_buffer");

// The buffer has 64 bytes, of which the first 8 hold the bytes in use and the size.
kernel void reserve(CHECKED, global uint *buffer) {
  global uchar *bytes = (global uchar *)buffer;
  buffer[1] = 64;
  set_printf_buffer((ulong)buffer);
  CHECK(__printf_alloc(20) == bytes + 8 && __printf_alloc(24) == bytes + 28 && buffer[0] == 44);
  CHECK(__printf_alloc(16) == NULL && __printf_alloc(UINT_MAX - 8) == NULL && buffer[0] == 44);
  CHECK(__printf_alloc(12) == bytes + 52 && __printf_alloc(4) == NULL && buffer[0] == 56);
}
