//! The function for one work-item, which takes everything that a launch fixes as scalar parameters.

use clbc_llvm::{Builder, Function, Module, Opcode, Predicate, Type, Value};

use super::{Variant, inline};
use crate::flow::lane_size;
use crate::hooks::{self, WorkItem};
use crate::image::ImageDescriptor;
use crate::signature::{Kind, Signature};
use crate::{MAX_PRIVATE_MEMORY, RunError, add_function, math};

/// A function that returns its argument, and tells LLVM that this is below 2^31.
const SMALL_ID: &str = "clbc.small_id";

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

/// Its parameters are the inputs, the fields of [`WorkItem`], and four pointers: to the work-group's `__local` memory,
/// to the work-items' contexts, and to the values that the work-group shares from the last barrier and to the next.
pub struct Item {
    /// The function's name. A handle would not survive the passes that run on it.
    pub name: String,
    pub inputs: Vec<Input>,
}

impl Item {
    /// Builds a function that calls the kernel, and makes it the module's only export.
    pub fn around_kernel(
        module: &Module,
        signature: &Signature,
        variant: &Variant,
    ) -> Result<Self, RunError> {
        let kernel = module.function(signature.name()).ok_or(RunError::ControlFlow)?;
        let mut inputs = Vec::new();
        for (slot, ty) in signature.slots.iter().zip(kernel.parameter_types()) {
            let value = |at: usize, ty| (Input::Value(slot.offset + at), ty);
            match slot.kind {
                Kind::Value(_) if ty.is_pointer() => {
                    inputs.push((Input::Address(slot.offset), module.pointer()))
                }
                Kind::Value(_) | Kind::Buffer => inputs.push(value(0, ty)),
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
        types.extend([module.pointer(); 4]);
        let function = add_function(module, "clbc.item", module.void().function(&types));
        function.set_switch("convergent", true);
        let build = Builder::at_end(function.append_block());
        let parameters = function.parameters();

        let state = build.variable(module.int(64).array(WorkItem::FIELDS));
        state.rename(STATE);
        for (index, &field) in parameters[inputs.len()..][..WorkItem::FIELDS].iter().enumerate() {
            build.store(field, build.field(state, 8 * index));
        }
        let arguments =
            kernel_arguments(&build, kernel, signature, &parameters, &variant.constants);
        build.call(kernel, &arguments);
        build.finish();
        define_local_size(module);

        for defined in module
            .functions()
            .into_iter()
            .filter(|&defined| defined.is_defined() && defined != function)
        {
            defined.force_inline();
            // `restrict` would let LLVM keep a value across a barrier at which another work-item changed it.
            (1..=defined.parameters().len() as u32)
                .for_each(|parameter| defined.remove_with_calls(parameter, "noalias"));
        }
        if variant.small_ids {
            mark_ids(module);
        }
        inline::keep_only(module, function);
        Ok(Self { name: function.name(), inputs })
    }

    /// The function, until it is split at its barriers or vectorized.
    pub fn function<'m>(&self, module: &'m Module) -> Function<'m> {
        module.function(&self.name).expect("passes keep an exported function")
    }

    /// The address and size of each `local` argument.
    pub fn local_arguments<'m>(&self, module: &'m Module) -> Vec<[Value<'m>; 2]> {
        let parameters = self.function(module).parameters();
        let is_local = |&index: &usize| matches!(self.inputs[index], Input::Local(_));
        let locals = (0..self.inputs.len()).filter(is_local);
        locals.map(|index| [parameters[index], parameters[index + 1]]).collect()
    }

    pub fn local_size(&self, dimension: usize) -> usize {
        self.inputs.len() + std::mem::offset_of!(WorkItem, local_size) / 8 + dimension
    }

    pub fn local_id(&self, dimension: usize) -> usize {
        self.inputs.len() + std::mem::offset_of!(WorkItem, local_id) / 8 + dimension
    }

    pub fn scratch(&self) -> usize {
        self.inputs.len() + WorkItem::FIELDS
    }

    pub fn context(&self) -> usize {
        self.scratch() + 1
    }

    pub fn shared_in(&self) -> usize {
        self.scratch() + 2
    }

    pub fn shared_out(&self) -> usize {
        self.scratch() + 3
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

/// The library would work the size out from the other fields, and so hide it from the proofs of bounds.
fn define_local_size(module: &Module) {
    let Some(getter) = module.function("_Z14get_local_sizej").filter(|found| !found.is_defined())
    else {
        return;
    };
    let declare = || add_function(module, hooks::WORK_ITEM, module.pointer().function(&[]));
    let (build, word) = (Builder::at_end(getter.append_block()), module.int(64));
    let state = build.call(module.function(hooks::WORK_ITEM).unwrap_or_else(declare), &[]);
    let sizes = build.field(state, std::mem::offset_of!(WorkItem, local_size));
    let axis = getter.parameters()[0];
    let exists = build.compare(Predicate::LLVMIntULT, axis, axis.ty().constant(3));
    let index = build.select(exists, axis, axis.ty().zero());
    let size = build.load(word, build.index(word, sizes, &[index]));
    build.give(build.select(exists, size, word.constant(1)));
}

fn mark_ids(module: &Module) {
    let marker = add_function(module, SMALL_ID, module.int(64).function(&[module.int(64)]));
    math::make_pure(marker);
    marker.limit_result(1 << 31);
    let getters = ["_Z13get_global_idj", "_Z12get_local_idj"]
        .into_iter()
        .filter_map(|name| module.function(name));
    for call in getters.flat_map(Function::calls) {
        let marked = Builder::before(call.next()).call(marker, &[call]);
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
