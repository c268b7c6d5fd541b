//! The work-group function: loops over the work-items round each region, and the jumps between regions.

use super::barriers::Split;
use super::item::{Input, Item};
use super::region::END;
use crate::run::hooks::WorkItem;
use crate::run::ir::{Block, Builder, Function, Predicate, Unit, Value};

/// Runs one work-group. `local_id` in `state` is ignored; the other pointers are aligned to 128 bytes.
pub type Entry = unsafe extern "C" fn(
    arguments: *const u8,
    state: *const WorkItem,
    local_arguments: *mut u8,
    local_variables: *mut u8,
    context: *mut u8,
);

/// Builds an [`Entry`] whose regions run `lanes` work-items a call.
pub fn build(unit: Unit, item: &Item, split: &Split, lanes: usize, symbol: &str) -> Function {
    let function = unit.add_function(symbol, unit.void().function(&[unit.pointer(); 5]));
    function.add_text("tune-cpu", &crate::run::ir::host_cpu());
    function.add_text("prefer-vector-width", "512");
    let build = Builder::at_end(unit, function.append_block());
    let [block, state, local_arguments, scratch, context] =
        [0, 1, 2, 3, 4].map(|index| function.parameters()[index]);
    let input = |input: &Input| match *input {
        Input::Value(offset, ty) => build.load(ty, build.field(block, offset)),
        Input::Address(offset) => build.field(block, offset),
        Input::Local(offset) => {
            build.offset(local_arguments, build.load(unit.int(64), build.field(block, offset)))
        }
    };
    let mut arguments: Vec<Value> = item.inputs.iter().map(input).collect();
    arguments.extend(
        (0..WorkItem::FIELDS).map(|index| build.load(unit.int(64), build.field(state, 8 * index))),
    );
    // Work-items read the shared values of the last barrier after earlier ones have written those of the next.
    let [shared_in, shared_out] =
        [(); 2].map(|()| build.variable(unit.int(8).array(split.shared_bytes)).aligned(128));
    arguments.extend([scratch, context, shared_in, shared_out]);

    let starts: Vec<Block> = split.regions.iter().map(|_| build.new_block()).collect();
    let number = |number: usize| unit.int(32).constant(number as i64);
    build.jump(starts[0]);
    for (region, &start) in split.regions.iter().zip(&starts) {
        region.function.force_inline();
        build.move_to(start);
        build.store(number(END), shared_out);
        let [width, height, depth] =
            [0, 1, 2].map(|dimension| arguments[item.local_size(dimension)]);
        build.count_up(depth, 1, |z| {
            build.count_up(height, 1, |y| {
                build.count_up(width, lanes, |x| {
                    arguments[item.local_id(0)..][..3].copy_from_slice(&[x, y, z]);
                    build.call(region.function, &arguments);
                });
            });
        });
        build.copy_memory(shared_in, shared_out, split.shared_bytes);
        let next = build.load(unit.int(32), shared_out);
        for &successor in &region.successors {
            build.continue_if(
                build.compare(Predicate::LLVMIntNE, next, number(successor)),
                starts[successor],
            );
        }
        build.finish();
    }
    function
}
