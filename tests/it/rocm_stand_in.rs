//! Stock clang, with the folder from `export-rocm` where ROCm's would be.

use std::path::Path;
use std::process::Command;

use clbuiltins::{Gpu, LibrarySelector, find_symbol};

use crate::support::{Run, clang_with_flags, clbuiltins, for_each_clang};
use crate::support::{kernel, llvm, program, scratch, undefined, write};

const GPUS: [&str; 7] = ["gfx803", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201", "gfx1310"];

/// Writes k.o with the folder `libs`. For HIP, `-c` would also need a linker of the same release.
fn clang(version: u32, folder: &Path) -> Command {
    let mut clang = llvm("clang", version);
    clang.current_dir(folder).args(["--rocm-device-lib-path=libs", "-O2", "-o", "k.o"]);
    clang.args(["-S", "-Xclang", "-emit-obj"]);
    clang
}

fn builds_opencl_and_hip(version: u32) {
    let folder = scratch();
    clbuiltins().arg("export-rocm").arg(folder.path().join("libs")).quietly();
    let is_known = |name: &&str| Gpu::find(name).unwrap().first_llvm <= version;
    for gpu in GPUS.into_iter().filter(is_known) {
        let mut opencl = clang(version, folder.path());
        opencl.args(["-target", "amdgcn-amd-amdhsa"]).arg(format!("-mcpu={gpu}"));
        opencl.arg(kernel("sampler.cl")).quietly();
        assert_eq!(undefined(&folder.path().join("k.o")), [].into(), "OpenCL on {gpu}");

        let mut hip = clang(version, folder.path());
        hip.args(["--cuda-device-only", "--no-gpu-bundle-output", "-nogpuinc"]);
        hip.args(["-include", "__clang_hip_runtime_wrapper.h"])
            .arg(format!("--offload-arch={gpu}"));
        // conda-forge's clang has no C++ headers of its own.
        hip.args(["--sysroot=/", "--gcc-toolchain=/usr"]);
        if version > 15 {
            hip.arg("--no-default-config");
        }
        hip.arg(format!("--target={}-linux-gnu", std::env::consts::ARCH));
        hip.arg(kernel("math.hip")).quietly();
        assert_eq!(undefined(&folder.path().join("k.o")), [].into(), "HIP on {gpu}");
    }
}

for_each_clang!(builds, builds_opencl_and_hip);

/// Only reproducible math computes a float's exponential in double.
#[test]
fn a_reproducible_folder_serves_opencls_and_rocms_names() {
    let folder = scratch();
    let source = "float __ocml_exp_f32(float); kernel void k(global float *x) { *x = NAME(*x); }";
    write(folder.path().join("k.cl"), source);
    for accuracy in ["precise", "reproducible"] {
        let export = ["export-rocm", "libs", "--accuracy", accuracy];
        clbuiltins().current_dir(&folder).args(export).quietly();
        for name in ["-DNAME=exp", "-DNAME=__ocml_exp_f32"] {
            let mut clang = llvm("clang", 22);
            clang.current_dir(&folder).args(["-target", "amdgcn-amd-amdhsa", "-mcpu=gfx942", name]);
            let code =
                clang.args("--rocm-device-lib-path=libs -O2 -S -o - k.cl".split(' ')).quietly();
            assert_eq!(code.contains("v_fma_f64"), accuracy == "reproducible", "{name}");
            assert!(!code.contains("s_swappc"), "{name}");
        }
    }
}

for_each_clang!(controls_are_defined_at_every_level_and_option, |version| {
    let folder = scratch();
    clbuiltins().arg("export-rocm").arg(folder.path().join("libs")).quietly();
    let source = "kernel void k(global float *x, global float2 *v, int n) {
        x[0] = fast_length(*v) + sqrt(x[0]) + rootn(x[1], n) + pow(x[2], x[3]) + pown(x[4], n);
    }";
    write(folder.path().join("k.cl"), source);
    for options in ["-O0", "-O2", "-O2 -cl-fast-relaxed-math"] {
        let mut clang = clang(version, folder.path());
        clang.args(["-target", "amdgcn-amd-amdhsa", "-mcpu=gfx90a", "k.cl"]);
        clang.args(options.split(' ')).quietly();
        assert_eq!(undefined(&folder.path().join("k.o")), [].into(), "{options}");
    }
});

// clang 23 would hang if the call became LLVM's own root.
for_each_clang!(gfx7_takes_the_root_of_a_half, |version| {
    let folder = scratch();
    clbuiltins().arg("export-rocm").arg(folder.path().join("libs")).quietly();
    let source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        kernel void k(global half *x) { *x = sqrt(*x); }";
    write(folder.path().join("k.cl"), source);
    let clang = clang(version, folder.path());
    let mut limited = program("timeout");
    limited.current_dir(&folder).arg("60").arg(clang.get_program()).args(clang.get_args());
    limited.args(["-target", "amdgcn-amd-amdhsa", "-mcpu=gfx700", "k.cl"]).quietly();
    assert_eq!(undefined(&folder.path().join("k.o")), [].into());
});

// ROCm's own compiler optimises before it links, and the optimiser may call for new names.
for_each_clang!(names_from_an_early_optimisation_are_defined, |version| {
    let folder = scratch();
    let source = "kernel void k(global float *x, global float4 *v, int n) {
        x[0] = rootn(x[0], n) + pow(x[1], x[2]) + pown(x[3], n) + powr(x[4], x[5]);
        v[0] = rootn(v[0], (int4)n) + pow(v[1], v[2]);
    }";
    write(folder.path().join("k.cl"), source);
    let mut clang = clang_with_flags(version, folder.path(), &["gfx90a", "--no-link"]);
    clang.current_dir(&folder).args(["-O2", "-fapprox-func", "-mllvm", "-amdgpu-prelink"]);
    clang.args(["-S", "-emit-llvm", "k.cl"]).quietly();
    let names = undefined(&folder.path().join("k.ll"));
    assert_eq!(names.contains("_Z12__rootn_fastfi"), version >= 23, "{names:?}");
    assert_defined(names.iter().map(String::as_str));
});

for_each_clang!(every_ocml_name_in_the_hip_headers_is_defined, |version| {
    let resources = llvm("clang", version).arg("-print-resource-dir").quietly();
    let header = Path::new(resources.trim_end()).join("include/__clang_hip_math.h");
    let text = std::fs::read_to_string(header).unwrap();
    let words = text.split(|c: char| c != '_' && !c.is_ascii_alphanumeric());
    let names: Vec<_> = words.filter(|word| word.starts_with("__ocml_")).collect();
    assert!(names.len() > 100);
    assert_defined(names.into_iter());
});

#[track_caller]
fn assert_defined<'a>(names: impl Iterator<Item = &'a str>) {
    let hsail = LibrarySelector::GPU_Library_HSAIL;
    let missing: Vec<_> =
        names.filter(|name| find_symbol(hsail, name).unwrap().is_none()).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn the_folder_serves_every_gpu() {
    let folder = scratch();
    clbuiltins().arg("export-rocm").arg(folder.path()).quietly();
    let search = clbuiltins::rocm::Search {
        device_lib_paths: vec![folder.path().into()],
        ..Default::default()
    };
    let set = clbuiltins::rocm::detect(&search).device_libs.unwrap();
    let mut amdgcn: Vec<_> =
        Gpu::all().iter().filter(|gpu| gpu.gfx.is_some()).map(|gpu| gpu.name).collect();
    amdgcn.sort();
    assert_eq!(set.gpus().collect::<Vec<_>>(), amdgcn);
    assert!(set.files.contains_key("hip") && set.switch("daz_opt", true).is_some());
}

/// The recipe of docs/rocm.md.
#[test]
#[ignore = "needs MLIR"]
fn ci_mlir_links_math_and_printf() {
    let folder = scratch();
    let root = folder.path();
    clbuiltins().arg("export-rocm").arg(root.join("amdgcn/bitcode")).quietly();
    let linker = program("sh").args(["-c", "command -v ld.lld-22"]).quietly();
    std::fs::create_dir_all(root.join("llvm/bin")).unwrap();
    std::os::unix::fs::symlink(linker.trim_end(), root.join("llvm/bin/ld.lld")).unwrap();
    let compile = |format: &str| {
        let passes = format!(
            "--pass-pipeline=builtin.module(rocdl-attach-target{{chip=gfx942}},\
             gpu.module(convert-gpu-to-rocdl{{chipset=gfx942 runtime=HIP}}),\
             reconcile-unrealized-casts,gpu-module-to-binary{{format={format}}})"
        );
        llvm("mlir-opt", 22).env("ROCM_PATH", root).arg(passes).arg(kernel("print.mlir")).quietly()
    };
    let assembly = compile("isa");
    assert!(assembly.contains("hidden_hostcall_buffer") && assembly.contains("v_exp_f32"));
    assert!(!assembly.contains("@gotpcrel"), "a name is undefined");
    assert!(compile("bin").contains("\\7FELF"));
}
