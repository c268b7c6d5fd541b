//! Stock clang, with the folder from `export-rocm` where ROCm's would be.

use std::path::Path;

use clbuiltins::{Gpu, LibrarySelector, find_symbol};

use crate::support::{Run, clbuiltins, kernel, llvm, scratch, undefined};

const GPUS: [&str; 6] = ["gfx803", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"];

fn builds_opencl_and_hip(version: u32) {
    let folder = scratch();
    clbuiltins().arg("export-rocm").arg(folder.path().join("libs")).quietly();
    let linker = llvm("clang", version).arg("-print-resource-dir").quietly();
    let linker = Path::new(linker.trim_end()).join("../../../bin");
    // clang 16 knows neither of these.
    for gpu in GPUS.into_iter().filter(|gpu| version > 16 || !["gfx942", "gfx1201"].contains(gpu)) {
        let clang = || {
            let mut clang = llvm("clang", version);
            clang.current_dir(&folder).args([
                "--rocm-device-lib-path=libs",
                "-O2",
                "-c",
                "-o",
                "k.o",
            ]);
            clang
        };
        let mut opencl = clang();
        opencl.args(["-target", "amdgcn-amd-amdhsa"]).arg(format!("-mcpu={gpu}"));
        opencl.arg(kernel("sampler.cl")).quietly();
        assert_eq!(undefined(&folder.path().join("k.o")), [].into(), "OpenCL on {gpu}");

        let mut hip = clang();
        hip.args(["--cuda-device-only", "--no-gpu-bundle-output", "-nogpuinc", "-B"]).arg(&linker);
        hip.args(["-include", "__clang_hip_runtime_wrapper.h"])
            .arg(format!("--offload-arch={gpu}"));
        hip.arg(kernel("math.hip")).quietly();
        assert_eq!(undefined(&folder.path().join("k.o")), [].into(), "HIP on {gpu}");
    }
}

#[test]
fn clang_16() {
    builds_opencl_and_hip(16);
}

#[test]
fn clang_19() {
    builds_opencl_and_hip(19);
}

#[test]
fn clang_22() {
    builds_opencl_and_hip(22);
}

#[test]
fn every_ocml_name_in_clangs_hip_headers_is_defined() {
    for version in [16, 19, 22] {
        let resources = llvm("clang", version).arg("-print-resource-dir").quietly();
        let header = Path::new(resources.trim_end()).join("include/__clang_hip_math.h");
        let text = std::fs::read_to_string(header).unwrap();
        let words = text.split(|c: char| c != '_' && !c.is_ascii_alphanumeric());
        let mut names: Vec<_> = words.filter(|word| word.starts_with("__ocml_")).collect();
        assert!(names.len() > 100);
        names.retain(|name| {
            find_symbol(LibrarySelector::GPU_Library_HSAIL, name).unwrap().is_none()
        });
        assert!(names.is_empty(), "clang {version} calls {names:?}");
    }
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
