// Generates code without the instruction schedulers, which the C API cannot leave out.

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

// Returns the object file, or null if the back end cannot write one.
extern "C" LLVMMemoryBufferRef clbc_emit_in_order(LLVMTargetMachineRef handle, LLVMModuleRef module) {
  auto *machine = reinterpret_cast<TargetMachine *>(handle);
  SmallString<0> object;
  raw_svector_ostream stream(object);
  legacy::PassManager passes;
  TargetPassConfig *config = machine->createPassConfig(passes);
  auto *info = new MachineModuleInfoWrapperPass(machine);
  config->setDisableVerify(true);
  for (char *scheduler : {&MachineSchedulerID, &PostRASchedulerID, &PostMachineSchedulerID})
    config->disablePass(scheduler);
  passes.add(config);
  passes.add(info);
  if (config->addISelPasses())
    return nullptr;
  config->addMachinePasses();
  config->setInitialized();
  if (machine->addAsmPrinter(passes, stream, nullptr, CodeGenFileType::ObjectFile, info->getMMI().getContext()))
    return nullptr;
  passes.run(*unwrap(module));
  return LLVMCreateMemoryBufferWithMemoryRangeCopy(object.data(), object.size(), "");
}
