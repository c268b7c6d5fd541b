//! The caller's floating-point options must not change what the math computes for the arguments
//! that they allow. Stock clang compiles, links and generates the code.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use clbc::llvm::{Context, Module};
use clbuiltins::LibrarySelector::{self, *};
use clbuiltins::{Accuracy, Options};
use conformance::cases::{Cases, Form, Sampling};
use conformance::check::{Judge, Outcome, build_of, callers, form_on, row_of, run};
use conformance::overload::Overload;
use conformance::table::Row;
use conformance::types::{Scalar, Value};
use conformance::{Bitcode, Execution, NdRange, OptLevel, Program, Target, in_repository};
use xxhash_rust::xxh64::xxh64;

use crate::device::stock_clang_linking;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Math {
    Finite,
    Unsafe,
    /// Both, as `flags --fast-relaxed-math` gives them.
    Relaxed,
    /// `-ffast-math`, which the plan knows nothing of.
    Fast,
    /// `-ffp-contract=fast`, likewise.
    Contract,
}

impl Math {
    const ALL: [Self; 5] = [Self::Finite, Self::Unsafe, Self::Relaxed, Self::Fast, Self::Contract];

    fn options(self, accuracy: Accuracy) -> Options {
        Options {
            finite_only: matches!(self, Self::Finite | Self::Relaxed),
            unsafe_math: matches!(self, Self::Unsafe | Self::Relaxed),
            accuracy: Some(accuracy),
            ..Options::default()
        }
    }

    fn clang_option(self) -> Option<&'static str> {
        match self {
            Self::Fast => Some("-ffast-math"),
            Self::Contract => Some("-ffp-contract=fast"),
            _ => None,
        }
    }

    /// Whether an argument or a result keeps its meaning.
    fn allows(self, value: Value) -> bool {
        if !value.scalar.is_float() {
            return true;
        }
        let is_minus_zero = value.float() == 0.0 && value.top_bit();
        let is_finite = value.float().is_finite();
        match self {
            Self::Finite => is_finite,
            Self::Unsafe => !is_minus_zero,
            Self::Relaxed => is_finite && !is_minus_zero,
            Self::Fast => is_finite && !is_minus_zero && !value.is_subnormal(),
            Self::Contract => true,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Setting {
    clang: u32,
    selector: LibrarySelector,
    math: Math,
    accuracy: Accuracy,
    level: OptLevel,
    /// Whether all is linked as builtins, as a ROCm folder is, and not as `flags` says.
    as_builtins: bool,
}

impl Setting {
    fn new(clang: u32, selector: LibrarySelector, math: Math, accuracy: Accuracy) -> Self {
        Self { clang, selector, math, accuracy, level: OptLevel::O2, as_builtins: false }
    }

    fn target(self) -> Target {
        let options = self.math.options(self.accuracy);
        Target::with_options(self.selector, &options, &Bitcode::Embedded).unwrap()
    }

    fn build(self, target: &Target, source: &str, more: &[&str]) -> Program {
        let name = format!("clang-{}", self.clang);
        let installed = in_repository("target/tools/bin").join(&name);
        let clang = if installed.exists() { installed.display().to_string() } else { name };
        let level = format!("-{:?}", self.level);
        let is_modelled = target.execution == Execution::Modelled;
        let mut options = [&["-c", &level], more].concat();
        options.extend(self.math.clang_option());
        options.extend(is_modelled.then_some("-emit-llvm"));
        if self.selector == GPU_Library_HSAIL {
            // Under unsafe math LLVM would put its own formulas in the place of calls to pow.
            options.extend(["-mllvm", "-amdgpu-simplify-libcall=0"]);
        }
        let as_builtins = |argument: String| match &*argument {
            "-mlink-bitcode-file" if self.as_builtins => "-mlink-builtin-bitcode".into(),
            _ => argument,
        };
        let link =
            |files| target.plan.clang_link_args(files).into_iter().map(as_builtins).collect();
        let mut code = stock_clang_linking(target, &clang, &options, source, link);
        if is_modelled {
            let module = Module::parse(&Context::new(), "source", &code).unwrap();
            code = build_of(source, self.level).object_by_own_optimiser(target, module).unwrap();
        }
        Program::of_object(target, &code).unwrap()
    }

    /// The first wrong result of each overload, among one in `share` of them.
    fn wrong_results(self, share: u64) -> Vec<String> {
        let target = self.target();
        let seed = target.plan.modules.iter().fold(0, |seed, module| seed ^ module.hash);
        let is_drawn = |overload: &Overload| {
            xxh64(format!("{self:?}{overload}").as_bytes(), seed).is_multiple_of(share)
        };
        let all = target.exports().unwrap().iter().map(|export| &export.overload);
        let overloads: Vec<_> =
            all.filter(|one| is_algorithm(&target, one) && is_drawn(one)).collect();
        assert!(!overloads.is_empty());
        let source = callers(&target, &overloads).unwrap();
        let mut program = self.build(&target, &source, &["-cl-no-stdinc"]);
        let mut wrong = Vec::new();
        for (index, overload) in overloads.iter().enumerate() {
            let row = row_of(overload).unwrap();
            let form = form_on(&target, row, overload);
            let judge = Judge::new(&target, overload, &form).unwrap();
            let (cases, mut outcome) = (allowed_cases(row, &form, self.math), Outcome::default());
            run(&mut program, &format!("call_{index}"), &judge, &cases, &mut outcome).unwrap();
            wrong.extend(outcome.examples.first().map(|first| format!("{self:?}: {first}")));
        }
        wrong
    }
}

/// Whether it is math in float or double, on scalars alone or on whole registers alone.
fn is_algorithm(target: &Target, overload: &Overload) -> bool {
    row_of(overload).is_ok_and(|row| {
        let element = row.element(overload);
        let all_have = |lanes| overload.params.iter().all(|param| param.ty.lanes == lanes);
        row.is_math
            && matches!(element, Scalar::Float | Scalar::Double)
            && (all_have(1) || all_have(target.native_lanes(element)))
    })
}

/// The usual cases, shuffled and then sorted, without those that the options rule out.
fn allowed_cases(row: &Row, form: &Form, math: Math) -> Arc<Cases> {
    type Known = HashMap<(Form, Math), Arc<Cases>>;
    static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
    let key = (form.clone(), math);
    if let Some(cases) = KNOWN.lock().unwrap().get(&key) {
        return cases.clone();
    }
    let all = Cases::generate(row, form, Sampling { samples: 1024, ..Sampling::default() }, &[]);
    let is_allowed = |&case: &usize| {
        let results = all.expected(case).iter().zip(form.result_types());
        let results = results.filter_map(|(expect, scalar)| expect.nearest(scalar));
        all.args(case).iter().copied().chain(results).all(|value| math.allows(value))
    };
    let args = (0..all.count).filter(is_allowed).flat_map(|case| all.args(case)).copied();
    let cases = Arc::new(Cases::of(row, form, args.collect()));
    KNOWN.lock().unwrap().insert(key, cases.clone());
    cases
}

fn assert_right(settings: impl IntoIterator<Item = Setting>, share: u64) {
    let wrong: Vec<_> = settings.into_iter().flat_map(|one| one.wrong_results(share)).collect();
    assert!(wrong.is_empty(), "{} are wrong:\n{}", wrong.len(), wrong.join("\n"));
}

/// Each of the options with each accuracy that does not refuse it.
fn settings(clang: u32, selector: LibrarySelector) -> impl Iterator<Item = Setting> {
    let with =
        move |math| Accuracy::ALL.iter().map(move |&one| Setting::new(clang, selector, math, one));
    let is_refused =
        |it: &Setting| it.accuracy == Accuracy::Reproducible && it.math != Math::Contract;
    Math::ALL.into_iter().flat_map(with).filter(move |setting| !is_refused(setting))
}

#[test]
fn a_share_of_the_math_is_right_under_each_option() {
    let settings = [
        Setting::new(22, CPU64_Library_AVX2, Math::Finite, Accuracy::Precise),
        Setting::new(15, CPU64_Library_Generic, Math::Unsafe, Accuracy::Fast),
        Setting::new(19, CPU64_Library_AVX2, Math::Fast, Accuracy::Precise),
        Setting::new(16, CPU64_Library_AVX2, Math::Contract, Accuracy::Precise),
    ];
    assert_right(settings, 4);
}

#[test]
#[ignore = "slow: all the math under each option"]
fn ci_all_the_math_is_right_under_each_option() {
    // The versions take turns, so that each meets each selector and several options.
    let selectors = [CPU64_Library_Generic, CPU64_Library_AVX2];
    let all = selectors.into_iter().flat_map(|selector| settings(0, selector));
    let versions = [15, 19, 22].into_iter().cycle();
    assert_right(all.zip(versions).map(|(setting, clang)| Setting { clang, ..setting }), 1);
}

#[test]
#[ignore = "on request: needs every clang, and takes an hour"]
fn all_the_math_is_right_under_every_clang() {
    let selectors = [
        CPU64_Library_Generic,
        CPU64_Library_AVX2,
        CPU64_Library_AVX512,
        CPU_Library_AVX,
        CPU_Library_ARM,
        CPU64_Library_AArch64,
    ];
    let all = (15..=23).flat_map(|clang| selectors.map(|selector| settings(clang, selector)));
    let at_both_levels = |setting| [setting, Setting { level: OptLevel::O0, ..setting }];
    assert_right(all.flatten().flat_map(at_both_levels), 1);
}

/// clang links a ROCm folder as builtins. This sees what its optimiser does, but not its back end.
#[test]
#[ignore = "on request: takes minutes"]
fn a_rocm_folder_is_right_under_each_option() {
    let all = [15, 19, 22].into_iter().flat_map(|clang| settings(clang, GPU_Library_HSAIL));
    assert_right(all.map(|setting| Setting { as_builtins: true, ..setting }), 1);
}

/// Runs `*x = expression` with x pointing at these floats.
fn first_float(setting: Setting, expression: &str, floats: [f32; 8]) -> f32 {
    let source = format!("kernel void k(global float8 *x) {{ x->s0 = {expression}; }}");
    let mut program = setting.build(&setting.target(), &source, &[]);
    let mut bytes = floats.map(f32::to_le_bytes);
    program.launch("k", &NdRange::linear(1, 1), &mut [bytes.as_flattened_mut()]).unwrap();
    f32::from_le_bytes(bytes[0])
}

/// Linked as builtins, unsafe math cancelled a rounding step, and finite math hid a rare lane.
#[test]
fn exact_steps_and_rare_lanes_survive() {
    let relaxed = Setting::new(15, CPU64_Library_Generic, Math::Relaxed, Accuracy::Fast);
    let finite = Setting::new(22, CPU64_Library_AVX2, Math::Finite, Accuracy::Precise);
    for (setting, expression, first, right) in [
        (relaxed, "sinh(x->s0)", 1.0, 1f64.sinh()),
        (relaxed, "tanh(x->s0)", 0.25, 0.25f64.tanh()),
        (finite, "cos(*x).s0", 60000.0, 60000f64.cos()),
        (finite, "hypot(*x, (float8)1).s0", 1e20, 1e20),
    ] {
        let mut floats = [1.0; 8];
        floats[0] = first;
        let got = f64::from(first_float(setting, expression, floats));
        assert!((got / right - 1.0).abs() < 6e-7, "{expression} of {first} is {got}, not {right}");
    }
}
