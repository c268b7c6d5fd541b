//! `clbc FILE… -o OUT`.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use clbc::{Compiler, Emit, Language, Options, Source};

use crate::failure::{Failure, log};
use crate::files::{check_outputs, protect_inputs, write_output};
use crate::{depfile, metadata};

/// The options that the library parses, for `--help`.
pub const COMPILER_OPTIONS: &str = "\
Target (the default is this machine's processor):
  -mcpu=NAME                A GPU or target id (gfx90a:xnack+, tahiti, cypress, sm_90), x86-64-v3 or host
  --selector NAME           A selector, such as CPU64_Library_AVX2; see `clbuiltins list`
  -mwavefrontsize64         Waves of 64 on GPUs that have both sizes
  -mcode-object-version=N   4, 5 or 6; the default is 5, but 4 for gfx7 and gfx8, and 6 for generic GPUs

Language:
  -cl-std=VERSION           CL1.0, CL1.1, CL1.2 (the default), CL2.0 or CL3.0
  -D NAME[=VALUE], -U NAME, -I DIR, -include FILE
  -w, -Werror, -WNAME       Warnings, as in clang

Code:
  -O0 -O1 -O2 -O3 -Os -Oz   The default is -O2
  -g, -gline-tables-only    Debug information
  -cl-fast-relaxed-math, -cl-finite-math-only, -cl-unsafe-math-optimizations, -cl-denorms-are-zero,
  -cl-fp32-correctly-rounded-divide-sqrt, -cl-mad-enable and OpenCL's other build options
  --accuracy=NAME           Of the math: precise (the default), fast (the default with unsafe math) or reproducible
  --builtins=WHICH          embedded (the default), rocm (this machine's), whole or none
  --builtins-folder=DIR     Libraries that you built, named like the embedded ones
  --rocm-path=DIR, --rocm-device-lib-path=DIR
                            Where ROCm is; either implies --builtins=rocm
  --allow-undefined         Let an object refer to functions that no input defines

clang's single dash works too: -emit-llvm, -MD, -MF, -MT, -MP.
The exit code is 0 on success, 1 if the build fails, and 2 for a wrong option or an unknown name.

Examples:
  clbc -mcpu=gfx90a kernel.cl -o kernel.hsaco
  clbc --selector CPU64_Library_AVX2 -S kernel.cl -o -";

#[derive(Args)]
pub struct Arguments {
    /// OpenCL C, LLVM IR (.ll) or bitcode files, linked together; - is standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,
    /// The output; - is standard output [default: the first input's name with the output's suffix]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a relocatable object, even where the default is an HSA code object
    #[arg(short = 'c')]
    object: bool,
    /// Write assembly
    #[arg(short = 'S')]
    text: bool,
    /// Write bitcode, or with -S textual IR
    #[arg(long)]
    emit_llvm: bool,
    /// The language of all inputs, whatever their names
    #[arg(short = 'x', value_name = "LANGUAGE")]
    language: Option<InputLanguage>,
    /// Also write the kernels' names, arguments and sizes as JSON
    #[arg(long, value_name = "FILE")]
    kernels: Option<PathBuf>,
    /// Also write a make rule that lists the included files
    #[arg(long = "MD", alias = "MMD")]
    write_rule: bool,
    /// Where the rule goes [default: the output's name with the suffix .d]
    #[arg(long = "MF", value_name = "FILE", requires = "write_rule")]
    rule_file: Option<PathBuf>,
    /// The rule's target [default: the output]
    #[arg(long = "MT", value_name = "TARGET", requires = "write_rule")]
    rule_target: Option<OsString>,
    /// Add an empty rule for each included file
    #[arg(long = "MP", requires = "write_rule")]
    phony_rules: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputLanguage {
    Cl,
    Ir,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<(), Failure> {
    let compiler = Compiler::new(options)?;
    let emit = match (arguments.emit_llvm, arguments.text) {
        (true, true) => Emit::Ir,
        (true, false) => Emit::Bitcode,
        (false, true) => Emit::Assembly,
        (false, false) if arguments.object => Emit::Object,
        (false, false) => compiler.loadable(),
    };
    let default = default_output(&arguments.inputs[0], &compiler, emit);
    let path = arguments.output.as_ref().unwrap_or(&default);
    // Standard output has no name to give to a rule.
    let made = if path == Path::new("-") { &default } else { path };
    let rule_file = arguments
        .write_rule
        .then(|| arguments.rule_file.clone().unwrap_or_else(|| made.with_extension("d")));
    let outputs = [Some(path.as_path()), arguments.kernels.as_deref(), rule_file.as_deref()];
    let outputs: Vec<&Path> = outputs.into_iter().flatten().collect();
    protect_inputs(&arguments.inputs, &outputs)?;
    protect_inputs(&compiler.library_files(), &outputs)?;
    check_outputs(&outputs)?;
    let sources = arguments
        .inputs
        .iter()
        .map(|input| read(input, arguments.language))
        .collect::<Result<Vec<_>, _>>()?;
    let output = compiler.build(&sources, emit)?;
    protect_inputs(&output.dependencies, &outputs)?;
    output.warnings.iter().for_each(log);
    if let Some(file) = &arguments.kernels {
        write_output(file, metadata::json(&output.kernels).as_bytes())?;
    }
    if let Some(file) = &rule_file {
        let target = arguments.rule_target.clone().unwrap_or_else(|| depfile::escape(made));
        let rule =
            depfile::rule(target, &arguments.inputs, &output.dependencies, arguments.phony_rules);
        write_output(file, rule.as_encoded_bytes())?;
    }
    // The output comes last, so that it is as it was if anything fails.
    Ok(write_output(path, &output.bytes)?)
}

fn read(input: &Path, language: Option<InputLanguage>) -> clbc::Result<Source> {
    let source = if input == Path::new("-") {
        Source::from_reader("<stdin>", io::stdin())?
    } else {
        Source::read(input)?
    };
    Ok(match language {
        Some(InputLanguage::Cl) => source.with_language(Language::OpenCl),
        Some(InputLanguage::Ir) => source.with_language(Language::Ir),
        None => source,
    })
}

fn default_output(input: &Path, compiler: &Compiler, emit: Emit) -> PathBuf {
    let suffix = match emit {
        Emit::Ir => "ll",
        Emit::Bitcode => "bc",
        _ if !compiler.plan().selector.architecture().facts().has_objects => "ptx",
        Emit::Assembly => "s",
        Emit::Object => "o",
        Emit::CodeObject => "hsaco",
    };
    Path::new(input.file_name().filter(|name| *name != "-").unwrap_or("a".as_ref()))
        .with_extension(suffix)
}
