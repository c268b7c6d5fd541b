//! A binary's sections, symbols and metadata.

use std::ffi::{c_char, c_void};
use std::ptr::null;

use clbuiltins_acl::bif::Container;
use clbuiltins_acl::ffi::{self, Query, Section, Status};

use super::handle::{Binary, Compiler};
use super::{bytes, c_text, name, status_of, value_of};
use crate::failure::Result;
use crate::query;

/// # Safety
/// The module's contract.
unsafe fn to_read<'a>(
    compiler: *mut ffi::Compiler,
    binary: *const ffi::Binary,
) -> Result<&'a Container> {
    // SAFETY: as for this function.
    unsafe { Compiler::get(compiler).and(Binary::get(binary)).map(|binary| &binary.container) }
}

/// # Safety
/// The module's contract.
unsafe fn to_change<'a>(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
) -> Result<&'a mut Container> {
    // SAFETY: as for this function.
    unsafe { Compiler::get(compiler).and(Binary::container(binary)) }
}

/// # Safety
/// As for [`c_text`].
unsafe fn symbol_name<'a>(start: *const c_char) -> Result<&'a [u8]> {
    // SAFETY: as for this function.
    Ok(unsafe { c_text(start) }.ok_or(Status::INVALID_ARG)?.to_bytes())
}

/// # Safety
/// `size` is null or writable.
unsafe fn lend(item: Option<&[u8]>, size: *mut usize) -> Result<*const c_void> {
    if size.is_null() {
        return Err(Status::INVALID_ARG.into());
    }
    // SAFETY: as for this function.
    unsafe { size.write(item.map_or(0, <[u8]>::len)) };
    Ok(item.ok_or(Status::ELF_ERROR)?.as_ptr().cast())
}

fn removed(was_there: bool) -> Result<()> {
    if was_there { Ok(()) } else { Err(Status::ELF_ERROR.into()) }
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclInsertSection(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    data: *const c_void,
    size: usize,
    section: Section,
) -> Status {
    // SAFETY: the module's contract. The data is copied first, since it may be the binary's own.
    status_of(|| unsafe {
        let data = bytes(data, size)?.to_vec();
        Ok(to_change(compiler, binary)?.append(section, &data)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclExtractSection(
    compiler: *mut ffi::Compiler,
    binary: *const ffi::Binary,
    size: *mut usize,
    section: Section,
    status: *mut Status,
) -> *const c_void {
    // SAFETY: the module's contract.
    unsafe { value_of(status, null(), || lend(to_read(compiler, binary)?.section(section), size)) }
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclRemoveSection(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    section: Section,
) -> Status {
    // SAFETY: the module's contract.
    status_of(|| removed(unsafe { to_change(compiler, binary) }?.remove_section(section)))
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclInsertSymbol(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    data: *const c_void,
    size: usize,
    section: Section,
    symbol: *const c_char,
) -> Status {
    // SAFETY: the module's contract. Both are copied first, since they may be the binary's own.
    status_of(|| unsafe {
        let (data, symbol) = (bytes(data, size)?.to_vec(), symbol_name(symbol)?.to_vec());
        Ok(to_change(compiler, binary)?.insert_symbol(section, symbol, &data)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclExtractSymbol(
    compiler: *mut ffi::Compiler,
    binary: *const ffi::Binary,
    size: *mut usize,
    section: Section,
    symbol: *const c_char,
    status: *mut Status,
) -> *const c_void {
    // SAFETY: the module's contract.
    unsafe {
        value_of(status, null(), || {
            lend(to_read(compiler, binary)?.symbol(section, symbol_name(symbol)?), size)
        })
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclRemoveSymbol(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    section: Section,
    symbol: *const c_char,
) -> Status {
    // SAFETY: the module's contract.
    status_of(|| unsafe {
        let symbol = symbol_name(symbol)?.to_vec();
        removed(to_change(compiler, binary)?.remove_symbols(section, |name| name == symbol))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclQueryInfo(
    compiler: *mut ffi::Compiler,
    binary: *const ffi::Binary,
    query: Query,
    kernel: *const c_char,
    data: *mut c_void,
    size: *mut usize,
) -> Status {
    // SAFETY: the module's contract; `data` has `*size` bytes, and the answer is no longer.
    status_of(|| unsafe {
        let container = to_read(compiler, binary)?;
        if size.is_null() {
            return Err(Status::ERROR.into());
        }
        let kernel = c_text(kernel).map(|name| name.to_string_lossy());
        let answer = query::answer(container, query, kernel.as_deref(), data.expose_provenance())?;
        if data.is_null() {
            size.write(answer.len());
        } else if answer.len() > size.read() || (answer.is_empty() && query == Query::KERNEL_NAMES)
        {
            return Err(Status::ERROR.into());
        } else {
            data.cast::<u8>().copy_from_nonoverlapping(answer.as_ptr(), answer.len());
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "system" fn aclDbgAddArgument(
    compiler: *mut ffi::Compiler,
    binary: *mut ffi::Binary,
    kernel: *const c_char,
    argument: *const c_char,
    by_value: bool,
) -> Status {
    // SAFETY: the module's contract. The names are copied first, since they may be the binary's own.
    status_of(|| unsafe {
        let (kernel, argument) = (name(kernel)?.to_owned(), name(argument)?.to_owned());
        query::add_debug_argument(to_change(compiler, binary)?, &kernel, &argument, by_value)
    })
}
