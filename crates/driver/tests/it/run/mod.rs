//! The CPU runtime. Every kernel here stays inside its buffers, which is all that a launch asks.

mod barriers;
mod command;
mod groups;
mod host;
mod images;
mod large;
mod launch;
mod locals;
mod model;
mod random;
mod tiles;
mod values;
mod vectors;

use clbc::run::{Arg, Buffer, Kernel, NdRange, Program, Report, RunError, Settings, Vectorize};
use clbc::{Options, Source};

const BOTH: [Vectorize; 2] = [Vectorize::Never, Vectorize::Always];

fn program(source: &str, options: &str, vectorize: Vectorize) -> Program {
    program_with(source, options, Settings { vectorize, ..Settings::default() })
}

fn program_with(source: &str, options: &str, settings: Settings) -> Program {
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

/// What a kernel leaves in its one argument, which starts as `count` zeros. Both ways of running must agree.
fn results(source: &str, options: &str, range: &NdRange, count: usize) -> Vec<i32> {
    let [alone, in_lanes] = BOTH.map(|vectorize| {
        let kernel = program(source, options, vectorize).kernel("k").unwrap();
        let mut out = Buffer::zeroed(4 * count).unwrap();
        launch(&kernel, range, &mut [Arg::Buffer(&mut out)])
            .unwrap_or_else(|error| panic!("{error}\n{source}"));
        out.as_slice::<i32>().to_vec()
    });
    assert_eq!(alone, in_lanes, "{source}");
    alone
}

fn launch(kernel: &Kernel, range: &NdRange, arguments: &mut [Arg]) -> Result<Report, RunError> {
    // SAFETY: see the top of this file.
    unsafe { kernel.launch(range, arguments) }
}
