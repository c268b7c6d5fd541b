//! LLVM's math intrinsics, `frem` and C's names in IR that `clbc` compiles.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use amdgcn_interpreter::{CodeObject, Launch};
use clbc::run::{Arg, Buffer, NdRange, Program};
use clbc::{Builtins, Compiler, Emit, Options, Source};
use clbuiltins::{Accuracy, Architecture, Capability, LibrarySelector, LinkPlan};
use conformance::exec::tools::output_of;
use conformance::nvidia::{self, Bundle};
use conformance::peers::Peer;
use conformance::table::{self, Standard};
use conformance::types::{Scalar, Value};
use conformance::{exec, in_repository};
use fastrand::Rng;
use object::{Object, ObjectSymbol};

const ITEMS: usize = 64;

/// How IR spells it, OpenCL's function for each result, and the range of the first argument.
#[rustfmt::skip]
const FUNCTIONS: &[(&str, &[&str], f64, f64)] = &[
    ("llvm.sin", &["sin"], -1e6, 1e6), ("llvm.cos", &["cos"], -99.0, 99.0), ("llvm.tan", &["tan"], -9.0, 9.0),
    ("llvm.asin", &["asin"], -1.1, 1.1), ("llvm.acos", &["acos"], -1.1, 1.1), ("llvm.atan", &["atan"], -9.0, 9.0),
    ("llvm.sinh", &["sinh"], -9.0, 9.0), ("llvm.cosh", &["cosh"], -9.0, 9.0), ("llvm.tanh", &["tanh"], -4.0, 4.0),
    ("llvm.exp", &["exp"], -80.0, 80.0), ("llvm.exp2", &["exp2"], -99.0, 99.0), ("llvm.exp10", &["exp10"], -30.0, 30.0),
    ("llvm.log", &["log"], -0.1, 3.0), ("llvm.log2", &["log2"], 0.0, 99.0), ("llvm.log10", &["log10"], 0.0, 99.0),
    ("llvm.pow", &["pow"], 0.0, 9.0), ("llvm.atan2", &["atan2"], -9.0, 9.0), ("llvm.powi", &["pown"], -9.0, 9.0),
    ("llvm.ldexp", &["ldexp"], -9.0, 9.0), ("llvm.frexp", &["frexp"], -99.0, 99.0), ("llvm.modf", &["modf"], -9.0, 9.0),
    ("llvm.sincos", &["sin", "cos"], -9.0, 9.0), ("llvm.sincospi", &["sinpi", "cospi"], -9.0, 9.0),
    ("llvm.floor", &["floor"], -9.0, 9.0), ("llvm.round", &["round"], -9.0, 9.0), ("llvm.sqrt", &["sqrt"], 0.0, 9.0),
    ("frem", &["fmod"], -1e9, 1e9),
    ("cbrt", &["cbrt"], -9.0, 9.0), ("erf", &["erf"], -3.0, 3.0), ("hypot", &["hypot"], -9.0, 9.0),
    ("expm1", &["expm1"], -1.0, 1.0), ("log1p", &["log1p"], -1.0, 1.0),
];

/// A kernel whose work-items each apply one function to `lanes` elements. Its buffers are the two results and the
/// two arguments, as arrays of elements.
struct Case {
    spelling: &'static str,
    references: &'static [&'static str],
    scalar: Scalar,
    lanes: usize,
    arguments: Vec<Vec<Value>>,
}

fn cases(scalars: &[Scalar], lanes: usize) -> Vec<Case> {
    let mut rng = Rng::with_seed(21);
    let mut all = Vec::new();
    for (&(spelling, references, low, high), &scalar) in
        FUNCTIONS.iter().flat_map(|row| scalars.iter().map(move |one| (row, one)))
    {
        let mut draw = |index: usize| {
            let first = scalar.of_float(low + (high - low) * rng.f64());
            let second = match references[0] {
                "pow" | "atan2" | "fmod" | "hypot" => Some(scalar.of_float(0.1 + 7.0 * rng.f64())),
                // llvm.powi has one exponent for all lanes.
                "pown" | "ldexp" => Some(Scalar::Int.of_int((index / lanes % 9) as i128 - 4)),
                _ => None,
            };
            [first].into_iter().chain(second).collect()
        };
        let is_of_c = spelling != "frem" && !spelling.starts_with("llvm.");
        let is_lacking =
            scalar == Scalar::Half && (spelling == "frem" || is_of_c) || is_of_c && lanes > 1;
        if !is_lacking {
            all.push(Case {
                spelling,
                references,
                scalar,
                lanes,
                arguments: (0..ITEMS * lanes).map(&mut draw).collect(),
            });
        }
    }
    all
}

impl Case {
    fn name(&self) -> String {
        format!("{}_{}", self.spelling.replace('.', "_"), self.scalar.name())
    }

    fn results(&self) -> Vec<Scalar> {
        match self.spelling {
            "llvm.frexp" => vec![self.scalar, Scalar::Int],
            "llvm.modf" | "llvm.sincos" | "llvm.sincospi" => vec![self.scalar; 2],
            _ => vec![self.scalar],
        }
    }

    fn kernel(&self, convention: &str, pointer: &str, size: &str) -> String {
        let element = |scalar| if scalar == Scalar::Int { "i32" } else { Scalar::name(scalar) };
        let ty = |scalar| match self.lanes {
            1 => element(scalar).into(),
            lanes => format!("<{lanes} x {}>", element(scalar)),
        };
        let address = |name: &str, scalar| {
            format!(
                "%{name}.at = getelementptr [{} x {}], {pointer} %{name}, {size} %id\n",
                self.lanes,
                element(scalar)
            )
        };
        let (mut body, mut arguments) = (String::new(), Vec::new());
        for (name, value) in ["x", "y"].into_iter().zip(&self.arguments[0]) {
            let ty = if self.spelling == "llvm.powi" && name == "y" {
                "i32".into()
            } else {
                ty(value.scalar)
            };
            body += &address(name, value.scalar);
            body += &format!(
                "%{name}.value = load {ty}, {pointer} %{name}.at, align {}\n",
                value.scalar.bytes()
            );
            arguments.push(format!("{ty} %{name}.value"));
        }
        let (results, arguments) = (self.results(), arguments.join(", "));
        let result = match results[..] {
            [first, second] => format!("{{ {}, {} }}", ty(first), ty(second)),
            _ => ty(self.scalar),
        };
        // LLVM's parser completes the name of an intrinsic, and declares it.
        let is_narrow_c = self.scalar == Scalar::Float && !self.spelling.starts_with("llvm.");
        let callee = format!("@{}{}", self.spelling, if is_narrow_c { "f" } else { "" });
        body += &match self.spelling {
            "frem" => format!("%all = frem {result} %x.value, %y.value\n"),
            _ => format!("%all = call {result} {callee}({arguments})\n"),
        };
        for (index, (name, &scalar)) in ["a", "b"].into_iter().zip(&results).enumerate() {
            let mut value = "%all".to_string();
            if results.len() > 1 {
                value = format!("%{name}.value");
                body += &format!("{value} = extractvalue {result} %all, {index}\n");
            }
            body += &address(name, scalar);
            body += &format!(
                "store {} {value}, {pointer} %{name}.at, align {}\n",
                ty(scalar),
                scalar.bytes()
            );
        }
        let is_declared = self.spelling == "frem" || self.spelling.starts_with("llvm.");
        let declaration = if is_declared {
            String::new()
        } else {
            format!("declare {result} {callee}({arguments})")
        };
        format!(
            "{declaration}\ndefine {convention} void @{}({pointer} %a, {pointer} %b, {pointer} %x, {pointer} %y) {{\n\
             %id = call {size} @_Z13get_global_idj(i32 0)\n{body}ret void\n}}\n",
            self.name()
        )
    }

    fn buffers(&self) -> [Vec<u8>; 4] {
        let column = |index: usize| -> Vec<u8> {
            let values = self.arguments.iter().map(|all| all[index.min(all.len() - 1)]);
            values
                .flat_map(|value| value.bits.to_le_bytes().into_iter().take(value.scalar.bytes()))
                .collect()
        };
        let empty = vec![0; 8 * self.arguments.len()];
        [empty.clone(), empty, column(0), column(1)]
    }

    fn judge(&self, plan: &LinkPlan, buffers: &[Vec<u8>]) {
        for (index, args) in self.arguments.iter().enumerate() {
            let mut expected = Vec::new();
            for row in self.references.iter().map(|name| table::row(name).unwrap()) {
                let limit = Standard::of(plan).limit(row, self.scalar);
                let call = table::Call { args, result: self.scalar.lanes(1), vector: false, limit };
                expected.extend((row.reference)(&call));
            }
            assert_eq!(expected.len(), self.results().len());
            for ((expect, scalar), buffer) in expected.iter().zip(self.results()).zip(buffers) {
                let mut bits = [0; 8];
                bits[..scalar.bytes()]
                    .copy_from_slice(&buffer[index * scalar.bytes()..][..scalar.bytes()]);
                let got = scalar.of_bits(u64::from_le_bytes(bits));
                let (error, is_right) = expect.judge(got);
                assert!(
                    is_right,
                    "{} on {}: {got} for {}, {error} ulp off",
                    self.name(),
                    plan.target,
                    args[0]
                );
            }
        }
    }
}

fn compiler(options: &str) -> Compiler {
    Compiler::new(&Options::parse_line(options).unwrap()).unwrap()
}

fn source(plan: &LinkPlan, cases: &[Case]) -> Source {
    let (convention, pointer) = match plan.selector.architecture() {
        Architecture::Amdgcn | Architecture::R600 => ("amdgpu_kernel", "ptr addrspace(1)"),
        Architecture::Nvptx => ("ptx_kernel", "ptr addrspace(1)"),
        _ => ("spir_kernel", "ptr"),
    };
    let size = format!("i{}", plan.selector.pointer_bits());
    let kernels: String =
        cases.iter().map(|case| case.kernel(convention, pointer, &size)).collect();
    Source::new("math.ll", format!("declare {size} @_Z13get_global_idj(i32)\n{kernels}"))
}

fn check_on_amdgcn(compiler: &Compiler, cases: &[Case]) {
    let plan = compiler.plan();
    let object = compiler.build(&[source(plan, cases)], Emit::CodeObject).unwrap().bytes;
    let code = CodeObject::load(&object, plan.cpu).unwrap();
    for case in cases {
        let mut buffers = case.buffers();
        let slices = &mut buffers.each_mut().map(Vec::as_mut_slice);
        code.launch(&case.name(), &Launch::linear(ITEMS, ITEMS), slices).unwrap();
        case.judge(plan, &buffers);
    }
}

const REALS: [Scalar; 2] = [Scalar::Float, Scalar::Double];

#[test]
fn they_give_the_right_values_on_amdgcn() {
    check_on_amdgcn(&compiler("-mcpu=gfx90a"), &cases(&REALS, 1));
}

#[test]
#[ignore = "slow: more GPUs, widths and libraries"]
fn ci_they_give_the_right_values_as_vectors_and_halves() {
    check_on_amdgcn(
        &compiler("-mcpu=gfx1100"),
        &cases(&[Scalar::Half, Scalar::Float, Scalar::Double], 3),
    );
    for accuracy in ["fast", "reproducible"] {
        let options = format!("-mcpu=gfx900 --accuracy={accuracy}");
        check_on_amdgcn(&compiler(&options), &cases(&REALS, 1));
    }
    let mut whole = Options::parse_line("-mcpu=gfx900").unwrap();
    whole.builtins = Builtins::EmbeddedWhole;
    check_on_amdgcn(&Compiler::new(&whole).unwrap(), &cases(&[Scalar::Float], 1));
}

fn check_on_this_cpu(cases: &[Case]) {
    let plan = compiler("").plan().clone();
    let program =
        Program::build(&[source(&plan, cases)], &Options::default(), Default::default()).unwrap();
    for case in cases {
        let mut buffers = case.buffers().map(|bytes| Buffer::from_slice(&bytes));
        let kernel = program.kernel(&case.name()).unwrap();
        // SAFETY: each work-item touches its own elements.
        unsafe { kernel.launch(&NdRange::new(&[ITEMS]), &mut buffers.each_mut().map(Arg::Buffer)) }
            .unwrap();
        case.judge(&plan, &buffers.map(|buffer| buffer.as_slice::<u8>().to_vec()));
    }
}

#[test]
fn they_give_the_right_values_on_this_cpu() {
    check_on_this_cpu(&cases(&[Scalar::Float], 1));
}

#[test]
#[ignore = "slow: vectors that are padded, and split"]
fn ci_they_give_the_right_values_at_odd_widths_on_this_cpu() {
    check_on_this_cpu(&cases(&[Scalar::Half, Scalar::Float], 3));
    check_on_this_cpu(&cases(&[Scalar::Double], 11));
}

#[test]
fn they_compile_for_nvidia() {
    let compiler = compiler("-mcpu=sm_80");
    let ptx =
        compiler.build(&[source(compiler.plan(), &cases(&REALS, 1))], Emit::Object).unwrap().bytes;
    let ptx = String::from_utf8(ptx).unwrap();
    assert_eq!(ptx.matches(".entry").count(), 2 * FUNCTIONS.len());
    assert!(!ptx.contains(".extern"));
}

#[test]
#[ignore = "slow: every selector"]
fn ci_they_leave_nothing_to_a_c_library() {
    for (selector, level) in
        LibrarySelector::ALL.iter().flat_map(|one| [(one, "-O0"), (one, "-O2")])
    {
        let compiler = compiler(&format!("--selector={selector} {level}"));
        let has_double = selector.capabilities().contains(Capability::Fp64);
        let cases = cases(if has_double { &REALS } else { &[Scalar::Float] }, 1);
        let built = compiler.build(&[source(compiler.plan(), &cases)], Emit::Object);
        let bytes = built.unwrap_or_else(|error| panic!("{selector} {level}: {error}")).bytes;
        if selector.architecture().facts().has_objects {
            let file = object::File::parse(&*bytes).unwrap();
            let names =
                file.symbols().filter(|one| one.is_undefined()).map(|one| one.name().unwrap());
            let is_of_c = |name: &&str| !name.is_empty() && !name.starts_with('_');
            assert_eq!(names.filter(is_of_c).collect::<Vec<_>>(), [""; 0], "{selector} {level}");
        }
    }
}

/// conda-forge's copy of the source of this rustc's libraries.
static RUST_SOURCES: LazyLock<PathBuf> = LazyLock::new(|| {
    let version = output_of(Command::new("rustc").arg("--version")).unwrap();
    let release = version.split(' ').nth(1).unwrap().to_owned().leak();
    Peer { package: "rust-src", release }.install().unwrap()
});

/// What examples/rust builds, with a `core` that is made here.
fn rust_example(gpu: &str, triple: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let stub = folder.path().join("stub.rs");
    std::fs::write(&stub, "#![feature(compiler_builtins)] #![compiler_builtins] #![no_std]")
        .unwrap();
    let core = RUST_SOURCES.join("lib/rustlib/src/rust/library/core/src/lib.rs");
    for (name, file) in [("core", core), ("compiler_builtins", stub)] {
        let options = format!(
            "--edition=2024 --crate-type=rlib --crate-name={name} -O --target={triple} -Ctarget-cpu={gpu} \
             --cap-lints=allow --sysroot=. --out-dir=lib/rustlib/{triple}/lib --emit=metadata -Zalways-encode-mir"
        );
        let mut rustc = Command::new("rustc");
        output_of(
            rustc
                .current_dir(&folder)
                .env("RUSTC_BOOTSTRAP", "1")
                .args(options.split(' '))
                .arg(file),
        )
        .unwrap();
    }
    // This crate has the compiler as a library and not as a command, so it takes the script's last step itself.
    let mut script = Command::new(in_repository("examples/rust/build.sh"));
    output_of(script.current_dir(&folder).env("CLBC", "true").args([gpu, "wave", "--sysroot=."]))
        .unwrap();
    let compiler = compiler(&format!("-mcpu={gpu}"));
    compiler
        .build(&[Source::read(folder.path().join("wave.bc")).unwrap()], compiler.loadable())
        .unwrap()
        .bytes
}

fn wave_arguments() -> impl Iterator<Item = f64> {
    (0..ITEMS).map(|index| 0.5 + index as f64 / 13.0)
}

fn judge_wave(results: &[u8]) {
    for (x, &bytes) in wave_arguments().zip(results.as_chunks().0) {
        let expected = (-x).exp() * (10.0 * x).sin() + x.powf(1.5) + libm::erf(x) + x % 0.75;
        assert!((f64::from_le_bytes(bytes) / expected - 1.0).abs() < 4.0 * f64::EPSILON, "at {x}");
    }
}

#[test]
#[ignore = "slow: fetches and builds Rust's core"]
fn ci_the_rust_example_runs_on_amdgcn() {
    let code = CodeObject::load(&rust_example("gfx90a", "amdgcn-amd-amdhsa"), "gfx90a").unwrap();
    let mut bytes: Vec<u8> = wave_arguments().flat_map(f64::to_le_bytes).collect();
    code.launch("wave", &Launch::linear(ITEMS, ITEMS), &mut [&mut bytes]).unwrap();
    judge_wave(&bytes);
}

/// The first run fills the folder `$BUNDLE`. After its `run.py` has run on a card, the second judges the results.
#[test]
#[ignore = "on request: needs an NVIDIA card"]
fn they_give_the_right_values_on_nvidia() {
    let folder = env::var_os("BUNDLE").expect("BUNDLE names a folder");
    let folder = Path::new(&folder);
    let has_run = folder.join("results.json").exists();
    let mut bundle =
        if has_run { Bundle::replaying(folder) } else { Bundle::recording(folder) }.unwrap();
    let scalars = Accuracy::ALL.iter().map(|&accuracy| (accuracy, &REALS[..], 1));
    let vectors = (Accuracy::Precise, &[Scalar::Half, Scalar::Float, Scalar::Double][..], 3);
    for (accuracy, scalars, lanes) in scalars.chain([vectors]) {
        let compiler = compiler(&format!("-mcpu=sm_80 --accuracy={accuracy}"));
        let cases = cases(scalars, lanes);
        let build = || Ok(compiler.build(&[source(compiler.plan(), &cases)], Emit::Object)?.bytes);
        let ptx = bundle.add_ptx(&format!("intrinsics-{accuracy}-{lanes}"), build).unwrap();
        for case in &cases {
            let mut buffers = case.buffers();
            let (ptx, kernel) = (ptx.clone(), case.name());
            let launch = nvidia::Launch {
                ptx,
                kernel,
                groups: 1,
                group_size: ITEMS,
                repeats: 1,
                scalars: Vec::new(),
            };
            let mut both_ways = buffers.each_mut().map(|bytes| exec::Buffer {
                bytes,
                stride: 0,
                input: true,
                output: true,
            });
            bundle.launch(launch, &mut both_ways).unwrap();
            if has_run {
                case.judge(compiler.plan(), &buffers);
            }
        }
    }
    let ptx = bundle.add_ptx("rust", || Ok(rust_example("sm_80", "nvptx64-nvidia-cuda"))).unwrap();
    let launch = nvidia::Launch {
        ptx,
        kernel: "wave".into(),
        groups: 1,
        group_size: ITEMS,
        repeats: 1,
        scalars: Vec::new(),
    };
    let mut bytes: Vec<u8> = wave_arguments().flat_map(f64::to_le_bytes).collect();
    bundle
        .launch(
            launch,
            &mut [exec::Buffer { bytes: &mut bytes, stride: 0, input: true, output: true }],
        )
        .unwrap();
    if has_run {
        judge_wave(&bytes);
    }
    match bundle.card() {
        Some(card) => println!("right on the {card}"),
        None => println!("recorded {} launches", bundle.save().unwrap()),
    }
}

#[test]
fn a_programs_own_functions_and_linked_builtins_are_left_alone() {
    let text = r#"
        declare i32 @log(i32)
        define float @sinf(float %x) { ret float 42.0 }
        define float @own(float %x) { %y = call float @sinf(float %x)  ret float %y }
        define i32 @other_type(i32 %x) { %y = call i32 @log(i32 %x)  ret i32 %y }
        define internal float @helper(float %x) { %y = call float @llvm.exp2.f32(float %x)  ret float %y }
        define linkonce_odr float @_Z4exp2f(float %x) { %y = call float @helper(float %x)  ret float %y }
        define float @power(float %x) { %y = call float @llvm.exp2.f32(float %x)  ret float %y }"#;
    let ir =
        compiler("-mcpu=gfx90a").build(&[Source::new("own.ll", text)], Emit::Ir).unwrap().bytes;
    let ir = String::from_utf8(ir).unwrap();
    assert_eq!(ir.matches("ret float 4.200000e+01").count(), 2, "{ir}");
    assert!(ir.contains("call i32 @log(") && ir.contains("call float @llvm.exp2.f32("), "{ir}");
}

#[test]
fn loops_in_ir_vectorize_on_cpus() {
    let text = "define void @sines(ptr noalias %out, ptr %x) {
        entry: br label %loop
        loop: %i = phi i64 [0, %entry], [%next, %loop]
          %from = getelementptr double, ptr %x, i64 %i  %to = getelementptr double, ptr %out, i64 %i
          %angle = load double, ptr %from  %sine = call double @llvm.sin.f64(double %angle)
          store double %sine, ptr %to
          %next = add i64 %i, 1  %done = icmp eq i64 %next, 4096  br i1 %done, label %end, label %loop
        end: ret void }";
    let compiler = compiler("--selector=CPU64_Library_AVX2");
    let ir = compiler.build(&[Source::new("loop.ll", text)], Emit::Ir).unwrap().bytes;
    assert!(String::from_utf8(ir).unwrap().contains("store <4 x double>"));
    compiler.build(&[Source::new("loop.ll", text)], Emit::Object).unwrap();
}
