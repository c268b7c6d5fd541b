//! All that a compiler driver needs for one target, in one value.

use alloc::{format, string::String, vec::Vec};

use crate::{Accuracy, accuracy_descs};
use crate::{
    Capabilities, Capability, CodeObjectVersion, Controls, Error, FrontEnd, Gpu, LibraryDescriptor,
};
use crate::{LibrarySelector, Options, Target, Waves, control_descs, lib_descs};

/// What to link and what to compile for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkPlan {
    /// The target that was asked for.
    pub target: Target,
    /// The options that were asked for, and those that the accuracy implies.
    pub options: Options,
    /// The target's selector.
    pub selector: LibrarySelector,
    /// The target's GPU, or the selector's default one. `None` for CPUs.
    pub gpu: Option<&'static Gpu>,
    /// The accuracy of the math in `modules`.
    pub accuracy: Accuracy,
    /// The libraries in link order, those of the accuracy first, then any control modules.
    pub modules: Vec<LibraryDescriptor>,
    /// The back end's triple.
    pub triple: &'static str,
    /// The back end's processor.
    pub cpu: &'static str,
    /// The back end's features, each with its sign.
    pub features: Vec<String>,
    /// What clang compiles for, where that is not `triple`.
    pub front_end: Option<FrontEnd>,
    /// The code object version, under HSA.
    pub code_object_version: Option<CodeObjectVersion>,
    /// The values in the control modules, under HSA.
    pub controls: Option<Controls>,
    /// What the libraries provide on this processor.
    pub capabilities: Capabilities,
}

/// Plans the link for a target. A [`Target`] parses from text or converts from a selector or GPU.
///
/// # Errors
/// [`Error::FamilyDisabled`], [`Error::NotReproducible`], or [`Error::UnsupportedOption`] if the GPU cannot
/// honour an option.
pub fn link_plan(target: Target, options: &Options) -> Result<LinkPlan, Error> {
    let selector = target.selector();
    let gpu = target.gpu();
    let cpu = gpu.map_or(selector.cpu(), |gpu| gpu.name);
    let accuracy = options.chosen_accuracy();
    let mut modules = [accuracy_descs(selector, accuracy)?, lib_descs(selector)?].concat();
    accuracy.check_options(target, options)?;
    let correctly_rounded_sqrt =
        options.correctly_rounded_sqrt || accuracy == Accuracy::Reproducible;
    let options = &Options { correctly_rounded_sqrt, ..*options };
    if options.correctly_rounded_sqrt && !selector.architecture().facts().rounds_correctly {
        let option = "correctly rounded division and square roots";
        return Err(Error::UnsupportedOption { gpu: cpu, option });
    }
    let controls = gpu.map(|gpu| Controls::new(gpu, options)).transpose()?;
    let controls = controls.filter(|_| selector.facts().has_controls);
    if let Some(controls) = &controls {
        modules.extend(control_descs(controls)?);
    }
    let has_images = gpu.is_none_or(|gpu| gpu.has_images);
    let capabilities =
        selector.capabilities().iter().filter(|&one| has_images || one != Capability::Images);
    Ok(LinkPlan {
        target,
        options: *options,
        selector,
        gpu,
        accuracy,
        modules,
        triple: selector.triple(),
        cpu,
        features: features(target, options),
        front_end: selector.front_end(),
        code_object_version: controls.map(|controls| controls.code_object_version),
        controls,
        capabilities: Capabilities::of(capabilities),
    })
}

impl LinkPlan {
    /// Whether the kernel's own products may be fused into its sums, as OpenCL allows.
    pub fn allows_contraction(&self) -> bool {
        self.accuracy != Accuracy::Reproducible
    }

    /// What a module's flag `amdhsa_code_object_version` must say. Outside HSA that is version 4:
    /// under a later one LLVM takes Mesa's implicit arguments for HSA's, and folds them.
    pub fn module_version(&self) -> Option<CodeObjectVersion> {
        let is_mesa = self.selector.facts().has_mesa_abi;
        if is_mesa { Some(CodeObjectVersion::V4) } else { self.code_object_version }
    }
}

fn features(target: Target, options: &Options) -> Vec<String> {
    let signed = |(name, on)| format!("{}{name}", if on { '+' } else { '-' });
    let required = target.selector().features().iter().map(|&name| (name, true));
    let mut features: Vec<String> = required.chain(target.id_features()).map(signed).collect();
    if let Some(gpu) = target.gpu() {
        features.extend(gpu.ptx_feature.map(String::from));
        if gpu.waves == Waves::Both && options.wavefrontsize64 {
            features.push("+wavefrontsize64".into());
        }
    }
    features
}
