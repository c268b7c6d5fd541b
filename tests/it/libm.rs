//! The math under C's names and LLVM's, with stock clang.

use std::path::{Path, PathBuf};
use std::process::Command;

use clbuiltins::LibrarySelector::{self, *};
use clbuiltins::{Accuracy, LinkPlan, Options, link_plan};

use crate::support::{
    Run, clang_with_flags, clbuiltins, for_each_clang, llvm, program, repository, scratch,
    undefined, write,
};

/// The number of loops in loops.c, for each type.
const LOOPS: usize = 30;

fn source(name: &str) -> PathBuf {
    repository().join("tests/libm").join(name)
}

fn plan(target: &str) -> LinkPlan {
    link_plan(target.parse().unwrap(), &Options::default()).unwrap()
}

fn clang(version: u32, folder: &Path, arguments: &[&str]) -> Command {
    let mut clang = clang_with_flags(version, folder, &[arguments, &["--language", "c"]].concat());
    clang.current_dir(folder).args(["-Wall", "-Werror"]);
    clang
}

/// Compiles, and counts the loops that were vectorized to each of these widths.
fn vectorized<const N: usize>(clang: &mut Command, widths: [u32; N]) -> [usize; N] {
    let outcome = clang.arg("-Rpass=loop-vectorize").outcome();
    assert_eq!(outcome.code, Some(0), "{}", outcome.stderr);
    widths.map(|width| outcome.stderr.matches(&format!("vectorization width: {width},")).count())
}

fn check_loops(version: u32, selector: LibrarySelector, accuracy: Accuracy, options: &[&str]) {
    let folder = scratch();
    let mut clang =
        clang(version, folder.path(), &[selector.name(), "--accuracy", accuracy.name()]);
    let limit = if accuracy == Accuracy::Fast { "-DULP=32" } else { "-DULP=1" };
    clang.args(["-O2", limit, "-c", "-o", "loops.o"]).args(options).arg(source("loops.c"));
    let lanes = [32, 64].map(|bits| selector.vector_bits() / bits);
    assert_eq!(vectorized(&mut clang, lanes), [LOOPS; 2], "{selector}");
    let left = undefined(&folder.path().join("loops.o"));
    assert!(left.iter().all(|name| name.ends_with('l') || name == "printf"), "{left:?}");
    program("cc").current_dir(&folder).args(["loops.o", "-lm", "-o", "loops"]).quietly();
    if selector.runs_on_host() {
        program(folder.path().join("loops")).quietly();
    }
}

for_each_clang!(loops_vectorize_and_keep_their_values, |version| {
    check_loops(version, LibrarySelector::host().unwrap(), Accuracy::Precise, &[]);
});

#[test]
fn the_callers_fast_math_leaves_ours_accurate() {
    check_loops(22, LibrarySelector::host().unwrap(), Accuracy::Precise, &["-ffast-math"]);
}

#[test]
#[ignore = "slow: each level and accuracy"]
fn ci_loops_vectorize_at_every_level_and_accuracy() {
    for selector in
        [CPU64_Library_Generic, CPU64_Library_AVX, CPU64_Library_AVX2, CPU64_Library_AVX512]
    {
        Accuracy::ALL.iter().for_each(|&accuracy| check_loops(22, selector, accuracy, &[]));
    }
}

#[test]
fn loops_vectorize_on_aarch64() {
    let folder = scratch();
    let mut clang = clang(22, folder.path(), &["CPU64_Library_AArch64"]);
    clang.args(["-O2", "-ffreestanding", "-c"]).arg(source("loops.c"));
    assert_eq!(vectorized(&mut clang, [4, 2]), [LOOPS; 2]);
    llvm("ld.lld", 22).current_dir(&folder).arg("loops.o").quietly();
    program("qemu-aarch64").arg(folder.path().join("a.out")).quietly();
}

#[test]
fn the_vector_abi_keeps_the_callers_registers_on_aarch64() {
    let folder = scratch();
    write(folder.path().join("libmvec.bc"), plan("CPU64_Library_AArch64").libmvec().unwrap());
    let mut clang = llvm("clang", 22);
    clang.current_dir(&folder).args(["-target", "aarch64-unknown-linux-gnu", "-O1", "-c"]);
    clang.arg("libmvec.bc").arg(source("vector_pcs.c")).quietly();
    llvm("ld.lld", 22).current_dir(&folder).args(["vector_pcs.o", "libmvec.o"]).quietly();
    program("qemu-aarch64").arg(folder.path().join("a.out")).quietly();
}

for_each_clang!(cpp_vectorizes_and_special_cases_hold, |version| {
    let folder = scratch();
    let mut cpp = clang(version, folder.path(), &["host"]);
    cpp.args(["-O2", "-std=c++17", "-c"]).arg(source("loops.cpp"));
    assert_eq!(vectorized(&mut cpp, [LibrarySelector::host().unwrap().vector_bits() / 32]), [5]);
    assert!(undefined(&folder.path().join("loops.o")).is_empty());

    for (target, options) in
        [("host", "-O2 -xc++"), ("host", "-O0"), ("CPU64_Library_Generic", "-O2")]
    {
        // Without -lm, any call that is left to the system fails to link.
        let mut clang = clang(version, folder.path(), &[target]);
        clang.args(options.split(' ')).arg("-c").arg(source("values.c")).quietly();
        program("cc").current_dir(&folder).arg("values.o").quietly();
        program(folder.path().join("a.out")).quietly();
    }
});

#[test]
fn each_file_keeps_its_own_accuracy() {
    let folder = scratch();
    for name in ["precise", "fast"] {
        let text = format!("#include <math.h>\ndouble {name}(double x) {{ return tan(x); }}\n");
        write(folder.path().join(format!("{name}.c")), text);
        let mut clang = clang(22, folder.path(), &["host", "--accuracy", name]);
        clang.args(["-O2", "-c", &format!("{name}.c")]).quietly();
    }
    let main = "#include <errno.h>\n#include <math.h>\ndouble precise(double), fast(double);
        int main(int n, char **) {
          int differences = 0;
          for (int i = 0; i < 999; i++) differences += precise(i) != fast(i);
          volatile double nan = tan(n * HUGE_VAL);
          return !(differences > 0 && errno == EDOM);
        }";
    write(folder.path().join("main.c"), main);
    let files = ["-std=c2x", "main.c", "precise.o", "fast.o", "-lm"];
    llvm("clang", 22).current_dir(&folder).args(files).quietly();
    program(folder.path().join("a.out")).quietly();
}

#[test]
fn reproducible_c_gives_the_same_bits_at_every_level() {
    let folder = scratch();
    let build = |target: &str, option: &str| {
        let mut clang = clang(22, folder.path(), &[target, "--accuracy", "reproducible"]);
        clang.arg(option).arg(source("same_bits.c"));
        clang
    };
    let printed = [("CPU64_Library_Generic", "-O0"), ("host", "-O2")].map(|(target, level)| {
        build(target, level).arg("-lm").quietly();
        program(folder.path().join("a.out")).quietly()
    });
    assert_eq!(printed[0], printed[1]);
    assert!(build("host", "-ffast-math").outcome().stderr.contains("change results"));
}

#[test]
fn reproducible_flags_keep_products_and_sums_apart() {
    let folder = scratch();
    let text = "float f(float x, float y) { return x * y + x; }";
    for (language, file) in [("opencl", "f.cl"), ("c", "f.c")] {
        write(folder.path().join(file), text);
        for (accuracy, fuses) in [("precise", true), ("reproducible", false)] {
            for (target, fused) in [("CPU64_Library_AVX2", "vfmadd"), ("sm_80", "fma.rn")] {
                let arguments = [target, "--language", language, "--accuracy", accuracy];
                let mut clang = clang_with_flags(22, folder.path(), &arguments);
                let code = clang.current_dir(&folder).args(["-O2", "-S", "-o-", file]).quietly();
                assert_eq!(code.contains(fused), fuses, "{arguments:?}");
            }
        }
    }
}

#[test]
fn a_programs_own_powr_and_rsqrt_stay_its_own() {
    let folder = scratch();
    let text =
        "long powr(long, int); float rsqrt(float); float f(int n) { return rsqrt(powr(n, 4)); }";
    write(folder.path().join("f.c"), text);
    clang(22, folder.path(), &["host"]).args(["-O2", "-c", "f.c"]).quietly();
    assert_eq!(Vec::from_iter(undefined(&folder.path().join("f.o"))), ["powr", "rsqrt"]);
}

#[test]
fn a_lower_level_is_refused_and_a_higher_one_is_not() {
    let folder = scratch();
    let compile = |option| {
        let mut clang = clang(22, folder.path(), &["CPU64_Library_AVX2"]);
        clang.args([option, "-O2", "-c"]).arg(source("values.c")).outcome()
    };
    assert!(compile("-mno-avx2").stderr.contains("needs avx2"));
    assert_eq!(compile("-march=znver3").code, Some(0));
}

#[test]
fn c_compiles_for_gpus_and_32_bit_cpus() {
    let folder = scratch();
    let text = "double sin(double); float powf(float, float), frexpf(float, int *);
        double f(double x, int *e) { return sin(x) + powf(x, x) + frexpf(x, e); }";
    write(folder.path().join("f.c"), text);
    for target in ["gfx90a", "sm_80", "CPU_Library_ARM", "CPU_Library_AVX"] {
        let mut clang = clang(22, folder.path(), &[target]);
        clang.args(["-O2", "-S", "f.c"]).quietly();
        clang.arg("-emit-llvm").quietly();
        assert!(undefined(&folder.path().join("f.ll")).is_empty(), "{target}");
    }
}

#[test]
fn the_exported_library_is_whole_on_every_selector() {
    for &selector in LibrarySelector::ALL {
        let folder = scratch();
        let paths =
            clbuiltins().args(["export-libm", selector.name()]).arg(folder.path()).quietly();
        let has_vector_abi = selector.family() == "x86" || selector == CPU64_Library_AArch64;
        assert_eq!(paths.lines().count(), 1 + usize::from(has_vector_abi), "{selector}");
        for (path, version) in paths.lines().zip([15, 22]) {
            let text = llvm("opt", version).args(["-passes=verify", "-S", path]).quietly();
            write(folder.path().join("text.ll"), text);
            assert!(undefined(&folder.path().join("text.ll")).is_empty(), "{selector}");
        }
        let defined = llvm("llvm-nm", 22).arg("-j").arg(folder.path().join("libm.bc")).quietly();
        let names = plan(selector.name()).libm_names();
        assert!(names.iter().all(|name| defined.lines().any(|line| line == name)), "{selector}");
        assert!(names.contains(&"sinf".into()));
        assert_eq!(names.contains(&"sin".into()), selector != GPU_Library_Evergreen);
    }
}

#[test]
fn at_avx2_a_called_form_is_aligned_and_broadcasts_no_constant() {
    let (folder, plan) = (scratch(), plan("CPU64_Library_AVX2"));
    let symbol = plan.math_symbol("atanf", Some(8)).unwrap().symbol;
    write(folder.path().join("cut.bc"), plan.cut([&symbol]).bitcode);
    let call = "typedef float Lanes __attribute__((vector_size(32)));";
    let call = format!("{call} Lanes {symbol}(Lanes); Lanes (*kept)(Lanes) = {symbol};");
    write(folder.path().join("call.c"), call);
    let mut clang = llvm("clang", 22);
    clang.current_dir(&folder).args(plan.c_args()).args(["-O2", "-S", "-o", "-", "call.c"]);
    let code = clang.args(["-Xclang", "-mlink-bitcode-file", "-Xclang", "cut.bc"]).quietly();
    assert!(code.contains("vdivps") && !code.contains("broadcast"), "{code}");
    assert!(code.contains(".p2align\t6"), "{code}");
}

#[test]
fn the_names_are_defined_only_on_request() {
    let names = ["sinf", "_ZGVdN8vv_powf", "_ZGVbN2v_exp", "_ZGVeN8v_exp", "sinl"];
    assert_eq!(plan("CPU64_Library_AVX2").cut(names).undefined, names);
    let options = Options { libm: true, ..Options::default() };
    assert_eq!(
        link_plan(CPU64_Library_AVX2.into(), &options).unwrap().cut(names).undefined,
        names[3..]
    );
    let arm = link_plan(CPU64_Library_AArch64.into(), &options).unwrap();
    assert!(
        arm.cut(["_ZGVnN2v_sinf", "_ZGVnN4v_sinf", "_ZGVnN2vl8l8_sincos"]).undefined.is_empty()
    );
}

#[test]
fn the_look_up_knows_names_widths_and_targets() {
    let (cpu, gpu) = (plan("CPU64_Library_Generic"), plan("gfx90a"));
    let symbol = |name, lanes| cpu.math_symbol(name, lanes).map(|found| found.symbol);
    assert_eq!(symbol("llvm.pow.v7f32", None).unwrap(), symbol("powf", Some(7)).unwrap());
    assert_eq!(symbol("llvm.roundeven.f64", None).unwrap(), symbol("rint", None).unwrap());
    assert_ne!(symbol("erf", None).unwrap(), symbol("erff", None).unwrap());
    assert_ne!(symbol("frexp", None).unwrap(), symbol("llvm.frexp.f64.i32", None).unwrap());
    let unknown = "sinl pown llvm.sin llvm.sin.f80 llvm.sin.bf16 llvm.sin.nxv4f32 llvm.sin.v0f32 llvm.sin.v1025f32 \
        llvm.sin.v04f32 llvm.powi.f32.i16 llvm.ldexp.v4f32.i32 llvm.erf.f32 llvm.ctpop.i32";
    unknown.split_whitespace().for_each(|name| assert_eq!(symbol(name, None), None, "{name}"));
    assert_eq!(symbol("sincos", Some(4)), None);
    assert_eq!(plan("cypress").math_symbol("sin", None), None);

    let stays = |plan: &LinkPlan, name| plan.math_symbol(name, None).unwrap().is_instruction;
    assert!(
        stays(&gpu, "llvm.floor.f64")
            && !stays(&cpu, "llvm.floor.f64")
            && !stays(&gpu, "llvm.exp.f64")
    );
    assert!(stays(&cpu, "llvm.sqrt.f64") && !stays(&gpu, "llvm.sqrt.f64"));
    let foreign = symbol("sin", None).unwrap();
    assert_eq!(gpu.cut([&foreign]).undefined, [foreign]);

    assert!(gpu.vector_mappings().is_empty());
    let wide = plan("CPU64_Library_AVX512");
    let rows = wide.vector_mappings();
    assert!(wide.cut(rows.iter().map(|row| &row.vector)).undefined.is_empty());
    for scalar in ["atan2f", "llvm.atan2.f32"] {
        let shapes: Vec<_> =
            rows.iter().filter(|row| row.scalar == scalar).map(|row| &row.abi_prefix).collect();
        assert_eq!(
            shapes,
            ["_ZGV_LLVM_N2vv", "_ZGV_LLVM_N4vv", "_ZGV_LLVM_N8vv", "_ZGV_LLVM_N16vv"]
        );
    }
}
