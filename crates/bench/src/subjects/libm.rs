//! Plain C loops over math.h, built as users build them.

use std::fs;
use std::process::Command;

use anyhow::{Result, bail};
use clbuiltins::{Accuracy, LinkPlan, Options, link_plan};
use conformance::exec::tools::CLANG;
use conformance::table::Standard;
use conformance::types::Scalar;
use libloading::Library;

use crate::math::{
    ARRAY_BYTES, Case, ELEMENTS, Function, Inputs, Level, Libraries, TIMED, counts_in_means,
};
use crate::report::{Report, Table, figure, ratio};
use crate::timer::{Timer, repeated};
use crate::{geometric_mean, output_of};

/// The options of `bench libm`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Only these levels; no page is written [default: AVX-512 and AVX2]
    #[arg(short, long, value_enum, value_delimiter = ',')]
    level: Vec<Level>,
    /// More arguments for clang, to try; no page is written.
    #[arg(last = true)]
    clang: Vec<String>,
}

/// A length at which a loop is mostly tail.
const SHORT: usize = 13;
/// How many results of each of our loops are checked.
const CHECKED: usize = 256;

/// The ways to build the loops, in the order of the columns.
const HEADS: [&str; 7] =
    ["Precise", "Fast", "Not vectorized", "gcc, our libmvec", "libmvec", "glibc", "Short"];
const PRECISE: usize = 0;
const FAST: usize = 1;
const UNVECTORIZED: usize = 2;
const STAND_IN: usize = 3;
const LIBMVEC: usize = 4;
const GLIBC: usize = 5;

type Loop = unsafe extern "C" fn(*mut u8, *const u8, *const u8, usize);

/// Writes docs/performance/libm.md.
pub fn run(arguments: &Arguments) -> Result<()> {
    let mut levels = Level::chosen(&arguments.level)?;
    levels.retain(|level| !arguments.level.is_empty() || level.svml_suffix().is_some());
    let timer = Timer::default();
    let mut report = Report::new("libm", "C loops");
    report.add(format_args!(
        "Nanoseconds for each element of `for (i = 0; i < n; i++) y[i] = f(x[i]);`, with {ELEMENTS} elements and the \
         arguments of [the math benchmark](math.md). Precise and Fast are `{CLANG} -O2` with `clbuiltins flags --language c`. \
         \"Not vectorized\" is Precise with the vectorizers off. libmvec is `gcc -O3 -ffast-math` at the same level with \
         glibc {}, and allows itself 4 ulp; \"gcc, our libmvec\" is that object linked with our precise stand-in. glibc is `gcc -O2`, which \
         calls scalars. \"Short\" is glibc's time over Precise's for {SHORT} elements. Means leave out the gammas, and \
         those against libmvec the functions that it lacks. {}",
        Libraries::glibc_version(),
        timer.method()
    ));
    for level in levels {
        let libraries = build(level, &arguments.clang)?;
        for scalar in [Scalar::Float, Scalar::Double] {
            report.heading(format_args!("{}, {}", level.name(), scalar.name()));
            compare(&mut report, level, scalar, &libraries, timer)?;
        }
    }
    if arguments.level.is_empty() && arguments.clang.is_empty() { report.write() } else { Ok(()) }
}

/// glibc 2.36 has no `sinpi`.
fn functions() -> impl Iterator<Item = Function> {
    TIMED.into_iter().filter(|function| function.name != "sinpi")
}

fn compare(
    report: &mut Report,
    level: Level,
    scalar: Scalar,
    libraries: &[Library],
    timer: Timer,
) -> Result<()> {
    let mut table = Table::new(["Function"].iter().chain(&HEADS));
    let mut rows = Vec::new();
    for function in functions() {
        let times = measure(function, scalar, libraries, timer)?;
        let short = times[times.len() - 1];
        let cells = times[..libraries.len()].iter().map(|seconds| figure(seconds * 1e9));
        table.row([function.name.into()].into_iter().chain(cells).chain([ratio(short)]));
        rows.extend(counts_in_means(function.name).then_some(times));
    }
    report.add(table);
    let lead = |ours: usize, peer: usize| {
        geometric_mean(
            rows.iter().map(|times| times[peer] / times[ours]).filter(|lead| !lead.is_nan()),
        )
    };
    let title = |ours: &str, peer: &str| {
        format!("{ours}, {}, {}, against {peer}", level.name(), scalar.name())
    };
    report.headline(title("Precise", "glibc's scalars"), lead(PRECISE, GLIBC), 8.0, 4.0);
    report.headline(title("Precise", "gcc with libmvec"), lead(PRECISE, LIBMVEC), 1.5, 1.0);
    report.add(format_args!(
        "Against libmvec, Fast is {} and our stand-in {}. Against glibc, a loop that is not vectorized is {}.",
        ratio(lead(FAST, LIBMVEC)),
        ratio(lead(STAND_IN, LIBMVEC)),
        ratio(lead(UNVECTORIZED, GLIBC)),
    ));
    if level == Level::Avx512 {
        let measure = "Plain C loops over math.h, precise, with AVX-512";
        report.front_page(measure.into(), "glibc's scalars", lead(PRECISE, GLIBC), None);
        report.front_page(measure.into(), "gcc with libmvec", lead(PRECISE, LIBMVEC), None);
    }
    Ok(())
}

/// The seconds for an element with each library, and then the ratio for short loops.
fn measure(
    function: Function,
    scalar: Scalar,
    libraries: &[Library],
    timer: Timer,
) -> Result<Vec<f64>> {
    let case = Case::new(function, scalar, Inputs::Ordinary, CHECKED)?;
    let inputs = case.arrays();
    let mut storage = vec![0_u8; inputs.len() + 64];
    let start = storage.as_ptr().align_offset(64);
    let arrays = &mut storage[start..][..inputs.len()];
    arrays.copy_from_slice(&inputs);
    let base = arrays.as_mut_ptr();

    let name = format!("loop_{}", c_name(function, scalar));
    // SAFETY: `source` defines it with this type.
    let loops = libraries
        .iter()
        .map(|library| unsafe { library.get::<Loop>(name.as_bytes()).map(|it| *it) });
    let loops: Vec<Loop> = loops.collect::<Result<_, _>>()?;
    // SAFETY: the arrays hold `ELEMENTS` of either type, and outlive the calls.
    let call = |which: usize, count| unsafe {
        loops[which](base, base.add(2 * ARRAY_BYTES), base.add(3 * ARRAY_BYTES), count);
    };
    for (which, standard) in
        [(PRECISE, Standard::Faithful), (FAST, Standard::OpenCl), (STAND_IN, Standard::Faithful)]
    {
        call(which, ELEMENTS);
        // SAFETY: no loop is running, and the results come first.
        let results = unsafe { std::slice::from_raw_parts(base, ARRAY_BYTES) };
        if let Some(fault) = case
            .judge(results, 1, standard)
            .fault
            .filter(|_| which != STAND_IN || has_vector_form(function))
        {
            bail!("{}: {fault}", HEADS[which]);
        }
    }
    let runs =
        (0..loops.len()).map(|which| (which, ELEMENTS)).chain([(PRECISE, SHORT), (GLIBC, SHORT)]);
    let contestant = |(which, count)| {
        repeated(move || {
            call(which, count);
            Ok(())
        })
    };
    let mut times = timer.race(&mut runs.map(contestant).collect::<Vec<_>>())?;
    let short = times.split_off(loops.len());
    times.iter_mut().for_each(|seconds| *seconds /= ELEMENTS as f64);
    if !has_vector_form(function) {
        times[STAND_IN..=LIBMVEC].fill(f64::NAN);
    }
    times.push(short[1] / short[0]);
    Ok(times)
}

/// Whether glibc's math.h offers gcc a vector form.
fn has_vector_form(function: Function) -> bool {
    !["fmod", "lgamma", "tgamma"].contains(&function.name)
}

fn c_name(function: Function, scalar: Scalar) -> String {
    format!("{}{}", function.name, if scalar == Scalar::Float { "f" } else { "" })
}

fn source() -> String {
    let mut text = String::from("#include <math.h>\n");
    for (function, scalar) in
        functions().flat_map(|one| [(one, Scalar::Float), (one, Scalar::Double)])
    {
        let (name, real) = (c_name(function, scalar), scalar.name());
        let arguments = ["x[i]", "y[i]"][..function.ranges.len()].join(", ");
        text += &format!(
            "void loop_{name}({real} *out, const {real} *x, const {real} *y, long n) {{\n\
               for (long i = 0; i < n; i++) out[i] = {name}({arguments});\n}}\n"
        );
    }
    text
}

/// A shared library for each column.
fn build(level: Level, more: &[String]) -> Result<Vec<Library>> {
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name);
    fs::write(path("loops.c"), source())?;
    let run = |program: &str, options: &[String], rest: &str| {
        output_of(Command::new(program).current_dir(&folder).args(options).args(rest.split(' ')))
    };
    let plan = |accuracy| {
        link_plan(
            level.selector().into(),
            &Options { accuracy: Some(accuracy), ..Options::default() },
        )
    };
    let ours = |plan: &LinkPlan, column: usize, options: &str| {
        fs::write(path("prelude.h"), plan.c_prelude())?;
        fs::write(path("libm.bc"), plan.c_library())?;
        let files = "-include prelude.h -Xclang -mlink-bitcode-file -Xclang libm.bc loops.c";
        run(
            CLANG,
            &[&plan.c_args(), more].concat(),
            &format!("{options} {files} -shared -fPIC -o {column}.so"),
        )
    };
    let precise = plan(Accuracy::Precise)?;
    ours(&precise, PRECISE, "-O2")?;
    ours(&plan(Accuracy::Fast)?, FAST, "-O2")?;
    ours(&precise, UNVECTORIZED, "-O2 -fno-vectorize -fno-slp-vectorize")?;

    let features = level.selector().features().iter().map(|feature| format!("-m{feature}"));
    let target: Vec<String> = features.chain([format!("-march={}", precise.cpu)]).collect();
    // Linking with -ffast-math would make the whole process flush subnormals.
    run("gcc", &target, "-O3 -ffast-math -mprefer-vector-width=512 -fPIC -c loops.c")?;
    run("gcc", &[], &format!("-shared loops.o -lm -o {LIBMVEC}.so"))?;
    fs::write(path("libmvec.bc"), precise.libmvec().unwrap_or_default())?;
    let stand_in = path("ours.so").display().to_string();
    run(CLANG, &["-o".into(), stand_in.clone()], "-O2 -shared -fPIC libmvec.bc")?;
    run("gcc", &["loops.o".into(), stand_in], &format!("-shared -lm -o {STAND_IN}.so"))?;
    run("gcc", &target, &format!("-O2 -shared -fPIC loops.c -lm -o {GLIBC}.so"))?;
    // SAFETY: these libraries run nothing as they load.
    (0..=GLIBC).map(|column| Ok(unsafe { Library::new(path(&format!("{column}.so"))) }?)).collect()
}
