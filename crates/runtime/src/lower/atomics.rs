//! Atomics and volatile accesses that cost more than they need to, and those that keep work-items out of tiles.

use std::ops::RangeInclusive;

use clbc_llvm::{Function, Opcode, Value};
use foldhash::HashSet;

use crate::flow::Graph;

/// Drops `volatile` from each private integer that is set once. Kernels use that to steer a GPU's register allocation.
pub fn settle_volatile_integers(function: Function) -> bool {
    let is_access = |user: &Value| user.is(Opcode::LLVMLoad) || user.is(Opcode::LLVMStore);
    let mut has_changed = false;
    for variable in
        function.entry().instructions().into_iter().filter(|one| one.is(Opcode::LLVMAlloca))
    {
        let volatile: Vec<Value> = variable
            .users()
            .into_iter()
            .filter(is_access)
            .filter(|it| !it.is_plain_access())
            .collect();
        let stores = volatile.iter().filter(|access| access.is(Opcode::LLVMStore)).count();
        if stores == 1 && variable.allocated_type().int_bits().is_some() {
            volatile.into_iter().for_each(Value::clear_volatile);
            has_changed = true;
        }
    }
    has_changed
}

/// The instructions with which a work-item may wait in a loop for another, and so for one of its own tile.
pub fn waits<'m>(graph: &Graph<'m>) -> Vec<Value<'m>> {
    let open_ended = graph.loops.iter().filter(|range| !is_counted(graph, range));
    let blocks = open_ended.flat_map(|range| &graph.blocks[range.clone()]);
    blocks.flat_map(|block| block.instructions()).filter(observes).collect()
}

/// Whether it may show what another work-item has just done.
pub fn observes(instruction: &Value) -> bool {
    match instruction.opcode() {
        Some(Opcode::LLVMAtomicCmpXchg) => true,
        Some(Opcode::LLVMAtomicRMW) => instruction.is_exchange() || instruction.is_used(),
        Some(Opcode::LLVMLoad) => !instruction.is_plain_access(),
        _ => false,
    }
}

/// Whether a loop's last test follows from arithmetic alone, so that it ends whatever memory holds.
fn is_counted(graph: &Graph, range: &RangeInclusive<usize>) -> bool {
    let (blocks, header) = (&graph.blocks[range.clone()], graph.blocks[*range.start()]);
    let Some(test) = graph.blocks[*range.end()].terminator().condition() else { return false };
    let (mut seen, mut queue) = (HashSet::default(), vec![test]);
    while let Some(value) = queue.pop() {
        match value.opcode().filter(|_| blocks.contains(&value.block()) && seen.insert(value)) {
            None => {}
            Some(Opcode::LLVMPHI) if value.block() != header => return false,
            Some(
                Opcode::LLVMLoad
                | Opcode::LLVMCall
                | Opcode::LLVMAtomicRMW
                | Opcode::LLVMAtomicCmpXchg,
            ) => return false,
            Some(_) => queue.extend(value.operands()),
        }
    }
    true
}
