//! The work-group function: loops over the work-items round each region, and the jumps between regions.

use std::ops::Range;

use clbc_llvm::{Block, Builder, Function, Module, Predicate, Type, Value};

use super::barriers::Split;
use super::item::{Input, Item};
use super::region::{END, PARTED, region_number};
use crate::add_function;
use crate::hooks::WorkItem;
use crate::stop::CHECK_BARRIER;

/// The most regions in one function. LLVM's analysis of a chain of loops takes time cubic in its length:
/// a kernel with 160 barriers took 5.8 s to compile as one function.
const MOST_REGIONS: usize = 32;

/// Runs one work-group. `local_id` in `state` is ignored; the other pointers are aligned to 128 bytes, or more if
/// what they hold asks for it.
pub type Entry = unsafe extern "C" fn(
    arguments: *const u8,
    state: *const WorkItem,
    local_arguments: *mut u8,
    local_variables: *mut u8,
    context: *mut u8,
);

/// The names of the functions that run a work-group.
pub struct Group {
    /// An [`Entry`].
    pub entry: String,
    /// The functions over which a kernel with many regions is spread.
    pub parts: Vec<String>,
}

/// Builds a group whose regions run `lanes` work-items a call.
pub fn build(module: &Module, item: &Item, split: &Split, lanes: usize, symbol: &str) -> Group {
    let (build, count) = (start_function(module, symbol, 5), split.regions.len());
    let entry = build.function();
    if count <= MOST_REGIONS {
        run_regions(&build, item, split, lanes, 0..count, None);
        return Group { entry: entry.name(), parts: Vec::new() };
    }
    let saved = build.variable(module.int(8).array(split.shared_bytes)).aligned(128);
    build.store(region_number(module, 0), saved);
    build.store(module.int(1).zero(), build.field(saved, PARTED));
    let arguments = [entry.parameters(), vec![saved]].concat();
    let (mut parts, again) = (Vec::new(), build.new_block());
    build.jump(again);
    build.move_to(again);
    for first in (0..count).step_by(MOST_REGIONS) {
        let range = first..count.min(first + MOST_REGIONS);
        let inside = start_function(module, "clbc.part", arguments.len());
        let part = inside.function();
        part.set_switch("noinline", true);
        run_regions(&inside, item, split, lanes, range.clone(), part.parameters().pop());
        parts.push(part.name());

        let (next, later) = (build.load(module.int(32), saved), build.new_block());
        let is_here = build.compare(Predicate::LLVMIntULT, next, region_number(module, range.end));
        build.continue_if(is_here, later);
        build.call(part, &arguments);
        let next = build.load(module.int(32), saved);
        build.continue_if(
            build.compare(Predicate::LLVMIntEQ, next, region_number(module, END)),
            again,
        );
        build.finish();
        build.move_to(later);
    }
    build.finish();
    Group { entry: entry.name(), parts }
}

fn start_function<'m>(module: &'m Module, name: &str, pointers: usize) -> Builder<'m> {
    let function =
        add_function(module, name, module.void().function(&vec![module.pointer(); pointers]));
    function.set_attribute("tune-cpu", Some(&clbc_llvm::host_cpu()));
    function.set_attribute("prefer-vector-width", Some("512"));
    Builder::at_end(function.append_block())
}

fn barrier_check(module: &Module) -> Function<'_> {
    let ty = module.void().function(&[module.pointer(), module.int(64), module.int(32)]);
    module.function(CHECK_BARRIER).unwrap_or_else(|| add_function(module, CHECK_BARRIER, ty))
}

/// The parameters of the item, from those of an [`Entry`], up to the shared values.
fn item_arguments<'m>(build: &Builder<'m>, item: &Item, types: Vec<Type<'m>>) -> Vec<Value<'m>> {
    let (module, parameters) = (build.module(), build.function().parameters());
    let [block, state, local_arguments, scratch, context] =
        [0, 1, 2, 3, 4].map(|index| parameters[index]);
    let input = |(input, ty): (&Input, Type)| match *input {
        Input::Value(offset) => build.load(ty, build.field(block, offset)),
        Input::Address(offset) => build.field(block, offset),
        Input::Local(offset) => {
            build.offset(local_arguments, build.load(module.int(64), build.field(block, offset)))
        }
    };
    let mut arguments: Vec<Value> = item.inputs.iter().zip(types).map(input).collect();
    arguments.extend(
        (0..WorkItem::FIELDS)
            .map(|index| build.load(module.int(64), build.field(state, 8 * index))),
    );
    arguments.extend([scratch, context]);
    arguments
}

/// Runs regions until the next is outside `range`. If that is not all of them, `saved` points to the shared values,
/// which name the region to start at and are left there for the next part.
fn run_regions(
    build: &Builder,
    item: &Item,
    split: &Split,
    lanes: usize,
    range: Range<usize>,
    saved: Option<Value>,
) {
    let module = build.module();
    let mut arguments =
        item_arguments(build, item, split.regions[0].function(module).parameter_types());
    // Work-items read the shared values of the last barrier after earlier ones have written those of the next.
    let [shared_in, shared_out] =
        [(); 2].map(|()| build.variable(module.int(8).array(split.shared_bytes)).aligned(128));
    arguments.extend([shared_in, shared_out]);
    let parted = build.field(shared_out, PARTED);
    build.store(module.int(1).zero(), parted);

    let starts: Vec<Block> = range.clone().map(|_| build.new_block()).collect();
    let jump_if_next = |candidates: &[usize]| {
        let next = build.load(module.int(32), shared_out);
        for &number in candidates.iter().filter(|number| range.contains(number)) {
            let differs = build.compare(Predicate::LLVMIntNE, next, region_number(module, number));
            build.continue_if(differs, starts[number - range.start]);
        }
    };
    if let Some(saved) = saved {
        build.copy_memory(shared_in, saved, split.shared_bytes);
        build.copy_memory(shared_out, saved, split.shared_bytes);
        for outside in split.regions[..range.start].iter().chain(&split.regions[range.end..]) {
            jump_if_next(&outside.successors);
        }
    }
    build.jump(starts[0]);
    for (region, &start) in split.regions[range.clone()].iter().zip(&starts) {
        let function = region.function(module);
        function.force_inline();
        build.move_to(start);
        build.store(region_number(module, END), shared_out);
        let [width, height, depth] =
            [0, 1, 2].map(|dimension| arguments[item.local_size(dimension)]);
        build.count_up(depth, 1, |z| {
            build.count_up(height, 1, |y| {
                build.count_up(width, lanes, |x| {
                    arguments[item.local_id(0)..][..3].copy_from_slice(&[x, y, z]);
                    build.call(function, &arguments);
                });
            });
        });
        if !region.successors.is_empty() {
            // Without it, LLVM would move a read past the writes of another type that the barrier stood between.
            build.compiler_fence();
            if let Some(awaited) = split.awaited {
                let checked = build.new_block();
                build.continue_if(build.load(module.int(1), parted), checked);
                let items = build.multiply(build.multiply(width, height), depth);
                let awaited = awaited.copies(build, arguments[item.context()], items);
                let next = build.load(module.int(32), shared_out);
                build.call(barrier_check(module), &[awaited, items, next]);
                build.jump(checked);
                build.move_to(checked);
            }
        }
        build.copy_memory(shared_in, shared_out, split.shared_bytes);
        jump_if_next(&region.successors);
        if let Some(saved) = saved {
            build.copy_memory(saved, shared_out, split.shared_bytes);
        }
        build.finish();
    }
}
