//! The address spaces. Each allocation has 4 GiB of addresses to itself.

use anyhow::{Context, Result};

use crate::wave::JUNK;

/// Where generic pointers to local and to private memory start.
pub const LOCAL_APERTURE: u64 = 1 << 48;
pub const PRIVATE_APERTURE: u64 = 2 << 48;
/// The base in the buffer resource of scratch.
pub const SCRATCH_BASE: u64 = 1 << 46;
/// Where the code object is loaded: it is the first allocation.
pub const IMAGE_BASE: u64 = 1 << 32;

/// The compiler widens a load up to the alignment of its address.
const WIDEST_LOAD: usize = 16;

struct Allocation {
    /// Junk follows the contents, up to a multiple of [`WIDEST_LOAD`].
    bytes: Vec<u8>,
    writable: usize,
}

#[derive(Default)]
pub struct Memory {
    allocations: Vec<Allocation>,
    /// The running work-group's.
    pub local: Vec<u8>,
    /// The events for which waves have interrupted the host.
    pub interrupts: Vec<u32>,
}

#[derive(Clone, Copy)]
pub enum Address {
    Global(u64),
    Local(u32),
    Private(u32),
}

impl Address {
    pub fn generic(address: u64) -> Self {
        match address >> 32 << 32 {
            LOCAL_APERTURE => Self::Local(address as u32),
            PRIVATE_APERTURE => Self::Private(address as u32),
            _ => Self::Global(address),
        }
    }
}

impl Memory {
    pub fn allocate(&mut self, contents: &[u8], is_writable: bool) -> u64 {
        let mut bytes = contents.to_vec();
        bytes.resize(contents.len().next_multiple_of(WIDEST_LOAD), JUNK);
        let writable = if is_writable { contents.len() } else { 0 };
        self.allocations.push(Allocation { bytes, writable });
        (self.allocations.len() as u64) << 32
    }

    /// Any later access is a stray one.
    pub fn free(&mut self, address: u64) {
        self.allocations[(address >> 32) as usize - 1] =
            Allocation { bytes: Vec::new(), writable: 0 };
    }

    /// The host's view of global memory.
    pub fn global(&mut self, address: u64, size: usize) -> Result<&mut [u8]> {
        self.bytes(&mut [], Address::Global(address), size, false)
    }

    /// The bytes of an access by the lane that has this `private` memory.
    pub fn bytes<'a>(
        &'a mut self,
        private: &'a mut [u8],
        address: Address,
        size: usize,
        writes: bool,
    ) -> Result<&'a mut [u8]> {
        let (space, start, bytes) = match address {
            Address::Local(offset) => ("local", offset.into(), &mut self.local[..]),
            Address::Private(offset) => ("private", offset.into(), private),
            Address::Global(address) => {
                let index = ((address >> 32) as usize).wrapping_sub(1);
                let bytes = match self.allocations.get_mut(index) {
                    Some(allocation) if writes => &mut allocation.bytes[..allocation.writable],
                    Some(allocation) => &mut allocation.bytes[..],
                    None => &mut [],
                };
                ("global", address, bytes)
            }
        };
        let (offset, verb) = (start as u32 as usize, if writes { "write" } else { "read" });
        bytes.get_mut(offset..offset + size).with_context(|| {
            format!("a stray {verb} of {size} bytes at {space} address {start:#x}")
        })
    }
}
