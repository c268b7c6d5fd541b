// The linker's mode for libraries, which the C API lacks.

#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

// Frees the library. Errors go to the context's handler.
extern "C" void clbc_link_needed(LLVMModuleRef module, LLVMModuleRef library) {
  std::unique_ptr<llvm::Module> owned(llvm::unwrap(library));
  llvm::Linker::linkModules(*llvm::unwrap(module), std::move(owned), llvm::Linker::LinkOnlyNeeded);
}
