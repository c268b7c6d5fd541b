//! What a user names on a command line: a selector, a GPU, a target id or `host`.

use alloc::string::String;
use core::{fmt, str::FromStr};

use crate::{Error, Gpu, LibrarySelector, error::excerpt};

/// A selector, and the GPU to compile for if one was named.
///
/// It parses from a selector, `host`, a GPU's name, alias or packed version, or a target id such
/// as `gfx90a:xnack+` or `amdgcn-amd-amdhsa--gfx90a:sramecc+:xnack-`, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    selector: LibrarySelector,
    gpu: Option<&'static Gpu>,
    sramecc: Option<bool>,
    xnack: Option<bool>,
}

impl Target {
    /// Parses a GPU's name or target id, and nothing else.
    pub fn from_target_id(id: &str) -> Result<Self, Error> {
        let (name, features) = split_target_id(id);
        let gpu: &Gpu = name.parse()?;
        let mut target = Self::from(gpu);
        for feature in features {
            target.set_feature(gpu, feature)?;
        }
        Ok(target)
    }

    fn set_feature(&mut self, gpu: &Gpu, feature: &str) -> Result<(), Error> {
        let on = feature.strip_suffix('+').map(|name| (name, true));
        let slot = match on.or(feature.strip_suffix('-').map(|name| (name, false))) {
            Some((name, on)) if gpu.has_xnack && name.eq_ignore_ascii_case("xnack") => {
                Some((&mut self.xnack, on))
            }
            Some((name, on)) if gpu.has_sramecc && name.eq_ignore_ascii_case("sramecc") => {
                Some((&mut self.sramecc, on))
            }
            _ => None,
        };
        if let Some((slot @ None, on)) = slot {
            *slot = Some(on);
            return Ok(());
        }
        let valid = match (gpu.has_sramecc, gpu.has_xnack) {
            (true, _) => "one of sramecc+ and sramecc-, and one of xnack+ and xnack-",
            (false, true) => "one of xnack+ and xnack-",
            (false, false) => "none",
        };
        Err(Error::BadTargetFeature { gpu: gpu.name, feature: excerpt(feature), valid })
    }

    /// The same GPU under another selector, such as `tahiti` under `GPU_Library_SI`.
    ///
    /// # Errors
    /// [`Error::WrongSelector`] if its libraries do not serve the GPU.
    pub fn with_selector(self, selector: LibrarySelector) -> Result<Self, Error> {
        match self.gpu {
            Some(gpu) if !gpu.is_served_by(selector) => {
                Err(Error::WrongSelector { selector, gpu: gpu.name, instead: gpu.selector })
            }
            _ => Ok(Self { selector, ..self }),
        }
    }

    /// The selector.
    pub fn selector(self) -> LibrarySelector {
        self.selector
    }

    /// The GPU that was named, or else the selector's default one. `None` for CPUs.
    pub fn gpu(self) -> Option<&'static Gpu> {
        self.gpu.or_else(|| Gpu::find(self.selector.cpu()))
    }

    /// Whether a GPU was named.
    pub fn names_gpu(self) -> bool {
        self.gpu.is_some()
    }

    /// The target id's features in canonical order, each with whether it is on.
    pub fn id_features(self) -> impl Iterator<Item = (&'static str, bool)> {
        let settings = [("sramecc", self.sramecc), ("xnack", self.xnack)];
        settings.into_iter().filter_map(|(name, setting)| Some((name, setting?)))
    }

    /// The processor, followed by the target id's features: the value of `-mcpu=` on amdgcn.
    pub fn target_id(self) -> String {
        let mut id = String::from(self.gpu.map_or(self.selector.cpu(), |gpu| gpu.name));
        for (name, on) in self.id_features() {
            id.extend([":", name, if on { "+" } else { "-" }]);
        }
        id
    }
}

/// Splits off the features, and drops a leading HSA triple and offload kind.
fn split_target_id(id: &str) -> (&str, impl Iterator<Item = &str>) {
    let mut parts = id.trim().split(':');
    let head = parts.next().unwrap_or_default();
    let name = match head.split_once("--") {
        Some((triple, name)) if is_hsa_triple(triple) => name,
        _ => head,
    };
    (name, parts)
}

fn is_hsa_triple(text: &str) -> bool {
    let spellings = ["amdgcn-amd-amdhsa", "hip-amdgcn-amd-amdhsa", "hipv4-amdgcn-amd-amdhsa"];
    spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(text))
}

impl From<LibrarySelector> for Target {
    fn from(selector: LibrarySelector) -> Self {
        Self { selector, gpu: None, sramecc: None, xnack: None }
    }
}

impl From<&'static Gpu> for Target {
    fn from(gpu: &'static Gpu) -> Self {
        Self { gpu: Some(gpu), ..gpu.selector.into() }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if let Some(selector) = LibrarySelector::find(text) {
            return Ok(selector.into());
        }
        #[cfg(feature = "std")]
        if text.eq_ignore_ascii_case("host") {
            return LibrarySelector::host().map(Self::from);
        }
        let (name, _) = split_target_id(text);
        if Gpu::find(name).is_none() {
            let selectors = LibrarySelector::ALL.iter().map(|selector| selector.name());
            let host = cfg!(feature = "std").then_some("host");
            let known = selectors.chain(host).chain(Gpu::all().iter().flat_map(Gpu::names));
            return Err(Error::unknown("selector or GPU", name, known));
        }
        Self::from_target_id(text)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.gpu {
            Some(_) => f.pad(&self.target_id()),
            None => self.selector.fmt(f),
        }
    }
}
