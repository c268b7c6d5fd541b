//! The range of an integer in a kernel, as a function of the work-group's size.

use clbc_llvm::{Opcode, Predicate, Value};
use serde::{Deserialize, Serialize};

/// The longest chain of operations that is followed.
const DEEPEST: usize = 8;

/// The least and greatest value, read as signed.
pub type Interval = [i128; 2];

/// A copy of an integer's computation that outlives its module.
#[derive(Serialize, Deserialize)]
pub enum Formula {
    Within(Interval),
    LocalId(usize),
    LocalSize(usize),
    /// Its operand has this many bits.
    ZeroExtended(u32, Box<Formula>),
    /// Its result has this many bits.
    Operation(Operator, u32, Box<[Formula; 2]>),
}

/// The operations whose ranges are followed.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    ShiftLeft,
    LogicalShiftRight,
    ArithmeticShiftRight,
    And,
    UnsignedRemainder,
}

impl Formula {
    /// The formula of `value`, in a function that has these parameters for its local ids and sizes.
    pub fn of(value: Value, ids: &[Value], sizes: &[Value]) -> Self {
        Self::follow(value, ids, sizes, DEEPEST)
    }

    fn follow(value: Value, ids: &[Value], sizes: &[Value], depth: usize) -> Self {
        use Opcode::*;
        use Operator::*;
        let bits = value.ty().int_bits().unwrap_or(u32::MAX);
        let axis_in = |parameters: &[Value]| parameters.iter().position(|&known| known == value);
        let operand = |index: usize| Self::follow(value.operand(index), ids, sizes, depth - 1);
        let operation =
            |operator, right| Self::Operation(operator, bits, [operand(0), right].into());
        if let Some(constant) = value.as_int() {
            return Self::Within([constant.into(); 2]);
        } else if let Some(axis) = axis_in(ids) {
            return Self::LocalId(axis);
        } else if let Some(axis) = axis_in(sizes) {
            return Self::LocalSize(axis);
        }
        let is_narrow = |value: Value| value.ty().int_bits().is_some_and(|bits| bits <= 64);
        match value.opcode().filter(|_| depth > 0 && bits <= 64) {
            Some(LLVMOr) if value.is_disjoint() => operation(Add, operand(1)),
            Some(LLVMAdd) => operation(Add, operand(1)),
            Some(LLVMSub) => operation(Subtract, operand(1)),
            Some(LLVMMul) => operation(Multiply, operand(1)),
            Some(LLVMShl) => operation(ShiftLeft, operand(1)),
            Some(LLVMLShr) => operation(LogicalShiftRight, operand(1)),
            Some(LLVMAShr) => operation(ArithmeticShiftRight, operand(1)),
            Some(LLVMAnd) => operation(And, operand(1)),
            Some(LLVMURem) => operation(UnsignedRemainder, operand(1)),
            // Both keep the value if it fits.
            Some(LLVMSExt | LLVMTrunc) if is_narrow(value.operand(0)) => {
                operation(Add, Self::Within([0; 2]))
            }
            Some(LLVMZExt) => {
                let from = value.operand(0).ty().int_bits().unwrap_or(bits);
                Self::ZeroExtended(from, operand(0).into())
            }
            Some(LLVMPHI) => Self::Within(counting(value).map_or(any_of(bits), |it| it.range)),
            _ => Self::Within(any_of(bits)),
        }
    }

    /// Its range over a work-group.
    pub fn range(&self, local_size: &[usize; 3]) -> Interval {
        match self {
            Self::Within(interval) => *interval,
            Self::LocalId(axis) => [0, local_size[*axis] as i128 - 1],
            Self::LocalSize(axis) => [local_size[*axis] as i128; 2],
            Self::ZeroExtended(bits, operand) => match operand.range(local_size) {
                [low, high] if low >= 0 => [low, high],
                _ => [0, (1 << bits) - 1],
            },
            Self::Operation(operator, bits, operands) => {
                let [left, right] = operands.each_ref().map(|operand| operand.range(local_size));
                let [least, greatest] = any_of(*bits);
                apply(*operator, left, right)
                    .filter(|&[low, high]| least <= low && high <= greatest)
                    .unwrap_or([least, greatest])
            }
        }
    }
}

fn any_of(bits: u32) -> Interval {
    let half = 1 << (bits.min(64) - 1);
    [-half, half - 1]
}

/// The range of an operation on unbounded integers.
fn apply(operator: Operator, [low, high]: Interval, right: Interval) -> Option<Interval> {
    use Operator::*;
    let [right_low, right_high] = right;
    let shift = (right_low == right_high && (0..64).contains(&right_low)).then_some(right_low);
    match operator {
        Add => Some([low + right_low, high + right_high]),
        Subtract => Some([low - right_high, high - right_low]),
        Multiply => {
            let ends = [low * right_low, low * right_high, high * right_low, high * right_high];
            Some([*ends.iter().min()?, *ends.iter().max()?])
        }
        ShiftLeft => Some([low << shift?, high << shift?]),
        ArithmeticShiftRight => Some([low >> shift?, high >> shift?]),
        LogicalShiftRight if low >= 0 => Some([low >> shift?, high >> shift?]),
        And if low >= 0 && right_low >= 0 => Some([0, high.min(right_high)]),
        And if right_low >= 0 => Some([0, right_high]),
        UnsignedRemainder if right_low > 0 => Some([0, right_high - 1]),
        _ => None,
    }
}

/// The values of a phi that counts up in constant steps between constants.
pub struct Counting {
    range: Interval,
    step: i128,
}

impl Counting {
    pub fn of(phi: Value) -> Option<Self> {
        counting(phi)
    }

    pub fn rounds(&self) -> i128 {
        (self.range[1] - self.range[0]) / self.step.max(1) + 1
    }
}

fn counting(phi: Value) -> Option<Counting> {
    let mut edges = phi.incoming();
    edges.sort_by_key(|(_, value)| !value.is_constant());
    let [(_, start), (latch, next)] = edges[..] else { return None };
    let test = latch.terminator().condition().filter(|test| test.is(Opcode::LLVMICmp))?;
    if !next.is(Opcode::LLVMAdd) || next.operand(0) != phi {
        return None;
    }
    let natural = |value: Value| value.as_int().filter(|&number| number >= 0).map(i128::from);
    let (start, step, bound) =
        (natural(start)?, natural(next.operand(1))?, natural(test.operand(1))?);
    // The bound as one on the next value.
    let end = match test.operand(0) {
        tested if tested == next => bound,
        tested if tested == phi => bound + step,
        _ => return None,
    };
    let goes_round = latch.terminator().successors().into_iter().map(|to| to == phi.block());
    let hits_end = step > 0 && start < end && (end - start) % step == 0;
    let last = match (test.predicate(), &goes_round.collect::<Vec<_>>()[..]) {
        (Predicate::LLVMIntULT | Predicate::LLVMIntSLT, [true, false]) if !hits_end => end - 1,
        (Predicate::LLVMIntULT | Predicate::LLVMIntSLT | Predicate::LLVMIntNE, [true, false])
        | (Predicate::LLVMIntEQ, [false, true])
            if hits_end =>
        {
            end - step
        }
        _ => return None,
    };
    let last = last.max(start);
    (last + step <= any_of(phi.ty().int_bits()?)[1])
        .then_some(Counting { range: [start, last], step })
}
