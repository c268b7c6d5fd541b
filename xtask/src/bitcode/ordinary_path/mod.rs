//! Tunes the ordinary path of AVX2's long math functions, which is the blocks that run unless a lane is rare.
//!
//! Their time follows how many instructions are in flight and for how long. So [`constants`] spares the
//! broadcasts, and [`schedule`] interleaves the chains. Neither changes a result.

mod constants;
mod schedule;

use super::ir::{Module, symbols};
use super::template::Source;
use crate::manifest::Selector;
use constants::Pool;
use itertools::Itertools;
use regex_lite::{Captures, Regex};
use std::collections::HashMap;
use std::sync::LazyLock;

/// With fewer constants than this, a function gains more from an optimiser that can read them.
const MANY_CONSTANTS: usize = 4;

/// A value or a label. Those that are added here have names until the body is numbered again.
static LOCAL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"%([\w.]+)").expect("valid"));

/// Whether this is math for AVX2. Below that LLVM broadcasts no constant, and above it a broadcast is free.
pub fn is_tuned(selector: &Selector, source: &Source) -> bool {
    let has_avx2 = selector.features.iter().any(|feature| feature == "avx2");
    has_avx2 && selector.vector_bits == 256 && source.path.starts_with("gen/math/")
}

/// Rewrites the module's long functions, and adds the variables that they then read.
pub fn tune(module: &mut Module) {
    let mut pool = Pool::default();
    for item in module.items.iter_mut().filter(|item| !item.cold) {
        let mut blocks = blocks(&item.body);
        let path = ordinary_path(&blocks);
        let lines = path.iter().flat_map(|&index| &blocks[index].lines);
        if lines.flat_map(|line| constants::splats(line)).unique().count() < MANY_CONSTANTS {
            continue;
        }
        for (index, block) in blocks.iter_mut().enumerate() {
            if path.contains(&index) || has_polynomial(block) {
                block.lines = schedule::reordered(&pool.with_loads(&block.lines, &item.body));
            }
        }
        item.body = numbered(&blocks);
    }
    module.items.extend(pool.variables());
}

struct Block {
    /// The entry has none.
    label: Option<String>,
    lines: Vec<String>,
}

fn blocks(body: &str) -> Vec<Block> {
    let mut blocks = vec![Block { label: None, lines: Vec::new() }];
    for line in body.lines() {
        match line.strip_suffix(':') {
            Some(label) => blocks.push(Block { label: Some(label.into()), lines: Vec::new() }),
            None => blocks.last_mut().expect("the entry").lines.push(line.into()),
        }
    }
    blocks
}

/// The blocks from the entry on, as far as each branch has a likely side.
fn ordinary_path(blocks: &[Block]) -> Vec<usize> {
    let mut path = vec![0];
    while let Some(label) = likely_successor(&blocks[path[path.len() - 1]]) {
        let next = blocks.iter().position(|block| block.label.as_deref() == Some(label));
        match next.filter(|next| !path.contains(next)) {
            Some(next) => path.push(next),
            None => break,
        }
    }
    path
}

fn likely_successor(block: &Block) -> Option<&str> {
    let branch = block.lines.last()?.strip_prefix("  br ")?;
    let labels = branch.split("label %").skip(1).filter_map(|rest| rest.split(',').next());
    let labels = labels.collect_vec();
    if let [only] = labels[..] {
        return Some(only);
    }
    let weights = branch.split_once("\"branch_weights\", i32 ")?.1.strip_suffix('}')?;
    let (taken, not_taken) = weights.split_once(", i32 ")?;
    let is_unlikely = taken.parse::<u32>().ok()? < not_taken.parse().ok()?;
    Some(labels[usize::from(is_unlikely)])
}

/// Such a rare block repeats the ordinary path. With a second set of its constants, it would spill.
fn has_polynomial(block: &Block) -> bool {
    block.lines.iter().flat_map(|line| symbols(line)).any(|name| name.ends_with("_lanes"))
}

/// The name of the value that an instruction gives, and the rest of its line.
fn definition(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("  %")?.split_once(" = ")
}

/// The body, with its labels and values numbered in order, as LLVM demands.
fn numbered(blocks: &[Block]) -> String {
    let names = blocks.iter().flat_map(|block| {
        let values = block.lines.iter().filter_map(|line| Some(definition(line)?.0));
        block.label.as_deref().into_iter().chain(values)
    });
    // The parameters and the entry keep theirs.
    let first = names.clone().filter_map(|name| name.parse::<usize>().ok()).min().unwrap_or(0);
    let numbers: HashMap<&str, usize> = names.zip(first..).collect();
    let renumber = |found: &Captures| match numbers.get(&found[1]) {
        Some(number) => format!("%{number}"),
        None => found[0].to_owned(),
    };
    let mut body = String::new();
    for block in blocks {
        body.extend(block.label.as_deref().map(|label| format!("{}:\n", numbers[label])));
        body.extend(block.lines.iter().map(|line| LOCAL.replace_all(line, renumber) + "\n"));
    }
    body
}

#[cfg(test)]
mod tests {
    use super::*;

    fn splat(value: &str) -> String {
        format!("<{}>", vec![format!("double {value}"); 4].join(", "))
    }

    /// `V` is the type, and `A` to `E` are constants.
    fn spelled(text: &str) -> String {
        let constants = ["A", "B", "C", "D", "E"].into_iter().zip(1..);
        constants.fold(text.replace('V', "<4 x double>"), |text, (letter, value)| {
            text.replace(letter, &splat(&format!("{value}.0")))
        })
    }

    fn tuned(body: &str) -> Module {
        let text = format!("define V @f(V %0, i1 %1) {{\n{body}}}\n")
            + "!0 = !{!\"branch_weights\", i32 1, i32 2000}\n";
        let mut module = Module::parse(&spelled(&text)).unwrap();
        tune(&mut module);
        module
    }

    #[test]
    fn only_the_ordinary_path_is_reordered_and_loads_its_constants() {
        let module = tuned(
            "  %3 = fadd V %0, A
  %4 = fdiv V B, %0
  %5 = fmul V %3, %4
  br i1 %1, label %6, label %8, !prof !0
6:
  %7 = fmul V %5, E
  br label %8
8:
  %9 = phi V [ %7, %6 ], [ C, %2 ]
  %10 = fadd V %9, C
  %11 = fadd V %10, D
  ret V %11
",
        );
        let expected = "  %3 = load V, ptr @splat1, align 32
  %4 = fdiv V %3, %0
  %5 = load V, ptr @splat0, align 32
  %6 = fadd V %0, %5
  %7 = fmul V %6, %4
  br i1 %1, label %8, label %10, !prof !{!\"branch_weights\", i32 1, i32 2000}
8:
  %9 = fmul V %7, E
  br label %10
10:
  %11 = phi V [ %9, %8 ], [ C, %2 ]
  %12 = load V, ptr @splat2, align 32
  %13 = fadd V %11, %12
  %14 = load V, ptr @splat3, align 32
  %15 = fadd V %13, %14
  ret V %15
";
        assert_eq!(module.items[0].body, spelled(expected));
        assert_eq!(module.items[2].name, "splat1");
        assert_eq!(module.items[2].head, spelled("externally_initialized constant V B, align 32"));
    }

    #[test]
    fn a_rare_block_with_a_polynomial_loads_its_constants_too() {
        let module = tuned(
            "  %3 = call V @llvm.fma.v4f64(V A, V B, V C)
  %4 = fadd V %3, D
  br i1 %1, label %5, label %8, !prof !0
5:
  %6 = load V, ptr @series_double_lanes
  %7 = fmul V %6, A
  ret V %7
8:
  ret V %4
",
        );
        assert_eq!(module.items[0].body.matches("@splat0").count(), 2);
    }

    #[test]
    fn a_function_with_few_constants_stays() {
        let body = "  %3 = fadd V %0, A\n  %4 = fmul V %3, B\n  ret V %4\n";
        let module = tuned(body);
        assert_eq!((module.items.len(), &module.items[0].body), (1, &spelled(body)));
    }

    #[test]
    fn nothing_moves_across_a_store_or_a_call() {
        for barrier in ["  store V %0, ptr @g", "  %4 = call V @g(V %0)"] {
            let lines = ["  %3 = load V, ptr @g", barrier, "  %5 = fdiv V %3, %0"].map(spelled);
            assert_eq!(schedule::reordered(&lines), lines);
        }
    }
}
