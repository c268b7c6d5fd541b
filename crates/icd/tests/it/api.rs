//! The API, through the clients in C.

use std::fs;
use std::process::Command;

use crate::{Home, in_crate, library, output};

fn run(client: &str) -> String {
    output(&mut Home::new().client(client))
}

#[test]
fn bad_handles_get_their_error_codes() {
    run("handles");
}

#[test]
fn queues_and_events() {
    run("queues");
}

#[test]
fn buffers() {
    run("buffers");
}

#[test]
fn images() {
    run("images");
}

#[test]
fn programs_and_kernels() {
    assert_eq!(run("programs"), "7: 3 of 7\ndone\n");
}

#[test]
fn options_choose_the_accuracy() {
    run("accuracies");
}

#[test]
fn any_thread_may_call() {
    run("threads");
}

#[test]
fn memory_stays_flat() {
    print!("{}", run("cycles"));
}

/// `result.c` saved it from `version-1.cl`, with `-cl-std=CL3.0 --selector CPU64_Library_Generic`.
#[test]
#[cfg(target_arch = "x86_64")]
fn a_binary_of_version_1_still_runs() {
    let binary = in_crate("tests/fixtures/version-1.bin");
    assert_eq!(output(Home::new().client("result").arg("binary").arg(binary)), "1271");
}

#[test]
fn the_environment_adds_options() {
    let home = Home::new();
    let mut client = home.client("result");
    client.args(["source", "kernel void k(global int *x) { *x = N; }", "-DN=1"]);
    assert_eq!(output(client.env("CLBC_BUILD_OPTIONS", "-UN -DN=2")), "2");
}

/// The client links neither libm nor libgcc_s.
#[test]
fn a_kernel_finds_what_the_back_end_calls() {
    let source = "kernel void k(global int *x) {
        *x = 100 * __builtin_sinf(*x + 1) + ((__int128)(*x + 9) << 70) / ((__int128)(*x + 3) << 69);
    }";
    assert_eq!(output(Home::new().client("result").args(["source", source, ""])), "90");
}

#[test]
fn the_installed_files_make_a_platform() {
    let home = Home::new();
    fs::create_dir(home.path("built")).unwrap();
    std::os::unix::fs::symlink(library(), home.path("built/libclbc_opencl.so")).unwrap();
    // The other parts have tests of their own.
    for other in ["libclbuiltins_c.a", "libclbuiltins_c.so", "libamdhsacl64.so"] {
        fs::write(home.path("built").join(other), "").unwrap();
    }
    let mut install = Command::new(env!("CARGO"));
    install.args(["xtask", "install", "--no-mvec", "--from"]).arg(home.path("built"));
    output(install.arg("--prefix").arg(home.path("a prefix")));
    let mut client = home.client("neighbours");
    client.env("OCL_ICD_VENDORS", home.path("a prefix/etc/OpenCL/vendors"));
    assert_eq!(output(&mut client), "clbc\n");
}

#[test]
fn it_keeps_its_llvm_to_itself() {
    let exports = output(Command::new("nm").args(["-D", "--defined-only", "-j"]).arg(library()));
    assert_eq!(
        exports,
        "clGetExtensionFunctionAddress\nclGetPlatformInfo\nclIcdGetPlatformIDsKHR\n"
    );
    let folder = |version| output(Command::new(format!("llvm-config-{version}")).arg("--libdir"));
    let others = [(15, "libclang-cpp.so.15"), (22, "libclang-cpp.so")];
    let home = Home::new();
    for (version, name) in others {
        let other = format!("{}/{name}", folder(version).trim());
        assert_eq!(output(home.client("neighbours").arg(other).env("CLBC_CACHE", "off")), "clbc\n");
    }
}

#[test]
#[ignore = "needs Debian's PoCL and Mesa"]
fn ci_it_runs_beside_other_platforms() {
    let home = Home::new();
    for name in ["pocl.icd", "mesa.icd"] {
        fs::copy(format!("/etc/OpenCL/vendors/{name}"), home.path("vendors").join(name)).unwrap();
    }
    let names = output(&mut home.client("neighbours"));
    let mut names: Vec<&str> = names.lines().collect();
    names.sort();
    assert_eq!(names, ["Clover", "Portable Computing Language", "clbc"]);
}
