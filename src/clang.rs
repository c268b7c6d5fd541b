//! The clang arguments under which a kernel matches its libraries.

use alloc::{format, string::String, vec::Vec};

use crate::generated::libraries::{AS_BUILTINS, CONTROLS};
use crate::{Capabilities, Capability, LibraryDescriptor, LinkPlan};

impl Capabilities {
    /// The front-end argument that turns on these extensions and features and no others.
    pub fn cl_ext(self) -> String {
        let names = self.extensions().flat_map(|name| [",+", name]);
        core::iter::once("-cl-ext=-all").chain(names).collect()
    }

    /// The macros that go with [`Self::cl_ext`] and that some clang does not define by itself.
    pub fn macros(self) -> impl Iterator<Item = &'static str> {
        const ONLY_IN_HEADERS: [&str; 3] = [
            "__opencl_c_atomic_scope_device",
            "__opencl_c_atomic_scope_all_devices",
            "__opencl_c_work_group_collective_functions",
        ];
        let images = self.contains(Capability::Images).then_some("__IMAGE_SUPPORT__");
        self.extensions().filter(|name| ONLY_IN_HEADERS.contains(name)).chain(images)
    }
}

impl LinkPlan {
    /// Arguments for the `clang` command, version 15 or later: the target, the extensions and
    /// the options. They name no library, no language version and no optimisation level.
    /// [`Self::clang_prelude`] goes with them.
    pub fn clang_args(&self) -> Vec<String> {
        let mut args = self.target_args();
        args.extend(["-Xclang".into(), self.cl_ext()]);
        args.extend(self.definitions());
        let options = [
            (self.options.finite_only, "-cl-finite-math-only"),
            (self.options.unsafe_math, "-cl-unsafe-math-optimizations"),
            (self.options.denorms_are_zero, "-cl-denorms-are-zero"),
            (self.options.correctly_rounded_sqrt, "-cl-fp32-correctly-rounded-divide-sqrt"),
        ];
        args.extend(options.iter().filter(|option| option.0).map(|option| option.1.into()));
        args.extend(self.contraction_argument());
        args
    }

    /// [`Capabilities::cl_ext`], and the features that need a loader rather than a library.
    pub fn cl_ext(&self) -> String {
        let mut argument = self.capabilities.cl_ext();
        if self.selector.facts().has_program_variables {
            argument += ",+__opencl_c_program_scope_global_variables";
        }
        argument
    }

    /// The `-D` arguments that go with the target and the options.
    pub fn definitions(&self) -> Vec<String> {
        let mut args: Vec<_> =
            self.capabilities.macros().map(|name| format!("-D{name}=1")).collect();
        // No control constant tells these libraries of the option, so LLVM's own root is used.
        if self.selector.facts().has_mesa_abi && self.options.correctly_rounded_sqrt {
            args.push("-Dsqrt=__builtin_elementwise_sqrt".into());
        }
        args
    }

    pub(crate) fn contraction_argument(&self) -> Option<String> {
        (!self.allows_contraction()).then(|| "-ffp-contract=off".into())
    }

    pub(crate) fn target_args(&self) -> Vec<String> {
        let triple = self.front_end.map_or(self.triple, |front_end| front_end.triple);
        let mut args: Vec<String> = ["-target", triple].map(String::from).into();
        self.push_processor(&mut args);
        args.extend(self.version_argument());
        args
    }

    fn push_processor(&self, args: &mut Vec<String>) {
        if let Some(front_end) = self.front_end {
            args.extend([format!("-mcpu={}", front_end.cpu), "-nogpulib".into()]);
            return;
        }
        let facts = self.selector.architecture().facts();
        args.extend(facts.cpu_option.map(|option| format!("{option}{}", self.target.target_id())));
        if let Some(option) = facts.feature_option {
            args.extend(self.selector.features().iter().map(|name| format!("{option}{name}")));
        }
        args.extend(facts.clang_args.iter().map(|&argument| argument.into()));
        let Some(gpu) = self.gpu else { return };
        if self.features.iter().any(|feature| feature == "+wavefrontsize64") {
            args.push("-mwavefrontsize64".into());
        }
        // To move a private array into local memory, LLVM reads the group's size from where Mesa has the arguments.
        if self.selector.facts().has_mesa_abi {
            args.extend(["-mllvm", "-disable-promote-alloca-to-lds"].map(Into::into));
        }
        if let Some(feature) = gpu.ptx_feature {
            args.extend(["-Xclang", "-target-feature", "-Xclang", feature].map(Into::into));
        }
    }

    fn version_argument(&self) -> Option<String> {
        self.module_version().map(|version| format!("-mcode-object-version={version}"))
    }

    /// The target of [`Self::clang_args`], as clang's front end takes it when it runs alone
    /// (`-cc1`). For the other crates of this project.
    #[doc(hidden)]
    pub fn cc1_target_args(&self) -> Vec<String> {
        let mut args = Vec::new();
        if let Some(front_end) = self.front_end {
            args.extend(["-triple", front_end.triple, "-target-cpu", front_end.cpu]);
        } else {
            // clang 22 does not know NVIDIA's family targets, such as sm_100f; the back end does.
            let member = self.cpu.strip_suffix('f').filter(|name| name.starts_with("sm_"));
            args.extend(["-triple", self.triple, "-target-cpu", member.unwrap_or(self.cpu)]);
            args.extend(self.features.iter().flat_map(|feature| ["-target-feature", feature]));
            let facts = self.selector.architecture().facts();
            args.extend(facts.cc1_args);
            if facts.is_position_independent {
                args.extend(["-pic-level", "2", "-fhalf-no-semantic-interposition"]);
            }
        }
        args.into_iter().map(String::from).chain(self.version_argument()).collect()
    }

    /// Arguments for the `clang` command that link these files, which hold [`Self::modules`].
    ///
    /// What clang links as builtins becomes internal, but also gets the kernel's floating-point
    /// options, under which back ends rewrite exact steps. So the math is linked as plain files.
    pub fn clang_link_args<S: From<&'static str>>(
        &self,
        files: impl IntoIterator<Item = S>,
    ) -> Vec<S> {
        let mut args: Vec<S> =
            self.selector.facts().link_args.iter().copied().map(S::from).collect();
        let as_builtins = |module: &LibraryDescriptor| {
            AS_BUILTINS.contains(&module.name) || CONTROLS.contains(module)
        };
        for (place, file) in files.into_iter().enumerate() {
            let option = match self.modules.get(place).is_none_or(as_builtins) {
                true => "-mlink-builtin-bitcode",
                false => "-mlink-bitcode-file",
            };
            args.extend(["-Xclang", option, "-Xclang"].map(S::from));
            args.push(file);
        }
        args
    }
}
