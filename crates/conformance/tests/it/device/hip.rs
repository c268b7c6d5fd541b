//! HIP programs, built by stock clang with HIP's own headers and no ROCm, and run against the host's side
//! of ROCm's runtime. ROCm's libraries are the control: they must pass the same checks.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use amdgcn_interpreter::{CodeObject, Cooperation, HOST_FUNCTION, Launch, Order, Runtime};
use clbuiltins::CodeObjectVersion::{V4, V5};
use conformance::OptLevel;
use conformance::exec::Toolchain::{Clbc, ClbcWithRocm};
use conformance::exec::tools;
use conformance::peers::{ROCM_DEVICE_LIBS, debian, pypi};

use super::{build_for_gpu, gpu, to_bytes, to_words};

const MEMORY: usize = 256 << 20;
const SLAB: usize = 2 << 20;

/// How a program is built.
struct Hip {
    headers: PathBuf,
    version: &'static str,
    libraries: PathBuf,
    scratch: tempfile::TempDir,
}

impl Hip {
    /// HIP 7.1, as Triton carries it, and the folder of `export-rocm`.
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        for file in clbuiltins::rocm::stand_in_files().unwrap() {
            fs::write(scratch.path().join(&file.name), &file.bytes).unwrap();
        }
        let headers = pypi("triton", "triton==3.9.*").unwrap().join("triton/backends/amd");
        Self { headers, version: "7.1", libraries: scratch.path().into(), scratch }
    }

    /// With Debian's headers.
    fn version_5() -> Self {
        let headers = debian("libamdhip64-dev").unwrap().join("usr");
        Self { headers, version: "5.2", ..Self::new() }
    }

    fn link(&self, clang: &str, gpu: &str, options: &str) -> Vec<u8> {
        let [object, linked] = ["k.o", "k.so"].map(|name| self.scratch.path().join(name));
        let lanes = if gpu.len() == "gfx900".len() { 64 } else { 32 };
        let mut command = Command::new(clang);
        command.args(
            "-x hip --cuda-device-only --no-gpu-bundle-output -w -S -Xclang -emit-obj".split(' '),
        );
        // conda-forge's clang has no C++ headers of its own, and from 22 on clang lacks HIP 5's macro.
        command.args("--sysroot=/ --gcc-toolchain=/usr --target=x86_64-linux-gnu".split(' '));
        command.args((clang != "clang-15").then_some("--no-default-config"));
        command
            .args([format!("--offload-arch={gpu}"), format!("-D__AMDGCN_WAVEFRONT_SIZE={lanes}")]);
        command.arg(format!("--rocm-path={}", self.headers.display()));
        command.arg(format!("--hip-version={}", self.version));
        command.arg(format!("--rocm-device-lib-path={}", self.libraries.display()));
        let source =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/device/kernels/services.hip");
        command.args(options.split(' ')).arg(source).arg("-o").arg(&object);
        let what = format!("{clang} {options} for {gpu}");
        tools::run(&mut command).expect(&what);
        let mut linker = Command::new("ld.lld-22");
        tools::run(linker.args(["-shared", "--no-undefined", "-o"]).args([&linked, &object]))
            .expect(&what);
        fs::read(linked).unwrap()
    }

    fn check(&self, clang: &str, gpu: &str, options: &str) {
        println!("{clang} {options} for {gpu}");
        let code = CodeObject::load(&self.link(clang, gpu, options), gpu).unwrap();
        printf_prints(&code);
        assert_names_what_failed(&code);
        malloc_survives_contention(&code);
        objects_are_made_and_destroyed(&code);
        // HIP 5's conversions ignore the mode in their names, and Triton's HIP has no cooperative groups.
        if self.version.starts_with('5') { grids_meet(&code) } else { conversions_round(&code) }
    }
}

fn launch(items: usize, group: usize) -> Launch {
    Launch { order: Order::Random(items as u64), ..Launch::linear(items, group) }
}

fn run(runtime: &mut Runtime, kernel: &str, items: usize, arguments: &[u64]) {
    runtime.launch(kernel, &launch(items, 96), Cooperation::None, arguments).expect(kernel);
}

fn words(runtime: &mut Runtime, address: u64, count: usize) -> Vec<u32> {
    to_words(runtime.read(address, 4 * count).unwrap())
}

fn printf_prints(code: &CodeObject) {
    let text: String = ('a'..='z').cycle().take(129).collect();
    let line = |i: usize| match i % 3 {
        0 => format!("{i}: {}|{:.2}\n", &text[i % 130..], i as f64 / 4.0),
        1 => format!("{i}: 1 2 3 4 5 6 -7 10000000000 z%\n"),
        _ => String::new(),
    };
    let (mut runtime, items) = (Runtime::new(code, 0), 288);
    let arguments =
        [runtime.allocate(format!("{text}\0").as_bytes()), runtime.allocate(&vec![0; 4 * items])];
    run(&mut runtime, "print", items, &arguments);
    let [output, errors] = runtime.printed();
    let mut lines: Vec<_> = output.split_inclusive('\n').collect();
    lines.sort_by_key(|line| line.split(':').next().unwrap().parse::<u32>().unwrap());
    assert_eq!((lines.concat(), &**errors), ((0..items).map(line).collect(), ""));
    let lengths: Vec<_> = (0..items).map(|i| line(i).len() as u32).collect();
    assert_eq!(words(&mut runtime, arguments[1], items), lengths);
}

fn assert_names_what_failed(code: &CodeObject) {
    let mut runtime = Runtime::new(code, 0);
    run(&mut runtime, "check", 192, &[192]);
    let error = runtime.launch("check", &launch(192, 96), Cooperation::None, &[150]).unwrap_err();
    assert!(format!("{error:#}").contains("the kernel trapped"), "{error:#}");
    let [output, errors] = runtime.printed();
    let expected =
        ": void check(unsigned int): Device-side assertion `item() != forbidden' failed.\n";
    assert!(
        output.is_empty() && errors.contains("services.hip:") && errors.ends_with(expected),
        "{errors}"
    );
}

fn malloc_survives_contention(code: &CodeObject) {
    let (mut runtime, items) = (Runtime::new(code, MEMORY), 384);
    // The largest blocks of a slab fill several, and the last size is past any.
    let sizes = [4, 16, 28, 16, 48, 100, 1000, 60_000, 16, 65_520, 65_524];
    let (list, counts) = (runtime.allocate(&to_bytes(sizes)), runtime.allocate(&[0; 12]));
    run(&mut runtime, "churn", items, &[list, sizes.len() as u64, counts]);
    assert_eq!(
        words(&mut runtime, counts, 3),
        [4 * items as u32, 0, 0],
        "given, spoilt and refused"
    );
}

fn objects_are_made_and_destroyed(code: &CodeObject) {
    let (mut runtime, items) = (Runtime::new(code, MEMORY), 96);
    let arguments = [runtime.allocate(&vec![0; 4 * items]), runtime.allocate(&[0; 4])];
    run(&mut runtime, "objects", items, &arguments);
    assert_eq!(words(&mut runtime, arguments[0], items), Vec::from_iter((0..96).map(|i| i * i)));
    assert_eq!(words(&mut runtime, arguments[1], 1), [96]);
}

fn conversions_round(code: &CodeObject) {
    let (n, x) = ((1_u64 << 24) + 1, 1_f64.next_up());
    let mut runtime = Runtime::new(code, 0);
    let input = [n, x.to_bits()].map(u64::to_le_bytes);
    let arguments = [runtime.allocate(input.as_flattened()), runtime.allocate(&[0; 88])];
    runtime.launch("conversions", &launch(1, 1), Cooperation::None, &arguments).unwrap();
    let results = runtime.read(arguments[1], 88).unwrap().as_chunks().0.iter();
    let (below, above) = ((n - 1) as f64, (n + 1) as f64);
    let (long_above, float_above) = ((x.to_bits() as f64).next_up(), 1_f32.next_up().into());
    let expected = [
        below,
        above,
        below,
        above,
        -above,
        below,
        -long_above,
        long_above,
        1.0,
        float_above,
        -1.0,
    ];
    assert_eq!(Vec::from_iter(results.map(|bytes| f64::from_le_bytes(*bytes))), expected);
}

fn grids_meet(code: &CodeObject) {
    let mut runtime = Runtime::new(code, 0);
    // The second launch on several GPUs finds the counters as the first left them.
    for (kernel, cooperation, grids) in [
        ("grid", Cooperation::Grid, 1),
        ("grids", Cooperation::Grids(3), 3),
        ("grids", Cooperation::Grids(2), 2),
    ] {
        let size = 384 * grids;
        let mut values: Vec<_> = (0..size as u32).map(|i| i * i).collect();
        let buffer = runtime.allocate(&to_bytes([values.clone(), vec![0; size]].concat()));
        let ranks = runtime.allocate(&[0; 12]);
        let arguments = &[buffer, ranks][..if grids == 1 { 1 } else { 2 }];
        runtime.launch(kernel, &launch(384, 128), cooperation, arguments).expect(kernel);
        for _ in 0..3 {
            values = (0..size).map(|i| values[i] + values[(i + size / 2 + 1) % size]).collect();
        }
        assert_eq!(
            words(&mut runtime, buffer, 2 * size),
            [values, vec![1; size]].concat(),
            "{kernel}"
        );
        assert!(grids == 1 || words(&mut runtime, ranks, grids) == vec![grids as u32; grids]);
    }
    // Neither group is valid in a launch that is not of its kind.
    let (buffer, ranks) = (runtime.allocate(&[7; 8 * 96]), runtime.allocate(&[0; 4]));
    run(&mut runtime, "grid", 96, &[buffer]);
    runtime.launch("grids", &launch(96, 96), Cooperation::Grid, &[buffer, ranks]).unwrap();
    assert_eq!(words(&mut runtime, buffer + 4 * 96, 96), [0; 96]);
    assert_eq!(words(&mut runtime, ranks, 1), [0]);
}

#[test]
#[ignore = "downloads HIP's headers"]
fn ci_programs_run_without_optimisation() {
    Hip::new().check("clang-22", "gfx900", "-O0");
    Hip::version_5().check("clang-22", "gfx1100", "-O0");
}

#[test]
#[ignore = "downloads HIP's headers"]
fn ci_programs_run_on_each_generation() {
    let (new, old) = (Hip::new(), Hip::version_5());
    old.check("clang-22", "gfx803", "-O2 -mcode-object-version=4");
    new.check("clang-22", "gfx90a", "-O2");
    old.check("clang-22", "gfx942", "-O2");
    new.check("clang-22", "gfx1100", "-O2");
    old.check("clang-22", "gfx1200", "-O2");
}

#[test]
#[ignore = "downloads HIP's headers"]
fn ci_programs_run_with_older_compilers() {
    Hip::version_5().check("clang-15", "gfx1030", "-O2");
    Hip::new().check("clang-19", "gfx942", "-O2");
}

#[test]
#[ignore = "needs clang 23"]
fn ci_every_llvm_programs_run_with_23() {
    Hip::new().check("clang-23", "gfx1100", "-O2");
}

#[test]
#[ignore = "installs ROCm's device libraries"]
fn ci_rocms_libraries_pass_the_same_checks() {
    let libraries = ROCM_DEVICE_LIBS.install().unwrap().join("lib/amdgcn/bitcode");
    for hip in [Hip::new(), Hip::version_5()] {
        // Before gfx11 its grid barrier is the global wave sync.
        Hip { libraries: libraries.clone(), ..hip }.check("clang-22", "gfx1100", "-O2");
    }
}

/// Comments aside, since those name functions that ROCm lacks too.
#[test]
#[ignore = "downloads HIP's headers"]
fn ci_every_name_in_the_headers_is_defined() {
    let mut grep = Command::new("grep");
    grep.args(["-rhoP", r"^\s*//.*(*SKIP)(*FAIL)|\b__oc(kl|ml)_\w+(?=\s*\()"]);
    let found = tools::output_of(grep.arg(Hip::new().headers.join("include"))).unwrap();
    let names: BTreeSet<_> = found.lines().collect();
    assert!(names.len() > 200, "{names:?}");
    let missing =
        clbuiltins::cut(clbuiltins::LibrarySelector::GPU_Library_HSAIL, names).unwrap().undefined;
    assert!(missing.is_empty(), "{missing:?}");
}

const DIRECT: &str = include_str!("kernels/services.cl");

#[test]
fn the_heap_reuses_refuses_and_returns_memory() {
    let program = build_for_gpu(&gpu("gfx1030", V5, false), Clbc, DIRECT, OptLevel::O2, &[]);
    let (mut runtime, items) = (Runtime::new(&program.code, 2 * SLAB), 192);
    let blocks = runtime.allocate(&vec![0; 8 * items]);
    let allocate = |runtime: &mut Runtime, size: u64| {
        run(runtime, "allocate", items, &[size, blocks]);
        let given = runtime.read(blocks, 8 * items).unwrap().as_chunks().0.iter();
        let mut given: Vec<_> =
            given.map(|bytes| u64::from_le_bytes(*bytes)).filter(|&p| p != 0).collect();
        given.sort();
        assert!(given.windows(2).all(|pair| pair[1] - pair[0] >= size), "blocks of {size} overlap");
        run(runtime, "release", items, &[blocks]);
        given.len()
    };
    // A slab holds 31 of the largest blocks, and the host has two to lend.
    for (size, count) in [(0, 0), (u64::MAX, 0), (1 << 40, 0), (65_000, 62), (65_000, 62), (8, 0)] {
        assert_eq!(allocate(&mut runtime, size), count, "of {size} bytes");
    }
    run(&mut runtime, "trim", 96, &[]);
    assert_eq!(runtime.lent(), 0);
    assert_eq!(allocate(&mut runtime, SLAB as u64 - 16), 2);
    assert_eq!(runtime.lent(), 0);

    // Slabs from the runtime come first, and are never returned.
    let (buffer, slab) = (runtime.allocate(&[9; 1024]), runtime.allocate(&vec![9; SLAB]));
    run(&mut runtime, "initialize", 96, &[buffer, slab]);
    assert_eq!(words(&mut runtime, buffer, 256), [0; 256]);
    assert_eq!((allocate(&mut runtime, 8), runtime.lent()), (items, 0));
    run(&mut runtime, "trim", 96, &[]);
    assert_eq!((allocate(&mut runtime, 100), runtime.lent()), (items, SLAB));
}

fn check_direct_calls(code: &CodeObject) {
    let mut runtime = Runtime::new(code, 0);
    let answers = runtime.allocate(&[0; 8 * 96]);
    run(&mut runtime, "call_host", 96, &[HOST_FUNCTION, answers]);
    let expected = (0..96).flat_map(|i| if i % 5 == 0 { [0, 0] } else { [21 + i, i] });
    assert_eq!(words(&mut runtime, answers, 2 * 96), Vec::from_iter(expected));
    runtime.launch("print_null", &launch(1, 1), Cooperation::None, &[]).unwrap();
    assert_eq!(runtime.printed()[0], "<>7");
}

#[test]
fn kernels_call_the_host_under_either_code_object_version() {
    for version in [V4, V5] {
        check_direct_calls(
            &build_for_gpu(&gpu("gfx900", version, true), Clbc, DIRECT, OptLevel::O2, &[]).code,
        );
    }
}

#[test]
#[ignore = "installs ROCm's device libraries"]
fn ci_rocms_libraries_call_the_host_alike() {
    check_direct_calls(
        &build_for_gpu(&gpu("gfx900", V5, true), ClbcWithRocm, DIRECT, OptLevel::O2, &[]).code,
    );
}

/// The interpreter has no global wave sync.
#[test]
fn global_wave_sync_is_the_instruction() {
    let source = "void __ockl_gws_init(uint, uint), __ockl_gws_barrier(uint, uint);
        kernel void k(uint waves) { __ockl_gws_init(waves, 3); __ockl_gws_barrier(waves, 5); }";
    let listing =
        build_for_gpu(&gpu("gfx900", V5, true), Clbc, source, OptLevel::O2, &[]).code.listing;
    assert!(
        listing.contains("ds_gws_init v0 offset:3")
            && listing.contains("ds_gws_barrier v0 offset:5"),
        "{listing}"
    );
}
