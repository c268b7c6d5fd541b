// Generated from manifest.toml by `cargo xtask tables`. Do not edit.

use crate::Capability::*;
use crate::selector::SelectorFacts;
use crate::{Architecture, FrontEnd};

const GPU_LIBRARY_EVERGREEN: SelectorFacts = SelectorFacts {
    summary: "AMD Evergreen and Northern Islands (r600); no double",
    family: "amdil",
    architecture: Architecture::R600,
    triple: "r600-unknown-unknown",
    cpu: "cypress",
    pointer_bits: 32,
    capabilities: &[Base],
    has_program_variables: false,
    layout: Some(
        "e-p:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1",
    ),
    link_args: &["-Wno-linker-warnings"],
    ..SelectorFacts::DEFAULT
};

const GPU_LIBRARY_SI: SelectorFacts = SelectorFacts {
    summary: "AMD gfx6, 32-bit size_t",
    architecture: Architecture::Amdgcn,
    triple: "amdgcn-mesa-mesa3d",
    cpu: "gfx600",
    front_end: Some(FrontEnd { triple: "r600-unknown-unknown", cpu: "cayman" }),
    capabilities: &[Base, Fp64, Int64Atomics],
    has_mesa_abi: true,
    ..GPU_LIBRARY_EVERGREEN
};

const GPU_LIBRARY_CI: SelectorFacts =
    SelectorFacts { summary: "AMD gfx7, 32-bit size_t", cpu: "gfx700", ..GPU_LIBRARY_SI };

const GPU64_LIBRARY_SI: SelectorFacts = SelectorFacts {
    summary: "AMD gfx6, not HSA",
    family: "amdil",
    architecture: Architecture::Amdgcn,
    triple: "amdgcn-mesa-mesa3d",
    cpu: "gfx600",
    pointer_bits: 64,
    capabilities: &[Base, Fp64, Int64Atomics, Images],
    has_mesa_abi: true,
    has_program_variables: false,
    layout: Some(
        "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7",
    ),
    link_args: &["-Wno-linker-warnings"],
    ..SelectorFacts::DEFAULT
};

const GPU64_LIBRARY_CI: SelectorFacts =
    SelectorFacts { summary: "AMD gfx7, not HSA", cpu: "gfx700", ..GPU64_LIBRARY_SI };

const GPU_LIBRARY_HSAIL: SelectorFacts = SelectorFacts {
    summary: "AMD gfx7 to gfx13 under ROCm",
    family: "hsail",
    architecture: Architecture::Amdgcn,
    triple: "amdgcn-amd-amdhsa",
    cpu: "gfx900",
    pointer_bits: 64,
    capabilities: &[
        Base,
        Fp64,
        Fp16,
        Int64Atomics,
        GenericAddressSpace,
        C11Atomics,
        FloatSubnormals,
        Images,
        Printf,
        SubGroups,
        WorkGroupCollectives,
        MediaOps,
    ],
    has_controls: true,
    ..SelectorFacts::DEFAULT
};

const CPU64_LIBRARY_GENERIC: SelectorFacts = SelectorFacts {
    summary: "x86-64, SSE2",
    family: "x86",
    architecture: Architecture::X86,
    triple: "x86_64-unknown-linux-gnu",
    cpu: "x86-64",
    pointer_bits: 64,
    vector_bits: 128,
    capabilities: &[
        Base,
        Fp64,
        Int64Atomics,
        GenericAddressSpace,
        C11Atomics,
        FloatSubnormals,
        Images,
        Printf,
        SubGroups,
        WorkGroupCollectives,
    ],
    abi_macro: Some("__x86_64__"),
    host_arch: Some("x86_64"),
    emulator: Some("qemu-x86_64"),
    ..SelectorFacts::DEFAULT
};

const CPU64_LIBRARY_AVX: SelectorFacts = SelectorFacts {
    summary: "x86-64, AVX",
    features: &["avx"],
    vector_bits: 256,
    ..CPU64_LIBRARY_GENERIC
};

const CPU64_LIBRARY_FMA4: SelectorFacts = SelectorFacts {
    summary: "x86-64, AVX with FMA4",
    features: &["avx", "fma4"],
    ..CPU64_LIBRARY_AVX
};

const CPU_LIBRARY_GENERIC: SelectorFacts = SelectorFacts {
    summary: "i686, SSE2",
    family: "x86",
    architecture: Architecture::X86,
    triple: "i686-unknown-linux-gnu",
    cpu: "i686",
    features: &["sse2"],
    pointer_bits: 32,
    vector_bits: 128,
    capabilities: &[
        Base,
        Fp64,
        Int64Atomics,
        GenericAddressSpace,
        C11Atomics,
        FloatSubnormals,
        Images,
        Printf,
        SubGroups,
        WorkGroupCollectives,
    ],
    abi_macro: Some("__i386__"),
    host_arch: Some("x86"),
    emulator: Some("qemu-i386"),
    ..SelectorFacts::DEFAULT
};

const CPU_LIBRARY_AVX: SelectorFacts = SelectorFacts {
    summary: "i686, AVX",
    features: &["avx"],
    vector_bits: 256,
    ..CPU_LIBRARY_GENERIC
};

const CPU_LIBRARY_FMA4: SelectorFacts =
    SelectorFacts { summary: "i686, AVX with FMA4", features: &["avx", "fma4"], ..CPU_LIBRARY_AVX };

const CPU_LIBRARY_ARM: SelectorFacts = SelectorFacts {
    summary: "ARMv7-A, NEON, hard float",
    family: "arm",
    architecture: Architecture::Arm,
    triple: "armv7-unknown-linux-gnueabihf",
    cpu: "generic",
    features: &["neon"],
    pointer_bits: 32,
    vector_bits: 128,
    capabilities: &[
        Base,
        Fp64,
        Int64Atomics,
        GenericAddressSpace,
        C11Atomics,
        Images,
        Printf,
        SubGroups,
        WorkGroupCollectives,
    ],
    abi_macro: Some("__ARM_PCS_VFP"),
    host_arch: Some("arm"),
    emulator: Some("qemu-arm"),
    ..SelectorFacts::DEFAULT
};

const CPU64_LIBRARY_AVX2: SelectorFacts = SelectorFacts {
    summary: "x86-64-v3",
    cpu: "x86-64-v3",
    features: &["avx2", "fma", "f16c"],
    capabilities: &[
        Base,
        Fp64,
        Fp16,
        Int64Atomics,
        GenericAddressSpace,
        C11Atomics,
        FloatSubnormals,
        Images,
        Printf,
        SubGroups,
        WorkGroupCollectives,
    ],
    ..CPU64_LIBRARY_AVX
};

const CPU64_LIBRARY_AVX512: SelectorFacts = SelectorFacts {
    summary: "x86-64-v4",
    cpu: "x86-64-v4",
    features: &["avx512f", "avx512dq", "avx512bw", "avx512vl"],
    vector_bits: 512,
    ..CPU64_LIBRARY_AVX2
};

const CPU64_LIBRARY_AARCH64: SelectorFacts = SelectorFacts {
    summary: "ARMv8-A",
    family: "arm",
    architecture: Architecture::Aarch64,
    triple: "aarch64-unknown-linux-gnu",
    cpu: "generic",
    features: &["neon"],
    pointer_bits: 64,
    vector_bits: 128,
    capabilities: &[
        Base,
        Fp64,
        Fp16,
        Int64Atomics,
        GenericAddressSpace,
        C11Atomics,
        FloatSubnormals,
        Images,
        Printf,
        SubGroups,
        WorkGroupCollectives,
    ],
    abi_macro: Some("__aarch64__"),
    host_arch: Some("aarch64"),
    emulator: Some("qemu-aarch64"),
    ..SelectorFacts::DEFAULT
};

const GPU64_LIBRARY_NVPTX: SelectorFacts = SelectorFacts {
    summary: "NVIDIA sm_70 and later",
    family: "nvptx",
    architecture: Architecture::Nvptx,
    triple: "nvptx64-nvidia-cuda",
    cpu: "sm_70",
    pointer_bits: 64,
    capabilities: &[Base, Fp64, Fp16, Int64Atomics, FloatSubnormals, Printf],
    link_args: &["-Wno-linker-warnings"],
    ..SelectorFacts::DEFAULT
};

/// In the order of the enum.
pub static FACTS: &[SelectorFacts] = &[
    GPU_LIBRARY_EVERGREEN,
    GPU_LIBRARY_SI,
    GPU_LIBRARY_CI,
    GPU64_LIBRARY_SI,
    GPU64_LIBRARY_CI,
    GPU_LIBRARY_HSAIL,
    CPU64_LIBRARY_GENERIC,
    CPU64_LIBRARY_AVX,
    CPU64_LIBRARY_FMA4,
    CPU_LIBRARY_GENERIC,
    CPU_LIBRARY_AVX,
    CPU_LIBRARY_FMA4,
    CPU_LIBRARY_ARM,
    CPU64_LIBRARY_AVX2,
    CPU64_LIBRARY_AVX512,
    CPU64_LIBRARY_AARCH64,
    GPU64_LIBRARY_NVPTX,
];
