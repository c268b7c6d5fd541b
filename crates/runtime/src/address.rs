//! What an address is made of, and what it may point into.

use std::collections::HashSet;

use clbc_llvm::{Module, Opcode, Value};

/// An address as a sum. Two with the same variable part lie at a fixed distance.
pub struct Address<'m> {
    pub variable_part: (Value<'m>, Vec<Term<'m>>),
    pub offset: i64,
}

/// An index, perhaps extended to 64 bits, times the size of an element.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Term<'m> {
    pub index: Value<'m>,
    pub is_unsigned: bool,
    pub scale: i64,
}

impl<'m> Address<'m> {
    pub fn of(module: &'m Module, mut pointer: Value<'m>) -> Self {
        let (mut terms, mut offset) = (Vec::new(), 0_i64);
        while pointer.operation() == Some(Opcode::LLVMGetElementPtr) {
            let mut ty = pointer.indexed_type();
            for (position, index) in pointer.operands().into_iter().enumerate().skip(1) {
                if position > 1 && ty.is_struct() {
                    let member = index.as_int().unwrap_or(0) as usize;
                    offset = offset.wrapping_add(module.offset_of(ty, member) as i64);
                    ty = ty.members()[member];
                    continue;
                } else if position > 1 {
                    ty = ty.element();
                }
                let scale = module.size_of(ty) as i64;
                let (term, constant) = split_index(index, scale);
                terms.extend(term);
                offset = offset.wrapping_add(constant.wrapping_mul(scale));
            }
            pointer = pointer.operand(0);
        }
        Self { variable_part: (pointer, terms), offset }
    }
}

/// An index as a term and a constant.
fn split_index(index: Value<'_>, scale: i64) -> (Option<Term<'_>>, i64) {
    use Opcode::*;
    if let Some(constant) = index.as_int() {
        return (None, constant);
    }
    let is_unsigned = index.is(LLVMZExt);
    let index = if is_unsigned || index.is(LLVMSExt) { index.operand(0) } else { index };
    // A narrow sum that wraps is not the sum of its extended parts.
    let is_sum = match index.opcode() {
        Some(LLVMOr) => index.is_disjoint(),
        Some(LLVMAdd) => index.ty().int_bits() == Some(64) || index.cannot_wrap(is_unsigned),
        _ => false,
    };
    let constant = is_sum.then(|| index.operand(1).as_int()).flatten();
    match constant.filter(|&constant| constant >= 0 || !is_unsigned) {
        Some(constant) => (Some(Term { index: index.operand(0), is_unsigned, scale }), constant),
        None => (Some(Term { index, is_unsigned, scale }), 0),
    }
}

/// The parameters and variables that a pointer may be derived from, and the values at which its trail is lost.
pub fn origins(pointer: Value<'_>) -> Vec<Value<'_>> {
    use Opcode::*;
    let (mut found, mut seen, mut queue) = (Vec::new(), HashSet::new(), vec![pointer]);
    while let Some(value) = queue.pop() {
        if !seen.insert(value) || value.is_undefined() || value == value.ty().zero() {
            continue;
        }
        match value.operation() {
            Some(LLVMGetElementPtr | LLVMFreeze | LLVMIntToPtr | LLVMPtrToInt) => {
                queue.push(value.operand(0))
            }
            Some(LLVMAdd | LLVMAnd | LLVMOr) if value.operand(1).as_int().is_some() => {
                queue.push(value.operand(0))
            }
            Some(LLVMPHI) => queue.extend(value.operands()),
            Some(LLVMSelect) => queue.extend(&value.operands()[1..]),
            Some(LLVMLoad) => match stored_pointers(value.operand(0)) {
                Some(pointers) => queue.extend(pointers),
                None => found.push(value),
            },
            _ => found.push(value),
        }
    }
    found
}

/// All that a load of a pointer may give, if `place` is in a stack variable that only stores write to.
fn stored_pointers(mut place: Value<'_>) -> Option<Vec<Value<'_>>> {
    use Opcode::*;
    while place.operation() == Some(LLVMGetElementPtr) {
        place = place.operand(0);
    }
    let (mut stored, mut queue) = (Vec::new(), vec![place.is(LLVMAlloca).then_some(place)?]);
    while let Some(place) = queue.pop() {
        for user in place.users() {
            match user.opcode()? {
                LLVMGetElementPtr => queue.push(user),
                LLVMStore if user.operand(0) != place => stored.push(user.operand(0)),
                LLVMLoad => {}
                _ if user.intrinsic()?.starts_with("lifetime") => {}
                _ => return None,
            }
        }
    }
    stored.retain(|value| value.ty().int_bits().is_none_or(|bits| bits >= 64));
    Some(stored)
}
