//! The low bits of an integer that are known, which show that neighbouring lanes cause no carry.

use clbc_llvm::{Opcode, Value};

/// An integer modulo 2^`bits`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Residue {
    pub bits: u32,
    pub value: u64,
}

impl Residue {
    pub fn new(bits: u32, value: u64) -> Self {
        let bits = bits.min(64);
        Self { bits, value: value & u64::MAX.checked_shr(64 - bits).unwrap_or(0) }
    }

    pub fn multiple_of(factor: usize) -> Self {
        Self::new(factor.trailing_zeros(), 0)
    }

    /// Only so many of the bits.
    pub fn cut(self, bits: u32) -> Self {
        Self::new(self.bits.min(bits), self.value)
    }

    /// What holds of both.
    pub fn meet(self, other: Self) -> Self {
        self.cut(other.bits).cut((self.value ^ other.value).trailing_zeros())
    }

    fn zeros(self) -> u32 {
        self.value.trailing_zeros().min(self.bits)
    }

    /// Whether adding any of the `offsets` leaves the bits from `bit` on as they are.
    pub fn confines(self, [low, high]: [i128; 2], bit: u32) -> bool {
        let Self { bits, value } = self.cut(bit);
        i128::from(value) + low >= 0 && i128::from(value) + high < 1 << bits
    }

    /// That of an instruction's result, from those of its operands.
    pub fn of(instruction: Value, operands: &[Self]) -> Self {
        use Opcode::*;
        let Some(width) = instruction.ty().int_bits() else { return Self::default() };
        let constant = || instruction.operand(1).as_int().map(|value| value as u64);
        let shift = || constant().filter(|&count| count < 64).map(|count| count as u32);
        let sum = |value: u64| Self::new(operands[0].bits.min(operands[1].bits), value);
        let result = match (instruction.opcode(), operands) {
            (Some(LLVMAdd), [a, b]) => Some(sum(a.value.wrapping_add(b.value))),
            // The first lane computes it as a sum, even where that lane is off and the operands overlap.
            (Some(LLVMOr), [a, b]) if instruction.is_disjoint() => {
                Some(sum(a.value.wrapping_add(b.value)))
            }
            (Some(LLVMSub), [a, b]) => Some(sum(a.value.wrapping_sub(b.value))),
            (Some(LLVMOr), [a, b]) => Some(sum(a.value | b.value)),
            (Some(LLVMXor), [a, b]) => Some(sum(a.value ^ b.value)),
            (Some(LLVMMul), [a, b]) => {
                let bits = (a.bits + b.zeros()).min(b.bits + a.zeros());
                Some(Self::new(bits, a.value.wrapping_mul(b.value)))
            }
            (Some(LLVMShl), [a, _]) => Some(match shift() {
                Some(count) => Self::new(a.bits + count, a.value << count),
                None => Self::new(a.zeros(), 0),
            }),
            (Some(LLVMLShr | LLVMAShr), [a, _]) => {
                shift().map(|count| Self::new(a.bits.saturating_sub(count), a.value >> count))
            }
            (Some(LLVMAnd), [a, _]) => constant().map(|mask| {
                let cleared = mask.checked_shr(a.bits).unwrap_or(0).trailing_zeros();
                Self::new(a.bits + cleared, a.value & mask)
            }),
            (Some(LLVMTrunc | LLVMZExt | LLVMSExt | LLVMFreeze), [a]) => Some(*a),
            (Some(LLVMSelect), [_, a, b]) => Some(a.meet(*b)),
            _ => None,
        };
        result.unwrap_or_default().cut(width)
    }
}
