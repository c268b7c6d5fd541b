// LLVM's pass lowers all of a function's atomics or none.

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

extern "C" void clbc_lower_unshared_atomics(LLVMValueRef function) {
  for (Instruction &one : make_early_inc_range(instructions(unwrap<Function>(function)))) {
    if (getAtomicSyncScopeID(&one) != SyncScope::SingleThread)
      continue;
    if (auto *update = dyn_cast<AtomicRMWInst>(&one))
      lowerAtomicRMWInst(update);
    else if (auto *exchange = dyn_cast<AtomicCmpXchgInst>(&one))
      lowerAtomicCmpXchgInst(exchange);
  }
}
