//! Kernel objects.

pub mod argument;
pub mod info;
pub mod launch;

use std::ffi::c_char;
use std::sync::Arc;

use clbc_runtime::RunError;
use opencl_sys::*;
use parking_lot::Mutex;

use crate::context::Context;
use crate::ffi::{Handle, In, Object, Out, Raw, publish, share};
use crate::program::Program;
use crate::{Result, require};
use argument::Argument;

pub struct Kernel {
    handle: Handle,
    program: Arc<Program>,
    /// Keeps the program from being built again.
    executable: Arc<clbc_runtime::Program>,
    code: clbc_runtime::Kernel,
    state: Mutex<State>,
}

#[derive(Clone)]
struct State {
    arguments: Vec<Option<Argument>>,
    /// It serves the next launch over the same range, until an argument changes.
    last_launch: Option<(launch::Range, Arc<clbc_runtime::Launch>)>,
}

impl Object for Kernel {
    const INVALID: cl_int = CL_INVALID_KERNEL;

    fn handle(&self) -> &Handle {
        &self.handle
    }
}

impl Kernel {
    fn new(
        program: &Arc<Program>,
        executable: &Arc<clbc_runtime::Program>,
        code: clbc_runtime::Kernel,
    ) -> Arc<Self> {
        let arguments = vec![None; code.metadata().arguments.len()];
        let state = Mutex::new(State { arguments, last_launch: None });
        let (program, executable) = (Arc::clone(program), Arc::clone(executable));
        publish(Self { handle: Handle::default(), program, executable, code, state })
    }
}

/// Tells the host why a kernel cannot run, and returns the code for that.
pub fn report(context: &Context, kernel: &str, error: &RunError) -> cl_int {
    context.report(format_args!("{kernel}: {error}"));
    match error {
        RunError::OutOfMemory(_) => CL_OUT_OF_HOST_MEMORY,
        _ => CL_OUT_OF_RESOURCES,
    }
}

pub fn create(program: Arc<Program>, name: In<c_char>) -> Result<Arc<Kernel>> {
    let executable = program.executable()?;
    let name = name.text().ok_or(CL_INVALID_VALUE)?;
    let code = executable.kernels().find(|code| code.metadata().name.as_bytes() == name);
    Ok(Kernel::new(&program, &executable, code.ok_or(CL_INVALID_KERNEL_NAME)?))
}

pub fn create_all(
    program: Arc<Program>,
    room: cl_uint,
    kernels: Out<Raw>,
    count: Out<cl_uint>,
) -> Result {
    let executable = program.executable()?;
    let number = executable.kernels().count() as cl_uint;
    if !kernels.is_null() {
        require(room >= number, CL_INVALID_VALUE)?;
        let create = |code| share(&Kernel::new(&program, &executable, code));
        kernels.set_all(&executable.kernels().map(create).collect::<Vec<_>>());
    }
    count.set(number);
    Ok(())
}

pub fn clone(kernel: Arc<Kernel>) -> Result<Arc<Kernel>> {
    let copy = Kernel::new(&kernel.program, &kernel.executable, kernel.code.clone());
    copy.state.lock().clone_from(&kernel.state.lock());
    Ok(copy)
}
