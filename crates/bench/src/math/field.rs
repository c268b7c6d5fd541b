//! The contestants of one race, and the forms that each peer may take.

use std::ffi::c_void;

use anyhow::Result;
use conformance::types::Scalar;
use libloading::Library;

use super::{Call, Case, Code, Level, Toolchain, Verdict};
use crate::opencl::{Device, Runtime};
use crate::peers;
use crate::report::figure;
use crate::timer::Timer;

/// A column's result in a race.
#[derive(Clone, Debug)]
pub struct Score {
    /// The time of an element; NaN if the column lacks the function.
    pub nanoseconds: f64,
    /// Its accuracy.
    pub verdict: Verdict,
    /// Whether its results are within OpenCL's limit.
    pub conforms: bool,
}

impl Score {
    /// The time, with a dagger if the results are beyond the limit.
    pub fn cell(&self) -> String {
        figure(self.nanoseconds) + if self.conforms { "" } else { "†" }
    }
}

/// The columns of a table, each with the forms in which it computes one function. Its best form counts.
pub struct Field<'a>(pub Vec<Vec<Code<'a>>>);

impl Field<'_> {
    /// Checks and times every form.
    pub fn race(&self, case: &Case, timer: Timer) -> Result<Vec<Score>> {
        let entries = self.0.iter().flatten().map(|code| code.enter(case));
        let (mut contestants, verdicts): (Vec<_>, Vec<_>) = entries.collect::<Result<_>>()?;
        let mut results = timer.race(&mut contestants)?.into_iter().zip(verdicts);
        let score = |(code, (seconds, verdict)): (&Code, (f64, Verdict))| Score {
            nanoseconds: seconds * 1e9 / (code.call.count() * code.call.width) as f64,
            conforms: verdict.conforms(case.function),
            verdict,
        };
        let absent = Score { nanoseconds: f64::NAN, verdict: Verdict::default(), conforms: true };
        let best = |forms: &Vec<Code>| {
            let scores = forms.iter().zip(&mut results).map(score);
            let best = scores.min_by(|x, y| {
                y.conforms.cmp(&x.conforms).then(x.nanoseconds.total_cmp(&y.nanoseconds))
            });
            best.unwrap_or(absent.clone())
        };
        Ok(self.0.iter().map(best).collect())
    }
}

/// A runtime's kernels on vectors of at least `call`'s width.
pub fn opencl_forms(runtime: Runtime, device: &Device, call: Call) -> Result<Vec<Code<'_>>> {
    let wider = Call { width: 2 * call.width, ..call };
    let mut forms = Vec::new();
    for call in [call, wider].into_iter().filter(|call| call.width <= 16) {
        forms.push(Code::opencl(device, call, "")?);
    }
    if runtime == Runtime::Intel {
        // The hint stops its vectorizer from taking the vectors apart.
        let hint = format!("__attribute__((vec_type_hint({})))", call.type_name(call.scalar));
        forms.push(Code::opencl(device, call, &hint)?);
    }
    Ok(forms)
}

/// The peers that are C libraries. They stay loaded.
pub struct Libraries {
    sleef: &'static Library,
    libmvec: &'static Library,
    libm: &'static Library,
}

impl Libraries {
    /// Loads them; installs SLEEF if need be.
    pub fn load() -> Result<Self> {
        let load = |path: &std::path::Path| {
            // SAFETY: these are ordinary libraries.
            anyhow::Ok(&*Box::leak(Box::new(unsafe { Library::new(path)? })))
        };
        Ok(Self {
            sleef: load(&peers::SLEEF.install()?.join("lib/libsleef.so"))?,
            libmvec: load("libmvec.so.1".as_ref())?,
            libm: load("libm.so.6".as_ref())?,
        })
    }

    /// The version of glibc, which has libm and libmvec.
    pub fn glibc_version() -> String {
        // SAFETY: it returns a static string.
        unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) }
            .to_string_lossy()
            .into_owned()
    }

    /// SLEEF's least accurate variant short of the `fast` ones.
    pub fn sleef(&self, ours: &Toolchain, level: Level, call: Call) -> Result<Vec<Code<'static>>> {
        let (name, letter) = (call.function.name, &call.scalar.name()[..1]);
        let symbol = |accuracy| {
            format!("Sleef_{name}{letter}{}_{accuracy}{}", call.width, level.sleef_suffix())
        };
        loop_over(self.sleef, &["u35", "u15", "u10", "u05", ""].map(symbol), ours, call, false)
    }

    /// libmvec's function. Its AVX entries only call the 128-bit ones twice, so those compete too.
    pub fn libmvec(
        &self,
        ours: &Toolchain,
        level: Level,
        call: Call,
    ) -> Result<Vec<Code<'static>>> {
        let arguments = "v".repeat(call.function.ranges.len());
        let symbol =
            format!("_ZGV{}N{}{arguments}_{}", level.abi_letter(), call.width, c_name(call));
        let mut forms = loop_over(self.libmvec, &[symbol], ours, call, false)?;
        if level == Level::Avx {
            forms.extend(self.libmvec(
                ours,
                Level::Sse2,
                Call { width: call.width / 2, ..call },
            )?);
        }
        Ok(forms)
    }

    /// glibc's scalar function, each call waiting for the one before.
    pub fn libm_chain(&self, ours: &Toolchain, call: Call) -> Result<Vec<Code<'static>>> {
        loop_over(self.libm, &[c_name(call)], ours, call, true)
    }
}

fn c_name(call: Call) -> String {
    format!("{}{}", call.function.name, if call.scalar == Scalar::Float { "f" } else { "" })
}

/// A loop over the first of the symbols that the library has, if any.
fn loop_over(
    library: &'static Library,
    symbols: &[String],
    ours: &Toolchain,
    call: Call,
    chained: bool,
) -> Result<Vec<Code<'static>>> {
    // Where there are ints or pointers, the libraries' types are not OpenCL's.
    let is_plain = call.function.is_plain();
    // SAFETY: each name stands for a function whose arguments and result all have the call's type.
    unsafe {
        let found =
            symbols.iter().find_map(|symbol| library.get::<*const c_void>(symbol.as_bytes()).ok());
        found
            .filter(|_| is_plain)
            .map(|callee| ours.foreign(call, chained, *callee))
            .into_iter()
            .collect()
    }
}
