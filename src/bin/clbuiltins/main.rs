//! The `clbuiltins` command.

mod export;
mod failure;
mod files;
mod flags;
mod libdevice;
mod list;
mod rocm;
mod target;
mod which;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use failure::Failure;

/// OpenCL C builtin libraries as LLVM bitcode, for LLVM 15 and later.
#[derive(Parser)]
#[command(name = "clbuiltins", version, after_help = EXAMPLES)]
enum Command {
    /// List the selectors with their libraries, sizes and capabilities
    List(list::Arguments),
    /// Write a selector's libraries and print their paths in link order
    Export(export::Arguments),
    /// Print the arguments with which clang compiles a kernel, or C and C++, with our libraries
    Flags(flags::Arguments),
    /// Say which library defines a builtin
    Which(which::Arguments),
    /// Write the math under C's names and the vector function ABI's, and print the paths
    ExportLibm(export::LibmArguments),
    /// Write a folder that clang's --rocm-device-lib-path accepts
    ExportRocm {
        /// The folder, which is made if need be
        dir: PathBuf,
        /// Fix the math as precise or fast [default: clang's unsafe-math options choose]
        #[arg(long, value_name = "NAME")]
        accuracy: Option<clbuiltins::Accuracy>,
    },
    /// Write the file that stands in for NVIDIA's libdevice, in CUDA's layout, and print its path
    ExportLibdevice(libdevice::Arguments),
    /// Report the ROCm installation on this machine
    Rocm(rocm::Arguments),
    /// Print a script that completes this command in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

const EXAMPLES: &str = "\
Examples:
  clang $(clbuiltins flags gfx90a) -O2 -c kernel.cl
  clang $(clbuiltins flags host --language c) -O2 program.c -lm
  llvm-link kernel.bc $(clbuiltins export host libs) -o linked.bc

Exit status: 0 on success, 1 on failure, 2 for bad usage or an unknown name.";

/// Does the work and returns what to print, so that a closed pipe cannot cut the work short.
fn run(command: Command) -> Result<Vec<u8>, Failure> {
    match command {
        Command::List(arguments) => Ok(list::run(&arguments)),
        Command::Export(arguments) => export::run(&arguments),
        Command::Flags(arguments) => flags::run(&arguments),
        Command::Which(arguments) => which::run(&arguments),
        Command::ExportLibm(arguments) => export::libm(&arguments),
        Command::ExportRocm { dir, accuracy } => export::rocm_folder(&dir, accuracy),
        Command::ExportLibdevice(arguments) => libdevice::run(&arguments),
        Command::Rocm(arguments) => rocm::run(arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "clbuiltins", &mut script);
            Ok(script)
        }
    }
}

fn print(text: Vec<u8>) -> Result<(), Failure> {
    let mut stdout = io::stdout();
    match stdout.write_all(&text).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::file("write", "standard output".as_ref(), error))
        }
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    match run(Command::parse()).and_then(print) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            failure::tell("error", &failure);
            failure.exit_code()
        }
    }
}
