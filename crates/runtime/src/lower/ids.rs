//! The ids and sizes that a kernel sees, with all that a variant knows of them.

use std::mem::offset_of;

use clbc_llvm::{Builder, Function, Module, Opcode, Predicate, Value};

use super::{Grouping, Ids, Variant};
use crate::hooks::{self, WorkItem};
use crate::{MAX_WORK_GROUP_SIZE, add_function, math};

/// The end of [`Ids::Small`].
pub const SMALL: u64 = 1 << 30;

/// A function that returns its argument, and tells LLVM that this is below [`SMALL`].
const SMALL_ID: &str = "clbc.small_id";

/// The fields of [`WorkItem`], in a function that gets those of its launch from parameter `start` on.
pub fn seen_state<'m>(build: &Builder<'m>, start: usize, variant: &Variant) -> Vec<Value<'m>> {
    let (module, function) = (build.module(), build.function());
    let mut state = function.parameters()[start..][..WorkItem::FIELDS].to_vec();
    let limit = |field: usize, end: u64| function.limit((start + field + 1) as u32, end);
    for axis in 0..3 {
        let [offset, enqueued, group, id, size] = [
            offset_of!(WorkItem, global_offset),
            offset_of!(WorkItem, enqueued_size),
            offset_of!(WorkItem, group_id),
            offset_of!(WorkItem, local_id),
            offset_of!(WorkItem, local_size),
        ]
        .map(|bytes| bytes / 8 + axis);
        let (zero, is_small) = (module.size(0), variant.ids >= Ids::Small);
        match variant.grouping {
            Grouping::Unseen => state[group] = zero,
            Grouping::Merged(sizes) => {
                let global =
                    build.call(small_id_marker(module), &[build.add(state[offset], state[id])]);
                let length = module.size(sizes[axis]);
                state[group] = build.binary(Opcode::LLVMUDiv, global, length);
                state[id] = build.binary(Opcode::LLVMURem, global, length);
                (state[offset], state[enqueued], state[size]) = (zero, length, length);
            }
            Grouping::Fixed(sizes) => {
                let length = module.size(sizes[axis]);
                (state[enqueued], state[size]) = (length, length);
                limit(id, sizes[axis] as u64);
                if sizes[axis] == 1 {
                    state[id] = zero;
                }
                if is_small {
                    limit(group, SMALL / sizes[axis] as u64);
                }
            }
            Grouping::Any => limit(id, MAX_WORK_GROUP_SIZE as u64),
        }
        if variant.ids == Ids::FromZero && !variant.grouping.runs_in_slices() {
            state[offset] = zero;
        }
    }
    state
}

/// The library would work the size out from the other fields, and so hide it from the proofs of bounds.
pub fn define_local_size(module: &Module) {
    let Some(getter) = module.function("_Z14get_local_sizej").filter(|found| !found.is_defined())
    else {
        return;
    };
    let declare = || add_function(module, hooks::WORK_ITEM, module.pointer().function(&[]));
    let (build, word) = (Builder::at_end(getter.append_block()), module.int(64));
    let state = build.call(module.function(hooks::WORK_ITEM).unwrap_or_else(declare), &[]);
    let sizes = build.field(state, offset_of!(WorkItem, local_size));
    let axis = getter.parameters()[0];
    let exists = build.compare(Predicate::LLVMIntULT, axis, axis.ty().constant(3));
    let index = build.select(exists, axis, axis.ty().zero());
    let size = build.load(word, build.index(word, sizes, &[index]));
    build.give(build.select(exists, size, word.constant(1)));
}

fn small_id_marker(module: &Module) -> Function<'_> {
    module.function(SMALL_ID).unwrap_or_else(|| {
        let marker = add_function(module, SMALL_ID, module.int(64).function(&[module.int(64)]));
        math::make_pure(marker);
        marker.limit(0, SMALL);
        marker
    })
}

pub fn mark_global_ids(module: &Module) {
    for call in module.function("_Z13get_global_idj").map(Function::calls).unwrap_or_default() {
        let marked = Builder::before(call.next()).call(small_id_marker(module), &[call]);
        call.replace_uses(marked);
        marked.set_operand(0, call);
    }
}

/// Removes the marks on ids, once LLVM has used them to drop conversions to `int` and back.
pub fn unmark_ids(module: &Module) {
    for call in module.function(SMALL_ID).map(Function::calls).unwrap_or_default() {
        call.replace_uses(call.operand(0));
        call.erase();
    }
}
