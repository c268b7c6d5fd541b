//! A back end set up for one processor: runs passes and generates code.

use std::cell::Cell;
use std::ffi::c_char;
use std::ptr;

use llvm_sys::core::LLVMSetTarget;
use llvm_sys::error::LLVMErrorRef;
use llvm_sys::prelude::{LLVMMemoryBufferRef, LLVMModuleRef};
use llvm_sys::target::{LLVMDisposeTargetData, LLVMSetModuleDataLayout};
use llvm_sys::target_machine::*;
use llvm_sys::transforms::pass_builder::*;

use super::text::{take_buffer, take_error, take_message};
use super::{Module, c_string};
use crate::{Error, Result};

unsafe extern "C" {
    fn clbc_knows_cpu(machine: LLVMTargetMachineRef, name: *const c_char) -> bool;
    fn clbc_knows_feature(machine: LLVMTargetMachineRef, name: *const c_char) -> bool;
    fn clbc_local_memory(machine: LLVMTargetMachineRef) -> u64;
    fn clbc_emit_in_order(
        machine: LLVMTargetMachineRef,
        module: LLVMModuleRef,
    ) -> LLVMMemoryBufferRef;
}

/// How hard to optimise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum OptLevel {
    /// `-O0` or `-cl-opt-disable`.
    O0,
    /// `-O1`.
    O1,
    /// `-O2`, OpenCL's default.
    #[default]
    O2,
    /// `-O3`.
    O3,
    /// `-Os`.
    Os,
    /// `-Oz`.
    Oz,
}

/// What a [`TargetMachine`] generates code for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MachineSpec {
    /// The target triple.
    pub triple: String,
    /// The processor.
    pub cpu: String,
    /// Features as LLVM spells them: `+avx,-fma`.
    pub features: String,
    /// The code generator's effort.
    pub level: OptLevel,
}

/// What the code generator writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Assembly text, or PTX.
    Assembly,
    /// A relocatable, position-independent ELF object.
    Object,
}

/// LLVM's name for this processor.
pub fn host_cpu() -> String {
    // SAFETY: the name is ours to free.
    unsafe { take_message(LLVMGetHostCPUName()) }
}

/// An LLVM target machine.
pub struct TargetMachine {
    raw: LLVMTargetMachineRef,
    spec: MachineSpec,
    /// Set when a fatal error may have left its caches half changed.
    poisoned: Cell<bool>,
}

impl TargetMachine {
    /// Sets up the back end. LLVM prints a warning for a processor or feature that it does not know.
    pub fn new(spec: &MachineSpec) -> Result<Self> {
        super::initialize();
        let [triple, cpu, features] =
            [&spec.triple, &spec.cpu, &spec.features].map(|text| c_string(text));
        let level = match spec.level {
            OptLevel::O0 => LLVMCodeGenOptLevel::LLVMCodeGenLevelNone,
            OptLevel::O1 => LLVMCodeGenOptLevel::LLVMCodeGenLevelLess,
            OptLevel::O2 | OptLevel::Os | OptLevel::Oz => {
                LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault
            }
            OptLevel::O3 => LLVMCodeGenOptLevel::LLVMCodeGenLevelAggressive,
        };
        let (mut target, mut message) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the strings outlive the calls, which copy them.
        unsafe {
            if LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, &mut message) != 0 {
                return Err(Error::Unsupported(take_message(message)));
            }
            let (relocation, model) =
                (LLVMRelocMode::LLVMRelocPIC, LLVMCodeModel::LLVMCodeModelDefault);
            let raw = super::guard(|| {
                LLVMCreateTargetMachine(
                    target,
                    triple.as_ptr(),
                    cpu.as_ptr(),
                    features.as_ptr(),
                    level,
                    relocation,
                    model,
                )
            })?;
            Ok(Self { raw, spec: spec.clone(), poisoned: Cell::new(false) })
        }
    }

    /// The raw handle, which stays owned by `self`.
    pub fn as_raw(&self) -> LLVMTargetMachineRef {
        self.raw
    }

    /// What it was made from.
    pub fn spec(&self) -> &MachineSpec {
        &self.spec
    }

    /// Whether the back end has a processor of that name.
    pub fn knows_cpu(&self, name: &str) -> bool {
        // SAFETY: the machine is alive, and the name is a C string.
        unsafe { clbc_knows_cpu(self.raw, c_string(name).as_ptr()) }
    }

    /// Whether the back end has a feature, given with its sign.
    pub fn knows_feature(&self, feature: &str) -> bool {
        let Some(name) = feature.strip_prefix(['+', '-']) else { return false };
        // SAFETY: the machine is alive, and the name is a C string.
        unsafe { clbc_knows_feature(self.raw, c_string(name).as_ptr()) }
    }

    /// The bytes of local memory that a work-group can have, if this is an AMD GPU.
    pub fn local_memory(&self) -> Option<u64> {
        // SAFETY: the machine is alive.
        Some(unsafe { clbc_local_memory(self.raw) }).filter(|&bytes| bytes > 0)
    }

    /// Whether a fatal error has made it unfit for use.
    pub fn is_poisoned(&self) -> bool {
        self.poisoned.get()
    }

    /// As [`Context::guard`](super::Context::guard), for work that also uses this machine.
    unsafe fn guard<T>(&self, module: &Module, work: impl FnMut() -> T) -> Result<T> {
        // SAFETY: passed on to the caller.
        let result = unsafe { module.context().guard(work) };
        self.poisoned.set(self.poisoned.get() || module.context().is_poisoned());
        result
    }

    /// Gives the module this machine's triple and data layout.
    pub fn stamp(&self, module: &mut Module) {
        // SAFETY: both are alive, and the module copies the layout.
        unsafe {
            LLVMSetTarget(module.as_raw(), c_string(&self.spec.triple).as_ptr());
            let layout = LLVMCreateTargetDataLayout(self.raw);
            LLVMSetModuleDataLayout(module.as_raw(), layout);
            LLVMDisposeTargetData(layout);
        }
    }

    /// Runs a pipeline in the syntax of `opt -passes`, with both vectorizers on in the default ones.
    pub fn run_passes(&self, module: &mut Module, pipeline: &str) -> Result<()> {
        module.prepare_for_passes()?;
        let pipeline = c_string(pipeline);
        // SAFETY: the exclusive borrow shows that there is no handle to what the passes free.
        self.with_pass_options(module, true, |options| unsafe {
            LLVMRunPasses(module.as_raw(), pipeline.as_ptr(), self.raw, options)
        })
    }

    /// Runs function passes on the function of that name alone.
    pub fn run_function_passes(
        &self,
        module: &mut Module,
        name: &str,
        pipeline: &str,
    ) -> Result<()> {
        module.prepare_for_passes()?;
        let function = module.function(name).filter(|function| function.is_defined());
        let function =
            function.ok_or_else(|| Error::InvalidIr(format!("{name} is not defined")))?;
        let pipeline = c_string(pipeline);
        // SAFETY: the function has a body, and the exclusive borrow shows that there is no handle into it.
        self.with_pass_options(module, false, |options| unsafe {
            LLVMRunPassesOnFunction(function.raw, pipeline.as_ptr(), self.raw, options)
        })
    }

    /// Guards `run`, which must be a bare call that runs passes on the module.
    fn with_pass_options(
        &self,
        module: &Module,
        vectorizes: bool,
        run: impl Fn(LLVMPassBuilderOptionsRef) -> LLVMErrorRef,
    ) -> Result<()> {
        // SAFETY: the options are freed once, after their use, and the error is ours.
        unsafe {
            let options = LLVMCreatePassBuilderOptions();
            if vectorizes {
                LLVMPassBuilderOptionsSetLoopVectorization(options, 1);
                LLVMPassBuilderOptionsSetSLPVectorization(options, 1);
            }
            let error = self.guard(module, || run(options));
            LLVMDisposePassBuilderOptions(options);
            take_error(error?).map_err(Error::Option)
        }
    }

    /// Generates code. It takes the module because the code generator leaves it unfit for a second run.
    pub fn emit(&self, mut module: Module, kind: FileKind) -> Result<Vec<u8>> {
        module.prepare_for_passes()?;
        // amdgcn's back end miscompiles a loop with several entries, and r600's fails on it.
        if ["amdgcn", "r600"].iter().any(|name| self.spec.triple.starts_with(name)) {
            module.make_reducible()?;
        }
        let kind = match kind {
            FileKind::Assembly => LLVMCodeGenFileType::LLVMAssemblyFile,
            FileKind::Object => LLVMCodeGenFileType::LLVMObjectFile,
        };
        let (mut buffer, mut message) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: both handles are alive; LLVM hands over the buffer or the message.
        unsafe {
            let emit = || {
                LLVMTargetMachineEmitToMemoryBuffer(
                    self.raw,
                    module.as_raw(),
                    kind,
                    &mut message,
                    &mut buffer,
                )
            };
            let failed = self.guard(&module, emit).map_err(|error| self.explain_crash(error));
            let bytes = if buffer.is_null() { Vec::new() } else { take_buffer(buffer) };
            if failed? != 0 { Err(Error::Unsupported(take_message(message))) } else { Ok(bytes) }
        }
    }

    /// Generates a CPU's object file whose instructions stay in the order of the IR. LLVM's schedulers would finish one
    /// chain of dependent instructions before the next, to save registers, and they take a quarter of the time.
    pub fn emit_in_order(&self, mut module: Module) -> Result<Vec<u8>> {
        module.prepare_for_passes()?;
        // SAFETY: both handles are alive, and the buffer is ours.
        unsafe {
            let buffer = self.guard(&module, || clbc_emit_in_order(self.raw, module.as_raw()));
            let buffer = buffer.map_err(|error| self.explain_crash(error))?;
            let refusal =
                || Error::Unsupported(format!("{} has no object files", self.spec.triple));
            (!buffer.is_null()).then(|| take_buffer(buffer)).ok_or_else(refusal)
        }
    }

    /// A signal's name alone would leave users looking for a fault in their source.
    fn explain_crash(&self, error: Error) -> Error {
        match error {
            Error::Fatal(reason) if reason.starts_with("crashed") => Error::Fatal(format!(
                "its back end {reason} while generating code for {}; this is a bug in LLVM",
                self.spec.cpu
            )),
            other => other,
        }
    }
}

impl Drop for TargetMachine {
    fn drop(&mut self) {
        if !self.is_poisoned() {
            // SAFETY: `self` owns the machine.
            unsafe { LLVMDisposeTargetMachine(self.raw) }
        }
    }
}
