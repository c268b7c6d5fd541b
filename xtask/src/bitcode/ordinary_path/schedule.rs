//! Orders a block's instructions by when they can run. x86's back end mostly keeps the order that it is
//! given, and a chain that is written out whole fills the processor's scheduler ahead of the next one.

use super::{LOCAL, definition};
use itertools::Itertools;
use std::collections::HashMap;

/// Cycles on Zen 3, by a piece of the instruction's text. The others take one.
const LATENCIES: [(&str, i32); 14] = [
    ("@llvm.sqrt.", 16),
    ("fdiv ", 12),
    ("@llvm.x86.avx2.permps", 8),
    ("@llvm.fma.", 4),
    ("fadd ", 3),
    ("fsub ", 3),
    ("fmul ", 3),
    ("sitofp ", 3),
    // These become no instruction, or part of their user.
    ("@llvm.arithmetic.fence.", 0),
    ("bitcast ", 0),
    ("fneg ", 0),
    ("icmp slt ", 0),
    ("load ", 0),
    ("sext ", 0),
];

/// The block, with each run of instructions that have no effects in a better order.
pub fn reordered(block: &[String]) -> Vec<String> {
    let runs = block.chunk_by(|first, second| is_movable(first) && is_movable(second));
    runs.flat_map(|run| order(run).into_iter().map(|index| run[index].clone())).collect()
}

fn is_movable(line: &str) -> bool {
    let Some((_, instruction)) = definition(line) else { return false };
    match instruction.split(' ').next() {
        Some("phi" | "alloca") => false,
        // The math calls no intrinsic that has an effect.
        Some("call") => instruction.contains(" @llvm."),
        _ => true,
    }
}

fn latency(line: &str) -> i32 {
    LATENCIES.iter().find(|(text, _)| line.contains(text)).map_or(1, |&(_, cycles)| cycles)
}

/// For each instruction, those in the run whose values it takes.
fn operands(run: &[String]) -> Vec<Vec<usize>> {
    let parts = run.iter().map(|line| definition(line).unwrap_or_default());
    let places: HashMap<&str, usize> = parts.clone().map(|(name, _)| name).zip(0..).collect();
    let taken = |instruction| {
        LOCAL.captures_iter(instruction).filter_map(|found| places.get(&found[1]).copied())
    };
    parts.map(|(_, instruction)| taken(instruction).collect()).collect()
}

/// Each instruction goes midway between its earliest start and the latest that delays no result.
fn order(run: &[String]) -> Vec<usize> {
    if run.len() == 1 {
        return vec![0];
    }
    let operands = operands(run);
    let latencies = run.iter().map(|line| latency(line)).collect_vec();
    let mut earliest = vec![0; run.len()];
    for (index, taken) in operands.iter().enumerate() {
        let ready = taken.iter().map(|&operand| earliest[operand] + latencies[operand]);
        earliest[index] = ready.max().unwrap_or(0);
    }
    // Counted from the run's end.
    let mut latest = latencies.iter().map(|cycles| -cycles).collect_vec();
    for (index, taken) in operands.iter().enumerate().rev() {
        for &operand in taken {
            latest[operand] = latest[operand].min(latest[index] - latencies[operand]);
        }
    }
    // A load waits for its first user, so that it holds no register until then.
    let priority =
        |&index: &usize| (run[index].contains(" = load "), earliest[index] + latest[index]);
    let mut order = Vec::new();
    for index in (0..run.len()).sorted_by_key(priority) {
        place(index, &operands, &mut order);
    }
    order
}

fn place(index: usize, operands: &[Vec<usize>], order: &mut Vec<usize>) {
    if !order.contains(&index) {
        operands[index].iter().for_each(|&operand| place(operand, operands, order));
        order.push(index);
    }
}
