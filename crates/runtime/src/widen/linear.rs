//! Linear values, which are computed for the first lane of the tile or of each row.

use clbc_llvm::{Opcode, Predicate, Type, Value};

use super::{Wide, Widener};
use crate::flow::{Guard, Pattern, Shape, lane_size};

/// The most instructions that each use of a guarded value repeats on vectors. Most uses are fallbacks that never run.
const MOST_OWED: usize = 8;

impl<'m> Widener<'m> {
    /// Emits an instruction that is linear, or that is uniform although some operand is not.
    pub(super) fn emit_linear(&mut self, instruction: Value<'m>, pattern: Pattern) -> Wide<'m> {
        if instruction.is(Opcode::LLVMAlloca) {
            let copies = self.module.int(8).array(lane_size(self.module, instruction) * self.lanes);
            // On a cache line, so that no vector of interleaved lanes straddles two.
            return Wide::uniform(
                self.build.variable(copies).aligned(instruction.alignment().max(64)),
            );
        }
        let (operands, rule) = (instruction.operands(), self.flow.guard(instruction));
        if rule == Guard::Loaded {
            let parts = self.emit_varying(instruction);
            let starts = (0..self.lanes).step_by(self.flow.tile.columns.length);
            let firsts = starts.map(|lane| self.build.freeze(self.build.extract(parts[0], lane)));
            return self.compared(firsts.collect(), parts, pattern);
        } else if instruction.is(Opcode::LLVMLoad) {
            return Wide { firsts: self.once_a_row(instruction), ..Wide::default() };
        }
        let starts: Vec<Vec<Value>> =
            operands.iter().map(|&it| self.firsts_for(it, pattern)).collect();
        let (mut firsts, mut tests) = (Vec::new(), Vec::new());
        for row in 0..self.first_count(pattern) {
            let own: Vec<Value> = starts.iter().map(|firsts| firsts[row]).collect();
            firsts.push(match rule {
                Guard::Picks(picked) => own[picked],
                _ => self.on_scalars(instruction, &own),
            });
            match rule {
                Guard::Ends => tests.push(self.ends_fit(instruction, &own, pattern)),
                Guard::Quotient => tests.push(self.has_one_quotient(instruction, &own)),
                _ => {}
            }
        }
        if let Guard::Lanes | Guard::Picks(_) = rule {
            let parts = self.emit_varying(instruction);
            return self.compared(firsts, parts, pattern);
        }
        let mut strays: Vec<Value> = operands.iter().filter_map(|&it| self.strays(it)).collect();
        strays.extend(tests.into_iter().map(|passes| {
            let fails = self.build.freeze(self.build.not(passes));
            self.build.cast(Opcode::LLVMSExt, fails, self.module.int(self.lanes))
        }));
        let strays = strays.into_iter().reduce(|all, more| self.build.or(all, more));
        // A comparison of vectors gives a mask sooner than its rows' results could be put together.
        let is_mask = instruction.ty().int_bits() == Some(1) && pattern != Pattern::STILL;
        let owed = operands.iter().filter_map(|it| self.values.get(it)).map(|wide| wide.owed);
        let owed = 1 + owed.sum::<usize>();
        let parts = match strays {
            Some(_) if rule != Guard::Quotient && owed <= MOST_OWED => {
                return Wide { firsts, strays, owed, parts: Vec::new() };
            }
            Some(strays) if rule == Guard::Quotient => {
                let holds = self.build.compare(Predicate::LLVMIntEQ, strays, strays.ty().zero());
                let divide = |this: &mut Self| this.emit_varying(instruction);
                self.choose(Some(holds), |this| vec![this.spread(&firsts, pattern)], divide)
            }
            None if !is_mask => Vec::new(),
            _ => self.emit_varying(instruction),
        };
        Wide { firsts, strays, parts, owed: 0 }
    }

    /// A value whose strays are found lane by lane.
    fn compared(
        &self,
        firsts: Vec<Value<'m>>,
        parts: Vec<Value<'m>>,
        pattern: Pattern,
    ) -> Wide<'m> {
        let differs =
            self.build.compare(Predicate::LLVMIntNE, parts[0], self.spread(&firsts, pattern));
        // Lanes that are off may hold poison.
        Wide { strays: Some(self.mask_bits(self.build.freeze(differs))), firsts, parts, owed: 0 }
    }

    /// Whether the least and the greatest lane of the tile, or of a row, have results as far apart as `pattern` says.
    fn ends_fit(
        &self,
        instruction: Value<'m>,
        firsts: &[Value<'m>],
        pattern: Pattern,
    ) -> Value<'m> {
        let own = self.moving_pattern(instruction);
        let ends = self.offsets(Pattern { step: pattern.step.and(own.step), ..own });
        if instruction.is(Opcode::LLVMZExt) || instruction.is(Opcode::LLVMSExt) {
            let (ty, is_signed) = (firsts[0].ty(), instruction.is(Opcode::LLVMSExt));
            let largest = u64::MAX >> (64 - self.module.bits_of(ty)) >> u32::from(is_signed);
            let last_start = ty.constant(largest as i64 - (ends[1] - ends[0]));
            let at_most = if is_signed { Predicate::LLVMIntSLE } else { Predicate::LLVMIntULE };
            return self.build.compare(at_most, self.plus(firsts[0], ends[0]), last_start);
        }
        let [least, greatest] = ends.map(|offset| {
            let mut operands = firsts.to_vec();
            operands[0] = self.plus(firsts[0], offset);
            self.on_scalars(instruction, &operands)
        });
        let expected = self.plus(least, pattern.span(self.flow.tile) as i64);
        self.build.compare(Predicate::LLVMIntEQ, greatest, expected)
    }

    /// That of the first operand of an instruction that has a test on scalars.
    pub(super) fn moving_pattern(&self, instruction: Value<'m>) -> Pattern {
        self.flow
            .shape(instruction.operand(0))
            .pattern()
            .expect("a linear result has such operands")
    }

    /// See [`Pattern::offsets`].
    pub(super) fn offsets(&self, pattern: Pattern) -> [i64; 2] {
        pattern.offsets(self.flow.tile).map(|offset| offset as i64)
    }

    /// One lane of a linear instruction. That lane may be off, so nothing is promised about it: not even that the
    /// operands of a disjoint `or` are disjoint.
    fn on_scalars(&self, instruction: Value<'m>, operands: &[Value<'m>]) -> Value<'m> {
        if instruction.is(Opcode::LLVMOr) && instruction.is_disjoint() {
            return self.build.add(operands[0], operands[1]);
        }
        match instruction.callee() {
            Some(callee) => self.build.call(callee, &operands[..operands.len() - 1]),
            None => self
                .build
                .repeat(instruction, operands, instruction.ty())
                .unwrap_or(instruction.ty().poison()),
        }
    }

    /// An integer or a pointer plus a constant.
    pub(super) fn plus(&self, value: Value<'m>, distance: i64) -> Value<'m> {
        match distance {
            0 => value,
            _ if value.ty().is_pointer() => {
                self.build.offset(value, self.module.int(64).constant(distance))
            }
            _ => self.build.add(value, value.ty().constant(distance)),
        }
    }

    /// How many first lanes describe a value of this pattern.
    pub(super) fn first_count(&self, pattern: Pattern) -> usize {
        if pattern.step.is_some() { 1 } else { self.flow.tile.rows.length }
    }

    /// The first lanes of `value`, as many as a value of this pattern has.
    pub(super) fn firsts_for(&mut self, value: Value<'m>, pattern: Pattern) -> Vec<Value<'m>> {
        if pattern.step.is_some() { vec![self.first(value)] } else { self.row_firsts(value) }
    }

    /// The first lane of each row of a uniform or linear value.
    pub(super) fn row_firsts(&mut self, value: Value<'m>) -> Vec<Value<'m>> {
        let rows = 0..self.flow.tile.rows.length as i64;
        match self.flow.shape(value) {
            Shape::Linear { pattern: Pattern { step: None, .. }, .. } => self.firsts(value),
            shape => {
                let (first, step) = (self.first(value), shape.pattern().and_then(|it| it.step));
                rows.map(|row| self.plus(first, row.wrapping_mul(step.unwrap_or(0)))).collect()
            }
        }
    }

    /// All lanes of a value, from its first lanes.
    pub(super) fn spread(&self, firsts: &[Value<'m>], pattern: Pattern) -> Value<'m> {
        let (build, columns, ty) = (&self.build, self.flow.tile.columns.length, firsts[0].ty());
        let starts = match firsts {
            [first] if ty.is_pointer() => *first,
            [first] => build.splat(*first, self.lanes),
            _ => {
                let rows: Vec<Value> =
                    firsts.iter().map(|&first| build.splat(first, columns)).collect();
                build.concatenate(&rows)
            }
        };
        match ty.is_pointer() {
            true => build.offset(starts, self.lane_offsets(self.module.int(64), pattern)),
            false => build.add(starts, self.lane_offsets(ty, pattern)),
        }
    }

    /// Each lane's distance from the first lane that it follows from.
    pub(super) fn lane_offsets(&self, ty: Type<'m>, pattern: Pattern) -> Value<'m> {
        let columns = self.flow.tile.columns.length as i64;
        let offset = |lane: i64| {
            let down = (lane / columns).wrapping_mul(pattern.step.unwrap_or(0));
            ty.constant((lane % columns).wrapping_mul(pattern.stride).wrapping_add(down))
        };
        Value::vector(&(0..self.lanes as i64).map(offset).collect::<Vec<_>>())
    }
}
