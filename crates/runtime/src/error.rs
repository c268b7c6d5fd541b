//! Why a kernel cannot be run.

/// Why a kernel cannot be built or launched.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// The program does not build.
    #[error(transparent)]
    Build(#[from] clbc_compiler::Error),
    /// The options name a target whose code this machine cannot run.
    #[error("code for {0} does not run on this machine")]
    Target(String),
    /// The program has no kernel of that name.
    #[error("no kernel is named `{name}`; the program has: {}", if known.is_empty() { "none".into() } else { known.join(", ") })]
    UnknownKernel {
        /// The name asked for.
        name: String,
        /// The program's kernels.
        known: Vec<String>,
    },
    /// There are too many or too few arguments.
    #[error("`{kernel}` takes {expected} arguments, but got {given}")]
    ArgumentCount {
        /// The kernel.
        kernel: String,
        /// Its parameters.
        expected: usize,
        /// The arguments.
        given: usize,
    },
    /// An argument does not suit its parameter.
    #[error("argument {index} (`{parameter}`) takes {expected}, but got {given}")]
    Argument {
        /// Its position, from 0.
        index: usize,
        /// The parameter's type and name.
        parameter: String,
        /// What would suit.
        expected: String,
        /// What was passed.
        given: String,
    },
    /// The sizes of the launch contradict each other or the kernel.
    #[error("invalid range: {0}")]
    Range(String),
    /// The kernel or the launch needs more of something than the runtime gives.
    #[error("{what} of {needed} is over the limit of {limit}")]
    Limit {
        /// The resource.
        what: &'static str,
        /// In bytes or work-items.
        needed: usize,
        /// The most there is.
        limit: usize,
    },
    /// A function that uses work-item functions or barriers calls itself.
    #[error("`{0}` is recursive, which OpenCL C does not allow")]
    Recursion(String),
    /// The kernel's IR has a form that OpenCL C does not produce.
    #[error("the kernel's IR has a form that the runtime cannot split or widen")]
    ControlFlow,
    /// The launch did not start, since a function that the kernel seldom calls does not compile.
    #[error("the library's code for rare arguments does not compile: {0}")]
    RarePath(clbc_compiler::Error),
    /// The launch stopped before an access outside a piece of local memory, so its outputs are incomplete.
    #[error(
        "work-group {group:?} reaches {} {object}, which has {size} bytes: it accesses bytes {} to {}",
        if bytes.start < 0 { "before the start of" } else { "past the end of" }, bytes.start, bytes.end.saturating_sub(1)
    )]
    LocalAccess {
        /// The work-group's id.
        group: [usize; 3],
        /// The argument or variable.
        object: String,
        /// Its bytes.
        size: usize,
        /// The offsets from the first to the last byte that a work-item was about to access.
        bytes: std::ops::Range<isize>,
    },
    /// The launch stopped at a barrier that cannot be passed, so its outputs are incomplete.
    #[error(
        "work-items {:?} and {:?} of work-group {group:?} wait at different barriers; all must reach the same one",
        items[0], items[1]
    )]
    DifferentBarriers {
        /// The work-group's id.
        group: [usize; 3],
        /// The local ids of two that disagree.
        items: [[usize; 3]; 2],
    },
    /// The launch stopped at a barrier that a work-item went round, so its outputs are incomplete.
    #[error(
        "work-item {:?} of work-group {group:?} skips the barrier at which {:?} waits, and goes on to use local memory; all must reach it",
        items[0], items[1]
    )]
    SkippedBarrier {
        /// The work-group's id.
        group: [usize; 3],
        /// The local ids of one that skipped it and one that waits.
        items: [[usize; 3]; 2],
    },
    /// An image would have no pixels, too many, or too many dimensions.
    #[error("an image has 1 to 3 dimensions of 1 to 2^31 - 1 pixels, not {0:?}")]
    ImageSize(Vec<usize>),
    /// An image's data has the wrong length.
    #[error("the image holds {needed} bytes, but got {given}")]
    ImageData {
        /// What its size and format need.
        needed: usize,
        /// What was passed.
        given: usize,
    },
    /// The system refused this many bytes.
    #[error("cannot allocate {0} bytes")]
    OutOfMemory(usize),
}

impl RunError {
    pub(super) fn check_limit(what: &'static str, needed: usize, limit: usize) -> Result<(), Self> {
        if needed > limit { Err(Self::Limit { what, needed, limit }) } else { Ok(()) }
    }
}
