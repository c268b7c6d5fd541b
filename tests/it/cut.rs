//! Cuts, as stock LLVM sees them. The driver's tests compare every symbol with the whole list.

use std::collections::BTreeSet;

use clbuiltins::{
    LibraryDescriptor, LibrarySelector, Options, cut, find_symbol, lib_descs, link_plan,
};

use crate::support::{LLVM_VERSIONS, Run, llvm, scratch, undefined, write};

const AVX2: LibrarySelector = LibrarySelector::CPU64_Library_AVX2;

fn symbols(selector: LibrarySelector) -> BTreeSet<&'static str> {
    lib_descs(selector).unwrap().iter().flat_map(LibraryDescriptor::symbols).collect()
}

#[test]
fn the_index_holds_what_llvm_finds() {
    let folder = scratch();
    let file = folder.path().join("library.bc");
    for library in lib_descs(LibrarySelector::GPU_Library_HSAIL).unwrap() {
        write(&file, library.bytes);
        let names = llvm("llvm-nm", 22).args(["-gUj", "--quiet"]).arg(&file).quietly();
        assert_eq!(library.symbols().collect::<BTreeSet<_>>(), names.lines().collect());
        assert!(names.lines().all(|name| library.defines(name)));
        assert!(undefined(&file).iter().all(|name| !library.defines(name)));
    }
}

#[test]
fn the_first_definition_is_the_one_found() {
    let library = |selector, name| find_symbol(selector, name).unwrap().map(|found| found.name);
    assert_eq!(
        library(LibrarySelector::CPU64_Library_Generic, "_Z3sinDv8_f"),
        Some("cpugen.x86-64")
    );
    assert_eq!(library(LibrarySelector::CPU64_Library_AVX, "_Z3sinDv8_f"), Some("avx.x86-64"));
    assert_eq!(library(LibrarySelector::GPU_Library_Evergreen, "_Z3sind"), None);
    assert_eq!(library(AVX2, ""), None);
}

/// Reading every body shows that the cutter knows every record in the blobs.
#[test]
fn every_symbol_can_be_cut() {
    for &selector in LibrarySelector::ALL {
        let all = cut(selector, symbols(selector)).unwrap();
        assert!(all.undefined.is_empty() && all.bitcode.len() > 100_000, "{selector}");
    }
}

#[test]
fn samples_link_into_a_kernel_in_every_llvm_with_no_warning() {
    let folder = scratch();
    write(folder.path().join("empty.cl"), "");
    let mut random = fastrand::Rng::with_seed(6);
    for &selector in LibrarySelector::ALL {
        let plan = link_plan(selector.into(), &Options::default()).unwrap();
        for version in LLVM_VERSIONS {
            let sample = random.choose_multiple(symbols(selector), 40);
            let mut clang = llvm("clang", version);
            clang.args(plan.clang_args()).args(["-S", "-emit-llvm", "-O0", "-o-", "empty.cl"]);
            let kernel = clang.current_dir(&folder).quietly();
            let layout = kernel.split("datalayout = ").nth(1).unwrap().split('"').nth(1).unwrap();
            let cut = match (selector.family(), version) {
                ("nvptx", 22) => plan.cut_with_layout(&sample, layout),
                _ => plan.cut(&sample),
            };
            write(folder.path().join("kernel.ll"), &kernel);
            write(folder.path().join("cut.bc"), cut.bitcode);
            // llvm-link reads all of a module, and verifies it, when told not to be lazy.
            let mut link = llvm("llvm-link", version);
            link.args(["--disable-lazy-loading", "kernel.ll", "cut.bc", "-o", "linked.bc"]);
            link.current_dir(&folder).quietly();
        }
    }
}

#[test]
fn unknown_repeated_and_no_symbols() {
    let once = cut(AVX2, ["_Z3sinf"]).unwrap();
    let noisy = cut(AVX2, ["", "_Z3sinf", "sin", "é\0", "_Z3sinf", "sin"]).unwrap();
    assert_eq!(noisy.undefined, ["", "sin", "é\0"]);
    assert_eq!(noisy.bitcode, once.bitcode);

    let folder = scratch();
    let file = folder.path().join("none.bc");
    write(&file, cut(AVX2, [""; 0]).unwrap().bitcode);
    for version in LLVM_VERSIONS {
        let text = llvm("opt", version).args(["-passes=verify", "-S"]).arg(&file).quietly();
        assert!(text.contains("x86_64-unknown-linux-gnu") && !text.contains('@'), "{text}");
    }
}

#[test]
fn a_cut_is_small_and_a_plans_has_its_controls() {
    let folder = scratch();
    let file = folder.path().join("cut.bc");
    let plan = link_plan("gfx942".parse().unwrap(), &Options::default()).unwrap();
    let names = ["_Z13get_global_idj", "_Z3sinf"];
    write(&file, cut(plan.selector, names).unwrap().bitcode);
    assert!(undefined(&file).contains("__oclc_ABI_version"));
    let with_controls = plan.cut(names).bitcode;
    assert!(with_controls.len() < 16_000, "{} bytes", with_controls.len());
    write(&file, with_controls);
    assert!(undefined(&file).is_empty());
}
