//! The top-level blocks of a bitcode file.

use anyhow::{Context, Result};

const MAGIC: &[u8] = b"BC\xC0\xDE";
const IDENTIFICATION: u32 = 13;
const SYMBOL_TABLE: u32 = 25;

/// The file without one kind of block. At the top level a block is one word with a 2-bit code, its
/// id and its abbreviation width, one word with its length in words, and its contents.
fn without(bitcode: &[u8], unwanted: u32) -> Option<Vec<u8>> {
    let mut kept = MAGIC.to_vec();
    let mut rest = bitcode.strip_prefix(MAGIC)?;
    while !rest.is_empty() {
        let word = |index: usize| Some(u32::from_le_bytes(*rest.get(4 * index..)?.first_chunk()?));
        let id = word(0)? >> 2 & 0x7f;
        let (block, after) = rest.split_at_checked(8 + 4 * word(1)? as usize)?;
        if id != unwanted {
            kept.extend(block);
        }
        rest = after;
    }
    Some(kept)
}

/// Drops the table that only link-time optimisers read, and that every other LLVM rebuilds anyway.
pub fn without_symbol_table(bitcode: &[u8]) -> Result<Vec<u8>> {
    without(bitcode, SYMBOL_TABLE).context("llvm-as wrote malformed bitcode")
}

/// Whether two files are equal but for the writer's patch version, which the identification block
/// holds and the string table repeats.
pub fn same_module(a: &[u8], b: &[u8]) -> bool {
    let modules = |file| without(file, IDENTIFICATION);
    let (Some(a), Some(b)) = (modules(a), modules(b)) else { return false };
    let is_patch = |at: usize| a[..at].ends_with(b"15.0.") && b[at].is_ascii_digit();
    a.len() == b.len() && (0..a.len()).all(|at| a[at] == b[at] || is_patch(at))
}
