//! If-conversion of divergent control flow: masks, phis and the jumps that the schedule asks for.

use clbc_llvm::{Block, Opcode, Predicate, Value};

use super::{Wide, Widener, is_harmless};
use crate::flow::{Flow, Lanes, Shape};

/// The most instructions of a block that runs even if no lane has arrived, since a branch might be mispredicted.
const MOST_UNTESTED: usize = 6;

/// The new block of a node, and the variable that holds the lanes that have arrived at it. Lanes are kept as 32-bit
/// integers, since without mask registers a vector of `i1` is packed and unpacked at every phi.
struct Place<'m> {
    block: Block<'m>,
    arrived: Value<'m>,
}

/// Whether a block is short, can run with no lane on, and is followed by a block at which lanes are counted anyway.
fn is_cheaper_than_a_test(flow: &Flow, node: usize) -> bool {
    let (code, waiting) =
        (flow.graph.blocks[node].instructions(), &flow.schedule.steps[node].waiting);
    let is_last_of_its_lanes = match flow.graph.successors[node][..] {
        [target] => waiting.first().is_some_and(|&next| next <= target),
        _ => false,
    };
    is_last_of_its_lanes && code.len() <= MOST_UNTESTED && code.into_iter().all(is_harmless)
}

impl<'m> Widener<'m> {
    pub(super) fn emit_blocks(&mut self) {
        let (flow, mask_type) = (self.flow, self.wide_type(self.module.int(32)));
        let place =
            |_| Place { block: self.build.new_block(), arrived: self.build.variable(mask_type) };
        let places: Vec<Place> = flow.schedule.steps.iter().map(place).collect();
        self.build.jump(places[0].block);
        for (node, &block) in flow.graph.blocks.iter().enumerate() {
            self.build.move_to(places[node].block);
            self.block = block;
            self.mask = match flow.schedule.steps[node].lanes {
                Lanes::All => self.entry_mask,
                Lanes::Arrived if is_cheaper_than_a_test(flow, node) => {
                    Some(self.arrived(&places[node]))
                }
                Lanes::Of(other) => Some(self.arrived(&places[other])),
                Lanes::Arrived => {
                    let (mask, run, skip) = (
                        self.arrived(&places[node]),
                        self.build.new_block(),
                        self.build.new_block(),
                    );
                    self.build.branch(self.any(mask), run, skip);
                    self.build.move_to(skip);
                    self.advance(&places, node, &[]);
                    self.build.move_to(run);
                    Some(mask)
                }
            };
            for instruction in
                block.instructions().into_iter().filter(|&found| found != block.terminator())
            {
                let wide = if instruction.is(Opcode::LLVMPHI) {
                    self.receive(instruction)
                } else {
                    self.emit(instruction)
                };
                self.values.insert(instruction, wide);
            }
            self.leave(&places, node);
        }
        self.build.move_to(places[flow.graph.blocks.len()].block);
        self.build.finish();
    }

    fn arrived(&self, place: &Place<'m>) -> Value<'m> {
        let lanes = self.build.read(place.arrived);
        self.build.compare(Predicate::LLVMIntSLT, lanes, lanes.ty().zero())
    }

    fn leave(&mut self, places: &[Place<'m>], node: usize) {
        let flow = self.flow;
        let targets = &flow.graph.successors[node];
        let off = self.wide_type(self.module.int(1)).zero();
        let active = self.mask.unwrap_or_else(|| off.ty().constant(-1));
        let condition = self.block.terminator().condition().filter(|_| targets.len() > 1);
        if let Some(condition) = condition.filter(|_| flow.schedule.steps[node].diverges) {
            // A select, unlike `and`, ignores poison in the lanes that are off.
            let parts = self.parts(condition);
            let taken = if flow.tile.has_lanes() { parts[0] } else { self.build.collect(&parts) };
            let taken = self.build.select(active, taken, off);
            let masks = [taken, self.build.binary(Opcode::LLVMXor, taken, active)];
            targets
                .iter()
                .zip(masks)
                .for_each(|(&target, mask)| self.send(places, node, target, mask));
            if let Some(back) = targets.iter().position(|&target| target <= node) {
                self.build.continue_if(
                    self.build.not(self.any(masks[back])),
                    places[targets[back]].block,
                );
            }
            return self.advance(places, node, targets);
        }
        let edges: Vec<Block> = targets.iter().map(|_| self.build.new_block()).collect();
        match condition {
            Some(condition) => {
                let operands = [self.first(condition), edges[1].value(), edges[0].value()];
                // A copy keeps the branch's weights. LLVM stores the targets in reverse.
                self.build.copy(self.block.terminator(), &operands);
            }
            None => self.build.jump(edges[0]),
        }
        for (&target, edge) in targets.iter().zip(edges) {
            self.build.move_to(edge);
            self.send(places, node, target, active);
            if target <= node {
                self.build.jump(places[target].block)
            } else {
                self.advance(places, node, &[target])
            }
        }
    }

    /// Jumps to the earliest node that has lanes, after those of `node` were sent to `targets`.
    fn advance(&self, places: &[Place<'m>], node: usize, targets: &[usize]) {
        let steps = &self.flow.schedule.steps;
        let mut occupied = steps[node].waiting.clone();
        occupied.extend(targets.iter().filter(|&&target| target > node));
        let next = occupied.first().copied().unwrap_or(places.len() - 1);
        for &empty in steps[next].waiting.difference(&occupied) {
            self.build.store(places[empty].arrived.allocated_type().zero(), places[empty].arrived);
        }
        self.build.jump(places[next].block);
    }

    /// Hands the lanes of `mask`, with their values for its phis, to `target`.
    fn send(&mut self, places: &[Place<'m>], node: usize, target: usize, mask: Value<'m>) {
        let steps = &self.flow.schedule.steps;
        let Some(&block) = self.flow.graph.blocks.get(target) else { return };
        let joins_others = steps[node].waiting.contains(&target);
        if target > node || steps[target].heads_divergent_loop {
            let arrived = places[target].arrived;
            let lanes = self.build.cast(Opcode::LLVMSExt, mask, arrived.allocated_type());
            self.build.store(
                if joins_others { self.build.or(lanes, self.build.read(arrived)) } else { lanes },
                arrived,
            );
        }
        for phi in block.phis() {
            let value = phi.incoming_from(self.block);
            let values = self.arriving(phi, value);
            for (index, (value, variable)) in values.into_iter().zip(self.arrival(phi)).enumerate()
            {
                let value = match (joins_others, self.flow.tile.has_lanes()) {
                    (false, _) => value,
                    (true, true) => self.build.select(mask, value, self.build.read(variable)),
                    (true, false) => self.build.select(
                        self.build.extract(mask, index),
                        value,
                        self.build.read(variable),
                    ),
                };
                self.build.store(value, variable);
            }
        }
    }

    /// What a phi keeps of a value: its parts if the phi is varying; else its first lanes, and any strays and part.
    fn arriving(&mut self, phi: Value<'m>, value: Value<'m>) -> Vec<Value<'m>> {
        let shape = self.flow.shape(phi);
        let Some(pattern) = shape.pattern() else { return self.parts(value) };
        let mut values = self.firsts_for(value, pattern);
        if shape.is_guarded() {
            values.push(self.strays(value).unwrap_or(self.module.int(self.lanes).zero()));
            values.extend(self.parts(value));
        }
        values
    }

    /// The variables for what is [`arriving`](Self::arriving).
    fn arrival(&mut self, phi: Value<'m>) -> Vec<Value<'m>> {
        let (shape, ty) = (self.flow.shape(phi), phi.ty());
        let mut types = match shape.pattern() {
            Some(pattern) => vec![ty; self.first_count(pattern)],
            None if !self.flow.tile.has_lanes() => vec![ty; self.lanes],
            None => ty.scalars().into_iter().map(|scalar| self.wide_type(scalar)).collect(),
        };
        if shape.is_guarded() {
            types.extend([self.module.int(self.lanes), self.wide_type(ty)]);
        }
        self.arrivals
            .entry(phi)
            .or_insert_with(|| types.into_iter().map(|ty| self.build.variable(ty)).collect())
            .clone()
    }

    fn receive(&mut self, phi: Value<'m>) -> Wide<'m> {
        let mut firsts: Vec<Value> =
            self.arrival(phi).into_iter().map(|variable| self.build.read(variable)).collect();
        match self.flow.shape(phi) {
            Shape::Varying => Wide::varying(firsts),
            shape if shape.is_guarded() => {
                let parts = Vec::from_iter(firsts.pop());
                Wide { strays: firsts.pop(), firsts, parts, owed: 0 }
            }
            _ => Wide { firsts, ..Wide::default() },
        }
    }

    /// The parts that `usual` gives, or those of `rare` if there is a `condition` and it fails.
    pub(super) fn choose(
        &mut self,
        condition: Option<Value<'m>>,
        usual: impl FnOnce(&mut Self) -> Vec<Value<'m>>,
        rare: impl FnOnce(&mut Self) -> Vec<Value<'m>>,
    ) -> Vec<Value<'m>> {
        let Some(condition) = condition else { return usual(self) };
        let [then, otherwise, after] = [(); 3].map(|()| self.build.new_block());
        self.build.branch_likely(condition, then, otherwise);
        self.build.move_to(then);
        let parts = usual(self);
        let results: Vec<Value> = parts.iter().map(|part| self.build.variable(part.ty())).collect();
        let finish = |this: &Self, parts: Vec<Value>, next| {
            parts
                .into_iter()
                .zip(&results)
                .for_each(|(part, &result)| _ = this.build.store(part, result));
            this.build.jump(after);
            this.build.move_to(next);
        };
        finish(self, parts, otherwise);
        let parts = rare(self);
        finish(self, parts, after);
        results.into_iter().map(|result| self.build.read(result)).collect()
    }
}
