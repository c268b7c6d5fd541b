//! The header that goes ahead of a kernel, for what clang's arguments cannot say.

use alloc::{format, string::String};

use crate::{Accuracy, Architecture, LinkPlan};

/// The CPUs' element types: the name, the type that clang's header builds vectors of, and the size.
const ELEMENTS: [(&str, &str, u32); 10] = [
    ("char", "char", 1),
    ("uchar", "unsigned char", 1),
    ("short", "short", 2),
    ("ushort", "unsigned short", 2),
    ("int", "int", 4),
    ("uint", "unsigned int", 4),
    ("long", "long", 8),
    ("ulong", "unsigned long", 8),
    ("float", "float", 4),
    ("double", "double", 8),
];

/// From 21 on, clang may give `event_t` another type than the libraries do. LLVM inlines such a call
/// only if its result is unused; events carry nothing. clang's full header, which defines
/// `_OPENCL_H_` as nothing, must still be able to declare the functions.
const WITHOUT_EVENTS: &str = "\
#if __clang_major__ >= 21
#define __CLBUILTINS_COPY(call) call
#define __CLBUILTINS_COPY_OPENCL_H_(call) (call, (event_t)0)
#define __CLBUILTINS_PASTE(suffix, call) __CLBUILTINS_COPY##suffix(call)
#define __CLBUILTINS_PICK(suffix, call) __CLBUILTINS_PASTE(suffix, call)
#define async_work_group_copy(...) \\
  __CLBUILTINS_PICK(_OPENCL_H_, async_work_group_copy(__VA_ARGS__))
#define async_work_group_strided_copy(...) \\
  __CLBUILTINS_PICK(_OPENCL_H_, async_work_group_strided_copy(__VA_ARGS__))
#endif
";

impl LinkPlan {
    /// A header for clang's `-include`, to go with [`Self::clang_args`]. It gives ARM's vectors
    /// OpenCL's alignment, and stops a build that would give wrong results with these libraries.
    pub fn clang_prelude(&self) -> String {
        let facts = self.selector.architecture().facts();
        let mut text = self.opening();
        text.extend(facts.has_levels.then(|| self.check_level()));
        text.extend(facts.vector_alignment.map(aligned_vectors));
        text + &self.check_controls() + &clang_workarounds(self.selector.architecture())
    }

    /// The checks for C and C++. Their calls pass at most a register, so a higher level does no harm.
    pub(crate) fn prelude_for_c(&self) -> String {
        let mut text = self.opening();
        if self.selector.architecture().facts().has_levels {
            for feature in self.selector.features() {
                let reason = format!(
                    "the math of {} needs {feature}, and a -march or -m option takes that away; \
                     drop the option, or name the selector of its level",
                    self.selector
                );
                text += &refusal(&format!("!defined __{}__", feature.to_uppercase()), &reason);
            }
        }
        text + &self.check_controls()
    }

    fn opening(&self) -> String {
        let mut text = format!(
            "/* Written by clbuiltins for {}. */\n#pragma clang system_header\n",
            self.target
        );
        text.extend(self.selector.facts().abi_macro.map(|wanted| self.check_abi(wanted)));
        if self.accuracy == Accuracy::Reproducible {
            text += &refusal(
                "defined __FAST_MATH__ || defined __FAST_RELAXED_MATH__ || __FINITE_MATH_ONLY__",
                "fast and finite-only math let the compiler change results; \
                 drop the option, or choose an accuracy other than reproducible",
            );
        }
        text
    }

    /// `wanted` is a macro that only the selector's calling convention defines.
    fn check_abi(&self, wanted: &str) -> String {
        let reason = format!("the libraries of {} are for {}", self.selector, self.triple);
        refusal(&format!("!defined {wanted}"), &reason)
    }

    /// x86 passes a wide vector in registers or in memory depending on AVX and AVX-512, while the
    /// function's symbol stays the same. So a mismatch would link, and give wrong results.
    fn check_level(&self) -> String {
        let bits = self.selector.vector_bits();
        let other_level = match bits {
            512 => "!defined __AVX512F__",
            256 => "!defined __AVX__ || defined __AVX512F__",
            _ => "!defined __SSE2__ || defined __AVX__",
        };
        let reason = format!(
            "the libraries of {} pass vectors in {bits}-bit registers, and a -march or -m option \
             changes that; drop the option, or name the selector of its level",
            self.selector
        );
        refusal(other_level, &reason)
    }

    /// The control modules fix the GPU and the wave size. From 22 on, clang does not show the latter.
    fn check_controls(&self) -> String {
        let Some(controls) = self.controls else { return String::new() };
        let (gpu, wave) = (controls.gpu.name, if controls.wavefrontsize64 { 64 } else { 32 });
        let other_gpu = format!("!defined __{}__", gpu.replace('-', "_"));
        let other_wave =
            format!("defined __AMDGCN_WAVEFRONT_SIZE && __AMDGCN_WAVEFRONT_SIZE != {wave}");
        let reason = format!(
            "the libraries are set for {gpu} and waves of {wave}; \
             give the GPU and the wave size to clbuiltins, not to clang"
        );
        refusal(&other_gpu, &reason) + &refusal(&other_wave, &reason)
    }
}

fn clang_workarounds(architecture: Architecture) -> String {
    match architecture {
        Architecture::Amdgcn => WITHOUT_EVENTS.into(),
        Architecture::Nvptx => refusal(
            "__clang_major__ == 21",
            "clang 21 drops the body of every OpenCL kernel for NVPTX; use another version",
        ),
        _ => String::new(),
    }
}

/// OpenCL aligns a vector to its size, but clang stops at `limit` bytes, as ARM's C does.
fn aligned_vectors(limit: u32) -> String {
    let mut text = String::new();
    for (name, element, size) in ELEMENTS {
        for lanes in [2_u32, 3, 4, 8, 16] {
            let bytes = size * lanes.next_power_of_two();
            if bytes > limit {
                let attributes = format!("ext_vector_type({lanes}), aligned({bytes})");
                text +=
                    &format!("typedef {element} {name}{lanes} __attribute__(({attributes}));\n");
            }
        }
    }
    text
}

fn refusal(condition: &str, reason: &str) -> String {
    format!("#if {condition}\n#error \"{reason}\"\n#endif\n")
}
