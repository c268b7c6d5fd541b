// Each format has 32 bytes, of which the first says what type its value has.
kernel void scalars(constant char *formats, global ulong *values) {
  constant char *format = formats + 32 * get_global_id(0);
  ulong bits = values[get_global_id(0)];
  if (*format == 'r') printf(format + 1, as_double(bits));
  else if (*format == 'l') printf(format + 1, bits);
  else printf(format + 1, (int)bits);
}

kernel void others(void) {
  // An optimiser that took this for the C library's printf would call puts and putchar.
  printf("plain\n");
  printf("x");
  printf("%c", '\n');
  printf("100%% [%3c] [%-3c] [%s] [%4.2s] [%-6s] [%s] %p\n", 'a', 'b', "text", "text", "text", (constant char *)0, (global void *)31);
  printf("[%*d] [%*d] [%.*f] [%.*f] %lld %zu %td\n", 5, 42, -5, 42, 2, 1.5, -1, 1.5, -5l, (size_t)6, (ptrdiff_t)7);
  printf("[%+.2v2hlf] [%#04v2hhx] [%v4hlg] [%v2d]\n", (float2)(1, -2.5f), (uchar2)(10, 255),
         (float4)(0x1p-149f, INFINITY, -0.0f, FLT_MIN), (int2)(1, 2));
}

kernel void long_text(void) { printf("%3000d|%.1074f", 1, 0x1p-1074); }

kernel void results(CHECKED) {
  CHECK(printf("") == 0 && printf("%d", 1) == 0);
  CHECK(printf("%") == -1 && printf("%5") == -1 && printf("%y", 1) == -1 && printf("%n", report) == -1);
  CHECK(printf("%v5d", 1) == -1 && printf("%vd", 1) == -1 && printf("%v2s", "") == -1 && printf("%v2hhf", 1) == -1);
  CHECK(printf("%99999999999d", 1) == -1 && printf("%*d", INT_MIN, 1) == -1 && printf("%.*d", INT_MAX, 1) == -1);
  // The runner takes a mebibyte.
  CHECK(printf("%600000d", 1) == 0);
  CHECK(printf("%600000d", 1) == -1);
}
