//! Clones the code between barriers into a function of its own.

use std::collections::HashMap;

use clbc_llvm::{Block, Builder, Module, Opcode, Predicate, Value};

use super::barriers::{Plan, Region};
use super::crossing::Keeper;
use super::item::Extra;
use crate::add_function;

/// The number of the region after the kernel's end. Region 0 is free for that, since no barrier leads to it.
pub const END: usize = 0;

/// The bytes of the shared values that hold the next region's number and the flag at [`PARTED`].
pub const SHARED_HEADER: usize = 8;
/// The offset of a shared `i1` that is set once a work-item has ended, or two have waited for different regions.
pub const PARTED: usize = 4;

/// A region's number as the code holds it.
pub fn region_number(module: &Module, number: usize) -> Value<'_> {
    module.int(32).constant(number as i64)
}

/// Values pass between pieces through stack variables, which `mem2reg` removes afterwards.
struct Cloner<'a> {
    plan: &'a Plan<'a>,
    build: Builder<'a>,
    /// The copies of parameters and blocks.
    fixed: HashMap<Value<'a>, Value<'a>>,
    /// The copies made in the piece in hand.
    near: HashMap<Value<'a>, Value<'a>>,
    variables: HashMap<Value<'a>, Value<'a>>,
    /// The variable in which each phi's value arrives.
    arrivals: HashMap<Value<'a>, Value<'a>>,
}

/// Builds region `number` of a plan.
pub fn clone(module: &Module, plan: &Plan, number: usize) -> Region {
    let (original, start) = (plan.item.function(module), plan.starts[number]);
    let function = add_function(module, "clbc.region", original.content_type());
    let (build, parameters) = (Builder::at_end(function.append_block()), function.parameters());
    let reachable = plan.pieces.reachable(start);
    let blocks: HashMap<usize, Block> =
        reachable.iter().map(|&index| (index, build.new_block())).collect();
    let targets = reachable.iter().map(|index| (plan.pieces.all[*index].block.value(), index));
    let targets = targets
        .filter(|(block, index)| plan.pieces.homes[block] == **index)
        .map(|(block, index)| (block, blocks[index].value()));
    let fixed =
        original.parameters().into_iter().zip(parameters.iter().copied()).chain(targets).collect();
    let empty = HashMap::new;
    let mut cloner =
        Cloner { plan, build, fixed, near: empty(), variables: empty(), arrivals: empty() };

    cloner.resume(number);
    cloner.build.jump(blocks[&start]);
    let mut successors = Vec::new();
    for &index in &reachable {
        cloner.build.move_to(blocks[&index]);
        cloner.copy_body(index);
        match plan.starts.binary_search(&(index + 1)) {
            Ok(next) => {
                cloner.suspend(next, &reachable);
                successors.push(next);
            }
            Err(_) => cloner.copy_terminator(index),
        }
    }
    Region { name: function.name(), successors, takes_turns: false }
}

impl<'m> Cloner<'m> {
    fn variable(&mut self, value: Value<'m>) -> Value<'m> {
        *self.variables.entry(value).or_insert_with(|| self.build.variable(value.ty()))
    }

    fn arrival(&mut self, phi: Value<'m>) -> Value<'m> {
        *self.arrivals.entry(phi).or_insert_with(|| self.build.variable(phi.ty()))
    }

    fn get(&mut self, value: Value<'m>) -> Value<'m> {
        match self.near.get(&value).or(self.fixed.get(&value)) {
            Some(&copy) => copy,
            None if value.opcode().is_none() => value,
            None => {
                let variable = self.variable(value);
                self.build.read(variable)
            }
        }
    }

    fn copy(&mut self, instruction: Value<'m>) -> Value<'m> {
        let operands: Vec<Value> =
            instruction.operands().into_iter().map(|operand| self.get(operand)).collect();
        self.build.copy(instruction, &operands)
    }

    /// Gets back the values that are live at the region's start.
    fn resume(&mut self, number: usize) {
        let plan = self.plan;
        if plan.may_miss_barriers {
            let (build, address) = (&self.build, self.keeper().awaited());
            if number > 0 {
                let (awaited, skip) =
                    (build.load(build.module().int(32), address), build.new_block());
                build.continue_if(
                    build.compare(
                        Predicate::LLVMIntEQ,
                        awaited,
                        region_number(self.build.module(), number),
                    ),
                    skip,
                );
                Builder::at_end(skip).finish();
            }
            build.store(region_number(self.build.module(), END), address);
        }
        for &value in &plan.pieces.all[plan.starts[number]].live {
            let restored = self.keeper().restore(value, plan.crossings[&value]);
            let restored = restored.unwrap_or_else(|| self.recompute(value));
            let variable = self.variable(value);
            self.build.store(restored, variable);
        }
    }

    fn keeper(&self) -> Keeper<'_, 'm> {
        Keeper { build: &self.build, item: self.plan.item, tile: self.plan.tile }
    }

    fn shared_out(&self) -> Value<'m> {
        self.plan.item.extra(self.build.function(), Extra::SharedOut)
    }

    fn recompute(&mut self, value: Value<'m>) -> Value<'m> {
        if value.opcode().is_some() && !self.near.contains_key(&value) {
            value.operands().into_iter().for_each(|operand| _ = self.recompute(operand));
            let copy = self.copy(value);
            self.near.insert(value, copy);
        }
        self.get(value)
    }

    fn copy_body(&mut self, index: usize) {
        let pieces = &self.plan.pieces;
        self.near.clear();
        for &instruction in &pieces.all[index].body {
            let copy = if instruction.is(Opcode::LLVMPHI) {
                let arrival = self.arrival(instruction);
                self.build.read(arrival)
            } else {
                self.copy(instruction)
            };
            self.near.insert(instruction, copy);
            if pieces.uses(instruction).iter().any(|&user| user != index) {
                let variable = self.variable(instruction);
                self.build.store(copy, variable);
            }
        }
    }

    fn copy_terminator(&mut self, index: usize) {
        let (pieces, piece) = (&self.plan.pieces.all, &self.plan.pieces.all[index]);
        for phi in piece.successors.iter().flat_map(|&successor| pieces[successor].block.phis()) {
            let (value, arrival) = (self.get(phi.incoming_from(piece.block)), self.arrival(phi));
            self.build.store(value, arrival);
        }
        self.note_bypass(index);
        if piece.successors.is_empty() && self.plan.may_miss_barriers {
            self.note_parting(self.build.module().int(1).constant(1));
        }
        self.copy(piece.last);
    }

    fn note_parting(&self, condition: Value<'m>) {
        let build = &self.build;
        let parted = build.field(self.shared_out(), PARTED);
        build.store(build.or(build.load(condition.ty(), parted), condition), parted);
    }

    /// Notes the barriers that the work-item skips as it leaves a piece.
    fn note_bypass(&mut self, index: usize) {
        let (plan, piece) = (self.plan, &self.plan.pieces.all[index]);
        let marks = |&to: &usize| plan.bypasses.get(&(index, to)).copied().unwrap_or(0);
        let marks: Vec<u32> = piece.successors.iter().map(marks).collect();
        if !plan.may_miss_barriers || marks.iter().all(|&marks| marks == 0) {
            return;
        }
        let condition = piece.last.condition().map(|condition| self.get(condition));
        let (build, ty) = (&self.build, self.build.module().int(32));
        let edge = |edge: usize| ty.constant(marks[edge].into());
        let taken =
            condition.map_or(edge(0), |condition| build.select(condition, edge(0), edge(1)));
        let address = self.keeper().awaited();
        build.store(build.or(build.load(ty, address), taken), address);
    }

    /// Saves what region `next` needs and this one, made of the pieces in `reachable`, may have changed.
    fn suspend(&mut self, next: usize, reachable: &[usize]) {
        let plan = self.plan;
        for &value in &plan.pieces.all[plan.starts[next]].live {
            if reachable.binary_search(&plan.pieces.homes[&value]).is_ok() {
                let copy = self.get(value);
                self.keeper().save(copy, plan.crossings[&value]);
            }
        }
        let (build, shared) = (&self.build, self.shared_out());
        let next = region_number(build.module(), next);
        if plan.may_miss_barriers {
            build.store(next, self.keeper().awaited());
            let earlier = build.load(next.ty(), shared);
            let differs = |number| build.compare(Predicate::LLVMIntNE, earlier, number);
            self.note_parting(
                build.and(differs(next), differs(region_number(build.module(), END))),
            );
        }
        build.store(next, shared);
        build.finish();
    }
}
