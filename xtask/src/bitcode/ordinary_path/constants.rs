//! Turns a constant with equal lanes into a load that no optimiser can see through. LLVM would broadcast
//! it, which costs an instruction, where a whole vector in memory is just an operand.

use crate::bitcode::ir::{Item, Kind};
use indexmap::IndexSet;
use itertools::Itertools;
use regex_lite::Regex;
use std::sync::LazyLock;

/// The back end needs to read the constants of the others, such as shifts, shuffles and integer products.
const TAKES_MEMORY: [&str; 11] =
    ["fadd", "fsub", "fmul", "fdiv", "fcmp", "add", "sub", "and", "or", "xor", "select"];

/// The constants of 256 bits in an instruction that are better loaded.
pub fn splats(line: &str) -> impl Iterator<Item = &str> {
    static VECTOR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("<(float|double|i32|i64) [^<>]*>").expect("valid"));
    let opcode = super::definition(line).and_then(|(_, rest)| rest.split(' ').next());
    let takes_memory = opcode.is_some_and(|opcode| TAKES_MEMORY.contains(&opcode))
        || ["@llvm.fma.", "@llvm.x86.avx.blendv."].iter().any(|name| line.contains(name));
    let vectors = VECTOR.find_iter(line).map(|found| found.as_str());
    vectors.filter(move |vector| takes_memory && type_of_splat(vector).is_some())
}

/// All ones is left out: it is how the IR writes `not`.
fn type_of_splat(vector: &str) -> Option<String> {
    let lanes = vector.trim_matches(['<', '>']).split(", ");
    let (element, value) = lanes.clone().all_equal_value().ok()?.split_once(' ')?;
    let count = if ["float", "i32"].contains(&element) { 8 } else { 4 };
    (lanes.count() == count && value != "-1").then(|| format!("<{count} x {element}>"))
}

/// A module's loaded constants.
#[derive(Default)]
pub struct Pool {
    splats: IndexSet<String>,
    /// How many loads there are, which gives the next its name.
    loads: usize,
}

impl Pool {
    /// A block of the function with that body, with a load ahead of each use of a constant.
    pub fn with_loads(&mut self, block: &[String], body: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for line in block.iter().flat_map(|line| with_explicit_mask(line, body)) {
            let mut rewritten = line.clone();
            for splat in splats(&line).unique() {
                let ty = type_of_splat(splat).expect("filtered");
                let (index, _) = self.splats.insert_full(splat.into());
                let name = format!("%load{}", self.loads);
                self.loads += 1;
                lines.push(format!("  {name} = load {ty}, ptr @splat{index}, align 32"));
                rewritten = rewritten.replace(splat, &name);
            }
            lines.push(rewritten);
        }
        lines
    }

    /// The variables that the loads read.
    pub fn variables(&self) -> impl Iterator<Item = Item> {
        self.splats.iter().enumerate().map(|(index, splat)| {
            let ty = type_of_splat(splat).expect("filtered");
            Item {
                name: format!("splat{index}"),
                kind: Kind::Internal,
                function: false,
                head: format!("externally_initialized constant {ty} {splat}, align 32"),
                body: String::new(),
                outlined: false,
                cold: false,
                convergent: false,
                features: None,
            }
        })
    }
}

/// Writes `fabs` as an `and`, whose mask can be loaded too. Not where the result is read as integers,
/// since their arithmetic gains from a sign that is known.
fn with_explicit_mask(line: &str, body: &str) -> Vec<String> {
    static FABS: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"^  (%\d+) = call (<8 x float>|<4 x double>) @llvm\.fabs\..* (%\d+)\)$";
        Regex::new(pattern).expect("valid")
    });
    let Some((_, [result, real, x])) = FABS.captures(line).map(|found| found.extract()) else {
        return vec![line.into()];
    };
    if body.contains(&format!("bitcast {real} {result} to ")) {
        return vec![line.into()];
    }
    let (integer, mask) = match real {
        "<8 x float>" => ("<8 x i32>", vec![format!("i32 {}", i32::MAX); 8]),
        _ => ("<4 x i64>", vec![format!("i64 {}", i64::MAX); 4]),
    };
    vec![
        format!("  {result}.bits = bitcast {real} {x} to {integer}"),
        format!("  {result}.masked = and {integer} {result}.bits, <{}>", mask.join(", ")),
        format!("  {result} = bitcast {integer} {result}.masked to {real}"),
    ]
}
