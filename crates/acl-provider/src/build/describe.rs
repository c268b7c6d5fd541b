//! The driver's description of a kernel, in ACL's terms.

use clbc::{AddressSpace, Kernel};
use clbuiltins::{Architecture, LinkPlan};
use clbuiltins_acl::ffi::*;
use clbuiltins_acl::metadata::{Argument, ArgumentDetail, Metadata};

use super::notes::{Entry, Notes};
use crate::symbols;
use crate::target::Chip;

const PRINTF_BUFFER: &str = "_.printf_buffer";

/// The hidden arguments that ACL has names for, by their kind in a code object.
const HIDDEN: [(&str, &str); 7] = [
    ("hidden_global_offset_x", "_.global_offset_0"),
    ("hidden_global_offset_y", "_.global_offset_1"),
    ("hidden_global_offset_z", "_.global_offset_2"),
    ("hidden_printf_buffer", PRINTF_BUFFER),
    ("hidden_hostcall_buffer", "_.hostcall_buffer"),
    ("hidden_default_queue", "_.vqueue_pointer"),
    ("hidden_completion_action", "_.aqlwrap_pointer"),
];

/// r600 keeps the sizes of the launch, nine words, ahead of the arguments.
const R600_FIRST_ARGUMENT: u32 = 36;

pub fn metadata(
    chip: &Chip,
    plan: &LinkPlan,
    notes: Option<&Notes>,
    index: u32,
    kernel: &Kernel,
) -> Metadata {
    let start =
        if plan.selector.architecture() == Architecture::R600 { R600_FIRST_ARGUMENT } else { 0 };
    let (mut end, mut arguments) = (0u32, Vec::new());
    for argument in &kernel.arguments {
        let offset = end.next_multiple_of(argument.alignment as u32);
        arguments.push(explicit(argument, Slot { cb_num: 0, cb_offset: start + offset }));
        end = offset + argument.size as u32;
    }
    let note = notes.and_then(|notes| notes.kernel(&kernel.name));
    arguments.extend(note.iter().flat_map(|note| note.list(".args")).filter_map(hidden));
    let prints = arguments.iter().any(|argument| argument.name == PRINTF_BUFFER);

    let from_note = |key| note.and_then(|note| note.number(key)).map(|size| size as usize);
    let mut memory = [0; 6];
    memory[MemSize::HW_LOCAL.0 as usize] =
        from_note(".group_segment_fixed_size").unwrap_or(kernel.local_memory as usize);
    memory[MemSize::HW_PRIVATE.0 as usize] = from_note(".private_segment_fixed_size").unwrap_or(0);
    let caps = [
        (GpuCap::WGS, kernel.required_work_group_size.is_some()),
        (GpuCap::ABI_64BIT, chip.info.arch_id.is_64_bit()),
        (GpuCap::PRINTF, prints),
    ];
    let sizes = |sizes: Option<[u32; 3]>| sizes.unwrap_or_default().map(|size| size as usize);
    Metadata {
        kernel_name: symbols::mangled(chip.info.arch_id, &kernel.name),
        device_name: chip.name.into(),
        vector_type_hint: kernel.vector_type_hint.clone().unwrap_or_default(),
        abi_version: [plan.code_object_version.map_or(0, |version| version as u32), 0, 0],
        gpu_caps: caps.iter().map(|&(bit, on)| u32::from(on) << bit.0).sum(),
        function_id: index,
        kernel_index: index,
        work_group_size: sizes(kernel.required_work_group_size),
        work_group_size_hint: sizes(kernel.work_group_size_hint),
        memory,
        hidden_arguments: (arguments.len() - kernel.arguments.len()) as u32,
        arguments,
        formats: notes.filter(|_| prints).map(Notes::formats).unwrap_or_default(),
        ..Metadata::default()
    }
}

fn hidden(entry: Entry) -> Option<Argument> {
    let (_, name) = HIDDEN.iter().find(|row| entry.text(".value_kind") == Some(row.0))?;
    let slot = Slot { cb_num: 0, cb_offset: entry.number(".offset")? };
    let detail = ArgumentDetail::Value(ValueArg { num_elements: 1, slot, data: DataType::U64 });
    Some(Argument { name: name.to_string(), type_name: "size_t".into(), is_const: false, detail })
}

/// A type's element and width; a struct or union has no width.
fn element(base_type: &str) -> (DataType, Option<u32>) {
    let scalar = base_type.trim_end_matches(|c: char| c.is_ascii_digit());
    let data = match scalar {
        "bool" => DataType::I1,
        "char" => DataType::I8,
        "short" => DataType::I16,
        "int" => DataType::I32,
        "long" => DataType::I64,
        "uchar" => DataType::U8,
        "ushort" => DataType::U16,
        "uint" => DataType::U32,
        "ulong" => DataType::U64,
        "half" => DataType::F16,
        "float" => DataType::F32,
        "double" => DataType::F64,
        "void" => DataType::OPAQUE,
        _ if scalar.starts_with("enum ") => return (DataType::I32, Some(1)),
        _ if scalar.starts_with("union ") => return (DataType::UNION, None),
        _ => return (DataType::STRUCT, None),
    };
    (data, Some(base_type[scalar.len()..].parse().unwrap_or(1)))
}

fn explicit(argument: &clbc::Argument, slot: Slot) -> Argument {
    let base_type = argument.base_type.as_str();
    let (data, width) = element(base_type.trim_end_matches('*'));
    let access = match argument.access {
        Some(clbc::Access::ReadOnly) => Access::RO,
        Some(clbc::Access::WriteOnly) => Access::WO,
        None if argument.is_const => Access::RO,
        _ => Access::RW,
    };
    let has = |part| u8::from(base_type.contains(part));
    let memory = match argument.address_space {
        AddressSpace::Private => None,
        AddressSpace::Global => Some(MemoryType::GLOBAL),
        AddressSpace::Constant => Some(MemoryType::CONSTANT),
        AddressSpace::Local => Some(MemoryType::LDS),
    };
    let is_image = argument.access.is_some() && base_type.starts_with("image");
    let detail = match (base_type, memory) {
        ("sampler_t", _) => ArgumentDetail::Sampler(SamplerArg::default()),
        ("queue_t", _) => ArgumentDetail::Queue(QueueArg {
            num_elements: 1,
            slot,
            data: DataType::OPAQUE,
            memory: MemoryType::GLOBAL,
        }),
        _ if is_image => ArgumentDetail::Image(ImageArg {
            res_id: 0,
            slot,
            access,
            is_2d: has("2d"),
            is_1d: has("1d"),
            is_array: has("array"),
            is_buffer: has("buffer"),
        }),
        (_, Some(memory)) => ArgumentDetail::Pointer(PointerArg {
            num_elements: width.unwrap_or(1),
            slot,
            align: argument.pointee_alignment as u32,
            data,
            memory,
            access,
            is_volatile: argument.is_volatile.into(),
            is_restrict: argument.is_restrict.into(),
            is_pipe: argument.access.is_some().into(),
            ..PointerArg::default()
        }),
        (_, None) => ArgumentDetail::Value(ValueArg {
            num_elements: width.unwrap_or(argument.size as u32),
            slot,
            data,
        }),
    };
    Argument {
        name: argument.name.clone(),
        type_name: argument.type_name.clone(),
        is_const: argument.is_const,
        detail,
    }
}
