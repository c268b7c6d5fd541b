//! A scattered address as a uniform base and the few terms that differ among lanes.

use clbc_llvm::{Opcode, Value};

use super::{Flow, Pattern, Shape, acts_per_lane};
use crate::address::{Address, Term};

/// The longest chain of operations that is followed.
const DEEPEST: usize = 6;

pub struct Indexed<'m> {
    pub root: Value<'m>,
    /// That of the root. Its step is a constant.
    pub pattern: Pattern,
    pub offset: i64,
    pub uniform: Vec<Term<'m>>,
    pub varying: Vec<Term<'m>>,
}

impl<'m> Indexed<'m> {
    /// `None` if the lanes' pointers have no common root.
    pub fn of(flow: &Flow<'m>, pointer: Value<'m>) -> Option<Self> {
        let Address { variable_part: (root, terms), offset } = Address::of(flow.module, pointer);
        let pattern = flow.shape(root).exact_pattern().filter(|it| it.step.is_some())?;
        let mut this = Self { root, pattern, offset, uniform: Vec::new(), varying: Vec::new() };
        terms.into_iter().for_each(|term| this.add(flow, term, DEEPEST));
        Some(this)
    }

    fn add(&mut self, flow: &Flow<'m>, term: Term<'m>, depth: usize) {
        use Opcode::*;
        let Term { index, is_unsigned, scale } = term;
        let is_uniform = |value: Value<'m>| flow.shape(value) == Shape::Uniform;
        if is_uniform(index) {
            return self.uniform.push(term);
        }
        let is_wide = index.ty().int_bits() == Some(64);
        let is_exact = || is_wide || index.cannot_wrap(is_unsigned);
        let factor = || index.operand(1).as_int().filter(|factor| (1..32).contains(factor));
        let mut add = |operand: usize, is_unsigned: bool, factor: i64| {
            let (index, scale) = (index.operand(operand), scale.wrapping_mul(factor));
            self.add(flow, Term { index, is_unsigned, scale }, depth - 1);
        };
        match index.opcode().filter(|_| depth > 0) {
            Some(LLVMSExt | LLVMZExt) if is_wide => add(0, index.is(LLVMZExt), 1),
            Some(opcode @ (LLVMAdd | LLVMOr))
                if index.operands().into_iter().any(is_uniform)
                    && if opcode == LLVMOr { index.is_disjoint() } else { is_exact() } =>
            {
                add(0, is_unsigned, 1);
                add(1, is_unsigned, 1);
            }
            Some(LLVMShl)
                if let Some(count) = factor()
                    && is_exact() =>
            {
                add(0, is_unsigned, 1 << count)
            }
            _ => self.varying.push(term),
        }
    }

    /// Whether all rows of a tile have the same addresses.
    pub fn repeats_in_rows(&self, flow: &Flow<'m>) -> bool {
        flow.tile.rows.length > 1
            && self.pattern.step == Some(0)
            && self.varying.iter().all(|term| repeats_in_rows(flow, term.index, DEEPEST))
    }
}

fn repeats_in_rows<'m>(flow: &Flow<'m>, value: Value<'m>, depth: usize) -> bool {
    let follows_from_operands = || {
        depth > 0 && value.opcode().is_some() && !value.is(Opcode::LLVMPHI) && !acts_per_lane(value)
    };
    match flow.shape(value).exact_pattern() {
        Some(pattern) => pattern.step == Some(0),
        None => {
            follows_from_operands()
                && value.operands().into_iter().all(|it| repeats_in_rows(flow, it, depth - 1))
        }
    }
}
