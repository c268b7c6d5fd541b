//! Tells LLVM which accesses cannot meet: those of different `local` objects, and of buffers that do not overlap.
//!
//! Unlike `restrict`, this says nothing of barriers, across which other work-items change the same objects.

use clbc_llvm::{Module, Opcode, Scopes, Value};

use super::{Item, Request};
use crate::address::origins;
use crate::widen::{OWNED, access_operands};

pub fn separate_objects(module: &Module, item: &Item, request: &Request) {
    let parameters = item.function(module).parameters();
    let is_separate =
        |number: usize| request.variant.separate_buffers.unbounded_shr(number as u32) & 1 == 1;
    // The other buffers are one object together.
    let mut objects: Vec<Vec<Value>> = vec![Vec::new()];
    for (number, &input) in item.buffers.iter().enumerate() {
        match is_separate(number) {
            true => objects.push(vec![parameters[input]]),
            false => objects[0].push(parameters[input]),
        }
    }
    let variables = module.variables().into_iter().filter(|variable| variable.is_local_variable());
    let arguments = item.local_arguments(module).into_iter().map(|[start, _]| start);
    objects.extend(variables.chain(arguments).map(|start| vec![start]));
    objects.retain(|starts| starts.iter().any(|start| start.is_used()));

    let scopes = Scopes::new(module, "clbc.objects", objects.len());
    let is_access = |one: &Value| one.is(Opcode::LLVMLoad) || one.is(Opcode::LLVMStore);
    for access in item.function(module).instructions().into_iter().filter(is_access) {
        let number = |origin| objects.iter().position(|starts| starts.contains(&origin));
        let numbers: Option<Vec<usize>> =
            origins(access_operands(access).0).into_iter().map(number).collect();
        if let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) {
            scopes.confine(access, &numbers);
        }
    }
}

/// Marks the accesses of local memory. Its atomics need no lock: one thread runs the whole work-group.
pub fn mark_local_accesses(module: &Module, item: &Item) {
    let arguments = item.local_arguments(module);
    let is_local = |pointer: Value| {
        let is_object = |origin: &Value| {
            origin.is_local_variable() || arguments.iter().any(|[start, _]| start == origin)
        };
        let origins = origins(pointer);
        !origins.is_empty() && origins.iter().all(is_object)
    };
    for access in item.function(module).instructions() {
        match access.opcode() {
            Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg)
                if is_local(access.operand(0)) =>
            {
                access.set_unshared()
            }
            Some(Opcode::LLVMLoad | Opcode::LLVMStore) if is_local(access_operands(access).0) => {
                _ = access.tag(OWNED)
            }
            _ => {}
        }
    }
}
