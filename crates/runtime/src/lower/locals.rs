//! Moves `__local` variables, which clang makes globals, into the work-group's scratch memory.

use std::collections::HashMap;

use clbc_llvm::{Builder, Module, Value};

use super::Item;
use super::item::Extra;
use crate::RunError;
use crate::layout::Layout;

/// Returns the room that they take.
pub fn place_in_scratch(module: &Module, item: &Item) -> Result<Layout, RunError> {
    let variables: Vec<Value> =
        module.variables().into_iter().filter(|variable| variable.is_local_variable()).collect();
    if variables.is_empty() {
        return Ok(Layout::default());
    }
    let (instructions, build) =
        (item.function(module).instructions(), Builder::at_entry(item.function(module)));
    let scratch = item.extra(item.function(module), Extra::Scratch);
    let (mut places, mut layout) = (HashMap::new(), Layout::default());
    for variable in variables {
        // Arrays start on a cache line, so that no vector of lanes straddles two.
        let size = module.size_of(variable.content_type());
        let start =
            layout.reserve(size, variable.alignment().max(size.next_power_of_two().min(64)));
        places.insert(variable, build.field(scratch, start));
    }
    for instruction in instructions {
        for (index, operand) in instruction.operands().into_iter().enumerate() {
            instruction.set_operand(index, relocate(&build, &mut places, operand)?);
        }
    }
    Ok(layout)
}

/// `value`, or instructions that compute it if it is a constant made from a moved variable's address.
fn relocate<'m>(
    build: &Builder<'m>,
    places: &mut HashMap<Value<'m>, Value<'m>>,
    value: Value<'m>,
) -> Result<Value<'m>, RunError> {
    if let Some(&place) = places.get(&value) {
        return Ok(place);
    } else if !value.is_constant() || value.is_global() {
        return Ok(value);
    }
    let old = value.operands();
    let new: Vec<Value> =
        old.iter().map(|&operand| relocate(build, places, operand)).collect::<Result<_, _>>()?;
    let result = match value.constant_opcode() {
        _ if new == old => value,
        Some(_) => build.repeat(value, &new, value.ty()).ok_or(RunError::ControlFlow)?,
        None => build.put_together(
            value.ty(),
            &new.into_iter().flat_map(|member| build.take_apart(member)).collect::<Vec<_>>(),
        ),
    };
    places.insert(value, result);
    Ok(result)
}
