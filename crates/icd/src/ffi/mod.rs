//! The boundary to C. The types here are made only from a caller's arguments, so their safe methods rest on the
//! promises that OpenCL asks of callers.

mod callback;
pub mod entry;
mod handle;
mod info;
mod parameter;

pub use callback::{Callback, Destructors};
pub use handle::{Handle, Header, Object, find, publish, references, release, retain, share};
pub use info::Info;
pub use parameter::{Address, In, Out, Parameter, Raw};
