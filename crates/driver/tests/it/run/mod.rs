//! The CPU runtime. Every kernel here stays inside its arguments, which is all that a launch asks.

mod barriers;
mod command;
mod images;
mod launch;
mod model;
mod random;
mod vectors;

use clbc::run::{Arg, Kernel, NdRange, Program, Report, RunError, Settings, Vectorize};
use clbc::{Options, Source};

const BOTH: [Vectorize; 2] = [Vectorize::Never, Vectorize::Always];

fn program(source: &str, options: &str, vectorize: Vectorize) -> Program {
    let settings = Settings { vectorize, ..Settings::default() };
    let built = Program::build(
        &[Source::new("test.cl", source)],
        &Options::parse_line(options).unwrap(),
        settings,
    );
    built.unwrap_or_else(|error| panic!("{error}\n{source}"))
}

fn kernel(source: &str, vectorize: Vectorize) -> Kernel {
    program(source, "", vectorize).kernels().next().unwrap()
}

fn launch(kernel: &Kernel, range: &NdRange, arguments: &mut [Arg]) -> Result<Report, RunError> {
    // SAFETY: see the top of this file.
    unsafe { kernel.launch(range, arguments) }
}
