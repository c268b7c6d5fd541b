//! The options of builds, as hosts written for other platforms pass them.

use clbc_compiler::{Compiler, Error, Macro, Options};

use crate::environment::BUILD_OPTIONS;

/// The starts of other vendors' options that only tune their compilers, and that change no result.
const FOREIGN_PREFIXES: [&str; 12] = [
    "-cl-nv-",
    "-nv-",
    "-cl-intel-",
    "-ze-",
    "-cl-arm-",
    "-cl-qcom-",
    "-qcom-",
    "-fbin-",
    "-fno-bin-",
    "-save-temps",
    "-auto-prefetch-level=",
    "-fkernel-",
];
const FOREIGN_SWITCHES: [&str; 8] = [
    "-O5",
    "-legacy",
    "-frontend=edg",
    "-profiling",
    "-funroll-loops",
    "-fno-unroll-loops",
    "-cl-no-signed-zeroes",
    "-cl-no-strict-aliasing",
];
/// The same for options that take the next word.
const FOREIGN_WITH_VALUE: [&str; 3] = ["-s", "-mllvm", "-cl-nv-arch"];

/// Recent releases of clang made errors of these warnings, and kernels written for other platforms have them.
const LENIENCE: [&str; 3] = [
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=int-conversion",
    "-Wno-error=implicit-int",
];

const CREATE_LIBRARY: &str = "-create-library";
const ENABLE_LINK_OPTIONS: &str = "-enable-link-options";

/// The options of `clBuildProgram` or `clCompileProgram`.
pub fn for_build(line: &str) -> Result<Options, Error> {
    let options = parse(Options::split_line(line)?)?;
    // It finds the options that contradict each other.
    Compiler::new(&options)?;
    Ok(options)
}

/// The options of `clLinkProgram`, and whether they ask for a library.
pub fn for_link(line: &str) -> Result<(Options, bool), Error> {
    let mut words = Options::split_line(line)?;
    let mut take = |switch: &str| words.extract_if(.., |word| word == switch).count() > 0;
    let (is_library, enables_options) = (take(CREATE_LIBRARY), take(ENABLE_LINK_OPTIONS));
    if enables_options && !is_library {
        return Err(Error::Option(format!("{ENABLE_LINK_OPTIONS} needs {CREATE_LIBRARY}")));
    }
    parse(words).map(|options| (options, is_library))
}

fn parse(mut words: Vec<String>) -> Result<Options, Error> {
    words.extend(Options::split_line(&BUILD_OPTIONS)?);
    if !words.iter().any(|word| word == "-Werror") {
        words.splice(..0, LENIENCE.map(String::from));
    }
    let (mut options, unknown) = Options::parse_known(words)?;
    let mut unknown = unknown.iter().map(String::as_str);
    while let Some(word) = unknown.next() {
        if FOREIGN_WITH_VALUE.contains(&word) {
            unknown.next();
        } else if !FOREIGN_SWITCHES.contains(&word)
            && !FOREIGN_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        {
            return Err(Error::Option(format!("unknown option {word:?}")));
        }
    }
    // This macro tells the device's version, not the language's.
    let version = [
        Macro::Undefine("__OPENCL_VERSION__".into()),
        Macro::Define("__OPENCL_VERSION__=300".into()),
    ];
    options.macros.splice(..0, version);
    Ok(options)
}
