//! Runs LLVM 15's tools, and caches their output by the hash of their input.

use super::ir::Module;
use super::template::{Source, without_comment_lines};
use super::{known, ordinary_path};
use crate::manifest::{Accuracy, Manifest, Selector};
use crate::{root, setup};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// The oldest LLVM that must read the blobs.
pub const LLVM: u32 = 15;

/// Enough to make the bodies small. Inlining, unrolling and the like are left to the user's
/// optimiser, which knows the processor; so most functions stay the same from layer to layer.
/// Only loops under `#pragma unroll` are unrolled. clang writes a vector's `?:` as bitwise operations,
/// which become a select only before inlining lets several share a mask.
const PASSES: &str = "function(lower-expect,instcombine),always-inline,function(sroa,early-cse,simplifycfg,instcombine,\
    loop-unroll<O1>,simplifycfg,instcombine,simplifycfg,early-cse,instcombine,adce),globaldce,constmerge";

/// The blobs hold no alias scopes, which inlining would make of each returned struct.
const OPT_FLAGS: [&str; 4] =
    ["-S", "-unroll-threshold=0", "-discard-value-names", "-enable-noalias-to-md-conversion=false"];

/// LLVM 15 and the cache.
pub struct Toolchain {
    clang: PathBuf,
    opt: PathBuf,
    assembler: PathBuf,
    version: Vec<u8>,
    cache: PathBuf,
}

impl Toolchain {
    /// Finds or installs the tools.
    pub fn new() -> Result<Self> {
        let clang = setup::llvm_tool(LLVM, "clang")?;
        let cache = root().join("target/bitcode-cache");
        fs::create_dir_all(&cache)?;
        Ok(Self {
            version: filter(Command::new(&clang).arg("--version"), b"")?,
            opt: setup::llvm_tool(LLVM, "opt")?,
            assembler: setup::llvm_tool(LLVM, "llvm-as")?,
            clang,
            cache,
        })
    }

    /// Compiles each source that one of the selector's libraries draws on. A source that cannot tell
    /// the accuracies apart is compiled without the accuracy's macro, and so comes from the cache.
    pub fn compile_all(
        &self,
        manifest: &Manifest,
        selector: &Selector,
        accuracy: &Accuracy,
        sources: &[Source],
    ) -> Result<Vec<(String, Module)>> {
        let folders = manifest.folders(selector);
        let flags = clang_flags(manifest, selector);
        let define = accuracy.define.iter().map(|name| format!("-D{name}"));
        let with_accuracy = flags.iter().cloned().chain(define).collect_vec();
        let header = self.cached(&[flags.join(" ").as_bytes()], "pch", || {
            let mut clang = Command::new(&self.clang);
            clang.args(&flags).args(["-Xclang", "-emit-pch", "-S", "-o", "-", "-"]);
            filter(&mut clang, b"#include <opencl-c.h>\n")
        })?;
        let wanted = |source: &&Source| folders.iter().any(|folder| folder == source.folder());
        (sources.par_iter().filter(wanted))
            .map(|source| {
                let text = source.expand(manifest, &selector.architecture)?;
                let flags = if reads_accuracy(&text, accuracy) { &with_accuracy } else { &flags };
                let module = self.compile(&text, flags, &header);
                let context =
                    || format!("compiling builtins/{} for {}", source.path, selector.name);
                let mut module = module.with_context(context)?;
                if ordinary_path::is_tuned(selector, source) {
                    ordinary_path::tune(&mut module);
                }
                Ok((source.folder().to_owned(), module))
            })
            .collect()
    }

    fn compile(&self, text: &str, flags: &[String], header: &Path) -> Result<Module> {
        let joined = flags.join(" ") + &OPT_FLAGS.join(" ");
        let code = without_comment_lines(text);
        let key = [code.as_bytes(), joined.as_bytes(), PASSES.as_bytes()];
        let file = self.cached(&key, "ll", || {
            let mut clang = Command::new(&self.clang);
            clang.args(flags).args(["-Xclang", "-fno-validate-pch", "-include-pch"]).arg(header);
            let bitcode =
                filter(clang.args(["-c", "-emit-llvm", "-o", "-", "-"]), text.as_bytes())?;
            filter(Command::new(&self.opt).args(OPT_FLAGS).args(["-passes", PASSES]), &bitcode)
        })?;
        let printed = fs::read_to_string(file)?;
        known::check(&printed)?;
        Module::parse(&printed)
    }

    /// Turns IR into verified bitcode.
    pub fn assemble(&self, text: &str) -> Result<Vec<u8>> {
        let flag = "-preserve-bc-uselistorder=false";
        let assemble = || filter(Command::new(&self.assembler).arg(flag), text.as_bytes());
        Ok(fs::read(self.cached(&[text.as_bytes(), flag.as_bytes()], "bc", assemble)?)?)
    }

    fn cached(
        &self,
        key: &[&[u8]],
        extension: &str,
        make: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<PathBuf> {
        let hash = xxhash_rust::xxh3::xxh3_128(&[&key.join(&0)[..], &self.version].concat());
        let path = self.cache.join(format!("{hash:032x}.{extension}"));
        if !path.exists() {
            let mut file = tempfile::NamedTempFile::new_in(&self.cache)?;
            file.write_all(&make()?)?;
            file.persist(&path)?;
        }
        Ok(path)
    }
}

/// Whether a text uses the macro through which the sources read the accuracy.
pub fn reads_accuracy(text: &str, accuracy: &Accuracy) -> bool {
    let Some(name) = &accuracy.read_as else { return false };
    let is_use = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        let mut words = code.split(|c: char| !c.is_alphanumeric() && !"_#".contains(c));
        match words.next() {
            Some("#define" | "#undef" | "#ifndef") => words.skip(1).any(|word| word == name),
            first => first.into_iter().chain(words).any(|word| word == name),
        }
    };
    text.lines().any(is_use)
}

/// The arguments that choose a selector's front end.
pub fn target_flags(selector: &Selector) -> Vec<String> {
    let (triple, cpu) = match &selector.front_end {
        Some(front_end) => (&front_end.triple, &front_end.cpu),
        None => (&selector.triple, &selector.cpu),
    };
    let mut flags = ["-target", triple, "-nogpulib", "-fintegrated-as", "-Qunused-arguments"]
        .map(String::from)
        .to_vec();
    let mut front_end = vec!["-target-cpu".to_owned(), cpu.clone()];
    for feature in &selector.features {
        front_end.extend(["-target-feature".to_owned(), format!("+{feature}")]);
    }
    flags.extend(front_end.into_iter().flat_map(|flag| ["-Xclang".to_owned(), flag]));
    flags
}

fn clang_flags(manifest: &Manifest, selector: &Selector) -> Vec<String> {
    let mut flags = target_flags(selector);
    let fixed = "-x cl -cl-std=CL3.0 -cl-no-stdinc -O1 -Xclang -disable-llvm-passes \
        -Xclang -disable-lifetime-markers -fno-strict-aliasing -ffp-contract=off -fno-builtin -fsigned-char \
        -cl-fp32-correctly-rounded-divide-sqrt -fno-stack-protector -ferror-limit=5 \
        -Wall -Werror -Wno-psabi -Wno-unused-function -Wno-unused-variable -Wno-constant-logical-operand -Wno-bitwise-instead-of-logical \
        -D__opencl_c_named_address_space_builtins=1 -Xclang";
    flags.extend(fixed.split_whitespace().map(String::from));
    let extensions = manifest.extensions(selector).map(|name| format!(",+{name}")).join("");
    let extensions = extensions + super::quirks::library_extensions(selector);
    // opencl-c.h declares the image functions whether or not the target has images.
    flags.push(format!("-cl-ext=-all,+__opencl_c_int64,+__opencl_c_images{extensions}"));
    flags.push(format!("-DVECTOR_BITS={}", selector.vector_bits));
    flags.push(format!("-DPOINTER_BITS={}", selector.pointer_bits));
    flags.extend(selector.capabilities.iter().map(|name| format!("-DHAS_{}", name.to_uppercase())));
    flags.extend(selector.defines.iter().map(|name| format!("-D{name}")));
    flags
}

/// Runs a tool from standard input to standard output.
pub fn filter(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input)?;
    file.rewind()?;
    let output = command.stdin(file).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}
