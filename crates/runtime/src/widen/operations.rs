//! Arithmetic, casts and moves between vector elements.

use clbc_llvm::{Opcode, Predicate, Type, Value};

use super::{Wide, Widener};
use crate::flow::Shape;

impl<'m> Widener<'m> {
    /// Emits any instruction but a phi or a terminator.
    pub(super) fn emit(&mut self, instruction: Value<'m>) -> Wide<'m> {
        let operands = instruction.operands();
        let is_uniform = |value: &Value<'m>| self.flow.shape(*value) == Shape::Uniform;
        if is_uniform(&instruction) && operands.iter().all(is_uniform) {
            let operands: Vec<Value> =
                operands.into_iter().map(|operand| self.first(operand)).collect();
            return Wide::uniform(self.build.copy(instruction, &operands));
        }
        match self.flow.shape(instruction).pattern() {
            Some(pattern) => self.emit_linear(instruction, pattern),
            None if self.flow.tile.has_lanes() => Wide::varying(self.emit_varying(instruction)),
            None => Wide::varying(self.emit_copies(instruction)),
        }
    }

    pub(super) fn emit_varying(&mut self, instruction: Value<'m>) -> Vec<Value<'m>> {
        use Opcode::*;
        let operand = |index: usize| instruction.operand(index);
        let parts = match instruction.opcode() {
            Some(LLVMLoad | LLVMStore) => self.emit_access(instruction),
            Some(LLVMCall) => self.emit_call(instruction),
            Some(LLVMBitCast) => {
                let parts = self.parts(operand(0));
                self.reinterpret(&parts, instruction.ty())
            }
            Some(LLVMExtractElement) => {
                let mut parts = self.parts(operand(0)).into_iter().enumerate();
                let first = parts.next().map(|(_, part)| part);
                first.map(|first| {
                    vec![parts.fold(first, |found, (index, part)| {
                        self.pick(operand(1), index, part, found)
                    })]
                })
            }
            Some(LLVMInsertElement) => {
                let (parts, new) = (self.parts(operand(0)), self.parts(operand(1))[0]);
                Some(
                    parts
                        .into_iter()
                        .enumerate()
                        .map(|(index, old)| self.pick(operand(2), index, new, old))
                        .collect(),
                )
            }
            Some(LLVMShuffleVector) => {
                let sources = [self.parts(operand(0)), self.parts(operand(1))].concat();
                let part = |source: Option<usize>| {
                    source.map_or(sources[0].ty().poison(), |source| sources[source])
                };
                Some(instruction.shuffle_mask().into_iter().map(part).collect())
            }
            Some(LLVMExtractValue) => {
                let (mut start, mut ty) = (0, operand(0).ty());
                for index in instruction.member_path() {
                    let members = ty.members();
                    start += members[..index as usize]
                        .iter()
                        .map(|member| member.scalars().len())
                        .sum::<usize>();
                    ty = members[index as usize];
                }
                Some(self.parts(operand(0))[start..][..ty.scalars().len()].to_vec())
            }
            Some(LLVMAtomicRMW | LLVMAtomicCmpXchg | LLVMInsertValue) => None,
            _ => self.emit_elementwise(instruction),
        };
        parts.unwrap_or_else(|| self.emit_serial(instruction))
    }

    /// `then` in the lanes where the original value `index` is `wanted`, and `otherwise` in the rest.
    fn pick(
        &mut self,
        index: Value<'m>,
        wanted: usize,
        then: Value<'m>,
        otherwise: Value<'m>,
    ) -> Value<'m> {
        if let Some(index) = index.as_int() {
            return if index == wanted as i64 { then } else { otherwise };
        }
        let index = self.parts(index)[0];
        self.build.select(
            self.build.compare(Predicate::LLVMIntEQ, index, index.ty().constant(wanted as i64)),
            then,
            otherwise,
        )
    }

    fn emit_elementwise(&mut self, instruction: Value<'m>) -> Option<Vec<Value<'m>>> {
        let mut operands = Vec::new();
        for (index, operand) in instruction.operands().into_iter().enumerate() {
            let may_be_scalar = instruction.is(Opcode::LLVMGetElementPtr)
                || instruction.is(Opcode::LLVMSelect) && index == 0;
            let stays_scalar = may_be_scalar
                && self.flow.shape(operand) == Shape::Uniform
                && !operand.ty().is_vector();
            operands.push(if stays_scalar {
                vec![self.first(operand)]
            } else {
                self.parts(operand)
            });
        }
        let part = |(index, scalar): (usize, Type<'m>)| {
            let operands: Vec<Value> =
                operands.iter().map(|parts| parts[index.min(parts.len() - 1)]).collect();
            self.divide(instruction, &operands)
                .or_else(|| self.build.repeat(instruction, &operands, self.wide_type(scalar)))
        };
        instruction.ty().scalars().into_iter().enumerate().map(part).collect()
    }

    /// The parts of a value whose bits are read as a `ty`, on a little-endian machine.
    pub(super) fn reinterpret(&self, parts: &[Value<'m>], ty: Type<'m>) -> Option<Vec<Value<'m>>> {
        let build = &self.build;
        let (from, to) =
            (self.module.bits_of(parts[0].ty().element()), self.module.bits_of(ty.element()));
        let [from_int, to_int] = [from, to].map(|bits| self.wide_type(self.module.int(bits)));
        let results: Vec<Value> = if from == to {
            parts.to_vec()
        } else if from.is_multiple_of(to) {
            let piece = |part: Value, index: usize| {
                let shifted = build.binary(
                    Opcode::LLVMLShr,
                    build.bitcast(part, from_int),
                    from_int.constant((index * to) as i64),
                );
                build.resize(shifted, to_int)
            };
            parts
                .iter()
                .flat_map(|&part| (0..from / to).map(move |index| piece(part, index)))
                .collect()
        } else if to.is_multiple_of(from) {
            // Frozen, since the unused fourth element of a 3-vector would poison the rest.
            let place = |whole: Value, (index, &part): (usize, &Value)| {
                let part = build.resize(build.bitcast(build.freeze(part), from_int), to_int);
                build.or(
                    whole,
                    build.binary(Opcode::LLVMShl, part, to_int.constant((index * from) as i64)),
                )
            };
            parts
                .chunks(to / from)
                .map(|chunk| chunk.iter().enumerate().fold(to_int.zero(), place))
                .collect()
        } else {
            return None;
        };
        Some(
            results
                .into_iter()
                .map(|part| build.bitcast(part, self.wide_type(ty.element())))
                .collect(),
        )
    }
}
