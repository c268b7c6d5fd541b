//! Divergence analysis: what stays the same, and what differs, among work-items that run a function in lanes.

mod graph;
mod guess;
mod indexed;
mod linear;
mod residue;
mod schedule;
mod shape;

pub use graph::Graph;
pub use guess::LIKELY_STRIDE;
pub use indexed::Indexed;
pub use linear::{Guard, is_clamp};
pub use residue::Residue;
pub use schedule::{Lanes, Schedule};
pub use shape::{Fact, Pattern, Shape, Straying};

use clbc_llvm::{Function, Module, Opcode, TargetMachine, Value};
use foldhash::HashMap;

use crate::Tile;
use linear::linear_rule;

/// Puts the function of that name into the form that [`Flow::of`] needs.
pub fn canonicalize(
    function: &str,
    module: &mut Module,
    machine: &TargetMachine,
) -> clbc_compiler::Result<()> {
    module.make_function_reducible(function)?;
    machine.run_function_passes(module, function, "lower-switch,loop-simplify,lcssa")
}

/// The shapes of a function's values, and the order in which its lanes pass through its blocks.
pub struct Flow<'m> {
    pub graph: Graph<'m>,
    pub schedule: Schedule,
    /// Only where it has lanes can a value be linear.
    pub tile: Tile,
    module: &'m Module,
    facts: HashMap<Value<'m>, Fact>,
}

impl<'m> Flow<'m> {
    /// Analyses a function whose parameters are uniform but for `seeds`. `None` if it is not in canonical form.
    pub fn of(function: Function<'m>, tile: Tile, seeds: &[(Value<'m>, Fact)]) -> Option<Self> {
        let graph = Graph::of(function)?;
        let mut divergent = vec![false; graph.blocks.len()];
        let schedule = Schedule::of(&graph, &divergent);
        let (module, facts) = (function.module(), seeds.iter().copied().collect());
        let mut flow = Self { graph, schedule, tile, module, facts };
        let code: Vec<Vec<Value>> =
            flow.graph.blocks.iter().map(|block| block.instructions()).collect();
        // A phi starts with what holds as it enters its loop, and can only lose some of that, so this ends.
        loop {
            let (mut changed, known) = (false, divergent.clone());
            for (node, instructions) in code.iter().enumerate() {
                for &instruction in instructions {
                    if flow.facts.get(&instruction) != Some(&Fact::VARYING) {
                        let fact = flow.infer(node, instruction);
                        changed |= flow.facts.insert(instruction, fact) != Some(fact);
                    }
                }
                let condition = flow.graph.blocks[node].terminator().condition();
                divergent[node] |=
                    condition.is_some_and(|condition| flow.shape(condition) != Shape::Uniform);
            }
            if divergent != known {
                flow.schedule = Schedule::of(&flow.graph, &divergent);
            } else if !changed || flow.graph.loops.is_empty() {
                return Some(flow);
            }
        }
    }

    pub fn shape(&self, value: Value<'m>) -> Shape {
        self.facts.get(&value).map_or(Shape::Uniform, |fact| fact.shape)
    }

    pub fn fact(&self, value: Value<'m>) -> Fact {
        let constant =
            |number: i64| Residue::new(value.ty().int_bits().unwrap_or(0), number as u64);
        self.facts.get(&value).copied().unwrap_or_else(|| Fact {
            shape: Shape::Uniform,
            residue: value.as_int().map(constant).unwrap_or_default(),
        })
    }

    /// What a linear instruction tests at run time.
    pub fn guard(&self, instruction: Value<'m>) -> Guard {
        let rule =
            linear_rule(self.module, self.tile, instruction, &self.operand_facts(instruction));
        rule.map_or(Guard::None, |(_, guard)| guard)
    }

    fn operand_facts(&self, instruction: Value<'m>) -> Vec<Fact> {
        instruction.operands().into_iter().map(|operand| self.fact(operand)).collect()
    }

    fn infer(&self, node: usize, instruction: Value<'m>) -> Fact {
        match instruction.opcode() {
            Some(Opcode::LLVMPHI) if self.schedule.steps[node].is_join => return Fact::VARYING,
            Some(Opcode::LLVMPHI) => return self.merge(instruction),
            Some(Opcode::LLVMAlloca) if self.tile.has_lanes() => {
                let pattern = Pattern::even(self.tile, lane_size(self.module, instruction) as i64);
                return Fact::of(Shape::exact(pattern));
            }
            Some(Opcode::LLVMAlloca) => return Fact::VARYING,
            _ if acts_per_lane(instruction) => return Fact::VARYING,
            _ => {}
        }
        let operands = self.operand_facts(instruction);
        let rule = if operands.iter().all(|fact| fact.shape == Shape::Uniform) {
            Some((Pattern::STILL, Guard::None))
        } else {
            linear_rule(self.module, self.tile, instruction, &operands)
        };
        let Some((pattern, guard)) = rule else { return Fact::VARYING };
        let residues: Vec<Residue> =
            operands.iter().map(|fact| fact.residue_for(pattern)).collect();
        let straying =
            operands.iter().map(|fact| fact.shape.straying()).fold(guard.straying(), Ord::max);
        Fact { shape: Shape::new(pattern, straying), residue: Residue::of(instruction, &residues) }
    }

    /// A phi that all lanes reach by the same edge.
    fn merge(&self, phi: Value<'m>) -> Fact {
        let known = |value: Value<'m>| match value.opcode() {
            Some(_) => self.facts.get(&value).copied(),
            None => Some(self.fact(value)),
        };
        let facts = phi.operands().into_iter().chain([phi]).filter_map(known);
        let is_flag = phi.ty().int_bits() == Some(1);
        let merged =
            facts.reduce(Fact::meet).filter(|fact| !is_flag || fact.shape == Shape::Uniform);
        merged.unwrap_or(Fact::VARYING)
    }
}

/// The bytes from one work-item's copy of a stack variable to the next one's.
pub fn lane_size(module: &Module, alloca: Value) -> usize {
    let count = alloca.operand(0).as_int().unwrap_or(1) as usize;
    (module.size_of(alloca.allocated_type()) * count).max(1).next_multiple_of(alloca.alignment())
}

/// Whether doing this once is not the same as doing it in every lane, even on uniform operands.
pub fn acts_per_lane(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg) => true,
        Some(Opcode::LLVMLoad | Opcode::LLVMStore) => !instruction.is_plain_access(),
        Some(Opcode::LLVMCall) => !instruction.callee().is_some_and(Function::is_pure),
        _ => false,
    }
}
