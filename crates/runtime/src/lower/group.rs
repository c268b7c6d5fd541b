//! The work-group function: loops over the work-items round each region, and the jumps between regions.

use std::ops::Range;

use clbc_llvm::{Block, Builder, Function, Module, Opcode, Predicate, Type, Value};

use super::barriers::Split;
use super::item::{Extra, Input, Item};
use super::region::{END, PARTED, region_number};
use crate::hooks::WorkItem;
use crate::range::product;
use crate::stop::CHECK_BARRIER;
use crate::{MAX_WORK_GROUP_SIZE, Tile, add_function};

/// The most regions in one function. LLVM's analysis of a chain of loops takes time cubic in its length:
/// a kernel with 160 barriers took 5.8 s to compile as one function.
const MOST_REGIONS: usize = 32;

/// The largest context that a group of one tile keeps on the stack, from where LLVM moves it into registers.
const MOST_STACKED_BYTES: usize = 16 << 10;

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

/// How the work-items of a group are covered.
#[derive(Clone, Copy)]
pub struct Cover {
    /// The work-items that a region runs in one call.
    pub tile: Tile,
    /// The group's size, if the code is made for just one.
    pub size: Option<[usize; 3]>,
}

/// The bytes at the start of the contexts that hold the regions that so many work-items wait for.
pub fn awaited_bytes(items: usize, alignment: usize) -> usize {
    (items * size_of::<u32>()).next_multiple_of(alignment.max(128))
}

pub fn build(module: &Module, item: &Item, split: &Split, cover: Cover, symbol: &str) -> Group {
    let (build, count) = (start_function(module, symbol, 5), split.regions.len());
    let entry = build.function();
    if count <= MOST_REGIONS {
        run_regions(&build, item, split, cover, 0..count, None);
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
        run_regions(&inside, item, split, cover, range.clone(), part.parameters().pop());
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
    (0..pointers).for_each(|parameter| function.set_unaliased(parameter));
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
    arguments.extend([scratch, context, context]);
    arguments
}

/// Runs regions until the next is outside `range`. If that is not all of them, `saved` points to the shared values,
/// which name the region to start at and are left there for the next part.
fn run_regions(
    build: &Builder,
    item: &Item,
    split: &Split,
    cover: Cover,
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
    arguments.extend([0, 0, 0, cover.tile.size()].map(|number| module.size(number)));
    if let Some(size) = cover.size {
        arguments[item.local_size(0)..][..3]
            .copy_from_slice(&size.map(|length| module.size(length)));
    }
    let [width, height, depth] = [0, 1, 2].map(|axis| arguments[item.local_size(axis)]);
    let (items, contexts) = (
        build.multiply(build.multiply(width, height), depth),
        arguments[item.place_of(Extra::Contexts)],
    );
    let tile_bytes = split.context.stride() * cover.tile.size();
    let is_one_tile = cover.size.is_some_and(|size| cover.tile.count_in(size) == 1);
    let first_context = match saved.is_none() && is_one_tile && tile_bytes <= MOST_STACKED_BYTES {
        true => {
            build.variable(module.int(8).array(tile_bytes)).aligned(split.context.alignment.max(64))
        }
        false => {
            let items = cover.size.map_or(MAX_WORK_GROUP_SIZE, product);
            build.field(contexts, awaited_bytes(items, split.context.alignment))
        }
    };
    let context = build.variable(module.pointer());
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
        build.store(first_context, context);
        for_each_tile(build, cover, [width, height, depth], |ids| {
            let own = build.read(context);
            arguments[item.local_id(0)..][..3].copy_from_slice(&ids);
            arguments[item.place_of(Extra::Context)] = own;
            if region.takes_turns {
                call_for_each_item(build, item, cover.tile, function, &arguments);
            } else {
                build.call(function, &arguments);
            }
            build.store(build.field(own, tile_bytes), context);
        });
        if !region.successors.is_empty() {
            // Without it, LLVM would move a read past the writes of another type that the barrier stood between.
            build.compiler_fence();
            if split.may_miss_barriers {
                let checked = build.new_block();
                build.continue_if(build.load(module.int(1), parted), checked);
                let next = build.load(module.int(32), shared_out);
                build.call(barrier_check(module), &[contexts, items, next]);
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

/// Calls a region for one work-item of a tile after the other. The `arguments` are the first's.
fn call_for_each_item<'m>(
    build: &Builder<'m>,
    item: &Item,
    tile: Tile,
    region: Function,
    arguments: &[Value<'m>],
) {
    let (module, columns) = (build.module(), tile.columns.length);
    build.count_up(module.size(tile.size()), 1, |lane| {
        let column = build.and(lane, module.size(columns - 1));
        let row = build.binary(Opcode::LLVMUDiv, lane, module.size(columns));
        let (mut own, next) = (arguments.to_vec(), build.new_block());
        own[item.place_of(Extra::Lane)..][..3].copy_from_slice(&[lane, row, column]);
        for axis in 0..3 {
            let [stride, step] =
                tile.id_steps(axis).map(|distance| module.int(64).constant(distance));
            let distance = build.add(build.multiply(column, stride), build.multiply(row, step));
            let id = build.add(arguments[item.local_id(axis)], distance);
            build.continue_if(
                build.compare(Predicate::LLVMIntULT, id, arguments[item.local_size(axis)]),
                next,
            );
            own[item.local_id(axis)] = id;
        }
        build.call(region, &own);
        build.jump(next);
        build.move_to(next);
    });
}

/// Builds the loops over a group of that `size`. `body` gets the ids of each tile's first work-item.
fn for_each_tile<'m>(
    build: &Builder<'m>,
    cover: Cover,
    size: [Value<'m>; 3],
    body: impl FnOnce([Value<'m>; 3]),
) {
    let (order, extents) = (cover.tile.loop_order(), cover.tile.extents());
    let along = |axis: usize, body: Box<dyn FnOnce(Value<'m>) + '_>| match cover.size {
        Some(size) if size[axis] <= extents[axis] => body(build.module().size(0)),
        _ => build.count_up(size[axis], extents[axis], body),
    };
    let innermost = |outer, middle, inner| {
        let mut ids = [inner; 3];
        (ids[order[1]], ids[order[2]]) = (middle, outer);
        body(ids);
    };
    let plane = |outer| {
        along(
            order[1],
            Box::new(|middle| along(order[0], Box::new(|inner| innermost(outer, middle, inner)))),
        )
    };
    along(order[2], Box::new(plane));
}
