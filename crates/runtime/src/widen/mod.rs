//! Work-item vectorization: turns a function for one work-item into one for several neighbours along x, a lane each.
//!
//! Uniform values stay scalar. Every scalar inside a varying value becomes a vector over the lanes, so a `float4`
//! becomes four vectors. Values pass between blocks through stack variables, which `sroa` removes afterwards.

mod bounds;
mod calls;
mod control;
mod cost;
mod memory;
mod operations;
mod serial;

use std::collections::HashMap;

pub use bounds::{CHECK_BOUNDS, fitting_offsets};
pub use cost::{MOST_REGISTERS, best_registers, is_legal, is_profitable};

use clbc_llvm::{Block, Builder, Function, Module, Opcode, Predicate, Type, Value};

use super::flow::{Flow, Shape};
use crate::add_function;

/// How wide the result is.
#[derive(Clone, Copy)]
pub struct Width {
    /// The work-items per call.
    pub lanes: usize,
    /// The size of a vector register.
    pub register_bits: usize,
}

/// The shape of the local id along x.
pub const LANE_ID: Shape = Shape::Linear { stride: 1, guarded: false };

/// A value over all lanes.
#[derive(Clone, Default)]
struct Wide<'m> {
    /// The first lane's value, if it is uniform or linear.
    first: Option<Value<'m>>,
    /// Whether the other lanes follow from `first`, if that is not certain.
    guard: Option<Value<'m>>,
    /// A vector for each of its scalars, unless it is uniform.
    parts: Vec<Value<'m>>,
}

impl<'m> Wide<'m> {
    fn uniform(value: Value<'m>) -> Self {
        Self { first: Some(value), ..Self::default() }
    }

    fn varying(parts: Vec<Value<'m>>) -> Self {
        Self { parts, ..Self::default() }
    }
}

struct Widener<'a> {
    module: &'a Module,
    build: Builder<'a>,
    flow: &'a Flow<'a>,
    width: Width,
    values: HashMap<Value<'a>, Wide<'a>>,
    /// The variable that carries each new value into other blocks.
    carriers: HashMap<Value<'a>, Value<'a>>,
    /// The variables in which each phi's value arrives.
    arrivals: HashMap<Value<'a>, Vec<Value<'a>>>,
    /// The original block in hand.
    block: Block<'a>,
    /// Its active lanes, of which there is at least one; `None` means all.
    mask: Option<Value<'a>>,
}

/// Builds the wide form of `function`, which has the same parameters. Parameter `id` is the first lane's local id; if
/// a parameter `end` is given, lanes whose id reaches it are off.
pub fn widen<'m>(
    module: &'m Module,
    function: Function<'m>,
    flow: &Flow<'m>,
    width: Width,
    id: usize,
    end: Option<usize>,
) -> Function<'m> {
    let wide = add_function(module, "clbc.wide", function.content_type());
    let (old, new) = (function.parameters(), wide.parameters());
    let mut widener = Widener {
        module,
        build: Builder::at_end(wide.append_block()),
        flow,
        width,
        values: old.iter().copied().zip(new.iter().copied().map(Wide::uniform)).collect(),
        carriers: HashMap::new(),
        arrivals: HashMap::new(),
        block: flow.graph.blocks[0],
        mask: None,
    };
    let ids = widener.linear(new[id], 1);
    widener.values.insert(old[id], ids);
    let entry_mask = end.map(|end| {
        let build = &widener.build;
        let (left, all) =
            (build.binary(Opcode::LLVMSub, new[end], new[id]), module.size(width.lanes));
        let count = build.select(build.compare(Predicate::LLVMIntULT, left, all), left, all);
        let count = build.splat(build.resize(count, module.int(32)), width.lanes);
        build.compare(Predicate::LLVMIntSLT, widener.steps(module.int(32), 1), count)
    });
    widener.emit_blocks(entry_mask);
    wide
}

impl<'m> Widener<'m> {
    /// The wide form of an original value, usable at the present position.
    fn get(&mut self, value: Value<'m>) -> Wide<'m> {
        let Some(wide) = self.values.get(&value).cloned() else { return Wide::uniform(value) };
        if value.opcode().is_none()
            || [self.block, self.flow.graph.blocks[0]].contains(&value.block())
        {
            return wide;
        }
        Wide {
            first: wide.first.map(|first| self.carry(first)),
            guard: wide.guard.map(|guard| self.carry(guard)),
            parts: wide.parts.into_iter().map(|part| self.carry(part)).collect(),
        }
    }

    /// Brings a new value here from another block, which need no longer dominate this one.
    fn carry(&mut self, value: Value<'m>) -> Value<'m> {
        if value.opcode().is_none() {
            return value;
        }
        let variable = *self.carriers.entry(value).or_insert_with(|| {
            let variable = self.build.variable(value.ty());
            Builder::before(value.next()).store(value, variable);
            variable
        });
        self.build.read(variable)
    }

    /// The first lane of a uniform or linear value.
    fn first(&mut self, value: Value<'m>) -> Value<'m> {
        self.get(value).first.unwrap_or_else(|| value.ty().poison())
    }

    /// A vector for each scalar in a value of any shape.
    fn parts(&mut self, value: Value<'m>) -> Vec<Value<'m>> {
        match self.get(value) {
            Wide { first: Some(uniform), parts, .. } if parts.is_empty() => self
                .build
                .take_apart(uniform)
                .into_iter()
                .map(|scalar| self.build.splat(scalar, self.width.lanes))
                .collect(),
            wide => wide.parts,
        }
    }

    fn wide_type(&self, scalar: Type<'m>) -> Type<'m> {
        scalar.vector(self.width.lanes)
    }

    /// `<0, stride, 2 * stride, ...>`
    fn steps(&self, ty: Type<'m>, stride: i64) -> Value<'m> {
        let steps: Vec<Value> = (0..self.width.lanes as i64)
            .map(|lane| ty.constant(lane.wrapping_mul(stride)))
            .collect();
        Value::vector(&steps)
    }

    fn linear(&self, first: Value<'m>, stride: i64) -> Wide<'m> {
        let lanes = if first.ty().is_pointer() {
            self.build.offset(first, self.steps(self.module.int(64), stride))
        } else {
            self.build
                .add(self.build.splat(first, self.width.lanes), self.steps(first.ty(), stride))
        };
        Wide { first: Some(first), guard: None, parts: vec![lanes] }
    }

    /// A mask as an integer with a bit for each lane.
    fn mask_bits(&self, mask: Value<'m>) -> Value<'m> {
        self.build.bitcast(mask, self.module.int(self.width.lanes))
    }

    /// The number of the lowest lane among 64 bits that are not all zero.
    fn first_lane(&self, lanes: Value<'m>) -> Value<'m> {
        let count_zeros = self.module.intrinsic("cttz", &[lanes.ty()]);
        self.build.call(count_zeros, &[lanes, self.module.int(1).constant(1)])
    }

    fn any(&self, mask: Value<'m>) -> Value<'m> {
        let bits = self.mask_bits(mask);
        self.build.compare(Predicate::LLVMIntNE, bits, bits.ty().zero())
    }

    fn all(&self, mask: Value<'m>) -> Value<'m> {
        let bits = self.mask_bits(mask);
        self.build.compare(Predicate::LLVMIntEQ, bits, bits.ty().constant(-1))
    }

    /// `vector` with the scalar `filler` in the lanes that are off, which may otherwise hold anything.
    fn fill_inactive(&self, vector: Value<'m>, filler: Value<'m>) -> Value<'m> {
        self.mask.map_or(vector, |mask| {
            self.build.select(mask, vector, self.build.splat(filler, self.width.lanes))
        })
    }
}
