//! Runs kernels on this CPU.
//!
//! ```
//! use clbc_runtime::{Arg, Buffer, NdRange, Program};
//!
//! let source = "kernel void scale(global float *x, float by) { x[get_global_id(0)] *= by; }";
//! let kernel = Program::from_source(source, "")?.kernel("scale")?;
//! let mut values = Buffer::from_slice(&[1.0_f32, 2.0, 3.0]);
//! // SAFETY: each of the three work-items touches its own element.
//! unsafe { kernel.launch(&NdRange::new(&[3]), &mut [Arg::Buffer(&mut values), Arg::value(&10.0_f32)])? };
//! assert_eq!(values.as_slice::<f32>(), [10.0, 20.0, 30.0]);
//! # Ok::<(), clbc_runtime::RunError>(())
//! ```

mod address;
mod arguments;
mod buffer;
mod cache;
mod cost;
mod declare;
mod error;
mod float_mode;
mod flow;
mod footprint;
mod fork;
mod halves;
mod hooks;
mod host;
mod image;
mod includes;
mod jit;
mod kernel;
mod launch;
mod layout;
mod lower;
mod math;
mod part;
mod placement;
mod pool;
mod program;
mod range;
mod rare;
mod scalar;
mod signature;
mod spaces;
mod stop;
mod tile;
mod translation;
mod units;
mod variables;
mod widen;

pub use arguments::Arg;
pub use buffer::Buffer;
pub use cache::Cache;
use declare::add_function;
pub use error::RunError;
pub use hooks::Printed;
pub use host::with_llvm;
pub use image::{
    Addressing, ChannelOrder, ChannelType, Image, ImageDescriptor, ImageType, Sampler,
};
pub use kernel::Kernel;
pub use launch::{Launch, Report};
pub use pool::on_all_cores;
pub use program::{Program, Settings, Vectorize};
pub use range::NdRange;
pub use scalar::{Number, Scalar};
pub use signature::Kind;
pub use tile::Tile;

/// The most work-items in a work-group.
pub const MAX_WORK_GROUP_SIZE: usize = 8192;
/// The most bytes of `local` variables and arguments in a work-group.
pub const MAX_LOCAL_MEMORY: usize = 16 << 20;
/// The most bytes of `private` variables in a work-item.
pub const MAX_PRIVATE_MEMORY: usize = 1 << 20;
