//! Cuts the work-item function at its barriers, and decides how each value crosses them.

use std::collections::HashMap;

use clbc_llvm::{Builder, Function, Module, Opcode, TargetMachine, Value};

use super::crossing::{Crossing, Keeper, Record, kept_type};
use super::item::Extra;
use super::liveness::Pieces;
use super::{Item, Variant, atomics, region, skips};
use crate::flow::{Fact, Lanes, Shape, canonicalize, is_clamp, lane_size};
use crate::{RunError, Tile, hooks};

/// The longest chain of operations that is redone after a barrier. It is an estimate of what an index made from ids needs.
const DEEPEST_RECOMPUTATION: usize = 12;

/// The code from the kernel's start or a barrier up to the next barriers.
pub struct Region {
    /// The name of a function that has the item's parameters, and leaves the number of the next region at the start of the shared values.
    pub name: String,
    /// The regions that can follow.
    pub successors: Vec<usize>,
    /// Whether it is not widened, and runs for one work-item of a tile after the other.
    pub takes_turns: bool,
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
    /// What each work-item keeps across barriers.
    pub context: Record,
    /// See [`Plan::may_miss_barriers`].
    pub may_miss_barriers: bool,
}

/// All that the regions are cloned from.
pub struct Plan<'a> {
    pub item: &'a Item,
    pub tile: Tile,
    pub pieces: Pieces<'a>,
    /// The first piece of each region.
    pub starts: Vec<usize>,
    pub crossings: HashMap<Value<'a>, Crossing>,
    /// Whether each work-item notes the region that it waits for. OpenCL leaves it undefined to miss a barrier, but
    /// kernels that return early work on GPUs.
    pub may_miss_barriers: bool,
    /// See [`skips::bypasses`]. A work-item notes the marks where it would note a region.
    pub bypasses: HashMap<(usize, usize), u32>,
}

/// Replaces the item's function by its regions, which are in canonical form if it was.
pub fn split(
    module: &mut Module,
    machine: &TargetMachine,
    item: &Item,
    tile: Tile,
    variant: &Variant,
) -> Result<Split, RunError> {
    let mut shared = Record { bytes: region::SHARED_HEADER, alignment: 1 };
    if barrier_calls(module).is_empty() {
        let regions =
            vec![Region { name: item.name.clone(), successors: Vec::new(), takes_turns: false }];
        return Ok(Split {
            regions,
            shared_bytes: shared.bytes,
            context: Record::EMPTY,
            may_miss_barriers: false,
        });
    }
    let mut context = move_stack_to_context(module, item, tile);
    canonicalize(&item.name, module, machine)?;
    let flow = item.group_flow(module).ok_or(RunError::ControlFlow)?;
    let barriers = barrier_calls(module);
    let pieces = Pieces::of(&flow.graph, &barriers);
    let resumptions = (0..pieces.all.len())
        .filter(|&index| pieces.all[index].ends_at_barrier())
        .map(|index| index + 1);
    let starts: Vec<usize> = [0].into_iter().chain(resumptions).collect();

    let mut steps = flow.graph.blocks.iter().zip(&flow.schedule.steps);
    let may_miss_barriers = steps.any(|(&block, step)| {
        step.lanes != Lanes::All && barriers.iter().any(|barrier| barrier.block() == block)
    });
    // Lanes that wait at different barriers have nothing in common. Those that take turns would overwrite what they share.
    let is_in_step = !may_miss_barriers && atomics::waits(&flow.graph).is_empty();
    let in_tile =
        (tile != Tile::SINGLE && is_in_step).then(|| item.flow(module, tile, variant)).flatten();
    let (depths, out_of_step) =
        (recomputation_depths(&pieces), skips::out_of_step(&flow, &barriers));
    let mut crossings = HashMap::new();
    for &value in starts.iter().flat_map(|&start| &pieces.all[start].live) {
        let (size, alignment) =
            (module.size_of(kept_type(value)), module.align_of(kept_type(value)));
        let fact = in_tile.as_ref().map_or(Fact::VARYING, |flow| flow.fact(value));
        let pattern = fact.shape.exact_pattern();
        crossings.entry(value).or_insert_with(|| match (flow.shape(value), pattern) {
            _ if depths.contains_key(&value) => Crossing::Recomputed,
            (Shape::Uniform, _) if !out_of_step.contains(&value) => {
                Crossing::Shared(shared.reserve(size, alignment).offset(), fact.residue)
            }
            (_, Some(pattern)) => {
                Crossing::Firsts(context.reserve(size, alignment), pattern, fact.residue)
            }
            (_, None) => Crossing::Private(
                context.reserve(size, alignment),
                fact.shape.pattern().map(|likely| likely.stride),
            ),
        });
    }

    let bypasses = skips::bypasses(&flow, &pieces, &starts);
    let plan = Plan { item, tile, pieces, starts, crossings, may_miss_barriers, bypasses };
    let regions: Vec<Region> =
        (0..plan.starts.len()).map(|number| region::clone(module, &plan, number)).collect();
    module.erase_function(&item.name);
    for region in &regions {
        machine.run_function_passes(module, &region.name, "mem2reg,early-cse,simplifycfg,adce")?;
        canonicalize(&region.name, module, machine)?;
    }
    Ok(Split { regions, shared_bytes: shared.bytes, context, may_miss_barriers })
}

fn barrier_calls(module: &Module) -> Vec<Value<'_>> {
    module.function(hooks::BARRIER).map(Function::calls).unwrap_or_default()
}

fn move_stack_to_context(module: &Module, item: &Item, tile: Tile) -> Record {
    let instructions = item.function(module).instructions();
    let allocas: Vec<Value> =
        instructions.iter().copied().filter(|found| found.is(Opcode::LLVMAlloca)).collect();
    let is_lifetime =
        |call: &Value| call.intrinsic().is_some_and(|name| name.starts_with("lifetime"));
    instructions.into_iter().filter(is_lifetime).for_each(Value::erase);
    let mut context = Record::EMPTY;
    for alloca in allocas {
        let field = context.reserve(lane_size(module, alloca), alloca.alignment());
        let keeper = Keeper { build: &Builder::before(alloca), item, tile };
        alloca.replace_uses(keeper.address(field, Some(Extra::Lane)));
        alloca.erase();
    }
    context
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
            && (CHEAP.iter().any(|&opcode| value.is(opcode)) || is_clamp(value))
        {
            depths.insert(value, deepest + 1);
        }
    }
    depths
}
