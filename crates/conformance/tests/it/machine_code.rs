//! The table's rows on the machine code of AMD's GPUs.

use std::sync::LazyLock;

use amdgcn_interpreter::{CodeObject, Launch};
use clbc::{Compiler, Emit, Options, Source};
use conformance::cases::Sampling;
use conformance::check::{BranchPoints, Checker, row_of};
use conformance::exec::Toolchain::{self, Clang, Clbc, ClbcWithRocm};
use conformance::overload::Overload;
use conformance::{Bitcode, OptLevel, Target};
use xxhash_rust::xxh64::xxh64;

static CHECKER: LazyLock<Checker> =
    LazyLock::new(|| Checker::new(Sampling { samples: 256, seed: 1 }, BranchPoints::default()));

fn assert_right(
    name: &str,
    toolchain: Toolchain,
    level: OptLevel,
    pick: impl Fn(&Overload) -> bool,
) {
    let target =
        Target::new(name.parse::<clbuiltins::Target>().unwrap(), &Bitcode::Embedded).unwrap();
    let exports = target.exports().unwrap().iter().map(|export| &export.overload);
    let overloads: Vec<_> =
        exports.filter(|overload| row_of(overload).is_ok() && pick(overload)).collect();
    assert!(!overloads.is_empty());
    let outcomes = CHECKER.check_machine_code(&target, toolchain, level, &overloads).unwrap();
    let wrong: Vec<_> =
        outcomes.iter().filter_map(|outcome| outcome.examples.first().cloned()).collect();
    assert!(wrong.is_empty(), "{name}, {toolchain:?}, {level:?}:\n{}", wrong.join("\n"));
}

/// One in `sides` of the scalar math functions, where the algorithms are, and far fewer of the other overloads.
/// Each GPU and level has a share of its own.
fn check_share(name: &str, toolchain: Toolchain, level: OptLevel, sides: u64) {
    assert_right(name, toolchain, level, |overload| {
        let is_algorithm = row_of(overload).unwrap().is_math && overload.lanes() == 1;
        let key = format!("{name} {level:?} {}", overload.symbol);
        xxh64(key.as_bytes(), 0).is_multiple_of(if is_algorithm { sides } else { 32 * sides })
    });
}

#[test]
fn a_share_is_right_on_two_generations() {
    check_share("gfx900", Clbc, OptLevel::O2, 16);
    check_share("gfx1100", Clang("clang-22"), OptLevel::O2, 16);
    check_share("gfx1100", Clbc, OptLevel::O0, 32);
}

#[test]
#[ignore = "slow: each generation"]
fn ci_a_share_is_right_on_each_generation() {
    for name in
        "GPU64_Library_SI GPU64_Library_CI gfx700 gfx803 gfx900 gfx942 gfx1030 gfx1100 gfx1200"
            .split(' ')
    {
        check_share(name, Clbc, OptLevel::O2, 16);
        check_share(name, Clang("clang-22"), OptLevel::O0, 64);
    }
    for name in ["GPU_Library_SI", "GPU_Library_CI"] {
        check_share(name, Clbc, OptLevel::O2, 16);
    }
}

/// The back end may fuse a conversion and a product into an addition of +0.
#[test]
fn halves_keep_the_sign_of_zero() {
    for name in ["gfx942", "gfx1100"] {
        assert_right(name, Clbc, OptLevel::O2, |overload| {
            let is_half = overload.params[0].ty.scalar == conformance::types::Scalar::Half;
            let names = ["__ocml_sqrt_f16", "ldexp", "normalize"];
            is_half && names.contains(&&*overload.name) && [1, 3].contains(&overload.lanes())
        });
    }
}

/// gfx7 computes halves in float.
#[test]
fn gfx7_rounds_halves() {
    for toolchain in [Clbc, Clang("clang-22")] {
        assert_right("gfx700", toolchain, OptLevel::O2, |overload| {
            let is_half = overload.params[0].ty.scalar == conformance::types::Scalar::Half;
            let names = ["round", "__ocml_round_f16", "sqrt"];
            is_half && names.contains(&&*overload.name) && overload.lanes() <= 2
        });
    }
}

/// gfx803 flushes subnormal floats unless it is told not to.
#[test]
fn directed_conversions_survive_flushing() {
    assert_right("gfx803", Clbc, OptLevel::O2, |overload| {
        let is_double = overload.params[0].ty.scalar == conformance::types::Scalar::Double;
        let names = ["convert_float_rt", "convert_float2_rt"];
        is_double && names.iter().any(|name| overload.name.starts_with(name))
    });
}

/// The optimiser would replace these calls with intrinsics that gfx6's back end gets wrong.
#[test]
fn gfx6_rounds_doubles() {
    for toolchain in [Clbc, Clang("clang-22")] {
        assert_right("GPU64_Library_SI", toolchain, OptLevel::O2, |overload| {
            let is_double = overload.params[0].ty.scalar == conformance::types::Scalar::Double;
            let names = ["rint", "floor", "ceil", "trunc", "round"];
            is_double && names.contains(&&*overload.name) && overload.lanes() <= 2
        });
    }
}

#[test]
fn math_that_stays_a_call_gives_the_same_bits() {
    let steps = "v = 2 + sin(v * 9) + exp(-v) * pow(v, 0.3f);";
    let [looped, unrolled] = [format!("for (int k = 0; k < 400; k++) {steps}"), steps.repeat(400)].map(|body| {
        let text = format!(
            "#pragma OPENCL FP_CONTRACT OFF
            kernel void k(global float *x) {{ float v = x[get_global_id(0)]; {body} x[get_global_id(0)] = v; }}"
        );
        let compiler = Compiler::new(&Options::parse_line("-mcpu=gfx90a").unwrap()).unwrap();
        let object = compiler.build(&[Source::new("k.cl", text)], Emit::CodeObject).unwrap().bytes;
        let mut bytes: Vec<u8> = (1..=8_u8).flat_map(|id| (f32::from(id) / 5.0).to_le_bytes()).collect();
        let code = CodeObject::load(&object, "gfx90a").unwrap();
        code.launch("k", &Launch::linear(8, 8), &mut [&mut bytes]).unwrap();
        (bytes, object.windows(7).any(|name| name == b"_Z3sinf"))
    });
    assert_eq!((looped.1, unrolled.1), (false, true));
    assert_eq!(looped.0, unrolled.0);
    assert!(
        looped.0.chunks(4).all(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()).is_normal())
    );
}

/// Checks the interpreter, on code that is known to be right on hardware.
#[test]
#[ignore = "installs ROCm's device libraries"]
fn ci_rocms_libraries_are_right() {
    let names = "exp log pow cbrt atan2 sqrt fma fmod mad_sat mul_hi rotate clz convert_float_rtp";
    for name in ["gfx803", "gfx942", "gfx1200"] {
        assert_right(name, ClbcWithRocm, OptLevel::O2, |overload| {
            overload.lanes() == 1 && names.split(' ').any(|name| name == overload.name)
        });
    }
}
