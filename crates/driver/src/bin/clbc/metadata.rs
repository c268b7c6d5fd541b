//! The JSON of `--kernels`.

use clbc::{Access, Argument, Kernel};
use serde_json::{Value, json};

pub fn json(kernels: &[Kernel]) -> String {
    let kernels = kernels.iter().map(|kernel| {
        json!({
            "name": kernel.name,
            "arguments": kernel.arguments.iter().map(argument).collect::<Value>(),
            "required_work_group_size": kernel.required_work_group_size,
            "work_group_size_hint": kernel.work_group_size_hint,
            "vector_type_hint": kernel.vector_type_hint,
            "local_memory": kernel.local_memory,
        })
    });
    format!("{:#}\n", kernels.collect::<Value>())
}

fn argument(argument: &Argument) -> Value {
    let access = argument.access.map(|access| match access {
        Access::ReadOnly => "read_only",
        Access::WriteOnly => "write_only",
        Access::ReadWrite => "read_write",
    });
    json!({
        "name": argument.name,
        "type": argument.type_name,
        "base_type": argument.base_type,
        "address_space": format!("{:?}", argument.address_space).to_lowercase(),
        "access": access,
        "size": argument.size,
        "alignment": argument.alignment,
        "pointee_alignment": argument.pointee_alignment,
        "const": argument.is_const,
        "restrict": argument.is_restrict,
        "volatile": argument.is_volatile,
    })
}
