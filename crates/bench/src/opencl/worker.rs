//! The child process behind a [`Device`](super::Device).

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsFd;

use anyhow::Result;
use serde::Serialize;

use super::Request;
use super::api::Session;

/// The variable that makes this program a worker. It holds the path of an OpenCL loader.
pub(super) const LOADER: &str = "BENCH_OPENCL_LOADER";

/// In a process that [`Device::open`](super::Device::open) started, serves it and exits. Otherwise returns.
pub fn serve_if_worker() -> Result<()> {
    let Some(loader) = std::env::var_os(LOADER) else { return Ok(()) };
    let mut replies = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // SAFETY: both descriptors are open. What a kernel or the runtime prints must not get among the replies.
    unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) };
    let session = Session::open(&loader);
    replies.write_all(&encode(session.as_ref().map(|_| ()))?)?;
    if let Ok(mut session) = session {
        while let Ok(request) = rmp_serde::from_read(io::stdin().lock()) {
            replies.write_all(&answer(&mut session, request)?)?;
        }
    }
    // SAFETY: nothing is left to flush, and the destructors of two LLVMs are better not run.
    unsafe { libc::_exit(0) }
}

fn answer(session: &mut Session, request: Request) -> Result<Vec<u8>> {
    match request {
        Request::Build { source, options } => encode(session.build(&source, &options)),
        Request::Buffer(contents) => encode(session.buffer(&contents)),
        Request::Image { format, size, pixels } => encode(session.image(format, size, &pixels)),
        Request::Read(memory) => encode(session.read(memory).map(serde_bytes::ByteBuf::from)),
        Request::Kernel { program, name, arguments } => {
            encode(session.kernel(program, &name, &arguments))
        }
        Request::Launch(launch, count) => encode(session.launch(&launch, count)),
        Request::Transfer(transfer, buffers, count) => {
            encode(session.transfer(transfer, buffers, count))
        }
    }
}

fn encode(reply: Result<impl Serialize, impl std::fmt::Display>) -> Result<Vec<u8>> {
    Ok(rmp_serde::to_vec(&reply.map_err(|error| format!("{error:#}")))?)
}
