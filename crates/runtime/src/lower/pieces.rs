//! Cuts huge functions into pieces, since some of LLVM's time grows with the square of a function's size.

use clbc_llvm::{Function, Module, TargetMachine};

use crate::RunError;

/// The most [weight](Function::weight) that the back end gets in one function. CLBlast's largest kernel has 26,000.
const HEAVIEST: u32 = 32_000;
/// The most blocks that the optimiser gets in one function.
const MOST_BLOCKS: usize = 3_000;
/// The weight of a piece, beside which its call costs little.
const PIECE: u32 = 6_000;

/// Cuts a function that is ready for the back end. Returns the names of the new functions.
pub fn cut_heavy(
    module: &mut Module,
    machine: &TargetMachine,
    name: &str,
) -> Result<Vec<String>, RunError> {
    cut_if(module, machine, name, |function| function.weight() > HEAVIEST)
}

/// The same for a function that is yet to be optimised.
pub fn cut_branchy(
    module: &mut Module,
    machine: &TargetMachine,
    name: &str,
) -> Result<Vec<String>, RunError> {
    cut_if(module, machine, name, |function| function.blocks().len() > MOST_BLOCKS)
}

fn cut_if(
    module: &mut Module,
    machine: &TargetMachine,
    name: &str,
    is_huge: fn(Function) -> bool,
) -> Result<Vec<String>, RunError> {
    // Much of it may be variables, and blocks that only jump. A switch cannot be cut, but a tree of branches can.
    for passes in ["sroa<modify-cfg>,early-cse,simplifycfg,adce", "lower-switch"] {
        if !module.function(name).is_some_and(is_huge) {
            return Ok(Vec::new());
        }
        machine.run_function_passes(module, name, passes)?;
    }
    Ok(module.outline(name, PIECE)?)
}
