//! Cuts the work-item function at its barriers, and decides how each value crosses them.

use std::collections::HashMap;

use clbc_llvm::{Builder, Function, Module, Opcode, TargetMachine, Value};

use super::liveness::Pieces;
use super::{Item, region, skips};
use crate::flow::{Flow, Lanes, Shape, canonicalize, lane_size};
use crate::{RunError, hooks};

/// The longest chain of operations that is redone after a barrier. It is an estimate of what an index made from ids needs.
const DEEPEST_RECOMPUTATION: usize = 12;

/// The code from the kernel's start or a barrier up to the next barriers.
pub struct Region {
    /// The name of a function that has the item's parameters, and leaves the number of the next region at the start of the shared values.
    pub name: String,
    /// The regions that can follow.
    pub successors: Vec<usize>,
}

impl Region {
    pub fn function<'m>(&self, module: &'m Module) -> Function<'m> {
        module.function(&self.name).expect("only function passes run until the regions are inlined")
    }
}

/// A kernel as barrier regions, with the memory that they need. A kernel without barriers has one region.
pub struct Split {
    pub regions: Vec<Region>,
    pub shared_bytes: usize,
    pub context_bytes: usize,
    /// The largest alignment of a stack variable that moved to the context.
    pub context_alignment: usize,
    /// See [`Plan::awaited`].
    pub awaited: Option<Field>,
}

/// How a value crosses a barrier.
#[derive(Clone, Copy)]
pub enum Crossing {
    /// It follows from ids and arguments. Computing it again keeps an address linear, where a load would make it varying.
    Recomputed,
    /// It is the same in the whole work-group, and kept once at this offset.
    Shared(usize),
    /// Each work-item keeps its own.
    Private(Field),
}

/// A member of every work-item's context. The context is stored member by member, so that neighbours are adjacent.
#[derive(Clone, Copy)]
pub struct Field {
    offset: usize,
    size: usize,
}

impl Field {
    /// Adds a member to a layout that is `end` bytes long.
    fn reserve(end: &mut usize, size: usize, alignment: usize) -> Self {
        let offset = end.next_multiple_of(alignment);
        *end = offset + size;
        Self { offset, size }
    }

    /// The address of the first copy, in the `context` of a work-group of so many `items`.
    pub fn copies<'m>(
        self,
        build: &Builder<'m>,
        context: Value<'m>,
        items: Value<'m>,
    ) -> Value<'m> {
        build.offset(context, build.multiply(items, build.module().size(self.offset)))
    }

    /// The address of the calling work-item's copy, in a function with the item's parameters.
    pub fn address<'m>(self, build: &Builder<'m>, item: &Item) -> Value<'m> {
        let (parameters, module) = (build.function().parameters(), build.module());
        let [width, height, depth] =
            [0, 1, 2].map(|dimension| parameters[item.local_size(dimension)]);
        let [x, y, z] = [0, 1, 2].map(|dimension| parameters[item.local_id(dimension)]);
        let items = build.multiply(build.multiply(width, height), depth);
        let index = build.add(build.multiply(build.add(build.multiply(z, height), y), width), x);
        let copies = self.copies(build, parameters[item.context()], items);
        build.offset(copies, build.multiply(index, module.size(self.size)))
    }
}

/// All that the regions are cloned from.
pub struct Plan<'a> {
    pub item: &'a Item,
    pub pieces: Pieces<'a>,
    /// The first piece of each region.
    pub starts: Vec<usize>,
    pub crossings: HashMap<Value<'a>, Crossing>,
    /// Where each work-item notes the region that it waits for, if some may miss a barrier. OpenCL leaves that
    /// undefined, but kernels that return early work on GPUs.
    pub awaited: Option<Field>,
    /// See [`skips::bypasses`]. A work-item notes the marks where it would note a region.
    pub bypasses: HashMap<(usize, usize), u32>,
}

/// Replaces the item's function by its regions, which are in canonical form if it was.
pub fn split(module: &mut Module, machine: &TargetMachine, item: &Item) -> Result<Split, RunError> {
    if barrier_calls(module).is_empty() {
        let regions = vec![Region { name: item.name.clone(), successors: Vec::new() }];
        let (shared_bytes, context_bytes, context_alignment) = (region::SHARED_HEADER, 0, 1);
        return Ok(Split {
            regions,
            shared_bytes,
            context_bytes,
            context_alignment,
            awaited: None,
        });
    }
    let (mut shared_bytes, mut context_bytes) = (region::SHARED_HEADER, 0);
    let context_alignment = move_stack_to_context(module, item, &mut context_bytes);
    canonicalize(&item.name, module, machine)?;
    let ids = [0, 1, 2].map(|dimension| {
        (item.function(module).parameters()[item.local_id(dimension)], Shape::Varying)
    });
    let flow = Flow::of(module, item.function(module), &ids).ok_or(RunError::ControlFlow)?;
    let barriers = barrier_calls(module);
    let pieces = Pieces::of(&flow.graph, &barriers);
    let resumptions = (0..pieces.all.len())
        .filter(|&index| pieces.all[index].ends_at_barrier())
        .map(|index| index + 1);
    let starts: Vec<usize> = [0].into_iter().chain(resumptions).collect();

    let (depths, out_of_step) =
        (recomputation_depths(&pieces), skips::out_of_step(&flow, &barriers));
    let mut crossings = HashMap::new();
    for &value in starts.iter().flat_map(|&start| &pieces.all[start].live) {
        let (size, alignment) = (module.size_of(value.ty()), module.align_of(value.ty()));
        crossings.entry(value).or_insert_with(|| match flow.shape(value) {
            _ if depths.contains_key(&value) => Crossing::Recomputed,
            Shape::Uniform if !out_of_step.contains(&value) => {
                Crossing::Shared(Field::reserve(&mut shared_bytes, size, alignment).offset)
            }
            _ => Crossing::Private(Field::reserve(&mut context_bytes, size, alignment)),
        });
    }
    let mut steps = flow.graph.blocks.iter().zip(&flow.schedule.steps);
    let may_be_missed = steps.any(|(&block, step)| {
        step.lanes != Lanes::All && barriers.iter().any(|barrier| barrier.block() == block)
    });
    let awaited = may_be_missed.then(|| Field::reserve(&mut context_bytes, 4, 4));

    let bypasses = skips::bypasses(&flow, &pieces, &starts);
    let plan = Plan { item, pieces, starts, crossings, awaited, bypasses };
    let regions: Vec<Region> =
        (0..plan.starts.len()).map(|number| region::clone(module, &plan, number)).collect();
    module.erase_function(&item.name);
    for region in &regions {
        machine.run_function_passes(module, &region.name, "mem2reg,early-cse,simplifycfg")?;
        canonicalize(&region.name, module, machine)?;
    }
    Ok(Split { regions, shared_bytes, context_bytes, context_alignment, awaited })
}

fn barrier_calls(module: &Module) -> Vec<Value<'_>> {
    module.function(hooks::BARRIER).map(Function::calls).unwrap_or_default()
}

/// Returns the largest alignment among the variables.
fn move_stack_to_context(module: &Module, item: &Item, context_bytes: &mut usize) -> usize {
    let instructions = item.function(module).instructions();
    let allocas: Vec<Value> =
        instructions.iter().copied().filter(|found| found.is(Opcode::LLVMAlloca)).collect();
    let is_lifetime =
        |call: &Value| call.intrinsic().is_some_and(|name| name.starts_with("lifetime"));
    instructions.into_iter().filter(is_lifetime).for_each(Value::erase);
    let alignment = allocas.iter().map(|alloca| alloca.alignment()).max().unwrap_or(1);
    for alloca in allocas {
        let field = Field::reserve(context_bytes, lane_size(module, alloca), alloca.alignment());
        alloca.replace_uses(field.address(&Builder::before(alloca), item));
        alloca.erase();
    }
    alignment
}

/// The cheap integer values that depend on parameters alone, each with the length of its longest chain.
fn recomputation_depths<'m>(pieces: &Pieces<'m>) -> HashMap<Value<'m>, usize> {
    use Opcode::*;
    const CHEAP: [Opcode; 15] = [
        LLVMAdd,
        LLVMSub,
        LLVMMul,
        LLVMShl,
        LLVMLShr,
        LLVMAShr,
        LLVMAnd,
        LLVMOr,
        LLVMXor,
        LLVMTrunc,
        LLVMZExt,
        LLVMSExt,
        LLVMICmp,
        LLVMSelect,
        LLVMGetElementPtr,
    ];
    let mut depths = HashMap::new();
    for &value in pieces.all.iter().flat_map(|piece| &piece.body) {
        let depth_of = |operand: Value| {
            if operand.opcode().is_some() { depths.get(&operand).copied() } else { Some(0) }
        };
        let deepest = value
            .operands()
            .into_iter()
            .try_fold(0, |deepest, operand| Some(depth_of(operand)?.max(deepest)));
        if let Some(deepest) = deepest.filter(|&deepest| deepest < DEEPEST_RECOMPUTATION)
            && CHEAP.iter().any(|&opcode| value.is(opcode))
        {
            depths.insert(value, deepest + 1);
        }
    }
    depths
}
