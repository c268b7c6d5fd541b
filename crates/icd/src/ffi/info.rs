//! The answers to queries.

use bytemuck::NoUninit;
use opencl_sys::*;

use super::{Address, Object, Out, Raw};
use crate::{Result, require};

/// The bytes of an answer.
pub struct Info(Vec<u8>);

impl Info {
    pub fn of(value: impl NoUninit) -> Self {
        Self::list(&[value])
    }

    pub fn list<T: NoUninit>(values: &[T]) -> Self {
        Self(bytemuck::cast_slice(values).into())
    }

    pub fn empty() -> Self {
        Self(Vec::new())
    }

    pub fn uint(value: cl_uint) -> Self {
        Self::of(value)
    }

    pub fn ulong(value: cl_ulong) -> Self {
        Self::of(value)
    }

    pub fn size(value: usize) -> Self {
        Self::of(value)
    }

    pub fn bool(value: bool) -> Self {
        Self::uint(value.into())
    }

    pub fn text(text: impl AsRef<[u8]>) -> Self {
        Self([text.as_ref(), &[0]].concat())
    }

    pub fn raw(handle: Raw) -> Self {
        Self::of(handle.expose_provenance())
    }

    pub fn object(object: &impl Object) -> Self {
        Self::raw(object.handle().raw())
    }

    /// An array of `cl_name_version`.
    pub fn versions<'a>(entries: impl IntoIterator<Item = (&'a str, cl_version)>) -> Self {
        let entry = |(name, version): (&str, cl_version)| {
            let mut bytes = [&version.to_ne_bytes(), name.as_bytes()].concat();
            bytes.resize(size_of::<cl_name_version>(), 0);
            bytes
        };
        Self(entries.into_iter().flat_map(entry).collect())
    }

    /// Stores it through the last three arguments of a query.
    pub fn deliver(self, room: usize, value: Address, size: Out<usize>) -> Result {
        require(value.is_null() || room >= self.0.len(), CL_INVALID_VALUE)?;
        value.output().set_all(&self.0);
        size.set(self.0.len());
        Ok(())
    }
}
