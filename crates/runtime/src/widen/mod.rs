//! Work-item vectorization: turns a function for one work-item into one for a whole tile.
//!
//! Uniform values stay scalar. Every scalar inside a varying value becomes a vector over the lanes, so a `float4`
//! becomes four vectors. Values pass between blocks through stack variables, which `sroa` removes afterwards.

mod bounds;
mod calls;
mod control;
mod copies;
mod division;
mod linear;
mod memory;
mod method;
mod operations;
mod scatter;
mod serial;
mod shuffles;

pub use bounds::{CHECK_BOUNDS, fitting_offsets};
pub use calls::Intrinsic;
pub use copies::is_harmless;
pub use method::{Method, OWNED, Registers, Run, access_operands, has_quads, moved_type};

use std::cell::OnceCell;

use clbc_llvm::{Block, Builder, Function, Module, Opcode, Predicate, Type, Value};
use foldhash::HashMap;

use super::flow::{Flow, Pattern, Shape};
use crate::add_function;

/// A value over all lanes.
#[derive(Clone, Default)]
struct Wide<'m> {
    /// If it is uniform or linear, its first lane; that of each row where the rows have no constant step.
    firsts: Vec<Value<'m>>,
    /// A bit for each lane that may not follow from those, if that can happen.
    strays: Option<Value<'m>>,
    /// A vector for each of its scalars, unless they follow from `firsts`. In a tile without lanes, each work-item's copy.
    parts: Vec<Value<'m>>,
    /// If it has strays and no parts, the number of instructions that compute those.
    owed: usize,
}

impl<'m> Wide<'m> {
    fn uniform(value: Value<'m>) -> Self {
        Self { firsts: vec![value], ..Self::default() }
    }

    fn varying(parts: Vec<Value<'m>>) -> Self {
        Self { parts, ..Self::default() }
    }
}

struct Widener<'a> {
    module: &'a Module,
    build: Builder<'a>,
    flow: &'a Flow<'a>,
    registers: Registers,
    /// The size of the tile.
    lanes: usize,
    values: HashMap<Value<'a>, Wide<'a>>,
    /// The variable that carries each new value into other blocks.
    carriers: HashMap<Value<'a>, Value<'a>>,
    /// The variables in which each phi's value arrives.
    arrivals: HashMap<Value<'a>, Vec<Value<'a>>>,
    /// The original block in hand.
    block: Block<'a>,
    /// Its active lanes, of which there is at least one; `None` means all.
    mask: Option<Value<'a>>,
    /// The mask of the lanes that are inside the work-group. The first is always on.
    entry_mask: Option<Value<'a>>,
    unrolled_lanes: usize,
    /// A variable for the accesses of rows that are off.
    spare: OnceCell<Value<'a>>,
}

/// A parameter that counts through the tile.
pub struct Counter {
    pub parameter: usize,
    pub pattern: Pattern,
    /// The parameter that holds the count from which lanes are off, if some can be.
    pub end: Option<usize>,
}

/// Builds the wide form of `function`. It has the same parameters, which are those of the tile's first work-item.
pub fn widen<'m>(
    function: Function<'m>,
    flow: &Flow<'m>,
    registers: Registers,
    counters: &[Counter],
) -> Function<'m> {
    let module = function.module();
    let wide = add_function(module, "clbc.wide", function.content_type());
    let (old, new) = (function.parameters(), wide.parameters());
    let mut widener = Widener {
        module,
        build: Builder::at_end(wide.append_block()),
        flow,
        registers,
        lanes: flow.tile.size(),
        values: old.iter().copied().zip(new.iter().copied().map(Wide::uniform)).collect(),
        carriers: HashMap::default(),
        arrivals: HashMap::default(),
        block: flow.graph.blocks[0],
        mask: None,
        entry_mask: None,
        unrolled_lanes: 0,
        spare: OnceCell::new(),
    };
    let mut masks = Vec::new();
    for &Counter { parameter, pattern, end } in counters {
        let first = new[parameter];
        if flow.shape(old[parameter]) == Shape::Varying {
            let steps = (0..widener.lanes as i64).map(|row| row * pattern.step.unwrap_or(0));
            let copies = steps.map(|distance| widener.plus(first, distance)).collect();
            widener.values.insert(old[parameter], Wide::varying(copies));
        }
        masks.extend(end.map(|end| widener.lanes_before(first, pattern, new[end])));
    }
    widener.entry_mask = masks.into_iter().reduce(|all, mask| widener.build.and(all, mask));
    widener.emit_blocks();
    wide
}

impl<'m> Widener<'m> {
    /// The lanes in which a counter is below `end`, as it is in the first.
    fn lanes_before(&self, first: Value<'m>, pattern: Pattern, end: Value<'m>) -> Value<'m> {
        let (build, word) = (&self.build, self.module.int(32));
        let (left, all) = (build.binary(Opcode::LLVMSub, end, first), self.module.size(self.lanes));
        let count = build.select(build.compare(Predicate::LLVMIntULT, left, all), left, all);
        let count = build.splat(build.resize(count, word), self.lanes);
        build.compare(Predicate::LLVMIntSLT, self.lane_offsets(word, pattern), count)
    }

    /// Some of the wide form of an original value, usable at the present position.
    fn get(
        &mut self,
        value: Value<'m>,
        member: impl Fn(&Wide<'m>) -> Vec<Value<'m>>,
    ) -> Vec<Value<'m>> {
        let Some(values) = self.values.get(&value).map(&member) else {
            return member(&Wide::uniform(value));
        };
        let is_near = value.opcode().is_none()
            || [self.block, self.flow.graph.blocks[0]].contains(&value.block());
        if is_near { values } else { values.into_iter().map(|value| self.carry(value)).collect() }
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

    fn firsts(&mut self, value: Value<'m>) -> Vec<Value<'m>> {
        self.get(value, |wide| wide.firsts.clone())
    }

    /// The first lane of a uniform or linear value.
    fn first(&mut self, value: Value<'m>) -> Value<'m> {
        self.firsts(value).first().copied().unwrap_or_else(|| value.ty().poison())
    }

    fn strays(&mut self, value: Value<'m>) -> Option<Value<'m>> {
        self.get(value, |wide| wide.strays.into_iter().collect()).pop()
    }

    /// Whether the active lanes of a linear value follow its pattern, if that is not certain.
    fn guard(&mut self, value: Value<'m>) -> Option<Value<'m>> {
        let strays = self.strays(value)?;
        let active = self.mask.map_or(strays, |mask| self.build.and(strays, self.mask_bits(mask)));
        Some(self.build.compare(Predicate::LLVMIntEQ, active, active.ty().zero()))
    }

    /// The [`Wide::parts`] of a value of any shape.
    fn parts(&mut self, value: Value<'m>) -> Vec<Value<'m>> {
        let parts = self.get(value, |wide| wide.parts.clone());
        if !parts.is_empty() {
            return parts;
        } else if self.values.get(&value).is_some_and(|wide| wide.owed > 0) {
            return self.emit_varying(value);
        }
        let firsts = self.firsts(value);
        match self.flow.shape(value) {
            Shape::Linear { pattern, .. } => vec![self.spread(&firsts, pattern)],
            _ if !self.flow.tile.has_lanes() => vec![firsts[0]; self.lanes],
            _ => {
                let scalars = self.build.take_apart(firsts[0]).into_iter();
                scalars.map(|scalar| self.build.splat(scalar, self.lanes)).collect()
            }
        }
    }

    fn wide_type(&self, scalar: Type<'m>) -> Type<'m> {
        scalar.vector(self.lanes)
    }

    /// A mask as an integer with a bit for each lane.
    fn mask_bits(&self, mask: Value<'m>) -> Value<'m> {
        self.build.bitcast(mask, self.module.int(mask.ty().length()))
    }

    /// The number of the highest lane that is on, or else 0.
    fn last_lane(&self, mask: Value<'m>) -> Value<'m> {
        let (build, word) = (&self.build, self.module.int(64));
        let lanes = build.or(build.resize(self.mask_bits(mask), word), word.constant(1));
        let count_zeros = self.module.intrinsic("ctlz", &[word]);
        let zeros = build.call(count_zeros, &[lanes, self.module.int(1).constant(1)]);
        build.binary(Opcode::LLVMSub, word.constant(63), zeros)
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
            self.build.select(mask, vector, self.build.splat(filler, self.lanes))
        })
    }
}
