//! Gets the text and the address of each instruction from LLVM's tools.

use std::collections::HashMap;
use std::ops::Range;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// An instruction, at an address from the start of the image.
pub struct Line {
    pub address: usize,
    pub size: usize,
    pub text: String,
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Reads the output of `llvm-objdump -d`.
pub fn of_disassembly(listing: &str) -> Vec<Line> {
    let line = |line: &str| {
        let (text, comment) = line.split_once("// ")?;
        let (address, encoding) = comment.split_once(':')?;
        let words = encoding.split_whitespace().take_while(|word| !word.starts_with(['<', ';']));
        let address = usize::from_str_radix(address, 16).ok()?;
        // LLVM 22 remarks on a read of a lane into m0, which earlier releases generate.
        let text = text
            .trim()
            .replace("/*Invalid register, operand has 'SReg_32_XM0' register class*/", "");
        Some(Line { address, size: 4 * words.count(), text })
    };
    listing.lines().filter_map(line).collect()
}

/// Reads the output of `llvm-mc --show-encoding`. What the linker filled in is taken from the image.
pub fn of_assembly(
    listing: &str,
    functions: &HashMap<String, Range<usize>>,
    image: &[u8],
) -> Result<Vec<Line>> {
    let (mut lines, mut address) = (Vec::new(), 0);
    for line in listing.lines().map(str::trim) {
        if let Some(function) = line.strip_suffix(':').and_then(|label| functions.get(label)) {
            address = function.start;
        } else if line == ".end_amd_kernel_code_t" {
            address += 256;
        } else if let Some((text, encoding)) = line.split_once("; encoding: ") {
            let (mut text, size) = (text.trim().to_owned(), encoding.split(',').count());
            if encoding.ends_with("A,A,A,A]") {
                let literal = image.get(address + 4..).and_then(<[u8]>::first_chunk);
                let literal =
                    u32::from_le_bytes(*literal.context("the assembly is past the image")?);
                text = format!("{}, {literal:#x}", text.rsplit_once(", ").unwrap_or_default().0);
            }
            lines.push(Line { address, size, text });
            address += size;
        }
    }
    Ok(lines)
}
