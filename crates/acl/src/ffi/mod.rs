//! ACL 0.8's C types with their exact layouts, and its table of functions.
//!
//! `include/acl.h` declares the same for C. C's `bool` is a `u8` in structs here, since they come
//! from files and foreign code.

mod enums;
mod functions;
mod structs;

pub use enums::*;
pub use functions::Functions;
pub use structs::*;
