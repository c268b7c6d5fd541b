//! The last resort for any instruction: a loop over the active lanes.

use clbc_llvm::{Opcode, Predicate, Type, Value};

use super::{Wide, Widener};
use crate::flow::Shape;

impl<'m> Widener<'m> {
    pub(super) fn emit_serial(&mut self, instruction: Value<'m>) -> Vec<Value<'m>> {
        let lanes_of = |operand: Value<'m>| match self.flow.shape(operand) {
            Shape::Uniform => (operand, Wide::uniform(self.first(operand))),
            _ => (operand, Wide::varying(self.parts(operand))),
        };
        let operands: Vec<_> = instruction.operands().into_iter().map(lanes_of).collect();
        let (build, word) = (&self.build, self.module.int(64));
        // Results gather in memory, where odd-sized integers take the room of the next larger size.
        let stored = |scalar: Type<'m>| {
            scalar.int_bits().map_or(scalar, |_| self.module.int(8 * self.module.size_of(scalar)))
        };
        let convert = |value: Value<'m>, ty: Type| {
            if value.ty() == ty { value } else { build.resize(value, ty) }
        };
        let scalars = instruction.ty().scalars();
        let results: Vec<Value> =
            scalars.iter().map(|&scalar| build.variable(self.wide_type(stored(scalar)))).collect();

        let (remaining, header) = (build.variable(word), build.new_block());
        let active =
            self.mask.map_or(self.module.int(self.lanes).constant(-1), |mask| self.mask_bits(mask));
        build.store(build.resize(active, word), remaining);
        build.jump(header);
        build.move_to(header);
        let lanes = build.read(remaining);
        let lane = self.first_lane(lanes);
        let operands = operands.into_iter().map(|(operand, wide)| match wide.firsts[..] {
            [first] => first,
            _ => {
                let scalars: Vec<Value> =
                    wide.parts.iter().map(|&part| build.extract_at(part, lane)).collect();
                build.put_together(operand.ty(), &scalars)
            }
        });
        let result = build.copy(instruction, &operands.collect::<Vec<_>>());
        for (scalar, &vector) in build.take_apart(result).into_iter().zip(&results) {
            let ty = stored(scalar.ty());
            build.store(convert(scalar, ty), build.index(ty, vector, &[lane]));
        }
        let rest = build.and(lanes, build.binary(Opcode::LLVMSub, lanes, word.constant(1)));
        build.store(rest, remaining);
        build.continue_if(build.compare(Predicate::LLVMIntEQ, rest, word.zero()), header);
        results
            .into_iter()
            .zip(scalars)
            .map(|(vector, scalar)| convert(build.read(vector), self.wide_type(scalar)))
            .collect()
    }
}
