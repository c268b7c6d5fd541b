//! The arguments of clang's front end (`-cc1`), so that its driver, which probes the system, never runs.

use std::ffi::{CString, OsString};
use std::os::unix::ffi::OsStringExt;

use clbuiltins::LinkPlan;

use super::clang::{HEADER_FOLDER, PRELUDE};
use crate::llvm::OptLevel;
use crate::target::flushes_subnormals;
use crate::{DebugInfo, Error, Macro, Options, Result, Standard};

const ALWAYS: &[&str] = &[
    "-xcl",
    "-finclude-default-header",
    "-fdeclare-opencl-builtins",
    "-cl-kernel-arg-info",
    "-fgnuc-version=4.2.1",
    "-discard-value-names",
    "-disable-pragma-debug-crash",
    "-nostdsysteminc",
    "-nobuiltininc",
    "-ferror-limit",
    "20",
    // Neither the time, the folder nor clang's version string goes into the output.
    "-source-date-epoch",
    "0",
    "-fdebug-compilation-dir=.",
    "-Qn",
];

pub(crate) fn clang_arguments(plan: &LinkPlan, options: &Options) -> Result<Vec<CString>> {
    let mut list = Arguments(ALWAYS.iter().map(OsString::from).collect());
    list.add(plan.cc1_target_args());
    list.language(plan, options.standard);
    list.math(plan);
    list.code(plan, options);
    list.preprocessor(options);
    list.add(&options.front_end);
    let checked = list.0.into_iter().map(|argument| CString::new(argument.into_vec()));
    checked.collect::<Result<_, _>>().map_err(|_| Error::Option("an option holds a NUL".into()))
}

struct Arguments(Vec<OsString>);

impl Arguments {
    fn add(&mut self, arguments: impl IntoIterator<Item = impl Into<OsString>>) {
        self.0.extend(arguments.into_iter().map(Into::into));
    }

    fn language(&mut self, plan: &LinkPlan, standard: Standard) {
        self.add([format!("-cl-std={}", standard.name()), plan.cl_ext()]);
        // clang leaves these macros to the OpenCL runtime.
        self.add([format!("-D__OPENCL_VERSION__={}", standard.max(Standard::Cl12) as u32)]);
        self.add(plan.definitions());
    }

    fn math(&mut self, plan: &LinkPlan) {
        self.add([if plan.allows_contraction() {
            "-ffp-contract=on"
        } else {
            "-ffp-contract=off"
        }]);
        let switches = [
            (plan.options.finite_only, "-cl-finite-math-only"),
            (plan.options.unsafe_math, "-cl-unsafe-math-optimizations"),
            (plan.options.correctly_rounded_sqrt, "-cl-fp32-correctly-rounded-divide-sqrt"),
            (flushes_subnormals(plan), "-fdenormal-fp-math-f32=preserve-sign,preserve-sign"),
        ];
        self.add(switches.into_iter().filter_map(|(on, switch)| on.then_some(switch)));
    }

    fn code(&mut self, plan: &LinkPlan, options: &Options) {
        match options.level {
            // At -O0 clang drops the bodies of `inline` functions, and kernels rely on them.
            OptLevel::O0 => self.add(["-O1", "-U__OPTIMIZE__", "-relaxed-aliasing"]),
            level => self.add([format!("-{level:?}")]),
        }
        let kind = match options.debug_info {
            DebugInfo::None => return,
            DebugInfo::Lines => "-debug-info-kind=line-tables-only",
            DebugInfo::Full => "-debug-info-kind=constructor",
        };
        let version = plan.selector.architecture().facts().dwarf_version;
        self.add([kind, &format!("-dwarf-version={version}")]);
    }

    fn preprocessor(&mut self, options: &Options) {
        for change in &options.macros {
            match change {
                Macro::Define(definition) => self.add(["-D", definition]),
                Macro::Undefine(name) => self.add(["-U", name]),
            }
        }
        self.add(["-I", HEADER_FOLDER, "-include", &format!("{HEADER_FOLDER}/{PRELUDE}")]);
        self.add(
            options.include_folders.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]),
        );
        self.add(["-internal-isystem", crate::llvm::CLANG_HEADERS]);
    }
}
