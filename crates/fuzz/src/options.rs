//! The driver's options: any line gives a compiler or an error, whatever blanks precede it.

use crate::{Target, texts};
use clbc::{Compiler, Options};

pub const TARGET: Target = Target { name: "options", seeds, check };

fn seeds() -> Vec<Vec<u8>> {
    texts(&[
        "-mcpu=gfx90a:xnack+ -O3 -cl-std=CL2.0 -D 'N=(1 + 2)' -I\"a b\" -mcode-object-version=4 -Wall",
        "--selector CPU64_Library_AVX2 -target x86_64-unknown-linux-gnu -cl-fast-relaxed-math -g -UX",
    ])
}

fn check(input: &[u8]) {
    let line = String::from_utf8_lossy(input);
    let outcome = |line: &str| {
        let compiler = Options::parse_line(line).and_then(|options| Compiler::new(&options));
        compiler.ok().map(|compiler| format!("{:?}", compiler.options()))
    };
    // A byte order mark counts only at the very start.
    let padded = format!("\u{feff} \r\n{}", line.trim_start_matches('\u{feff}'));
    assert_eq!(outcome(&line), outcome(&padded));
}
