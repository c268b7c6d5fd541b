//! Divergence analysis: what stays the same, and what differs, among work-items that run a function in lanes.

mod graph;
mod linear;
mod schedule;

use std::collections::HashMap;

pub use graph::Graph;
pub use linear::{Guard, linear_rule};
pub use schedule::{Lanes, Schedule};

use clbc_llvm::{Function, Module, Opcode, TargetMachine, Value};

/// Puts the function of that name into the form that [`Flow::of`] needs.
pub fn canonicalize(
    function: &str,
    module: &mut Module,
    machine: &TargetMachine,
) -> clbc_compiler::Result<()> {
    module.make_function_reducible(function)?;
    machine.run_function_passes(module, function, "lower-switch,loop-simplify,lcssa")
}

/// How a value varies from lane to lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The same in all active lanes.
    Uniform,
    /// Lane `k` holds `first + k * stride`; if `guarded`, only when a test at run time says so.
    Linear { stride: i64, guarded: bool },
    /// Anything.
    Varying,
}

/// The shapes of a function's values, and the order in which its lanes pass through its blocks.
pub struct Flow<'m> {
    pub graph: Graph<'m>,
    pub schedule: Schedule,
    shapes: HashMap<Value<'m>, Shape>,
}

impl<'m> Flow<'m> {
    /// Analyses a function whose parameters are uniform but for `seeds`. `None` if it is not in canonical form.
    pub fn of(
        module: &'m Module,
        function: Function<'m>,
        seeds: &[(Value<'m>, Shape)],
    ) -> Option<Self> {
        let graph = Graph::of(function)?;
        let mut divergent = vec![false; graph.blocks.len()];
        let schedule = Schedule::of(&graph, &divergent);
        let mut flow = Self { graph, schedule, shapes: seeds.iter().copied().collect() };
        let code: Vec<Vec<Value>> =
            flow.graph.blocks.iter().map(|block| block.instructions()).collect();
        // Phis start with the shape that they enter their loop with and can only become varying, so this ends.
        loop {
            let mut changed = false;
            for (node, instructions) in code.iter().enumerate() {
                for &instruction in instructions {
                    let shape = flow.infer(module, node, instruction);
                    changed |= flow.shapes.insert(instruction, shape) != Some(shape);
                }
                let condition = flow.graph.blocks[node].terminator().condition();
                divergent[node] |=
                    condition.is_some_and(|condition| flow.shape(condition) != Shape::Uniform);
            }
            if !changed {
                return Some(flow);
            }
            flow.schedule = Schedule::of(&flow.graph, &divergent);
        }
    }

    pub fn shape(&self, value: Value<'m>) -> Shape {
        self.shapes.get(&value).copied().unwrap_or(Shape::Uniform)
    }

    fn infer(&self, module: &'m Module, node: usize, instruction: Value<'m>) -> Shape {
        if instruction.is(Opcode::LLVMPHI) {
            return if self.schedule.steps[node].is_join {
                Shape::Varying
            } else {
                self.merge(instruction)
            };
        }
        if instruction.is(Opcode::LLVMAlloca) {
            return Shape::Linear { stride: lane_size(module, instruction) as i64, guarded: false };
        }
        if acts_per_lane(instruction) {
            return Shape::Varying;
        }
        let shapes: Vec<Shape> =
            instruction.operands().into_iter().map(|operand| self.shape(operand)).collect();
        if shapes.iter().all(|&shape| shape == Shape::Uniform) {
            return Shape::Uniform;
        }
        linear_rule(module, instruction, &shapes).map_or(Shape::Varying, |(stride, guard)| {
            let inherited =
                shapes.iter().any(|shape| matches!(shape, Shape::Linear { guarded: true, .. }));
            Shape::Linear { stride, guarded: inherited || guard != Guard::None }
        })
    }

    /// The shape of a phi that all lanes reach by the same edge.
    fn merge(&self, phi: Value<'m>) -> Shape {
        let known = |value: Value| match value.opcode() {
            Some(_) => self.shapes.get(&value).copied(),
            None => Some(self.shape(value)),
        };
        let mut shapes =
            phi.incoming().into_iter().map(|(_, value)| value).chain([phi]).filter_map(known);
        match shapes.next() {
            Some(Shape::Linear { guarded: true, .. }) | None => Shape::Varying,
            Some(first) if shapes.all(|shape| shape == first) => first,
            Some(_) => Shape::Varying,
        }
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
