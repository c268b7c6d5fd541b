// HIP's printf and assert. A call is one message to the host, in packets of a descriptor and up to seven
// words: the stream, the format, then each argument. Strings are padded to whole words.
//
// Each function takes the descriptor that the one before returned, and the last returns printf's result.

#include "runtime.h"

// The descriptor's fields (devhcmessages.cpp in ROCclr). The host puts the message's number above them.
enum { BEGIN = 1, END = 2, LENGTH_SHIFT = 5, FIELDS = 0xff };
enum { PACKET_WORDS = 7, PACKET_BYTES = 8 * PACKET_WORDS };
enum stream { STANDARD_OUTPUT, STANDARD_ERROR };

SHARED ulong send(ulong descriptor, uint flags, uint count, ulong8 words) {
  descriptor = (descriptor & ~(ulong)FIELDS) | count << LENGTH_SHIFT | flags;
  return __ockl_hostcall_preview(PRINTF, descriptor, words.s0, words.s1, words.s2, words.s3, words.s4, words.s5, words.s6).x;
}

ulong __ockl_fprintf_stdout_begin(void) { return send(0, BEGIN, 1, (ulong8)STANDARD_OUTPUT); }
ulong __ockl_fprintf_stderr_begin(void) { return send(0, BEGIN, 1, (ulong8)STANDARD_ERROR); }

ulong __ockl_fprintf_append_args(ulong descriptor, uint count, ulong a0, ulong a1, ulong a2, ulong a3, ulong a4, ulong a5,
                                 ulong a6, uint is_last) {
  return send(descriptor, is_last ? END : 0, count, (ulong8)(a0, a1, a2, a3, a4, a5, a6, 0));
}

// `length` counts the terminator. A null pointer goes as an empty string.
ulong __ockl_fprintf_append_string_n(ulong descriptor, const uchar *text, ulong length, uint is_last) {
  ulong readable = text ? length : 0;
  if (!text) length = 1;
  ulong sent = 0;
  do {
    // The words move down one place at a time, since an index would put them in scratch memory.
    ulong8 words = 0;
    for (uint word = 0; word < PACKET_WORDS; word++) {
      ulong start = sent + 8 * word;
      words = words.s12345677;
      for (uint byte = 0; byte < 8 && start + byte < readable; byte++) words.s6 |= (ulong)text[start + byte] << 8 * byte;
    }
    uint bytes = min(length - sent, (ulong)PACKET_BYTES);
    sent += bytes;
    descriptor = send(descriptor, is_last && sent == length ? END : 0, (bytes + 7) / 8, words);
  } while (sent < length);
  return descriptor;
}

ulong __ockl_printf_begin(ulong version) { return __ockl_fprintf_stdout_begin(); }

ulong __ockl_printf_append_args(ulong descriptor, uint count, ulong a0, ulong a1, ulong a2, ulong a3, ulong a4, ulong a5,
                                ulong a6, uint is_last) {
  return __ockl_fprintf_append_args(descriptor, count, a0, a1, a2, a3, a4, a5, a6, is_last);
}

ulong __ockl_printf_append_string_n(ulong descriptor, const uchar *text, ulong length, uint is_last) {
  return __ockl_fprintf_append_string_n(descriptor, text, length, is_last);
}
