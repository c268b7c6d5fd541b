//! The embedded libraries in the place of ROCm's, and the choice between the two.

use std::borrow::Cow;
use std::{format, string::String, vec::Vec};

use super::device_libs::LIBRARY_LIMIT;
use super::{Compilation, Error, Language, Library, Rejection, Search, files};
use crate::generated::libraries::CONTROLS;
use crate::{Accuracy, Controls, LibraryDescriptor, LibrarySelector, LinkPlan, Options};
use crate::{accuracy_descs, cut, lib_descs, link_plan};

/// Whose device libraries to link.
#[derive(Clone, Debug, Default)]
#[allow(clippy::large_enum_variant, reason = "there is one for each compiler")]
pub enum Source {
    /// This crate's.
    #[default]
    Embedded,
    /// This machine's ROCm. Set [`Search::max_llvm`] to the version of the LLVM that will link.
    Installed(Search),
}

/// A bitcode module and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Module {
    /// An embedded library's name, or a file's name or path.
    pub name: String,
    /// The bitcode.
    pub bytes: Cow<'static, [u8]>,
}

/// The modules to link into an OpenCL kernel, in order, with the plan's controls.
///
/// # Errors
/// Only for [`Source::Installed`]: [`Error::NotRocm`] unless the plan is for `GPU_Library_HSAIL`,
/// and those of [`Compilation::libraries`].
pub fn device_libraries(source: &Source, plan: &LinkPlan) -> Result<Vec<Module>, Error> {
    let Source::Installed(search) = source else {
        return Ok(plan
            .modules
            .iter()
            .map(|module| embedded(module.name.into(), module))
            .collect());
    };
    let controls = plan.controls.ok_or(Error::NotRocm(plan.selector))?;
    // In ROCm's libraries this control gives up OpenCL's limits, so no accuracy may set it.
    let controls = Controls { unsafe_math: plan.options.unsafe_math, ..controls };
    let read = |Library { path, .. }| match files::read(&path, LIBRARY_LIMIT) {
        Ok(bytes) => Ok(Module { name: format!("{}", path.display()), bytes: bytes.into() }),
        Err(error) => Err(Error::File(Rejection::new(path, error))),
    };
    Compilation::new(Language::OpenCl, controls).libraries(search)?.into_iter().map(read).collect()
}

/// The files of a folder that `clang --rocm-device-lib-path` accepts, for every GPU in the table.
///
/// # Errors
/// [`crate::Error::FamilyDisabled`] without the `hsail` feature.
pub fn stand_in_files() -> Result<Vec<Module>, crate::Error> {
    let selector = LibrarySelector::with_controls();
    let libraries = ["opencl", "ocml", "ockl"].into_iter().zip(lib_descs(selector)?);
    let controls = CONTROLS.iter().map(|control| (control.name, control));
    let named = libraries.chain(controls);
    let mut all: Vec<_> =
        named.map(|(name, module)| embedded(format!("{name}.bc"), module)).collect();
    // clang before 22 links hip.bc into HIP code, and HIP 5's headers call this one function of it.
    let hip = cut(selector, ["__atomic_work_item_fence"])?;
    all.push(Module { name: "hip.bc".into(), bytes: hip.bitcode.into() });
    Ok(all)
}

/// Like [`stand_in_files`], but the folder gives one accuracy whatever clang's options are.
///
/// # Errors
/// [`crate::Error::FamilyDisabled`] without the `hsail` feature.
pub fn stand_in_files_with(accuracy: Accuracy) -> Result<Vec<Module>, crate::Error> {
    let mut all = stand_in_files()?;
    pin_control(&mut all, "oclc_unsafe_math_", accuracy.sets_unsafe_math());
    if accuracy == Accuracy::Reproducible {
        pin_control(&mut all, "oclc_finite_only_", false);
    }
    // clang links only the files that it knows, so each of those takes in its share of a front layer.
    let selector = LibrarySelector::with_controls();
    let (fronts, libraries) = (accuracy_descs(selector, accuracy)?, lib_descs(selector)?);
    let options = Options { accuracy: Some(accuracy), ..Options::default() };
    let modules = [fronts, libraries].concat();
    let plan = LinkPlan { modules, ..link_plan(selector.into(), &options)? };
    for (file, library) in all.iter_mut().zip(libraries) {
        if library.symbols().any(|symbol| fronts.iter().any(|front| front.defines(symbol))) {
            file.bytes = plan.cut(library.symbols()).bitcode.into();
        }
    }
    Ok(all)
}

/// Gives both files of a control the one value.
fn pin_control(files: &mut [Module], control: &str, is_on: bool) {
    let wanted = format!("{control}{}.bc", if is_on { "on" } else { "off" });
    let wanted = files.iter().find(|file| file.name == wanted).expect("the manifest has both");
    let bytes = wanted.bytes.clone();
    for file in files.iter_mut().filter(|file| file.name.starts_with(control)) {
        file.bytes = bytes.clone();
    }
}

fn embedded(name: String, module: &LibraryDescriptor) -> Module {
    Module { name, bytes: module.bytes.into() }
}
