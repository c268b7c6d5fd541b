//! The table's rows on every selector, at -O0 and -O2.

use std::sync::LazyLock;

use clbuiltins::{Accuracy, Gpu, LibrarySelector, Options};
use conformance::cases::Sampling;
use conformance::check::{BranchPoints, Checker, build_of, callers, row_of};
use conformance::exec::{Execution, Export, ir};
use conformance::overload::Overload;
use conformance::{Bitcode, OptLevel, Target};

use crate::shares::{FAST_TARGETS, TARGETS, draw, fast, for_each_selector, is_new, target};

static CHECKER: LazyLock<Checker> = LazyLock::new(|| {
    let mut points = BranchPoints::default();
    for target in TARGETS.iter() {
        points.add(target, &overloads(target, |export| is_new(target, export))).unwrap();
    }
    for target in FAST_TARGETS.iter() {
        let is_picked = |export: &Export| is_approximated(export) && is_new(target, export);
        points.add(target, &overloads(target, is_picked)).unwrap();
    }
    Checker::new(Sampling::default(), points)
});

fn overloads(target: &Target, pick: impl Fn(&Export) -> bool) -> Vec<&Overload> {
    let with_row =
        target.exports().unwrap().iter().filter(|export| row_of(&export.overload).is_ok());
    with_row.filter(|export| pick(export)).map(|export| &export.overload).collect()
}

fn assert_right(target: &Target, level: OptLevel, overloads: &[&Overload]) {
    assert!(!overloads.is_empty());
    let outcomes = CHECKER.check(target, level, overloads).unwrap();
    let wrong: Vec<_> =
        outcomes.iter().filter_map(|outcome| outcome.examples.first().cloned()).collect();
    let shown = wrong[..wrong.len().min(40)].join("\n");
    assert!(
        wrong.is_empty(),
        "{} {} overloads fail on {} at {level:?}:\n{shown}",
        wrong.len(),
        target.plan.accuracy,
        target.plan.target
    );
}

/// Whether an overload is of the scalar or the native width, where the algorithms are.
fn is_core(target: &Target, overload: &Overload) -> bool {
    let row = row_of(overload).unwrap();
    [1, target.native_lanes(row.element(overload))].contains(&row.width(overload))
}

/// Round 0 has all the core overloads that are new in this selector. Each round adds a share of the rest.
fn check_round(target: &Target, round: u64) {
    let drawn = |export: &Export, sides| draw(target, &export.overload.symbol, sides) == round;
    let unoptimised = |export: &Export| match is_new(target, export) {
        true => round == 0 && is_core(target, &export.overload) || drawn(export, 8),
        false => drawn(export, 64),
    };
    assert_right(target, OptLevel::O0, &overloads(target, unoptimised));
    let optimised = |export: &Export| {
        let is_algorithm =
            row_of(&export.overload).unwrap().is_math && is_core(target, &export.overload);
        drawn(export, if is_algorithm && is_new(target, export) { 2 } else { 64 })
    };
    assert_right(target, OptLevel::O2, &overloads(target, optimised));
}

for_each_selector!(are_right, |target| check_round(target, 0));
for_each_selector!(
    #[ignore = "slow: another share of the overloads"]
    ci_are_right,
    |target| check_round(target, 1)
);

/// Whether its code may differ between the accuracies.
fn is_approximated(export: &Export) -> bool {
    let row = row_of(&export.overload).unwrap();
    row.follows_accuracy(row.element(&export.overload))
}

/// The core overloads that are new in this selector, and a share of the rest, some of them optimised.
fn check_fast(target: &Target) {
    let drawn = |export: &Export, sides| draw(target, &export.overload.symbol, sides) == 0;
    let unoptimised = |export: &Export| {
        let is_algorithm = is_new(target, export) && is_core(target, &export.overload);
        is_approximated(export) && (is_algorithm || drawn(export, 16))
    };
    assert_right(target, OptLevel::O0, &overloads(target, unoptimised));
    let optimised = |export: &Export| is_approximated(export) && drawn(export, 16);
    assert_right(target, OptLevel::O2, &overloads(target, optimised));
}

for_each_selector!(fast_is_right, |target| check_fast(fast(target)));

/// A host with AVX-512 hides a missing model, and its estimates need not be the worst allowed.
#[test]
fn avx512_math_is_right_as_a_model() {
    let selector = LibrarySelector::CPU64_Library_AVX512;
    for accuracy in [Accuracy::Precise, Accuracy::Fast] {
        let mut target = Target::with_accuracy(selector, accuracy, &Bitcode::Embedded).unwrap();
        target.execution = Execution::Modelled;
        let is_algorithm = |export: &Export| {
            let is_vector = export.overload.lanes() > 1;
            is_approximated(export) && is_vector && is_core(&target, &export.overload)
        };
        assert_right(&target, OptLevel::O0, &overloads(&target, is_algorithm));
    }
}

/// The control constants that each overload, or anything that it calls, reads.
fn controls_read(target: &Target, overloads: &[&Overload]) -> Vec<String> {
    let source = callers(target, overloads).unwrap();
    let module = build_of(&source, OptLevel::O2).linked(target).unwrap();
    let read = |overload: &&Overload| {
        let reached = ir::reach(module.function(&overload.symbol).unwrap());
        let globals = reached.into_iter().flat_map(ir::loaded_globals);
        globals.filter(|name| name.starts_with("__oclc_")).collect::<Vec<_>>().join(" ")
    };
    overloads.iter().map(read).collect()
}

/// Every scalar function that reads a control constant, under each other value of that constant.
#[test]
fn control_settings_keep_results_right() {
    let hsail = target(LibrarySelector::GPU_Library_HSAIL);
    let scalars = overloads(hsail, |export| {
        export.overload.lanes() == 1 || export.overload.name.starts_with("__ocml_")
    });
    let reads = controls_read(hsail, &scalars);
    let none = Options::default();
    let settings = [
        ("finite_only", "gfx900", Options { finite_only: true, ..none }),
        ("unsafe_math", "gfx900", Options { unsafe_math: true, ..none }),
        ("correctly_rounded_sqrt32", "gfx900", Options { correctly_rounded_sqrt: true, ..none }),
        ("ISA_version", "gfx700", none),
        ("ISA_version", "gfx803", none),
        ("ISA_version", "gfx1030", none),
        ("ISA_version", "gfx1201", none),
    ];
    for read in reads.iter().flat_map(|read| read.split_whitespace()) {
        assert!(
            settings.iter().any(|(constant, ..)| read.contains(constant)),
            "no setting tests {read}"
        );
    }
    for (constant, gpu, options) in settings {
        let target =
            Target::with_options(Gpu::find(gpu).unwrap(), &options, &Bitcode::Embedded).unwrap();
        let is_root =
            |overload: &Overload| options.correctly_rounded_sqrt && overload.name.contains("sqrt");
        let readers = scalars
            .iter()
            .zip(&reads)
            .filter(|(overload, read)| read.contains(constant) || is_root(overload));
        let readers: Vec<_> = readers.map(|(overload, _)| *overload).collect();
        if !readers.is_empty() {
            assert_right(&target, OptLevel::O0, &readers);
        }
    }
}

/// The same code serves kernels that flush float subnormals, as all do by default before gfx9.
#[test]
fn hsail_is_right_when_subnormals_are_flushed() {
    let options = Options { denorms_are_zero: true, ..Options::default() };
    let target =
        Target::with_options(LibrarySelector::GPU_Library_HSAIL, &options, &Bitcode::Embedded)
            .unwrap();
    let of_floats = |export: &Export| {
        export.overload.lanes() == 1
            && export.overload.params[0].ty.scalar == conformance::types::Scalar::Float
    };
    assert_right(&target, OptLevel::O0, &overloads(&target, of_floats));
}
