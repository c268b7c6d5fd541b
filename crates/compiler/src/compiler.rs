//! A compiler for one target and one set of options.

use std::cell::RefCell;
use std::ffi::CString;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use clbuiltins::{Architecture, LibrarySelector, LinkPlan, link_plan};

use crate::builtins::Libraries;
use crate::llvm::{MachineSpec, Module, OptLevel, TargetMachine, as_guest};
use crate::{Builtins, Diagnostic, Kernel, Options, Program, Result, Source, frontend};

/// How many target machines each thread keeps. Setting one up costs as much as compiling a small kernel.
const CACHED_MACHINES: usize = 8;

thread_local! {
    /// The most recently used comes last.
    static MACHINES: RefCell<Vec<Rc<TargetMachine>>> = const { RefCell::new(Vec::new()) };
}

/// What a build writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    /// Textual IR.
    Ir,
    /// Bitcode of LLVM 22.
    Bitcode,
    /// Assembly text, or PTX.
    Assembly,
    /// A relocatable ELF object. For NVIDIA it is PTX, which is what the CUDA driver loads.
    Object,
    /// A linked HSA code object. Only targets under `GPU_Library_HSAIL` have one.
    CodeObject,
}

/// The result of [`Compiler::build`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// The kernels, in the order of the module.
    pub kernels: Vec<Kernel>,
    /// Warnings and their notes.
    pub warnings: Vec<Diagnostic>,
    /// The files that the sources included from disk.
    pub dependencies: Vec<PathBuf>,
}

/// Compiles for one target. It is cheap to clone, and any number of threads may use it at once.
#[derive(Clone)]
pub struct Compiler(Arc<Setup>);

struct Setup {
    options: Options,
    plan: LinkPlan,
    machine: MachineSpec,
    libraries: Libraries,
    clang_arguments: Vec<CString>,
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Compiler").field(self.options()).finish()
    }
}

impl Compiler {
    /// Checks the options against their target.
    pub fn new(options: &Options) -> Result<Self> {
        let target = options.target.map_or_else(|| LibrarySelector::host().map(Into::into), Ok)?;
        let plan = link_plan(target, &options.controls)?;
        options.check_reproducible()?;
        plan.gpu.map_or(Ok(()), |gpu| gpu.check_known_to(crate::LLVM_VERSION))?;
        let mut options = options.clone();
        if plan.selector.architecture().facts().needs_optimiser && options.level == OptLevel::O0 {
            options.level = OptLevel::O2;
        }
        options.headers.iter().try_for_each(Source::check_size)?;
        let machine = MachineSpec {
            triple: plan.triple.into(),
            cpu: plan.cpu.into(),
            features: plan.features.join(","),
            level: options.level,
        };
        let clang_arguments = frontend::clang_arguments(&plan, &options)?;
        let libraries = Libraries::find(&options.builtins, &plan)?;
        Ok(Self(Arc::new(Setup { options, plan, machine, libraries, clang_arguments })))
    }

    /// Its options.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// Its target, libraries and capabilities.
    pub fn plan(&self) -> &LinkPlan {
        &self.0.plan
    }

    /// The files of builtins that it has read from disk.
    pub fn library_files(&self) -> Vec<PathBuf> {
        match (&self.options().builtins, self.libraries()) {
            (Builtins::Folder(_) | Builtins::Rocm { .. }, Libraries::Whole(files)) => {
                files.iter().map(|(path, _)| path.into()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What the target's runtime loads: a code object under HSA, and otherwise [`Emit::Object`].
    pub fn loadable(&self) -> Emit {
        if self.plan().code_object_version.is_some() { Emit::CodeObject } else { Emit::Object }
    }

    /// This thread's back end for the target.
    pub fn machine(&self) -> Result<Rc<TargetMachine>> {
        if self.plan().selector.architecture() == Architecture::Nvptx {
            // This back end numbers calls over its whole life, and the numbers go into the PTX.
            return TargetMachine::new(&self.0.machine).map(Rc::new);
        }
        MACHINES.with_borrow_mut(|machines| {
            machines.retain(|machine| !machine.is_poisoned());
            let machine =
                match machines.iter().position(|machine| *machine.spec() == self.0.machine) {
                    Some(index) => machines.remove(index),
                    None => Rc::new(TargetMachine::new(&self.0.machine)?),
                };
            if machines.len() == CACHED_MACHINES {
                machines.remove(0);
            }
            machines.push(machine.clone());
            Ok(machine)
        })
    }

    /// Runs the front end on each source and links the results. The builtins are not yet linked.
    pub fn compile(&self, sources: &[Source]) -> Result<Program> {
        as_guest(|| Program::compile(self, sources))
    }

    /// Runs every stage.
    ///
    /// IR and bitcode may be linked with more files later, so they may leave functions undefined.
    pub fn build(&self, sources: &[Source], emit: Emit) -> Result<Output> {
        as_guest(|| self.run_stages(sources, emit))
    }

    /// Links the builtins that a module declares, without asking whether the target can have them.
    pub fn link_builtins(&self, module: &mut Module) -> Result<()> {
        crate::builtins::link(self, module)
    }

    fn run_stages(&self, sources: &[Source], emit: Emit) -> Result<Output> {
        let mut program = self.compile(sources)?;
        program.link_builtins()?;
        if matches!(emit, Emit::Ir | Emit::Bitcode) {
            program.optimize_as_library()?;
        } else {
            // What a GPU loads is entered only through its kernels, so other functions need no code of their own.
            let is_whole = !program.kernels().is_empty() && !self.options().allow_undefined;
            if emit == Emit::CodeObject
                || is_whole && self.plan().gpu.is_some() && self.loadable() == Emit::Object
            {
                program.hide_all_but_kernels();
            }
            program.optimize()?;
        }
        program.finish(emit)
    }

    pub(crate) fn libraries(&self) -> &Libraries {
        &self.0.libraries
    }

    pub(crate) fn clang_arguments(&self) -> &[CString] {
        &self.0.clang_arguments
    }
}
