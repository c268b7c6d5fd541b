//! The selectors and what the manifest says of each.

use core::{fmt, str::FromStr};

use crate::{Capabilities, Capability, Error};

include!(concat!(env!("OUT_DIR"), "/selectors.rs"));

/// The LLVM back end that a selector's code goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Architecture {
    /// AMD's GPUs before GCN.
    R600,
    /// AMD's GPUs from gfx6 on.
    Amdgcn,
    /// NVIDIA's GPUs.
    Nvptx,
    /// i686 and x86-64.
    X86,
    /// 32-bit ARM.
    Arm,
    /// 64-bit ARM.
    Aarch64,
}

impl Architecture {
    /// Whether kernels run on a GPU, and so need no host hooks.
    pub fn is_gpu(self) -> bool {
        matches!(self, Self::R600 | Self::Amdgcn | Self::Nvptx)
    }
}

/// What clang compiles for where the back end has no front end with the right pointer size.
///
/// The module's triple, layout and processor must be replaced before code generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FrontEnd {
    /// clang's triple.
    pub triple: &'static str,
    /// clang's processor.
    pub cpu: &'static str,
}

struct Facts {
    name: &'static str,
    summary: &'static str,
    family: &'static str,
    architecture: Architecture,
    triple: &'static str,
    cpu: &'static str,
    front_end: Option<FrontEnd>,
    features: &'static [&'static str],
    pointer_bits: u32,
    vector_bits: u32,
    capabilities: Capabilities,
}

impl LibrarySelector {
    fn facts(self) -> &'static Facts {
        &FACTS[self as usize]
    }

    /// The public name, such as `GPU_Library_HSAIL`.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    /// What it is for, in a few words.
    pub fn summary(self) -> &'static str {
        self.facts().summary
    }

    /// The cargo feature that embeds its libraries.
    pub fn family(self) -> &'static str {
        self.facts().family
    }

    /// The back end.
    pub fn architecture(self) -> Architecture {
        self.facts().architecture
    }

    /// The back end's triple.
    pub fn triple(self) -> &'static str {
        self.facts().triple
    }

    /// The processor that is used when none is named.
    pub fn cpu(self) -> &'static str {
        self.facts().cpu
    }

    /// What clang compiles for, where that is not [`triple`](Self::triple).
    pub fn front_end(self) -> Option<FrontEnd> {
        self.facts().front_end
    }

    /// The least target features that its libraries need, with no `+`.
    pub fn features(self) -> &'static [&'static str] {
        self.facts().features
    }

    /// The width of `size_t`.
    pub fn pointer_bits(self) -> u32 {
        self.facts().pointer_bits
    }

    /// The width of a vector register; 0 on GPUs, whose lanes are work-items.
    pub fn vector_bits(self) -> u32 {
        self.facts().vector_bits
    }

    /// All that its libraries provide. One GPU may have less: see [`link_plan`](crate::link_plan).
    pub fn capabilities(self) -> Capabilities {
        self.facts().capabilities
    }

    pub(crate) fn find(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|selector| selector.name().eq_ignore_ascii_case(name))
    }

    /// Whether this machine's processor runs the selector's code natively.
    #[cfg(feature = "std")]
    pub fn runs_on_host(self) -> bool {
        let architecture = match self.architecture() {
            Architecture::X86 => cfg!(any(target_arch = "x86", target_arch = "x86_64")),
            Architecture::Arm => cfg!(target_arch = "arm"),
            Architecture::Aarch64 => cfg!(target_arch = "aarch64"),
            Architecture::R600 | Architecture::Amdgcn | Architecture::Nvptx => false,
        };
        architecture
            && self.pointer_bits() == usize::BITS
            && self.features().iter().all(|feature| host_has(feature))
    }

    /// The fastest selector that this machine's processor runs.
    #[cfg(feature = "std")]
    pub fn host() -> Result<Self, Error> {
        let usable = Self::ALL.iter().copied().filter(|selector| selector.runs_on_host());
        let best = usable.max_by_key(|one| (one.vector_bits(), one.features().len()));
        best.ok_or(Error::UnsupportedHost)
    }
}

#[cfg(all(feature = "std", any(target_arch = "x86", target_arch = "x86_64")))]
fn host_has(feature: &str) -> bool {
    macro_rules! detect {
        ($($name:tt)*) => {
            match feature {
                $($name => std::is_x86_feature_detected!($name),)*
                // The standard library cannot name FMA4. The processors that have it are those
                // with AMD's TBM, and first-generation Bulldozer, which then gets plain AVX.
                "fma4" => std::is_x86_feature_detected!("tbm"),
                _ => false,
            }
        };
    }
    detect!("sse2" "avx" "avx2" "fma" "f16c" "avx512f" "avx512dq" "avx512bw" "avx512vl")
}

/// NEON is part of ARMv8-A, and taken for granted on ARMv7-A with hard float.
#[cfg(all(feature = "std", not(any(target_arch = "x86", target_arch = "x86_64"))))]
fn host_has(feature: &str) -> bool {
    feature == "neon"
}

impl fmt::Display for LibrarySelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for LibrarySelector {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::ALL.iter().map(|selector| selector.name());
        Self::find(name.trim()).ok_or_else(|| Error::unknown("selector", name, known))
    }
}
