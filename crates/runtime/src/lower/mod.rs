//! Turns a kernel into a function that runs a whole work-group.
//!
//! The kernel and its builtins are inlined into a function for one work-item, in which the work-item hook is a local
//! struct. That is split into barrier regions, each region is widened to a tile of work-items, and loops
//! over the work-group go round the regions. `docs/architecture.md` explains the steps.

mod aliasing;
mod alignment;
mod atomics;
mod barriers;
mod bounds;
mod crossing;
mod finish;
mod group;
mod ids;
mod indices;
mod inline;
mod interleave;
mod interval;
mod item;
mod liveness;
mod locals;
mod masks;
mod pieces;
mod region;
mod search;
mod settle;
mod skips;
mod tiling;
mod undefined;
mod variant;

use clbc_compiler::{Compiler, Growth};
use clbc_llvm::{Module, TargetMachine};

use super::flow::Graph;
use super::layout::Layout;
use super::range::product;
use super::rare::RarePaths;
use super::signature::Signature;
use super::widen::{Registers, widen};
use super::{MAX_WORK_GROUP_SIZE, RunError, Settings, Tile, Vectorize, math};
use bounds::Bounds;
pub use bounds::Extents;
pub use finish::Draft;
use group::Cover;
pub use group::Entry;
pub use ids::SMALL;
pub use interval::Counting;
use item::Item;
pub use region::END;
pub use settle::ArgumentSets;
use tiling::Choice;
pub use variant::{Grouping, Ids, Variant};

/// The most calls of math builtins that are inlined. It is a rough bound on compile time, which grows with each copy.
const MOST_INLINED_MATH: usize = 96;

/// The most instructions that are inlined as the front end wrote them. The variables of all the copies reach the passes
/// at once, and on many more some passes take minutes.
const MOST_RAW_INSTRUCTIONS: usize = 20_000;

/// The most instructions, as the front end wrote them, that inlining makes of a kernel. So many take about a second to compile.
const MOST_INLINED: usize = 100_000;

const SIMPLIFY: &str = "lower-expect,sroa<modify-cfg>,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg";
const SIMPLIFY_LOOPS: &str = "loop-mssa(loop-rotate,licm),loop(indvars,loop-deletion,loop-unroll-full),sroa<modify-cfg>,\
    early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg";

/// What to lower, and for what.
pub struct Request<'a> {
    pub compiler: &'a Compiler,
    pub signature: &'a Signature,
    pub variant: &'a Variant,
    pub settings: &'a Settings,
    pub registers: Registers,
    /// The most that run a launch.
    pub threads: usize,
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
    /// The bytes ahead of their contexts.
    pub awaited_bytes: usize,
    pub choice: Choice,
    /// The arguments of which it matters whether they are 0, and 1.
    pub telling: ArgumentSets,
}

/// Leaves in `module` just the function that `request` names, and what that calls apart from its rare paths.
pub fn lower(
    module: &mut Module,
    request: &Request,
) -> Result<(Draft, Option<RarePaths>), RunError> {
    let machine = &*request.compiler.machine()?;
    // SAFETY: each step below leaves well-formed IR, which debug builds check with the verifier.
    unsafe { module.trust_edits() };
    let mut item = Item::around_kernel(module, request.signature, request.variant)?;
    machine.run_passes(module, "globaldce")?;
    undefined::define_values(module);
    math::defer(module);
    // Barriers and the checks of local memory are found in the item's own function alone.
    let may_cut = request.signature.sees_only_ids;
    let own: Vec<String> = module.functions().into_iter().map(|function| function.name()).collect();
    for name in own.iter().filter(|_| may_cut) {
        pieces::cut_branchy(module, machine, name)?;
    }
    let mut growth = Growth::of(item.function(module));
    request.compiler.link_builtins(module)?;
    undefined::guard_divisions(module);
    inline::mark_for_inlining(module, item.function(module));
    growth.keep(|name| module.function(name).is_some_and(|one| one.has_switch("noinline")));
    if growth.total() > MOST_RAW_INSTRUCTIONS || growth.keeps_calls() {
        inline_in_steps(module, machine, &item, growth)?;
    }
    machine.run_passes(module, "always-inline,globaldce")?;
    item.bind_work_item_hook(module)?;
    if may_cut {
        for piece in pieces::cut_branchy(module, machine, &item.name)? {
            machine.run_function_passes(module, &piece, &format!("{SIMPLIFY},{SIMPLIFY_LOOPS}"))?;
        }
    }
    machine.run_function_passes(module, &item.name, SIMPLIFY)?;
    let telling = settle::fix_arguments(module, &item, request.variant);
    let has_fixed = (0..2).any(|number| telling[number] & request.variant.equal_to[number] != 0);
    if atomics::settle_volatile_integers(item.function(module)) || has_fixed {
        machine.run_function_passes(module, &item.name, SIMPLIFY)?;
    }
    aliasing::separate_objects(module, &item, request);
    if Graph::of(item.function(module)).is_none_or(|graph| !graph.loops.is_empty()) {
        machine.run_function_passes(module, &item.name, SIMPLIFY_LOOPS)?;
    }
    indices::narrow_comparisons(item.function(module));
    ids::unmark_ids(module);
    aliasing::mark_local_accesses(module, &item);
    item.check_private_memory(module)?;

    let (variant, registers) = (request.variant, request.registers);
    let choice = tiling::choose(module, machine, &mut item, request)?;
    let tile = choice.tile;
    let bounds = bounds::check_local_accesses(module, &item, request);
    let local_variables = locals::place_in_scratch(module, &item)?;
    let mut split = barriers::split(module, machine, &item, tile, variant)?;
    if tile != Tile::SINGLE {
        let counters = item.counters(tile, variant.extents.local_size);
        for region in &mut split.regions {
            let narrow = region.function(module);
            let flow = item.flow_of(narrow, tile, variant).ok_or(RunError::ControlFlow)?;
            region.takes_turns = !atomics::waits(&flow.graph).is_empty();
            if region.takes_turns {
                continue;
            }
            let wide = widen(narrow, &flow, registers, &counters).name();
            module.erase_function(&std::mem::replace(&mut region.name, wide));
        }
    }
    let size = match variant.grouping {
        Grouping::Fixed(size) => Some(size),
        _ => None,
    };
    let group = group::build(module, &item, &split, Cover { tile, size }, request.symbol);

    let math_calls = math::resume(module, registers.bits);
    request.compiler.link_builtins(module)?;
    let entry = module.function(&group.entry).ok_or(RunError::ControlFlow)?;
    inline::keep_only(module, entry);
    if math_calls <= MOST_INLINED_MATH {
        inline::mark_for_inlining(module, entry);
    }
    let rare_paths = RarePaths::detach(module, request.symbol)?;
    let has_barriers = split.regions.len() > 1;
    let lowered = Lowered {
        local_variables,
        bounds,
        stack_bytes: 0,
        context_bytes: split.context.stride(),
        context_alignment: split.context.alignment,
        awaited_bytes: match has_barriers {
            true => group::awaited_bytes(
                size.map_or(MAX_WORK_GROUP_SIZE, product),
                split.context.alignment,
            ),
            false => 0,
        },
        choice,
        telling,
    };
    let vectorizes = !tile.has_lanes() && request.settings.vectorize != Vectorize::Never;
    let widens_masks = tile.has_lanes() && !registers.has_masks();
    Ok((Draft { group, lowered, vectorizes, widens_masks }, rare_paths))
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
    let kept = growth.fit_budget(MOST_INLINED, may_stay);
    for function in kept.iter().filter_map(|name| module.function(name)) {
        function.forbid_inlining();
    }
    // The item's state has no reader yet, and would be removed.
    let shield = |module: &Module, is_on| {
        ["optnone", "noinline"].map(|switch| item.function(module).set_switch(switch, is_on))
    };
    shield(module, true);
    machine.run_passes(
        module,
        &format!("cgscc(inline<only-mandatory>,function({SIMPLIFY}),function-attrs)"),
    )?;
    shield(module, false);
    for name in &kept {
        // All its calls may have proved unreachable.
        if module.function(name).is_some() {
            machine.run_function_passes(module, name, SIMPLIFY_LOOPS)?;
        }
    }
    Ok(())
}
