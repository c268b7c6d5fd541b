//! What the front end makes of a program's sources.

use std::path::PathBuf;
use std::time::SystemTime;

use clbc_compiler::{Compiler, Diagnostic, Emit, Source};
use clbc_llvm::Value;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::cache::Key;
use crate::includes::Includes;
use crate::signature::Signature;
use crate::{Cache, RunError, hooks, host, variables};

/// All that a program needs until a kernel is compiled. Reading one from the cache takes no LLVM.
#[derive(Serialize, Deserialize)]
pub struct Translation {
    /// The user's code before optimisation, without the builtins.
    pub bitcode: ByteBuf,
    pub variables: Option<Variables>,
    pub signatures: Vec<Signature>,
    pub warnings: Vec<Diagnostic>,
    pub dependencies: Vec<PathBuf>,
}

/// Program-scope variables of which some can change.
#[derive(Serialize, Deserialize)]
pub struct Variables {
    /// The object file that defines them.
    pub object: ByteBuf,
    /// The program's bitcode, which only refers to them.
    pub users: ByteBuf,
    /// The size of those that can change.
    pub bytes: usize,
}

impl Translation {
    pub fn of(compiler: &Compiler, sources: &[Source]) -> Result<Self, RunError> {
        host::with_llvm(|| Self::run_front_end(compiler, sources))
    }

    pub fn cached(
        compiler: &Compiler,
        sources: &[Source],
        cache: &Cache,
    ) -> Result<Self, RunError> {
        let mut options = compiler.options().clone();
        let headers = std::mem::take(&mut options.headers);
        let files = sources.iter().chain(&headers);
        let files: Vec<_> =
            files.map(|file| (file.name(), file.language() as u8, file.bytes())).collect();
        let selector = compiler.plan().selector.name();
        let key = Key::of((format!("{options:?}"), selector, sources.len(), files));
        if let Some((includes, translation)) = cache.read::<(Includes, Self)>(key)
            && includes.are_unchanged()
        {
            return Ok(translation);
        }
        let start = SystemTime::now();
        let translation = Self::of(compiler, sources)?;
        let read = &translation.dependencies;
        if let Some(includes) = Includes::record(compiler.options(), sources, read, start) {
            cache.write(key, &(includes, &translation));
        }
        Ok(translation)
    }

    fn run_front_end(compiler: &Compiler, sources: &[Source]) -> Result<Self, RunError> {
        let mut program = compiler.compile(sources)?;
        program.module_mut().strip_debug_info();
        let module = program.module();
        let is_known = |name: String| {
            name.starts_with("llvm.")
                || hooks::is_hook(&name)
                || matches!(clbuiltins::find_symbol(compiler.plan().selector, &name), Ok(Some(_)))
        };
        if !module.symbols().filter(|global| !global.is_defined()).map(Value::name).all(is_known) {
            // The linker knows how to name what is missing, and where it is called.
            compiler.build(sources, Emit::Object)?;
        }
        variables::drop_block_addresses(module);
        let signature = |kernel: &clbc_compiler::Kernel| {
            Some(Signature::of(module, module.function(&kernel.name)?, kernel))
        };
        let signatures = program.kernels().iter().filter_map(signature).collect();
        let (bitcode, bytes) = (module.to_bitcode()?.into(), variables::mutable_bytes(module));
        let variables = match variables::share(module, compiler)? {
            Some(object) => {
                Some(Variables { object: object.into(), users: module.to_bitcode()?.into(), bytes })
            }
            None => None,
        };
        let dependencies = [program.dependencies(), &compiler.library_files()].concat();
        Ok(Self {
            bitcode,
            variables,
            signatures,
            warnings: program.warnings().into(),
            dependencies,
        })
    }
}
