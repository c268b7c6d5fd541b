// Runs lld's ELF linker.

#include <lld/Common/Driver.h>
#include <llvm/Plugins/PassPlugin.h>

LLD_HAS_DRIVER(elf)

// Returns 0 on success, 1 on failure, and 2 if lld must not run again in this process.
// lld has global state: the caller lets one thread in at a time.
extern "C" int clbc_run_lld(const char *const *arguments, size_t count, void *client,
                            void (*report)(void *client, const char *log, size_t size)) {
  std::string log;
  llvm::raw_string_ostream stream(log);
  lld::Result result = lld::lldMain({arguments, count}, stream, stream, {{lld::Gnu, &lld::elf::link}});
  report(client, log.data(), log.size());
  return !result.canRunAgain ? 2 : result.retCode != 0;
}

// Some builds of LLVM's static libraries name Polly, which is packaged apart and never runs here.
[[gnu::visibility("hidden")]] llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}
