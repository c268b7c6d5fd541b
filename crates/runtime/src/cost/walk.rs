//! How an address moves from one round of a loop to the next.

use clbc_llvm::{Block, Module, Opcode, Value};

use super::paths::step_of;
use crate::address::Address;

/// The longest chain of operations that is followed.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Walk {
    /// So many bytes. It is 0 too where the way is unknown.
    By(i64),
    Variable,
}

/// The blocks of a loop, from its header on.
pub type Loop<'a, 'm> = &'a [Block<'m>];

impl Walk {
    pub fn of<'m>(module: &'m Module, pointer: Value<'m>, blocks: Loop<'_, 'm>) -> Self {
        Self::follow(module, pointer, blocks, DEEPEST)
    }

    pub fn is_outside<'m>(value: Value<'m>, blocks: Loop<'_, 'm>) -> bool {
        value.opcode().is_none() || !blocks.contains(&value.block())
    }

    fn follow<'m>(
        module: &'m Module,
        value: Value<'m>,
        blocks: Loop<'_, 'm>,
        depth: usize,
    ) -> Self {
        use Opcode::*;
        let follow = |value| Self::follow(module, value, blocks, depth - 1);
        let operand = |index: usize| follow(value.operand(index));
        match value.opcode().filter(|_| depth > 0 && !Self::is_outside(value, blocks)) {
            Some(LLVMPHI) if value.block() == blocks[0] => {
                Self::By(1).times(step_of(value).and_then(Value::as_int))
            }
            Some(LLVMGetElementPtr) => {
                let (root, terms) = Address::of(module, value).variable_part;
                terms.iter().fold(follow(root), |walk, term| {
                    walk.plus(follow(term.index).times(Some(term.scale)))
                })
            }
            Some(LLVMAdd | LLVMOr | LLVMSub) => operand(0).plus(operand(1)),
            Some(LLVMMul) => {
                operand(0).times(value.operand(1).as_int()).plus(operand(1).times(None))
            }
            Some(LLVMShl) => {
                operand(0).times(value.operand(1).as_int().map(|count| 1 << count.clamp(0, 32)))
            }
            Some(LLVMSExt | LLVMZExt | LLVMTrunc | LLVMAShr) => operand(0),
            _ => Self::By(0),
        }
    }

    /// `None` stands for a variable.
    fn times(self, factor: Option<i64>) -> Self {
        match (self, factor) {
            (Self::By(0), _) => self,
            (Self::By(bytes), Some(factor)) => Self::By(bytes.saturating_mul(factor)),
            _ => Self::Variable,
        }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::By(one), Self::By(other)) => Self::By(one.saturating_add(other)),
            _ => Self::Variable,
        }
    }
}
