// An amdgcn launch, with the offsets of LLVM's "User Guide for AMDGPU Backend".
// ABI is the code object version, and 0 under Mesa.

REGISTERS("llvm.amdgcn.workitem.id", local_id)
REGISTERS("llvm.amdgcn.workgroup.id", group_id)
MODEL("llvm.amdgcn.s.barrier", void, (void)) { __clbuiltins_barrier(0); }

// The runner's groups are whole. A kernel cuts its grid short with this, and leaves if it is told to.
static uint missing[3];
MODEL("cut_grid", int, (uint x, uint y, uint z)) {
  missing[0] = x, missing[1] = y, missing[2] = z;
  int inside = 1;
  for (int i = 0; i < 3; i++)
    inside &= ITEM->group_id[i] * ITEM->local_size[i] + ITEM->local_id[i] < ITEM->global_size[i] - missing[i];
  return inside;
}

static ulong printf_buffer;
MODEL("set_printf_buffer", void, (ulong address)) { printf_buffer = address; }

// The model cannot tell a group's memory from other static memory, so a kernel names it.
static ulong local_start, local_size;
MODEL("set_local_memory", void, (ulong address, ulong size)) { local_start = address, local_size = size; }
MODEL("llvm.amdgcn.is.shared", _Bool, (void *p)) { return (ulong)p - local_start < local_size; }
MODEL("llvm.amdgcn.is.private", _Bool, (void *p)) { return (ulong)p - (ulong)__builtin_frame_address(0) + 0x4000 < 0x8000; }

MODEL("llvm.amdgcn.dispatch.ptr", IN_SPACE(4), (void)) {
  static _Alignas(16) uchar bytes[64];
  poison(bytes, sizeof bytes);
  if (ABI) PUT(ushort, bytes, 2, ITEM->work_dim);
  for (int i = 0; i < 3; i++) {
    PUT(ushort, bytes, 4 + 2 * i, ITEM->local_size[i]);
    PUT(uint, bytes, 12 + 4 * i, ITEM->global_size[i] - missing[i]);
  }
  return (IN_SPACE(4))(ulong)bytes;
}

MODEL("llvm.amdgcn.implicitarg.ptr", IN_SPACE(4), (void)) {
  static _Alignas(16) uchar bytes[96];
  poison(bytes, sizeof bytes);
  if (!ABI) put_mesa_arguments(bytes);
  if (ABI) PUT(ulong, bytes, ABI == 4 ? 24 : 72, printf_buffer);
  if (ABI > 4) PUT(ushort, bytes, 64, ITEM->work_dim);
  for (int i = 0; i < (ABI ? 3 : 0); i++) {
    PUT(ulong, bytes, (ABI == 4 ? 0 : 40) + 8 * i, ITEM->global_offset[i]);
    if (ABI == 4) continue;
    uint grid = ITEM->global_size[i] - missing[i], size = ITEM->local_size[i];
    PUT(uint, bytes, 4 * i, grid / size);
    PUT(ushort, bytes, 12 + 2 * i, size);
    PUT(ushort, bytes, 18 + 2 * i, grid % size);
  }
  return (IN_SPACE(4))(ulong)bytes;
}

// Each clock stands still, at a time that tells it from the others.
MODEL("llvm.readcyclecounter", ulong, (void)) { return 7; }
MODEL("llvm.amdgcn.s.memrealtime", ulong, (void)) { return 8; }
MODEL("llvm.amdgcn.s.sendmsg.rtn.i64", ulong, (uint message)) { return message == 0x83 ? 11 : 0; }
