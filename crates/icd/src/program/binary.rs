//! Program binaries, which hosts store. `docs/opencl.md` gives the format.

use clbc_compiler::{Error, Language, Options, Source};
use clbuiltins::{Accuracy, LibrarySelector};
use opencl_sys::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::device::HOST;

const MAGIC: &[u8] = b"CLBCPROG";
const VERSION: u32 = 1;

/// The front end's output, and what the rest of a build must know of its options.
#[derive(Clone, Serialize, Deserialize)]
pub struct Binary {
    pub kind: cl_program_binary_type,
    /// The selector whose calling convention the code follows.
    selector: String,
    /// The options that choose the libraries.
    options: Vec<String>,
    #[serde(with = "serde_bytes")]
    bitcode: Vec<u8>,
}

impl Binary {
    pub fn new(kind: cl_program_binary_type, options: &Options, bitcode: Vec<u8>) -> Self {
        let selector = options.target.map_or(HOST.selector, |target| target.selector());
        let accuracy = format!("--accuracy={}", options.controls.chosen_accuracy());
        Self { kind, selector: selector.name().into(), options: vec![accuracy], bitcode }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let body = rmp_serde::to_vec_named(self).expect("it is plain data");
        [MAGIC, &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat()
    }

    /// `None` if it is damaged, of a later version, or for a processor that this one cannot stand in for.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let rest = bytes.strip_prefix(MAGIC)?.strip_prefix(&VERSION.to_le_bytes())?;
        let (checksum, body) = rest.split_first_chunk()?;
        let is_intact = xxh3_64(body) == u64::from_le_bytes(*checksum);
        let binary: Self = is_intact.then(|| rmp_serde::from_slice(body).ok())??;
        binary.selector.parse::<LibrarySelector>().ok()?.runs_on_host().then_some(binary)
    }

    /// The inputs and the options with which to go on from one or more binaries.
    pub fn inputs(
        binaries: &[Self],
        named: Option<Accuracy>,
    ) -> Result<(Vec<Source>, Options), Error> {
        let first = &binaries[0];
        if let Some(other) = binaries.iter().find(|other| other.selector != first.selector) {
            return Err(Error::Link(format!(
                "the programs were compiled for {} and {}",
                first.selector, other.selector
            )));
        }
        let mut options = Options::parse(["--selector", &first.selector])?;
        options.controls.accuracy = Some(Self::joint_accuracy(binaries, named)?);
        let source = |(index, binary): (usize, &Self)| {
            Source::new(format!("program {index}"), &binary.bitcode[..])
                .with_language(Language::Bitcode)
        };
        Ok((binaries.iter().enumerate().map(source).collect(), options))
    }

    /// The accuracy that a later step has `named`, or else the one that keeps every binary's promise.
    fn joint_accuracy(binaries: &[Self], named: Option<Accuracy>) -> Result<Accuracy, Error> {
        use Accuracy::{Fast, Precise, Reproducible};
        let own = |binary: &Self| Ok(Options::parse(&binary.options)?.controls.chosen_accuracy());
        let accuracies = binaries.iter().map(own).collect::<Result<Vec<_>, Error>>()?;
        // Under any other, the front end has left products and sums free to fuse.
        if named == Some(Reproducible) && accuracies.iter().any(|&own| own != Reproducible) {
            let message = "the accuracy `reproducible` must be chosen when the source is compiled";
            return Err(Error::Option(message.into()));
        }
        let strictest = [Reproducible, Precise].into_iter().find(|one| accuracies.contains(one));
        Ok(named.or(strictest).unwrap_or(Fast))
    }
}
