//! Programs.

mod binary;
pub mod build;
mod options;

use std::ffi::c_char;
use std::sync::Arc;

use opencl_sys::*;
use parking_lot::Mutex;

use crate::context::Context;
use crate::device::Device;
use crate::ffi::{Address, Handle, In, Info, Object, Out, Raw, publish, references};
use crate::{Result, require};
use binary::Binary;

pub struct Program {
    handle: Handle,
    pub context: Arc<Context>,
    origin: Origin,
    state: Mutex<State>,
}

enum Origin {
    Source(Vec<u8>),
    Binary,
    Link,
}

/// What the last build, compile or link left.
struct State {
    status: cl_build_status,
    options: String,
    log: String,
    binary: Option<Binary>,
    /// Each kernel object shares it.
    executable: Option<Arc<clbc_runtime::Program>>,
}

impl Object for Program {
    const INVALID: cl_int = CL_INVALID_PROGRAM;

    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Program {
    fn new(context: Arc<Context>, origin: Origin, binary: Option<Binary>) -> Arc<Self> {
        let (options, log) = Default::default();
        let state =
            Mutex::new(State { status: CL_BUILD_NONE, options, log, binary, executable: None });
        publish(Self { handle: Handle::default(), context, origin, state })
    }

    pub fn executable(&self) -> Result<Arc<clbc_runtime::Program>> {
        build::load_if_unbuilt(self);
        self.state.lock().executable.clone().ok_or(CL_INVALID_PROGRAM_EXECUTABLE)
    }

    fn binary_bytes(&self) -> Vec<u8> {
        self.state.lock().binary.as_ref().map(Binary::to_bytes).unwrap_or_default()
    }
}

pub fn from_source(
    context: Arc<Context>,
    count: cl_uint,
    strings: In<*const c_char>,
    lengths: In<usize>,
) -> Result<Arc<Program>> {
    let mut source = Vec::new();
    for (index, string) in strings.pointers(count)?.into_iter().enumerate() {
        let bytes = string.cast::<u8>();
        let text = match lengths.slice(count as usize).map_or(0, |lengths| lengths[index]) {
            0 => string.text(),
            length => bytes.slice(length),
        };
        // Each string may be a file, with a byte order mark; and hosts count a final NUL in.
        let text = text.ok_or(CL_INVALID_VALUE)?;
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let end = text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        source.extend(&text[..end]);
    }
    Ok(Program::new(context, Origin::Source(source), None))
}

pub fn from_binary(
    context: Arc<Context>,
    count: cl_uint,
    devices: In<Raw>,
    lengths: In<usize>,
    binaries: In<*const u8>,
    statuses: Out<cl_int>,
) -> Result<Arc<Program>> {
    devices.some(count)?;
    Device::check_list(count, devices)?;
    let read = |(bytes, &length): (In<u8>, &usize)| {
        let bytes = bytes.slice(length).filter(|_| length > 0).ok_or(CL_INVALID_VALUE)?;
        Binary::from_bytes(bytes).ok_or(CL_INVALID_BINARY)
    };
    let binaries: Vec<_> =
        binaries.pointers(count)?.into_iter().zip(lengths.some(count)?).map(read).collect();
    let status = |binary: &Result<Binary>| binary.as_ref().err().copied().unwrap_or(CL_SUCCESS);
    statuses.set_all(&binaries.iter().map(status).collect::<Vec<_>>());
    let mut binaries = binaries.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(Program::new(context, Origin::Binary, binaries.pop()))
}

/// The device has no built-in kernels.
pub fn from_built_in_kernels(
    _: Arc<Context>,
    count: cl_uint,
    devices: In<Raw>,
    _names: In<c_char>,
) -> Result<Raw> {
    Device::check_list(count, devices)?;
    Err(CL_INVALID_VALUE)
}

/// Unlike other queries, that of the binaries reads its result's place, for where to put them.
pub fn info(
    program: Arc<Program>,
    name: cl_program_info,
    room: usize,
    value: Address,
    size: Out<usize>,
) -> Result {
    let info = match name {
        CL_PROGRAM_REFERENCE_COUNT => references(&program),
        CL_PROGRAM_CONTEXT => Info::object(&*program.context),
        CL_PROGRAM_NUM_DEVICES => Info::uint(1),
        CL_PROGRAM_DEVICES => Info::raw(Device::raw()),
        CL_PROGRAM_SOURCE => match &program.origin {
            Origin::Source(text) => Info::text(text),
            _ => Info::text(""),
        },
        CL_PROGRAM_IL => Info::empty(),
        CL_PROGRAM_BINARY_SIZES => Info::size(program.binary_bytes().len()),
        CL_PROGRAM_BINARIES => {
            require(value.is_null() || room >= size_of::<Address>(), CL_INVALID_VALUE)?;
            let place = value.input::<Address>().get().unwrap_or_default();
            place.output().set_all(&program.binary_bytes());
            Info::size(place.number())
        }
        CL_PROGRAM_NUM_KERNELS => Info::size(program.executable()?.kernels().count()),
        CL_PROGRAM_KERNEL_NAMES => {
            let name = |kernel: clbc_runtime::Kernel| kernel.metadata().name.clone();
            Info::text(program.executable()?.kernels().map(name).collect::<Vec<_>>().join(";"))
        }
        CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT | CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT => {
            program.executable().map(|_| Info::bool(false))?
        }
        _ => return Err(CL_INVALID_VALUE),
    };
    info.deliver(room, value, size)
}

pub fn build_info(program: Arc<Program>, _: Device, name: cl_program_build_info) -> Result<Info> {
    let state = program.state.lock();
    Ok(match name {
        CL_PROGRAM_BUILD_STATUS => Info::of(state.status),
        CL_PROGRAM_BUILD_OPTIONS => Info::text(&state.options),
        CL_PROGRAM_BUILD_LOG => Info::text(&state.log),
        CL_PROGRAM_BINARY_TYPE => Info::uint(
            state.binary.as_ref().map_or(CL_PROGRAM_BINARY_TYPE_NONE, |binary| binary.kind),
        ),
        CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE => {
            Info::size(state.executable.as_ref().map_or(0, |program| program.variable_bytes()))
        }
        _ => return Err(CL_INVALID_VALUE),
    })
}
