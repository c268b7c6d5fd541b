//! Turns a kernel into a function that runs a whole work-group.
//!
//! The kernel and its builtins are inlined into a function for one work-item, in which the work-item hook is a local
//! struct. That is split into barrier regions, each region is vectorized over neighbouring work-items, and loops
//! over the work-group go round the regions. `docs/architecture.md` explains the steps.

mod address;
mod alignment;
mod barriers;
mod bounds;
mod group;
mod growth;
mod inline;
mod interval;
mod item;
mod liveness;
mod locals;
mod region;
mod skips;
mod undefined;

use clbc_compiler::Compiler;
use clbc_llvm::{Function, Module, TargetMachine};

use super::flow::{Flow, Graph, canonicalize};
use super::layout::Layout;
use super::rare::RarePaths;
use super::signature::Signature;
use super::widen::{LANE_ID, Width, best_registers, is_legal, is_profitable, widen};
use super::{RunError, Vectorize, math};
use bounds::Bounds;
pub use bounds::Extents;
pub use group::Entry;
use group::Group;
use growth::Growth;
use item::Item;
pub use region::END;

/// The most calls of math builtins that are inlined. It is a rough bound on compile time, which grows with each copy.
const MOST_INLINED_MATH: usize = 96;

/// The most instructions in a loop over work-items that is unrolled. It is an estimate of where the three instructions
/// that count and branch stop being a notable share.
const TINY_LOOP: usize = 20;

/// The most instructions that are inlined as the front end wrote them. The variables of all the copies reach the passes
/// at once, and on many more some passes take minutes.
const MOST_RAW_INSTRUCTIONS: usize = 20_000;

const SIMPLIFY: &str = "lower-expect,sroa<modify-cfg>,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg";
const SIMPLIFY_LOOPS: &str = "loop-mssa(loop-rotate,licm),loop(indvars,loop-deletion,loop-unroll-full),sroa<modify-cfg>,\
    early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg";
const FINISH: &str = "sroa<modify-cfg>,simplifycfg,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,\
    loop-mssa(licm,loop-deletion),adce";

/// How a work-group's width relates to the lanes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fit {
    /// The width is a multiple of the lanes in this many registers: 1, 2 or 4.
    Whole(usize),
    /// The last lanes of each row are off.
    Ragged,
    /// Work-items run one at a time.
    Single,
}

impl Fit {
    /// The work-items that run together in a kernel that wants `registers` of `lanes` each.
    pub fn lanes(self, lanes: usize, registers: usize) -> usize {
        match self {
            Self::Whole(most) => lanes * registers.min(most),
            Self::Ragged => lanes * registers.min(1),
            Self::Single => 1,
        }
        .max(1)
    }
}

/// What a launch fixes in the code.
#[derive(Clone)]
pub struct Variant {
    pub fit: Fit,
    /// Whether all ids are below 2^31, so that they pass through an `int` unchanged.
    pub small_ids: bool,
    /// Each sampler's bits, and each image's channel order and type, in the order of the parameters.
    pub constants: Vec<u32>,
    /// The launch's sizes, which decide which accesses of local memory need checks.
    pub extents: Extents,
}

/// What to lower, and for what.
pub struct Request<'a> {
    pub compiler: &'a Compiler,
    pub signature: &'a Signature,
    pub variant: &'a Variant,
    pub vectorize: Vectorize,
    pub width: Width,
    /// The name of the function to make.
    pub symbol: &'a str,
}

/// What the work-group function needs and does.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Lowered {
    /// The room for its `__local` variables.
    pub local_variables: Layout,
    pub bounds: Bounds,
    /// The most bytes of stack that it takes.
    pub stack_bytes: usize,
    /// The bytes that each work-item keeps across barriers.
    pub context_bytes: usize,
    pub context_alignment: usize,
    /// The work-items that run together.
    pub lanes: usize,
    /// The registers of lanes that would suit the kernel best; 0 if it was not widened.
    pub registers: usize,
}

/// A work-group function whose math is yet to be inlined. Its rare paths can be compiled meanwhile.
pub struct Draft {
    group: Group,
    lowered: Lowered,
}

/// Leaves in `module` just the function that `request` names, and what that calls apart from its rare paths.
pub fn lower(
    module: &mut Module,
    request: &Request,
) -> Result<(Draft, Option<RarePaths>), RunError> {
    let machine = &*request.compiler.machine()?;
    // SAFETY: each step below leaves well-formed IR, which debug builds check with the verifier.
    unsafe { module.trust_edits() };
    let item = Item::around_kernel(module, request.signature, request.variant)?;
    machine.run_passes(module, "globaldce")?;
    undefined::define_values(module);
    math::defer(module);
    let growth = Growth::of(item.function(module));
    request.compiler.link_builtins(module)?;
    undefined::guard_divisions(module);
    inline::mark_for_inlining(module, item.function(module));
    if growth.total() > MOST_RAW_INSTRUCTIONS {
        inline_in_steps(module, machine, &item, growth)?;
    }
    machine.run_passes(module, "always-inline,globaldce")?;
    item.bind_work_item_hook(module)?;
    machine.run_function_passes(module, &item.name, SIMPLIFY)?;
    if Graph::of(item.function(module)).is_none_or(|graph| !graph.loops.is_empty()) {
        machine.run_function_passes(module, &item.name, SIMPLIFY_LOOPS)?;
    }
    item::unmark_ids(module);
    item.check_private_memory(module)?;

    let mut registers = 0;
    if request.variant.fit != Fit::Single {
        canonicalize(&item.name, module, machine)?;
        let suits = |flow: &Flow| {
            is_legal(module, item.function(module), flow)
                && (request.vectorize == Vectorize::Always
                    || is_profitable(module, flow, request.width))
        };
        registers = lane_flow(module, &item, item.function(module))
            .filter(suits)
            .map_or(0, |flow| best_registers(module, &flow));
    }
    let wide = registers > 0;
    let width =
        Width { lanes: request.variant.fit.lanes(request.width.lanes, registers), ..request.width };
    if wide {
        // Each element of a short vector then has a shape of its own.
        machine.run_function_passes(module, &item.name, "scalarizer,instsimplify")?;
        canonicalize(&item.name, module, machine)?;
    }
    let bounds = bounds::check_local_accesses(module, &item, request);
    let local_variables = locals::place_in_scratch(module, &item)?;
    let mut split = barriers::split(module, machine, &item)?;
    if wide {
        for region in &mut split.regions {
            let narrow = region.function(module);
            let flow = lane_flow(module, &item, narrow).ok_or(RunError::ControlFlow)?;
            let end = (request.variant.fit == Fit::Ragged).then(|| item.local_size(0));
            let wide = widen(module, narrow, &flow, width, item.local_id(0), end).name();
            module.erase_function(&std::mem::replace(&mut region.name, wide));
        }
    }
    let lanes = width.lanes;
    let group = group::build(module, &item, &split, lanes, request.symbol);

    let math_calls = math::resume(module, width.register_bits);
    request.compiler.link_builtins(module)?;
    let entry = module.function(&group.entry).ok_or(RunError::ControlFlow)?;
    inline::keep_only(module, entry);
    if math_calls <= MOST_INLINED_MATH {
        inline::mark_for_inlining(module, entry);
    }
    let rare_paths = RarePaths::detach(module, request.symbol)?;
    let lowered = Lowered {
        local_variables,
        bounds,
        stack_bytes: 0,
        context_bytes: split.context_bytes,
        context_alignment: split.context_alignment,
        lanes,
        registers,
    };
    Ok((Draft { group, lowered }, rare_paths))
}

/// Simplifies each function of a large kernel before it is copied, and leaves some as calls if it would be huge.
fn inline_in_steps(
    module: &mut Module,
    machine: &TargetMachine,
    item: &Item,
    growth: Growth,
) -> Result<(), RunError> {
    let may_stay =
        |name: &str| module.function(name).is_some_and(|one| !inline::needs_work_item(one));
    let kept = growth.fit_budget(may_stay);
    for function in kept.iter().filter_map(|name| module.function(name)) {
        function.set_switch("alwaysinline", false);
        function.set_switch("noinline", true);
    }
    // The item's state has no reader yet, and would be removed.
    let shield = |module: &Module, is_on| {
        ["optnone", "noinline"].map(|switch| item.function(module).set_switch(switch, is_on))
    };
    shield(module, true);
    machine.run_passes(module, &format!("cgscc(inline<only-mandatory>,function({SIMPLIFY}))"))?;
    shield(module, false);
    for name in &kept {
        // All its calls may have proved unreachable.
        if module.function(name).is_some() {
            machine.run_function_passes(module, name, SIMPLIFY_LOOPS)?;
        }
    }
    Ok(())
}

impl Draft {
    pub fn finish(self, module: &mut Module, compiler: &Compiler) -> Result<Lowered, RunError> {
        let (Group { entry: group, parts }, machine) = (self.group, compiler.machine()?);
        // LLVM's passes may do anything at all with broken IR.
        if cfg!(debug_assertions) {
            module.verify()?;
        }
        machine.run_passes(module, "always-inline,globaldce")?;
        for function in parts.iter().chain([&group]) {
            machine.run_function_passes(module, function, FINISH)?;
        }
        if module.function(&group).is_some_and(is_one_tiny_loop) {
            machine.run_function_passes(
                module,
                &group,
                "loop-unroll<O2;runtime;partial>,simplifycfg",
            )?;
        }
        alignment::assume_none(module);
        Ok(Lowered { stack_bytes: item::stack_bytes(module), ..self.lowered })
    }
}

/// Whether its only loops are the three over the work-group, and their body is so short that counting is much of the work.
fn is_one_tiny_loop(group: Function) -> bool {
    Graph::of(group).is_some_and(|graph| match &graph.loops[..] {
        [_, _, row] => {
            row.start() == row.end() && graph.blocks[*row.start()].instructions().len() <= TINY_LOOP
        }
        _ => false,
    })
}

/// Analyses divergence among neighbours along x, in a function that has the item's parameters.
fn lane_flow<'m>(module: &'m Module, item: &Item, function: Function<'m>) -> Option<Flow<'m>> {
    Flow::of(module, function, &[(function.parameters()[item.local_id(0)], LANE_ID)])
}
