//! The table of ACL's functions.

use super::*;
use std::ffi::{c_char, c_uint, c_void};

type Text = *const c_char;
type Cl = *mut Compiler;

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($parameter:ty),*) -> $result:ty, strict: $strict:literal;)*) => {
        /// Every ACL function; `None` where a library lacks it.
        #[derive(Clone, Copy, Default)]
        #[allow(non_snake_case, reason = "the fields are the symbols' names")]
        pub struct Functions {
            $($(#[$doc])* pub $name: Option<unsafe extern "system" fn($($parameter),*) -> $result>,)*
        }

        impl Functions {
            /// The name of each function, and whether ROCclr requires it.
            pub const NAMES: &[(&str, bool)] = &[$((stringify!($name), $strict)),*];

            /// Whether the function of that name is there.
            pub fn has(&self, name: &str) -> bool {
                match name {
                    $(stringify!($name) => self.$name.is_some(),)*
                    _ => false,
                }
            }

            /// # Safety
            /// The library's `acl*` symbols have ACL's types, and it outlives the table.
            pub(crate) unsafe fn look_up(library: &libloading::Library) -> Self {
                Self {$(
                    // SAFETY: the caller vouches for the symbol's type.
                    $name: unsafe { library.get(stringify!($name).as_bytes()) }.ok().map(|f| *f),
                )*}
            }
        }

        /// Makes a [`Functions`](crate::ffi::Functions) from the `acl*` functions in scope, for a
        /// statically linked provider. The compiler checks each one's type.
        #[macro_export]
        macro_rules! functions_in_scope {
            () => { $crate::ffi::Functions { $($name: Some($name)),* } };
        }
    };
}

functions! {
    /// Turns an architecture's and a device's name into ids.
    aclGetTargetInfo(Text, Text, *mut Status) -> TargetInfo, strict: true;
    /// Makes a compiler; the options may be null.
    aclCompilerInit(*mut CompilerOptions, *mut Status) -> Cl, strict: true;
    /// Destroys a compiler.
    aclCompilerFini(Cl) -> Status, strict: true;
    /// Parses a container.
    aclReadFromMem(*const c_void, usize, *mut Status) -> *mut Binary, strict: true;
    /// Parses a container from a file.
    aclReadFromFile(Text, *mut Status) -> *mut Binary, strict: false;
    /// Makes an empty container; the first argument is the size of `aclBinary`.
    aclBinaryInit(usize, *const TargetInfo, *const BinaryOptions, *mut Status) -> *mut Binary, strict: true;
    /// Destroys a container.
    aclBinaryFini(*mut Binary) -> Status, strict: true;
    /// Serialises a container into a new buffer.
    aclWriteToMem(*mut Binary, *mut *mut c_void, *mut usize) -> Status, strict: true;
    /// Serialises a container into a file.
    aclWriteToFile(*mut Binary, Text) -> Status, strict: false;
    /// Adds data to a section.
    aclInsertSection(Cl, *mut Binary, *const c_void, usize, Section) -> Status, strict: true;
    /// Borrows a section.
    aclExtractSection(Cl, *const Binary, *mut usize, Section, *mut Status) -> *const c_void, strict: false;
    /// Removes a section.
    aclRemoveSection(Cl, *mut Binary, Section) -> Status, strict: false;
    /// Answers a query about a kernel or the container.
    aclQueryInfo(Cl, *const Binary, Query, Text, *mut c_void, *mut usize) -> Status, strict: true;
    /// Appends a debug argument to an AMDIL kernel's metadata.
    aclDbgAddArgument(Cl, *mut Binary, Text, Text, bool) -> Status, strict: false;
    /// Borrows a symbol's bytes.
    aclExtractSymbol(Cl, *const Binary, *mut usize, Section, Text, *mut Status) -> *const c_void, strict: true;
    /// Adds named data to a section.
    aclInsertSymbol(Cl, *mut Binary, *const c_void, usize, Section, Text) -> Status, strict: false;
    /// Removes a symbol.
    aclRemoveSymbol(Cl, *mut Binary, Section, Text) -> Status, strict: false;
    /// Runs the stages between two forms, in place.
    aclCompile(Cl, *mut Binary, Text, Stage, Stage, LogFunction) -> Status, strict: true;
    /// Delivers a kernel's ISA text through the callback.
    aclDisassemble(Cl, *mut Binary, Text, LogFunction) -> Status, strict: false;
    /// Borrows the log.
    aclGetCompilerLog(Cl) -> Text, strict: true;
    /// Copies a container, converted to a version.
    aclCreateFromBinary(*const Binary, BifVersion) -> *mut Binary, strict: true;
    /// A container's version.
    aclBinaryVersion(*const Binary) -> BifVersion, strict: true;
    /// Links other containers' IR into one.
    aclLink(Cl, *mut Binary, c_uint, *mut *mut Binary, Stage, Text, LogFunction) -> Status, strict: true;
    /// Frees a buffer from `aclWriteToMem`.
    aclFreeMem(*mut Binary, *mut c_void) -> Status, strict: false;
    /// The text of an error code.
    aclGetErrorString(Status) -> Text, strict: false;
    /// Whether an image starts as one of the kinds in a mask of [`ImageKind`]s.
    aclValidateBinaryImage(*const c_void, usize, c_uint) -> bool, strict: false;
}
