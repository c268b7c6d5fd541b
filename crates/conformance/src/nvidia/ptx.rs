//! Builds PTX from any GPU selector's libraries, with libdevice as the reference and the peer.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clbc::llvm::Linkage;
use clbc::llvm::{FileKind, Module, TargetMachine};

use crate::check::build_of;
use crate::exec::{ir, models};
use crate::peers::pypi;
use crate::{Build, OptLevel, Target};

/// The package that holds libdevice.
pub const PACKAGE: &str = "nvidia-cuda-nvcc-cu12==12.9.86";

/// What the models need besides their own text: LLVM would call libm for these two.
const MORE_MODELS: &str = r#"
MODEL("llvm.ldexp.f32.i32", float, (float x, int n)) { return ldexp(x, n < -999 ? -999 : n > 999 ? 999 : n); }
MODEL("llvm.ldexp.f64.i32", double, (double x, int n)) { return ldexp(x, n); }
"#;

/// The path of NVIDIA's file; downloads it if need be.
pub fn install_libdevice() -> Result<PathBuf> {
    Ok(pypi("libdevice", PACKAGE)?.join("nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc"))
}

/// Declares libdevice's function of that name as `peer_<name>`.
pub fn declare_peer(name: &str, ty: &str, arity: usize) -> String {
    format!("{ty} peer_{name}({}) __asm__(\"{name}\");\n", vec![ty; arity].join(", "))
}

/// The target whose kernels run, and libdevice.
pub struct Builder {
    /// `GPU64_Library_NVPTX`, with precise math, for the oldest chip that it serves.
    pub nvptx: Target,
    libdevice: Vec<u8>,
}

impl Builder {
    /// Downloads libdevice if it is not under `target/` yet.
    pub fn new(nvptx: Target) -> Result<Self> {
        Ok(Self { nvptx, libdevice: fs::read(install_libdevice()?)? })
    }

    /// `kernels` is compiled for NVPTX and may call the `functions`, which use `tested`'s libraries.
    /// NVPTX's serve the kernels too. An AMD selector's intrinsics give way to the same models as on the host.
    pub fn build(&self, kernels: &str, tested: &Target, functions_source: &str) -> Result<Vec<u8>> {
        let machine = TargetMachine::new(&self.nvptx.machine(OptLevel::O2))?;
        let mut module = build_of(functions_source, OptLevel::O2).linked(tested)?;
        machine.stamp(&mut module);
        let is_nvptx = tested.selector() == self.nvptx.selector();
        if !is_nvptx {
            machine.run_passes(&mut module, "function(scalarizer)")?;
            models::substitute(tested, &mut module, &[MORE_MODELS], false)?;
        }
        for function in module.functions() {
            ir::hide_if_builtin(function);
            ir::forget_processor(function);
        }
        let build = Build { source: kernels, level: OptLevel::O2, ..Build::default() };
        let kernels = build.linked(if is_nvptx { tested } else { &self.nvptx })?.to_bitcode()?;
        module.link(Module::parse(module.context(), "kernels", &kernels)?)?;
        self.link_libdevice(&mut module)?;
        machine.run_passes(&mut module, "default<O3>")?;
        Ok(machine.emit(module, FileKind::Assembly)?)
    }

    /// Serves the libm names that the peers and the models leave undefined, and leaves only kernels visible.
    fn link_libdevice(&self, module: &mut Module) -> Result<()> {
        for function in module.functions().into_iter().filter(|one| one.name().starts_with("__nv_"))
        {
            function.rename(&format!("our{}", function.name()));
        }
        for function in module.functions().into_iter().filter(|one| !one.is_defined()) {
            let name = function.name();
            if !name.starts_with("llvm.") && name != "__nvvm_reflect" {
                function.rename(&format!("__nv_{name}"));
            }
        }
        module.link_library(&self.libdevice)?;
        for function in module.functions().into_iter().filter(|one| one.is_defined()) {
            ir::forget_processor(function);
            if !function.name().starts_with("kernel_") {
                function.set_linkage(Linkage::LLVMInternalLinkage);
            }
        }
        Ok(())
    }
}
