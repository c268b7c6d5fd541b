// The C API can copy a module or an instruction, but not a function.

#include <llvm/IR/Function.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

extern "C" LLVMValueRef clbc_clone_function(LLVMValueRef function) {
  ValueToValueMapTy copies;
  return wrap(CloneFunction(unwrap<Function>(function), copies));
}
