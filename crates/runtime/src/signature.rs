//! What a launch must know about a kernel before it is compiled.

use std::fmt;

use clbc_compiler::AddressSpace;
use clbc_llvm::{Function, Module, Opcode, Value};

use super::ImageType;
use super::buffer::ALIGNMENT;
use super::footprint::Footprint;
use super::image::ImageDescriptor;

/// Parts of the names of the builtins and hooks through which a kernel can tell how its work-items are grouped.
const GROUP_WORDS: [&str; 6] = ["local", "group", "barrier", "offset", "linear", "__clbuiltins"];

/// Those of them that only give an id or a size.
const GETTERS: [&str; 8] = [
    "_Z12get_local_idj",
    "_Z14get_local_sizej",
    "_Z23get_enqueued_local_sizej",
    "_Z12get_group_idj",
    "_Z14get_num_groupsj",
    "_Z17get_global_offsetj",
    "_Z19get_local_linear_idv",
    "_Z20get_global_linear_idv",
];

/// What a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Kind {
    /// [`Arg::Value`](super::Arg::Value) with this many bytes.
    Value(usize),
    /// [`Arg::Buffer`](super::Arg::Buffer) or [`Arg::Pointer`](super::Arg::Pointer).
    Buffer,
    /// [`Arg::Local`](super::Arg::Local).
    Local,
    /// [`Arg::Image`](super::Arg::Image).
    Image(ImageType),
    /// [`Arg::Sampler`](super::Arg::Sampler).
    Sampler,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(bytes) => write!(formatter, "a value of {bytes} bytes"),
            Self::Buffer => formatter.write_str("a buffer"),
            Self::Local => formatter.write_str("a size of local memory"),
            Self::Image(ty) => write!(formatter, "an image whose size has {} numbers", ty.rank()),
            Self::Sampler => formatter.write_str("a sampler"),
        }
    }
}

/// A parameter's place in the block of arguments.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Slot {
    pub kind: Kind,
    pub offset: usize,
    /// The alignment of the type that it points to.
    pub alignment: usize,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Signature {
    pub metadata: clbc_compiler::Kernel,
    pub slots: Vec<Slot>,
    /// The bytes of the block of arguments.
    pub size: usize,
    /// Whether the results can depend on how work-items are grouped.
    pub sees_groups: bool,
    /// Whether it sees no more of them than ids and sizes, so that no work-item depends on another.
    pub sees_only_ids: bool,
    /// See [`Kernel::dimensions`](super::Kernel::dimensions).
    pub dimensions: Option<usize>,
    /// Whether the size of its work-groups must divide the global size.
    pub is_uniform: bool,
    pub footprint: Footprint,
}

impl Signature {
    pub fn of(module: &Module, function: Function, metadata: &clbc_compiler::Kernel) -> Self {
        let (mut slots, mut size) = (Vec::new(), 0_usize);
        for (index, (argument, ty)) in
            metadata.arguments.iter().zip(function.parameter_types()).enumerate()
        {
            let by_value = function.copied_type(index).or(Some(ty).filter(|ty| !ty.is_pointer()));
            let (kind, bytes) =
                match (by_value.map(|ty| module.size_of(ty)), argument.base_type.parse()) {
                    (Some(bytes), _) => (Kind::Value(bytes), bytes),
                    (_, Ok(image)) => (Kind::Image(image), size_of::<ImageDescriptor>()),
                    _ if argument.base_type == "sampler_t" => (Kind::Sampler, 0),
                    _ if argument.address_space == AddressSpace::Local => {
                        // Its offset in scratch memory, and its size.
                        (Kind::Local, size_of::<[usize; 2]>())
                    }
                    _ => (Kind::Buffer, size_of::<usize>()),
                };
            // No type is aligned to more than its size.
            let offset = size.next_multiple_of(bytes.next_power_of_two().min(ALIGNMENT));
            let alignment = function.stated_alignment(index).unwrap_or(1) as usize;
            slots.push(Slot { kind, offset, alignment });
            size = offset + bytes;
        }
        let reveals_groups = |global: Value| {
            global.is_local_variable()
                || !global.is_defined()
                    && GROUP_WORDS.iter().any(|word| global.name().contains(word))
        };
        let mut revealing = function.reachable_globals();
        revealing.retain(|&global| reveals_groups(global));
        let has_local_argument = slots.iter().any(|slot| slot.kind == Kind::Local);
        let sees_groups = has_local_argument || !revealing.is_empty();
        let is_getter = |global: &Value| GETTERS.contains(&&*global.name());
        let sees_only_ids = !has_local_argument && revealing.iter().all(is_getter);
        let dimensions = id_dimensions(function);
        let is_uniform =
            function.attribute("uniform-work-group-size").is_some_and(|is| is != "false");
        let footprint = Footprint::of(module, function);
        Self {
            metadata: metadata.clone(),
            slots,
            size,
            sees_groups,
            sees_only_ids,
            dimensions,
            is_uniform,
            footprint,
        }
    }

    pub fn name(&self) -> &str {
        &self.metadata.name
    }

    /// A parameter's type and name.
    pub fn declaration(&self, index: usize) -> String {
        let declared = &self.metadata.arguments[index];
        format!("{} {}", declared.type_name, declared.name)
    }
}

/// See [`Kernel::alignment`](super::Kernel::alignment).
pub fn widest_alignment(module: &Module, kernel: Function) -> usize {
    let callees = kernel.reachable_globals().into_iter().filter_map(Value::as_function);
    let instructions = callees.chain([kernel]).flat_map(Function::instructions);
    let alignments = instructions.filter_map(|instruction| assumed_alignment(module, instruction));
    alignments.max().unwrap_or(1).min(ALIGNMENT)
}

fn id_dimensions(kernel: Function) -> Option<usize> {
    const IDS: [&str; 3] = ["_Z13get_global_idj", "_Z12get_group_idj", "_Z12get_local_idj"];
    let asks_for_id =
        |call: &Value| call.callee().is_some_and(|callee| IDS.contains(&&*callee.name()));
    let callees = kernel.reachable_globals().into_iter().filter_map(Value::as_function);
    callees.chain([kernel]).flat_map(Function::calls).filter(asks_for_id).try_fold(
        1,
        |dimensions, call| {
            let axis = call.arguments().first()?.as_int()?;
            Some(if (0..3).contains(&axis) {
                dimensions.max(axis as usize + 1)
            } else {
                dimensions
            })
        },
    )
}

/// What an instruction takes an address to be a multiple of, unless that is plainly a stack variable's.
fn assumed_alignment(module: &Module, instruction: Value) -> Option<usize> {
    let (address, alignment) = match instruction.opcode()? {
        Opcode::LLVMLoad => (instruction.operand(0), instruction.alignment()),
        Opcode::LLVMStore => (instruction.operand(1), instruction.alignment()),
        // This stands for copies of whole structs, and for pointers that are handed to builtins.
        Opcode::LLVMGetElementPtr => {
            (instruction.operand(0), module.align_of(instruction.indexed_type()))
        }
        _ => return None,
    };
    (!address.is(Opcode::LLVMAlloca)).then_some(alignment)
}
