//! Gives some value to what OpenCL leaves unspecified. To LLVM it is poison or worse, and code that uses it may vanish.

use clbc_llvm::{Builder, Function, Module, Opcode, Predicate, Value};

/// Deals with constants that clang has folded to poison, such as `1 / 0`, with conversions and vector indices that are
/// out of range, and with scalars and vectors that are read before they are set.
pub fn define_values(module: &Module) {
    use Opcode::*;
    for instruction in module.functions().into_iter().flat_map(Function::instructions) {
        for (index, operand) in instruction.operands().into_iter().enumerate() {
            instruction.set_operand(index, without_poison(operand));
        }
        let may_miss = |index: usize| {
            let length = instruction.operand(0).ty().length() as i64;
            !instruction.operand(index).as_int().is_some_and(|index| (0..length).contains(&index))
        };
        match instruction.opcode() {
            Some(LLVMFPToSI | LLVMFPToUI) => freeze(instruction),
            Some(LLVMExtractElement) if may_miss(1) => freeze(instruction),
            Some(LLVMInsertElement) if may_miss(2) => freeze(instruction),
            Some(LLVMAlloca) if !instruction.allocated_type().is_aggregate() => {
                start_at_zero(instruction)
            }
            _ => {}
        }
    }
}

fn without_poison(value: Value<'_>) -> Value<'_> {
    if value.is_undefined() {
        value.ty().zero()
    } else if value.is_constant_vector() {
        Value::vector(&value.operands().into_iter().map(without_poison).collect::<Vec<_>>())
    } else {
        value
    }
}

fn freeze(instruction: Value) {
    let frozen = Builder::before(instruction.next()).freeze(instruction);
    instruction.replace_uses(frozen);
    frozen.set_operand(0, instruction);
}

fn start_at_zero(variable: Value) {
    let starts_life =
        |user: &Value| user.intrinsic().is_some_and(|name| name.starts_with("lifetime.start"));
    // Starting at its declaration, a variable of a loop's body carries nothing from one round to the next.
    let start = variable.users().into_iter().find(starts_life).unwrap_or(variable);
    let zero = variable.allocated_type().zero();
    Builder::before(start.next()).store(zero, variable).aligned(variable.alignment());
}

/// OpenCL gives a division by zero, or one that overflows, some value; x86 would raise SIGFPE.
pub fn guard_divisions(module: &Module) {
    use Opcode::*;
    for division in module.functions().into_iter().flat_map(Function::instructions) {
        let signed = match division.opcode() {
            Some(LLVMSDiv | LLVMSRem) => true,
            Some(LLVMUDiv | LLVMURem) => false,
            _ => continue,
        };
        let (build, divisor) = (Builder::before(division), division.operand(1));
        let equals = |value: Value, constant: i64| {
            build.compare(Predicate::LLVMIntEQ, value, value.ty().constant(constant))
        };
        let mut traps = equals(divisor, 0);
        // Only -1 can overflow. A test of the dividend too would make a uniform divisor varying.
        if signed {
            traps = build.or(traps, equals(divisor, -1));
        }
        if division.is(LLVMSDiv) {
            let (negates, after) = (equals(divisor, -1), Builder::before(division.next()));
            let negated = after.binary(LLVMSub, division.ty().zero(), division);
            let quotient = after.select(negates, negated, division);
            division.replace_uses(quotient);
            negated.set_operand(1, division);
            quotient.set_operand(2, division);
        }
        division.set_operand(1, build.select(traps, divisor.ty().constant(1), divisor));
    }
}
