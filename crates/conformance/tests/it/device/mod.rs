//! The functions that belong to a device: work-items, memory, atomics, images, printf and waves.

mod atomics;
mod back_ends;
mod conversions;
mod hip;
mod images;
mod libdevice;
mod machine_code;
mod memory;
mod ockl;
mod printf;
mod real_programs;
mod textures;
mod waves;
mod work_items;

use amdgcn_interpreter::Launch;
use clbuiltins::{Capability, CodeObjectVersion, Options};
use conformance::exec::{GpuProgram, Library, Toolchain, tools};
use conformance::{Bitcode, Build, NdRange, OptLevel, Program, Target};

fn has(target: &Target, capability: Capability) -> bool {
    target.plan.capabilities.contains(capability)
}

/// A GPU by name, under these options.
fn gpu(name: &str, version: CodeObjectVersion, wavefrontsize64: bool) -> Target {
    let mut options = Options::default();
    (options.code_object_version, options.wavefrontsize64) = (Some(version), wavefrontsize64);
    let gpu: clbuiltins::Target = name.parse().unwrap();
    Target::with_options(gpu, &options, &Bitcode::Embedded).unwrap()
}

/// The source after `kernels/check.h`, with `HAS_FP64` and the like for the target's capabilities.
fn with_prelude(target: &Target, source: &str) -> String {
    let define = |one: Capability| format!("#define HAS_{}\n", one.name().to_uppercase());
    let defines: String = target.plan.capabilities.iter().map(define).collect();
    format!("{defines}{}#line 1\n{source}", include_str!("kernels/check.h"))
}

fn build_with(
    target: &Target,
    source: &str,
    level: OptLevel,
    options: &[&str],
    models: &[&str],
) -> Program {
    let source = &with_prelude(target, source);
    let options = &[&["-cl-std=CL3.0", "-w"], options].concat();
    Program::build(target, &Build { source, options, level, models }).unwrap()
}

fn build(target: &Target, source: &str, level: OptLevel) -> Program {
    build_with(target, source, level, &[], &[])
}

/// The same, as the machine code of an AMD GPU.
fn build_for_gpu(
    target: &Target,
    toolchain: Toolchain,
    source: &str,
    level: OptLevel,
    options: &[&str],
) -> GpuProgram {
    let source = &with_prelude(target, source);
    let options = &[&["-cl-std=CL3.0", "-w"], options].concat();
    let program =
        GpuProgram::build(target, toolchain, &Build { source, options, level, models: &[] });
    program.unwrap_or_else(|error| panic!("{toolchain:?} for {}: {error:#}", target.plan.cpu))
}

/// What that clang makes of a source, with the target's libraries linked as `clbuiltins flags` would.
fn stock_clang(target: &Target, clang: &str, options: &[&str], source: &str) -> Vec<u8> {
    stock_clang_linking(target, clang, options, source, |files| target.plan.clang_link_args(files))
}

/// The same, with the arguments that `link` makes of the libraries' paths.
pub fn stock_clang_linking(
    target: &Target,
    clang: &str,
    options: &[&str],
    source: &str,
    link: impl FnOnce(Vec<String>) -> Vec<String>,
) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let write = |library: &Library| {
        let path = folder.path().join(format!("{}.bc", library.name));
        std::fs::write(&path, &library.bytes).unwrap();
        path.display().to_string()
    };
    // A back end that meets an operand of another generation may loop for ever.
    let mut args = vec!["--cpu=300".into(), clang.into()];
    args.extend(target.plan.clang_args());
    args.extend(link(target.libraries.iter().map(write).collect()));
    args.extend(["-x", "cl"].iter().chain(options).map(|&arg| arg.into()));
    let output = tools::compile("prlimit", &args, source);
    output.unwrap_or_else(|error| panic!("{clang} {options:?} for {}: {error}", target.plan.cpu))
}

fn to_bytes(words: impl IntoIterator<Item = u32>) -> Vec<u8> {
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

fn to_words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

fn random_bytes(seed: u64, size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// Runs a kernel that checks its own results, and that starts with `CHECKED` of `kernels/check.h`.
fn run_checks(program: &mut Program, kernel: &str, range: &NdRange, data: &mut [u8]) {
    let mut report = [0; 256];
    program.launch(kernel, range, &mut [&mut report, data]).unwrap();
    assert_passed(&report, &format!("{kernel}, {range:?}"));
}

fn run_gpu_checks(program: &GpuProgram, kernel: &str, launch: &Launch, data: &mut [u8]) {
    let (mut report, what) = ([0; 256], format!("{kernel} on {}, {launch:?}", program.code.gpu));
    program.launch(kernel, launch, &mut [&mut report, data]).expect(&what);
    assert_passed(&report, &what);
}

fn assert_passed(report: &[u8], what: &str) {
    let (counts, text) = (to_words(&report[..8]), String::from_utf8_lossy(&report[8..]));
    let [passed, failed] = counts[..] else { unreachable!() };
    let first = text.trim_end_matches('\0');
    assert!(passed > 0 && failed == 0, "{what}: {failed} failed, the first: {first}");
}
