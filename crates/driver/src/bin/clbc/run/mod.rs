//! `clbc run`.

mod argument;
mod array;
mod buffer;
mod fault;
mod fence;
mod npy;
mod number;
mod output;
mod picture;

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::{Duration, Instant};

use clap::Args;
use clbc::run::{Kernel, NdRange, Program, Report, RunError, Scalar, Settings, Tile, Vectorize};
use clbc::{Options, Source};

use crate::failure::{Failure, log};
use crate::files::write_output;
use argument::{Argument, borrow};
use array::Array;
use number::parse_size;
use output::Output;

const VALUES: &str = "\
Each parameter of the kernel takes one NAME=VALUE:
  scalar, vector    n=1024   scale=0.5   tint=1,0.5,0,1
  struct            options=FILE.npy
  global, constant  x=FILE.npy   x=1,2,3   y=zeros:1024   y=zeros:480x640   y=like:x   y=x (the same buffer)   y=null
  local             scratch=BYTES
  image             in=FILE.png   in=FILE.npy   out=zeros:WIDTHxHEIGHT   out=like:in
                    and after any of them :ORDER and :TYPE, such as :bgra or :r:unsigned_int8
  sampler           s=linear,normalized,repeat   (the defaults are nearest, unnormalized and clamp_to_edge)

The compiler's options work too: -D, -I, -cl-std=, --accuracy, --selector; see clbc --help.
Without --print or --save, every buffer and image that the kernel may write is printed.

Examples:
  clbc run saxpy.cl a=2 x=x.npy y=y.npy --save y=result.npy
  clbc run blur.cl in=photo.png out=like:in --save out=blurred.png";

#[derive(Args)]
#[command(after_help = VALUES)]
pub struct Arguments {
    /// Source files, then the kernel's arguments
    #[arg(required = true, value_name = "FILE|NAME=VALUE")]
    words: Vec<String>,
    /// The kernel [default: the only one]
    #[arg(short, long, value_name = "NAME")]
    kernel: Option<String>,
    /// The global size, such as 1024 or 640x480 [default: that of the first buffer or image that the kernel may write]
    #[arg(long, value_name = "SIZE")]
    global: Option<String>,
    /// The size of a work-group
    #[arg(long, value_name = "SIZE")]
    local: Option<String>,
    /// The first global id
    #[arg(long, value_name = "SIZE")]
    offset: Option<String>,
    /// Print a buffer or image afterwards
    #[arg(long, value_name = "NAME")]
    print: Vec<String>,
    /// Write a buffer or image afterwards, as .npy or .png
    #[arg(long, value_name = "NAME=FILE")]
    save: Vec<String>,
    /// The most threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Whether work-items share vector registers: auto, always or never
    #[arg(long, value_name = "WHEN", default_value_t)]
    vectorize: Vectorize,
    /// The work-items that run together, such as 16x or 8x,2y [default: those that look fastest]
    #[arg(long, value_name = "TILE")]
    tile: Option<Tile>,
    /// Say on standard error which work-items run together, and why
    #[arg(long)]
    explain: bool,
    /// The most bytes that printf writes
    #[arg(long, value_name = "BYTES", default_value_t = Settings::default().print_limit)]
    print_limit: usize,
    /// Afterwards launch it N more times on the same inputs, and report the times on standard error
    #[arg(long, value_name = "N")]
    time: Option<NonZeroUsize>,
    /// Print the LLVM IR of the work-group function instead of running it
    #[arg(long)]
    emit_llvm: bool,
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Build(error) => error.into(),
            RunError::UnknownKernel { .. } | RunError::Argument { .. } | RunError::Range(_) => {
                Self::Usage(error.to_string())
            }
            _ => Self::Failed(error.to_string()),
        }
    }
}

/// Splits `NAME=VALUE`. A path with `=` in it has something else before it than a name.
fn assignment(word: &str) -> Option<(&str, &str)> {
    word.split_once('=')
        .filter(|(name, _)| name.chars().all(|letter| letter.is_alphanumeric() || letter == '_'))
}

pub fn run(command: &Arguments, options: &Options) -> Result<(), Failure> {
    let words = command.words.iter().map(String::as_str);
    let given: Vec<(&str, &str)> = words.clone().filter_map(assignment).collect();
    let files: Vec<&str> = words.filter(|word| assignment(word).is_none()).collect();
    let printed = command.print.iter().map(|name| Ok(Output::printed(name)));
    let saved = command.save.iter().map(|text| Output::saved(text));
    let mut outputs = printed.chain(saved).collect::<Result<Vec<_>, _>>()?;
    output::check_paths(&outputs, &files)?;

    fault::install_handler();
    let start = Instant::now();
    let program = build(&files, command, options)?;
    let kernel = choose_kernel(&program, command.kernel.as_deref())?;
    let build_time = start.elapsed();
    output::check_paths(&outputs, program.dependencies())?;

    let mut arguments = argument::load_all(&kernel, &given)?;
    if outputs.is_empty() {
        let results =
            arguments.iter().filter(|argument| argument.is_writable && argument.view().is_some());
        outputs.extend(results.map(|argument| Output::printed(&argument.name)));
    }
    output::check_contents(&outputs, &arguments)?;
    let range = range(command, &kernel, &arguments)?;
    if command.emit_llvm {
        return print(kernel.ir(&range, &mut borrow(&mut arguments))?.as_bytes());
    }

    let start = Instant::now();
    kernel.prepare(&range, &mut borrow(&mut arguments))?;
    let compile_time = start.elapsed();
    if command.explain {
        log(kernel.explain(&range, &mut borrow(&mut arguments))?.trim_end());
    }
    fault::watch(&arguments);
    // SAFETY: threads start only with the first launch.
    unsafe { fault::trial(&mut arguments, |moved| _ = launch(&kernel, &range, moved)) }?;
    let inputs = if command.time.is_some() { copy_contents(&mut arguments)? } else { Vec::new() };
    let (report, launch_time) = launch(&kernel, &range, &mut arguments)?;
    print(&report.printed.text)?;
    if report.missed_barrier {
        log(
            "clbc: warning: not all work-items of a group reach a barrier, which OpenCL leaves undefined; those that ended were not waited for",
        );
    }
    if report.printed.dropped > 0 {
        log(format_args!(
            "clbc: warning: {} more bytes of printf output were cut; see --print-limit",
            report.printed.dropped
        ));
    }
    output::write_all(&outputs, &arguments)?;

    if let Some(count) = command.time {
        let mut best = Duration::MAX;
        for _ in 0..count.get() {
            for (argument, input) in arguments.iter_mut().zip(&inputs) {
                // Comparing leaves what the kernel only reads in the caches of the cores that read it.
                if *argument.contents_mut() != *input.bytes {
                    argument.contents_mut().copy_from_slice(&input.bytes);
                }
            }
            best = best.min(launch(&kernel, &range, &mut arguments)?.1);
        }
        let (first_time, lanes) = (compile_time + launch_time, report.lanes);
        log(format_args!(
            "build {build_time:.1?}, first launch {first_time:.1?}, best launch {best:.2?}, lanes {lanes}"
        ));
    }
    Ok(())
}

/// Runs the kernel, and gives the time that it took.
fn launch(
    kernel: &Kernel,
    range: &NdRange,
    arguments: &mut [Argument],
) -> Result<(Report, Duration), Failure> {
    let mut borrowed = borrow(arguments);
    let start = Instant::now();
    // SAFETY: running the user's code is what the command is for; `fault` reports a stray access.
    let report = unsafe { kernel.launch(range, &mut borrowed) }?;
    let time = start.elapsed();
    fault::check_margins(arguments)?;
    Ok((report, time))
}

fn copy_contents(arguments: &mut [Argument]) -> Result<Vec<Array>, Failure> {
    let copy = |argument: &mut Argument| {
        let contents = argument.contents_mut();
        let mut copy =
            Array::zeros(Scalar::Uchar, vec![contents.len()]).map_err(Failure::Failed)?;
        copy.bytes.copy_from_slice(contents);
        Ok(copy)
    };
    arguments.iter_mut().map(copy).collect()
}

fn print(bytes: &[u8]) -> Result<(), Failure> {
    Ok(write_output(Path::new("-"), bytes)?)
}

fn build(files: &[&str], command: &Arguments, options: &Options) -> Result<Program, Failure> {
    let read = |&path: &&str| {
        if path == "-" {
            Source::from_reader("<stdin>", std::io::stdin())
        } else {
            Source::read(path)
        }
    };
    let sources = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let settings = Settings {
        threads: command.threads,
        vectorize: command.vectorize,
        tile: command.tile,
        print_limit: command.print_limit,
    };
    let program = Program::build(&sources, options, settings)?;
    program.warnings().iter().for_each(log);
    Ok(program)
}

fn choose_kernel(program: &Program, wanted: Option<&str>) -> Result<Kernel, Failure> {
    let kernels: Vec<Kernel> = program.kernels().collect();
    match (wanted, &kernels[..]) {
        (Some(name), _) => Ok(program.kernel(name)?),
        (None, [only]) => Ok(only.clone()),
        (None, []) => Err(Failure::Failed("the program has no kernel".into())),
        (None, _) => {
            let names: Vec<&str> = kernels.iter().map(|kernel| &*kernel.metadata().name).collect();
            Err(Failure::Usage(format!("choose a kernel with --kernel: {}", names.join(", "))))
        }
    }
}

fn range(command: &Arguments, kernel: &Kernel, arguments: &[Argument]) -> Result<NdRange, Failure> {
    let parse = |option: &str, text: &str, dimensions| {
        parse_size(text, dimensions).map_err(|cause| Failure::Usage(format!("{option}: {cause}")))
    };
    let global = match &command.global {
        Some(text) => parse("--global", text, None)?,
        None => {
            let advice = "give the number of work-items with --global";
            let mut results = arguments.iter().filter(|argument| argument.is_writable);
            let extent = results.find_map(|argument| argument.extent(kernel.dimensions()));
            let extent = extent.ok_or_else(|| Failure::Usage(advice.into()))?;
            extent.map_err(|cause| Failure::Usage(format!("{cause}; {advice}")))?
        }
    };
    let mut range = NdRange::new(&global);
    if let Some(text) = &command.local {
        range = range.local(&parse("--local", text, None)?);
    }
    if let Some(text) = &command.offset {
        range = range.offset(&parse("--offset", text, Some(global.len()))?);
    }
    Ok(range)
}
