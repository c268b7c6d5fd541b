//! The option parser.

use clbc::{Compiler, Emit, Error, Macro, OptLevel, Options, Source};
use clbuiltins::LibrarySelector::*;

use crate::support::assert_says;

#[test]
fn targets_combine() {
    for (line, selector, cpu) in [
        ("-mcpu=GFX90A:xnack+", GPU_Library_HSAIL, "gfx90a"),
        ("--offload-arch=gfx1100 -target amdgcn-amd-amdhsa", GPU_Library_HSAIL, "gfx1100"),
        ("-mcpu=gfx700 --target=amdgcn-mesa-mesa3d", GPU64_Library_CI, "gfx700"),
        ("--selector gpu_library_si -mcpu=tahiti", GPU_Library_SI, "gfx600"),
        ("--selector=cypress", GPU_Library_Evergreen, "cypress"),
        ("-march=sm_90", GPU64_Library_NVPTX, "sm_90"),
        ("-march=x86-64-v3", CPU64_Library_AVX2, "x86-64-v3"),
        ("--selector=CPU64_Library_AVX -march=x86-64", CPU64_Library_AVX, "x86-64"),
        ("-target aarch64-linux-gnu", CPU64_Library_AArch64, "generic"),
    ] {
        let compiler = Compiler::new(&Options::parse_line(line).unwrap()).unwrap();
        assert_eq!((compiler.plan().selector, compiler.plan().cpu), (selector, cpu), "{line}");
    }
}

#[test]
fn a_line_is_split_as_users_write_it() {
    let options =
        Options::parse_line("\u{feff} -I \"my folder\" -D 'A=1 + 2'\r\n\t-O3 -cl-opt-disable\r\n")
            .unwrap();
    assert_eq!(options.include_folders, [std::path::Path::new("my folder")]);
    assert_eq!(
        (options.macros, options.level),
        (vec![Macro::Define("A=1 + 2".into())], OptLevel::O0)
    );
}

#[test]
fn bad_options_say_why() {
    for (line, words) in [
        ("-frobnicate", "unknown option \"-frobnicate\""),
        ("-Xclang -load", "unknown option"),
        ("-I", "-I needs a value"),
        ("-D \"A", "quotation"),
        ("-cl-std=CL9", "CL1.2"),
        ("-mcpu=gfx9999", "gfx909"),
        ("-mcpu=gfx90a:xnack", "xnack+"),
        ("-mcode-object-version=3", "4, 5, 6"),
        ("--selector=CPU64_Library_Generic -march=x86-64-v3", "does not match"),
        ("--selector=CPU64_Library_Generic -mavx", "--selector"),
        ("--selector=GPU_Library_HSAIL -mcpu=cypress", "does not serve"),
        ("-mcpu=gfx900 -target x86_64-linux-gnu", "not for x86_64"),
        ("-DA\0", "NUL"),
        (&"-w ".repeat(400_000), "1 MiB"),
    ] {
        let error = Options::parse_line(line).unwrap_err();
        assert!(matches!(error, Error::Option(_) | Error::Target(_)));
        assert_says(error, words);
    }
}

#[test]
fn random_options_are_refused_or_reach_clang_intact() {
    let words = "-D -U -I A=1 é \" ' \\ -O -Os -g -W -Wall -w -cl-std= CL2.0 -mcpu= gfx900 : xnack+ --selector host = - -- -target \
        -cl-mad-enable -cl-no-signed-zeros -cl-single-precision-constant -cl-strict-aliasing -cl-uniform-work-group-size \
        -cl-fast-relaxed-math -cl-denorms-are-zero -cl-kernel-arg-info -fno-strict-aliasing -ffp-contract=off -mwavefrontsize64";
    let words: Vec<_> = words.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(11);
    let mut compiled = 0;
    for _ in 0..3000 {
        let pieces = (0..random.usize(1..6))
            .flat_map(|_| [words[random.usize(..words.len())], ["", " ", " "][random.usize(..3)]]);
        let line: String = pieces.collect();
        let Ok(compiler) = Options::parse_line(&line).and_then(|options| Compiler::new(&options))
        else {
            continue;
        };
        if compiled < 250 {
            compiled += 1;
            if let Err(error) = compiler.build(&[Source::new("k.cl", "")], Emit::Ir) {
                assert_says(format!("{line}: {error}"), "macro");
            }
        }
    }
    assert_eq!(compiled, 250);
}
