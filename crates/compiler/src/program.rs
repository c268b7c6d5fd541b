//! A module on its way from sources to machine code.

use std::collections::HashMap;
use std::path::PathBuf;

use clbc_llvm::Linkage::{LLVMExternalWeakLinkage, LLVMInternalLinkage, LLVMLinkOnceODRLinkage};

use crate::kernel::{self, KERNEL_BODY_PREFIX};
use crate::llvm::{Context, FileKind, Function, Module, Value, as_guest};
use crate::target::{self, support};
use crate::{
    Builtins, Compiler, DebugInfo, Diagnostic, Emit, Error, Kernel, Language, LinkKind, Location,
    MissingSymbol, Output, Result, Source,
};
use crate::{demangle, frontend, libm, link_objects, pipeline};

/// A build between its stages: [`Compiler::compile`], [`link_builtins`](Self::link_builtins),
/// [`optimize`](Self::optimize) and [`emit`](Self::emit). The module may be read or changed between any two.
pub struct Program {
    compiler: Compiler,
    sources: Vec<Source>,
    module: Module,
    kernels: Vec<Kernel>,
    warnings: Vec<Diagnostic>,
    dependencies: Vec<PathBuf>,
}

impl Program {
    pub(crate) fn compile(compiler: &Compiler, sources: &[Source]) -> Result<Self> {
        let (context, mut dependencies) = (Context::new(), Vec::new());
        let (mut linked, mut stand_in) = (None, None);
        for source in sources {
            let mut module = frontend::load(compiler, &context, source, &mut dependencies)?;
            target::adapt(compiler, &mut module)?;
            let into = if target::is_stand_in(compiler.plan(), &module) {
                &mut stand_in
            } else {
                &mut linked
            };
            merge(into, module).map_err(|error| blame(source, error))?;
        }
        if let Some(mut module) = stand_in {
            target::narrow_gcn::retarget(compiler.plan(), &mut module)?;
            compiler.machine()?.stamp(&mut module);
            merge(&mut linked, module)?;
        }
        let module = linked.ok_or_else(|| Error::Option("no input files".into()))?;
        let kernels = kernel::describe_all(&module, compiler.plan());
        if compiler.plan().gpu.is_none() {
            target::use_c_convention(&module);
        }
        let has_ir = sources.iter().any(|source| source.language() != Language::OpenCl);
        if has_ir && compiler.options().builtins != Builtins::None {
            libm::bind(compiler.plan(), &module)?;
        }
        let warnings = context.take_diagnostics();
        Ok(Self {
            compiler: compiler.clone(),
            sources: sources.into(),
            module,
            kernels,
            warnings,
            dependencies,
        })
    }

    /// The module. A kernel for a CPU has C's calling convention and one parameter for each argument.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The module, to change it.
    pub fn module_mut(&mut self) -> &mut Module {
        &mut self.module
    }

    /// The module alone.
    pub fn into_module(self) -> Module {
        self.module
    }

    /// The kernels, as the sources declare them.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }

    /// The front end's warnings and their notes.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The files that the sources included from disk.
    pub fn dependencies(&self) -> &[PathBuf] {
        &self.dependencies
    }

    /// Links the builtins that the module declares. It may be called again after adding more declarations.
    pub fn link_builtins(&mut self) -> Result<()> {
        if self.compiler.options().builtins == Builtins::None {
            return Ok(());
        }
        let plan = self.compiler.plan();
        self.fail_for_missing(|symbol| support::refusal(plan, symbol).map(Some))?;
        as_guest(|| self.compiler.link_builtins(&mut self.module))
    }

    /// Makes every function internal that is not a kernel, so that the optimiser can drop it.
    pub fn hide_all_but_kernels(&mut self) {
        internalize(
            self.module
                .functions()
                .into_iter()
                .filter(|&function| !kernel::is_kernel(function))
                .map(Function::value),
        );
    }

    /// Optimises a whole program. Builtins become internal; the user's external symbols stay.
    pub fn optimize(&mut self) -> Result<()> {
        internalize(
            self.module
                .functions()
                .into_iter()
                .filter(|function| function.name().starts_with(KERNEL_BODY_PREFIX))
                .map(Function::value),
        );
        self.optimize_as_library()
    }

    /// Like [`optimize`](Self::optimize), but other modules can still call its kernels.
    pub(crate) fn optimize_as_library(&mut self) -> Result<()> {
        internalize(
            self.module.symbols().filter(|symbol| symbol.linkage() == LLVMLinkOnceODRLinkage),
        );
        as_guest(|| pipeline::run(&self.compiler, &mut self.module))
    }

    /// Writes the module. Machine code must have nothing undefined but what the host provides.
    pub fn emit(self, emit: Emit) -> Result<Vec<u8>> {
        as_guest(|| Ok(self.finish(emit)?.bytes))
    }

    pub(crate) fn finish(mut self, emit: Emit) -> Result<Output> {
        let (plan, options) = (self.compiler.plan(), self.compiler.options());
        if emit == Emit::CodeObject && self.compiler.loadable() != emit {
            return Err(Error::Unsupported(format!(
                "{} has no code objects: only HSA targets do",
                plan.target
            )));
        }
        let open = options.allow_undefined || options.builtins == Builtins::None;
        if emit == Emit::CodeObject || matches!(emit, Emit::Assembly | Emit::Object) && !open {
            let optional = |symbol: Value| {
                symbol.linkage() == LLVMExternalWeakLinkage
                    || support::is_provided_by_host(plan, &symbol.name())
            };
            let reason =
                |symbol: Value| support::absent_everywhere(&symbol.name()).map(String::from);
            self.fail_for_missing(|symbol| (!optional(symbol)).then(|| reason(symbol)))?;
        }
        if !matches!(emit, Emit::Ir | Emit::Bitcode) {
            target::prepare_for_back_end(&self.compiler, &mut self.module)?;
        }
        let (context, machine) = (self.module.context().clone(), self.compiler.machine()?);
        let has_objects = plan.selector.architecture().facts().has_objects;
        let bytes = match emit {
            Emit::Ir => self.module.to_ir()?.into_bytes(),
            Emit::Bitcode => self.module.to_bitcode()?,
            Emit::Object if has_objects => machine.emit(self.module, FileKind::Object)?,
            Emit::Assembly | Emit::Object => machine.emit(self.module, FileKind::Assembly)?,
            Emit::CodeObject => {
                link_objects(&[&machine.emit(self.module, FileKind::Object)?], LinkKind::Shared)?
            }
        };
        self.warnings.extend(context.take_diagnostics());
        Ok(Output {
            bytes,
            kernels: self.kernels,
            warnings: self.warnings,
            dependencies: self.dependencies,
        })
    }

    /// Fails for each undefined symbol that `judge` rejects, with or without a reason.
    fn fail_for_missing(&self, judge: impl Fn(Value) -> Option<Option<String>>) -> Result<()> {
        let rejected: Vec<_> = self
            .module
            .undefined()
            .filter_map(|symbol| Some((symbol.name(), judge(symbol)?)))
            .collect();
        if rejected.is_empty() {
            return Ok(());
        }
        let mut uses = self.first_uses().unwrap_or_default();
        let describe = |(symbol, reason): (String, _)| {
            let location = uses.remove(&symbol);
            MissingSymbol::new(symbol, location, reason)
        };
        Err(Error::Missing(rejected.into_iter().map(describe).collect()))
    }

    /// Compiles again with line tables, which a build that succeeds should not pay for.
    fn first_uses(&self) -> Result<HashMap<String, Location>> {
        let mut options = self.compiler.options().clone();
        options.debug_info = DebugInfo::Lines;
        let again = Compiler::new(&options)?.compile(&self.sources)?;
        let first_use = |symbol: Value| {
            symbol
                .users()
                .into_iter()
                .filter_map(Value::location)
                .min_by_key(|place| (place.line, place.column))
        };
        Ok(again
            .module
            .undefined()
            .filter_map(|symbol| Some((symbol.name(), first_use(symbol)?)))
            .collect())
    }
}

fn merge(into: &mut Option<Module>, module: Module) -> Result<()> {
    match into {
        Some(linked) => linked.link(module)?,
        None => *into = Some(module),
    }
    Ok(())
}

fn internalize<'m>(symbols: impl Iterator<Item = Value<'m>>) {
    symbols
        .filter(|symbol| symbol.is_defined())
        .for_each(|symbol| symbol.set_linkage(LLVMInternalLinkage));
}

/// LLVM's linker does not say which module clashed with the ones before it.
fn blame(source: &Source, error: Error) -> Error {
    match error {
        Error::Compile(diagnostics) => {
            let cause = diagnostics.last().map_or("", |diagnostic| &diagnostic.message);
            let words: Vec<_> = cause.split('\'').map(demangle).collect();
            Error::Link(format!("{}: {}", source.name().display(), words.join("'")))
        }
        other => other,
    }
}
