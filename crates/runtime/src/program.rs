//! A program from which kernels are compiled as they are launched.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use clbc_compiler::{Builtins, Compiler, Diagnostic, Options, Source};
use clbc_llvm::{Context, Module, OptLevel, as_guest};
use serde_bytes::ByteBuf;

use super::cache::Key;
use super::jit::Jit;
use super::kernel::State;
use super::lower::{Entry, Lowered, Request, Variant, lower};
use super::signature::Signature;
use super::translation::{Translation, Variables};
use super::widen::Registers;
use super::{Cache, Kernel, RunError, Tile, pool};

/// Whether neighbouring work-items run together in the lanes of vector registers.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Vectorize {
    /// Where that looks faster.
    #[default]
    Auto,
    /// Wherever that is correct.
    Always,
    /// They run one at a time.
    Never,
}

/// How a program's kernels run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The most threads that a launch uses; `None` means one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Whether work-items run in vector lanes.
    pub vectorize: Vectorize,
    /// The work-items that run together, wherever that is correct; `None` leaves it to the cost model.
    pub tile: Option<Tile>,
    /// The bytes that `printf` may write in one launch; 1 MiB by default.
    pub print_limit: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { threads: None, vectorize: Vectorize::Auto, tile: None, print_limit: 1 << 20 }
    }
}

/// Source that has passed the front end, for this CPU.
pub struct Program {
    shared: Arc<Shared>,
    warnings: Vec<Diagnostic>,
    dependencies: Vec<PathBuf>,
}

/// What a program's kernels hold on to.
pub(super) struct Shared {
    pub compiler: Compiler,
    /// The user's code before optimisation, without the builtins.
    bitcode: ByteBuf,
    variables: Option<Variables>,
    /// Started by the first kernel that is loaded.
    jit: OnceLock<Jit>,
    cache: Option<Cache>,
    /// A digest of what all its kernels' code depends on.
    key: Key,
    pub kernels: Vec<State>,
    pub settings: Settings,
    pub threads: usize,
    pub registers: Registers,
}

impl Program {
    /// Builds OpenCL C with options as `clBuildProgram` takes them, and the default settings.
    pub fn from_source(source: &str, options: &str) -> Result<Self, RunError> {
        Self::build(
            &[Source::new("program.cl", source)],
            &Options::parse_line(options)?,
            Settings::default(),
        )
    }

    /// Builds sources for the options' target, which this CPU must be able to run. Kernels are always optimised.
    pub fn build(
        sources: &[Source],
        options: &Options,
        settings: Settings,
    ) -> Result<Self, RunError> {
        Self::build_with(sources, options, settings, None)
    }

    /// The same, but the front end's result and each kernel's code come from `cache` if they are there, and go there if not.
    pub fn build_with(
        sources: &[Source],
        options: &Options,
        settings: Settings,
        cache: Option<&Cache>,
    ) -> Result<Self, RunError> {
        let mut options = options.clone();
        options.level = OptLevel::O2;
        let compiler = Compiler::new(&options)?;
        let selector = compiler.plan().selector;
        if !selector.runs_on_host() || selector.pointer_bits() != usize::BITS {
            return Err(RunError::Target(selector.to_string()));
        }
        // Libraries in files may change without the cache's knowledge.
        let cache = cache.filter(|_| options.builtins == Builtins::Embedded);
        let Translation { bitcode, variables, signatures, warnings, dependencies } = match cache {
            Some(cache) => Translation::cached(&compiler, sources, cache)?,
            None => Translation::of(&compiler, sources)?,
        };
        let controls = format!("{:?}", options.controls);
        let shared = Shared {
            key: Key::of((&bitcode, selector.name(), controls, settings.vectorize, settings.tile)),
            cache: cache.cloned(),
            bitcode,
            variables,
            compiler,
            jit: OnceLock::new(),
            kernels: signatures.into_iter().map(State::new).collect(),
            threads: settings
                .threads
                .map_or(*pool::CORES, |threads| threads.get().min(*pool::CORES)),
            settings,
            registers: Registers { bits: selector.vector_bits() as usize },
        };
        Ok(Self { shared: Arc::new(shared), warnings, dependencies })
    }

    /// Finds the faults that would otherwise show at a kernel's first launch, such as recursion or too much private
    /// memory. It compiles only the kernels that may have one. The error comes with the kernel's name.
    pub fn check(&self) -> Result<(), (String, RunError)> {
        self.kernels().try_for_each(|kernel| {
            kernel.check().map_err(|error| (kernel.metadata().name.clone(), error))
        })
    }

    /// The front end's output, from which [`build`](Self::build) makes the same program.
    pub fn bitcode(&self) -> &[u8] {
        &self.shared.bitcode
    }

    /// The bytes of its program-scope variables that can change.
    pub fn variable_bytes(&self) -> usize {
        self.shared.variables.as_ref().map_or(0, |variables| variables.bytes)
    }

    /// The front end's warnings.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The headers and the files of builtins that the build read from disk.
    pub fn dependencies(&self) -> &[PathBuf] {
        &self.dependencies
    }

    /// The kernels, in the order of the source.
    pub fn kernels(&self) -> impl Iterator<Item = Kernel> {
        (0..self.shared.kernels.len())
            .map(|index| Kernel { program: Arc::clone(&self.shared), index })
    }

    /// The kernel of that name.
    pub fn kernel(&self, name: &str) -> Result<Kernel, RunError> {
        self.kernels().find(|kernel| kernel.metadata().name == name).ok_or_else(|| {
            let known = self.kernels().map(|kernel| kernel.metadata().name.clone()).collect();
            RunError::UnknownKernel { name: name.into(), known }
        })
    }
}

/// A variant's machine code, as the cache keeps it.
#[derive(serde::Serialize, serde::Deserialize)]
struct Compiled {
    objects: Vec<ByteBuf>,
    lowered: Lowered,
}

impl Shared {
    /// A fresh copy of the user's code.
    pub fn module(&self) -> clbc_compiler::Result<Module> {
        let bitcode = self.variables.as_ref().map_or(&self.bitcode, |variables| &variables.users);
        Module::parse(&Context::new(), "program", bitcode)
    }

    /// A request for a variant of a kernel, whose work-group function is `symbol`.
    pub fn request<'a>(
        &'a self,
        signature: &'a Signature,
        variant: &'a Variant,
        symbol: &'a str,
    ) -> Request<'a> {
        let Self { compiler, settings, registers, threads, .. } = self;
        Request {
            compiler,
            signature,
            variant,
            settings,
            registers: *registers,
            threads: *threads,
            symbol,
        }
    }

    /// Compiles a variant of a kernel, unless the cache has it, and loads it.
    pub fn load(
        &self,
        signature: &Signature,
        variant: &Variant,
    ) -> Result<(Entry, Lowered), RunError> {
        let cpu = clbc_llvm::host_cpu();
        let key = Key::of((self.key, signature.name(), variant.key(), cpu));
        let symbol = format!("clbc.kernel.{}.{key}", signature.name());
        let compiled = match self.cache.as_ref().and_then(|cache| cache.read(key)) {
            Some(compiled) => compiled,
            None => {
                let compiled = self.compile(&self.request(signature, variant, &symbol))?;
                self.cache.iter().for_each(|cache| cache.write(key, &compiled));
                compiled
            }
        };
        let jit = self.jit()?;
        compiled.objects.iter().try_for_each(|object| jit.add(object))?;
        // SAFETY: `lower` gave the function this type.
        let entry = unsafe { std::mem::transmute::<*const (), Entry>(jit.address(&symbol)?) };
        Ok((entry, compiled.lowered))
    }

    fn compile(&self, request: &Request) -> Result<Compiled, RunError> {
        let mut module = self.module()?;
        let (draft, rare_paths) = lower(&mut module, request)?;
        let finish = || {
            let lowered = draft.finish(&mut module, &self.compiler)?;
            let object = self.compiler.machine()?.emit_in_order(module)?;
            Ok(Compiled { objects: vec![object.into()], lowered })
        };
        let Some(paths) = rare_paths else { return finish() };
        let (usual, rare) = pool::join(finish, || as_guest(|| paths.compile(&self.compiler)));
        let mut compiled = usual?;
        compiled.objects.push(rare.map_err(RunError::RarePath)?.into());
        Ok(compiled)
    }

    fn jit(&self) -> clbc_compiler::Result<&Jit> {
        if let Some(jit) = self.jit.get() {
            return Ok(jit);
        }
        let jit = Jit::new()?;
        self.variables.iter().try_for_each(|variables| jit.add(&variables.object))?;
        Ok(self.jit.get_or_init(|| jit))
    }
}
