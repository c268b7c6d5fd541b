//! What is published: the crate and the Python wheel, used from outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clbuiltins::{LibrarySelector, Signature, find_symbol, lib_descs, link_plan};

use crate::signature::BUILTINS;
use crate::support::{Run, kernel, llvm, program, pypi, repository, scratch, undefined, write};

/// Cargo, building in a folder of these tests' own, so that it never waits for ours.
fn cargo(folder: &Path) -> Command {
    let mut cargo = program(env!("CARGO"));
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside");
    cargo.current_dir(folder).env("CARGO_TARGET_DIR", target).arg("--quiet");
    cargo
}

fn package(folder: &Path) -> PathBuf {
    let mut cargo = cargo(repository());
    cargo.args(["package", "-p", "clbuiltins", "--no-verify", "--allow-dirty", "--target-dir"]);
    cargo.arg(folder).succeeds();
    folder.join(concat!("package/clbuiltins-", env!("CARGO_PKG_VERSION"), ".crate"))
}

#[test]
fn the_crate_is_within_the_size_budget() {
    let folder = scratch();
    let package = package(folder.path());
    let listing = program("tar").arg("tf").arg(&package).quietly();
    for library in LibrarySelector::ALL.iter().flat_map(|&one| lib_descs(one).unwrap()) {
        assert!(listing.contains(&format!("/bitcode/{}.bc\n", library.name)), "{library:?}");
    }
    // Ten full libraries at 0.8 MB each, which leaves room to grow under crates.io's 10 MiB.
    let size = fs::metadata(package).unwrap().len();
    assert!(size < 8_000_000, "{size} bytes");
}

/// Links only if nothing brings in `std`, whose panic handler would clash with this one.
const NO_STD_CLIENT: &str = r#"#![no_std]
use clbuiltins::{Error, LibrarySelector, lib_descs};

#[unsafe(no_mangle)]
pub extern "C" fn first_library(selector: usize) -> *const u8 {
    match lib_descs(LibrarySelector::ALL[selector]) {
        Ok(list) => list[0].bytes.as_ptr(),
        Err(Error::FamilyDisabled(_)) | Err(_) => core::ptr::null(),
    }
}

struct NoHeap;
unsafe impl core::alloc::GlobalAlloc for NoHeap {
    unsafe fn alloc(&self, _: core::alloc::Layout) -> *mut u8 { core::ptr::null_mut() }
    unsafe fn dealloc(&self, _: *mut u8, _: core::alloc::Layout) {}
}
#[global_allocator]
static HEAP: NoHeap = NoHeap;
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
"#;

const NO_STD_MANIFEST: &str = r#"
package = { name = "client", edition = "2024" }
lib = { crate-type = ["staticlib"] }
profile.dev = { panic = "abort", debug = false }
dependencies.clbuiltins = { path = "../unpacked", default-features = false, features = ["arm"] }
"#;

#[test]
#[ignore = "slow: builds the crate three times"]
fn ci_the_crate_installs_and_embeds_outside_the_checkout() {
    let outside = tempfile::tempdir().unwrap();
    let path = |relative: &str| outside.path().join(relative);
    fs::create_dir(path("unpacked")).unwrap();
    let mut tar = program("tar");
    tar.arg("xf").arg(package(outside.path())).arg("--strip-components=1");
    tar.current_dir(path("unpacked")).quietly();

    write(path("client/Cargo.toml"), NO_STD_MANIFEST);
    write(path("client/src/lib.rs"), NO_STD_CLIENT);
    cargo(&path("client")).arg("build").succeeds();
    let archive = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside/debug/libclient.a");
    let archive = fs::read(archive).unwrap();
    let starts: Vec<_> =
        (0..archive.len()).filter(|&at| archive[at..].starts_with(b"BC\xC0\xDE")).collect();
    for &selector in LibrarySelector::ALL {
        for library in lib_descs(selector).unwrap() {
            let is_carried = starts.iter().any(|&at| archive[at..].starts_with(library.bytes));
            assert_eq!(is_carried, selector.family() == "arm", "{library:?}");
        }
    }

    let git = format!("--git=file://{}", repository().display());
    for source in ["--path=unpacked", &git] {
        // Cargo takes the two sources for one package, and would reuse its build.
        cargo(&path("unpacked")).args(["clean", "-p", "clbuiltins"]).succeeds();
        let install = ["install", "clbuiltins", "--debug", "--force", "--root=.", source];
        cargo(outside.path()).args(install).succeeds();
        let mut which = program(path("bin/clbuiltins"));
        let answer = which.env_clear().args(["which", "gfx90a", "__ocml_sin_f32"]).quietly();
        assert_eq!(answer, "hsail-amd-ci\t__ocml_sin_f32\n");
    }
}

/// Builds the wheel, installs it in `folder/site`, and gives a Python that imports it.
fn python_with_wheel(folder: &Path, more: &[PathBuf]) -> Command {
    cargo(repository()).args(["build", "-p", "clbuiltins-capi"]).succeeds();
    let library = Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside/debug/libclbuiltins_c.so");
    let pip = || {
        let mut pip = program("python3");
        pip.current_dir(folder).env("CLBUILTINS", env!("CARGO_BIN_EXE_clbuiltins"));
        pip.env("CLBUILTINS_LIBRARY", &library).args(["-m", "pip", "--quiet"]);
        pip
    };
    pip().arg("wheel").arg(repository().join("python")).succeeds();
    pip()
        .args(["install", "--target=site", "--no-index", "--find-links=.", "clbuiltins"])
        .succeeds();
    let paths = std::env::join_paths([&[folder.join("site")], more].concat()).unwrap();
    let mut python = program("python3");
    python.current_dir(folder).env("PYTHONPATH", paths);
    python
}

/// What the crate makes of some builtins as people type them, and of one in 50 as it prints them.
fn signatures_and_symbols() -> String {
    let mut lines = String::new();
    for &selector in LibrarySelector::ALL {
        let symbols = lib_descs(selector).unwrap().iter().flat_map(|library| library.symbols());
        let printed = symbols.step_by(50).filter_map(|symbol| Signature::demangle(symbol).ok());
        for text in printed.map(|one| one.to_string()).chain(BUILTINS.map(String::from)) {
            let symbol = text.parse::<Signature>().unwrap().mangle(selector);
            if find_symbol(selector, &symbol).unwrap().is_some() {
                lines += &format!("{selector}\t{text}\t{symbol}\n");
            }
        }
    }
    lines
}

const WHEEL_CHECK: &str = r#"
import clbuiltins, runpy, sys
for name in clbuiltins.selectors() + ["Tahiti", "gfx90a:sramecc+:xnack-"]:
    print(*(f"{one.name}:{one.hash}:{len(one.read_bytes())}" for one in clbuiltins.lib_descs(name)))
for name in ["CPU64_Library_AVX", "gfx90a"]:
    print(*(one.name for one in clbuiltins.lib_descs(name, " Fast") if one.read_bytes()))
try:
    clbuiltins.lib_descs("gfx90a", "quick")
except ValueError as error:
    print(error)
try:
    clbuiltins.lib_descs("gfx90z")
except ValueError as error:
    assert "try gfx900" in str(error)
    print(clbuiltins.rocm_path())
for line in open("signatures.tsv"):
    selector, signature, symbol = line.rstrip().split("\t")
    assert clbuiltins.mangle(signature, selector) == symbol, line
assert clbuiltins.demangle("_Z3sinDv4_f", "gfx90a") == "sin(float4)"
for bad, cause in [("sin(flaot4)", "try sin(float4)"), ("sinn(float)", "try sin"), ("sin(", "bad")]:
    try:
        sys.exit(clbuiltins.mangle(bad, "gfx90a"))
    except ValueError as error:
        assert cause in str(error), error
runpy.run_path(sys.argv.pop(1))
"#;

#[test]
#[ignore = "slow: fetches the wheel's build tool"]
fn ci_the_wheel_matches_the_crate_and_runs_its_example() {
    let folder = scratch();
    let selector = LibrarySelector::CPU64_Library_AVX2;
    let mut clang = llvm("clang", 22);
    clang.args(link_plan(selector.into(), &Default::default()).unwrap().clang_args());
    clang.current_dir(&folder).args(["-c", "-emit-llvm"]).arg(kernel("sampler.cl")).quietly();

    write(folder.path().join("signatures.tsv"), signatures_and_symbols());
    let mut python = python_with_wheel(folder.path(), &[]);
    python.args(["-c", WHEEL_CHECK]).arg(repository().join("python/examples/link_kernel.py"));
    python.args([selector.name(), "sampler.bc", "linked.bc"]).env("LLVM_LINK", "llvm-link-22");
    let printed = python.quietly();
    let mut lines = printed.lines();
    let of_gpus = [LibrarySelector::GPU64_Library_SI, LibrarySelector::GPU_Library_HSAIL];
    for &selector in LibrarySelector::ALL.iter().chain(&of_gpus) {
        let libraries = lib_descs(selector).unwrap().iter();
        let facts = libraries.map(|one| format!("{}:{}:{}", one.name, one.hash, one.bytes.len()));
        assert_eq!(lines.next().unwrap(), facts.collect::<Vec<_>>().join(" "));
    }
    let fast = [
        "fast.avx.x86-64 fast.cpugen.x86-64 avx.x86-64 cpucommon.x86-64 cpugen.x86-64",
        "gcn hsail-amd-ci hsail oclc_unsafe_math_on",
        "unknown accuracy 'quick'; try fast, precise, reproducible",
    ];
    assert_eq!(lines.by_ref().take(3).collect::<Vec<_>>(), fast);
    let left = undefined(&folder.path().join("linked.bc"));
    assert!(left.iter().all(|name| name.starts_with("__clbuiltins_")), "{left:?}");

    let mut clang = llvm("clang", 19);
    clang.args(["-target", "amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-c", "-o", "k.o"]);
    clang.arg(format!("--rocm-path={}", lines.next().unwrap())).arg(kernel("sampler.cl"));
    clang.current_dir(&folder).quietly();
}

/// A folder with that release of Numba.
fn numba(release: &str) -> PathBuf {
    let folder = repository().join(format!("target/peers/numba-{release}"));
    if !folder.exists() {
        let install = ["-m", "pip", "install", &format!("numba=={release}.*"), "scipy", "--target"];
        program("python3").args(install).arg(&folder).succeeds();
    }
    folder
}

fn run_python_tests(release: &str) {
    let folder = scratch();
    let mut python = python_with_wheel(folder.path(), &[numba(release)]);
    python
        .args(["-B", "-m", "unittest", "discover"])
        .arg(repository().join("python/tests"))
        .succeeds();
}

#[test]
#[ignore = "slow: fetches Numba"]
fn ci_the_wheel_looks_up_cuts_and_serves_numba() {
    run_python_tests("0.68");
}

#[test]
#[ignore = "on request: fetches the older releases of Numba"]
fn the_wheel_serves_each_release_of_numba() {
    ["0.63", "0.64", "0.65", "0.66", "0.67"].into_iter().for_each(run_python_tests);
}

#[test]
#[ignore = "on request: takes ten minutes"]
fn numbas_own_tests_pass_with_our_math() {
    let folder = scratch();
    let mut python = python_with_wheel(folder.path(), &[numba("0.68")]);
    python.arg(repository().join("python/tests/numba_suite.py")).succeeds();
}

/// The coefficients of our float `erfinv`, which either GPU's code holds as literals.
fn erfinv_coefficients() -> Vec<[u8; 4]> {
    let folder = scratch();
    let file = folder.path().join("cut.bc");
    let plan = link_plan("gfx942".parse().unwrap(), &Default::default()).unwrap();
    write(&file, plan.cut(["__ocml_erfinv_f32"]).bitcode);
    let text = llvm("llvm-dis", 19).arg(file).arg("-o=-").quietly();
    // The IR writes a float as a double.
    let doubles = text.split("0x").filter_map(|rest| u64::from_str_radix(rest.get(..16)?, 16).ok());
    let floats = doubles.map(|bits| (f64::from_bits(bits) as f32).to_le_bytes());
    // Those that end in zeros are round numbers, which any code may have.
    floats.filter(|bytes| bytes[..2] != [0, 0]).collect()
}

#[test]
#[ignore = "fetches Triton"]
fn ci_triton_compiles_with_our_libraries_in_place_of_its_own() {
    let folder = scratch();
    let example =
        fs::read_to_string(repository().join("python/examples/triton_ahead_of_time.py")).unwrap();
    let mut python = python_with_wheel(folder.path(), &[pypi("triton", &["triton==3.9.*"])]);
    python.env("TRITON_CACHE_DIR", folder.path().join("cache")).arg("example.py");
    python.env("TRITON_DEFAULT_FP_FUSION", "1"); // Triton 3.9 warns unless this is set.
    let coefficients = erfinv_coefficients();
    // CUDA's driver defines those two.
    for (output, left) in [("out.hsaco", &[][..]), ("out.cubin", &["__assertfail", "vprintf"])] {
        let mut compile = |call: &str| {
            let script = example.replace("clbuiltins.use_in_triton()", call);
            write(
                folder.path().join("example.py"),
                script.replace("sys.argv", &format!("['', {output:?}]")),
            );
            python.quietly();
            let mut names = undefined(&folder.path().join(output));
            names.retain(|name| !name.starts_with(".nv"));
            assert_eq!(Vec::from_iter(&names), left, "{call}");
            fs::read(folder.path().join(output)).unwrap()
        };
        let share_of_ours = |code: &[u8]| {
            let present =
                coefficients.iter().filter(|&ours| code.windows(4).any(|word| word == ours));
            present.count() as f64 / coefficients.len() as f64
        };
        let without = share_of_ours(&compile(""));
        let [precise, fast, reproducible] = ["", "'fast'", "'reproducible'"]
            .map(|accuracy| compile(&format!("clbuiltins.use_in_triton({accuracy})")));
        let with = share_of_ours(&precise);
        assert!(
            with > 0.7 && without < 0.2,
            "{output} has {with} of our coefficients, and {without} without"
        );
        assert!(fast != precise && reproducible != precise, "{output}");
    }
}
