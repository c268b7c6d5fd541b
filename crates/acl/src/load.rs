//! The two ways to load a provider.

use crate::ffi::Functions;
use std::ffi::{OsStr, OsString};
use std::io::{self, Write};

/// A system whose library names can be listed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    /// Windows, or else Linux.
    pub is_windows: bool,
    /// Whether pointers have 64 bits.
    pub is_64_bit: bool,
}

impl Platform {
    /// The one that this code is built for.
    pub const HOST: Self = Self { is_windows: cfg!(windows), is_64_bit: usize::BITS == 64 };

    fn file_name(self, stem: &str) -> String {
        if self.is_windows { format!("{stem}.dll") } else { format!("lib{stem}.so") }
    }

    /// What the strict loader tries: ROCclr's name as it is, then as a file name.
    pub fn strict_names(self) -> [String; 2] {
        let stem = match self {
            Self { is_64_bit: true, .. } => "amdhsacl64",
            Self { is_windows: true, .. } => "amdhsacl",
            _ => "amdhsacl32",
        };
        [stem.into(), self.file_name(stem)]
    }

    /// What the tolerant loader tries after the caller's name.
    pub fn fallback_names(self) -> [String; 4] {
        let bits = if self.is_64_bit { "64" } else { "" };
        ["amdocl12cl", "amdoclcl", "amdocl", "amdhsacl"]
            .map(|stem| self.file_name(&format!("{stem}{bits}")))
    }
}

/// Whether the strict loader reports a failure on standard error, besides returning it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// It does, as ROCclr does when it has a device to compile for.
    Online,
    /// It prints nothing.
    Offline,
}

/// A name that the system could not open.
#[derive(Debug)]
pub struct Attempt {
    /// The name or path.
    pub name: OsString,
    /// The system's reason.
    pub reason: String,
}

fn lines(attempts: &[Attempt]) -> String {
    attempts
        .iter()
        .map(|Attempt { name, reason }| format!("\n  {}: {reason}", name.display()))
        .collect()
}

/// Why no provider was loaded.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    /// No name opened.
    #[error("no ACL library could be opened:{}", lines(.0))]
    NotFound(Vec<Attempt>),
    /// A library opened but lacks functions; it has been unloaded.
    #[error("{} lacks {}{}", name.display(), missing.join(", "), lines(earlier))]
    Incomplete {
        /// The library.
        name: OsString,
        /// The required functions that it lacks.
        missing: Vec<&'static str>,
        /// The names tried before it.
        earlier: Vec<Attempt>,
    },
}

/// A loaded provider. Compilers and binaries borrow it, so none can outlive it:
///
/// ```compile_fail,E0505
/// # fn with(library: clbuiltins_acl::Library) {
/// let compiler = library.compiler().unwrap();
/// drop(library);
/// compiler.log();
/// # }
/// ```
pub struct Library {
    name: OsString,
    functions: Functions,
    _handle: Option<libloading::Library>,
}

impl Library {
    /// Loads as ROCclr does: its library name, and all 15 of its functions or none.
    ///
    /// # Safety
    /// Loading runs the library's code. What the name finds must be an ACL provider.
    pub unsafe fn strict(mode: Mode) -> Result<Self, LoadError> {
        let names = Platform::HOST.strict_names().map(OsString::from);
        // SAFETY: as for this function.
        reported(unsafe { Self::first_of(names, is_strict) }, mode)
    }

    /// Like [`Library::strict`], for a name or path of the caller's.
    ///
    /// # Safety
    /// As for [`Library::strict`].
    pub unsafe fn strict_from(name: impl Into<OsString>, mode: Mode) -> Result<Self, LoadError> {
        // SAFETY: as for this function.
        reported(unsafe { Self::first_of([name.into()], is_strict) }, mode)
    }

    /// Loads as GPUOpen's `ACLModule` does: the first to open of the caller's name and
    /// [`Platform::fallback_names`]. Only `aclCompilerInit` is required.
    ///
    /// # Safety
    /// As for [`Library::strict`].
    pub unsafe fn tolerant(name: Option<&OsStr>) -> Result<Self, LoadError> {
        let fallbacks = Platform::HOST.fallback_names().map(OsString::from);
        let names = name.map(OsString::from).into_iter().chain(fallbacks);
        // SAFETY: as for this function.
        unsafe { Self::first_of(names, |&(name, _)| name == "aclCompilerInit") }
    }

    /// Binds to a provider that is linked into the program, by the strict loader's rule.
    ///
    /// # Safety
    /// The functions behave as ACL's do.
    pub unsafe fn linked(functions: Functions) -> Result<Self, LoadError> {
        Self { name: "the linked provider".into(), functions, _handle: None }
            .requiring(is_strict, Vec::new())
    }

    /// The name under which it was opened.
    pub fn name(&self) -> &OsStr {
        &self.name
    }

    /// Its raw functions, valid while it stays loaded.
    pub fn functions(&self) -> &Functions {
        &self.functions
    }

    unsafe fn first_of(
        names: impl IntoIterator<Item = OsString>,
        required: Required,
    ) -> Result<Self, LoadError> {
        let mut attempts = Vec::new();
        // An empty name would open the program itself.
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            // SAFETY: the caller vouches for the library.
            match unsafe { open(&name) } {
                Ok(handle) => {
                    // SAFETY: as above; the handle stays beside the table.
                    let functions = unsafe { Functions::look_up(&handle) };
                    return Self { name, functions, _handle: Some(handle) }
                        .requiring(required, attempts);
                }
                Err(error) => {
                    let cause = std::error::Error::source(&error).unwrap_or(&error);
                    attempts.push(Attempt { name, reason: cause.to_string() });
                }
            }
        }
        Err(LoadError::NotFound(attempts))
    }

    fn requiring(self, required: Required, earlier: Vec<Attempt>) -> Result<Self, LoadError> {
        let names = Functions::NAMES.iter().copied().filter(required).map(|(name, _)| name);
        let missing: Vec<_> = names.filter(|name| !self.functions.has(name)).collect();
        if missing.is_empty() {
            return Ok(self);
        }
        Err(LoadError::Incomplete { name: self.name, missing, earlier })
    }
}

/// Picks the rows of [`Functions::NAMES`] that a library must have.
type Required = fn(&(&str, bool)) -> bool;

fn is_strict(&(_, strict): &(&str, bool)) -> bool {
    strict
}

fn reported(result: Result<Library, LoadError>, mode: Mode) -> Result<Library, LoadError> {
    result.inspect_err(|error| {
        if mode == Mode::Online {
            // `eprintln!` would panic if standard error is a closed pipe.
            let _ = writeln!(io::stderr(), "{error}");
        }
    })
}

/// Never looks in the working folder for a bare name. `dlopen` does not, but Windows by default would.
unsafe fn open(name: &OsStr) -> Result<libloading::Library, libloading::Error> {
    #[cfg(windows)]
    if std::path::Path::new(name).file_name() == Some(name) {
        use libloading::os::windows::{LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, Library};
        // SAFETY: the caller vouches for the library.
        return Ok(
            unsafe { Library::load_with_flags(name, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS) }?.into()
        );
    }
    // SAFETY: the caller vouches for the library.
    unsafe { libloading::Library::new(name) }
}
