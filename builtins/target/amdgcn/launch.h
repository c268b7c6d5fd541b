// What a launch hands to an amdgcn kernel besides its arguments. The intrinsics are declared by
// name because the 32-bit selectors go through clang's r600 front end, which has no builtins for them.

// The head of HSA's kernel dispatch packet, which Mesa fills in too.
struct dispatch_packet {
  ushort header, setup, group_size[3], reserved;
  uint grid_size[3];
};

__attribute__((const)) constant struct dispatch_packet *
dispatch_packet(void) __asm__("llvm.amdgcn.dispatch.ptr");
__attribute__((const)) constant void *implicit_arguments(void) __asm__("llvm.amdgcn.implicitarg.ptr");

struct mesa_arguments {
  uint work_dim, global_offset[3];
};

// The implicit arguments of code object version 4. A kernel gets one of the two buffers.
struct v4_arguments {
  ulong global_offset[3];
  global void *printf_or_hostcall_buffer;
  ulong default_queue, completion_action;
  global void *grid_sync;
};

// Those of versions 5 and 6. A partial group is not counted in `whole_groups`; its size is `remainder`.
struct v5_arguments {
  uint whole_groups[3];
  ushort group_size[3], remainder[3];
  ulong reserved[2], global_offset[3];
  ushort work_dim;
  global void *printf_buffer, *hostcall_buffer, *grid_sync;
};

#define IMPLICIT(layout) ((constant struct layout##_arguments *)implicit_arguments())

#ifdef HSA
extern constant int __oclc_ABI_version;
#define HAS_V5_ARGUMENTS (__oclc_ABI_version >= 500)
#else
#define HAS_V5_ARGUMENTS 0
#endif
