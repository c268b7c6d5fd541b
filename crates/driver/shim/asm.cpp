// LLVM's MC assembler for amdgcn, which the C API lacks.

#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCObjectFileInfo.h>
#include <llvm/MC/MCObjectWriter.h>
#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSection.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/YAMLTraits.h>

using namespace llvm;

namespace {

struct Bytes {
  const char *start;
  size_t size;
  Bytes(StringRef text) : start(text.data()), size(text.size()) {}
  operator StringRef() const { return {start, size}; }
};

struct Message {
  int kind, line, column;
  Bytes file, text, source_line;
};

// Mirrors `Job` in src/asm/mc.rs.
struct Job {
  Bytes name, source; // The source is followed by a NUL.
  const Bytes *include_folders;
  size_t include_count, size_limit;
  void *sink;
  void (*on_message)(void *, const Message *);
  void (*on_object)(void *, const char *, size_t);
};

struct Machine {
  Triple triple{"amdgcn-amd-amdhsa"};
  MCTargetOptions options;
  const Target *target;
  std::unique_ptr<MCRegisterInfo> registers;
  std::unique_ptr<MCAsmInfo> syntax;
  std::unique_ptr<MCInstrInfo> instructions;
  std::unique_ptr<MCSubtargetInfo> subtarget;
};

struct Reporter {
  const Job &job;
  int skipped_lines = 0;
  bool failed = false;
  int errors = 0;

  static void report(const SMDiagnostic &found, void *self) {
    auto &reporter = *static_cast<Reporter *>(self);
    reporter.failed |= found.getKind() == SourceMgr::DK_Error;
    Message message{found.getKind(),     found.getLineNo() + reporter.skipped_lines,
                    found.getColumnNo(), found.getFilename(),
                    found.getMessage(),  found.getLineContents()};
    reporter.job.on_message(reporter.job.sink, &message);
    // Each error copies its whole line, so a file that is not assembly at all would take minutes.
    if (found.getKind() == SourceMgr::DK_Error && ++reporter.errors == 1000)
      report_fatal_error("too many errors", false);
  }
};

// Ends a file that includes itself, or /dev/zero, with an error.
struct BoundedFiles : vfs::ProxyFileSystem {
  uint64_t budget;
  explicit BoundedFiles(uint64_t budget) : ProxyFileSystem(vfs::getRealFileSystem()), budget(budget) {}

  ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const Twine &path) override {
    auto found = status(path);
    if (!found)
      return found.getError();
    uint64_t cost = std::max<uint64_t>(found->getSize(), 16384);
    if (!found->isRegularFile() || cost > budget)
      return std::make_error_code(std::errc::file_too_large);
    budget -= cost;
    return ProxyFileSystem::openFileForRead(path);
  }
};

// One `.space` can ask for any amount of memory.
struct BoundedOutput : raw_pwrite_stream {
  std::string bytes;
  size_t limit;
  explicit BoundedOutput(size_t limit) : raw_pwrite_stream(true), limit(limit) {}

  void write_impl(const char *start, size_t size) override {
    if (size > limit - bytes.size()) {
      std::string().swap(bytes);
      report_fatal_error("the object is larger than " + Twine(limit >> 20) + " MiB", false);
    }
    bytes.append(start, size);
  }
  void pwrite_impl(const char *start, size_t size, uint64_t at) override { bytes.replace(at, size, start, size); }
  uint64_t current_pos() const override { return bytes.size(); }
};

// `.print` would write to standard output.
struct PrintAsNote : MCAsmParserExtension {
  void Initialize(MCAsmParser &parser) override {
    MCAsmParserExtension::Initialize(parser);
    parser.addDirectiveHandler(".print", {this, HandleDirective<PrintAsNote, &PrintAsNote::print>});
  }
  bool print(StringRef, SMLoc at) {
    std::string text;
    if (getParser().parseEscapedString(text) || getParser().parseEOL())
      return true;
    getParser().Note(at, text);
    return false;
  }
};

// LLVM expands a `.rept` or a `.fill` in memory all at once. This checks the size first, and then hands
// the directive back under the name of its first three characters.
struct BoundedExpansions : MCAsmParserExtension {
  static constexpr size_t ALIAS_LENGTH = 3;
  uint64_t limit, repeated = 0, filled = 0;
  explicit BoundedExpansions(uint64_t limit) : limit(limit) {}

  void Initialize(MCAsmParser &parser) override {
    MCAsmParserExtension::Initialize(parser);
    intercept<&BoundedExpansions::repeat>({".rept", ".REPT", ".Rept", ".rep", ".REP", ".Rep"});
    intercept<&BoundedExpansions::fill>({".fill", ".FILL", ".Fill"});
  }

  // The first spelling is LLVM's own.
  template <bool (BoundedExpansions::*Handler)(StringRef, SMLoc)> void intercept(ArrayRef<StringRef> spellings) {
    getParser().addAliasForDirective(spellings[0].take_front(ALIAS_LENGTH), spellings[0]);
    for (StringRef name : spellings)
      getParser().addDirectiveHandler(name, {this, HandleDirective<BoundedExpansions, Handler>});
  }

  void hand_back(SMLoc at) { getLexer().UnLex(AsmToken(AsmToken::Identifier, StringRef(at.getPointer(), ALIAS_LENGTH))); }

  StringRef text_around(SMLoc at) {
    return getSourceManager().getMemoryBuffer(getSourceManager().FindBufferContainingLoc(at))->getBuffer();
  }

  bool repeat(StringRef, SMLoc at) {
    StringRef first = getTok().getString();
    const MCExpr *expression;
    int64_t count;
    if (getParser().parseExpression(expression))
      return true;
    if (!expression->evaluateAsAbsolute(count, getStreamer().getAssemblerPtr()))
      return Error(at, "the count of a repetition must be a constant");
    StringRef text = text_around(at), rest = text.substr(getTok().getLoc().getPointer() - text.begin());
    // An expansion also costs its bookkeeping, however short it is.
    repeated = SaturatingMultiplyAdd<uint64_t>(std::max<int64_t>(count, 0), body_size(rest), repeated + 128);
    if (repeated > limit) {
      Error(at, "the repetitions expand to more than " + Twine(limit >> 20) + " MiB");
      getParser().printPendingErrors();
      report_fatal_error("too many repetitions", false);
    }
    getLexer().UnLex(AsmToken(AsmToken::Integer, first, count));
    hand_back(at);
    return false;
  }

  static size_t body_size(StringRef text) {
    StringRef rest = text;
    for (int depth = 1; depth > 0 && !rest.empty();) {
      StringRef line = rest.take_until([](char letter) { return letter == '\n'; }).ltrim();
      depth += line.starts_with(".rep") + line.starts_with(".irp") - line.starts_with(".endr");
      if (depth > 0)
        rest = rest.split('\n').second;
    }
    return text.size() - rest.size();
  }

  bool fill(StringRef, SMLoc at) {
    const char *operands = getTok().getLoc().getPointer();
    const MCExpr *expression;
    int64_t count;
    if (getParser().parseExpression(expression))
      return true;
    if (expression->evaluateAsAbsolute(count, getStreamer().getAssemblerPtr()))
      filled = SaturatingAdd<uint64_t>(filled, std::max<int64_t>(count, 0));
    if (filled > limit)
      return Error(at, "the object is larger than " + Twine(limit >> 20) + " MiB");
    getLexer().setBuffer(text_around(at), operands);
    getLexer().Lex();
    hand_back(at);
    return false;
  }
};

// The back end would print the YAML errors of an `.amdgpu_metadata` block on standard error.
bool metadata_is_well_formed(const Job &job) {
  StringRef rest = job.source;
  if (!rest.contains(".amdgpu_metadata"))
    return true;
  Reporter reporter{job};
  std::optional<std::string> block;
  for (int number = 1; !rest.empty() && !reporter.failed; ++number) {
    StringRef line;
    std::tie(line, rest) = rest.split('\n');
    line = line.split(';').first.split("//").first;
    if (line.trim() == ".amdgpu_metadata") {
      block.emplace();
      reporter.skipped_lines = number;
    } else if (block && line.trim() == ".end_amdgpu_metadata") {
      // Macro arguments and block comments are not YAML yet.
      if (!StringRef(*block).contains('\\') && !StringRef(*block).contains("/*"))
        yaml::Input(MemoryBufferRef(*block, job.name), nullptr, Reporter::report, &reporter).setCurrentDocument();
      block.reset();
    } else if (block) {
      *block += line.str() + '\n';
    }
  }
  return !reporter.failed;
}

} // namespace

extern "C" Machine *clbc_asm_create(const char *cpu, const char *features) {
  auto *machine = new Machine;
  std::string unused;
  const Target *target = machine->target = TargetRegistry::lookupTarget(machine->triple, unused);
  machine->registers.reset(target->createMCRegInfo(machine->triple));
  machine->syntax.reset(target->createMCAsmInfo(*machine->registers, machine->triple, machine->options));
  machine->instructions.reset(target->createMCInstrInfo());
  machine->subtarget.reset(target->createMCSubtargetInfo(machine->triple, cpu, features));
  return machine;
}

extern "C" void clbc_asm_destroy(Machine *machine) { delete machine; }

extern "C" bool clbc_asm_knows_feature(const Machine *machine, const char *name) {
  return any_of(machine->subtarget->getAllProcessorFeatures(),
                [&](const SubtargetFeatureKV &feature) { return StringRef(feature.Key) == name; });
}

// Calls `on_object` unless it has reported an error.
extern "C" void clbc_asm_run(const Machine *machine, const Job *job) {
  if (!metadata_is_well_formed(*job))
    return;
  Reporter reporter{*job};
  SourceMgr sources(makeIntrusiveRefCnt<BoundedFiles>(job->size_limit));
  sources.setDiagHandler(Reporter::report, &reporter);
  sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(job->source, job->name), SMLoc());
  std::vector<std::string> folders;
  for (StringRef folder : ArrayRef(job->include_folders, job->include_count))
    folders.emplace_back(folder);
  sources.setIncludeDirs(folders);

  const Target &target = *machine->target;
  const MCSubtargetInfo &subtarget = *machine->subtarget;
  MCContext context(machine->triple, machine->syntax.get(), machine->registers.get(), &subtarget, &sources,
                    &machine->options);
  context.setDiagnosticHandler(
      [&](const SMDiagnostic &found, bool, const SourceMgr &, auto &) { Reporter::report(found, &reporter); });
  std::unique_ptr<MCObjectFileInfo> sections(target.createMCObjectFileInfo(context, false));
  context.setObjectFileInfo(sections.get());
  sections->getTextSection()->ensureMinAlignment(Align(4));

  BoundedOutput output(job->size_limit);
  std::unique_ptr<MCAsmBackend> backend(target.createMCAsmBackend(subtarget, *machine->registers, machine->options));
  auto writer = backend->createObjectWriter(output);
  std::unique_ptr<MCCodeEmitter> emitter(target.createMCCodeEmitter(*machine->instructions, context));
  std::unique_ptr<MCStreamer> streamer(target.createMCObjectStreamer(machine->triple, context, std::move(backend),
                                                                     std::move(writer), std::move(emitter), subtarget));
  std::unique_ptr<MCAsmParser> parser(createMCAsmParser(sources, context, *streamer, *machine->syntax));
  std::unique_ptr<MCTargetAsmParser> instruction_parser(
      target.createMCAsmParser(subtarget, *parser, *machine->instructions, machine->options));
  parser->setTargetParser(*instruction_parser);
  PrintAsNote print;
  print.Initialize(*parser);
  BoundedExpansions expansions(job->size_limit);
  expansions.Initialize(*parser);

  if (!parser->Run(/*NoInitialTextSection=*/true) && !reporter.failed)
    job->on_object(job->sink, output.bytes.data(), output.bytes.size());
}
