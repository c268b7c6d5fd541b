//! What a target's libraries provide.

use core::fmt;

include!(concat!(env!("OUT_DIR"), "/capabilities.rs"));

impl Capability {
    /// Its name in `clbuiltins list`, such as `fp64`.
    pub fn name(self) -> &'static str {
        FACTS[self as usize].0
    }

    /// The OpenCL extensions and OpenCL C 3.0 features that it turns on.
    pub fn extensions(self) -> &'static [&'static str] {
        FACTS[self as usize].1
    }
}

/// A set of capabilities.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Capabilities(u64);

impl Capabilities {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn with(self, capability: Capability) -> Self {
        Self(self.0 | 1 << capability as u32)
    }

    pub(crate) fn filter(self, keep: impl FnMut(&Capability) -> bool) -> Self {
        self.iter().filter(keep).fold(Self::NONE, Self::with)
    }

    /// Whether the set has that capability.
    pub const fn contains(self, capability: Capability) -> bool {
        self.0 >> capability as u32 & 1 == 1
    }

    /// The members.
    pub fn iter(self) -> impl Iterator<Item = Capability> {
        Capability::ALL.iter().copied().filter(move |&capability| self.contains(capability))
    }

    /// The OpenCL extensions and OpenCL C 3.0 features that the members turn on.
    pub fn extensions(self) -> impl Iterator<Item = &'static str> {
        self.iter().flat_map(Capability::extensions).copied()
    }
}

impl fmt::Debug for Capabilities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
