//! How often each part of a kernel runs.

use std::ops::RangeInclusive;

use clbc_llvm::{Block, Module, Opcode, Value};

use crate::Tile;
use crate::address::Address;
use crate::flow::{Flow, Graph, Lanes};
use crate::lower::Counting;
use crate::widen::{Intrinsic, access_operands};

/// The rounds that a loop is taken to make if they are not a constant.
const UNKNOWN_ROUNDS: f64 = 32.0;
/// How many more it makes for each doubling of a tile whose work-items leave it at different times.
const WAITING: f64 = 1.05;

/// The code of a loop apart from its inner loops, or that outside all loops.
pub struct Body<'m> {
    /// The loop's, with those of its inner loops.
    pub blocks: Vec<Block<'m>>,
    /// Each instruction, and the chance that a round runs it.
    pub code: Vec<(Value<'m>, f64)>,
    /// For each of them, whether some work-items of the tile may be off.
    pub is_masked: Vec<bool>,
    /// The header's phis that are more than counters.
    pub carried: Vec<Value<'m>>,
    /// How often a tile runs it.
    pub rounds: f64,
    /// Whether work-items leave it at different times.
    pub diverges: bool,
}

pub fn bodies<'m>(flow: &Flow<'m>, tile: Tile) -> Vec<Body<'m>> {
    let (graph, chances) = (&flow.graph, chances(&flow.graph));
    // Some lane takes each way of a divergent branch.
    let chance = |node: usize| match flow.schedule.steps[node].lanes {
        Lanes::All => chances[node],
        _ => (chances[node] * tile.size() as f64).min(1.0),
    };
    let own_rounds = |range: &RangeInclusive<usize>| {
        let header = *range.start();
        let counted = graph.blocks[header].phis().into_iter().find_map(Counting::of);
        let doublings =
            if flow.schedule.steps[header].heads_divergent_loop { tile.size().ilog2() } else { 0 };
        counted.map_or(UNKNOWN_ROUNDS, |counting| counting.rounds() as f64)
            * WAITING.powi(doublings as i32)
    };
    let innermost: Vec<_> =
        (0..graph.blocks.len()).map(|node| graph.loops_around(node).last()).collect();
    let body = |range: Option<&RangeInclusive<usize>>| {
        let nodes = range
            .cloned()
            .unwrap_or(0..=graph.blocks.len() - 1)
            .filter(|&node| innermost[node] == range);
        let is_masked = nodes.clone().flat_map(|node| {
            vec![
                flow.schedule.steps[node].lanes != Lanes::All;
                graph.blocks[node].instructions().len()
            ]
        });
        let code = nodes.flat_map(|node| {
            graph.blocks[node]
                .instructions()
                .into_iter()
                .map(move |instruction| (instruction, chance(node)))
        });
        let header = range.map(|range| graph.blocks[*range.start()]);
        let phis = header.map(Block::phis).unwrap_or_default();
        let around = range.into_iter().flat_map(|range| graph.loops_around(*range.start()));
        Body {
            blocks: range.map_or(Vec::new(), |range| graph.blocks[range.clone()].to_vec()),
            code: code.collect(),
            is_masked: is_masked.collect(),
            carried: phis.into_iter().filter(|&phi| step_of(phi).is_none()).collect(),
            diverges: range
                .is_some_and(|range| flow.schedule.steps[*range.start()].heads_divergent_loop),
            rounds: around.map(own_rounds).product(),
        }
    };
    [None].into_iter().chain(graph.loops.iter().map(Some)).map(body).collect()
}

/// The chance that a work-item reaches each node. It takes an `if` that has no `else`, and either way of any other branch.
fn chances(graph: &Graph) -> Vec<f64> {
    let mut entries = vec![0; graph.blocks.len() + 1];
    for (node, targets) in graph.successors.iter().enumerate() {
        targets.iter().filter(|&&target| target > node).for_each(|&target| entries[target] += 1);
    }
    let mut chances = vec![0.0_f64; graph.blocks.len() + 1];
    chances[0] = 1.0;
    for (node, targets) in graph.successors.iter().enumerate() {
        let own_loop = graph.loops_around(node).last();
        let is_arm = |&&target: &&usize| {
            target > node
                && entries[target] == 1
                && own_loop.is_none_or(|range| range.contains(&target))
        };
        let share = chances[node] / targets.iter().filter(is_arm).count().max(1) as f64;
        for &target in targets.iter().filter(|&&target| target > node) {
            chances[target] = (chances[target] + share).min(1.0);
        }
    }
    chances
}

/// What a phi that counts adds in each round.
pub fn step_of(phi: Value<'_>) -> Option<Value<'_>> {
    let adds = |next: &Value| {
        (next.is(Opcode::LLVMAdd) || next.is(Opcode::LLVMGetElementPtr))
            && next.operands().contains(&phi)
    };
    let next = phi.operands().into_iter().find(adds)?;
    next.operands().into_iter().rfind(|&operand| operand != phi)
}

/// Whether it is a loop of scalars over consecutive elements, whose rounds do not depend on each other.
pub fn suits_loop_vectorizer<'m>(module: &'m Module, body: &Body<'m>) -> bool {
    let (&[header], []) = (&body.blocks[..], &body.carried[..]) else { return false };
    let is_inside = |value: Value<'m>| value.opcode().is_some() && value.block() == header;
    let counts_by_one = |value: Value<'m>| {
        value.is(Opcode::LLVMPHI) && step_of(value).and_then(Value::as_int) == Some(1)
    };
    let is_consecutive = |index: Value<'m>| {
        let mut moving = index.operands().into_iter().filter(|&operand| is_inside(operand));
        counts_by_one(index) || index.is(Opcode::LLVMAdd) && moving.all(counts_by_one)
    };
    let suits = |instruction: Value<'m>| match instruction.opcode() {
        _ if instruction.ty().is_vector() => false,
        Some(Opcode::LLVMLoad | Opcode::LLVMStore) => {
            let (address, stored) = access_operands(instruction);
            let size = module.size_of(stored.unwrap_or(instruction).ty()) as i64;
            let (root, terms) = Address::of(module, address).variable_part;
            let mut moving = terms.iter().filter(|term| is_inside(term.index));
            !is_inside(root) && moving.all(|term| term.scale == size && is_consecutive(term.index))
        }
        Some(Opcode::LLVMCall) => Intrinsic::of(instruction).is_some(),
        _ => true,
    };
    body.code.iter().all(|&(instruction, _)| suits(instruction))
}
