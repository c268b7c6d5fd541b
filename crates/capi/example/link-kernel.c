/* Links a kernel's bitcode with just the builtins that it calls: link-kernel TARGET IN OUT */
#include <clbuiltins.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/Linker.h>
#include <stdio.h>
#include <stdlib.h>

static void fail(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(1);
}

static LLVMModuleRef parse(LLVMContextRef context, LLVMMemoryBufferRef bitcode) {
  LLVMModuleRef module;
  if (LLVMParseBitcodeInContext2(context, bitcode, &module))
    fail("input", "not bitcode");
  LLVMDisposeMemoryBuffer(bitcode);
  return module;
}

int main(int argc, char **argv) {
  if (argc != 4)
    fail("usage", "link-kernel TARGET IN OUT");
  clbuiltins_plan *plan = clbuiltins_plan_new(argv[1], 0, 0);
  if (!plan)
    fail(argv[1], clbuiltins_last_error());

  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef file;
  char *message;
  if (LLVMCreateMemoryBufferWithContentsOfFile(argv[2], &file, &message))
    fail(argv[2], message);
  LLVMModuleRef kernel = parse(context, file);

  const char **wanted = NULL;
  size_t count = 0, length;
  for (LLVMValueRef f = LLVMGetFirstFunction(kernel); f; f = LLVMGetNextFunction(f)) {
    if (!LLVMIsDeclaration(f) || LLVMGetIntrinsicID(f))
      continue;
    if (!(wanted = realloc(wanted, (count + 1) * sizeof *wanted)))
      fail(argv[2], "out of memory");
    wanted[count++] = LLVMGetValueName2(f, &length);
  }

  clbuiltins_cut *cut = clbuiltins_cut_new(plan, wanted, count);
  if (!cut)
    fail(argv[1], clbuiltins_last_error());
  if (cut->undefined[0])
    fail(cut->undefined[0], "undefined");
  LibraryDescriptor builtins = cut->bitcode;
  file = LLVMCreateMemoryBufferWithMemoryRange(builtins.start, builtins.size, "builtins", 0);
  if (LLVMLinkModules2(kernel, parse(context, file)) || LLVMWriteBitcodeToFile(kernel, argv[3]))
    fail(argv[3], "cannot link or write");

  clbuiltins_cut_free(cut);
  clbuiltins_plan_free(plan);
  free(wanted);
  LLVMContextDispose(context);
  return 0;
}
