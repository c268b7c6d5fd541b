//! Checks each access of local memory against the array or argument that its address comes from.
//!
//! Accesses of one block that lie at fixed distances share a check, so an unrolled loop has one for each array. Those
//! that the launch's sizes prove to be inside have none, and their code serves only launches that prove the same.

use std::collections::HashMap;
use std::ops::Range;

use clbc_llvm::{Builder, Function, Module, Opcode, Predicate, Value};

use super::interval::Formula;
use super::{Item, Request};
use crate::address::{Address, Term, origins};
use crate::signature::Signature;
use crate::widen::{CHECK_BOUNDS, fitting_offsets};
use crate::{Kind, add_function, stop};

// The library's loops for asynchronous copies, which stay out of line; see `builtins/target/portable/copy.h`.
const COPY_BYTES: &str = "_ZL10copy_bytes";
const COPY_SPACED: &str = "_ZL11copy_spaced";

/// A `local` argument or variable.
struct Object<'m> {
    description: String,
    start: Value<'m>,
    size: Value<'m>,
}

/// The sizes of a launch that decide whether an access is inside local memory.
#[derive(Clone, Hash)]
pub struct Extents {
    pub local_size: [usize; 3],
    /// The bytes of each `local` argument.
    pub arguments: Vec<usize>,
}

/// That some accesses lie inside their object.
#[derive(serde::Serialize, serde::Deserialize)]
struct Assumption {
    object: usize,
    /// The object's size, unless it is an argument.
    size: Option<usize>,
    /// Indices and their scales, whose products add up to an offset.
    terms: Vec<(Formula, i64)>,
    /// The bytes touched, from that offset.
    range: Range<i64>,
}

impl Assumption {
    fn holds(&self, extents: &Extents) -> bool {
        let (mut start, mut end) = (i128::from(self.range.start), i128::from(self.range.end));
        for (index, scale) in &self.terms {
            let [low, high] = index.range(&extents.local_size).map(|at| at * i128::from(*scale));
            start = start.saturating_add(low);
            end = end.saturating_add(high);
        }
        start >= 0 && end <= self.size.unwrap_or_else(|| extents.arguments[self.object]) as i128
    }
}

/// What is known of a kernel's accesses of local memory.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Bounds {
    /// What to call each `local` argument and variable in an error, in the order in which the checks number them.
    pub names: Vec<String>,
    assumptions: Vec<Assumption>,
}

impl Bounds {
    /// Whether the accesses that have no check are inside in a launch.
    pub fn cover(&self, extents: &Extents) -> bool {
        self.assumptions.iter().all(|assumption| assumption.holds(extents))
    }
}

/// The bytes that some accesses touch, from the address of the first of them.
struct Span<'m> {
    first: Value<'m>,
    pointer: Value<'m>,
    /// The constant part of that address.
    offset: i64,
    range: Range<i64>,
}

pub fn check_local_accesses(module: &Module, item: &Item, request: &Request) -> Bounds {
    let objects = objects(module, item, request.signature);
    if objects.is_empty() {
        return Bounds::default();
    }
    let checker = Checker { module, objects, check: define_check(module) };
    let mut assumptions = Vec::new();
    for block in item.function(module).blocks() {
        let (mut spans, mut places) = (Vec::new(), HashMap::new());
        for instruction in block.instructions() {
            for (pointer, bytes) in accesses(module, instruction) {
                let Some(bytes) = bytes.as_int() else {
                    checker.check(instruction, pointer, 0, bytes);
                    continue;
                };
                let Address { variable_part, offset } = Address::of(module, pointer);
                let place = *places.entry(variable_part).or_insert_with(|| {
                    spans.push(Span { first: instruction, pointer, offset, range: 0..0 });
                    spans.len() - 1
                });
                let Span { offset: first, range, .. } = &mut spans[place];
                let distance = offset.wrapping_sub(*first);
                *range = range.start.min(distance)..range.end.max(distance.saturating_add(bytes));
            }
        }
        for span in spans {
            let assumption = checker.assumption(item, &span);
            if let Some(proven) = assumption.filter(|it| it.holds(&request.variant.extents)) {
                assumptions.push(proven);
                // A check of nothing folds away, but until then it shows where local memory is used.
                Builder::before(span.first).call(checker.check, &[module.size(0); 4]);
            } else {
                let bytes =
                    module.int(64).constant(span.range.end.saturating_sub(span.range.start));
                checker.check(span.first, span.pointer, span.range.start, bytes);
            }
        }
    }
    let names = checker.objects.into_iter().map(|object| object.description).collect();
    Bounds { names, assumptions }
}

fn objects<'m>(module: &'m Module, item: &Item, signature: &Signature) -> Vec<Object<'m>> {
    let locals = signature.slots.iter().enumerate().filter(|(_, slot)| slot.kind == Kind::Local);
    let arguments =
        locals.zip(item.local_arguments(module)).map(|((index, _), [start, size])| Object {
            description: format!("argument {index} (`local {}`)", signature.declaration(index)),
            start,
            size,
        });
    let variables = module.variables().into_iter().filter(|variable| variable.is_local_variable());
    let variables = variables.map(|start| {
        // clang names it `kernel.variable`.
        let symbol = start.name();
        let name = symbol.split('.').nth(1).unwrap_or(&symbol);
        let size = module.size(module.size_of(start.content_type()));
        Object { description: format!("the local variable `{name}`"), start, size }
    });
    arguments.chain(variables).collect()
}

/// The addresses that an instruction touches, each with its number of bytes.
fn accesses<'m>(module: &'m Module, instruction: Value<'m>) -> Vec<(Value<'m>, Value<'m>)> {
    use Opcode::*;
    let operand = |index: usize| instruction.operand(index);
    let size = |value: Value| module.size(module.bits_of(value.ty()).div_ceil(8));
    match instruction.opcode() {
        Some(LLVMLoad) if is_padded_triple(instruction) => {
            vec![(operand(0), module.size(3 * module.size_of(instruction.ty().element())))]
        }
        Some(LLVMLoad) => vec![(operand(0), size(instruction))],
        Some(LLVMStore) => vec![(operand(1), size(operand(0)))],
        Some(LLVMAtomicRMW | LLVMAtomicCmpXchg) => vec![(operand(0), size(operand(1)))],
        Some(LLVMCall) => {
            let name = instruction.callee().map(|callee| callee.name()).unwrap_or_default();
            let calls = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
            if calls(&["llvm.memset"]) {
                vec![(operand(0), operand(2))]
            } else if calls(&["llvm.memcpy", "llvm.memmove", COPY_BYTES]) {
                vec![(operand(0), operand(2)), (operand(1), operand(2))]
            } else if calls(&[COPY_SPACED]) {
                // The side in local memory has no gaps.
                let bytes = Builder::before(instruction).multiply(operand(4), operand(5));
                vec![(operand(0), bytes), (operand(2), bytes)]
            } else {
                Vec::new()
            }
        }
        _ => Vec::new(),
    }
}

/// clang loads a 3-vector as a 4-vector. The fourth element may lie in the gap after an array, as for `vloada_half3`.
fn is_padded_triple(load: Value) -> bool {
    let ignores_last = |user: Value| match user.opcode() {
        Some(Opcode::LLVMExtractElement) => user.operand(1).as_int().is_some_and(|index| index < 3),
        Some(Opcode::LLVMShuffleVector) => {
            user.shuffle_mask().into_iter().flatten().all(|source| source % 4 < 3)
        }
        _ => false,
    };
    load.ty().length() == 4 && load.users().into_iter().all(ignores_last)
}

struct Checker<'m> {
    module: &'m Module,
    objects: Vec<Object<'m>>,
    check: Function<'m>,
}

impl<'m> Checker<'m> {
    /// What would make a span's check needless, if its address is plainly an offset into one object.
    fn assumption(&self, item: &Item, span: &Span<'m>) -> Option<Assumption> {
        let (root, terms) = Address::of(self.module, span.pointer).variable_part;
        let object = self.objects.iter().position(|object| object.start == root)?;
        let parameters = item.function(self.module).parameters();
        let [ids, sizes] =
            [item.local_id(0), item.local_size(0)].map(|first| &parameters[first..][..3]);
        let term = |Term { index, is_unsigned, scale }| {
            let (formula, bits) = (Formula::of(index, ids, sizes), index.ty().int_bits()?);
            Some((
                if is_unsigned { Formula::ZeroExtended(bits, formula.into()) } else { formula },
                scale,
            ))
        };
        let [start, end] = [span.range.start, span.range.end].map(|at| at.checked_add(span.offset));
        Some(Assumption {
            object,
            size: self.objects[object].size.as_int().map(|size| size as usize),
            terms: terms.into_iter().map(term).collect::<Option<_>>()?,
            range: start?..end?,
        })
    }

    /// Checks `bytes` at a `distance` from `pointer`, if that is known to point to local memory.
    fn check(&self, before: Value<'m>, pointer: Value<'m>, distance: i64, bytes: Value<'m>) {
        let number = |origin| self.objects.iter().position(|object| object.start == origin);
        let numbers: Option<Vec<usize>> = origins(pointer).into_iter().map(number).collect();
        let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else { return };
        let (build, word) = (Builder::before(before), self.module.int(64));
        let integer = |pointer| build.cast(Opcode::LLVMPtrToInt, pointer, word);
        let (address, bytes) = (integer(pointer), build.resize(bytes, word));
        let arguments = |number: usize| {
            let Object { start, size, .. } = self.objects[number];
            let offset = build.binary(Opcode::LLVMSub, address, integer(start));
            [build.add(offset, word.constant(distance)), bytes, size, self.module.size(number)]
        };
        // A pointer that may come from several objects is held to the nearest, which is the one that it is in, if any.
        let excess = |[offset, _, size, _]: [Value; 4]| {
            let is_before = build.compare(Predicate::LLVMIntSLT, offset, word.zero());
            let before = build.binary(Opcode::LLVMSub, word.zero(), offset);
            build.select(is_before, before, build.binary(Opcode::LLVMSub, offset, size))
        };
        let nearer = |one: [Value; 4], other: [Value; 4]| {
            let is_nearer = build.compare(Predicate::LLVMIntSLT, excess(one), excess(other));
            [0, 1, 2, 3].map(|index| build.select(is_nearer, one[index], other[index]))
        };
        if let Some(nearest) = numbers.into_iter().map(arguments).reduce(nearer) {
            build.call(self.check, &nearest);
        }
    }
}

/// Defines [`CHECK_BOUNDS`].
fn define_check(module: &Module) -> Function<'_> {
    let ty = module.void().function(&[module.int(64); 4]);
    let [stop, check] =
        [stop::OUTSIDE_LOCAL_MEMORY, CHECK_BOUNDS].map(|name| add_function(module, name, ty));
    stop.set_switch("noreturn", true);
    stop.set_switch("cold", true);
    check.force_inline();
    let (build, parameters) = (Builder::at_end(check.append_block()), check.parameters());
    let [offset, bytes, size] = [0, 1, 2].map(|index| parameters[index]);
    let outside = build.new_block();
    let limit = fitting_offsets(&build, bytes, size);
    build.continue_if(build.compare(Predicate::LLVMIntULT, offset, limit), outside);
    build.finish();
    build.move_to(outside);
    build.call(stop, &parameters);
    build.unreachable();
    check
}
