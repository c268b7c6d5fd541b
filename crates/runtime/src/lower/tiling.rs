//! Chooses the tile in which a kernel's work-items run, and prepares its code for that.

use clbc_llvm::{Function, Module, Opcode, TargetMachine, Value};

use super::search::Search;
use super::{Item, Request, atomics, indices, interleave};
use crate::flow::{canonicalize, lane_size};
use crate::{RunError, Tile, Vectorize, hooks};

/// The most branches in a kernel that runs in tiles. The masks of waiting lanes take time quadratic in their number.
const MOST_BRANCHES: usize = 300;
/// `early-cse` removes the phis by which values leave loops. A value needs one to keep each lane's last round.
const TIDY: &str = "early-cse,adce,lcssa";

const PACK: &str = "slp-vectorizer,instcombine<no-verify-fixpoint>";
/// The most instructions of a kernel that is packed for a trial.
const MOST_PACKED: usize = 400;

/// A tile, and how it came to be chosen.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Choice {
    pub tile: Tile,
    /// Whether neighbouring work-items' accesses are far apart, so that the range is best run in blocks.
    pub is_scattered: bool,
    /// Lines for a person to read.
    pub reasons: String,
}

/// Leaves the item's function ready to be widened to the tile.
pub fn choose(
    module: &mut Module,
    machine: &TargetMachine,
    item: &mut Item,
    request: &Request,
) -> Result<Choice, RunError> {
    if let Some(reason) = obstacle(module, item.function(module), request) {
        return Ok(alone(reason));
    }
    canonicalize(&item.name, module, machine)?;
    let Some(flow) = item.flow(module, Tile::SINGLE, request.variant) else {
        return Ok(alone("it has a loop that the analysis cannot follow"));
    };
    let may_spin = !atomics::waits(&flow.graph).is_empty();
    if may_spin && module.function(hooks::BARRIER).is_none_or(|barrier| !barrier.is_used()) {
        return Ok(alone("it may spin on an atomic, and so wait for a work-item of its own tile"));
    }
    let mut search = Search::new(request, private_bytes(module, item.function(module)));
    if may_spin {
        search.note(format_args!(
            "between some barriers it may spin on an atomic; there work-items run one at a time"
        ));
    }
    search.try_copies(module, &flow);
    let may_use_lanes = search.may_use_lanes(&flow);
    if may_use_lanes && builds_vectors(item.function(module)) {
        // A work-item that runs alone goes through the SLP vectorizer, which may put the elements together again.
        let copy = item.duplicate(module);
        machine.run_function_passes(module, &copy.name, PACK)?;
        if let Some(flow) = copy.flow(module, Tile::SINGLE, request.variant) {
            search.try_packed(module, &flow);
        }
        module.erase_function(&copy.name);
    }

    let mut scalarized = None;
    if may_use_lanes {
        let copy = item.duplicate(module);
        let apart = interleave::interleave(module, &copy);
        // Each element of a short vector then has a shape of its own.
        machine.run_function_passes(module, &copy.name, &format!("scalarizer,{TIDY}"))?;
        search.try_lanes(module, &copy);
        if apart > 0 {
            search.note(format_args!(
                "{apart} bytes of private variables cannot be interleaved across lanes"
            ));
        }
        scalarized = Some(copy);
    }
    let choice = search.finish();
    if let Some(mut other) = scalarized {
        if choice.tile.has_lanes() {
            std::mem::swap(item, &mut other);
            indices::extend_early(
                &item.flow(module, choice.tile, request.variant).ok_or(RunError::ControlFlow)?,
            );
            machine.run_function_passes(module, &item.name, TIDY)?;
        }
        module.erase_function(&other.name);
    }
    Ok(choice)
}

fn alone(reason: &str) -> Choice {
    Choice {
        tile: Tile::SINGLE,
        is_scattered: false,
        reasons: format!("work-items run one at a time: {reason}\n"),
    }
}

fn obstacle(module: &Module, function: Function, request: &Request) -> Option<&'static str> {
    let forks = function
        .blocks()
        .into_iter()
        .map(|block| block.terminator().successors().len().saturating_sub(1));
    let callees = module.functions().into_iter().filter(|&other| other != function);
    if request.settings.vectorize == Vectorize::Never || request.settings.tile == Some(Tile::SINGLE)
    {
        Some("the settings say so")
    } else if module.function(hooks::PRINT).is_some() {
        Some("it prints, and their lines would mix")
    } else if callees.flat_map(Function::instructions).any(|one| atomics::observes(&one)) {
        Some("a function that stays a call may spin on an atomic")
    } else if forks.sum::<usize>() > MOST_BRANCHES {
        Some("it has so many branches that a tile would take long to compile")
    } else {
        None
    }
}

/// Whether it is short, and computes vectors element by element.
fn builds_vectors(function: Function) -> bool {
    let code = function.instructions();
    let is_computed =
        |one: &Value| one.is(Opcode::LLVMInsertElement) && one.operand(2).as_int() > Some(0);
    code.len() <= MOST_PACKED && code.iter().any(is_computed)
}

fn private_bytes(module: &Module, function: Function) -> usize {
    let variables = function.instructions().into_iter().filter(|one| one.is(Opcode::LLVMAlloca));
    variables.map(|variable| lane_size(module, variable)).sum()
}
