//! Stock clang's CUDA, with the file from `export-libdevice` where NVIDIA's would be.

use std::fs;
use std::path::Path;
use std::process::Command;

use clbuiltins::{Accuracy, LibrarySelector, find_symbol};

use crate::support::{Run, clbuiltins, for_each_clang, kernel, llvm, program};
use crate::support::{pypi, scratch, undefined, write};

const FILE: &str = "cuda/nvvm/libdevice/libdevice.10.bc";

fn export(folder: &Path, accuracy: Accuracy) {
    let mut command = clbuiltins();
    command.current_dir(folder).args(["export-libdevice", "cuda", "--accuracy", accuracy.name()]);
    assert_eq!(command.quietly(), format!("{FILE}\n"));
}

/// The recipe of docs/nvidia.md.
fn clang(version: u32, folder: &Path) -> Command {
    let mut clang = llvm("clang", version);
    clang.current_dir(folder).args(["--cuda-device-only", "--offload-arch=sm_80", "-nocudalib"]);
    clang.args(["-Xclang", "-mlink-builtin-bitcode", "-Xclang", FILE]);
    clang.args((version > 15).then_some("--no-default-config"));
    clang
}

/// The PTX of a source that needs none of CUDA's headers.
fn ptx(version: u32, folder: &Path, source: &str, options: &[&str]) -> String {
    let head = "#define __device__ __attribute__((device))
        #include <__clang_cuda_libdevice_declares.h>\n";
    write(folder.join("k.cu"), [head, source].concat());
    let mut clang = clang(version, folder);
    clang.args([
        "-nocudainc",
        "--cuda-feature=+ptx70",
        "-Wno-unknown-cuda-version",
        "-S",
        "k.cu",
        "-o-",
    ]);
    clang.args(options).quietly()
}

for_each_clang!(the_options_choose_the_instructions, |version| {
    let folder = scratch();
    export(folder.path(), Accuracy::Precise);
    let source = "__attribute__((global)) void k(float *x, double *d) {
        x[0] = __nv_fadd_rd(x[0], x[1]) + __nv_sqrtf(x[2]) + __nv_erfinvf(x[3]) + __nv_normf(3, x);
        d[0] = __nv_j0(d[0]) + __nv_pow(d[1], d[2]);
    }";
    let mut cases = vec![
        ("-O0", "add.rm.f32"),
        ("-O2", "add.rm.f32"),
        ("-O2", "sqrt.approx.f32"),
        ("-O2 -fgpu-flush-denormals-to-zero", "add.rm.ftz.f32"),
    ];
    let rounds_roots = "-O2 -mllvm -nvvm-reflect-add=__CUDA_PREC_SQRT=1";
    cases.extend((version >= 22).then_some((rounds_roots, "sqrt.rn.f32")));
    for (options, instruction) in cases {
        let text = ptx(version, folder.path(), source, &Vec::from_iter(options.split(' ')));
        assert!(text.contains(instruction), "{options} gives no {instruction}");
        assert!(!text.contains(".extern"), "{options} leaves a name undefined");
    }
});

for_each_clang!(every_name_that_clang_calls_is_defined, |version| {
    let resources = llvm("clang", version).arg("-print-resource-dir").quietly();
    let read =
        |name| fs::read_to_string(Path::new(resources.trim_end()).join("include").join(name));
    let text =
        ["__clang_cuda_math.h", "__clang_cuda_device_functions.h"].map(|name| read(name).unwrap());
    let words =
        text.iter().flat_map(|text| text.split(|c: char| c != '_' && !c.is_ascii_alphanumeric()));
    let names: Vec<_> = words.filter(|word| word.starts_with("__nv_")).collect();
    assert!(names.len() > 300);
    let is_missing =
        |name: &&&str| find_symbol(LibrarySelector::GPU64_Library_NVPTX, name).unwrap().is_none();
    // The SIMD functions left libdevice with CUDA 9.2.
    let missing: Vec<_> =
        names.iter().filter(is_missing).filter(|name| !name.starts_with("__nv_v")).collect();
    assert!(missing.is_empty(), "{missing:?}");
});

/// So a program's own `rsqrt` or `min` cannot take the place of ours.
#[test]
fn only_libdevices_names_are_visible() {
    let folder = scratch();
    for &accuracy in Accuracy::ALL {
        export(folder.path(), accuracy);
        let file = folder.path().join(FILE);
        llvm("opt", 15).args(["-passes=verify", "-disable-output"]).arg(&file).quietly();
        let mut nm = llvm("llvm-nm", 22);
        let names = nm.args(["--extern-only", "--defined-only", "-j"]).arg(&file).quietly();
        assert!(
            names.contains("__nv_sinf\n") && names.lines().all(|name| name.starts_with("__nv_"))
        );
        assert_eq!(undefined(&file), ["__nvvm_reflect".to_owned()].into());
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let folder = scratch();
    write(folder.path().join("taken"), "");
    let outcome = clbuiltins().current_dir(&folder).args(["export-libdevice", "taken"]).outcome();
    assert!(outcome.code == Some(1) && outcome.stderr.contains("taken"), "{}", outcome.stderr);
}

#[test]
#[ignore = "fetches CUDA's headers and assembler"]
fn ci_cudas_own_headers_and_assembler_take_it() {
    let folder = scratch();
    let packages = [
        "cuda-nvcc-cu12==12.9.*",
        "cuda-runtime-cu12==12.9.*",
        "cuda-cccl-cu12==12.9.*",
        "curand-cu12",
    ];
    let parts = pypi("cuda", &packages.map(|name| format!("nvidia-{name}"))).join("nvidia");
    fs::create_dir_all(folder.path().join("sdk/lib64")).unwrap();
    let mut copy = program("cp");
    copy.current_dir(&parts).args(["-r", "cuda_nvcc/bin"]);
    copy.args(
        ["cuda_nvcc", "cuda_runtime", "cuda_cccl", "curand"].map(|part| format!("{part}/include")),
    );
    copy.arg(folder.path().join("sdk")).quietly();
    for (accuracy, level) in
        [(Accuracy::Precise, "-O0"), (Accuracy::Precise, "-O2"), (Accuracy::Reproducible, "-O2")]
    {
        export(folder.path(), accuracy);
        let mut clang = clang(22, folder.path());
        clang.args(["--cuda-path=sdk", "-Wno-unknown-cuda-version", level, "-c", "-o", "k.cubin"]);
        clang.arg(kernel("math.cu")).quietly();
        assert_eq!(undefined(&folder.path().join("k.cubin")), [].into());
    }
}
