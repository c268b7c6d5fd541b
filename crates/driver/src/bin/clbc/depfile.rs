//! The make rule of `-MD`.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

/// A rule for `target`, which is already in make's syntax.
pub fn rule(target: OsString, inputs: &[PathBuf], headers: &[PathBuf], phony: bool) -> OsString {
    let mut rule = target;
    rule.push(":");
    for file in inputs.iter().filter(|input| *input != Path::new("-")).chain(headers) {
        rule.extend([" \\\n  ".into(), escape(file)]);
    }
    rule.push("\n");
    for header in headers.iter().filter(|_| phony) {
        rule.extend([escape(header), ":\n".into()]);
    }
    rule
}

/// A path as one word of a makefile. make has no escape for a line break, so a wildcard stands in.
pub fn escape(path: &Path) -> OsString {
    let mut word = Vec::new();
    for &byte in path.strip_prefix(".").unwrap_or(path).as_os_str().as_bytes() {
        match byte {
            b'$' => word.extend(b"$$"),
            b'\n' | b'\r' | b';' => word.push(b'?'),
            b' ' | b'\t' | b'#' | b':' => {
                let backslashes = word.iter().rev().take_while(|&&before| before == b'\\').count();
                word.extend(std::iter::repeat_n(b'\\', backslashes + 1).chain([byte]));
            }
            _ => word.push(byte),
        }
    }
    OsString::from_vec(word)
}
