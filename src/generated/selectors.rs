// Generated from manifest.toml by `cargo xtask tables`. Do not edit.

use crate::library::{List, list, uncased_map};
use strum::{Display, EnumIter, IntoStaticStr, VariantArray};
use uncased::UncasedStr;

/// A target, and with it one ordered list of libraries.
///
/// It prints as it is spelled here and parses in any letter case.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Display,
    EnumIter,
    IntoStaticStr,
    VariantArray,
)]
#[allow(non_camel_case_types, reason = "these are AMD's spellings")]
#[non_exhaustive]
pub enum LibrarySelector {
    /// AMD Evergreen and Northern Islands (r600); no double. Links gpucommon-comm, gpucommon-diff.gpu, gpugen-comm, gpugen-diff.gpu.
    GPU_Library_Evergreen,
    /// AMD gfx6, 32-bit size_t. Links SI-comm, SI-diff.gpu, gpucommon-comm, gpucommon-diff.gpu, gpugen-comm, gpugen-diff.gpu.
    GPU_Library_SI,
    /// AMD gfx7, 32-bit size_t. Links CI-comm, CI-diff.gpu, SI-comm, SI-diff.gpu, gpucommon-comm, gpucommon-diff.gpu, gpugen-comm, gpugen-diff.gpu.
    GPU_Library_CI,
    /// AMD gfx6, not HSA. Links SI-comm, SI-diff.gpu-64, gpucommon-comm, gpucommon-diff.gpu-64, gpugen-comm, gpugen-diff.gpu-64.
    GPU64_Library_SI,
    /// AMD gfx7, not HSA. Links CI-comm, CI-diff.gpu-64, SI-comm, SI-diff.gpu-64, gpucommon-comm, gpucommon-diff.gpu-64, gpugen-comm, gpugen-diff.gpu-64.
    GPU64_Library_CI,
    /// AMD gfx7 to gfx13 under ROCm. Links gcn, hsail-amd-ci, hsail.
    GPU_Library_HSAIL,
    /// x86-64, SSE2. Links cpucommon.x86-64, cpugen.x86-64.
    CPU64_Library_Generic,
    /// x86-64, AVX. Links avx.x86-64, cpucommon.x86-64, cpugen.x86-64.
    CPU64_Library_AVX,
    /// x86-64, AVX with FMA4. Links fma4.x86-64, avx.x86-64, cpucommon.x86-64, cpugen.x86-64.
    CPU64_Library_FMA4,
    /// i686, SSE2. Links cpucommon.x86, cpugen.x86.
    CPU_Library_Generic,
    /// i686, AVX. Links avx.x86, cpucommon.x86, cpugen.x86.
    CPU_Library_AVX,
    /// i686, AVX with FMA4. Links fma4.x86, avx.x86, cpucommon.x86, cpugen.x86.
    CPU_Library_FMA4,
    /// ARMv7-A, NEON, hard float. Links cpucommon.arm, cpugen.arm.
    CPU_Library_ARM,
    /// x86-64-v3. Links avx2.x86-64, avx.x86-64, cpucommon.x86-64, cpugen.x86-64.
    CPU64_Library_AVX2,
    /// x86-64-v4. Links avx512.x86-64, avx2.x86-64, avx.x86-64, cpucommon.x86-64, cpugen.x86-64.
    CPU64_Library_AVX512,
    /// ARMv8-A. Links cpucommon.aarch64, cpugen.aarch64.
    CPU64_Library_AArch64,
    /// NVIDIA sm_70 and later. Links gpucommon.nvptx64, gpugen.nvptx64.
    GPU64_Library_NVPTX,
}

static GPU_LIBRARY_EVERGREEN: List =
    list!("amdil", [GPUCOMMON_COMM, GPUCOMMON_DIFF_GPU, GPUGEN_COMM, GPUGEN_DIFF_GPU]);

static GPU_LIBRARY_SI: List = list!(
    "amdil",
    [SI_COMM, SI_DIFF_GPU, GPUCOMMON_COMM, GPUCOMMON_DIFF_GPU, GPUGEN_COMM, GPUGEN_DIFF_GPU]
);

static GPU_LIBRARY_CI: List = list!(
    "amdil",
    [
        CI_COMM,
        CI_DIFF_GPU,
        SI_COMM,
        SI_DIFF_GPU,
        GPUCOMMON_COMM,
        GPUCOMMON_DIFF_GPU,
        GPUGEN_COMM,
        GPUGEN_DIFF_GPU
    ]
);

static GPU64_LIBRARY_SI: List = list!(
    "amdil",
    [
        SI_COMM,
        SI_DIFF_GPU_64,
        GPUCOMMON_COMM,
        GPUCOMMON_DIFF_GPU_64,
        GPUGEN_COMM,
        GPUGEN_DIFF_GPU_64
    ]
);

static GPU64_LIBRARY_CI: List = list!(
    "amdil",
    [
        CI_COMM,
        CI_DIFF_GPU_64,
        SI_COMM,
        SI_DIFF_GPU_64,
        GPUCOMMON_COMM,
        GPUCOMMON_DIFF_GPU_64,
        GPUGEN_COMM,
        GPUGEN_DIFF_GPU_64
    ]
);

static GPU_LIBRARY_HSAIL: List = list!("hsail", [GCN, HSAIL_AMD_CI, HSAIL]);

static CPU64_LIBRARY_GENERIC: List = list!("x86", [CPUCOMMON_X86_64, CPUGEN_X86_64]);

static CPU64_LIBRARY_AVX: List = list!("x86", [AVX_X86_64, CPUCOMMON_X86_64, CPUGEN_X86_64]);

static CPU64_LIBRARY_FMA4: List =
    list!("x86", [FMA4_X86_64, AVX_X86_64, CPUCOMMON_X86_64, CPUGEN_X86_64]);

static CPU_LIBRARY_GENERIC: List = list!("x86", [CPUCOMMON_X86, CPUGEN_X86]);

static CPU_LIBRARY_AVX: List = list!("x86", [AVX_X86, CPUCOMMON_X86, CPUGEN_X86]);

static CPU_LIBRARY_FMA4: List = list!("x86", [FMA4_X86, AVX_X86, CPUCOMMON_X86, CPUGEN_X86]);

static CPU_LIBRARY_ARM: List = list!("arm", [CPUCOMMON_ARM, CPUGEN_ARM]);

static CPU64_LIBRARY_AVX2: List =
    list!("x86", [AVX2_X86_64, AVX_X86_64, CPUCOMMON_X86_64, CPUGEN_X86_64]);

static CPU64_LIBRARY_AVX512: List =
    list!("x86", [AVX512_X86_64, AVX2_X86_64, AVX_X86_64, CPUCOMMON_X86_64, CPUGEN_X86_64]);

static CPU64_LIBRARY_AARCH64: List = list!("arm", [CPUCOMMON_AARCH64, CPUGEN_AARCH64]);

static GPU64_LIBRARY_NVPTX: List = list!("nvptx", [GPUCOMMON_NVPTX64, GPUGEN_NVPTX64]);

/// Each selector's libraries in link order, by its name.
pub static LISTS: phf::Map<&str, List> = phf::phf_map! {
    "GPU_Library_Evergreen" => GPU_LIBRARY_EVERGREEN,
    "GPU_Library_SI" => GPU_LIBRARY_SI,
    "GPU_Library_CI" => GPU_LIBRARY_CI,
    "GPU64_Library_SI" => GPU64_LIBRARY_SI,
    "GPU64_Library_CI" => GPU64_LIBRARY_CI,
    "GPU_Library_HSAIL" => GPU_LIBRARY_HSAIL,
    "CPU64_Library_Generic" => CPU64_LIBRARY_GENERIC,
    "CPU64_Library_AVX" => CPU64_LIBRARY_AVX,
    "CPU64_Library_FMA4" => CPU64_LIBRARY_FMA4,
    "CPU_Library_Generic" => CPU_LIBRARY_GENERIC,
    "CPU_Library_AVX" => CPU_LIBRARY_AVX,
    "CPU_Library_FMA4" => CPU_LIBRARY_FMA4,
    "CPU_Library_ARM" => CPU_LIBRARY_ARM,
    "CPU64_Library_AVX2" => CPU64_LIBRARY_AVX2,
    "CPU64_Library_AVX512" => CPU64_LIBRARY_AVX512,
    "CPU64_Library_AArch64" => CPU64_LIBRARY_AARCH64,
    "GPU64_Library_NVPTX" => GPU64_LIBRARY_NVPTX
};

/// For each selector, what each accuracy but the default puts in front of its list.
pub static FRONTS: &[[List; 2]] = &[
    [list!("amdil", [FAST_GPUGEN_COMM, FAST_GPUGEN_DIFF_GPU]), list!("amdil", [])],
    [
        list!("amdil", [FAST_SI_COMM, FAST_SI_DIFF_GPU, FAST_GPUGEN_COMM, FAST_GPUGEN_DIFF_GPU]),
        list!("amdil", []),
    ],
    [
        list!(
            "amdil",
            [
                FAST_CI_COMM,
                FAST_CI_DIFF_GPU,
                FAST_SI_COMM,
                FAST_SI_DIFF_GPU,
                FAST_GPUGEN_COMM,
                FAST_GPUGEN_DIFF_GPU
            ]
        ),
        list!("amdil", []),
    ],
    [list!("amdil", [FAST_SI_COMM, FAST_SI_DIFF_GPU_64, FAST_GPUGEN_COMM]), list!("amdil", [])],
    [
        list!(
            "amdil",
            [
                FAST_CI_COMM,
                FAST_CI_DIFF_GPU_64,
                FAST_SI_COMM,
                FAST_SI_DIFF_GPU_64,
                FAST_GPUGEN_COMM
            ]
        ),
        list!("amdil", []),
    ],
    [list!("hsail", []), list!("hsail", [REPRODUCIBLE_GCN])],
    [list!("x86", [FAST_CPUGEN_X86_64]), list!("x86", [REPRODUCIBLE_CPUGEN_X86_64])],
    [
        list!("x86", [FAST_AVX_X86_64, FAST_CPUGEN_X86_64]),
        list!("x86", [REPRODUCIBLE_AVX_X86_64, REPRODUCIBLE_CPUGEN_X86_64]),
    ],
    [
        list!("x86", [FAST_FMA4_X86_64, FAST_AVX_X86_64, FAST_CPUGEN_X86_64]),
        list!(
            "x86",
            [REPRODUCIBLE_FMA4_X86_64, REPRODUCIBLE_AVX_X86_64, REPRODUCIBLE_CPUGEN_X86_64]
        ),
    ],
    [list!("x86", [FAST_CPUGEN_X86]), list!("x86", [REPRODUCIBLE_CPUGEN_X86])],
    [
        list!("x86", [FAST_AVX_X86, FAST_CPUGEN_X86]),
        list!("x86", [REPRODUCIBLE_AVX_X86, REPRODUCIBLE_CPUGEN_X86]),
    ],
    [
        list!("x86", [FAST_FMA4_X86, FAST_AVX_X86, FAST_CPUGEN_X86]),
        list!("x86", [REPRODUCIBLE_FMA4_X86, REPRODUCIBLE_AVX_X86, REPRODUCIBLE_CPUGEN_X86]),
    ],
    [list!("arm", [FAST_CPUGEN_ARM]), list!("arm", [])],
    [
        list!("x86", [FAST_AVX2_X86_64, FAST_AVX_X86_64, FAST_CPUGEN_X86_64]),
        list!(
            "x86",
            [REPRODUCIBLE_AVX2_X86_64, REPRODUCIBLE_AVX_X86_64, REPRODUCIBLE_CPUGEN_X86_64]
        ),
    ],
    [
        list!("x86", [FAST_AVX512_X86_64, FAST_AVX2_X86_64, FAST_AVX_X86_64, FAST_CPUGEN_X86_64]),
        list!(
            "x86",
            [
                REPRODUCIBLE_AVX512_X86_64,
                REPRODUCIBLE_AVX2_X86_64,
                REPRODUCIBLE_AVX_X86_64,
                REPRODUCIBLE_CPUGEN_X86_64
            ]
        ),
    ],
    [list!("arm", [FAST_CPUGEN_AARCH64]), list!("arm", [REPRODUCIBLE_CPUGEN_AARCH64])],
    [list!("nvptx", [FAST_GPUGEN_NVPTX64]), list!("nvptx", [REPRODUCIBLE_GPUGEN_NVPTX64])],
];

/// The selectors by their names, in any letter case.
pub static BY_NAME: phf::Map<&UncasedStr, LibrarySelector> = uncased_map! {
    "GPU_Library_Evergreen" => LibrarySelector::GPU_Library_Evergreen,
    "GPU_Library_SI" => LibrarySelector::GPU_Library_SI,
    "GPU_Library_CI" => LibrarySelector::GPU_Library_CI,
    "GPU64_Library_SI" => LibrarySelector::GPU64_Library_SI,
    "GPU64_Library_CI" => LibrarySelector::GPU64_Library_CI,
    "GPU_Library_HSAIL" => LibrarySelector::GPU_Library_HSAIL,
    "CPU64_Library_Generic" => LibrarySelector::CPU64_Library_Generic,
    "CPU64_Library_AVX" => LibrarySelector::CPU64_Library_AVX,
    "CPU64_Library_FMA4" => LibrarySelector::CPU64_Library_FMA4,
    "CPU_Library_Generic" => LibrarySelector::CPU_Library_Generic,
    "CPU_Library_AVX" => LibrarySelector::CPU_Library_AVX,
    "CPU_Library_FMA4" => LibrarySelector::CPU_Library_FMA4,
    "CPU_Library_ARM" => LibrarySelector::CPU_Library_ARM,
    "CPU64_Library_AVX2" => LibrarySelector::CPU64_Library_AVX2,
    "CPU64_Library_AVX512" => LibrarySelector::CPU64_Library_AVX512,
    "CPU64_Library_AArch64" => LibrarySelector::CPU64_Library_AArch64,
    "GPU64_Library_NVPTX" => LibrarySelector::GPU64_Library_NVPTX
};
