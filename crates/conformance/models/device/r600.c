// r600's work-items.

REGISTERS("llvm.r600.read.tidig", local_id)
REGISTERS("llvm.r600.read.tgid", group_id)
REGISTERS("llvm.r600.read.local.size", local_size)
REGISTERS("llvm.r600.read.global.size", global_size)
REGISTERS("llvm.r600.read.ngroups", num_groups)
MODEL("llvm.r600.group.barrier", void, (void)) { __clbuiltins_barrier(0); }

MODEL("llvm.r600.implicitarg.ptr", IN_SPACE(7), (void)) {
  static _Alignas(16) uchar bytes[16];
  put_mesa_arguments(bytes);
  return (IN_SPACE(7))(ulong)bytes;
}
