//! Optimises a work-group function.

use clbc_compiler::Compiler;
use clbc_llvm::{Function, Module, TargetMachine};

use super::group::Group;
use super::{Lowered, alignment, item, masks, pieces};
use crate::RunError;
use crate::flow::Graph;

const FINISH: &str = "sroa<modify-cfg>,simplifycfg,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,\
    loop-mssa(licm,loop-deletion),adce";
const VECTORIZE: &str = "loop(loop-rotate,indvars),loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg,slp-vectorizer,\
    vector-combine,instcombine<no-verify-fixpoint>,loop-mssa(licm)";

/// The most instructions that LLVM's vectorizers are given. Their time grows faster than that number.
const MOST_VECTORIZED: usize = 5_000;

/// The most instructions in a loop over work-items that is unrolled. It is an estimate of where the three instructions
/// that count and branch stop being a notable share.
const TINY_LOOP: usize = 20;

/// A work-group function whose math is yet to be inlined. Its rare paths can be compiled meanwhile.
pub struct Draft {
    pub(super) group: Group,
    pub(super) lowered: Lowered,
    /// Whether LLVM's vectorizers get a turn.
    pub(super) vectorizes: bool,
    /// Whether it has masks of lanes, and the processor no registers for them.
    pub(super) widens_masks: bool,
}

impl Draft {
    pub fn finish(self, module: &mut Module, compiler: &Compiler) -> Result<Lowered, RunError> {
        let machine = compiler.machine()?;
        // LLVM's passes may do anything at all with broken IR.
        if cfg!(debug_assertions) {
            module.verify()?;
        }
        machine.run_passes(module, "always-inline,globaldce")?;
        module.lower_unshared_atomics();
        for name in self.group.parts.iter().chain([&self.group.entry]) {
            let pieces = pieces::cut_heavy(module, &machine, name)?;
            for function in pieces.iter().chain([name]) {
                self.optimise(module, &machine, function, pieces.is_empty())?;
            }
        }
        alignment::assume_none(module);
        Ok(Lowered { stack_bytes: item::stack_bytes(module), ..self.lowered })
    }

    fn optimise(
        &self,
        module: &mut Module,
        machine: &TargetMachine,
        name: &str,
        is_whole: bool,
    ) -> Result<(), RunError> {
        machine.run_function_passes(module, name, FINISH)?;
        let is_short = |function: Function| function.instructions().len() <= MOST_VECTORIZED;
        if self.vectorizes && is_whole && module.function(name).is_some_and(is_short) {
            machine.run_function_passes(module, name, VECTORIZE)?;
        }
        if module.function(name).is_some_and(is_one_tiny_loop) {
            machine.run_function_passes(
                module,
                name,
                "loop-unroll<O2;runtime;partial>,simplifycfg",
            )?;
        }
        if self.widens_masks && module.function(name).is_some_and(masks::widen) {
            machine.run_function_passes(module, name, "mem2reg,adce")?;
        }
        Ok(())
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
