//! Integer division by a variable, for which CPUs have no vector instruction.

use clbc_llvm::Opcode::*;
use clbc_llvm::{Predicate, Value};

use super::Widener;
use crate::flow::Shape;

/// A quotient of 32-bit integers is an integer or over 2^-33 of itself away from one. So it truncates right after
/// a rounding in double, and also after it has grown by this factor, which outweighs the rounding of a reciprocal.
const NUDGE: f64 = 1.0 + 1.0 / (1_u64 << 40) as f64;

impl<'m> Widener<'m> {
    /// The operation on vectors. `None` for any other instruction.
    pub(super) fn divide(
        &self,
        instruction: Value<'m>,
        operands: &[Value<'m>],
    ) -> Option<Value<'m>> {
        let (to_float, to_int) = match instruction.opcode()? {
            LLVMSDiv | LLVMSRem => (LLVMSIToFP, LLVMFPToSI),
            LLVMUDiv | LLVMURem => (LLVMUIToFP, LLVMFPToUI),
            _ => return None,
        };
        let (build, ty, double) = (&self.build, operands[0].ty(), self.module.double());
        if operands[1].is_constant() {
            return None;
        }
        let is_shared = self.flow.shape(instruction.operand(1)) == Shape::Uniform;
        let divisor = match is_shared {
            true => operands[1],
            false => self.fill_inactive(operands[1], ty.element().constant(1)),
        };
        if ty.element().int_bits()? > 32 {
            return build.repeat(instruction, &[operands[0], divisor], ty);
        }
        let top = build.cast(to_float, operands[0], self.wide_type(double));
        let quotient = if is_shared {
            let bottom = build.cast(to_float, build.extract(divisor, 0), double);
            let nudge = build.bitcast(self.module.int(64).constant(NUDGE.to_bits() as i64), double);
            build.binary(
                LLVMFMul,
                top,
                build.splat(build.binary(LLVMFDiv, nudge, bottom), self.lanes),
            )
        } else {
            build.binary(LLVMFDiv, top, build.cast(to_float, divisor, top.ty()))
        };
        let quotient = build.cast(to_int, quotient, ty);
        Some(match instruction.is(LLVMSDiv) || instruction.is(LLVMUDiv) {
            true => quotient,
            false => build.binary(LLVMSub, operands[0], build.multiply(quotient, divisor)),
        })
    }

    /// Whether all dividends that follow from the first are positive, and lie between two multiples of the divisor.
    pub(super) fn has_one_quotient(
        &self,
        instruction: Value<'m>,
        firsts: &[Value<'m>],
    ) -> Value<'m> {
        let (build, ty, divisor) = (&self.build, instruction.ty(), firsts[1]);
        let [low, high] = self.offsets(self.moving_pattern(instruction));
        let (least, greatest) = (self.plus(firsts[0], low), self.plus(firsts[0], high));
        // The instruction's own kind of division gives its result too.
        let is_signed = instruction.is(LLVMSDiv) || instruction.is(LLVMSRem);
        let rest = build.binary(if is_signed { LLVMSRem } else { LLVMURem }, least, divisor);
        let signs = build.or(build.or(least, greatest), divisor);
        let are_positive = build.compare(Predicate::LLVMIntSGE, signs, ty.zero());
        build.and(
            are_positive,
            build.compare(Predicate::LLVMIntULT, self.plus(rest, high - low), divisor),
        )
    }
}
