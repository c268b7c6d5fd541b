//! Tiles without lanes: each work-item gets its own copy of an instruction.
//!
//! That suits a kernel whose own vectors fill the registers, or that mostly looks up tables. The processor then has
//! other work-items' instructions to run while one waits for a result.

use clbc_llvm::{Opcode, Value};

use super::Widener;
use super::calls::Intrinsic;
use crate::flow::{acts_per_lane, lane_size};

impl<'m> Widener<'m> {
    pub(super) fn emit_copies(&mut self, instruction: Value<'m>) -> Vec<Value<'m>> {
        if instruction.is(Opcode::LLVMAlloca) {
            let ty = self.module.int(8).array(lane_size(self.module, instruction));
            let variable = |_| self.build.variable(ty).aligned(instruction.alignment());
            return (0..self.lanes).map(variable).collect();
        } else if matches!(Intrinsic::of(instruction), Some(Intrinsic::Hint)) {
            return Vec::new();
        }
        let operands: Vec<_> =
            instruction.operands().into_iter().map(|it| self.parts(it)).collect();
        let (ty, mask) = (instruction.ty(), self.mask.filter(|_| !is_harmless(instruction)));
        let results = |value: Value<'m>| if ty.is_void() { Vec::new() } else { vec![value] };
        let mut copies = Vec::new();
        for item in 0..self.lanes {
            let own: Vec<Value> = operands.iter().map(|copies| copies[item]).collect();
            let is_on = mask.map(|mask| self.build.extract(mask, item));
            let copy = |this: &mut Self| results(this.build.copy(instruction, &own));
            let skip = |_: &mut Self| if ty.is_void() { Vec::new() } else { vec![ty.poison()] };
            copies.extend(self.choose(is_on, copy, skip));
        }
        copies
    }
}

/// Whether it may run for a work-item that is off.
pub fn is_harmless(instruction: Value) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(LLVMLoad | LLVMStore | LLVMUDiv | LLVMURem | LLVMSDiv | LLVMSRem) => false,
        Some(LLVMCall) => Intrinsic::of(instruction).is_some(),
        _ => !acts_per_lane(instruction),
    }
}
