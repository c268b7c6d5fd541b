//! The function for one work-item, which takes everything that a launch fixes as scalar parameters.

use std::mem::offset_of;

use clbc_llvm::{Builder, Function, Module, Opcode, Type, Value};

use super::{Ids, Variant, ids, inline};
use crate::flow::{Fact, Flow, Pattern, Residue, Shape, lane_size};
use crate::hooks::{self, WorkItem};
use crate::image::ImageDescriptor;
use crate::signature::{Kind, Signature};
use crate::widen::Counter;
use crate::{MAX_PRIVATE_MEMORY, RunError, Tile, add_function};

/// The name of the struct that the work-item hook returns.
const STATE: &str = "clbc.state";

/// A generous guess at the most stack that spilled registers take, since only some of the values are live at once.
const MOST_SPILLED_BYTES: usize = 1 << 20;

/// How the work-group function gets one of the item's first parameters from the block of arguments.
#[derive(Clone, Copy)]
pub enum Input {
    /// The value at this offset.
    Value(usize),
    /// The address of this offset.
    Address(usize),
    /// The place in scratch memory that is named at this offset. The next input is its size.
    Local(usize),
}

/// The item's last parameters: pointers, and from [`Lane`](Self::Lane) on numbers.
#[derive(Clone, Copy)]
pub enum Extra {
    /// The work-group's `__local` variables.
    Scratch,
    /// The contexts of the tile's work-items.
    Context,
    /// The start of all that the work-group's items keep across barriers.
    Contexts,
    /// The values that the work-group shares from the last barrier.
    SharedIn,
    /// Those that it shares to the next.
    SharedOut,
    /// The work-item's number in its tile.
    Lane,
    Row,
    Column,
    TileSize,
}

/// Its parameters are the inputs, the fields of [`WorkItem`], and the [`Extra`]s.
#[derive(Clone)]
pub struct Item {
    /// The function's name. A handle would not survive the passes that run on it.
    pub name: String,
    pub inputs: Vec<Input>,
    /// The inputs that point to buffers.
    pub buffers: Vec<usize>,
    /// The number of each argument that is passed as a value, and its input.
    pub values: Vec<(usize, usize)>,
}

impl Item {
    /// Builds a function that calls the kernel, and makes it the module's only export.
    pub fn around_kernel(
        module: &Module,
        signature: &Signature,
        variant: &Variant,
    ) -> Result<Self, RunError> {
        let kernel = module.function(signature.name()).ok_or(RunError::ControlFlow)?;
        let (mut inputs, mut buffers, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for (number, (slot, ty)) in signature.slots.iter().zip(kernel.parameter_types()).enumerate()
        {
            let value = |at: usize, ty| (Input::Value(slot.offset + at), ty);
            match slot.kind {
                Kind::Value(_) if ty.is_pointer() => {
                    inputs.push((Input::Address(slot.offset), module.pointer()))
                }
                Kind::Value(_) => {
                    values.push((number, inputs.len()));
                    inputs.push(value(0, ty));
                }
                Kind::Buffer => {
                    buffers.push(inputs.len());
                    inputs.push(value(0, ty));
                }
                Kind::Local => inputs.extend([
                    (Input::Local(slot.offset), module.pointer()),
                    value(size_of::<usize>(), module.int(64)),
                ]),
                Kind::Image(_) => inputs.extend(image_fields(module).map(|(at, ty)| value(at, ty))),
                Kind::Sampler => {}
            }
        }
        let (inputs, mut types): (Vec<_>, Vec<_>) = inputs.into_iter().unzip();
        types.extend([module.int(64); WorkItem::FIELDS]);
        types.extend([module.pointer(); Extra::Lane as usize]);
        types.extend([module.int(64); Extra::TileSize as usize + 1 - Extra::Lane as usize]);
        let function = add_function(module, "clbc.item", module.void().function(&types));
        function.set_switch("convergent", true);
        let build = Builder::at_end(function.append_block());
        let parameters = function.parameters();

        let state = build.variable(module.int(64).array(WorkItem::FIELDS));
        state.rename(STATE);
        for (index, field) in ids::seen_state(&build, inputs.len(), variant).into_iter().enumerate()
        {
            build.store(field, build.field(state, 8 * index));
        }
        let arguments =
            kernel_arguments(&build, kernel, signature, &parameters, &variant.constants);
        build.call(kernel, &arguments);
        build.finish();
        ids::define_local_size(module);

        for defined in module
            .functions()
            .into_iter()
            .filter(|&defined| defined.is_defined() && defined != function)
        {
            // At -O0 clang marks every function.
            if defined == kernel || !defined.has_switch("noinline") || defined.has_switch("optnone")
            {
                defined.force_inline();
            }
            // `restrict` would let LLVM keep a value across a barrier at which another work-item changed it.
            (1..=defined.parameters().len() as u32)
                .for_each(|parameter| defined.remove_with_calls(parameter, "noalias"));
        }
        if variant.ids >= Ids::Small {
            ids::mark_global_ids(module);
        }
        inline::keep_only(module, function);
        Ok(Self { name: function.name(), inputs, buffers, values })
    }

    /// The function, until it is split at its barriers or vectorized.
    pub fn function<'m>(&self, module: &'m Module) -> Function<'m> {
        module.function(&self.name).expect("passes keep an exported function")
    }

    /// The same with a copy of the function.
    pub fn duplicate(&self, module: &Module) -> Self {
        Self { name: self.function(module).duplicate().name(), ..self.clone() }
    }

    /// The address and size of each `local` argument.
    pub fn local_arguments<'m>(&self, module: &'m Module) -> Vec<[Value<'m>; 2]> {
        let parameters = self.function(module).parameters();
        let is_local = |&index: &usize| matches!(self.inputs[index], Input::Local(_));
        let locals = (0..self.inputs.len()).filter(is_local);
        locals.map(|index| [parameters[index], parameters[index + 1]]).collect()
    }

    pub fn local_size(&self, axis: usize) -> usize {
        self.inputs.len() + offset_of!(WorkItem, local_size) / 8 + axis
    }

    pub fn local_id(&self, axis: usize) -> usize {
        self.inputs.len() + offset_of!(WorkItem, local_id) / 8 + axis
    }

    pub fn place_of(&self, extra: Extra) -> usize {
        self.inputs.len() + WorkItem::FIELDS + extra as usize
    }

    /// That parameter of a function that has the item's.
    pub fn extra<'m>(&self, function: Function<'m>, extra: Extra) -> Value<'m> {
        function.parameters()[self.place_of(extra)]
    }

    /// The parameters that count through a tile, in a group of this size.
    pub fn counters(&self, tile: Tile, size: [usize; 3]) -> Vec<Counter> {
        let id = |axis: usize| Counter {
            parameter: self.local_id(axis),
            pattern: Pattern::new(tile.id_steps(axis)),
            end: tile.overhangs(size)[axis].then(|| self.local_size(axis)),
        };
        let places = [
            (Extra::Lane, Pattern::even(tile, 1)),
            (Extra::Row, Pattern::new([0, (tile.rows.length > 1).into()])),
            (Extra::Column, Pattern::new([1, 0])),
        ];
        let place =
            |(extra, pattern)| Counter { parameter: self.place_of(extra), pattern, end: None };
        (0..3).map(id).chain(places.map(place)).collect()
    }

    /// Analyses its function over the work-items of a tile.
    pub fn flow<'m>(&self, module: &'m Module, tile: Tile, variant: &Variant) -> Option<Flow<'m>> {
        self.flow_of(self.function(module), tile, variant)
    }

    /// The same for any function that has its parameters. All tiles without lanes give the same result.
    pub fn flow_of<'m>(
        &self,
        function: Function<'m>,
        tile: Tile,
        variant: &Variant,
    ) -> Option<Flow<'m>> {
        let (parameters, size) = (function.parameters(), variant.extents.local_size);
        let mut seeds: Vec<(Value, Fact)> = Vec::new();
        for (index, Counter { parameter, pattern, .. }) in
            self.counters(tile, size).into_iter().enumerate()
        {
            // Tiles start at multiples of their extents, and their own counters at 0.
            let residue = Residue::multiple_of(tile.extents().get(index).copied().unwrap_or(0));
            let fact = Fact { shape: Shape::exact(pattern), residue };
            seeds
                .push((parameters[parameter], if tile.has_lanes() { fact } else { Fact::VARYING }));
        }
        if variant.grouping.runs_in_slices() && variant.ids == Ids::FromZero {
            let offsets =
                &parameters[self.inputs.len() + offset_of!(WorkItem, global_offset) / 8..];
            let fact =
                |extent| Fact { shape: Shape::Uniform, residue: Residue::multiple_of(extent) };
            seeds.extend(offsets.iter().copied().zip(tile.extents().map(fact)));
        }
        Flow::of(function, tile, &seeds)
    }

    /// Analyses its function over a whole work-group.
    pub fn group_flow<'m>(&self, module: &'m Module) -> Option<Flow<'m>> {
        let (function, counters) = (self.function(module), self.counters(Tile::SINGLE, [1; 3]));
        let own =
            counters.iter().map(|counter| counter.parameter).chain([self.place_of(Extra::Context)]);
        let seeds: Vec<_> =
            own.map(|index| (function.parameters()[index], Fact::VARYING)).collect();
        Flow::of(function, Tile::SINGLE, &seeds)
    }

    /// Supplies the hook, once everything that calls it is inlined.
    pub fn bind_work_item_hook(&self, module: &Module) -> Result<(), RunError> {
        let function = self.function(module);
        let calls = |hook: &str| module.function(hook).map(Function::calls).unwrap_or_default();
        let both = [calls(hooks::WORK_ITEM), calls(hooks::BARRIER)].concat();
        if let Some(caller) =
            both.iter().map(|call| call.block().function()).find(|&caller| caller != function)
        {
            return Err(RunError::Recursion(caller.name()));
        }
        let state = function.entry().instructions().into_iter().find(|one| one.name() == STATE);
        for call in calls(hooks::WORK_ITEM) {
            call.replace_uses(state.ok_or(RunError::ControlFlow)?);
            call.erase();
        }
        Ok(())
    }

    pub fn check_private_memory(&self, module: &Module) -> Result<(), RunError> {
        RunError::check_limit("private memory", variable_bytes(module), MAX_PRIVATE_MEMORY)
    }
}

/// The most bytes of stack that the module's functions take: their variables, and every value spilled.
pub fn stack_bytes(module: &Module) -> usize {
    let instructions = module.functions().into_iter().flat_map(Function::instructions);
    let types = instructions.map(Value::ty).filter(|ty| !ty.is_void());
    variable_bytes(module)
        + types.map(|ty| module.size_of(ty)).sum::<usize>().min(MOST_SPILLED_BYTES)
}

/// The bytes of all functions' stack variables.
fn variable_bytes(module: &Module) -> usize {
    let instructions = module.functions().into_iter().flat_map(Function::instructions);
    let variables = instructions.filter(|found| found.is(Opcode::LLVMAlloca));
    variables.map(|alloca| lane_size(module, alloca)).sum()
}

/// The fields of an image's descriptor that are not fixed in the code.
fn image_fields(module: &Module) -> impl Iterator<Item = (usize, Type<'_>)> {
    let types =
        [module.pointer(), module.int(64), module.int(64)].into_iter().chain([module.int(32); 4]);
    ImageDescriptor::OFFSETS.into_iter().zip(types)
}

fn kernel_arguments<'m>(
    build: &Builder<'m>,
    kernel: Function<'m>,
    signature: &Signature,
    inputs: &[Value<'m>],
    constants: &[u32],
) -> Vec<Value<'m>> {
    let module = build.module();
    let (mut inputs, mut constants) =
        (inputs.iter().copied(), constants.iter().map(|&constant| i64::from(constant)));
    let mut arguments = Vec::new();
    for slot in &signature.slots {
        match slot.kind {
            Kind::Sampler => {
                let bits = constants.next().map(|bits| module.int(64).constant(bits));
                arguments.extend(
                    bits.map(|bits| build.cast(Opcode::LLVMIntToPtr, bits, module.pointer())),
                );
            }
            Kind::Image(_) => {
                // With its format known, the library's switches over formats fold away.
                let descriptor =
                    build.variable(module.int(8).array(size_of::<ImageDescriptor>())).aligned(8);
                let format = constants.by_ref().take(2).map(|code| module.int(32).constant(code));
                let fields = inputs.by_ref().take(image_fields(module).count()).chain(format);
                for (field, offset) in fields.zip(ImageDescriptor::OFFSETS) {
                    build.store(field, build.field(descriptor, offset));
                }
                arguments.push(descriptor);
            }
            Kind::Local => {
                arguments.extend(inputs.next());
                // Its size is only for the checks.
                inputs.next();
            }
            _ => arguments.extend(inputs.next()),
        }
    }
    debug_assert_eq!(arguments.len(), kernel.parameters().len());
    arguments
}
