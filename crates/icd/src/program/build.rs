//! Building, compiling and linking.

use std::ffi::c_char;
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use clbc_compiler::{Compiler, Language, Options, Source};
use clbc_llvm::lines;
use clbuiltins::Accuracy;
use opencl_sys::*;

use super::binary::Binary;
use super::{Origin, Program, State, options};
use crate::context::Context;
use crate::device::Device;
use crate::environment::{CACHE, SETTINGS};
use crate::ffi::entry::shielded;
use crate::ffi::{Address, Callback, In, Object, Raw};
use crate::{Result, require};

/// What a step made.
struct Output {
    binary: Binary,
    executable: Option<clbc_runtime::Program>,
    log: String,
}

/// A step's output, or its error code and its log.
type Outcome = std::result::Result<Output, (cl_int, String)>;

/// For `map_err`.
fn failure<E: ToString>(code: cl_int) -> impl Fn(E) -> (cl_int, String) {
    move |error| (code, error.to_string())
}

fn executable(sources: &[Source], options: &Options, error: cl_int) -> Outcome {
    let program =
        clbc_runtime::Program::build_with(sources, options, SETTINGS.clone(), CACHE.as_ref());
    let program = program.map_err(failure(error))?;
    program
        .check()
        .map_err(|(kernel, cause)| (error, format!("error: in kernel `{kernel}`: {cause}")))?;
    let binary = Binary::new(CL_PROGRAM_BINARY_TYPE_EXECUTABLE, options, program.bitcode().into());
    Ok(Output { binary, log: lines(program.warnings()), executable: Some(program) })
}

/// The executable that binaries make together. Of this step's options only the `accuracy` can still apply.
fn load(binaries: &[Binary], accuracy: Option<Accuracy>, error: cl_int) -> Outcome {
    let (sources, options) = Binary::inputs(binaries, accuracy).map_err(failure(error))?;
    executable(&sources, &options, error)
}

/// A compiled object or a library, which may leave functions undefined.
fn part(
    sources: &[Source],
    options: &Options,
    kind: cl_program_binary_type,
    error: cl_int,
) -> Outcome {
    let compile = || {
        let program = Compiler::new(options)?.compile(sources)?;
        let binary = Binary::new(kind, options, program.module().to_bitcode()?);
        Ok(Output { binary, executable: None, log: lines(program.warnings()) })
    };
    clbc_runtime::with_llvm::<_, clbc_compiler::Error>(compile).map_err(failure(error))
}

fn source(text: &[u8]) -> Source {
    Source::new("program.cl", text).with_language(Language::OpenCl)
}

impl State {
    fn record(&mut self, outcome: Outcome) -> Result {
        match outcome {
            Ok(Output { binary, executable, log }) => {
                (self.status, self.log) = (CL_BUILD_SUCCESS, log);
                (self.binary, self.executable) = (Some(binary), executable.map(Arc::new));
                Ok(())
            }
            Err((error, log)) => {
                (self.status, self.log) = (CL_BUILD_ERROR, log);
                Err(error)
            }
        }
    }
}

/// The arguments that all three steps have.
struct Request {
    line: String,
    callback: Callback,
    data: Address,
}

impl Request {
    fn new(
        count: cl_uint,
        devices: In<Raw>,
        line: In<c_char>,
        callback: Callback,
        data: Address,
    ) -> Result<Self> {
        Device::check_list(count, devices)?;
        require(callback.is_some() || data.is_null(), CL_INVALID_VALUE)?;
        let line = String::from_utf8_lossy(line.text().unwrap_or_default()).into_owned();
        Ok(Self { line, callback, data })
    }

    /// Runs a step on this thread, keeps its outcome in the program, and calls the host back.
    fn run(self, program: &Program, step: impl FnOnce(&str) -> Outcome) -> Result {
        let mut state = program.state.lock();
        let has_kernels =
            state.executable.as_ref().is_some_and(|shared| Arc::strong_count(shared) > 1);
        require(!has_kernels && state.status != CL_BUILD_IN_PROGRESS, CL_INVALID_OPERATION)?;
        (state.status, state.executable) = (CL_BUILD_IN_PROGRESS, None);
        state.options.clone_from(&self.line);
        state.binary.take_if(|_| matches!(program.origin, Origin::Source(_)));
        drop(state);
        let outcome = shielded(|| Ok(step(&self.line)));
        let outcome = outcome.unwrap_or_else(|error| Err((error, "the compiler panicked".into())));
        let result = program.state.lock().record(outcome);
        if let Some(callback) = self.callback {
            // SAFETY: the host gave this function for these arguments.
            unsafe { callback(program.handle().raw(), self.data.pointer()) };
        }
        result
    }
}

pub fn build(
    program: Arc<Program>,
    count: cl_uint,
    devices: In<Raw>,
    line: In<c_char>,
    callback: Callback,
    data: Address,
) -> Result {
    let request = Request::new(count, devices, line, callback, data)?;
    require(!matches!(program.origin, Origin::Link), CL_INVALID_OPERATION)?;
    request.run(&program, |line| {
        let options = options::for_build(line).map_err(failure(CL_INVALID_BUILD_OPTIONS))?;
        if let Origin::Source(text) = &program.origin {
            return executable(&[source(text)], &options, CL_BUILD_PROGRAM_FAILURE);
        }
        let binary = program.state.lock().binary.clone();
        load(binary.as_slice(), options.controls.accuracy, CL_BUILD_PROGRAM_FAILURE)
    })
}

/// Some hosts take an executable binary to be built already.
pub(super) fn load_if_unbuilt(program: &Program) {
    let mut state = program.state.lock();
    let is_executable = |binary: &Binary| binary.kind == CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    if state.status == CL_BUILD_NONE && state.binary.as_ref().is_some_and(is_executable) {
        let outcome = load(state.binary.as_slice(), None, CL_BUILD_PROGRAM_FAILURE);
        // The caller finds no executable after a failure, and the log says why.
        let _ = state.record(outcome);
    }
}

pub fn compile(
    program: Arc<Program>,
    count: cl_uint,
    devices: In<Raw>,
    line: In<c_char>,
    header_count: cl_uint,
    headers: In<Raw>,
    header_names: In<*const c_char>,
    callback: Callback,
    data: Address,
) -> Result {
    let request = Request::new(count, devices, line, callback, data)?;
    let headers = read_headers(header_count, headers, header_names)?;
    let Origin::Source(text) = &program.origin else { return Err(CL_INVALID_OPERATION) };
    request.run(&program, |line| {
        let mut options = options::for_build(line).map_err(failure(CL_INVALID_COMPILER_OPTIONS))?;
        options.headers = headers;
        part(
            &[source(text)],
            &options,
            CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
            CL_COMPILE_PROGRAM_FAILURE,
        )
    })
}

/// Of several headers with one name, the first counts.
fn read_headers(
    count: cl_uint,
    programs: In<Raw>,
    names: In<*const c_char>,
) -> Result<Vec<Source>> {
    let mut headers: Vec<Source> = Vec::new();
    if count == 0 {
        return require(programs.is_null() && names.is_null(), CL_INVALID_VALUE).map(|()| headers);
    }
    for (name, program) in names.pointers(count)?.iter().zip(programs.objects::<Program>(count)?) {
        let name = std::ffi::OsStr::from_bytes(name.text().ok_or(CL_INVALID_VALUE)?);
        let Origin::Source(text) = &program.origin else { return Err(CL_INVALID_OPERATION) };
        if headers.iter().all(|known| known.name() != name) {
            headers.push(Source::new(name, &text[..]));
        }
    }
    Ok(headers)
}

pub fn link(
    context: Arc<Context>,
    count: cl_uint,
    devices: In<Raw>,
    line: In<c_char>,
    input_count: cl_uint,
    inputs: In<Raw>,
    callback: Callback,
    data: Address,
) -> Result<(Arc<Program>, Result)> {
    let request = Request::new(count, devices, line, callback, data)?;
    let is_part = |binary: &Binary| binary.kind != CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    let binary = |input: Arc<Program>| input.state.lock().binary.clone().filter(is_part);
    let binaries: Option<Vec<Binary>> =
        inputs.objects(input_count)?.into_iter().map(binary).collect();
    let binaries = binaries.ok_or(CL_INVALID_OPERATION)?;
    // There is no program yet whose log could say why.
    let (options, is_library) = options::for_link(&request.line).map_err(|error| {
        context.report(error);
        CL_INVALID_LINKER_OPTIONS
    })?;
    let accuracy = options.controls.accuracy;
    let program = Program::new(context, Origin::Link, None);
    let result = request.run(&program, |_| {
        if !is_library {
            return load(&binaries, accuracy, CL_LINK_PROGRAM_FAILURE);
        }
        let (sources, options) =
            Binary::inputs(&binaries, accuracy).map_err(failure(CL_LINK_PROGRAM_FAILURE))?;
        part(&sources, &options, CL_PROGRAM_BINARY_TYPE_LIBRARY, CL_LINK_PROGRAM_FAILURE)
    });
    Ok((program, result))
}
