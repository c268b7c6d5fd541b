//! Tells a kernel which address space a generic pointer points into.

use std::cell::Cell;
use std::ffi::c_uint;
use std::ops::Range;

// The answers of the hook.
const GLOBAL: c_uint = 1;
const LOCAL: c_uint = 2;
const PRIVATE: c_uint = 4;

/// Where the work-groups on one thread keep what is not global.
#[derive(Default)]
pub struct Spaces {
    pub local: Range<usize>,
    /// The private variables of a kernel with barriers.
    pub contexts: Range<usize>,
    /// The block of arguments, whose structs are private.
    pub arguments: Range<usize>,
    /// An address on the stack above the kernel's frames.
    pub stack_top: usize,
}

thread_local! {
    static SPACES: Cell<Spaces> = Cell::default();
}

impl Spaces {
    /// Makes these the spaces of the kernels that this thread runs next.
    pub fn install(self) {
        SPACES.set(self);
    }
}

/// The address space hook.
pub extern "C" fn address_space(address: usize) -> c_uint {
    let spaces = SPACES.take();
    let stack = (&raw const spaces).addr()..spaces.stack_top;
    let private = [&stack, &spaces.contexts, &spaces.arguments];
    let space = if spaces.local.contains(&address) {
        LOCAL
    } else if private.iter().any(|range| range.contains(&address)) {
        PRIVATE
    } else {
        GLOBAL
    };
    spaces.install();
    space
}
