//! The peers that are C libraries, and their names for each function.

use std::cell::OnceCell;
use std::ffi::{CStr, c_void};
use std::path::Path;

use anyhow::Result;
use clbuiltins::Accuracy;
use conformance::types::Scalar;
use libloading::Library;

use super::{Call, Code, Level, Toolchain, core_math};
use crate::peers;

/// The C libraries. Each is installed and loaded when it is first needed, and then stays loaded.
#[derive(Default)]
pub struct Libraries {
    svml: OnceCell<&'static Library>,
    sleef: OnceCell<&'static Library>,
    libmvec: OnceCell<&'static Library>,
    libm: OnceCell<&'static Library>,
    /// For each level.
    core_math: [OnceCell<&'static Library>; 4],
}

fn load(path: impl AsRef<Path>) -> Result<&'static Library> {
    // SAFETY: these are ordinary libraries.
    Ok(Box::leak(Box::new(unsafe { Library::new(path.as_ref())? })))
}

fn once(
    cell: &OnceCell<&'static Library>,
    load: impl FnOnce() -> Result<&'static Library>,
) -> Result<&'static Library> {
    if let Some(library) = cell.get() {
        return Ok(library);
    }
    let library = load()?;
    Ok(cell.get_or_init(|| library))
}

impl Libraries {
    /// The version of glibc, which has libm and libmvec.
    pub fn glibc_version() -> String {
        // SAFETY: it returns a static string.
        unsafe { CStr::from_ptr(libc::gnu_get_libc_version()) }.to_string_lossy().into_owned()
    }

    /// SVML's function of our accuracy. The entry for the level is called directly,
    /// since SVML's dispatcher prefers Intel's processors.
    pub fn svml(&self, ours: &Toolchain, level: Level, call: Call) -> Result<Vec<Code<'static>>> {
        let Some(entry) = level.svml_suffix() else { return Ok(Vec::new()) };
        let library = once(&self.svml, || {
            let folder = peers::SVML.install()?.join("lib");
            load(folder.join("libintlc.so.5"))?;
            load(folder.join("libsvml.so"))
        })?;
        let name = c_name(call).replace("rsqrt", "invsqrt");
        // An exact function, such as fmod, has no `_ha` form.
        let variants: &[_] = match (ours.accuracy(), call.scalar) {
            (Accuracy::Fast, _) => &[""],
            // Its cube root is so slow that it would flatter our mean.
            (Accuracy::Reproducible, Scalar::Float) if name == "cbrtf" => &[],
            (Accuracy::Reproducible, Scalar::Float) => &["_cr"],
            (Accuracy::Reproducible, _) => &["_br"],
            _ => &["_ha", ""],
        };
        let symbol = |variant| format!("__svml_{name}{}{variant}_{entry}", call.width);
        loop_over(library, variants.iter().map(symbol), ours, call, false)
    }

    /// SLEEF's u10 function beside precise math and its u35 one beside fast math, or else the next
    /// that it has.
    pub fn sleef(&self, ours: &Toolchain, level: Level, call: Call) -> Result<Vec<Code<'static>>> {
        let library = once(&self.sleef, || load(peers::SLEEF.install()?.join("lib/libsleef.so")))?;
        let (name, letter) = (call.function.name, &call.scalar.name()[..1]);
        let variants: &[_] = match ours.accuracy() {
            Accuracy::Fast => &["u35", "u15", "u10", "u05", ""],
            _ => &["u10", "u05", "u15", ""],
        };
        let kind = match ours.accuracy() {
            Accuracy::Reproducible if level.has_fma() => "finz_",
            Accuracy::Reproducible => "cinz_",
            _ => "",
        };
        let symbol = |variant| {
            format!("Sleef_{kind}{name}{letter}{}_{variant}{}", call.width, level.sleef_suffix())
        };
        loop_over(library, variants.iter().map(symbol), ours, call, false)
    }

    /// libmvec's function, which allows itself 4 ulp. Its AVX entries only call the 128-bit ones twice,
    /// so those compete too.
    pub fn libmvec(
        &self,
        ours: &Toolchain,
        level: Level,
        call: Call,
    ) -> Result<Vec<Code<'static>>> {
        let library = once(&self.libmvec, || load("libmvec.so.1"))?;
        let arguments = "v".repeat(call.function.ranges.len());
        let symbol =
            format!("_ZGV{}N{}{arguments}_{}", level.abi_letter(), call.width, c_name(call));
        let mut forms = loop_over(library, [symbol], ours, call, false)?;
        if level == Level::Avx {
            forms.extend(self.libmvec(
                ours,
                Level::Sse2,
                Call { width: call.width / 2, ..call },
            )?);
        }
        Ok(forms)
    }

    /// CORE-MATH's correctly rounded function, which is scalar.
    pub fn core_math(
        &self,
        ours: &Toolchain,
        level: Level,
        call: Call,
    ) -> Result<Vec<Code<'static>>> {
        let library = once(&self.core_math[level as usize], || load(core_math::build(level)?))?;
        loop_over(library, [format!("cr_{}", c_name(call))], ours, Call { width: 1, ..call }, false)
    }

    /// The functions of all the libraries that have our accuracy.
    pub fn alike(&self, ours: &Toolchain, level: Level, call: Call) -> Result<Vec<Code<'static>>> {
        let mut forms = self.svml(ours, level, call)?;
        forms.extend(self.sleef(ours, level, call)?);
        if ours.accuracy() == Accuracy::Fast {
            forms.extend(self.libmvec(ours, level, call)?);
        }
        Ok(forms)
    }

    /// glibc's scalar function, each call waiting for the one before.
    pub fn libm_chain(&self, ours: &Toolchain, call: Call) -> Result<Vec<Code<'static>>> {
        loop_over(once(&self.libm, || load("libm.so.6"))?, [c_name(call)], ours, call, true)
    }
}

fn c_name(call: Call) -> String {
    format!("{}{}", call.function.name, if call.scalar == Scalar::Float { "f" } else { "" })
}

/// A loop over the first of the symbols that the library has, if any.
fn loop_over(
    library: &'static Library,
    symbols: impl IntoIterator<Item = String>,
    ours: &Toolchain,
    call: Call,
    chained: bool,
) -> Result<Vec<Code<'static>>> {
    // Where there are ints or pointers, the libraries' types are not OpenCL's.
    let mut symbols = symbols.into_iter().filter(|_| call.function.is_plain());
    // SAFETY: each name stands for a function whose arguments and result all have the call's type.
    unsafe {
        let found = symbols.find_map(|symbol| library.get::<*const c_void>(symbol.as_bytes()).ok());
        found.map(|callee| ours.foreign(call, chained, *callee)).into_iter().collect()
    }
}
