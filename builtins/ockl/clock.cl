// The counters behind HIP's clock64 and wall_clock64.

#include "target/amdgcn/wave.h"

ulong __ockl_cyclectr_u64(void) { return __builtin_readcyclecounter(); }

ulong read_real_time(void) __asm__("llvm.amdgcn.s.memrealtime");
ulong send_message(uint) __asm__("llvm.amdgcn.s.sendmsg.rtn.i64");
enum { GET_REAL_TIME = 0x83 };

NEEDS_FEATURES("+s-memrealtime") SHARED ulong real_time_from_gfx8(void) { return read_real_time(); }
NEEDS_FEATURES("+gfx11-insts") SHARED ulong real_time_from_gfx11(void) { return send_message(GET_REAL_TIME); }

// gfx7 has no clock of constant rate.
ulong __ockl_steadyctr_u64(void) {
  if (__oclc_ISA_version >= 11000) return real_time_from_gfx11();
  return __oclc_ISA_version >= 8000 ? real_time_from_gfx8() : __ockl_cyclectr_u64();
}

// Waits for so many ticks of that clock.
void __ockl_rtcwait_u32(uint ticks) {
  ulong start = __ockl_steadyctr_u64();
  while (__ockl_steadyctr_u64() - start < ticks) __builtin_amdgcn_s_sleep(1);
}
