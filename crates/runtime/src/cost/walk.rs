//! How an address moves from one round of a loop to the next.

use clbc_llvm::{Block, Module, Opcode, Value};

use super::paths::step_of;
use crate::address::Address;

/// The longest chain of operations that is followed.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Walk {
    /// By so many bytes, which are less than a cache line. It is 0 too where the way is unknown.
    Near(i64),
    /// By more, or by a variable.
    Far,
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
                Self::Near(1).times(step_of(value).and_then(Value::as_int))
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
            _ => Self::Near(0),
        }
    }

    /// `None` stands for a variable.
    fn times(self, factor: Option<i64>) -> Self {
        match (self, factor) {
            (Self::Near(0), _) => self,
            (Self::Near(bytes), Some(factor)) => Self::by(bytes.saturating_mul(factor)),
            _ => Self::Far,
        }
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Near(one), Self::Near(other)) => Self::by(one + other),
            _ => Self::Far,
        }
    }

    fn by(bytes: i64) -> Self {
        if bytes.unsigned_abs() < 64 { Self::Near(bytes) } else { Self::Far }
    }
}
