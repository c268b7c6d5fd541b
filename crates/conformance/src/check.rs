//! Runs overloads on their cases and judges the results.

use std::collections::HashMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, ensure};

use crate::cases::{Cases, Column, Form, Sampling};
use crate::exec::Buffer;
use crate::overload::Overload;
use crate::table::{self, Row, Shape};
use crate::types::{Scalar, Type, Value};
use crate::{Build, OptLevel, Program, Target};

/// The overloads in one executable.
const BATCH: usize = 1024;
/// The failures of one overload that are described.
const EXAMPLES: usize = 3;

/// What one overload did.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The cases that it ran.
    pub cases: usize,
    /// Its largest error in ulp, apart from results that flushing accounts for.
    pub worst_error: f64,
    /// The arguments that gave it.
    pub worst_input: String,
    /// The results that were wrong.
    pub failures: usize,
    /// The first of those, in hexadecimal.
    pub examples: Vec<String>,
}

impl Outcome {
    /// Adds another's cases to these.
    pub fn merge(&mut self, other: Self) {
        self.cases += other.cases;
        self.failures += other.failures;
        self.examples
            .extend(other.examples.into_iter().take(EXAMPLES.saturating_sub(self.examples.len())));
        if other.worst_error > self.worst_error {
            (self.worst_error, self.worst_input) = (other.worst_error, other.worst_input);
        }
    }

    /// Counts a wrong result.
    pub fn fail(&mut self, describe: impl FnOnce() -> String) {
        self.failures += 1;
        if self.examples.len() < EXAMPLES {
            self.examples.push(describe());
        }
    }
}

/// The row of an overload whose parameters are all understood.
pub fn row_of(overload: &Overload) -> Result<&'static Row> {
    let row = table::row(&overload.name).filter(|_| !overload.params.is_empty());
    row.with_context(|| format!("the table has no row for {}", overload.symbol))
}

/// OpenCL C in which `call_<index>` calls that overload once, with the result and each argument
/// behind a pointer. It needs no header, so compile it with `-cl-no-stdinc`.
pub fn callers(target: &Target, overloads: &[&Overload]) -> Result<String> {
    let mut source = prelude(target);
    for (index, overload) in overloads.iter().enumerate() {
        let row = row_of(overload)?;
        let (mut types, mut params, mut args) = (Vec::new(), Vec::new(), Vec::new());
        for (number, param) in overload.params.iter().enumerate() {
            let ty = param.ty;
            if let Some(pointer) = param.pointer {
                let skip = if let Shape::Memory { skip, .. } = row.shape { skip } else { 0 };
                types.push(format!("__attribute__((address_space({}))) char *", pointer.space));
                params.push(format!("{}a{number}", types[number]));
                args.push(format!("a{number} + {}", skip * ty.scalar.bytes()));
            } else {
                types.push(ty.to_string());
                params.push(format!("global {ty} *a{number}"));
                args.push(format!("*a{number}"));
            }
        }
        let [types, params, args] = [types, params, args].map(|list| list.join(", "));
        let (result, store) = match (row.returns)(overload) {
            Some(ty) => (ty.to_string(), "*result = "),
            None => ("void".into(), ""),
        };
        writeln!(source, "{result} f{index}({types}) __asm__(\"{}\");", overload.symbol)?;
        writeln!(
            source,
            "void call_{index}(global {result} *result, {params}) {{ {store}f{index}({args}); }}"
        )?;
    }
    Ok(source)
}

/// The names of the types that the target has.
fn prelude(target: &Target) -> String {
    let mut source = String::new();
    let lacks = |extension| !target.plan.capabilities.extensions().any(|name| name == extension);
    for scalar in Scalar::ALL {
        let name = scalar.name();
        match scalar {
            Scalar::Double if lacks("cl_khr_fp64") => continue,
            Scalar::Half if lacks("cl_khr_fp16") => continue,
            Scalar::Half => source += "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n",
            _ if name.starts_with('u') => {
                source += &format!("typedef unsigned {} {name};\n", &name[1..])
            }
            _ => {}
        }
        for lanes in &Type::WIDTHS[1..] {
            source += &format!(
                "typedef {name} {name}{lanes} __attribute__((ext_vector_type({lanes})));\n"
            );
        }
    }
    source
}

/// Builds [`callers`].
pub fn build_callers(target: &Target, level: OptLevel, overloads: &[&Overload]) -> Result<Program> {
    let source = &callers(target, overloads)?;
    Program::build(target, &Build { source, options: &["-cl-no-stdinc"], level, models: &[] })
}

/// Checks overloads, and keeps each form's cases for the next overload and selector.
#[derive(Default)]
pub struct Checker {
    sampling: Sampling,
    cases: Mutex<HashMap<Form, Arc<OnceLock<Arc<Cases>>>>>,
}

impl Checker {
    /// A checker with no cases yet.
    pub fn new(sampling: Sampling) -> Self {
        Self { sampling, cases: Mutex::default() }
    }

    fn cases(&self, row: &'static Row, overload: &Overload) -> Arc<Cases> {
        let form = Form::of(row, overload);
        let slot = self
            .cases
            .lock()
            .expect("no panic holds the lock")
            .entry(form.clone())
            .or_default()
            .clone();
        slot.get_or_init(|| Arc::new(Cases::generate(row, form, self.sampling, &[]))).clone()
    }

    /// The outcome of each overload in turn.
    pub fn check(
        &self,
        target: &Target,
        level: OptLevel,
        overloads: &[&Overload],
    ) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        for batch in overloads.chunks(BATCH) {
            let mut program = build_callers(target, level, batch)?;
            for (index, overload) in batch.iter().enumerate() {
                let cases = self.cases(row_of(overload)?, overload);
                outcomes.push(run(target, &mut program, index, overload, &cases)?);
            }
        }
        Ok(outcomes)
    }
}

/// A column's values as they lie in memory.
struct Packed {
    column: Column,
    /// The values that one call takes or gives, and the slots that they fill.
    lanes: usize,
    slots: usize,
    bytes: Vec<u8>,
}

impl Packed {
    fn new(column: Column, is_block: bool, cases_per_call: usize, calls: usize) -> Self {
        let lanes = if column.shared { 1 } else { column.ty.lanes * cases_per_call };
        let slots = if lanes == 3 && !is_block { 4 } else { lanes };
        Self { column, lanes, slots, bytes: vec![0; calls * slots * column.ty.scalar.bytes()] }
    }

    /// The bytes of one value: `lane` of the case that is `within` its `call`.
    fn place(&mut self, call: usize, within: usize, lane: usize) -> &mut [u8] {
        let size = self.column.ty.scalar.bytes();
        let slot = call * self.slots + (within + lane).min(self.lanes - 1);
        &mut self.bytes[slot * size..][..size]
    }

    fn buffer(&mut self) -> Buffer<'_> {
        let Column { ty, input, output, .. } = self.column;
        Buffer { bytes: &mut self.bytes, stride: self.slots * ty.scalar.bytes(), input, output }
    }
}

/// Runs `call_<index>` on these cases and judges every result.
pub fn run(
    target: &Target,
    program: &mut Program,
    index: usize,
    overload: &Overload,
    cases: &Cases,
) -> Result<Outcome> {
    let (row, form) = (row_of(overload)?, &cases.form);
    let per_call =
        if matches!(row.shape, Shape::Lanes | Shape::Masks) { overload.lanes() } else { 1 };
    let calls = cases.count / per_call;
    let is_block =
        |number| matches!(row.shape, Shape::Memory { .. }) && number == overload.params.len();
    let pack = |(number, &column)| Packed::new(column, is_block(number), per_call, calls);
    let mut columns: Vec<_> = form.columns.iter().enumerate().map(pack).collect();
    let places =
        || (0..calls).flat_map(|call| (0..per_call).map(move |within| (call, within))).enumerate();
    for (case, (call, within)) in places() {
        let mut args = cases.args(case).iter();
        for packed in columns.iter_mut().filter(|packed| packed.column.input) {
            for (lane, arg) in args.by_ref().take(packed.column.ty.lanes).enumerate() {
                let place = packed.place(call, within, lane);
                place.copy_from_slice(&arg.bits.to_le_bytes()[..place.len()]);
            }
        }
    }

    let mut outcome = Outcome { cases: cases.count, ..Outcome::default() };
    program.flush = form.columns.iter().all(|column| column.ty.scalar != Scalar::Double);
    let mut buffers: Vec<_> = columns.iter_mut().map(Packed::buffer).collect();
    if let Err(death) = program.map(&format!("call_{index}"), calls, &mut buffers) {
        outcome.fail(|| format!("{overload}: {death}"));
        return Ok(outcome);
    }

    let (may_flush, finite_only) =
        (target.flushes() || row.may_flush, target.plan.options.finite_only);
    let mut worst_case = None;
    for (case, (call, within)) in places() {
        let (args, mut expected) = (cases.args(case), cases.expected(case).iter().enumerate());
        for packed in columns.iter_mut().filter(|packed| packed.column.output) {
            let Type { scalar, lanes } = packed.column.ty;
            for lane in 0..lanes {
                let (result, expect) =
                    expected.next().context("the reference gives too few results")?;
                let mut bits = [0; 8];
                bits[..scalar.bytes()].copy_from_slice(packed.place(call, within, lane));
                let got = Value { scalar, bits: u64::from_le_bytes(bits) };
                let (error, allowed) = expect.judge(got);
                if !allowed {
                    if may_flush && form.allows_flushed(row, args, result, got)
                        || finite_only && !cases.is_finite(case)
                    {
                        continue;
                    }
                    outcome.fail(|| {
                        let (args, expected) = (form.describe(args), expect.describe(scalar));
                        let place = format!("lane {}, result {result}", within);
                        format!("{overload} of {args} ({place}): got {got}, expected {expected}")
                    });
                }
                // On a target that flushes, an error near the subnormals may be flushing too.
                let flushed = || may_flush && allowed && got.float() == 0.0;
                if error > outcome.worst_error && !flushed() {
                    (outcome.worst_error, worst_case) = (error, Some(case));
                }
            }
        }
        ensure!(expected.next().is_none(), "the reference of {overload} gives too many results");
    }
    outcome.worst_input =
        worst_case.map(|case| form.describe(cases.args(case))).unwrap_or_default();
    Ok(outcome)
}
