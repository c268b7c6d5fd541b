//! Links the shared library so that it can live beside other OpenCL platforms.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Its threads outlive `dlclose`, and the cache of kernels is keyed by the build id.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libclbc_opencl.so,-z,nodelete,--build-id");
    // A private, hidden copy of LLVM shares no symbol and no option with another platform's.
    if let Ok(folder) = env::var("DEP_CLBC_LLVM_STATIC") {
        println!("cargo::rustc-cdylib-link-arg=-L{folder}");
    } else if let Ok(lib) = env::var("DEP_CLBC_LLVM_LIB") {
        println!(
            "cargo::warning=LLVM's static libraries are missing, so the platform will share the process's LLVM"
        );
        println!("cargo::rustc-link-arg=-Wl,-rpath,{lib}");
    }
}
