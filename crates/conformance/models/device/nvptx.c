// NVPTX's threads, and as much of the driver's vprintf as the libraries use.

REGISTERS("llvm.nvvm.read.ptx.sreg.tid", local_id)
REGISTERS("llvm.nvvm.read.ptx.sreg.ctaid", group_id)
REGISTERS("llvm.nvvm.read.ptx.sreg.ntid", local_size)
REGISTERS("llvm.nvvm.read.ptx.sreg.nctaid", num_groups)
MODEL("llvm.nvvm.barrier.cta.sync.aligned.all", void, (uint id)) { __clbuiltins_barrier(0); }
MODEL("llvm.nvvm.membar.cta", void, (void)) {}
MODEL("llvm.nvvm.membar.gl", void, (void)) {}
MODEL("llvm.nvvm.membar.sys", void, (void)) {}

int __clbuiltins_print(const char *text, ulong length);
ulong strlen(const char *text);

MODEL("vprintf", int, (const char *format, const char **arguments)) {
  if (format[0] != '%' || format[1] != 's' || format[2]) __builtin_trap();
  return __clbuiltins_print(*arguments, strlen(*arguments)) ? -1 : 1;
}
