// The C API has none of LLVM's analyses.

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

using namespace llvm;

extern "C" unsigned clbc_significant_bits(LLVMModuleRef module, LLVMValueRef value) {
  return ComputeMaxSignificantBits(unwrap(value), unwrap(module)->getDataLayout());
}
