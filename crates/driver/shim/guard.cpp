// Turns LLVM's fatal errors and crashes into return values, on the calling thread alone.

#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/ErrorHandling.h>

#include <csignal>
#include <cstdio>
#include <cstring>

namespace {

constexpr int crash_signals[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP};
struct sigaction host_actions[NSIG];
thread_local char reason[1024];

void on_fatal_error(void *, const char *message, bool) {
  if (auto *recovery = llvm::CrashRecoveryContext::GetCurrent()) {
    std::snprintf(reason, sizeof reason, "%s", message);
    recovery->HandleExit(1);
  }
  // Another user of LLVM in this process gets what it would get without a handler.
  std::fprintf(stderr, "LLVM ERROR: %s\n", message);
}

void on_signal(int signal, siginfo_t *info, void *machine) {
  if (auto *recovery = llvm::CrashRecoveryContext::GetCurrent()) {
    std::snprintf(reason, sizeof reason, "crashed with SIG%s", sigabbrev_np(signal));
    recovery->HandleExit(1);
  }
  const struct sigaction &host = host_actions[signal];
  if (host.sa_handler == SIG_DFL) {
    sigaction(signal, &host, nullptr);
    raise(signal);
  } else if (host.sa_flags & SA_SIGINFO) {
    host.sa_sigaction(signal, info, machine);
  } else if (host.sa_handler != SIG_IGN) {
    host.sa_handler(signal);
  }
}

} // namespace

// LLVM's own signal handlers are replaced: they neither survive a stack overflow nor pass other
// faults on to the host's handlers.
extern "C" void clbc_install_guard() {
  for (int signal : crash_signals)
    sigaction(signal, nullptr, &host_actions[signal]);
  llvm::CrashRecoveryContext::Enable();
  struct sigaction action = {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (int signal : crash_signals)
    sigaction(signal, &action, nullptr);
  llvm::install_fatal_error_handler(on_fatal_error);
}

// Returns null if `work` returned, and otherwise the reason, valid until this thread's next call.
extern "C" const char *clbc_guard(void (*work)(void *), void *data) {
  std::strcpy(reason, "tried to exit");
  llvm::CrashRecoveryContext recovery;
  return recovery.RunSafely([&] { work(data); }) ? nullptr : reason;
}
