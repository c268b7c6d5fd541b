//! What can go wrong in choosing libraries.

use alloc::{string::String, vec::Vec};

use crate::LibrarySelector;
use crate::signature::SignatureError;

/// The longest name that an error repeats or compares with the valid ones.
const NAME_LIMIT: usize = 80;

/// Why there are no libraries for a request.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name that is not in the tables.
    #[error("unknown {kind} {name:?}; try {}", .valid.join(", "))]
    UnknownName {
        /// What was expected, such as `selector`.
        kind: &'static str,
        /// What was given, cut to 80 characters.
        name: String,
        /// The nearest valid names, or all of them where none is near.
        valid: Vec<&'static str>,
    },
    /// A feature in a target id that the GPU lacks, that has no sign or that comes twice.
    #[error("bad feature {feature:?} for {gpu}, which takes {valid}")]
    BadTargetFeature {
        /// The GPU.
        gpu: &'static str,
        /// The feature as given, cut to 80 characters.
        feature: String,
        /// What the GPU takes.
        valid: &'static str,
    },
    /// The selector's libraries do not serve that GPU.
    #[error("{selector} does not serve {gpu}; {instead} does")]
    WrongSelector {
        /// The selector that was asked for.
        selector: LibrarySelector,
        /// The GPU.
        gpu: &'static str,
        /// The GPU's own selector.
        instead: LibrarySelector,
    },
    /// An option that the GPU cannot honour.
    #[error("{gpu} does not support {option}")]
    UnsupportedOption {
        /// The GPU.
        gpu: &'static str,
        /// The option, in words.
        option: &'static str,
    },
    /// A target or an option under which [`Accuracy::Reproducible`](crate::Accuracy) cannot keep its promise.
    #[error("the accuracy `reproducible` is not available: {cause} {obstacle}")]
    NotReproducible {
        /// The selector, the GPU or the option.
        cause: &'static str,
        /// What it does.
        obstacle: &'static str,
    },
    /// A GPU that is newer than the LLVM at hand.
    #[error("{gpu} needs LLVM {needed} or later, and this is LLVM {llvm}")]
    LlvmTooOld {
        /// The GPU.
        gpu: &'static str,
        /// The first release that knows it.
        needed: u32,
        /// The release at hand.
        llvm: u32,
    },
    /// The selector's libraries were left out of this build.
    #[error("{} is not embedded; enable the `{}` feature of clbuiltins", .0, .0.family())]
    FamilyDisabled(LibrarySelector),
    /// A text that is no [`Signature`](crate::Signature).
    #[error(transparent)]
    BadSignature(#[from] SignatureError),
    /// No selector serves this machine's processor.
    #[error("no selector serves this machine's processor; name one")]
    UnsupportedHost,
}

impl Error {
    pub(crate) fn unknown(
        kind: &'static str,
        name: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Self {
        let name = excerpt(name);
        let valid = known.collect();
        #[cfg(feature = "std")]
        let valid = nearest(&name, valid);
        Self::UnknownName { kind, name, valid }
    }
}

pub(crate) fn excerpt(text: &str) -> String {
    text.chars().take(NAME_LIMIT).collect()
}

/// Up to five names that are like `name`, best first; all of them if none is.
#[cfg(feature = "std")]
fn nearest(name: &str, known: Vec<&'static str>) -> Vec<&'static str> {
    let name = name.trim().to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let floor = if name.len() > 2 && candidate.contains(&name) { 0.6 } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&name, &candidate).max(floor)
    };
    let mut near: Vec<_> =
        known.iter().map(|&candidate| (likeness(candidate), candidate)).collect();
    near.retain(|&(likeness, _)| likeness >= 0.55);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    if near.is_empty() { known } else { near.iter().take(5).map(|&(_, name)| name).collect() }
}
